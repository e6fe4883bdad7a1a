//! Conversion of Rust errors to the exceptions of `irgraft.errors`.

use std::fmt::Display;

use irgraft::ir;
use pyo3::prelude::*;

pyo3::import_exception!(irgraft.errors, Error);
pyo3::import_exception!(irgraft.errors, ConversionError);
pyo3::import_exception!(irgraft.errors, EditError);
pyo3::import_exception!(irgraft.errors, FileError);
pyo3::import_exception!(irgraft.errors, LinkError);
pyo3::import_exception!(irgraft.errors, MissingFileError);
pyo3::import_exception!(irgraft.errors, NotFoundError);
pyo3::import_exception!(irgraft.errors, ParseError);
pyo3::import_exception!(irgraft.errors, PassError);
pyo3::import_exception!(irgraft.errors, VerifyError);
pyo3::import_exception!(irgraft.errors, WrongTypeError);

/// An exception. `?` converts both Python errors and rejected edits to it.
pub struct Exception(pub PyErr);

pub type Result<T> = std::result::Result<T, Exception>;

impl From<PyErr> for Exception {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Exception> for PyErr {
    fn from(Exception(error): Exception) -> Self {
        error
    }
}

impl From<ir::EditError> for Exception {
    fn from(error: ir::EditError) -> Self {
        Self(match error {
            ir::EditError::WrongType { .. } => WrongTypeError::new_err(error.to_string()),
            _ => EditError::new_err(error.to_string()),
        })
    }
}

/// Returns an `EditError` with `message`.
pub fn create_edit_error(message: impl Display) -> Exception {
    Exception(EditError::new_err(message.to_string()))
}

/// Returns a `ParseError` without a position, for a type, constant or attribute that was given as a string.
pub fn create_syntax_error(text: &str, diagnostic: &irgraft::text::Diagnostic) -> Exception {
    Exception(ParseError::new_err(format!("cannot parse `{text}`: {}", diagnostic.message)))
}

/// Converts `error` to a `FileError`, or else to the exception `E` with the position of its first diagnostic.
pub fn convert_error<E: pyo3::PyTypeInfo>(error: irgraft::Error) -> Exception {
    let message = error.to_string();
    Exception(match &error {
        irgraft::Error::Io { cause, .. } => match cause.kind() {
            std::io::ErrorKind::NotFound => MissingFileError::new_err(message),
            _ => FileError::new_err(message),
        },
        _ => {
            let (line, column) = error.diagnostics().first().and_then(irgraft::Diagnostic::position).unzip();
            PyErr::new::<E, _>((message, line, column))
        }
    })
}
