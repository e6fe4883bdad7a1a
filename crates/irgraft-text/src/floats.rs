//! Parses and prints floating-point literals.

use std::io::Write;

use irgraft_ir::FloatKind;
use rustc_apfloat::ieee::{BFloat, Double, Half, Quad, Single, X87DoubleExtended};
use rustc_apfloat::ppc::DoubleDouble;
use rustc_apfloat::{Float, FloatConvert};

/// Evaluates `$body` with `$format` naming the soft-float type of `$kind`.
macro_rules! in_format {
    ($kind:expr, $format:ident => $body:expr) => {
        in_format!($kind, $format, $body, Half Half, BFloat BFloat, Float Single, X86Fp80 X87DoubleExtended,
            Fp128 Quad, PpcFp128 DoubleDouble)
    };
    ($kind:expr, $format:ident, $body:expr, $($variant:ident $ty:ty),*) => {
        match $kind {
            $(FloatKind::$variant => { type $format = $ty; $body })*
            _ => { type $format = Double; $body }
        }
    };
}

const DOUBLE_FRACTION_BITS: u32 = 52;

/// Converts the bits of `double` to the format `kind`. Returns `None` if `kind` is wider or the conversion is inexact.
fn narrow(double: u64, kind: FloatKind) -> Option<u128> {
    fn to<F: Float>(double: u64) -> Option<u128>
    where
        Double: FloatConvert<F>,
    {
        if f64::from_bits(double).is_nan() {
            // Conversion would make a signalling NaN quiet.
            let dropped = DOUBLE_FRACTION_BITS + 1 - F::PRECISION as u32;
            let fraction = double & ((1 << DOUBLE_FRACTION_BITS) - 1);
            let infinity = if double >> 63 == 0 { F::INFINITY } else { -F::INFINITY };
            return (fraction.trailing_zeros() >= dropped)
                .then(|| infinity.to_bits() | u128::from(fraction >> dropped));
        }
        let mut inexact = false;
        let narrowed: F = Double::from_bits(double.into()).convert(&mut inexact).value;
        (!inexact).then(|| narrowed.to_bits())
    }
    match kind {
        FloatKind::Double => Some(double.into()),
        FloatKind::Float => to::<Single>(double),
        FloatKind::Half => to::<Half>(double),
        FloatKind::BFloat => to::<BFloat>(double),
        _ => None,
    }
}

/// Converts the bits of `float` to those of the equal `double`, preserving the payload of a NaN.
fn widen(float: u32) -> u64 {
    if f32::from_bits(float).is_nan() {
        u64::from(float >> 31) << 63 | f64::INFINITY.to_bits() | u64::from(float & 0x7f_ffff) << 29
    } else {
        f64::from(f32::from_bits(float)).to_bits()
    }
}

fn parse_hex(digits: &str) -> Option<u128> {
    if digits.is_empty() { Some(0) } else { u128::from_str_radix(digits, 16).ok() }
}

/// Parses a literal that every version accepts: an exact decimal, or `0x` with the letter of the format.
pub fn parse_classic(literal: &str, kind: FloatKind) -> Option<u128> {
    let Some(digits) = literal.strip_prefix("0x") else {
        let number: f64 = literal.contains('.').then(|| literal.parse().ok())??;
        return narrow(number.to_bits(), kind);
    };
    let (letter, rest) = digits.split_at_checked(1)?;
    let word = |digits| u64::try_from(parse_hex(digits)?).ok().map(u128::from);
    // Like LLVM, ignore the digits that follow the second word of a wide literal.
    let second_word = |digits: &str| parse_hex(&digits[..digits.len().min(16)]);
    match (letter, kind) {
        _ if !rest.bytes().all(|digit| digit.is_ascii_hexdigit()) => None,
        ("H", FloatKind::Half) | ("R", FloatKind::BFloat) => parse_hex(rest).filter(|&bits| bits <= 0xffff),
        ("K", FloatKind::X86Fp80) => {
            let (high, low) = rest.split_at(rest.len().min(4));
            Some(word(high)? << 64 | second_word(low)?)
        }
        ("L", FloatKind::Fp128) | ("M", FloatKind::PpcFp128) => {
            let (low, high) = rest.split_at_checked(16).unwrap_or(("", rest));
            Some(second_word(high)? << 64 | word(low)?)
        }
        _ => narrow(word(digits)? as u64, kind),
    }
}

/// Parses a literal of LLVM 23: `f0x` and bits, a signed infinity or NaN, or a decimal that is rounded to `kind`.
pub fn parse_modern(literal: &str, kind: FloatKind) -> Option<u128> {
    fn parse<F: Float>(literal: &str) -> Option<u128> {
        let payload = |rest: &str| parse_hex(rest.strip_prefix("(0x")?.strip_suffix(')')?);
        let magnitude = match literal.strip_prefix(['+', '-']).unwrap_or_default() {
            "inf" => F::INFINITY,
            "qnan" => F::NAN,
            word if let Some(rest) = word.strip_prefix("nan") => F::qnan(Some(payload(rest)?)),
            word if let Some(rest) = word.strip_prefix("snan") => F::snan(Some(payload(rest)?)),
            _ => return literal.parse::<F>().ok().filter(|n| n.is_finite() && literal.contains('.')).map(F::to_bits),
        };
        Some(if literal.starts_with('-') { -magnitude } else { magnitude }.to_bits())
    }
    match literal.strip_prefix("f0x") {
        Some(digits) => parse_hex(digits).filter(|_| digits.len() as u32 * 4 == kind.bits()),
        None => in_format!(kind, F => parse::<F>(literal)),
    }
}

/// Formats `number` with six digits as LLVM does, which sometimes truncates instead of rounding (0.999).
fn format_six_digits(number: impl Float) -> String {
    format!("{number:#0$.6}", 0)
}

/// Appends a number as LLVM printed it up to version 22.
pub fn spell_classic(out: &mut Vec<u8>, bits: u128, kind: FloatKind) -> std::io::Result<()> {
    let (low, high) = (bits as u64, (bits >> 64) as u64);
    let double = match kind {
        FloatKind::Half => return write!(out, "0xH{bits:04X}"),
        FloatKind::BFloat => return write!(out, "0xR{bits:04X}"),
        FloatKind::X86Fp80 => return write!(out, "0xK{bits:020X}"),
        FloatKind::Fp128 => return write!(out, "0xL{low:016X}{high:016X}"),
        FloatKind::PpcFp128 => return write!(out, "0xM{low:016X}{high:016X}"),
        FloatKind::Float => f64::from_bits(widen(bits as u32)),
        _ => f64::from_bits(low),
    };
    match format_six_digits(Double::from_bits(double.to_bits().into())) {
        short if double.is_finite() && short.parse() == Ok(double) => out.write_all(short.as_bytes()),
        _ => write!(out, "0x{:X}", double.to_bits()),
    }
}

/// Appends a number as LLVM prints it since version 23.
pub fn spell_modern(out: &mut Vec<u8>, bits: u128, kind: FloatKind) -> std::io::Result<()> {
    fn format_readable<F: Float>(bits: u128) -> String {
        let number = F::from_bits(bits);
        let sign = if number.is_negative() { '-' } else { '+' };
        match bits & ((1 << (F::PRECISION - 2)) - 1) {
            _ if number.is_infinite() => format!("{sign}inf"),
            _ if !number.is_nan() => format_six_digits(number),
            payload if number.is_signaling() => format!("{sign}snan(0x{payload:X})"),
            0 => format!("{sign}qnan"),
            payload => format!("{sign}nan(0x{payload:X})"),
        }
    }
    let literal = in_format!(kind, F => format_readable::<F>(bits));
    if parse_modern(&literal, kind) == Some(bits) {
        out.write_all(literal.as_bytes())
    } else {
        write!(out, "f0x{bits:00$X}", kind.bits() as usize / 4)
    }
}
