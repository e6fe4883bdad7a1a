//! The tree of dominators or post-dominators.

use super::edges::Edges;
use super::idom::{Vertex, immediate_dominators};
use crate::list::{NONE, some};
use crate::value::Owner;
use crate::{Block, Function, Inst};

/// A function's [dominators](Function::dominators) or [post-dominators](Function::post_dominators).
///
/// For post-dominators, read "post-dominates" for "dominates" throughout.
///
/// ```
/// # use irgraft::prelude::*;
/// let module = irgraft::parse(
///     "define void @f(i1 %c) {
///      entry: br i1 %c, label %then, label %join
///      then:  br label %join
///      join:  ret void
///      }",
/// )?;
/// let function = module.functions().next().unwrap();
/// let [entry, then, join] = Vec::from_iter(function.blocks())[..] else { panic!() };
/// let tree = function.dominators();
/// assert_eq!(tree.parent(join), Some(entry));
/// assert!(!tree.dominates(then, join));
/// assert_eq!(tree.frontiers(function).of(then), [join]);
/// # Ok::<(), PassError>(())
/// ```
///
/// # Panics
/// A method panics if it is given a block of another function. A block newer than the tree counts as unreachable.
#[derive(Clone, Debug)]
pub struct DominatorTree {
    owner: Owner,
    pub(super) is_post: bool,
    /// Indexed by block.
    nodes: Vec<DominatorNode>,
    /// The blocks in preorder, so that each subtree is a contiguous range.
    order: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
struct DominatorNode {
    parent: u32,
    start: u32,
    len: u32,
}

const OUTSIDE: DominatorNode = DominatorNode { parent: NONE, start: NONE, len: 0 };

impl Function<'_> {
    /// Computes the dominator tree.
    pub fn dominators(self) -> DominatorTree {
        if self.block_count() == 1 {
            let nodes = vec![DominatorNode { parent: NONE, start: 0, len: 1 }];
            return DominatorTree { owner: self.body.owner, is_post: false, nodes, order: vec![0] };
        }
        let edges = Edges::new(self);
        let vertices = immediate_dominators(self.block_count(), self.entry().index, |block| edges.from(block));
        DominatorTree::new(self, &vertices, false)
    }
}

impl DominatorTree {
    /// With `is_post`, the first vertex is the virtual exit, whose id is the block count.
    pub(super) fn new(function: Function<'_>, vertices: &[Vertex], is_post: bool) -> Self {
        let mut nodes = vec![OUTSIDE; function.block_count() + 1];
        for vertex in vertices.iter().skip(1).rev() {
            let (parent, node) = (vertices[vertex.dominator as usize].id, &mut nodes[vertex.id as usize]);
            (node.parent, node.len) = (parent, node.len + 1);
            // Until the second loop, `start` is the number of the parent's descendants after this subtree.
            let len = node.len;
            nodes[vertex.id as usize].start = nodes[parent as usize].len;
            nodes[parent as usize].len += len;
        }
        let root = vertices[0].id;
        nodes[root as usize] = DominatorNode { parent: NONE, start: 0, len: vertices.len() as u32 };
        let mut order = vec![root; vertices.len()];
        for vertex in &vertices[1..] {
            let parent = nodes[nodes[vertex.id as usize].parent as usize];
            let node = &mut nodes[vertex.id as usize];
            node.start = parent.start + parent.len - node.start - node.len;
            order[node.start as usize] = vertex.id;
            if is_post && vertex.dominator == 0 {
                node.parent = NONE;
            }
        }
        nodes.pop();
        Self { owner: function.body.owner, is_post, nodes, order }
    }

    #[inline]
    fn block(&self, index: u32) -> Block {
        Block { index, owner: self.owner }
    }

    #[inline]
    #[track_caller]
    fn node(&self, block: Block) -> DominatorNode {
        assert!(block.owner == self.owner, "a block of another function was used with a dominator tree");
        self.nodes.get(block.index()).copied().unwrap_or(OUTSIDE)
    }

    /// Returns whether `block` is in the tree. A dominator tree omits unreachable blocks; a post-dominator tree omits none.
    #[inline]
    #[track_caller]
    pub fn contains(&self, block: Block) -> bool {
        self.node(block).len != 0
    }

    /// Returns whether `dominator` dominates `dominated`, in constant time.
    ///
    /// As in LLVM, a block dominates itself, and every block dominates one that is unreachable.
    #[inline]
    #[track_caller]
    pub fn dominates(&self, dominator: Block, dominated: Block) -> bool {
        let (dominator, dominated) = (self.node(dominator), self.node(dominated));
        dominated.start.wrapping_sub(dominator.start) < dominator.len || dominated.len == 0
    }

    /// Returns whether `dominator` dominates `dominated` and is a different block.
    #[inline]
    #[track_caller]
    pub fn strictly_dominates(&self, dominator: Block, dominated: Block) -> bool {
        self.dominates(dominator, dominated) && dominator != dominated
    }

    /// Returns whether the instruction `dominator` strictly dominates `dominated`. Within one block, takes linear time.
    #[track_caller]
    pub fn inst_dominates(&self, function: Function<'_>, dominator: Inst, dominated: Inst) -> bool {
        match (function.block_of(dominator), function.block_of(dominated)) {
            (Some(block), Some(other)) if block != other => self.dominates(block, other),
            (Some(block), Some(_)) if dominator != dominated => {
                let first = function.insts_and_records(block).find(|&inst| inst == dominator || inst == dominated);
                (first == Some(dominator)) != self.is_post
            }
            _ => false,
        }
    }

    /// Returns the immediate dominator of `block`, or `None` for a root or a block outside the tree.
    #[inline]
    #[track_caller]
    pub fn parent(&self, block: Block) -> Option<Block> {
        some(self.node(block).parent).map(|parent| self.block(parent))
    }

    /// Returns `block` followed by its strict dominators, nearest first.
    pub fn ancestors(&self, block: Block) -> impl Iterator<Item = Block> + Clone {
        std::iter::successors(Some(block), |&block| self.parent(block))
    }

    /// Returns the nearest common dominator of `first` and `second`.
    #[track_caller]
    pub fn common_dominator(&self, first: Block, second: Block) -> Option<Block> {
        let (first, second) = if self.contains(first) { (first, second) } else { (second, first) };
        self.ancestors(first).find(|&dominator| self.contains(dominator) && self.dominates(dominator, second))
    }

    /// Returns the blocks with no parent: the entry block, or the blocks with no strict post-dominator.
    pub fn roots(&self) -> impl Iterator<Item = Block> + Clone {
        self.subtree_roots(&self.order[usize::from(self.is_post)..])
    }

    /// Returns the blocks whose immediate dominator is `block`.
    #[track_caller]
    pub fn children(&self, block: Block) -> impl Iterator<Item = Block> + Clone {
        self.subtree_roots(self.subtree(block).get(1..).unwrap_or_default())
    }

    /// Returns `block` and every block that it dominates, in preorder.
    #[track_caller]
    pub fn descendants(&self, block: Block) -> impl DoubleEndedIterator<Item = Block> + ExactSizeIterator + Clone {
        self.subtree(block).iter().map(|&index| self.block(index))
    }

    /// Returns every block of the tree in preorder.
    pub fn preorder(&self) -> impl DoubleEndedIterator<Item = Block> + ExactSizeIterator + Clone {
        self.order[usize::from(self.is_post)..].iter().map(|&index| self.block(index))
    }

    #[track_caller]
    fn subtree(&self, block: Block) -> &[u32] {
        let DominatorNode { start, len, .. } = self.node(block);
        self.order.get(start as usize..start as usize + len as usize).unwrap_or_default()
    }

    /// Returns the root of each subtree in `subtree`, a sequence of complete subtrees in preorder.
    fn subtree_roots<'a>(&'a self, mut subtree: &'a [u32]) -> impl Iterator<Item = Block> + Clone {
        std::iter::from_fn(move || {
            let top = *subtree.first()?;
            subtree = &subtree[self.nodes[top as usize].len as usize..];
            Some(self.block(top))
        })
    }
}
