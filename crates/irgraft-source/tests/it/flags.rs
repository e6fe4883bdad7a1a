use crate::support::*;
use irgraft_source::{Error, Flags, Placement, Source};
use std::fs;
use tempfile::TempDir;

/// A project with `src/é a.c`, whose database has one entry with these fields.
fn create_project(fields: &str) -> TempDir {
    let root = tempfile::tempdir().unwrap();
    for directory in ["src", "include", "build"] {
        fs::create_dir(root.path().join(directory)).unwrap();
    }
    let database =
        format!("\u{FEFF}[{{\"directory\": {:?}, \"file\": \"../src/é a.c\", {fields}}}]", root.path().join("build"));
    fs::write(root.path().join("build/compile_commands.json"), database).unwrap();
    fs::write(root.path().join("build/more.rsp"), "-DMORE\r\n").unwrap();
    fs::write(root.path().join("include/a.h"), "typedef TYPE number;\n").unwrap();
    fs::write(root.path().join("src/é a.c"), "#include <a.h>\n").unwrap();
    root
}

const COMMAND: &str = r#""command": "ccache gcc -I../include '-DTYPE=long long' @more.rsp -fconserve-stack -MD -MF a.d -o a.o -c '../src/é a.c'""#;

#[test]
fn database_flags_exclude_output_options() {
    let root = create_project(COMMAND);
    let flags = Flags::discover(root.path().join("src/é a.c")).unwrap();
    assert_eq!(flags.arguments(), ["-I../include", "-DTYPE=long long", "-DMORE", "-fconserve-stack"]);
    assert_eq!(Flags::discover(root.path().join("src/other.c")).unwrap(), Flags::default());
    assert!(matches!(Flags::from_database(root.path().join("build"), "other.c"), Err(Error::Database { .. })));

    let root = create_project(r#""arguments": ["/usr/bin/g++-12", "../src/é a.c", "-DA"]"#);
    let flags = Flags::from_database(root.path().join("build"), root.path().join("src/é a.c")).unwrap();
    assert_eq!(flags.arguments(), ["--driver-mode=g++", "-DA"]);
}

#[test]
#[ignore = "needs LLVM"]
fn cross_compiler_selects_the_target() {
    let is_declared_for = |compiler: &str| {
        let root = create_project(&format!(r#""command": "ccache {compiler} -c '../src/é a.c'""#));
        let flags = Flags::discover(root.path().join("src/é a.c")).unwrap();
        let source = Source::new("a.c", "#ifdef __riscv\nint counter;\n#endif\n", flags);
        source
            .add_global("int counter = 7", Placement::End)
            .is_err_and(|error| error.to_string().contains("already used"))
    };
    assert!(is_declared_for("/opt/bin/riscv64-linux-gnu-gcc-14"));
    assert!(!is_declared_for("riscv64-linux-gnu-clang --target=x86_64-linux-gnu"));
}

#[test]
fn a_malformed_database_is_an_error() {
    for fields in ["\"command\": 1", "\"output\": \"a.o\"", "\"command\": \"cc '\""] {
        let root = create_project(fields);
        assert!(matches!(Flags::discover(root.path().join("src/é a.c")), Err(Error::Database { .. })), "{fields}");
    }
}

#[test]
#[ignore = "needs LLVM"]
fn paths_in_a_database_are_relative_to_its_directory() {
    let (root, directory) = (create_project(COMMAND), std::env::current_dir().unwrap());
    let file = root.path().join("src/é a.c");
    let source = Source::read(&file, Flags::discover(&file).unwrap()).unwrap();
    unwrap_edited(source.add_global("number n", Placement::End));
    assert_eq!(std::env::current_dir().unwrap(), directory);
    assert_eq!(fs::read_dir(root.path().join("build")).unwrap().count(), 2);
}

#[test]
#[ignore = "needs LLVM"]
fn wrong_flags_and_unknown_languages_are_errors() {
    let parse = |path: &str, flags: &[&str]| Source::new(path, "int a;", Flags::new(flags.to_vec())).syntax_tree(None);
    assert!(matches!(parse("a.c", &["-fconserve-stack"]), Err(Error::DoesNotCompile(_))));
    assert!(matches!(parse("a.txt", &[]), Err(Error::Unparsable { .. })));
    assert_eq!(parse("a.txt", &["-x", "c"]).unwrap().nodes().len(), 1);
}

#[test]
#[ignore = "needs LLVM"]
fn option_values_that_only_gcc_accepts_are_ignored() {
    let options = "-mfpmath=both -funsigned-char -fsanitize=bounds-strict";
    let root = create_project(&format!(r#""command": "gcc {options} -c '../src/é a.c'""#));
    let flags = Flags::discover(root.path().join("src/é a.c")).unwrap();
    let source = Source::new("a.c", "_Static_assert((char)-1 > 0, \"the valid option is kept\");\n", flags);
    unwrap_edited(source.add_global("int counter", Placement::End));
}
