//! From typed to opaque pointers.

use irgraft_ir::{
    AttrIndex, AttrKind, Attribute, Const, ConstExpr, ConstKind, Editor, ImportHooks, Importer, Module, Opcode,
};

use crate::convert::copy::copy_module;
use crate::error::Result;

/// The intrinsics whose behavior depends on a pointee type, with the index of that pointer.
const ELEMENT_TYPE_PARAMS: [(&str, usize); 9] = [
    ("aarch64.ldaxr.", 0),
    ("aarch64.ldxr.", 0),
    ("aarch64.stlxr.", 1),
    ("aarch64.stxr.", 1),
    ("arm.ldaex.", 0),
    ("arm.ldrex.", 0),
    ("arm.stlex.", 1),
    ("arm.strex.", 1),
    ("experimental.gc.statepoint", 2),
];

struct Hooks;

impl ImportHooks for Hooks {
    fn import_const(importer: &mut Importer<'_, Self>, constant: Const) -> Const {
        let (image, context) = (importer.copy_const(constant), importer.destination());
        match context.const_kind(image) {
            ConstKind::Expr(ConstExpr {
                opcode: Opcode::BitCast | Opcode::GetElementPtr,
                operands: [base, indices @ ..],
                ..
            }) if context.const_type(*base) == context.const_type(image)
                && indices.iter().all(|&index| context.is_zero(index)) =>
            {
                *base
            }
            _ => image,
        }
    }
}

/// Returns `module` with opaque pointers, and without the casts between pointer types.
pub fn erase_pointee_types(mut module: Module) -> Module {
    let mut features = module.features();
    features.typed_pointers = false;
    // An edit fails only in an invalid function, which is left for the verifier to report.
    _ = module.edit_functions(add_element_types);
    let mut opaque = copy_module(&module, features, Hooks);
    _ = opaque.edit_functions(remove_identity_casts);
    opaque
}

fn add_element_types(editor: &mut Editor<'_>) -> Result<()> {
    for inst in editor.all_insts() {
        if let Some(name) = editor.called_intrinsic(inst)
            && let Some(&(_, index)) = ELEMENT_TYPE_PARAMS.iter().find(|row| name.starts_with(row.0.as_bytes()))
            && let Some(pointee) =
                editor.operands(inst).get(index).and_then(|pointer| editor.pointee(editor.type_of(pointer)))
        {
            editor.edit_call(inst, |context, call| {
                call.attributes = context.with_attr(
                    call.attributes,
                    AttrIndex::Param(index),
                    Attribute::Type(AttrKind::ElementType, pointee),
                );
            })?;
        }
    }
    Ok(())
}

/// Removes each `bitcast` of a value to its own type.
pub fn remove_identity_casts(editor: &mut Editor<'_>) -> Result<()> {
    let function = editor.view();
    let casts: Vec<_> = function.all_insts().filter(|&inst| function.opcode(inst) == Opcode::BitCast).collect();
    for cast in casts {
        let operand = editor.operands(cast).at(0);
        if editor.type_of(operand) == editor.type_of(cast) {
            // In unreachable code, a cast may be its own operand.
            let replacement = if operand == cast { editor.poison(editor.type_of(cast)).into() } else { operand };
            editor.replace_all_uses_with(cast, replacement)?;
            editor.erase(cast)?;
        }
    }
    Ok(())
}
