//! Writing a module and reading it back preserves it.

use std::fmt::Write;

use crate::{MANY_RECORDS, decode, encode, parse, print};

/// Returns the sorted lines of `text` without node numbers, which only text preserves.
fn lines(text: &str) -> Vec<String> {
    let unnumbered = |part: &str| part.trim_start_matches(|c: char| c.is_ascii_digit()).to_owned();
    let mut lines: Vec<String> = text.lines().map(|line| line.split('!').map(unnumbered).collect()).collect();
    lines.sort();
    lines
}

fn assert_round_trips(text: &str, major: u32) {
    let module = parse(text, major);
    let bytes = encode(&module);
    let back = decode(&bytes);
    assert_eq!(lines(&print(&back)), lines(&print(&module)));
    assert_eq!(back.features(), module.features());
    assert!(encode(&back) == bytes, "the second writing differs from the first");
}

#[test]
fn most_record_codes_round_trip() {
    assert_round_trips(MANY_RECORDS, 22);
}

#[test]
fn typed_pointers_round_trip() {
    assert_round_trips("%list = type { %list*, void (%list)* }\n@head = global %list* null", 14);
}

#[test]
fn memory_effects_round_trip_in_each_encoding() {
    (16..=23).for_each(|major| assert_round_trips("declare void @f() memory(read, argmem: write)", major));
}

#[test]
fn llvm_23_constructs_round_trip() {
    let text = "module asm(target_cpu: \"znver1\") \"nop\"\nmodule asm \"ret\"\n@b = global b16 7\n\
                declare void @f(ptr dead_on_return, ptr dead_on_return(8)) prefalign(32)\n\
                !n = !{!1, !2}\n!0 = !DIFile(filename: \"a\", directory: \"b\")\n\
                !1 = !DIBasicType(file: !0, line: 7)\n!2 = !DIFixedPointType(scope: !0, line: 8)";
    assert_round_trips(text, 23);
}

#[test]
fn apple_targets_get_the_wrapper() {
    let text = "target triple = \"x86_64-apple-macosx14.0.0\"";
    let bytes = encode(&parse(text, 22));
    assert_eq!((&bytes[..4], bytes.len() % 16), (&[0xDE, 0xC0, 0x17, 0x0B][..], 0));
    assert_round_trips(text, 22);
}

#[test]
fn unknown_attribute_is_preserved_with_one_warning() {
    let mut module = parse("declare void @f()", 22);
    let (function, unknown) = (module.find_global("f").unwrap(), irgraft_ir::Attribute::UnknownCode(999, Some(5)));
    let list = module.with_attr(Default::default(), irgraft_ir::AttrIndex::Function, unknown);
    module.global_mut(function).as_function_mut().unwrap().attributes = list;
    let bytes = encode(&module);
    let parsed = irgraft_bitcode::read(&bytes).unwrap();
    assert_eq!(parsed.warnings, ["unknown attribute code 999 is preserved without being checked"]);
    assert_eq!(encode(&parsed.module), bytes);
}

#[test]
fn long_node_chain_does_not_overflow_stack() {
    const LEN: usize = 50_000;
    let mut text = format!("!chain = !{{!0}}\n!{LEN} = !{{}}\n");
    (0..LEN).for_each(|node| writeln!(text, "!{node} = !{{!{}}}", node + 1).unwrap());
    let module = decode(&encode(&parse(&text, 22)));
    let next = |&node: &irgraft_ir::Node| module.node(node).element(0).as_node();
    assert_eq!(std::iter::successors(Some(module.named_nodes("chain")[0]), next).count(), LEN + 1);
}

#[test]
fn the_bytes_do_not_depend_on_the_number_of_threads() {
    // Functions race for nodes and strings that several of them reach.
    let (mut text, mut random) = (String::new(), fastrand::Rng::with_seed(1));
    for index in 0..600 {
        let [root, left, right] = [index..600, index..1200, index..1200].map(|range| random.usize(range));
        writeln!(text, "define void @f{index}() {{ ret void, !note !{root} }}").unwrap();
        writeln!(text, "!{index} = !{{!{left}, !\"s{}\", i32 {root}, !{right}}}", left % 400).unwrap();
        writeln!(text, "!{} = distinct !{{!\"s{index}\"}}", index + 600).unwrap();
    }
    let with_threads = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| encode(&decode(&encode(&parse(&text, 22)))))
    };
    let expected = with_threads(1);
    assert!([2, 3, 16].into_iter().all(|threads| with_threads(threads) == expected));
}

#[test]
fn lazy_reader_decodes_only_requested_and_addressed_bodies() {
    let text = "define ptr @first() { ret ptr blockaddress(@addressed, %target) }
        define void @addressed() { br label %target  target: ret void }
        define void @second() { ret void, !note !0 }
        define internal void @skipped() { ret void }
        !0 = !{!\"kept\"}";
    let bytes = encode(&parse(text, 22));
    let mut lazy = irgraft_bitcode::find_modules(&bytes).unwrap()[0].read_lazily().unwrap();
    assert_eq!((lazy.materializable_functions().len(), lazy.module().functions().count()), (4, 0));
    for name in ["first", "second"] {
        lazy.materialize(&[lazy.module().find_global(name).unwrap()]).unwrap();
    }
    let module = lazy.finish().unwrap().module;
    assert_eq!(
        module.functions().map(|function| function.name()).collect::<Vec<_>>(),
        ["first", "addressed", "second"]
    );
    assert!(["blockaddress(@addressed, %target)", "!{!\"kept\"}"].iter().all(|part| print(&module).contains(part)));
}

/// Returns the bitcode of a module whose one node is `source` with `field` changed to `value`.
fn encode_with_field(source: &str, field: irgraft_ir::Field, value: irgraft_ir::Metadata) -> Vec<u8> {
    let mut module = parse(&format!("!list = !{{!0}}\n!0 = {source}"), 22);
    let node = module.named_nodes("list")[0];
    let mut contents = module.node(node).to_builder();
    module.replace_node(node, contents.set(field, value));
    encode(&module)
}

#[test]
fn half_of_a_checksum_is_dropped_as_llvm_drops_it() {
    use irgraft_ir::{Field, Metadata};
    let file = r#"!DIFile(filename: "a", directory: "b", checksumkind: CSK_MD5, checksum: "00")"#;
    for (field, value) in [(Field::Checksum, Metadata::Null), (Field::ChecksumKind, Metadata::Int(0))] {
        let text = print(&decode(&encode_with_field(file, field, value)));
        assert!(text.contains(r#"!DIFile(filename: "a", directory: "b")"#), "{text}");
    }
}

#[test]
fn enumerator_that_text_cannot_spell_is_an_error_only_for_text() {
    use irgraft_ir::Field;
    let cases = [
        ("!DICompositeType(tag: DW_TAG_enumeration_type)", Field::EnumKind, 2),
        ("!DIBasicType()", Field::Encoding, 256),
        ("!DISubroutineType(types: null)", Field::Cc, 256),
    ];
    for (source, field, number) in cases {
        let module = decode(&encode_with_field(source, field, number.into()));
        assert_eq!(module.node(module.named_nodes("list")[0]).int(field), number);
        let error = irgraft_text::write(&module, &mut Vec::new()).unwrap_err().to_string();
        assert!(error.ends_with(&format!("is {number}, which only bitcode can store")), "{error}");
    }
}

#[test]
fn size_or_bound_that_is_an_integer_constant_is_read_as_a_number() {
    use irgraft_ir::{Field, Metadata};
    let cases = [
        ("!DIBasicType(size: i1 true)", Field::Size, 1i64),
        ("!DIBasicType(size: i8 -1)", Field::Size, 255),
        ("!DISubrange(count: i32 5)", Field::Count, 5),
        ("!DISubrange(count: 1, lowerBound: i8 -2)", Field::LowerBound, -2),
    ];
    for (source, field, expected) in cases {
        let value = source.rsplit(": ").next().unwrap().trim_end_matches(')');
        let mut module = parse(&format!("!list = !{{!0, !1}}\n!0 = {source}\n!1 = !{{{value}}}"), 22);
        let (node, tuple) = (module.named_nodes("list")[0], module.named_nodes("list")[1]);
        assert_eq!(module.node(node).get(field), Metadata::Int(expected as u64), "{source}");

        let (mut contents, constant) = (module.node(node).to_builder(), module.node(tuple).element(0));
        module.replace_node(node, contents.set(field, constant));
        let decoded = decode(&encode(&module));
        assert_eq!(decoded.node(decoded.named_nodes("list")[0]).get(field), Metadata::Int(expected as u64), "{source}");
    }
}
