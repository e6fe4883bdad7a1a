//! Runs processes and locates checked-in files, for the tests of every crate.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// Returns the absolute path of `path`, which is relative to the repository root.
pub fn repository_path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// The exit status and the output of a process.
#[derive(Debug)]
pub struct CommandOutput {
    /// The exit status, or `None` if a signal ended the process.
    pub status: Option<i32>,
    /// Standard output, as bytes.
    pub bytes: Vec<u8>,
    /// Standard output, decoded lossily.
    pub stdout: String,
    /// Standard error, decoded lossily.
    pub stderr: String,
}

impl CommandOutput {
    /// Asserts that the exit status is 0.
    #[track_caller]
    pub fn success(self) -> Self {
        assert_eq!(self.status, Some(0), "{}", self.stderr);
        self
    }

    /// Asserts that the exit status is `status` and that standard error contains each of `words`.
    #[track_caller]
    pub fn failure(self, status: i32, words: &[&str]) -> Self {
        assert_eq!(self.status, Some(status), "{}", self.stderr);
        words.iter().for_each(|word| assert!(self.stderr.contains(word), "no `{word}` in:\n{}", self.stderr));
        self
    }
}

/// Runs `command` with empty standard input. Panics if it cannot be started.
#[track_caller]
pub fn run_command(command: &mut Command) -> CommandOutput {
    run_with_stdin(command, b"")
}

/// Runs `command` with `stdin` as its standard input. Panics if it cannot be started.
#[track_caller]
pub fn run_with_stdin(command: &mut Command, stdin: &[u8]) -> CommandOutput {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    let mut pipe = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || pipe.write_all(stdin));
        child.wait_with_output().unwrap()
    });
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes).into_owned());
    CommandOutput { status: output.status.code(), bytes: output.stdout, stdout, stderr }
}
