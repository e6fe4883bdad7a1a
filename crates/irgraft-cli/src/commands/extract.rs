//! `irgraft extract`

use std::mem::ManuallyDrop;
use std::process::ExitCode;

use anyhow::Result;
use irgraft::{ExtractOptions, GlobalSelection};

use super::convert::Files;
use crate::report::Usage;
use crate::session::Session;
use crate::target_version::ConversionArgs;

/// Write some functions and variables of a module as a module of their own
#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("selection").required(true).multiple(true),
    after_help = "\
Examples:
  irgraft extract app.bc --function main
  irgraft extract app.bc --function 'parse_*' --recursive -o parser.bc
  irgraft extract app.bc --function main --delete -o rest.bc"
)]
pub struct Args {
    #[command(flatten)]
    files: Files,

    /// Select the functions whose plain or demangled name matches; it may repeat
    #[arg(long = "function", short, value_name = "GLOB", group = "selection")]
    functions: Vec<String>,

    /// Select the variables, aliases and ifuncs whose plain or demangled name matches; it may repeat
    #[arg(long = "global", short, value_name = "GLOB", group = "selection")]
    globals: Vec<String>,

    /// Also select every definition that the selected ones reference, directly or indirectly
    #[arg(long, short)]
    recursive: bool,

    /// Write everything except the selected definitions
    #[arg(long)]
    delete: bool,

    #[command(flatten)]
    conversion: ConversionArgs,
}

pub fn run(
    Args { files, functions, globals, recursive, delete, conversion }: Args,
    session: &Session,
) -> Result<ExitCode> {
    let selection = GlobalSelection::new(&functions, &globals).map_err(|error| Usage(error.to_string()))?;
    let input = files.read.open(&files.input)?;
    let options = ExtractOptions { recursive, delete };
    let module =
        session.read_selected(&input, |module, functions| selection.select_bodies(module, functions, options))?;
    let selected = selection.find_definitions(&module)?;
    let mut part = ManuallyDrop::new(session.time_phase("extract", || irgraft::extract(&module, &selected, options)));
    if !conversion.no_verify {
        session
            .time_phase("verify", || irgraft::verify(&part))
            .or_else(|error| input.verify(&input.parse()?.module, false).and(Err(error)))?;
    }
    conversion.convert(&mut part, input.name(), session)?;
    session.write(&part, &files.output.path, files.output.format())?;
    Ok(ExitCode::SUCCESS)
}
