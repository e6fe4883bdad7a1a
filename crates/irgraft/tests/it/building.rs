//! Conditions, intrinsics, and Rust numbers as operands.

use irgraft::prelude::*;

use crate::support::{assert_contains_ir, edit, insts};

const LOOP: &str = "
    define i32 @f(i1 %c, i32 %x) {
    entry:
      br label %again
    again:
      %i = phi i32 [ 0, %entry ], [ %next, %again ]
      %next = add i32 %i, %x
      br i1 %c, label %again, label %done
    done:
      ret i32 %next
    }";

#[test]
fn if_then_updates_phis() {
    let mut module = irgraft::parse(LOOP).unwrap();
    let mut function = edit(&mut module, "f");
    let [next] = insts(&function, ["next"]);
    let then = function.if_then(next, function.param(0).unwrap()).unwrap();
    function.at_end(then).unwrap().intrinsic("trap", &[], Type::VOID, ()).unwrap();
    assert_contains_ir(
        &module,
        "[ %next, %1 ] br i1 %c, label %0, label %1 0: call void @llvm.trap() br label %1 1: %next =",
    );
}

#[test]
fn if_then_else_has_two_arms() {
    let mut module = irgraft::parse(LOOP).unwrap();
    let mut function = edit(&mut module, "f");
    let [next] = insts(&function, ["next"]);
    let [yes, no] = function.if_then_else(next, function.param(0).unwrap()).unwrap();
    function.set_name(yes, "yes").and(function.set_name(no, "no")).unwrap();
    assert_contains_ir(&module, "br i1 %c, label %yes, label %no yes: br label %0 no: br label %0 0: %next =");
}

#[test]
fn rejected_condition_leaves_the_function_unchanged() {
    let mut module = irgraft::parse(LOOP).unwrap();
    let mut function = edit(&mut module, "f");
    let [phi, next] = insts(&function, ["i", "next"]);
    assert!(matches!(function.if_then(next, phi), Err(EditError::WrongType { .. })));
    assert!(function.if_then(phi, Const::TRUE).is_err());
    assert_contains_ir(&module, LOOP);
}

#[test]
fn editors_and_modules_display_their_parts() {
    let mut module = irgraft::parse(LOOP).unwrap();
    let function = edit(&mut module, "f");
    let ([next], id) = (insts(&function, ["next"]), function.id());
    assert_eq!(function.display(next).to_string(), "%next = add i32 %i, %x");
    let definition = module.display(id).to_string();
    assert!(definition.starts_with("define i32 @f(") && module.display(..).to_string().ends_with(&definition));
}

#[test]
fn intrinsics_are_named_by_their_overloads() {
    let mut module = irgraft::parse("define void @f(<2 x float> %v, ptr %p) { ret void }").unwrap();
    let mut function = edit(&mut module, "f");
    let [vector, pointer] = [0, 1].map(|index| function.param(index).unwrap());
    let (ty, byte, len) = (function.type_of(vector), function.int(Type::I8, 0), function.i64(8));
    let mut build = function.at_entry();
    let size = build.intrinsic("fabs", &[ty], ty, [vector]).unwrap();
    build.fmul(size, 0.5).unwrap();
    build.intrinsic("memset", &[Type::PTR, Type::I64], Type::VOID, (pointer, byte, len, false)).unwrap();
    assert!(build.intrinsic("fabs", &[Type::VOID], ty, [vector]).is_err());
    assert_contains_ir(&module, "%1 = call <2 x float> @llvm.fabs.v2f32(<2 x float> %v) %2 = fmul <2 x float> %1,");
    assert_contains_ir(&module, "call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 8, i1 false)");
}
