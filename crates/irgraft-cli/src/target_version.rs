//! `--to N`, for every command that writes a module.

use anyhow::{Context, Result};
use irgraft::ir::{LlvmVersion, Module};

use crate::report;
use crate::session::{RewriteChecks, Session};

/// The LLVM version of the output.
#[derive(clap::Args, Clone, Copy)]
pub struct TargetVersion {
    /// Convert the output to this LLVM version, 14 to 23
    #[arg(long, value_name = "N")]
    pub to: Option<LlvmVersion>,
}

impl TargetVersion {
    /// Converts the valid `module`, which came from the file `name`, prints the losses, and verifies the result.
    pub fn convert(self, module: &mut Module, name: &str, session: &Session, checks: RewriteChecks) -> Result<()> {
        let Some(version) = self.to else { return Ok(()) };
        let (converted, conversion) = session
            .time_phase("convert", || irgraft::convert(std::mem::take(module), version))
            .map_err(|error| anyhow::anyhow!("{name}: {error}"))?;
        *module = converted;
        if !checks.no_verify {
            let context = || format!("`{name}` is not valid in LLVM {version}, so nothing was written");
            session.time_phase("verify", || irgraft::verify(module)).with_context(context)?;
        }
        // A conversion that loses nothing is silent, like any other successful `convert`.
        if checks.explain || (!session.quiet && !conversion.losses.is_empty()) {
            report::line(format_args!("convert: {conversion}"));
        }
        conversion
            .losses
            .iter()
            .filter(|_| checks.explain)
            .for_each(|loss| report::line(format_args!("convert: {loss}")));
        Ok(())
    }
}

/// The options for the output of a command that runs no pass.
#[derive(clap::Args, Clone, Copy)]
pub struct ConversionArgs {
    #[command(flatten)]
    pub version: TargetVersion,

    /// Write the output without verifying it
    #[arg(long)]
    pub no_verify: bool,

    /// With `--to`, list what it weakened, by kind
    #[arg(long, requires = "to")]
    explain: bool,
}

impl ConversionArgs {
    /// Does what [`TargetVersion::convert`] does, with these options.
    pub fn convert(self, module: &mut Module, name: &str, session: &Session) -> Result<()> {
        self.version.convert(module, name, session, RewriteChecks { no_verify: self.no_verify, explain: self.explain })
    }
}
