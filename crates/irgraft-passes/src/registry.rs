//! The set of passes that a pass list can name.

use std::sync::Arc;

use irgraft_ir::Module;

use crate::pass::Constructor;
use crate::{
    BUILT_IN, CrateFilter, OptionInfo, Options, Pass, PassError, PassInfo, PipelineError, Report, Stage, syntax,
};

type Configure = dyn Fn(&Options<'_>) -> Result<Box<dyn Pass>, PassError> + Send + Sync;

/// Adapts a closure to [`Pass`]. Every occurrence of the pass in a pipeline shares the closure.
struct ClosurePass<F>(Arc<F>);

impl<F: Fn(&mut Module) -> Result<Report, PassError> + Send + Sync> Pass for ClosurePass<F> {
    fn run(&self, module: &mut Module) -> Result<Report, PassError> {
        (self.0)(module)
    }
}

/// A pass description that owns its name, options and constructor, so that it can be created at run time.
#[derive(Clone)]
#[non_exhaustive]
pub struct PassFactory {
    /// The name of the pass in a pass list.
    pub name: String,
    /// A one-line description, which `irgraft passes` prints.
    pub about: String,
    /// The options that the pass accepts.
    pub options: Vec<OptionInfo<String>>,
    /// The point in a compilation at which the pass runs.
    pub stage: Stage,
    pub(crate) configure: Arc<Configure>,
}

impl PassFactory {
    /// Describes a pass without options that calls `run` on each module.
    pub fn new(
        name: impl Into<String>,
        about: impl Into<String>,
        run: impl Fn(&mut Module) -> Result<Report, PassError> + Send + Sync + 'static,
    ) -> Self {
        let run = Arc::new(run);
        Self::with_options(name, about, &[], move |_| Ok(Box::new(ClosurePass(Arc::clone(&run)))))
    }

    /// Describes a pass that `configure` creates from the values of `options`, once for each occurrence in a pass list.
    pub fn with_options(
        name: impl Into<String>,
        about: impl Into<String>,
        options: &[OptionInfo<&str>],
        configure: impl Fn(&Options<'_>) -> Result<Box<dyn Pass>, PassError> + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            about: about.into(),
            options: options.iter().map(|option| option.into_owned()).collect(),
            stage: Stage::BeforeOptimisation,
            configure: Arc::new(configure),
        }
    }

    /// Sets the `stage` at which the pass runs. The default is [`Stage::BeforeOptimisation`].
    #[must_use]
    pub fn at(self, stage: Stage) -> Self {
        Self { stage, ..self }
    }
}

impl From<PassInfo> for PassFactory {
    fn from(info: PassInfo) -> Self {
        let factory = match info.constructor {
            Constructor::Run(run) => Self::new(info.name, info.about, run),
            Constructor::Configure(configure) => Self::with_options(info.name, info.about, info.options, configure),
        };
        factory.at(info.stage)
    }
}

impl std::fmt::Debug for PassFactory {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("PassFactory").field("name", &self.name).finish_non_exhaustive()
    }
}

/// Maps pass names to their factories. [`Default`] gives an empty registry.
///
/// ```
/// use irgraft::passes::{PassFactory, Registry};
/// use irgraft::prelude::*;
///
/// let limit = 10;
/// let mut registry = Registry::built_in();
/// registry.register(PassFactory::new(format!("at-most-{limit}"), "reject large modules", move |module| {
///     match module.functions().count() {
///         count if count > limit => Err(format!("{count} functions exceed the limit of {limit}").into()),
///         _ => Ok(Report::default()),
///     }
/// }))?;
/// let mut module = irgraft::parse("define void @f() { ret void }")?;
/// registry.parse(["at-most-10,count-calls"])?.run(&mut module)?;
/// # Ok::<(), PassError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[doc(alias = "PassBuilder")]
pub struct Registry {
    factories: Vec<PassFactory>,
    pub(crate) default_crates: CrateFilter,
}

impl Registry {
    /// Creates a registry that contains the [built-in passes](BUILT_IN).
    pub fn built_in() -> Self {
        Self::from_iter(BUILT_IN)
    }

    /// Restricts each [`Selection`](crate::Selection) that a pass creates from options without `only=` to the Rust
    /// functions of the crates in `filter`. A Rust module also contains the generic functions that it uses from others.
    #[must_use]
    pub fn with_default_crates(self, filter: CrateFilter) -> Self {
        Self { default_crates: filter, ..self }
    }

    /// Adds `pass`, replacing a registered pass of the same name.
    ///
    /// # Errors
    /// Fails if the name of the pass or of one of its options cannot be written in a pass list, or if two of its options
    /// have the same name.
    pub fn register(&mut self, pass: impl Into<PassFactory>) -> Result<(), PipelineError> {
        let factory = pass.into();
        syntax::check_name("pass", &factory.name)?;
        for (index, option) in factory.options.iter().enumerate() {
            syntax::check_name("option", &option.name)?;
            if factory.options[..index].iter().any(|previous| previous.name == option.name) {
                return Err(format!("pass `{}` declares option `{}` twice", factory.name, option.name).into());
            }
        }
        self.insert(factory);
        Ok(())
    }

    fn insert(&mut self, factory: PassFactory) {
        self.factories.retain(|registered| registered.name != factory.name);
        self.factories.push(factory);
    }

    /// Returns the pass called `name`, if it is registered.
    pub fn get(&self, name: &str) -> Option<&PassFactory> {
        self.iter().find(|factory| factory.name == name)
    }

    /// Iterates over the passes in registration order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &PassFactory> + Clone {
        self.factories.iter()
    }
}

impl<'a> Extend<&'a PassInfo> for Registry {
    fn extend<I: IntoIterator<Item = &'a PassInfo>>(&mut self, passes: I) {
        passes.into_iter().for_each(|&info| self.insert(info.into()));
    }
}

impl<'a> FromIterator<&'a PassInfo> for Registry {
    fn from_iter<I: IntoIterator<Item = &'a PassInfo>>(passes: I) -> Self {
        let mut registry = Self::default();
        registry.extend(passes);
        registry
    }
}
