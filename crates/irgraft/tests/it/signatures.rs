//! `Module::change_signatures`.

use irgraft::ir::{
    AttrSet, EditError, Module, NewParam, ParamSource, SignatureChange, SignatureOptions, SignatureOutcome, SkipReason,
};
use irgraft::prelude::{ChangeSignatures, Format};

use ParamSource::{New, Old};

fn change(module: &mut Module, name: &str, params: &[ParamSource]) -> Result<SignatureOutcome, EditError> {
    let change = SignatureChange { function: module.find_global(name).unwrap(), params: params.to_vec() };
    Ok(module.change_signatures(&[change], SignatureOptions::default())?.outcomes()[0])
}

fn depth(module: &Module) -> ParamSource {
    New(NewParam { name: module.intern_string("depth"), argument: module.i64(9), attributes: AttrSet::EMPTY })
}

#[track_caller]
fn assert_has(module: &Module, parts: &[&str]) {
    irgraft::verify(module).unwrap();
    let text = String::from_utf8(Format::Text.to_bytes(module).unwrap()).unwrap();
    parts.iter().for_each(|part| assert!(text.contains(part), "no `{part}` in:\n{text}"));
}

#[test]
fn attributes_and_indices_move_with_their_parameters() {
    let source = "
        define dso_local ptr @f(i8 %unused, i32 signext %size, ptr returned %depth, ptr %callback) allocsize(1) !callback !0 !kcfi_type !2 {
            call void %callback(i32 %size, i8 0)
            ret ptr %depth
        }
        define void @g(ptr %p) { call ptr @f(i8 1, i32 signext 2, ptr nonnull %p, ptr null) allocsize(1) [ \"deopt\"(i32 5) ] ret void }
        !0 = !{!1}
        !1 = !{i64 3, i64 1, i64 0, i1 false}
        !2 = !{i32 7}";
    let mut module = irgraft::parse(source).unwrap();
    let params = [Old(3), depth(&module), Old(2), Old(1)];
    assert!(change(&mut module, "f", &params).unwrap().has_thunk());
    assert_has(
        &module,
        &[
            "define internal ptr @f.new(ptr %callback, i64 %depth.1, ptr returned %depth, i32 signext %size) #1 !callback !3 {",
            "call void %callback(i32 %size, i8 0)\n  ret ptr %depth\n",
            "call ptr @f.new(ptr null, i64 9, ptr nonnull %p, i32 signext 2) #1 [ \"deopt\"(i32 5) ]",
            "#0 !callback !0 !kcfi_type !2 {\n  %5 = tail call ptr @f.new(ptr %3, i64 9, ptr %2, i32 signext %1)",
            "#1 = { allocsize(3) }",
            "!{i64 0, i64 3, i64 -1, i1 false}",
        ],
    );
}

#[test]
fn debug_variables_are_renumbered() {
    let source = r#"
        define internal i32 @f(i32 %gone, i32 %kept) !dbg !3 {
            #dbg_value(i32 %gone, !6, !DIExpression(), !8)
            #dbg_value(!DIArgList(i32 %kept, i32 %kept), !7, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_or, DW_OP_stack_value), !8)
            ret i32 %kept, !dbg !8
        }
        !llvm.dbg.cu = !{!0}
        !llvm.module.flags = !{!2}
        !0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
        !1 = !DIFile(filename: "f.c", directory: "/")
        !2 = !{i32 2, !"Debug Info Version", i32 3}
        !3 = distinct !DISubprogram(name: "f", file: !1, type: !4, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
        !4 = !DISubroutineType(types: !{!5, !5, !5})
        !5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
        !6 = !DILocalVariable(name: "gone", arg: 1, scope: !3, type: !5)
        !7 = !DILocalVariable(name: "kept", arg: 2, scope: !3, type: !5)
        !8 = !DILocation(line: 1, scope: !3)"#;
    let mut module = irgraft::parse(source).unwrap();
    let params = [Old(1), depth(&module)];
    assert_eq!(change(&mut module, "f", &params).unwrap().thunk_reason, None);
    assert_has(
        &module,
        &[
            "@f.new(i32 %kept, i64 %depth) !dbg",
            "#dbg_value(i32 poison,",
            "#dbg_value(i64 %depth,",
            "!DIArgList(i32 %kept, i32 %kept)",
            "(name: \"gone\", scope:",
            "(name: \"kept\", arg: 1,",
            "(name: \"depth\", arg: 2,",
        ],
    );
}

#[test]
fn a_call_without_a_prototype_keeps_its_own_type() {
    let source = "
        define internal void @f(i8* %p) { ret void }
        define void @g(i32* %p) {
            call void (i32*, ...) bitcast (void (i8*)* @f to void (i32*, ...)*)(i32* %p, i16 zeroext 3)
            call void bitcast (void (i8*)* @f to void ()*)()
            ret void
        }";
    let mut module = irgraft::parse(source).unwrap();
    let params = [depth(&module), Old(0)];
    assert!(change(&mut module, "f", &params).unwrap().has_thunk());
    assert_has(&module, &["@f.new to void (i64, i32*, ...)*)(i64 9, i32* %p, i16 zeroext 3)", "@f to void ()*)()"]);
}

#[test]
fn unsafe_changes_are_rejected_or_skipped() {
    let source = "
        declare void @outside()
        define internal void @f(ptr sret(i8) %out, i32 %x) { %y = add i32 %x, 1 ret void }
        define internal void @many(i32 %count, ...) { ret void }";
    let mut module = irgraft::parse(source).unwrap();
    let new = depth(&module);
    let before = Format::Text.to_bytes(&module).unwrap();
    for (name, params, problem) in [
        ("f", &[Old(0)][..], "`%x` cannot be erased, since `%y` still uses it"),
        ("f", &[Old(1), Old(1)], "listed twice"),
        ("f", &[Old(2)], "has no parameter 2"),
        ("f", &[new, Old(1), Old(0)], "first or second"),
        ("outside", &[], "not a defined function"),
    ] {
        assert!(change(&mut module, name, params).unwrap_err().to_string().contains(problem), "{problem}");
    }
    assert_eq!(change(&mut module, "many", &[new, Old(0)]).unwrap().skip_reason, Some(SkipReason::VariadicRegisters));
    assert_eq!(Format::Text.to_bytes(&module).unwrap(), before);
}

#[test]
fn early_forms_of_debug_info_stay_valid() {
    let source = r#"
        declare void @llvm.dbg.value(metadata, i64, metadata, metadata)
        define void @f() !dbg !3 { ret void }
        define void @g() !dbg !4 { ret void }
        !llvm.dbg.cu = !{!0}
        !llvm.module.flags = !{!2}
        !0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
        !1 = !DIFile(filename: "f.c", directory: "/")
        !2 = !{i32 2, !"Debug Info Version", i32 3}
        !3 = distinct !DISubprogram(name: "f", spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
        !4 = distinct !DISubprogram(name: "g", spFlags: 0)"#;
    let mut module = irgraft::parse(source).unwrap();
    let params = [depth(&module)];
    assert!(["f", "g"].iter().all(|name| change(&mut module, name, &params).unwrap().has_thunk()));
    assert_has(&module, &["@llvm.dbg.value(metadata i64 %depth, i64 0, metadata", "define void @g() {"]);
}
