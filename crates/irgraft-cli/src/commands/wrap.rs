//! `irgraft wrap`

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};

use crate::driver::{Clang, DriverArgs};
use crate::script::{get_fingerprint, write_script};
use crate::session::Session;

/// The LLVM tools that CMake searches for in the compiler's directory, for LTO and for C++ modules.
#[cfg(unix)]
const COMPANION_TOOLS: [&str; 3] = ["llvm-ar", "llvm-ranlib", "clang-scan-deps"];

/// Write `DIR/cc` and `DIR/c++`: compilers with the passes built in, for any build system
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  irgraft wrap -p 'inject<call=on_entry;args=name>' --hooks hooks.c tools
  CC=$PWD/tools/cc CXX=$PWD/tools/c++ cmake -B build")]
pub struct Args {
    #[command(flatten)]
    driver: DriverArgs,

    /// The output directory, which is created if it does not exist
    #[arg(value_name = "DIR")]
    directory: PathBuf,
}

/// Creates a symbolic link in `directory` to each of the [`COMPANION_TOOLS`] of `clang`. Regular files are kept.
#[cfg(unix)]
fn link_companion_tools(clang: &Clang, directory: &std::path::Path) -> Result<()> {
    for name in COMPANION_TOOLS {
        let (link, Some(tool)) = (directory.join(name), clang.find_tool(name)) else { continue };
        if link.canonicalize().ok() == tool.canonicalize().ok() || link.exists() && !link.is_symlink() {
            continue;
        }
        let _ = std::fs::remove_file(&link);
        std::os::unix::fs::symlink(tool, &link).with_context(|| format!("cannot create `{}`", link.display()))?;
    }
    Ok(())
}

pub fn run(Args { driver, directory }: Args, session: &Session) -> Result<ExitCode> {
    session.pipeline(&driver.passes)?;
    let (self_command, clang) = (session.get_self_command()?, Clang::find(driver.clang.as_deref())?);
    let options = driver.to_args(&clang)?;
    let preamble = format!(
        "# Written by irgraft {} ({}) for clang ({}).",
        env!("CARGO_PKG_VERSION"),
        get_fingerprint(self_command[0].as_ref())?,
        get_fingerprint(clang.path())?
    );

    std::fs::create_dir_all(&directory).with_context(|| format!("cannot create `{}`", directory.display()))?;
    for subcommand in ["cc", "c++"] {
        let words = [&self_command[..], &[OsString::from(subcommand)], &options].concat();
        write_script(&directory.join(subcommand), &preamble, &words)?;
    }
    #[cfg(unix)]
    link_companion_tools(&clang, &directory)?;
    Ok(ExitCode::SUCCESS)
}
