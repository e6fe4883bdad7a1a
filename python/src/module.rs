//! `Module`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use irgraft::prelude::{Declare, Parse, Show};
use irgraft::{Format, ir};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use crate::analysis::CallGraph;
use crate::arguments::{Operand, create_type_error, to_bytes, to_global, to_type, to_value, to_version};
use crate::errors::{self, Exception, Result, convert_error, create_edit_error, create_syntax_error};
use crate::fork::ensure_thread_pool;
use crate::function::Function;
use crate::metadata::Node;
use crate::types::Type;
use crate::value::Scope;
use crate::{Object, passes};

/// A unit of LLVM IR. `Module(llvm_version)` creates an empty one.
#[pyclass(module = "irgraft")]
pub struct Module {
    /// `None` while passes run on it, and after a pass that received it has returned.
    ///
    /// Boxed, because a module is aligned to a cache line and Python objects are not.
    pub contents: Option<Box<ir::Module>>,
    /// What `convert` weakened to create this module, as a count for each kind of construct.
    #[pyo3(get)]
    conversion_losses: BTreeMap<String, usize>,
}

impl From<ir::Module> for Module {
    fn from(module: ir::Module) -> Self {
        Self { contents: Some(Box::new(module)), conversion_losses: BTreeMap::new() }
    }
}

pub fn create_unavailable_error() -> Exception {
    Exception(errors::Error::new_err("the module is in use by another call, or belonged to a pass that has returned"))
}

impl Module {
    /// Calls `read` with the contents of `this`.
    pub fn read<'py, T>(this: &Bound<'py, Self>, read: impl FnOnce(Scope<'_, 'py>) -> Result<T>) -> Result<T> {
        ensure_thread_pool();
        let guard = this.try_borrow().map_err(|_| create_unavailable_error())?;
        read(Scope {
            handle: this,
            module: guard.contents.as_deref().ok_or_else(create_unavailable_error)?,
            function: None,
        })
    }

    /// Calls `edit` with the mutable contents of `this`.
    pub fn edit<T>(this: &Bound<'_, Self>, edit: impl FnOnce(&mut ir::Module) -> Result<T>) -> Result<T> {
        ensure_thread_pool();
        let mut guard = this.try_borrow_mut().map_err(|_| create_unavailable_error())?;
        edit(guard.contents.as_deref_mut().ok_or_else(create_unavailable_error)?)
    }

    /// Calls `read` with the contents of `this`, and with the GIL released.
    fn read_detached<T: Send>(this: &Bound<'_, Self>, read: impl FnOnce(&ir::Module) -> Result<T> + Send) -> Result<T> {
        Self::read(this, |Scope { module, .. }| this.py().detach(|| read(module)))
    }

    /// Returns a handle for the constant or global that `create` makes.
    fn add<'py, V: Into<ir::Value>>(
        this: &Bound<'py, Self>,
        create: impl FnOnce(&mut ir::Module) -> Result<V>,
    ) -> Result<Object<'py>> {
        let value = Self::edit(this, create)?;
        Self::read(this, |scope| scope.wrap(value))
    }

    fn list_globals<'py>(
        this: &Bound<'py, Self>,
        filter: fn(&ir::Module, ir::Global) -> bool,
    ) -> Result<Vec<Object<'py>>> {
        Self::read(this, |scope| scope.wrap_all(scope.module.globals().filter(|&id| filter(scope.module, id))))
    }

    fn find_global<'py>(this: &Bound<'py, Self>, name: &str, must_be_function: bool) -> Result<Object<'py>> {
        Self::read(this, |scope| {
            let is_match = |&id: &ir::Global| !must_be_function || scope.module.global(id).as_function().is_some();
            let kind = if must_be_function { "function" } else { "global" };
            let not_found = || errors::NotFoundError::new_err(format!("the module has no {kind} `{name}`"));
            scope.wrap(scope.module.find_global(name).filter(is_match).ok_or_else(not_found)?)
        })
    }
}

#[pymethods]
impl Module {
    #[new]
    #[pyo3(signature = (llvm_version = 22))]
    fn new(llvm_version: u32) -> Result<Self> {
        Ok(ir::Module::new(ir::VersionFeatures::from_version(to_version(llvm_version)?)).into())
    }

    /// The major version of the LLVM that the module is for.
    #[getter]
    fn llvm_version(this: &Bound<'_, Self>) -> Result<u32> {
        Self::read(this, |scope| Ok(scope.module.features().version.major()))
    }

    /// The target triple.
    #[getter]
    fn triple(this: &Bound<'_, Self>) -> Result<String> {
        Self::read(this, |scope| Ok(scope.module.triple().to_string()))
    }

    #[setter]
    fn set_triple(this: &Bound<'_, Self>, triple: &str) -> Result<()> {
        Self::edit(this, |module| {
            module.set_triple(triple);
            Ok(())
        })
    }

    /// The data layout string.
    #[getter]
    fn data_layout(this: &Bound<'_, Self>) -> Result<String> {
        Self::read(this, |scope| Ok(scope.module.data_layout().text().to_string()))
    }

    #[setter]
    fn set_data_layout(this: &Bound<'_, Self>, text: &str) -> Result<()> {
        Self::edit(this, |module| {
            ir::DataLayout::parse(text).map(|layout| module.set_data_layout(layout)).map_err(create_edit_error)
        })
    }

    /// The name of the source file that the module was compiled from.
    #[getter]
    fn source_filename(this: &Bound<'_, Self>) -> Result<Option<String>> {
        Self::read(this, |scope| Ok(scope.module.source_filename.as_ref().map(ToString::to_string)))
    }

    /// A snapshot of all functions, including declarations.
    #[getter]
    fn functions<'py>(this: &Bound<'py, Self>) -> Result<Vec<Object<'py>>> {
        Self::list_globals(this, |module, id| module.global(id).as_function().is_some())
    }

    /// A snapshot of the functions that have a body.
    #[getter]
    fn definitions<'py>(this: &Bound<'py, Self>) -> Result<Vec<Object<'py>>> {
        Self::list_globals(this, |module, id| module.function(id).is_some())
    }

    /// A snapshot of the global variables.
    #[getter]
    fn global_variables<'py>(this: &Bound<'py, Self>) -> Result<Vec<Object<'py>>> {
        Self::list_globals(this, |module, id| module.global(id).as_variable().is_some())
    }

    /// A snapshot of all functions, variables, aliases and ifuncs.
    #[getter]
    fn globals<'py>(this: &Bound<'py, Self>) -> Result<Vec<Object<'py>>> {
        Self::list_globals(this, |_, _| true)
    }

    /// The named structs.
    #[getter]
    fn struct_types(this: &Bound<'_, Self>) -> Result<Vec<Type>> {
        Self::read(this, |scope| Ok(scope.module.named_structs().iter().map(|&ty| Type::new(scope, ty)).collect()))
    }

    /// The named metadata lists, such as `"llvm.dbg.cu"`.
    #[getter]
    fn named_metadata(this: &Bound<'_, Self>) -> Result<BTreeMap<String, Vec<Node>>> {
        Self::read(this, |scope| {
            let wrap = |nodes: &[ir::Node]| nodes.iter().map(|&node| Node::new(scope, node)).collect();
            Ok(scope
                .module
                .named_metadata
                .iter()
                .map(|(name, nodes)| (scope.module.text(*name).to_string(), wrap(nodes)))
                .collect())
        })
    }

    /// Returns the function `name`, or raises `NotFoundError`.
    fn get_function<'py>(this: &Bound<'py, Self>, name: &str) -> Result<Object<'py>> {
        Self::find_global(this, name, true)
    }

    /// Returns the global `name`, or raises `NotFoundError`.
    fn get_global<'py>(this: &Bound<'py, Self>, name: &str) -> Result<Object<'py>> {
        Self::find_global(this, name, false)
    }

    /// Returns the type that `text` denotes, such as `"{ i32, ptr }"`.
    fn parse_type(this: &Bound<'_, Self>, text: &Object<'_>) -> Result<Type> {
        Self::read(this, |scope| Ok(Type::new(scope, to_type(scope.module, text)?)))
    }

    /// Returns a constant of `type`, from a number or from text such as `"null"` or `"[i8 1, i8 2]"`.
    fn constant<'py>(this: &Bound<'py, Self>, r#type: &Object<'_>, value: &Object<'_>) -> Result<Object<'py>> {
        Self::add(this, |module| {
            let ty = to_type(module, r#type)?;
            match value.cast::<PyString>().ok().map(|text| text.to_str()).transpose()? {
                Some(text) => module.parse_const(ty, text).map_err(|diagnostic| create_syntax_error(text, &diagnostic)),
                None => Operand::from_object(value)?.resolve_constant(module, Some(ty)),
            }
        })
    }

    /// Adds a private constant with `text` and a terminating zero, and returns its address.
    fn add_c_string<'py>(this: &Bound<'py, Self>, text: &Object<'_>) -> Result<Object<'py>> {
        Self::add(this, |module| Ok(module.c_string(to_bytes(text)?)))
    }

    /// Returns the function `name`, declaring it with a `signature` such as `"i32 (ptr, ...)"` if the module lacks it.
    fn declare<'py>(this: &Bound<'py, Self>, name: &str, signature: &str) -> Result<Object<'py>> {
        let callee =
            Self::edit(this, |module| module.declare(name, signature).map_err(convert_error::<errors::EditError>))?;
        Self::read(this, |scope| {
            let object = scope.wrap(callee.address)?;
            let ty = callee.address.as_global().map(|global| scope.module.global(global).value_type());
            // C's `void f();` has the type `void (...)`, which gives the arguments no types.
            if let Some(existing) = ty.and_then(|ty| scope.module.signature(ty))
                && existing.variadic
                && existing.params.is_empty()
                && let Ok(function) = object.cast::<Function>()
            {
                function.get().prototype.get_or_init(|| callee.signature);
            }
            Ok(object)
        })
    }

    /// Adds an external function whose body is one empty block.
    fn add_function<'py>(this: &Bound<'py, Self>, name: &str, signature: &Object<'_>) -> Result<Object<'py>> {
        Self::add(this, |module| Ok(module.add_function(name, to_type(module, signature)?)?.id()))
    }

    /// Adds an external variable with a constant `initializer`.
    fn add_variable<'py>(this: &Bound<'py, Self>, name: &str, initializer: &Object<'_>) -> Result<Object<'py>> {
        Self::add(this, |module| {
            Ok(module.add_variable(name, Operand::from_object(initializer)?.resolve_constant(module, None)?)?)
        })
    }

    /// Adds the named struct `name`.
    #[pyo3(signature = (name, fields, *, packed = false))]
    fn add_struct(this: &Bound<'_, Self>, name: &str, fields: Vec<Object<'_>>, packed: bool) -> Result<Type> {
        let ty = Self::edit(this, |module| {
            let fields = fields.iter().map(|field| to_type(module, field)).collect::<Result<Vec<_>>>()?;
            Ok(module.add_struct_with_packing(name, packed, |_, _| fields)?)
        })?;
        Self::read(this, |scope| Ok(Type::new(scope, ty)))
    }

    /// Adds a metadata tuple of nodes, constants, strings and `None`s.
    fn add_tuple<'py>(this: &Bound<'py, Self>, elements: Vec<Option<Object<'_>>>) -> Result<Object<'py>> {
        Self::add(this, |module| {
            let convert = |element: &Object<'_>| match to_value(element) {
                Ok(ir::Value::Const(constant)) => {
                    Ok(module.check_const(constant).map(|()| ir::Metadata::from(constant))?)
                }
                Ok(value) => value.as_node().map(Into::into).ok_or_else(|| create_type_error("metadata", element)),
                Err(_) => Ok(module.intern_string(to_bytes(element)?).into()),
            };
            let elements = elements.iter().map(|element| element.as_ref().map(convert).transpose());
            let node = module.tuple(elements.collect::<Result<Vec<_>>>()?);
            module.check_id(node, "metadata node")?;
            Ok(node)
        })
    }

    /// Makes `function` run when the program starts. A lower `priority` runs earlier.
    #[pyo3(signature = (function, priority = 65535))]
    fn add_constructor(this: &Bound<'_, Self>, function: &Object<'_>, priority: u16) -> Result<()> {
        Self::edit(this, |module| Ok(module.add_constructor(to_global(module, function)?, priority)?))
    }

    /// Makes `function` run when the program exits. A lower `priority` runs later.
    #[pyo3(signature = (function, priority = 65535))]
    fn add_destructor(this: &Bound<'_, Self>, function: &Object<'_>, priority: u16) -> Result<()> {
        Self::edit(this, |module| Ok(module.add_destructor(to_global(module, function)?, priority)?))
    }

    /// Removes attributes such as `memory(none)` from `functions` and their callers, after they gained side effects.
    fn drop_stale_attributes(this: &Bound<'_, Self>, functions: Vec<Object<'_>>) -> Result<()> {
        Self::edit(this, |module| {
            let ids = functions.iter().map(|function| Ok(module.try_function(to_global(module, function)?)?.id()));
            let ids = ids.collect::<Result<Vec<_>>>()?;
            irgraft::passes::drop_stale_attributes(module, &ids).map(drop).map_err(create_edit_error)
        })
    }

    /// Erases the internal globals and the declarations that nothing references, and returns their number.
    fn remove_unreferenced_globals(this: &Bound<'_, Self>) -> Result<usize> {
        Self::edit(this, |module| Ok(module.remove_unreferenced_globals()))
    }

    /// Computes the graph of direct calls.
    fn compute_call_graph(this: &Bound<'_, Self>) -> Result<CallGraph> {
        Self::read(this, |scope| Ok(CallGraph::new(scope)))
    }

    /// Runs a list of built-in and registered passes, such as `"announce,add-param"`. Returns their summaries,
    /// and issues each of their notes as a `PassWarning`.
    fn run_passes(this: &Bound<'_, Self>, passes: &str) -> Result<Vec<String>> {
        passes::run_passes(this, passes)
    }

    /// Raises `VerifyError` if the module is not valid for its LLVM version.
    pub fn verify(this: &Bound<'_, Self>) -> Result<()> {
        Self::read_detached(this, |module| irgraft::verify(module).map_err(convert_error::<errors::VerifyError>))
    }

    /// Verifies the module and writes it to `path`: as bitcode if the extension is `.bc`, and otherwise as text.
    fn write(this: &Bound<'_, Self>, path: PathBuf) -> Result<()> {
        Self::read_detached(this, |module| irgraft::write(module, path).map_err(convert_error::<errors::VerifyError>))
    }

    /// Verifies the module and returns its bitcode.
    fn to_bitcode<'py>(this: &Bound<'py, Self>) -> Result<Bound<'py, PyBytes>> {
        Self::verify(this)?;
        let bytes = Self::read_detached(this, |module| {
            Format::Bitcode.to_bytes(module).map_err(convert_error::<errors::Error>)
        })?;
        Ok(PyBytes::new(this.py(), &bytes))
    }

    /// Returns a new module with the functions and globals that match the globs, and what they need.
    ///
    /// `recursive` also keeps the definitions that they reference. `delete` keeps everything else instead.
    #[pyo3(signature = (functions = Vec::new(), globals = Vec::new(), *, recursive = false, delete = false))]
    fn extract(
        this: &Bound<'_, Self>,
        functions: Vec<String>,
        globals: Vec<String>,
        recursive: bool,
        delete: bool,
    ) -> Result<Self> {
        let selection = irgraft::GlobalSelection::new(&functions, &globals).map_err(create_edit_error)?;
        Self::read_detached(this, |module| {
            let selected = selection.find_definitions(module).map_err(convert_error::<errors::NotFoundError>)?;
            Ok(irgraft::extract(module, &selected, irgraft::ExtractOptions { recursive, delete }).into())
        })
    }

    /// Returns a copy for another `llvm_version`, whose `conversion_losses` counts what was weakened.
    fn convert(this: &Bound<'_, Self>, llvm_version: u32) -> Result<Self> {
        Self::verify(this)?;
        Self::read_detached(this, |module| {
            let converted = irgraft::convert(module.clone(), to_version(llvm_version)?);
            let (module, report) = converted.map_err(|error| errors::ConversionError::new_err(error.to_string()))?;
            let losses = report.losses.iter().map(|loss| (format!("{} {}", loss.category, loss.name), loss.count));
            Ok(Self { contents: Some(Box::new(module)), conversion_losses: losses.collect() })
        })
    }

    /// Returns an independent copy. Handles of this module are not valid in it.
    fn copy(this: &Bound<'_, Self>) -> Result<Self> {
        Self::read_detached(this, |module| Ok(module.clone().into()))
    }

    fn __str__(this: &Bound<'_, Self>) -> Result<String> {
        Self::read_detached(this, |module| Ok(module.display(..).into()))
    }

    fn __repr__(this: &Bound<'_, Self>) -> String {
        let describe = |Scope { module, .. }: Scope<'_, '_>| {
            let functions = irgraft::passes::pluralize(module.functions().count(), "function");
            Ok(format!("for LLVM {} with {functions}", module.features().version))
        };
        format!("<Module {}>", Self::read(this, describe).as_deref().unwrap_or("(unavailable)"))
    }
}
