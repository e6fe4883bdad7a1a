//! A list of blocks for each block, all in one vector.

use crate::{Block, Function};

#[derive(Clone, Debug)]
pub(super) struct BlockLists {
    /// The start offset of each block's list, then the end offset of the last.
    starts: Vec<u32>,
    items: Vec<Block>,
}

impl BlockLists {
    /// Groups `pairs` by their first element, preserving their order.
    pub fn new(block_count: usize, pairs: &[(Block, Block)]) -> Self {
        let mut starts = vec![0; block_count + 1];
        for (key, _) in pairs {
            starts[key.index()] += 1;
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut items: Vec<_> = pairs.iter().map(|pair| pair.1).collect();
        for &(key, item) in pairs.iter().rev() {
            starts[key.index()] -= 1;
            items[starts[key.index()] as usize] = item;
        }
        Self { starts, items }
    }

    /// Returns the list of the block with index `block`, which is empty for a block newer than the table.
    #[inline]
    pub fn of(&self, block: usize) -> &[Block] {
        match self.starts.get(block..block + 2) {
            Some(&[start, end]) => &self.items[start as usize..end as usize],
            _ => &[],
        }
    }
}

/// The predecessors of all of a function's blocks. See [`Function::all_predecessors`].
#[derive(Clone, Debug)]
pub struct Predecessors(pub(super) BlockLists);

impl Predecessors {
    /// Returns the predecessors of `block` in layout order, once for each edge.
    #[inline]
    pub fn of(&self, block: Block) -> &[Block] {
        self.0.of(block.index())
    }
}

impl Function<'_> {
    /// Computes the predecessors of every block. Unlike [`predecessors`](Self::predecessors), this reads only
    /// terminators and does not build the use lists.
    pub fn all_predecessors(self) -> Predecessors {
        let mut edges = Vec::with_capacity(2 * (self.block_count() - 1));
        for from in self.blocks() {
            edges.extend(self.successors(from).map(|to| (to, from)));
        }
        Predecessors(BlockLists::new(self.block_count(), &edges))
    }
}
