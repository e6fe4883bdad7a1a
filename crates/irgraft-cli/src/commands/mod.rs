//! One file for each subcommand.

mod cargo;
mod cc;
mod convert;
mod diff;
mod extract;
mod generate;
pub mod inspect;
mod link;
mod passes;
mod report;
mod rewrite;
mod run;
#[cfg(feature = "source")]
mod source;
mod verify;
mod wrap;

use std::process::ExitCode;

use anyhow::Result;

use crate::driver::Language;
use crate::session::Session;

#[derive(clap::Subcommand)]
pub enum Command {
    Rewrite(rewrite::Args),
    Convert(convert::Args),
    Verify(verify::Args),
    Link(link::Args),
    Extract(extract::Args),
    Diff(diff::Args),
    Passes(passes::Args),
    Run(run::Args),
    /// Replace clang, and run passes on everything that it compiles
    Cc(cc::Args),
    /// Replace clang++, and run passes on everything that it compiles
    #[command(name = "c++")]
    Cxx(cc::Args),
    Wrap(wrap::Args),
    Report(report::Args),
    Cargo(cargo::Args),
    #[command(name = crate::cargo::WRAPPER_SUBCOMMAND, hide = true)]
    CargoWrapper(cargo::WrapperArgs),
    Inspect(inspect::Args),
    #[cfg(feature = "source")]
    Source(source::Args),
    Generate(generate::Args),
}

impl Command {
    pub fn run(self, session: &Session) -> Result<ExitCode> {
        match self {
            Self::Rewrite(args) => rewrite::run(args, session),
            Self::Convert(args) => convert::run(args, session),
            Self::Verify(args) => verify::run(args, session),
            Self::Link(args) => link::run(args, session),
            Self::Extract(args) => extract::run(args, session),
            Self::Diff(args) => Ok(diff::run(&args, session)),
            Self::Passes(args) => passes::run(args, session),
            Self::Run(args) => run::run(&args, session),
            Self::Cc(args) => cc::run(&args, Language::C, session),
            Self::Cxx(args) => cc::run(&args, Language::Cxx, session),
            Self::Wrap(args) => wrap::run(args, session),
            Self::Report(args) => report::run(&args, session),
            Self::Cargo(args) => cargo::run(&args, session),
            Self::CargoWrapper(args) => cargo::run_wrapper(&args, session),
            Self::Inspect(args) => inspect::run(args, session),
            #[cfg(feature = "source")]
            Self::Source(args) => source::run(args, session),
            Self::Generate(args) => generate::run(args, session),
        }
    }
}
