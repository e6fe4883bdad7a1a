//! Derives from a variadic function one that takes a `va_list`, as `vprintf` relates to `printf`.

use irgraft_ir::raw::{self, Slot};
use irgraft_ir::{Flags, Global, Linkage, Module, Type, Visibility};

use crate::CloneFunction;
use crate::error::{Result, invalid};

/// Adds an internal copy of the variadic `function` under `name`, and returns it.
///
/// In place of `...` the copy takes a pointer to a `va_list` that its caller has started, and each of its `va_start`s
/// copies that list. A function with other fixed parameters can forward its variable arguments to it.
///
/// # Errors
/// If `function` is not a variadic definition, or `name` is taken. Also if it has a `musttail` call, which forwards the
/// variable arguments implicitly, or a block address or an assembly label, which cannot be duplicated.
#[doc(alias = "ExpandVariadics")]
pub fn clone_with_va_list(module: &mut Module, function: Global, name: impl AsRef<[u8]>) -> Result<Global> {
    let original = module.try_function(function)?;
    let prevents_copy = |inst| {
        let assembly = original.as_call(inst).and_then(|call| module.called_assembly(&call));
        original.flags(inst).contains(Flags::MUSTTAIL)
            || assembly.is_some_and(|assembly| irgraft_analysis::assembly::defines_label(module.text(assembly.text)))
    };
    let signature = original.function_signature();
    if !signature.variadic {
        return invalid!("`{}` is not variadic", module.describe_global(function));
    }
    if original.addressed_blocks().len() > 0
        || original.all_insts().any(prevents_copy)
        || irgraft_analysis::assembly::reads_arguments(original)
    {
        return invalid!("the body of the variadic function `{}` cannot be copied", module.describe_global(function));
    }
    let (list_type, fixed_count) = (module.byte_pointer(), signature.params.len());
    let new_type = module.function_type(signature.result, &[signature.params, &[list_type]].concat());

    let (copy, _) = module.clone_function(function, &name)?;
    let mut data = module.global(copy).copy_as(module.intern_string(name), new_type);
    (data.linkage, data.visibility, data.dll_storage) = (Linkage::Internal, Visibility::Default, None);
    raw::set_global_data(module, copy, data);

    let mut body = module.edit(copy)?;
    raw::replace_params(&mut body, &Vec::from_iter((0..fixed_count).map(Slot::Old).chain([Slot::New(list_type)])));
    let source = body.param(fixed_count).expect("the parameter has just been added");
    for inst in body.all_insts() {
        if body.called_intrinsic(inst).is_some_and(|name| name.starts_with(b"va_start")) {
            let destination = body.operands(inst).at(0);
            body.before(inst)?.intrinsic("va_copy", &[], Type::VOID, (destination, source))?;
            body.erase(inst)?;
        }
    }
    Ok(copy)
}
