//! Describes the instrumented functions to the run time, which has no symbol table.

use std::hash::{Hash, Hasher};

use irgraft_ir::{Function, Module};
use rustc_hash::FxHasher;

use super::{Targets, module_file};

/// The symbol and source location of a function.
pub(crate) struct Description<'a> {
    pub symbol: &'a [u8],
    pub file: &'a [u8],
    /// The line, or 0 without debug info.
    pub line: u32,
    /// Distinguishes a local function from others with its symbol. It is empty if the symbol is unique in a program.
    pub local_id: &'a str,
}

fn compute_hash(value: impl Hash) -> u64 {
    let mut hasher = FxHasher::default();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Returns whether `symbol` is Rust's. Those are unique in a program, although rustc gives most internal linkage.
fn is_rust_symbol(symbol: &[u8]) -> bool {
    const HASH_SUFFIX_LENGTH: usize = "17h0123456789abcdefE".len();
    let has_hash = symbol.last_chunk::<HASH_SUFFIX_LENGTH>().is_some_and(|suffix| suffix.starts_with(b"17h"));
    symbol.starts_with(b"_R") || (symbol.starts_with(b"_ZN") && has_hash)
}

/// Returns what `encode` makes of the description of each of `targets`.
pub(crate) fn describe_functions(
    module: &Module,
    targets: &Targets,
    encode: impl Fn(Description<'_>) -> Vec<u8> + Sync + Send,
) -> Vec<Vec<u8>> {
    // Modules in different directories may have the same file name, but not the same external symbols too.
    let external_functions = module.functions().filter(|function| !function.data().linkage.is_local());
    let module_id = compute_hash((module_file(module), Vec::from_iter(external_functions.map(Function::name))));
    targets.map(module, |function| {
        let symbol = targets.name(function);
        let location = function.subprogram().and_then(|subprogram| module.source_location_of(subprogram));
        // With debug info, the copies of a `static inline` function in many modules have one id.
        let id =
            location.map_or(module_id, |location| compute_hash((location.directory, location.file, location.line)));
        let is_local = function.data().linkage.is_local() && !is_rust_symbol(&symbol);
        encode(Description {
            symbol: &symbol,
            file: location.map_or(module_file(module), |location| location.file),
            line: location.map_or(0, |location| location.line),
            local_id: &if is_local { format!("{:08x}", id as u32) } else { String::new() },
        })
    })
}

/// Returns `strings`, each followed by a zero byte. A zero byte within a string becomes `?`.
pub(crate) fn join_c_strings<const N: usize>(strings: [&[u8]; N]) -> Vec<u8> {
    let terminated = strings.map(|string| string.iter().map(|&byte| if byte == 0 { b'?' } else { byte }).chain([0]));
    terminated.into_iter().flatten().collect()
}
