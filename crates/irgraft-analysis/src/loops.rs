//! Natural loops.

use irgraft_ir::{Block, DominatorTree, Function};
use rustc_hash::FxHashSet;

/// The natural loops of a function, as a forest. An irreducible cycle, which has several entry blocks, is not a loop.
///
/// This is a snapshot that borrows nothing, so the function can be edited while it is in use.
///
/// ```
/// # use irgraft::prelude::*;
/// let module = irgraft::parse(
///     "define void @f(i1 %c) {
///      entry: br label %again
///      again: br i1 %c, label %again, label %done
///      done:  ret void
///      }",
/// )?;
/// let function = module.functions().next().unwrap();
/// let loops = irgraft::analysis::Loops::new(function, &function.dominators());
/// assert_eq!(function.blocks().map(|block| loops.depth(block)).collect::<Vec<_>>(), [0, 1, 0]);
/// # Ok::<(), PassError>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "LoopInfo")]
pub struct Loops {
    /// Each loop precedes its subloops.
    loops: Vec<LoopData>,
    /// The innermost loop of each block, indexed by block.
    innermost: Vec<Option<u32>>,
    /// Each loop's blocks are a contiguous range that starts with its header and contains the ranges of its subloops.
    blocks: Vec<Block>,
}

#[derive(Clone, Debug)]
struct LoopData {
    parent: Option<u32>,
    children: Vec<u32>,
    depth: u32,
    start: usize,
    len: usize,
}

/// One of a function's [`Loops`].
#[derive(Clone, Copy)]
pub struct Loop<'a> {
    forest: &'a Loops,
    index: u32,
}

/// A loop in discovery order, in which subloops come first.
struct DiscoveredLoop {
    header: Block,
    parent: Option<u32>,
    /// The union-find parent: an enclosing loop, or the loop itself.
    outer: u32,
    len: usize,
}

impl Loops {
    /// Computes the loops of `function` from its [`dominators`](Function::dominators).
    pub fn new(function: Function<'_>, dominators: &DominatorTree) -> Self {
        let (found, mut innermost) = discover_loops(function, dominators);
        let reverse_index = |index: u32| found.len() as u32 - 1 - index;
        innermost.iter_mut().flatten().for_each(|index| *index = reverse_index(*index));

        // A loop's own blocks fill its range from the front, and its subloops from the back.
        let (mut loops, mut free, mut total) = (Vec::<LoopData>::new(), Vec::<std::ops::Range<usize>>::new(), 0);
        for &DiscoveredLoop { parent, len, .. } in found.iter().rev() {
            let (parent, index) = (parent.map(reverse_index), loops.len() as u32);
            let (start, depth) = if let Some(parent) = parent {
                loops[parent as usize].children.push(index);
                free[parent as usize].end -= len;
                (free[parent as usize].end, loops[parent as usize].depth + 1)
            } else {
                total += len;
                (total - len, 1)
            };
            loops.push(LoopData { parent, children: Vec::new(), depth, start, len });
            free.push(start..start + len);
        }
        let mut blocks = vec![function.entry(); total];
        for block in dominators.preorder() {
            if let Some(slot) = innermost[block.index()].and_then(|index| free[index as usize].next()) {
                blocks[slot] = block;
            }
        }
        Self { loops, innermost, blocks }
    }

    /// Returns every loop, each before its subloops.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Loop<'_>> + ExactSizeIterator + Clone {
        (0..self.loops.len() as u32).map(|index| Loop { forest: self, index })
    }

    /// Returns the top-level loops.
    pub fn outermost(&self) -> impl Iterator<Item = Loop<'_>> + Clone {
        self.iter().filter(|candidate| candidate.parent().is_none())
    }

    /// Returns the innermost loop that contains `block`.
    #[doc(alias = "getLoopFor")]
    pub fn innermost_loop(&self, block: Block) -> Option<Loop<'_>> {
        Some(Loop { forest: self, index: (*self.innermost.get(block.index())?)? })
    }

    /// Returns the number of loops that contain `block`.
    pub fn depth(&self, block: Block) -> u32 {
        self.innermost_loop(block).map_or(0, Loop::depth)
    }
}

/// Discovers loops by walking backwards from each header's latches, inner headers first, skipping known subloops.
fn discover_loops(function: Function<'_>, dominators: &DominatorTree) -> (Vec<DiscoveredLoop>, Vec<Option<u32>>) {
    let predecessors = function.all_predecessors();
    let reachable_predecessors = |block| predecessors.of(block).iter().filter(|&&from| dominators.contains(from));
    let (mut found, mut innermost, mut worklist) = (Vec::new(), vec![None; function.block_count()], Vec::new());
    for header in dominators.preorder().rev() {
        worklist.extend(reachable_predecessors(header).copied().filter(|&from| dominators.dominates(header, from)));
        if worklist.is_empty() {
            continue;
        }
        let index = found.len() as u32;
        found.push(DiscoveredLoop { header, parent: None, outer: index, len: 1 });
        innermost[header.index()] = Some(index);
        while let Some(block) = worklist.pop() {
            let (entered_at, len) = match innermost[block.index()].map(|inner| find_outermost(&mut found, inner)) {
                Some(inner) if inner == index => continue,
                Some(inner) => {
                    let inner = &mut found[inner as usize];
                    (inner.parent, inner.outer) = (Some(index), index);
                    (inner.header, inner.len)
                }
                None => {
                    innermost[block.index()] = Some(index);
                    (block, 1)
                }
            };
            found[index as usize].len += len;
            worklist.extend(reachable_predecessors(entered_at));
        }
    }
    (found, innermost)
}

fn find_outermost(found: &mut [DiscoveredLoop], mut index: u32) -> u32 {
    while found[index as usize].outer != index {
        let grandparent = found[found[index as usize].outer as usize].outer;
        found[index as usize].outer = grandparent;
        index = grandparent;
    }
    index
}

impl<'a> Loop<'a> {
    fn data(self) -> &'a LoopData {
        &self.forest.loops[self.index as usize]
    }

    /// Returns the header: the loop's only entry block, which dominates the others.
    pub fn header(self) -> Block {
        self.blocks()[0]
    }

    /// Returns the blocks of the loop and of its subloops, starting with the header.
    pub fn blocks(self) -> &'a [Block] {
        &self.forest.blocks[self.data().start..][..self.data().len]
    }

    /// Returns whether `block` is in the loop or one of its subloops, in constant time.
    pub fn contains(self, block: Block) -> bool {
        let &LoopData { start, len, .. } = self.data();
        self.forest.innermost_loop(block).is_some_and(|inner| (start..start + len).contains(&inner.data().start))
    }

    /// Returns the immediately enclosing loop.
    pub fn parent(self) -> Option<Self> {
        Some(Self { index: self.data().parent?, ..self })
    }

    /// Returns the immediate subloops.
    pub fn children(self) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        self.data().children.iter().map(move |&index| Self { index, ..self })
    }

    /// Returns the nesting depth, which is 1 for a top-level loop.
    pub fn depth(self) -> u32 {
        self.data().depth
    }

    /// Returns the blocks of the loop that branch to its header. `function` is the function that contains the loop.
    pub fn latches(self, function: Function<'_>) -> impl Iterator<Item = Block> {
        self.blocks().iter().copied().filter(move |&block| function.successors(block).any(|to| to == self.header()))
    }

    /// Returns the blocks of the loop that have a successor outside it.
    pub fn exiting_blocks(self, function: Function<'_>) -> impl Iterator<Item = Block> {
        self.blocks().iter().copied().filter(move |&block| function.successors(block).any(|to| !self.contains(to)))
    }

    /// Returns the blocks outside the loop that have a predecessor in it, each once.
    pub fn exit_blocks(self, function: Function<'_>) -> impl Iterator<Item = Block> {
        let mut seen = FxHashSet::default();
        let targets = self.blocks().iter().flat_map(move |&block| function.successors(block));
        targets.filter(move |&to| !self.contains(to) && seen.insert(to))
    }
}

impl PartialEq for Loop<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.header() == other.header()
    }
}

impl Eq for Loop<'_> {}

impl std::fmt::Debug for Loop<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Loop").field("depth", &self.depth()).field("blocks", &self.blocks()).finish()
    }
}
