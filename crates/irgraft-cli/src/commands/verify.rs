//! `irgraft verify`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use crate::session::{ReadArgs, Session};
use crate::{files, report};

/// Check that modules are valid IR, debug info included
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  irgraft verify app.ll lib.bc\n  irgraft verify build/")]
pub struct Args {
    /// Modules, or directories to search for .ll and .bc files; `-` is standard input
    #[arg(required = true)]
    inputs: Vec<PathBuf>,

    #[command(flatten)]
    read: ReadArgs,
}

pub fn run(Args { inputs, read }: Args, session: &Session) -> Result<ExitCode> {
    let paths = files::expand(&inputs)?;
    let (valid, status) = files::process(session, &paths, |path| {
        let input = read.open(path)?;
        let parsed = session.time_phase("read", || input.parse())?;
        // The reader's warnings report unknown names, with their exact location.
        if !parsed.warnings.is_empty() {
            let mut messages = parsed.warnings;
            if let Err(irgraft::Error::Invalid(faults)) = input.verify(&parsed.module, false) {
                messages.extend(faults);
            }
            return Err(irgraft::Error::Invalid(messages).into());
        }
        Ok(session.time_phase("verify", || input.verify(&parsed.module, true))?)
    });
    if paths.len() > 1 && !session.quiet {
        report::line(format_args!("{} of {} modules are valid", valid.len(), paths.len()));
    }
    Ok(status)
}
