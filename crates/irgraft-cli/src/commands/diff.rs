//! `irgraft diff`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::builder::styling::{AnsiColor, Style};
use irgraft::passes::pluralize;
use irgraft::{Change, Diff, DiffOptions, LineKind};
use serde_json::json;

use super::inspect::names::{FAINT, HEADING, paint};
use super::inspect::{parse_globs, print, print_json};
use crate::report;
use crate::session::{ReadArgs, Session};

/// Compare two modules structurally; the exit status is 0 if they are equal, 1 if they differ and 2 on an error
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  irgraft diff before.ll after.bc
  irgraft diff before.bc after.bc --stat
  irgraft diff before.bc after.bc --function 'parse_*' --debug-info")]
pub struct Args {
    /// The old module, as text, bitcode or an object file with bitcode; `-` is standard input
    old: PathBuf,

    /// The new module
    new: PathBuf,

    /// Compare only the functions whose plain or demangled name matches; it may repeat
    #[arg(long = "function", short, value_name = "GLOB")]
    functions: Vec<String>,

    /// Compare debug info too
    #[arg(long)]
    debug_info: bool,

    /// Print only the number of removed and added lines of each entity
    #[arg(long)]
    stat: bool,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    read: ReadArgs,
}

pub fn run(args: &Args, session: &Session) -> ExitCode {
    const TROUBLE: u8 = 2;
    let diff = match compare(args, session) {
        Ok(diff) => diff,
        Err(error) => {
            _ = report::failure(&error);
            return ExitCode::from(TROUBLE);
        }
    };
    let printed = match (args.json, args.stat) {
        (true, _) => print_json(&json!({
            "identical": diff.is_empty(),
            "changes": Vec::from_iter(diff.changes.iter().map(|change| to_json(change, !args.stat))),
        })),
        (_, true) => print_stat(&diff),
        _ => print_diff(&diff),
    };
    // A closed pipe does not change the answer.
    match printed.map_err(|error| report::failure(&error)) {
        Err(status) if status != ExitCode::SUCCESS => ExitCode::from(TROUBLE),
        _ => ExitCode::from(u8::from(!diff.is_empty())),
    }
}

fn compare(args: &Args, session: &Session) -> Result<Diff> {
    ensure!(args.old != *"-" || args.new != *"-", "only one of the two modules can be read from standard input");
    let options = DiffOptions { debug_info: args.debug_info, functions: parse_globs(&args.functions)? };
    let read = |path| session.read(&args.read.open(path)?);
    let (old, new) = rayon::join(|| read(&args.old), || read(&args.new));
    let (old, new) = (old?, new?);
    let has_match = |selection: &irgraft::passes::Selection| {
        [&old, &new].iter().any(|module| {
            module.globals().any(|global| {
                module.global(global).as_function().is_some() && selection.includes(module.global_name(global))
            })
        })
    };
    ensure!(
        options.functions.as_ref().is_none_or(has_match),
        "no function matches `{}`",
        args.functions.join("` or `")
    );
    Ok(session.time_phase("diff", || irgraft::diff(&old, &new, &options)))
}

fn line_style(kind: LineKind) -> Style {
    match kind {
        LineKind::Heading => HEADING,
        LineKind::Context => Style::new(),
        LineKind::Removed => AnsiColor::Red.on_default(),
        LineKind::Added => AnsiColor::Green.on_default(),
        LineKind::Gap => FAINT,
    }
}

/// Prints `diff` on standard output, in color on a terminal.
pub fn print_diff(diff: &Diff) -> Result<()> {
    print(|out| {
        for (index, line) in diff.lines().enumerate() {
            let separator = if index > 0 && line.kind == LineKind::Heading { "\n" } else { "" };
            writeln!(out, "{separator}{}", paint(line_style(line.kind), &line))?;
        }
        Ok(())
    })
}

fn print_stat(diff: &Diff) -> Result<()> {
    let format_counts = |count_lines: &dyn Fn(LineKind) -> usize| {
        [LineKind::Removed, LineKind::Added]
            .map(|kind| format!("{:>7}", paint(line_style(kind), format!("{}{}", kind.prefix(), count_lines(kind)))))
            .concat()
    };
    print(|out| {
        for change in &diff.changes {
            writeln!(out, "{}  {}", format_counts(&|kind| change.line_count(kind)), change.title())?;
        }
        if !diff.is_empty() {
            let total = format_counts(&|kind| diff.changes.iter().map(|change| change.line_count(kind)).sum());
            writeln!(
                out,
                "{total}  {}",
                paint(HEADING, format_args!("in {}", pluralize(diff.changes.len(), "change")))
            )?;
        }
        Ok(())
    })
}

fn to_json(change: &Change, with_lines: bool) -> serde_json::Value {
    let status = match (&change.old_name, &change.new_name) {
        (None, _) => "added",
        (_, None) => "removed",
        _ => "changed",
    };
    let mut object = json!({
        "kind": change.kind.name(),
        "name": change.new_name.as_ref().or(change.old_name.as_ref()),
        "old_name": change.old_name,
        "status": status,
        "removed": change.line_count(LineKind::Removed),
        "added": change.line_count(LineKind::Added),
    });
    if with_lines {
        object["lines"] = change.lines.iter().map(ToString::to_string).collect();
    }
    object
}
