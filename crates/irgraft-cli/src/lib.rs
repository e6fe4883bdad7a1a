//! The `irgraft` command line as a library, for programs that add their own passes.
//!
//! ```no_run
//! use irgraft::prelude::*;
//!
//! fn count(module: &mut Module) -> Result<Report, PassError> {
//!     Ok(Report::new(format!("{} functions", module.functions().count())))
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     irgraft_cli::main(&[PassInfo::new("count", "count the functions", count)])
//! }
//! ```
//!
//! [`Cli`] takes the arguments as a parameter, and can run any number of commands in one process.

mod cargo;
mod commands;
mod driver;
mod files;
mod process;
mod report;
mod script;
mod session;
mod target_version;

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::Path;
use std::process::ExitCode;

use anyhow::anyhow;
use clap::Parser;
use irgraft::passes::{BUILT_IN, PassInfo, Registry};

use crate::session::Session;

/// Reads, rewrites and writes LLVM IR, as text or bitcode, from LLVM 14 to 23.
#[derive(Parser)]
#[command(
    name = "irgraft",
    version,
    max_term_width = 110,
    after_help = "\
Examples:
  irgraft rewrite app.ll -p 'announce,add-param' -o out.ll
  irgraft convert app.bc
  make CC='irgraft cc -p count-calls --'"
)]
struct CommandLine {
    #[command(subcommand)]
    command: commands::Command,

    /// Use this many threads [default: one for each core]
    #[arg(short, long, global = true, value_name = "N", help_heading = "Common options")]
    jobs: Option<NonZeroUsize>,

    /// Print how long each phase takes
    #[arg(long, global = true, help_heading = "Common options")]
    time: bool,

    /// Print nothing on standard error but errors
    #[arg(short, long, global = true, help_heading = "Common options")]
    quiet: bool,
}

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/library.md")]
#[doc = include_str!("../../../docs/linking.md")]
#[doc = include_str!("../../../docs/source.md")]
struct Manual;

/// Runs the command in the process's arguments, with `custom_passes` in addition to the built-in ones.
///
/// The process should exit with the returned status, which is 1 for bad input and 2 for wrong usage. To run a command
/// in a process that continues, use [`Cli`].
pub fn main(custom_passes: &[PassInfo]) -> ExitCode {
    Cli::new(BUILT_IN.iter().chain(custom_passes).collect()).run_command(std::env::args_os(), true)
}

/// The command line, embedded in another program.
///
/// ```
/// use irgraft::passes::Registry;
///
/// let cli = irgraft_cli::Cli::new(Registry::built_in());
/// assert_eq!(cli.run(["irgraft", "passes"]), 0);
/// assert_eq!(cli.run(["irgraft", "no-such-command"]), 2);
/// ```
#[derive(Clone)]
pub struct Cli {
    passes: Registry,
    self_command: Vec<OsString>,
}

impl Cli {
    /// Creates a command line whose `-p` option accepts `passes`.
    pub fn new(passes: Registry) -> Self {
        Self { passes, self_command: Vec::new() }
    }

    /// Sets the program and leading arguments that start this command line, with the same passes, in a new process,
    /// such as `["python3", "my_passes.py"]`. The scripts that `wrap` writes run it, from any working directory.
    /// The default is the current executable.
    #[must_use]
    pub fn with_self_command(self, command: impl IntoIterator<Item: Into<OsString>>) -> Self {
        Self { self_command: command.into_iter().map(Into::into).collect(), ..self }
    }

    /// Runs the command in `args`, whose first element is the program name, on the process's standard streams.
    ///
    /// Returns the exit status, which is 1 for bad input and 2 for wrong usage. It never exits the process, and it uses
    /// a thread pool of its own, so passes run on other threads than the caller's.
    pub fn run(&self, args: impl IntoIterator<Item: Into<OsString>>) -> u8 {
        let status = self.run_command(args, false);
        // `ExitCode` has no accessor.
        (0..=u8::MAX).find(|&code| ExitCode::from(code) == status).unwrap_or(1)
    }

    fn run_command(&self, args: impl IntoIterator<Item: Into<OsString>>, exits_after_command: bool) -> ExitCode {
        let args: Vec<OsString> = args.into_iter().map(Into::into).collect();
        let CommandLine { command, jobs, time, quiet } = match CommandLine::try_parse_from(&args) {
            Ok(command_line) => command_line,
            Err(error) => {
                let _ = error.print();
                return ExitCode::from(error.exit_code() as u8);
            }
        };
        let program_name = args.first().and_then(|program| Path::new(program).file_stem());
        let program_name = program_name.map_or("irgraft".into(), |name| name.to_string_lossy().into_owned());
        let Self { passes, self_command } = self.clone();
        let session =
            Session { passes, time, quiet, hides_warnings: quiet, program_name, self_command, exits_after_command };
        let run = || session.time_phase("in all", || command.run(&session));

        let create_builder = || rayon::ThreadPoolBuilder::new().num_threads(jobs.map_or(0, NonZeroUsize::get));
        // The main thread is a worker of the global pool, so `-j 1` starts no thread. That pool can be built only once.
        let result = if exits_after_command && create_builder().use_current_thread().build_global().is_ok() {
            run()
        } else {
            let pool = create_builder().build();
            pool.map_err(|cause| anyhow!("cannot start the threads: {cause}; request fewer with `-j`"))
                .and_then(|pool| pool.install(run))
        };
        let _ = std::io::Write::flush(&mut std::io::stdout());
        result.unwrap_or_else(|error| report::failure(&error))
    }
}
