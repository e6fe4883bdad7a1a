//! A replacement for clang's driver that runs passes.
//!
//! Clang plans the jobs, and irgraft executes them with each compilation split where passes run. So options that
//! irgraft does not know still work. A command that compiles nothing is passed to clang.

mod clang;
mod compilation;
mod embed;
mod header;
mod hooks;
mod job;
mod link_inputs;
mod linker_script;
mod merge;
mod plan;
mod scratch;
mod single_file;
mod split;
mod whole_program;

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use bstr::ByteSlice;
use irgraft::ir::{ObjectFormat, Triple};
use irgraft::passes::{Pipeline, Stage, Step};

pub use self::clang::{Clang, Language};
use self::compilation::{Compilation, Stages, remove_output};
pub use self::header::get_include_directory;
pub use self::hooks::{Hooks, is_linker_input, resolve_hooks_path};
use self::job::{Job, join_option, matches_any};
use self::plan::{Plan, mark_for_planning, mark_optional};
pub use self::scratch::ScratchDirectory;
use crate::process::{Captured, ProcessRunner, Status};
use crate::report;
use crate::session::Session;

/// The options of `cc`, `c++`, `wrap` and `run`.
#[derive(clap::Args)]
pub struct DriverArgs {
    /// Passes to run, as 'name<key=value;flag>,name'; `irgraft passes` lists them
    #[arg(short, long, value_name = "LIST", required_unless_present = "embed_bitcode")]
    pub passes: Vec<String>,

    /// The clang to use [default: `clang` on PATH, or else the newest `clang-N`]
    #[arg(long, value_name = "PATH", env = "IRGRAFT_CLANG")]
    pub clang: Option<OsString>,

    /// A source, object or library that is added to every link, and that no pass changes
    #[arg(long, value_name = "FILE")]
    pub hooks: Vec<PathBuf>,

    /// Run all passes after the optimizer
    #[arg(long)]
    pub optimized: bool,

    /// Store each file's bitcode in its object, so that `irgraft link` can extract it from the linked program
    #[arg(long)]
    pub embed_bitcode: bool,

    /// Run the passes once, at link time, on the merged module of each executable or shared library
    #[arg(long)]
    pub whole_program: bool,

    /// Print what each pass did, and what it skipped or treated specially, with the reason
    #[arg(long)]
    pub explain: bool,
}

impl DriverArgs {
    /// Returns the command-line arguments that select these options in any working directory, with `clang`.
    pub fn to_args(&self, clang: &Clang) -> Result<Vec<OsString>> {
        let Self { passes, clang: _, hooks, optimized, embed_bitcode, whole_program, explain } = self;
        let mut args = vec!["--clang".into(), clang.path().into()];
        args.extend(passes.iter().flat_map(|list| ["-p".into(), list.into()]));
        for path in hooks {
            args.extend(["--hooks".into(), resolve_hooks_path(path)?.into()]);
        }
        let flags = [
            (optimized, "--optimized"),
            (embed_bitcode, "--embed-bitcode"),
            (whole_program, "--whole-program"),
            (explain, "--explain"),
        ];
        args.extend(flags.into_iter().filter(|(is_set, _)| **is_set).map(|(_, flag)| flag.into()));
        Ok(args)
    }
}

/// Runs clang commands with passes.
pub struct Driver<'a> {
    args: &'a DriverArgs,
    session: Session,
    pub pipeline: Pipeline,
    clang: Clang,
    pub scratch: ScratchDirectory,
    /// The directory that contains `irgraft.h`.
    include_directory: PathBuf,
    runner: &'a ProcessRunner,
}

/// A command for clang's driver: the user's arguments, and those that irgraft adds.
#[derive(Clone)]
struct Invocation<'a> {
    language: Language,
    /// Arguments that precede the user's, which override them.
    defaults: Vec<OsString>,
    user_args: &'a [OsString],
    /// Linker inputs, which follow the user's so that archives resolve their references.
    link_args: Vec<OsString>,
}

impl Invocation<'_> {
    /// Returns the job that runs `clang`, with each group of added arguments passed through `mark`.
    fn to_job(&self, clang: &Clang, mark: fn(&[OsString]) -> Vec<OsString>) -> Job {
        // After `--`, clang would take `link_args` for file names.
        let user_args = self.user_args.iter().filter(|arg| self.link_args.is_empty() || *arg != "--");
        let job = clang.create_job(self.language).with_args(mark(&self.defaults)).with_args(user_args);
        if self.link_args.is_empty() { job } else { job.with_args(mark(&self.link_args)) }
    }

    fn with_default(&self, arg: &str) -> Self {
        Self { defaults: [&[arg.into()], &self.defaults[..]].concat(), ..self.clone() }
    }

    /// Returns the file that `-MJ` names.
    fn get_compilation_database(&self) -> Option<PathBuf> {
        let index = self.user_args.iter().rposition(|arg| matches_any(arg, &["-MJ*"]))?;
        match &self.user_args[index].as_encoded_bytes()["-MJ".len()..] {
            [] => self.user_args.get(index + 1).map(PathBuf::from),
            joined_value => Some(joined_value.to_path_lossy().into_owned()),
        }
    }

    fn is_verbose(&self) -> bool {
        self.user_args.iter().any(|arg| matches_any(arg, &["-v", "--verbose"]))
    }
}

/// Returns whether clang would color its messages. It cannot tell by itself, since they are captured.
fn should_use_color() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty() && value != "dumb");
    io::stderr().is_terminal() && is_set("TERM") && !is_set("NO_COLOR")
}

impl<'a> Driver<'a> {
    pub fn new(args: &'a DriverArgs, session: &Session, runner: &'a ProcessRunner) -> Result<Self> {
        let (pipeline, clang) = (session.pipeline(&args.passes)?, Clang::find(args.clang.as_deref())?);
        let scratch = ScratchDirectory::new()?;
        let include_directory = header::get_include_directory(scratch.path())?;
        let session = Session { quiet: session.quiet || !args.explain, ..session.clone() };
        Ok(Self { args, session, pipeline, clang, scratch, include_directory, runner })
    }

    /// Returns the work that is added to the compilation of each source file.
    fn get_file_stages(&self) -> Stages<'_> {
        if !self.args.whole_program {
            return self.get_pass_stages();
        }
        let stage = if self.args.optimized { Stage::AfterOptimisation } else { Stage::BeforeOptimisation };
        Stages { embedded: Some(stage), ..Stages::default() }
    }

    /// Returns the work that is added to the compilation in which the passes run.
    fn get_pass_stages(&self) -> Stages<'_> {
        let runs_first = |step: &&Step| !self.args.optimized && step.info.stage == Stage::BeforeOptimisation;
        let (before_optimizer, after_optimizer): (_, Vec<_>) = self.pipeline.steps().iter().partition(runs_first);
        let last_stage = match self.args.optimized || !after_optimizer.is_empty() {
            true => Stage::AfterOptimisation,
            false => Stage::BeforeOptimisation,
        };
        Stages { before_optimizer, after_optimizer, embedded: self.args.embed_bitcode.then_some(last_stage) }
    }

    /// Does what clang would do with `user_args`, and runs the passes on everything that it compiles.
    pub fn build(&self, language: Language, user_args: &[OsString]) -> Result<Status> {
        let unchanged = self.clang.create_job(Language::C).with_args(user_args);
        if unchanged.is_internal() {
            return self.run_job(&unchanged);
        }
        if user_args.iter().any(|arg| arg == "-###") {
            return self.run_job(&self.clang.create_job(language).with_args(user_args));
        }
        let mut defaults = vec![join_option("-idirafter", &self.include_directory)];
        defaults.extend(should_use_color().then(|| "-fcolor-diagnostics".into()));
        let mut invocation = Invocation { language, defaults, user_args, link_args: Vec::new() };
        if let Some(status) = self.try_single_file(&invocation.to_job(&self.clang, mark_optional), user_args)? {
            return Ok(status);
        }

        let mut plan = self.create_plan(&invocation)?;
        let needs_plan = plan.jobs.iter().any(|job| job.generates_code() || self.is_whole_program_link(job));
        if let Some(link) = plan.link().filter(|link| !link.is_partial_link()) {
            let is_supported =
                !self.args.whole_program || Triple::new(&plan.triple).object_format() == ObjectFormat::Elf;
            ensure!(is_supported, "`--whole-program` needs an ELF target, and the target is `{}`", plan.triple);
            invocation.link_args = self.get_hook_args(&plan.triple, link)?;
            let pass_args = self.pipeline.steps().iter().flat_map(|step| step.pass.link_arguments(&plan.triple));
            invocation.link_args.extend(pass_args.map(OsString::from));
            if needs_plan && !invocation.link_args.is_empty() {
                plan = self.create_plan(&invocation)?;
            }
        }
        if !needs_plan {
            return self.run_job(&invocation.to_job(&self.clang, mark_optional));
        }
        let _ = io::stderr().write_all(&plan.messages(invocation.is_verbose()));
        if plan.has_error {
            return Ok(Status::FAILURE);
        }
        self.write_compilation_database(&invocation)?;
        self.execute_plan(&plan, &invocation)
    }

    fn is_whole_program_link(&self, job: &Job) -> bool {
        self.args.whole_program && job.is_link && !job.is_partial_link()
    }

    fn create_plan(&self, invocation: &Invocation<'_>) -> Result<Plan> {
        let job = invocation.with_default("-###").to_job(&self.clang, mark_for_planning);
        let Captured { status, stderr } = self.spawn_job(&job, |command| {
            command.env(if cfg!(windows) { "TMP" } else { "TMPDIR" }, self.scratch.path());
            self.runner.capture_stderr(command.stdin(Stdio::null()).stdout(Stdio::null()))
        })?;
        let plan = Plan::parse(&stderr, status);
        let is_clang = plan.jobs.is_empty() || !plan.triple.is_empty();
        ensure!(is_clang, "`{}` is not clang: it prints no target for `-###`", self.clang);
        Ok(plan)
    }

    /// Writes the file that `-MJ` names. Clang does that while it plans, except under `-###`.
    fn write_compilation_database(&self, invocation: &Invocation<'_>) -> Result<()> {
        let Some(path) = invocation.get_compilation_database() else { return Ok(()) };
        let run_clang = |extra_args: &[&str]| {
            let job = self.clang.create_job(invocation.language).with_args(extra_args).with_args(invocation.user_args);
            self.spawn_job(&job, |command| {
                self.runner.capture_stderr(command.stdin(Stdio::null()).stdout(Stdio::null()))
            })
        };
        // Clang 14 has no `-fdriver-only`.
        if !run_clang(&["-fdriver-only"])?.status.is_success() {
            run_clang(&[])?;
        }
        let entries = std::fs::read(&path).with_context(|| format!("clang wrote no `{}` for `-MJ`", path.display()))?;
        Ok(std::fs::write(&path, entries.replace("\"-fdriver-only\", ", ""))?)
    }

    /// Runs the jobs of `plan` as clang does: a failure skips only the jobs that depend on its output.
    fn execute_plan(&self, plan: &Plan, invocation: &Invocation<'_>) -> Result<Status> {
        let (mut first_failure, mut missing_outputs) = (None, Vec::new());
        for job in &plan.jobs {
            if job.args.iter().any(|arg| missing_outputs.contains(&arg.as_os_str())) {
                missing_outputs.extend(job.output());
                continue;
            }
            if invocation.is_verbose() {
                report::line(job);
            }
            let result = match job.generates_code() {
                true => Compilation::new(self, job.clone(), self.get_job_stages(job, plan)).run(),
                false if self.is_whole_program_link(job) => self.link_whole_program(job, invocation),
                false => self.run_job(job),
            };
            if matches!(result, Ok(Status::SUCCESS)) {
                continue;
            }
            // As with clang, the output of an earlier build does not survive a failure.
            remove_output(job);
            missing_outputs.extend(job.output().filter(|&output| output != "-"));
            let status = result?;
            if !job.is_internal() {
                self.report_tool_failure(job, status, invocation)?;
            }
            first_failure.get_or_insert(status);
        }
        Ok(first_failure.unwrap_or(Status::SUCCESS))
    }

    /// Returns the stages that belong to `job`. Under options such as `-save-temps`, `plan` has a job for each stage.
    fn get_job_stages(&self, job: &Job, plan: &Plan) -> Stages<'_> {
        let feeds = |producer: &Job, consumer: &Job| {
            !std::ptr::eq(producer, consumer)
                && producer.output().is_some_and(|path| path != "-" && consumer.input() == Some(path))
        };
        let compilations = || plan.jobs.iter().filter(|other| other.generates_code());
        let mut stages = self.get_file_stages();
        if compilations().any(|other| feeds(other, job)) {
            stages.before_optimizer.clear();
        }
        if compilations().any(|other| feeds(job, other)) {
            stages.after_optimizer.clear();
            stages.embedded = None;
        }
        stages
    }

    /// Prints the error with which clang reports that the linker or assembler `job` exited with `status`.
    fn report_tool_failure(&self, job: &Job, status: Status, invocation: &Invocation<'_>) -> Result<()> {
        // The prefix and the colors depend on clang's version and name, so they are copied from another error.
        let color_args =
            invocation.defaults.iter().chain(invocation.user_args).filter(|arg| {
                matches_any(arg, &["-fcolor-diagnostics", "-fno-color-diagnostics", "-fdiagnostics-color*"])
            });
        let template = self.capture_job(&self.clang.create_job(invocation.language).with_args(color_args))?.stderr;
        let tool = if job.is_link { "linker" } else { "assembler" };
        let message = format!("{tool} command failed with {status} (use -v to see invocation)");
        let _ = io::stderr().write_all(&template.replace("no input files", message));
        Ok(())
    }

    /// Runs `job` with this process's standard output and standard error.
    fn run_job(&self, job: &Job) -> Result<Status> {
        self.spawn_job(job, |command| self.runner.run(command))
    }

    /// Runs `job` and captures its standard error.
    fn capture_job(&self, job: &Job) -> Result<Captured> {
        self.spawn_job(job, |command| self.runner.capture_stderr(command))
    }

    /// Calls `run` with the command for `job`. If the arguments exceed the system's limit, uses a response file.
    fn spawn_job<T>(&self, job: &Job, run: impl Fn(&mut Command) -> Result<T>) -> Result<T> {
        let run_with_args = |args: &[OsString]| {
            let mut command = Command::new(&job.program);
            if let Some(path) = &job.stdin {
                command.stdin(std::fs::File::open(path)?);
            }
            run(command.args(args))
        };
        let is_too_long = |error: &anyhow::Error| {
            error.downcast_ref::<io::Error>().is_some_and(|cause| cause.kind() == io::ErrorKind::ArgumentListTooLong)
        };
        self.session.time_phase(if job.is_link { "link" } else { "clang" }, || match run_with_args(&job.args) {
            Err(error) if is_too_long(&error) => {
                run_with_args(&[join_option("@", self.scratch.write_file("arguments", job.to_response_file())?)])
            }
            result => result,
        })
    }
}
