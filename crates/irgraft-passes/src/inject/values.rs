//! The program's values as a hook receives them: the bits of a scalar in an `i64`.

use irgraft_ir::{
    AttrIndex, AttrKind, Builder, EditError, Flags, Function, Inst, InstKind, IntPredicate, Opcode, RmwOp, Type,
    TypeKind, Value,
};

use super::accesses::Direction;

/// Returns whether `value` is Swift's error slot, which is really a register and can only be loaded and stored.
pub(super) fn is_swift_error(function: Function<'_>, value: Value) -> bool {
    match value {
        Value::Inst(slot) => {
            function.opcode(slot) == Opcode::Alloca && function.flags(slot).contains(Flags::SWIFTERROR)
        }
        Value::Param(param) => {
            function.has_attr(function.attr_list(), AttrIndex::Param(param.index()), AttrKind::SwiftError)
        }
        _ => false,
    }
}

/// Builds the bits of `value`, zero-extended to an `i64`. The result is 0 unless it is a scalar of at most 64 bits.
pub(super) fn build_bits(builder: &mut Builder<'_, '_>, value: Option<Value>) -> Result<Value, EditError> {
    let zero = builder.i64(0).into();
    let Some(value) = value.filter(|&value| !is_swift_error(builder.view(), value)) else { return Ok(zero) };
    let ty = builder.type_of(value);
    if let Some(constant) = value.as_const() {
        if constant == builder.undef(ty) || constant == builder.poison(ty) {
            return Ok(zero);
        }
        if let Some(bits) = builder.int_bits(ty).filter(|&width| width <= 64).and(builder.unsigned_value(constant)) {
            return Ok(builder.i64(bits.cast_signed()).into());
        }
    }
    let scalar = match builder.type_kind(ty) {
        TypeKind::Int(..=64) => value,
        TypeKind::Pointer { address_space, .. } if builder.data_layout().pointer_bits(address_space) <= 64 => value,
        TypeKind::Byte(width @ ..=64) => builder.cast(Opcode::BitCast, value, builder.int_type(width))?.into(),
        TypeKind::Float(kind) if kind.bits() <= 64 => {
            builder.cast(Opcode::BitCast, value, builder.int_type(kind.bits()))?.into()
        }
        _ => return Ok(zero),
    };
    // A program may copy uninitialized bits, but passing them to a function is undefined behavior.
    let frozen = builder.freeze(scalar)?;
    builder.convert(frozen, Type::I64)
}

/// Builds the value that `inst` loads or stores. Except for a plain `store`, `builder` must be positioned after `inst`.
pub(super) fn build_accessed_value(
    builder: &mut Builder<'_, '_>,
    inst: Inst,
    direction: Direction,
) -> Result<Option<Value>, EditError> {
    Ok(Some(match (builder.view().kind(inst), direction) {
        (InstKind::Store { value, .. }, _) => value,
        (InstKind::Load { .. } | InstKind::AtomicRmw { .. }, Direction::Load) => inst.into(),
        (InstKind::AtomicRmw { operation, value, .. }, _) => {
            return build_updated_value(builder, operation, inst, value);
        }
        (InstKind::CmpXchg { .. }, Direction::Load) => builder.extract_value(inst, &[0])?.into(),
        (InstKind::CmpXchg { new, .. }, _) => {
            let (old, has_succeeded) = (builder.extract_value(inst, &[0])?, builder.extract_value(inst, &[1])?);
            builder.select(has_succeeded, new, old)?.into()
        }
        _ => return Ok(None),
    }))
}

/// Builds the value that an `atomicrmw` stores, given its result `old`. Returns `None` for the operations of GPUs.
fn build_updated_value(
    builder: &mut Builder<'_, '_>,
    operation: RmwOp,
    old: Inst,
    operand: Value,
) -> Result<Option<Value>, EditError> {
    let select_old_if = |builder: &mut Builder<'_, '_>, predicate: IntPredicate| {
        let keeps_old = builder.compare(predicate, old, operand)?;
        builder.select(keeps_old, old, operand)
    };
    let ty = builder.type_of(old);
    let updated = match operation {
        RmwOp::Xchg => return Ok(Some(operand)),
        RmwOp::Add => builder.binary(Opcode::Add, old, operand),
        RmwOp::Sub => builder.binary(Opcode::Sub, old, operand),
        RmwOp::And => builder.binary(Opcode::And, old, operand),
        RmwOp::Or => builder.binary(Opcode::Or, old, operand),
        RmwOp::Xor => builder.binary(Opcode::Xor, old, operand),
        RmwOp::FAdd => builder.binary(Opcode::FAdd, old, operand),
        RmwOp::FSub => builder.binary(Opcode::FSub, old, operand),
        RmwOp::Nand => builder.binary(Opcode::And, old, operand).and_then(|both| builder.not(both)),
        RmwOp::Max => select_old_if(builder, IntPredicate::Sgt),
        RmwOp::Min => select_old_if(builder, IntPredicate::Slt),
        RmwOp::UMax => select_old_if(builder, IntPredicate::Ugt),
        RmwOp::UMin => select_old_if(builder, IntPredicate::Ult),
        RmwOp::FMax => builder.intrinsic("maxnum", &[ty], ty, (old, operand)),
        RmwOp::FMin => builder.intrinsic("minnum", &[ty], ty, (old, operand)),
        _ => return Ok(None),
    };
    Ok(Some(updated?.into()))
}
