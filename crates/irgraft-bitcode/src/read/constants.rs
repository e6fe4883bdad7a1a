//! Reads a module-level or function-level constants block.

use std::ops::Range;

use irgraft_ir::{
    Const, ConstExpr, ConstExprProperties, ConstKind, Flags, FloatKind, InRange, InlineAsm, Opcode, Predicate,
    StringId, Type, TypeKind, limits,
};

use super::attributes::{range, wide_int};
use super::module_state::{Constant, Extent, ModuleState, decode_code, entry, integer_width, missing, unknown};
use crate::codes::constant::*;
use crate::error::Result;
use crate::flags;
use crate::stream::{Fields, Record, Span};

/// Reads constants blocks, reusing its buffers from one block to the next.
#[derive(Default)]
pub(super) struct ConstantReader {
    slots: Vec<Slot>,
    /// The words of the pending records.
    words: Vec<u64>,
    /// The operand stack of the constants that are being resolved, innermost last.
    operands: Vec<Const>,
}

#[derive(Clone)]
enum Slot {
    Done(Constant),
    /// A record with operands, which may be forward references.
    Pending {
        code: u64,
        ty: Type,
        words: Range<usize>,
        bit: usize,
    },
    InProgress,
}

impl ConstantReader {
    /// Reads the constants of the block at `span`, whose ids start at `first`.
    pub fn read<'a>(
        &mut self,
        state: ModuleState<'a>,
        span: Span,
        first: usize,
        record: &mut Record<'a>,
    ) -> Result<impl Iterator<Item = Constant> + use<'_>> {
        let (mut block, mut ty) = (state.stream.open(span), Type::I32);
        self.words.clear();
        while block.next_record(record)? {
            self.read_record(state, record, &mut ty, block.entry).map_err(|error| block.locate(error))?;
        }
        if first + self.slots.len() > limits::MAX_ITEM_COUNT as usize {
            return Err(span.locate(malformed!("there are more than {} constants", limits::MAX_ITEM_COUNT)));
        }
        let mut resolver =
            Resolver { state, first, span, slots: &mut self.slots, words: &self.words, operands: &mut self.operands };
        for index in 0..resolver.slots.len() {
            resolver.resolve(index, 0)?;
        }
        Ok(self.slots.drain(..).filter_map(|slot| if let Slot::Done(constant) = slot { Some(constant) } else { None }))
    }

    fn read_record(
        &mut self,
        state: ModuleState<'_>,
        record: &mut Record<'_>,
        current: &mut Type,
        bit: usize,
    ) -> Result<()> {
        let (context, ty, mut fields) = (state.context, *current, record.fields());
        let is_integer = || matches!(context.type_kind(context.scalar_type(ty)), TypeKind::Int(_) | TypeKind::Byte(_));
        let value = match record.code {
            SET_TYPE => {
                *current = state.ids.ty(fields.next()?)?;
                let is_valid = !matches!(*current, Type::VOID | Type::LABEL | Type::METADATA);
                ensure!(
                    is_valid && context.signature(*current).is_none(),
                    "`{}` is not a valid type for a constant",
                    context.display_type(*current)
                );
                return Ok(());
            }
            ZERO => Some(context.zero(ty)),
            UNDEF => Some(context.undef(ty)),
            POISON => Some(context.poison(ty)),
            INTEGER | BYTE => fields.signed().map(|value| is_integer().then(|| context.int(ty, value)))?,
            WIDE_INTEGER | WIDE_BYTE => is_integer().then(|| wide_int(context, ty, fields.rest())),
            FLOAT => decode_float(state, ty, fields.rest()),
            STRING | C_STRING => {
                let is_terminated = record.code == C_STRING;
                let text = record.text(0);
                text.extend(is_terminated.then_some(0));
                decode_data(state, ty, text)
            }
            DATA => decode_data(state, ty, fields.rest()),
            ASM | UNTYPED_ASM | UNTYPED_UNWINDING_ASM => {
                let signature =
                    if record.code == ASM { Some(state.ids.ty(fields.next()?)?) } else { context.pointee(ty) };
                let (bits, text, constraints) =
                    (fields.next()?, read_string(state, &mut fields)?, read_string(state, &mut fields)?);
                let [side_effect, align_stack, intel_dialect, unwind] = [1, 2, 4, 8].map(|bit| bits & bit != 0);
                signature.filter(|&signature| context.signature(signature).is_some()).map(|signature| {
                    let asm =
                        InlineAsm { signature, text, constraints, side_effect, align_stack, intel_dialect, unwind };
                    context.constant(ty, ConstKind::InlineAsm(asm))
                })
            }
            code => {
                let start = self.words.len();
                self.words.extend_from_slice(fields.rest());
                self.slots.push(Slot::Pending { code, ty, words: start..self.words.len(), bit });
                return Ok(());
            }
        };
        let value = value.ok_or_else(|| type_mismatch(state, ty))?;
        self.slots.push(Slot::Done(Constant { value, ty, extent: Extent::LEAF }));
        Ok(())
    }
}

fn type_mismatch(state: ModuleState<'_>, ty: Type) -> crate::ReadError {
    malformed!("a constant record does not match its type `{}`", state.context.display_type(ty))
}

fn read_string(state: ModuleState<'_>, fields: &mut Fields<'_>) -> Result<StringId> {
    let len = fields.next()?;
    Ok(state.context.intern_string(fields.take(len)?.iter().map(|&word| word as u8).collect::<Vec<_>>()))
}

fn decode_float(ModuleState { context, .. }: ModuleState<'_>, ty: Type, words: &[u64]) -> Option<Const> {
    let scalar = context.scalar_type(ty);
    let kind = context.float_kind(scalar)?;
    let bits = match (kind, words) {
        (FloatKind::X86Fp80, &[high, low]) => u128::from(high) << 16 | u128::from(low as u16),
        (FloatKind::Fp128 | FloatKind::PpcFp128, &[low, high]) => u128::from(high) << 64 | u128::from(low),
        (_, &[bits]) if kind.bits() <= 64 => (bits & u64::MAX >> (64 - kind.bits())).into(),
        _ => return None,
    };
    let number = context.constant(scalar, ConstKind::Float(bits));
    Some(if scalar == ty { number } else { context.constant(ty, ConstKind::Splat(number)) })
}

/// An element of a string or data record.
trait Datum: Copy + Into<u64> {
    fn as_bytes(data: &[Self]) -> std::borrow::Cow<'_, [u8]>;
}

impl Datum for u8 {
    fn as_bytes(data: &[u8]) -> std::borrow::Cow<'_, [u8]> {
        data.into()
    }
}

impl Datum for u64 {
    fn as_bytes(data: &[u64]) -> std::borrow::Cow<'_, [u8]> {
        data.iter().map(|&word| word as u8).collect()
    }
}

fn decode_data<T: Datum>(state: ModuleState<'_>, ty: Type, data: &[T]) -> Option<Const> {
    let context = state.context;
    let element = match context.type_kind(ty) {
        _ if context.member_count(ty) != Some(data.len() as u64) => return None,
        TypeKind::Array { element: Type::I8, .. } => {
            return Some(context.constant(ty, ConstKind::Bytes(&T::as_bytes(data))));
        }
        TypeKind::Array { element, .. } | TypeKind::Vector { element, .. } => element,
        _ => return None,
    };
    let members: Vec<Const> = match context.type_kind(element) {
        TypeKind::Int(_) | TypeKind::Byte(_) => {
            data.iter().map(|&word| context.int(element, word.into() as i64)).collect()
        }
        TypeKind::Float(_) => {
            data.iter().map(|&word| decode_float(state, element, &[word.into()])).collect::<Option<_>>()?
        }
        _ => return None,
    };
    Some(context.constant(ty, ConstKind::Aggregate(&members)))
}

/// Builds the constants that have operands, in dependency order.
struct Resolver<'a, 'r> {
    state: ModuleState<'a>,
    first: usize,
    span: Span,
    slots: &'r mut [Slot],
    words: &'r [u64],
    operands: &'r mut Vec<Const>,
}

/// A decoded record, without its operands.
enum Form {
    Aggregate,
    Expr(Opcode, Flags, ConstExprProperties),
    /// The opcode depends on whether the operands are floating-point.
    Binary {
        code: u64,
        flags: u64,
    },
    BlockAddress(u64),
    DsoLocalEquivalent,
    NoCfi,
    PtrAuth,
}

impl Resolver<'_, '_> {
    #[inline]
    fn resolve(&mut self, index: usize, depth: u32) -> Result<Constant> {
        match self.slots[index].clone() {
            Slot::Done(constant) => Ok(constant),
            Slot::InProgress => Err(malformed!("constant {} references itself", self.first + index)),
            Slot::Pending { code, ty, words, bit } => {
                self.slots[index] = Slot::InProgress;
                let made = self.build(code, ty, &self.words[words], depth);
                let constant = made.map_err(|error| error.at(bit, Some(self.span.id)))?;
                self.slots[index] = Slot::Done(constant);
                Ok(constant)
            }
        }
    }

    fn build(&mut self, code: u64, ty: Type, words: &[u64], depth: u32) -> Result<Constant> {
        ensure!(depth <= limits::MAX_NESTING_DEPTH, "constants nest deeper than {} levels", limits::MAX_NESTING_DEPTH);
        let (form, ids) = decode_record(self.state, code, words)?;
        let (base, mut extent) = (self.operands.len(), Extent::LEAF);
        for id in ids {
            let operand = match (id as usize).checked_sub(self.first) {
                None => entry(&self.state.ids.values, id, "constant")?,
                Some(index) if index < self.slots.len() => self.resolve(index, depth + 1)?,
                Some(_) => return Err(missing("constant", id)),
            };
            extent.add_operand(operand.extent)?;
            self.operands.push(operand.value);
        }
        let value = build_constant(self.state, form, ty, &self.operands[base..])?;
        self.operands.truncate(base);
        Ok(Constant { value, ty: self.state.context.const_type(value), extent })
    }
}

/// The operand ids of a record: plain ids, followed by the ids of (type, id) pairs.
type OperandIds<'w> = std::iter::Copied<
    std::iter::Chain<std::slice::Iter<'w, u64>, std::iter::StepBy<std::iter::Skip<std::slice::Iter<'w, u64>>>>,
>;

#[inline(never)]
fn decode_record<'w>(state: ModuleState<'_>, code: u64, words: &'w [u64]) -> Result<(Form, OperandIds<'w>)> {
    let ids = |bare: &'w [u64], typed: &'w [u64]| bare.iter().chain(typed.iter().skip(1).step_by(2)).copied();
    let plain = |opcode| Form::Expr(opcode, Flags::NONE, ConstExprProperties::None);
    let mut fields = Fields(words);
    let parts = match code {
        AGGREGATE => (Form::Aggregate, ids(fields.rest(), &[])),
        UNARY => {
            decode_code(fields.next()?, |code| (code == Opcode::FNeg.code()).then_some(()), "unary operator")?;
            (plain(Opcode::FNeg), ids(fields.take(1)?, &[]))
        }
        BINARY => {
            let (code, operands) = (fields.next()?, fields.take(2)?);
            (Form::Binary { code, flags: fields.optional() }, ids(operands, &[]))
        }
        CAST => (plain(decode_code(fields.next()?, Opcode::cast_from_code, "cast")?), ids(&[], fields.take(2)?)),
        SELECT => (plain(Opcode::Select), ids(fields.take(3)?, &[])),
        EXTRACT_ELEMENT => (plain(Opcode::ExtractElement), ids(&[], fields.take(4)?)),
        INSERT_ELEMENT => (plain(Opcode::InsertElement), ids(fields.take(2)?, fields.take(2)?)),
        SHUFFLE => (plain(Opcode::ShuffleVector), ids(fields.take(3)?, &[])),
        RESIZING_SHUFFLE => (plain(Opcode::ShuffleVector), ids(&fields.take(4)?[1..], &[])),
        COMPARE => {
            let operands = &fields.take(3)?[1..];
            let predicate = decode_code(fields.next()?, Predicate::from_code, "predicate")?;
            (Form::Expr(predicate.opcode(), Flags::NONE, ConstExprProperties::Compare(predicate)), ids(operands, &[]))
        }
        PLAIN_GEP | INBOUNDS_GEP | GEP_IN_INDEX | GEP_IN_RANGE | GEP => {
            let source = state.ids.ty(fields.next()?)?;
            let (bits, in_range) = match code {
                PLAIN_GEP | INBOUNDS_GEP => (u64::from(code == INBOUNDS_GEP), None),
                GEP_IN_INDEX => fields.next().map(|word| (word & 1, Some(InRange::Index((word >> 1) as u32))))?,
                _ => (fields.next()?, (code == GEP_IN_RANGE).then(|| read_in_range(state, &mut fields)).transpose()?),
            };
            ensure!(
                !fields.is_empty() && fields.0.len() % 2 == 0,
                "a constant `getelementptr` has {} operand fields, expected (type, value) pairs",
                fields.0.len()
            );
            let flags = flags::decode(Opcode::GetElementPtr, bits)?;
            (
                Form::Expr(Opcode::GetElementPtr, flags, ConstExprProperties::Gep { source, in_range }),
                ids(&[], fields.rest()),
            )
        }
        BLOCK_ADDRESS => {
            let function = fields.take(2)?;
            (Form::BlockAddress(fields.next()?), ids(&[], function))
        }
        DSO_LOCAL_EQUIVALENT => (Form::DsoLocalEquivalent, ids(&[], fields.take(2)?)),
        NO_CFI => (Form::NoCfi, ids(&[], fields.take(2)?)),
        PTRAUTH => (Form::PtrAuth, ids(fields.take(4)?, &[])),
        DEACTIVATABLE_PTRAUTH => (Form::PtrAuth, ids(fields.take(5)?, &[])),
        _ => return Err(unknown("constant record", code)),
    };
    fields.finish().map(|()| parts)
}

fn read_in_range(ModuleState { context, .. }: ModuleState<'_>, fields: &mut Fields<'_>) -> Result<InRange> {
    let ty = context.int_type(integer_width(fields.next()?)?);
    match range(context, ty, fields)?.map(|end| context.signed_value(end)) {
        [Some(start), Some(end)] => Ok(InRange::Offsets(start, end)),
        _ => Err(malformed!("an `inrange` offset does not fit in 64 bits")),
    }
}

#[inline(never)]
fn build_constant(state: ModuleState<'_>, form: Form, ty: Type, operands: &[Const]) -> Result<Const> {
    let context = state.context;
    let kind = match form {
        Form::Aggregate => {
            if context.member_count(ty) != Some(operands.len() as u64) {
                return Err(type_mismatch(state, ty));
            }
            let is_asm = |&member: &Const| {
                member.index().is_some() && matches!(context.const_kind(member), ConstKind::InlineAsm(_))
            };
            ensure!(!operands.iter().any(is_asm), "inline assembly is not allowed in an aggregate constant");
            ConstKind::Aggregate(operands)
        }
        Form::Expr(opcode, flags, properties) => ConstKind::Expr(ConstExpr { opcode, flags, operands, properties }),
        Form::Binary { code, flags } => {
            let on_floats = context.float_kind(context.scalar_type(ty)).is_some();
            let opcode = decode_code(code, |code| Opcode::binary_from_code(code, on_floats), "binary operator")?;
            ConstKind::Expr(ConstExpr {
                opcode,
                flags: flags::decode(opcode, flags)?,
                operands,
                properties: ConstExprProperties::None,
            })
        }
        Form::BlockAddress(block) => {
            let function = operands[0]
                .as_global()
                .ok_or_else(|| malformed!("the operand of a `blockaddress` is not a function"))?;
            return Ok(state.ids.block_address(context, function, block, ty));
        }
        Form::DsoLocalEquivalent => ConstKind::DsoLocalEquivalent(operands[0]),
        Form::NoCfi => ConstKind::NoCfi(operands[0]),
        Form::PtrAuth => ConstKind::PtrAuth(match operands {
            [first @ .., deactivation] if first.len() == 4 && context.is_zero(*deactivation) => first,
            _ => operands,
        }),
    };
    state.ids.require(kind.versions().first);
    Ok(context.constant(ty, kind))
}
