use crate::support::*;
use irgraft_source::Placement::{Before, End, In};
use irgraft_source::{Error, Placement, Rejection, Source};

#[track_caller]
fn find_conflicting_user(source: &Source, declaration: &str, placement: Placement) -> &'static str {
    match unwrap_rejection(source.add_global(declaration, placement)) {
        Rejection::NameTaken { user, .. } => user,
        other => panic!("{declaration}: {other}"),
    }
}

#[test]
#[ignore = "needs LLVM"]
fn add_global_appends_any_declaration() {
    let mut source = read_fixture("global_minimal.c");
    for (declaration, ending) in [
        ("int **aaaa", ";"),
        ("int a = 0;", ""),
        ("void (*(*handlers[2])(int, ...))(const char *)", ";"),
        ("static const int primes[] = {2, 3}, *first = primes", ";"),
        ("int *literal = (int[]){1}", ";"),
        ("struct pair { int x, y; }", ";"),
        ("struct __attribute__((packed)) { char c; } tight", ";"),
        ("struct __attribute__((packed)) tighter { char c; }", ";"),
        ("typedef struct { int x; } point", ";"),
        ("enum { ONE = 1 }", ";"),
        ("const char *url = \"http://;\"", ";"),
        ("int twice(int x) { return 2 * x; }", ""),
        ("struct pair origin(void) { return (struct pair){0}; }", ""),
    ] {
        let edited = unwrap_edited(source.add_global(declaration, End));
        assert_eq!(edited.text(), [source.text(), declaration.as_bytes(), ending.as_bytes(), b"\n"].concat());
        source = edited;
    }
    assert_eq!(compile_and_run(&source), "");
    assert_eq!(unwrap_text(c("").add_global("int a // why", End)), "int a; // why\n");
}

#[test]
#[ignore = "needs LLVM"]
fn add_global_terminates_a_continued_last_line() {
    let source = read_fixture("global_no_final_newline.c");
    let edited = unwrap_edited(source.add_global("int a =\n7", End));
    assert_eq!(edited.text(), [source.text(), b"\r\n\r\nint a =\r\n7;\r\n"].concat());
    assert_eq!(compile_and_run(&unwrap_edited(edited.add_global("int get(void) { return a; }", End))), "");
    assert_eq!(unwrap_text(c("#define A \\\n").add_global("int a", End)), "#define A \\\n\nint a;\n");
    assert_eq!(unwrap_text(c("int b;").add_global("int a", End)), "int b;\nint a;\n");
}

#[test]
#[ignore = "needs LLVM"]
fn add_global_preserves_other_bytes() {
    let source = c(b"\xEF\xBB\xBFvoid f(void) {\r\n\tf(); /* caf\xE9 */\n}");
    let before = unwrap_edited(source.add_global("int a", Before("f")));
    assert_eq!(before.text(), b"\xEF\xBB\xBFint a;\r\nvoid f(void) {\r\n\tf(); /* caf\xE9 */\n}");
    let inside = unwrap_edited(source.add_global("int a", In("f")));
    assert_eq!(inside.text(), b"\xEF\xBB\xBFvoid f(void) {\r\n\tint a;\r\n\tf(); /* caf\xE9 */\n}");
}

#[test]
#[ignore = "needs LLVM"]
fn add_global_rejects_names_in_use() {
    let source = read_fixture("global_name_taken.c");
    for placement in [End, Before("main"), In("main")] {
        assert_eq!(find_conflicting_user(&source, "int as_macro = 7", placement), "a macro");
        assert_eq!(find_conflicting_user(&source, "int as_typedef", placement), "a typedef");
        assert_eq!(find_conflicting_user(&source, "int as_enumerator", placement), "an enumerator");
        assert_eq!(find_conflicting_user(&source, "int fresh, as_tentative = 7", placement), "a variable");
        assert_eq!(find_conflicting_user(&source, "int as_block_extern = 7", placement), "a variable");
        assert_eq!(find_conflicting_user(&source, "static int y1", placement), "a function");
        assert_eq!(find_conflicting_user(&source, "struct as_tag", placement), "a type");
    }
    assert_eq!(find_conflicting_user(&source, "int as_local", In("main")), "the code");
    let message = source.add_global("int as_tentative", Before("main")).unwrap_err().to_string();
    assert!(message.contains("global_name_taken.c:7:5"), "{message}");

    assert_eq!(find_conflicting_user(&c("#define a b\n"), "int a", End), "a macro");
    assert_eq!(find_conflicting_user(&c("#define a\n"), "int a", End), "a macro");
    assert_eq!(find_conflicting_user(&c("void f(void) {}\n#define a 1\n"), "int a", Before("f")), "a macro");
    assert_eq!(find_conflicting_user(&c("#include <errno.h>\n"), "int errno", End), "a macro");
    assert_eq!(find_conflicting_user(&c("#define G(x) int x##_n;\nG(a)\n"), "int a_n = 1", End), "a variable");
    assert_eq!(find_conflicting_user(&c("extern int b __asm__(\"a\");\n"), "int a = 1", End), "an `asm` label");
    assert_eq!(
        find_conflicting_user(&cpp("struct S { typedef char a; int f() { return sizeof(a); } };"), "int a", In("f")),
        "the code"
    );
    assert_eq!(find_conflicting_user(&c("void f(int a) { }"), "int a", In("f")), "a parameter");
    assert_eq!(
        find_conflicting_user(&cpp("struct B { int a; }; struct D : B { int f() { return a; } };"), "int a", In("f")),
        "the code"
    );
}

#[test]
#[ignore = "needs LLVM"]
fn add_global_accepts_names_of_other_scopes() {
    let source = read_fixture("global_name_taken.c");
    assert_eq!(
        compile_and_run(&unwrap_edited(source.add_global("int as_tag, as_member, as_local = 9", Before("main")))),
        ""
    );
    let source =
        cpp("struct S { int a; static int b; int c(); enum { d }; }; enum class E { e }; int f(S s) { return s.a; }");
    unwrap_edited(source.add_global("int a, b, c, d, e, s", End));
    unwrap_edited(source.add_global("int a", In("f")));
}

#[test]
#[ignore = "needs LLVM"]
fn add_global_rejects_c_library_symbols() {
    let source = read_fixture("global_minimal.c");
    for (declaration, name) in [("int stdout = 0", "stdout"), ("int write", "write"), ("double y0 = 1", "y0")] {
        assert_eq!(unwrap_rejection(source.add_global(declaration, End)), Rejection::LibraryName { name: name.into() });
    }
    assert!(matches!(unwrap_rejection(cpp("").add_global("int stdout = 0", End)), Rejection::LibraryName { .. }));
    unwrap_edited(cpp("").add_global("int write(int a) { return a; }", End));
    for harmless in ["static int stdout = 0", "extern char **environ", "int puts(const char *)"] {
        unwrap_edited(source.add_global(harmless, End));
    }
    assert_eq!(find_conflicting_user(&c("#include <stdio.h>\nvoid f(void) {}"), "int stdout = 0", In("f")), "a macro");
}

#[test]
#[ignore = "needs LLVM"]
fn add_global_preserves_cpp_name_lookup() {
    let source = read_fixture("global_namespaces.cpp");
    for placement in [End, Before("main"), Before("app::has_level(...)")] {
        assert_eq!(find_conflicting_user(&source, "int a = 0", placement), "a variable");
        find_conflicting_user(&source, "int level = 0", placement);
    }
    assert_eq!(find_conflicting_user(&source, "int config", End), "a namespace");
    assert_eq!(find_conflicting_user(&cpp("template <class T> int f(T t) { return g(t); }"), "int g", End), "the code");
    assert_eq!(find_conflicting_user(&cpp("struct P { int a, b; } p; int x;"), "auto [y, x] = p", End), "a variable");
    let edited = unwrap_edited(source.add_global("int other = 0", Before("has_level(...)")));
    assert!(String::from_utf8_lossy(edited.text()).contains("int other = 0;\nnamespace app {"));
    assert_eq!(compile_and_run(&edited), "");
    let Err(Error::Ambiguous { choices, .. }) = source.add_global("int b", In("has_level")) else { panic!() };
    assert_eq!(choices, ["app::has_level(T *)", "app::has_level(...)"]);
}

#[test]
#[ignore = "needs LLVM"]
fn global_is_inserted_before_specifiers_and_comments() {
    for (above, function) in [
        ("int f(void);\n\n", "/* Docs. */\n// More.\nint f(void) { return 0; }"),
        ("#define API\n", "API int\nf(void) { return 0; }"),
        ("int b;\n", "#ifdef NEVER\nstatic\n#endif\nint f(void) { return 0; }"),
        ("int b;\n", "#ifndef NEVER\nstatic int f(void)\n#else\nint f(void)\n#endif\n{ return 0; }"),
        ("#if 1\nint b;\n#else\nWORDS\n#endif\n", "int f(void) { return 0; }"),
        ("#ifndef NEVER\n", "int f(void) { return 0; }\n#endif"),
        ("#define DEFINE(f) int f(void) { return 0; }\nDEFINE(g)\n", "DEFINE(f)"),
        ("int b;\n", "struct s *f(void) { return 0; }"),
        ("int b; ", "int c, f(void);"),
        ("int b;\n", "[[nodiscard]] int f() { return 0; }"),
        ("int b;\n", "extern \"C\" int f() { return 0; }"),
        ("extern \"C\" {\n", "int f() { return 0; }\n}"),
        ("int b;\n", "template <class T>\nstruct S { void f() {} };"),
    ] {
        let edited = unwrap_text(cpp(&format!("{above}{function}")).add_global("int a", Before("f")));
        assert_eq!(edited, format!("{above}int a;\n{function}"));
    }
}

#[test]
#[ignore = "needs LLVM"]
fn local_is_inserted_at_the_start_of_the_body() {
    let source = read_fixture("global_minimal.c");
    let edited = unwrap_edited(source.add_global("int **aaaa", In("main")));
    assert!(edited.text().ends_with(b"{\n  int **aaaa;\n  return 0;\n}\n"));
    assert_eq!(compile_and_run(&edited), "");
    for (before, after) in [
        ("void f(int n) {", "}"),
        ("struct S { int m; S(int); }; S::S(int n) : m{n} {} void f(int n) try {", "} catch (...) {}"),
        ("void f(int n) { __label__ x;", " x: ; }"),
    ] {
        let edited = unwrap_text(cpp(&format!("{before}{after}")).add_global("int a = n", In("f")));
        assert_eq!(edited, format!("{before} int a = n;{after}"));
    }
    let from_macro = c("#define BODY { }\nvoid f(void) BODY");
    assert_eq!(
        unwrap_rejection(from_macro.add_global("int a", In("f"))),
        Rejection::PartOfMacro { name: "BODY".into() }
    );
}

#[test]
#[ignore = "needs LLVM"]
fn add_global_rejects_invalid_declarations() {
    let source = read_fixture("global_minimal.c");
    for wrong in ["", ";", "int", "// int a", "int a /*", "int a \\", "#define A 1", "} void g(void) {", "int a = (1"] {
        assert!(
            matches!(unwrap_rejection(source.add_global(wrong, In("main"))), Rejection::NotADeclaration { .. }),
            "{wrong}"
        );
    }
    assert!(matches!(
        unwrap_rejection(source.add_global("int a; return 1", In("main"))),
        Rejection::NotADeclaration { .. }
    ));
    assert!(matches!(unwrap_rejection(source.add_global("missing a", End)), Rejection::WouldNotCompile { .. }));
    assert!(matches!(source.add_global("int a", Before("absent")), Err(Error::NotFound { .. })));
    for broken in ["int f(void) { return b; }\n", "int f(void) {\n", "static\n", "/* open\n"] {
        assert!(matches!(c(broken).add_global("int a", End), Err(Error::DoesNotCompile(_))), "{broken}");
    }
}
