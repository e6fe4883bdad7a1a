//! Running passes that are written in Python, from `Module.run_passes` and from the command line.

use std::ffi::OsString;
use std::io::Write;
use std::sync::{Arc, OnceLock};

use irgraft::ir;
use irgraft::passes::{OptionInfo, Options, Pass, PassError, PassFactory, Registry, Report, Stage};
use pyo3::prelude::*;

use crate::errors::{self, Result};
use crate::module::{Module, create_unavailable_error};

/// The state that all Python passes of one run share.
#[derive(Default)]
struct Run {
    /// The object that passes receive, so that their handles stay valid afterwards. Otherwise each gets a new one.
    module: Option<Py<Module>>,
    /// The first exception that a pass raised, kept with its traceback.
    exception: OnceLock<PyErr>,
}

impl Run {
    /// Raises the exception of a pass, if there was one.
    fn raise_exception(&self, py: Python<'_>) -> PyResult<()> {
        self.exception.get().map_or(Ok(()), |exception| Err(exception.clone_ref(py)))
    }
}

struct PythonPass {
    function: Py<PyAny>,
    run: Arc<Run>,
}

impl PythonPass {
    fn call(&self, py: Python<'_>, module: &mut ir::Module) -> PyResult<Option<String>> {
        let object = match &self.run.module {
            Some(object) => object.clone_ref(py),
            None => Py::new(py, Module::from(ir::Module::default()))?,
        };
        object.try_borrow_mut(py)?.contents = Some(Box::new(std::mem::take(module)));
        let summary = self.function.call1(py, (&object,));
        *module = *object.try_borrow_mut(py)?.contents.take().ok_or_else(create_unavailable_error)?;
        summary?.extract(py)
    }
}

impl Pass for PythonPass {
    fn run(&self, module: &mut ir::Module) -> std::result::Result<Report, PassError> {
        Python::attach(|py| match self.call(py, module) {
            Ok(summary) => Ok(Report::new(summary.unwrap_or_default())),
            Err(exception) => Err(self.run.exception.get_or_init(|| exception).to_string().into()),
        })
    }
}

/// The fields of `irgraft.passes.Option`.
#[derive(FromPyObject)]
struct OptionDefinition {
    name: String,
    placeholder: Option<String>,
    repeats: bool,
    about: String,
}

impl OptionDefinition {
    fn to_info(&self) -> OptionInfo<&str> {
        match &self.placeholder {
            Some(placeholder) if self.repeats => OptionInfo::value(&self.name, placeholder, &self.about).repeated(),
            Some(placeholder) => OptionInfo::value(&self.name, placeholder, &self.about),
            None => OptionInfo::flag(&self.name, &self.about),
        }
    }
}

/// The fields of `irgraft.passes.PassDefinition`.
#[derive(FromPyObject)]
struct PassDefinition {
    name: String,
    about: String,
    after_optimization: bool,
    options: Vec<OptionDefinition>,
    configure: Py<PyAny>,
}

impl PassDefinition {
    fn into_factory(self, run: Arc<Run>) -> PassFactory {
        let Self { name, about, after_optimization, options, configure } = self;
        let names: Vec<_> = options.iter().map(|option| option.name.clone()).collect();
        let create_pass = move |options: &Options<'_>| {
            let given = names.iter().filter(|name| options.has(name));
            let settings: Vec<(&str, Vec<&str>)> =
                given.map(|name| (&name[..], options.values(name).collect())).collect();
            let function =
                Python::attach(|py| configure.call1(py, (settings,)).map_err(|error| error.value(py).to_string()))?;
            Ok(Box::new(PythonPass { function, run: run.clone() }) as Box<dyn Pass>)
        };
        let infos: Vec<_> = options.iter().map(OptionDefinition::to_info).collect();
        let stage = if after_optimization { Stage::AfterOptimisation } else { Stage::BeforeOptimisation };
        PassFactory::with_options(name, about, &infos, create_pass).at(stage)
    }
}

fn create_pass_error(error: impl ToString) -> PyErr {
    errors::PassError::new_err(error.to_string())
}

/// Returns the built-in passes and those that `irgraft.register_pass` has recorded.
fn create_registry(py: Python<'_>, run: &Arc<Run>) -> PyResult<Registry> {
    let mut registry = Registry::built_in();
    let definitions: Vec<PassDefinition> = py.import("irgraft.passes")?.call_method0("get_definitions")?.extract()?;
    for definition in definitions {
        registry.register(definition.into_factory(run.clone())).map_err(create_pass_error)?;
    }
    Ok(registry)
}

/// Issues a `PassWarning` with `message`.
fn issue_warning(py: Python<'_>, message: String) -> PyResult<()> {
    let category = py.import("irgraft.errors")?.getattr("PassWarning")?;
    py.import("warnings")?.call_method1("warn", (message, category)).map(drop)
}

/// Runs the pass `list` on `object`, and returns the summaries.
pub fn run_passes(object: &Bound<'_, Module>, list: &str) -> Result<Vec<String>> {
    let py = object.py();
    let run = Arc::new(Run { module: Some(object.clone().unbind()), ..Run::default() });
    let pipeline = create_registry(py, &run)?.parse([list]).map_err(create_pass_error)?;
    let lock = || object.try_borrow_mut().map_err(|_| create_unavailable_error());
    // Passes assume valid input.
    Module::verify(object)?;
    let mut module = lock()?.contents.take().ok_or_else(create_unavailable_error)?;
    let reports = py.detach(|| pipeline.run(&mut module));
    lock()?.contents = Some(module);
    run.raise_exception(py)?;
    let reports = reports.map_err(create_pass_error)?;
    for (path, contents) in reports.iter().flat_map(|report| &report.files) {
        let describe = |cause| irgraft::Error::Io { action: "write", file: path.display().to_string(), cause };
        irgraft::replace_file(path, |file| file.write_all(contents).map_err(describe))
            .map_err(errors::convert_error::<errors::Error>)?;
    }
    for (step, report) in pipeline.steps().iter().zip(&reports) {
        report.notes.iter().try_for_each(|note| issue_warning(py, format!("{}: {note}", step.info.name)))?;
    }
    Ok(reports.into_iter().map(|report| report.summary).collect())
}

/// Runs the command line `args`, and returns the exit status. `self_command` starts this program again.
#[pyfunction]
pub fn run_cli(py: Python<'_>, args: Vec<OsString>, self_command: Vec<OsString>) -> PyResult<u8> {
    let run = Arc::default();
    let cli = irgraft_cli::Cli::new(create_registry(py, &run)?).with_self_command(self_command);
    let status = py.detach(|| cli.run(args));
    run.raise_exception(py)?;
    Ok(status)
}
