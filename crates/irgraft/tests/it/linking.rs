//! The linker's rules for symbols, comdats, types, metadata and targets.

use irgraft::passes::Selection;
use irgraft::prelude::*;
use irgraft::{DiffOptions, Input, Linked, Linker};

use crate::support::{assert_contains_ir, text};

/// Links `sources`, which are named `a`, `b` and so on, in `format`.
fn try_link(sources: &[&str], format: Format, configure: impl Fn(&mut Linker<'_>)) -> Result<Linked, irgraft::Error> {
    let mut linker = Linker::new();
    for (source, name) in sources.iter().zip('a'..) {
        linker.add_input(Input::from_bytes(name, format.to_bytes(&irgraft::parse(source)?)?));
    }
    configure(&mut linker);
    linker.link()
}

/// Links `sources` as text, and asserts that linking them as bitcode gives an equal module.
#[track_caller]
fn link(sources: &[&str]) -> Module {
    let [from_text, from_bitcode] =
        [Format::Text, Format::Bitcode].map(|format| try_link(sources, format, |_| ()).unwrap().module);
    assert_eq!(
        irgraft::diff(&from_text, &from_bitcode, &DiffOptions { debug_info: true, functions: None }).to_string(),
        ""
    );
    from_text
}

#[track_caller]
fn assert_links_to(sources: &[&str], expected: &str) {
    let difference = irgraft::diff(&irgraft::parse(expected).unwrap(), &link(sources), &DiffOptions::default());
    assert!(difference.is_empty(), "{sources:#?}\n{difference}");
}

#[track_caller]
fn link_error(sources: &[&str]) -> String {
    try_link(sources, Format::Text, |_| ()).err().expect("linking fails").to_string()
}

#[test]
fn strongest_definition_prevails_in_either_order() {
    let ascending = [
        "external global i32",
        "available_externally global i32 1",
        "linkonce global i32 2",
        "weak global i32 3",
        "common global i32 0",
        "global i32 5",
    ];
    let user = "@user = global ptr @x";
    for (index, stronger) in ascending.iter().enumerate() {
        for weaker in &ascending[..index] {
            let (weaker, stronger) = (format!("@x = {weaker}"), format!("@x = {stronger}"));
            assert_links_to(&[&format!("{weaker} {user}"), &stronger], &format!("{stronger} {user}"));
            assert_links_to(&[&stronger, &format!("{weaker} {user}")], &format!("{stronger} {user}"));
        }
    }
    assert_links_to(&["@x = weak global i32 1", "@x = weak global i32 2"], "@x = weak global i32 1");
}

#[test]
fn symbol_properties_merge() {
    for (first, second, expected) in [
        ("common global i32 0, align 16", "common global i64 0, align 8", "common global i64 0, align 16"),
        ("external hidden global i32", "protected global i32 1", "hidden global i32 1"),
        ("external global i32", "unnamed_addr constant i32 1", "constant i32 1"),
        ("external local_unnamed_addr global i32", "unnamed_addr global i32 1", "local_unnamed_addr global i32 1"),
        ("extern_weak global i32", "external global i32", "external global i32"),
        ("extern_weak global i32", "extern_weak global i32", "extern_weak global i32"),
        ("external constant i32", "external global i32", "external global i32"),
    ] {
        assert_links_to(&[&format!("@x = {first}"), &format!("@x = {second}")], &format!("@x = {expected}"));
    }
}

#[test]
fn every_duplicate_definition_is_reported_with_both_inputs() {
    let source = "@x = global i32 0  define void @_Z1fv() { ret void }";
    assert_eq!(
        link_error(&[source, "@x = global i32 1", source]),
        "`@x` is defined in both `a` and `b`\n`@x` is defined in both `a` and `c`\n\
         `@_Z1fv` is defined in both `a` and `c` (the symbol is `f()`)"
    );
    assert_eq!(
        link_error(&["@x = external global i32", "@x = thread_local global i32 0"]),
        "`@x` is thread-local in `b`, but not in `a`"
    );
}

#[test]
fn local_symbols_are_renamed_and_assembly_follows() {
    let module = link(&[
        r#"module asm "call add; add $1, %eax; .ascii \22add\22"
           @llvm.used = appending global [1 x ptr] [ptr @add], section "llvm.metadata"
           define void @f() { call void asm "call add", ""()  ret void }
           define internal i32 @add() { ret i32 1 }"#,
        "define i32 @add() { ret i32 2 }",
    ]);
    assert_contains_ir(&module, "define internal i32 @add.1() { ret i32 1 } define i32 @add() { ret i32 2 }");
    assert_contains_ir(&module, r#"call void asm "call add.1""#);
    assert_eq!(module.assembly, "call add.1; add $1, %eax; .ascii \"add\"\n");
}

#[test]
fn unreferenced_discardable_definitions_are_dropped() {
    assert_links_to(
        &[
            "@dead = internal global i8 0  @unused = linkonce global i8 1  @late = linkonce global i8 2",
            "@late = external global i8  @p = global ptr @late",
        ],
        "@late = linkonce global i8 2  @p = global ptr @late",
    );
}

#[test]
fn discarded_comdat_loses_its_members_and_its_constructor() {
    let unit = |value: u32| {
        format!(
            "$v = comdat any
             @v = weak_odr global i32 0, comdat
             @llvm.global_ctors = appending global [1 x {{ i32, ptr, ptr }}] [{{ i32, ptr, ptr }} {{ i32 1, ptr @init, ptr @v }}]
             define internal void @init() comdat($v) {{ store i32 {value}, ptr @v  ret void }}"
        )
    };
    assert_links_to(&[&unit(1), &unit(2)], &unit(1));
    let instance = |linkage| format!("$f = comdat any  define {linkage} void @f() comdat {{ ret void }}");
    assert_links_to(&[&instance("linkonce_odr"), &instance("weak_odr")], &instance("weak_odr"));
}

#[test]
fn comdat_selection_kinds_apply() {
    let unit = |kind: &str, value: &str| format!("$v = comdat {kind}  @v = global {value}, comdat");
    assert_links_to(&[&unit("any", "i32 1"), &unit("largest", "i64 2")], &unit("largest", "i64 2"));
    assert_links_to(&[&unit("samesize", "i32 1"), &unit("samesize", "float 2.0")], &unit("samesize", "i32 1"));
    assert_links_to(&[&unit("exactmatch", "i32 1"), &unit("exactmatch", "i32 1")], &unit("exactmatch", "i32 1"));
    for (first, second, expected) in [
        (
            unit("samesize", "i32 1"),
            unit("samesize", "i64 1"),
            "the `samesize` comdat `$v` differs between `a` and `b`",
        ),
        (
            unit("exactmatch", "i32 1"),
            unit("exactmatch", "i32 2"),
            "the `exactmatch` comdat `$v` differs between `a` and `b`",
        ),
        (unit("any", "i32 1"), unit("samesize", "i32 1"), "the comdat `$v` is `any` in `a`, but `samesize` in `b`"),
        (unit("nodeduplicate", "i32 1"), unit("nodeduplicate", "i32 1"), "`@v` is defined in both `a` and `b`"),
    ] {
        assert_eq!(link_error(&[&first, &second]), expected);
    }
}

#[test]
fn appending_arrays_concatenate() {
    assert_links_to(
        &["@t = appending global [1 x i8] [i8 1]", "@t = appending global [2 x i8] zeroinitializer"],
        r#"@t = appending global [3 x i8] c"\01\00\00""#,
    );
    let error = link_error(&["@t = appending global [1 x i8] [i8 1]", "@t = appending global [1 x i16] [i16 1]"]);
    assert_eq!(error, "the appending global `@t` has one element type in `a` and another in `b`");
}

#[test]
fn alias_keeps_its_overridden_aliasee() {
    assert_links_to(
        &["define weak i32 @f() { ret i32 1 }  @default = alias i32 (), ptr @f", "define i32 @f() { ret i32 2 }"],
        "define i32 @f() { ret i32 2 }  define private i32 @copy() { ret i32 1 }  @default = alias i32 (), ptr @copy",
    );
    let ifunc = "@f = ifunc void (), ptr @resolve  define internal ptr @resolve() { ret ptr null }";
    assert_links_to(&["declare void @f()  @p = global ptr @f", ifunc], &format!("@p = global ptr @f {ifunc}"));
}

#[test]
fn block_addresses_follow_the_prevailing_body() {
    let unit = "@table = private constant ptr blockaddress(@f, %target)
        define weak_odr void @f() { %p = load ptr, ptr @table  indirectbr ptr %p, [label %target]  target: ret void }";
    assert_links_to(&[unit, unit], unit);
}

#[test]
fn structs_merge_only_by_name_and_body() {
    let module = link(&[
        "%Point = type { i32, i32 }  %S = type { i8 }  %Handle = type opaque
         @a = global %Point zeroinitializer  @b = global %S zeroinitializer  @h = external global %Handle",
        "%Size = type { i32, i32 }  %Point.7 = type { i32, i32 }  %S = type { i64 }  %Handle = type { ptr }
         @c = global %Size zeroinitializer  @d = global %Point.7 zeroinitializer  @e = global %S zeroinitializer
         @h = global %Handle zeroinitializer",
    ]);
    assert_contains_ir(
        &module,
        "%Point = type { i32, i32 } %S = type { i8 } %Handle = type { ptr } %Size = type { i32, i32 } %S.1 = type { i64 } @a",
    );
    assert_contains_ir(
        &module,
        "@c = global %Size zeroinitializer @d = global %Point zeroinitializer @e = global %S.1",
    );
}

#[test]
fn equal_member_structs_do_not_prevent_their_containers_from_merging() {
    for pointer in ["ptr", "i8*"] {
        let boxes = format!("%Box = type {{ {pointer} }}  %Box.0 = type {{ {pointer} }}");
        let module = link(&[
            &format!(
                "{boxes}  %A = type {{ %Box }}  %B = type {{ i32, %Box.0 }}
                 @a = global %A zeroinitializer  @b = global %B zeroinitializer"
            ),
            &format!(
                "{boxes}  %A = type {{ %Box }}  %B = type {{ i32, %Box }}
                 @c = global %A zeroinitializer  @d = global %B zeroinitializer"
            ),
        ]);
        assert_eq!(module.named_structs().len(), 3, "{pointer}");
        assert_contains_ir(&module, "%A = type { %Box } %B = type { i32, %Box }");
        assert_contains_ir(&module, "@c = global %A zeroinitializer @d = global %B zeroinitializer");
    }
}

#[test]
fn typed_pointers_fold_the_cast_of_a_mismatched_symbol() {
    let module = link(&[
        "@x = external global i16  @p = global i8* bitcast (i16* @x to i8*)",
        "@x = global i32 0  @q = global i32* @x",
    ]);
    assert_contains_ir(&module, "@p = global i8* bitcast (i32* @x to i8*)");
}

#[test]
fn typed_pointers_unify_recursive_structs_and_cast_mismatches() {
    let module = link(&[
        "%List = type { %List*, %Item* }  %Item = type opaque  declare void @visit(%List*)  declare i8* @get(...)
         define void @main(%List* %l) { call void @visit(%List* %l)  %p = call i8* (...) @get()  ret void }",
        "%List = type { %List*, %Item* }  %Item = type { %List* }
         define void @visit(%List* %l) { ret void }  define i8* @get() { ret i8* null }",
        "%List = type { %List*, %Item* }  %Item = type { i64 }  @other = global %List zeroinitializer",
    ]);
    assert_contains_ir(
        &module,
        "%List = type { %List*, %Item* } %Item = type { %List* } %List.1 = type { %List.1*, %Item.1* }",
    );
    assert_contains_ir(
        &module,
        "call void @visit(%List* %l) %p = call i8* (...) bitcast (i8* ()* @get to i8* (...)*)()",
    );
}

fn with_flags(flags: &[&str]) -> String {
    let numbers = Vec::from_iter((0..flags.len()).map(|number| format!("!{number}")));
    let nodes = String::from_iter(numbers.iter().zip(flags).map(|(number, flag)| format!("{number} = !{{{flag}}}\n")));
    format!("!llvm.module.flags = !{{{}}}\n{nodes}", numbers.join(", "))
}

#[test]
fn module_flags_merge_by_behavior() {
    for (first, second, expected) in [
        (r#"i32 7, !"f", i32 1"#, r#"i32 7, !"f", i32 2"#, r#"i32 7, !"f", i32 2"#),
        (r#"i32 8, !"f", i32 2"#, r#"i32 8, !"f", i32 1"#, r#"i32 8, !"f", i32 1"#),
        (r#"i32 2, !"f", i32 1"#, r#"i32 2, !"f", i32 2"#, r#"i32 2, !"f", i32 1"#),
        (r#"i32 2, !"f", i32 3"#, r#"i32 7, !"f", i32 2"#, r#"i32 7, !"f", i32 3"#),
        (r#"i32 1, !"f", i32 1"#, r#"i32 4, !"f", i32 2"#, r#"i32 4, !"f", i32 2"#),
        (r#"i32 5, !"f", !{i8 1}"#, r#"i32 5, !"f", !{i8 1, i8 2}"#, r#"i32 5, !"f", !{i8 1, i8 1, i8 2}"#),
        (r#"i32 6, !"f", !{i8 1}"#, r#"i32 6, !"f", !{i8 1, i8 2}"#, r#"i32 6, !"f", !{i8 1, i8 2}"#),
    ] {
        assert_links_to(&[&with_flags(&[first]), &with_flags(&[second])], &with_flags(&[expected]));
    }
    let (protected, other) = (r#"i32 8, !"cf-protection-branch", i32 1"#, r#"i32 1, !"g", i32 1"#);
    assert_links_to(
        &[&with_flags(&[protected]), &with_flags(&[other])],
        &with_flags(&[&protected.replace("i32 1", "i32 0"), other]),
    );
}

#[test]
fn incompatible_module_flags_name_both_inputs() {
    let first = with_flags(&[r#"i32 1, !"wchar_size", i32 4"#]);
    let error = link_error(&[&first, &with_flags(&[r#"i32 1, !"wchar_size", i32 2"#])]);
    assert_eq!(error, "the module flag `wchar_size` has the value 4 in `a`, but the value 2 in `b`");
    let error = link_error(&[&first, &with_flags(&[r#"i32 7, !"wchar_size", i32 4"#])]);
    assert_eq!(error, "the module flag `wchar_size` has the behavior Error in `a`, but the behavior Max in `b`");
    let requiring = with_flags(&[r#"i32 7, !"f", i32 1"#, r#"i32 3, !"r", !{!"f", i32 1}"#]);
    let error = link_error(&[&requiring, &with_flags(&[r#"i32 7, !"f", i32 2"#])]);
    assert_eq!(error, "`a` requires the module flag `f` to have the value 1, but it has the value 2 from `b`");
}

#[test]
fn targets_must_be_compatible() {
    let triple = |triple| format!("target triple = \"{triple}\"");
    for (first, second, expected) in [
        ("x86_64-pc-linux-gnu", "x86_64-unknown-linux-gnu", "x86_64-pc-linux-gnu"),
        ("arm64-apple-macosx11.0.0", "aarch64-apple-macosx14.0.0", "aarch64-apple-macosx14.0.0"),
        ("armv7-unknown-linux-gnueabihf", "thumbv7-unknown-linux-gnueabihf", "armv7-unknown-linux-gnueabihf"),
    ] {
        assert_eq!(link(&[&triple(first), "", &triple(second)]).triple(), expected);
    }
    assert_eq!(
        link_error(&[&triple("x86_64-pc-linux-gnu"), &triple("x86_64-pc-windows-msvc")]),
        "incompatible target triples: `a` has `x86_64-pc-linux-gnu`, but `b` has `x86_64-pc-windows-msvc`"
    );
    let error = link_error(&[r#"target datalayout = "e""#, r#"target datalayout = "E""#]);
    assert_eq!(error, "incompatible data layouts: `a` has `e`, but `b` has `E`");
}

#[test]
fn debug_types_are_uniqued_by_identifier() {
    let unit = |name: &str, ty: &str| {
        format!(
            r#"@{name} = global i32 0, !dbg !0
            !llvm.dbg.cu = !{{!2}}
            !llvm.module.flags = !{{!6}}
            !0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
            !1 = distinct !DIGlobalVariable(name: "{name}", scope: !2, type: !4, isLocal: false, isDefinition: true)
            !2 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !3, emissionKind: FullDebug, globals: !{{!0}})
            !3 = !DIFile(filename: "{name}.cpp", directory: "/")
            !4 = {ty}
            !5 = !DIDerivedType(tag: DW_TAG_member, name: "next", scope: !4, baseType: !4)
            !6 = !{{i32 2, !"Debug Info Version", i32 3}}"#
        )
    };
    let declaration =
        r#"!DICompositeType(tag: DW_TAG_structure_type, name: "S", flags: DIFlagFwdDecl, identifier: "_ZTS1S")"#;
    let definition = r#"distinct !DICompositeType(tag: DW_TAG_structure_type, name: "S", size: 32, elements: !{!5}, identifier: "_ZTS1S")"#;
    let linked = text(&link(&[&unit("a", declaration), &unit("b", definition), &unit("c", definition)]));
    let counts =
        ["DICompileUnit", "DICompositeType", "DW_TAG_member", "DIFlagFwdDecl"].map(|word| linked.matches(word).count());
    assert_eq!(counts, [3, 1, 1, 0], "{linked}");
}

#[test]
fn internalize_removes_what_the_roots_do_not_reach() {
    let sources = [
        "declare void @helper()  define i32 @main() { call void @helper()  ret i32 0 }",
        r#"@llvm.used = appending global [1 x ptr] [ptr @pinned], section "llvm.metadata"
           @pinned = global i8 0  declare void @puts()
           define hidden void @helper() { ret void }  define void @unused() { call void @puts()  ret void }
           define linkonce_odr void @api_open() { ret void }"#,
    ];
    let internalize =
        |linker: &mut Linker<'_>| (linker.internalize, linker.keep) = (true, Selection::new(["api_*"], []).ok());
    let expected = r#"@llvm.used = appending global [1 x ptr] [ptr @pinned], section "llvm.metadata"  @pinned = global i8 0
        define i32 @main() { call void @helper()  ret i32 0 }
        define internal void @helper() { ret void }  define weak_odr void @api_open() { ret void }"#;
    let linked = try_link(&sources, Format::Bitcode, internalize).unwrap();
    assert_eq!(
        irgraft::diff(&irgraft::parse(expected).unwrap(), &linked.module, &DiffOptions::default()).to_string(),
        ""
    );
    let error = try_link(&["@x = global i8 0"], Format::Text, internalize).err().unwrap();
    assert!(error.to_string().contains("`--keep`"), "{error}");
}

#[test]
fn invalid_input_is_blamed_with_its_location() {
    let error =
        link_error(&["@x = global i8 0", "define i32 @f() { %a = add i32 %b, 1  %b = add i32 1, 1  ret i32 %a }"]);
    assert!(error.starts_with("b:3:"), "{error}");
}

#[test]
fn inputs_of_different_versions_convert_to_the_newest() {
    let typed = "define i32 @load(i32* %p) { %v = load i32, i32* %p, align 4  ret i32 %v }";
    let opaque = "declare i32 @load(ptr)  define i64 @get(ptr %p) { %v = call i32 @load(ptr %p)  %w = zext nneg i32 %v to i64  ret i64 %w }";
    let module = link(&[typed, opaque]);
    assert_eq!(module.features().version, irgraft::parse(opaque).unwrap().features().version);
    assert_contains_ir(&module, "define i32 @load(ptr %p)");
}

#[test]
fn prefix_and_prologue_data_of_an_intrinsic_are_dropped() {
    let body = "define void @f() { call void @llvm.trap() call void @llvm.debugtrap() ret void }";
    for keyword in ["prefix", "prologue"] {
        let source = format!("{body} declare void @llvm.trap() {keyword} ptr @f declare void @llvm.debugtrap()");
        assert_links_to(&[&source], &format!("{body} declare void @llvm.trap() declare void @llvm.debugtrap()"));
    }
}
