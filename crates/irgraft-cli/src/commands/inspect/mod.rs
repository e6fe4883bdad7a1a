//! `irgraft inspect`: one file for each view.

mod call_paths;
mod calls;
mod cfg;
mod def_use;
mod dominators;
mod globals;
mod graphviz;
mod instructions;
mod layout;
pub mod names;
mod padding;
mod sections;
mod stats;
mod tree;
mod tree_writer;
mod uses;

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use irgraft::ir::{Function, Module};
use irgraft::passes::Selection;
use rayon::prelude::*;

use crate::report::Usage;
use crate::session::{ReadArgs, Session};

/// Show a module's structure, uses, graphs and struct layouts
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    view: View,
}

#[derive(clap::Subcommand)]
enum View {
    Tree(tree::Args),
    Stats(stats::Args),
    Uses(uses::Args),
    Globals(globals::Args),
    Dominators(dominators::Args),
    Cfg(cfg::Args),
    Calls(calls::Args),
    DefUse(def_use::Args),
    Layout(layout::Args),
    Padding(padding::Args),
}

pub fn run(args: Args, session: &Session) -> Result<ExitCode> {
    match args.view {
        View::Tree(args) => tree::run(args, session)?,
        // `stats` takes many files and continues after an error, so it has its own exit status.
        View::Stats(args) => return stats::run(args, session),
        View::Uses(args) => uses::run(args, session)?,
        View::Globals(args) => globals::run(args, session)?,
        View::Dominators(args) => dominators::run(args, session)?,
        View::Cfg(args) => cfg::run(args, session)?,
        View::Calls(args) => calls::run(args, session)?,
        View::DefUse(args) => def_use::run(args, session)?,
        View::Layout(args) => layout::run(args, session)?,
        View::Padding(args) => padding::run(args, session)?,
    }
    Ok(ExitCode::SUCCESS)
}

/// The options that every view accepts.
#[derive(clap::Args)]
pub struct ViewArgs {
    /// Print JSON
    #[arg(long)]
    pub json: bool,

    /// Show only functions whose plain or demangled name matches; it may repeat
    #[arg(long = "function", short, value_name = "GLOB")]
    pub functions: Vec<String>,

    #[command(flatten)]
    pub read: ReadArgs,
}

/// Compiles the `globs` of an option that may repeat, or returns `None` if there are none.
pub fn parse_globs(globs: &[String]) -> Result<Option<Selection>> {
    let selection = Selection::new(globs.iter().map(String::as_str), []).map_err(|error| Usage(error.to_string()))?;
    Ok((!globs.is_empty()).then_some(selection))
}

impl ViewArgs {
    pub fn selection(&self) -> Result<Selection> {
        Ok(parse_globs(&self.functions)?.unwrap_or_default())
    }

    /// Returns the defined functions that `--function` selects. It is an error if the globs match none.
    pub fn select<'m>(&self, module: &'m Module) -> Result<Vec<Function<'m>>> {
        let selection = self.selection()?;
        let functions: Vec<_> = module.functions().filter(|function| selection.includes(function.name())).collect();
        self.require_match(!functions.is_empty()).map(|()| functions)
    }

    /// Returns an error if `--function` was given and `has_matched` is false.
    pub fn require_match(&self, has_matched: bool) -> Result<()> {
        let globs = self.functions.join("` or `");
        anyhow::ensure!(self.functions.is_empty() || has_matched, "no defined function matches `{globs}`");
        Ok(())
    }

    /// Prints `view` as JSON or as text.
    pub fn show(&self, view: &(impl serde::Serialize + Display)) -> Result<()> {
        if self.json { print_json(view) } else { print(|out| Ok(write!(out, "{view}")?)) }
    }
}

/// The arguments of a view of one module.
#[derive(clap::Args)]
pub struct ModuleArgs {
    /// Text, bitcode, or an object file with bitcode in it; `-` is standard input
    pub input: PathBuf,

    #[command(flatten)]
    pub view: ViewArgs,
}

impl ModuleArgs {
    pub fn read(&self, session: &Session) -> Result<crate::session::LoadedModule> {
        session.read(&self.view.read.open(&self.input)?)
    }

    /// Reads the module, but of bitcode only the bodies that `--function` selects.
    ///
    /// A view that prints instructions cannot use this: metadata and attribute numbers depend on every body.
    pub fn read_selected(&self, session: &Session) -> Result<crate::session::LoadedModule> {
        let selection = self.view.selection()?;
        session.read_selected(&self.view.read.open(&self.input)?, |module, functions| {
            functions.par_iter().copied().filter(|&function| selection.includes(module.global_name(function))).collect()
        })
    }
}

/// Calls `print` with buffered standard output, then flushes it.
pub fn print(print: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    print(&mut out)?;
    Ok(out.flush()?)
}

/// Prints `value` as one line of JSON.
pub fn print_json(value: &impl serde::Serialize) -> Result<()> {
    print(|out| {
        serde_json::to_writer(&mut *out, value)?;
        Ok(writeln!(out)?)
    })
}

/// Returns `style` if standard output supports colour, and the plain style otherwise.
pub fn style(style: clap::builder::styling::Style) -> clap::builder::styling::Style {
    static COLOUR: std::sync::LazyLock<bool> =
        std::sync::LazyLock::new(|| anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never);
    if *COLOUR { style } else { Default::default() }
}
