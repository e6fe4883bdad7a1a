//! Errors, and the reasons for rejecting an edit.

use crate::{Position, SourceLocation};
use std::path::PathBuf;
use std::{fmt, io};

/// An error from reading, inspecting or editing a file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message shows what its fields are")]
pub enum Error {
    /// libclang could not be loaded.
    #[error(
        "reading C and C++ needs libclang 14 or later, but {cause}\n\
         Install it (Debian and Ubuntu: `apt install libclang-22-dev`; Fedora: `dnf install clang-devel`; \
         macOS: `brew install llvm`), or set LIBCLANG_PATH to the directory that contains it"
    )]
    NoLibclang { cause: String },
    /// A file could not be read.
    #[error("cannot read `{}`: {cause}", path.display())]
    Read { path: PathBuf, cause: io::Error },
    /// A `compile_commands.json` is malformed, or lacks the file.
    #[error("cannot read compiler flags from `{}`: {cause}", path.display())]
    Database { path: PathBuf, cause: String },
    /// libclang produced no translation unit.
    #[error("libclang cannot parse `{}`: {cause}", path.display())]
    Unparsable { path: PathBuf, cause: &'static str },
    /// The file has an error before any edit.
    #[error("{0}")]
    DoesNotCompile(Diagnostic),
    /// No declaration of the expected `kind` has this `name`.
    #[error("`{}` has no {kind} named `{name}`", path.display())]
    NotFound { path: PathBuf, kind: &'static str, name: String },
    /// Several functions have this name.
    #[error("`{name}` names several functions in `{}`; choose one of `{}`", path.display(), choices.join("`, `"))]
    Ambiguous { path: PathBuf, name: String, choices: Vec<String> },
    /// The tree is deeper than [`SyntaxTree::MAX_DEPTH`](crate::SyntaxTree::MAX_DEPTH).
    #[error("{location}: the syntax tree is more than {max_depth} levels deep")]
    TooDeep { location: SourceLocation, max_depth: usize },
    /// The edit would not have the requested effect.
    #[error("{location}: {reason}")]
    Rejected { location: SourceLocation, reason: Box<Rejection> },
}

/// The reason why an edit was rejected.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message is its documentation")]
pub enum Rejection {
    #[error("the name `{name}` is already used by {user}{}; choose another", OptionalLocation(location))]
    NameTaken { name: String, user: &'static str, location: Option<SourceLocation> },
    #[error(
        "the name `{name}` is already used by the C library, and defining it would replace the library's for the \
         whole program; make it `static` or choose another"
    )]
    LibraryName { name: String },
    #[error("`{text}` is not a declaration: {cause}")]
    NotADeclaration { text: String, cause: &'static str },
    #[error("the edited file would not compile: {message}")]
    WouldNotCompile { message: String },
    #[error("no statement starts here{}", NearestStatements(nearest))]
    NoStatement { nearest: Vec<Position> },
    #[error("this is part of an expansion of the macro `{name}`, which cannot be edited in parts")]
    PartOfMacro { name: String },
    #[error("the statement has an unbalanced `#if`: this `#{directive}` belongs with directives outside it")]
    UnbalancedConditional { directive: String },
    #[error("the statement contains `#{directive}`, so a copy would be preprocessed differently")]
    Directive { directive: String },
    #[error("this `#{directive}` lies between the statement and its copy, and can change the macro `{name}`")]
    MacroChanges { directive: String, name: String },
    #[error("the statement uses the macro `__COUNTER__`, so a copy would change its value there and at each later use")]
    Counter,
    #[error("the statement contains a `{label}` label of an enclosing `switch`, which a copy would duplicate")]
    EmbeddedCase { label: &'static str },
    #[error("the statement's assembly defines the label `{name}`, which a copy would duplicate; use a numeric label")]
    AssemblyLabel { name: String },
    #[error("`{name}` is a `static` local, and a copy would have its own instead of sharing it")]
    StaticLocal { name: String },
    #[error("the copy needs a fresh name for `{name}`, but {cause}")]
    CannotRename { name: String, cause: &'static str },
    #[error("`{name}` would refer to a different declaration")]
    NameChangesTarget { name: String },
    #[error("at the destination, `{jump}` would leave a different loop, `switch` or function")]
    JumpChangesTarget { jump: &'static str },
    #[error("the copy, or the code around it, would parse differently from the original")]
    ParsesDifferently,
}

/// An error that clang found in the file or its flags.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Diagnostic {
    /// The location of the error, or `None` if it is in a flag.
    pub location: Option<SourceLocation>,
    /// Clang's message.
    pub message: String,
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(location) = &self.location {
            write!(f, "{location}: ")?;
        }
        f.write_str(&self.message)
    }
}

struct OptionalLocation<'a>(&'a Option<SourceLocation>);

impl fmt::Display for OptionalLocation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|location| write!(f, " at {location}"))
    }
}

struct NearestStatements<'a>(&'a [Position]);

impl fmt::Display for NearestStatements<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            [] => Ok(()),
            [only] => write!(f, "; the nearest starts at {only}"),
            [first, .., last] => write!(f, "; the nearest start at {first} and {last}"),
        }
    }
}
