//! The functions that a clone edits, as a list of nodes in preorder.

use crate::clang::Cursor;
use crate::parsed::ParsedFile;
use clang_sys::*;
use std::ops::{Index, Range};

pub(super) struct Node<'u> {
    pub cursor: Cursor<'u>,
    pub parent: Option<usize>,
    /// The node after the last descendant.
    pub end: usize,
    /// `None` for a node that is implicit, or included from another file.
    pub span: Option<Range<usize>>,
}

impl Node<'_> {
    pub fn kind(&self) -> CXCursorKind {
        self.cursor.kind()
    }

    pub fn start(&self) -> Option<usize> {
        self.span.as_ref().map(|span| span.start)
    }
}

pub(super) struct Tree<'u> {
    nodes: Vec<Node<'u>>,
}

impl<'u> Tree<'u> {
    /// Builds the tree of the declarations that overlap any of `ranges`.
    pub fn around(parsed: &ParsedFile<'u>, ranges: &[Range<usize>]) -> Self {
        let overlaps =
            |span: Range<usize>| ranges.iter().any(|location| span.start < location.end && location.start < span.end);
        let mut roots = parsed.list_members();
        roots.retain(|&root| parsed.span(root).is_some_and(overlaps));

        let (mut nodes, mut path) = (Vec::<Node>::new(), Vec::new());
        for (cursor, depth) in Cursor::walk(roots) {
            path.truncate(depth);
            let parent: Option<usize> = path.last().copied();
            // Locations in macros are slow to resolve, and all the nodes of one expansion have the same span.
            let outer = parent.and_then(|parent| nodes[parent].span.clone());
            let expansion = outer.filter(|outer| parsed.expansion_at(outer.start).as_ref() == Some(outer));
            nodes.push(Node { cursor, parent, end: nodes.len() + 1, span: expansion.or_else(|| parsed.span(cursor)) });
            path.push(nodes.len() - 1);
        }
        for id in (0..nodes.len()).rev() {
            if let Some(parent) = nodes[id].parent {
                nodes[parent].end = nodes[parent].end.max(nodes[id].end);
            }
        }
        Tree { nodes }
    }

    pub fn ids(&self) -> Range<usize> {
        0..self.nodes.len()
    }

    /// Returns the node `id` and its descendants.
    pub fn subtree(&self, id: usize) -> Range<usize> {
        id..self[id].end
    }

    /// Returns the children of `id`, without attributes.
    pub fn children(&self, id: usize) -> impl Iterator<Item = usize> {
        let within = move |child: usize| (child < self[id].end).then_some(child);
        std::iter::successors(within(id + 1), move |&child| within(self[child].end))
            .filter(|&child| !self[child].cursor.is_attribute())
    }

    /// Returns the ancestors of `id`, nearest first.
    pub fn ancestors(&self, id: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self[id].parent, |&ancestor| self[ancestor].parent)
    }

    /// Returns the byte range in which the label, parameter or local declaration `id` is in scope.
    pub fn scope(&self, id: usize) -> Option<Range<usize>> {
        let node = &self[id];
        let mut around = self.ancestors(id).map(|ancestor| &self[ancestor]);
        match node.kind() {
            CXCursor_LabelStmt => around.last()?.span.clone(),
            CXCursor_FieldDecl => None,
            _ if node.cursor.is_declaration() => {
                let owner = around.find(|owner| owner.kind() != CXCursor_DeclStmt && !owner.cursor.is_tag())?;
                Some(node.start()?..owner.span.as_ref()?.end)
            }
            _ => None,
        }
    }

    /// Returns the loop, `switch` or function that the jump `id` leaves, or that the `case` belongs to.
    pub fn owner(&self, id: usize) -> Option<usize> {
        let is_loop =
            |kind| matches!(kind, CXCursor_ForStmt | CXCursor_CXXForRangeStmt | CXCursor_WhileStmt | CXCursor_DoStmt);
        let owns: &dyn Fn(&Node) -> bool = match self[id].kind() {
            CXCursor_CaseStmt | CXCursor_DefaultStmt => &|node| node.kind() == CXCursor_SwitchStmt,
            CXCursor_BreakStmt => &|node| is_loop(node.kind()) || node.kind() == CXCursor_SwitchStmt,
            CXCursor_ContinueStmt => &|node| is_loop(node.kind()),
            CXCursor_ReturnStmt => {
                &|node| node.cursor.is_function() || matches!(node.kind(), CXCursor_LambdaExpr | CXCursor_BlockExpr)
            }
            _ => return None,
        };
        self.ancestors(id).find(|&ancestor| owns(&self[ancestor]))
    }
}

impl<'u> Index<usize> for Tree<'u> {
    type Output = Node<'u>;

    fn index(&self, id: usize) -> &Node<'u> {
        &self.nodes[id]
    }
}
