//! Pass lists that have been resolved against a registry and are ready to run.

use std::sync::OnceLock;

use irgraft_ir::Module;

use crate::error::suggest_name;
use crate::selection::GlobUsage;
use crate::syntax::{self, Invocation, Setting};
use crate::{Options, Pass, PassError, PassFactory, PassInfo, PipelineError, Registry, Report, StepError};

/// A sequence of configured passes.
#[derive(Default)]
#[doc(alias = "PassManager")]
pub struct Pipeline {
    steps: Vec<Step>,
}

/// One configured pass of a [`Pipeline`].
#[non_exhaustive]
pub struct Step {
    /// The description of the pass.
    pub info: PassFactory,
    /// The text of the pass list that describes this step, including its options.
    pub text: String,
    /// The configured pass.
    pub pass: Box<dyn Pass>,
    only_usage: Option<GlobUsage>,
}

impl Step {
    fn resolve(
        Invocation { name, settings, text }: Invocation<'_>,
        registry: &Registry,
    ) -> Result<Self, PipelineError> {
        let Some(factory) = registry.get(name) else {
            let hint = suggest_name(name, registry.iter().map(|factory| factory.name.as_str()));
            return Err(format!("unknown pass `{name}`; {hint}").into());
        };
        check_settings(factory, &settings)?;
        let only_usage = OnceLock::new();
        let options = Options {
            declared: &factory.options,
            settings: &settings,
            only_usage: &only_usage,
            default_crates: &registry.default_crates,
        };
        let pass = (factory.configure)(&options).map_err(|source| StepError { pass_name: name.into(), source })?;
        Ok(Self { info: factory.clone(), text: text.to_owned(), pass, only_usage: only_usage.into_inner() })
    }

    /// Runs the pass on `module`.
    ///
    /// # Errors
    /// Returns a [`StepError`], whose source is the error of the pass.
    pub fn run(&self, module: &mut Module) -> Result<Report, PassError> {
        self.pass.run(module).map_err(|source| StepError { pass_name: self.info.name.clone(), source }.into())
    }
}

/// Checks `settings` against the options that `factory` declares.
fn check_settings(factory: &PassFactory, settings: &[Setting]) -> Result<(), String> {
    let name = &factory.name;
    for (index, Setting { key, value }) in settings.iter().enumerate() {
        let Some(option) = factory.options.iter().find(|option| option.name == *key) else {
            let hint = suggest_name(key, factory.options.iter().map(|option| option.name.as_str()));
            return Err(format!("pass `{name}` has no option `{key}`; {hint}"));
        };
        match (&option.value, value) {
            (Some(placeholder), None) => return Err(format!("`{name}<{key}>` needs a value: `{key}={placeholder}`")),
            (None, Some(value)) => return Err(format!("`{name}<{key}>` takes no value, but was given `{value}`")),
            _ if !option.repeats && settings[..index].iter().any(|previous| previous.key == *key) => {
                return Err(format!("option `{key}` of pass `{name}` is given twice"));
            }
            _ => {}
        }
    }
    Ok(())
}

impl Registry {
    /// Creates a pipeline from the concatenation of `lists`, each written as for `opt`: `name<key=value;flag>,name`.
    ///
    /// # Errors
    /// Fails if a list is malformed, if it names an unknown pass or option, or if a pass rejects its options.
    pub fn parse(&self, lists: impl IntoIterator<Item: AsRef<str>>) -> Result<Pipeline, PipelineError> {
        let mut steps = Vec::new();
        for list in lists {
            for invocation in syntax::parse_pass_list(list.as_ref())? {
                steps.push(Step::resolve(invocation, self)?);
            }
        }
        Ok(Pipeline { steps })
    }
}

impl Pipeline {
    /// Creates a pipeline of built-in passes from `list`, which is written as for `opt`: `name<key=value;flag>,name`.
    ///
    /// # Errors
    /// Fails under the same conditions as [`Registry::parse`].
    pub fn parse(list: &str) -> Result<Self, PipelineError> {
        Registry::built_in().parse([list])
    }

    /// Creates a pipeline from `lists`, whose names refer to `passes`. If two passes share a name, the later one is used.
    ///
    /// # Errors
    /// Fails under the same conditions as [`Registry::parse`].
    pub fn parse_lists(lists: impl IntoIterator<Item: AsRef<str>>, passes: &[PassInfo]) -> Result<Self, PipelineError> {
        Registry::from_iter(passes).parse(lists)
    }

    /// Returns the steps in execution order.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Runs every pass on `module`, and returns their reports.
    ///
    /// # Errors
    /// Returns the [`StepError`] of the first pass that fails.
    pub fn run(&self, module: &mut Module) -> Result<Vec<Report>, PassError> {
        self.steps.iter().map(|step| step.run(module)).collect()
    }

    /// Returns a warning for each `only=` glob that has matched no function in any module so far.
    ///
    /// Call this after the last module of a program, since a glob may match in only one of them.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for step in &self.steps {
            let globs = step.only_usage.iter().flat_map(GlobUsage::unmatched_globs);
            warnings.extend(globs.map(|glob| format!("{}: `only={glob}` matches no function", step.info.name)));
        }
        warnings
    }
}
