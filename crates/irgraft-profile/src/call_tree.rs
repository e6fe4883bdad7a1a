//! The calling-context tree: one node for each distinct path of calls.

use rustc_hash::FxHashMap;

/// One path of calls.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TreeNode {
    /// The index in [`Profile::functions`](crate::Profile::functions) of the last function of the path.
    pub function: usize,
    /// The number of calls by this path.
    pub calls: u64,
    /// The time of those calls in nanoseconds, including their callees.
    pub total_time: u64,
    /// The indices of the nodes of its callees.
    pub children: Vec<usize>,
}

/// The calls of a [`Profile`](crate::Profile), merged by path.
///
/// Recursion can make the number of paths grow with the number of events, so the tree has limits. The time of a call
/// beyond them stays in its caller's node.
#[derive(Debug)]
pub struct CallTree {
    /// Node 0 is the parent of the outermost calls.
    nodes: Vec<TreeNode>,
    by_parent_and_function: FxHashMap<(u32, u32), u32>,
    omitted_calls: u64,
}

impl CallTree {
    /// The maximum depth of a node.
    pub const MAX_DEPTH: usize = 512;
    /// The maximum number of nodes.
    pub const MAX_NODE_COUNT: usize = 1 << 20;
    pub(crate) const ROOT: u32 = 0;

    pub(crate) fn new() -> Self {
        Self { nodes: vec![TreeNode::default()], by_parent_and_function: FxHashMap::default(), omitted_calls: 0 }
    }

    /// Counts a call of `function` at `depth` below `parent`, and returns its node unless it is beyond the limits.
    #[inline]
    pub(crate) fn add_call(&mut self, parent: Option<u32>, function: u32, depth: usize) -> Option<u32> {
        let node = parent.filter(|_| depth < Self::MAX_DEPTH).and_then(|parent| {
            self.by_parent_and_function.get(&(parent, function)).copied().or_else(|| self.add_node(parent, function))
        });
        match node {
            Some(node) => self.nodes[node as usize].calls += 1,
            None => self.omitted_calls += 1,
        }
        node
    }

    fn add_node(&mut self, parent: u32, function: u32) -> Option<u32> {
        let node = Some(self.nodes.len()).filter(|&index| index < Self::MAX_NODE_COUNT)?;
        self.nodes.push(TreeNode { function: function as usize, ..TreeNode::default() });
        self.nodes[parent as usize].children.push(node);
        self.by_parent_and_function.insert((parent, function), node as u32);
        Some(node as u32)
    }

    #[inline]
    pub(crate) fn add_time(&mut self, node: u32, time: u64) {
        let total_time = &mut self.nodes[node as usize].total_time;
        *total_time = total_time.saturating_add(time);
    }

    /// Returns a node without a function, whose children are the outermost calls of all threads.
    pub fn root(&self) -> &TreeNode {
        &self.nodes[Self::ROOT as usize]
    }

    /// Returns the children of `node`, by descending total time.
    pub fn sorted_children(&self, node: &TreeNode) -> Vec<&TreeNode> {
        let mut children: Vec<_> = node.children.iter().map(|&index| &self.nodes[index]).collect();
        children.sort_by_key(|child| std::cmp::Reverse(child.total_time));
        children
    }

    /// Returns the sum of the total times of the children of `node`.
    pub fn children_time(&self, node: &TreeNode) -> u64 {
        node.children.iter().map(|&index| self.nodes[index].total_time).fold(0, u64::saturating_add)
    }

    /// Returns the number of calls that have no node, because of the limits.
    pub fn omitted_calls(&self) -> u64 {
        self.omitted_calls
    }
}
