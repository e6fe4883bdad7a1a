//! Compiles the cold functions of the run time to the assembly that `precompiled.rs` of `irgraft-passes` reads.

use std::process::Command;

use anyhow::{Context, Result, ensure};
use irgraft::ir::{AttrIndex, AttrKind, Attribute, Comdat, ComdatKind, Linkage, Reference, Visibility};
use irgraft::prelude::*;

use crate::process;

const CODE_GENERATOR: &str = "llc-14";
const FLAGS: &str = "-O2 --relocation-model=pic --frame-pointer=all --asm-verbose=false -o -";

/// The constants that the library declares, and that `Runtime::load` defines on Linux.
const TARGET_CONSTANTS: [&str; 2] = ["note_type", "anonymous_mapping_flags"];

/// Returns whether `function` references a thread-local variable.
fn uses_thread_local_storage(module: &Module, function: Global) -> bool {
    let is_other_function = |global| global != function && module.global(global).as_function().is_some();
    let references = module.find_reachable([function], |item| !item.as_global().is_some_and(is_other_function));
    references.into_iter().filter_map(Reference::as_global).any(|global| module.global(global).thread_local.is_some())
}

/// Gives the definitions of `module` the names and linkage that they have once imported, and keeps only cold bodies.
fn prepare_module(module: &mut Module, prefix: &str) -> Result<()> {
    let no_jump_tables = Attribute::String(module.intern_string("no-jump-tables"), module.intern_string("true"));
    let attributes = [AttrKind::MinSize, AttrKind::NoRedZone, AttrKind::OptimizeForSize].map(Attribute::from);
    let attributes = [&attributes[..], &[Attribute::Int(AttrKind::UwTable, 2), no_jump_tables]].concat();
    let is_cold = |function: &Function<'_>| {
        !function.has_attribute(AttrKind::Hot) && !uses_thread_local_storage(module, function.id())
    };
    let (cold, others): (Vec<_>, Vec<_>) = module.functions().partition(is_cold);
    let [cold, others] = [cold, others].map(|functions| Vec::from_iter(functions.into_iter().map(Function::id)));
    for global in Vec::from_iter(module.globals()) {
        let name = module.global_name(global).to_string();
        if !module.is_declaration(global) || TARGET_CONSTANTS.contains(&name.as_str()) {
            module.rename_global(global, format!("{prefix}{name}"))?;
            let data = module.global_mut(global);
            (data.linkage, data.visibility, data.dso_local) = (Linkage::External, Visibility::Hidden, true);
        }
    }
    others.into_iter().try_for_each(|function| module.delete_body(function))?;
    for function in cold {
        let list = module.function(function).context("a cold function has a body")?.attr_list();
        let list = module.edit_attrs(list, AttrIndex::Function, |own| own.extend_from_slice(&attributes));
        let data = module.global_mut(function);
        data.linkage = Linkage::LinkOnceOdr;
        data.comdat = data.name().map(|name| Comdat { name, kind: ComdatKind::Any });
        data.as_function_mut().into_iter().for_each(|data| data.attributes = list);
    }
    Ok(())
}

/// Returns the entries of the cold functions of `library`, whose IR is `text`, for a target with `features`.
///
/// An entry is an empty line, the function's name on a line, and its code, which restores the current section.
pub fn compile_cold_functions(library: &str, text: &str, features: &str) -> Result<String> {
    let (mut module, prefix) = (irgraft::parse(text)?, format!("irgraft.{library}."));
    prepare_module(&mut module, &prefix)?;
    let file = tempfile::NamedTempFile::with_suffix(".bc")?;
    irgraft::write(&module, file.path())?;
    let mut command = Command::new(CODE_GENERATOR);
    let output = process::output(command.args(FLAGS.split(' ')).arg(format!("-mattr={features}")).arg(file.path()))?;

    let mut entries = String::new();
    // The compiler that assembles the code numbers its own labels from 0 too.
    for part in output.replace(".L", &format!(".L{prefix}")).split("\t.section\t.text.").skip(1) {
        let (name, _) = part.split_once(',').context("a section has no flags")?;
        let (code, _) = part.split_once("\t.cfi_endproc").context("a function has no unwind table")?;
        let has_other_section = code.contains(".section") || code.contains("CPI") || code.contains("JTI");
        ensure!(!has_other_section, "`{name}` needs a constant pool or a jump table");
        let lines = code.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with(['#', '/']));
        let code = Vec::from_iter(lines).join("\n").replace('\t', " ");
        entries += &format!("\n{name}\n.pushsection .text.{code}\n.cfi_endproc\n.popsection\n");
    }
    Ok(entries)
}
