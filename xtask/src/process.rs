//! Runs and measures processes.

use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

fn describe_spawn_failure(command: &Command) -> String {
    format!("cannot run {}; docs/performance.md lists what to install", command.get_program().display())
}

/// Runs `command`, which must succeed, and returns its standard output.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output().with_context(|| describe_spawn_failure(command))?;
    ensure!(output.status.success(), "{command:?} failed");
    Ok(String::from_utf8(output.stdout)?)
}

/// The resources that one run of a process used.
#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    /// User and system time, including that of child processes.
    pub cpu_seconds: f64,
    pub peak_megabytes: f64,
}

fn measure(command: &mut Command) -> Result<Cost> {
    let start = Instant::now();
    let usage = command.stdout(Stdio::null()).spawn().with_context(|| describe_spawn_failure(command))?.wait4()?;
    let seconds = start.elapsed().as_secs_f64();
    ensure!(usage.status.success(), "{command:?} failed");
    let cpu_seconds = (usage.rusage.utime + usage.rusage.stime).as_secs_f64();
    Ok(Cost { seconds, cpu_seconds, peak_megabytes: usage.rusage.maxrss as f64 / 1e6 })
}

/// Returns the minimum cost of each of `commands` over `runs`. They alternate, so that noise affects all alike.
///
/// A child starts with its parent's peak memory, so this process must not have grown yet.
pub fn compare<const N: usize>(
    runs: usize,
    mut commands: [Command; N],
    mut prepare: impl FnMut(),
) -> Result<[Cost; N]> {
    let mut best = [Cost { seconds: f64::MAX, cpu_seconds: f64::MAX, peak_megabytes: f64::MAX }; N];
    for _ in 0..runs {
        for (command, best) in commands.iter_mut().zip(&mut best) {
            prepare();
            let Cost { seconds, cpu_seconds, peak_megabytes } = measure(command)?;
            *best = Cost {
                seconds: seconds.min(best.seconds),
                cpu_seconds: cpu_seconds.min(best.cpu_seconds),
                peak_megabytes: peak_megabytes.min(best.peak_megabytes),
            };
        }
    }
    Ok(best)
}

/// Creates a command with its arguments, which may be of different types.
macro_rules! command {
    ($program:expr $(, $argument:expr)*) => {{
        #[allow(unused_mut, reason = "there may be no arguments")]
        let mut command = std::process::Command::new($program);
        $(command.arg($argument);)*
        command
    }};
}
pub(crate) use command;
