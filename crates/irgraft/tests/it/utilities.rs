//! Constant expansion, demotion to the stack, source variables, and the other helpers for pass authors.

use irgraft::analysis::SourceVariable;
use irgraft::ir::{Align, Field, dwarf};
use irgraft::prelude::*;

use crate::support::{assert_contains_ir, edit, insts};

#[test]
fn expand_constants_exposes_every_use_of_a_selected_global() {
    let source = "@g = global [4 x i32] zeroinitializer  @other = global i64 0
        define { ptr, i64 } @f(i32 %x, ptr %p) {
        entry:
          store i64 ptrtoint (ptr @other to i64), ptr getelementptr inbounds (i8, ptr @g, i64 8)
          switch i32 %x, label %join [ i32 0, label %join ]
        join:
          %phi = phi i64 [ ptrtoint (ptr @g to i64), %entry ], [ ptrtoint (ptr @g to i64), %entry ]
          store <2 x ptr> <ptr @g, ptr null>, ptr %p
          ret { ptr, i64 } { ptr @g, i64 1 }
        }";
    let mut module = irgraft::parse(source).unwrap();
    let global = module.find_global("g").unwrap();
    let mut function = edit(&mut module, "f");
    assert_eq!(function.expand_constants(|_, constant| constant == global.into()), Ok(5));
    function.replace_all_uses_with(global, function.param(1).unwrap()).unwrap();
    assert_eq!(module.uses_of_global(global), []);
    assert_contains_ir(
        &module,
        "%0 = getelementptr inbounds i8, ptr %p, i64 8 store i64 ptrtoint (ptr @other to i64), ptr %0",
    );
    assert_contains_ir(&module, "%1 = ptrtoint ptr %p to i64 switch");
    assert_contains_ir(
        &module,
        "[ %1, %entry ], [ %1, %entry ] %2 = insertelement <2 x ptr> <ptr poison, ptr null>, ptr %p, i64 0",
    );
    assert_contains_ir(&module, "%3 = insertvalue { ptr, i64 } { ptr poison, i64 1 }, ptr %p, 0");
}

#[test]
fn expand_constants_skips_operands_that_must_be_constant() {
    let source = r#"@g = global i32 0
        declare i32 @personality(...)
        define void @f() personality i32 (...)* @personality {
          call void asm "", "i,r"(i8* bitcast (i32* @g to i8*), i8* bitcast (i32* @g to i8*))
          invoke void @f() to label %done unwind label %pad
        pad:
          %exception = landingpad i32 catch i8* bitcast (i32* @g to i8*)
          br label %done
        done:
          ret void
        }"#;
    let mut module = irgraft::parse(source).unwrap();
    assert_eq!(edit(&mut module, "f").expand_constants(|_, _| true), Ok(1));
    assert_contains_ir(&module, r#""i,r"(i8* bitcast (i32* @g to i8*), i8* %1)"#);
}

const INVOKE_INTO_PHI: &str = "
    declare i32 @get()
    define i32 @f(i1 %c) personality ptr @get {
    entry:
      br i1 %c, label %call, label %join
    call:
      %value = invoke i32 @get() to label %join unwind label %pad
    join:
      %phi = phi i32 [ 0, %entry ], [ %value, %call ]
      ret i32 %phi
    pad:
      %exception = landingpad i32 cleanup
      resume i32 %exception
    }";

#[test]
fn demote_to_stack_stores_an_invoke_result_on_its_normal_edge() {
    let mut module = irgraft::parse(INVOKE_INTO_PHI).unwrap();
    let mut function = edit(&mut module, "f");
    let [value] = insts(&function, ["value"]);
    let slot = function.demote_to_stack(value).unwrap();
    function.set_name(slot, "slot").unwrap();
    assert!(function.demote_to_stack(function.terminator(function.entry()).unwrap()).is_err());
    assert_contains_ir(
        &module,
        "0: store i32 %value, ptr %slot, align 4 %1 = load i32, ptr %slot, align 4 br label %join",
    );
    assert_contains_ir(&module, "[ 0, %entry ], [ %1, %0 ]");
}

#[test]
fn demote_phi_to_stack_stores_in_each_predecessor() {
    let mut module = irgraft::parse(INVOKE_INTO_PHI).unwrap();
    let mut function = edit(&mut module, "f");
    let [phi] = insts(&function, ["phi"]);
    let slot = function.demote_phi_to_stack(phi).unwrap();
    function.set_name(slot, "slot").unwrap();
    assert_contains_ir(&module, "%slot = alloca i32, align 4 store i32 0, ptr %slot, align 4 br i1 %c");
    assert_contains_ir(
        &module,
        "0: store i32 %value, ptr %slot, align 4 br label %join join: %phi = load i32, ptr %slot",
    );
}

#[test]
fn source_variable_has_its_name_and_type() {
    let source = r#"
        define void @f(ptr %arg) !dbg !3 {
          %slot = alloca ptr
          store ptr %arg, ptr %slot
            #dbg_declare(ptr %slot, !4, !DIExpression(), !DILocation(line: 2, scope: !3))
          %loaded = load ptr, ptr %slot
          %unrelated = load i8, ptr %loaded
          ret void
        }
        !llvm.dbg.cu = !{!0}
        !llvm.module.flags = !{!2}
        !0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1)
        !1 = !DIFile(filename: "a.c", directory: "/")
        !2 = !{i32 2, !"Debug Info Version", i32 3}
        !3 = distinct !DISubprogram(name: "f", file: !1, spFlags: DISPFlagDefinition, unit: !0)
        !4 = !DILocalVariable(name: "text", arg: 1, scope: !3, file: !1, line: 2, type: !5)
        !5 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !6, size: 64)
        !6 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !7)
        !7 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)"#;
    let module = irgraft::parse(source).unwrap();
    let function = module.functions().next().unwrap();
    let find = |name| SourceVariable::from_value(function, function.find_local(name).unwrap());
    for (name, is_address) in [("slot", true), ("arg", false), ("loaded", false)] {
        let variable = find(name).unwrap();
        assert_eq!(
            format!("{}: {} at {}", variable.name(), variable.type_name(), variable.location().unwrap()),
            "text: const char * at a.c:2"
        );
        assert_eq!((variable.is_address(), variable.argument_number()), (is_address, Some(1)));
    }
    assert!(find("unrelated").is_none());
    let ty = module.node(find("slot").unwrap().node()).follow(Field::Type).unwrap();
    assert_eq!((ty.int(Field::Tag), dwarf::op::r#mod), (dwarf::tag::pointer_type, 0x1d));
}

#[test]
fn const_gep_and_memcpy_cast_typed_pointers() {
    let source = "@g = global { i8, [4 x i32] } zeroinitializer  define void @f(i32* %p) { ret void }";
    let mut module = irgraft::parse(source).unwrap();
    let global = module.find_global("g").unwrap();
    let ty = module.global(global).value_type();
    let element = module.const_gep(ty, global, &[0, 1, 2]).unwrap();
    assert!(module.const_gep(ty, global, &[0, 2]).is_err());
    let mut function = edit(&mut module, "f");
    let pointer = function.param(0).unwrap();
    function.at_entry().memcpy(pointer, element, 8, Align::new(4).unwrap()).unwrap();
    assert_contains_ir(
        &module,
        "call void @llvm.memcpy.p0i8.p0i8.i64(i8* align 4 %1, i8* align 4 bitcast (i32* getelementptr",
    );
    assert_contains_ir(&module, "@g, i64 0, i32 1, i64 2) to i8*), i64 8, i1 false)");
}

#[test]
fn declare_accepts_attributes_and_calls_repeat_the_abi_ones() {
    let mut module = irgraft::parse("define void @f(ptr %p) { ret void }").unwrap();
    let hook = module.declare("hook", "zeroext i1 (ptr noundef, i8 signext) nounwind").unwrap();
    assert!(module.declare("hook", "zeroext i1 (ptr, i8 zeroext)").is_err());
    assert!(module.declare("broken", "void (i8 signext").is_err());
    let mut function = edit(&mut module, "f");
    let pointer = function.param(0).unwrap();
    function.at_entry().call(hook, (pointer, -1)).unwrap();
    assert_contains_ir(&module, "declare zeroext i1 @hook(ptr noundef, i8 signext) #0");
    assert_contains_ir(&module, "call zeroext i1 @hook(ptr %p, i8 signext -1)");
}
