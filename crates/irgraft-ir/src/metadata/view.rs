//! Read access to the words of a node.

use bstr::BStr;
use smallvec::SmallVec;

use super::{
    DISTINCT, EXTRAS_SHIFT, FIELD_COUNT_SHIFT, Metadata, NodeBuilder, TAG_BITS, TAG_CONST, TAG_LARGE_INT, TAG_MASK,
    TAG_NODE, TAG_SMALL_INT, TAG_STRING, count_bits, set_bits,
};
use crate::{Const, Context, Field, FieldRow, IdMapper, MapIds, Node, NodeKind, StringId};

/// The contents of a [`Node`].
///
/// ```
/// # use irgraft::prelude::*;
/// use irgraft::ir::Field;
///
/// let module = irgraft::parse(r#"!files = !{!0}  !0 = !DIFile(filename: "app.c", directory: "/src")"#)?;
/// let file = module.node(module.named_nodes("files")[0]);
/// assert_eq!(file.text(Field::Filename).unwrap(), "app.c");
/// # Ok::<(), PassError>(())
/// ```
#[derive(Clone, Copy)]
pub struct NodeView<'m> {
    context: &'m Context,
    kind: NodeKind,
    header: u32,
    /// The mask of present fields.
    present: u32,
    /// The fields or elements, then the extras.
    words: &'m [u32],
}

impl<'m> NodeView<'m> {
    #[inline(always)]
    pub(super) fn new(context: &'m Context, words: &'m [u32]) -> Self {
        let (header, shape) = (words[0], words[1]);
        let kind = NodeKind::ALL[header as u8 as usize];
        let (present, len) = if kind.is_list() { (0, shape) } else { (shape, header >> FIELD_COUNT_SHIFT & 63) };
        let len = len as usize + 2 * (header >> EXTRAS_SHIFT) as usize;
        Self { context, kind, header, present, words: &words[2..2 + len] }
    }

    /// Returns the kind of the node.
    #[inline]
    pub fn kind(self) -> NodeKind {
        self.kind
    }

    /// Returns the context that owns the node.
    pub fn context(self) -> &'m Context {
        self.context
    }

    /// Returns whether the node is `distinct`: never merged with another node that has equal contents.
    #[inline]
    pub fn is_distinct(self) -> bool {
        self.header & DISTINCT != 0
    }

    /// Returns the mask of present [`NodeKind::fields`]. Their values are the first [operands](Self::operands).
    #[inline]
    #[doc(hidden)]
    pub fn present(self) -> u32 {
        self.present
    }

    /// Returns the field at `position` in [`NodeKind::fields`], if it is present.
    #[inline(always)]
    #[doc(hidden)]
    pub fn get_at(self, position: usize) -> Option<Metadata> {
        self.word_at(position).map(|word| self.context.nodes.unpack(word))
    }

    #[inline(always)]
    fn word_at(self, position: usize) -> Option<u32> {
        let bit = 1 << position;
        (self.present & bit != 0).then(|| self.words[count_bits(self.present & (bit - 1))])
    }

    /// Returns the word of `field`, which is that of `Null` if the node does not have it.
    #[inline(always)]
    fn get_word(self, field: Field) -> u32 {
        self.kind.position(field).and_then(|position| self.word_at(position)).unwrap_or(0)
    }

    /// Returns the value of `field`, or `Null` if it is absent or the node's kind has no such field.
    #[inline]
    pub fn get(self, field: Field) -> Metadata {
        self.context.nodes.unpack(self.get_word(field))
    }

    /// Returns the integer in `field`, or the field's default value if it is absent.
    #[inline]
    pub fn int(self, field: Field) -> u64 {
        let default = || self.kind.position(field).map_or(0, |position| self.kind.fields()[position].default.into());
        match self.get_word(field) {
            word if word & TAG_MASK == TAG_SMALL_INT => (word >> TAG_BITS).into(),
            word if word & TAG_MASK == TAG_LARGE_INT => *self.context.nodes.large_ints.get(word >> TAG_BITS),
            _ => default(),
        }
    }

    /// Returns the node that `field` references.
    #[inline(always)]
    pub fn node(self, field: Field) -> Option<Node> {
        let word = self.get_word(field);
        (word & TAG_MASK == TAG_NODE).then(|| Node::new(word >> TAG_BITS, self.context.id))
    }

    /// Returns the contents of the node that `field` references.
    #[inline(always)]
    pub fn follow(self, field: Field) -> Option<Self> {
        self.node(field).map(|node| self.context.node(node))
    }

    /// Returns the string in `field`.
    pub fn text(self, field: Field) -> Option<&'m BStr> {
        self.get(field).as_string().map(|text| self.context.text(text))
    }

    /// Iterates over the present fields and their values, in text order.
    pub fn entries(self) -> impl Iterator<Item = (Field, Metadata)> + Clone + 'm {
        self.fields().map(|(row, value)| (row.field, value))
    }

    /// Iterates over the definitions of the present fields and their values, in text order.
    #[inline]
    #[doc(hidden)]
    pub fn fields(self) -> impl Iterator<Item = (&'static FieldRow, Metadata)> + Clone + 'm {
        let rows = self.kind.fields();
        self.positioned().map(move |(position, value)| (&rows[position], value))
    }

    /// Iterates over the positions in [`NodeKind::fields`] of the present fields, and their values.
    #[inline]
    #[doc(hidden)]
    pub fn positioned(self) -> impl Iterator<Item = (usize, Metadata)> + Clone + 'm {
        set_bits(self.present).zip(self.unpack(self.words))
    }

    #[inline]
    fn unpack(self, words: &'m [u32]) -> impl ExactSizeIterator<Item = Metadata> + DoubleEndedIterator + Clone + 'm {
        words.iter().map(move |&word| self.context.nodes.unpack(word))
    }

    #[inline]
    fn split_extras(self) -> (&'m [u32], &'m [u32]) {
        self.words.split_at(self.words.len() - 2 * (self.header >> EXTRAS_SHIFT) as usize)
    }

    /// Calls `visit` with each field or element that is a node, a string or a constant, and with a field's position.
    #[inline(always)]
    #[doc(hidden)]
    pub fn visit_field_references(self, mut visit: impl FnMut(usize, Metadata)) {
        let (mut remaining, module) = (self.present, self.context.id);
        for &word in self.split_extras().0 {
            let (position, payload) = (remaining.trailing_zeros() as usize, word >> TAG_BITS);
            remaining &= remaining.wrapping_sub(1);
            let reference = match word & TAG_MASK {
                TAG_NODE => Metadata::Node(Node::new(payload, module)),
                TAG_STRING => Metadata::String(StringId::new(payload, module)),
                TAG_CONST => Metadata::Const(Const::new(payload, module)),
                _ => continue,
            };
            visit(position, reference);
        }
    }

    /// Iterates over the elements of a tuple or an expression.
    #[inline]
    pub fn elements(self) -> impl ExactSizeIterator<Item = Metadata> + DoubleEndedIterator + Clone + 'm {
        self.unpack(if self.kind.is_list() { self.split_extras().0 } else { &[] })
    }

    /// Returns element `index` of a tuple or an expression, or `Null` if `index` is out of range.
    pub fn element(self, index: usize) -> Metadata {
        let word = self.split_extras().0.get(index).filter(|_| self.kind.is_list());
        word.map_or(Metadata::Null, |&word| self.context.nodes.unpack(word))
    }

    /// Iterates over the names and values of the fields that irgraft does not know.
    #[inline]
    #[doc(hidden)]
    pub fn extras(self) -> impl ExactSizeIterator<Item = (StringId, Metadata)> + 'm {
        let (pairs, _) = self.split_extras().1.as_chunks();
        pairs.iter().map(move |&[name, value]| {
            (StringId::new(name >> TAG_BITS, self.context.id), self.context.nodes.unpack(value))
        })
    }

    /// Iterates over all operands: the fields or elements, then the names and values of unknown fields.
    #[inline]
    pub fn operands(self) -> impl ExactSizeIterator<Item = Metadata> + DoubleEndedIterator + Clone + 'm {
        self.unpack(self.words)
    }

    /// Iterates over the operands that are nodes.
    #[inline]
    pub fn children(self) -> impl DoubleEndedIterator<Item = Node> + Clone + 'm {
        self.words
            .iter()
            .filter(|&word| word & TAG_MASK == TAG_NODE)
            .map(move |word| Node::new(word >> TAG_BITS, self.context.id))
    }

    /// Encodes the node for `destination`, with each operand mapped by `mapper`.
    #[inline]
    pub(crate) fn encode_with_mapped_ids(self, destination: &Context, mapper: &mut impl IdMapper) -> SmallVec<u32, 32> {
        let shape = if self.kind.is_list() { self.elements().len() as u32 } else { self.present };
        let mut words = SmallVec::with_capacity(2 + self.words.len());
        words.extend([self.header, shape]);
        words.extend(self.words);
        for word in words[2..].iter_mut().filter(|word| **word & TAG_MASK != TAG_SMALL_INT) {
            *word = destination.nodes.pack(self.context.nodes.unpack(*word).with_mapped_ids(mapper));
        }
        words
    }

    /// Returns a mutable copy of the node's contents.
    pub fn to_builder(self) -> NodeBuilder {
        let mut contents = NodeBuilder::new(self.kind);
        (contents.distinct, contents.present) = (self.is_distinct(), self.present);
        for (position, value) in set_bits(self.present).zip(self.operands()) {
            contents.fields[position] = value;
        }
        contents.elements.extend(self.elements());
        contents.extras.extend(self.extras());
        contents
    }
}
