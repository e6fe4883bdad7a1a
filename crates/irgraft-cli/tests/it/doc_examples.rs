//! Executes every command that README.md and docs/ show.
//!
//! Each page runs from top to bottom in its own directory, which [`create_page_directory`] creates:
//!
//! - a block whose first line is a comment with a file's name, as `// sum.c`, is saved under that name;
//! - an `sh` block must succeed;
//! - each `$` line of a `console` block must print the lines below it on a terminal;
//! - `irgraft ...` and `make ...` within a sentence or a table must succeed, with [`PLACEHOLDERS`] filled in.

#![cfg(target_os = "linux")]

use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TextMergeStream};

use crate::support::{CommandOutput, IRGRAFT, TestDirectory, repository_path};

const PLACEHOLDERS: &[(&str, &str)] = &[
    ("ARGS", "app.c"),
    ("DIR", "tools"),
    ("FILE", "app.ll"),
    ("FILE...", "app.ll app.bc"),
    ("DIRECTORY", "pages"),
    ("IN", "app.ll"),
    ("IN...", "app.ll app.bc"),
    ("LIST", "count-calls"),
    ("OUT", "out.bc"),
    ("PASSES", "count-calls"),
    ("SHELL", "bash"),
    ("VIEW", "tree"),
    ("[TYPE]", ""),
];

/// A block that contains one of these is skipped: it would build a crate, install packages, or run these tests again.
const SKIPPED_COMMANDS: [&str; 7] =
    ["apt ", "cargo add ", "cargo install ", "cargo new ", "cargo run --release ", "cargo test ", "cargo xtask "];

enum Step {
    Save { name: String, text: String },
    Run { script: String, expected_output: Option<String> },
}

impl Step {
    fn run(script: &str, expected_output: Option<&str>) -> Self {
        Self::Run {
            script: script.replace("cargo run -- ", "irgraft "),
            expected_output: expected_output.map(str::to_owned),
        }
    }
}

/// Returns the step for the inline code `span`, if it is a command.
fn parse_code_span(span: &str) -> Option<Step> {
    let fill = |word| PLACEHOLDERS.iter().copied().find(|&(name, _)| name == word).map_or(word, |(_, value)| value);
    let mut words = Vec::from_iter(span.split_whitespace().map(fill));
    // `irgraft verify` alone only names the command, which must exist.
    words.extend((words.len() == 2).then_some("--help"));
    matches!(words[..], ["irgraft" | "make", _, ..]).then(|| Step::run(&words.join(" "), None))
}

fn parse_code_block(language: &str, text: &str) -> Vec<Step> {
    let shows_irgraft = text.lines().any(|line| line.trim_start_matches("$ ").starts_with("irgraft "));
    let is_skipped = text
        .lines()
        .any(|line| SKIPPED_COMMANDS.iter().any(|build| line.trim_start_matches("sudo ").starts_with(build)));
    match language {
        "sh" if !is_skipped => vec![Step::run(text, None)],
        "console" => {
            let samples = format!("\n{text}");
            let samples = samples.trim_end().split("\n$ ").skip(1);
            let parts = samples.map(|sample| sample.split_once('\n').unwrap_or((sample, "")));
            parts.map(|(command, expected_output)| Step::run(command, Some(expected_output))).collect()
        }
        _ => {
            assert!(!shows_irgraft, "put the irgraft command in an `sh` block of its own, so that it is run:\n{text}");
            let comment = text.lines().next().and_then(|line| line.strip_prefix("// ").or(line.strip_prefix("; ")));
            let name = comment.filter(|name| name.contains('.') && !name.contains(' '));
            Vec::from_iter(name.map(|name| Step::Save { name: name.into(), text: text.into() }))
        }
    }
}

fn parse_page(page: &Path) -> Vec<Step> {
    let text = std::fs::read_to_string(page).unwrap();
    let (mut events, mut steps) = (TextMergeStream::new(Parser::new_ext(&text, Options::ENABLE_TABLES)), Vec::new());
    while let Some(event) = events.next() {
        match event {
            Event::Code(span) => steps.extend(parse_code_span(&span)),
            Event::Start(Tag::CodeBlock(kind)) => {
                let Some(Event::Text(code)) = events.next() else { continue };
                let language: &str = if let CodeBlockKind::Fenced(language) = &kind { language } else { "" };
                steps.extend(parse_code_block(language, &code));
            }
            _ => {}
        }
    }
    steps
}

fn list_files(directory: &str) -> impl Iterator<Item = PathBuf> {
    std::fs::read_dir(repository_path(directory)).unwrap().map(|entry| entry.unwrap().path())
}

fn list_pages() -> Vec<PathBuf> {
    let docs = list_files("docs").filter(|file| file.extension().is_some_and(|end| end == "md"));
    [repository_path("README.md")].into_iter().chain(docs).collect()
}

/// Creates the directory that the docs assume: `irgraft` in `bin`, the repository's samples, and a project.
fn create_page_directory() -> TestDirectory {
    let directory = TestDirectory::new();
    std::fs::create_dir(directory.path("bin")).unwrap();
    symlink(IRGRAFT, directory.path("bin/irgraft")).unwrap();
    symlink(repository_path("tests"), directory.path("tests")).unwrap();
    std::fs::create_dir(directory.path("examples")).unwrap();
    for (from, to) in [("examples", "examples"), ("tests/manual", "")] {
        for file in list_files(from) {
            std::fs::copy(&file, directory.path(to).join(file.file_name().unwrap())).unwrap();
        }
    }
    directory
        .write("app.c", directory.read("examples/squares.c"))
        .write("app.ll", directory.read("examples/squares.ll"));
    directory.irgraft(["convert", "app.ll", "-o", "app.bc"]).success();
    directory
}

/// Runs `script` with standard error redirected to standard output, and `PATH` set to `bin`, then `extra_path`.
fn run_shell(directory: &TestDirectory, script: &str, extra_path: &str) -> CommandOutput {
    let mut command = Command::new("/bin/sh");
    command.args(["-ec", &format!("exec 2>&1\n{script}")]).env_remove("IRGRAFT_CLANG");
    command.env("PATH", format!("{}:{extra_path}", directory.path("bin").display()));
    directory.pipe(command.env("XDG_CACHE_HOME", directory.path("cache")), b"")
}

/// Wraps `script` so that it runs on a pseudo-terminal, which determines how its two output streams interleave.
fn wrap_in_terminal(script: &str) -> String {
    format!("SHELL=/bin/sh NO_COLOR=1 script -qec {} /dev/null", shlex::try_quote(script).unwrap())
}

/// Returns the lines of `text` without the version suffix that differs between builds of clang 22.
fn normalize_lines(text: &str) -> Vec<&str> {
    text.trim_end().lines().map(|line| line.split("clang version 22").next().unwrap()).collect()
}

/// Runs the commands of `page`, and returns their count.
fn run_page(page: &Path) -> usize {
    let (directory, path, mut command_count) = (create_page_directory(), std::env::var("PATH").unwrap(), 0);
    run_shell(&directory, "ln -s \"$(command -v clang-22)\" bin/clang", &path).success();
    for step in parse_page(page) {
        match step {
            Step::Save { name, text } => _ = directory.write(&name, text),
            Step::Run { script, expected_output } => {
                let command_line = if expected_output.is_some() { wrap_in_terminal(&script) } else { script.clone() };
                let CommandOutput { status, stdout, .. } = run_shell(&directory, &command_line, &path);
                let context = format!("{}:\n{script}\nprinted:\n{stdout}", page.display());
                let fails =
                    expected_output.as_ref().is_some_and(|expected_output| expected_output.starts_with("error"));
                assert_eq!(status, Some(fails.into()), "{context}");
                expected_output.iter().for_each(|expected_output| {
                    assert_eq!(normalize_lines(&stdout), normalize_lines(expected_output), "{context}")
                });
                command_count += 1;
            }
        }
    }
    command_count
}

#[test]
fn first_readme_command_needs_only_irgraft() {
    let Step::Run { script, .. } = &parse_page(&repository_path("README.md"))[0] else {
        panic!("no command comes first")
    };
    let printed = run_shell(&create_page_directory(), script, "").success().stdout;
    assert!(printed.contains("Hello from: square") && printed.contains("(ptr %context, i32 noundef %n)"), "{printed}");
}

#[test]
#[ignore = "needs LLVM, Graphviz and make"]
fn documented_commands_print_the_documented_output() {
    let command_count: usize = std::thread::scope(|scope| {
        let threads = Vec::from_iter(list_pages().into_iter().map(|page| scope.spawn(move || run_page(&page))));
        threads.into_iter().map(|thread| thread.join().unwrap()).sum()
    });
    println!("ran {command_count} commands");
    assert!(command_count >= 50, "only {command_count} commands were found");
}
