use crate::{PRINTED, parse_module, round_trip_text};

#[test]
fn printed_text_round_trips() {
    for (version, text) in PRINTED {
        assert_eq!(round_trip_text(text), text);
        assert_eq!(parse_module(text).features().version, version);
    }
}

#[test]
fn whitespace_and_comments_are_ignored() {
    for (_, text) in PRINTED {
        let lines: Vec<&str> = text.lines().map(|line| line.split(';').next().unwrap().trim()).collect();
        for separator in [" ", "\n", "\r\n\t", "\n/*\n}\n@hidden = global i8 0\n*/", " ; caf\u{e9} \" {\n\n"] {
            assert_eq!(round_trip_text(&format!("\u{feff}{}", lines.join(separator))), text, "{separator:?}");
        }
    }
}

#[test]
fn splitter_ignores_entities_inside_strings() {
    let text = "@a = global [10 x i8] c\"\n}\n@b = x\n\"";
    assert_eq!(round_trip_text(text), "\n@a = global [10 x i8] c\"\\0A}\\0A@b = x\\0A\"\n");
}

#[test]
fn writer_closes_gaps_in_numbering() {
    let text = "@7 = global ptr blockaddress(@f, %4000000000), !a !4000000000
        define i8 @f(i8 %3) { br label %4000000000 4000000000: ret i8 %3 } !4000000000 = !{!{}}";
    let output = round_trip_text(text);
    for part in ["@0 = global ptr blockaddress(@f, %2), !a !0", "ret i8 %0", "!0 = !{!1}\n!1 = !{}"] {
        assert!(output.contains(part), "{output}");
    }
}

#[test]
fn old_subprogram_fields_become_flags() {
    let output = round_trip_text("!0 = distinct !DISubprogram(isLocal: true, virtuality: DW_VIRTUALITY_virtual)");
    let flags = "virtualIndex: 0, spFlags: DISPFlagVirtual | DISPFlagLocalToUnit | DISPFlagDefinition";
    assert_eq!(output, format!("\n!0 = distinct !DISubprogram(scope: null, {flags})\n"));
}

#[test]
fn an_undeclared_intrinsic_is_declared_in_the_module_but_not_in_text() {
    let text = "
define void @f() {
  %1 = call i8 @llvm.umax(i8 0, i8 1)
  %2 = call i16 @llvm.umax(i16 0, i16 1)
  ret void
}
";
    let module = parse_module(text);
    assert_eq!(module.globals().filter(|&global| module.is_declaration(global)).count(), 2);
    assert_eq!(crate::print_module(&module), text);
}

#[test]
fn derived_data_is_dropped() {
    let globals = "@g = global i8 0\n@a = global ptr @g\n@b = global ptr @g\n";
    let output =
        round_trip_text(&format!("{globals}uselistorder ptr @g, {{ 1, 0 }} ^0 = gv: (name: \"g)\") ^1 = flags: 8"));
    assert_eq!(output, format!("\n{globals}"));
}

#[test]
fn a_large_module_is_the_same_at_any_thread_count() {
    const COUNT: usize = 6000;
    let function =
        |n| format!("\ndefine i32 @f{n}() {{\n  %1 = call i32 @f{}(), !n !{n}\n  ret i32 %1\n}}\n", (n + 1) % COUNT);
    let node = |n| format!("!{n} = !{{!{}, !\"the name of node {n}\", i64 {}}}\n", (n + 1) % COUNT, n * n * 7);
    let text: String = (0..COUNT).map(function).chain(["\n".into()]).chain((0..COUNT).map(node)).collect();
    for threads in [1, 2, 7] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert!(pool.install(|| round_trip_text(&text)) == text, "{threads} threads");
    }
}
