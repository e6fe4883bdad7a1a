//! Locates the user's clang and the tools beside it.

use std::ffi::OsStr;
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use irgraft::ir::LlvmVersion;

use super::job::Job;

/// Selects between `clang` and `clang++`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    C,
    Cxx,
}

/// The absolute path of a clang executable.
pub struct Clang(PathBuf);

fn find_executable(name: impl AsRef<OsStr>) -> Option<PathBuf> {
    std::path::absolute(which::which(name).ok()?).ok()
}

impl Clang {
    /// Returns the clang named by `requested`, or else `clang` on `PATH`, or else the newest `clang-N` there.
    pub fn find(requested: Option<&OsStr>) -> Result<Self> {
        if let Some(name) = requested.filter(|name| !name.is_empty()) {
            let message = || format!("there is no `{}`, which `--clang` or IRGRAFT_CLANG names", name.display());
            return find_executable(name).map(Self).with_context(message);
        }
        let versions = (LlvmVersion::OLDEST.major()..=LlvmVersion::NEWEST.major()).rev();
        let mut names = ["clang".into()].into_iter().chain(versions.map(|major| format!("clang-{major}")));
        names.find_map(find_executable).map(Self).context(
            "this command needs clang, and there is none on PATH. Install it (`apt install clang`, `dnf install clang`, \
             `brew install llvm`, or from https://releases.llvm.org), or name it with `--clang` or IRGRAFT_CLANG",
        )
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Returns an invocation of clang's driver for `language`, with no further arguments.
    pub fn create_job(&self, language: Language) -> Job {
        match language {
            Language::C => Job::new(&self.0),
            Language::Cxx => match self.find_cxx_alias() {
                Some(alias) => Job::new(alias),
                None => Job::new(&self.0).with_args(["--driver-mode=g++"]),
            },
        }
    }

    /// Returns the `clang++` that is another name for this executable. Clang starts its messages with that name.
    fn find_cxx_alias(&self) -> Option<PathBuf> {
        let (prefix, suffix) = self.0.file_name()?.to_str()?.rsplit_once("clang")?;
        let alias = self.0.with_file_name(format!("{prefix}clang++{suffix}"));
        (alias.canonicalize().ok()? == self.0.canonicalize().ok()?).then_some(alias)
    }

    /// Returns the path of the LLVM tool `name` in clang's installation directory, if it is there.
    pub fn find_tool(&self, name: &str) -> Option<PathBuf> {
        Some(self.0.canonicalize().ok()?.with_file_name(name)).filter(|path| path.is_file())
    }
}

impl fmt::Display for Clang {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.display().fmt(out)
    }
}
