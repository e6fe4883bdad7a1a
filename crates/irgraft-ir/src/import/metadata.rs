//! Importing metadata graphs, which may be arbitrarily deep and may have cycles.
//!
//! Uniqued nodes are imported in post-order and interned, so equal nodes from any number of sources merge. A distinct
//! node gets its id at once and its contents later, and so does a uniqued node that is reached from its own operands.

use smallvec::SmallVec;

use super::{ImportHooks, Importer, NodeMapping};
use crate::{Node, NodeBuilder, NodeKind, NodeView, raw};

#[derive(Clone, Copy)]
pub(super) enum NodeState {
    /// The operands of the node are being imported.
    InProgress,
    Imported(Node),
}

/// The count of node numbers that an importer claims at a time.
const NODE_NUMBER_BATCH_SIZE: u32 = 64;

impl<'m, H: ImportHooks> Importer<'m, H> {
    /// Stores distinct nodes, and the nodes that reach them, in a chunk as a reader does, which is faster and smaller.
    /// No other source can have a node that equals one of those. They cannot be read until the import is committed.
    ///
    /// This has no effect on a destination whose node numbers are visible in text.
    #[doc(hidden)]
    #[must_use]
    pub fn defer_nodes(self) -> Self {
        Self { spare_numbers: (!self.destination.nodes.keeps_numbers).then_some(0..0), ..self }
    }

    /// Returns the id for a deferred node, or `None` if nodes are not deferred.
    #[inline]
    fn claim_node(&mut self) -> Option<Node> {
        let numbers = self.spare_numbers.as_mut()?;
        if numbers.start == numbers.end {
            *numbers = self.destination.nodes.claim_numbers(NODE_NUMBER_BATCH_SIZE)?;
        }
        numbers.next().map(|number| raw::numbered_node(self.destination, number))
    }

    /// Returns a new id for a node that this importer will [define](Self::define_node).
    fn reserve_own_node(&mut self) -> Node {
        self.claim_node().unwrap_or_else(|| self.reserve_node())
    }

    #[inline]
    fn define_node(&mut self, reserved: Node, words: &[u32]) {
        match self.destination.nodes.is_claimed(reserved.index) {
            true => self.imported.chunk.push_encoded(reserved, words),
            false => self.imported.nodes.push((reserved, words.into())),
        }
    }

    /// Makes `image`, a node of the destination, the image of `node`.
    pub fn bind_node(&mut self, node: Node, image: Node) {
        self.nodes.insert(self.source.node_index(node), NodeState::Imported(image));
    }

    /// Adds an empty node to the destination, to be filled by [`import_node_contents`](Self::import_node_contents).
    pub fn reserve_node(&self) -> Node {
        self.destination.add_node(NodeBuilder::new(NodeKind::Tuple).distinct(true))
    }

    /// Queues the contents of `node` for import into `reserved`, a node of the destination.
    pub fn import_node_contents(&mut self, node: Node, reserved: Node) {
        self.node_queue.push((node, reserved));
    }

    /// Returns the image of `node`. Until the import is committed, the image of a distinct node is empty, and a
    /// [deferred](Self::defer_nodes) image cannot be read.
    #[inline]
    pub fn import_node(&mut self, node: Node) -> Node {
        self.source.id.check(node.module, "metadata node");
        self.find_node(node).unwrap_or_else(|| self.import_node_graph(node))
    }

    #[inline]
    fn find_node(&self, node: Node) -> Option<Node> {
        match self.nodes.get(self.source.node_index(node))? {
            NodeState::Imported(image) => Some(image),
            NodeState::InProgress => None,
        }
    }

    fn import_node_graph(&mut self, root: Node) -> Node {
        let (mut stack, mut next) = (SmallVec::<_, 4>::new(), Some(root));
        loop {
            if let Some(node) = next
                && let Some(contents) = self.enter_node(node)
            {
                match contents.children().all(|child| self.find_node(child).is_some()) {
                    true => self.leave_node(node, contents),
                    false => stack.push((node, contents, contents.children())),
                }
            }
            let Some((node, contents, children)) = stack.last_mut() else {
                return self.find_node(root).expect("the traversal imports its root");
            };
            next = children.next();
            if next.is_none() {
                self.leave_node(*node, *contents);
                stack.pop();
            }
        }
    }

    /// Gives `node` its image, or else returns the contents whose operands must be imported first.
    fn enter_node(&mut self, node: Node) -> Option<NodeView<'m>> {
        let (source, index) = (self.source, self.source.node_index(node));
        let image = match self.nodes.get(index) {
            Some(NodeState::Imported(_)) => return None,
            Some(NodeState::InProgress) => self.reserve_own_node(),
            None => match H::import_node(self, node) {
                NodeMapping::Bind(image) => image,
                NodeMapping::Copy(contents) if source.node(contents).is_distinct() => {
                    let reserved = self.reserve_own_node();
                    self.import_node_contents(contents, reserved);
                    reserved
                }
                NodeMapping::Copy(contents) => {
                    self.nodes.insert(index, NodeState::InProgress);
                    return Some(source.node(contents));
                }
            },
        };
        self.bind_node(node, image);
        None
    }

    fn leave_node(&mut self, node: Node, contents: NodeView<'m>) {
        let destination = self.destination;
        let words = contents.encode_with_mapped_ids(destination, self);
        if let Some(reserved) = self.find_node(node) {
            self.define_node(reserved, &words);
        } else if destination.nodes.has_claimed_child(&words) {
            let image = self.reserve_own_node();
            self.define_node(image, &words);
            self.bind_node(node, image);
        } else {
            self.bind_node(node, destination.add_encoded_node(&words));
        }
    }

    /// Imports the contents of the queued nodes, and returns whether there were any.
    pub(super) fn import_queued_nodes(&mut self) -> bool {
        let (destination, has_work) = (self.destination, !self.node_queue.is_empty());
        while let Some((node, reserved)) = self.node_queue.pop() {
            let words = self.source.node(node).encode_with_mapped_ids(destination, self);
            self.define_node(reserved, &words);
        }
        has_work
    }
}
