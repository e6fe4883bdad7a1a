//! The final names and types of intrinsic declarations.

use bstr::BString;
use irgraft_ir::{Context, Global, Intrinsic, Module, StringId, Type, Versions, raw};

use super::signatures::find_form;
use crate::convert::pointers::with_pointee;
use crate::convert::report::Findings;
use crate::error::Result;

/// Replaces `llvm.` in the name of a declaration whose calls are being replaced.
pub const OBSOLETE_PREFIX: &str = "llvm.obsolete.";

/// Gives each intrinsic of `module` the name that its version expects, and merges declarations that then coincide.
///
/// With `adds_pointee_types`, each declaration also gets the pointee types that the intrinsic requires.
pub fn rename_declarations(module: &mut Module, adds_pointee_types: bool, findings: &mut Findings) {
    let mut renamed = Vec::new();
    for global in module.globals().filter(|&global| module.intrinsic_name(global).is_some()) {
        match find_name_and_type(module, global, adds_pointee_types) {
            Some((name, ty)) => renamed.push((global, name, ty)),
            None => {
                let name = module.describe_global(global).replace(OBSOLETE_PREFIX, "llvm.");
                findings.reject(
                    format!("the address of `{name}`, which the target version lacks, is taken"),
                    Versions::NONE,
                );
            }
        }
    }
    findings.check(apply_names(module, renamed));
}

fn find_name_and_type(context: &Context, global: Global, adds_pointee_types: bool) -> Option<(BString, Type)> {
    let (name, ty) =
        (Intrinsic::candidates(context.global_name(global)).next()?.name(), context.global(global).value_type());
    let (form, mut overloads) = find_form(context, name, ty)?;
    if !adds_pointee_types {
        return Some((form.mangled_name(context, &overloads), ty));
    }
    // These require a pointer to their vector, or a vector of pointers to its elements.
    let operation = name.strip_prefix("masked.").or(name.strip_prefix("vp."));
    if let (Some("load" | "store" | "gather" | "scatter"), [data, pointer]) = (operation, &mut overloads[..]) {
        let pointee = if context.scalar_type(*pointer) == *pointer { *data } else { context.scalar_type(*data) };
        *pointer = with_pointee(context, *pointer, pointee);
    }
    Some((form.mangled_name(context, &overloads), form.function_type(context, &overloads)?))
}

fn apply_names(module: &mut Module, renamed: Vec<(Global, BString, Type)>) -> Result<()> {
    renamed.iter().try_for_each(|&(global, ..)| module.rename_global(global, ""))?;
    for (global, mangled_name, ty) in renamed {
        raw::set_global_data(module, global, module.global(global).copy_as(StringId::EMPTY, ty));
        // Structs without names mangle alike, so LLVM numbers the declarations.
        let numbered = (0..).map(|number| [&mangled_name[..], format!(".{number}").as_bytes()].concat());
        for name in std::iter::once(mangled_name.to_vec()).chain(numbered) {
            match module.find_global(&name) {
                None => module.rename_global(global, name)?,
                Some(same) if module.global(same).value_type() == ty => {
                    module.replace_global_uses(global, same)?;
                    module.erase_global(global)?;
                }
                Some(_) => continue,
            }
            break;
        }
    }
    Ok(())
}
