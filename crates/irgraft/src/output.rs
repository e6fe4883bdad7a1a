//! Writes a module as text or bitcode.

use std::io::Write;
use std::path::Path;

use irgraft_ir::Module;

use crate::{Diagnostic, Error, replace_file};

/// One of the two serialized forms of LLVM IR.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Textual IR, as in a `.ll` file.
    Text,
    /// Bitcode, as in a `.bc` file.
    Bitcode,
}

impl Format {
    /// Returns bitcode if `path` ends in `.bc` or `.o`, and text otherwise.
    pub fn of_path(path: impl AsRef<Path>) -> Self {
        let is_bitcode =
            |extension: &std::ffi::OsStr| ["bc", "o"].iter().any(|known| extension.eq_ignore_ascii_case(known));
        if path.as_ref().extension().is_some_and(is_bitcode) { Self::Bitcode } else { Self::Text }
    }

    /// Writes `module` to `out`, which is called `name` in errors. The module is not verified.
    ///
    /// # Errors
    /// Fails if `out` does, or if this format cannot represent a construct in `module`.
    pub fn write(self, module: &Module, out: &mut (dyn Write + Send), name: &str) -> Result<(), Error> {
        let to_error = |cause| Error::Io { action: "write", file: name.to_owned(), cause };
        match self {
            Self::Text => irgraft_text::write(module, out).map_err(|error| match error {
                irgraft_text::WriteError::Io(cause) => to_error(cause),
                other => Diagnostic::from_error(Some(name), other).into(),
            })?,
            Self::Bitcode => irgraft_bitcode::write(module, out).map_err(|error| match error {
                irgraft_bitcode::WriteError::Io(cause) => to_error(cause),
                other => Diagnostic::from_error(Some(name), other).into(),
            })?,
        }
        out.flush().map_err(to_error)
    }

    /// Returns `module` serialized in this format. The module is not verified.
    ///
    /// # Errors
    /// Fails if this format cannot represent a construct in `module`.
    pub fn to_bytes(self, module: &Module) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        self.write(module, &mut bytes, "<memory>").map(|()| bytes)
    }
}

/// Verifies `module`, and writes it to `path` in the [format that the extension names](Format::of_path).
///
/// # Errors
/// Fails if `module` is invalid or the file cannot be written. An existing file is then unchanged.
pub fn write(module: &Module, path: impl AsRef<Path>) -> Result<(), Error> {
    crate::verify(module)?;
    let path = path.as_ref();
    replace_file(path, |file| Format::of_path(path).write(module, file, &path.display().to_string()))
}
