use crate::support::*;
use irgraft_source::{Edit, Error, Flags, Rejection, Source};

fn clone<'s>(source: &'s Source, at: &str) -> Result<Edit<'s>, Error> {
    source.clone_statement(at.parse().unwrap(), None)
}

/// Clones at each position of a fixture, and checks the last line that the result prints.
#[track_caller]
fn assert_outputs(name: &str, cases: &[(&str, &str)]) {
    let source = read_fixture(name);
    for (at, expected) in cases {
        assert_eq!(compile_and_run(&unwrap_edited(clone(&source, at))), *expected, "{name}:{at}");
    }
}

/// Clones the statement at the `@` in a function's body, which comes after `prelude`, and returns the new body.
fn clone_marked(language: fn(&str) -> Source, prelude: &str, body: &str) -> Result<String, Rejection> {
    let head = format!("{prelude}\nvoid f(int n) {{\n");
    let above = format!("{head}{}", &body[..body.find('@').unwrap()]);
    let at = format!("{}:{}", above.split('\n').count(), above.len() - above.rfind('\n').unwrap());
    let source = language(&format!("{head}{}\n}}", body.replace('@', "")));
    match clone(&source, &at) {
        Ok(edit) => Ok(unwrap_text(Ok(edit)).strip_prefix(&head).unwrap().strip_suffix("\n}").unwrap().to_owned()),
        rejected => Err(unwrap_rejection(rejected)),
    }
}

fn clone_in_c(prelude: &str, body: &str) -> Result<String, Rejection> {
    clone_marked(|text| c(text), prelude, body)
}

fn clone_in_cpp(prelude: &str, body: &str) -> Result<String, Rejection> {
    clone_marked(cpp, prelude, body)
}

fn part_of_macro(name: &str) -> Rejection {
    Rejection::PartOfMacro { name: name.into() }
}

#[test]
#[ignore = "needs LLVM"]
fn unbraced_bodies_get_braces() {
    let cases = [
        ("6:10", "1554"),
        ("7", "1556"),
        ("7:11", "1556"),
        ("7:24", "1554"),
        ("9:12", "1554"),
        ("10", "1570"),
        ("11:27", "1618"),
        ("12", "1618"),
        ("12:6", "1618"),
        ("13:15", "1554"),
        ("14", "1682"),
        ("16:27", "1810"),
        ("17", "2578"),
        ("18", "2578"),
        ("18:27", "2578"),
    ];
    assert_outputs("clone_unbraced.c", &cases);
    let source = read_fixture("clone_unbraced.c");
    assert_eq!(unwrap_text(clone(&source, "18")).matches("\n#pragma clang loop unroll(disable)\n  for").count(), 2);
    for nothing in ["1", "3", "4", "7:7", "15", "21", "99", "6:99"] {
        assert!(matches!(unwrap_rejection(clone(&source, nothing)), Rejection::NoStatement { .. }), "{nothing}");
    }
}

#[test]
#[ignore = "needs LLVM"]
fn copy_is_formatted_like_the_original() {
    for (body, expected) in [
        ("  @n++; // why", "  n++; // why\n  n++;"),
        ("\t@n++;\r\n\tn--;", "\tn++;\r\n\tn++;\r\n\tn--;"),
        ("@n++; n--;", "n++; n++; n--;"),
        ("if (n) @n++; else n--;", "if (n) { n++; n++; } else n--;"),
        (" if (n) // a\n  @n++; // b\n else n--;", " if (n) { // a\n  n++; // b\n  n++;\n }\n else n--;"),
        ("if (n)\n#if 1\n @n++;\n#endif", "if (n)\n#if 1\n {\n n++;\n n++;\n}\n#endif"),
        ("@n++; // \\\nn--;", "n++; // \\\nn--;\nn++;"),
        ("@switch (n) <% default: ; %>", "switch (n) <% default: ; %>\nswitch (n) <% default: ; %>"),
        ("switch (n) @case 1: n++;", "switch (n) case 1: { n++; n++; }"),
        ("switch (n) { @case 1: a: case 2: n++; }", "switch (n) { case 1: a: case 2: n++; n++; }"),
        ("#pragma omp atomic\n@n++;", "#pragma omp atomic\nn++;\n#pragma omp atomic\nn++;"),
        (
            "if (n)\n#pragma unroll\n@while (n) ;",
            "if (n) {\n#pragma unroll\nwhile (n) ;\n#pragma unroll\nwhile (n) ;\n}",
        ),
    ] {
        assert_eq!(clone_in_c("", body).unwrap(), expected);
    }
}

#[test]
#[ignore = "needs LLVM"]
fn labels_are_renamed_and_outward_jumps_kept() {
    let cases = [("9", "5"), ("10", "2117"), ("13", "1121"), ("13:20", "1117"), ("14", "1117")];
    assert_outputs("clone_labels.c", &cases);
    assert_outputs("clone_labels.c", &[("6", "5"), ("7", "5"), ("8", "5")]);
    let source = read_fixture("clone_labels.c");
    assert!(unwrap_text(clone(&source, "6")).contains("{ int i = 0; again_1: n++; if (++i < 3) goto again_1; }"));
    assert!(unwrap_text(clone(&source, "7")).contains("target = &&there_1; goto *target; there_1: n += 10;"));
    assert_eq!(unwrap_text(clone(&source, "8")).matches("goto done;").count(), 2);
    assert_eq!(unwrap_rejection(clone(&source, "11")), Rejection::EmbeddedCase { label: "case" });

    assert_eq!(
        clone_in_c("int a_1;", "@{ int a; a: goto a; }").unwrap(),
        "{ int a; a: goto a; }\n{ int a; a_2: goto a_2; }"
    );
    assert!(
        clone_in_c("", "@{ __label__ a, b; a: b: goto b; }")
            .unwrap()
            .ends_with("{ __label__ a_1, b_1; a_1: b_1: goto b_1; }")
    );
    assert!(clone_in_c("", "@{ asm goto(\"\" :::: a); a: ; }").unwrap().ends_with(":::: a_1); a_1: ; }"));
    assert!(clone_in_c("#define GO(l) goto l", "@{ a: GO(a); }").unwrap().ends_with("{ a_1: GO(a_1); }"));
    let by_line =
        "#define CAT(a, b) a##b\n#define AT(b) CAT(l, b)\n#define SKIP { goto AT(__LINE__); AT(__LINE__): ; }";
    assert_eq!(clone_in_c(by_line, "@SKIP").unwrap(), "SKIP\nSKIP");
    assert_eq!(clone_in_c("#define OP(x) op_##x:", "@OP(a) { n++; }").unwrap(), "OP(a) { n++; } { n++; }");
    for (prelude, body) in [
        ("#define RETRY goto a", "@{ a: if (n--) RETRY; }"),
        ("#define HERE a:", "@{ HERE n++; }"),
        ("", "@{ a: n++;\n#if 0\ngoto a;\n#endif\n}"),
    ] {
        assert!(
            matches!(clone_in_c(prelude, body), Err(Rejection::CannotRename { name, .. }) if name == "a"),
            "{body}"
        );
    }
}

#[test]
#[ignore = "needs LLVM"]
fn declarations_get_fresh_names() {
    let cases =
        [("5", "32"), ("6", "32"), ("7", "34"), ("9", "34"), ("10", "36"), ("11", "37"), ("12", "41"), ("12:15", "32")];
    assert_outputs("clone_declarations.c", &cases);
    let source = read_fixture("clone_declarations.c");
    assert!(unwrap_text(clone(&source, "6")).contains("\n  int a_1 = 1, *p_1 = &a_1;\n"));
    assert!(unwrap_text(clone(&source, "11")).contains("(enum { FIVE_1 = 5 })0 + FIVE_1;"));
    for at in ["8", "8:5"] {
        assert_eq!(unwrap_rejection(clone(&source, at)), Rejection::StaticLocal { name: "calls".into() });
    }

    let copy = |result: Result<String, Rejection>| result.unwrap().lines().last().unwrap().to_owned();
    for (body, expected) in [
        ("@extern int e, g(int n);", "extern int e, g(int n);"),
        ("@struct fresh *p;", "struct fresh *p_1;"),
        ("@struct a { struct a *a; } a = { .a = &a };", "struct a_1 { struct a_1 *a; } a_1 = { .a = &a_1 };"),
        ("@typedef struct { int x; } t;", "typedef struct { int x; } t_1;"),
        ("@int a, b __attribute__((aligned(sizeof a)));", "int a_1, b_1 __attribute__((aligned(sizeof a_1)));"),
        ("@__extension__ int a;", "__extension__ int a_1;"),
    ] {
        assert_eq!(copy(clone_in_c("", body)), expected);
    }
    assert_eq!(copy(clone_in_cpp("", "@struct S { S() {} ~S() {} } s;")), "struct S_1 { S_1() {} ~S_1() {} } s_1;");
    assert_eq!(copy(clone_in_cpp("", "@[[maybe_unused]] int a;")), "[[maybe_unused]] int a_1;");
    assert_eq!(
        copy(clone_in_cpp("", "@auto a = [n, b = n](int c) { return b + c; };")),
        "auto a_1 = [n, b = n](int c) { return b + c; };"
    );
    assert_eq!(clone_in_c("int b;", "@int a = b, b = 2;"), Err(Rejection::NameChangesTarget { name: "b".into() }));
    assert!(matches!(clone_in_c("#define LOCALS int a", "@LOCALS;"), Err(Rejection::CannotRename { .. })));
    assert!(matches!(clone_in_cpp("", "@thread_local int a;"), Err(Rejection::StaticLocal { .. })));
}

#[test]
#[ignore = "needs LLVM"]
fn macros_are_copied_whole_or_not_at_all() {
    let cases =
        [("13", "1125 1 31"), ("15", "2124 1 31"), ("16", "1126 1 31"), ("17", "1125 1 31"), ("17:14", "1125 1 30")];
    assert_outputs("clone_macros.c", &cases);
    let source = read_fixture("clone_macros.c");
    assert_eq!(unwrap_rejection(clone(&source, "14")), part_of_macro("TWO"));
    assert_eq!(unwrap_rejection(clone(&source, "16:7")), part_of_macro("RUN"));
    assert_eq!(unwrap_rejection(clone(&source, "18")), Rejection::Counter);
    assert_eq!(unwrap_rejection(clone(&source, "19")), Rejection::Directive { directive: "undef".into() });
    assert_eq!(unwrap_rejection(clone(&source, "24")), Rejection::UnbalancedConditional { directive: "ifdef".into() });

    for (prelude, body, expected) in [
        ("#define BLOCK(x) { x++; }", "if (n) @BLOCK(n);", "if (n) { BLOCK(n); BLOCK(n); }"),
        ("#define ID(x) x\n#define ALIAS ID", "@ALIAS(n++);", "ALIAS(n++);\nALIAS(n++);"),
        ("#define S n++;", "@S (void)n;", "S S (void)n;"),
        ("#define S n++;", "S @S", "S S S"),
        ("#define S n++", "@{}S;", "{} {}S;"),
        ("#define NONE", "@return NONE;", "return NONE;\nreturn NONE;"),
        ("#define NOTHING(x)", "@NOTHING(n);", "NOTHING(n);\nNOTHING(n);"),
        ("#define CASE(x) case x:", "switch (n) { @CASE(1) n++; }", "switch (n) { CASE(1) n++; n++; }"),
        (
            "",
            "@n +=\n#if 0\n1\n#else\n2\n#endif\n;",
            "n +=\n#if 0\n1\n#else\n2\n#endif\n;\nn +=\n#if 0\n1\n#else\n2\n#endif\n;",
        ),
    ] {
        assert_eq!(clone_in_c(prelude, body).as_deref(), Ok(expected));
    }
    for (prelude, body) in [
        ("#define M n++; }", "{ @M"),
        ("#define M n++; {", "@M }"),
        ("#define M ;", "@n++ M"),
        ("#define M case 1: n++;", "switch (n) { @M }"),
        ("#define M(x) x++; x", "@M(n)--;"),
    ] {
        assert_eq!(clone_in_c(prelude, body), Err(part_of_macro("M")), "{prelude}");
    }
    assert_eq!(clone_in_c("#define NEXT __COUNTER__", "@n += NEXT;"), Err(Rejection::Counter));
    assert!(clone_in_c("#define M n++; else", "if (n) @M n--;").is_err());
}

#[test]
#[ignore = "needs LLVM"]
fn clone_handles_cpp_statements() {
    let cases = [
        ("5", "22 6"),
        ("11", "25 3"),
        ("11:24", "25 3"),
        ("12", "34 3"),
        ("12:32", "22 3"),
        ("12:43", "22 3"),
        ("14", "19 3"),
        ("14:36", "19 3"),
        ("15", "16 3"),
        ("16", "16 3"),
    ];
    assert_outputs("clone_cxx.cpp", &cases);
    let source = read_fixture("clone_cxx.cpp");
    assert_eq!(unwrap_rejection(clone(&source, "13")), Rejection::StaticLocal { name: "calls".into() });
    assert!(unwrap_text(clone(&source, "15")).contains("auto [first_1, second_1] = values;"));
    assert!(matches!(clone_in_cpp("", "if (int @m = n) n++;"), Err(Rejection::NoStatement { .. })));
    let member =
        cpp("namespace a { template <class T> struct S {\n friend int f(S s) {\n return g(s) + s.m;\n} T m; }; }");
    assert_eq!(unwrap_text(clone(&member, "3")).matches("return").count(), 2);
}

#[test]
#[ignore = "needs LLVM"]
fn clone_rejects_a_misplaced_fallthrough() {
    let switch = |body: &str| format!("switch (n) {{ case 1: n++; {body} case 2: n--; }}");
    for body in ["@[[fallthrough]];", "@__attribute__((fallthrough));", "@NEXT;", "@{ n++; [[fallthrough]]; }"] {
        let result = clone_in_cpp("#define NEXT [[fallthrough]]", &switch(body));
        assert!(
            matches!(&result, Err(Rejection::WouldNotCompile { message }) if message.contains("fallthrough")),
            "{result:?}"
        );
    }
    assert_eq!(clone_in_cpp("", &switch("@n *= 2; [[fallthrough]];")), Ok(switch("n *= 2; n *= 2; [[fallthrough]];")));
    let definition = "void g(int n) { switch (n) { case 1: [[fallthrough]]; n++; } }";
    assert!(matches!(
        unwrap_rejection(cpp("").add_global(definition, Default::default())),
        Rejection::WouldNotCompile { .. }
    ));
}

#[test]
#[ignore = "needs LLVM"]
fn clone_rejects_a_named_assembly_label() {
    for (prelude, body) in [("", r#"@asm("nop\n\tretry: nop");"#), (r#"#define MARK asm("retry:")"#, "@{ MARK; }")] {
        assert_eq!(clone_in_c(prelude, body), Err(Rejection::AssemblyLabel { name: "retry".into() }));
    }
    assert!(clone_in_c("", r#"@asm volatile("1: nop; retry%=: nop" ::: "memory");"#).is_ok());
}

#[test]
#[ignore = "needs LLVM"]
fn clone_rejects_a_violation_of_openmp_rules() {
    let program = "void f(int n) {\n#pragma omp parallel\n{\n  n++;\n}\n  return;\n}";
    let source = Source::new("test.c", program, Flags::new(["-fopenmp"]));
    let result = source.clone_statement("6".parse().unwrap(), Some("4".parse().unwrap()));
    assert!(matches!(unwrap_rejection(result), Rejection::WouldNotCompile { message } if message.contains("OpenMP")));
}

#[test]
#[ignore = "needs LLVM"]
fn diff_contains_the_insertion() {
    let source = c("void f(int n) {\n  n++;\n}\n");
    let mut diff = Vec::new();
    clone(&source, "2").unwrap().write_diff(&mut diff).unwrap();
    assert_eq!(diff, b"--- test.c\n+++ test.c\n@@ -1,3 +1,4 @@\n void f(int n) {\n   n++;\n+  n++;\n }\n");
}

#[test]
#[ignore = "needs LLVM"]
fn code_in_an_openmp_region_can_be_cloned() {
    let program = "void f(int n) {\n#pragma omp parallel for\n  for (int i = 0; i < n; i++) f(_OPENMP);\n}";
    let source = Source::new("test.c", program, Flags::new(["-fopenmp"]));
    assert!(unwrap_text(clone(&source, "3:31")).contains("{ f(_OPENMP); f(_OPENMP); }"));
    assert_eq!(unwrap_text(clone(&source, "3")).matches("\n#pragma omp parallel for\n  for").count(), 2);
}
