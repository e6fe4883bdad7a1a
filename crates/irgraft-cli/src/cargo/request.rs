//! The data that `irgraft cargo` passes to its wrappers, which run in other processes.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::driver::ScratchDirectory;
use crate::process::ProcessRunner;
use crate::script::write_script;
use crate::session::Session;

/// The hidden subcommand that executes a [`Request`].
pub const WRAPPER_SUBCOMMAND: &str = "cargo-wrapper";

/// The environment variable with a hash of all that determines which crates the passes run on. A crate's dependency
/// file names it, so cargo rebuilds the crate when the value changes.
pub const SCOPE_VARIABLE: &str = "IRGRAFT_CARGO_SCOPE";

/// Like [`SCOPE_VARIABLE`], for all that determines the result of the passes. Only crates that they run on name it.
pub const PASSES_VARIABLE: &str = "IRGRAFT_CARGO_PASSES";

/// The settings of a whole build.
#[derive(Clone, Serialize, Deserialize)]
pub struct Settings {
    pub passes: Vec<String>,
    pub includes_dependencies: bool,
    /// Whether all passes run after the optimizer.
    pub is_optimized: bool,
    pub explains: bool,
    /// The manifests of the workspace's members.
    pub manifest_paths: BTreeSet<PathBuf>,
    /// The crate names of the workspace's libraries.
    pub library_crates: BTreeSet<String>,
    pub target: String,
    /// The directory of the toolchain that contains `rust-lld`.
    pub tools_directory: PathBuf,
    pub hooks: HookArgs,
}

/// The linker arguments that add the files of `--hooks`.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct HookArgs {
    /// Objects, which precede the Rust libraries because they may use the standard library.
    pub objects: Vec<String>,
    /// Libraries and their options, which follow the Rust libraries because those call the hooks.
    pub libraries: Vec<String>,
}

/// The settings of one run of rustc.
#[derive(Clone, Serialize, Deserialize)]
pub struct Unit {
    pub crate_name: String,
    /// The crate's root source file.
    pub source_path: Option<String>,
    /// Whether the passes run on the crate.
    pub is_selected: bool,
    /// Whether the crate depends on a `hashbrown` other than that of the standard library.
    pub depends_on_hashbrown: bool,
    /// Whether code is generated at link time, for all crates together.
    pub is_lto: bool,
    /// LLVM's optimization level, 0 to 3. Optimization for size is an attribute of each function.
    pub opt_level: u8,
    /// The options of `-C llvm-args`.
    pub llvm_args: Vec<String>,
}

/// A tool that a wrapper replaces.
#[derive(Serialize, Deserialize)]
pub enum Tool {
    Rustc { user_wrapper: Option<PathBuf> },
    Rustdoc { program: PathBuf },
    Linker { program: PathBuf, unit: Unit },
}

/// The input of one wrapper script.
#[derive(Serialize, Deserialize)]
pub struct Request {
    pub settings: Settings,
    pub tool: Tool,
}

impl Request {
    /// Writes the script `path` that executes this request. With `log_path`, the script appends its standard error there.
    pub fn write_script(&self, path: &Path, session: &Session, log_path: Option<&Path>) -> Result<()> {
        let request_path = path.with_added_extension("json");
        std::fs::write(&request_path, serde_json::to_vec(self)?)
            .with_context(|| format!("cannot write `{}`", request_path.display()))?;
        let command = [session.get_self_command()?, vec![WRAPPER_SUBCOMMAND.into(), request_path.into()]].concat();
        let redirection = match log_path {
            Some(log) => [b"exec 2>>", &*shlex::bytes::try_quote(log.as_os_str().as_encoded_bytes())?].concat(),
            None => Vec::new(),
        };
        write_script(path, redirection, &command)
    }

    pub fn read(path: &Path) -> Result<Self> {
        let read = || anyhow::Ok(serde_json::from_slice(&std::fs::read(path)?)?);
        read().with_context(|| format!("cannot read the build settings `{}`", path.display()))
    }
}

/// The state of a process that executes a [`Request`].
pub struct Wrapper<'a> {
    pub settings: Settings,
    pub session: Session,
    pub runner: &'a ProcessRunner,
    pub scratch: ScratchDirectory,
}
