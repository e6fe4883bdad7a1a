//! The subclasses of `Instruction`, one for each common variant of [`InstKind`].

use irgraft::ir::{self, AttrIndex, InstKind};
use irgraft::prelude::InlineCalls;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::Object;
use crate::arguments::{Operand, to_block};
use crate::errors::{Result, create_edit_error};
use crate::function::format_attributes;
use crate::instructions::{self, Instruction};
use crate::types::Type;
use crate::value::{self, Scope, Value, create_object};

/// A field of an [`InstKind`].
trait Field {
    fn into_object<'py>(self, scope: Scope<'_, 'py>) -> Result<Object<'py>>;
}

macro_rules! fields {
    (|$field:ident, $scope:ident| $($($ty:ty)|+ => $object:expr;)*) => {$($(
        impl Field for $ty {
            fn into_object<'py>(self, $scope: Scope<'_, 'py>) -> Result<Object<'py>> {
                let $field = self;
                Ok($object.into_bound_py_any($scope.py())?)
            }
        }
    )+)*};
}

fields! { |field, scope|
    ir::Value | ir::Block => scope.wrap(field)?;
    Option<ir::Value> | Option<ir::Global> => scope.wrap_optional(field)?;
    ir::Operands<'_> => scope.wrap_all(field)?;
    ir::Type => Type::new(scope, field);
    ir::Predicate | ir::RmwOp => field.spelling();
    &[u32] => field;
    ir::Pairs<'_, ir::Value> | ir::Pairs<'_, ir::Const> =>
        field.map(|(value, block)| Ok((scope.wrap(value)?, scope.wrap(block)?))).collect::<Result<Vec<_>>>()?;
}

/// Declares each class from its docstring, its pattern, the fields that the pattern binds, and its methods.
macro_rules! instruction_classes {
    ($($(#[$docs:meta])* $class:ident = $pattern:pat => [$($field:ident),*] { $($methods:tt)* })*) => {
        $(
            $(#[$docs])*
            #[pyclass(module = "irgraft", frozen, extends = Instruction)]
            struct $class;

            instruction_classes!(@methods $class, $pattern, [$($field),*], $($methods)*);
        )*

        /// Returns an instance of the class for `kind`.
        #[allow(unused_variables, reason = "the patterns bind the fields for the getters")]
        pub fn create<'py>(py: Python<'py>, base: PyClassInitializer<Value>, kind: InstKind<'_>) -> PyResult<Object<'py>> {
            let base = base.add_subclass(Instruction);
            match kind {
                $($pattern => create_object(py, base.add_subclass($class)),)*
                _ => create_object(py, base),
            }
        }

        pub fn add_classes(module: &Bound<'_, PyModule>) -> PyResult<()> {
            $(module.add_class::<$class>()?;)*
            Ok(())
        }
    };
    (@methods $class:ident, $pattern:pat, [$($field:ident),*], $($methods:tt)*) => {
        #[pymethods]
        impl $class {
            #[classattr]
            fn __match_args__(py: Python<'_>) -> PyResult<Bound<'_, PyTuple>> {
                PyTuple::new(py, [$(stringify!($field)),*])
            }

            $(
                #[getter]
                #[allow(unused_variables, reason = "the pattern binds every field")]
                fn $field<'py>(this: &Bound<'py, Self>) -> Result<Object<'py>> {
                    instructions::read(this, |scope, inst| match scope.body().kind(inst) {
                        $pattern => $field.into_object(scope),
                        _ => Err(create_edit_error(concat!("the instruction is no longer a ", stringify!($class)))),
                    })
                }
            )*

            $($methods)*
        }
    };
}

instruction_classes! {
    /// `ret`. `value` is `None` in a function that returns `void`.
    Return = InstKind::Ret { value } => [value] {}
    /// An unconditional `br`.
    Branch = InstKind::Br { target } => [target] {}
    /// A conditional `br`.
    ConditionalBranch = InstKind::CondBr { condition, if_true, if_false } => [condition, if_true, if_false] {}
    /// `switch`. Each of `cases` is a constant and a block.
    Switch = InstKind::Switch { condition, default, cases } => [condition, default, cases] {
        /// Adds a case that branches to `target` if the condition equals `value`.
        fn add_case(this: &Bound<'_, Self>, value: &Object<'_>, target: &Object<'_>) -> Result<()> {
            let (value, target) = (Operand::from_object(value)?, to_block(target)?);
            instructions::edit(this, |function, inst| {
                let ty = function.operands(inst).get(0).map(|condition| function.type_of(condition));
                Ok(function.add_case(inst, value.resolve_constant(function, ty)?, target)?)
            })
        }
    }
    /// `call`, `invoke` or `callbr`. `target` is the global that is called directly, or `None`.
    Call = InstKind::Call(ir::Call { callee, args: arguments, target, .. }) => [callee, arguments, target] {
        /// The function attributes of the call site, as the text format writes them.
        #[getter]
        fn attributes(this: &Bound<'_, Self>) -> Result<Vec<String>> {
            instructions::read(this, |scope, inst| {
                let list = scope.body().as_call(inst).map(|call| call.attributes).unwrap_or_default();
                Ok(format_attributes(scope.module, list, AttrIndex::Function))
            })
        }

        /// Replaces the call with the body of its target, or raises `EditError` if that is not safe.
        fn inline(this: &Bound<'_, Self>) -> Result<()> {
            let (caller, call) = instructions::read(this, |scope, inst| Ok((scope.body().id(), inst)))?;
            value::edit_module(this, |module, _| Ok(module.inline_call(caller, call).map(drop)?))
        }
    }
    /// `fneg` or `freeze`.
    UnaryOp = InstKind::Unary { value, .. } => [value] {}
    /// An arithmetic or bitwise operation on two values.
    BinaryOp = InstKind::Binary { left, right, .. } => [left, right] {}
    /// A conversion, such as `zext` or `ptrtoint`.
    Cast = InstKind::Cast { value, .. } => [value] {}
    /// `icmp` or `fcmp`. `predicate` is a string such as `"slt"`.
    Compare = InstKind::Compare { predicate, left, right } => [predicate, left, right] {}
    /// `alloca`
    Alloca = InstKind::Alloca { allocated: allocated_type, count, .. } => [allocated_type, count] {}
    /// `load`
    Load = InstKind::Load { address, .. } => [address] {}
    /// `store`
    Store = InstKind::Store { value, address, .. } => [value, address] {}
    /// `getelementptr`
    GetElementPtr = InstKind::GetElementPtr { source: source_type, base, indices } => [source_type, base, indices] {}
    /// `cmpxchg`
    CmpXchg = InstKind::CmpXchg { address, expected, new: replacement, .. } => [address, expected, replacement] {}
    /// `atomicrmw`. `operation` is a string such as `"add"`.
    AtomicRmw = InstKind::AtomicRmw { operation, address, value, .. } => [operation, address, value] {}
    /// `phi`. Each of `incoming` is a value and a block.
    Phi = InstKind::Phi { incoming } => [incoming] {
        /// Adds `value` as the result for the edge from `block`.
        fn add_incoming(this: &Bound<'_, Self>, value: &Object<'_>, block: &Object<'_>) -> Result<()> {
            let (value, block) = (Operand::from_object(value)?, to_block(block)?);
            instructions::edit(this, |function, inst| Ok(function.add_incoming(inst, value, block)?))
        }
    }
    /// `select`
    Select = InstKind::Select { condition, if_true, if_false } => [condition, if_true, if_false] {}
    /// `extractvalue`
    ExtractValue = InstKind::ExtractValue { aggregate, indices } => [aggregate, indices] {}
    /// `insertvalue`
    InsertValue = InstKind::InsertValue { aggregate, member, indices } => [aggregate, member, indices] {}
}
