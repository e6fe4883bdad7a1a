//! The error of reading, verifying or writing a module.

use std::{error, fmt, io};

use irgraft_ir::Diagnostic;

/// The reason why a module could not be read, did not verify, or could not be written.
///
/// The message is complete. [`source`](error::Error::source) returns the underlying error, for programs to inspect.
#[non_exhaustive]
pub enum Error {
    /// An I/O operation failed.
    Io {
        /// `read` or `write`.
        action: &'static str,
        /// The path of the file.
        file: String,
        /// The operating system's error.
        cause: io::Error,
    },
    /// The input or the module is invalid. There is at least one diagnostic.
    Invalid(Vec<Diagnostic>),
}

impl Error {
    /// Returns the diagnostics of an invalid input or module. An I/O error has none.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        match self {
            Self::Io { .. } => &[],
            Self::Invalid(diagnostics) => diagnostics,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io { action, file, cause } => write!(out, "cannot {action} `{file}`: {cause}"),
            Self::Invalid(diagnostics) => {
                out.write_str(&diagnostics.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n"))
            }
        }
    }
}

/// Formats as `Display` does, since this is what a `main` that returns an error prints.
impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl error::Error for Error {
    fn source(&self) -> Option<&(dyn error::Error + 'static)> {
        match self {
            Self::Io { cause, .. } => Some(cause),
            Self::Invalid(diagnostics) => diagnostics.iter().find_map(error::Error::source),
        }
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Invalid(vec![diagnostic])
    }
}
