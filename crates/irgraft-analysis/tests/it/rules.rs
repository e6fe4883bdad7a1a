//! The verifier's rules, on the small modules in `cases/`.
//!
//! Each starts with `;;; accepts: WHY`, `;;; rejects: WORDS` or `;;; unknown: WORDS`, where the words are part of the
//! first finding. What comes before a file's first case is part of all of them.

use std::process::Command;

use irgraft_analysis::verify;
use irgraft_ir::Severity;
use irgraft_test_support::run_with_stdin;

const FILES: [&str; 5] = [
    include_str!("cases/bodies.ll"),
    include_str!("cases/debug_info.ll"),
    include_str!("cases/exceptions.ll"),
    include_str!("cases/globals.ll"),
    include_str!("cases/intrinsics.ll"),
];

/// Each case's verdict, its words and its text.
fn cases() -> impl Iterator<Item = (&'static str, &'static str, String)> {
    FILES.into_iter().flat_map(|file| {
        let mut parts = file.split(";;; ");
        let common = parts.next().unwrap();
        parts.map(move |case| {
            let (expected_result, expected_text) = case.lines().next().unwrap().split_once(": ").unwrap();
            (expected_result, expected_text, format!("{common}; {case}"))
        })
    })
}

#[test]
fn each_case_has_expected_result() {
    let mismatches: Vec<_> = cases()
        .filter_map(|(expected_result, expected_text, text)| {
            let diagnostics = verify(&crate::read(&text));
            let is_expected = match (expected_result, &diagnostics[..]) {
                ("accepts", []) => true,
                ("rejects", [first, ..]) => {
                    first.severity == Severity::Error && crate::describe(first).contains(expected_text)
                }
                ("unknown", [only]) => only.severity == Severity::Warning && only.message.contains(expected_text),
                _ => false,
            };
            (!is_expected).then(|| format!("{expected_result}: {expected_text}\n  got {diagnostics:?}"))
        })
        .collect();
    assert!(mismatches.is_empty(), "{}", mismatches.join("\n"));
}

#[test]
#[ignore = "needs LLVM"]
fn llvm_agrees_with_each_case() {
    for (expected_result, expected_text, text) in cases() {
        let stderr = run_with_stdin(Command::new("llvm-as-22").arg("--disable-output"), text.as_bytes()).stderr;
        assert_eq!(stderr.is_empty(), expected_result == "accepts", "{expected_result}: {expected_text}\n{stderr}");
    }
}

#[test]
fn rule_applies_from_its_first_version() {
    let text = "define void @f(ptr %list) {\n call void @llvm.va_start(ptr %list)\n ret void\n}
        declare void @llvm.va_start(ptr)";
    assert_eq!(verify(&crate::read_as(16, text)), []);
    assert_eq!(verify(&crate::read_as(22, text))[0].message, "`llvm.va_start` needs a variadic function");
}

#[test]
fn diagnostics_are_bounded_and_do_not_depend_on_threads() {
    let body: String = (0..12).map(|n| format!("%v{n} = add i32 %v{n}, 1\n")).collect();
    let function =
        |n| format!("define void @f{n}() later{} {{\n{}ret void\n}}\n", n % 3, if n % 40 == 0 { &body } else { "" });
    let module = crate::read(&(0..400).map(function).collect::<String>());
    let on =
        |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| verify(&module));
    let diagnostics = on(1);
    let count = |severity| diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity).count();
    assert_eq!((count(Severity::Error), count(Severity::Warning)), (50, 3));
    assert_eq!(diagnostics[3 + 10].message, "`%v0` uses its own result");
    assert_eq!(on(2), diagnostics);
    assert_eq!(on(16), diagnostics);
}

#[test]
fn long_scope_chains_and_cycles_do_not_overflow_the_stack() {
    const DEPTH: usize = 20_000;
    let with_last_scope = |last: usize| {
        let scope = |n| if n == DEPTH { last } else { n + 1 };
        let blocks: String =
            (100..=DEPTH).map(|n| format!("!{n} = distinct !DILexicalBlock(scope: !{})\n", scope(n))).collect();
        let common = FILES[1].split(";;; ").next().unwrap();
        let function = "define void @f() !dbg !3 {\n ret void, !dbg !DILocation(line: 1, scope: !100)\n}";
        verify(&crate::read(&format!("{common}{blocks}{function}")))
    };
    assert_eq!(with_last_scope(3), []);
    assert_eq!(with_last_scope(200)[0].message, "this location belongs to another function");
}
