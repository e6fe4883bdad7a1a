//! The functions that create and compare modules.

use std::path::PathBuf;

use irgraft::passes::Selection;
use irgraft::{Input, Linker};
use pyo3::prelude::*;

use crate::Object;
use crate::arguments::{create_type_error, to_bytes, to_version};
use crate::errors::{self, Result, convert_error, create_edit_error};
use crate::fork::ensure_thread_pool;
use crate::module::{Module, create_unavailable_error};

fn parse_input(
    py: Python<'_>,
    llvm_version: Option<u32>,
    open: impl FnOnce() -> std::result::Result<Input, irgraft::Error> + Send,
) -> Result<Module> {
    let version = llvm_version.map(to_version).transpose()?;
    ensure_thread_pool();
    let parsed = py.detach(|| open()?.for_version(version).parse());
    Ok(parsed.map_err(convert_error::<errors::ParseError>)?.module.into())
}

/// Reads a file of text or bitcode. `llvm_version` states the version of text, which is otherwise inferred.
#[pyfunction]
#[pyo3(signature = (path, *, llvm_version = None))]
pub fn read(py: Python<'_>, path: PathBuf, llvm_version: Option<u32>) -> Result<Module> {
    parse_input(py, llvm_version, || Input::open(path))
}

/// Parses text or bitcode. `llvm_version` states the version of text, which is otherwise inferred.
#[pyfunction]
#[pyo3(signature = (source, *, llvm_version = None))]
pub fn parse(source: &Object<'_>, llvm_version: Option<u32>) -> Result<Module> {
    let bytes = to_bytes(source)?;
    parse_input(source.py(), llvm_version, || Ok(Input::from_bytes("<input>", bytes)))
}

/// Links modules and paths, as `irgraft link` does, and returns the new module. The inputs are unchanged.
#[pyfunction]
#[pyo3(signature = (inputs, *, internalize = false, keep = Vec::new(), whole_archive = false))]
pub fn link(
    py: Python<'_>,
    inputs: Vec<Object<'_>>,
    internalize: bool,
    keep: Vec<String>,
    whole_archive: bool,
) -> Result<Module> {
    let guards: Vec<_> = inputs.iter().map(|input| input.cast::<Module>().ok().map(Bound::try_borrow)).collect();
    let mut linker = Linker::new();
    for (index, (input, guard)) in inputs.iter().zip(&guards).enumerate() {
        match guard {
            Some(guard) => {
                let module = guard.as_ref().ok().and_then(|guard| guard.contents.as_deref());
                linker.add_module_ref(format!("inputs[{index}]"), module.ok_or_else(create_unavailable_error)?)
            }
            None => {
                linker.add_path(input.extract::<PathBuf>().map_err(|_| create_type_error("a Module or a path", input))?)
            }
        };
    }
    (linker.internalize, linker.whole_archive) = (internalize, whole_archive);
    linker.keep = create_selection(&keep)?;
    ensure_thread_pool();
    Ok(py.detach(|| linker.link()).map_err(convert_error::<errors::LinkError>)?.module.into())
}

fn create_selection(globs: &[String]) -> Result<Option<Selection>> {
    (!globs.is_empty())
        .then(|| Selection::new(globs.iter().map(String::as_str), []).map_err(create_edit_error))
        .transpose()
}

/// Compares two modules structurally, as `irgraft diff` does. Returns the differences as text, which is empty if there
/// are none.
#[pyfunction]
#[pyo3(signature = (old, new, *, functions = Vec::new(), debug_info = false))]
pub fn diff(
    old: &Bound<'_, Module>,
    new: &Bound<'_, Module>,
    functions: Vec<String>,
    debug_info: bool,
) -> Result<String> {
    let mut options = irgraft::DiffOptions::default();
    (options.debug_info, options.functions) = (debug_info, create_selection(&functions)?);
    Module::read(old, |old| {
        Module::read(new, |new| {
            let (py, old, new) = (old.py(), old.module, new.module);
            Ok(py.detach(|| irgraft::diff(old, new, &options).to_string()))
        })
    })
}
