use irgraft_ir::Type;
use irgraft_text::{Locator, Parse, Printer, Show};

use crate::parse_module;

const TEXT: &str = "%pair = type { i8, i8 }
define i32 @f(i32) {
  %twice = add i32 %0, %0, !note !3
  ret i32 %twice
}
@0 = global %pair* null
!3 = !{}
";

#[test]
fn fragments_use_the_pointer_kind_of_their_module() {
    let (typed, opaque) = (parse_module(TEXT), parse_module("@g = global ptr null"));
    assert_eq!(typed.display_type(typed.parse_type("ptr (%pair*)").unwrap()).to_string(), "i8* (%pair*)");
    assert_eq!(opaque.parse_type("i32**"), Ok(Type::PTR));
    assert_eq!(opaque.parse_const(Type::PTR, "@g").unwrap().as_global(), opaque.find_global("g"));
    assert_eq!(opaque.parse_type("i8 i8").unwrap_err().span, 3..5);
}

#[test]
fn parts_print_as_they_do_in_the_whole() {
    let module = parse_module(TEXT);
    let (printer, function) = (Printer::new(&module), module.functions().next().unwrap());
    let (locals, add) = (printer.locals(function), function.all_insts().next().unwrap());
    assert_eq!(locals.inst(add).to_string(), "%twice = add i32 %0, %0, !note !3");
    assert_eq!(locals.bare_inst(add).to_string(), "%twice = add i32 %0, %0");
    assert_eq!(locals.typed_value(add).to_string(), "i32 %twice");
    assert_eq!(function.display(add), locals.inst(add));
    assert_eq!(printer.node(function.attachment(add, "note").unwrap()), b"!3 = !{}\n");
}

#[test]
fn the_locator_finds_globals_instructions_and_nodes() {
    let locator = Locator::new(TEXT.as_bytes(), None);
    assert_eq!(&TEXT[locator.span(None, 0, None).unwrap()], "@0");
    assert_eq!(&TEXT[locator.span(Some(b"f"), 1, Some(1)).unwrap()], "ret i32 %twice");
    assert_eq!(locator.node_span(3).unwrap().start, TEXT.rfind("!3").unwrap());
    assert_eq!(locator.span(Some(b"other"), 0, None), None);
}
