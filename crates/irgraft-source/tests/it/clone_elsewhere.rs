use crate::support::*;
use irgraft_source::{Edit, Error, Rejection, Source};

fn clone<'s>(source: &'s Source, at: &str, to: &str) -> Result<Edit<'s>, Error> {
    source.clone_statement(at.parse().unwrap(), Some(to.parse().unwrap()))
}

fn changed_target(name: &str) -> Rejection {
    Rejection::NameChangesTarget { name: name.into() }
}

const PROGRAM: &str = r#"int printf(const char *, ...);
int total;
void add(int n) {
  total += 1;
  total += n;

}
int main(void) {
  int n = 10;
  for (int i = 0; i < 2; i++)
    add(n);
  { int total = 0; n += total; }
  switch (n) {
  case 10: total += 100; break;
  }
  while (n--) { if (n < 5) break; }
  printf("%d\n", total);
}
"#;

#[test]
#[ignore = "needs LLVM"]
fn copy_is_inserted_before_a_statement_or_closing_brace() {
    let source = c(PROGRAM);
    for (at, to, output, context) in [
        ("4", "4", "124", "{\n  total += 1;\n  total += 1;\n  total += n;"),
        ("4", "6", "124", "  total += n;\n\n  total += 1;\n}"),
        ("5", "7", "142", "  total += n;\n\n  total += n;\n}"),
        ("4", "11", "124", "i++) {\n    total += 1;\n    add(n);\n  }\n"),
        ("4", "14", "123", "case 10: total += 1; total += 100;"),
        ("4", "16:28", "123", "if (n < 5) { total += 1; break; }"),
        ("11", "12:32", "133", "n += total; add(n); }"),
        ("10", "11", "166", "i++) {\n    for (int i = 0; i < 2; i++)\n    add(n);\n    add(n);\n  }"),
        ("9", "17", "122", "  int n_1 = 10;\n  printf"),
    ] {
        let edited = clone(&source, at, to).unwrap_or_else(|error| panic!("{at} to {to}: {error}")).into_result();
        let text = String::from_utf8_lossy(edited.text());
        assert!(text.contains(context), "{at} to {to}:\n{text}");
        assert_eq!(compile_and_run(&edited), output, "{at} to {to}");
    }
}

#[test]
#[ignore = "needs LLVM"]
fn names_and_jumps_keep_their_targets() {
    let source = c(PROGRAM);
    assert_eq!(unwrap_rejection(clone(&source, "5", "17")), changed_target("n"));
    assert_eq!(unwrap_rejection(clone(&source, "4", "12:20")), changed_target("total"));
    assert_eq!(unwrap_rejection(clone(&source, "14:26", "11")), Rejection::JumpChangesTarget { jump: "break" });
    assert!(matches!(unwrap_rejection(clone(&source, "11", "9")), Rejection::WouldNotCompile { .. }));
    assert!(matches!(unwrap_rejection(clone(&source, "4", "2")), Rejection::NoStatement { .. }));

    let labels = c("void f(void) {\n goto out;\n out: ; }\nvoid g(void) {\n out: ; }");
    assert_eq!(unwrap_rejection(clone(&labels, "2", "5")), changed_target("out"));
    let types = c("typedef int t;\nvoid f(int n) {\n n += (t)1.5;\n typedef float t;\n}");
    assert_eq!(unwrap_rejection(clone(&types, "3", "5")), changed_target("t"));
    let generic = c("typedef int t;\nvoid f(int n) {\n n += _Generic(n, t: 1, default: 2);\n typedef float t;\n}");
    assert_eq!(unwrap_rejection(clone(&generic, "3", "5")), changed_target("t"));
    unwrap_edited(clone(&generic, "3", "4"));
    let overloads = cpp("void h(long);\nvoid f() {\n h(1);\n}\nvoid h(int);\nvoid g() {\n}");
    assert_eq!(unwrap_rejection(clone(&overloads, "3", "7")), changed_target("h"));
    let lambda = cpp("void f() {\n return;\n [] {\n }();\n}");
    assert_eq!(unwrap_rejection(clone(&lambda, "2", "4")), Rejection::JumpChangesTarget { jump: "return" });
    let hiding = c("int e;\nvoid f(void) {\n extern int e;\n { int e = 1; {\n e++; } }\n}");
    assert_eq!(unwrap_rejection(clone(&hiding, "3", "5")), changed_target("e"));
    let builtin = c("void f(int n) {\n n++;\n n = __builtin_abs(n);\n}");
    unwrap_edited(clone(&builtin, "3", "2"));
}

#[test]
#[ignore = "needs LLVM"]
fn clone_rejects_a_redefined_macro() {
    let source = read_fixture("clone_macros.c");
    let step = |directive: &str| Rejection::MacroChanges { directive: directive.into(), name: "STEP".into() };
    assert_eq!(unwrap_rejection(clone(&source, "20", "30")), step("undef"));
    assert_eq!(compile_and_run(&unwrap_edited(clone(&source, "13", "30"))), "1125 1 31");
    assert_eq!(unwrap_rejection(clone(&source, "13", "14:7")), Rejection::PartOfMacro { name: "TWO".into() });
    let nested = c("#define OUTER STEP\nint STEP;\nvoid f(int n) {\n n += OUTER;\n#define STEP 2\n}");
    assert_eq!(unwrap_rejection(clone(&nested, "4", "6")), step("define"));
}
