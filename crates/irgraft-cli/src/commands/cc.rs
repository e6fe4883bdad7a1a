//! `irgraft cc` and `irgraft c++`

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;

use crate::driver::{Driver, DriverArgs, Language};
use crate::process::ProcessRunner;
use crate::session::Session;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  irgraft cc -p announce -- -O2 app.c -o app
  make CC='irgraft cc -p count-calls --' CXX='irgraft c++ -p count-calls --'")]
pub struct Args {
    #[command(flatten)]
    driver: DriverArgs,

    /// The arguments for clang; the `--` before them is optional
    #[arg(value_name = "CLANG-ARGS", trailing_var_arg = true, allow_hyphen_values = true)]
    clang_args: Vec<OsString>,
}

pub fn run(args: &Args, language: Language, session: &Session) -> Result<ExitCode> {
    ProcessRunner::supervise(|runner| Driver::new(&args.driver, session, runner)?.build(language, &args.clang_args))
}
