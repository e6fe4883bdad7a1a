//! The editor and the builder do what pass authors forget.

use irgraft::prelude::*;

use crate::support::{assert_contains_ir, blocks, edit, insts, text};

const DIAMOND: &str = "
define i32 @f(i32 %a) {
entry:
  switch i32 %a, label %side [ i32 1, label %join  i32 2, label %join ]
side:
  %x = add i32 %a, 1
  br label %join
join:
  %r = phi i32 [ 7, %entry ], [ 7, %entry ], [ %x, %side ]
  ret i32 %r
}";

const DEBUG: &str = r#"
define i32 @f(i32 %a) !dbg !3 {
  %slot = alloca i32
  %x = add i32 %a, 1, !dbg !6
    #dbg_value(i32 %x, !5, !DIExpression(), !6)
    #dbg_value(!DIArgList(i32 %x, i32 %a), !5, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !6)
  ret i32 %a, !dbg !6
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0, retainedNodes: !{!5})
!4 = !DISubroutineType(types: !{})
!5 = !DILocalVariable(name: "x", scope: !3, type: !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed))
!6 = !DILocation(line: 2, column: 3, scope: !3)"#;

#[test]
fn splitting_updates_phis() {
    let mut module = irgraft::parse(DIAMOND).unwrap();
    let mut function = edit(&mut module, "f");
    let ([entry, join], [x]) = (blocks(&function, ["entry", "join"]), insts(&function, ["x"]));
    let edge = function.split_edge(entry, join).unwrap();
    let tail = function.split_block(x).unwrap();
    function.set_name(edge, "edge").unwrap();
    function.set_name(tail, "side").unwrap();
    assert_contains_ir(&module, "i32 1, label %edge i32 2, label %edge ] edge: br label %join side: br label %side.1");
    assert_contains_ir(&module, "phi i32 [ 7, %edge ], [ %x, %side.1 ]");
}

#[test]
fn a_cloned_block_can_take_over_an_edge() {
    let mut module = irgraft::parse(DIAMOND).unwrap();
    let mut function = edit(&mut module, "f");
    let [entry, side] = blocks(&function, ["entry", "side"]);
    let mut map = ValueMap::new();
    map.insert(function.param(0).unwrap(), function.i32(5));
    let copy = function.clone_block(side, &mut map).unwrap();
    function.redirect_edge(entry, side, copy).unwrap();
    function.erase_blocks(&[side]).unwrap();
    assert_contains_ir(
        &module,
        "side.1: %x.2 = add i32 5, 1 br label %join join: %r = phi i32 [ 7, %entry ], [ 7, %entry ], [ %x.2, %side.1 ]",
    );
}

#[test]
fn removing_a_case_removes_one_incoming_value() {
    let mut module = irgraft::parse(DIAMOND).unwrap();
    let mut function = edit(&mut module, "f");
    function.remove_case(function.terminator(function.entry()).unwrap(), function.i32(1)).unwrap();
    assert_contains_ir(&module, "[ i32 2, label %join ]");
    assert_contains_ir(&module, "phi i32 [ 7, %entry ], [ %x, %side ]");
}

#[test]
fn debug_records_follow_a_value_and_do_not_keep_it() {
    let mut module = irgraft::parse(DEBUG).unwrap();
    let mut function = edit(&mut module, "f");
    let [x] = insts(&function, ["x"]);
    let new = function.before(x).unwrap().sub(Value::from(x), 0).unwrap();
    function.set_operand(new, 0, function.param(0).unwrap()).unwrap();
    function.replace(x, new).unwrap();
    assert_contains_ir(&module, "%x = sub i32 %a, 0, !dbg !6 #dbg_value(i32 %x, !5");
    edit(&mut module, "f").erase(new).unwrap();
    assert_contains_ir(
        &module,
        "#dbg_value(i32 poison, !5, !DIExpression(), !6) #dbg_value(!DIArgList(i32 poison, i32 %a)",
    );
}

#[test]
fn a_call_at_entry_follows_the_allocas_and_has_a_location() {
    let mut module = irgraft::parse(DEBUG).unwrap();
    let hook = module.declare("hook", "void (i64)").unwrap();
    let mut function = edit(&mut module, "f");
    let call = function.at_entry().call(hook, [3]).unwrap();
    assert_eq!(function.source_location(call).unwrap().to_string(), "f.c:0");
    assert_contains_ir(&module, "%slot = alloca i32 call void @hook(i64 3), !dbg");
}

#[test]
fn a_cloned_function_has_its_own_debug_scopes() {
    let mut module = irgraft::parse(DEBUG).unwrap();
    let original = module.find_global("f").unwrap();
    let (copy, map) = module.clone_function(original, "g").unwrap();
    let [original, copy] = [original, copy].map(|id| module.function(id).unwrap());
    assert_ne!(original.subprogram(), copy.subprogram());
    assert_eq!(map.get(original.find_local("x").unwrap()), copy.find_local("x").unwrap());
    let text = text(&module);
    assert_eq!((text.matches("DILocalVariable").count(), text.matches("DIBasicType").count()), (2, 1));
}

#[test]
fn a_call_takes_its_callees_convention_and_its_funclet() {
    let mut module = irgraft::parse(
        "declare fastcc void @hook(i8 noundef signext)
         declare i32 @__CxxFrameHandler3(...)
         define void @f() personality ptr @__CxxFrameHandler3 {
         entry:
           invoke void @f() to label %done unwind label %dispatch
         dispatch:
           %switch = catchswitch within none [label %handler] unwind to caller
         handler:
           %pad = catchpad within %switch []
           br label %inside
         inside:
           catchret from %pad to label %done
         done:
           ret void
         }",
    )
    .unwrap();
    let hook = module.find_global("hook").unwrap();
    let mut function = edit(&mut module, "f");
    for block in blocks(&function, ["inside", "done"]) {
        function.at_start(block).unwrap().call(hook, [1]).unwrap();
    }
    assert_contains_ir(&module, r#"inside: call fastcc void @hook(i8 signext 1) [ "funclet"(token %pad) ] catchret"#);
    assert_contains_ir(&module, "done: call fastcc void @hook(i8 signext 1) ret void");
}

#[test]
fn typed_pointers_are_cast() {
    let mut module = irgraft::parse("define void @f(i32* %p) { ret void }").unwrap();
    let hook = module.declare("hook", "void (ptr, ptr)").unwrap();
    let mut function = edit(&mut module, "f");
    let args = (function.param(0).unwrap(), function.id());
    function.at_entry().call(hook, args).unwrap();
    assert_contains_ir(
        &module,
        "%1 = bitcast i32* %p to i8* call void @hook(i8* %1, i8* bitcast (void (i32*)* @f to i8*))",
    );
}

#[test]
fn at_end_inserts_before_a_musttail_call() {
    let mut module = irgraft::parse("define void @f() { musttail call void @f()  ret void }").unwrap();
    let hook = module.declare("hook", "void ()").unwrap();
    let mut function = edit(&mut module, "f");
    function.at_end(function.entry()).unwrap().call(hook, ()).unwrap();
    assert_contains_ir(&module, "call void @hook() musttail call void @f() ret void");
}

#[test]
fn calls_are_listed_once_each_after_any_edit() {
    let mut module = irgraft::parse(
        "declare i32 @callee(i32)
        define i32 @f(i32 %x) {
        entry: br label %late
        early: %first = call i32 @callee(i32 %forward)  ret i32 %first
        late:  %forward = call i32 @callee(i32 %x)  %erased = call i32 @callee(i32 1)  %redefined = call i32 @callee(i32 2)
               br label %early
        }",
    )
    .unwrap();
    let assert_listed = |function: Function<'_>, expected_count: usize| {
        let mut actual = Vec::from_iter(function.calls().map(|(inst, _)| inst));
        let mut expected = Vec::from_iter(function.all_insts().filter(|&inst| function.as_call(inst).is_some()));
        [&mut actual, &mut expected].into_iter().for_each(|insts| insts.sort_by_key(|inst| inst.index()));
        assert_eq!((actual.len(), actual), (expected_count, expected));
    };
    let mut function = crate::support::edit(&mut module, "f");
    let [first, erased, redefined] = crate::support::insts(&function, ["first", "erased", "redefined"]);
    assert_listed(function.view(), 4);

    function.erase(erased).unwrap();
    let (x, copy) = (function.param(0).unwrap(), function.before(first).unwrap().copy(first).unwrap());
    function.redefine(redefined, irgraft::ir::InstDescriptor::new(Opcode::Freeze, Type::I32), &[x.into()]).unwrap();
    assert_listed(function.view(), 3);

    // A copy has properties of its own.
    let convention = irgraft::ir::CallingConvention::from_code(8).unwrap();
    function.edit_call(copy, |_, call| call.convention = convention).unwrap();
    assert_ne!(function.as_call(first).unwrap().convention, convention);
    assert_listed(function.view(), 3);
    assert_listed(module.clone().functions().next().unwrap(), 3);
}
