//! How the data layout string of each target changed between versions. A back end accepts only its own string.

use bstr::{BString, ByteSlice};
use irgraft_ir::{Architecture, LlvmVersion, Triple};

/// What a version did to a layout string.
#[derive(Clone, Copy)]
enum Edit {
    /// Added a specification before the first one that starts with one of the prefixes, or else at the end.
    Insert(&'static str, &'static [&'static str]),
    /// Replaced the first specification with the second.
    Replace(&'static str, &'static str),
}

/// Returns the edits for `triple`, each with the version that made it, in the order in which they apply.
fn get_edits(triple: Triple<'_>, is_big_endian: bool) -> Vec<(u32, Edit)> {
    use Architecture::*;
    use Edit::{Insert, Replace};
    const I128: Edit = Insert("i128:128", &["f", "n"]);
    const MANGLING: Edit = Insert("m:e", &["p"]);
    let is_named = |prefix: &str| triple.architecture_name().starts_with_str(prefix);
    match triple.architecture() {
        X86 | X86_64 if !triple.has_component("elfiamcu") => vec![(18, I128)],
        AArch64 => {
            let pointers = ["p270:32:32", "p271:32:32", "p272:64:64"].map(|spec| (20, Insert(spec, &["p:64", "i"])));
            [(19, Insert("Fn32", &[]))].into_iter().chain(pointers).collect()
        }
        Riscv64 => vec![(16, Replace("n64", "n32:64"))],
        LoongArch64 => vec![(19, Replace("n64", "n32:64"))],
        architecture @ (PowerPc | PowerPc64) => {
            let (is_aix, is_64_bit) = (triple.has_component("aix"), architecture == PowerPc64);
            let is_elf_v2 =
                !is_big_endian || ["musl", "openbsd", "freebsd"].iter().any(|name| triple.has_component(name));
            let function_pointers = match (is_64_bit, is_aix) {
                (true, _) if !is_elf_v2 => "Fi64",
                (false, true) => "Fi32",
                _ => "Fn32",
            };
            let later = [is_64_bit.then_some((20, I128)), is_aix.then_some((22, Insert("f64:32:64", &["S"])))];
            [(17, Insert(function_pointers, &["i"]))].into_iter().chain(later.into_iter().flatten()).collect()
        }
        SystemZ => vec![(16, Insert("v128:64", &["a"])), (23, Insert("S64", &["m"]))],
        Mips64 | Wasm => vec![(20, I128)],
        Nvptx => {
            let cluster_pointer = (!is_named("nvptx64")).then_some((21, Insert("p7:32:32", &["i"])));
            let edits = [(21, Insert("p6:32:32", &["p7", "i"])), (22, Insert("i256:256", &["v"]))];
            edits.into_iter().chain(cluster_pointer).collect()
        }
        Avr => vec![(22, Replace("n8", "n8:16"))],
        _ if is_named("amdgcn") => vec![
            (17, Insert("p7:160:256:256:32", &["i"])),
            (17, Insert("p8:128:128", &["i"])),
            (17, Replace("ni:7", "ni:7:8")),
            (18, Insert("p9:192:256:256:32", &["i"])),
            (18, Replace("ni:7:8", "ni:7:8:9")),
            (21, Replace("p8:128:128", "p8:128:128:128:48")),
            (22, MANGLING),
        ],
        _ if is_named("r600") => vec![(22, MANGLING)],
        _ if is_named("sparc") => vec![(20, I128)],
        _ if is_named("spirv") => vec![(19, Insert("G1", &[])), (20, Insert("n8:16:32:64", &["G"]))],
        _ if is_named("spir") => vec![(19, Insert("G1", &[]))],
        _ => Vec::new(),
    }
}

/// Returns the layout string that LLVM `version` has for `triple`, given the string `text` of any version.
pub fn convert_layout_string(text: &[u8], triple: Triple<'_>, version: LlvmVersion) -> BString {
    if text.is_empty() {
        return BString::default();
    }
    let mut specs: Vec<&[u8]> = text.split_str("-").collect();
    let edits = get_edits(triple, text.starts_with(b"E"));
    let replace = |specs: &mut [&[u8]], old: &str, new: &'static str| {
        specs.iter_mut().filter(|spec| **spec == old.as_bytes()).for_each(|spec| *spec = new.as_bytes());
    };
    for &(_, edit) in edits.iter().rev().filter(|&&(since, _)| version < since) {
        match edit {
            Edit::Insert(added, _) => specs.retain(|&spec| spec != added.as_bytes()),
            Edit::Replace(old, new) => replace(&mut specs, new, old),
        }
    }
    for &(_, edit) in edits.iter().filter(|&&(since, _)| version >= since) {
        match edit {
            Edit::Replace(old, new) => replace(&mut specs, old, new),
            // An existing specification for the same type takes precedence.
            Edit::Insert(added, _)
                if specs.iter().any(|spec| spec.split_str(":").next() == added.as_bytes().split_str(":").next()) => {}
            Edit::Insert(added, prefixes) => {
                let index = specs.iter().position(|spec| prefixes.iter().any(|prefix| spec.starts_with_str(prefix)));
                specs.insert(index.unwrap_or(specs.len()), added.as_bytes());
            }
        }
    }
    bstr::join("-", specs).into()
}
