//! `irgraft generate`

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use bstr::ByteSlice;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::session::Session;

/// Generate shell completions or man pages
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    artifact: Artifact,
}

#[derive(clap::Subcommand)]
enum Artifact {
    /// Print completions for a shell
    Completions { shell: Shell },
    /// Write a man page for each command into a directory
    Man {
        /// The output directory
        directory: PathBuf,
    },
}

fn generate_completions(shell: Shell, command: &mut clap::Command, name: &str) -> Vec<u8> {
    // The generator's script for bash loses its subcommands if the name has a hyphen.
    let identifier = if shell == Shell::Bash { name.replace('-', "_") } else { name.to_owned() };
    // It also panics if its output fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, command, &identifier, &mut script);
    script.replace(format!("-o default {identifier}\n"), format!("-o default {name}\n"))
}

pub fn run(args: Args, session: &Session) -> Result<ExitCode> {
    let name = session.program_name.clone();
    let mut command = crate::CommandLine::command().bin_name(&name).display_name(&name);
    match args.artifact {
        Artifact::Completions { shell } => io::stdout().write_all(&generate_completions(shell, &mut command, &name))?,
        Artifact::Man { directory } => std::fs::create_dir_all(&directory)
            .and_then(|()| clap_mangen::generate_to(command, &directory))
            .with_context(|| format!("cannot write to `{}`", directory.display()))?,
    }
    Ok(ExitCode::SUCCESS)
}
