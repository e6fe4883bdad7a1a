//! Measures irgraft beside LLVM 22, and prints Markdown tables in which each figure is next to its peer's.

mod chart;
mod compile;
mod convert;
mod library;
pub mod link;
mod query;
mod rewrite;
mod trace;

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::Config;
use crate::corpus::Sample;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Section {
    /// `rewrite` beside opt, as text and as bitcode, with peak memory and the gain from threads
    Rewrite,
    /// Each operation of the library beside LLVM's, on one thread
    Library,
    /// `extract` and `inspect` of one function beside llvm-extract
    Query,
    /// `link` beside llvm-link, on the separate files of real programs
    Link,
    /// `convert --to` beside opt
    Convert,
    /// `trace` and `report` beside uftrace
    Trace,
    /// The CPU time to compile Lua through `cc` beside plain clang
    Compile,
}

#[derive(clap::Args)]
pub struct Args {
    /// The tables to print
    #[arg(long, value_delimiter = ',', default_value = "rewrite,library,query,link,convert,trace,compile")]
    sections: Vec<Section>,

    /// Draw the times of `rewrite` to this SVG file
    #[arg(long)]
    chart: Option<PathBuf>,
}

/// The ratios of each kind of measurement, one for each module that counts, in order of first insertion.
#[derive(Default)]
struct Summary(Vec<(String, Vec<f64>)>);

impl Summary {
    fn add(&mut self, label: &str, ratio: f64) {
        match self.0.iter_mut().find(|row| row.0 == label) {
            Some(row) => row.1.push(ratio),
            None => self.0.push((label.to_owned(), vec![ratio])),
        }
    }

    fn print(&self) {
        print_header(&["ratio", "geometric mean", "minimum", "maximum"]);
        for (label, ratios) in &self.0 {
            let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
            let [min, max] = [f64::min, f64::max].map(|select| ratios.iter().copied().fold(mean, select));
            println!("| {label} | {mean:.2} | {min:.2} | {max:.2} |");
        }
    }
}

/// Starts a table whose columns after the first are numeric.
fn print_header(columns: &[&str]) {
    println!("\n| {} |\n|---|{}", columns.join(" | "), "--:|".repeat(columns.len() - 1));
}

/// Returns whether a file of `megabytes` counts in the summary. A smaller one measures little but start-up.
fn is_large(megabytes: f64) -> bool {
    megabytes > 1.0
}

pub fn run(args: &Args, config: &Config, samples: &[Sample], directory: &Path) -> Result<()> {
    let mut summary = Summary::default();
    let is_selected = |section| args.sections.contains(&section);
    if is_selected(Section::Rewrite) {
        let text = rewrite::run(config, samples, "ll", &mut summary)?;
        let bitcode = rewrite::run(config, samples, "bc", &mut summary)?;
        if let Some(path) = &args.chart {
            std::fs::write(path, chart::draw(&[("Text to text", &text), ("Bitcode to bitcode", &bitcode)]))?;
        }
    }
    if is_selected(Section::Query) {
        query::run(config, samples, &mut summary)?;
    }
    if is_selected(Section::Link) {
        link::run(config, directory, &mut summary)?;
    }
    if is_selected(Section::Convert) {
        convert::run(config, samples, &mut summary)?;
    }
    if is_selected(Section::Trace) {
        trace::run(config, &mut summary)?;
    }
    if is_selected(Section::Compile) {
        compile::run(config, &mut summary)?;
    }
    // Last, since it grows this process, whose peak memory a child would inherit.
    if is_selected(Section::Library) {
        library::run(config, samples, directory, &mut summary)?;
    }
    summary.print();
    Ok(())
}
