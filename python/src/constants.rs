//! The classes of constants.

use irgraft::ir::{self, ConstKind, FloatKind, GlobalKind};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt};

use crate::Object;
use crate::errors::Result;
use crate::function::Function;
use crate::globals::{GlobalAlias, GlobalValue, GlobalVariable};
use crate::value::{self, Scope, Value, create_object};

/// A constant. As in LLVM, the address of a global is one.
#[pyclass(module = "irgraft", frozen, subclass, extends = Value)]
pub struct Constant;

/// An integer constant.
#[pyclass(module = "irgraft", frozen, extends = Constant)]
pub struct ConstantInt;

/// A floating-point constant.
#[pyclass(module = "irgraft", frozen, extends = Constant)]
pub struct ConstantFloat;

/// A constant struct, array or vector, other than `zeroinitializer`.
#[pyclass(module = "irgraft", frozen, extends = Constant)]
pub struct ConstantAggregate;

/// A constant expression, such as a `getelementptr` on a global.
#[pyclass(module = "irgraft", frozen, extends = Constant)]
pub struct ConstantExpr;

/// Returns an instance of the class for `constant`.
pub fn create<'py>(
    py: Python<'py>,
    base: PyClassInitializer<Value>,
    context: &ir::Context,
    constant: ir::Const,
) -> PyResult<Object<'py>> {
    let base = base.add_subclass(Constant);
    match context.const_kind(constant) {
        ConstKind::Global(global) => {
            let base = base.add_subclass(GlobalValue);
            match context.global(global).kind {
                GlobalKind::Function(_) => create_object(py, base.add_subclass(Function::default())),
                GlobalKind::Variable(_) => create_object(py, base.add_subclass(GlobalVariable)),
                GlobalKind::Alias(_) | GlobalKind::IFunc(_) => create_object(py, base.add_subclass(GlobalAlias)),
            }
        }
        ConstKind::Int(_) | ConstKind::WideInt(_) => create_object(py, base.add_subclass(ConstantInt)),
        ConstKind::Float(_) => create_object(py, base.add_subclass(ConstantFloat)),
        ConstKind::Expr(_) => create_object(py, base.add_subclass(ConstantExpr)),
        ConstKind::Aggregate(_) | ConstKind::Bytes(_) | ConstKind::Splat(_) => {
            create_object(py, base.add_subclass(ConstantAggregate))
        }
        _ => create_object(py, base),
    }
}

fn read<'py, C, T>(this: &Bound<'py, C>, read: impl FnOnce(Scope<'_, 'py>, ir::Const) -> Result<T>) -> Result<T> {
    value::read(this, |scope, id| read(scope, id.as_const().expect("the class is chosen by the kind of value")))
}

#[pymethods]
impl Constant {
    /// The members of an aggregate, or the operands of a constant expression.
    #[getter]
    fn operands<'py>(this: &Bound<'py, Self>) -> Result<Vec<Object<'py>>> {
        read(this, |scope @ Scope { module, .. }, constant| match module.const_kind(constant) {
            ConstKind::Bytes(_) | ConstKind::Splat(_) => {
                let count = module.member_count(module.const_type(constant)).unwrap_or(1);
                scope.wrap_all((0..count).filter_map(|index| module.const_member(constant, index)))
            }
            _ => scope.wrap_all(module.const_operands(constant).iter().copied()),
        })
    }

    /// Whether every bit is zero, as in `0`, `null` and `zeroinitializer`.
    #[getter]
    fn is_zero(this: &Bound<'_, Self>) -> Result<bool> {
        read(this, |scope, constant| Ok(scope.module.is_zero(constant)))
    }
}

fn create_int<'py>(py: Python<'py>, words: &[u64], is_signed: bool) -> Result<Object<'py>> {
    let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
    let options = pyo3::types::IntoPyDict::into_py_dict([("signed", is_signed)], py)?;
    Ok(py.get_type::<PyInt>().call_method("from_bytes", (PyBytes::new(py, &bytes), "little"), Some(&options))?)
}

#[pymethods]
impl ConstantInt {
    #[classattr]
    fn __match_args__() -> (&'static str,) {
        ("value",)
    }

    /// The value as a signed number. As in the text format, an `i1` is 0 or 1.
    #[getter]
    fn value<'py>(this: &Bound<'py, Self>) -> Result<Object<'py>> {
        read(this, |scope, constant| match (scope.module.const_kind(constant), scope.module.signed_value(constant)) {
            (ConstKind::WideInt(words), None) => create_int(scope.py(), words, true),
            (_, number) => {
                Ok(PyInt::new(scope.py(), if constant == ir::Const::TRUE { 1 } else { number.unwrap_or(0) }).into_any())
            }
        })
    }

    /// The value as an unsigned number.
    #[getter]
    fn unsigned_value<'py>(this: &Bound<'py, Self>) -> Result<Object<'py>> {
        read(this, |scope, constant| create_int(scope.py(), &scope.module.unsigned_words(constant), false))
    }
}

#[pymethods]
impl ConstantFloat {
    /// The value of a `float` or a `double`, or `None` for another format.
    #[getter]
    fn value(this: &Bound<'_, Self>) -> Result<Option<f64>> {
        read(this, |Scope { module, .. }, constant| {
            Ok(match (module.float_kind(module.const_type(constant)), module.const_kind(constant)) {
                (Some(FloatKind::Float), ConstKind::Float(bits)) => Some(f32::from_bits(bits as u32).into()),
                (Some(FloatKind::Double), ConstKind::Float(bits)) => Some(f64::from_bits(bits as u64)),
                _ => None,
            })
        })
    }
}

#[pymethods]
impl ConstantAggregate {
    /// The contents of an array of `i8`, or `None` for another type.
    #[getter]
    fn data<'py>(this: &Bound<'py, Self>) -> Result<Option<Bound<'py, PyBytes>>> {
        read(this, |scope, constant| match scope.module.const_kind(constant) {
            ConstKind::Bytes(bytes) => Ok(Some(PyBytes::new(scope.py(), bytes))),
            _ => Ok(None),
        })
    }
}

#[pymethods]
impl ConstantExpr {
    /// The operation, such as `"getelementptr"`.
    #[getter]
    fn opcode(this: &Bound<'_, Self>) -> Result<&'static str> {
        read(this, |scope, constant| match scope.module.const_kind(constant) {
            ConstKind::Expr(expression) => Ok(expression.opcode.spelling()),
            _ => unreachable!("constants are immutable"),
        })
    }
}
