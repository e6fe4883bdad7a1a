//! Demotes SSA values and phis to stack slots, the reverse of LLVM's `mem2reg`.

use irgraft_ir::{Block, Editor, Inst, InstKind, Opcode, Use};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::{Result, invalid};

/// Adds the demotion of values to [`Editor`].
pub trait DemoteToStack {
    /// Stores the result of `inst` in a new `alloca`, replaces each use with a load, and returns the `alloca`.
    ///
    /// Afterwards `inst` need not dominate its former users, so control flow can be changed freely.
    ///
    /// # Errors
    /// If `inst` has no storable result, is a `callbr` or a `musttail` call, or is defined or used where no
    /// instruction can be inserted: in an exception pad or a `catchswitch` block.
    #[doc(alias = "DemoteRegToStack")]
    fn demote_to_stack(&mut self, inst: Inst) -> Result<Inst>;

    /// Replaces `phi` with a store in each predecessor and a load, and returns the new `alloca`.
    ///
    /// # Errors
    /// If `phi` is not a phi, or its block or a predecessor contains a `catchswitch`.
    #[doc(alias = "DemotePHIToStack")]
    fn demote_phi_to_stack(&mut self, phi: Inst) -> Result<Inst>;
}

/// Returns the incoming block of `used`, if its user is a phi.
fn find_incoming_block(function: &Editor<'_>, Use { user, operand }: Use) -> Option<Block> {
    function.operands(user).get(operand + 1).filter(|_| function.opcode(user) == Opcode::Phi)?.as_block()
}

impl DemoteToStack for Editor<'_> {
    fn demote_to_stack(&mut self, inst: Inst) -> Result<Inst> {
        self.before(inst)?;
        let ty = self.type_of(inst);
        if self.layout_of(ty).is_none() || self.opcode(inst) == Opcode::CallBr {
            return invalid!(
                "cannot demote `{}` of type `{}` to the stack",
                self.describe(inst),
                self.display_type(ty)
            );
        }
        for used in self.uses(inst) {
            if let Some(block) = find_incoming_block(self, used) {
                self.at_end(block)?;
            } else if self.opcode(used.user).is_exception_pad() {
                return invalid!(
                    "cannot demote `{}`: the exception pad `{}` uses it",
                    self.describe(inst),
                    self.describe(used.user)
                );
            }
        }
        // This splits the normal edge of an `invoke`, which changes the uses in phis, so they are listed afterwards.
        self.after(inst)?;
        let (uses, slot) = (self.uses(inst), self.add_alloca(ty)?);
        self.after(inst)?.store(inst, slot)?;
        let mut edge_loads = FxHashMap::default();
        for used in uses {
            let load = match find_incoming_block(self, used) {
                Some(block) if let Some(&load) = edge_loads.get(&block) => load,
                Some(block) => *edge_loads.entry(block).or_insert(self.at_end(block)?.load(ty, slot)?),
                None => self.before(used.user)?.load(ty, slot)?,
            };
            self.set_operand(used.user, used.operand, load)?;
        }
        Ok(slot)
    }

    fn demote_phi_to_stack(&mut self, phi: Inst) -> Result<Inst> {
        let block = self.before(phi)?.block();
        let InstKind::Phi { incoming } = self.kind(phi) else {
            return invalid!("`{}` is not a `phi`", self.describe(phi));
        };
        let mut predecessors = FxHashSet::default();
        let incoming: Vec<_> = incoming.filter(|&(_, predecessor)| predecessors.insert(predecessor)).collect();
        self.at_start(block)?;
        incoming.iter().try_for_each(|&(_, predecessor)| self.at_end(predecessor).map(drop))?;
        let ty = self.type_of(phi);
        let slot = self.add_alloca(ty)?;
        let load = self.at_start(block)?.load(ty, slot)?;
        for (value, mut predecessor) in incoming {
            // The result of an `invoke` is defined only on its outgoing edge.
            if value.as_inst().is_some() && value.as_inst() == self.terminator(predecessor) {
                predecessor = self.split_edge(predecessor, block)?;
            }
            self.at_end(predecessor)?.store(value, slot)?;
        }
        self.replace(phi, load)?;
        Ok(slot)
    }
}
