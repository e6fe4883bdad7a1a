//! Recognizing the parts of a module that only debug info adds.

use irgraft_ir::{Context, Function, Global, Inst, Metadata, Node, NodeKind, StringId};

const DEBUG_FLAGS: [&str; 5] =
    ["Debug Info Version", "Dwarf Version", "DWARF64", "CodeView", "debug-info-assignment-tracking"];

pub(super) fn is_debug_intrinsic(context: &Context, global: Global) -> bool {
    context.global_name(global).starts_with(b"llvm.dbg.")
}

/// Returns whether `inst` is a debug record or a call of a debug intrinsic.
pub(super) fn is_debug_inst(function: Function<'_>, inst: Inst) -> bool {
    let opcode = function.opcode(inst);
    let callee = || function.operands(inst).next_back()?.as_global();
    opcode.is_debug_record() || opcode.is_call() && callee().is_some_and(|callee| is_debug_intrinsic(&function, callee))
}

/// Returns whether `operand` is a debug-info node, such as a location in a loop's metadata.
pub(super) fn is_debug_node(context: &Context, operand: Metadata) -> bool {
    operand.as_node().is_some_and(|node| context.node_kind(node) != NodeKind::Tuple)
}

/// Returns whether the attachment `node` of the given `kind` has nothing but debug info.
pub(super) fn is_debug_attachment(context: &Context, kind: StringId, node: Node) -> bool {
    let is_debug_loop = || context.node(node).elements().skip(1).all(|element| is_debug_node(context, element));
    is_debug_node(context, node.into())
        || context.text(kind) == "heapallocsite"
        || context.text(kind) == "llvm.loop" && is_debug_loop()
}

/// Returns whether `node`, an operand of a named metadata list, is a compile unit or a module flag about debug info.
pub(super) fn is_debug_list_entry(context: &Context, node: Node) -> bool {
    let flag_name = context.node(node).element(1).as_string().map(|name| context.text(name));
    is_debug_node(context, node.into()) || flag_name.is_some_and(|name| DEBUG_FLAGS.iter().any(|flag| name == flag))
}
