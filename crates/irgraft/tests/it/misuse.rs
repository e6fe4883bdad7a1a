//! API misuse returns an error that names the value, and leaves the module unchanged.

use irgraft::ir::EditError;
use irgraft::prelude::*;

use crate::support::{blocks, edit, insts, text};

const MODULE: &str = "
@g = global i32 0
define i32 @f(i32 %a, ptr %p) {
entry:
  %sum = add i32 %a, 1
  %dead = mul i32 %a, 2
  store i32 %sum, ptr @g
  br label %exit
exit:
  %merged = phi i32 [ %sum, %entry ]
  ret i32 %merged
}
define i32 @other(i32 %b) {
  %foreign = add i32 %b, 1
  ret i32 %foreign
}";

type Misuse = fn(&mut Editor<'_>, Values) -> Result<(), EditError>;

/// Asserts that each of `misuses` fails with its message, in a module where `%dead` has been erased.
#[track_caller]
fn assert_rejected(misuses: &[(&str, Misuse)]) {
    let mut module = irgraft::parse(MODULE).unwrap();
    let [foreign] = insts(&edit(&mut module, "other"), ["foreign"]);
    let mut function = edit(&mut module, "f");
    let [sum, erased, merged] = insts(&function, ["sum", "dead", "merged"]);
    let [exit] = blocks(&function, ["exit"]);
    let values = Values { sum, erased, merged, foreign, exit, pointer: function.param(1).unwrap().into() };
    function.erase(erased).unwrap();
    let before = text(&module);
    for (message, misuse) in misuses {
        assert_eq!(misuse(&mut edit(&mut module, "f"), values).unwrap_err().to_string(), *message);
        assert_eq!(text(&module), before);
    }
}

#[derive(Clone, Copy)]
struct Values {
    sum: Inst,
    erased: Inst,
    merged: Inst,
    foreign: Inst,
    exit: Block,
    pointer: Value,
}

#[test]
fn edits_reject_an_erased_value() {
    let message = "in `@f`: `%dead` has been erased";
    assert_rejected(&[
        (message, |f, v| f.erase(v.erased)),
        (message, |f, v| f.set_operand(v.sum, 0, v.erased)),
        (message, |f, v| f.replace_all_uses_with(v.sum, v.erased)),
        (message, |f, v| f.before(v.erased).map(drop)),
        (message, |f, v| f.before(v.sum)?.add(v.erased, 1).map(drop)),
    ]);
}

#[test]
fn edits_reject_a_value_of_another_function() {
    let message = "in `@f`: the value belongs to another function";
    assert_rejected(&[
        (message, |f, v| f.erase(v.foreign)),
        (message, |f, v| f.set_operand(v.sum, 0, v.foreign)),
        (message, |f, v| f.replace(v.sum, v.foreign)),
        (message, |f, v| f.move_before(v.foreign, v.sum)),
        (message, |f, v| f.add_incoming(v.merged, v.foreign, v.exit)),
        (message, |f, v| f.at_entry().store(v.foreign, v.pointer).map(drop)),
    ]);
}

#[test]
#[should_panic = "a value of another function was used with `@f`"]
fn query_panics_on_a_value_of_another_function() {
    let mut module = irgraft::parse(MODULE).unwrap();
    let [foreign] = insts(&edit(&mut module, "other"), ["foreign"]);
    edit(&mut module, "f").opcode(foreign);
}

#[test]
fn edits_reject_a_type_mismatch() {
    let message = "`%p` has type `ptr`, but `i32` is needed";
    assert_rejected(&[
        (message, |f, v| f.set_operand(v.sum, 1, v.pointer)),
        (message, |f, v| f.replace_all_uses_with(v.sum, v.pointer)),
        (message, |f, v| f.after(v.sum)?.add(v.sum, v.pointer).map(drop)),
        (message, |f, v| {
            let other = f.find_global("other").unwrap();
            f.at_entry().call(other, [v.pointer]).map(drop)
        }),
        ("`%sum` has type `i32`, but a pointer is needed", |f, v| f.after(v.sum)?.load(Type::I8, v.sum).map(drop)),
        ("`%sum` has type `i32`, but a float is needed", |f, v| f.after(v.sum)?.fadd(v.sum, v.sum).map(drop)),
        ("`i32 (i32, ptr)` cannot be called with 0 arguments", |f, _| {
            let own = f.id();
            f.at_entry().call(own, ()).map(drop)
        }),
    ]);
}

#[test]
fn erase_rejects_a_used_value() {
    assert_rejected(&[
        ("`%sum` cannot be erased, since `store` still uses it", |f, v| f.erase(v.sum)),
        ("`%exit` cannot be erased, since `br` still uses it", |f, v| f.erase_blocks(&[v.exit])),
    ]);
    let mut module = irgraft::parse(MODULE).unwrap();
    let before = text(&module);
    let error = module.erase_global(module.find_global("g").unwrap()).unwrap_err();
    assert_eq!(error.to_string(), "`@g` cannot be erased, since `@f` still uses it");
    assert_eq!(text(&module), before);
}
#[test]
fn builder_rejects_an_invalid_insertion_point() {
    assert_rejected(&[
        ("in `%exit`, `add` is not allowed before a phi or an exception pad", |f, v| {
            f.before(v.merged)?.add(v.sum, 1).map(drop)
        }),
        ("in `%entry`, `br` is not allowed before other instructions", |f, v| f.before(v.sum)?.br(v.exit).map(drop)),
    ]);
}

#[test]
fn an_invalid_module_is_not_written() {
    let mut module = irgraft::parse(MODULE).unwrap();
    let mut function = edit(&mut module, "f");
    let [sum, dead] = insts(&function, ["sum", "dead"]);
    function.set_operand(sum, 0, dead).unwrap();
    let directory = tempfile::tempdir().unwrap();
    assert!(irgraft::write(&module, directory.path().join("out.ll")).unwrap_err().to_string().contains("%dead"));
    assert_eq!(directory.path().read_dir().unwrap().count(), 0);
}
