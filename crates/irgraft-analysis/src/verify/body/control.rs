//! Dominance, phis and ordinary branches.

use irgraft_ir::{Block, ConstKind, Inst, InstDescriptor, InstKind, Opcode, Type, Value};
use rustc_hash::FxHashSet;

use super::BodyChecker;
use crate::verify::operations::Operand;
use crate::verify::types::TypeProperties;
use crate::verify::violation::CheckResult;

/// The edges from one block to that of a phi.
#[derive(Clone, Copy, Default)]
pub(super) struct Edges {
    /// The number of edges for which the phi has no incoming value yet.
    unmatched_count: u32,
    value: Option<Value>,
}

impl BodyChecker<'_, '_> {
    /// Checks a use in `block` of what the walk has not just passed there.
    #[inline]
    pub(super) fn check_dominance(&mut self, definition: Inst, user: Inst, block: Block) -> CheckResult {
        let Some(defining_block) = self.function.block_of(definition) else {
            return self.check_present(definition.into());
        };
        if defining_block == block && self.dominators().contains(block) {
            ensure!(definition != user, "{} uses its own result", self.name(user), label("only a phi may"));
            fail!(
                "{} is used before it is defined",
                self.name(definition),
                label("it comes later in {}", self.name(block))
            )
        }
        self.check_reaches(definition, defining_block, block)
    }

    /// Checks that `definition`, which is in `defining_block`, has its value by the end of `block`.
    #[inline]
    fn check_reaches(&mut self, definition: Inst, defining_block: Block, block: Block) -> CheckResult {
        ensure!(
            defining_block == self.function.entry() || self.dominators().dominates(defining_block, block),
            "{} is used before it is defined",
            self.name(definition),
            label("defined in {}, which does not dominate {}", self.name(defining_block), self.name(block))
        );
        if let Some(normal) = self.normal_target(definition)
            && self.dominators().contains(block)
        {
            ensure!(
                self.dominators().dominates(normal, block)
                    && self.is_dominating_edge(definition, defining_block, normal),
                "{} is used before it is defined",
                self.name(definition),
                label(
                    "the `invoke` defines it only on its edge to {}, and there are other paths to {}",
                    self.name(normal),
                    self.name(block)
                )
            );
        }
        Ok(())
    }

    #[inline]
    fn normal_target(&self, inst: Inst) -> Option<Block> {
        let invoke = self.defining_inst(inst.into(), Opcode::Invoke)?;
        self.function.as_call(invoke)?.successors.get(0)?.as_block()
    }

    fn is_dominating_edge(&mut self, invoke: Inst, defining_block: Block, normal: Block) -> bool {
        let sources = self.predecessors.get_or_init(|| self.function.all_predecessors()).of(normal);
        let dominators = self.dominators.get_or_init(|| self.function.dominators());
        let mut entries =
            sources.iter().filter(|&&source| source == defining_block || !dominators.dominates(normal, source));
        sources.len() == 1 || *self.dominating_edges.entry(invoke).or_insert_with(|| entries.nth(1).is_none())
    }

    pub(super) fn check_phi(&mut self, phi: Inst, block: Block, ty: Type) -> CheckResult {
        let function = self.function;
        ensure!(
            self.is_first_class(ty) && ty != Type::TOKEN && ty != Type::METADATA,
            "a phi cannot have type {}",
            self.quote_type(ty)
        );
        let InstKind::Phi { incoming } = function.kind(phi) else { return Ok(()) };
        self.edges.resize(function.block_count(), Edges::default());
        for source in self.predecessors.get_or_init(|| function.all_predecessors()).of(block) {
            let edges = &mut self.edges[source.index()];
            *edges = Edges { unmatched_count: edges.unmatched_count + 1, value: None };
        }
        let mut status =
            incoming.into_iter().try_for_each(|(value, source)| self.check_incoming(phi, block, value, source));
        if status.is_err() || incoming.len() != self.predecessors(block).len() {
            let missed = self.predecessors(block).iter().find(|source| self.edges[source.index()].unmatched_count > 0);
            if let (Ok(()), Some(&missed)) = (&status, missed) {
                status = self.report_missing_edge(phi, missed);
            }
            self.edges.clear();
        }
        status
    }

    fn report_missing_edge(&self, phi: Inst, source: Block) -> CheckResult {
        fail!(
            "{} has no value for an edge from {}",
            self.name(phi),
            self.name(source),
            label("a phi needs one for each edge into its block")
        )
    }

    #[inline]
    fn check_incoming(&mut self, phi: Inst, block: Block, value: Value, source: Block) -> CheckResult {
        let function = self.function;
        let Edges { unmatched_count, value: earlier } = self.edges[source.index()];
        ensure!(
            unmatched_count > 0,
            "{} has an extra incoming value for {}",
            self.name(phi),
            self.name(source),
            label("a phi takes one for each edge into {}", self.name(block))
        );
        ensure!(
            earlier.is_none_or(|earlier| earlier == value),
            "{} has different values for {}",
            self.name(phi),
            self.name(source)
        );
        self.edges[source.index()] = Edges { unmatched_count: unmatched_count - 1, value: Some(value) };
        let found = match value.as_inst().and_then(|definition| Some((definition, function.block_of(definition)?))) {
            Some((definition, defining_block)) => {
                if defining_block != source || self.normal_target(definition).is_some_and(|normal| normal != block) {
                    self.check_reaches(definition, defining_block, source)?;
                }
                function.type_of(definition)
            }
            None => self.check_use(value, phi, source)?,
        };
        let ty = function.type_of(phi);
        ensure!(
            found == ty,
            "the value of {} for {} has the wrong type",
            self.name(phi),
            self.name(source),
            label("expected {}, found {}", self.quote_type(ty), self.quote_type(found))
        );
        Ok(())
    }

    #[inline]
    pub(super) fn check_branch(&self, descriptor: InstDescriptor<'_>, operands: &[Operand]) -> CheckResult {
        let first = operands.first().map_or(Type::VOID, |operand| operand.ty);
        let (is_valid, expected) = match descriptor.opcode {
            Opcode::Ret => {
                let result = self.function.function_signature().result;
                ensure!(
                    first == result,
                    "`ret` returns the wrong type",
                    label("the function returns {}, not {}", self.quote_type(result), self.quote_type(first))
                );
                (true, "")
            }
            Opcode::Br => (operands.len() == 1 || first == Type::I1, "an `i1`"),
            Opcode::Switch => (self.is_scalar(first, TypeProperties::INT), "an integer"),
            Opcode::IndirectBr => (self.is_scalar(first, TypeProperties::POINTER), "a pointer"),
            _ => (true, ""),
        };
        ensure!(is_valid, "`{}` needs {expected}", descriptor.opcode, label("found {}", self.quote_type(first)));
        if descriptor.opcode == Opcode::Switch {
            self.check_cases(first, operands)?;
        }
        self.check_void(descriptor)
    }

    fn check_cases(&self, ty: Type, operands: &[Operand]) -> CheckResult {
        let mut seen = FxHashSet::with_capacity_and_hasher(operands.len() / 2, Default::default());
        for case in operands.iter().step_by(2).skip(1) {
            let is_int = |&value: &_| matches!(self.const_kind(value), ConstKind::Int(_) | ConstKind::WideInt(_));
            let Some(value) = case.constant.filter(|value| case.ty == ty && is_int(value)) else {
                fail!("the cases of this `switch` must be integer constants of type {}", self.quote_type(ty))
            };
            ensure!(seen.insert(value), "`switch` has two cases for {}", self.name(value));
        }
        Ok(())
    }
}
