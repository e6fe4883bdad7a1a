//! Decodes the record of one metadata node.

use irgraft_ir::{Context, Field, FieldType, Metadata, NodeBuilder, NodeKind, Type};

use super::attributes::wide_int;
use super::module_state::{ModuleState, as_node, integer_width};
use crate::codes::metadata::DISTINCT_TUPLE;
use crate::error::Result;
use crate::node_layout::{Coding, FIXED_POINT_LOCATION, LANGUAGE_NAME, POINTER_AUTHENTICATION, Slot};
use crate::stream::{Fields, restore_sign};

/// The operations whose meaning changed between the versions of an expression's record: `DW_OP_deref`, `DW_OP_minus`,
/// `DW_OP_plus` and `DW_OP_bit_piece`.
const CHANGED_OPERATIONS: [u64; 4] = [0x06, 0x1c, 0x22, 0x9d];

/// Decodes the `words` of a node of `kind` into `builder`. `look_up` resolves metadata ids.
#[inline]
pub(super) fn decode_node(
    state: ModuleState<'_>,
    kind: NodeKind,
    code: u64,
    words: &[u64],
    builder: &mut NodeBuilder,
    look_up: impl FnMut(u64) -> Result<Metadata>,
) -> Result<()> {
    let mut decoder = Decoder { context: state.context, kind, builder, look_up, sizes_are_references: false };
    if kind == NodeKind::Tuple {
        decoder.builder.reset(kind, code == DISTINCT_TUPLE);
        return words
            .iter()
            .try_for_each(|&word| decoder.decode_reference(word).map(|element| _ = decoder.builder.push(element)));
    }
    let (layout, mut fields) = (state.ids.layouts.get(kind), Fields(words));
    let header = fields.next()?;
    decoder.builder.reset(kind, header & 1 != 0);
    decoder.sizes_are_references = header & layout.sizes_are_references != 0;
    let mut form = header & !(1 | layout.sizes_are_references);
    if let Some(field) = layout.flag.filter(|_| form & 2 != 0) {
        decoder.builder.set(field, 1);
        form &= !2;
    }
    // Zig writes an old encoding version, for expressions that mean the same in all versions.
    let is_version_independent = || {
        kind == NodeKind::Expression
            && form < layout.form
            && !fields.0.iter().any(|word| CHANGED_OPERATIONS.contains(word))
    };
    if (form != layout.form && !is_version_independent()) || words.len() < layout.min_length {
        return Err(unsupported!("`{kind}` has an unknown record format: header {header:#x}, {} fields", words.len()));
    }
    match kind {
        NodeKind::Expression => fields.rest().iter().for_each(|&word| _ = decoder.builder.push(word)),
        NodeKind::Enumerator => decoder.decode_enumerator(&layout.slots, &mut fields)?,
        _ => decoder.decode_slots(&layout.slots[1..], &mut fields)?,
    }
    match kind {
        // LLVM ignores a checksum without a kind, and a kind without a checksum.
        NodeKind::File if words.get(3..5).is_none_or(|checksum| checksum.contains(&0)) => {
            decoder.builder.unset(Field::ChecksumKind).unset(Field::Checksum);
        }
        NodeKind::FixedPointType => decoder.decode_fixed_point(&mut fields)?,
        NodeKind::Generic if !fields.is_empty() => {
            let operands =
                fields.rest().iter().map(|&word| decoder.decode_reference(word)).collect::<Result<Vec<_>>>()?;
            decoder.builder.set(Field::Operands, state.context.tuple(operands));
        }
        _ => {}
    }
    fields.finish().map_err(|_| unknown_field(kind))
}

#[cold]
fn unknown_field(kind: NodeKind) -> crate::ReadError {
    unsupported!("a `{kind}` has an unknown field")
}

struct Decoder<'a, F> {
    context: &'a Context,
    kind: NodeKind,
    builder: &'a mut NodeBuilder,
    look_up: F,
    sizes_are_references: bool,
}

impl<F: FnMut(u64) -> Result<Metadata>> Decoder<'_, F> {
    #[inline(always)]
    fn decode_reference(&mut self, word: u64) -> Result<Metadata> {
        word.checked_sub(1).map_or(Ok(Metadata::Null), &mut self.look_up)
    }

    /// Resolves a reference, and converts an integer constant to the plain number that text shows.
    fn decode_reference_or_number(&mut self, ty: FieldType, word: u64) -> Result<Metadata> {
        let reference = self.decode_reference(word)?;
        Ok(self.context.fold_size_or_bound(ty, reference))
    }

    #[inline]
    fn decode_slots(&mut self, slots: &[Slot], fields: &mut Fields<'_>) -> Result<()> {
        let words = fields.take(slots.len().min(fields.0.len()) as u64)?;
        for (&word, slot) in words.iter().zip(slots) {
            if word != slot.absent {
                self.decode_slot(*slot, word)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn decode_slot(&mut self, slot: Slot, word: u64) -> Result<()> {
        let (kind, position) = (self.kind, usize::from(slot.position));
        let name = || kind.fields()[position].field.spelling();
        let value = match slot.coding {
            Coding::Reference | Coding::ExpressionBound => self.decode_reference(word)?,
            Coding::String { .. } => {
                let text = self.decode_reference(word)?;
                ensure!(text.as_string().is_some(), "the `{}` of a `{kind}` is not a string", name());
                text
            }
            Coding::Scope => as_node((self.look_up)(word)?)?.into(),
            Coding::Number(bits) if word >> 1 >> (bits - 1) == 0 => word.into(),
            // LLVM treats a column that is too large as unknown, and truncates any other number.
            Coding::Number(_) if name() == Field::Column.spelling() => return Ok(()),
            Coding::Number(bits) => (word & ((1 << bits) - 1)).into(),
            Coding::Signed => Metadata::Int(word as i32 as u64),
            Coding::Successor => Metadata::Int(((word - 1) as u32).into()),
            Coding::Size if !self.sizes_are_references => word.into(),
            Coding::Size => match self.decode_reference_or_number(FieldType::Size, word)? {
                Metadata::Int(0) => return Ok(()),
                size => size,
            },
            Coding::Bound => self.decode_reference_or_number(FieldType::Bound, word)?,
            Coding::Language => {
                let field = if word & LANGUAGE_NAME == 0 { Field::Language } else { Field::SourceLanguageName };
                self.builder.set(field, word & 0xffff);
                return Ok(());
            }
            Coding::PointerAuthentication => {
                for (field, shift, width) in POINTER_AUTHENTICATION {
                    let value = word >> shift & ((1 << width) - 1);
                    if value != 0 || width == 1 {
                        self.builder.set(field, value);
                    }
                }
                return Ok(());
            }
            Coding::Unused => return Err(unknown_field(kind)),
        };
        self.builder.set_at(position, value);
        Ok(())
    }

    fn decode_enumerator(&mut self, slots: &[Slot], fields: &mut Fields<'_>) -> Result<()> {
        let ty = self.context.int_type(integer_width(fields.next()?)?);
        self.decode_slots(&slots[2..], fields)?;
        let value = match (ty, fields.rest()) {
            (Type::I64, &[word]) => Metadata::Int(restore_sign(word) as u64),
            (_, words) => wide_int(self.context, ty, words).into(),
        };
        self.builder.set(Field::Value, value);
        Ok(())
    }

    fn decode_fixed_point(&mut self, fields: &mut Fields<'_>) -> Result<()> {
        for field in [Field::Numerator, Field::Denominator] {
            let descriptor = fields.next()?;
            let ty = self.context.int_type(integer_width(descriptor & 0xffff_ffff)?);
            let value = wide_int(self.context, ty, fields.take(descriptor >> 32)?);
            if !self.context.is_zero(value) {
                self.builder.set(field, value);
            }
        }
        let kind = self.kind;
        let slot = |position| Slot::new(kind, position, &kind.fields()[position]);
        let slots: Vec<_> = FIXED_POINT_LOCATION.iter().filter_map(|&field| kind.position(field)).map(slot).collect();
        self.decode_slots(&slots, fields)
    }
}
