//! The operands, argument lists and callees that the builder accepts.

use super::error::{Result, invalid};
use crate::{Const, ConstKind, Context, FloatKind, Global, Inst, Node, Param, Type, Value};

/// The type that an instruction requires of an [`Operand`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExpectedType {
    /// Any type, as for a variadic argument. A Rust integer keeps its width, and `usize` has that of a target pointer.
    Any,
    /// Any integer type that is interpreted as signed, as for a `getelementptr` index.
    AnySigned,
    /// This type. An integer must fit in it as a signed or as an unsigned number.
    Exact(Type),
    /// This type, interpreted as signed, as by `sdiv` or `icmp slt`.
    Signed(Type),
}

/// A value, or a Rust number that is converted to a constant of the type that the instruction requires.
pub trait Operand: Copy {
    /// Converts this operand to a value. Only numbers take the `expected` type, so the caller must check the result.
    ///
    /// # Errors
    /// If the operand is a number that does not fit in the expected type.
    fn into_value(self, context: &Context, expected: ExpectedType) -> Result<Value>;
}

/// Converts `number` to a constant of the `expected` type, or of `default_type` if that is not an integer type.
#[inline]
fn convert_integer(context: &Context, number: i128, default_type: Type, expected: ExpectedType) -> Result<Value> {
    let get_width = |ty| context.int_bits(context.scalar_type(ty));
    let fits_signed = |ty| get_width(ty).is_some_and(|bits| matches!(number >> (bits - 1).min(127), 0 | -1));
    let ty = match expected {
        ExpectedType::Exact(ty) | ExpectedType::Signed(ty) if get_width(ty).is_some() => ty,
        ExpectedType::AnySigned if !fits_signed(default_type) => Type::I64,
        _ => default_type,
    };
    let is_signed = matches!(expected, ExpectedType::AnySigned | ExpectedType::Signed(_));
    if fits_signed(ty) || (!is_signed && get_width(ty).is_some_and(|bits| number >> bits.min(127) == 0)) {
        return Ok(context.int_from_words(ty, &[number as u64], number < 0).into());
    }
    invalid!(
        "the integer {number} does not fit in {}`{}`",
        if is_signed { "a signed " } else { "" },
        context.display_type(ty)
    )
}

macro_rules! value_operands {
    ($($value:ty),*) => {$(
        impl Operand for $value {
            #[inline]
            fn into_value(self, _: &Context, _: ExpectedType) -> Result<Value> {
                Ok(self.into())
            }
        }
    )*};
}
value_operands!(Value, Inst, Param, Const, Global, Node);

macro_rules! integer_operands {
    ($($integer:ty => $default_type:expr),*) => {$(
        impl Operand for $integer {
            #[inline]
            fn into_value(self, context: &Context, expected: ExpectedType) -> Result<Value> {
                convert_integer(context, self.into(), $default_type, expected)
            }
        }
    )*};
}
integer_operands!(i32 => Type::I32, u32 => Type::I32, i64 => Type::I64, u64 => Type::I64);

impl Operand for usize {
    fn into_value(self, context: &Context, expected: ExpectedType) -> Result<Value> {
        convert_integer(context, self as i128, context.size_type(), expected)
    }
}

impl Operand for f64 {
    fn into_value(self, context: &Context, expected: ExpectedType) -> Result<Value> {
        let ty = if let ExpectedType::Exact(ty) = expected { ty } else { Type::DOUBLE };
        let is_single = context.float_kind(context.scalar_type(ty)) == Some(FloatKind::Float);
        if is_single && self.is_finite() && (self as f32).is_infinite() {
            return invalid!("the number {self:e} does not fit in `float`");
        }
        let as_double = || context.constant(Type::DOUBLE, ConstKind::Float(self.to_bits().into()));
        Ok(context.float(ty, self).unwrap_or_else(as_double).into())
    }
}

impl Operand for bool {
    fn into_value(self, _: &Context, _: ExpectedType) -> Result<Value> {
        Ok(if self { Const::TRUE } else { Const::FALSE }.into())
    }
}

/// A list of [`Operand`]s: a tuple of up to eight, or an array, slice or vector.
pub trait Args {
    /// Converts the operands to values. `expected` returns the type that is required at each index.
    ///
    /// # Errors
    /// As for [`Operand::into_value`].
    fn into_values(self, context: &Context, expected: impl Fn(usize) -> ExpectedType) -> Result<Vec<Value>>;
}

impl<T: Operand> Args for &[T] {
    fn into_values(self, context: &Context, expected: impl Fn(usize) -> ExpectedType) -> Result<Vec<Value>> {
        // The spare element is for the callee, which follows a call's arguments.
        let mut values = Vec::with_capacity(self.len() + 1);
        for (index, operand) in self.iter().enumerate() {
            values.push(operand.into_value(context, expected(index))?);
        }
        Ok(values)
    }
}

impl<T: Operand, const N: usize> Args for [T; N] {
    fn into_values(self, context: &Context, expected: impl Fn(usize) -> ExpectedType) -> Result<Vec<Value>> {
        Args::into_values(&self[..], context, expected)
    }
}

impl<T: Operand> Args for Vec<T> {
    fn into_values(self, context: &Context, expected: impl Fn(usize) -> ExpectedType) -> Result<Vec<Value>> {
        Args::into_values(&self[..], context, expected)
    }
}

impl Args for () {
    fn into_values(self, _: &Context, _: impl Fn(usize) -> ExpectedType) -> Result<Vec<Value>> {
        Ok(Vec::new())
    }
}

macro_rules! tuples {
    ([$($replacements:ident $position:tt)*]) => {};
    ([$($replacements:ident $position:tt)*] $next:ident $next_position:tt $($rest:tt)*) => {
        impl<$($replacements: Operand,)* $next: Operand> Args for ($($replacements,)* $next,) {
            fn into_values(self, context: &Context, expected: impl Fn(usize) -> ExpectedType) -> Result<Vec<Value>> {
                Ok(vec![$(self.$position.into_value(context, expected($position))?,)* self.$next_position.into_value(context, expected($next_position))?])
            }
        }
        tuples!([$($replacements $position)* $next $next_position] $($rest)*);
    };
}
tuples!([] A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7);

/// A call target, with the function type of the call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Callee {
    /// The function type.
    pub signature: Type,
    /// A function, any other pointer, or inline assembly.
    pub address: Value,
}

/// A [`Callee`], or a function or inline assembly that is called with its own type.
pub trait IntoCallee {
    /// Converts this value to a callee.
    ///
    /// # Errors
    /// If it is a global whose value type is not a function type.
    fn into_callee(self, context: &Context) -> Result<Callee>;
}

impl IntoCallee for Callee {
    fn into_callee(self, _: &Context) -> Result<Callee> {
        Ok(self)
    }
}

impl IntoCallee for Global {
    fn into_callee(self, context: &Context) -> Result<Callee> {
        context.check_global(self)?;
        let signature = context.global(self).value_type();
        match context.signature(signature) {
            Some(_) => Ok(Callee { signature, address: self.into() }),
            None => invalid!("`{}` is not a function", context.describe_global(self)),
        }
    }
}

impl IntoCallee for crate::InlineAsm {
    fn into_callee(self, context: &Context) -> Result<Callee> {
        context.check_id(self.signature, "type")?;
        context.check_id((self.text, self.constraints), "string")?;
        let address = context.constant(context.pointer_to(self.signature, 0), crate::ConstKind::InlineAsm(self));
        Ok(Callee { signature: self.signature, address: address.into() })
    }
}
