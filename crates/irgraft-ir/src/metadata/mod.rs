//! Metadata nodes, stored as flat words.
//!
//! A node is a header word, a word with its length or its mask of present fields, and one word for each operand. Nodes
//! from a reader stay in the chunks that its threads filled and are never hashed, since LLVM uniques them when it reads
//! the output. So do the nodes that an importer defers. All others are interned, so their identity never depends on
//! thread scheduling.

mod builder;
mod context;
mod location;
mod view;

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

pub use self::builder::NodeBuilder;
pub use self::location::PlainLocation;
pub use self::view::NodeView;
use crate::ids::ModuleId;
use crate::intern::Interner;
use crate::{Const, IdMapper, MapIds, Node, StringId};

/// Set in the index of a node that is not in a reader's chunk.
const ADDED: u32 = 1 << 27;

/// An operand of a node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metadata {
    /// `null`, or an absent field.
    #[default]
    Null,
    /// Another node.
    Node(Node),
    /// A string.
    String(StringId),
    /// A constant with its type, such as `i32 7`.
    Const(Const),
    /// An untyped integer in a debug-info field or expression. Signed values are sign-extended to 64 bits.
    Int(u64),
    /// An unknown keyword from a later LLVM version, such as `DW_LANG_New`, preserved as text.
    Word(StringId),
}

impl Metadata {
    /// Returns the node, if this operand is one.
    #[inline]
    pub fn as_node(self) -> Option<Node> {
        if let Self::Node(node) = self { Some(node) } else { None }
    }

    /// Returns the string, if this operand is one.
    #[inline]
    pub fn as_string(self) -> Option<StringId> {
        if let Self::String(text) = self { Some(text) } else { None }
    }

    /// Returns the constant, if this operand is one.
    #[inline]
    pub fn as_const(self) -> Option<Const> {
        if let Self::Const(constant) = self { Some(constant) } else { None }
    }

    /// Returns the untyped integer, if this operand is one.
    #[inline]
    pub fn as_int(self) -> Option<u64> {
        if let Self::Int(number) = self { Some(number) } else { None }
    }
}

impl MapIds for Metadata {
    #[inline]
    fn map_ids(&mut self, mapper: &mut impl IdMapper) {
        match self {
            Self::Null | Self::Int(_) => {}
            Self::Node(node) => node.map_ids(mapper),
            Self::String(string) | Self::Word(string) => string.map_ids(mapper),
            Self::Const(constant) => *constant = mapper.map_weak_const(*constant),
        }
    }
}

macro_rules! metadata_from {
    ($($source:ty => $variant:ident),*) => {$(
        impl From<$source> for Metadata {
            #[inline]
            fn from(source: $source) -> Self {
                Self::$variant(source)
            }
        }
    )*};
}
metadata_from!(Node => Node, StringId => String, Const => Const, u64 => Int);

impl<T: Into<Metadata>> From<Option<T>> for Metadata {
    #[inline]
    fn from(source: Option<T>) -> Self {
        source.map_or(Self::Null, Into::into)
    }
}

const TAG_BITS: u32 = 3;
const TAG_MASK: u32 = (1 << TAG_BITS) - 1;
const TAG_NODE: u32 = 1;
const TAG_STRING: u32 = 2;
const TAG_CONST: u32 = 3;
const TAG_SMALL_INT: u32 = 4;
const TAG_LARGE_INT: u32 = 5;
const TAG_WORD: u32 = 6;

const DISTINCT: u32 = 1 << 8;
/// The header caches the field count in six bits, because baseline x86-64 has no `popcnt`.
const FIELD_COUNT_SHIFT: u32 = 9;
const EXTRAS_SHIFT: u32 = 15;

/// The location of a node in a reader's chunks, and its kind, which many queries need alone. The default is no node.
#[derive(Clone, Copy, Default)]
pub(crate) struct Position {
    /// The node kind in the low byte, and the 1-based chunk index above it.
    chunk_and_kind: u32,
    offset: u32,
}

impl Position {
    #[inline]
    pub fn new(chunk: usize, offset: usize, kind: u8) -> Self {
        Self { chunk_and_kind: (chunk as u32 + 1) << 8 | u32::from(kind), offset: offset as u32 }
    }

    #[inline]
    pub fn is_some(self) -> bool {
        self.chunk_and_kind != 0
    }

    #[inline]
    fn chunk(self) -> usize {
        (self.chunk_and_kind >> 8) as usize - 1
    }
}

#[derive(Default)]
pub(crate) struct NodeStore {
    module: ModuleId,
    pub chunks: Vec<Vec<u32>>,
    pub positions: Vec<Position>,
    /// Whether the indices of read nodes are their numbers in the input text.
    pub keeps_numbers: bool,
    /// A removed node has no words.
    pub added: Interner<Box<[u32]>>,
    large_ints: Interner<u64>,
    /// The count of numbers after those of `positions` that importers have claimed and not yet committed.
    pub claimed_count: AtomicU32,
}

impl NodeStore {
    pub fn new(module: ModuleId) -> Self {
        Self { module, ..Self::default() }
    }

    pub fn clone_into_module(&self, module: ModuleId) -> Self {
        Self {
            module,
            chunks: self.chunks.clone(),
            positions: self.positions.clone(),
            keeps_numbers: self.keeps_numbers,
            added: self.added.clone_with(Box::clone),
            large_ints: self.large_ints.clone_with(u64::clone),
            claimed_count: AtomicU32::new(0),
        }
    }

    /// Claims `count` unused node numbers, for nodes that a chunk will define. Returns `None` if too few are left.
    pub fn claim_numbers(&self, count: u32) -> Option<Range<u32>> {
        let first = self.positions.len() as u32;
        let claim = |claimed: u32| (first + claimed + count <= ADDED).then_some(claimed + count);
        let start = first + self.claimed_count.try_update(Relaxed, Relaxed, claim).ok()?;
        Some(start..start + count)
    }

    /// Returns whether the encoded node `words` has an operand whose number is claimed and not yet committed.
    #[inline]
    pub fn has_claimed_child(&self, words: &[u32]) -> bool {
        words[2..].iter().any(|&word| word & TAG_MASK == TAG_NODE && self.is_claimed(word >> TAG_BITS))
    }

    /// Returns whether the node at `index` has a number that is claimed and not yet committed.
    #[inline]
    pub fn is_claimed(&self, index: u32) -> bool {
        (self.positions.len() as u32..ADDED).contains(&index)
    }

    /// Returns whether `node` has been removed. A node that a reader has yet to define has not.
    #[inline]
    pub fn is_removed(&self, node: Node) -> bool {
        match node.index & ADDED {
            0 => self.positions.get(node.index as usize).is_some_and(|position| !position.is_some()),
            _ => self.added.get(node.index ^ ADDED).is_empty(),
        }
    }

    /// Removes `node`, which no remaining item may reference.
    pub fn remove(&mut self, node: Node) {
        match self.positions.get_mut(node.index as usize) {
            Some(position) => *position = Position::default(),
            None => *self.added.get_mut(node.index ^ ADDED) = Box::default(),
        }
    }

    #[inline(always)]
    fn pack(&self, operand: Metadata) -> u32 {
        let (tag, payload) = match operand {
            Metadata::Null => (0, 0),
            Metadata::Node(node) => (TAG_NODE, node.index),
            Metadata::String(text) => (TAG_STRING, text.index),
            Metadata::Const(constant) => (TAG_CONST, constant.index),
            Metadata::Int(number) if number < 1 << (32 - TAG_BITS) => (TAG_SMALL_INT, number as u32),
            Metadata::Int(number) => (TAG_LARGE_INT, self.intern_large(number)),
            Metadata::Word(text) => (TAG_WORD, text.index),
        };
        payload << TAG_BITS | tag
    }

    #[cold]
    fn intern_large(&self, number: u64) -> u32 {
        self.large_ints.intern(number, |&known| known == number, || number)
    }

    #[inline(always)]
    fn unpack(&self, word: u32) -> Metadata {
        let payload = word >> TAG_BITS;
        match word & TAG_MASK {
            TAG_NODE => Metadata::Node(Node::new(payload, self.module)),
            TAG_STRING => Metadata::String(StringId::new(payload, self.module)),
            TAG_CONST => Metadata::Const(Const::new(payload, self.module)),
            TAG_SMALL_INT => Metadata::Int(payload.into()),
            TAG_LARGE_INT => Metadata::Int(*self.large_ints.get(payload)),
            TAG_WORD => Metadata::Word(StringId::new(payload, self.module)),
            _ => Metadata::Null,
        }
    }

    /// Calls `push` with each word of the node `contents`.
    #[inline]
    pub fn encode(&self, contents: &NodeBuilder, mut push: impl FnMut(u32)) {
        let header = contents.kind as u32 | if contents.distinct { DISTINCT } else { 0 };
        let counts =
            (count_bits(contents.present) as u32) << FIELD_COUNT_SHIFT | (contents.extras.len() as u32) << EXTRAS_SHIFT;
        push(header | counts);
        push(if contents.kind.is_list() { contents.elements.len() as u32 } else { contents.present });
        for position in set_bits(contents.present) {
            push(self.pack(contents.fields[position]));
        }
        for &element in &contents.elements {
            push(self.pack(element));
        }
        for &(name, value) in &contents.extras {
            push(self.pack(name.into()));
            push(self.pack(value));
        }
    }
}

/// Returns the number of set bits of `mask`. Baseline x86-64 has no instruction for that, and most masks are short.
#[inline(always)]
fn count_bits(mask: u32) -> usize {
    const COUNTS: [u8; 256] = {
        let (mut counts, mut byte) = ([0; 256], 0);
        while byte < counts.len() {
            counts[byte] = byte.count_ones() as u8;
            byte += 1;
        }
        counts
    };
    let count = |shift: u32| usize::from(COUNTS[usize::from((mask >> shift) as u8)]);
    count(0) + count(8) + if mask >> 16 == 0 { 0 } else { count(16) + count(24) }
}

#[inline]
fn set_bits(mut mask: u32) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let position = std::num::NonZeroU32::new(mask)?.trailing_zeros() as usize;
        mask &= mask - 1;
        Some(position)
    })
}
