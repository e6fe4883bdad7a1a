//! `run_cc`, `c++`, `wrap` and `run` in the compiler's place.

#![cfg(unix)]

use std::io::Read;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use crate::support::{CommandOutput, IRGRAFT, TestDirectory};
use crate::traces::{drive, rows};

/// Creates a program of two files, which calls `twice` twice and `main` once.
fn create_project() -> TestDirectory {
    let directory = TestDirectory::new();
    directory
        .write("twice.h", "int twice(int);\n")
        .write("twice.c", "#include \"twice.h\"\nint twice(int x) { return 2 * x; }\n");
    directory.write("main.c", "#include \"twice.h\"\nint main(void) { return twice(twice(0)); }\n");
    directory
}

#[track_caller]
fn run_cc(directory: &TestDirectory, args: &str) -> CommandOutput {
    let outcome = drive(directory, "cc", "count-calls", args).success();
    assert_eq!(outcome.stderr, "", "{args}");
    outcome
}

#[track_caller]
fn assert_counts(directory: &TestDirectory) {
    assert_eq!(rows(&directory.run("./app", [""; 0]).success().stderr), ["2 twice", "1 main"]);
}

#[test]
fn missing_clang_error_names_the_remedy() {
    let directory = create_project();
    let mut command = Command::new(IRGRAFT);
    command.args(["run", "-p", "announce", "main.c"]).env("PATH", "").env_remove("IRGRAFT_CLANG");
    directory.pipe(&mut command, b"").failure(1, &["needs clang", "apt install clang", "IRGRAFT_CLANG"]);
    directory.irgraft(["cc", "-p", "announce", "--clang", "./absent", "main.c"]).failure(1, &["no `./absent`"]);
    directory.irgraft(["cc", "-p", "anounce", "main.c"]).failure(2, &["did you mean `announce`"]);
}

#[test]
fn wrap_quotes_options_and_rewrites_only_changed_scripts() {
    let directory = TestDirectory::new();
    let wrap = |passes| {
        directory.irgraft(["wrap", "--clang", "echo", "-p", passes, "my tools"]).success();
        (directory.read("my tools/c++"), directory.path("my tools/c++").metadata().unwrap().modified().unwrap())
    };
    let passes = "announce<format=\"it's $HOME; `{name}`\">";
    let first = wrap(passes);
    assert!(first.0.contains(env!("CARGO_PKG_VERSION")));
    assert_eq!(directory.run("my tools/c++", ["-###", "a  b"]).success().stdout, "--driver-mode=g++ -### a  b\n");
    assert_eq!(wrap(passes), first);
    assert_ne!(wrap("count-calls").0, first.0);
}

#[test]
#[ignore = "needs LLVM"]
fn compiles_and_links_under_many_flags() {
    let directory = create_project();
    directory.write("arguments", "'main.c'\n\"twice.c\"");
    for args in [
        "-- @arguments",
        "-pthread -pipe -pedantic -Werror -O2 main.c twice.c",
        "-O2 -flto=thin -fuse-ld=lld main.c twice.c",
        "-fsanitize=address,undefined main.c twice.c",
        "-fsanitize=memory main.c twice.c",
        "-save-temps main.c twice.c",
        "-fno-integrated-as main.c twice.c",
        "-static -Wl,--gc-sections main.c twice.c",
        "--optimized -O2 -fno-inline main.c twice.c",
    ] {
        run_cc(&directory, &format!("{args} -o app"));
        assert_counts(&directory);
    }
}

#[test]
#[ignore = "needs LLVM"]
fn separate_build_steps_keep_side_files() {
    let directory = create_project();
    run_cc(&directory, "-x c-header twice.h -o twice.pch");
    run_cc(&directory, "-include-pch twice.pch -g -gsplit-dwarf -MD -MF deps -MJ entry.json -c main.c");
    assert!(directory.read("deps").starts_with("main.o: ") && directory.read("deps").contains(" main.c"));
    assert!(directory.read("entry.json").contains("main.c") && !directory.read("entry.json").contains("driver-only"));
    assert!(directory.path("main.dwo").exists());
    assert!(run_cc(&directory, "-E twice.c").stdout.contains("int twice(int);"));
    let mut command = Command::new(IRGRAFT);
    command.args("cc --clang clang-22 -p count-calls -x c - -S -o -".split(' '));
    directory.write("twice.s", directory.pipe(&mut command, directory.read("twice.c").as_bytes()).success().stdout);
    run_cc(&directory, "-r main.o twice.s -o both.o");
    run_cc(&directory, "both.o -o app");
    assert_counts(&directory);
}

#[test]
#[ignore = "needs LLVM"]
fn link_and_pass_failures_leave_no_output() {
    let directory = create_project();
    let expected = directory.run("clang-22", ["main.c"]).failure(1, &[]).stderr;
    let actual = drive(&directory, "cc", "count-calls", "main.c").failure(1, &["undefined reference"]).stderr;
    assert_eq!(actual.lines().last(), expected.lines().last());
    drive(&directory, "cc", "add-global<name=twice>", "-c twice.c").failure(1, &["twice.c", "add-global"]);
    assert_eq!(directory.names(), ["main.c", "twice.c", "twice.h"]);
}

#[test]
#[ignore = "needs LLVM"]
fn every_lto_mode_is_instrumented_at_either_stage() {
    let directory = TestDirectory::new();
    let header = "struct Shape { virtual int get_area(); }; Shape *make_shape();";
    directory
        .write(
            "shape.cpp",
            format!("{header} int Shape::get_area() {{ return 0; }} Shape *make_shape() {{ return new Shape; }}"),
        )
        .write("main.cpp", format!("{header} int main() {{ return make_shape()->get_area(); }}"));
    for (stage, compile_flags, link_flags) in [
        ("", "-flto -fwhole-program-vtables", "-flto"),
        ("--optimized", "-flto -fwhole-program-vtables", "-flto"),
        ("--optimized", "-flto=thin -fwhole-program-vtables", "-flto=thin"),
        ("--optimized", "-flto -ffat-lto-objects", "-flto -ffat-lto-objects"),
    ] {
        // One object is clang's own, so the linker checks that the LTO settings of the two agree.
        let flags = format!("-O2 -fvisibility=hidden {compile_flags} -c");
        directory.run("clang-22", flags.split(' ').chain(["shape.cpp"])).success();
        run_cc(&directory, &format!("{stage} -- {flags} main.cpp"));
        run_cc(&directory, &format!("{link_flags} -fuse-ld=lld main.o shape.o -lstdc++ -o app"));
        assert_eq!(rows(&directory.run("./app", [""; 0]).success().stderr), ["1 main"], "{stage} {flags}");
    }
}

#[test]
#[ignore = "needs LLVM"]
fn explain_prints_the_pass_reports_once() {
    let directory = create_project();
    let stderr =
        drive(&directory, "cc", "count-calls", "--explain --optimized -ffast-math -c twice.c").success().stderr;
    assert_eq!(stderr.matches("count-calls: ").count(), 1, "{stderr}");
}

#[test]
#[ignore = "needs LLVM"]
fn wrap_links_the_archiver_that_cmake_needs_for_lto() {
    let directory = TestDirectory::new();
    drive(&directory, "wrap", "count-calls", "tools").success();
    assert!(directory.run("tools/llvm-ar", ["--version"]).success().stdout.contains("version 22"));
}

#[test]
#[ignore = "needs LLVM"]
fn header_persists_when_the_cache_is_not_writable() {
    let (directory, temp_directory) = (TestDirectory::new(), TestDirectory::new());
    directory.write("a.c", "#include <irgraft.h>");
    let mut command = Command::new(IRGRAFT);
    command.args("cc --clang clang-22 -p add-param -M a.c".split(' '));
    command.env("XDG_CACHE_HOME", directory.path("a.c/cache")).env("TMPDIR", temp_directory.path(""));
    let dependencies = directory.pipe(&mut command, b"").success().stdout;
    let header = directory.path(dependencies.split_whitespace().last().unwrap());
    assert!(header.starts_with(temp_directory.path("")) && header.is_file(), "{dependencies}");
}

#[test]
#[ignore = "needs LLVM"]
fn objects_are_reproducible_and_the_header_persists() {
    let directory = TestDirectory::new();
    directory.write("a.c", "#include <irgraft.h>\nint global;\nvoid *get(void) { return irgraft_context(); }");
    let build = || {
        drive(&directory, "cc", "count-calls,add-param", "-g -frecord-command-line -fsanitize=address -MD -c a.c")
            .success();
        std::fs::read(directory.path("a.o")).unwrap()
    };
    assert!(build() == build());
    let dependencies = directory.read("a.d");
    assert!(directory.path(dependencies.split_whitespace().find(|file| file.ends_with("irgraft.h")).unwrap()).exists());
}

#[test]
#[ignore = "needs LLVM"]
fn sigterm_during_run_removes_temporary_files() {
    let (directory, temp_directory) = (TestDirectory::new(), TestDirectory::new());
    directory.write("a.c", "#include <unistd.h>\nint main(int n, char **v) { write(1, v[1], 2); pause(); }");
    let mut command = Command::new(IRGRAFT);
    command.args("run --clang clang-22 -p count-calls a.c -- up".split(' ')).current_dir(directory.path(""));
    let mut child = command.env("TMPDIR", temp_directory.path("")).stdout(Stdio::piped()).spawn().unwrap();
    let mut output = [0; 2];
    child.stdout.as_mut().unwrap().read_exact(&mut output).unwrap();
    assert_eq!((&output, temp_directory.names().len()), (b"up", 1));
    directory.run("sh", ["-c", &format!("kill {}", child.id())]).success();
    assert_eq!(child.wait().unwrap().signal(), Some(15));
    assert_eq!((temp_directory.names(), directory.names()), (vec![], vec!["a.c".to_owned()]));
}
