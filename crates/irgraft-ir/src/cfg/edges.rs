//! A function's control-flow edges, copied into one compact vector before a traversal.
//!
//! A traversal loads terminators one after another. Copying issues the loads independently, so their cache misses,
//! which dominate the cost, overlap.

use crate::Function;

/// The start offset of each block's successors, then the end offset, then the successors.
pub(super) struct Edges(Vec<u32>);

impl Edges {
    pub fn new(function: Function<'_>) -> Self {
        let (body, count) = (function.body, function.block_count());
        let terminator = |index: usize| {
            body.insts.get(body.blocks[index].insts.last as usize).filter(|last| last.opcode.is_terminator())
        };
        let operands: smallvec::SmallVec<_, 32> =
            (0..count).map(|index| terminator(index).map_or(&[][..], |last| &body.operands[last.slots()])).collect();
        let mut words = vec![0; count + 2 + operands.iter().map(|slots| slots.len()).sum::<usize>()];
        let mut end = count + 1;
        for (index, slots) in operands.iter().enumerate() {
            words[index] = end as u32;
            for slot in *slots {
                // Stored unconditionally, which avoids an unpredictable branch.
                let target = body.unpack(*slot).as_block();
                words[end] = target.map_or(0, |block| block.index);
                end += usize::from(target.is_some());
            }
        }
        words[count] = end as u32;
        Self(words)
    }

    #[inline]
    pub fn from(&self, block: u32) -> impl Iterator<Item = u32> {
        self.0[self.0[block as usize] as usize..self.0[block as usize + 1] as usize].iter().copied()
    }
}
