//! Edits of the module as a whole.

use irgraft::ir::{EditError, GlobalUse};
use irgraft::prelude::*;

use crate::support::{assert_contains_ir, edit, text};

const MODULE: &str = "
@old = global [2 x i32] zeroinitializer
@new = global [2 x i32] zeroinitializer
@table = constant { ptr, i8 } { ptr getelementptr (i8, ptr @old, i64 4), i8 1 }
define ptr @f() {
  store i32 1, ptr @old
  ret ptr getelementptr (i8, ptr @old, i64 4)
}
!named = !{!0}
!0 = !{ptr @old}";

#[test]
fn uses_are_found_and_replaced_everywhere() {
    let mut module = irgraft::parse(MODULE).unwrap();
    let [old, new, table] = ["old", "new", "table"].map(|name| module.find_global(name).unwrap());
    let uses = module.uses_of_global(old);
    assert!(
        matches!(uses[..], [GlobalUse::Global(user), GlobalUse::Operand(..), GlobalUse::Operand(..), GlobalUse::Node(_)] if user == table)
    );
    module.replace_global_uses(old, new).unwrap();
    assert_eq!((module.uses_of_global(old).len(), module.uses_of_global(new).len()), (0, 4));
    module.erase_global(old).unwrap();
    assert!(!text(&module).contains("@old"));
    assert_contains_ir(&module, "{ ptr getelementptr (i8, ptr @new, i64 4), i8 1 }");
}

#[test]
fn the_index_of_uses_follows_edits() {
    let mut module = irgraft::parse(MODULE).unwrap();
    let new = module.find_global("new").unwrap();
    assert_eq!(module.uses_of_global(new), []);
    let load = edit(&mut module, "f").at_entry().load(Type::I32, new).unwrap();
    let holder = module.add_variable("holder", new.into()).unwrap();
    assert_eq!(module.uses_of_global(new).len(), 2);
    edit(&mut module, "f").erase(load).unwrap();
    assert_eq!(module.uses_of_global(new), [GlobalUse::Global(holder)]);
}

#[test]
fn erase_globals_accepts_mutual_uses_and_clears_metadata() {
    let mut module = irgraft::parse(MODULE).unwrap();
    module.erase_globals(&["old", "table", "f"].map(|name| module.find_global(name).unwrap())).unwrap();
    assert_eq!(module.globals().count(), 1);
    assert_contains_ir(&module, "!0 = !{null}");
}

#[test]
fn duplicate_global_name_is_rejected() {
    let mut module = irgraft::parse(MODULE).unwrap();
    let taken = Err(EditError::NameTaken { name: "@new".into() });
    assert_eq!(module.add_variable("new", module.i32(0)).map(drop), taken);
    assert_eq!(module.rename_global(module.find_global("old").unwrap(), "new"), taken);
    module.rename_global(module.find_global("old").unwrap(), "a b").unwrap();
    assert_contains_ir(&module, r#"store i32 1, ptr @"a b""#);
}

#[test]
fn globals_from_a_parallel_edit_follow_the_order_of_functions() {
    let source: String = (0..300).map(|index| format!("define void @f{index}() {{ ret void }}\n")).collect();
    let mut module = irgraft::parse(source).unwrap();
    let traced = module.edit_functions(|function| {
        let (hook, name) = (function.declare("hook", "void (ptr)")?, function.name_as_c_string());
        Ok::<_, PassError>(function.at_entry().call(hook, [name])?)
    });
    assert_eq!(traced.unwrap().len(), 300);
    let text = text(&module);
    assert_eq!(text.matches("declare void @hook").count(), 1);
    for (position, line) in text.lines().filter(|line| line.starts_with("@.irgraft.str")).enumerate().skip(1) {
        assert!(
            line.starts_with(&format!("@.irgraft.str.{position} ")) && line.contains(&format!("c\"f{position}\\00\"")),
            "{line}"
        );
    }
}
