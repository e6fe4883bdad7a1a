//! Runs each `.ll` file under `tests/passes` as one test. `IRGRAFT_BLESS=1` rewrites the expected output.
//!
//! A file is a module, followed by a transcript in comments. Each command reads that module from standard input:
//!
//! ```text
//! define void @f() { ret void }
//!
//! ; $ irgraft rewrite - -p inject<asm=nop> | show f
//! ; > a line of standard output
//! ; ! a line of standard error
//! ; ? the exit status, unless it is 0
//! ```
//!
//! Words are quoted as in a shell. The optional `| show NAME...` keeps only those globals, with their attribute groups
//! expanded, so that a test does not depend on the run-time library.

use std::fmt::Write;
use std::path::Path;
use std::process::{Command, ExitCode};

use irgraft_test_support::{repository_path, run_with_stdin};
use libtest_mimic::{Arguments, Failed, Trial};

const COMMAND_PREFIX: &str = "; $ ";
const OUTPUT_PREFIXES: [&str; 3] = ["; >", "; !", "; ?"];

fn main() -> ExitCode {
    let root = repository_path("tests/passes");
    let paths = walkdir::WalkDir::new(&root).sort_by_file_name().into_iter().map(|entry| entry.unwrap().into_path());
    let trials = paths.filter(|path| path.extension().is_some_and(|extension| extension == "ll")).map(|path| {
        let name = path.strip_prefix(&root).unwrap().display().to_string();
        Trial::test(name, move || check_file(&path))
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code()
}

fn check_file(path: &Path) -> Result<(), Failed> {
    let expected = std::fs::read_to_string(path)?.replace("\r\n", "\n");
    let transcript_start = expected.find(&format!("\n{COMMAND_PREFIX}")).ok_or("the file has no `; $` command")?;
    let (module, transcript) = expected.split_at(transcript_start + 1);

    let mut actual = module.to_owned();
    for line in transcript.lines().filter(|line| !OUTPUT_PREFIXES.iter().any(|prefix| line.starts_with(prefix))) {
        writeln!(actual, "{line}")?;
        if let Some(command_line) = line.strip_prefix(COMMAND_PREFIX) {
            actual += &record_command(command_line, module)?;
        }
    }
    if actual == expected {
        Ok(())
    } else if std::env::var_os("IRGRAFT_BLESS").is_some_and(|value| value == "1") {
        Ok(std::fs::write(path, actual)?)
    } else {
        let diff = similar::TextDiff::from_lines(&expected, &actual);
        let hint = "If the actual output is right, run the test again with IRGRAFT_BLESS=1.";
        Err(format!("{}{hint}", diff.unified_diff().header("expected", "actual")).into())
    }
}

/// Runs `command_line` on `module`, and returns its output as transcript lines.
fn record_command(command_line: &str, module: &str) -> Result<String, Failed> {
    let words = shlex::split(command_line).ok_or_else(|| format!("a quote is not closed in `{command_line}`"))?;
    let words = Vec::from_iter(words.iter().map(String::as_str));
    let (args, shown_names) = match Vec::from_iter(words.split(|&word| word == "|"))[..] {
        [["irgraft", args @ ..]] => (args, None),
        [["irgraft", args @ ..], ["show", names @ ..]] => (args, Some(names)),
        _ => return Err(format!("expected `irgraft ARGS [| show NAME...]`, found `{command_line}`").into()),
    };
    let mut command = Command::new(env!("CARGO_BIN_EXE_irgraft"));
    let outcome = run_with_stdin(command.args(args).env("NO_COLOR", "1"), module.as_bytes());
    let (status, stdout) = match (outcome.status, shown_names) {
        (Some(0), None) => (String::new(), outcome.stdout),
        (Some(0), Some(names)) => {
            let globals = names.iter().map(|name| find_global(&outcome.stdout, name));
            (String::new(), globals.collect::<Result<_, _>>()?)
        }
        (Some(status @ (1 | 2)), None) => (status.to_string(), outcome.stdout),
        // Blessing must not record a crash, nor a failure where output was expected.
        (status, _) => return Err(format!("`{command_line}` ended with status {status:?}:\n{}", outcome.stderr).into()),
    };
    let mut transcript = String::new();
    for (prefix, text) in OUTPUT_PREFIXES.iter().zip([stdout, outcome.stderr, status]) {
        for line in text.trim_matches('\n').lines() {
            writeln!(transcript, "{}", format!("{prefix} {line}").trim_end())?;
        }
    }
    Ok(transcript)
}

/// Returns the declaration or definition of `@name` in `module`, with each attribute group expanded.
fn find_global(module: &str, name: &str) -> Result<String, String> {
    let is_header = |line: &str| {
        let is_global = ["@", "define ", "declare "].iter().any(|start| line.starts_with(start));
        is_global && line.split_once('@').is_some_and(|(_, rest)| rest.split([' ', '(']).next() == Some(name))
    };
    let mut lines = module.lines().skip_while(|line| !is_header(line));
    let header = lines.next().ok_or_else(|| format!("the output has no `@{name}`:\n{module}"))?;
    let body = header.starts_with("define ").then(|| lines.take_while(|&line| line != "}").chain(["}"]));

    let groups = Vec::from_iter(module.lines().filter_map(|line| line.strip_prefix("attributes ")?.split_once(" = ")));
    let expand_group = |word: &str| match groups.iter().find(|(id, _)| *id == word.trim_end_matches(',')) {
        Some((id, attributes)) => word.replace(id, &format!("#{attributes}")),
        None => word.to_owned(),
    };
    let expand_line = |line: &str| Vec::from_iter(line.split(' ').map(expand_group)).join(" ") + "\n";
    Ok(std::iter::once(header).chain(body.into_iter().flatten()).map(expand_line).collect())
}
