//! Edits of blocks and control-flow edges that keep phis consistent.

use rustc_hash::FxHashSet;

use super::Editor;
use super::error::{EditError, Result, invalid};
use crate::body::uses::Strength;
use crate::list::NONE;
use crate::{Block, Const, ConstKind, Inst, InstDescriptor, InstKind, Opcode, Type, Value};

impl Editor<'_> {
    /// Appends an empty block called `name`. An empty `name` leaves the block unnamed.
    pub fn add_block(&mut self, name: impl AsRef<[u8]>) -> Block {
        let block = self.body.new_block();
        self.body.insert_block(block, NONE);
        self.body.rename(block.into(), name.as_ref());
        block
    }

    /// Inserts a new block after `previous`, in the same funclet as `template`.
    pub(super) fn block_after(&mut self, previous: Block, template: Block) -> Block {
        let block = self.body.new_block();
        self.body.insert_block(block, self.body.block_links[previous.index()].next);
        if let Some(funclets) = &mut self.funclets {
            funclets.copy(template, block);
        }
        block
    }

    /// Moves `block` to immediately after `previous` in layout order.
    ///
    /// # Errors
    /// If either block is not in this function, or `block` is the entry block.
    pub fn move_block_after(&mut self, block: Block, previous: Block) -> Result<()> {
        self.check(block)?;
        self.check(previous)?;
        if block == self.entry() || block == previous {
            return invalid!("`{}` cannot move after `{}`", self.describe(block), self.describe(previous));
        }
        self.body.block_order.remove(&mut self.body.block_links, block.index);
        self.body.insert_block(block, self.body.block_links[previous.index()].next);
        Ok(())
    }

    /// Moves `inst` and all following instructions to a new block, branches to that block, and returns it.
    ///
    /// # Errors
    /// If `inst` is a phi or an exception pad.
    pub fn split_block(&mut self, inst: Inst) -> Result<Block> {
        let head = self.before(inst)?.block();
        if self.opcode(inst) == Opcode::Phi || self.opcode(inst).is_exception_pad() {
            return invalid!("a block cannot be split at `{}`", self.describe(inst));
        }
        let tail = self.block_after(head, head);
        let mut at = inst.index;
        while at != NONE {
            let next = self.body.inst_links[at as usize].next;
            self.body.unlink_inst(at);
            self.body.insert_inst(at, tail.index, NONE);
            at = next;
        }
        self.body.replace_uses(head.into(), tail.into(), Strength::WeakUse);
        let location = self.location(inst);
        self.at_end(head)?.located(location).br(tail)?;
        Ok(tail)
    }

    /// Appends the instructions of `block` to its only predecessor, erases `block`, and returns the predecessor.
    ///
    /// # Errors
    /// If `block` has its address taken, or its only incoming edge is not an unconditional branch in another block.
    #[doc(alias = "MergeBlockIntoPredecessor")]
    pub fn merge_into_predecessor(&mut self, block: Block) -> Result<Block> {
        self.check(block)?;
        let is_addressed = self.view().addressed_blocks().any(|(other, _)| other == block);
        let (branch, predecessor) = match *self.users(block).as_slice() {
            [branch]
                if let (InstKind::Br { .. }, Some(predecessor)) = (self.kind(branch), self.block_of(branch))
                    && predecessor != block
                    && !is_addressed =>
            {
                (branch, predecessor)
            }
            _ => {
                return invalid!(
                    "`{}` cannot be merged: it must be reachable only by one unconditional branch",
                    self.describe(block)
                );
            }
        };
        for phi in self.phis(block) {
            let value = self.incoming_value(phi, predecessor).filter(|&value| value != phi);
            self.replace_all_uses_with(phi, value.unwrap_or_else(|| self.poison(self.type_of(phi)).into()))?;
            self.discard(phi);
        }
        self.discard(branch);
        for inst in self.insts_and_records(block) {
            self.body.unlink_inst(inst.index);
            self.body.insert_inst(inst.index, predecessor.index, NONE);
        }
        self.body.replace_uses(block.into(), predecessor.into(), Strength::WeakUse);
        self.unlink_block(block);
        Ok(predecessor)
    }

    /// Removes the empty `block` from the function.
    fn unlink_block(&mut self, block: Block) {
        self.body.release_name(block.into());
        self.body.blocks[block.index()].placed = false;
        self.body.block_order.remove(&mut self.body.block_links, block.index);
    }

    /// Returns the terminator of `from` and the indices of its operands that are `to`.
    fn movable_edges(&self, from: Block, to: Block) -> Result<(Inst, Vec<usize>)> {
        self.check(from)?;
        self.check(to)?;
        let names = || format!("from `{}` to `{}`", self.describe(from), self.describe(to));
        let Some(branch) = self.terminator(from).filter(|&branch| self.operands(branch).any(|operand| operand == to))
        else {
            return invalid!("there is no edge {}", names());
        };
        if self.opcode(branch) == Opcode::IndirectBr {
            return invalid!("the edge {} belongs to an `indirectbr` and cannot be redirected", names());
        }
        Ok((
            branch,
            self.operands(branch).enumerate().filter(|&(_, operand)| operand == to).map(|edge| edge.0).collect(),
        ))
    }

    fn is_exception_pad(&self, block: Block) -> bool {
        self.first_non_phi(block).is_some_and(|first| self.opcode(first).is_exception_pad())
    }

    /// Inserts a new block on the edge from `from` to `to`, and returns it. Parallel edges all go through it.
    ///
    /// # Errors
    /// If there is no such edge, or it is an unwind edge or an edge of an `indirectbr`.
    pub fn split_edge(&mut self, from: Block, to: Block) -> Result<Block> {
        let (branch, edges) = self.movable_edges(from, to)?;
        if self.is_exception_pad(to) {
            return invalid!("the edge to the exception pad `{}` cannot be split", self.describe(to));
        }
        let middle = self.block_after(from, to);
        edges.iter().for_each(|&edge| self.body.set_operand(branch.index, edge, middle.into()));
        for phi in self.phis(to) {
            let mut first = true;
            self.retain_pairs(phi, 0, |_, block| block != from || std::mem::take(&mut first));
            if let Some(slot) = self.operands(phi).position(|operand| operand == from) {
                self.body.set_operand(phi.index, slot, middle.into());
            }
        }
        let location = self.location(branch);
        self.at_end(middle)?.located(location).br(to)?;
        Ok(middle)
    }

    /// Redirects every edge from `from` to `old` so that it targets `new`.
    ///
    /// A phi in `new` reuses its incoming value for `from`, or else takes the value that it would receive via `old`.
    ///
    /// # Errors
    /// If there is no such edge, or a phi in `new` has neither incoming value.
    pub fn redirect_edge(&mut self, from: Block, old: Block, new: Block) -> Result<()> {
        let (branch, edges) = self.movable_edges(from, old)?;
        self.check(new)?;
        if new == self.entry() || self.is_exception_pad(old) != self.is_exception_pad(new) {
            return invalid!("an edge to `{}` cannot be redirected to `{}`", self.describe(old), self.describe(new));
        }
        let value_via_old = |phi| match self.view().incoming_value(phi, old)? {
            Value::Inst(inst) if self.block_of(inst) == Some(old) => self.view().incoming_value(inst, from),
            value => Some(value),
        };
        let mut incoming = Vec::new();
        for phi in self.view().phis(new) {
            let Some(value) = self.view().incoming_value(phi, from).or_else(|| value_via_old(phi)) else {
                return invalid!("`{}` has no value for an edge from `{}`", self.describe(phi), self.describe(from));
            };
            incoming.push((phi, value));
        }
        self.remove_predecessor(old, from);
        for edge in edges {
            self.body.set_operand(branch.index, edge, new.into());
            incoming.iter().try_for_each(|&(phi, value)| self.add_incoming(phi, value, from))?;
        }
        Ok(())
    }

    fn remove_predecessor(&mut self, block: Block, predecessor: Block) {
        self.phis(block).for_each(|phi| self.retain_pairs(phi, 0, |_, from| from != predecessor));
    }

    /// Retains the first `skipped` (value, block) operand pairs of `inst`, and later pairs for which `keep` is true.
    fn retain_pairs(&mut self, inst: Inst, skipped: usize, mut keep: impl FnMut(Value, Block) -> bool) {
        let mut kept = 2 * skipped;
        for at in (kept..self.operands(inst).len()).step_by(2) {
            let pair = [self.operands(inst).at(at), self.operands(inst).at(at + 1)];
            if pair[1].as_block().is_some_and(|block| keep(pair[0], block)) {
                if kept != at {
                    self.body.set_operand(inst.index, kept, pair[0]);
                    self.body.set_operand(inst.index, kept + 1, pair[1]);
                }
                kept += 2;
            }
        }
        self.body.truncate_operands(inst.index, kept as u32);
    }

    fn check_opcode(&self, inst: Inst, opcode: Opcode) -> Result<()> {
        self.check(inst)?;
        if self.opcode(inst) == opcode { Ok(()) } else { invalid!("`{}` is not a `{opcode}`", self.describe(inst)) }
    }

    /// Adds a phi with no incoming values at the start of `block`.
    ///
    /// # Errors
    /// If `block` is not in this function.
    pub fn add_phi(&mut self, block: Block, ty: Type) -> Result<Inst> {
        self.check(block)?;
        self.check_id(ty, "type")?;
        let phi = self.body.reserve_inst(ty);
        self.body.define_inst(phi, InstDescriptor::new(Opcode::Phi, ty), &[]);
        self.body.insert_inst(phi.index, block.index, self.body.blocks[block.index()].insts.first);
        Ok(phi)
    }

    /// Adds `value` to `phi` as the incoming value for one edge from `block`.
    ///
    /// # Errors
    /// If `value` does not have the type of `phi`.
    pub fn add_incoming(&mut self, phi: Inst, value: impl super::Operand, block: Block) -> Result<()> {
        self.check_opcode(phi, Opcode::Phi)?;
        let value = value.into_value(self, super::ExpectedType::Exact(self.type_of(phi)))?;
        self.check_type(value, self.type_of(phi))?;
        self.check(block)?;
        self.body.push_operand(phi.index, value);
        self.body.push_operand(phi.index, block.into());
        Ok(())
    }

    /// Removes the incoming values of `phi` for all edges from `block`.
    ///
    /// # Errors
    /// If `phi` is not a phi of this function.
    pub fn remove_incoming(&mut self, phi: Inst, block: Block) -> Result<()> {
        self.check_opcode(phi, Opcode::Phi)?;
        self.check(block)?;
        self.retain_pairs(phi, 0, |_, from| from != block);
        Ok(())
    }

    /// Adds a case to `switch`. The caller must add incoming values for the new edge to the phis of `target`.
    ///
    /// # Errors
    /// If `case` does not have the type of the condition.
    pub fn add_case(&mut self, switch: Inst, case: Const, target: Block) -> Result<()> {
        self.check_opcode(switch, Opcode::Switch)?;
        self.check_type(case, self.type_of(self.operands(switch).at(0)))?;
        self.check(target)?;
        self.body.push_operand(switch.index, case.into());
        self.body.push_operand(switch.index, target.into());
        Ok(())
    }

    /// Removes `case` from `switch`, and the corresponding incoming value from each phi of its target.
    ///
    /// # Errors
    /// If there is no such case.
    pub fn remove_case(&mut self, switch: Inst, case: Const) -> Result<()> {
        self.check_opcode(switch, Opcode::Switch)?;
        self.check(case)?;
        let InstKind::Switch { mut cases, .. } = self.kind(switch) else { unreachable!("it is a switch") };
        let Some((_, target)) = cases.find(|known| known.0 == case) else {
            return invalid!("the switch has no case {}", self.describe(case));
        };
        self.retain_pairs(switch, 1, |value, _| value != case);
        for phi in self.phis(target) {
            let mut edge = self.block_of(switch);
            self.retain_pairs(phi, 0, |_, from| edge.take_if(|edge| *edge == from).is_none());
        }
        Ok(())
    }

    /// Erases `blocks` and their instructions, and removes their incoming values from the phis of other blocks.
    ///
    /// # Errors
    /// If one is the entry block or has its address taken, or a remaining block references one or uses its values.
    pub fn erase_blocks(&mut self, blocks: &[Block]) -> Result<()> {
        blocks.iter().try_for_each(|&block| self.check(block).map(drop))?;
        let function = self.view();
        let to_erase: FxHashSet<_> = blocks.iter().copied().collect();
        let needed = || function.addressed_blocks().map(|(block, _)| block).chain([self.entry()]);
        if let Some(block) = needed().find(|block| to_erase.contains(block)) {
            return invalid!(
                "`{}` cannot be erased: it is the entry block or has its address taken",
                self.describe(block)
            );
        }
        // A phi uses its value at the end of the block that the value comes from.
        let is_surviving_use = |used: &crate::Use| {
            let from = (self.opcode(used.user) == Opcode::Phi).then(|| self.operands(used.user).at(used.operand + 1));
            [self.block_of(used.user), from.and_then(Value::as_block)].iter().flatten().all(|b| !to_erase.contains(b))
        };
        for value in blocks.iter().flat_map(|&block| function.insts(block).map(Value::Inst).chain([block.into()])) {
            if let Some(used) = function.uses(value).find(is_surviving_use) {
                return Err(EditError::StillUsed { value: self.describe(value), user: self.describe(used.user) });
            }
        }
        let weak_uses = blocks.iter().flat_map(|&block| self.body.uses_of(block.into(), Strength::WeakUse));
        let mut phis: Vec<_> = weak_uses.map(|weak_use| weak_use.user).collect();
        phis.sort_unstable_by_key(|phi| phi.index);
        phis.dedup();
        phis.into_iter().for_each(|phi| self.retain_pairs(phi, 0, |_, from| !to_erase.contains(&from)));
        for &block in blocks {
            if self.contains(block) {
                self.insts_and_records(block).for_each(|inst| self.discard(inst));
                self.unlink_block(block);
            }
        }
        Ok(())
    }

    /// Returns the `blockaddress` constant of `block`.
    ///
    /// # Errors
    /// If `block` is not in this function, or is the entry block.
    pub fn block_address(&mut self, block: Block) -> Result<Const> {
        if self.check(block)? == self.entry() {
            return invalid!("the entry block of `{}` cannot have its address taken", self.describe_global(self.id));
        }
        if let Some((_, known)) = self.view().addressed_blocks().find(|known| known.0 == block) {
            return Ok(known);
        }
        let id = self.new_block_address(self.id);
        self.resolve_block_address(id, self.id, block);
        let address = self.constant(self.pointer_to(Type::I8, self.data().address_space), ConstKind::BlockAddress(id));
        self.body.addresses.push((block.index, address));
        Ok(address)
    }
}
