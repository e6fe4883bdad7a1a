//! Compiles one source file with two starts of clang, where planning with `-###` would need three.
//!
//! Clang's driver runs the front end in its own process, redirected to bitcode by `-Xclang`, and logs the job. The
//! back end is derived from that log. If the log shows any other plan, the result is discarded.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use anyhow::Result;
use irgraft::passes::Stage;

use super::compilation::{Compilation, remove_output};
use super::job::{Job, matches_any};
use super::plan::{COMMAND_LINE_OPTIONS, Plan};
use super::{Driver, split};
use crate::process::Status;

/// Options that take the next argument as a value, and do not change which jobs clang runs.
const SEPARATE_OPTIONS: &[&str] =
    &["-D", "-I", "-MF", "-MQ", "-MT", "-U", "-include", "-iquote", "-isysroot", "-isystem", "-o", "-target"];

/// Options that are one argument. Those few that add a job are detected in the log.
const JOINED_OPTIONS: &[&str] = &[
    "-D*",
    "-I*",
    "-MD",
    "-MMD",
    "-MP",
    "-O*",
    "-U*",
    "-W*",
    "-ansi",
    "-c",
    "-f*",
    "-g*",
    "-m*",
    "-nostdinc*",
    "-pedantic*",
    "-pipe",
    "-pthread",
    "-std=*",
    "-stdlib=*",
    "--sysroot=*",
    "--target=*",
    "-w",
];

/// Options among [`JOINED_OPTIONS`] with which clang writes no object, or prints to standard output.
const EXCLUDED_OPTIONS: &[&str] =
    &["-fsyntax-only", "-march=help", "-mcpu=help", "-migrate", "-mllvm", "-module-file-info", "-mtune=help"];

const SOURCE_EXTENSIONS: &[&str] = &["c", "C", "c++", "cc", "cpp", "cxx", "m", "mm"];

/// Returns whether `args` compile one source file to one regular file, so that a discarded run has no lasting effect.
fn is_single_file_compilation(args: &[OsString]) -> bool {
    let is_source =
        |path: &Path| path.extension().is_some_and(|end| matches_any(end, SOURCE_EXTENSIONS)) && path.is_file();
    let is_replaceable =
        |path: &OsStr| path != "-" && Path::new(path).symlink_metadata().ok().is_none_or(|metadata| metadata.is_file());
    let (mut remaining, mut source_count, mut has_compile_option) = (args.iter(), 0, false);
    while let Some(arg) = remaining.next() {
        has_compile_option |= arg == "-c";
        let is_supported = if matches_any(arg, SEPARATE_OPTIONS) {
            remaining.next().is_some_and(|value| arg != "-o" || is_replaceable(value))
        } else if matches_any(arg, &["-*"]) {
            matches_any(arg, JOINED_OPTIONS) && !matches_any(arg, EXCLUDED_OPTIONS)
        } else {
            source_count += 1;
            is_source(arg.as_ref())
        };
        if !is_supported {
            return false;
        }
    }
    has_compile_option && source_count == 1
}

/// Removes the first occurrence of the sequence `options` from `job`.
fn remove_sequence(mut job: Job, options: &[&str]) -> Option<Job> {
    let start = job.args.windows(options.len()).position(|window| window == options)?;
    job.args.drain(start..start + options.len());
    Some(job)
}

impl Driver<'_> {
    /// Runs `command`, which is clang with `user_args`, if it compiles one file. Returns `None` if it needs a plan.
    pub(super) fn try_single_file(&self, command: &Job, user_args: &[OsString]) -> Result<Option<Status>> {
        let stages = self.get_file_stages();
        if stages.is_empty() || !is_single_file_compilation(user_args) || std::env::var_os("CC_PRINT_OPTIONS").is_some()
        {
            return Ok(None);
        }
        let stage = stages.first_stop(user_args.iter().any(|arg| matches_any(arg, &["-flto*"])));
        let options = split::get_bitcode_options(stage == Stage::AfterOptimisation);
        let log_path = self.scratch.reserve_path("jobs.log");
        let front_end = command.clone().with_args(options.iter().flat_map(|option| ["-Xclang", option]));
        let front_end = self.spawn_job(&front_end, |command| {
            self.runner.capture_stderr(command.env("CC_PRINT_OPTIONS", "1").env("CC_PRINT_OPTIONS_FILE", &log_path))
        });
        let jobs = Plan::parse(&std::fs::read(&log_path).unwrap_or_default(), Status::SUCCESS).jobs;
        // The output contains bitcode, which must not be taken for the object after an interruption.
        let bitcode = jobs.last().and_then(Job::output).and_then(|output| std::fs::read(output).ok());
        jobs.iter().for_each(remove_output);
        let front_end = front_end?;

        let job = <[Job; 1]>::try_from(jobs).ok().and_then(|[job]| remove_sequence(job, &options));
        let is_expected = |job: &Job| {
            job.generates_code()
                && job.has_option(&["-emit-obj", "-emit-llvm-bc"])
                && !job.has_option(COMMAND_LINE_OPTIONS)
                && stages.first_stop(split::prepares_for_lto(job)) == stage
        };
        match (job.filter(is_expected), bitcode) {
            (Some(_), _) if !front_end.status.is_success() => Ok(Some(front_end.replay())),
            (Some(job), Some(bitcode)) => {
                let compilation = Compilation::new(self, job, stages);
                let result = compilation.finish(&front_end, bitcode, stage, command);
                if !matches!(result, Ok(Status::SUCCESS)) {
                    remove_output(&compilation.job);
                }
                result.map(Some)
            }
            _ => Ok(None),
        }
    }
}
