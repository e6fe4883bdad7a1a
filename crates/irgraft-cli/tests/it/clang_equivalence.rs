//! Differential tests of `irgraft cc` against plain clang, over a matrix of flags, targets and versions.

#![cfg(target_os = "linux")]

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

use bstr::BString;

use crate::support::{IRGRAFT, TestDirectory, repository_path};

/// A pass that selects no function.
const NO_OP_PASS: &str = "announce<only=no_such_function>";
/// A pass that changes the module, but no function.
const ADD_GLOBAL_PASS: &str = "add-global<name=unused_variable;linkage=weak>";

/// Each command. Standard input contains `diagnostics.c`.
const COMMANDS: &[&str] = &[
    "-O2 -g -c sample.c",
    "-O1 -gsplit-dwarf -g -fstack-usage -MD -MP -c sample.cpp -o object.o",
    "-O2 -fstack-usage -fsanitize=address,undefined -S sample.c",
    "-O1 -fsanitize=dataflow -c sample.c",
    "--coverage -fprofile-instr-generate -fcoverage-mapping -c sample.c",
    "-Ofast -mfma -c sample.c",
    "-fsjlj-exceptions -S sample.cpp -o -",
    "-MJ entry.json -frecord-command-line -grecord-command-line -g -c sample.c",
    "-O2 -fsave-optimization-record -Rpass=inline -c sample.cpp",
    "-O2 -mllvm -verify-machineinstrs --target=riscv64-linux-gnu -c sample.c",
    "-O2 -mbranch-protection=standard --target=aarch64-linux-gnu -c sample.cpp",
    "-O2 -g --target=arm64-apple-macos11 -c sample.cpp",
    "-Os --target=wasm32-unknown-unknown -c sample.c",
    "-O2 --target=x86_64-pc-windows-msvc -S sample.cpp",
    "-O2 -flto=thin -fwhole-program-vtables -fvisibility=hidden -c sample.cpp",
    "-g -flto -c sample.c",
    "-O2 -flto -ffat-lto-objects -c sample.c",
    "-O1 -fno-integrated-as -c sample.c",
    "-Wall -Wnonsense --serialize-diagnostics log.dia -c diagnostics.c",
    "-Werror -DIGNORED -c diagnostics.c",
    "-Werror -c diagnostics.c sample.c",
    "-Wall -DBAD_ASSEMBLY -DFORBIDDEN -c diagnostics.c",
    "-Wall -x c - -c -o stdin.o -lm",
    "-c sample.c -o absent/sample.o",
];

/// Commands that compile nothing, or that fail before the back end.
const FRONT_END_COMMANDS: &[&str] = &["", "--version", "-c absent.c", "-fnonsense -c sample.c", "-Dint=, -c sample.c"];

#[derive(Debug, PartialEq)]
struct Effects {
    status: Option<i32>,
    stdout: BString,
    stderr: String,
    files: BTreeMap<String, BString>,
}

fn create_sample_directory() -> TestDirectory {
    let directory = TestDirectory::new();
    for name in ["sample.c", "sample.cpp", "diagnostics.c"] {
        std::fs::copy(repository_path("tests/driver").join(name), directory.path(name)).unwrap();
    }
    directory
}

/// Runs `command` with `args` in `directory`, and removes the files that it creates.
fn record_effects(directory: &TestDirectory, command: &mut Command, args: &str) -> Effects {
    let inputs = directory.names();
    let outcome = directory.pipe(command.args(args.split_whitespace()), directory.read("diagnostics.c").as_bytes());
    let mut files = BTreeMap::new();
    for name in directory.names().into_iter().filter(|name| !inputs.contains(name)) {
        files.insert(name.clone(), std::fs::read(directory.path(&name)).unwrap().into());
        std::fs::remove_file(directory.path(name)).unwrap();
    }
    Effects { status: outcome.status, stdout: outcome.bytes.into(), stderr: outcome.stderr, files }
}

fn create_cc_command(version: u32, options: &[&str]) -> Command {
    let mut command = Command::new(IRGRAFT);
    command.args(["cc", "--clang", &format!("clang-{version}")]).args(options).arg("--");
    command
}

impl Effects {
    /// Returns the effects without the contents of the outputs, which a pass may change.
    fn without_contents(&self) -> Self {
        let files = self.files.keys().map(|name| (name.clone(), BString::default())).collect();
        Self { status: self.status, stdout: BString::default(), stderr: self.stderr.clone(), files }
    }

    /// Describes how these effects differ from `expected`, if they do.
    fn describe_difference(&self, expected: &Self) -> Option<String> {
        let names = expected.files.keys().chain(self.files.keys());
        let files = BTreeSet::from_iter(names.filter(|&name| self.files.get(name) != expected.files.get(name)));
        let [actual_text, expected_text] = [self, expected].map(|effects| (effects.status, &effects.stderr));
        (self != expected)
            .then(|| format!("files {files:?} differ; expected {expected_text:?}, actual {actual_text:?}"))
    }
}

/// Asserts that for each of `commands`, `irgraft cc` has the same effects as clang `version` if the pass changes
/// nothing, and the same status, messages and file names if it adds a variable.
fn assert_equal_effects(version: u32, commands: &[&str]) {
    let (directory, mut differences) = (create_sample_directory(), Vec::new());
    for (index, args) in commands.iter().enumerate() {
        let run_cc = |options: &[&str]| record_effects(&directory, &mut create_cc_command(version, options), args);
        let expected = record_effects(&directory, &mut Command::new(format!("clang-{version}")), args);
        // The versions take turns, so that each command is tested at each stage with a third of the runs.
        let turn = (index + [14, 19, 22].iter().position(|&other| other == version).unwrap()) % 3;
        let changed = match turn {
            0 => Some(run_cc(&["-p", ADD_GLOBAL_PASS])),
            1 => Some(run_cc(&["-p", ADD_GLOBAL_PASS, "--optimized"])),
            _ => None,
        };
        let changed =
            changed.and_then(|actual| actual.without_contents().describe_difference(&expected.without_contents()));
        let unchanged = run_cc(&["-p", NO_OP_PASS]).describe_difference(&expected);
        differences.extend(changed.into_iter().chain(unchanged).map(|difference| format!("`{args}`: {difference}")));
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
#[ignore = "needs LLVM"]
fn effects_equal_those_of_clang_14() {
    assert_equal_effects(14, COMMANDS);
}

#[test]
#[ignore = "needs LLVM"]
fn effects_equal_those_of_clang_19() {
    assert_equal_effects(19, COMMANDS);
}

#[test]
#[ignore = "needs LLVM"]
fn effects_equal_those_of_clang_22() {
    assert_equal_effects(22, &[COMMANDS, FRONT_END_COMMANDS].concat());
}

#[test]
#[ignore = "needs LLVM"]
fn changed_module_keeps_language_options_in_the_code_generator() {
    let directory = create_sample_directory();
    for (version, args, pattern) in [
        (14, "-fsjlj-exceptions sample.cpp", "_Unwind_SjLj_Register"),
        (19, "-g -fsjlj-exceptions sample.cpp", "_Unwind_SjLj_Register"),
        (22, "--target=armv7-none-eabi -mthread-model single sample.c", "ldrex"),
        (22, "--target=x86_64-linux-gnu -mfma -ffp-contract=fast -pedantic-errors -w sample.c", "vfmadd"),
        (22, "-fsanitize=address -ffast-math sample.c", "__asan_report_load4"),
    ] {
        let count_matches = |command: &mut Command| {
            let effects = record_effects(&directory, command, &format!("-O2 -S -o - {args}"));
            assert_eq!((effects.status, effects.stderr.as_str()), (Some(0), ""), "{args}");
            [pattern, "unused_variable:"].map(|text| effects.stdout.to_string().matches(text).count())
        };
        let [expected_count, _] = count_matches(&mut Command::new(format!("clang-{version}")));
        let actual = count_matches(&mut create_cc_command(version, &["-p", ADD_GLOBAL_PASS]));
        assert_eq!(actual, [expected_count, 1], "{args}");
    }
}

#[test]
#[ignore = "needs LLVM"]
fn changed_module_keeps_messages_and_time_trace() {
    let directory = create_sample_directory();
    let args = "-Wall -ftime-trace -c diagnostics.c -ftime-trace-granularity=0";
    let expected = record_effects(&directory, &mut Command::new("clang-22"), args);
    let actual = record_effects(&directory, &mut create_cc_command(22, &["-p", ADD_GLOBAL_PASS]), args);
    assert!(
        actual.stderr == expected.stderr && actual.stderr.ends_with("2 warnings generated.\n"),
        "{}",
        actual.stderr
    );
    assert!(actual.files["diagnostics.o"].to_string().contains("unused_variable"));
    for event in ["\"ParseFunctionDefinition\"", "\"CodeGenPasses\""] {
        assert!(actual.files["diagnostics.json"].to_string().contains(event), "no {event} event");
    }
}

#[test]
#[ignore = "needs LLVM"]
fn compiling_one_file_starts_clang_twice() {
    let directory = create_sample_directory();
    let mut command = create_cc_command(22, &["-p", "count-calls", "--time"]);
    let effects =
        record_effects(&directory, &mut command, "-O2 -g -Wall -I . -MD -MF sample.d -c sample.c -o sample.o");
    assert_eq!(effects.stderr.matches("ms  clang\n").count(), 2, "{}", effects.stderr);
    assert_eq!(Vec::from_iter(effects.files.keys()), ["sample.d", "sample.o"]);
}

#[test]
#[ignore = "needs LLVM"]
fn source_outside_a_symlinked_working_directory_keeps_its_name() {
    let directory = create_sample_directory();
    directory.write("objects/.keep", "").write("links/.keep", "");
    std::os::unix::fs::symlink("../objects", directory.path("links/objects")).unwrap();
    for version in [14, 22] {
        let script = format!(
            "cd links/objects; \"$0\" cc --clang clang-{version} -p '{ADD_GLOBAL_PASS}' -S -emit-llvm ./../sample.c -o -"
        );
        let text = directory.run("sh", ["-c", &script, IRGRAFT]).success().stdout;
        assert!(text.starts_with("; ModuleID = './../sample.c'") && text.contains("@unused_variable"), "{text}");
    }
}

#[test]
#[ignore = "needs LLVM"]
fn module_interface_keeps_its_precompiled_module() {
    let directory = create_sample_directory();
    directory.write("shapes.cppm", "export module shapes; export int get_area() { return 1; }");
    let args = "-std=c++20 -ffast-math -fmodule-output -c shapes.cppm";
    let expected = record_effects(&directory, &mut Command::new("clang-22"), args);
    let actual = record_effects(&directory, &mut create_cc_command(22, &["-p", ADD_GLOBAL_PASS]), args);
    assert_eq!(actual.without_contents(), expected.without_contents());
    assert!(actual.files.contains_key("shapes.pcm"));
}
