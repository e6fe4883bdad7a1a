//! Helpers that run irgraft and the reference tools.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use irgraft_test_support::run_with_stdin;
pub use irgraft_test_support::{CommandOutput, repository_path};

pub const IRGRAFT: &str = env!("CARGO_BIN_EXE_irgraft");

/// A temporary directory in which commands run.
pub struct TestDirectory(tempfile::TempDir);

impl TestDirectory {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&std::fs::read(self.path(name)).unwrap()).into_owned()
    }

    /// Returns the sorted names of the directory's entries.
    pub fn names(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn irgraft(&self, args: impl IntoIterator<Item: AsRef<OsStr>>) -> CommandOutput {
        self.run(IRGRAFT, args)
    }

    /// Runs `program` with `args`. Panics if `program` cannot be started.
    pub fn run(&self, program: impl AsRef<OsStr>, args: impl IntoIterator<Item: AsRef<OsStr>>) -> CommandOutput {
        self.pipe(Command::new(program).args(args), b"")
    }

    pub fn pipe(&self, command: &mut Command, stdin: &[u8]) -> CommandOutput {
        run_with_stdin(command.current_dir(self.0.path()), stdin)
    }
}
