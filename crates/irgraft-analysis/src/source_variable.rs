//! Maps IR values to the source variables that debug info describes.

use bstr::BStr;
use irgraft_ir::{Context, Field, Function, Global, InstKind, Node, Opcode, SourceLocation, StringId, Value};

use crate::layout::names::debug_type_name;

/// A local variable, parameter or global variable of the source program.
///
/// ```
/// # use irgraft::prelude::*;
/// # fn describe(function: Function<'_>, value: Value) {
/// if let Some(variable) = irgraft::analysis::SourceVariable::from_value(function, value) {
///     println!("{}: {}", variable.name(), variable.type_name());
/// }
/// # }
/// ```
#[derive(Clone, Copy)]
#[doc(alias = "DILocalVariable", alias = "DIGlobalVariable", alias = "findDbgDeclares")]
pub struct SourceVariable<'m> {
    context: &'m Context,
    node: Node,
    is_address: bool,
}

impl<'m> SourceVariable<'m> {
    /// Returns the variable whose value or address is `value`, or `None` if debug info describes none.
    ///
    /// Unoptimized code describes only addresses, so this also finds the variable that `value` is loaded from, and the
    /// variable that the parameter `value` is stored to.
    pub fn from_value(function: Function<'m>, value: impl Into<Value>) -> Option<Self> {
        let value = Some(value.into()).filter(|&value| function.contains(value))?;
        let find_at = |address| {
            let variable = Self::find_described(function, address).filter(|variable| variable.is_address)?;
            Some(Self { is_address: false, ..variable })
        };
        Self::find_described(function, value).or_else(|| match value {
            Value::Inst(inst) if let InstKind::Load { address, .. } = function.kind(inst) => find_at(address),
            Value::Param(_) => function.users(value).find_map(|user| match function.kind(user) {
                InstKind::Store { value: stored, address, .. } if stored == value => {
                    find_at(address).filter(|variable| variable.argument_number().is_some())
                }
                _ => None,
            }),
            _ => None,
        })
    }

    /// Returns the variable whose address is `global`.
    pub fn from_global(context: &'m Context, global: Global) -> Option<Self> {
        let node = context.node(context.global_attachment(global, StringId::DBG)?).node(Field::Var)?;
        Some(Self { context, node, is_address: true })
    }

    /// Finds the variable that a debug record or an attachment associates with exactly `value`.
    fn find_described(function: Function<'m>, value: Value) -> Option<Self> {
        let context = function.context();
        if let Value::Const(constant) = value {
            return Self::from_global(context, context.strip_const_casts(constant).as_global()?);
        }
        let variables = function.debug_users(value).filter_map(|record| {
            let (opcode, operands) = function.as_debug_record(record)?;
            // `#dbg_assign` has a value, a variable, an expression, an id, an address and an address expression.
            let is_assigned_address = opcode == Opcode::DbgAssign && operands.get(4) == Some(value.wrapped());
            // With a non-empty expression, the variable is only computed from the value.
            let is_identity = |index| {
                operands
                    .get(index)
                    .and_then(Value::as_node)
                    .is_some_and(|node| context.node(node).elements().len() == 0)
            };
            let is_address = is_assigned_address || opcode == Opcode::DbgDeclare;
            let variable = Self { context, node: operands.get(1)?.as_node()?, is_address };
            let is_inlined = function
                .location(record)
                .is_some_and(|location| context.node(location).node(Field::InlinedAt).is_some());
            (is_identity(2) && (!is_assigned_address || is_identity(5)))
                .then_some(((is_inlined, record.index()), variable))
        });
        variables.min_by_key(|&(order_key, _)| order_key).map(|(_, variable)| variable)
    }

    /// Returns the `DILocalVariable` or `DIGlobalVariable`.
    pub fn node(self) -> Node {
        self.node
    }

    /// Returns whether the value that was looked up is the variable's address rather than its value.
    pub fn is_address(self) -> bool {
        self.is_address
    }

    /// Returns the variable's name, which is empty for an unnamed parameter.
    pub fn name(self) -> &'m BStr {
        self.context.node(self.node).text(Field::Name).unwrap_or_default()
    }

    /// Returns the variable's type in C syntax, with typedefs and qualifiers, such as `const char *`.
    pub fn type_name(self) -> String {
        self.context
            .node(self.node)
            .node(Field::Type)
            .map_or_else(|| "void".to_owned(), |ty| debug_type_name(self.context, ty))
    }

    /// Returns the 1-based position of the variable among its function's source parameters, if it is a parameter.
    pub fn argument_number(self) -> Option<u64> {
        Some(self.context.node(self.node).int(Field::Arg)).filter(|&number| number != 0)
    }

    /// Returns the location of the variable's declaration.
    pub fn location(self) -> Option<SourceLocation<'m>> {
        self.context.source_location_of(self.node)
    }
}

impl std::fmt::Debug for SourceVariable<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("SourceVariable").field("name", &self.name()).field("is_address", &self.is_address).finish()
    }
}
