//! Exception handling: landing pads, and the nested funclets of Windows and WebAssembly.

use irgraft_ir::{
    Block, Call, ConstKind, Flags, Inst, InstDescriptor, InstKind, Opcode, StringId, Type, TypeKind, Value,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::BodyChecker;
use crate::verify::Site;
use crate::verify::operations::Operand;
use crate::verify::types::TypeProperties;
use crate::verify::violation::CheckResult;

/// A pad, or `None` for the function as a whole, which unwinds to its caller.
type Pad = Option<Inst>;

#[derive(Default)]
pub(super) struct ExceptionState {
    /// The type of every `landingpad` and `resume`.
    exception_type: Option<Type>,
    /// The unwind destination of each pad.
    exits: FxHashMap<Inst, Pad>,
    /// The pads that unwind to another with the same parent.
    to_siblings: Vec<Inst>,
}

impl BodyChecker<'_, '_> {
    /// The pad that `block` starts with.
    fn pad_of(&self, block: Block) -> Pad {
        self.function.first_non_phi(block).filter(|&first| self.function.opcode(first).is_exception_pad())
    }

    fn parent_of(&self, pad: Inst) -> Pad {
        match self.function.kind(pad) {
            InstKind::CatchSwitch { parent, .. } | InstKind::FuncletPad { parent, .. } => parent.as_inst(),
            _ => None,
        }
    }

    pub(super) fn check_invoke(&mut self, call: &Call<'_>) -> CheckResult {
        let Some(Value::Block(unwind)) = call.successors.get(1) else { return Ok(()) };
        let Some(target) = self.pad_of(unwind) else {
            fail!("{} is unwound to, but does not start with an exception pad", self.name(unwind))
        };
        // An intrinsic that cannot throw never takes the edge.
        if self.function.opcode(target) == Opcode::LandingPad || self.called_intrinsic(call).is_some() {
            return Ok(());
        }
        let funclet = call.bundles().find(|bundle| bundle.0 == StringId::FUNCLET);
        self.check_unwind(funclet.and_then(|bundle| bundle.1.get(0)?.as_inst()), Some(unwind))
    }

    pub(super) fn check_exception_handling(
        &mut self,
        inst: Inst,
        block: Block,
        descriptor: InstDescriptor<'_>,
        operands: &[Operand],
    ) -> CheckResult {
        let (function, opcode) = (self.function, descriptor.opcode);
        ensure!(function.function_data().personality.is_some(), "`{opcode}` needs a function with a personality");
        if opcode.is_exception_pad() {
            self.check_pad_predecessors(inst, block)?;
        }
        match function.kind(inst) {
            InstKind::LandingPad { .. } => {
                ensure!(
                    !operands.is_empty() || descriptor.flags.contains(Flags::CLEANUP),
                    "`landingpad` needs a clause or `cleanup`"
                );
                for clause in operands {
                    let is_filter = matches!(self.type_kind(clause.ty), TypeKind::Array { .. });
                    ensure!(
                        clause.constant.is_some() && (is_filter || self.is_scalar(clause.ty, TypeProperties::POINTER)),
                        "a clause of `landingpad` must be a constant pointer, or an array of them",
                        label("found {}", self.quote_type(clause.ty))
                    );
                }
                return self.check_exception_type(descriptor.ty);
            }
            InstKind::Resume { exception } => self.check_exception_type(function.type_of(exception))?,
            InstKind::CatchRet { pad, .. } => {
                ensure!(self.defining_inst(pad, Opcode::CatchPad).is_some(), "`catchret` must return from a `catchpad`")
            }
            InstKind::CleanupRet { pad, unwind } => {
                let Some(pad) = self.defining_inst(pad, Opcode::CleanupPad) else {
                    fail!("`cleanupret` must return from a `cleanuppad`")
                };
                ensure!(
                    unwind.and_then(|block| self.parent_of(self.pad_of(block)?)) != Some(pad),
                    "`cleanupret` must leave its `cleanuppad`"
                );
                self.check_unwind(Some(pad), unwind)?;
            }
            InstKind::FuncletPad { opcode: Opcode::CatchPad, parent, .. } => {
                ensure!(
                    self.defining_inst(parent, Opcode::CatchSwitch).is_some(),
                    "a `catchpad` must be within a `catchswitch`"
                );
            }
            InstKind::FuncletPad { parent, .. } => self.check_parent(opcode, parent)?,
            InstKind::CatchSwitch { parent, unwind, handlers } => {
                self.check_parent(opcode, parent)?;
                let is_handler = |block: Value| {
                    block
                        .as_block()
                        .and_then(|block| self.pad_of(block))
                        .is_some_and(|pad| function.opcode(pad) == Opcode::CatchPad)
                };
                ensure!(
                    !handlers.is_empty() && handlers.into_iter().all(is_handler),
                    "`catchswitch` needs handlers that each start with a `catchpad`"
                );
                if unwind.is_some() {
                    self.check_unwind(Some(inst), unwind)?;
                }
            }
            _ => {}
        }
        self.check_result(descriptor, if opcode.is_exception_pad() { Type::TOKEN } else { Type::VOID })
    }

    fn check_exception_type(&mut self, ty: Type) -> CheckResult {
        let first = *self.exceptions.exception_type.get_or_insert(ty);
        ensure!(
            first == ty,
            "every `landingpad` and `resume` of a function must have one type",
            label("{} and {}", self.quote_type(first), self.quote_type(ty))
        );
        Ok(())
    }

    fn check_parent(&self, opcode: Opcode, parent: Value) -> CheckResult {
        let is_none = parent
            .as_const()
            .is_some_and(|none| self.const_type(none) == Type::TOKEN && self.const_kind(none) == ConstKind::Zero);
        ensure!(
            is_none
                || self
                    .defining_inst(parent, Opcode::CatchPad)
                    .or(self.defining_inst(parent, Opcode::CleanupPad))
                    .is_some(),
            "a `{opcode}` must be within `none`, a `catchpad` or a `cleanuppad`"
        );
        Ok(())
    }

    /// Checks that `pad` starts `block`, and that only unwind edges enter `block`.
    fn check_pad_predecessors(&self, pad: Inst, block: Block) -> CheckResult {
        let (function, opcode) = (self.function, self.function.opcode(pad));
        ensure!(
            function.first_non_phi(block) == Some(pad),
            "`{opcode}` must come first in its block",
            label("only phis may precede it")
        );
        ensure!(block != function.entry(), "`{opcode}` cannot be in the entry block");
        for &source in self.predecessors(block) {
            let Some(edge) = function.terminator(source) else { continue };
            let is_allowed = match (opcode, function.kind(edge)) {
                (Opcode::CatchPad, InstKind::CatchSwitch { unwind, .. }) => {
                    self.parent_of(pad) == Some(edge) && unwind != Some(block)
                }
                (Opcode::CatchPad, _) => false,
                (_, InstKind::Call(call)) => {
                    function.opcode(edge) == Opcode::Invoke && call.successors.get(0) != Some(block.into())
                }
                (Opcode::LandingPad, _) => false,
                (_, kind) => matches!(kind, InstKind::CleanupRet { .. } | InstKind::CatchSwitch { .. }),
            };
            ensure!(
                is_allowed,
                "{} starts with `{opcode}`, so this `{}` in {} cannot branch to it",
                self.name(block),
                function.opcode(edge),
                self.name(source),
                label("a `catchpad` is reached from its `catchswitch`, and other pads by unwinding")
            );
        }
        Ok(())
    }

    /// Checks the unwind edge from within `source` to the pad in the block `unwind`, or else to the caller.
    fn check_unwind(&mut self, source: Pad, unwind: Option<Block>) -> CheckResult {
        let function = self.function;
        let target =
            unwind.and_then(|block| self.pad_of(block)).filter(|&pad| function.opcode(pad) != Opcode::LandingPad);
        ensure!(target.is_some() == unwind.is_some(), "a funclet can unwind only to a `catchswitch` or a `cleanuppad`");
        let (shared_parent, mut left) = (target.and_then(|pad| self.parent_of(pad)), source);
        while left != shared_parent {
            let Some(pad) = left else {
                fail!(
                    "an unwind edge cannot enter two pads at once",
                    label("its target is within a pad that its source is not")
                )
            };
            ensure!(left != target, "{} cannot handle its own exceptions", self.name(pad));
            let known = match function.kind(pad) {
                InstKind::CatchSwitch { unwind, .. } if left != source => {
                    Some(unwind.and_then(|block| self.pad_of(block)))
                }
                _ => self.exceptions.exits.insert(pad, target),
            };
            if let Some(known) = known {
                ensure!(
                    known == target,
                    "exceptions leave {} for different destinations",
                    self.name(pad),
                    label("all unwind edges out of a pad must have the same destination")
                );
                break;
            }
            left = self.parent_of(pad);
            if left == shared_parent && target.is_some() {
                self.exceptions.to_siblings.push(pad);
            }
        }
        Ok(())
    }

    /// Rejects pads that unwind to each other in a cycle.
    pub(super) fn check_sibling_unwinds(&mut self) {
        let mut cleared = FxHashSet::default();
        for start in std::mem::take(&mut self.exceptions.to_siblings) {
            let (mut path, mut at) = (FxHashSet::default(), Some(start));
            while let Some(pad) = at.filter(|&pad| cleared.insert(pad)) {
                path.insert(pad);
                at = self.exceptions.exits.get(&pad).copied().flatten();
            }
            if let Some(pad) = at.filter(|pad| path.contains(pad)) {
                self.site = Site::Inst(self.function.id(), pad);
                self.run(|body| {
                    fail!(
                        "exceptions that leave {} unwind to it again",
                        body.name(pad),
                        label("pads cannot unwind to each other")
                    )
                });
            }
        }
    }
}
