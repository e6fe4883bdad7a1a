//! The metadata attached to instructions, except for `!dbg`.

use irgraft_ir::{ConstKind, Context, Function, Inst, Metadata, Node, NodeKind, NodeView, Opcode, StringId, Type};
use rustc_hash::FxHashMap;

use super::NodeRole;
use crate::verify::checker::{Checker, SharedState};
use crate::verify::types::TypeProperties;
use crate::verify::versioned_rules::VersionedRule;
use crate::verify::violation::CheckResult;

/// The kinds of attachment that have rules.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::verify) enum Attachment {
    AccessGroup,
    Align,
    Annotation,
    AssignId,
    CallSite,
    Captures,
    Dereferenceable,
    FpMath,
    InvariantGroup,
    Loop,
    MemoryModel,
    MemProf,
    NoAliasAddressSpace,
    NonNull,
    Prof,
    Range,
    Scopes,
    Tbaa,
    Other,
}

impl Attachment {
    pub fn by_string_id(context: &Context) -> FxHashMap<StringId, Self> {
        let names = [
            ("DIAssignID", 16, Self::AssignId),
            ("alias.scope", 14, Self::Scopes),
            ("align", 14, Self::Align),
            ("annotation", 14, Self::Annotation),
            ("callsite", 15, Self::CallSite),
            ("captures", 22, Self::Captures),
            ("dereferenceable", 14, Self::Dereferenceable),
            ("dereferenceable_or_null", 14, Self::Dereferenceable),
            ("fpmath", 14, Self::FpMath),
            ("invariant.group", 14, Self::InvariantGroup),
            ("llvm.access.group", 15, Self::AccessGroup),
            ("llvm.loop", 14, Self::Loop),
            ("memprof", 15, Self::MemProf),
            ("mmra", 19, Self::MemoryModel),
            ("noalias", 14, Self::Scopes),
            ("noalias.addrspace", 20, Self::NoAliasAddressSpace),
            ("nonnull", 14, Self::NonNull),
            ("prof", 14, Self::Prof),
            ("range", 14, Self::Range),
            ("tbaa", 14, Self::Tbaa),
        ];
        let known = names.into_iter().filter(|row| context.features().version >= row.1);
        known.filter_map(|(name, _, kind)| Some((context.find_string(name)?, kind))).collect()
    }
}

impl Checker<'_> {
    /// Checks `node` as the attachment called `name` of `inst`.
    #[inline]
    pub fn check_attachment(
        &mut self,
        function: Function<'_>,
        inst: Inst,
        name: StringId,
        node: Node,
    ) -> CheckResult<Attachment> {
        use Opcode::*;
        let kind = self.attachment_kinds.get(&name).copied().unwrap_or(Attachment::Other);
        let (module, opcode, ty) = (self.module, function.opcode(inst), function.type_of(inst));
        let gives_pointer = || self.is_scalar(ty, TypeProperties::POINTER);
        let touches_memory = matches!(opcode, Load | Store | Call | AtomicRmw | CmpXchg);
        let (applies, to) = match kind {
            Attachment::Tbaa => (touches_memory || opcode == VaArg, "an access to memory or a `call`"),
            Attachment::NoAliasAddressSpace => (touches_memory, "an access to memory or a `call`"),
            Attachment::MemoryModel => {
                (touches_memory || opcode == Fence || opcode.is_call(), "an access to memory, a fence or a call")
            }
            Attachment::Align | Attachment::NonNull => (opcode == Load && gives_pointer(), "a `load` of a pointer"),
            Attachment::Dereferenceable => {
                (matches!(opcode, Load | IntToPtr) && gives_pointer(), "a `load` of a pointer or an `inttoptr`")
            }
            Attachment::Range => (matches!(opcode, Load | Call | Invoke), "a `load`, `call` or `invoke`"),
            Attachment::FpMath => (self.is_float_aggregate(ty), "a floating-point result"),
            Attachment::Captures => (opcode == Store, "a `store`"),
            Attachment::InvariantGroup => (matches!(opcode, Load | Store), "a `load` or `store`"),
            Attachment::CallSite | Attachment::MemProf => (opcode.is_call(), "a call"),
            Attachment::AssignId => {
                (matches!(opcode, Alloca | Store | Call), "an `alloca`, a `store` or a call that writes memory")
            }
            _ => (true, ""),
        };
        ensure!(applies, "`!{}` is allowed only on {to}", module.text(name));
        let view = || module.node(node);
        match kind {
            Attachment::Loop => {}
            Attachment::AssignId => {
                ensure!(view().kind() == NodeKind::AssignId, "`!DIAssignID` must be a `DIAssignID`");
                self.record_assignment(node, function.id());
            }
            Attachment::Range => self.check_ranges(view(), self.scalar_type(ty), false)?,
            Attachment::NoAliasAddressSpace => self.check_ranges(view(), Type::I32, false)?,
            Attachment::Prof => self.check_profile(function, inst, view())?,
            Attachment::Tbaa => {
                self.check_once(node, NodeRole::Attached(kind), |checker| checker.check_access_tag(node))?
            }
            _ => {
                self.check_once(node, NodeRole::Attached(kind), |checker| checker.check_contents(kind, name, view()))?
            }
        }
        Ok(kind)
    }
}

impl SharedState<'_> {
    fn check_contents(&self, kind: Attachment, name: StringId, view: NodeView<'_>) -> CheckResult {
        let len = view.elements().len();
        let sole_number =
            self.int_element(view, 0).filter(|number| len == 1 && number.0 == Type::I64).map(|number| number.1);
        let all_nodes = |is_valid: &dyn Fn(Metadata, NodeView<'_>) -> bool| {
            view.elements().all(|element| self.view(element).is_some_and(|inner| is_valid(element, inner)))
        };
        let is_group = |group: NodeView<'_>| group.is_distinct() && group.elements().len() == 0;
        let is_tag = |tag: NodeView<'_>| tag.elements().len() == 2 && is_strings(tag);
        let is_note = |note: Metadata| note.as_string().is_some() || self.view(note).is_some_and(is_strings);
        let (is_valid, expected) = match kind {
            Attachment::Align => (
                sole_number.is_some_and(|bytes| bytes.is_power_of_two() && bytes <= 1 << 32),
                "one `i64`, a power of two",
            ),
            Attachment::Dereferenceable => (sole_number.is_some(), "one `i64`"),
            Attachment::NonNull => (len == 0 || !self.enforces(VersionedRule::EmptyNonNullNode), "nothing"),
            Attachment::FpMath => (len == 1 && self.is_accuracy(view.element(0)), "one `float` above zero"),
            Attachment::Annotation => (len > 0 && view.elements().all(is_note), "strings, or lists of strings"),
            Attachment::AccessGroup => {
                (all_nodes(&|_, group| is_group(group)), "groups, which are `distinct` and empty")
            }
            Attachment::Scopes => (
                all_nodes(&|scope, _| self.is_alias_scope(scope)),
                "scopes, each with an identity, a domain and maybe a name",
            ),
            Attachment::MemoryModel => (is_tag(view) || all_nodes(&|_, tag| is_tag(tag)), "tags of two strings"),
            Attachment::CallSite => (self.is_call_stack(view), "one or more integers"),
            Attachment::MemProf => {
                let is_context = |context: NodeView<'_>| {
                    self.view(context.element(0)).is_some_and(|stack| self.is_call_stack(stack))
                        && context.element(1).as_string().is_some()
                };
                (
                    len > 0 && all_nodes(&|_, context| is_context(context)),
                    "contexts, each with a call stack and a string",
                )
            }
            _ => (view.children().all(|child| self.node_kind(child) != NodeKind::Location), "no `DILocation`"),
        };
        ensure!(is_valid, "`!{}` must contain {expected}", self.text(name));
        Ok(())
    }

    fn is_accuracy(&self, operand: Metadata) -> bool {
        operand.as_const().is_some_and(|ulps| {
            let is_positive =
                |bits| Some(f32::from_bits(bits as u32)).is_some_and(|ulps| ulps.is_finite() && ulps > 0.0);
            self.const_type(ulps) == Type::FLOAT
                && matches!(self.const_kind(ulps), ConstKind::Float(bits) if is_positive(bits))
        })
    }

    fn is_call_stack(&self, stack: NodeView<'_>) -> bool {
        stack.elements().len() > 0 && (0..stack.elements().len()).all(|at| self.int_element(stack, at).is_some())
    }

    pub(in crate::verify) fn is_alias_scope(&self, scope: Metadata) -> bool {
        // A scope and a domain each start with themselves or a string, and may end with a name.
        let is_shaped = |node: Metadata, len: usize| {
            self.view(node).is_some_and(|view| {
                let is_named = view.elements().len() == len + 1 && view.element(len).as_string().is_some();
                (view.elements().len() == len || is_named)
                    && (view.element(0) == node || view.element(0).as_string().is_some())
            })
        };
        is_shaped(scope, 2) && self.view(scope).is_some_and(|scope| is_shaped(scope.element(1), 1))
    }

    /// Checks a list of half-open ranges of integers of type `ty`.
    pub(in crate::verify) fn check_ranges(&self, list: NodeView<'_>, ty: Type, may_be_full: bool) -> CheckResult {
        let len = list.elements().len();
        ensure!(len > 0 && len.is_multiple_of(2), "a list of ranges must contain one or more pairs");
        let mut bounds = smallvec::SmallVec::<_, 4>::new();
        for bound in list.elements() {
            let is_int = |&bound: &_| matches!(self.const_kind(bound), ConstKind::Int(_) | ConstKind::WideInt(_));
            match bound.as_const().filter(is_int) {
                Some(bound) if self.const_type(bound) == ty => bounds.push(bound),
                _ => fail!("the bounds of these ranges must be integers of type {}", self.quote_type(ty)),
            }
        }
        for pair in bounds.as_chunks::<2>().0 {
            ensure!(
                pair[0] != pair[1] || may_be_full && self.signed_value(pair[0]) == Some(-1),
                "a range is empty or full"
            );
        }
        if len > 2
            && let Some(values) = bounds.iter().map(|&bound| self.signed_value(bound)).collect::<Option<Vec<_>>>()
        {
            // Only the last range may wrap, and then it must end below the first.
            let (rising, [first, last_start, last_end]) =
                (&values[..len - 1], [0, len - 2, len - 1].map(|at| values[at]));
            ensure!(
                rising.is_sorted_by(|low, high| low < high) && (last_start < last_end || last_end < first),
                "ranges must be ascending and non-adjacent"
            );
        }
        Ok(())
    }

    fn check_profile(&self, function: Function<'_>, inst: Inst, profile: NodeView<'_>) -> CheckResult {
        let Some(name) = profile.element(0).as_string().map(|name| self.text(name)) else {
            fail!("`!prof` must start with a string")
        };
        let (opcode, len) = (function.opcode(inst), profile.elements().len());
        let expected = match opcode {
            Opcode::Br | Opcode::Switch | Opcode::IndirectBr | Opcode::CallBr => {
                let targets = function.operands(inst).filter(|operand| operand.as_block().is_some()).count();
                Some(targets..=targets)
            }
            Opcode::Select => Some(2..=2),
            Opcode::Call => Some(1..=1),
            Opcode::Invoke => Some(1..=2),
            _ => None,
        };
        ensure!(len >= 2 || name == "unknown", "`!prof` must contain more than a name");
        if name == "branch_weights" || name == "unknown" {
            let Some(expected) = expected else { fail!("`{opcode}` cannot have branch weights") };
            let first = if profile.element(1).as_string().is_some() { 2 } else { 1 };
            ensure!(
                name == "unknown"
                    || expected.contains(&(len - first))
                        && (first..len).all(|at| self.int_element(profile, at).is_some()),
                "this `{opcode}` needs {} integers as branch weights",
                expected.end(),
                label("`!prof` gives {}", len - first)
            );
        }
        Ok(())
    }
}

fn is_strings(list: NodeView<'_>) -> bool {
    list.elements().all(|element| element.as_string().is_some())
}
