//! Writes the type block.

use irgraft_ir::{StructName, TypeKind};

use super::Result;
use super::value_enumerator::ValueEnumerator;
use crate::codes::block;
use crate::codes::types::*;
use crate::stream::Operand::{Char6, Fixed, Vbr};
use crate::stream::{Abbreviation, BitWriter};

const WORD_NAME: Abbreviation = Abbreviation { index: 0, code: NAME, operands: &[], array: Some(Char6) };
const ASCII_NAME: Abbreviation = Abbreviation { index: 1, array: Some(Fixed(7)), ..WORD_NAME };
const ANY_NAME: Abbreviation = Abbreviation { index: 2, array: Some(Fixed(8)), ..WORD_NAME };
const POINTER_TO: Abbreviation =
    Abbreviation { index: 3, code: TYPED_POINTER, operands: &[Vbr(7), Fixed(1)], array: None };

pub(super) fn write(enumerator: &ValueEnumerator<'_>, out: &mut BitWriter) -> Result<()> {
    let open = out.enter(block::TYPES, 3);
    [&WORD_NAME, &ASCII_NAME, &ANY_NAME, &POINTER_TO].into_iter().for_each(|abbreviation| out.define(abbreviation));
    out.record(COUNT, &[enumerator.types.order.len() as u64]);
    let mut words = Vec::new();
    for &ty in &enumerator.types.order {
        let (kind, name) = (enumerator.type_kind(ty), enumerator.struct_name(ty));
        if let (Some(StructName::Named(name)), _) | (_, TypeKind::Target { name, .. }) = (name, kind) {
            out.abbreviated_text([&WORD_NAME, &ASCII_NAME, &ANY_NAME], &[], enumerator.text(name));
        }
        let (code, before, after): (_, Option<u64>, Option<u64>) = match kind {
            TypeKind::Void => (VOID, None, None),
            TypeKind::Label => (LABEL, None, None),
            TypeKind::Metadata => (METADATA, None, None),
            TypeKind::Token => (TOKEN, None, None),
            TypeKind::X86Mmx => (X86_MMX, None, None),
            TypeKind::X86Amx => (X86_AMX, None, None),
            TypeKind::Float(kind) => (kind.code(), None, None),
            TypeKind::Int(bits) => (INTEGER, Some(bits.into()), None),
            TypeKind::Byte(bits) => (BYTE, Some(bits.into()), None),
            TypeKind::Pointer { address_space, pointee: None } => (POINTER, Some(address_space.into()), None),
            TypeKind::Pointer { address_space, .. } => (TYPED_POINTER, None, Some(address_space.into())),
            TypeKind::Function(signature) => (FUNCTION, Some(signature.variadic.into()), None),
            TypeKind::Struct { packed, .. } => (name.map_or(STRUCT, |_| NAMED_STRUCT), Some(packed.into()), None),
            TypeKind::Opaque => (OPAQUE, Some(0), None),
            TypeKind::Array { len, .. } => (ARRAY, Some(len), None),
            TypeKind::Vector { len, scalable, .. } => (VECTOR, Some(len.into()), scalable.then_some(1)),
            TypeKind::Target { types, .. } => (TARGET, Some(types.len() as u64), None),
            _ => return Err(unencodable!("bitcode has no type `{}`", enumerator.display_type(ty))),
        };
        words.clear();
        words.extend(
            before.into_iter().chain(enumerator.subtypes(ty).map(|part| enumerator.type_id(part))).chain(after),
        );
        if let TypeKind::Target { ints, .. } = kind {
            words.extend(ints.iter().map(|&int| u64::from(int)));
        }
        if code == TYPED_POINTER { out.abbreviated(&POINTER_TO, &words) } else { out.record(code, &words) }
    }
    out.exit(open);
    Ok(())
}
