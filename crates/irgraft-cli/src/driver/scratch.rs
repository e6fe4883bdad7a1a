//! The temporary files of one driver run.

use std::cell::Cell;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempDir;

/// A temporary directory that is removed on drop. It contains clang's temporary files too.
pub struct ScratchDirectory {
    directory: TempDir,
    file_count: Cell<usize>,
}

impl ScratchDirectory {
    pub fn new() -> Result<Self> {
        let directory = tempfile::Builder::new().prefix("irgraft-").tempdir();
        Ok(Self { directory: directory.context("cannot create a temporary directory")?, file_count: Cell::new(0) })
    }

    pub fn path(&self) -> &Path {
        self.directory.path()
    }

    /// Returns an unused path in the directory that ends with `name`.
    pub fn reserve_path(&self, name: &str) -> PathBuf {
        self.path().join(format!("{}-{name}", self.file_count.replace(self.file_count.get() + 1)))
    }

    /// Writes `contents` to a new file whose path ends with `name`, and returns the path.
    pub fn write_file(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.reserve_path(name);
        std::fs::write(&path, contents).with_context(|| format!("cannot write `{}`", path.display()))?;
        Ok(path)
    }
}
