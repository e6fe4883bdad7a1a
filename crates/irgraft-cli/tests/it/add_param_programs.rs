//! Programs that read the context that `add-param` passes.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{TestDirectory, repository_path};

const LEVELS: [&[&str]; 2] = [&["-O0", "-g"], &["-O2"]];

fn compiler_command(source: &Path, version: u32) -> Command {
    let is_cxx = source.extension().is_some_and(|extension| extension == "cpp");
    let mut command = Command::new(format!("{}-{version}", if is_cxx { "clang++" } else { "clang" }));
    command
        .args(is_cxx.then_some("-std=c++20"))
        .arg("-w")
        .arg("-I")
        .arg(repository_path("crates/irgraft-passes/include"));
    command
}

/// Compiles and rewrites `source`, and returns the name of the result.
fn compile_and_rewrite(directory: &TestDirectory, source: &Path, version: u32, flags: &[&str], passes: &str) -> String {
    let module = format!("{}.ll", source.file_stem().unwrap().display());
    directory
        .pipe(compiler_command(source, version).args(flags).args(["-S", "-emit-llvm", "-o", &module]).arg(source), b"")
        .success();
    directory.irgraft(["rewrite", &module, "-p", passes, "-o", &module]).success();
    module
}

fn list_files(path: &Path) -> Vec<PathBuf> {
    path.read_dir()
        .map_or_else(|_| vec![path.to_owned()], |entries| entries.map(|entry| entry.unwrap().path()).collect())
}

/// Each program names its passes, its output and any further flags in comments.
fn check_program_outputs(version: u32, level: &[&str]) {
    for program in list_files(&repository_path("tests/context")) {
        let (directory, sources) = (TestDirectory::new(), list_files(&program));
        let text: String = sources.iter().map(|source| std::fs::read_to_string(source).unwrap()).collect();
        let read_directive =
            |key: &str| text.lines().find_map(|line| line.strip_prefix(&format!("// {key}: "))).unwrap_or_default();
        let flags: Vec<_> = level.iter().copied().chain(read_directive("flags").split_whitespace()).collect();
        let modules = sources
            .iter()
            .map(|source| compile_and_rewrite(&directory, source, version, &flags, read_directive("passes")));
        let mut link = compiler_command(&sources[0], version);
        link.args(modules)
            .args([level[0], "-pthread", "-o", "program"])
            .args(read_directive("link").split_whitespace());
        assert_eq!(directory.pipe(&mut link, b"").success().stderr, "", "{program:?}");
        let output = directory.run(directory.path("program"), [""; 0]).success().stdout;
        assert_eq!(output.trim_end(), read_directive("prints"), "{program:?} at {level:?}");
    }
}

#[test]
#[ignore = "needs LLVM"]
fn programs_print_expected_output_with_llvm_22() {
    LEVELS.iter().for_each(|level| check_program_outputs(22, level));
}

#[test]
#[ignore = "needs LLVM"]
fn programs_print_expected_output_with_typed_pointers() {
    check_program_outputs(14, LEVELS[0]);
}

#[test]
#[ignore = "needs LLVM"]
fn plugins_share_the_slot_without_exported_symbols() {
    let directory = TestDirectory::new();
    let [host, plugin, map] =
        ["host.c", "plugin.c", "plugin.map"].map(|name| repository_path("tests/plugins").join(name));
    let module = compile_and_rewrite(&directory, &plugin, 22, &["-O2", "-fPIC"], "add-param");
    let hiding_flags = format!("-Wl,--version-script={},-Bsymbolic,--gc-sections", map.display());
    directory.run("clang-22", [&module, "-fPIC", "-shared", "-o", "open.so"]).success();
    directory.run("clang-22", [&module, "-fPIC", "-shared", "-O2", &hiding_flags, "-o", "hidden.so"]).success();

    let module = compile_and_rewrite(&directory, &host, 22, &["-O2"], "add-param<init=make_context>");
    directory.run("clang-22", [&module, "-O2", "-s", "-Wl,--gc-sections", "-ldl", "-o", "rewritten"]).success();
    directory.pipe(compiler_command(&host, 22).arg(&host).args(["-DPLAIN", "-ldl", "-o", "plain"]), b"").success();
    for (host, expected) in [("rewritten", "10 20 30 30 30\n"), ("plain", "0 0 30 30 30\n")] {
        for plugins in [["./open.so", "./hidden.so"], ["./hidden.so", "./open.so"]] {
            assert_eq!(directory.run(directory.path(host), plugins).success().stdout, expected, "{host} {plugins:?}");
        }
    }
}

#[test]
#[ignore = "needs LLVM"]
fn inline_functions_link_with_a_file_that_was_not_rewritten() {
    let sources =
        ["main.cpp", "shapes.cpp"].map(|name| repository_path("tests/programs/multi_inline_shared").join(name));
    for (changed, plain) in [(0, 1), (1, 0)] {
        let directory = TestDirectory::new();
        let module = compile_and_rewrite(&directory, &sources[changed], 22, &[], "add-param");
        directory
            .pipe(compiler_command(&sources[0], 22).arg(&sources[plain]).args([&module, "-o", "program"]), b"")
            .success();
        assert!(
            directory.run(directory.path("program"), [""; 0]).success().stdout.ends_with("tickets 1 2 3 4\nsame 1\n")
        );
    }
}

#[test]
#[ignore = "needs LLVM"]
fn gdb_shows_the_context_and_the_other_parameters() {
    let source = "struct pair { long a, b; };
        int inner(struct pair both, int last) { return both.a + last; }
        static int outer(int depth, ...) { return inner((struct pair){depth, 5}, 6) + 1; }
        int main(int count, char **arguments) { return outer(4); }";
    for version in [14, 22] {
        let directory = TestDirectory::new();
        let path = directory.write("frames.c", source).path("frames.c");
        let module = compile_and_rewrite(&directory, &path, version, LEVELS[0], "add-param<name=tenant;value=0x2a>");
        directory.run(format!("clang-{version}"), [&module, "-o", "program"]).success();
        let commands = ["set print frame-arguments all", "break inner", "run", "backtrace"];
        let arguments = commands.into_iter().flat_map(|command| ["-ex", command]).chain(["-batch", "-nx", "program"]);
        let backtrace = directory.run("gdb", arguments).success().stdout;
        for frame in
            ["inner (tenant=0x2a, both={a = 4, b = 5}, last=6)", "outer (tenant=0x2a, depth=4)", "main (count=1,"]
        {
            assert!(backtrace.contains(frame), "no `{frame}` in:\n{backtrace}");
        }
    }
}
