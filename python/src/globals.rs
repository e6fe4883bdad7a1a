//! The classes of globals, other than `Function`.

use std::collections::BTreeMap;

use irgraft::ir;
use pyo3::prelude::*;

use crate::Object;
use crate::arguments::Operand;
use crate::constants::Constant;
use crate::errors::{Result, create_edit_error};
use crate::metadata::{Node, wrap_attachments};
use crate::types::Type;
use crate::value::{self, Scope};

/// A function, variable, alias or ifunc.
#[pyclass(module = "irgraft", frozen, subclass, extends = Constant)]
pub struct GlobalValue;

/// A global variable or constant.
#[pyclass(module = "irgraft", frozen, extends = GlobalValue)]
pub struct GlobalVariable;

/// An alias or an ifunc.
#[pyclass(module = "irgraft", frozen, extends = GlobalValue)]
pub struct GlobalAlias;

fn get_id(value: ir::Value) -> ir::Global {
    value.as_global().expect("the class is chosen by the kind of value")
}

/// Validates the global `this`, and calls `read` with its scope and its id.
pub fn read<'py, C, T>(this: &Bound<'py, C>, read: impl FnOnce(Scope<'_, 'py>, ir::Global) -> Result<T>) -> Result<T> {
    value::read(this, |scope, id| read(scope, get_id(id)))
}

/// Validates the global `this`, and calls `edit` with its module and its id.
pub fn edit<C, T>(this: &Bound<'_, C>, edit: impl FnOnce(&mut ir::Module, ir::Global) -> Result<T>) -> Result<T> {
    value::edit_module(this, |module, id| edit(module, get_id(id)))
}

#[pymethods]
impl GlobalValue {
    /// Whether this is a function without a body, or a variable without an initializer.
    #[getter]
    fn is_declaration(this: &Bound<'_, Self>) -> Result<bool> {
        read(this, |scope, global| Ok(scope.module.is_declaration(global)))
    }

    /// The type of what is at the global's address. For a function, this is the function type.
    #[getter]
    fn value_type(this: &Bound<'_, Self>) -> Result<Type> {
        read(this, |scope, global| Ok(Type::new(scope, scope.module.global(global).value_type())))
    }

    /// The linkage, such as `"external"` or `"internal"`. A local linkage resets the visibility and DLL storage class.
    #[getter]
    fn linkage(this: &Bound<'_, Self>) -> Result<&'static str> {
        read(this, |scope, global| Ok(scope.module.global(global).linkage.spelling()))
    }

    #[setter]
    fn set_linkage(this: &Bound<'_, Self>, name: &str) -> Result<()> {
        let linkage = ir::Linkage::from_spelling(name.as_bytes());
        let linkage = linkage.ok_or_else(|| create_edit_error(format!("unknown linkage `{name}`")))?;
        edit(this, |module, global| {
            let data = module.global_mut(global);
            data.linkage = linkage;
            if linkage.is_local() {
                (data.visibility, data.dll_storage) = (ir::Visibility::Default, None);
            }
            Ok(())
        })
    }

    /// The explicit section, if there is one.
    #[getter]
    fn section(this: &Bound<'_, Self>) -> Result<Option<String>> {
        read(this, |Scope { module, .. }, global| {
            Ok(module.global(global).section.map(|id| module.text(id).to_string()))
        })
    }

    #[setter]
    fn set_section(this: &Bound<'_, Self>, name: Option<&str>) -> Result<()> {
        edit(this, |module, global| {
            module.global_mut(global).section = name.map(|name| module.intern_string(name));
            Ok(())
        })
    }

    /// The metadata attachments, by the name of their kind, such as `"dbg"`.
    #[getter]
    fn metadata(this: &Bound<'_, Self>) -> Result<BTreeMap<String, Node>> {
        read(this, |scope, global| Ok(wrap_attachments(scope, scope.module.global(global).attachments.iter().copied())))
    }

    /// Removes the global from its module. Nothing else may use it.
    fn erase(this: &Bound<'_, Self>) -> Result<()> {
        edit(this, |module, global| Ok(module.erase_global(global)?))
    }
}

#[pymethods]
impl GlobalVariable {
    /// The initial value, or `None` for a declaration.
    #[getter]
    fn initializer<'py>(this: &Bound<'py, Self>) -> Result<Option<Object<'py>>> {
        read(this, |scope, global| scope.wrap_optional(scope.module.global(global).operands().next()))
    }

    #[setter]
    fn set_initializer(this: &Bound<'_, Self>, value: Option<&Object<'_>>) -> Result<()> {
        let operand = value.map(Operand::from_object).transpose()?;
        edit(this, |module, global| {
            let ty = module.global(global).value_type();
            let initializer = operand.map(|operand| operand.resolve_constant(module, Some(ty))).transpose()?;
            module.global_mut(global).as_variable_mut().into_iter().for_each(|data| data.initializer = initializer);
            Ok(())
        })
    }

    /// Whether the variable is declared `constant`.
    #[getter]
    fn is_constant(this: &Bound<'_, Self>) -> Result<bool> {
        read(this, |scope, global| Ok(scope.module.global(global).as_variable().is_some_and(|data| data.constant)))
    }
}

#[pymethods]
impl GlobalAlias {
    /// The aliasee, or the resolver of an ifunc.
    #[getter]
    fn target<'py>(this: &Bound<'py, Self>) -> Result<Option<Object<'py>>> {
        read(this, |scope, global| scope.wrap_optional(scope.module.global(global).operands().next()))
    }
}
