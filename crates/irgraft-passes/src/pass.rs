//! The [`Pass`] trait, its results, and compile-time pass descriptions.

use std::path::PathBuf;

use irgraft_ir::Module;

use crate::{OptionInfo, Options};

/// The error of a pass that rejects a module or its options. Any error or string converts to this type.
pub type PassError = Box<dyn std::error::Error + Send + Sync>;

/// A configured transformation of a module.
pub trait Pass: Send + Sync {
    /// Transforms `module`.
    ///
    /// # Errors
    /// Fails if `module` cannot be transformed safely. It may then be partly modified, and must not be written.
    fn run(&self, module: &mut Module) -> Result<Report, PassError>;

    /// Returns the extra compiler arguments needed to link this pass's output for the target `triple`.
    fn link_arguments(&self, triple: &str) -> Vec<String> {
        let _ = triple;
        Vec::new()
    }
}

/// The messages that one run of a pass produces.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// A one-line summary, such as `instrumented 12 functions`.
    pub summary: String,
    /// Additional lines, which the command line prints unless `--quiet` is given.
    pub notes: Vec<String>,
    /// Whether the compiler drivers print the notes too, which they otherwise do only with `--explain`.
    pub notes_are_warnings: bool,
    /// One line for each item that was skipped or handled specially, with the reason. `--explain` prints them.
    pub explanations: Vec<String>,
    /// The path and contents of each file that the pass's options ask for. Passes write no files, so the caller must.
    pub files: Vec<(PathBuf, Vec<u8>)>,
}

impl Report {
    /// Creates a report with `summary` and no notes or explanations.
    pub fn new(summary: impl Into<String>) -> Self {
        Self { summary: summary.into(), ..Self::default() }
    }
}

/// Formats `count` and `noun` as `1 call` or `2 calls`. The plural of `noun` must be formed with a plain `s`.
pub fn pluralize(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The point in a compilation at which `cc` and `run` execute a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// The pass receives the front end's output.
    BeforeOptimisation,
    /// The pass receives the optimizer's output.
    AfterOptimisation,
}

type RunFn = fn(&mut Module) -> Result<Report, PassError>;
type ConfigureFn = fn(&Options<'_>) -> Result<Box<dyn Pass>, PassError>;

/// The function that a [`PassInfo`] was created from.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Constructor {
    Run(RunFn),
    Configure(ConfigureFn),
}

/// A pass description that can be a `const`: name, help text, options and constructor.
///
/// For closures, or names that are computed at run time, use [`PassFactory`](crate::PassFactory).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[doc(alias = "PassInfoMixin")]
pub struct PassInfo {
    /// The name of the pass in a pass list.
    pub name: &'static str,
    /// A one-line description, which `irgraft passes` prints.
    pub about: &'static str,
    /// The options that the pass accepts.
    pub options: &'static [OptionInfo],
    /// The point in a compilation at which the pass runs.
    pub stage: Stage,
    pub(crate) constructor: Constructor,
}

impl PassInfo {
    /// Describes a pass without options that calls `run` on each module.
    pub const fn new(name: &'static str, about: &'static str, run: RunFn) -> Self {
        Self { name, about, options: &[], stage: Stage::BeforeOptimisation, constructor: Constructor::Run(run) }
    }

    /// Describes a pass that `configure` creates from the values of `options`.
    ///
    /// `configure` runs before any input is read, and the command line reports its error as wrong usage.
    pub const fn with_options(
        name: &'static str,
        about: &'static str,
        options: &'static [OptionInfo],
        configure: ConfigureFn,
    ) -> Self {
        Self { name, about, options, stage: Stage::BeforeOptimisation, constructor: Constructor::Configure(configure) }
    }

    /// Sets the `stage` at which the pass runs. The default is [`Stage::BeforeOptimisation`].
    #[must_use]
    pub const fn at(self, stage: Stage) -> Self {
        Self { stage, ..self }
    }
}
