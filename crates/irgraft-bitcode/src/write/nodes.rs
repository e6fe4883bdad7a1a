//! Encodes the record of one metadata node.

use irgraft_ir::{Field, FieldRow, FieldType, Metadata, Node, NodeKind, NodeView, PlainLocation, StringId};

use super::constants::push_wide_int;
use super::metadata_enumerator::Item;
use super::value_enumerator::ValueEnumerator;
use super::{Result, abbreviations as abbrev};
use crate::WriteError;
use crate::codes::encoding;
use crate::codes::metadata::DISTINCT_TUPLE;
use crate::node_layout::{
    Coding, FIXED_POINT_LOCATION, LANGUAGE_NAME, Layout, POINTER_AUTHENTICATION, POINTER_AUTHENTICATION_SLOT,
};
use crate::stream::{BitWriter, rotate_sign};

pub(super) struct NodeEncoder<'a> {
    enumerator: &'a ValueEnumerator<'a>,
    words: Vec<u64>,
}

impl<'a> NodeEncoder<'a> {
    pub fn new(enumerator: &'a ValueEnumerator<'a>) -> Self {
        Self { enumerator, words: Vec::new() }
    }

    pub fn write(&mut self, node: Node, out: &mut BitWriter) -> Result<()> {
        if self.enumerator.node_kind(node) == NodeKind::Location {
            match encode_location(self.enumerator, node)? {
                [words @ .., 0, 0] => out.abbreviated(&abbrev::LOCATION_NODE, &words),
                words => out.record(NodeKind::Location.code(), &words),
            }
            return Ok(());
        }
        let node = self.enumerator.node(node);
        match (node.kind(), self.encode(node)?) {
            (NodeKind::Tuple, words) if node.is_distinct() => out.record(DISTINCT_TUPLE, words),
            (NodeKind::Tuple, words) => out.abbreviated(&abbrev::TUPLE, words),
            (kind, words) => out.record(kind.code(), words),
        }
        Ok(())
    }

    /// Returns the fields of the record for `node`.
    #[inline]
    fn encode(&mut self, node: NodeView<'_>) -> Result<&[u64]> {
        let (kind, enumerator) = (node.kind(), self.enumerator);
        if let Some((name, _)) = node.extras().next() {
            return Err(unknown_word(enumerator, name));
        }
        if enumerator.version < kind.versions().first {
            return Err(unencodable!("the bitcode of LLVM {} has no `{kind}`", enumerator.version));
        }
        self.words.clear();
        if kind == NodeKind::Tuple {
            self.push_references(node)?;
            return Ok(&self.words);
        }
        let layout = enumerator.layouts.get(kind);
        self.words.extend_from_slice(&layout.blank);
        self.words[0] = layout.form | u64::from(node.is_distinct());
        if layout.sizes_are_references != 0
            && [Field::Size, Field::Offset].iter().any(|&field| Item::from_metadata(node.get(field)).is_some())
        {
            if !FieldType::Size.node_versions().contains(enumerator.version) {
                return Err(unencodable!("in the bitcode of LLVM {}, a size must be a number", enumerator.version));
            }
            self.words[0] |= layout.sizes_are_references;
        }
        for (position, value) in node.positioned() {
            let (index, coding) = layout.slot_of[position];
            // The most frequent cases, which cannot fail.
            let word = match (value, coding, self.words.get_mut(usize::from(index))) {
                (Metadata::Node(node), Coding::Reference, Some(word)) => {
                    Some((word, enumerator.metadata_id(Item::Node(node)) + 1))
                }
                (Metadata::Int(number), Coding::Number(_), Some(word)) => Some((word, number)),
                _ => None,
            };
            match word {
                Some((target, word)) => *target = word,
                None => self.encode_field(kind, layout, position, value)?,
            }
        }
        match kind {
            NodeKind::Expression => node
                .elements()
                .try_for_each(|element| encode_number(enumerator, element).map(|word| self.words.push(word)))?,
            NodeKind::Generic => {
                node.follow(Field::Operands).map_or(Ok(()), |operands| self.push_references(operands))?
            }
            NodeKind::Enumerator => self.words[1] = self.push_wide(node.get(Field::Value), |_| 64)?.1,
            NodeKind::FixedPointType => self.encode_fixed_point(node)?,
            // The presence of the field means that there is a source, even if it is null.
            NodeKind::File if self.words.last() == Some(&0) => _ = self.words.pop(),
            _ => {}
        }
        Ok(&self.words)
    }

    fn push_references(&mut self, tuple: NodeView<'_>) -> Result<()> {
        for element in tuple.elements() {
            self.words.push(encode_reference(self.enumerator, element)?);
        }
        Ok(())
    }

    #[inline(always)]
    fn encode_field(&mut self, kind: NodeKind, layout: &Layout, position: usize, value: Metadata) -> Result<()> {
        let (enumerator, row, index) =
            (self.enumerator, &kind.fields()[position], usize::from(layout.slot_of[position].0));
        let slot = layout.slots[index];
        let word = match (slot.coding, value) {
            (_, Metadata::Null) | (Coding::String { keeps_empty: false }, Metadata::String(StringId::EMPTY)) => {
                return Ok(());
            }
            (Coding::Reference | Coding::String { .. }, _) => encode_reference(enumerator, value)?,
            (Coding::Number(_) | Coding::Signed | Coding::Language, _) => encode_number(enumerator, value)?,
            (Coding::Successor, _) => encode_number(enumerator, value)? + 1,
            (Coding::Size, _) if self.words[0] & layout.sizes_are_references == 0 => encode_number(enumerator, value)?,
            (Coding::Size | Coding::Bound | Coding::ExpressionBound, Metadata::Int(number)) => {
                enumerator.metadata_id(Item::for_number(enumerator, row.ty, number)) + 1
            }
            (Coding::Size | Coding::Bound | Coding::ExpressionBound, _) => encode_reference(enumerator, value)?,
            (Coding::Unused | Coding::Scope | Coding::PointerAuthentication, _) => {
                return self.encode_field_without_slot(kind, layout, row, value);
            }
        };
        match self.words.get_mut(index) {
            Some(target) => *target = word,
            None if word == slot.absent => {}
            None => return Err(too_new(enumerator, kind, row)),
        }
        Ok(())
    }

    #[inline(never)]
    fn encode_field_without_slot(
        &mut self,
        kind: NodeKind,
        layout: &Layout,
        row: &FieldRow,
        value: Metadata,
    ) -> Result<()> {
        let enumerator = self.enumerator;
        if value != Metadata::Int(0) && !row.versions.contains(enumerator.version) {
            return Err(too_new(enumerator, kind, row));
        }
        let (index, bits) = match POINTER_AUTHENTICATION.iter().find(|part| part.0 == row.field) {
            Some(&(_, shift, width)) => {
                (POINTER_AUTHENTICATION_SLOT, (encode_number(enumerator, value)? & ((1 << width) - 1)) << shift)
            }
            None if layout.flag == Some(row.field) => (0, encode_number(enumerator, value)? << 1),
            None if row.field == Field::SourceLanguageName => (1, encode_number(enumerator, value)? | LANGUAGE_NAME),
            // These follow the slots.
            None if matches!(row.ty, FieldType::WideInt | FieldType::Operands) || kind == NodeKind::FixedPointType => {
                return Ok(());
            }
            None => return Err(too_new(enumerator, kind, row)),
        };
        self.words.get_mut(index).into_iter().for_each(|word| *word |= bits);
        Ok(())
    }

    /// Appends the words of a wide integer, and returns their count and its bit width.
    fn push_wide(&mut self, value: Metadata, width_of: fn(i64) -> u32) -> Result<(u64, u64)> {
        let enumerator = self.enumerator;
        if let Metadata::Const(constant) = value {
            let bits =
                enumerator.int_bits(enumerator.const_type(constant)).ok_or_else(|| invalid_operand("a number"))?;
            return Ok((push_wide_int(enumerator, constant, &mut self.words), bits.into()));
        }
        let number = if value == Metadata::Null { 0 } else { encode_number(enumerator, value)? };
        let bits = width_of(number as i64);
        self.words.push(rotate_sign((number & u64::MAX >> (64 - bits)) as i64));
        Ok((1, bits.into()))
    }

    fn encode_fixed_point(&mut self, node: NodeView<'_>) -> Result<()> {
        // LLVM parses a number in text with the minimum bit width, and interprets it by the type's signedness.
        let width_of =
            |number: i64| if number < 0 { 65 - number.leading_ones() } else { (64 - number.leading_zeros()).max(1) };
        for field in [Field::Numerator, Field::Denominator] {
            let descriptor = self.words.len();
            self.words.push(0);
            let (count, bits) = self.push_wide(node.get(field), width_of)?;
            self.words[descriptor] = count << 32 | bits;
        }
        if encoding::FIXED_POINT_LOCATION.contains(self.enumerator.version) {
            for value in FIXED_POINT_LOCATION.map(|field| node.get(field)) {
                self.words.push(value.as_int().map_or_else(|| encode_reference(self.enumerator, value), Ok)?);
            }
        }
        Ok(())
    }
}

/// Returns the fields of the record for a location. This is a fast path, since most nodes are locations.
#[inline(always)]
pub(super) fn encode_location(enumerator: &ValueEnumerator<'_>, node: Node) -> Result<[u64; 8]> {
    let id = |node| enumerator.metadata_id(Item::Node(node));
    match enumerator.plain_location(node) {
        Some(plain) if !plain.has_atom() || PlainLocation::allows_atoms(enumerator.version) => Ok([
            plain.is_distinct.into(),
            plain.line.into(),
            plain.column.into(),
            id(plain.scope),
            plain.inlined_at.map_or(0, |location| id(location) + 1),
            0,
            plain.atom_group.into(),
            plain.atom_rank.into(),
        ]),
        _ => encode_unusual_location(enumerator, enumerator.node(node)),
    }
}

#[cold]
fn encode_unusual_location(enumerator: &ValueEnumerator<'_>, node: NodeView<'_>) -> Result<[u64; 8]> {
    if let Some((name, _)) = node.extras().next() {
        return Err(unknown_word(enumerator, name));
    }
    if node.kind() != NodeKind::Location {
        return Err(unencodable!("`!dbg` of an instruction expects a `DILocation`, found a `{}`", node.kind()));
    }
    let mut words = [node.is_distinct().into(), 0, 0, 0, 0, 0, 0, 0];
    for (row, value) in node.fields() {
        let word = match value {
            Metadata::Node(node) => enumerator.metadata_id(Item::Node(node)) + 1,
            Metadata::Int(number) => number,
            Metadata::Null => 0,
            _ => return Err(invalid_operand("a node or a number")),
        };
        match row.slot.and_then(|slot| words.get_mut(usize::from(slot))) {
            Some(target) if word == 0 || row.versions.contains(enumerator.version) => *target = word,
            _ => return Err(too_new(enumerator, node.kind(), row)),
        }
    }
    words[3] = words[3].checked_sub(1).ok_or_else(|| invalid_operand("a location's scope"))?;
    Ok(words)
}

/// Returns the id of `value` plus one, or 0 for null.
#[inline(always)]
fn encode_reference(enumerator: &ValueEnumerator<'_>, value: Metadata) -> Result<u64> {
    match (Item::from_metadata(value), value) {
        (Some(item), _) => Ok(enumerator.metadata_id(item) + 1),
        (_, Metadata::Null) => Ok(0),
        (_, Metadata::Word(word)) => Err(unknown_word(enumerator, word)),
        _ => Err(invalid_operand("a node, string or constant")),
    }
}

#[inline(always)]
fn encode_number(enumerator: &ValueEnumerator<'_>, value: Metadata) -> Result<u64> {
    match value {
        Metadata::Int(number) => Ok(number),
        Metadata::Word(word) => Err(unknown_word(enumerator, word)),
        _ => Err(invalid_operand("a number")),
    }
}

#[cold]
fn invalid_operand(expected: &str) -> WriteError {
    unencodable!("a metadata node has an operand of the wrong kind, expected {expected}")
}

#[cold]
fn unknown_word(enumerator: &ValueEnumerator<'_>, word: StringId) -> WriteError {
    unencodable!("`{}` has no known bitcode encoding; write text instead", enumerator.text(word))
}

#[cold]
fn too_new(enumerator: &ValueEnumerator<'_>, kind: NodeKind, row: &FieldRow) -> WriteError {
    unencodable!("in the bitcode of LLVM {}, a `{kind}` has no `{}`", enumerator.version, row.field.spelling())
}
