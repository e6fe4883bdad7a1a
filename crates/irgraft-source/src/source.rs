//! A file, with the flags that it compiles with.

use crate::{Error, Flags};
use std::path::{Path, PathBuf};

/// The bytes of a C or C++ file, in any encoding, and its compiler flags.
///
/// No method writes to the file: an edit returns a new `Source`.
#[derive(Debug, Clone)]
pub struct Source {
    path: PathBuf,
    text: Vec<u8>,
    flags: Flags,
}

impl Source {
    /// Creates a source from `text`. `path` need not exist; it determines the language and the include directory.
    pub fn new(path: impl Into<PathBuf>, text: impl Into<Vec<u8>>, flags: Flags) -> Self {
        Source { path: path.into(), text: text.into(), flags }
    }

    /// Reads the file at `path`, which will be parsed with `flags`.
    pub fn read(path: impl Into<PathBuf>, flags: Flags) -> Result<Self, Error> {
        let path = path.into();
        match std::fs::read(&path) {
            Ok(text) => Ok(Source { path, text, flags }),
            Err(cause) => Err(Error::Read { path, cause }),
        }
    }

    /// Returns the path of the file, as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Returns the contents of the file.
    pub fn text(&self) -> &[u8] {
        &self.text
    }

    /// Returns the compiler flags of the file.
    pub fn flags(&self) -> &Flags {
        &self.flags
    }
}
