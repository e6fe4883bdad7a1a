//! Conversion of Python arguments to ids of one module.

use irgraft::ir::{self, ExpectedType};
use irgraft::prelude::Parse;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyFloat, PyInt, PyString};

use crate::Object;
use crate::errors::{Exception, Result, WrongTypeError, create_edit_error, create_syntax_error};
use crate::metadata::Node;
use crate::types::Type;
use crate::value::Value;

/// Returns a `WrongTypeError` for `object`, which is not what was `expected`.
pub fn create_type_error(expected: &str, object: &Object<'_>) -> Exception {
    let found = object.get_type().name().map_or_else(|_| "object".into(), |name| name.to_string());
    Exception(WrongTypeError::new_err(format!("expected {expected}, found `{found}`")))
}

/// Converts a `Type`, or a string such as `"i32"`.
pub fn to_type(context: &ir::Context, object: &Object<'_>) -> Result<ir::Type> {
    if let Ok(text) = object.cast::<PyString>() {
        let text = text.to_str()?;
        return context.parse_type(text).map_err(|diagnostic| create_syntax_error(text, &diagnostic));
    }
    let ty = object.cast::<Type>().map_err(|_| create_type_error("a Type or a str", object))?.get().id;
    context.check_id(ty, "type")?;
    Ok(ty)
}

/// Converts a `Value` or a `Node`. The edit that receives it checks that it may be used.
pub fn to_value(object: &Object<'_>) -> Result<ir::Value> {
    match object.cast::<Value>() {
        Ok(value) => Ok(value.get().id),
        Err(_) => Ok(object.cast::<Node>().map_err(|_| create_type_error("a Value", object))?.get().id.into()),
    }
}

/// Converts a `Value` that `select` accepts, described as `expected`.
pub fn to_id<T>(object: &Object<'_>, expected: &str, select: fn(ir::Value) -> Option<T>) -> Result<T> {
    to_value(object).ok().and_then(select).ok_or_else(|| create_type_error(expected, object))
}

pub fn to_block(object: &Object<'_>) -> Result<ir::Block> {
    to_id(object, "a Block", ir::Value::as_block)
}

pub fn to_global(context: &ir::Context, object: &Object<'_>) -> Result<ir::Global> {
    let global = to_id(object, "a GlobalValue", ir::Value::as_global)?;
    context.check_global(global)?;
    Ok(global)
}

/// Returns the bytes of a `str` or a `bytes`.
pub fn to_bytes<'a>(object: &'a Object<'_>) -> Result<&'a [u8]> {
    match object.cast::<PyString>() {
        Ok(text) => Ok(text.to_str()?.as_bytes()),
        Err(_) => Ok(object.cast::<PyBytes>().map_err(|_| create_type_error("a str or bytes", object))?.as_bytes()),
    }
}

/// Returns the LLVM version `major`.
pub fn to_version(major: u32) -> Result<ir::LlvmVersion> {
    let (oldest, newest) = (ir::LlvmVersion::OLDEST, ir::LlvmVersion::NEWEST);
    ir::LlvmVersion::new(major).ok_or_else(|| create_edit_error(format!("LLVM {major} is not in {oldest} to {newest}")))
}

/// A value, or a Python number that takes the type that its instruction requires.
#[derive(Clone, Copy)]
pub enum Operand {
    Value(ir::Value),
    Bool(bool),
    Int(i64),
    LargeInt(u64),
    Float(f64),
}

impl Operand {
    /// Converts a value or a number.
    pub fn from_object(object: &Object<'_>) -> Result<Self> {
        if let Ok(truth) = object.cast::<PyBool>() {
            Ok(Self::Bool(truth.is_true()))
        } else if object.is_instance_of::<PyInt>() {
            let number = object.extract().map(Self::Int).or_else(|_| object.extract().map(Self::LargeInt));
            number.map_err(|_| create_edit_error(format!("{object} exceeds 64 bits; give `Module.constant` a str")))
        } else if let Ok(number) = object.cast::<PyFloat>() {
            Ok(Self::Float(number.value()))
        } else {
            to_value(object).map(Self::Value).map_err(|_| create_type_error("a Value or a number", object))
        }
    }

    /// Converts a value, a number, or a string, which is added to `module` as a C string.
    pub fn from_object_or_string(module: &mut ir::Module, object: &Object<'_>) -> Result<Self> {
        if object.is_instance_of::<PyString>() || object.is_instance_of::<PyBytes>() {
            return Ok(Self::Value(module.c_string(to_bytes(object)?).into()));
        }
        Self::from_object(object)
    }

    /// Returns the value, giving a number the type `ty` if there is one.
    pub fn resolve(self, context: &ir::Context, ty: Option<ir::Type>) -> std::result::Result<ir::Value, ir::EditError> {
        ir::Operand::into_value(self, context, ty.map_or(ExpectedType::Any, ExpectedType::Exact))
    }

    /// Returns the constant, giving a number the type `ty` if there is one.
    pub fn resolve_constant(self, context: &ir::Context, ty: Option<ir::Type>) -> Result<ir::Const> {
        let constant = self.resolve(context, ty)?.as_const().ok_or_else(|| create_edit_error("expected a constant"))?;
        context.check_const(constant)?;
        match ty.filter(|&ty| ty != context.const_type(constant)) {
            Some(expected) => Err(Exception(WrongTypeError::new_err(format!(
                "the constant has type `{}`, but `{}` is needed",
                context.display_type(context.const_type(constant)),
                context.display_type(expected)
            )))),
            None => Ok(constant),
        }
    }
}

impl ir::Operand for Operand {
    /// Without an expected type, an `int` is an `i32` if it fits, as a literal is in C.
    fn into_value(
        self,
        context: &ir::Context,
        expected: ExpectedType,
    ) -> std::result::Result<ir::Value, ir::EditError> {
        let expects_float =
            matches!(expected, ExpectedType::Exact(ty) if context.float_kind(context.scalar_type(ty)).is_some());
        match self {
            Self::Value(value) => Ok(value),
            Self::Bool(truth) => truth.into_value(context, expected),
            Self::Int(number) if expects_float => (number as f64).into_value(context, expected),
            Self::LargeInt(number) if expects_float => (number as f64).into_value(context, expected),
            Self::Int(number) if let Ok(narrow) = i32::try_from(number) => narrow.into_value(context, expected),
            Self::Int(number) => number.into_value(context, expected),
            Self::LargeInt(number) => number.into_value(context, expected),
            Self::Float(number) => number.into_value(context, expected),
        }
    }
}
