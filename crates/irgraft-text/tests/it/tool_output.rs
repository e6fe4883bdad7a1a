//! Unusual text that LLVM's tools print or accept.

use crate::round_trip_text;

#[test]
fn summary_without_globals_keeps_the_module() {
    let module = "target triple = \"x86_64-unknown-linux-gnu\"\n\nmodule asm \"nop\"\n\n!n = !{!0}\n\n!0 = !{}\n";
    assert_eq!(round_trip_text(&format!("{module}^0 = module: (path: \"a.o\", hash: (0, 0, 0, 0, 0))\n")), module);
}

#[test]
fn surplus_digits_of_wide_floats_are_ignored() {
    for literal in [
        "fp128 0xL00000000000000014000000000000000",
        "ppc_fp128 0xM00000000000000014000000000000000",
        "x86_fp80 0xK3FFF8000000000000000",
    ] {
        assert_eq!(round_trip_text(&format!("@g = global {literal}77")), format!("\n@g = global {literal}\n"));
    }
}

#[test]
fn concatenated_dumps_and_modules_are_named() {
    for (header, expected) in [
        ("; *** IR Dump After SROAPass on f ***", "is 3 IR dumps, as from `-print-after-all`"),
        ("*** IR Dump Before Expand Atomic instructions ***", "is 3 IR dumps"),
        ("; ModuleID = 'a.c'", "is 3 concatenated modules"),
    ] {
        let part = format!("{header}\ndefine void @f() {{\n  ret void\n}}\n");
        let error = irgraft_text::read(part.repeat(3).as_bytes(), None).err().unwrap();
        assert!(error.message.contains(expected), "{error}");
        assert!((part.len()..part.len() + 3).contains(&error.span.start));
    }
}
