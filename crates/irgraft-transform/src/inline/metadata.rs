//! The metadata of inlined code: locations with `inlinedAt`, and new copies of the nodes that identify one instance
//! of a loop, an alias scope or an assignment.

use irgraft_ir::{
    Block, Editor, Field, Function, Global, ImportHooks, Importer, Inst, Module, Node, NodeBuilder, NodeKind,
    NodeMapping, Opcode, Value,
};
use rustc_hash::FxHashMap;

use crate::error::Result;

/// The attachment kinds whose nodes must differ between two copies of the same code.
const PER_INSTANCE_KINDS: [&str; 6] =
    ["llvm.loop", "llvm.access.group", "llvm.mem.parallel_loop_access", "alias.scope", "noalias", "DIAssignID"];

pub(super) struct InlinedMetadata {
    /// The location of the call, or `None` if the caller has no debug info.
    pub call_location: Option<Node>,
    callee_has_debug_info: bool,
    nodes: FxHashMap<Node, Node>,
}

struct InlineHooks {
    /// A distinct copy of the call's location, so that two calls at the same line and column remain distinguishable.
    inlined_at: Option<Node>,
}

impl ImportHooks for InlineHooks {
    fn import_node(importer: &mut Importer<'_, Self>, node: Node) -> NodeMapping {
        let (module, inlined_at) = (importer.source(), importer.hooks.inlined_at);
        match (module.node_kind(node), inlined_at) {
            _ if inlined_at == Some(node) => NodeMapping::Bind(node),
            // The call site goes at the end of the `inlinedAt` chain.
            (NodeKind::Location, Some(inlined_at)) if module.node(node).node(Field::InlinedAt).is_none() => {
                NodeMapping::Copy(module.add_node(module.node(node).to_builder().set(Field::InlinedAt, inlined_at)))
            }
            (NodeKind::Location | NodeKind::Tuple | NodeKind::AssignId, _) => NodeMapping::Copy(node),
            _ => NodeMapping::Bind(node),
        }
    }
}

/// Returns the nodes of `inst` that its inlined copy cannot share.
fn find_per_instance_nodes(callee: Function<'_>, inst: Inst) -> impl Iterator<Item = Node> {
    let is_per_instance = move |kind| PER_INSTANCE_KINDS.iter().any(|name| callee.text(kind) == name);
    let attachments = callee.attachments(inst).filter(move |&(kind, _)| is_per_instance(kind)).map(|(_, node)| node);
    let declares_scope = callee.called_intrinsic(inst).is_some_and(|name| name == "experimental.noalias.scope.decl");
    let operands = callee.operands(inst).filter_map(Value::as_node);
    let operands = operands.filter(move |&node| declares_scope || callee.node_kind(node) == NodeKind::AssignId);
    callee.location(inst).into_iter().chain(attachments).chain(operands)
}

/// Adds the metadata for the copy of `callee` that replaces `call` in `caller`.
pub(super) fn import_metadata(module: &mut Module, caller: Global, call: Inst, callee: Global) -> InlinedMetadata {
    let caller = module.function(caller).expect("the caller has been checked");
    let create_line_zero =
        |scope| module.add_node(NodeBuilder::new(NodeKind::Location).set(Field::Line, 0).set(Field::Scope, scope));
    let call_location =
        caller.subprogram().map(|scope| caller.location(call).unwrap_or_else(|| create_line_zero(scope)));
    let mut metadata = InlinedMetadata { call_location, callee_has_debug_info: false, nodes: FxHashMap::default() };
    module.import(|module| {
        let callee = module.function(callee).expect("the callee has been checked");
        metadata.callee_has_debug_info = callee.subprogram().is_some();
        let inlined_at =
            call_location.map(|location| module.add_node(module.node(location).to_builder().distinct(true)));
        let mut importer = Importer::with_hooks(module, module, InlineHooks { inlined_at });
        for inst in callee.blocks().flat_map(|block| callee.insts_and_records(block)) {
            metadata.nodes.extend(find_per_instance_nodes(callee, inst).map(|node| (node, importer.import_node(node))));
        }
        [importer.finish()]
    });
    metadata
}

impl InlinedMetadata {
    /// Returns the node that the inlined code uses in place of the callee's `node`.
    pub fn map_node(&self, node: Node) -> Node {
        self.nodes.get(&node).copied().unwrap_or(node)
    }

    /// Adds or removes locations in the inlined `blocks`, where only one of the two functions has debug info.
    pub fn update_locations(&self, function: &mut Editor<'_>, blocks: &[Block]) -> Result<()> {
        for &block in blocks {
            for inst in function.insts_and_records(block) {
                let opcode = function.opcode(inst);
                // LLVM requires a location on every call that it might inline in turn.
                let needs_location = function.location(inst).is_none() && opcode.is_call();
                if self.call_location.is_none() && function.view().as_debug_record(inst).is_some() {
                    function.erase(inst)?;
                } else if self.call_location.is_none()
                    || needs_location
                    || (!self.callee_has_debug_info && opcode != Opcode::Alloca)
                {
                    function.set_attachment(inst, "dbg", self.call_location)?;
                }
            }
        }
        Ok(())
    }
}
