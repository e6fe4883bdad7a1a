//! Replaces the cold functions of the run time by their checked-in assembly.
//!
//! Every object has its own copy of the run time, so that any linker can link it. Generating code for that copy takes
//! as long as for a small source file, and assembling it takes a tenth of that. Variables, hot functions and the users
//! of thread-local storage stay IR, since their code depends on the build's options.

use irgraft_ir::{AttrKind, Attribute, EditError, Global, Module, Reference, Visibility};
use rustc_hash::FxHashSet;

use super::default_attributes;
use super::platform::{Family, Platform};

/// The module flags that do not restrict the code of the run time. Any other flag must be zero.
const COMPATIBLE_MODULE_FLAGS: &[&str] = &[
    "CG Profile",
    "Debug Info Version",
    "Dwarf Version",
    "PIC Level",
    "PIE Level",
    "debug-info-assignment-tracking",
    "direct-access-external-data",
    "frame-pointer",
    "openmp",
    "uwtable",
    "wchar_size",
];

/// Returns the assembly of `family`: for each function, a line with its name, its code, and an empty line.
fn find_assembly(family: Family) -> Option<&'static str> {
    match family {
        Family::LinuxX86_64 => Some(include_str!("../../runtime/assembly/linux-x86_64.txt")),
        Family::LinuxAArch64 => Some(include_str!("../../runtime/assembly/linux-aarch64.txt")),
        _ => None,
    }
}

/// Returns whether the assembly satisfies `attribute`. It is position-independent code with frame pointers, and uses
/// neither the red zone, nor jump tables, nor any optional register.
fn satisfies_attribute(module: &Module, attribute: &Attribute) -> bool {
    use AttrKind::*;
    match *attribute {
        Attribute::String(key, value) if module.text(key) == "target-features" => !module.text(value).contains(&b'+'),
        Attribute::String(key, _) => {
            ["frame-pointer", "no-jump-tables", "target-cpu"].iter().any(|name| module.text(key) == name)
        }
        _ => matches!(
            attribute.kind(),
            Some(NoRedZone | NoImplicitFloat | DisableSanitizerInstrumentation | NoSanitizeCoverage | SkipProfile)
        ),
    }
}

/// Returns whether the assembly is valid for the options that `module` records, such as mitigations and code models.
fn is_compatible(module: &Module) -> bool {
    let is_compatible_flag = |&flag| {
        let (name, value) = (module.node(flag).element(1).as_string(), module.node(flag).element(2).as_const());
        name.is_some_and(|name| COMPATIBLE_MODULE_FLAGS.iter().any(|known| module.text(name) == known))
            || value.is_some_and(|value| module.is_zero(value))
    };
    // Android's C library has other names.
    !module.target().has_component("android")
        && module.named_nodes("llvm.module.flags").iter().all(is_compatible_flag)
        && default_attributes(module).iter().all(|attribute| satisfies_attribute(module, attribute))
}

/// Replaces the cold run-time functions of `module` by module-level assembly, where its target and options allow that.
///
/// This is for a compiler driver, as its last step before an object is generated. Only built-in passes of this build
/// may have added or changed those functions, and the result must not be linked as IR.
pub fn use_precompiled_runtime(module: &mut Module) -> Result<(), EditError> {
    let family = Platform::from_module(module).family;
    let Some(assembly) = family.and_then(find_assembly) else { return Ok(()) };
    let find_definition = |(name, code)| Some((module.function(module.find_global(name)?)?.id(), code));
    let entries = assembly.split("\n\n").filter_map(|entry| entry.split_once('\n'));
    let (functions, code): (Vec<Global>, Vec<&str>) = entries.filter_map(find_definition).unzip();
    if functions.is_empty() || !is_compatible(module) {
        return Ok(());
    }

    // The IR still supplies each symbol that the assembly references, with its linkage.
    let mut referenced = Vec::new();
    for &function in &functions {
        visit_referenced_globals(module, function.into(), &mut |global| referenced.push(global));
    }
    let mut seen = FxHashSet::from_iter(functions.iter().copied());
    referenced.retain(|&global| seen.insert(global));
    module.keep_globals(&referenced, false)?;
    for function in functions {
        module.delete_body(function)?;
        let data = module.global_mut(function);
        (data.visibility, data.dso_local) = (Visibility::Hidden, true);
    }
    // The program's own assembly may have left the other syntax selected.
    let syntax = (family == Some(Family::LinuxX86_64)).then_some(".att_syntax");
    module.append_assembly(&bstr::join("\n", syntax.into_iter().chain(code)), &[]);
    Ok(())
}

/// Calls `visit` with each global that `item` references, directly or in a constant expression.
fn visit_referenced_globals(module: &Module, item: Reference, visit: &mut dyn FnMut(Global)) {
    module.for_each_reference(item, |reference| match (reference, reference.as_global()) {
        (_, Some(global)) => visit(global),
        (Reference::Const(_), None) => visit_referenced_globals(module, reference, visit),
        _ => {}
    });
}
