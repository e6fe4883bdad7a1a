//! Debug locations, and the records and intrinsics that locate variables.

use irgraft_ir::{
    AttrIndex, AttrKind, Field, Function, Inst, Metadata, MetadataValue, Node, NodeKind, NodeView, Opcode, Operands,
    Param, Type, Value,
};

use super::BodyChecker;
use crate::verify::metadata::is_entry_value;
use crate::verify::types::TypeProperties;
use crate::verify::versioned_rules::VersionedRule;
use crate::verify::violation::CheckResult;

pub(super) struct DebugState {
    pub subprogram: Option<Node>,
    /// The last location that passed, and its parent in the scope chain. Neighbours often share them.
    location: Option<Node>,
    parent_scope: Option<Node>,
    /// The variable that represents each of the function's own arguments.
    arguments: Vec<Option<Node>>,
}

impl DebugState {
    pub fn new(function: Function<'_>) -> Self {
        Self { subprogram: function.subprogram(), location: None, parent_scope: None, arguments: Vec::new() }
    }
}

impl BodyChecker<'_, '_> {
    fn subprogram_name(&self, subprogram: Option<Node>) -> String {
        match subprogram.map(|subprogram| self.node(subprogram).text(Field::Name)) {
            Some(Some(name)) => format!("the subprogram `{name}`"),
            Some(None) => "a subprogram with no name".into(),
            None => "no subprogram".into(),
        }
    }

    #[inline(always)]
    pub(super) fn check_location(&mut self, location: Node) -> CheckResult {
        if self.debug.location == Some(location) {
            return Ok(());
        }
        let parent_scope = self.plain_location(location).map(|plain| plain.inlined_at.unwrap_or(plain.scope));
        if parent_scope.is_none() || parent_scope != self.debug.parent_scope {
            self.check_location_owner(location)?;
        }
        (self.debug.location, self.debug.parent_scope) = (Some(location), parent_scope);
        Ok(())
    }

    fn check_location_owner(&self, location: Node) -> CheckResult {
        let view = self.node(location);
        ensure!(view.kind() == NodeKind::Location, "the `!dbg` of an instruction must be a `DILocation`");
        self.check_debug_version()?;
        if let Some(own) = self.debug.subprogram {
            let owner = self.function_of(view);
            ensure!(
                owner == Some(own),
                "this location belongs to another function",
                label("it is in {}, which is not the function's own `!dbg`", self.subprogram_name(owner))
            );
        }
        Ok(())
    }

    #[inline]
    pub(super) fn check_debug_record(&mut self, record: Inst, opcode: Opcode) -> CheckResult {
        ensure!(
            self.features().debug_records,
            "`{opcode}` is a debug record",
            label("this module calls `llvm.dbg` intrinsics instead")
        );
        self.check_version(format_args!("`{opcode}`"), opcode.versions())?;
        let operands = self.function.operands(record);
        for operand in operands {
            let Value::Metadata(wrapped) = operand else { fail!("the operands of `{opcode}` must be metadata") };
            self.check_wrapped(wrapped)?;
        }
        self.check_debug_operands(record, opcode, operands)
    }

    /// Checks a debug record, or the call to an intrinsic that represents one with this `opcode`.
    #[inline]
    pub(super) fn check_debug_operands(&mut self, inst: Inst, opcode: Opcode, operands: Operands<'_>) -> CheckResult {
        let shared = self.checker.shared;
        let operand = |index, kind| match shared.node_operand(operands.get(index), kind) {
            Some(found) => Ok(found),
            None => fail!("operand {index} of `{opcode}` must be a `{kind}`"),
        };
        let location = self.function.location(inst).map(|location| shared.node(location));
        if location.is_none() && !self.has_debug_version {
            // In a module with no debug info, LLVM drops it silently.
            return Ok(());
        }
        let Some(location) = location.filter(|location| location.kind() == NodeKind::Location) else {
            fail!("`{opcode}` needs a location")
        };
        if opcode == Opcode::DbgLabel {
            return self.check_same_subprogram(operand(0, NodeKind::Label)?.1, location);
        }
        self.check_variable_location(opcode, operands.get(0))?;
        let ((variable, view), (_, expression)) =
            (operand(1, NodeKind::LocalVariable)?, operand(2, NodeKind::Expression)?);
        if opcode == Opcode::DbgAssign {
            self.record_assignment(operand(3, NodeKind::AssignId)?.0, self.function.id());
            self.check_variable_location(opcode, operands.get(4))?;
            operand(5, NodeKind::Expression)?;
        }
        self.check_same_subprogram(view, location)?;
        self.check_fragment(view, expression)?;
        if is_entry_value(expression) {
            let is_context = |param: Param| {
                self.has_attr(self.function.attr_list(), AttrIndex::Param(param.index()), AttrKind::SwiftAsync)
            };
            let is_register = match operands.at(0).unwrapped() {
                Value::Param(param) => is_context(param),
                value => value.as_inst().is_none(),
            };
            ensure!(is_register, "only a `swiftasync` parameter can have `DW_OP_LLVM_entry_value`");
        }
        if self.debug.subprogram.is_some() && location.node(Field::InlinedAt).is_none() {
            self.check_argument(variable, view.int(Field::Arg) as u16)?;
        }
        Ok(())
    }

    #[inline]
    fn check_variable_location(&self, opcode: Opcode, location: Option<Value>) -> CheckResult {
        let is_valid = match location {
            Some(Value::Metadata(MetadataValue::Node(node))) => {
                let view = self.node(node);
                // LLVM reads a list of one constant as that constant.
                let is_constant =
                    view.elements().len() == 1 && matches!(view.element(0), Metadata::Const(_) | Metadata::Null);
                view.kind() == NodeKind::Expression || view.operands().len() == 0 || is_constant
            }
            Some(Value::Metadata(MetadataValue::String(_))) | None => false,
            Some(value) if opcode == Opcode::DbgDeclare && self.enforces(VersionedRule::DeclareTakesAddress) => {
                let ty = self.function.type_of(value.unwrapped());
                ensure!(
                    ty == Type::METADATA || self.is_scalar(ty, TypeProperties::POINTER | TypeProperties::INT),
                    "`{opcode}` needs an address",
                    label("found {}", self.quote_type(ty))
                );
                true
            }
            Some(_) => true,
        };
        ensure!(is_valid, "`{opcode}` must locate its variable by a value, a `DIArgList` or `!{{}}`");
        Ok(())
    }

    #[inline]
    fn check_same_subprogram(&self, entity: NodeView<'_>, location: NodeView<'_>) -> CheckResult {
        let (own, other) = (entity.node(Field::Scope), location.node(Field::Scope));
        if own != other
            && let [Some(own), Some(other)] = [own, other].map(|scope| self.owner_of(scope?))
        {
            ensure!(
                self.is_same(own, other),
                "a `{}` and its location are in different subprograms",
                entity.kind(),
                label(
                    "it is in {}, and the location in {}",
                    self.subprogram_name(Some(own)),
                    self.subprogram_name(Some(other))
                )
            );
        }
        Ok(())
    }

    fn check_argument(&mut self, variable: Node, number: u16) -> CheckResult {
        let Some(index) = usize::from(number).checked_sub(1) else { return Ok(()) };
        let arguments = &mut self.debug.arguments;
        arguments.resize(arguments.len().max(index + 1), None);
        let first = *arguments[index].get_or_insert(variable);
        ensure!(self.is_same(first, variable), "two variables are both `arg: {number}` of the function");
        Ok(())
    }
}
