//! Metadata. Every node is checked in storage order, and only if one is invalid does it matter whether it is used.

mod assignments;
mod attachments;
mod debug_fields;
mod debug_nodes;
mod expression;
mod named;
mod scopes;
mod tbaa;

use irgraft_ir::{Metadata, MetadataValue, Module, Node, NodeKind, NodeView, PlainLocation, Type, Value, parallel};

pub(super) use self::assignments::Assignments;
pub(super) use self::attachments::Attachment;
use self::debug_fields::OperandKinds;
pub(super) use self::expression::is_entry_value;
use super::checker::{Checker, SharedState};
use super::violation::CheckResult;
use super::{Diagnostic, MAX_DIAGNOSTICS, Site};

/// The role in which a node has been verified.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum NodeRole {
    Attached(Attachment),
    ListOf(OperandKinds),
    ScalarType,
    BaseType { sized: bool },
}

pub(super) fn check_nodes<'m>(shared: &'m SharedState<'m>) -> Vec<Diagnostic> {
    const CHUNK_SIZE: usize = 1 << 13;
    let count = shared.node_count();
    let valid_chunks = parallel::map_ranges(count, CHUNK_SIZE, |indices| {
        let (mut checker, mut is_valid, mut valid_scopes) = (Checker::new(shared), true, None);
        let allows_atoms = PlainLocation::allows_atoms(shared.features().version);
        shared.visit_nodes(indices, |node, kind| {
            // The numbers of a plain location are in range, so it is valid if another with the same scopes is.
            let location = if kind == NodeKind::Location { shared.plain_location(node) } else { None };
            let location = location.filter(|plain| allows_atoms || !plain.has_atom());
            let scopes = location.map(|plain| (plain.scope, plain.inlined_at));
            if is_valid && (scopes.is_none() || scopes != valid_scopes) {
                is_valid = checker.check_node(node).is_ok() && checker.diagnostics.is_empty();
                valid_scopes = scopes;
            }
        });
        is_valid
    });
    let mut checker = Checker::new(shared);
    if valid_chunks.contains(&false) {
        for node in used_nodes(shared).filter(|&node| !valid_chunks[shared.node_index(node) / CHUNK_SIZE]) {
            checker.site = Site::Node(node);
            let status = checker.check_node(node);
            checker.report(status);
            if checker.errors == MAX_DIAGNOSTICS {
                break;
            }
        }
        checker.diagnostics.extend(unknown_words(shared, (0..count).filter(|index| !valid_chunks[index / CHUNK_SIZE])));
    }
    checker.diagnostics
}

/// Reports the unknown keywords in the nodes at `indices`. LLVM rejects those even in an unused node.
fn unknown_words<'m>(shared: &'m SharedState<'m>, indices: impl Iterator<Item = usize>) -> Vec<Diagnostic> {
    let mut checker = Checker::new(shared);
    for node in indices.filter_map(|index| shared.node_at(index)) {
        checker.check_node(node).ok();
    }
    checker.diagnostics.sort_by(|first, second| first.message.cmp(&second.message));
    checker.diagnostics
}

/// The nodes that a writer would write, in an order that follows from the module alone.
fn used_nodes(module: &Module) -> impl Iterator<Item = Node> {
    let named = module.named_metadata.iter().flat_map(|list| list.1.iter().copied());
    let of_globals = module.globals().flat_map(|global| module.global(global).attachments.iter().map(|pair| pair.1));
    let of_bodies = module.functions().flat_map(|function| {
        function.blocks().flat_map(move |block| function.insts_and_records(block)).flat_map(move |inst| {
            let attached = function.location(inst).into_iter().chain(function.attachments(inst).map(|pair| pair.1));
            attached.chain(function.operands(inst).filter_map(Value::as_node))
        })
    });
    let mut roots = named.chain(of_globals).chain(of_bodies);
    let (mut seen, mut worklist) = (vec![false; module.node_count()], Vec::new());
    std::iter::from_fn(move || {
        let mut candidates = std::iter::from_fn(|| worklist.pop().or_else(|| roots.next()));
        let node = candidates.find(|&node| !std::mem::replace(&mut seen[module.node_index(node)], true))?;
        worklist.extend(module.node(node).children().rev());
        Some(node)
    })
}

impl Checker<'_> {
    fn check_node(&mut self, node: Node) -> CheckResult {
        let view = self.module.node(node);
        if view.extras().len() != 0 {
            self.report_extras(view);
        }
        match view.kind() {
            NodeKind::Tuple => view.operands().try_for_each(|operand| {
                ensure!(
                    !matches!(operand, Metadata::Int(_) | Metadata::Word(_)),
                    "an element of a metadata tuple must be a node, a string, a typed constant or `null`",
                    label("found a number or keyword without a type")
                );
                self.check_metadata_const(operand)
            }),
            NodeKind::Unknown => view.operands().try_for_each(|operand| self.check_metadata_const(operand)),
            NodeKind::Expression => self.check_expression(view),
            _ => {
                self.check_fields(view)?;
                self.check_debug_node(node, view)
            }
        }
    }

    #[cold]
    fn report_extras(&mut self, view: NodeView<'_>) {
        let (module, kind) = (self.module, view.kind());
        for (name, value) in view.extras() {
            if kind == NodeKind::Unknown {
                let name = match value {
                    Metadata::Word(word) | Metadata::String(word) => word,
                    _ => name,
                };
                return self.report_unknown(format_args!("kind of metadata `{}`", module.text(name)));
            }
            self.report_unknown(format_args!("field `{}` of `{kind}`", module.text(name)));
        }
    }
}

impl SharedState<'_> {
    /// Metadata may name any global, even an intrinsic.
    #[inline]
    pub(super) fn check_metadata_const(&self, operand: Metadata) -> CheckResult {
        match operand.as_const() {
            Some(constant) if constant.as_global().is_none() => self.check_const(constant),
            _ => Ok(()),
        }
    }

    /// The type and value of an element that is an integer constant of up to 64 bits.
    pub(super) fn int_element(&self, view: NodeView<'_>, index: usize) -> Option<(Type, u64)> {
        let constant = view.element(index).as_const()?;
        Some((self.const_type(constant), self.unsigned_value(constant)?))
    }

    /// The contents of `operand`, if it is a node.
    fn view(&self, operand: Metadata) -> Option<NodeView<'_>> {
        operand.as_node().map(|node| self.node(node))
    }

    /// The contents of `value`, if it is a node of this `kind`.
    #[inline]
    pub(super) fn node_operand(&self, value: Option<Value>, kind: NodeKind) -> Option<(Node, NodeView<'_>)> {
        let Some(Value::Metadata(MetadataValue::Node(node))) = value else { return None };
        Some((node, self.node(node))).filter(|found| found.1.kind() == kind)
    }

    /// Returns whether LLVM would merge the two. Readers leave equal nodes apart.
    #[inline]
    pub(super) fn is_same(&self, first: impl Into<Metadata>, second: impl Into<Metadata>) -> bool {
        let (first, second) = (first.into(), second.into());
        first == second || self.has_same_contents(first, second)
    }

    #[cold]
    fn has_same_contents(&self, first: Metadata, second: Metadata) -> bool {
        crate::Comparator::new(self, self).is_equal_metadata(first, second)
    }
}
