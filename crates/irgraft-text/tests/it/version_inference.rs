use irgraft_ir::LlvmVersion;
use irgraft_text::read;

use crate::{parse_module, print_module, round_trip_text};

#[test]
fn version_is_inferred_from_syntax() {
    let ident = |name| format!("@g = global ptr null !llvm.ident = !{{!0}} !0 = !{{!\"{name}\"}}");
    for (text, version, typed_pointers) in [
        ("@g = global i8 0", 14, true),
        ("@g = global i8* null", 14, true),
        ("@g = global ptr null", 15, false),
        ("@g = global i8* null @h = global ptr @g", 17, false),
        ("@g = global i8 0 @h = global i32* @g", 17, false),
        ("declare void @f(i8* writable)", 18, false),
        ("declare void @f(i8*) memory(none)", 16, true),
        ("declare void @f(ptr) memory(read)", 22, false),
        ("@g = global float 0.1", 23, false),
        (&ident("Debian clang version 19.1.7"), 19, false),
        (&ident("Apple clang version 17.0.0"), 15, false),
        (&(ident("clang version 16.0.6") + " declare void @f(ptr captures(none))"), 20, false),
    ] {
        let features = parse_module(text).features();
        assert_eq!((features.version.major(), features.typed_pointers), (version, typed_pointers), "{text}");
    }
}

#[test]
fn inferred_version_adds_no_newer_syntax() {
    let text = "@v = global <2 x i8> <i8 1, i8 1> declare void @f(ptr) memory(read)";
    assert!(round_trip_text(text).contains("<i8 1, i8 1>"));
    assert!(!parse_module(text).features().debug_records);
}

#[test]
fn specified_version_overrides_inference_without_converting() {
    let read_as = |text: &str, major| read(text.as_bytes(), LlvmVersion::new(major));
    assert_eq!(print_module(&read_as("@g = global i8* null", 21).unwrap().module), "\n@g = global ptr null\n");
    assert_eq!(print_module(&read_as("@g = global i8* null", 16).unwrap().module), "\n@g = global i8* null\n");
    assert_eq!(read_as("declare void @f() memory(none)", 15).err().unwrap().label, "needs LLVM 16 or later");
}

#[test]
fn unknown_names_are_preserved_with_one_warning_each() {
    let text = "
declare shiny(1, \"x\") ptr @f(ptr shiny(2))

!0 = !DIBasicType(name: \"t\", encoding: DW_ATE_new, flags: DIFlagPublic | DIFlagNew, color: \"red\", next: !1)
!1 = !DINovel(size: 8, parts: !0, mask: A | B)
!2 = !DIExpression(DW_OP_new, 6, 6)
";
    let parsed = read(text.as_bytes(), None).unwrap();
    assert_eq!(print_module(&parsed.module), text);
    let span_texts: Vec<&str> = parsed.warnings.iter().map(|warning| &text[warning.span.clone()]).collect();
    assert_eq!(span_texts, ["shiny", "DW_ATE_new", "DIFlagNew", "color", "next", "!DINovel", "DW_OP_new"]);
}
