//! Runs the passes once, at link time, on the merged module of an executable or shared library.
//!
//! Each object has machine code and embedded bitcode. A trial link lets the user's linker select the archive members,
//! so its output contains exactly the bitcode of the program. That is merged, rewritten and compiled to one object,
//! which replaces the objects that it came from in the final link.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use bstr::ByteSlice;
use irgraft::passes::Stage;
use irgraft::{Format, Input};

use super::compilation::Compilation;
use super::embed::find_embedded_bitcode;
use super::job::{Job, matches_any};
use super::link_inputs::{LinkInputs, expand_response_files, normalize_input_options};
use super::merge::{hide_unexported_symbols, list_option_values, merge_modules, retain_linkonce_definitions};
use super::{Driver, Invocation, Language, split};
use crate::process::Status;
use crate::report;

/// Options of the trial link. Passes may define or remove symbols that the objects reference.
const TRIAL_OPTIONS: [&str; 3] = ["--unresolved-symbols=ignore-all", "--noinhibit-exec", "--no-fatal-warnings"];

/// Options that the trial link omits, since its symbol table is read.
const STRIP_OPTIONS: &[&str] = &["-s", "--strip-all", "-strip-all", "-x", "--discard-all", "-discard-all"];

/// Replaces the prerequisites in the linker's dependency file at `path` with those of the trial link's `trial_rules`.
///
/// Those of the final link name the temporary merged object, so a build system would always link again.
fn restore_dependencies(path: &Path, trial_rules: &[u8]) -> Result<()> {
    let rules = std::fs::read(path)?;
    // The first line has only the target.
    let target = rules.lines_with_terminator().take(1);
    let lines = Vec::from_iter(target.chain(trial_rules.lines_with_terminator().skip(1)));
    Ok(std::fs::write(path, lines.concat())?)
}

impl Driver<'_> {
    /// Runs `link`, which clang planned for `invocation`, with the passes applied to the merged module.
    pub(super) fn link_whole_program(&self, link: &Job, invocation: &Invocation<'_>) -> Result<Status> {
        let args = normalize_input_options(expand_response_files(&link.args));
        let link = &Job { args, ..link.clone() };
        let name = link.output().unwrap_or("a.out".as_ref()).to_string_lossy().into_owned();
        // No pass changes the hooks, so they are in the final link only.
        let is_hook = |arg: &&OsString| matches_any(arg, &["--defsym=*", "--wrap=*"]) || Path::new(arg).is_file();
        let hook_args: Vec<&OsStr> = invocation.link_args.iter().filter(is_hook).map(OsString::as_os_str).collect();
        let mut trial = link.clone();
        trial.args.retain(|arg| !hook_args.contains(&arg.as_os_str()) && !matches_any(arg, STRIP_OPTIONS));
        let trial_path = self.scratch.reserve_path("trial");
        let trial = trial.with_output(&trial_path).with_args(TRIAL_OPTIONS);
        // Options such as `--print-map` write to standard output, which only the final link may do.
        let trial_result =
            self.spawn_job(&trial, |command| self.runner.capture_stderr(command.stdout(Stdio::null())))?;
        if !trial_result.status.is_success() {
            return Ok(trial_result.replay());
        }

        let trial_file = Input::open(&trial_path)?;
        let trial_output = object::File::parse(trial_file.bytes())
            .with_context(|| format!("`--whole-program` needs ELF output, and `{name}` is not ELF"))?;
        let bitcode = find_embedded_bitcode(&trial_output).unwrap_or_default();
        let inputs = LinkInputs::partition(link, bitcode, &hook_args, &self.scratch)?;
        let bitcode = inputs.collect_bitcode();
        if bitcode.is_empty() {
            let reason = format!(
                "it has no embedded bitcode; compile with `--whole-program` too, and keep the section `{}` in any \
                 linker script",
                irgraft::EMBEDDED_SECTION
            );
            return self.link_without_passes(link, &name, &reason);
        }

        let input = Input::from_bytes(&name, bitcode);
        let merged = self.session.time_phase("merge", || merge_modules(input, &trial, &inputs));
        let mut module = match merged {
            Ok(module) => module,
            Err(error) => return self.link_without_passes(link, &name, &format!("its modules conflict: {error}")),
        };
        retain_linkonce_definitions(&mut module, &trial_output);
        if link.has_option(&["--exclude-libs*", "-exclude-libs*"]) {
            hide_unexported_symbols(&mut module, &trial_output);
        }
        let object = self.scratch.reserve_path("whole-program.o");
        let job = self.plan_merged_compilation(link, invocation, &object)?;
        ensure!(
            self.args.optimized || module.named_nodes("llvm.gcov").len() < 2,
            "clang cannot apply `--coverage` to the merged module of `{name}`; add `--optimized` to `--whole-program`"
        );
        // With `--optimized`, the embedded bitcode is optimized already.
        let stage = if self.args.optimized { Stage::AfterOptimisation } else { Stage::BeforeOptimisation };
        let merged = Format::Bitcode.to_bytes(&module)?;
        drop(module);
        let merged_path = self.scratch.write_file("merged.bc", &merged)?;
        let mut compilation = Compilation::new(self, job.clone(), self.get_pass_stages());
        compilation.name = name.clone();
        if let Err(error) = compilation.compile_bitcode(Input::from_bytes(&name, merged), stage) {
            // Merging alone can cause the error, as when the assembly of two files defines the same local label.
            let back_end = split::start_from_bitcode(&job, &merged_path, &self.scratch)?;
            let back_end = if self.args.optimized { split::skip_optimizer(back_end) } else { back_end };
            if self.capture_job(&back_end)?.status.is_success() {
                return Err(error);
            }
            return self.link_without_passes(link, &name, "clang cannot compile its files as one module");
        }

        let dependency_file = list_option_values(link, &["--dependency-file", "--dependency-file=*"]).pop();
        let dependency_file =
            dependency_file.map(|path| path.to_path_lossy().into_owned()).filter(|path| path.is_file());
        let trial_rules = dependency_file.as_ref().and_then(|path| std::fs::read(path).ok());
        let status = self.run_job(&Job { args: inputs.into_args(object), ..link.clone() })?;
        if let Some((path, trial_rules)) = dependency_file.zip(trial_rules).filter(|_| status.is_success()) {
            restore_dependencies(&path, &trial_rules)
                .with_context(|| format!("cannot update the dependency file `{}`", path.display()))?;
        }
        Ok(status)
    }

    /// Runs `link` on the machine code of the objects, with a warning that gives the `reason` for its output `name`.
    fn link_without_passes(&self, link: &Job, name: &str, reason: &str) -> Result<Status> {
        report::line(format_args!("warning: `{name}` is linked without passes, since {reason}"));
        self.run_job(link)
    }

    /// Returns the job that compiles the merged module to `object`, with the options of the link command as in LTO.
    fn plan_merged_compilation(&self, link: &Job, invocation: &Invocation<'_>, object: &Path) -> Result<Job> {
        let extension = if invocation.language == Language::C { "c" } else { "cpp" };
        let source = self.scratch.path().join(format!("whole-program.{extension}"));
        std::fs::write(&source, "")?;

        let is_kept = |arg: &&OsString| !matches_any(arg, &["-save-temps*", "--save-temps*"]);
        let user_args = Vec::from_iter(invocation.user_args.iter().filter(is_kept).cloned());
        let mut defaults = vec![source.clone().into(), "-O2".into(), "-Qunused-arguments".into()];
        if link.has_option(&["--gc-sections", "-gc-sections"]) {
            defaults.extend(["-ffunction-sections".into(), "-fdata-sections".into()]);
        }
        let mut overrides = vec!["-fintegrated-as".into()];
        if link.is_shared_link() {
            overrides.push("-fPIC".into());
        } else if link.has_option(&["-pie"]) {
            overrides.push("-fPIE".into());
        }
        let plan =
            self.create_plan(&Invocation { defaults, user_args: &user_args, link_args: overrides, ..*invocation })?;
        let job = plan.jobs.into_iter().find(|job| job.generates_code() && job.input() == Some(source.as_os_str()));
        let job = job.context("clang plans no compilation with the options of this link")?;
        // The module's name would otherwise be a temporary path.
        let language = job.value("-x").unwrap_or_default().to_owned();
        Ok(job.without_options(&["-std=*"]).with_input(language, "-").with_output(object))
    }
}
