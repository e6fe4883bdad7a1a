//! `irgraft rewrite`

use std::process::ExitCode;

use anyhow::Result;
use irgraft::{DiffOptions, Snapshot};

use super::convert::Files;
use crate::session::{RewriteChecks, Session, is_standard_output};
use crate::target_version::TargetVersion;

/// Run passes on a module, verify it and write it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  irgraft rewrite app.ll -p 'announce,add-param' -o out.ll
  irgraft rewrite app.bc -p 'inject<call=on_entry;args=name+argc>' -o app.bc")]
pub struct Args {
    #[command(flatten)]
    files: Files,

    /// Passes to run, as 'name<key=value;flag>,name'; `irgraft passes` lists them
    #[arg(short, long, value_name = "LIST", required = true)]
    passes: Vec<String>,

    /// Print what the passes changed, function by function; the module is written only if `-o` names a file
    #[arg(long)]
    diff: bool,

    #[command(flatten)]
    version: TargetVersion,

    #[command(flatten)]
    checks: RewriteChecks,
}

pub fn run(Args { files, passes, diff, version, checks }: Args, session: &Session) -> Result<ExitCode> {
    let pipeline = session.pipeline(&passes)?;
    let input = files.read.open(&files.input)?;
    let mut module = session.read(&input)?;
    if !diff && version.to.is_none() {
        let generated = session.run_passes(&input, &mut module, pipeline.steps(), checks)?;
        let check = || session.finish_rewrite(&input, &module, generated, checks);
        session.write_if(&module, &files.output.path, files.output.format(), check)?;
        session.print_warnings(&pipeline);
        return Ok(ExitCode::SUCCESS);
    }
    let before = diff.then(|| Snapshot::new(&module));
    session.rewrite(&input, &mut module, pipeline.steps(), checks)?;
    session.print_warnings(&pipeline);
    // The diff shows what the passes changed, and not the conversion.
    let changes = before.map(|before| session.time_phase("diff", || before.diff(&module, &DiffOptions::default())));
    version.convert(&mut module, input.name(), session, checks)?;
    if !(diff && is_standard_output(&files.output.path)) {
        session.write(&module, &files.output.path, files.output.format())?;
    }
    if let Some(changes) = changes {
        super::diff::print_diff(&changes)?;
    }
    Ok(ExitCode::SUCCESS)
}
