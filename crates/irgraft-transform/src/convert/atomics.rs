//! Atomic operations that the target lacks, as integer accesses and `cmpxchg` loops.

use irgraft_ir::{
    Access, Architecture, Builder, Editor, Flags, Function, Inst, InstDescriptor, InstKind, InstProperties,
    IntPredicate, Opcode, Ordering, RmwOp, Type, TypeKind, Value,
};

use super::intrinsics::build_min_max;
use super::values::reinterpret;
use crate::error::{Result, invalid};

fn get_integer_type(editor: &Editor<'_>, ty: Type) -> Result<Type> {
    match editor.bits_of(ty) {
        Some(bits) => Ok(editor.int_type(bits as u32)),
        None => invalid!("an atomic access of type `{}` has no integer equivalent", editor.display_type(ty)),
    }
}

/// Returns whether the load or store `inst` is an atomic access of a type that the module's version cannot compile.
#[inline]
pub fn needs_integer_access(function: Function<'_>, inst: Inst) -> bool {
    let InstProperties::Access(Access { ordering: Some(_), .. }) = function.properties(inst) else { return false };
    let value = if function.opcode(inst) == Opcode::Load { inst.into() } else { function.operands(inst).at(0) };
    let first_version = match (function.type_kind(function.type_of(value)), function.target().architecture()) {
        (TypeKind::Vector { .. }, _) => 22,
        (TypeKind::Float(_), Architecture::SystemZ) => 19,
        (TypeKind::Float(_), Architecture::PowerPc64) => 16,
        (TypeKind::Pointer { .. }, Architecture::PowerPc64) => 15,
        _ => 0,
    };
    function.features().version < first_version
}

/// Replaces the load or store `inst` with one of an integer of the same width.
pub fn access_as_integer(editor: &mut Editor<'_>, inst: Inst) -> Result<()> {
    let (flags, ty) = (editor.flags(inst), editor.type_of(inst));
    match editor.kind(inst) {
        InstKind::Load { address, access } => {
            let integer_type = get_integer_type(editor, ty)?;
            let builder = &mut editor.before(inst)?;
            let bits = builder.load_with(integer_type, address, access, flags)?;
            let value = reinterpret(builder, bits.into(), ty)?;
            editor.replace(inst, value)
        }
        InstKind::Store { value, address, access } => {
            let integer_type = get_integer_type(editor, editor.type_of(value))?;
            let builder = &mut editor.before(inst)?;
            let bits = reinterpret(builder, value, integer_type)?;
            builder.store_with(bits, address, access, flags)?;
            editor.erase(inst)
        }
        _ => Ok(()),
    }
}

/// Expands the `atomicrmw` `inst`, unless the module's version has its operation on its type.
pub fn convert_rmw(editor: &mut Editor<'_>, inst: Inst) -> Result<()> {
    let InstKind::AtomicRmw { operation, address, value, access } = editor.kind(inst) else { return Ok(()) };
    let (ty, target) = (editor.type_of(inst), editor.features().version);
    let has_type = match editor.address_space(ty) {
        Some(_) => target >= 15,
        None => target >= 19 || editor.scalar_type(ty) == ty,
    };
    if has_type && editor.descriptor(inst).versions().contains(target) {
        return Ok(());
    }
    let (integer_type, flags) = (get_integer_type(editor, ty)?, editor.flags(inst) & Flags::VOLATILE);
    let access = Access {
        align: access.align.or(editor.bits_of(ty).and_then(|bits| irgraft_ir::Align::new(bits / 8))),
        ..access
    };
    if operation == RmwOp::Xchg {
        let builder = &mut editor.before(inst)?;
        let pointer_type =
            builder.pointer_to(integer_type, builder.address_space(builder.type_of(address)).unwrap_or(0));
        let operands = [builder.convert(address, pointer_type)?, reinterpret(builder, value, integer_type)?];
        let properties = InstProperties::AtomicRmw(access, operation);
        let old = builder
            .insert(InstDescriptor { opcode: Opcode::AtomicRmw, ty: integer_type, flags, properties }, &operands)?;
        let old = reinterpret(builder, old.into(), ty)?;
        return editor.replace(inst, old);
    }

    let (Some(head), Some(next)) = (editor.block_of(inst), editor.next_inst(inst)) else { return Ok(()) };
    let relaxed = Access { ordering: Some(Ordering::Monotonic), ..access };
    let initial = editor.before(inst)?.load_with(integer_type, address, relaxed, flags)?;
    let (exit, retry) = (editor.split_block(next)?, editor.split_block(inst)?);
    let expected = editor.add_phi(retry, integer_type)?;
    let builder = &mut editor.before(inst)?;
    let old = reinterpret(builder, expected.into(), ty)?;
    let new = build_operation(builder, operation, old, value)?;
    let operands = [address, expected.into(), reinterpret(builder, new, integer_type)?];
    let descriptor = InstDescriptor {
        opcode: Opcode::CmpXchg,
        ty: builder.cmpxchg_type(integer_type),
        flags: flags | Flags::WEAK,
        properties: InstProperties::CmpXchg(access, Ordering::Monotonic),
    };
    let exchange = builder.insert(descriptor, &operands)?;
    let (actual, succeeded) = (builder.extract_value(exchange, &[0])?, builder.extract_value(exchange, &[1])?);
    editor.add_incoming(expected, initial, head)?;
    editor.add_incoming(expected, actual, retry)?;
    editor.replace_terminator(retry)?.cond_br(succeeded, exit, retry)?;
    editor.replace(inst, old)
}

/// Builds the value that `operation` stores, given the `old` value in memory and its operand `value`.
fn build_operation(builder: &mut Builder<'_, '_>, operation: RmwOp, old: Value, value: Value) -> Result<Value> {
    use RmwOp::*;
    let ty = builder.type_of(old);
    let result = match operation {
        UIncWrap => {
            let (is_below, incremented) = (builder.compare(IntPredicate::Ult, old, value)?, builder.add(old, 1)?);
            builder.select(is_below, incremented, 0)
        }
        UDecWrap => {
            // Zero wraps to the greatest integer, which is not below `value`.
            let decremented = builder.sub(old, 1)?;
            let is_below = builder.compare(IntPredicate::Ult, decremented, value)?;
            builder.select(is_below, decremented, value)
        }
        USubCond => {
            let (fits, difference) = (builder.compare(IntPredicate::Uge, old, value)?, builder.sub(old, value)?);
            builder.select(fits, difference, old)
        }
        Add => builder.add(old, value),
        Sub => builder.sub(old, value),
        And => builder.and(old, value),
        Or => builder.or(old, value),
        Xor => builder.xor(old, value),
        Nand => builder.and(old, value).and_then(|both| builder.not(both)),
        FAdd => builder.fadd(old, value),
        FSub => builder.fsub(old, value),
        FMaximum | FMinimum | FMaximumNum | FMinimumNum => {
            return build_min_max(builder, &operation.spelling()[1..], old, value);
        }
        _ => {
            let name = match operation {
                USubSat => "usub.sat",
                FMax => "maxnum",
                FMin => "minnum",
                Max => "smax",
                Min => "smin",
                _ => operation.spelling(),
            };
            builder.intrinsic(name, &[ty], ty, [old, value])
        }
    };
    result.map(Value::Inst)
}
