//! The reasons for which inputs cannot be linked.

use bstr::BString;
use irgraft_ir::{ComdatKind, quoted_name};

/// Why the inputs cannot be linked. A variant with two `inputs` lists its other pairs in the same order.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages document the variants")]
pub enum LinkError {
    #[error("cannot read `{input}`: {cause}")]
    Unreadable { input: String, cause: String },
    #[error("`{}` is defined in both `{}` and `{}`", quoted_name('@', symbol), inputs[0], inputs[1])]
    DuplicateDefinition { symbol: BString, inputs: [String; 2] },
    #[error("`{}` is {property} in `{}`, but not in `{}`", quoted_name('@', symbol), inputs[0], inputs[1])]
    SymbolMismatch { symbol: BString, property: &'static str, inputs: [String; 2] },
    #[error("the appending global `{}` has one {property} in `{}` and another in `{}`", quoted_name('@', symbol), inputs[0], inputs[1])]
    AppendingMismatch { symbol: BString, property: &'static str, inputs: [String; 2] },
    #[error("the comdat `{}` is `{}` in `{}`, but `{}` in `{}`", quoted_name('$', comdat), kinds[0], inputs[0], kinds[1], inputs[1])]
    ComdatKindMismatch { comdat: BString, kinds: [ComdatKind; 2], inputs: [String; 2] },
    #[error("the `{kind}` comdat `{}` differs between `{}` and `{}`", quoted_name('$', comdat), inputs[0], inputs[1])]
    ComdatContentsMismatch { comdat: BString, kind: ComdatKind, inputs: [String; 2] },
    #[error("incompatible {property}s: `{}` has `{}`, but `{}` has `{}`", inputs[0], values[0], inputs[1], values[1])]
    TargetMismatch { property: &'static str, values: [BString; 2], inputs: [String; 2] },
    #[error("the module flag `{flag}` has {} in `{}`, but {} in `{}`", values[0], inputs[0], values[1], inputs[1])]
    FlagMismatch { flag: BString, values: [String; 2], inputs: [String; 2] },
    #[error("`{input}` requires the module flag `{flag}` to have {expected}, but it has {actual}")]
    FlagRequirement { flag: BString, expected: String, actual: String, input: String },
    #[error("`{input}` has a module flag that does not consist of a behavior, a name and a value of the right type")]
    MalformedFlag { input: String },
    #[error("cannot convert `{input}` to LLVM {version}: {cause}")]
    Unconvertible { input: String, version: irgraft_ir::LlvmVersion, cause: String },
    #[error("no input contributes a module")]
    NoModules,
    #[error("internalizing would remove everything: no input defines `@main` or a symbol to keep")]
    NoRoots,
}

/// The errors and warnings so far, and the names of the inputs that they refer to by position.
#[derive(Default)]
pub(super) struct Diagnostics<'a> {
    pub input_names: Vec<&'a str>,
    pub errors: Vec<LinkError>,
    pub warnings: Vec<String>,
}

impl Diagnostics<'_> {
    /// Returns the names of the inputs at the positions `first` and `second`.
    pub fn name_pair(&self, first: usize, second: usize) -> [String; 2] {
        [first, second].map(|position| self.input_names[position].to_owned())
    }

    /// Takes the errors, if there are any.
    pub fn check(&mut self) -> Result<(), Vec<LinkError>> {
        if self.errors.is_empty() { Ok(()) } else { Err(std::mem::take(&mut self.errors)) }
    }
}
