//! `irgraft link`

use std::mem::ManuallyDrop;
use std::path::PathBuf;
use std::process::ExitCode;

use annotate_snippets::Level;
use anyhow::Result;
use irgraft::Linker;
use irgraft::passes::pluralize;

use super::convert::OutputArgs;
use super::inspect::parse_globs;
use crate::report;
use crate::session::{ReadArgs, Session};
use crate::target_version::ConversionArgs;

/// How many inputs without bitcode the warning names.
const MAX_LISTED_INPUTS: usize = 20;

/// Link modules, archives and programs with embedded bitcode into one module
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  irgraft link main.bc util.ll libz.a -o app.bc
  irgraft link ./app -o app.bc
  irgraft link build/ --internalize --keep 'api_*' -o api.bc")]
pub struct Args {
    /// Text, bitcode, directories, `@FILE` lists, archives, or objects and programs with embedded bitcode
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,

    #[command(flatten)]
    output: OutputArgs,

    /// Link every member of each archive, not only those that define an undefined symbol
    #[arg(long)]
    whole_archive: bool,

    /// Give internal linkage to all but `main` and the `--keep` symbols, and remove what they do not reach
    #[arg(long)]
    internalize: bool,

    /// Treat the symbols whose plain or demangled name matches as roots; it may repeat
    #[arg(long, value_name = "GLOB")]
    keep: Vec<String>,

    #[command(flatten)]
    conversion: ConversionArgs,

    #[command(flatten)]
    read: ReadArgs,
}

pub fn run(args: Args, session: &Session) -> Result<ExitCode> {
    let bar = session.create_progress_bar(0, true);
    let mut linker = Linker::new();
    (linker.whole_archive, linker.internalize, linker.skip_verification) =
        (args.whole_archive, args.internalize, args.conversion.no_verify);
    (linker.keep, linker.input_version) = (parse_globs(&args.keep)?, args.read.llvm);
    linker.excluded_path = Some(args.output.path.clone());
    linker.progress = Some(Box::new(|done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    }));
    for path in &args.inputs {
        match path.to_str().and_then(|path| path.strip_prefix('@')) {
            Some(list) => linker.add_response_file(list)?,
            None if path == "-" => linker.add_input(args.read.open(path)?),
            None => linker.add_path(path),
        };
    }
    let linked = session.time_phase("link", || linker.link());
    bar.finish_and_clear();
    let mut linked = ManuallyDrop::new(linked?);
    if !session.quiet {
        linked.warnings.iter().for_each(|warning| report::message(Level::WARNING, warning));
        report_missing_bitcode(&linked.inputs_without_bitcode);
    }
    // Converting after the link cannot reject code that the link removes.
    args.conversion.convert(&mut linked.module, "the linked module", session)?;
    session.write(&linked.module, &args.output.path, args.output.format())?;
    Ok(ExitCode::SUCCESS)
}

fn report_missing_bitcode(inputs: &[String]) {
    if inputs.is_empty() {
        return;
    }
    let mut names = Vec::from_iter(inputs.iter().take(MAX_LISTED_INPUTS).map(|name| format!("`{name}`")));
    names.extend(
        inputs.len().checked_sub(MAX_LISTED_INPUTS).filter(|&count| count > 0).map(|count| format!("and {count} more")),
    );
    let title = format!(
        "{} had no bitcode, so the output lacks that code: {}",
        pluralize(inputs.len(), "input"),
        names.join(", ")
    );
    report::group(annotate_snippets::Group::with_title(Level::WARNING.primary_title(title)));
}
