//! Runs one compilation, split at the points where passes run.
//!
//! ```text
//! source -- front end --> passes -- optimizer --> passes -- code generator --> object
//! ```
//!
//! Each arrow is the job that clang planned with another input, action or output. Arrows with no passes between them
//! are one run of clang.
//!
//! The parts that read bitcode have no source locations and no diagnostic pragmas, so their messages are never shown
//! for a compilation that succeeds. If they print anything, the unsplit job is run too, and supplies the messages and
//! the exit status.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, Result, bail};
use irgraft::ir::{LlvmVersion, Module};
use irgraft::passes::{BUILT_IN, Stage, Step, instrument};
use irgraft::{Format, Input};

use super::job::Job;
use super::{Driver, embed, split};
use crate::process::{Captured, Status};
use crate::report;
use crate::session::RewriteChecks;

/// A compilation and the work that irgraft adds to it.
pub struct Compilation<'a> {
    driver: &'a Driver<'a>,
    /// The `-cc1` job that clang planned.
    pub job: Job,
    /// The name of the input in messages.
    pub name: String,
    pub stages: Stages<'a>,
    /// Whether `--explain` has printed the reports of the passes that run after the optimizer.
    has_explained: Cell<bool>,
}

/// The passes of each stage of a compilation.
#[derive(Clone, Default)]
pub struct Stages<'a> {
    pub before_optimizer: Vec<&'a Step>,
    pub after_optimizer: Vec<&'a Step>,
    /// The stage whose result is embedded in the object.
    pub embedded: Option<Stage>,
}

impl Stages<'_> {
    /// Returns whether the compilation must stop at `stage`.
    pub fn stops_at(&self, stage: Stage) -> bool {
        self.embedded == Some(stage) || !self.steps_at(stage).is_empty()
    }

    pub fn is_empty(&self) -> bool {
        !self.stops_at(Stage::BeforeOptimisation) && !self.stops_at(Stage::AfterOptimisation)
    }

    /// Returns whether the compilation stops at no stage after `stage`.
    fn is_last(&self, stage: Stage) -> bool {
        stage == Stage::AfterOptimisation || !self.stops_at(Stage::AfterOptimisation)
    }

    fn steps_at(&self, stage: Stage) -> &[&Step] {
        match stage {
            Stage::BeforeOptimisation => &self.before_optimizer,
            Stage::AfterOptimisation => &self.after_optimizer,
        }
    }

    /// Returns the stage at which the first run of clang stops. The optimizer of an LTO job needs a run of its own.
    pub fn first_stop(&self, is_lto: bool) -> Stage {
        if is_lto || self.stops_at(Stage::BeforeOptimisation) {
            Stage::BeforeOptimisation
        } else {
            Stage::AfterOptimisation
        }
    }
}

/// A bitcode file on which the passes of a stage have run.
struct Bitcode {
    path: PathBuf,
    stage: Stage,
    version: Option<LlvmVersion>,
    /// Whether it differs from what clang produced.
    is_changed: bool,
}

/// Removes the output of `job` if it is a regular file.
pub fn remove_output(job: &Job) {
    if let Some(output) = job.output().filter(|&output| output != "-" && Path::new(output).is_file()) {
        let _ = std::fs::remove_file(output);
    }
}

impl<'a> Compilation<'a> {
    pub fn new(driver: &'a Driver<'a>, job: Job, mut stages: Stages<'a>) -> Self {
        // Under `-emit-llvm`, the output is the IR itself.
        if job.has_option(&["-emit-llvm", "-emit-llvm-bc"]) && !split::prepares_for_lto(&job) {
            stages.embedded = None;
        }
        let name = job.input().unwrap_or_default().to_string_lossy().into_owned();
        Self { driver, job, name, stages, has_explained: Cell::new(false) }
    }

    /// Runs the compilation, prints its messages, and returns its exit status.
    pub fn run(mut self) -> Result<Status> {
        let scratch = &self.driver.scratch;
        if self.stages.is_empty() {
            return self.driver.run_job(&self.job);
        }
        if self.name == "-" {
            // The unsplit job may have to read the source again.
            let path = scratch.reserve_path("stdin");
            std::io::copy(&mut std::io::stdin(), &mut std::fs::File::create(&path)?)?;
            self.job.stdin = Some(path);
        }
        let stage = self.stages.first_stop(split::prepares_for_lto(&self.job));
        let output = scratch.reserve_path("front-end.bc");
        let front_end = split::stop_at_bitcode(self.job.clone(), &output, stage == Stage::AfterOptimisation);
        let front_end = self.driver.capture_job(&front_end)?;
        // `-Xclang` may have selected an action with no output, such as `-ast-dump`.
        if !front_end.status.is_success() || !output.exists() {
            return Ok(front_end.replay());
        }
        self.finish(&front_end, std::fs::read(&output)?, stage, &self.job)
    }

    /// Continues from `bitcode`, which the run `front_end` produced at `stage`. `unsplit` performs the whole
    /// compilation without passes.
    pub fn finish(&self, front_end: &Captured, bitcode: Vec<u8>, stage: Stage, unsplit: &Job) -> Result<Status> {
        let bitcode =
            self.rewrite(Input::from_bytes(&self.name, bitcode), stage).inspect_err(|_| _ = front_end.replay())?;
        // A pipe cannot be read twice.
        if self.job.stdin.is_none() && !Path::new(&self.name).is_file() {
            front_end.replay();
            return Ok(self.run_back_end(&bitcode, false)?.replay());
        }
        let adds_nothing = self.stages.is_last(stage) && !bitcode.is_changed && self.stages.embedded.is_none();
        if adds_nothing && !split::is_exact_from_bitcode(&self.job) {
            return self.driver.run_job(unsplit);
        }
        // A stream can be written only once, so the back end must not run before the unsplit job.
        let is_stream = |output: &Path| output == "-" || output.metadata().is_ok_and(|metadata| !metadata.is_file());
        let writes_stream = self.job.output().map(Path::new).is_some_and(|path| path != "/dev/null" && is_stream(path));
        if !writes_stream
            && !self.job.has_option(split::REPORT_OPTIONS)
            && self.run_back_end(&bitcode, false)?.is_clean()
        {
            return Ok(front_end.replay());
        }
        let status = self.run_unsplit(unsplit, writes_stream)?.replay();
        if !status.is_success() {
            return Ok(status);
        }
        let back_end = self.run_back_end(&bitcode, true)?;
        if !back_end.status.is_success() {
            back_end.replay();
            report::line(format_args!("note: `{}` compiles without the passes, so they cause this error", self.name));
        }
        Ok(back_end.status)
    }

    /// Runs the passes and the back end on `input`, which is at `stage` and has no source to compile unsplit.
    pub fn compile_bitcode(&self, input: Input, stage: Stage) -> Result<()> {
        let back_end = self.run_back_end(&self.rewrite(input, stage)?, true)?;
        if !back_end.status.is_success() {
            bail!("clang failed with {} on the module of `{}`", back_end.replay(), self.name);
        }
        Ok(())
    }

    /// Runs `unsplit` for its messages and reports, and discards the code that it generates.
    fn run_unsplit(&self, unsplit: &Job, writes_stream: bool) -> Result<Captured> {
        let mut unsplit = unsplit.clone();
        if writes_stream {
            unsplit = unsplit.with_output(self.driver.scratch.reserve_path("unsplit"));
        }
        let captured =
            self.driver.spawn_job(&unsplit, |command| self.driver.runner.capture_stderr(command.stdout(Stdio::null())));
        remove_output(&self.job);
        captured
    }

    /// Runs the passes of `stage` on `input`, which clang produced.
    fn rewrite(&self, input: Input, stage: Stage) -> Result<Bitcode> {
        let mut bitcode = Bitcode { path: PathBuf::new(), stage, version: None, is_changed: false };
        let mut rewritten = None;
        let embeds = self.stages.embedded == Some(stage) && self.job.targets_elf();
        if embeds || !self.stages.steps_at(stage).is_empty() || split::prepares_for_lto(&self.job) {
            let mut module = self.driver.session.time_phase("read", || input.parse())?.module;
            bitcode.version = Some(module.features().version);
            let original = self.encode(&module)?;
            self.run_passes(&input, &mut module, stage)?;
            if embeds {
                let portable = self.encode(&module)?;
                embed::embed_bitcode(&mut module, &portable, &self.job, &self.driver.scratch)?;
            }
            if self.uses_precompiled_runtime(stage) {
                instrument::use_precompiled_runtime(&mut module)?;
            }
            let encoded = self.encode(&module)?;
            // Clang's own file has the order of the use lists, so unchanged code compiles as it does without irgraft.
            rewritten = (encoded != original).then_some(encoded);
        }
        bitcode.is_changed = rewritten.is_some();
        bitcode.path = self.driver.scratch.write_file("rewritten.bc", rewritten.as_deref().unwrap_or(input.bytes()))?;
        Ok(bitcode)
    }

    /// Returns whether the run time can become assembly after the passes of `stage`.
    fn uses_precompiled_runtime(&self, stage: Stage) -> bool {
        // Another pass may have changed the run time's functions.
        let is_built_in = |step: &Step| BUILT_IN.iter().any(|info| info.name == step.info.name);
        self.stages.is_last(stage)
            && self.driver.pipeline.steps().iter().all(is_built_in)
            && split::accepts_precompiled_runtime(&self.job)
    }

    fn encode(&self, module: &Module) -> Result<Vec<u8>> {
        let bytes = self.driver.session.time_phase("write", || Format::Bitcode.to_bytes(module));
        bytes.with_context(|| format!("cannot write the bitcode of `{}`", self.name))
    }

    fn run_passes(&self, input: &Input, module: &mut Module, stage: Stage) -> Result<()> {
        let is_repeated = stage == Stage::AfterOptimisation && self.has_explained.replace(true);
        let checks = RewriteChecks { explain: self.driver.args.explain && !is_repeated, no_verify: false };
        self.driver.session.rewrite(input, module, self.stages.steps_at(stage).iter().copied(), checks)
    }

    /// Runs the rest of the compilation on `bitcode`, with warnings disabled if `is_silent`. Returns the status of the
    /// last run of clang, with the messages of all runs.
    fn run_back_end(&self, bitcode: &Bitcode, is_silent: bool) -> Result<Captured> {
        let (scratch, is_lto) = (&self.driver.scratch, split::prepares_for_lto(&self.job));
        let needs_language_options = split::needs_language_options(&self.job);
        // For other object formats than ELF, clang embeds the file that it reads.
        let run = |job: Job, input_stage: Stage| {
            let embeds = self.stages.embedded == Some(input_stage) && !self.job.targets_elf();
            self.driver.capture_job(
                &job.with_args(embeds.then_some("-fembed-bitcode=bitcode")).with_args(is_silent.then_some("-w")),
            )
        };
        let back_end = split::start_from_bitcode(&self.job, &bitcode.path, scratch)?;
        if bitcode.stage == Stage::AfterOptimisation {
            let code_generator = match needs_language_options {
                true => split::link_into_empty_source(&self.job, &bitcode.path, scratch)?,
                false => split::skip_optimizer(back_end),
            };
            return run(code_generator, bitcode.stage);
        }
        if !needs_language_options && !self.stages.stops_at(Stage::AfterOptimisation) {
            return run(back_end, bitcode.stage);
        }

        let output = scratch.reserve_path("optimized");
        let optimizer = match is_lto {
            true => split::stop_before_lto_writer(back_end.clone(), &output),
            false => split::stop_at_bitcode(back_end.clone(), &output, true),
        };
        let optimizer = run(optimizer, bitcode.stage)?;
        if !optimizer.status.is_success() {
            return Ok(optimizer);
        }
        let input = Input::from_bytes(&self.name, std::fs::read(&output)?).for_version(bitcode.version);
        let optimized = self.rewrite(input, Stage::AfterOptimisation)?;
        let last = match is_lto && !optimized.is_changed {
            // One run writes the same LTO summary that clang would.
            true => run(back_end, self.stages.embedded.unwrap_or(bitcode.stage))?,
            false => self.run_back_end(&optimized, is_silent)?,
        };
        Ok(Captured { stderr: [optimizer.stderr, last.stderr].concat(), ..last })
    }
}
