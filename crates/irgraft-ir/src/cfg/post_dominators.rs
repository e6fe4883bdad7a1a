//! Post-dominators: the dominators of the reversed graph, rooted at a virtual exit.

use super::idom::immediate_dominators;
use super::{DominatorTree, Predecessors};
use crate::{Block, Function};

/// How many times the searches for infinite loops may traverse the function before they share their visited set.
const MAX_TRAVERSALS: usize = 16;

impl Function<'_> {
    /// Computes the post-dominator tree.
    ///
    /// An infinite loop is treated as exiting from one of its blocks, the same block that LLVM selects.
    pub fn post_dominators(self) -> DominatorTree {
        let predecessors = self.all_predecessors();
        let (exits, exit) = (exits(self, &predecessors), self.block_count());
        let sources = |vertex: u32| if vertex as usize == exit { &exits } else { predecessors.0.of(vertex as usize) };
        let edges_from = |vertex| sources(vertex).iter().map(|block| block.index);
        DominatorTree::new(self, &immediate_dominators(exit + 1, exit as u32, edges_from), true)
    }
}

/// Returns the blocks with no successor, and one block of each infinite loop.
fn exits(function: Function<'_>, predecessors: &Predecessors) -> Vec<Block> {
    let mut exits: Vec<_> = function.blocks().filter(|&block| function.successors(block).next().is_none()).collect();
    let mut leads_to_end = vec![false; function.block_count()];
    for &end in &exits {
        mark_backwards(predecessors, end, &mut leads_to_end);
    }
    if function.blocks().all(|block| leads_to_end[block.index()]) {
        return exits;
    }
    let (mut leads_to_candidate, mut candidates) = (leads_to_end.clone(), Vec::new());
    let mut search = FarthestSearch::new(function);
    for block in function.blocks() {
        if !leads_to_candidate[block.index()] {
            let candidate = search.farthest_from(block);
            mark_backwards(predecessors, candidate, &mut leads_to_candidate);
            candidates.push(candidate);
        }
    }
    // A candidate can reach only later candidates, and is not an exit if it does.
    exits.extend(candidates.into_iter().rev().filter(|&block| mark_backwards(predecessors, block, &mut leads_to_end)));
    exits
}

/// Marks every block that reaches `start`, and returns whether `start` was unmarked.
fn mark_backwards(predecessors: &Predecessors, start: Block, marks: &mut [bool]) -> bool {
    let mut mark = |block: &Block| !std::mem::replace(&mut marks[block.index()], true);
    if !mark(&start) {
        return false;
    }
    let mut worklist = vec![start];
    while let Some(block) = worklist.pop() {
        worklist.extend(predecessors.of(block).iter().copied().filter(&mut mark));
    }
    true
}

/// Depth-first searches that visit successors in reverse layout order, so that operand order does not matter.
struct FarthestSearch<'m> {
    function: Function<'m>,
    positions: Vec<usize>,
    /// The last round that visited each block.
    seen: Vec<u32>,
    round: u32,
    steps: usize,
}

impl<'m> FarthestSearch<'m> {
    fn new(function: Function<'m>) -> Self {
        let mut positions = vec![0; function.block_count()];
        for (position, block) in function.blocks().enumerate() {
            positions[block.index()] = position;
        }
        Self { function, positions, seen: vec![0; function.block_count()], round: 0, steps: 0 }
    }

    fn farthest_from(&mut self, start: Block) -> Block {
        self.round += u32::from(self.steps < MAX_TRAVERSALS * self.seen.len());
        let (mut last, mut worklist) = (start, vec![start]);
        while let Some(block) = worklist.pop() {
            if std::mem::replace(&mut self.seen[block.index()], self.round) != self.round {
                let older = worklist.len();
                worklist.extend(self.function.successors(block));
                worklist[older..].sort_unstable_by_key(|next| self.positions[next.index()]);
                (last, self.steps) = (block, self.steps + 1);
            }
        }
        last
    }
}
