//! `irgraft passes`

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use clap::builder::styling::Style;
use irgraft::passes::{OptionInfo, Stage};

use crate::session::Session;

/// List the passes and their options
#[derive(clap::Args)]
pub struct Args {}

fn format_usage(option: &OptionInfo<String>) -> String {
    option.value.as_ref().map_or_else(|| option.name.clone(), |placeholder| format!("{}={placeholder}", option.name))
}

pub fn run(_: Args, session: &Session) -> Result<ExitCode> {
    let (mut out, bold) = (anstream::stdout().lock(), Style::new().bold());
    let width = session
        .passes
        .iter()
        .flat_map(|pass| &pass.options)
        .map(|option| format_usage(option).len())
        .max()
        .unwrap_or(0);
    for pass in session.passes.iter() {
        let stage = if pass.stage == Stage::AfterOptimisation { " (in a build, after optimization)" } else { "" };
        writeln!(out, "{bold}{}{bold:#}: {}{stage}", pass.name, pass.about)?;
        for option in &pass.options {
            let default = option.default.as_ref().map(|default| format!(" [default: {default:?}]")).unwrap_or_default();
            writeln!(out, "    {:width$}  {}{default}", format_usage(option), option.about)?;
        }
        writeln!(out)?;
    }
    writeln!(
        out,
        "Write them as -p 'name<key=value;flag>,name', with double quotes around a value that contains ; , or >"
    )?;
    Ok(ExitCode::SUCCESS)
}
