//! `DIExpression`s.

use irgraft_ir::dwarf::op;
use irgraft_ir::{Context, LlvmVersion, Metadata, Node, NodeBuilder, NodeKind, NodeView, NumberNames};

/// Iterates over the operations of `expression`, each with its index among the elements.
fn operations(expression: NodeView<'_>) -> impl Iterator<Item = (usize, u64)> {
    let read = move |index| Some((index, expression.element(index).as_int()?));
    std::iter::successors(read(0), move |&(index, operation)| read(index + 1 + NumberNames::operand_count(operation)))
}

/// Returns the name of an operation in `expression` that LLVM `version` does not accept.
#[inline]
pub fn find_unsupported_operation(expression: NodeView<'_>, version: LlvmVersion) -> Option<&'static str> {
    operations(expression).find_map(|(index, operation)| {
        let is_late_entry_value = operation == op::LLVM_entry_value && index > 0 && version < 16;
        let is_supported = NumberNames::OPERATIONS.versions(operation).contains(version) && !is_late_entry_value;
        if is_supported { None } else { NumberNames::OPERATIONS.name(operation) }
    })
}

/// Splits `expression` into its computation and its final `DW_OP_LLVM_fragment`, either of which may be empty.
pub fn split_fragment(expression: NodeView<'_>) -> (Vec<Metadata>, Vec<Metadata>) {
    let mut computation: Vec<_> = expression.elements().collect();
    let start = operations(expression).find(|&(_, operation)| operation == op::LLVM_fragment).map(|found| found.0);
    let fragment = computation.split_off(start.unwrap_or(computation.len()));
    (computation, fragment)
}

pub fn add_expression(context: &Context, elements: impl IntoIterator<Item = Metadata>) -> Node {
    let mut builder = NodeBuilder::new(NodeKind::Expression);
    elements.into_iter().for_each(|element| _ = builder.push(element));
    context.add_node(&builder)
}

/// Returns the expression that adds `offset`, applies `address` and loads from the result, for the fragment of `value`.
pub fn dereference(context: &Context, offset: u64, address: Node, value: Node) -> Node {
    let addition = [op::plus_uconst, offset].into_iter().filter(|_| offset != 0).map(Metadata::from);
    let (computation, fragment) = (split_fragment(context.node(address)).0, split_fragment(context.node(value)).1);
    add_expression(context, addition.chain(computation).chain([op::deref.into()]).chain(fragment))
}
