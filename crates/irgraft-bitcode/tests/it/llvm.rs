//! Differential tests against LLVM's tools.

use std::fs;
use std::path::Path;
use std::process::Command;

use irgraft_test_support::run_command;

use crate::{MANY_RECORDS, decode, encode, parse};

const PROGRAM: &str =
    "static int twice(int x) { return 2 * x; }\nint main(int argc, char **v) { return twice(argc) - 2; }";

/// Runs `command` in `directory`, and returns its standard output.
fn run(directory: &Path, command: &str) -> String {
    let words: Vec<_> = command.split(' ').collect();
    run_command(Command::new(words[0]).args(&words[1..]).current_dir(directory)).success().stdout
}

fn compile(directory: &Path, options: &str) -> Vec<u8> {
    fs::write(directory.join("a.c"), PROGRAM).unwrap();
    run(directory, &format!("clang-22 -c a.c -o a.o {options}"));
    fs::read(directory.join("a.o")).unwrap()
}

#[test]
#[ignore = "needs LLVM"]
fn llvm_reads_output_as_its_own() {
    let directory = tempfile::tempdir().unwrap();
    let directory = directory.path();
    let text = format!("source_filename = \"a\"\n{MANY_RECORDS}");
    fs::write(directory.join("a.ll"), &text).unwrap();
    run(directory, "llvm-as-22 a.ll");
    let disassemble = || {
        run(directory, "opt-22 -S a.bc")
            .lines()
            .map(|line| line.split("; preds").next().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    let (expected, reference) = (disassemble(), fs::read(directory.join("a.bc")).unwrap());
    for actual in [encode(&parse(&text, 22)), encode(&decode(&reference))] {
        assert!(actual.len() <= reference.len());
        fs::write(directory.join("a.bc"), actual).unwrap();
        assert_eq!(disassemble(), expected);
    }
}

#[test]
#[ignore = "needs LLVM"]
fn linkers_accept_output() {
    let directory = tempfile::tempdir().unwrap();
    let directory = directory.path();
    for lto in ["-flto", "-flto=thin"] {
        fs::write(directory.join("b.o"), encode(&decode(&compile(directory, &format!("-g -O1 {lto}"))))).unwrap();
        assert!(run(directory, "llvm-nm-22 b.o").contains("T main"));
        assert!(run(directory, "llvm-link-22 -S b.o").contains("@main"));
        run(directory, &format!("clang-22 -fuse-ld=lld {lto} b.o -o program"));
        assert!(Command::new(directory.join("program")).status().unwrap().success());
    }
}

#[test]
#[ignore = "needs LLVM"]
fn bitcode_is_found_in_objects() {
    let directory = tempfile::tempdir().unwrap();
    for target in ["x86_64-linux-gnu", "arm64-apple-macos14", "x86_64-pc-windows-msvc"] {
        let object = compile(directory.path(), &format!("--target={target} -Xclang -fembed-bitcode=all"));
        assert!(decode(irgraft_bitcode::embedded(&object).unwrap().unwrap()).find_global("main").is_some());
        let error = irgraft_bitcode::embedded(&compile(directory.path(), &format!("--target={target}"))).unwrap_err();
        assert!(error.to_string().contains("-emit-llvm"));
    }
}

#[test]
#[ignore = "needs LLVM"]
fn lto_objects_link_with_unconverted_ones() {
    let directory = tempfile::tempdir().unwrap();
    let directory = directory.path();
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/lto")).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), directory.join(file.file_name())).unwrap();
    }
    for (options, summary_block) in [
        ("-flto -fwhole-program-vtables", "<FULL_LTO_GLOBALVAL_SUMMARY_BLOCK"),
        (
            "-flto -fsanitize=cfi-vcall -fsanitize-trap=cfi -fno-sanitize-ignorelist",
            "<FULL_LTO_GLOBALVAL_SUMMARY_BLOCK",
        ),
        ("-flto=thin -fwhole-program-vtables -fno-split-lto-unit", "<GLOBALVAL_SUMMARY_BLOCK"),
        ("-flto=thin -funified-lto -fno-split-lto-unit", "<GLOBALVAL_SUMMARY_BLOCK"),
    ] {
        let compiler = format!("clang++-22 -O2 -fvisibility=hidden {options}");
        run(directory, &format!("{compiler} -c main.cpp shape.cpp"));
        for name in ["main", "shape"] {
            let converted = encode(&decode(&fs::read(directory.join(format!("{name}.o"))).unwrap()));
            fs::write(directory.join(format!("{name}.converted.o")), converted).unwrap();
        }
        assert!(run(directory, "llvm-bcanalyzer-22 -dump main.converted.o").contains(summary_block), "{options}");
        for objects in ["main.o shape.converted.o", "main.converted.o shape.o"] {
            run(directory, &format!("{compiler} -fuse-ld=lld {objects} -o program"));
            assert!(Command::new(directory.join("program")).status().unwrap().success(), "{options} {objects}");
        }
    }
}
