//! Direct access to the words of ordinary locations, which are most of the nodes of a module with debug info.

use super::{DISTINCT, EXTRAS_SHIFT, FIELD_COUNT_SHIFT, TAG_BITS, TAG_MASK, TAG_NODE, TAG_SMALL_INT};
use crate::{Context, Field, LlvmVersion, Node, NodeBuilder, NodeKind};

// The bits of the fields in a location's mask.
const LINE: u32 = 1 << 0;
const COLUMN: u32 = 1 << 1;
const SCOPE: u32 = 1 << 2;
const INLINED_AT: u32 = 1 << 3;
const ATOM_GROUP: u32 = 1 << 5;
const ATOM_RANK: u32 = 1 << 6;

/// A `DILocation` that has only these fields, each with a value of its type. An absent number is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct PlainLocation {
    pub is_distinct: bool,
    /// At most [`MAX_NUMBER`](Self::MAX_NUMBER), as is `atom_group`.
    pub line: u32,
    pub column: u16,
    pub scope: Node,
    pub inlined_at: Option<Node>,
    pub atom_group: u32,
    pub atom_rank: u8,
}

impl PlainLocation {
    /// The largest number that one word of a node stores.
    pub const MAX_NUMBER: u32 = u32::MAX >> TAG_BITS;

    /// Returns whether it has a field of an atom.
    #[inline]
    pub fn has_atom(self) -> bool {
        self.atom_group != 0 || self.atom_rank != 0
    }

    /// Returns whether `version` has the fields of atoms.
    #[inline]
    pub fn allows_atoms(version: LlvmVersion) -> bool {
        NodeKind::Location.fields()[ATOM_GROUP.ilog2() as usize].versions.contains(version)
    }

    /// Returns the words of the node, and how many of them it uses.
    #[inline(always)]
    pub(crate) fn encode(self) -> ([u32; 8], usize) {
        let (mut words, mut len, mut present) = ([0; 8], 2, 0);
        let mut push = |field: u32, is_present: bool, word: u32| {
            words[len % 8] = word;
            len += usize::from(is_present);
            present |= if is_present { field } else { 0 };
        };
        let (number, node) =
            (|value: u32| value << TAG_BITS | TAG_SMALL_INT, |index: u32| index << TAG_BITS | TAG_NODE);
        push(LINE, self.line != 0, number(self.line));
        push(COLUMN, self.column != 0, number(self.column.into()));
        push(SCOPE, true, node(self.scope.index));
        push(INLINED_AT, self.inlined_at.is_some(), self.inlined_at.map_or(0, |location| node(location.index)));
        if self.has_atom() {
            push(ATOM_GROUP, self.atom_group != 0, number(self.atom_group));
            push(ATOM_RANK, self.atom_rank != 0, number(self.atom_rank.into()));
        }
        let distinct = if self.is_distinct { DISTINCT } else { 0 };
        words[0] = NodeKind::Location as u32 | distinct | (len as u32 - 2) << FIELD_COUNT_SHIFT;
        words[1] = present;
        (words, len)
    }
}

impl Context {
    /// Adds the location of `line` in `scope`, which must belong to this module.
    #[doc(hidden)]
    pub fn add_line_location(&self, scope: Node, line: u64) -> Node {
        let Some(line) = u32::try_from(line).ok().filter(|&line| line <= PlainLocation::MAX_NUMBER) else {
            return self.add_node(NodeBuilder::new(NodeKind::Location).set(Field::Line, line).set(Field::Scope, scope));
        };
        let location =
            PlainLocation { is_distinct: false, line, column: 0, scope, inlined_at: None, atom_group: 0, atom_rank: 0 };
        let (words, len) = location.encode();
        self.add_encoded_node(&words[..len])
    }

    /// Returns the fields of `node`, if it is a [`PlainLocation`]. This is several times as fast as [`node`](Self::node).
    #[inline(always)]
    #[doc(hidden)]
    pub fn plain_location(&self, node: Node) -> Option<PlainLocation> {
        let (&[header, present], mut words) = self.node_words(node).split_first_chunk()?;
        let optional = LINE | COLUMN | INLINED_AT | ATOM_GROUP | ATOM_RANK;
        if header & (u32::MAX << EXTRAS_SHIFT | 0xff) != NodeKind::Location as u32 || present & !optional != SCOPE {
            return None;
        }
        let mut take = |field: u32, tag: u32| match present & field {
            0 => Some(0),
            _ => words.split_off_first().filter(|&word| word & TAG_MASK == tag).map(|word| word >> TAG_BITS),
        };
        Some(PlainLocation {
            is_distinct: header & DISTINCT != 0,
            line: take(LINE, TAG_SMALL_INT)?,
            column: take(COLUMN, TAG_SMALL_INT)?.try_into().ok()?,
            scope: Node::new(take(SCOPE, TAG_NODE)?, self.id),
            inlined_at: (present & INLINED_AT != 0).then_some(Node::new(take(INLINED_AT, TAG_NODE)?, self.id)),
            atom_group: take(ATOM_GROUP, TAG_SMALL_INT)?,
            atom_rank: take(ATOM_RANK, TAG_SMALL_INT)?.try_into().ok()?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Metadata, Module};

    #[test]
    fn plain_location_has_the_general_encoding() {
        let module = Module::default();
        let [scope, caller] = [0, 1].map(|number| module.tuple([module.i32(number)]));
        for present in 0..64 {
            let number = |bit: u32, value: u32| if present & 1 << bit == 0 { 0 } else { value };
            let location = PlainLocation {
                is_distinct: number(0, 1) != 0,
                line: number(1, PlainLocation::MAX_NUMBER),
                column: number(2, 0xffff) as u16,
                scope,
                inlined_at: (number(3, 1) != 0).then_some(caller),
                atom_group: number(4, 7),
                atom_rank: number(5, 255) as u8,
            };
            let mut builder = NodeBuilder::new(NodeKind::Location);
            builder.distinct(location.is_distinct).set(Field::Scope, scope);
            location.inlined_at.inspect(|&caller| _ = builder.set(Field::InlinedAt, caller));
            let numbers = [location.line, location.column.into(), location.atom_group, location.atom_rank.into()];
            for (field, value) in
                [Field::Line, Field::Column, Field::AtomGroup, Field::AtomRank].into_iter().zip(numbers)
            {
                if value != 0 {
                    builder.set(field, u64::from(value));
                }
            }
            let (node, (words, len)) = (module.add_node(&builder), location.encode());
            assert_eq!(module.node_words(node), &words[..len]);
            assert_eq!(module.plain_location(node), Some(location));

            let unusual = [
                (Field::Line, Metadata::Int(1 << 29)),
                (Field::Column, Metadata::Int(1 << 16)),
                (Field::Scope, Metadata::Null),
                (Field::InlinedAt, Metadata::Int(1)),
                (Field::IsImplicitCode, Metadata::Int(1)),
                (Field::AtomRank, Metadata::Int(256)),
            ];
            for (field, value) in unusual {
                assert_eq!(module.plain_location(module.add_node(builder.clone().set(field, value))), None);
            }
        }
    }
}
