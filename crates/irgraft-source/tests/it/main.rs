//! Tests of `irgraft-source`. Those that need LLVM run with the newest libclang, and again with libclang 14.

mod add_global;
mod clone;
mod clone_elsewhere;
mod declarator;
mod flags;
mod inspect;
mod support;

use irgraft_test_support::run_command;
use std::process::Command;

#[test]
#[ignore = "needs LLVM"]
fn all_tests_pass_with_libclang_14() {
    let resource_directory = run_command(Command::new("clang-14").arg("-print-resource-dir")).success().stdout;
    let library_directory = std::fs::canonicalize(format!("{}/../..", resource_directory.trim())).unwrap();
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--ignored", "--skip", "all_tests_pass_with_libclang_14"]).env("LIBCLANG_PATH", library_directory);
    let outcome = run_command(&mut command);
    assert_eq!(outcome.status, Some(0), "{}", outcome.stdout);
}
