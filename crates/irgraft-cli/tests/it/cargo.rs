//! Tests of `irgraft cargo`, on the workspace in `tests/cargo`.

#![cfg(target_os = "linux")]

use std::collections::BTreeMap;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::support::{CommandOutput, IRGRAFT, TestDirectory, repository_path};

/// The output of the workspace's binary.
const EXPECTED_OUTPUT: &str = "29 25 36 false\n";

/// The calls of the workspace's functions in one run of its binary. The build script and the macro call `square` too.
const WORKSPACE_CALLS: [(&str, u64); 5] =
    [("app::main", 1), ("app::sum_squares", 1), ("main", 1), ("shapes::double::<u32>", 1), ("shapes::square", 3)];

/// A copy of the test workspace.
struct Workspace(TestDirectory);

impl Workspace {
    fn new() -> Self {
        let (directory, source) = (TestDirectory::new(), repository_path("tests/cargo"));
        let entries = walkdir::WalkDir::new(&source).into_iter().map(Result::unwrap);
        for file in entries.filter(|entry| entry.file_type().is_file()) {
            let name = file.path().strip_prefix(&source).unwrap().to_str().unwrap();
            directory.write(name, std::fs::read(file.path()).unwrap());
        }
        Self(directory)
    }

    /// Runs `irgraft cargo` with the space-separated `args` and the environment `variables`.
    fn run_with(&self, args: &str, variables: &[(&str, &str)]) -> CommandOutput {
        let mut command = Command::new(IRGRAFT);
        for (name, _) in std::env::vars_os() {
            let is_setting = |prefix| name.to_string_lossy().starts_with(prefix);
            if ["CARGO_BUILD_", "CARGO_TARGET_", "CARGO_TERM_", "RUSTC_", "RUSTFLAGS"].into_iter().any(is_setting) {
                command.env_remove(name);
            }
        }
        std::fs::create_dir_all(self.0.path("counts")).unwrap();
        command.env("IRGRAFT_COUNTS", self.0.path("counts/%p")).envs(variables.iter().copied());
        self.0.pipe(command.arg("cargo").args(args.split(' ')), b"")
    }

    fn run(&self, args: &str) -> CommandOutput {
        self.run_with(args, &[])
    }

    /// Removes the tables that processes have written, and returns the total count of each function.
    fn take_counts(&self) -> BTreeMap<String, u64> {
        let mut counts = BTreeMap::new();
        for entry in std::fs::read_dir(self.0.path("counts")).unwrap() {
            let table = std::fs::read_to_string(entry.unwrap().path()).unwrap();
            for (count, name) in table.lines().skip(1).map(|row| row.trim().split_once("  ").unwrap()) {
                *counts.entry(name.to_owned()).or_default() += count.parse::<u64>().unwrap();
            }
        }
        std::fs::remove_dir_all(self.0.path("counts")).unwrap();
        counts
    }

    /// Asserts that the calls since the last check are [`WORKSPACE_CALLS`] and `other_calls`.
    #[track_caller]
    fn assert_counts(&self, other_calls: &[(&str, u64)]) {
        let expected = WORKSPACE_CALLS.iter().chain(other_calls).map(|&(name, count)| (name.to_owned(), count));
        assert_eq!(self.take_counts(), BTreeMap::from_iter(expected));
    }

    /// Writes an executable script that appends its arguments to `{name}.log`, and then runs `command` with them.
    fn write_logging_script(&self, name: &str, command: &str) {
        self.0.write(name, format!("#!/bin/sh\necho \"$@\" >>\"$0.log\"\nexec {command} \"$@\"\n"));
        std::fs::set_permissions(self.0.path(name), std::fs::Permissions::from_mode(0o755)).unwrap();
    }
}

/// Returns the sorted names of the packages that cargo reported compiling.
fn list_compiled_packages(outcome: &CommandOutput) -> Vec<&str> {
    let lines = outcome.stderr.lines().filter_map(|line| line.trim().strip_prefix("Compiling "));
    let mut names = Vec::from_iter(lines.map(|line| line.split(' ').next().unwrap()));
    names.sort_unstable();
    names
}

#[test]
fn wrong_usage_is_rejected_before_building() {
    let workspace = Workspace::new();
    workspace.run("-p count-cals -- build").failure(2, &["unknown pass `count-cals`"]);
    workspace.run("-p count-calls -- publish").failure(2, &["expected the cargo subcommand", "found `publish`"]);
    workspace.run("-p count-calls -- build --target a --target b").failure(2, &["one target", "a and b"]);
    workspace.run("-p count-calls -- build --config build.rustc-wrapper='w'").failure(2, &["set RUSTC_WRAPPER"]);
    workspace.run("-p count-calls -- build --target x86_64-apple-darwin").failure(1, &["ELF", "x86_64-apple-darwin"]);
    assert!(!workspace.0.path("target").exists());
}

#[test]
#[ignore = "needs rust-lld"]
fn only_changed_settings_cause_a_rebuild() {
    let workspace = Workspace::new();
    let first = workspace.run("-p count-calls -- run").success();
    assert!(first.stdout == EXPECTED_OUTPUT && !first.stderr.contains("warning"), "{first:?}");
    workspace.assert_counts(&[]);
    assert!(workspace.0.path("target/irgraft").is_dir() && !workspace.0.path("target/debug").exists());

    let repeated = workspace.run("-p count-calls -- run -- 7").failure(7, &[]);
    assert_eq!(list_compiled_packages(&repeated), [""; 0]);
    workspace.assert_counts(&[]);

    let changed = workspace.run("-p announce<only=app::sum*;format={demangled}!> --explain -- run").success();
    assert_eq!(list_compiled_packages(&changed), ["app", "shapes"]);
    assert!(changed.stderr.ends_with("\napp::sum_squares!\n") && changed.stderr.contains("\ncrate `app`:\nannounce: "));
    assert_eq!(workspace.take_counts(), BTreeMap::new());

    workspace.run("-p count-calls --dependencies -- run").success();
    workspace.assert_counts(&[("external::identity::<u32>", 1), ("external::increment", 1)]);
}

#[test]
#[ignore = "needs rust-lld"]
fn unit_integration_and_doc_tests_are_instrumented() {
    let workspace = Workspace::new();
    for profile in ["dev", "thin"] {
        let args =
            format!("-p count-calls<only=shapes::square;only=shapes::double> -- test -p shapes --profile {profile}");
        workspace.run(&args).success();
        let expected = [("shapes::double::<f64>", 1), ("shapes::double::<u32>", 1), ("shapes::square", 3)];
        assert_eq!(workspace.take_counts(), expected.map(|(name, count)| (name.to_owned(), count)).into(), "{profile}");
    }
}

#[test]
#[ignore = "needs rust-lld"]
fn optimized_profiles_count_calls_before_inlining() {
    let workspace = Workspace::new();
    for profile in ["release", "fat", "thin"] {
        let outcome = workspace.run(&format!("-p count-calls -- run --profile {profile}")).success();
        assert!(outcome.stdout == EXPECTED_OUTPUT && !outcome.stderr.contains("warning"), "{outcome:?}");
        workspace.assert_counts(&[]);
    }
    workspace.run("-p count-calls --optimized -- run --release").success();
    let counts = workspace.take_counts();
    assert_eq!((counts.get("app::main"), counts.get("app::sum_squares")), (Some(&1), None), "{counts:?}");
}

#[test]
#[ignore = "needs rust-lld and GNU ld"]
fn user_flags_wrapper_linker_and_target_directory_apply() {
    let workspace = Workspace::new();
    workspace.write_logging_script("wrapper", "");
    workspace.write_logging_script("my tools/gcc", "cc");
    let config = r#"
        build = { rustc-wrapper = "./wrapper", target-dir = "my output" }
        [target.'cfg(unix)']
        linker = "my tools/gcc"
        rustflags = ["--cfg", "user_flag", "-Clink-arg=-fuse-ld=bfd"]"#;
    workspace.0.write(".cargo/config.toml", config);
    assert_eq!(workspace.run("-p count-calls -- run").success().stdout, "29 25 36 true\n");
    workspace.assert_counts(&[]);
    assert!(workspace.0.read("wrapper.log").contains("--crate-name app"));
    assert!(workspace.0.read("my tools/gcc.log").contains("-fuse-ld=bfd"));
    assert!(workspace.0.path("my output/irgraft").is_dir() && !workspace.0.path("target").exists());

    let variables = [("RUSTFLAGS", "-Cprofile-generate"), ("RUSTC_WRAPPER", "")];
    workspace.run_with("-p count-calls -- build -p shapes", &variables).failure(101, &["`-C profile-generate`"]);
}

#[test]
#[ignore = "needs rust-lld"]
fn hooks_are_linked_and_a_change_rebuilds() {
    let workspace = Workspace::new();
    let run = |hooks: &str| {
        workspace.run(&format!("-p inject<call=on_entry;args=arg0;only=shapes::square> --hooks {hooks} -- run"))
    };
    let c_source = "#include <stdio.h>\nvoid on_entry(unsigned long side) { dprintf(1, \"c%lu \", side); }\n";
    workspace.0.write("hooks.c", c_source);
    assert_eq!(run("hooks.c").success().stdout, format!("c1 c2 c3 {EXPECTED_OUTPUT}"));
    assert_eq!(list_compiled_packages(&run("hooks.c").success()), [""; 0]);
    workspace.0.write("hooks.c", c_source.replace("c%lu", "d%lu"));
    assert_eq!(run("hooks.c").success().stdout, format!("d1 d2 d3 {EXPECTED_OUTPUT}"));

    workspace.0.write("hooks.rs", "#[unsafe(no_mangle)]\nextern \"C\" fn on_entry(side: u64) { print!(\"r{side} \") }");
    assert_eq!(run("hooks.rs").success().stdout, format!("r1 r2 r3 {EXPECTED_OUTPUT}"));
    assert_eq!(list_compiled_packages(&run("hooks.rs").success()), [""; 0]);
    workspace.0.write("hooks.c", "syntax error");
    run("hooks.c").failure(1, &["hooks.c` do not compile"]);
}

#[test]
#[ignore = "needs rust-lld"]
fn dependencies_are_distinguished_from_standard_crates_with_the_same_name() {
    let workspace = Workspace::new();
    let test = "#[test]\nfn insert() { std::collections::HashSet::new().insert(1); }";
    workspace.0.write("shapes/tests/test.rs", test);
    workspace.run("-p count-calls --dependencies -- test -p shapes --test test").success();
    let counts = workspace.take_counts();
    assert_eq!(counts.get("test::insert"), Some(&1));
    assert!(!counts.keys().any(|name| name.contains("hashbrown")), "{counts:?}");

    let manifest = workspace.0.read("external/Cargo.toml") + "[dependencies]\nhashbrown.path = \"hashbrown\"\n";
    workspace.0.write("external/Cargo.toml", manifest);
    workspace.0.write("external/src/lib.rs", "pub use hashbrown::{identity, increment};");
    workspace.0.write("external/hashbrown/Cargo.toml", "[package]\nname = \"hashbrown\"\nedition = \"2024\"\n");
    let library = std::fs::read(repository_path("tests/cargo/external/src/lib.rs")).unwrap();
    workspace.0.write("external/hashbrown/src/lib.rs", library);
    workspace.run("-p count-calls --dependencies -- run").success();
    workspace.assert_counts(&[("hashbrown::identity::<u32>", 1), ("hashbrown::increment", 1)]);
}

#[test]
#[ignore = "needs rust-lld"]
fn file_of_a_function_without_debug_info_is_the_crate_root() {
    let passes = "announce<only=shapes::square;format={file}>";
    let outcome = Workspace::new().run(&format!("-p {passes} -- run --quiet --release")).success();
    assert_eq!(outcome.stderr, "shapes/src/lib.rs\n".repeat(3));
}

#[test]
#[ignore = "needs rust-lld"]
fn variables_with_a_hyphen_in_their_name_reach_rustc() {
    let workspace = Workspace::new();
    workspace.0.write("shapes/src/bin/shape-tool.rs", "fn main() {}");
    workspace.0.write("shapes/tests/tool.rs", "const _: &str = env!(\"CARGO_BIN_EXE_shape-tool\");");
    workspace.run("-p count-calls -- test -p shapes --test tool").success();
}

#[test]
#[ignore = "needs rust-lld"]
fn static_and_shared_libraries_link_into_c_programs() {
    let workspace = Workspace::new();
    let manifest = workspace.0.read("Cargo.toml") + "[lib]\ncrate-type = [\"staticlib\", \"cdylib\"]\n";
    let library = "#[unsafe(no_mangle)]\nextern \"C\" fn area(side: u32) -> u32 { shapes::square(side) }";
    let program = "int area(int); int main(void) { return area(4); }";
    workspace.0.write("Cargo.toml", manifest).write("src/lib.rs", library).write("main.c", program);
    workspace.run("-p announce<format={demangled}> -- build --lib --profile fat").success();
    for extension in ["a", "so"] {
        let script = format!("cc main.c target/irgraft/*/fat/libapp.{extension} && ./a.out");
        assert_eq!(workspace.0.run("sh", ["-c", &script]).failure(16, &[]).stderr, "area\nshapes::square\n");
    }
}
