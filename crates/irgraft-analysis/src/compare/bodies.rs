//! Comparing two function bodies.
//!
//! Instructions are aligned by their fingerprints, which ignore local operands. The alignment gives the correspondence
//! of local values, and each aligned pair is then compared exactly.

use irgraft_ir::{
    Access, Align, Function, Inst, InstProperties, Metadata, MetadataValue, Module, Node, Opcode, StringId, Type, Value,
};
use rustc_hash::{FxHashMap, FxHashSet};
use similar::{Algorithm, DiffTag};
use smallvec::SmallVec;

use super::comparator::{Comparator, ItemPair};
use super::debug_info::{is_debug_attachment, is_debug_inst};
use super::fingerprint::{fingerprint_inst, fingerprint_metadata};

/// One block label or instruction of a [`BodyDiff`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BodyRow {
    /// Both functions have it: as this value of the old one, and this value of the new one.
    Unchanged(Value, Value),
    /// Only the old function has it.
    Removed(Value),
    /// Only the new function has it.
    Added(Value),
}

/// The alignment of two function bodies, of which either may be absent.
#[derive(Clone, Debug, Default)]
pub struct BodyDiff {
    /// The blocks and instructions of both bodies, in layout order.
    pub rows: Vec<BodyRow>,
    /// Each parameter, block and instruction of the old body that has a counterpart in the new one, with it.
    pub value_pairs: Vec<(Value, Value)>,
}

/// A bijection between some items of the old function and some of the new one.
struct Bijection<T> {
    forward: FxHashMap<T, T>,
    images: FxHashSet<T>,
}

impl<T: Copy + Eq + std::hash::Hash> Bijection<T> {
    fn new() -> Self {
        Self { forward: FxHashMap::default(), images: FxHashSet::default() }
    }

    /// Pairs `old` and `new` if neither has a partner, and returns whether they are partners.
    fn unify(&mut self, old: T, new: T) -> bool {
        match self.forward.get(&old) {
            Some(&partner) => partner == new,
            None => self.images.insert(new) && self.forward.insert(old, new).is_none(),
        }
    }
}

struct BodyComparator<'c, 'm> {
    comparator: &'c mut Comparator<'m>,
    functions: [Function<'m>; 2],
    values: Bijection<Value>,
    /// Alias scopes and access groups, which are told apart by identity rather than by contents.
    scopes: Bijection<Node>,
}

/// Returns the blocks of `function`, each followed by its instructions.
fn list_rows(function: Option<Function<'_>>, ignores_debug_info: bool) -> Vec<Value> {
    let rows = function.into_iter().flat_map(|function| {
        function.blocks().flat_map(move |block| {
            let insts = function
                .insts_and_records(block)
                .filter(move |&inst| !(ignores_debug_info && is_debug_inst(function, inst)));
            std::iter::once(Value::Block(block)).chain(insts.map(Value::Inst))
        })
    });
    rows.collect()
}

/// Returns the properties of `inst`, with the alignment that LLVM assumes where the text gives none.
fn normalize_properties(function: Function<'_>, inst: Inst) -> InstProperties<'_> {
    let operand_type =
        |index| function.operands(inst).get(index).map_or(Type::VOID, |operand| function.type_of(operand));
    let with_align = |access: Access, ty, is_atomic_update: bool| {
        let default = || {
            function
                .layout_of(ty)
                .and_then(|layout| if is_atomic_update { Align::new(layout.store_size) } else { Some(layout.align) })
        };
        Access { align: access.align.or_else(default), ..access }
    };
    match (function.opcode(inst), function.properties(inst)) {
        (_, InstProperties::Alloca { allocated, align: None }) => InstProperties::Alloca {
            allocated,
            align: function.layout_of(allocated).map(|layout| layout.preferred_align),
        },
        (Opcode::Load, InstProperties::Access(access)) => {
            InstProperties::Access(with_align(access, function.type_of(inst), false))
        }
        (Opcode::Store, InstProperties::Access(access)) => {
            InstProperties::Access(with_align(access, operand_type(0), false))
        }
        (_, InstProperties::CmpXchg(access, failure)) => {
            InstProperties::CmpXchg(with_align(access, operand_type(1), true), failure)
        }
        (_, InstProperties::AtomicRmw(access, operation)) => {
            InstProperties::AtomicRmw(with_align(access, operand_type(1), true), operation)
        }
        (_, properties) => properties,
    }
}

impl Comparator<'_> {
    /// Returns the `attachments` of the module on this `side` that count, sorted by kind.
    fn sort_attachments(
        &self,
        side: usize,
        attachments: impl Iterator<Item = (StringId, Node)>,
    ) -> SmallVec<(StringId, Node), 4> {
        let module: &Module = self.modules[side];
        let counts =
            |&(kind, node): &(StringId, Node)| !(self.ignores_debug_info && is_debug_attachment(module, kind, node));
        let mut sorted = SmallVec::from_iter(attachments.filter(counts));
        sorted.sort_by_key(|&(kind, _)| module.text(kind));
        sorted
    }

    /// Returns the pairs of nodes if the `old` and `new` attachments are equal.
    pub(super) fn match_attachments(
        &mut self,
        old: impl Iterator<Item = (StringId, Node)>,
        new: impl Iterator<Item = (StringId, Node)>,
    ) -> Option<SmallVec<(Node, Node), 4>> {
        let (old, new) = (self.sort_attachments(0, old), self.sort_attachments(1, new));
        let equal = old
            .iter()
            .zip(&new)
            .filter(|(old, new)| self.is_equal_string(old.0, new.0) && self.is_equal(ItemPair::Nodes(old.1, new.1)));
        let pairs = SmallVec::from_iter(equal.map(|(old, new)| (old.1, new.1)));
        (pairs.len() == old.len().max(new.len())).then_some(pairs)
    }
}

impl BodyComparator<'_, '_> {
    fn is_equal_operand(&mut self, old: Value, new: Value) -> bool {
        use MetadataValue as Wrapped;
        match (old, new) {
            (Value::Const(old), Value::Const(new)) => self.comparator.is_equal(ItemPair::Consts(old, new)),
            (Value::Inst(_), Value::Inst(_))
            | (Value::Param(_), Value::Param(_))
            | (Value::Block(_), Value::Block(_)) => self.values.unify(old, new),
            (Value::Metadata(old_metadata), Value::Metadata(new_metadata)) => match (old_metadata, new_metadata) {
                (Wrapped::Node(old), Wrapped::Node(new)) => {
                    self.comparator.is_equal(ItemPair::Nodes(old, new)) && self.unify_scopes(old, new)
                }
                (Wrapped::String(old), Wrapped::String(new)) => self.comparator.is_equal_string(old, new),
                (Wrapped::ArgList(old), Wrapped::ArgList(new)) => {
                    self.are_equal_operands(self.functions[0].arg_list(old), self.functions[1].arg_list(new))
                }
                _ => old.unwrapped() != old && self.is_equal_operand(old.unwrapped(), new.unwrapped()),
            },
            _ => false,
        }
    }

    fn are_equal_operands(&mut self, old: irgraft_ir::Operands<'_>, new: irgraft_ir::Operands<'_>) -> bool {
        old.len() == new.len() && old.zip(new).filter(|&(old, new)| !self.is_equal_operand(old, new)).count() == 0
    }

    /// Pairs the scopes that the equal nodes `old` and `new` are or list, and returns whether that is consistent.
    fn unify_scopes(&mut self, old: Node, new: Node) -> bool {
        let [old_module, new_module] = self.comparator.modules;
        let list_scopes = |module: &Module, node: Node| {
            let is_scope = |&node: &Node| {
                let view = module.node(node);
                view.kind() == irgraft_ir::NodeKind::Tuple && (view.is_distinct() || view.element(0) == node.into())
            };
            SmallVec::<_, 4>::from_iter(
                std::iter::once(node)
                    .chain(module.node(node).elements().filter_map(Metadata::as_node))
                    .filter(is_scope),
            )
        };
        list_scopes(old_module, old)
            .into_iter()
            .zip(list_scopes(new_module, new))
            .all(|(old, new)| self.scopes.unify(old, new))
    }

    fn are_equal_properties(&mut self, old: InstProperties<'_>, new: InstProperties<'_>) -> bool {
        use InstProperties::*;
        let comparator = &mut *self.comparator;
        let is_equal_access = |old: irgraft_ir::Access, new: irgraft_ir::Access| {
            (old.align, old.ordering) == (new.align, new.ordering) && comparator.is_equal_string(old.scope, new.scope)
        };
        match (old, new) {
            (Access(old), Access(new)) => is_equal_access(old, new),
            (CmpXchg(old, old_failure), CmpXchg(new, new_failure)) => {
                is_equal_access(old, new) && old_failure == new_failure
            }
            (AtomicRmw(old, old_operation), AtomicRmw(new, new_operation)) => {
                is_equal_access(old, new) && old_operation == new_operation
            }
            (Alloca { allocated: old, align: old_align }, Alloca { allocated: new, align: new_align }) => {
                comparator.is_equal(ItemPair::Types(old, new)) && old_align == new_align
            }
            (Gep(old), Gep(new)) => comparator.is_equal(ItemPair::Types(old, new)),
            (Call(old), Call(new)) => {
                (old.convention, old.arg_count, old.bundles.len()) == (new.convention, new.arg_count, new.bundles.len())
                    && old
                        .bundles
                        .iter()
                        .zip(new.bundles)
                        .all(|(old, new)| old.len == new.len && comparator.is_equal_string(old.tag, new.tag))
                    && comparator.is_equal(ItemPair::Types(old.signature, new.signature))
                    && comparator.is_equal(ItemPair::AttrLists(old.attributes, new.attributes))
            }
            _ => old == new,
        }
    }

    fn is_equal_row(&mut self, old: Value, new: Value) -> bool {
        let (Value::Inst(old), Value::Inst(new)) = (old, new) else {
            return old.as_block().and(new.as_block()).is_some();
        };
        let [old_function, new_function] = self.functions;
        if (old_function.opcode(old), old_function.flags(old)) != (new_function.opcode(new), new_function.flags(new)) {
            return false;
        }
        let [old_attachments, new_attachments] = [(old_function, old), (new_function, new)].map(|(function, inst)| {
            function.attachments(inst).chain(function.location(inst).map(|location| (StringId::DBG, location)))
        });
        // There is no short circuit, so that each operand is paired and each cause of a difference is recorded.
        self.are_equal_operands(old_function.operands(old), new_function.operands(new))
            & self.comparator.is_equal(ItemPair::Types(old_function.type_of(old), new_function.type_of(new)))
            & self
                .are_equal_properties(normalize_properties(old_function, old), normalize_properties(new_function, new))
            & (self.comparator.match_attachments(old_attachments, new_attachments))
                .is_some_and(|pairs| pairs.into_iter().all(|(old, new)| self.unify_scopes(old, new)))
    }

    /// Compares the similar attachments of the removed and the added `rows`, so that the equal ones are known.
    fn match_moved_attachments(&mut self, rows: &[BodyRow]) {
        let [old, new] = [0, 1].map(|side| {
            let insts = rows.iter().filter_map(|&row| match (side, row) {
                (0, BodyRow::Removed(value)) | (1, BodyRow::Added(value)) => value.as_inst(),
                _ => None,
            });
            let attachments =
                insts.flat_map(|inst| self.comparator.sort_attachments(side, self.functions[side].attachments(inst)));
            Vec::from_iter(
                attachments.map(|(_, node)| (fingerprint_metadata(self.comparator.modules[side], node.into()), node)),
            )
        });
        let originals = FxHashMap::from_iter(old);
        for (fingerprint, new) in new {
            originals.get(&fingerprint).inspect(|&&old| _ = self.comparator.is_equal(ItemPair::Nodes(old, new)));
        }
    }

    /// Returns the rows of both bodies, with those that have equal fingerprints paired, and pairs their values.
    fn align_rows(&mut self, [old_rows, new_rows]: [&[Value]; 2]) -> Vec<(Option<Value>, Option<Value>)> {
        let [old_keys, new_keys] = [(0, old_rows), (1, new_rows)].map(|(side, rows)| {
            let fingerprint = |row: &Value| {
                row.as_inst().map(|inst| fingerprint_inst(self.comparator.modules[side], self.functions[side], inst))
            };
            Vec::from_iter(rows[1..].iter().map(fingerprint))
        });
        let mut aligned = vec![(Some(old_rows[0]), Some(new_rows[0]))];
        for run in similar::capture_diff_slices(Algorithm::Myers, &old_keys, &new_keys) {
            let (old, new) =
                (old_rows[1..][run.old_range()].iter().copied(), new_rows[1..][run.new_range()].iter().copied());
            // A run of modified instructions is paired too, so that their users do not count as changed.
            if run.tag() == DiffTag::Equal || old.len() == new.len() {
                aligned.extend(old.map(Some).zip(new.map(Some)));
            } else {
                aligned.extend(old.map(|old| (Some(old), None)).chain(new.map(|new| (None, Some(new)))));
            }
        }
        let is_same_kind = |(old, new): &(Value, Value)| old.as_block().is_some() == new.as_block().is_some();
        aligned
            .iter()
            .filter_map(|&(old, new)| old.zip(new))
            .filter(is_same_kind)
            .for_each(|(old, new)| _ = self.values.unify(old, new));
        aligned
    }
}

/// Compares the bodies `old` and `new`, of the left and the right module of `comparator`.
pub(super) fn compare_bodies<'m>(
    comparator: &mut Comparator<'m>,
    old: Option<Function<'m>>,
    new: Option<Function<'m>>,
) -> BodyDiff {
    let [old_rows, new_rows] = [old, new].map(|function| list_rows(function, comparator.ignores_debug_info));
    let Some((old, new)) = old.zip(new) else {
        let rows = old_rows.into_iter().map(BodyRow::Removed).chain(new_rows.into_iter().map(BodyRow::Added));
        return BodyDiff { rows: rows.collect(), value_pairs: Vec::new() };
    };
    let mut bodies =
        BodyComparator { comparator, functions: [old, new], values: Bijection::new(), scopes: Bijection::new() };
    // Otherwise parameters are paired through their uses.
    if old.params().len() == new.params().len() {
        old.params().zip(new.params()).for_each(|(old, new)| _ = bodies.values.unify(old.into(), new.into()));
    }
    let (mut rows, mut added) = (Vec::with_capacity(old_rows.len()), Vec::new());
    for pair in bodies.align_rows([&old_rows, &new_rows]) {
        match pair {
            (Some(old), Some(new)) if bodies.is_equal_row(old, new) => {
                rows.append(&mut added);
                rows.push(BodyRow::Unchanged(old, new));
            }
            (old, new) => {
                rows.extend(old.map(BodyRow::Removed));
                added.extend(new.map(BodyRow::Added));
            }
        }
    }
    rows.append(&mut added);
    bodies.match_moved_attachments(&rows);
    let value_pairs = old.locals().filter_map(|value| Some((value, *bodies.values.forward.get(&value)?))).collect();
    BodyDiff { rows, value_pairs }
}
