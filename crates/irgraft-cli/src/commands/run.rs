//! `irgraft run`

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Result, bail, ensure};

use crate::driver::{Driver, DriverArgs, Language, is_linker_input};
use crate::process::ProcessRunner;
use crate::session::Session;

/// Compile C, C++ or IR with passes, and run it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  irgraft run -p 'announce<stream=stdout>' hello.c
  irgraft run -p count-calls -O2 --cflag=-std=c++20 main.cpp shapes.cpp -- input.txt")]
pub struct Args {
    #[command(flatten)]
    driver: DriverArgs,

    /// The optimization level
    #[arg(short = 'O', value_name = "LEVEL", default_value = "0")]
    level: String,

    /// One more argument for clang, such as `--cflag=-lz`
    #[arg(long, value_name = "FLAG", allow_hyphen_values = true)]
    cflag: Vec<OsString>,

    /// The program's files
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// The arguments for the program
    #[arg(value_name = "ARGS", last = true)]
    program_args: Vec<OsString>,
}

fn is_c_source(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "c" || extension == "i")
}

/// Returns the value of `-x` for `file`. `clang++` would compile C as C++, and recognizes only lowercase IR extensions.
fn get_input_language(file: &Path) -> &'static str {
    let is_ir = file.extension().is_some_and(|end| ["ll", "bc"].iter().any(|ir| end.eq_ignore_ascii_case(ir)));
    match () {
        () if is_c_source(file) => "c",
        () if is_ir => "ir",
        () => "none",
    }
}

impl Args {
    /// Rejects inputs that clang would pass to the linker silently.
    fn check_files(&self) -> Result<()> {
        if let Some(directory) = self.files.iter().find(|file| file.is_dir()) {
            bail!("`{}` is a directory; name the files in it, or use `irgraft cc` in its build", directory.display());
        }
        ensure!(
            !self.files.iter().all(|file| is_linker_input(file)),
            "passes do not run on objects and libraries such as `{}`; give source, or IR as .ll or .bc",
            self.files[0].display()
        );
        Ok(())
    }

    /// Returns the arguments for clang that build `program`. Debug info provides line numbers to passes.
    fn get_clang_args(&self, program: &Path) -> Vec<OsString> {
        let mut args = vec![format!("-O{}", self.level).into(), "-g".into(), "-Wno-override-module".into()];
        for file in &self.files {
            args.extend(["-x".into(), get_input_language(file).into(), file.into()]);
        }
        args.extend(["-o".into(), program.into()]);
        args.extend(self.cflag.iter().cloned());
        args.extend(["-lm", "-pthread"].into_iter().filter(|_| cfg!(unix)).map(Into::into));
        args
    }
}

pub fn run(args: &Args, session: &Session) -> Result<ExitCode> {
    args.check_files()?;
    ProcessRunner::supervise(|runner| {
        let driver = Driver::new(&args.driver, session, runner)?;
        let directory = driver.scratch.reserve_path("program");
        std::fs::create_dir(&directory)?;
        let name = args.files[0].file_stem().unwrap_or("a.out".as_ref());
        let program = directory.join(name).with_added_extension(std::env::consts::EXE_EXTENSION);
        // IR may have been compiled from C++, and so need the C++ library.
        let language = if args.files.iter().all(|file| is_c_source(file)) { Language::C } else { Language::Cxx };
        let status = driver.build(language, &args.get_clang_args(&program))?;
        if !status.is_success() {
            return Ok(status);
        }
        session.print_warnings(&driver.pipeline);
        runner.run(Command::new(&program).args(&args.program_args))
    })
}
