//! `Value`, the base class of all operands, and the creation of handles of the right subclass.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use irgraft::ir;
use irgraft::prelude::Show;
use irgraft::text::Printer;
use pyo3::prelude::*;
use pyo3::{IntoPyObjectExt, PyClass};

use crate::arguments::Operand;
use crate::errors::{Result, create_edit_error};
use crate::function::{Argument, Block};
use crate::metadata::Node;
use crate::module::Module;
use crate::types::Type;
use crate::{Object, constants, instruction_classes};

/// Anything that can be an operand: an instruction, argument, block, constant or global.
///
/// Values compare and hash by identity. Using one that has been erased raises `EditError`.
#[pyclass(module = "irgraft", frozen, subclass)]
pub struct Value {
    pub module: Py<Module>,
    /// The function that a local value belongs to.
    pub function: Option<ir::Global>,
    pub id: ir::Value,
}

/// The module, and optionally the function, that ids belong to. It creates their handles.
#[derive(Clone, Copy)]
pub struct Scope<'a, 'py> {
    pub handle: &'a Bound<'py, Module>,
    pub module: &'a ir::Module,
    pub function: Option<ir::Function<'a>>,
}

impl<'a, 'py> Scope<'a, 'py> {
    pub fn py(self) -> Python<'py> {
        self.handle.py()
    }

    /// Returns the scope of the body of `function`.
    pub fn enter(self, function: ir::Global) -> Result<Self> {
        Ok(Self { function: Some(self.module.try_function(function)?), ..self })
    }

    /// Returns the function of this scope.
    pub fn body(self) -> ir::Function<'a> {
        self.function.expect("the scope of a local value has a function")
    }

    /// Returns a handle for `value`, of the most specific class.
    pub fn wrap(self, value: impl Into<ir::Value>) -> Result<Object<'py>> {
        let (py, id) = (self.py(), value.into().unwrapped());
        let function = self.function.filter(|_| id.as_const().is_none()).map(ir::Function::id);
        let base = PyClassInitializer::from(Value { module: self.handle.clone().unbind(), function, id });
        Ok(match id {
            ir::Value::Inst(inst) => instruction_classes::create(py, base, self.body().kind(inst))?,
            ir::Value::Param(_) => create_object(py, base.add_subclass(Argument))?,
            ir::Value::Block(_) => create_object(py, base.add_subclass(Block))?,
            ir::Value::Const(constant) => constants::create(py, base, self.module, constant)?,
            ir::Value::Metadata(ir::MetadataValue::Node(node)) => Node::new(self, node).into_bound_py_any(py)?,
            ir::Value::Metadata(_) => create_object(py, base)?,
        })
    }

    pub fn wrap_all(self, values: impl IntoIterator<Item: Into<ir::Value>>) -> Result<Vec<Object<'py>>> {
        values.into_iter().map(|value| self.wrap(value)).collect()
    }

    pub fn wrap_optional(self, value: Option<impl Into<ir::Value>>) -> Result<Option<Object<'py>>> {
        value.map(|value| self.wrap(value)).transpose()
    }
}

pub fn create_object<T: PyClass>(py: Python<'_>, initializer: PyClassInitializer<T>) -> PyResult<Object<'_>> {
    Ok(Bound::new(py, initializer)?.into_any())
}

/// Returns the `Value` part of an instance of one of its subclasses.
pub fn get_base<'a, T>(object: &'a Bound<'_, T>) -> &'a Value {
    object.as_any().cast::<Value>().expect("the class extends `Value`").get()
}

/// Validates the value `object`, and calls `read` with its scope and its id.
pub fn read<'py, C, T>(object: &Bound<'py, C>, read: impl FnOnce(Scope<'_, 'py>, ir::Value) -> Result<T>) -> Result<T> {
    let value = get_base(object);
    Module::read(value.module.bind(object.py()), |scope| read(value.validate(scope)?, value.id))
}

/// Validates the value `object`, and calls `edit` with its module and its id.
pub fn edit_module<C, T>(
    object: &Bound<'_, C>,
    edit: impl FnOnce(&mut ir::Module, ir::Value) -> Result<T>,
) -> Result<T> {
    let id = read(object, |_, id| Ok(id))?;
    Module::edit(get_base(object).module.bind(object.py()), |module| edit(module, id))
}

/// Validates the local value `object`, and calls `edit` with an editor of its function and its id.
pub fn edit<C, T>(object: &Bound<'_, C>, edit: impl FnOnce(&mut ir::Editor<'_>, ir::Value) -> Result<T>) -> Result<T> {
    let function = get_base(object).function.ok_or_else(|| create_edit_error("the value is not in a function"))?;
    edit_module(object, |module, id| edit(&mut module.edit(function)?, id))
}

/// Returns a handle for `value`, which is in the same scope as `object`.
pub fn wrap_beside<'py, C>(object: &Bound<'py, C>, value: impl Into<ir::Value>) -> Result<Object<'py>> {
    read(object, |scope, _| scope.wrap(value))
}

pub fn compute_hash(id: impl std::hash::Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(id)
}

impl Value {
    fn validate<'a, 'py>(&self, scope: Scope<'a, 'py>) -> Result<Scope<'a, 'py>> {
        if let Some(function) = self.function {
            let scope = scope.enter(function)?;
            scope.body().check_value(self.id)?;
            return Ok(scope);
        }
        self.id.as_const().into_iter().try_for_each(|constant| scope.module.check_const(constant))?;
        Ok(scope)
    }
}

fn get_type(scope: Scope<'_, '_>, id: ir::Value) -> ir::Type {
    id.as_const().map_or_else(|| scope.body().type_of(id), |constant| scope.module.const_type(constant))
}

#[pymethods]
impl Value {
    /// The module that contains the value.
    #[getter]
    fn module(&self, py: Python<'_>) -> Py<Module> {
        self.module.clone_ref(py)
    }

    /// The type of the value. That of a global is a pointer.
    #[getter(r#type)]
    fn get_type(this: &Bound<'_, Self>) -> Result<Type> {
        read(this, |scope, id| Ok(Type::new(scope, get_type(scope, id))))
    }

    /// The name without its `%` or `@`, or an empty string. A local name that is taken gets a numeric suffix.
    #[getter]
    fn name(this: &Bound<'_, Self>) -> Result<String> {
        read(this, |scope, id| {
            let local_name = || scope.function.and_then(|function| function.name_of(id));
            Ok(id
                .as_global()
                .map(|global| scope.module.global_name(global))
                .or_else(local_name)
                .unwrap_or_default()
                .to_string())
        })
    }

    #[setter]
    fn set_name(this: &Bound<'_, Self>, name: &str) -> Result<()> {
        match this.get().id.as_global() {
            Some(global) => edit_module(this, |module, _| Ok(module.rename_global(global, name)?)),
            None => edit(this, |function, id| Ok(function.set_name(id, name)?)),
        }
    }

    /// The instruction or global of each use. Only local values and globals have use lists.
    #[getter]
    fn users<'py>(this: &Bound<'py, Self>) -> Result<Vec<Object<'py>>> {
        read(this, |scope, id| match (id.as_global(), scope.function) {
            (Some(global), _) => {
                let wrap_user = |used| match used {
                    ir::GlobalUse::Operand(function, used) => {
                        Some(scope.enter(function).and_then(|s| s.wrap(used.user)))
                    }
                    ir::GlobalUse::Global(user) => Some(scope.wrap(user)),
                    _ => None,
                };
                scope.module.uses_of_global(global).into_iter().filter_map(wrap_user).collect()
            }
            (_, Some(function)) => scope.wrap_all(function.users(id)),
            _ => Err(create_edit_error("only local values and globals have use lists")),
        })
    }

    /// Replaces every use of this value with `new`: in its function or, for a global, in the whole module.
    fn replace_all_uses_with(this: &Bound<'_, Self>, new: &Object<'_>) -> Result<()> {
        let (new, ty) = (Operand::from_object(new)?, read(this, |scope, id| Ok(get_type(scope, id)))?);
        match this.get().id.as_global() {
            Some(global) => edit_module(this, |module, _| {
                Ok(module.replace_global_uses(global, new.resolve_constant(module, Some(ty))?)?)
            }),
            None => {
                edit(this, |function, id| Ok(function.replace_all_uses_with(id, new.resolve(function, Some(ty))?)?))
            }
        }
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.module.is(&other.module) && self.id == other.id
    }

    fn __hash__(&self) -> u64 {
        compute_hash(self.id)
    }

    fn __str__(this: &Bound<'_, Self>) -> Result<String> {
        read(this, |scope, id| {
            let printer = Printer::without_numbering(scope.module);
            let text = match id {
                ir::Value::Const(constant) => {
                    let text = constant.as_global().map_or_else(|| printer.constant(constant), |id| printer.global(id));
                    irgraft::BString::from(text).to_string()
                }
                ir::Value::Inst(inst) => scope.body().display(inst).into(),
                ir::Value::Block(block) => scope.body().display(block).into(),
                _ => scope.body().display(id).into(),
            };
            Ok(text.trim().to_owned())
        })
    }

    fn __repr__(this: &Bound<'_, Self>) -> Result<String> {
        let description = read(this, |scope, id| match (id.as_global(), scope.function) {
            (Some(global), _) => Ok(scope.module.describe_global(global)),
            (_, Some(function)) => Ok(function.describe(id)),
            _ => Self::__str__(this),
        });
        Ok(format!("<{} {}>", this.get_type().name()?, description.as_deref().unwrap_or("(erased)")))
    }
}
