//! Heuristics on the text of inline assembly.

use bstr::ByteSlice;

use irgraft_ir::{AttrKind, Call, Function, InlineAsm, Type};

/// The register of the first argument on x86-64, Windows x64, ARM, AArch64, RISC-V and MIPS.
const FIRST_ARGUMENT_REGISTERS: [&str; 8] = ["rdi", "edi", "rcx", "ecx", "r0", "x0", "w0", "a0"];

/// Returns whether `byte` can be part of a symbol name in assembly.
pub fn is_symbol_byte(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || !byte.is_ascii() || b"_.".contains(byte)
}

/// Returns the tokens of `text` that could be symbol names.
pub fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|byte| !is_symbol_byte(byte)).filter(|word| !word.is_empty())
}

/// Iterates over the statements of the assembly `text`.
pub fn split_statements(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|byte| b"\n;".contains(byte))
}

/// Iterates over the text before the first colon of each statement in `text`, which includes every leading label.
pub fn list_labels(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    split_statements(text).filter_map(|statement| Some(statement.split_once_str(":")?.0.trim_ascii()))
}

/// Returns whether `text` defines a label that is neither numeric nor uniqued, and so cannot be duplicated.
pub fn defines_label(text: &[u8]) -> bool {
    split_statements(text).map(<[u8]>::trim_ascii_start).any(|statement| {
        let (name, rest) = statement.split_at(statement.iter().take_while(|byte| is_symbol_byte(byte)).count());
        name.first().is_some_and(|first| !first.is_ascii_digit()) && rest.starts_with(b":")
    })
}

/// Returns whether inline assembly in `function` reads the arguments directly from their registers. Such arguments
/// cannot be moved, and no code may be inserted before the assembly.
///
/// This is true of a naked function, and of a function that, before any call or branch, runs assembly without
/// operands that names the register of the first argument and does not list it as clobbered.
pub fn reads_arguments(function: Function<'_>) -> bool {
    if function.has_attribute(AttrKind::Naked) {
        return true;
    }
    if !function.may_have_inline_assembly() {
        return false;
    }
    let reads_register = |(call, assembly): (Call<'_>, InlineAsm)| {
        // A constraint calls `rdi` and `edi` just `di`, and `w0` may be `x0`.
        let is_listed =
            |register: &[u8]| function.text(assembly.constraints).contains_str([&register[1..], b"}"].concat());
        let is_first = |word: &[u8]| FIRST_ARGUMENT_REGISTERS.iter().any(|register| word == register.as_bytes());
        call.args.is_empty()
            && function.signature(call.signature).is_some_and(|parts| parts.result == Type::VOID)
            && words(function.text(assembly.text)).any(|word| is_first(word) && !is_listed(word))
    };
    let calls = function.insts(function.entry()).filter_map(|inst| function.as_call(inst));
    let calls = calls.filter(|call| call.target.is_none_or(|target| function.intrinsic_name(target).is_none()));
    function.params().len() > 0
        && calls.map_while(|call| Some((call, function.called_assembly(&call)?))).any(reads_register)
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_named_labels_cannot_be_repeated() {
        for text in ["site: nop", "nop\n\t.Lagain:", ".globl a; a:"] {
            assert!(super::defines_label(text.as_bytes()), "{text}");
        }
        for text in ["1: jmp 1b", "site${:uid}: nop", "mov %fs:0, ${0:k}", "add x0, x0, :lo12:a", ""] {
            assert!(!super::defines_label(text.as_bytes()), "{text}");
        }
    }
}
