//! Merges the bitcode of a program so that its symbols resolve as they do in the native link.

use std::collections::HashSet;

use anyhow::Result;
use bstr::ByteSlice;
use irgraft::ir::{Linkage, Module, Visibility};
use irgraft::passes::instrument;
use irgraft::{Input, Linker};
use object::{Object, ObjectSymbol};

use super::job::Job;
use super::link_inputs::{Binding, LinkInputs};

/// Returns the value of each option of `link` that matches one of `patterns`. It follows `=` or is the next argument.
pub fn list_option_values<'a>(link: &'a Job, patterns: &[&str]) -> Vec<&'a [u8]> {
    let values = link.options(patterns).filter_map(|option| match option[0].as_encoded_bytes().split_once_str("=") {
        Some((_, value)) => Some(value),
        None => option.get(1).map(|value| value.as_encoded_bytes()),
    });
    values.collect()
}

/// Redirects the references of `module` to an undefined `symbol` as `--wrap` does. After merging, the linker could no
/// longer do that.
fn wrap_symbol(module: &mut Module, symbol: &[u8]) -> Result<()> {
    let Some(declaration) = module.find_global(symbol).filter(|&global| module.is_declaration(global)) else {
        return Ok(());
    };
    let wrapper_name = [b"__wrap_", symbol].concat();
    match module.find_global(&wrapper_name) {
        Some(wrapper) => module.replace_global_uses(declaration, wrapper)?,
        None => module.rename_global(declaration, wrapper_name)?,
    }
    Ok(())
}

/// Hides the definitions of `module` that `trial_output` does not export. `--exclude-libs` does that for the members
/// of archives, which the merged object is not.
pub fn hide_unexported_symbols(module: &mut Module, trial_output: &object::File<'_>) {
    let exported: HashSet<_> = trial_output.dynamic_symbols().filter_map(|symbol| symbol.name_bytes().ok()).collect();
    for global in Vec::from_iter(module.globals()) {
        let name = module.global_name(global);
        // Assembly may export the symbol under another name, with `.symver`.
        let is_visible = exported.contains(&**name) || name.starts_with(b"llvm.") || module.assembly.contains_str(name);
        if !is_visible && !module.is_declaration(global) && !module.global(global).linkage.is_local() {
            let data = module.global_mut(global);
            (data.visibility, data.dso_local) = (Visibility::Hidden, true);
        }
    }
}

/// Keeps the optimizer from discarding the `linkonce` definitions of `module` that `trial_output` defines. A native
/// object or a shared library may reference them without a copy of its own.
pub fn retain_linkonce_definitions(module: &mut Module, trial_output: &object::File<'_>) {
    let symbols = trial_output.symbols().chain(trial_output.dynamic_symbols());
    for name in symbols.filter(|symbol| !symbol.is_undefined()).filter_map(|symbol| symbol.name_bytes().ok()) {
        let Some(global) = module.find_global(name) else { continue };
        let data = module.global_mut(global);
        data.linkage = match data.linkage {
            Linkage::LinkOnce => Linkage::Weak,
            Linkage::LinkOnceOdr => Linkage::WeakOdr,
            linkage => linkage,
        };
    }
}

/// Gives weak linkage to the strong definitions of `module` whose names are in `defined`, and adds the other names.
fn weaken_duplicate_definitions(module: &mut Module, defined: &mut HashSet<Vec<u8>>) {
    for global in Vec::from_iter(module.globals()) {
        let is_strong = module.global(global).linkage == Linkage::External && !module.is_declaration(global);
        if is_strong && !defined.insert(module.global_name(global).to_vec()) {
            module.global_mut(global).linkage = Linkage::Weak;
        }
    }
}

/// Returns whether `link` selects the first of several strong definitions instead of failing.
fn allows_multiple_definitions(link: &Job) -> bool {
    link.has_option(&["--allow-multiple-definition", "-allow-multiple-definition", "-zmuldefs"])
        || list_option_values(link, &["-z"]).into_iter().any(|keyword| keyword == b"muldefs")
}

/// Links the concatenated modules of `input`, with the options of `link` that affect symbol resolution applied.
/// The objects without bitcode among `inputs` may override definitions.
pub fn merge_modules(input: Input, link: &Job, inputs: &LinkInputs<'_>) -> Result<Module> {
    let mut linker = Linker::new();
    let wrapped_symbols = list_option_values(link, &["--wrap", "-wrap", "--wrap=*", "-wrap=*"]);
    let allows_duplicates = allows_multiple_definitions(link);
    if wrapped_symbols.is_empty() && !allows_duplicates {
        linker.add_input(input);
    } else {
        let mut defined = inputs.list_native_symbols(Binding::Strong);
        for parsed in input.parse_all()? {
            let mut module = parsed.module;
            wrapped_symbols.iter().try_for_each(|symbol| wrap_symbol(&mut module, symbol))?;
            if allows_duplicates {
                weaken_duplicate_definitions(&mut module, &mut defined);
            }
            let name = module.source_filename.clone().unwrap_or_default();
            linker.add_module(name.to_string(), module);
        }
    }
    let mut module = linker.link()?.module;
    // The optimizer would remove the handlers around calls of C functions, which exceptions do pass through.
    if module.functions().any(|function| function.function_data().personality.is_some()) {
        instrument::allow_unwinding(&mut module)?;
    }
    // The linker selects the first weak definition, and the merged object may precede the object that has it.
    let weak_symbols = inputs.list_native_symbols(Binding::Weak);
    for function in module.definitions() {
        if module.global(function).linkage == Linkage::Weak && weak_symbols.contains(&**module.global_name(function)) {
            // This fails for the target of an alias, which must stay defined.
            let _ = module.delete_body(function);
        }
    }
    // `--defsym` overrides a definition, which therefore must not be inlined into other files.
    let assignments = list_option_values(link, &["--defsym", "-defsym", "--defsym=*", "-defsym=*"]);
    let assigned = assignments.into_iter().filter_map(|assignment| assignment.split_once_str("="));
    let mut assigned_symbols = HashSet::from_iter(assigned.map(|(name, _)| name.trim_ascii().to_vec()));
    if !assigned_symbols.is_empty() {
        weaken_duplicate_definitions(&mut module, &mut assigned_symbols);
    }
    Ok(module)
}
