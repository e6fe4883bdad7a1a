use irgraft_source::{Edit, Error, Flags, Rejection, Source};
use irgraft_test_support::{repository_path, run_command};
use std::process::Command;

pub fn read_fixture(name: &str) -> Source {
    let flags = Flags::new(name.ends_with(".cpp").then_some("-std=c++20"));
    Source::read(repository_path("tests/source").join(name), flags).unwrap()
}

pub fn c(text: impl AsRef<[u8]>) -> Source {
    Source::new("test.c", text.as_ref(), Flags::default())
}

pub fn cpp(text: &str) -> Source {
    Source::new("test.cpp", text, Flags::new(["-std=c++20"]))
}

#[track_caller]
pub fn unwrap_edited(result: Result<Edit, Error>) -> Source {
    result.unwrap_or_else(|error| panic!("{error}")).into_result()
}

#[track_caller]
pub fn unwrap_text(result: Result<Edit, Error>) -> String {
    String::from_utf8(unwrap_edited(result).text().to_vec()).unwrap()
}

#[track_caller]
pub fn unwrap_rejection(result: Result<Edit, Error>) -> Rejection {
    match result {
        Err(Error::Rejected { reason, .. }) => *reason,
        other => panic!("not rejected:\n{}", unwrap_text(other)),
    }
}

/// Compiles and runs a program, which must succeed, and returns its last line of output.
#[track_caller]
pub fn compile_and_run(source: &Source) -> String {
    let directory = tempfile::tempdir().unwrap();
    let (file, program) = (directory.path().join(source.path().file_name().unwrap()), directory.path().join("program"));
    std::fs::write(&file, source.text()).unwrap();
    let compiler = if file.extension().unwrap() == "c" { "clang-22" } else { "clang++-22" };
    run_command(Command::new(compiler).arg("-w").args(source.flags().arguments()).arg(&file).arg("-o").arg(&program))
        .success();
    run_command(&mut Command::new(program)).success().stdout.lines().last().unwrap_or_default().to_owned()
}
