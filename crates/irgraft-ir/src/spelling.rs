//! The IR syntax of names, strings and types, shared by diagnostics and the text writer.

use bstr::BStr;

use crate::{Context, Signature, StructName, Type, TypeKind};

/// Returns whether `predicate` holds for all of `bytes`. With no early exit and no table, the loop is vectorized.
#[inline(always)]
fn test_all_bytes(bytes: &[u8], predicate: impl Fn(u8) -> bool) -> bool {
    bytes.iter().fold(0, |failed, &byte| failed | u8::from(!predicate(byte))) == 0
}

/// Appends `name` as it follows `%` or `@`: in quotes unless it is a plain identifier.
pub fn spell_name(out: &mut Vec<u8>, name: &[u8]) {
    let starts_well = name.first().is_some_and(|first| !first.is_ascii_digit());
    let is_bare = |byte: u8| byte.is_ascii_alphanumeric() | (byte == b'-') | (byte == b'.') | (byte == b'_');
    if starts_well && test_all_bytes(name, is_bare) {
        out.extend_from_slice(name);
    } else {
        spell_string(out, name);
    }
}

/// Appends `text` in quotes, with escapes for all that is not printable ASCII.
pub fn spell_string(out: &mut Vec<u8>, text: &[u8]) {
    const HEX: &[u8; 16] = b"0123456789ABCDEF";
    let is_plain = |byte: u8| (b' '..=b'~').contains(&byte) & (byte != b'"') & (byte != b'\\');
    out.push(b'"');
    if test_all_bytes(text, is_plain) {
        out.extend_from_slice(text);
    } else {
        for &byte in text {
            match byte {
                b'\\' => out.extend_from_slice(b"\\\\"),
                _ if is_plain(byte) => out.push(byte),
                _ => out.extend_from_slice(&[b'\\', HEX[usize::from(byte >> 4)], HEX[usize::from(byte & 15)]]),
            }
        }
    }
    out.push(b'"');
}

/// Formats `name` with its `sigil`, quoted as in IR, for a diagnostic.
pub fn quoted_name(sigil: char, name: &[u8]) -> String {
    let mut spelling = Vec::new();
    spell_name(&mut spelling, name);
    format!("{sigil}{}", BStr::new(&spelling))
}

/// Appends `ty` in IR syntax. A named struct is written as its name.
pub fn spell_type(out: &mut Vec<u8>, context: &Context, ty: Type) {
    match context.struct_name(ty) {
        Some(StructName::Named(name)) => {
            out.push(b'%');
            spell_name(out, context.text(name));
        }
        Some(StructName::Numbered(number)) => spell_number(out, "%", number.into(), ""),
        None => spell_type_kind(out, context, context.type_kind(ty)),
    }
}

fn spell_number(out: &mut Vec<u8>, before: &str, number: u64, after: &str) {
    for part in [before, itoa::Buffer::new().format(number), after] {
        out.extend_from_slice(part.as_bytes());
    }
}

/// Appends `kind` in IR syntax. For a named struct, this is its definition.
pub fn spell_type_kind(out: &mut Vec<u8>, context: &Context, kind: TypeKind<'_>) {
    let spell_list = |out: &mut Vec<u8>, types: &[Type]| {
        for (index, &ty) in types.iter().enumerate() {
            out.extend_from_slice(if index == 0 { b"" } else { b", " });
            spell_type(out, context, ty);
        }
    };
    let ending = match kind {
        TypeKind::Void => "void",
        TypeKind::Label => "label",
        TypeKind::Metadata => "metadata",
        TypeKind::Token => "token",
        TypeKind::X86Mmx => "x86_mmx",
        TypeKind::X86Amx => "x86_amx",
        TypeKind::Opaque => "opaque",
        TypeKind::Float(kind) => kind.spelling(),
        TypeKind::Int(bits) => return spell_number(out, "i", bits.into(), ""),
        TypeKind::Byte(bits) => return spell_number(out, "b", bits.into(), ""),
        TypeKind::Pointer { address_space, pointee } => {
            match pointee {
                Some(pointee) => spell_type(out, context, pointee),
                None => out.extend_from_slice(b"ptr"),
            }
            if address_space != 0 {
                spell_number(out, " addrspace(", address_space.into(), ")");
            }
            if pointee.is_some() { "*" } else { "" }
        }
        TypeKind::Function(Signature { result, params, variadic }) => {
            spell_type(out, context, result);
            out.extend_from_slice(b" (");
            spell_list(out, params);
            match (variadic, params.is_empty()) {
                (false, _) => ")",
                (true, true) => "...)",
                (true, false) => ", ...)",
            }
        }
        TypeKind::Struct { fields: [], packed } => {
            if packed {
                "<{}>"
            } else {
                "{}"
            }
        }
        TypeKind::Struct { fields, packed } => {
            out.extend_from_slice(if packed { b"<{ " } else { b"{ " });
            spell_list(out, fields);
            if packed { " }>" } else { " }" }
        }
        TypeKind::Array { element, len } => {
            spell_number(out, "[", len, " x ");
            spell_type(out, context, element);
            "]"
        }
        TypeKind::Vector { element, len, scalable } => {
            spell_number(out, if scalable { "<vscale x " } else { "<" }, len.into(), " x ");
            spell_type(out, context, element);
            ">"
        }
        TypeKind::Target { name, types, ints } => {
            out.extend_from_slice(b"target(");
            spell_string(out, context.text(name));
            out.extend_from_slice(if types.is_empty() { b"" } else { b", " });
            spell_list(out, types);
            for &int in ints {
                spell_number(out, ", ", int.into(), "");
            }
            ")"
        }
    };
    out.extend_from_slice(ending.as_bytes());
}
