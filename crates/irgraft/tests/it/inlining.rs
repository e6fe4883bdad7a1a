//! `InlineCalls::inline_call`.

use irgraft::ir::Field;
use irgraft::prelude::*;

use crate::support::{assert_contains_ir, text};

/// Returns `@caller` and its calls to `@callee`.
fn find_calls(module: &Module) -> (Global, Vec<Inst>) {
    let caller = module.function(module.find_global("caller").unwrap()).unwrap();
    let is_selected =
        |&inst: &Inst| caller.as_call(inst).is_some_and(|call| call.target == module.find_global("callee"));
    (caller.id(), caller.all_insts().filter(is_selected).collect())
}

/// Parses `source`, inlines each call to `@callee` in `@caller`, and erases `@callee`.
#[track_caller]
fn inline_all(source: &str) -> Module {
    let mut module = irgraft::parse(source).unwrap();
    let (caller, calls) = find_calls(&module);
    for call in calls {
        module.inline_call(caller, call).unwrap();
    }
    module.erase_global(module.find_global("callee").unwrap()).unwrap();
    module
}

#[test]
fn returns_merge_in_a_phi_and_static_allocas_stay_in_the_entry_block() {
    let module = inline_all(
        "define i32 @callee(i1 %c, i32 %x) {
         start: %inner = alloca i32  br i1 %c, label %yes, label %no
         yes: ret i32 %x
         no: ret i32 0
         }
         define i32 @caller(i1 %c) { entry: %r = call i32 @callee(i1 %c, i32 7)  %late = alloca i8  ret i32 %r }",
    );
    assert_contains_ir(&module, "entry: %late = alloca i8 %inner = alloca i32 br i1 %c");
    assert_contains_ir(&module, "%r = phi i32 [ 7, %yes ], [ 0, %no ] ret i32 %r");
}

#[test]
fn byval_is_copied_and_dynamic_allocas_are_freed() {
    let module = inline_all(
        "declare void @use(ptr)
         define void @callee(ptr byval(i64) align 32 %p, i32 %n) {
           %array = alloca i8, i32 %n
           tail call void @use(ptr %p)
           ret void
         }
         define void @caller(ptr %q, i32 %n) { tail call void @callee(ptr byval(i64) align 32 %q, i32 %n)  ret void }",
    );
    assert_contains_ir(
        &module,
        "%1 = alloca i64, align 32 call void @llvm.memcpy.p0.p0.i64(ptr align 1 %1, ptr align 1 %q, i64 8,",
    );
    assert_contains_ir(
        &module,
        "%2 = call ptr @llvm.stacksave() %array = alloca i8, i32 %n call void @use(ptr %1) call void @llvm.stackrestore(ptr %2)",
    );
}

#[test]
fn musttail_is_kept_only_at_a_musttail_call_site() {
    let create_source = |flag| {
        format!(
            "declare i32 @next(ptr)
             define i32 @callee(ptr %p) {{ %n = musttail call i32 @next(ptr %p)  ret i32 %n }}
             define i32 @caller(ptr %p) {{ %r = {flag} call i32 @callee(ptr %p)  ret i32 %r }}"
        )
    };
    for flag in ["musttail", "tail", ""] {
        assert_contains_ir(
            &inline_all(&create_source(flag)),
            &format!("{{ %n = {flag} call i32 @next(ptr %p) ret i32 %n }}"),
        );
    }
}

#[test]
fn exceptions_reach_the_landing_pad_of_the_invoke() {
    let module = inline_all(
        "@type = external global i8
         declare void @throw()
         declare void @safe() nounwind
         define void @callee() personality ptr @throw {
         start:
           call void @safe()
           call void @throw()
           invoke void @throw() to label %end unwind label %inner
         inner:
           %thrown = landingpad i32 cleanup
           resume i32 %thrown
         end:
           ret void
         }
         define i32 @caller() personality ptr @throw {
         entry:
           invoke void @callee() to label %done unwind label %outer
         outer:
           %state = phi i32 [ 5, %entry ]
           %caught = landingpad i32 catch ptr @type
           %sum = add i32 %state, %caught
           ret i32 %sum
         done:
           ret i32 0
         }",
    );
    assert_contains_ir(&module, "entry: call void @safe() invoke void @throw() to label %0 unwind label %outer");
    assert_contains_ir(&module, "%thrown = landingpad i32 cleanup catch ptr @type br label %1");
    assert_contains_ir(&module, "%state = phi i32 [ 5, %entry ]");
    assert_contains_ir(
        &module,
        "%2 = phi i32 [ %state, %outer ], [ 5, %inner ] %3 = phi i32 [ %caught, %outer ], [ %thrown, %inner ] %sum = add i32 %2, %3",
    );
}

#[test]
fn calls_inlined_into_a_funclet_get_its_bundle() {
    let module = inline_all(
        r#"declare void @work()
         define void @callee() { call void @work()  ret void }
         define void @caller() personality ptr @work {
           invoke void @work() to label %done unwind label %cleanup
         cleanup:
           %pad = cleanuppad within none []
           call void @callee() [ "funclet"(token %pad) ]
           cleanupret from %pad unwind to caller
         done:
           ret void
         }"#,
    );
    assert_contains_ir(&module, r#"call void @work() [ "funclet"(token %pad) ] cleanupret"#);
}

#[test]
fn each_copy_gets_its_own_alias_scopes() {
    let module = inline_all(
        "define void @callee(ptr %p) { store i8 0, ptr %p, !alias.scope !0  store i8 1, ptr null, !noalias !0  ret void }
         define void @caller(ptr %p) { call void @callee(ptr %p)  call void @callee(ptr %p)  ret void }
         !0 = !{!1}  !1 = distinct !{!1, !2}  !2 = distinct !{!2}",
    );
    text(&module);
    let caller = module.functions().next().unwrap();
    let scopes: Vec<_> = caller
        .all_insts()
        .flat_map(|inst| caller.attachments(inst))
        .map(|(_, list)| module.node(list).element(0))
        .collect();
    assert!(scopes[0] == scopes[1] && scopes[2] == scopes[3] && scopes[0] != scopes[2]);
}

/// Returns a module whose callee has debug info in the given form, and whose caller has it if `caller_has_debug_info`.
fn create_debug_source(record: &str, caller_has_debug_info: bool) -> String {
    let (subprogram, location) =
        if caller_has_debug_info { ("!dbg !4", ", !dbg !DILocation(line: 20, scope: !4)") } else { ("", "") };
    format!(
        r#"define i32 @callee(i32 %x) !dbg !3 {{
          {record}
          %y = add i32 %x, 1, !dbg !6
          ret i32 %y, !dbg !6
        }}
        define i32 @caller() {subprogram} {{
          %a = call i32 @callee(i32 1){location}
          %b = call i32 @callee(i32 %a){location}
          ret i32 %b
        }}
        !llvm.dbg.cu = !{{!0}}
        !llvm.module.flags = !{{!2}}
        !0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1)
        !1 = !DIFile(filename: "a.c", directory: "/")
        !2 = !{{i32 2, !"Debug Info Version", i32 3}}
        !3 = distinct !DISubprogram(name: "callee", file: !1, spFlags: DISPFlagDefinition, unit: !0)
        !4 = distinct !DISubprogram(name: "caller", file: !1, spFlags: DISPFlagDefinition, unit: !0)
        !5 = !DILocalVariable(name: "x", arg: 1, scope: !3)
        !6 = !DILocation(line: 10, scope: !3)"#
    )
}

#[test]
fn debug_locations_get_a_distinct_inlined_at() {
    let record = "#dbg_value(i32 %x, !5, !DIExpression(), !6)";
    let intrinsic = "call void @llvm.dbg.value(metadata i32 %x, metadata !5, metadata !DIExpression()), !dbg !6";
    for (record, declaration) in
        [(record, ""), (intrinsic, "\ndeclare void @llvm.dbg.value(metadata, metadata, metadata)")]
    {
        let module = inline_all(&(create_debug_source(record, true) + declaration));
        assert_contains_ir(&module, "i32 %y, ");
        let caller = module.functions().next().unwrap();
        let locations = caller.insts_and_records(caller.entry()).filter_map(|inst| caller.location(inst));
        let sites: Vec<_> = locations.map(|location| module.node(location).node(Field::InlinedAt).unwrap()).collect();
        assert!(sites.len() == 4 && sites[0] == sites[1] && sites[2] == sites[3] && sites[0] != sites[2]);
        assert_eq!(module.node(sites[0]).int(Field::Line), 20);

        let module = inline_all(&(create_debug_source(record, false) + declaration));
        assert_contains_ir(&module, "{ %y = add i32 1, 1 %y.1 = add i32 %y, 1 ret i32 %y.1 }");
    }
}

#[test]
fn a_recursive_call_is_inlined_once() {
    let mut module =
        irgraft::parse("define i32 @f(i32 %x) { %y = add i32 %x, 1  %r = call i32 @f(i32 %y)  ret i32 %r }").unwrap();
    let function = module.functions().next().unwrap();
    let (id, call) = (function.id(), function.all_insts().nth(1).unwrap());
    assert_eq!(module.inline_call(id, call).unwrap().len(), 1);
    assert_contains_ir(&module, "%y = add i32 %x, 1 %y.1 = add i32 %y, 1 %r.2 = call i32 @f(i32 %y.1) ret i32 %r.2");
}

#[test]
fn unsafe_calls_are_rejected_with_the_reason() {
    let cases = [
        ("weak void @callee() { ret void }", "the linker may replace the callee with another definition"),
        ("void @callee(i32 %x) { ret void }", "the call has another function type than the callee"),
        ("fastcc void @callee() { ret void }", "the call has another calling convention than the callee"),
        (
            "void @callee() { call void @setjmp()  ret void }",
            "the callee calls a function that returns twice, such as `setjmp`",
        ),
        ("void @callee() { call ptr @llvm.returnaddress(i32 0)  ret void }", "the callee calls `llvm.returnaddress`"),
        (r#"void @callee() { call void asm "label:", ""()  ret void }"#, "the callee's assembly defines a label"),
        (
            r#"void @callee() "target-features"="+avx2" { ret void }"#,
            "their `target-features` attributes are incompatible",
        ),
        ("void @callee() sanitize_address { ret void }", "their `sanitize_address` attributes are incompatible"),
        ("void @callee() personality ptr @caller { resume i32 0 }", "they have different personality functions"),
    ];
    for (callee, reason) in cases {
        let source = format!(
            "declare void @setjmp() returns_twice
             declare ptr @llvm.returnaddress(i32)
             define {callee}
             define void @caller() personality ptr @setjmp {{ call void @callee()  ret void }}"
        );
        let mut module = irgraft::parse(source).unwrap();
        let ((caller, calls), before) = (find_calls(&module), text(&module));
        let error = module.inline_call(caller, calls[0]).unwrap_err();
        assert_eq!(error.to_string(), format!("cannot inline `@callee` into `@caller`: {reason}"));
        assert_eq!(text(&module), before);
    }
}
