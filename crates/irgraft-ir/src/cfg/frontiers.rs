//! Dominance frontiers, by Cooper, Harvey and Kennedy's walk up the tree from each edge.

use rustc_hash::FxHashSet;

use super::DominatorTree;
use super::lists::BlockLists;
use crate::{Block, Function};

/// The dominance frontier of each block. See [`DominatorTree::frontiers`].
#[derive(Clone, Debug)]
pub struct Frontiers(BlockLists);

impl DominatorTree {
    /// Computes the dominance frontiers of `function`, which must be unchanged since this tree was computed.
    ///
    /// For a post-dominator tree, the frontier of a block is the set of blocks on which it is control dependent.
    pub fn frontiers(&self, function: Function<'_>) -> Frontiers {
        let mut pairs = Vec::new();
        let mut last_added = vec![None; function.block_count()];
        let mut add_edge = |from: Block, to: Block| {
            for block in self.ancestors(from).take_while(|&block| !self.strictly_dominates(block, to)) {
                if last_added[block.index()].replace(to) == Some(to) {
                    break;
                }
                pairs.push((block, to));
            }
        };
        let predecessors = (!self.is_post).then(|| function.all_predecessors());
        for to in function.blocks() {
            match &predecessors {
                Some(all) => {
                    all.of(to).iter().filter(|&&from| self.contains(from)).for_each(|&from| add_edge(from, to))
                }
                None => function.successors(to).for_each(|from| add_edge(from, to)),
            }
        }
        Frontiers(BlockLists::new(function.block_count(), &pairs))
    }
}

impl Frontiers {
    /// Returns the dominance frontier of `block`, in layout order.
    #[inline]
    pub fn of(&self, block: Block) -> &[Block] {
        self.0.of(block.index())
    }

    /// Returns the iterated dominance frontier of `blocks`: where a variable assigned in `blocks` needs a phi.
    pub fn iterated(&self, blocks: impl IntoIterator<Item = Block>) -> Vec<Block> {
        let mut worklist: Vec<_> = blocks.into_iter().collect();
        let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
        while let Some(block) = worklist.pop() {
            for &next in self.of(block).iter().filter(|&&next| seen.insert(next)) {
                found.push(next);
                worklist.push(next);
            }
        }
        found
    }
}
