//! Inserting conditional control flow in the middle of a block.

use super::Editor;
use super::error::Result;
use crate::{Block, Inst, Type, Value};

impl<'m> Editor<'m> {
    /// Splits the block of `inst` and inserts a new block that executes before `inst` if `condition` is true.
    ///
    /// Returns the new block, which contains only a branch. Add instructions to it with [`at_end`](Self::at_end).
    ///
    /// ```
    /// # use irgraft::prelude::*;
    /// let mut module = irgraft::parse("define i32 @f(ptr %p) { %v = load i32, ptr %p  ret i32 %v }")?;
    /// let mut function = module.edit(module.definitions()[0])?;
    /// let (load, null) = (function.all_insts().next().unwrap(), function.zero(Type::PTR));
    /// let address = function.operands(load).at(0);
    /// let is_null = function.before(load)?.compare(IntPredicate::Eq, address, null)?;
    /// let then = function.if_then(load, is_null)?;
    /// function.at_end(then)?.intrinsic("trap", &[], Type::VOID, ())?;
    /// assert_eq!(function.blocks().len(), 3);
    /// irgraft::verify(&module)?;
    /// # Ok::<(), PassError>(())
    /// ```
    ///
    /// # Errors
    /// If `condition` is not an `i1`, or the block cannot be [split](Self::split_block) at `inst`.
    pub fn if_then(&mut self, inst: Inst, condition: impl Into<Value>) -> Result<Block> {
        self.insert_branch(inst, condition.into()).map(|[then]| then)
    }

    /// Works as [`if_then`](Self::if_then) does, and adds a second block that executes if `condition` is false.
    ///
    /// # Errors
    /// As for [`if_then`](Self::if_then).
    pub fn if_then_else(&mut self, inst: Inst, condition: impl Into<Value>) -> Result<[Block; 2]> {
        self.insert_branch(inst, condition.into())
    }

    fn insert_branch<const ARMS: usize>(&mut self, inst: Inst, condition: Value) -> Result<[Block; ARMS]> {
        self.check_type(condition, Type::I1)?;
        let (head, location) = (self.before(inst)?.block(), self.location(inst));
        let tail = self.split_block(inst)?;
        let mut previous = head;
        let arms = std::array::from_fn(|_| {
            previous = self.block_after(previous, head);
            previous
        });
        for arm in arms {
            self.at_end(arm)?.located(location).br(tail)?;
        }
        self.replace_terminator(head)?.cond_br(condition, arms[0], arms.get(1).copied().unwrap_or(tail))?;
        Ok(arms)
    }

    /// Erases the terminator of `block`, and returns a builder for its replacement with the same debug location.
    ///
    /// Phis are not updated. [`redirect_edge`](Self::redirect_edge) moves one edge and updates them.
    ///
    /// # Errors
    /// If `block` is not in this function, or the result of its terminator is used.
    pub fn replace_terminator(&mut self, block: Block) -> Result<super::Builder<'_, 'm>> {
        self.check(block)?;
        let old = self.terminator(block);
        let location = old.and_then(|old| self.location(old));
        old.into_iter().try_for_each(|old| self.erase(old))?;
        Ok(self.at_end(block)?.located(location))
    }
}
