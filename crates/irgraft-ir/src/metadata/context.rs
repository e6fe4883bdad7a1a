//! The methods of [`Context`] that add, find and overwrite nodes.

use std::ops::Range;

use smallvec::SmallVec;

use super::{ADDED, DISTINCT, Metadata, NodeBuilder, NodeStore, NodeView, Position, count_bits, set_bits};
use crate::{Context, Field, FieldType, Node, NodeKind};

impl Context {
    /// Returns the contents of `node`.
    #[inline(always)]
    pub fn node(&self, node: Node) -> NodeView<'_> {
        NodeView::new(self, self.node_words(node))
    }

    /// Returns a slice that starts with the words of `node`.
    #[inline(always)]
    pub(super) fn node_words(&self, node: Node) -> &[u32] {
        self.id.check(node.module, "metadata node");
        let store = &self.nodes;
        match store.positions.get(node.index as usize) {
            Some(position) => &store.chunks[position.chunk()][position.offset as usize..],
            None => &store.added.get(node.index ^ ADDED)[..],
        }
    }

    /// Returns the kind of `node`. This is faster than [`node`](Self::node).
    #[inline(always)]
    pub fn node_kind(&self, node: Node) -> NodeKind {
        self.id.check(node.module, "metadata node");
        let header = match self.nodes.positions.get(node.index as usize) {
            Some(position) => position.chunk_and_kind,
            None => self.nodes.added.get(node.index ^ ADDED)[0],
        };
        NodeKind::ALL[header as u8 as usize]
    }

    /// Adds a node with the given contents. Unless it is distinct, an equal node that was added earlier is reused.
    pub fn add_node(&self, contents: &NodeBuilder) -> Node {
        let fields = set_bits(contents.present).map(|position| contents.fields[position]);
        let mut operands = fields.chain(contents.elements.iter().copied());
        if !operands.all(|operand| self.owns(operand)) || !contents.extras.iter().all(|&extra| self.owns(extra)) {
            return Node::INVALID;
        }
        let mut words = SmallVec::<u32, 32>::new();
        self.nodes.encode(contents, |word| words.push(word));
        self.add_encoded_node(&words)
    }

    pub(crate) fn add_encoded_node(&self, words: &[u32]) -> Node {
        let added = &self.nodes.added;
        let index =
            if words[0] & DISTINCT != 0 { added.push_distinct(words.into()) } else { added.intern_slice(words) };
        Node::new(ADDED | index, self.id)
    }

    /// Adds the tuple `!{elements...}`.
    pub fn tuple(&self, elements: impl IntoIterator<Item = impl Into<Metadata>>) -> Node {
        let mut contents = NodeBuilder::new(NodeKind::Tuple);
        contents.elements.extend(elements.into_iter().map(Into::into));
        self.add_node(&contents)
    }

    /// Returns `value`, a size or a bound as `ty` says, with an integer constant replaced by its number.
    ///
    /// LLVM ignores the type of such a constant, and its text has only the number.
    #[inline]
    #[doc(hidden)]
    pub fn fold_size_or_bound(&self, ty: FieldType, value: Metadata) -> Metadata {
        let number = value.as_const().and_then(|constant| match ty {
            FieldType::Size => self.unsigned_value(constant),
            FieldType::Bound => self.signed_value(constant).map(i64::cast_unsigned),
            _ => None,
        });
        number.map_or(value, Metadata::Int)
    }

    /// Replaces the contents of `node`, for all of its users.
    pub(crate) fn overwrite_node(&mut self, node: Node, contents: &NodeBuilder) {
        let mut words = Vec::new();
        self.nodes.encode(contents, |word| words.push(word));
        self.set_encoded_node(node, words.into());
    }

    pub(crate) fn set_encoded_node(&mut self, node: Node, words: Box<[u32]>) {
        let NodeStore { chunks, positions, added, .. } = &mut self.nodes;
        match (positions.get_mut(node.index as usize), chunks.len()) {
            (Some(position), count) => {
                *position = Position::new(count - 1, chunks[count - 1].len(), words[0] as u8);
                chunks[count - 1].extend(words);
            }
            (None, _) => *added.get_mut(node.index ^ ADDED) = words,
        }
    }

    /// Replaces the value of `field`, which must be present in `node`, in place.
    pub(crate) fn overwrite_field(&mut self, node: Node, field: Field, value: Metadata) {
        let view = self.node(node);
        let (kind, present) = (view.kind(), view.present());
        let bit = kind.position(field).map_or(0, |position| 1 << position);
        assert!(present & bit != 0, "only a field that is present has a word");
        let (word, NodeStore { chunks, positions, added, .. }) = (self.nodes.pack(value), &mut self.nodes);
        let words = match positions.get(node.index as usize) {
            Some(position) => &mut chunks[position.chunk()][position.offset as usize..],
            None => &mut added.get_mut(node.index ^ ADDED)[..],
        };
        words[2 + count_bits(present & (bit - 1))] = word;
    }

    /// Returns an exclusive upper bound on the [index](Self::node_index) of any node.
    #[doc(hidden)]
    pub fn node_count(&self) -> usize {
        self.nodes.positions.len() + self.nodes.added.len()
    }

    /// Returns a dense index for `node`, for side tables. It may differ between runs.
    #[inline]
    #[doc(hidden)]
    pub fn node_index(&self, node: Node) -> usize {
        if node.index & ADDED == 0 {
            node.index as usize
        } else {
            self.nodes.positions.len() + (node.index ^ ADDED) as usize
        }
    }

    /// Returns the node with the given [index](Self::node_index), or `None` if that index is unused.
    #[inline(always)]
    #[doc(hidden)]
    pub fn node_at(&self, index: usize) -> Option<Node> {
        match self.nodes.positions.get(index) {
            Some(position) => position.is_some().then(|| Node::new(index as u32, self.id)),
            None => Some(Node::new(ADDED | (index - self.nodes.positions.len()) as u32, self.id))
                .filter(|&node| !self.nodes.is_removed(node)),
        }
    }

    /// Calls `visit` with each node whose [index](Self::node_index) is in `indices`, and with its kind.
    #[inline(always)]
    #[doc(hidden)]
    pub fn visit_nodes(&self, indices: Range<usize>, mut visit: impl FnMut(Node, NodeKind)) {
        for index in indices {
            if let Some(node) = self.node_at(index) {
                visit(node, self.node_kind(node));
            }
        }
    }

    /// Iterates over all nodes, referenced or not, in an order that may differ between runs.
    pub fn all_nodes(&self) -> impl Iterator<Item = Node> {
        (0..self.node_count()).filter_map(|index| self.node_at(index))
    }

    /// Returns the subprogram that contains `scope`. For a location, `inlinedAt` is not followed.
    pub fn enclosing_subprogram(&self, scope: Node) -> Option<Node> {
        // The walk is bounded, because invalid input may contain a cycle.
        std::iter::successors(Some(scope), |&node| self.node(node).node(Field::Scope))
            .take(self.node_count())
            .find(|&node| self.node_kind(node) == NodeKind::Subprogram)
    }
}
