//! Division and floating-point conversion of integers wider than 128 bits, which back ends support since LLVM 16.
//!
//! Each becomes a loop with one iteration for each bit. A signed operation is the unsigned one on magnitudes.

use irgraft_ir::{Builder, Editor, FloatPredicate, Inst, IntPredicate, LlvmVersion, Opcode, Type, TypeKind, Value};

use super::values::insert_loop;
use crate::error::Result;

/// The width of the widest integer that the runtime libraries have routines for.
const MAX_NATIVE_BITS: u32 = 128;

/// Returns the width of `ty`, if it is an integer type that LLVM `source` can divide and the module's version cannot.
#[inline]
fn get_wide_bits(editor: &Editor<'_>, ty: Type, source: LlvmVersion) -> Option<u32> {
    editor.int_bits(ty).filter(|&bits| bits > MAX_NATIVE_BITS && source >= 16 && editor.features().version < 16)
}

/// Expands the division or remainder `inst`, from LLVM `source`, if the module's version cannot select it.
pub fn convert_division(editor: &mut Editor<'_>, inst: Inst, source: LlvmVersion) -> Result<()> {
    let (opcode, ty) = (editor.opcode(inst), editor.type_of(inst));
    let Some(bits) = get_wide_bits(editor, ty, source) else { return Ok(()) };
    let is_signed = matches!(opcode, Opcode::SDiv | Opcode::SRem);
    let (left, right) = (editor.operands(inst).at(0), editor.operands(inst).at(1));
    let (zero, count) = (Value::Const(editor.zero(ty)), Value::Const(editor.i64(bits.into())));
    let builder = &mut editor.before(inst)?;
    let (dividend, dividend_sign) = split_sign(builder, left, is_signed)?;
    let (divisor, divisor_sign) = split_sign(builder, right, is_signed)?;

    // The bits of the dividend are shifted out of `quotient` as those of the result are shifted in.
    let [quotient, remainder] =
        insert_loop(editor, inst, count, [dividend, zero], |builder, _, [quotient, remainder]| {
            let (top_bit, doubled) = (builder.lshr(quotient, bits - 1)?, builder.shl(remainder, 1)?);
            let partial = builder.or(doubled, top_bit)?;
            let (fits, reduced) =
                (builder.compare(IntPredicate::Uge, partial, divisor)?, builder.sub(partial, divisor)?);
            let (shifted, new_bit) = (builder.shl(quotient, 1)?, builder.cast(Opcode::ZExt, fits, ty)?);
            Ok([builder.or(shifted, new_bit)?, builder.select(fits, reduced, partial)?].map(Value::Inst))
        })?;

    let builder = &mut editor.before(inst)?;
    let result = if matches!(opcode, Opcode::UDiv | Opcode::SDiv) {
        let quotient = apply_sign(builder, quotient, dividend_sign)?;
        apply_sign(builder, quotient, divisor_sign)?
    } else {
        apply_sign(builder, remainder, dividend_sign)?
    };
    editor.replace(inst, result)
}

/// Expands the integer or floating-point cast `inst`, from LLVM `source`, if the module's version cannot select it.
pub fn convert_float_cast(editor: &mut Editor<'_>, inst: Inst, source: LlvmVersion) -> Result<()> {
    let (opcode, operand, ty) = (editor.opcode(inst), editor.operands(inst).at(0), editor.type_of(inst));
    let is_to_float = matches!(opcode, Opcode::UiToFp | Opcode::SiToFp);
    let integer_type = if is_to_float { editor.type_of(operand) } else { ty };
    let Some(bits) = get_wide_bits(editor, integer_type, source) else { return Ok(()) };
    let count = Value::Const(editor.i64((bits - MAX_NATIVE_BITS).into()));
    let is_signed = matches!(opcode, Opcode::SiToFp | Opcode::FpToSi);
    let (magnitude, sign) = split_sign(&mut editor.before(inst)?, operand, is_signed)?;
    let converted = if is_to_float {
        build_integer_to_float(editor, inst, magnitude, count)?
    } else {
        build_float_to_integer(editor, inst, magnitude, count)?
    };
    let result = apply_sign(&mut editor.before(inst)?, converted, sign)?;
    editor.replace(inst, result)
}

/// Converts the unsigned `integer` to the type of `inst`, by halving it up to `count` times until it fits in an `i128`.
fn build_integer_to_float(editor: &mut Editor<'_>, inst: Inst, integer: Value, count: Value) -> Result<Value> {
    let (ty, one) = (editor.type_of(inst), editor.i32(1));
    let unit = Value::Inst(editor.before(inst)?.cast(Opcode::UiToFp, one, ty)?);
    let [integer, scale] = insert_loop(editor, inst, count, [integer, unit], |builder, _, [integer, scale]| {
        let excess = builder.lshr(integer, MAX_NATIVE_BITS)?;
        let is_large = builder.compare(IntPredicate::Ne, excess, 0)?;
        // The lowest bit is sticky, so that the one rounding at the end is correct.
        let (shifted, sticky_bit) = (builder.lshr(integer, 1)?, builder.and(integer, 1)?);
        let (halved, doubled) = (builder.or(shifted, sticky_bit)?, builder.fadd(scale, scale)?);
        Ok([builder.select(is_large, halved, integer)?, builder.select(is_large, doubled, scale)?].map(Value::Inst))
    })?;
    let builder = &mut editor.before(inst)?;
    let narrow = builder.convert(integer, Type::I128)?;
    let rounded = builder.cast(Opcode::UiToFp, narrow, ty)?;
    builder.fmul(rounded, scale).map(Value::Inst)
}

/// Converts the non-negative `number` to the type of `inst`, by halving it up to `count` times to fit in an `i128`.
fn build_float_to_integer(editor: &mut Editor<'_>, inst: Inst, number: Value, count: Value) -> Result<Value> {
    let (ty, float_type) = (editor.type_of(inst), editor.type_of(number));
    let (zero, two) = (Value::Const(editor.zero(ty)), editor.i32(2));
    let top_bit = editor.int_from_words(Type::I128, &[0, 1 << 63], false);
    let builder = &mut editor.before(inst)?;
    let limit = builder.cast(Opcode::UiToFp, top_bit, float_type)?;
    let divisor = builder.cast(Opcode::UiToFp, two, float_type)?;
    // No format has 127 bits of precision, so half of a number from `limit` on is an integer.
    let [number, exponent] = insert_loop(editor, inst, count, [number, zero], |builder, _, [number, exponent]| {
        let (is_large, halved) = (builder.compare(FloatPredicate::Oge, number, limit)?, builder.fdiv(number, divisor)?);
        let increment = builder.cast(Opcode::ZExt, is_large, ty)?;
        Ok([builder.select(is_large, halved, number)?, builder.add(exponent, increment)?].map(Value::Inst))
    })?;
    let builder = &mut editor.before(inst)?;
    let narrow = builder.cast(Opcode::FpToUi, number, Type::I128)?;
    let wide = builder.convert(narrow, ty)?;
    builder.shl(wide, exponent).map(Value::Inst)
}

/// Returns the magnitude of the integer or floating-point `value` and, if it `is_signed`, whether it is negative.
fn split_sign(builder: &mut Builder<'_, '_>, value: Value, is_signed: bool) -> Result<(Value, Option<Inst>)> {
    if !is_signed {
        return Ok((value, None));
    }
    let zero = builder.zero(builder.type_of(value));
    let is_negative = if is_integer(builder, value) {
        builder.compare(IntPredicate::Slt, value, zero)?
    } else {
        builder.compare(FloatPredicate::Olt, value, zero)?
    };
    Ok((apply_sign(builder, value, Some(is_negative))?, Some(is_negative)))
}

/// Negates the integer or floating-point `value` if `is_negative` is present and true.
fn apply_sign(builder: &mut Builder<'_, '_>, value: Value, is_negative: Option<Inst>) -> Result<Value> {
    let Some(is_negative) = is_negative else { return Ok(value) };
    let zero = builder.zero(builder.type_of(value));
    let negated = if is_integer(builder, value) { builder.sub(zero, value)? } else { builder.fneg(value)? };
    builder.select(is_negative, negated, value).map(Value::Inst)
}

fn is_integer(builder: &Builder<'_, '_>, value: Value) -> bool {
    matches!(builder.type_kind(builder.type_of(value)), TypeKind::Int(_))
}
