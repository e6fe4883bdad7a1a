//! Expansions of floating-point intrinsics.

use irgraft_ir::{
    Architecture, AttrIndex, AttrKind, AttrList, Builder, Const, Context, FloatKind, FloatPredicate, Inst,
    IntPredicate, Opcode, OperatingSystem, Type, TypeKind, Value, raw,
};

use crate::convert::values::{build_aggregate, extract_lane, integer_type_like, lane_count, reinterpret, scalarize};
use crate::error::{Result, invalid};

/// Returns whether the version of `context` knows the intrinsic `name`, but its back end cannot select it.
pub fn lacks_lowering(context: &Context, name: &str) -> bool {
    let first_version = match context.target().architecture() {
        Architecture::X86 | Architecture::X86_64 => 17,
        Architecture::Riscv32 | Architecture::Riscv64 => 18,
        Architecture::Mips
        | Architecture::Mips64
        | Architecture::PowerPc
        | Architecture::PowerPc64
        | Architecture::SystemZ => 19,
        Architecture::Arm => 22,
        _ => 0,
    };
    matches!(name, "minimum" | "maximum") && context.features().version < first_version
}

/// Builds the result, of type `ty`, of the intrinsic `name` for `args`. Returns `None` if there is no rule for it.
pub fn expand(builder: &mut Builder<'_, '_>, name: &str, args: &[Value], ty: Type) -> Result<Option<Value>> {
    let value = match (name, args) {
        ("is.fpclass", &[value, Value::Const(mask)]) => {
            build_class_test(builder, value, builder.unsigned_value(mask).unwrap_or(0), ty)
        }
        ("minimum" | "maximum" | "minimumnum" | "maximumnum", &[left, right]) => {
            build_min_max(builder, name, left, right)
        }
        ("vector.reduce.fminimum" | "vector.reduce.fmaximum", &[vector]) => {
            let first = extract_lane(builder, vector, 0)?;
            (1..lane_count(builder, builder.type_of(vector))?).try_fold(first, |result, index| {
                let lane = extract_lane(builder, vector, index)?;
                build_min_max(builder, &name["vector.reduce.f".len()..], result, lane)
            })
        }
        ("tan" | "asin" | "acos" | "atan" | "atan2" | "sinh" | "cosh" | "tanh" | "exp10" | "ldexp", _) => {
            scalarize(builder, ty, args, |builder, args| call_library(builder, name, args))
        }
        ("lrint" | "llrint" | "lround" | "llround", _) => {
            let scalar = builder.scalar_type(ty);
            scalarize(builder, ty, args, |builder, args| builder.intrinsic(name, &[], scalar, args).map(Value::Inst))
        }
        ("sincos", _) => build_aggregate(builder, ty, |builder, index, ty| {
            builder.intrinsic(["sin", "cos"][index as usize], &[], ty, args).map(Value::Inst)
        }),
        // The operands end with the rounding mode and the exception behavior, which the C library observes anyway.
        (_, [operands @ .., _, _]) if let Some(operation) = name.strip_prefix("experimental.constrained.") => {
            return expand(builder, operation, operands, ty);
        }
        ("modf", &[value]) => build_modf(builder, value, ty),
        _ => return Ok(None),
    };
    value.map(Some)
}

/// Builds `name`, which is `minimum`, `maximum`, `minimumnum` or `maximumnum`. All four order -0 below +0.
pub fn build_min_max(builder: &mut Builder<'_, '_>, name: &str, left: Value, right: Value) -> Result<Value> {
    let ty = builder.type_of(left);
    let (predicate, sign_operation) =
        if name.starts_with("max") { (FloatPredicate::Ogt, Opcode::And) } else { (FloatPredicate::Olt, Opcode::Or) };
    let prefers_left = builder.compare(predicate, left, right)?;
    let unequal_result = builder.select(prefers_left, left, right)?;
    // Equal numbers can differ only in the sign of zero.
    let integer_type = integer_type_like(builder, ty);
    let (left_bits, right_bits) =
        (reinterpret(builder, left, integer_type)?, reinterpret(builder, right, integer_type)?);
    let merged_bits = builder.binary(sign_operation, left_bits, right_bits)?;
    let (equal_result, are_equal) =
        (reinterpret(builder, merged_bits.into(), ty)?, builder.compare(FloatPredicate::Oeq, left, right)?);
    let mut result = builder.select(are_equal, equal_result, unequal_result)?;
    let is_nan = if name.ends_with("num") {
        let is_right_nan = builder.compare(FloatPredicate::Uno, right, right)?;
        result = builder.select(is_right_nan, left, result)?;
        builder.compare(FloatPredicate::Uno, result, result)?
    } else {
        builder.compare(FloatPredicate::Uno, left, right)?
    };
    let quiet_nan = builder.fadd(left, right)?;
    builder.select(is_nan, quiet_nan, result).map(Value::Inst)
}

/// Builds `llvm.is.fpclass` with integer operations, which raise no exception and do not flush subnormal numbers.
///
/// Each class is a range of bit patterns, so the test is one comparison for each run of adjacent classes in `mask`.
fn build_class_test(builder: &mut Builder<'_, '_>, value: Value, mask: u64, result_type: Type) -> Result<Value> {
    /// The bit in `mask` of each class, in the order of their bit patterns: the positive ones, then the negative.
    const CLASS_BITS: [u32; 12] = [6, 7, 8, 9, 0, 1, 5, 4, 3, 2, 0, 1];
    let ty = builder.type_of(value);
    let kind = builder.float_kind(builder.scalar_type(ty));
    let (width, fraction_width) = match kind {
        // The class is that of the more significant `double`, which `fptrunc` extracts without arithmetic.
        Some(FloatKind::PpcFp128) => {
            let high_type = builder.with_scalar_type(ty, Type::DOUBLE);
            let high = builder.cast(Opcode::FpTrunc, value, high_type)?;
            return build_class_test(builder, high.into(), mask, result_type);
        }
        Some(FloatKind::Half) => (16, 10),
        Some(FloatKind::BFloat) => (16, 7),
        Some(FloatKind::Float) => (32, 23),
        Some(FloatKind::Double) => (64, 52),
        Some(FloatKind::X86Fp80) => (79, 63),
        Some(FloatKind::Fp128) => (128, 112),
        _ => return invalid!("`{}` is not an IEEE format", builder.display_type(ty)),
    };
    let integer_type = integer_type_like(builder, ty);
    let mut bits = reinterpret(builder, value, integer_type)?;
    if kind == Some(FloatKind::X86Fp80) {
        // Removes the explicit integer bit.
        let (high, fraction) = (builder.lshr(bits, 64)?, builder.and(bits, i64::MAX)?);
        let high = builder.shl(high, fraction_width)?;
        bits = builder.or(high, fraction)?.into();
    }
    let (sign, least_normal) = (1_u128 << (width - 1), 1_u128 << fraction_width);
    let infinity = sign - least_normal;
    let starts = [0, 1, least_normal, infinity, infinity + 1, infinity + least_normal / 2];
    let get_start = |class: usize| starts[class % 6].wrapping_add(sign.wrapping_mul(class as u128 / 6));
    let constant = |context: &Context, number: u128| -> Const {
        context.int_from_words(integer_type, &[number as u64, (number >> 64) as u64], false)
    };
    let (mut result, mut class) = (None, 0);
    for run in CLASS_BITS.map(|bit| mask >> bit & 1 != 0).chunk_by(PartialEq::eq) {
        let (start, end) = (get_start(class), get_start(class + run.len()));
        class += run.len();
        if run[0] {
            let offset = if start == 0 { bits } else { builder.sub(bits, constant(builder, start))?.into() };
            let is_in_run = builder.compare(
                IntPredicate::Ule,
                offset,
                constant(builder, end.wrapping_sub(start).wrapping_sub(1)),
            )?;
            result = Some(result.map_or(Ok(is_in_run), |earlier: Inst| builder.or(earlier, is_in_run))?);
        }
    }
    Ok(result.map_or_else(|| builder.zero(result_type).into(), Value::Inst))
}

fn build_modf(builder: &mut Builder<'_, '_>, value: Value, result_type: Type) -> Result<Value> {
    let ty = builder.type_of(value);
    let integral = builder.intrinsic("trunc", &[], ty, [value])?;
    // An infinity equals its integral part, and has the fraction zero.
    let (is_integral, difference) =
        (builder.compare(FloatPredicate::Oeq, value, integral)?, builder.fsub(value, integral)?);
    let magnitude = builder.select(is_integral, builder.zero(ty), difference)?;
    let fraction = builder.intrinsic("copysign", &[], ty, (magnitude, value))?;
    build_aggregate(builder, result_type, |_, index, _| Ok([fraction, integral][index as usize].into()))
}

/// Builds `llvm.frexp` of `value`. `slot` is an `i32` in memory for the C function to write to.
pub fn build_frexp(builder: &mut Builder<'_, '_>, value: Value, slot: Inst, result_type: Type) -> Result<Value> {
    let mut exponents = Vec::new();
    build_aggregate(builder, result_type, |builder, index, ty| {
        if index == 0 {
            return scalarize(builder, ty, &[value], |builder, args| {
                let fraction = call_library(builder, "frexp", &[args[0], slot.into()])?;
                exponents.push(builder.load(Type::I32, slot)?);
                Ok(fraction)
            });
        }
        let (scalar, mut exponents) = (builder.scalar_type(ty), exponents.iter());
        scalarize(builder, ty, &[], |builder, _| match exponents.next() {
            Some(&exponent) => resize_signed(builder, exponent.into(), scalar),
            None => invalid!("its results differ in length"),
        })
    })
}

/// Converts the signed integer `value` to `ty`, saturating if that is narrower.
fn resize_signed(builder: &mut Builder<'_, '_>, value: Value, ty: Type) -> Result<Value> {
    let from = builder.type_of(value);
    let (from_bits, bits) = (builder.int_bits(from).unwrap_or(0), builder.int_bits(ty).unwrap_or(0));
    if from_bits <= bits {
        return if from == ty { Ok(value) } else { builder.cast(Opcode::SExt, value, ty).map(Value::Inst) };
    }
    let max = i64::MAX >> (64 - bits.clamp(1, 64));
    let capped = builder.intrinsic("smin", &[from], from, (value, max))?;
    let clamped = builder.intrinsic("smax", &[from], from, (capped, !max))?;
    builder.convert(clamped, ty)
}

/// Calls the C function `name` for the type of the first of `args`, as the back end would for the intrinsic.
fn call_library(builder: &mut Builder<'_, '_>, name: &str, args: &[Value]) -> Result<Value> {
    use Architecture::{PowerPc64, X86, X86_64};
    let (ty, triple) = (builder.type_of(args[0]), builder.target());
    let (call_type, suffix) = match builder.float_kind(ty) {
        _ if triple.is_gpu() => return invalid!("the target has no C library"),
        Some(FloatKind::Half | FloatKind::BFloat | FloatKind::Float) => (Type::FLOAT, "f"),
        Some(FloatKind::Double) => (ty, ""),
        Some(FloatKind::Fp128)
            if matches!(triple.architecture(), PowerPc64 | X86 | X86_64) && !triple.has_component("android") =>
        {
            (ty, "f128")
        }
        _ => (ty, "l"),
    };
    let prefix = if name == "exp10" && triple.operating_system() == OperatingSystem::Darwin { "__" } else { "" };
    let mut attributes = builder.with_attr(AttrList::EMPTY, AttrIndex::Function, AttrKind::NoUnwind);
    if builder.has_attribute(AttrKind::StrictFp) {
        attributes = builder.with_attr(attributes, AttrIndex::Function, AttrKind::StrictFp);
    }
    let mut converted = Vec::new();
    for (index, &arg) in args.iter().enumerate() {
        converted.push(match builder.type_kind(builder.type_of(arg)) {
            TypeKind::Float(_) if ty != call_type => builder.cast(Opcode::FpExt, arg, call_type)?.into(),
            TypeKind::Int(_) => {
                attributes = builder.with_attr(attributes, AttrIndex::Param(index), AttrKind::SExt);
                resize_signed(builder, arg, Type::I32)?
            }
            _ => arg,
        });
    }
    let params: Vec<_> = converted.iter().map(|&arg| builder.type_of(arg)).collect();
    let signature = builder.function_type(call_type, &params);
    let callee = raw::editor_of(builder).declare_function(format!("{prefix}{name}{suffix}"), signature)?;
    let result = builder.call(callee, converted)?;
    raw::editor_of(builder).edit_call(result, |_, call| call.attributes = attributes)?;
    if ty == call_type { Ok(result.into()) } else { builder.cast(Opcode::FpTrunc, result, ty).map(Value::Inst) }
}
