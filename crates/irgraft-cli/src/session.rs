//! The steps that commands share: read, run passes, verify, write.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};
use std::time::Instant;

use annotate_snippets::Level;
use anyhow::{Context, Result, anyhow};
use indicatif::{ProgressBar, ProgressDrawTarget};
use irgraft::ir::{Global, LlvmVersion, Module};
use irgraft::passes::{Pipeline, Registry, Step};
use irgraft::{Format, Input};

use crate::report::{self, Usage};

/// The settings that apply to every command.
#[derive(Clone)]
pub struct Session {
    /// The built-in passes, then the program's own.
    pub passes: Registry,
    pub time: bool,
    pub quiet: bool,
    /// Whether `--quiet` was given. The compiler drivers set `quiet` without it.
    pub hides_warnings: bool,
    /// The name of the program in completions and man pages.
    pub program_name: String,
    /// The program and leading arguments that start this command line in a new process. If it is empty, the current
    /// executable does.
    pub self_command: Vec<OsString>,
    /// Whether the process exits when the command ends, so that memory need not be freed.
    pub exits_after_command: bool,
}

/// The module that a command works on. It is leaked if the process is about to exit, which frees it faster.
pub struct LoadedModule {
    /// It is `None` only during drop.
    module: Option<Module>,
    is_leaked: bool,
}

impl Deref for LoadedModule {
    type Target = Module;

    fn deref(&self) -> &Module {
        self.module.as_ref().expect("the module is present until drop")
    }
}

impl DerefMut for LoadedModule {
    fn deref_mut(&mut self) -> &mut Module {
        self.module.as_mut().expect("the module is present until drop")
    }
}

impl Drop for LoadedModule {
    fn drop(&mut self) {
        if self.is_leaked {
            std::mem::forget(self.module.take());
        }
    }
}

/// The options for reading input.
#[derive(clap::Args, Clone, Copy, Default)]
pub struct ReadArgs {
    /// The LLVM that text input is for, 14 to 23, where the text leaves that open; this converts nothing
    #[arg(long, value_name = "N")]
    pub llvm: Option<LlvmVersion>,
}

/// Returns whether `path` names standard output, which must be appended to and never replaced.
pub fn is_standard_output(path: &Path) -> bool {
    ["-", "/dev/stdout", "/dev/fd/1"].iter().any(|name| path == *name)
}

/// Returns the errors of `input` if it is invalid, and otherwise `error`, which is then a bug in a pass.
fn prefer_input_error(input: &Input, error: anyhow::Error) -> anyhow::Error {
    input.parse().and_then(|reparsed| input.verify(&reparsed.module, false)).map_or_else(Into::into, |()| error)
}

impl ReadArgs {
    pub fn open(self, path: &Path) -> Result<Input, irgraft::Error> {
        let input = if path == "-" { Input::from_reader("<stdin>", io::stdin().lock()) } else { Input::open(path) };
        Ok(input?.for_version(self.llvm))
    }
}

impl Session {
    /// Returns a progress bar of `length` steps, which is drawn only if the work `is_long` and `--quiet` is not given.
    pub fn create_progress_bar(&self, length: u64, is_long: bool) -> ProgressBar {
        let target = if is_long && !self.quiet { ProgressDrawTarget::stderr() } else { ProgressDrawTarget::hidden() };
        ProgressBar::with_draw_target(Some(length), target)
    }

    pub fn pipeline(&self, lists: &[String]) -> Result<Pipeline> {
        // The message of a `PipelineError` includes that of its source, so the chain is not printed.
        Ok(self.passes.parse(lists).map_err(|error| Usage(error.to_string()))?)
    }

    /// Prints the warnings of `pipeline`, once it has run on every module of the program.
    pub fn print_warnings(&self, pipeline: &Pipeline) {
        for warning in pipeline.warnings().iter().filter(|_| !self.quiet) {
            report::line(format_args!("warning: {warning}"));
        }
    }

    /// Runs `work`. Under `--time`, prints its duration with the label `phase`.
    pub fn time_phase<T>(&self, phase: &str, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        if self.time {
            report::line(format_args!("{:>9.2} ms  {phase}", start.elapsed().as_secs_f64() * 1e3));
        }
        result
    }

    /// Parses `input` and prints its warnings.
    pub fn read(&self, input: &Input) -> Result<LoadedModule> {
        self.read_selected(input, |_, functions| functions.to_vec())
    }

    /// Like [`read`](Self::read), but decodes only the bitcode bodies that `select` returns.
    pub fn read_selected(
        &self,
        input: &Input,
        select: impl Fn(&Module, &[Global]) -> Vec<Global>,
    ) -> Result<LoadedModule> {
        let parsed = self.time_phase("read", || input.parse_selected(select))?;
        parsed.warnings.iter().filter(|_| !self.quiet).for_each(|warning| report::message(Level::WARNING, warning));
        Ok(self.adopt_module(parsed.module))
    }

    /// Wraps `module`, which lives until the command ends.
    pub fn adopt_module(&self, module: Module) -> LoadedModule {
        LoadedModule { module: Some(module), is_leaked: self.exits_after_command }
    }

    /// Returns the absolute path of a program, and the leading arguments, that start this command line again.
    pub fn get_self_command(&self) -> Result<Vec<OsString>> {
        let Some((program, args)) = self.self_command.split_first() else {
            return Ok(vec![std::env::current_exe().context("cannot find the path of this program")?.into()]);
        };
        let path = which::which(program).with_context(|| format!("cannot find the program `{}`", program.display()))?;
        Ok([&[std::path::absolute(path)?.into()], args].concat())
    }

    /// Runs `steps` on `module`, which was parsed from `input`, prints their reports, and verifies the result.
    pub fn rewrite<'a>(
        &self,
        input: &Input,
        module: &mut Module,
        steps: impl IntoIterator<Item = &'a Step>,
        checks: RewriteChecks,
    ) -> Result<()> {
        let files = self.run_passes(input, module, steps, checks)?;
        self.finish_rewrite(input, module, files, checks)
    }

    /// Runs `steps` on `module` and prints their reports. Returns the files that they generate.
    pub fn run_passes<'a>(
        &self,
        input: &Input,
        module: &mut Module,
        steps: impl IntoIterator<Item = &'a Step>,
        checks: RewriteChecks,
    ) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        let mut files = Vec::new();
        for step in steps {
            let name = &step.info.name;
            let pass_report = self
                .time_phase(name, || step.run(module))
                .map_err(|error| prefer_input_error(input, anyhow!("{}: {error}", input.name())))?;
            let prints_notes = !self.quiet || (pass_report.notes_are_warnings && !self.hides_warnings);
            let summary = [&pass_report.summary]
                .into_iter()
                .filter(|_| !self.quiet)
                .chain(pass_report.notes.iter().filter(|_| prints_notes))
                .filter(|line| !line.is_empty());
            for line in summary.chain(pass_report.explanations.iter().filter(|_| checks.explain)) {
                report::line(format_args!("{name}: {line}"));
            }
            files.extend(pass_report.files);
        }
        Ok(files)
    }

    /// Verifies `module`, on which passes have run, and then writes the `files` that they generated.
    pub fn finish_rewrite(
        &self,
        input: &Input,
        module: &Module,
        files: Vec<(PathBuf, Vec<u8>)>,
        checks: RewriteChecks,
    ) -> Result<()> {
        if !checks.no_verify {
            let context = || format!("the passes left `{}` invalid, so nothing was written", input.name());
            self.time_phase("verify", || irgraft::verify(module))
                .map_err(|errors| prefer_input_error(input, anyhow!(errors).context(context())))?;
        }
        for (path, contents) in files {
            irgraft::replace_file(&path, |file| {
                io::Write::write_all(file, &contents).with_context(|| format!("cannot write `{}`", path.display()))
            })?;
        }
        Ok(())
    }

    /// Writes `module` to `path` if `check` succeeds.
    ///
    /// A regular file is replaced only at the end, so there both run at once, and each fills the other's serial phases.
    pub fn write_if(
        &self,
        module: &Module,
        path: &Path,
        format: Format,
        check: impl FnOnce() -> Result<()> + Send,
    ) -> Result<()> {
        if self.time || is_standard_output(path) || path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return check().and_then(|()| self.write(module, path, format));
        }
        irgraft::replace_file(path, |file| {
            let (written, checked) = rayon::join(|| format.write(module, file, &path.display().to_string()), check);
            checked.and_then(|()| Ok(written?))
        })
    }

    /// Writes `module` to `path`, which may be `-`.
    pub fn write(&self, module: &Module, path: &Path, format: Format) -> Result<()> {
        let write = |out: &mut (dyn io::Write + Send), is_terminal: bool, name: &str| {
            if is_terminal && format == Format::Bitcode {
                return Err(Usage("bitcode is not written to a terminal; give `-o FILE`, or use a pipe".into()).into());
            }
            Ok(format.write(module, out, name)?)
        };
        self.time_phase("write", || match is_standard_output(path) {
            true => write(&mut io::stdout(), io::stdout().is_terminal(), "<stdout>"),
            false => {
                irgraft::replace_file(path, |file| write(&mut &*file, file.is_terminal(), &path.display().to_string()))
            }
        })
    }
}

/// The options that control verification and reporting in a rewrite.
#[derive(clap::Args, Clone, Copy, Default)]
pub struct RewriteChecks {
    /// Write the output without verifying it
    #[arg(long)]
    pub no_verify: bool,

    /// List what each pass skipped or treated specially, with the reason
    #[arg(long)]
    pub explain: bool,
}
