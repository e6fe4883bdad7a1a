//! The options of a pass: `name<key=value;flag>`.

use std::fmt::Display;
use std::str::FromStr;
use std::sync::OnceLock;

use crate::error::suggest_name;
use crate::selection::GlobUsage;
use crate::syntax::Setting;
use crate::{PassError, Selection};

/// The declaration of one option of a pass.
///
/// The constructors borrow their strings, and a [`PassFactory`](crate::PassFactory) stores an owned copy.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct OptionInfo<Text = &'static str> {
    /// The key in a pass list.
    pub name: Text,
    /// The upper-case placeholder that help shows for the value, or `None` for a flag.
    pub value: Option<Text>,
    /// The value to use when the option is not given.
    pub default: Option<Text>,
    /// Whether the option may be given more than once.
    pub repeats: bool,
    /// A one-line description.
    pub about: Text,
}

impl<'a> OptionInfo<&'a str> {
    /// Declares an option that takes no value.
    pub const fn flag(name: &'a str, about: &'a str) -> Self {
        Self { name, value: None, default: None, repeats: false, about }
    }

    /// Declares an option that takes a value, for which help shows `placeholder`.
    pub const fn value(name: &'a str, placeholder: &'a str, about: &'a str) -> Self {
        Self { value: Some(placeholder), ..Self::flag(name, about) }
    }

    /// Sets the `default` value.
    #[must_use]
    pub const fn or(self, default: &'a str) -> Self {
        Self { default: Some(default), ..self }
    }

    /// Allows the option to be given more than once.
    #[must_use]
    pub const fn repeated(self) -> Self {
        Self { repeats: true, ..self }
    }

    pub(crate) fn into_owned(self) -> OptionInfo<String> {
        OptionInfo {
            name: self.name.into(),
            value: self.value.map(Into::into),
            default: self.default.map(Into::into),
            repeats: self.repeats,
            about: self.about.into(),
        }
    }
}

/// The option values of one pass in a pass list, already checked against the options that the pass declares.
#[derive(Clone, Copy, Debug)]
pub struct Options<'a> {
    pub(crate) declared: &'a [OptionInfo<String>],
    pub(crate) settings: &'a [Setting],
    /// Receives the match state of the `only=` globs, so that the pipeline can warn of unmatched ones.
    pub(crate) only_usage: &'a OnceLock<GlobUsage>,
    /// The crates that a selection without `only=` globs includes.
    pub(crate) default_crates: &'a crate::CrateFilter,
}

impl<'a> Options<'a> {
    /// Returns whether the flag or option `name` was given.
    pub fn has(&self, name: &str) -> bool {
        self.settings.iter().any(|setting| setting.key == name)
    }

    /// Iterates over the values given for option `name`.
    pub fn values(&self, name: &str) -> impl Iterator<Item = &'a str> {
        self.settings.iter().filter(move |setting| setting.key == name).filter_map(|setting| setting.value.as_deref())
    }

    /// Returns the value of option `name`, or its default.
    pub fn get(&self, name: &str) -> Option<&'a str> {
        self.values(name).next().or_else(|| self.declared.iter().find(|option| option.name == name)?.default.as_deref())
    }

    /// Returns the value of option `name`, or its default.
    ///
    /// # Errors
    /// Fails if the option was not given and has no default.
    pub fn require(&self, name: &str) -> Result<&'a str, PassError> {
        self.get(name).ok_or_else(|| format!("option `{name}` is required").into())
    }

    /// Parses the value of option `name`, or its default.
    ///
    /// # Errors
    /// Fails if the value is not a valid `T`.
    pub fn parse<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>, PassError> {
        let parse = |text: &str| text.parse().map_err(|error| format!("`{name}={text}`: {error}").into());
        self.get(name).map(parse).transpose()
    }

    /// Looks up `keyword`, which is all or part of the value of option `name`, in `choices`.
    ///
    /// # Errors
    /// Fails if `choices` does not contain `keyword`.
    pub fn choose<T: Copy>(name: &str, keyword: &str, choices: &[(&str, T)]) -> Result<T, PassError> {
        let hint = || suggest_name(keyword, choices.iter().map(|choice| choice.0));
        let choice = choices.iter().find(|choice| choice.0 == keyword);
        choice.map(|choice| choice.1).ok_or_else(|| format!("`{name}` cannot be `{keyword}`; {}", hint()).into())
    }
}

impl Selection {
    /// The option `only=GLOB`.
    pub const ONLY: OptionInfo = OptionInfo::value("only", "GLOB", "select only functions that match").repeated();
    /// The option `skip=GLOB`.
    pub const SKIP: OptionInfo = OptionInfo::value("skip", "GLOB", "skip functions that match").repeated();

    /// Creates a selection from the values of [`ONLY`](Self::ONLY) and [`SKIP`](Self::SKIP) in `options`.
    ///
    /// [`Pipeline::warnings`](crate::Pipeline::warnings) then reports each `only=` glob that never matches.
    ///
    /// # Errors
    /// Fails if a glob is malformed.
    pub fn from_options(options: &Options<'_>) -> Result<Self, PassError> {
        let mut selection = Self::new(options.values(Self::ONLY.name), options.values(Self::SKIP.name))?;
        selection.share_usage(options.only_usage);
        selection.set_default_crates(options.default_crates);
        Ok(selection)
    }
}
