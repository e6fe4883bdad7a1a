use irgraft_ir::limits::MAX_NESTING_DEPTH;
use irgraft_text::read;

use crate::{PRINTED, print_module, round_trip_text};

#[test]
fn errors_report_span_and_cause() {
    for (text, span_text, message) in [
        ("int main() {}", "int", "expected a definition or a declaration, found `int`"),
        ("define void @f() { frob i32 1 }", "frob", "expected an instruction, found `frob`"),
        ("define i8 @f() { ret i8 %x }", "%x", "`%x` is not defined"),
        ("define i8 @f(i1 %x) { ret i8 %x }", "%x", "`%x` has the type `i1`, not `i8`"),
        ("define void @f(i1 %x, i1 %x) { ret void }", "%x", "`%x` is defined twice"),
        ("define void @f() {\n  ret void\n\n@g = global i8 0", "@g", "expected an instruction, found `@g`"),
        ("@g = global ptr @h", "@h", "`@h` is not defined"),
        ("@g = global i8 0 @g = global i8 0", "@g", "`@g` is defined twice"),
        ("@g = global [2 x i8] c\"abc\"", "c\"abc\"", "this string is not of type `[2 x i8]`"),
        ("@g = global %t zeroinitializer", "%t", "the type `%t` is not defined"),
        ("!0 = !{!1}", "!1", "`!1` is not defined"),
        ("!0 = !{} !0 = !{}", "!0", "`!0` is defined twice"),
        ("!0 = !DILocation(line: 1)", "!DILocation", "`DILocation` is missing the field `scope`"),
        ("@g = global i8 0 /* open", "/* open", "expected a definition or a declaration, found `/* open`"),
    ] {
        let error = read(text.as_bytes(), None).err().expect(text);
        assert_eq!((&text[error.span], &*error.message), (span_text, message), "{text}");
    }
}

#[test]
fn nesting_works_up_to_its_limit_on_a_small_stack() {
    let forms = [
        ("@g = external global ", "[1 x ", "i8", "]"),
        ("@g = external global i8", "", "", "*"),
        ("@g = global ptr ", "getelementptr (i8, ptr ", "@g", ")"),
        ("!0 = ", "!{", "null", "}"),
        ("!0 = ", "!DIBasicType(size: ", "null", ")"),
    ];
    let check = move || {
        for (start, open, inner, close) in forms {
            let nest = |depth| [start, &open.repeat(depth), inner, &close.repeat(depth)].concat();
            assert!(!round_trip_text(&nest(MAX_NESTING_DEPTH as usize - 1)).is_empty());
            assert_eq!(read(nest(100_000).as_bytes(), None).err().expect(start).message, "nesting is too deep");
        }
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(check).unwrap().join().unwrap();
}

#[test]
fn aliases_cannot_multiply_the_output() {
    let aliases = (1..60).map(|n| format!("%t{n} = type [1 x {{ %t{0}, %t{0} }}]\n", n - 1));
    let text: String = ["%t0 = type i8\n".into()].into_iter().chain(aliases).collect();
    assert_eq!(read(text.as_bytes(), None).err().unwrap().message, "this type alias is too large");
}

#[test]
fn mutated_text_never_panics() {
    let mut random = fastrand::Rng::with_seed(1);
    for (_, text) in PRINTED.iter().cycle().take(600) {
        let mut words: Vec<&str> = text.split_inclusive([' ', '(', '\n']).collect();
        let [index, other_index] = [(); 2].map(|()| random.usize(..words.len()));
        match random.u8(..3) {
            0 => words[index] = words[other_index],
            1 => words[index] = "",
            _ => words.truncate(index),
        }
        let mutated = words.concat();
        match read(mutated.as_bytes(), None) {
            Ok(parsed) => _ = round_trip_text(&print_module(&parsed.module)),
            Err(error) => assert!(mutated.as_bytes().get(error.span).is_some()),
        }
    }
}
