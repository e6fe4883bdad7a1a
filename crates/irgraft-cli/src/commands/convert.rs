//! `irgraft convert`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use irgraft::Format;
use irgraft::ir::Module;

use crate::session::{ReadArgs, Session};
use crate::target_version::ConversionArgs;

/// Write a module as text or as bitcode, optionally for another LLVM version
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  irgraft convert app.bc\n  irgraft convert app.ll -o app.bc\n  irgraft convert app.bc --to 16 -o app16.bc"
)]
pub struct Args {
    #[command(flatten)]
    files: Files,

    #[command(flatten)]
    conversion: ConversionArgs,
}

/// The input and the output of one module.
#[derive(clap::Args)]
pub struct Files {
    /// Text, bitcode, or an object file with bitcode in it; `-` is standard input
    pub input: PathBuf,

    #[command(flatten)]
    pub output: OutputArgs,

    #[command(flatten)]
    pub read: ReadArgs,
}

/// The path and the format of an output module.
#[derive(clap::Args)]
pub struct OutputArgs {
    /// Where to write; it may be the input [default: standard output]
    #[arg(id = "output", short, long, value_name = "FILE", default_value = "-", hide_default_value = true)]
    pub path: PathBuf,

    /// The output's format [default: bitcode for .bc and .o, else text]
    #[arg(long, value_name = "FORMAT")]
    emit: Option<Emit>,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Emit {
    Ll,
    Bc,
}

impl OutputArgs {
    pub fn format(&self) -> Format {
        match self.emit {
            Some(Emit::Ll) => Format::Text,
            Some(Emit::Bc) => Format::Bitcode,
            None => Format::of_path(&self.path),
        }
    }
}

pub fn run(Args { files, conversion }: Args, session: &Session) -> Result<ExitCode> {
    let input = files.read.open(&files.input)?;
    let mut module = session.read(&input)?;
    let verify = |module: &Module| match conversion.no_verify {
        true => Ok(()),
        false => Ok(session.time_phase("verify", || input.verify(module, false))?),
    };
    let (path, format) = (&files.output.path, files.output.format());
    if conversion.version.to.is_some() {
        verify(&module)?;
        conversion.convert(&mut module, input.name(), session)?;
        session.write(&module, path, format)?;
    } else {
        session.write_if(&module, path, format, || verify(&module))?;
    }
    Ok(ExitCode::SUCCESS)
}
