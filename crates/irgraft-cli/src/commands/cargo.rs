//! `irgraft cargo`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use crate::cargo::{self, CargoOptions};
use crate::process::ProcessRunner;
use crate::session::Session;

/// Run `cargo build`, `run`, `test` or `bench`, with passes on the workspace's crates
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  irgraft cargo -p count-calls -- run
  irgraft cargo -p trace --dependencies -- run --release -- input.txt
  IRGRAFT_COUNTS=$PWD/%p.counts irgraft cargo -p count-calls -- test")]
pub struct Args {
    #[command(flatten)]
    options: CargoOptions,

    /// The arguments for cargo; the `--` before them is optional
    #[arg(value_name = "CARGO-ARGS", required = true, trailing_var_arg = true, allow_hyphen_values = true)]
    cargo_args: Vec<std::ffi::OsString>,
}

/// Replace rustc, rustdoc or the linker in a build that `irgraft cargo` has started
#[derive(clap::Args)]
pub struct WrapperArgs {
    /// The file that describes the build and the replaced tool
    #[arg(value_name = "FILE")]
    request: PathBuf,

    /// The arguments for the tool
    #[arg(value_name = "ARGS", last = true)]
    tool_args: Vec<String>,
}

pub fn run(args: &Args, session: &Session) -> Result<ExitCode> {
    ProcessRunner::supervise(|runner| cargo::run_cargo(&args.options, &args.cargo_args, session, runner))
}

pub fn run_wrapper(args: &WrapperArgs, session: &Session) -> Result<ExitCode> {
    ProcessRunner::supervise(|runner| cargo::run_wrapper(&args.request, &args.tool_args, session, runner))
}
