//! Parses the jobs that `clang -###` prints.

use std::ffi::OsString;

use bstr::ByteSlice;

use super::job::Job;
use crate::process::Status;

/// A library search path. Clang passes it only to the linker, so it identifies the link job.
const LINK_MARKER: &str = "-L/irgraft-marks-the-link";
const START_OPTIONAL: &str = "--start-no-unused-arguments";
const END_OPTIONAL: &str = "--end-no-unused-arguments";

/// The prefixes of the lines that describe the clang installation, except for the version line.
const BANNER_PREFIXES: &[&str] = &[
    "Target: ",
    "Thread model: ",
    "InstalledDir: ",
    "Build config: ",
    "Configuration file: ",
    "System configuration file directory: ",
    "User configuration file directory: ",
];

/// The `-cc1` options whose value is the driver's command line, which is recorded in the object.
pub const COMMAND_LINE_OPTIONS: &[&str] = &["-record-command-line", "-dwarf-debug-flags"];

/// Brackets `args`, so that clang does not warn if the command has no use for them.
pub fn mark_optional(args: &[OsString]) -> Vec<OsString> {
    if args.is_empty() { Vec::new() } else { [&[START_OPTIONAL.into()], args, &[END_OPTIONAL.into()]].concat() }
}

/// Brackets `args` as [`mark_optional`] does, between two markers by which [`Plan::parse`] recognizes them.
pub fn mark_for_planning(args: &[OsString]) -> Vec<OsString> {
    mark_optional(&[&[LINK_MARKER.into()], args, &[LINK_MARKER.into()]].concat())
}

/// The jobs that clang would run for one command.
#[derive(Debug, Default)]
pub struct Plan {
    pub jobs: Vec<Job>,
    pub triple: String,
    /// Whether the driver reported an error, in which case it runs no job.
    pub has_error: bool,
    /// The lines that are not jobs, each with whether only `-v` prints it.
    lines: Vec<(Vec<u8>, bool)>,
}

/// Consumes the quoted words at the start of `text`. A backslash escapes `"`, `\` and `$`.
fn parse_words(text: &mut &[u8]) -> Vec<OsString> {
    let mut words = Vec::new();
    while let Some(rest) = text.strip_prefix(b" \"") {
        let (mut word, mut bytes) = (Vec::new(), rest.iter());
        while let Some(&byte) = bytes.next().filter(|&&byte| byte != b'"') {
            word.extend(if byte == b'\\' { bytes.next().copied() } else { Some(byte) });
        }
        words.push(word.to_os_str_lossy().into_owned());
        *text = bytes.as_slice();
    }
    words
}

/// Removes the groups of arguments that [`mark_for_planning`] created from a recorded `command_line`.
fn remove_marked_args(command_line: &mut OsString) {
    let parts = command_line.as_encoded_bytes().split_str(&format!(" {LINK_MARKER}")).step_by(2).collect::<Vec<_>>();
    *command_line = parts.concat().to_os_str_lossy().into_owned();
}

fn create_job(program: OsString, mut args: Vec<OsString>) -> Job {
    for index in 1..args.len() {
        if COMMAND_LINE_OPTIONS.iter().any(|option| args[index - 1] == *option) {
            remove_marked_args(&mut args[index]);
        }
    }
    // A linker may spell the option differently, as in `-libpath:`.
    let marker_path = &LINK_MARKER.as_bytes()["-L".len()..];
    let marker_count = args.extract_if(.., |arg| arg.as_encoded_bytes().ends_with(marker_path)).count();
    Job { args, is_link: marker_count > 0, ..Job::new(program) }
}

impl Plan {
    /// Parses `text`, which clang printed before it exited with `status`.
    pub fn parse(mut text: &[u8], status: Status) -> Self {
        let mut plan = Self { has_error: !status.is_success(), ..Self::default() };
        while !text.is_empty() {
            let mut words = parse_words(&mut text).into_iter();
            let line = text.lines_with_terminator().next().unwrap_or_default();
            text = &text[line.len()..];
            if let Some(program) = words.next() {
                plan.jobs.push(create_job(program, words.collect()));
                continue;
            }
            if let Some(triple) = line.strip_prefix(b"Target: ") {
                plan.triple = triple.trim_ascii().to_str_lossy().into_owned();
            }
            let is_banner = line.contains_str("clang version ")
                || line.starts_with(b" (in-process)")
                || BANNER_PREFIXES.iter().any(|prefix| line.starts_with(prefix.as_bytes()));
            // Up to LLVM 17, `-###` exits with 0 after an error.
            plan.has_error |= !is_banner && line.contains_str("error: ");
            plan.lines.push((line.to_vec(), is_banner));
        }
        plan
    }

    /// Returns the link job, if the command links and has no error.
    pub fn link(&self) -> Option<&Job> {
        self.jobs.iter().find(|job| job.is_link && !self.has_error)
    }

    /// Returns what the driver prints before it runs the first job. The banner is included if `is_verbose`.
    pub fn messages(&self, is_verbose: bool) -> Vec<u8> {
        let printed = self.lines.iter().filter(|(_, is_banner)| is_verbose || !is_banner);
        printed.flat_map(|(line, _)| line).copied().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parse_separates_jobs_and_messages_and_removes_markers() {
        let text = format!(
            "clang version 22.1.0\nTarget: x86_64-pc-linux-gnu\nclang: warning: unused\n (in-process)\n \
            \"/bin/clang\" \"-cc1\" \"-emit-obj\" \"-D\" \"A=\\\"\\$ \\\\\n\\\"\" \"-record-command-line\" \
            \"clang {LINK_MARKER} -### {LINK_MARKER} -c\" \"-x\" \"c\" \"a b.c\"\n \
            \"/bin/ld\" \"-o\" \"a.out\" \"{LINK_MARKER}\" \"a.o\"\n"
        );
        let plan = Plan::parse(text.as_bytes(), Status::SUCCESS);
        let [compile, link] = &plan.jobs[..] else { panic!("{plan:?}") };
        assert_eq!(compile.args[2..], ["-D", "A=\"$ \\\n\"", "-record-command-line", "clang -c", "-x", "c", "a b.c"]);
        assert_eq!(link.args, ["-o", "a.out", "a.o"]);
        assert_eq!([compile, link].map(|job| (job.generates_code(), job.is_link)), [(true, false), (false, true)]);
        assert_eq!((plan.triple.as_str(), plan.has_error), ("x86_64-pc-linux-gnu", false));
        assert_eq!(plan.messages(false), b"clang: warning: unused\n");
    }
}
