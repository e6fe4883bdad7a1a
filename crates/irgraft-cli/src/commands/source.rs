//! `irgraft source`

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Snippet};
use anyhow::{Context, Result};
use bstr::ByteSlice;
use irgraft::source::{Diagnostic, Edit, Error, Flags, LineColumn, Placement, Source, SourceLocation};

use crate::report;
use crate::session::{Session, is_standard_output};

/// Show and edit C and C++ source through clang's syntax tree
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  irgraft source add-global app.c 'int **table' --before main --diff
  irgraft source clone app.c --at 9:3 --in-place -- -Iinclude
  irgraft source ast app.c --function main
  irgraft source type app.c main::argv

It needs libclang 14 or later; LIBCLANG_PATH chooses one.")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Add a declaration whose name is not yet in use
    AddGlobal {
        /// A C or C++ file
        file: PathBuf,
        /// Any declaration, such as 'int a = 0' or 'void (*hooks[4])(int)'
        declaration: String,
        /// Put it above this function [default: at the end of the file]
        #[arg(long, value_name = "FUNCTION")]
        before: Option<String>,
        /// Make it a local of this function
        #[arg(long = "in", value_name = "FUNCTION", conflicts_with = "before")]
        inside: Option<String>,
        #[command(flatten)]
        output: OutputArgs,
        #[command(flatten)]
        compiler: CompilerArgs,
    },
    /// Copy a statement, with fresh names for its labels and declarations
    Clone {
        /// A C or C++ file
        file: PathBuf,
        /// Where the statement starts; a column counts bytes
        #[arg(long, value_name = "LINE[:COLUMN]")]
        at: LineColumn,
        /// Put the copy before the statement or closing brace here [default: after the original]
        #[arg(long, value_name = "LINE[:COLUMN]")]
        to: Option<LineColumn>,
        #[command(flatten)]
        output: OutputArgs,
        #[command(flatten)]
        compiler: CompilerArgs,
    },
    /// Print the tree of a file's own code, with kinds, names, types and positions
    Ast {
        /// A C or C++ file
        file: PathBuf,
        /// Print only this function
        #[arg(long, value_name = "NAME")]
        function: Option<String>,
        /// Print JSON
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        compiler: CompilerArgs,
    },
    /// Print the layers of a declaration's type
    Type {
        /// A C or C++ file
        file: PathBuf,
        /// A variable, function, parameter, member or typedef, such as `table` or `main::argv`
        name: String,
        #[command(flatten)]
        compiler: CompilerArgs,
    },
}

#[derive(clap::Args)]
struct CompilerArgs {
    /// A compile_commands.json, or its directory [default: the nearest that lists the file, unless flags are given]
    #[arg(short = 'p', long, value_name = "PATH")]
    compile_commands: Option<PathBuf>,
    /// Compiler flags
    #[arg(last = true)]
    flags: Vec<String>,
}

#[derive(clap::Args)]
struct OutputArgs {
    /// Where to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the file
    #[arg(long, conflicts_with = "output")]
    in_place: bool,
    /// Print a unified diff instead of the result; -o and --in-place still write it
    #[arg(long)]
    diff: bool,
}

pub fn run(Args { action }: Args, session: &Session) -> Result<ExitCode> {
    let mut out = BufWriter::new(io::stdout().lock());
    if let Err(error) = run_action(action, session, &mut out) {
        match error.downcast_ref() {
            Some(Error::Rejected { location, reason }) => report_at(location, &reason.to_string(), None),
            Some(Error::DoesNotCompile(Diagnostic { location: Some(location), message })) => {
                let help = "the file must compile as it is; give its flags after `--`, or in compile_commands.json";
                report_at(location, message, Some(help));
            }
            _ => return Err(error),
        }
        return Ok(ExitCode::FAILURE);
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

fn run_action(action: Action, session: &Session, out: &mut impl Write) -> Result<()> {
    match action {
        Action::AddGlobal { file, declaration, before, inside, output, compiler } => {
            let placement = before.as_deref().map(Placement::Before).or(inside.as_deref().map(Placement::In));
            output.write(&compiler.read(file)?.add_global(&declaration, placement.unwrap_or_default())?, out)?;
        }
        Action::Clone { file, at, to, output, compiler } => {
            let source = compiler.read(file)?;
            let edit = source.clone_statement(at, to)?;
            output.write(&edit, out)?;
            for rename in edit.renames().iter().filter(|_| !session.quiet) {
                report::line(format_args!("`{}` is `{}` in the copy", rename.from, rename.to));
            }
        }
        Action::Ast { file, function, json, compiler } => {
            let tree = compiler.read(file)?.syntax_tree(function.as_deref())?;
            if json { tree.write_json(out)? } else { write!(out, "{tree}")? }
        }
        Action::Type { file, name, compiler } => {
            compiler.read(file)?.types_of(&name)?.iter().try_for_each(|found| write!(out, "{found}"))?;
        }
    }
    Ok(())
}

impl CompilerArgs {
    fn read(self, file: PathBuf) -> Result<Source, Error> {
        let known = match self.compile_commands {
            Some(database) => Flags::from_database(database, &file)?,
            None if self.flags.is_empty() => Flags::discover(&file)?,
            None => Flags::default(),
        };
        Source::read(file, known.with(self.flags))
    }
}

impl OutputArgs {
    fn write(&self, edit: &Edit, out: &mut impl Write) -> Result<()> {
        let result = edit.result();
        let named = self.output.as_deref().filter(|path| !is_standard_output(path));
        match named.or(self.in_place.then_some(result.path())) {
            Some(path) => irgraft::replace_file(path, |file| {
                file.write_all(result.text()).with_context(|| format!("cannot write `{}`", path.display()))
            })?,
            None if !self.diff => out.write_all(result.text())?,
            None => {}
        }
        if self.diff {
            edit.write_diff(out)?;
        }
        Ok(())
    }
}

/// Prints the error `message` with a snippet of its line, if the file has that line.
fn report_at(SourceLocation { path, position }: &SourceLocation, message: &str, help: Option<&str>) {
    let (name, text) = (path.display().to_string(), std::fs::read(path).unwrap_or_default());
    let line = text.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&text).lines().nth(position.line.saturating_sub(1));
    let halves = line.and_then(|line| line.split_at_checked(position.column.saturating_sub(1)));
    let snippet = halves.map(|(before, after)| {
        let before = before.to_str_lossy();
        let mark = AnnotationKind::Primary.span(before.len()..before.len());
        Snippet::source(before + after.to_str_lossy()).path(&name).line_start(position.line).annotation(mark)
    });
    let origin = snippet.is_none().then(|| Origin::path(&name).line(position.line).char_column(position.column));
    let group = Group::with_title(Level::ERROR.primary_title(message))
        .elements(origin)
        .elements(snippet)
        .elements(help.map(|help| Level::HELP.message(help)));
    report::group(group);
}
