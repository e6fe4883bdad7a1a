//! Differential tests against LLVM's tools, on the checked-in programs and regression modules.

use std::path::{Path, PathBuf};
use std::process::Command;

use rayon::prelude::*;

use crate::support::{TestDirectory, repository_path};

fn list_entries(directory: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = directory.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

/// Runs `check` on each entry of `directory`, each in its own test directory, and lists the entries that fail.
fn check_each_entry(directory: &str, check: impl Fn(&TestDirectory, &Path) + Sync) {
    let paths = list_entries(&repository_path(directory));
    let fails = |path: &&PathBuf| {
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| check(&TestDirectory::new(), path))).is_err()
    };
    let failed: Vec<_> = paths.par_iter().filter(fails).collect();
    assert!(!paths.is_empty() && failed.is_empty(), "failed: {failed:#?}");
}

/// Returns the text that LLVM `version` prints for `file` after two round trips, without comments.
fn print_normalized_ir(directory: &TestDirectory, version: u32, file: &str) -> Vec<String> {
    let opt = format!("opt-{version}");
    let once = directory.run(&opt, ["-S", file]).success();
    assert_eq!(once.stderr, "");
    let twice = directory.pipe(Command::new(opt).arg("-S"), &once.bytes).success().stdout;
    let lines = twice.lines().filter(|line| !line.starts_with([';', '^']) && !line.starts_with("source_filename"));
    lines.map(|line| line.split("  ; ").next().unwrap().trim_end().to_owned()).collect()
}

/// Asserts that all four conversions between text and bitcode preserve `in.ll`.
fn assert_conversions_round_trip(directory: &TestDirectory, version: u32) {
    directory.run(format!("llvm-as-{version}"), ["in.ll"]).success();
    let expected = print_normalized_ir(directory, version, "in.bc");
    for (input, output) in [("in.ll", "out.ll"), ("in.ll", "out.bc"), ("in.bc", "out.ll"), ("in.bc", "out.bc")] {
        directory.irgraft(["convert", input, "-o", output, "--llvm", &version.to_string()]).success();
        let actual = print_normalized_ir(directory, version, output);
        expected.iter().zip(&actual).for_each(|(expected, actual)| assert_eq!(expected, actual, "{input} to {output}"));
        assert_eq!(expected.len(), actual.len(), "{input} to {output}");
    }
}

/// A C or C++ file, or a directory of them, with its compiler.
struct Program {
    sources: Vec<PathBuf>,
    compiler: String,
    standard: Option<&'static str>,
}

impl Program {
    fn new(path: &Path, version: u32) -> Self {
        let mut sources = if path.is_dir() { list_entries(path) } else { vec![path.to_owned()] };
        sources.retain(|source| source.extension().is_some_and(|extension| extension == "c" || extension == "cpp"));
        let is_cxx = sources[0].extension().unwrap() == "cpp";
        let compiler = format!("{}-{version}", if is_cxx { "clang++" } else { "clang" });
        Self { sources, compiler, standard: is_cxx.then_some("-std=c++20") }
    }

    fn compile(&self, directory: &TestDirectory, source: &Path, flags: &[&str], output: &str) {
        let mut command = Command::new(&self.compiler);
        command.args(self.standard).args(flags).args(["-w", "-emit-llvm", "-o", output]).arg(source);
        directory.pipe(&mut command, b"").success();
    }

    /// Links `inputs`, asserts that the program succeeds, and returns its standard output.
    fn link_and_run(&self, directory: &TestDirectory, level: &str, inputs: &[String], description: &str) -> Vec<u8> {
        let mut command = Command::new(&self.compiler);
        directory.pipe(command.args(inputs).args([level, "-w", "-lm", "-pthread", "-o", "program"]), b"").success();
        let outcome = directory.run(directory.path("program"), [""; 0]);
        assert_eq!(outcome.status, Some(0), "{description}");
        outcome.bytes
    }
}

fn assert_programs_round_trip(version: u32, level: &str) {
    check_each_entry("tests/programs", |directory, path| {
        let program = Program::new(path, version);
        for source in &program.sources {
            program.compile(directory, source, &[level, "-g", "-S"], "in.ll");
            assert_conversions_round_trip(directory, version);
        }
    });
}

const INJECT: &str = "inject<call=site_hook;at=entry+exit+block+call+load+store;args=name+address+size>";
const PASS_LISTS: [&str; 4] = ["announce,add-param", "count-calls,add-param<no-globals>", "strip-padding", INJECT];

/// Rewrites each file separately, and asserts that both programs succeed with the same standard output.
fn assert_rewritten_programs_match(version: u32, flags: &[&str], extension: &str) {
    check_each_entry("tests/programs", |directory, path| {
        let program = Program::new(path, version);
        let list_module_names =
            |prefix| (0..program.sources.len()).map(|index| format!("{prefix}{index}.{extension}")).collect::<Vec<_>>();
        let (before, after) = (list_module_names("before"), list_module_names("after"));
        program
            .sources
            .iter()
            .zip(&before)
            .for_each(|(source, module)| program.compile(directory, source, flags, module));
        let expected = program.link_and_run(directory, flags[0], &before, "the original program");
        for passes in PASS_LISTS {
            for (before, after) in before.iter().zip(&after) {
                directory.irgraft(["rewrite", before, "-p", passes, "-o", after]).success();
                // LLVM only warns of broken debug info.
                let verified = directory.run(format!("opt-{version}"), ["-passes=verify", "-disable-output", after]);
                assert_eq!(verified.success().stderr, "", "{passes}");
            }
            let hook = (passes == INJECT).then(|| repository_path("tests/drivers/site_hook.c").display().to_string());
            let inputs = Vec::from_iter(after.iter().cloned().chain(hook));
            assert_eq!(program.link_and_run(directory, flags[0], &inputs, passes), expected, "{passes}");
        }
    });
}

#[test]
#[ignore = "needs LLVM"]
fn regression_modules_round_trip() {
    check_each_entry("tests/regressions", |directory, path| {
        assert_conversions_round_trip(directory.write("in.ll", std::fs::read(path).unwrap()), 22)
    });
}

#[test]
#[ignore = "needs LLVM"]
fn programs_round_trip_under_llvm_14() {
    assert_programs_round_trip(14, "-O2");
}

#[test]
#[ignore = "needs LLVM"]
fn programs_round_trip_under_llvm_22() {
    assert_programs_round_trip(22, "-O2");
}

#[test]
#[ignore = "needs LLVM"]
fn rewritten_programs_work_under_llvm_14() {
    assert_rewritten_programs_match(14, &["-O2", "-c"], "bc");
}

#[test]
#[ignore = "needs LLVM"]
fn rewritten_programs_work_under_llvm_22() {
    assert_rewritten_programs_match(22, &["-O0", "-g", "-S"], "ll");
}
