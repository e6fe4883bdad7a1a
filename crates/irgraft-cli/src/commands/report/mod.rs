//! `irgraft report`

mod filter;
mod flame_graph;
mod table;
mod timeline;

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, bail};
use indicatif::ProgressStyle;
use irgraft::passes::demangle;
use irgraft_profile::{Completeness, Profile, Subtrees, Trace, is_count_table, is_trace};

use self::filter::Filter;
use self::table::{SortKey, View};
use self::timeline::Timeline;
use crate::report::{self, Usage};
use crate::session::Session;

/// Show where a program spends its time, from the files of `trace` and `count-calls`
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  irgraft report irgraft.*.trace --top 20
  irgraft report app.trace --tree --function 'parser::*'
  irgraft report app.trace -o flame.svg
  irgraft report counts.* --json")]
pub struct Args {
    /// Traces and tables of counts, which are merged
    #[arg(required = true, value_name = "FILE")]
    inputs: Vec<PathBuf>,

    /// Print the call tree
    #[arg(long)]
    tree: bool,

    /// Show only functions that match; in a tree, a flame graph or a timeline, also their callees
    #[arg(short = 'f', long = "function", value_name = "GLOB")]
    functions: Vec<String>,

    /// Show only the first N functions, or in a tree the first N callees of each
    #[arg(long, value_name = "N")]
    top: Option<usize>,

    /// Sort the functions by this column
    #[arg(long, value_name = "COLUMN", default_value = "total", conflicts_with = "tree")]
    sort: SortKey,

    /// Print JSON
    #[arg(long)]
    json: bool,

    /// Write a flame graph to FILE.svg, or a timeline for Perfetto to FILE.pftrace
    #[arg(short, long, value_name = "FILE", conflicts_with_all = ["tree", "top", "sort", "json"])]
    output: Option<PathBuf>,
}

fn demangle_to_string(symbol: &[u8]) -> String {
    String::from_utf8_lossy(&demangle(symbol)).into_owned()
}

/// An input file, whose kind has been detected.
enum Input {
    Trace(Trace<File>),
    Counts(BufReader<File>),
}

impl Input {
    fn open(path: &Path) -> Result<Self> {
        let mut reader = BufReader::new(File::open(path)?);
        match reader.fill_buf()? {
            prefix if is_trace(prefix) => Ok(Self::Trace(Trace::open(reader.into_inner())?)),
            prefix if is_count_table(prefix) => Ok(Self::Counts(reader)),
            [] => bail!("the file is empty"),
            _ => bail!("malformed at byte offset 0: expected a trace, or a table of `count-calls`"),
        }
    }

    fn into_trace(self) -> Result<Trace<File>> {
        match self {
            Self::Trace(trace) => Ok(trace),
            Self::Counts(_) => bail!("a table of `count-calls` has no times or callers; record with `-p trace`"),
        }
    }
}

fn describe_incompleteness(completeness: Completeness) -> Option<String> {
    Some(match completeness {
        Completeness::Complete => return None,
        Completeness::Truncated { actual_size, expected_size } => {
            format!("is truncated at byte {actual_size} of {expected_size}, so later calls are missing")
        }
        Completeness::Stopped => {
            "stopped early because the file could not be extended, so later calls are missing".into()
        }
        _ => "has no end: the program crashed, was killed, called `_exit` or `exec`, or is still running".into(),
    })
}

/// Passes each of `paths` to `consume` in order, with a function that advances the progress bar by some bytes.
///
/// `consume` returns why the file is incomplete, if it is. Returns those warnings.
fn read_inputs(
    paths: &[PathBuf],
    session: &Session,
    mut consume: impl FnMut(Input, &dyn Fn(u64)) -> Result<Option<String>>,
) -> Result<Vec<String>> {
    let total_size = paths.iter().filter_map(|path| path.metadata().ok()).map(|metadata| metadata.len()).sum();
    const MIN_BYTES_WITH_PROGRESS: u64 = 16 << 20;
    let bar = session
        .create_progress_bar(total_size, total_size >= MIN_BYTES_WITH_PROGRESS)
        .with_style(ProgressStyle::with_template("{wide_bar} {bytes}/{total_bytes}")?)
        .with_finish(indicatif::ProgressFinish::AndClear);
    let mut warnings = Vec::new();
    for path in paths {
        let problem = Input::open(path).and_then(|input| consume(input, &|size| bar.inc(size)));
        let problem = problem.map_err(|error| anyhow!("cannot read `{}`: {error}", path.display()))?;
        warnings.extend(problem.map(|problem| format!("`{}` {problem}", path.display())));
    }
    Ok(warnings)
}

/// Merges the inputs. With `with_tree`, the profile has only the subtrees that `filter` selects.
fn build_profile(
    args: &Args,
    filter: &Filter<'_>,
    with_tree: bool,
    session: &Session,
) -> Result<(Profile, Vec<String>)> {
    let mut profile = Profile::new(demangle_to_string, with_tree);
    let mut warnings = read_inputs(&args.inputs, session, |input, advance| match input {
        Input::Counts(reader) if !with_tree => {
            Ok((!profile.add_counts(reader)?).then(|| "is truncated within its last line".into()))
        }
        input => {
            let mut trace = input.into_trace()?;
            let roots = (with_tree && !filter.patterns.is_empty()).then(|| filter.find_roots(&trace));
            profile.add_trace(&mut trace, roots.as_deref(), advance)?;
            Ok(describe_incompleteness(trace.completeness()))
        }
    })?;
    if let Some(count @ 1..) = profile.tree().map(|tree| tree.omitted_calls()) {
        warnings.push(format!("{count} calls exceed the depth or size of the tree; their callers include their time"));
    }
    filter.require_match(|| profile.functions().iter().any(|function| filter.includes(&function.symbol)))?;
    Ok((profile, warnings))
}

fn write_timeline(args: &Args, filter: &Filter<'_>, output: impl Write, session: &Session) -> Result<Vec<String>> {
    let mut timeline = Timeline::new(output);
    let warnings = read_inputs(&args.inputs, session, |input, advance| {
        let mut trace = input.into_trace()?;
        let roots = filter.find_roots(&trace);
        timeline.start_process(trace.process(), trace.functions());
        trace.replay(&mut Subtrees::new(&mut timeline, &roots), advance)?;
        Ok(describe_incompleteness(trace.completeness()))
    })?;
    filter.require_match(|| timeline.has_events())?;
    timeline.finish()?;
    Ok(warnings)
}

fn write_file(args: &Args, filter: &Filter<'_>, path: &Path, session: &Session) -> Result<Vec<String>> {
    let is_flame_graph = match path.extension().map(|extension| extension.to_ascii_lowercase()) {
        Some(extension) if extension == "svg" => true,
        Some(extension) if extension == "pftrace" => false,
        _ => return Err(Usage(format!("`-o {}` must end in `.svg` or `.pftrace`", path.display())).into()),
    };
    let mut warnings = Vec::new();
    irgraft::replace_file(path, |file| -> Result<()> {
        if is_flame_graph {
            let profile;
            (profile, warnings) = build_profile(args, filter, true, session)?;
            flame_graph::write(&profile, BufWriter::new(file))
                .with_context(|| format!("cannot write `{}`", path.display()))
        } else {
            warnings = write_timeline(args, filter, file, session)?;
            Ok(())
        }
    })?;
    Ok(warnings)
}

fn print_report(args: &Args, filter: &Filter<'_>, session: &Session) -> Result<Vec<String>> {
    let (profile, warnings) = build_profile(args, filter, args.tree, session)?;
    let view = View::new(&profile, args.sort, args.top, |symbol| args.tree || filter.includes(symbol));
    let mut output = BufWriter::new(io::stdout().lock());
    if args.json { view.write_json(&mut output, &warnings) } else { view.write_text(&mut output) }?;
    output.flush()?;
    Ok(warnings)
}

pub fn run(args: &Args, session: &Session) -> Result<ExitCode> {
    let filter = Filter::new(&args.functions)?;
    let warnings = match &args.output {
        Some(path) => write_file(args, &filter, path, session)?,
        None => print_report(args, &filter, session)?,
    };
    for warning in warnings.iter().filter(|_| !session.quiet) {
        report::line(format_args!("warning: {warning}"));
    }
    Ok(ExitCode::SUCCESS)
}
