//! Runs child processes, and defers termination signals until temporary files are removed.

use std::fmt;
use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitCode, ExitStatus, Stdio};

use anyhow::{Context, Result, ensure};

/// The exit status of a process as a shell reports it: the exit code, or 128 plus the number of the signal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status(u8);

impl Status {
    pub const SUCCESS: Self = Self(0);
    pub const FAILURE: Self = Self(1);

    pub fn is_success(self) -> bool {
        self == Self::SUCCESS
    }
}

impl From<ExitStatus> for Status {
    fn from(status: ExitStatus) -> Self {
        #[cfg(unix)]
        if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
            return Self(128 + signal as u8);
        }
        status.code().and_then(|code| u8::try_from(code).ok()).map_or(Self::FAILURE, Self)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "exit code {}", self.0)
    }
}

/// The exit status and the captured standard error of a process.
pub struct Captured {
    pub status: Status,
    pub stderr: Vec<u8>,
}

impl Captured {
    /// Returns whether the process succeeded and wrote nothing to standard error.
    pub fn is_clean(&self) -> bool {
        self.status.is_success() && self.stderr.is_empty()
    }

    /// Copies the captured text to standard error, and returns the status.
    pub fn replay(&self) -> Status {
        let _ = io::stderr().write_all(&self.stderr);
        self.status
    }
}

/// Runs one child process at a time, and forwards `SIGINT`, `SIGTERM`, `SIGHUP` and `SIGQUIT` to it.
pub struct ProcessRunner(());

impl ProcessRunner {
    /// Calls `work` with a runner. After a termination signal the runner returns errors, so that `work` unwinds and
    /// removes its temporary files. The signal is then raised again, so that `make` and shells stop too.
    pub fn supervise(work: impl FnOnce(&Self) -> Result<Status>) -> Result<ExitCode> {
        let deferral = signals::Deferral::start().context("cannot install the signal handlers")?;
        let result = work(&Self(()));
        if result.is_err() {
            deferral.reraise();
        }
        Ok(result?.0.into())
    }

    /// Runs `command`, which inherits the standard streams that it does not redirect.
    pub fn run(&self, command: &mut Command) -> Result<Status> {
        self.spawn_and_wait(command, |_| Ok(()))
    }

    /// Runs `command` and captures its standard error.
    pub fn capture_stderr(&self, command: &mut Command) -> Result<Captured> {
        let mut stderr = Vec::new();
        let status = self.spawn_and_wait(command.stderr(Stdio::piped()), |child| {
            child.stderr.take().map_or(Ok(()), |mut pipe| pipe.read_to_end(&mut stderr).map(drop))
        })?;
        Ok(Captured { status, stderr })
    }

    fn spawn_and_wait(
        &self,
        command: &mut Command,
        read_pipes: impl FnOnce(&mut Child) -> io::Result<()>,
    ) -> Result<Status> {
        ensure!(!signals::is_pending(), "interrupted by a signal");
        let mut child = command.spawn().with_context(|| format!("cannot run `{}`", command.get_program().display()))?;
        let status = signals::forward_while(child.id(), || {
            let read_result = read_pipes(&mut child);
            child.wait().and_then(|status| read_result.map(|()| status))
        })?;
        // A child that handled the signal and exited determines the status.
        ensure!(!signals::is_pending() || status.code().is_some(), "interrupted by a signal");
        Ok(status.into())
    }
}

#[cfg(unix)]
mod signals;

#[cfg(not(unix))]
mod signals {
    pub struct Deferral;

    impl Deferral {
        pub fn start() -> std::io::Result<Self> {
            Ok(Self)
        }

        pub fn reraise(&self) {}
    }

    pub fn is_pending() -> bool {
        false
    }

    pub fn forward_while<T>(_: u32, wait: impl FnOnce() -> T) -> T {
        wait()
    }
}
