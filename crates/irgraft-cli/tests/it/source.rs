//! `irgraft source`. What each edit does is tested with the library.

use std::process::Command;

use crate::support::{IRGRAFT, TestDirectory};

const PROGRAM: &str = "int main(void) {\n  int n = 1;\n  n += STEP;\n  return n;\n}\n";

fn create_project() -> TestDirectory {
    let directory = TestDirectory::new();
    let database = r#"[{"directory": ".", "file": "my é.c", "arguments": ["cc", "-DSTEP=2", "-c", "my é.c"]}]"#;
    directory.write("my é.c", PROGRAM).write("compile_commands.json", database);
    directory
}

#[test]
fn missing_libclang_error_names_the_package() {
    let directory = create_project();
    let mut command = Command::new(IRGRAFT);
    command.args(["source", "ast", "my é.c"]).env("LIBCLANG_PATH", directory.path(""));
    directory.pipe(&mut command, b"").failure(1, &["apt install libclang-22-dev", "LIBCLANG_PATH"]);
}

#[test]
#[cfg(target_os = "linux")]
fn wrong_library_error_includes_the_loader_message() {
    let directory = create_project();
    let maps = std::fs::read_to_string("/proc/self/maps").unwrap();
    let libc = maps.split_whitespace().find(|word| word.contains("/libc.so")).unwrap();
    std::os::unix::fs::symlink(libc, directory.path("libclang.so")).unwrap();
    let mut command = Command::new(IRGRAFT);
    command.args(["source", "ast", "my é.c"]).env("LIBCLANG_PATH", directory.path(""));
    directory.pipe(&mut command, b"").failure(1, &["undefined symbol: clang_createIndex"]);
}

#[test]
fn usage_errors_and_missing_files_have_different_statuses() {
    let directory = create_project();
    directory.irgraft(["source", "clone", "my é.c", "--at", "3:0"]).failure(2, &["LINE:COLUMN"]);
    directory
        .irgraft(["source", "clone", "my é.c", "--at", "3", "--in-place", "-o", "b.c"])
        .failure(2, &["--in-place"]);
    directory
        .irgraft(["source", "add-global", "my é.c", "int a", "--in", "f", "--before", "f"])
        .failure(2, &["--before"]);
    directory.irgraft(["source", "ast", "absent.c"]).failure(1, &["cannot read `absent.c`"]);
}

#[test]
#[ignore = "needs LLVM"]
fn edit_is_written_to_stdout_a_file_or_a_diff() {
    let directory = create_project();
    let add = ["source", "add-global", "my é.c", "int **aaaa"];
    let added = format!("{PROGRAM}int **aaaa;\n");
    assert_eq!(directory.irgraft(add).success().stdout, added);
    assert_eq!(directory.irgraft(add.iter().chain(&["-o", "out.c"])).success().stdout, "");
    assert_eq!(directory.read("out.c"), added);
    let diff = directory.irgraft(add.iter().chain(&["--diff"])).success().stdout;
    assert!(diff.starts_with("--- \"my é.c\"\n") && diff.ends_with(" }\n+int **aaaa;\n"), "{diff}");
    assert_eq!(directory.read("my é.c"), PROGRAM);

    directory.irgraft(["source", "clone", "my é.c", "--at", "3", "--to", "4:3", "--in-place"]).success();
    directory.run("clang-22", ["-DSTEP=2", "my é.c", "-o", "program"]).success();
    assert_eq!(directory.run(directory.path("program"), [""; 0]).status, Some(5));
}

#[test]
#[ignore = "needs LLVM"]
fn rejection_shows_the_location_and_writes_nothing() {
    let directory = create_project();
    let rejected = directory.irgraft(["source", "clone", "my é.c", "--at", "3:8", "--in-place"]);
    assert_eq!(rejected.failure(1, &["the macro `STEP`", "my é.c:3:8", "3 |   n += STEP;"]).stdout, "");
    directory.irgraft(["source", "add-global", "my é.c", "int main", "-o", "out.c"]).failure(1, &["main"]);
    // Flags on the command line replace those that would be found.
    directory.irgraft(["source", "ast", "my é.c", "--", "-DOTHER"]).failure(1, &["undeclared identifier 'STEP'"]);
    assert_eq!(directory.names(), ["compile_commands.json", "my é.c"]);
    assert_eq!(directory.read("my é.c"), PROGRAM);
}

#[test]
#[ignore = "needs LLVM"]
fn trees_and_types_are_printed() {
    let directory = create_project();
    let tree = directory.irgraft(["source", "ast", "my é.c", "--function", "main", "--json", "-p", "."]).success();
    assert_eq!(serde_json::from_str::<serde_json::Value>(&tree.stdout).unwrap()[0]["type"], "int (void)");
    directory.write("a.c", "int **aaaa;");
    let layers = directory.irgraft(["source", "type", "a.c", "aaaa"]).success().stdout;
    assert_eq!(layers, "a.c:1:7: aaaa 'int **'\n  pointer\n  pointer\n  int\n");
}
