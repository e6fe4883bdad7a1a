//! Which subprogram a scope or a location belongs to.

use std::sync::atomic::Ordering::Relaxed;

use irgraft_ir::{Field, Node, NodeKind, NodeView};

use crate::verify::checker::SharedState;

const UNKNOWN: u32 = 0;
const NO_OWNER: u32 = 1;
/// Added to the index of an owner.
const FIRST_OWNER: u32 = 2;

/// Returns the next node in the scope chain of `view`.
#[inline]
fn parent_scope(view: NodeView<'_>) -> Option<Node> {
    match view.kind() {
        NodeKind::Location => view.node(Field::InlinedAt).or_else(|| view.node(Field::Scope)),
        NodeKind::LexicalBlock | NodeKind::LexicalBlockFile => view.node(Field::Scope),
        _ => None,
    }
}

impl SharedState<'_> {
    /// The subprogram of the function whose code is at `location`, whatever was inlined there.
    #[inline]
    pub(in crate::verify) fn function_of(&self, location: NodeView<'_>) -> Option<Node> {
        self.owner_of(parent_scope(location)?)
    }

    /// The subprogram that contains a local scope, or that an `inlinedAt` location ends in.
    #[inline]
    pub(in crate::verify) fn owner_of(&self, node: Node) -> Option<Node> {
        let known = match self.owners[self.node_index(node)].load(Relaxed) {
            UNKNOWN => self.find_owner(node),
            known => known,
        };
        self.node_at(known.checked_sub(FIRST_OWNER)? as usize)
    }

    /// Records the answer for every node of the chain, so that each link is followed once, or a few times in a cycle.
    #[inline(never)]
    fn find_owner(&self, start: Node) -> u32 {
        let slot = |node| &self.owners[self.node_index(node)];
        let scope_chain = || std::iter::successors(Some(start), |&node| parent_scope(self.node(node)));
        let (mut owner, mut checkpoint) = (NO_OWNER, None);
        for (steps, node) in (1_usize..).zip(scope_chain()) {
            match slot(node).load(Relaxed) {
                UNKNOWN if self.node_kind(node) == NodeKind::Subprogram => {
                    owner = self.node_index(node) as u32 + FIRST_OWNER
                }
                UNKNOWN if checkpoint != Some(node) => {
                    checkpoint = if steps.is_power_of_two() { Some(node) } else { checkpoint };
                    continue;
                }
                UNKNOWN => {}
                known => owner = known,
            }
            break;
        }
        for node in scope_chain().take_while(|&node| slot(node).load(Relaxed) == UNKNOWN) {
            slot(node).store(owner, Relaxed);
        }
        owner
    }
}
