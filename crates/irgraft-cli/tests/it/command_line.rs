//! Tests of behaviour that all commands share: streams, formats, exit statuses, messages and atomic output.

use std::process::Command;

use crate::support::{IRGRAFT, TestDirectory};

const MODULE: &str = "define i32 @twice(i32 %x) {\nentry:\n  %y = add i32 %x, %x\n  ret i32 %y\n}\n";

const UNDOMINATED: &str = "\
define i32 @f(i1 %c) {
entry:
  br i1 %c, label %then, label %join
then:
  %sum = add i32 1, 2
  br label %join
join:
  %twice = mul i32 %sum, 2
  ret i32 %twice
}
";

fn create_directory_with_module() -> TestDirectory {
    let directory = TestDirectory::new();
    directory.write("in.ll", MODULE);
    directory
}

#[test]
fn dash_reads_stdin_and_output_defaults_to_text() {
    let directory = TestDirectory::new();
    let bitcode =
        directory.pipe(Command::new(IRGRAFT).args(["convert", "-", "--emit", "bc"]), MODULE.as_bytes()).success();
    assert!(bitcode.bytes.starts_with(b"BC\xc0\xde"));
    let text = directory.pipe(Command::new(IRGRAFT).args(["convert", "-"]), &bitcode.bytes).success();
    assert!(text.stdout.contains(MODULE), "{}", text.stdout);
}

#[test]
fn input_format_is_detected_and_output_format_follows_extension() {
    let directory = create_directory_with_module();
    directory.irgraft(["convert", "in.ll", "-o", "out.bc"]).success();
    assert!(directory.read("out.bc").starts_with("BC"));
    std::fs::rename(directory.path("out.bc"), directory.path("misnamed.ll")).unwrap();
    assert!(directory.irgraft(["convert", "misnamed.ll"]).success().stdout.contains(MODULE));
}

#[test]
fn syntax_error_shows_location_and_source_line() {
    let directory = TestDirectory::new();
    directory.write("bad.ll", MODULE.replace("add i32", "ad i32"));
    directory.irgraft(["convert", "bad.ll"]).failure(1, &["bad.ll:3:8", "3 |   %y = ad i32 %x, %x", "^"]);
}

#[test]
fn every_command_reports_invalid_input_at_its_location() {
    let directory = TestDirectory::new();
    directory.write("bad.ll", UNDOMINATED);
    for command in [&["verify", "bad.ll"][..], &["convert", "bad.ll"], &["rewrite", "bad.ll", "-p", "announce"]] {
        directory.irgraft(command).failure(1, &["`%sum`", "bad.ll:8:", "%twice = mul i32 %sum, 2", "`@f`"]);
    }
    directory.irgraft(["convert", "bad.ll", "--no-verify", "-o", "bad.bc"]).success();
    directory.irgraft(["verify", "bad.bc"]).failure(1, &["bad.bc", "%twice = mul i32 %sum, 2", "`@f`"]);
}

#[test]
fn unknown_attribute_warns_and_fails_only_verify() {
    let directory = TestDirectory::new();
    directory.write("new.ll", "declare void @f() tomorrow\ndeclare void @g() tomorrow\n");
    let converted = directory.irgraft(["convert", "new.ll"]).success();
    assert!(converted.stdout.contains("tomorrow"));
    assert_eq!(converted.stderr.matches("warning").count(), 1, "{}", converted.stderr);
    assert_eq!(directory.irgraft(["convert", "new.ll", "--quiet"]).success().stderr, "");
    directory.irgraft(["verify", "new.ll"]).failure(1, &["error", "tomorrow", "new.ll:1:"]);
}

#[test]
fn usage_error_exits_with_2_and_suggests_a_fix() {
    let directory = create_directory_with_module();
    directory.irgraft(["rewrite", "in.ll", "-p", "anounce"]).failure(2, &["did you mean `announce`?"]);
    directory.irgraft(["rewrite", "in.ll", "-p", "add-param<nmae=x>"]).failure(2, &["did you mean `name`?"]);
    directory.irgraft(["rewrite", "in.ll", "-p", "announce<"]).failure(2, &["closing `>`"]);
    directory.irgraft(["convert", "in.ll", "--llvm", "9"]).failure(2, &["14 to 23"]);
    directory.irgraft(["rewrite", "in.ll"]).failure(2, &["--passes"]);
}

#[test]
fn rewrite_prints_pass_summaries_and_phase_times() {
    let directory = create_directory_with_module();
    let rewrite =
        |extra| directory.irgraft(["rewrite", "in.ll", "-p", "announce", "-p", "add-param", extra]).success().stderr;
    let names = |text: String| text.lines().map(|line| line.split(':').next().unwrap().to_owned()).collect::<Vec<_>>();
    assert_eq!(names(rewrite("-j1")), ["announce", "add-param"]);
    assert_eq!(rewrite("--quiet"), "");
    let time_phase = rewrite("--time");
    for phase in ["read", "announce", "add-param", "verify", "write"] {
        assert!(time_phase.contains(&format!("ms  {phase}\n")), "{time_phase}");
    }
    let listed = directory.irgraft(["passes"]).success().stdout;
    assert!(listed.contains("add-param:") && listed.contains("only=GLOB"), "{listed}");
}

#[test]
fn failed_in_place_rewrite_preserves_the_input() {
    let directory = create_directory_with_module();
    directory.irgraft(["rewrite", "in.ll", "-p", "add-param", "-o", "in.ll"]).success();
    let rewritten = directory.read("in.ll");
    assert!(rewritten.contains("%context"), "{rewritten}");
    directory.irgraft(["rewrite", "in.ll", "-p", "add-param", "-o", "in.ll"]).failure(1, &["add-param"]);
    assert_eq!((directory.read("in.ll"), directory.names()), (rewritten, vec!["in.ll".to_owned()]));
}

#[test]
fn bom_crlf_and_tabs_do_not_change_the_output() {
    let directory = create_directory_with_module();
    let expected = directory.irgraft(["convert", "in.ll"]).success().stdout;
    let variants = [
        MODULE.replace('\n', "\r\n").into_bytes(),
        format!("\u{feff}{MODULE}").into_bytes(),
        MODULE.trim_end().replace(' ', "\t").into_bytes(),
        [b"; caf\xe9\n", MODULE.as_bytes()].concat(),
    ];
    for variant in variants {
        directory.write("répertoire à part/mon fichier.ll", variant);
        assert_eq!(directory.irgraft(["convert", "répertoire à part/mon fichier.ll"]).success().stdout, expected);
    }
}

#[test]
fn non_ir_input_error_names_the_file_type() {
    let directory = TestDirectory::new();
    directory.write("a.c", "int main(void) { return 0; }\n").write("a.a", "!<arch>\n").write("sub/x.ll", "");
    directory.irgraft(["convert", "a.c"]).failure(1, &["a.c", "C or C++ source", "-emit-llvm"]);
    directory.irgraft(["convert", "a.a"]).failure(1, &["archive", "ar x"]);
    directory.irgraft(["convert", "sub"]).failure(1, &["this is a directory"]);
    for (bytes, kind) in [(&b"\x1f\x8b\x08\0"[..], "compressed"), (b"\0asm", "WebAssembly"), (b"\x89\0", "binary")] {
        directory.write("other", bytes).irgraft(["convert", "other"]).failure(1, &[kind]);
    }
    directory.irgraft(["convert", "missing.ll"]).failure(1, &["cannot read `missing.ll`"]);
    directory.irgraft(["convert", IRGRAFT]).failure(1, &["bitcode"]);
}

#[test]
fn file_over_size_limit_is_rejected() {
    let directory = TestDirectory::new();
    std::fs::File::create(directory.path("huge.ll")).unwrap().set_len(irgraft::ir::limits::MAX_FILE_BYTES + 1).unwrap();
    directory.irgraft(["verify", "huge.ll"]).failure(1, &["huge.ll", "limit of 2 GiB"]);
}

#[test]
fn verify_continues_after_an_invalid_file() {
    let directory = TestDirectory::new();
    directory
        .write("all/a.ll", "nonsense")
        .write("all/b.ll", MODULE)
        .write("all/deep/c.ll", UNDOMINATED)
        .write("all/notes.txt", "");
    directory.irgraft(["verify", "all"]).failure(1, &["a.ll:1:1", "c.ll:8:", "1 of 3 modules are valid"]);
}

#[test]
fn completions_and_man_pages_name_the_commands() {
    let directory = TestDirectory::new();
    assert!(directory.irgraft(["generate", "completions", "bash"]).success().stdout.contains("rewrite"));
    directory.irgraft(["generate", "man", "man"]).success();
    assert!(directory.read("man/irgraft-rewrite.1").contains("passes"));
}

#[cfg(target_os = "linux")]
mod io_errors {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn replacing_a_file_preserves_mode_and_follows_symlinks() {
        let directory = create_directory_with_module();
        directory.write("real.ll", "old");
        std::fs::set_permissions(directory.path("real.ll"), PermissionsExt::from_mode(0o640)).unwrap();
        for (link, target) in [("link.ll", "real.ll"), ("dangling.ll", "new.ll")] {
            symlink(target, directory.path(link)).unwrap();
            directory.irgraft(["convert", "in.ll", "-o", link]).success();
            assert!(directory.path(link).is_symlink() && directory.read(target).contains(MODULE));
        }
        assert_eq!(std::fs::metadata(directory.path("real.ll")).unwrap().permissions().mode() & 0o777, 0o640);
    }

    #[test]
    fn devices_and_pipes_are_written_directly() {
        let directory = create_directory_with_module();
        directory.irgraft(["convert", "in.ll", "-o", "/dev/null"]).success();
        assert!(directory.irgraft(["convert", "in.ll", "-o", "/dev/stdout"]).success().stdout.contains(MODULE));
        directory.irgraft(["convert", "in.ll", "-o", "/dev/full"]).failure(1, &["/dev/full", "No space left"]);
    }

    #[test]
    fn interrupted_write_preserves_the_old_file() {
        let directory = TestDirectory::new();
        directory
            .write("in.ll", format!("@text = constant [9000 x i8] c\"{}\"", "x".repeat(9000)))
            .write("out.ll", "old");
        let script = |prelude| format!("{prelude} ulimit -f 1; exec \"$0\" convert in.ll -o out.ll");
        directory.run("sh", ["-c", &script("trap '' XFSZ;"), IRGRAFT]).failure(1, &["cannot write `out.ll`"]);
        assert_eq!(directory.names(), ["in.ll", "out.ll"]);
        assert_eq!(directory.run("sh", ["-c", &script("ulimit -c 0;"), IRGRAFT]).status, None);
        assert_eq!(directory.read("out.ll"), "old");
    }

    #[test]
    fn broken_pipe_prints_no_error() {
        let directory = TestDirectory::new();
        directory.write("in.ll", format!("@text = constant [900000 x i8] c\"{}\"", "x".repeat(900_000)));
        assert_eq!(directory.run("sh", ["-c", "\"$0\" convert in.ll | head -c 1", IRGRAFT]).success().stderr, "");
    }
}
