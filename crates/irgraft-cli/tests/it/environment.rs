//! Tests of terminals, redirections, signals and parallel builds.

#![cfg(target_os = "linux")]

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::Command;

use crate::support::{CommandOutput, IRGRAFT, TestDirectory};
use crate::traces::{drive, rows};

const MAIN: &str = "define i32 @main() {\n  ret i32 0\n}\n";

/// Runs `script` with `$IRGRAFT` set to the binary and `$TMPDIR` set to `temp_directory`.
fn run_shell(directory: &TestDirectory, temp_directory: &TestDirectory, script: &str) -> CommandOutput {
    let mut command = Command::new("sh");
    command
        .args(["-ec", script])
        .env("IRGRAFT", IRGRAFT)
        .env("SHELL", "/bin/sh")
        .env("TMPDIR", temp_directory.path(""));
    directory.pipe(&mut command, b"")
}

#[test]
fn writing_to_dev_stdout_preserves_other_output() {
    let directory = TestDirectory::new();
    directory.write("in.ll", MAIN);
    let script = "{ echo first; \"$IRGRAFT\" convert in.ll -o /dev/stdout; echo last; } >log";
    run_shell(&directory, &directory, script).success();
    let expected = directory.irgraft(["convert", "in.ll"]).success().stdout;
    assert_eq!(directory.read("log"), format!("first\n{expected}last\n"));
}

#[test]
fn writing_to_a_fifo_does_not_replace_it() {
    let directory = TestDirectory::new();
    directory.write("in.ll", MAIN);
    let script =
        "mkfifo pipe.bc; \"$IRGRAFT\" convert in.ll -o pipe.bc & \"$IRGRAFT\" convert pipe.bc; test -p pipe.bc";
    assert!(run_shell(&directory, &directory, script).success().stdout.contains(MAIN));
}

#[test]
fn completions_and_man_pages_use_the_program_name() {
    for name in ["irgraft", "my-passes"] {
        let directory = TestDirectory::new();
        std::os::unix::fs::symlink(IRGRAFT, directory.path(name)).unwrap();
        let script = format!(
            "source <(./{name} generate completions bash); read -ra spec < <(complete -p {name})
            COMP_WORDS=({name} inspect d) COMP_CWORD=2; ${{spec[-2]}} {name} d inspect; echo ${{COMPREPLY[@]}}"
        );
        assert_eq!(directory.run("bash", ["-c", &script]).success().stdout, "dominators def-use\n", "{name}");
        directory.run(directory.path(name), ["generate", "man", "man"]).success();
        assert!(directory.read(&format!("man/{name}-inspect-cfg.1")).contains("SYNOPSIS"));
    }
}

#[test]
fn run_rejects_directories_and_native_objects() {
    let directory = TestDirectory::new();
    directory.write("src/a.c", "").write("a.o", "").write("liba.a", "");
    drive(&directory, "run", "announce", "src").failure(1, &["`src` is a directory", "irgraft cc"]);
    drive(&directory, "run", "announce", "a.o liba.a").failure(1, &["objects and libraries", "`a.o`", "give source"]);
}

#[test]
#[ignore = "needs util-linux's script"]
fn bitcode_is_not_written_to_a_terminal() {
    let directory = TestDirectory::new();
    directory.write("in.ll", MAIN);
    let run_on_terminal =
        |args| run_shell(&directory, &directory, &format!("script -qec '\"$IRGRAFT\" convert in.ll {args}' /dev/null"));
    assert!(run_on_terminal("").success().stdout.contains("define i32 @main()"));
    for args in ["--emit bc", "--emit bc -o /dev/tty"] {
        let output = run_on_terminal(args).failure(2, &[]).stdout;
        assert!(output.contains("not written to a terminal") && !output.contains("BC"), "{output}");
    }
}

#[test]
#[ignore = "needs LLVM"]
fn run_accepts_bom_crlf_and_non_ascii_paths() {
    let source = b"\xef\xbb\xbf// caf\xe9\r\nint main(void) {\r\n\treturn 0;\r\n}";
    for (name, contents) in [("à part/mon fichier.c", &source[..]), ("MAIN.LL", MAIN.replace('\n', "\r\n").as_bytes())]
    {
        let directory = TestDirectory::new();
        let outcome =
            directory.write(name, contents).irgraft(["run", "--clang", "clang-22", "-p", "count-calls", name]);
        assert_eq!(rows(&outcome.success().stderr), ["1 main"]);
    }
}

#[test]
#[ignore = "needs LLVM"]
fn sigint_during_compilation_removes_temporary_files() {
    for command in ["cc", "run"] {
        let (directory, temp_directory) = (TestDirectory::new(), TestDirectory::new());
        directory.write("a.c", "int main(void) { return 0; }").write("b.c", "#include \"endless.h\"\n");
        directory.run("mkfifo", ["endless.h"]).success();
        // A job that a script starts in the background inherits an ignored SIGINT.
        let mut irgraft = Command::new("env");
        irgraft.args(["--default-signal=INT", IRGRAFT, command, "--clang", "clang-22", "-p", "announce", "a.c", "b.c"]);
        irgraft.current_dir(directory.path("")).env("TMPDIR", temp_directory.path("")).process_group(0);
        let mut child = irgraft.spawn().unwrap();
        // The open blocks until clang opens the header. Clang then blocks reading it.
        let _header = std::fs::File::options().write(true).open(directory.path("endless.h")).unwrap();
        assert_eq!(temp_directory.names().len(), 1);
        run_shell(&directory, &directory, &format!("kill -INT -{}", child.id())).success();
        assert_eq!(child.wait().unwrap().signal(), Some(libc::SIGINT));
        assert_eq!((temp_directory.names(), directory.names().join(" ")), (vec![], "a.c b.c endless.h".into()));
    }
}

#[test]
#[ignore = "needs LLVM and make"]
fn parallel_build_handles_equal_file_names() {
    let (directory, temp_directory, parts) = (TestDirectory::new(), TestDirectory::new(), 1..=8);
    for part in parts.clone() {
        // All compilations request the header concurrently, before it is cached.
        directory.write(&format!("{part}/part.c"), format!("#include <irgraft.h>\nvoid f{part}(void) {{}}"));
    }
    let calls = parts.clone().map(|part| format!("void f{part}(void); for (int i = 0; i < {part}; i++) f{part}();"));
    directory.write("main.c", format!("int main(void) {{ {} }}", String::from_iter(calls)));
    directory.write("Makefile", "main: main.o $(patsubst %.c,%.o,$(wildcard */part.c))\n");
    let make = "XDG_CACHE_HOME=$PWD/cache make -j9 CC=\"'$IRGRAFT' cc --clang clang-22 -p count-calls --\"; ./main";
    let expected = parts.rev().map(|part| format!("{part} f{part}")).chain(["1 main".into()]);
    assert_eq!(rows(&run_shell(&directory, &temp_directory, make).success().stderr), Vec::from_iter(expected));
    assert_eq!(temp_directory.names(), [""; 0]);
}
