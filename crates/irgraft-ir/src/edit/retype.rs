//! Unchecked changes of types, for conversion between LLVM versions. They are exported through [`raw`](crate::raw).

use super::{Builder, Editor};
use crate::{Context, Inst, Type, Value};

/// Iterates over the types that have been interned so far, used or not, in an order that may differ between runs.
pub fn all_types(context: &Context) -> impl Iterator<Item = Type> + use<> {
    let module = context.id;
    (0..context.type_count() as u32).map(move |index| Type::new(index, module))
}

/// Sets the type of the instruction or parameter `value`. The caller must adapt its definition and its users.
#[inline]
pub fn set_value_type(function: &mut Editor<'_>, value: Value, ty: Type) {
    match value {
        Value::Inst(inst) => function.body.insts[inst.index()].ty = ty.index,
        Value::Param(param) => function.body.params[param.index()].ty = ty,
        _ => {}
    }
}

/// Sets operand `index` of `inst` to `value`, which may have another type than the operand that it replaces.
#[inline]
pub fn set_operand(function: &mut Editor<'_>, inst: Inst, index: usize, value: Value) {
    function.body.set_operand(inst.index, index, value);
}

/// Sets the function type of the call `inst`.
#[inline]
pub fn set_call_signature(function: &mut Editor<'_>, inst: Inst, signature: Type) {
    debug_assert!(function.opcode(inst).is_call());
    function.body.insts[inst.index()].properties[0] = signature.index;
}

/// Returns the editor of `builder`. Edits must leave the builder's insertion point intact.
pub fn editor_of<'b, 'm>(builder: &'b mut Builder<'_, 'm>) -> &'b mut Editor<'m> {
    builder.editor
}
