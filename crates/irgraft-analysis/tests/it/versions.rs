//! Constructs that a module's LLVM version does not have, and values that no version accepts.

use irgraft_analysis::verify;
use irgraft_ir::{
    AttrIndex, AttrKind, AttrList, Attribute, Field, InstDescriptor, LlvmVersion, Metadata, Module, NodeBuilder,
    NodeKind, Opcode, Type, raw,
};

use crate::{describe, read, read_as};

fn collect_messages(module: &Module) -> Vec<String> {
    verify(module).iter().map(describe).collect()
}

/// Reads `text`, which must be valid in LLVM `valid_major`, and verifies it as a module of LLVM `major`.
fn verify_in_version(text: &str, valid_major: u32, major: u32) -> Vec<String> {
    let mut module = read_as(valid_major, text);
    assert_eq!(verify(&module), [], "{text}");
    let mut features = module.features();
    features.version = LlvmVersion::new(major).unwrap();
    raw::set_features(&mut module, features);
    collect_messages(&module)
}

fn infer_version(text: &str) -> u32 {
    let module = irgraft_text::read(text.as_bytes(), None).unwrap().module;
    assert_eq!(verify(&module), [], "{text}");
    module.features().version.major()
}

fn wrap_in_function(instruction: &str) -> String {
    format!("define void @f(i32 %x, ptr %p) {{\n  %slot = alloca i32\n  {instruction}\n  ret void\n}}\n")
}

/// Verifies a module of LLVM `major` in which named metadata references a node with these `contents`.
fn verify_node(major: u32, contents: impl FnOnce(&Module) -> NodeBuilder) -> Vec<String> {
    let mut module = read_as(major, "!root = !{!0}\n!0 = !{}");
    let contents = contents(&module);
    module.replace_node(module.named_nodes("root")[0], &contents);
    collect_messages(&module)
}

fn create_basic_type(field: Field, value: impl Into<Metadata>) -> NodeBuilder {
    let mut node = NodeBuilder::new(NodeKind::BasicType);
    node.set(field, value);
    node
}

#[test]
fn instruction_is_rejected_before_its_first_version() {
    for (instruction, construct, first) in [
        ("zext nneg i32 %x to i64", "zext nneg", 18),
        ("or disjoint i32 %x, 1", "or disjoint", 18),
        ("getelementptr inbounds nuw i8, ptr %p, i64 1", "getelementptr nuw", 19),
        ("trunc nsw i32 %x to i8", "trunc nsw", 19),
        ("icmp samesign ult i32 %x, 1", "icmp samesign", 20),
        ("atomicrmw usub_sat ptr %p, i32 1 monotonic", "atomicrmw usub_sat", 20),
        ("ptrtoaddr ptr %p to i64", "ptrtoaddr", 22),
    ] {
        let text = wrap_in_function(&format!("%result = {instruction}"));
        let expected = format!("`{construct}` needs LLVM {first} or later: the module is for LLVM {}", first - 1);
        assert_eq!(verify_in_version(&text, first, first - 1), [expected]);
        assert_eq!(infer_version(&text), first);
    }
}

#[test]
fn attribute_that_llvm_ignores_is_rejected_before_its_first_version() {
    for text in [
        "declare void @llvm.va_end.p0(ptr dead_on_return)",
        "declare void @llvm.trap() sanitize_type",
        "@g = global i8 0 #0\nattributes #0 = { sanitize_type }",
    ] {
        let messages = verify_in_version(text, 21, 19);
        assert!(
            matches!(&messages[..], [message] if message.ends_with("or later: the module is for LLVM 19")),
            "{text}"
        );
    }
}

#[test]
fn removed_constructs_are_rejected() {
    assert_eq!(
        verify_in_version("@g = global i64 zext (i32 ptrtoint (ptr @g to i32) to i64)", 17, 22),
        ["this `zext` constant expression needs LLVM 17 or earlier: the module is for LLVM 22"]
    );
    assert_eq!(
        verify_in_version("declare void @f(x86_mmx)", 19, 20),
        ["`x86_mmx` needs LLVM 19 or earlier: the module is for LLVM 20"]
    );
}

#[test]
fn intrinsic_determines_the_oldest_version() {
    for (call, declaration, first) in [
        ("%order = call i8 @llvm.scmp.i8.i32(i32 %x, i32 1)", "i8 @llvm.scmp.i8.i32(i32, i32)", 19),
        ("%stack = call ptr @llvm.stacksave.p0()", "ptr @llvm.stacksave.p0()", 18),
        ("call void @llvm.lifetime.end.p0(ptr %slot)", "void @llvm.lifetime.end.p0(ptr)", 22),
    ] {
        let text = format!("{}declare {declaration}", wrap_in_function(call));
        assert_eq!(infer_version(&text), first);
        let messages = verify_in_version(&text, first, first - 1);
        assert!(messages[0].contains(&format!("needs LLVM {first} or later")), "{messages:?}");
    }
}

#[test]
fn upgraded_intrinsic_forms_are_accepted() {
    for (call, declaration) in [
        ("call void @llvm.lifetime.end.p0(i64 4, ptr %slot)", "void @llvm.lifetime.end.p0(i64, ptr)"),
        ("%stack = call ptr @llvm.stacksave()", "ptr @llvm.stacksave()"),
        ("%zeros = call i32 @llvm.ctlz.i32(i32 %x)", "i32 @llvm.ctlz.i32(i32)"),
        ("%time = call i64 @llvm.x86.rdtscp(ptr %p)", "i64 @llvm.x86.rdtscp(ptr)"),
    ] {
        assert_eq!(verify(&read(&format!("{}declare {declaration}", wrap_in_function(call)))), []);
    }
}

#[test]
fn tuple_rejects_an_untyped_number() {
    let messages = verify_node(22, |_| {
        let mut tuple = NodeBuilder::new(NodeKind::Tuple);
        tuple.push(Metadata::Int(7));
        tuple
    });
    assert!(messages[0].starts_with("an element of a metadata tuple must be"), "{messages:?}");
}

#[test]
fn debug_info_field_rejects_a_value_of_the_wrong_type() {
    assert_eq!(
        verify_node(22, |_| create_basic_type(Field::Name, Metadata::Int(7))),
        ["the `name` of a `DIBasicType` must be a string: found the number 7"]
    );
    assert_eq!(
        verify_node(22, |module| create_basic_type(Field::Align, Metadata::String(module.intern_string("8")))),
        ["the `align` of a `DIBasicType` must be a number from 0 to 4294967295: found a string"]
    );
    assert_eq!(
        verify_node(22, |_| create_basic_type(Field::Align, Metadata::Int(1 << 32))),
        ["the `align` of a `DIBasicType` must be a number from 0 to 4294967295: found the number 4294967296"]
    );
}

#[test]
fn debug_info_is_rejected_before_its_first_version() {
    let create_node = |_: &Module| create_basic_type(Field::DataSize, Metadata::Int(7));
    assert_eq!(verify_node(22, create_node), [""; 0]);
    assert_eq!(
        verify_node(21, create_node),
        ["the `dataSize` of a `DIBasicType` needs LLVM 22 or later: the module is for LLVM 21"]
    );
    assert_eq!(
        verify_node(20, |_| NodeBuilder::new(NodeKind::SubrangeType)),
        ["`DISubrangeType` needs LLVM 21 or later: the module is for LLVM 20"]
    );
    assert_eq!(
        verify_node(20, |module| create_basic_type(
            Field::Size,
            module.add_node(&NodeBuilder::new(NodeKind::Expression))
        )),
        ["a node as the `size` of a `DIBasicType` needs LLVM 21 or later: the module is for LLVM 20"]
    );
    assert_eq!(
        verify_node(20, |module| create_basic_type(Field::Size, module.intern_string("text"))),
        ["a string or a constant as the `size` of a `DIBasicType` needs LLVM 21 or later: the module is for LLVM 20"]
    );
}

#[test]
fn metadata_constant_determines_the_oldest_version() {
    for (text, first) in [
        ("!llvm.module.flags = !{!0}\n!0 = !{i32 8, !\"level\", i32 1}", 15),
        ("!root = !{!0}\n!0 = !DIExpression(DW_OP_lit0, DW_OP_eq)", 17),
        ("!root = !{!0}\n!0 = !DIExpression(DW_OP_constu, 31, 42)", 17),
        ("!root = !{!0}\n!0 = !DIExpression(DW_OP_LLVM_extract_bits_zext, 0, 3)", 19),
        ("!root = !{!0}\n!0 = !DIDerivedType(tag: DW_TAG_variable, baseType: null, flags: DIFlagStaticMember)", 18),
    ] {
        assert_eq!(infer_version(text), first);
        let messages = verify_in_version(text, first, first - 1);
        assert!(messages[0].contains(&format!("needs LLVM {first} or later")), "{messages:?}");
    }
}

#[test]
fn dereferenceable_rejects_zero_bytes() {
    let mut module = read("declare void @f(ptr)");
    let list = module.with_attr(AttrList::EMPTY, AttrIndex::Param(0), Attribute::Int(AttrKind::Dereferenceable, 0));
    module.global_mut(module.find_global("f").unwrap()).as_function_mut().unwrap().attributes = list;
    assert_eq!(collect_messages(&module), ["parameter 0: `dereferenceable` needs a byte count above 0"]);
}

#[test]
fn local_name_rejects_a_zero_byte() {
    let mut module = read("declare void @f()");
    let mut body = raw::BodyWriter::default();
    body.begin(&module, &[]);
    let (block, descriptor) = (body.new_block(), body.pack(InstDescriptor::new(Opcode::Unreachable, Type::VOID)));
    body.append_block(block);
    body.append(block, descriptor, &[], None);
    body.set_name(block.into(), b"a\0b");
    let function = module.find_global("f").unwrap();
    raw::set_body(&mut module, function, body.finish());
    assert_eq!(collect_messages(&module), [r#"the name of a local value cannot contain a zero byte: found "a\0b""#]);
}

#[test]
fn reader_validates_use_list_orders() {
    let prefix = "@g = global i32 0\n@a = alias i32, ptr @g\n@b = alias i32, ptr @g\ndefine void @f(i32 %x) {\nbb:\n ret void\n}\n";
    let read_error = |directive| {
        irgraft_text::read(format!("{prefix}{directive}").as_bytes(), None).err().map(|error| error.message)
    };
    assert_eq!(read_error("uselistorder ptr @g, { 1, 0 }"), None);
    assert_eq!(read_error("uselistorder ptr @g, { 1, 0, 2 }").unwrap(), "`uselistorder` has 3 indices for `@g`");
    assert_eq!(read_error("uselistorder_bb @f, %x, { 1, 0 }").unwrap(), "`@f` has no named block `%x`");
    assert_eq!(read_error("uselistorder_bb @g, %bb, { 1, 0 }").unwrap(), "`@g` has no named block `%bb`");
}
