//! What the structural diff does and does not count as a difference.

use irgraft::prelude::*;
use irgraft::{DiffOptions, Snapshot};

const MODULE: &str = r#"
%Pair = type { i32, i64 }
@.str = private constant [2 x i8] c"a\00"
@.str.1 = private constant [2 x i8] c"b\00"
@count = internal global i32 0
@count.1 = internal global i32 0
@total = global i32 7, align 4
declare void @use(ptr, ptr)
define i32 @f(i32 %x, i32 %y, ptr %p) #0 {
entry:
  call void @use(ptr @.str, ptr @count)
  call void @use(ptr @.str.1, ptr @count.1)
  %field = getelementptr %Pair, ptr %p, i32 0, i32 1
  %loaded = load i32, ptr %field, align 4, !range !0, !alias.scope !1
  store i32 %x, ptr %p, !noalias !1
  %sum = sub nsw i32 %x, %y
  %less = icmp slt i32 %sum, %loaded
  br i1 %less, label %then, label %done
then:
  br label %done
done:
  ret i32 %sum
}
attributes #0 = { noinline }
!0 = !{i32 0, i32 10}
!1 = !{!2}
!2 = distinct !{!2, !3}
!3 = distinct !{!3}
!4 = !{!5}
!5 = distinct !{!5, !3}
"#;

fn diff_text(old: &str, new: &str, debug_info: bool) -> String {
    let [old, new] = [old, new].map(|text| irgraft::parse(text).unwrap());
    irgraft::diff(&old, &new, &DiffOptions { debug_info, functions: None }).to_string()
}

#[track_caller]
fn diff_after(replacements: &[(&str, &str)]) -> String {
    let edited = replacements.iter().fold(MODULE.to_owned(), |text, (from, to)| {
        assert!(text.contains(from), "no `{from}`");
        text.replace(from, to)
    });
    diff_text(MODULE, &edited, false)
}

#[test]
fn names_numbering_and_order_are_not_differences() {
    let total = "@total = global i32 7, align 4\n";
    for replacements in [
        &[("%sum", "%other"), ("then", "yes"), ("%Pair", "%Pair.3")][..],
        &[("#0", "#9"), ("!0", "!77")],
        &[("@.str.1", "@0"), ("@.str", "@text")],
        &[("@count.1", "@swap"), ("@count", "@count.5"), ("@swap", "@count")],
        &[(total, ""), ("attributes", &format!("{total}attributes"))],
        &[("%field, align 4", "%field")],
    ] {
        assert_eq!(diff_after(replacements), "", "{replacements:?}");
    }
}

#[test]
fn each_semantic_change_is_a_difference() {
    for (from, to, expected) in [
        ("sub nsw", "sub", "+  %sum = sub i32 %x, %y"),
        ("i32 %x, %y", "i32 %y, %x", "+  %sum = sub nsw i32 %y, %x"),
        ("slt", "ult", "+  %less = icmp ult"),
        ("label %then, label %done", "label %done, label %then", "+  br i1 %less, label %done, label %then"),
        ("load i32", "load volatile i32", "+  %loaded = load volatile"),
        ("%field, align 4", "%field, align 1", "align 1"),
        ("noinline", "cold", "-attributes #0 = { noinline }\n+attributes #new.1 = { cold }"),
        ("i32 %y,", "i32 noundef %y,", "+define i32 @f(i32 %x, i32 noundef %y"),
        ("define i32", "define weak i32", "+define weak i32"),
        ("i32 7", "i32 8", "-@total = global i32 7, align 4\n+@total = global i32 8, align 4"),
        ("c\"b", "c\"c", "+@.str.1 = private constant [2 x i8] c\"c\\00\""),
        ("ptr @count.1)", "ptr @count)", "+  call void @use(ptr @.str.1, ptr @count)"),
        ("{ i32, i64 }", "{ i64, i64 }", "+%Pair = type { i64, i64 }"),
        ("i32 10}", "i32 11}", "-!0 = !{i32 0, i32 10}\n+!new.1 = !{i32 0, i32 11}"),
        ("!noalias !1", "!noalias !4", "+  store i32 %x"),
        ("@total", "@renamed", "-@total = global"),
        ("%Pair = ", "target triple = \"wasm32\"\n%Pair = ", "+target triple = \"wasm32\""),
        ("!3 = ", "!list = !{!0}\n!3 = ", "+!list = !{!{i32 0, i32 10}}"),
    ] {
        let difference = diff_after(&[(from, to)]);
        assert!(difference.contains(expected), "`{from}` to `{to}`:\n{difference}");
    }
}

#[test]
fn debug_info_counts_only_on_request() {
    let plain = "define void @f(i32 %x) { ret void }";
    let with_line = |line: u32| {
        format!(
            r#"define void @f(i32 %x) !dbg !0 {{ #dbg_value(i32 %x, !5, !DIExpression(), !4)  ret void, !dbg !4 }}
            !llvm.dbg.cu = !{{!1}}
            !llvm.module.flags = !{{!3}}
            !0 = distinct !DISubprogram(name: "f", unit: !1, spFlags: DISPFlagDefinition)
            !1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, emissionKind: FullDebug)
            !2 = !DIFile(filename: "f.c", directory: "/")
            !3 = !{{i32 2, !"Debug Info Version", i32 3}}
            !4 = !DILocation(line: {line}, scope: !0)
            !5 = !DILocalVariable(name: "x", arg: 1, scope: !0)"#
        )
    };
    assert_eq!(diff_text(plain, &with_line(1), false), "");
    assert_eq!(diff_text(&with_line(1), &with_line(1), true), "");
    assert!(diff_text(plain, &with_line(1), true).contains("#dbg_value"));
    assert!(diff_text(&with_line(1), &with_line(2), true).contains("+!new.1 = !DILocation(line: 2, scope: !0)"));
}

#[test]
fn snapshot_keeps_old_numbers_and_shows_erased_functions() -> Result<(), PassError> {
    let mut module = irgraft::parse(
        "define void @gone() { ret void }
         define i32 @f(i32 %0) { %2 = sub i32 0, %0  %3 = mul i32 %2, %2  ret i32 %3 }",
    )?;
    let (before, ids) = (Snapshot::new(&module), module.definitions());
    module.erase_global(ids[0])?;
    let mut function = module.edit(ids[1])?;
    let (sub, param) = (function.all_insts().next().unwrap(), function.param(0).unwrap());
    let flipped = function.before(sub)?.not(param)?;
    let negated = function.before(sub)?.add(flipped, 1)?;
    function.replace(sub, negated)?;
    let expected = "\
@@ function f
 define i32 @f(i32 %0) {
-  %2 = sub i32 0, %0
+  %new.1 = xor i32 %0, -1
+  %2 = add i32 %new.1, 1
   %3 = mul i32 %2, %2
   ret i32 %3

@@ erased function gone
-define void @gone() {
-  ret void
-}
";
    assert_eq!(before.diff(&module, &DiffOptions::default()).to_string(), expected);
    Ok(())
}
