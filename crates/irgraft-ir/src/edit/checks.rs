//! Validation of the ids that edits receive, so that a stale or foreign id is an error and never a panic.

use super::error::{EditError, Result, invalid};
use crate::{Block, Const, Context, Function, Global, Inst, MapIds, MetadataValue, Module, Param, Value};

impl Context {
    /// Checks that this module [owns](Self::owns) every id in `item`. `kind` names the item in the error.
    ///
    /// # Errors
    /// [`EditError::ForeignId`] if it does not.
    #[inline]
    pub fn check_id(&self, item: impl MapIds, kind: &'static str) -> Result<()> {
        if self.owns(item) { Ok(()) } else { Err(EditError::ForeignId { kind }) }
    }

    /// Checks that `global` belongs to this module and has not been erased.
    ///
    /// # Errors
    /// If it is foreign or erased.
    #[inline]
    pub fn check_global(&self, global: Global) -> Result<()> {
        self.check_id(global, "global")?;
        if self.global(global).erased { invalid!("`{}` has been erased", self.describe_global(global)) } else { Ok(()) }
    }

    /// Checks that `constant` belongs to this module and references no erased global.
    ///
    /// # Errors
    /// If it is foreign or references an erased global.
    #[inline]
    pub fn check_const(&self, constant: Const) -> Result<()> {
        self.check_id(constant, if constant.as_global().is_some() { "global" } else { "constant" })?;
        let mut erased = None;
        if !self.const_operands(constant).is_empty() || constant.as_global().is_some() {
            self.for_each_global_in(constant, |global| {
                erased = erased.or(self.global(global).erased.then_some(global))
            });
        }
        erased.map_or(Ok(()), |global| self.check_global(global))
    }
}

impl Module {
    /// Returns the function definition `id`, as [`function`](Self::function) does, or the reason that there is none.
    ///
    /// # Errors
    /// If `id` is foreign or erased, or has no body.
    pub fn try_function(&self, id: Global) -> Result<Function<'_>> {
        self.check_global(id)?;
        self.function(id).ok_or_else(|| EditError::NoBody { name: self.describe_global(id) })
    }
}

impl Function<'_> {
    /// Checks that `value` can be an operand in this function, and returns it.
    ///
    /// # Errors
    /// If `value` belongs to another function or module, or is or references something that has been erased.
    #[inline(always)]
    pub fn check_value(self, value: impl Into<Value>) -> Result<Value> {
        match value.into() {
            Value::Inst(inst) if inst.owner == self.body.owner && self.block_of(inst).is_some() => Ok(inst.into()),
            value => self.check_other_value(value),
        }
    }

    fn check_other_value(self, value: Value) -> Result<Value> {
        match value.unwrapped() {
            Value::Const(constant) => self.check_const(constant)?,
            Value::Metadata(MetadataValue::Node(node)) => self.check_id(node, "metadata node")?,
            Value::Metadata(MetadataValue::String(string)) => self.check_id(string, "metadata string")?,
            local if !self.contains(local) => return Err(self.create_local_error(local)),
            _ => {}
        }
        Ok(value)
    }

    /// Returns the error for a function-local `value` that this function does not contain.
    #[cold]
    fn create_local_error(self, value: Value) -> EditError {
        let function = self.describe_global(self.id);
        match value {
            Value::Param(Param { index, owner }) if owner == self.body.owner => {
                EditError::Erased { function, value: format!("parameter {index}") }
            }
            Value::Inst(Inst { owner, .. }) | Value::Block(Block { owner, .. }) if owner == self.body.owner => {
                EditError::Erased { function, value: self.describe(value) }
            }
            _ => EditError::Foreign { function },
        }
    }
}
