//! Writes a module-level or function-level constants block.

use irgraft_ir::{
    Const, ConstExpr, ConstExprProperties, ConstKind, Context, FloatKind, InRange, Opcode, Type, TypeKind,
};

use super::constant_ids::{ConstantIds, datum, is_short_splat, operands};
use super::value_enumerator::ValueEnumerator;
use super::{Result, abbreviations as abbrev};
use crate::codes::block;
use crate::codes::constant::*;
use crate::flags;
use crate::stream::{BitWriter, rotate_sign};

/// The maximum length of a splat vector that is expanded to one operand for each element.
const MAX_EXPANDED_SPLAT_LENGTH: u32 = 1 << 20;

pub(super) fn write(enumerator: &ValueEnumerator<'_>, constants: &ConstantIds, out: &mut BitWriter) -> Result<()> {
    if constants.order.is_empty() {
        return Ok(());
    }
    let open = out.enter(block::CONSTANTS, abbrev::CONSTANTS_WIDTH);
    let (mut encoder, mut current) = (Encoder { enumerator, constants, words: Vec::new() }, None);
    for &(_, constant) in &constants.order {
        let ty = enumerator.const_type(constant);
        if current.replace(ty) != Some(ty) {
            out.abbreviated(&abbrev::SET_TYPE, &[enumerator.type_id(ty)]);
        }
        match enumerator.const_kind(constant) {
            _ if enumerator.is_zero(constant) => out.abbreviated(&abbrev::ZERO, &[]),
            ConstKind::Int(_) if enumerator.int_bits(ty).is_some() => {
                out.abbreviated(
                    &abbrev::INTEGER,
                    &[rotate_sign(enumerator.signed_value(constant).unwrap_or_default())],
                );
            }
            ConstKind::Bytes([text @ .., 0]) => {
                out.abbreviated_text([&abbrev::WORD_C_STRING, &abbrev::ASCII_C_STRING, &abbrev::C_STRING], &[], text);
            }
            ConstKind::Bytes(bytes) => _ = out.try_abbreviated_with_array(&abbrev::STRING, &[], bytes),
            _ => {
                encoder.words.clear();
                match encoder.encode_record(constant)? {
                    AGGREGATE => out.abbreviated(&abbrev::AGGREGATE, &encoder.words),
                    CAST => out.abbreviated(&abbrev::CONSTANT_CAST, &encoder.words),
                    code => out.record(code, &encoder.words),
                }
            }
        }
    }
    out.exit(open);
    Ok(())
}

/// Appends the sign-rotated words of an integer, least significant first, and returns their count.
pub(super) fn push_wide_int(context: &Context, constant: Const, words: &mut Vec<u64>) -> u64 {
    let start = words.len();
    words.extend(context.unsigned_words(constant).into_iter().map(|part| rotate_sign(part as i64)));
    (words.len() - start) as u64
}

/// Appends the bit width and the two bounds of an integer range.
pub(super) fn push_range(context: &Context, ends: [Const; 2], words: &mut Vec<u64>) {
    let bits = context.int_bits(context.const_type(ends[0])).unwrap_or_default();
    words.push(bits.into());
    if bits <= 64 {
        words.extend(ends.map(|end| rotate_sign(context.signed_value(end).unwrap_or_default())));
    } else {
        let counts = words.len();
        words.push(0);
        words[counts] = push_wide_int(context, ends[0], words) | push_wide_int(context, ends[1], words) << 32;
    }
}

struct Encoder<'a> {
    enumerator: &'a ValueEnumerator<'a>,
    constants: &'a ConstantIds,
    words: Vec<u64>,
}

impl Encoder<'_> {
    fn push_ids(&mut self, constants: &[Const]) -> Result<()> {
        for &constant in constants {
            self.words.push(self.enumerator.constant_id(self.constants, constant)?.into());
        }
        Ok(())
    }

    /// Appends the type id and the value id of each of `constants`.
    fn push_typed(&mut self, constants: &[Const]) -> Result<()> {
        for &constant in constants {
            self.words.push(self.enumerator.type_id(self.enumerator.const_type(constant)));
            self.push_ids(&[constant])?;
        }
        Ok(())
    }

    /// Fills in the words of the record for `constant`, and returns its code.
    fn encode_record(&mut self, constant: Const) -> Result<u64> {
        let (enumerator, ty) = (self.enumerator, self.enumerator.const_type(constant));
        let is_byte = matches!(enumerator.type_kind(ty), TypeKind::Byte(_));
        Ok(match enumerator.const_kind(constant) {
            ConstKind::Undef => UNDEF,
            ConstKind::Poison => POISON,
            ConstKind::Int(_) => {
                self.words.push(rotate_sign(enumerator.signed_value(constant).unwrap_or_default()));
                if is_byte { BYTE } else { INTEGER }
            }
            ConstKind::WideInt(_) => {
                push_wide_int(enumerator, constant, &mut self.words);
                if is_byte { WIDE_BYTE } else { WIDE_INTEGER }
            }
            ConstKind::Float(bits) => {
                match enumerator.float_kind(ty) {
                    Some(FloatKind::X86Fp80) => self.words.extend([(bits >> 16) as u64, (bits as u16).into()]),
                    Some(kind) if kind.bits() > 64 => self.words.extend([bits as u64, (bits >> 64) as u64]),
                    _ => self.words.push(bits as u64),
                }
                FLOAT
            }
            ConstKind::Splat(element) if is_short_splat(enumerator, element) => self.encode_record(element)?,
            ConstKind::Splat(element) => match enumerator.member_count(ty) {
                None => self.push_ids(&operands(enumerator, constant)).map(|()| SHUFFLE)?,
                Some(len) if len <= MAX_EXPANDED_SPLAT_LENGTH.into() => {
                    self.encode_aggregate(constant, &vec![element; len as usize])?
                }
                Some(len) => {
                    return Err(unencodable!(
                        "a `splat` of {len} elements exceeds the limit of {MAX_EXPANDED_SPLAT_LENGTH} for this LLVM version"
                    ));
                }
            },
            ConstKind::Aggregate(members) => self.encode_aggregate(constant, members)?,
            ConstKind::Expr(expr) => self.encode_expression(expr, ty)?,
            ConstKind::BlockAddress(address) => {
                self.push_typed(&[enumerator.block_address_target(address).0.into()])?;
                let number = enumerator.block_numbers.get(&constant);
                self.words.push(*number.ok_or_else(|| unencodable!("a `blockaddress` references an erased block"))?);
                BLOCK_ADDRESS
            }
            ConstKind::DsoLocalEquivalent(global) => self.push_typed(&[global]).map(|()| DSO_LOCAL_EQUIVALENT)?,
            ConstKind::NoCfi(global) => self.push_typed(&[global]).map(|()| NO_CFI)?,
            ConstKind::PtrAuth(operands) => {
                self.push_ids(operands)?;
                if operands.len() == 4 { PTRAUTH } else { DEACTIVATABLE_PTRAUTH }
            }
            ConstKind::InlineAsm(asm) => {
                let options = [asm.side_effect, asm.align_stack, asm.intel_dialect, asm.unwind];
                self.words.extend([enumerator.type_id(asm.signature), super::globals::pack_bits(options)]);
                for text in [enumerator.text(asm.text), enumerator.text(asm.constraints)] {
                    self.words.push(text.len() as u64);
                    self.words.extend(text.iter().map(|&byte| u64::from(byte)));
                }
                ASM
            }
            kind => return Err(unencodable!("bitcode cannot encode constant {kind:?}")),
        })
    }

    fn encode_aggregate(&mut self, constant: Const, members: &[Const]) -> Result<u64> {
        if operands(self.enumerator, constant).is_empty() {
            self.words.extend(members.iter().filter_map(|&member| datum(self.enumerator, member)));
            return Ok(DATA);
        }
        self.push_ids(members).map(|()| AGGREGATE)
    }

    fn encode_expression(
        &mut self,
        ConstExpr { opcode, flags, operands, properties }: ConstExpr<'_>,
        ty: Type,
    ) -> Result<u64> {
        let bits = flags::encode(opcode, flags);
        match (opcode, properties) {
            (_, ConstExprProperties::Gep { source, in_range }) => self.encode_gep(bits, source, in_range, operands),
            (_, ConstExprProperties::Compare(predicate)) => {
                self.push_typed(&operands[..1])?;
                self.push_ids(&operands[1..])?;
                self.words.push(predicate.code());
                Ok(COMPARE)
            }
            _ if opcode.is_cast() => {
                self.words.push(opcode.code());
                self.push_typed(operands).map(|()| CAST)
            }
            _ if opcode.is_binary() || opcode == Opcode::FNeg => {
                self.words.push(opcode.code());
                self.push_ids(operands)?;
                self.words.extend(Some(bits).filter(|&bits| bits != 0));
                Ok(if opcode.is_binary() { BINARY } else { UNARY })
            }
            (Opcode::Select, _) => self.push_ids(operands).map(|()| SELECT),
            (Opcode::ExtractElement, _) => self.push_typed(operands).map(|()| EXTRACT_ELEMENT),
            (Opcode::InsertElement, _) => {
                self.push_ids(&operands[..2])?;
                self.push_typed(&operands[2..]).map(|()| INSERT_ELEMENT)
            }
            (Opcode::ShuffleVector, _) if self.enumerator.const_type(operands[0]) == ty => {
                self.push_ids(operands).map(|()| SHUFFLE)
            }
            (Opcode::ShuffleVector, _) => {
                self.push_typed(&operands[..1])?;
                self.push_ids(&operands[1..]).map(|()| RESIZING_SHUFFLE)
            }
            _ => Err(unencodable!("bitcode has no constant `{opcode}`; write text instead")),
        }
    }

    /// Encodes a `getelementptr` with the oldest record code that can represent it.
    fn encode_gep(&mut self, bits: u64, source: Type, in_range: Option<InRange>, operands: &[Const]) -> Result<u64> {
        let enumerator = self.enumerator;
        self.words.push(enumerator.type_id(source));
        let code = match (in_range, bits) {
            (None, 0) => PLAIN_GEP,
            (None, 1) => INBOUNDS_GEP,
            (None, _) => {
                self.words.push(bits);
                GEP
            }
            (Some(InRange::Index(index)), _) => {
                self.words.push(u64::from(index) << 1 | bits & 1);
                GEP_IN_INDEX
            }
            (Some(InRange::Offsets(start, end)), _) => {
                self.words.push(bits);
                let space = enumerator
                    .address_space(enumerator.scalar_type(enumerator.const_type(operands[0])))
                    .unwrap_or_default();
                let offset = enumerator.int_type(enumerator.data_layout().index_bits(space));
                push_range(enumerator, [enumerator.int(offset, start), enumerator.int(offset, end)], &mut self.words);
                GEP_IN_RANGE
            }
        };
        self.push_typed(operands).map(|()| code)
    }
}
