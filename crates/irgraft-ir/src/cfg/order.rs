//! Depth-first orders of the reachable blocks.

use super::edges::Edges;
use crate::{Block, Function};

impl Function<'_> {
    /// Returns the reachable blocks in depth-first preorder.
    pub fn depth_first(self) -> impl DoubleEndedIterator<Item = Block> + ExactSizeIterator + Clone + use<> {
        let mut order = Vec::with_capacity(self.block_count());
        self.search(|block| order.push(block), |_| ());
        order.into_iter()
    }

    /// Returns the reachable blocks in postorder: each after its successors, except along back edges.
    pub fn post_order(self) -> impl DoubleEndedIterator<Item = Block> + ExactSizeIterator + Clone + use<> {
        let mut order = Vec::with_capacity(self.block_count());
        self.search(|_| (), |block| order.push(block));
        order.into_iter()
    }

    /// Returns the reachable blocks in reverse postorder: each after its predecessors, except along back edges.
    ///
    /// In this order a definition precedes all its uses other than those in phis.
    pub fn reverse_post_order(self) -> impl DoubleEndedIterator<Item = Block> + ExactSizeIterator + Clone + use<> {
        self.post_order().rev()
    }

    #[inline]
    fn search(self, mut enter: impl FnMut(Block), mut leave: impl FnMut(Block)) {
        let entry = self.entry();
        enter(entry);
        if self.block_count() == 1 {
            return leave(entry);
        }
        let edges = Edges::new(self);
        let mut seen = vec![false; self.block_count()];
        let mut path = Vec::with_capacity(self.block_count());
        seen[entry.index()] = true;
        path.push((entry.index, edges.from(entry.index)));
        while let Some((block, successors)) = path.last_mut() {
            if let Some(next) = successors.find(|&next| !seen[next as usize]) {
                seen[next as usize] = true;
                enter(self.body.block(next));
                path.push((next, edges.from(next)));
            } else {
                leave(self.body.block(*block));
                path.pop();
            }
        }
    }
}
