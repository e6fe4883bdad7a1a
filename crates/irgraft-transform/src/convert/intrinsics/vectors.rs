//! Expansions of vector intrinsics.

use irgraft_ir::{Builder, InstDescriptor, IntPredicate, Opcode, Type, Value};

use crate::convert::values::{build_aggregate, build_vector, extract_lane, lane_count};
use crate::error::{Result, invalid};

/// Builds the result, of type `ty`, of the intrinsic `name` for `args`. Returns `None` if there is no rule for it.
pub fn expand(builder: &mut Builder<'_, '_>, name: &str, args: &[Value], ty: Type) -> Result<Option<Value>> {
    let value = match (name, args) {
        ("vector.splice" | "vector.splice.left" | "vector.splice.right", &[left, right, offset]) => {
            build_splice(builder, name, left, right, offset)
        }
        _ if name.starts_with("vector.interleave") => {
            let factor = args.len() as u32;
            build_vector(builder, ty, |builder, index| {
                extract_lane(builder, args[(index % factor) as usize], index / factor)
            })
        }
        (_, &[vector]) if name.starts_with("vector.deinterleave") => {
            let factor = builder.member_count(ty).unwrap_or(1) as u32;
            build_aggregate(builder, ty, |builder, member, member_type| {
                build_vector(builder, member_type, |builder, index| {
                    extract_lane(builder, vector, index * factor + member)
                })
            })
        }
        ("cttz.elts", &[vector, _]) => {
            let count = lane_count(builder, builder.type_of(vector))?;
            (0..count).rev().try_fold(builder.int(ty, count.into()).into(), |later: Value, index| {
                let lane = extract_lane(builder, vector, index)?;
                let is_set = builder.compare(IntPredicate::Ne, lane, 0)?;
                builder.select(is_set, builder.int(ty, index.into()), later).map(Value::Inst)
            })
        }
        ("vector.extract.last.active", &[vector, mask, default]) => build_last_active(builder, vector, mask, default),
        ("vector.partial.reduce.add", &[accumulator, input]) => {
            let width = lane_count(builder, ty)?;
            (0..lane_count(builder, builder.type_of(input))? / width).try_fold(accumulator, |sum, part| {
                let slice =
                    build_vector(builder, ty, |builder, index| extract_lane(builder, input, part * width + index))?;
                builder.add(sum, slice).map(Value::Inst)
            })
        }
        _ => return Ok(None),
    };
    value.map(Some)
}

/// Builds the last element of the fixed or scalable `vector` whose lane is set in `mask`, or `default` if none is.
fn build_last_active(builder: &mut Builder<'_, '_>, vector: Value, mask: Value, default: Value) -> Result<Value> {
    let index_type = builder.with_scalar_type(builder.type_of(vector), Type::I32);
    let indices = builder.intrinsic("experimental.stepvector", &[], index_type, ())?;
    let active_indices = builder.select(mask, indices, builder.zero(index_type))?;
    let last_index = builder.intrinsic("vector.reduce.umax", &[], Type::I32, [active_indices])?;
    let descriptor = InstDescriptor::new(Opcode::ExtractElement, builder.type_of(default));
    let element = builder.insert(descriptor, &[vector, last_index.into()])?;
    let is_any_active = builder.intrinsic("vector.reduce.or", &[], Type::I1, [mask])?;
    builder.select(is_any_active, element, default).map(Value::Inst)
}

/// LLVM 22 split `llvm.vector.splice`, whose offset is signed, into a `left` and a `right` form.
fn build_splice(builder: &mut Builder<'_, '_>, name: &str, left: Value, right: Value, offset: Value) -> Result<Value> {
    let Some(mut offset) = offset.as_const().and_then(|offset| builder.signed_value(offset)) else {
        return invalid!("its offset is not constant");
    };
    if name.ends_with("right") {
        if offset == 0 {
            return Ok(right);
        }
        offset = -offset;
    }
    let (name, offset) = match builder.features().version.major() {
        ..19 => ("experimental.vector.splice", offset),
        19..22 => ("vector.splice", offset),
        _ if offset < 0 => ("vector.splice.right", -offset),
        _ => ("vector.splice.left", offset),
    };
    let ty = builder.type_of(left);
    builder.intrinsic(name, &[ty], ty, (left, right, offset)).map(Value::Inst)
}
