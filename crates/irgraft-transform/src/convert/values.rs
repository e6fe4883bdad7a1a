//! Instruction sequences that several expansions share.

use irgraft_ir::{Builder, Context, Editor, Inst, InstDescriptor, IntPredicate, Opcode, Type, TypeKind, Value, raw};
use smallvec::SmallVec;

use crate::error::{Result, invalid};

/// Returns the integer type, or vector of integers, with the element width and length of `ty`.
pub fn integer_type_like(context: &Context, ty: Type) -> Type {
    let bits = context.bits_of(context.scalar_type(ty)).unwrap_or(1);
    context.with_scalar_type(ty, context.int_type(bits as u32))
}

/// Returns the length of the fixed vector type `ty`.
pub fn lane_count(context: &Context, ty: Type) -> Result<u32> {
    match context.type_kind(ty) {
        TypeKind::Vector { len, scalable: false, .. } => Ok(len),
        _ => invalid!("`{}` has no fixed length", context.display_type(ty)),
    }
}

/// Reinterprets the bits of `value` as `ty`. An aggregate is converted member by member, and a scalar of another
/// width is truncated or extended with zeros.
pub fn reinterpret(builder: &mut Builder<'_, '_>, value: Value, ty: Type) -> Result<Value> {
    let from = builder.type_of(value);
    match (builder.type_kind(from), builder.type_kind(ty)) {
        _ if from == ty => Ok(value),
        (TypeKind::Int(_) | TypeKind::Pointer { .. }, TypeKind::Int(_) | TypeKind::Pointer { .. }) => {
            builder.convert(value, ty)
        }
        (_, TypeKind::Struct { .. } | TypeKind::Array { .. }) => {
            build_aggregate(builder, ty, |builder, index, member_type| {
                let member = builder.extract_value(value, &[index])?;
                reinterpret(builder, member.into(), member_type)
            })
        }
        (TypeKind::Float(_), TypeKind::Float(_) | TypeKind::Int(_)) | (TypeKind::Int(_), TypeKind::Float(_))
            if builder.bits_of(from) != builder.bits_of(ty) =>
        {
            let bits = reinterpret(builder, value, integer_type_like(builder, from))?;
            let resized = builder.convert(bits, integer_type_like(builder, ty))?;
            reinterpret(builder, resized, ty)
        }
        _ => builder.cast(Opcode::BitCast, value, ty).map(Value::Inst),
    }
}

pub fn extract_lane(builder: &mut Builder<'_, '_>, vector: Value, index: u32) -> Result<Value> {
    let descriptor = InstDescriptor::new(Opcode::ExtractElement, builder.scalar_type(builder.type_of(vector)));
    builder.insert(descriptor, &[vector, builder.i64(index.into()).into()]).map(Value::Inst)
}

/// Builds a fixed vector of type `ty` from the result of `build_lane` for each index.
pub fn build_vector(
    builder: &mut Builder<'_, '_>,
    ty: Type,
    mut build_lane: impl FnMut(&mut Builder<'_, '_>, u32) -> Result<Value>,
) -> Result<Value> {
    (0..lane_count(builder, ty)?).try_fold(builder.poison(ty).into(), |vector, index| {
        let operands = [vector, build_lane(builder, index)?, builder.i64(index.into()).into()];
        builder.insert(InstDescriptor::new(Opcode::InsertElement, ty), &operands).map(Value::Inst)
    })
}

/// Applies the scalar operation `build` to `args`, lane by lane if the result type `ty` is a vector.
pub fn scalarize(
    builder: &mut Builder<'_, '_>,
    ty: Type,
    args: &[Value],
    mut build: impl FnMut(&mut Builder<'_, '_>, &[Value]) -> Result<Value>,
) -> Result<Value> {
    if builder.scalar_type(ty) == ty {
        return build(builder, args);
    }
    build_vector(builder, ty, |builder, index| {
        let lanes = args.iter().map(|&arg| extract_lane(builder, arg, index)).collect::<Result<SmallVec<_, 4>>>()?;
        build(builder, &lanes)
    })
}

/// Builds the struct or array of type `ty` from the result of `build_member` for each index and member type.
pub fn build_aggregate(
    builder: &mut Builder<'_, '_>,
    ty: Type,
    mut build_member: impl FnMut(&mut Builder<'_, '_>, u32, Type) -> Result<Value>,
) -> Result<Value> {
    (0..member_count(builder, ty)?).try_fold(builder.poison(ty).into(), |aggregate, index| {
        let member_type = builder.member_type(ty, index.into()).unwrap_or(ty);
        let member = build_member(builder, index, member_type)?;
        builder.insert_value(aggregate, member, &[index]).map(Value::Inst)
    })
}

/// Inserts before `inst` a loop of `count` iterations, whose variables start as `initial`. Returns their final values.
///
/// `build_body` builds their next values from the iteration's index and their current values.
pub fn insert_loop<const N: usize>(
    editor: &mut Editor<'_>,
    inst: Inst,
    count: Value,
    initial: [Value; N],
    build_body: impl FnOnce(&mut Builder<'_, '_>, Value, [Value; N]) -> Result<[Value; N]>,
) -> Result<[Value; N]> {
    let preheader = editor.before(inst)?.block();
    let (header, body, exit) = (editor.split_block(inst)?, editor.split_block(inst)?, editor.split_block(inst)?);
    let (mut phis, mut variables) = (Vec::new(), initial);
    for variable in &mut variables {
        let phi = editor.add_phi(header, editor.type_of(*variable))?;
        editor.add_incoming(phi, *variable, preheader)?;
        phis.push(phi);
        *variable = phi.into();
    }
    let index = editor.add_phi(header, editor.type_of(count))?;
    editor.add_incoming(index, 0, preheader)?;

    let builder = &mut editor.replace_terminator(header)?;
    let continues = builder.compare(IntPredicate::Ult, index, count)?;
    builder.cond_br(continues, body, exit)?;

    let builder = &mut editor.at_end(body)?;
    let next_values = build_body(builder, index.into(), variables)?;
    let next_index = builder.add(index, 1)?;
    editor.replace_terminator(body)?.br(header)?;
    editor.add_incoming(index, next_index, body)?;
    for (phi, value) in phis.into_iter().zip(next_values) {
        editor.add_incoming(phi, value, body)?;
    }
    Ok(variables)
}

/// Returns the number of members of the struct or array `ty`, if it is small enough to split into instructions.
pub fn member_count(context: &Context, ty: Type) -> Result<u32> {
    const MAX_SPLIT_BYTES: u64 = 1 << 16;
    let size = context.layout_of(ty).map_or(0, |layout| layout.size);
    match context.member_count(ty) {
        Some(count) if count.max(size) <= MAX_SPLIT_BYTES => Ok(count as u32),
        _ => invalid!("a value of type `{}` is too large to split into members", context.display_type(ty)),
    }
}

/// Changes the type of the parameter or call `value` to `ty`. Its users get the result of `restore`, which builds a
/// value of the old type from it.
pub fn change_value_type(
    editor: &mut Editor<'_>,
    value: Value,
    ty: Type,
    restore: impl FnOnce(&mut Builder<'_, '_>) -> Result<Value>,
) -> Result<()> {
    let old_type = editor.type_of(value);
    if old_type == Type::VOID || old_type == ty {
        raw::set_value_type(editor, value, ty);
        return Ok(());
    }
    let poison = editor.poison(old_type);
    let placeholder: Inst = match value {
        Value::Inst(inst) => editor.after(inst)?.freeze(poison)?,
        _ => editor.at_entry().freeze(poison)?,
    };
    editor.replace_all_uses_with(value, placeholder)?;
    if ty == Type::VOID {
        editor.set_name(value, "")?;
    }
    raw::set_value_type(editor, value, ty);
    let restored = restore(&mut editor.before(placeholder)?)?;
    editor.replace(placeholder, restored)
}
