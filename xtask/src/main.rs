//! irgraft's benchmarks. docs/performance.md has the method and the current figures.

mod bench;
mod corpus;
mod growth;
mod intrinsics;
mod operations;
mod process;
mod runtime;
mod wide;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use clap::Parser;
use irgraft::ir::LlvmVersion;

/// irgraft's benchmarks. They need Linux, and the Debian packages in docs/performance.md.
#[derive(Parser)]
struct CommandLine {
    #[command(subcommand)]
    task: Task,

    /// Where the corpus is, or is to be built
    #[arg(long, global = true, default_value_os_t = repository().join("target/corpus"))]
    corpus: PathBuf,

    /// Time this binary, and do not build one
    #[arg(long, global = true)]
    binary: Option<PathBuf>,

    /// How often to run each thing; the best counts
    #[arg(long, global = true, default_value_t = 5)]
    runs: usize,

    /// Run only the modules or cases whose names contain one of these
    #[arg(long, global = true, value_delimiter = ',')]
    only: Vec<String>,
}

#[derive(clap::Subcommand)]
enum Task {
    /// Time irgraft beside LLVM 22 and uftrace on real programs, as a process and as a library
    Bench(bench::Args),
    /// Time every pass and view beside the reading of the module's text
    Wide,
    /// Measure how time and memory grow on modules that are extreme in one dimension
    Growth,
    /// Regenerate the IR and the assembly of the C run time in irgraft-passes, with LLVM 14
    Runtime,
    /// Build the inputs of the benchmark of `link`
    #[command(hide = true)]
    PrepareLink,
    /// Regenerate the intrinsic tables of irgraft-ir
    Intrinsics {
        /// The libLLVM shared library of each supported version, oldest first
        #[arg(required = true, num_args = (LlvmVersion::NEWEST.major() - LlvmVersion::OLDEST.major() + 1) as usize)]
        libraries: Vec<PathBuf>,
    },
}

/// The settings that every benchmark shares.
struct Config {
    irgraft: PathBuf,
    runs: usize,
    only: Vec<String>,
    scratch: tempfile::TempDir,
}

impl Config {
    /// Returns whether `--only` selects the module or case `name`.
    fn selects(&self, name: &str) -> bool {
        self.only.is_empty() || self.only.iter().any(|part| name.contains(part))
    }
}

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is in the repository")
}

fn build_irgraft() -> Result<PathBuf> {
    let arguments = ["build", "--quiet", "--release", "--package", "irgraft-cli"];
    process::output(Command::new(env!("CARGO")).args(arguments).current_dir(repository()))?;
    Ok(std::env::current_exe()?.with_file_name("irgraft"))
}

fn main() -> Result<()> {
    let CommandLine { task, corpus, binary, runs, only } = CommandLine::parse();
    if let Task::Runtime = task {
        return runtime::regenerate();
    }
    if let Task::Intrinsics { libraries } = &task {
        let scratch = tempfile::tempdir()?;
        return Ok(intrinsics::generate(repository(), scratch.path(), LlvmVersion::OLDEST.major(), libraries)?);
    }
    let config = Config { irgraft: binary.map_or_else(build_irgraft, Ok)?, runs, only, scratch: tempfile::tempdir()? };
    match task {
        Task::Intrinsics { .. } | Task::Runtime => unreachable!("handled before the benchmark setup"),
        Task::Bench(args) => bench::run(&args, &config, &corpus::build(&corpus, |name| config.selects(name))?, &corpus),
        Task::Wide => wide::run(&config, &corpus::build(&corpus, |name| config.selects(name))?),
        Task::PrepareLink => bench::link::prepare(&config, &corpus),
        Task::Growth => growth::run(&config, &corpus),
    }
}
