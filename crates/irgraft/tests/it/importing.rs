//! The importer, `Module: Clone`, named structs, and the removal of unreferenced items.

use irgraft::ir::{Importer, StructName};
use irgraft::prelude::*;

fn to_text(module: &Module) -> String {
    irgraft::verify(module).unwrap();
    module.display(..).to_string()
}

fn find_global(module: &Module, name: &str) -> Global {
    module.find_global(name).unwrap()
}

fn import_into_empty(source: &Module) -> Module {
    let mut module = source.new_empty();
    module.import_module(source).unwrap();
    module
}

const JUMP_TABLE: &str = r#"
%pair = type <{ i8, i32 }>
@table = global [1 x ptr] [ptr blockaddress(@jump, %target)]
define i32 @jump(ptr addrspace(3) byval(%pair) %p) {
  %v = load atomic volatile i32, ptr addrspace(3) %p syncscope("agent") acquire, align 4, !custom !0
  call void @jump_hook() [ "tag"(i32 %v) ]
  indirectbr ptr blockaddress(@jump, %target), [label %target]
target:
  ret i32 %v
}
declare void @jump_hook() nounwind "key"="value"
!0 = distinct !{!0, !1}
!1 = !{!2, i64 4294967296}
!2 = !{!1, ptr @table}
"#;

#[test]
fn import_and_clone_preserve_the_text() {
    let module = irgraft::parse(JUMP_TABLE).unwrap();
    let expected = to_text(&module);
    assert_eq!(to_text(&import_into_empty(&module)), expected);
    assert_eq!(to_text(&module.clone()), expected);
}

#[test]
fn import_preserves_recursive_typed_structs() {
    let module = irgraft::parse("%a = type { %b* }\n%b = type { %a, %o* }\n%o = type opaque\n@g = external global %b");
    let module = module.unwrap();
    assert_eq!(to_text(&import_into_empty(&module)), to_text(&module));
}

#[test]
fn import_handles_long_metadata_chains_without_recursion() {
    let mut module = Module::default();
    let last = (0..100_000).fold(module.tuple([module.i32(0)]), |previous, _| module.tuple([previous]));
    module.named_metadata.push((module.intern_string("chain"), vec![last]));
    assert_eq!(import_into_empty(&module).all_nodes().count(), 100_001);
}

#[test]
fn import_resolves_symbols_and_renames_locals() {
    let library = "@n = internal global i32 1  declare void @log(ptr)  declare void @exit(ptr)
        define void @run() { call void @log(ptr @n)  call void @exit(ptr null)  ret void }";
    let program = "@n = global i32 2  @exit = internal global ptr null
        declare void @run()  define void @log(ptr %p) { ret void }";
    let (library, mut program) = (irgraft::parse(library).unwrap(), irgraft::parse(program).unwrap());
    program.import_module(&library).unwrap();
    let text = to_text(&program);
    for expected in ["define void @run()", "@log(ptr @n.1)", "@exit.1 = internal", "call void @exit(ptr null)"] {
        assert!(text.contains(expected), "{expected} is missing from {text}");
    }
    assert_eq!(program.import_module(&library), Err(EditError::NameTaken { name: "@run".into() }));
}

#[test]
fn parallel_importers_merge_equal_metadata_in_a_fixed_order() {
    let parse = |value| irgraft::parse(format!("@g = internal global i32 {value}, !tag !0  !0 = !{{!\"same\"}}"));
    let sources = [parse(1).unwrap(), parse(2).unwrap()];
    let mut module = sources[0].new_empty();
    module.import(|destination| {
        [1, 0].map(|position| {
            let source = &sources[position as usize];
            let mut importer = Importer::new(source, destination).at_position(position);
            importer.import_global(find_global(source, "g"));
            importer.finish()
        })
    });
    assert!(to_text(&module).contains("@g = internal global i32 1, !tag !0\n@g.1 = internal global i32 2, !tag !0"));
}

#[test]
fn clone_is_independent_and_has_its_own_ids() {
    let original = irgraft::parse(JUMP_TABLE).unwrap();
    let mut clone = original.clone();
    assert!(!clone.owns(find_global(&original, "jump")));
    clone.delete_body(find_global(&clone, "jump")).unwrap();
    assert!(to_text(&clone).contains("[ptr inttoptr (i32 1 to ptr)]"));
    assert!(to_text(&clone).contains("declare i32 @jump("));
    assert!(to_text(&original).contains("define i32 @jump("));
}

#[test]
fn constructors_propagate_foreign_ids() {
    let (module, other) = (Module::default(), Module::default());
    let (ty, constant) = (other.int_type(7), other.i64(1 << 40));
    assert!(module.owns((Type::I32, other.i32(1))));
    assert!(!module.owns(module.array_type(ty, 2)));
    assert!(!module.owns(module.int(ty, 1)));
    assert!(!module.owns(module.zero(ty)));
    assert!(!module.owns(module.constant(module.array_type(Type::I64, 1), ConstKind::Aggregate(&[constant]))));
    assert!(!module.owns(module.tuple([constant])));
}

#[test]
fn delete_body_rejects_an_aliasee() {
    let mut module = irgraft::parse("@alias = alias void (), ptr @f  define void @f() { ret void }").unwrap();
    assert!(matches!(module.delete_body(find_global(&module, "f")), Err(EditError::StillUsed { .. })));
}

#[test]
fn unreferenced_items_are_removed() {
    let text = "%used = type { i32 }  %unused = type { %used }  $group = comdat any
        @root = global ptr @member
        @member = linkonce_odr global %used zeroinitializer, comdat($group), !tag !0
        @sibling = linkonce_odr global i8 0, comdat($group)
        @dead = internal global %unused zeroinitializer, !tag !1
        define internal void @cycle() { call void @cycle()  call void @external()  ret void }
        declare void @external()
        !0 = !{ptr @dead}  !1 = !{i32 1}";
    let mut module = irgraft::parse(text).unwrap();
    let unused = module.find_struct("unused").unwrap();
    assert_eq!(module.remove_unreferenced_globals(), 3);
    assert_eq!(module.remove_unreferenced_metadata(), 1);
    assert_eq!(module.remove_unreferenced_types(), 1);
    let text = to_text(&module);
    assert!(text.contains("@sibling") && text.contains("%used = ") && text.contains("!0 = !{null}"), "{text}");
    assert!(!text.contains("%unused") && !text.contains("!1"), "{text}");
    assert!(!module.owns(unused));
}

#[test]
fn named_structs_are_checked() {
    let mut module = Module::default();
    let (outer, inner) = (module.add_opaque_struct("outer").unwrap(), module.add_opaque_struct("inner").unwrap());
    module.set_struct_body(outer, &[Type::I8, inner], true).unwrap();
    assert_eq!(module.layout_of(outer), None);
    assert!(module.set_struct_body(inner, &[module.array_type(outer, 1)], false).is_err());
    assert!(module.set_struct_body(inner, &[Type::VOID], false).is_err());
    module.set_struct_body(inner, &[Type::I32], false).unwrap();
    assert!(module.set_struct_body(inner, &[Type::I8], false).is_err());
    assert!(module.add_opaque_struct("inner").is_err());
    assert_eq!(module.layout_of(outer).unwrap().size, 5);

    let source = module.clone();
    let copy = module.import_from(&source, |importer| importer.import_type(source.find_struct("inner").unwrap()));
    assert_eq!(module.struct_name(copy), Some(StructName::Named(module.intern_string("inner.1"))));
    assert_eq!(module.find_struct("inner.1"), Some(copy));
}
