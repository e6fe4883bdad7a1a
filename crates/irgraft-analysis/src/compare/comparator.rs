//! Deciding whether two items are structurally equal.
//!
//! Types and metadata may be cyclic, so equality is a bisimulation. A query visits every pair of items that is
//! reachable from its own, and a pair is unequal if it reaches one that differs in its own contents. All outcomes are
//! memoized, so any number of queries take time linear in the number of pairs.

use irgraft_ir::{
    AttrList, AttrSet, BlockAddress, Const, ConstExprProperties, ConstKind, Field, Global, IdMapper, MapIds, Metadata,
    Module, Node, NodeKind, StringId, Type,
};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::debug_info::is_debug_node;
use super::pairing::{GlobalPairs, base_name};
use super::shape::{TypeShape, normalize_fields};

/// An item of the left module and an item of the right module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ItemPair {
    /// Two types. The names of structs are ignored.
    Types(Type, Type),
    /// Two constants.
    Consts(Const, Const),
    /// Two attribute sets.
    AttrSets(AttrSet, AttrSet),
    /// Two attribute lists.
    AttrLists(AttrList, AttrList),
    /// Two metadata nodes.
    Nodes(Node, Node),
}

/// The result of comparing an [`ItemPair`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The items are equal.
    Equal,
    /// The items differ in their own contents.
    Different,
    /// The items differ only because items that they reference do.
    ReferencesDifferent,
}

type Pairs = SmallVec<ItemPair, 8>;

/// Compares the types, constants, attributes and metadata of two modules, or of one.
///
/// Within one module, a `distinct` node equals only itself. Across two, non-local globals are equal if their names are.
///
/// ```
/// use irgraft::analysis::Comparator;
///
/// let left = irgraft::parse("!list = !{!0}  !0 = !{!1}  !1 = !{i32 7}")?;
/// let right = irgraft::parse("!list = !{!5}  !5 = !{!{i32 7}}")?;
/// let [first, second] = [&left, &right].map(|module| module.named_nodes("list")[0]);
/// assert!(Comparator::new(&left, &right).is_equal_metadata(first.into(), second.into()));
/// # Ok::<(), irgraft::Error>(())
/// ```
pub struct Comparator<'m> {
    pub(super) modules: [&'m Module; 2],
    pub(super) global_pairs: GlobalPairs,
    pub(super) ignores_debug_info: bool,
    /// The index in `outcomes` of each pair that has been visited.
    indices: FxHashMap<ItemPair, usize>,
    outcomes: Vec<(ItemPair, Outcome)>,
    /// For each module and each function with a block address, the layout position of each block.
    block_positions: [FxHashMap<Global, FxHashMap<usize, usize>>; 2],
}

impl ItemPair {
    /// Returns whether both ids are the same, which holds across modules only for ids that are valid in every module.
    #[inline]
    fn is_identical(self) -> bool {
        match self {
            Self::Types(left, right) => left == right,
            Self::Consts(left, right) => left == right,
            Self::AttrSets(left, right) => left == right,
            Self::AttrLists(left, right) => left == right,
            Self::Nodes(left, right) => left == right,
        }
    }
}

/// Moves the ids out of a value, leaving ids that are valid in every module.
#[derive(Default)]
struct IdExtractor {
    types: SmallVec<Type, 2>,
    consts: SmallVec<Const, 2>,
    strings: SmallVec<StringId, 2>,
    attr_sets: SmallVec<AttrSet, 1>,
    attr_lists: SmallVec<AttrList, 1>,
}

macro_rules! extract_ids {
    ($($method:ident: $id:ty => $list:ident, $placeholder:expr;)*) => {
        impl IdMapper for IdExtractor {$(
            fn $method(&mut self, id: $id) -> $id {
                self.$list.push(id);
                $placeholder
            }
        )*}
    };
}

extract_ids! {
    map_type: Type => types, Type::VOID;
    map_const: Const => consts, Const::FALSE;
    map_string: StringId => strings, StringId::EMPTY;
    map_attr_set: AttrSet => attr_sets, AttrSet::EMPTY;
    map_attr_list: AttrList => attr_lists, AttrList::EMPTY;
}

/// Appends a pair for the items at each position of `left` and `right`, and returns whether they have the same length.
fn zip_into<T: Copy>(pairs: &mut Pairs, left: &[T], right: &[T], pair: fn(T, T) -> ItemPair) -> bool {
    pairs.extend(left.iter().zip(right).map(|(&left, &right)| pair(left, right)));
    left.len() == right.len()
}

impl<'m> Comparator<'m> {
    /// Creates a comparator for the items of `left` and `right`, which may be the same module.
    pub fn new(left: &'m Module, right: &'m Module) -> Self {
        Self {
            modules: [left, right],
            global_pairs: GlobalPairs::default(),
            ignores_debug_info: false,
            indices: FxHashMap::default(),
            outcomes: Vec::new(),
            block_positions: Default::default(),
        }
    }

    /// Returns whether the items of `pair` are structurally equal.
    #[inline]
    pub fn is_equal(&mut self, pair: ItemPair) -> bool {
        pair.is_identical() || {
            let index = self.indices.get(&pair).copied().unwrap_or_else(|| self.explore(pair));
            self.outcomes[index].1 == Outcome::Equal
        }
    }

    /// Returns whether the metadata operands `left` and `right` are structurally equal.
    pub fn is_equal_metadata(&mut self, left: Metadata, right: Metadata) -> bool {
        self.compare_with(|comparator, pairs| comparator.match_metadata(left, right, pairs))
    }

    /// Returns whether `left` and `right`, which must contain no nodes, are equal once their ids are compared.
    pub fn is_equal_data<T: MapIds + PartialEq>(&mut self, left: T, right: T) -> bool {
        self.compare_with(|comparator, pairs| comparator.match_data(left, right, pairs))
    }

    /// Returns each pair that the queries so far have visited, with its outcome, in a deterministic order.
    pub fn into_outcomes(self) -> Vec<(ItemPair, Outcome)> {
        self.outcomes
    }

    pub(super) fn is_equal_string(&self, left: StringId, right: StringId) -> bool {
        self.modules[0].text(left) == self.modules[1].text(right)
    }

    fn compare_with(&mut self, matches: impl FnOnce(&mut Self, &mut Pairs) -> bool) -> bool {
        let mut pairs = Pairs::new();
        // Every pair is compared, so that the outcomes include each cause of a difference.
        matches(self, &mut pairs) && pairs.into_iter().filter(|&pair| !self.is_equal(pair)).count() == 0
    }

    /// Decides `root` and every undecided pair that it references, and returns the index of its outcome.
    fn explore(&mut self, root: ItemPair) -> usize {
        let first = self.outcomes.len();
        self.indices.insert(root, first);
        self.outcomes.push((root, Outcome::Equal));
        let (mut edges, mut unequal, mut operands) = (Vec::new(), Vec::new(), Pairs::new());
        let mut next = first;
        while let Some(&(pair, _)) = self.outcomes.get(next) {
            operands.clear();
            if !self.match_contents(pair, &mut operands) {
                self.outcomes[next].1 = Outcome::Different;
                unequal.push(next);
            }
            for &operand in operands.iter().filter(|operand| !operand.is_identical()) {
                let index = *self.indices.entry(operand).or_insert_with(|| {
                    self.outcomes.push((operand, Outcome::Equal));
                    self.outcomes.len() - 1
                });
                edges.push((index, next));
                unequal.extend((index < first && self.outcomes[index].1 != Outcome::Equal).then_some(index));
            }
            next += 1;
        }
        if !unequal.is_empty() {
            edges.sort_unstable();
            unequal.sort_unstable();
            unequal.dedup();
        }
        while let Some(operand) = unequal.pop() {
            for &(_, user) in
                edges[edges.partition_point(|edge| edge.0 < operand)..].iter().take_while(|edge| edge.0 == operand)
            {
                if self.outcomes[user].1 == Outcome::Equal {
                    self.outcomes[user].1 = Outcome::ReferencesDifferent;
                    unequal.push(user);
                }
            }
        }
        first
    }

    /// Returns whether the items of `pair` have the same contents, and appends the pairs of items that they reference.
    fn match_contents(&mut self, pair: ItemPair, operands: &mut Pairs) -> bool {
        let [left_module, right_module] = self.modules;
        let is_match = match pair {
            ItemPair::Types(left, right) => {
                let subtypes = left_module.subtypes(left).zip(right_module.subtypes(right));
                operands.extend(subtypes.map(|(left, right)| ItemPair::Types(left, right)));
                match left_module.address_space(left) {
                    // An opaque pointer equals any typed pointer, since only modules of different versions have both.
                    Some(address_space) => right_module.address_space(right) == Some(address_space),
                    None => TypeShape::new(left_module, left) == TypeShape::new(right_module, right),
                }
            }
            ItemPair::Consts(left, right) => self.match_consts(left, right, operands),
            ItemPair::AttrSets(left, right) => {
                let (left, right) = (left_module.attributes(left), right_module.attributes(right));
                left.len() == right.len()
                    && left
                        .iter()
                        .zip(right)
                        .all(|(left, right)| self.match_data(left.clone(), right.clone(), operands))
            }
            ItemPair::AttrLists(left, right) => {
                zip_into(operands, left_module.attr_sets(left), right_module.attr_sets(right), ItemPair::AttrSets)
            }
            ItemPair::Nodes(left, right) => return self.match_nodes(left, right, operands),
        };
        if !is_match {
            operands.clear();
        }
        is_match
    }

    fn match_data<T: MapIds + PartialEq>(&self, left: T, right: T, operands: &mut Pairs) -> bool {
        let (mut left_ids, mut right_ids) = (IdExtractor::default(), IdExtractor::default());
        left.with_mapped_ids(&mut left_ids) == right.with_mapped_ids(&mut right_ids)
            && left_ids.strings.iter().zip(&right_ids.strings).all(|(&left, &right)| self.is_equal_string(left, right))
            && zip_into(operands, &left_ids.types, &right_ids.types, ItemPair::Types)
            && zip_into(operands, &left_ids.consts, &right_ids.consts, ItemPair::Consts)
            && zip_into(operands, &left_ids.attr_sets, &right_ids.attr_sets, ItemPair::AttrSets)
            && zip_into(operands, &left_ids.attr_lists, &right_ids.attr_lists, ItemPair::AttrLists)
    }

    /// Returns whether references to the globals `left` and `right` mean the same.
    pub(super) fn is_same_global(&self, left: Global, right: Global) -> bool {
        let [left_module, right_module] = self.modules;
        let has_fixed_name = |module: &Module, global| {
            module.global(global).name().is_some() && !module.global(global).linkage.is_local()
        };
        let has_same_name = left_module.global_name(left) == right_module.global_name(right);
        if has_fixed_name(left_module, left) && has_fixed_name(right_module, right) {
            return has_same_name;
        }
        left == right
            || self.global_pairs.get(&left) == Some(&right)
                && (has_same_name || base_name(left_module, left) == base_name(right_module, right))
    }

    /// Returns the function of `address`, a block address of the module on this `side`, and the block's position.
    fn locate_block(&mut self, side: usize, address: BlockAddress) -> (Global, Option<usize>) {
        let module = self.modules[side];
        let (function, index) = module.block_address_target(address);
        let positions = self.block_positions[side].entry(function).or_insert_with(|| {
            module
                .function(function)
                .into_iter()
                .flat_map(|function| function.blocks())
                .map(|block| block.index())
                .zip(0..)
                .collect()
        });
        (function, positions.get(&index).copied())
    }

    fn match_consts(&mut self, left: Const, right: Const, operands: &mut Pairs) -> bool {
        let [left_module, right_module] = self.modules;
        operands.push(ItemPair::Types(left_module.const_type(left), right_module.const_type(right)));
        zip_into(operands, left_module.const_operands(left), right_module.const_operands(right), ItemPair::Consts)
            && match (left_module.const_kind(left), right_module.const_kind(right)) {
                (ConstKind::Global(left), ConstKind::Global(right)) => self.is_same_global(left, right),
                (ConstKind::Expr(left), ConstKind::Expr(right)) => {
                    (left.opcode, left.flags) == (right.opcode, right.flags)
                        && match (left.properties, right.properties) {
                            (
                                ConstExprProperties::Gep { source: left, in_range: left_range },
                                ConstExprProperties::Gep { source: right, in_range: right_range },
                            ) => {
                                operands.push(ItemPair::Types(left, right));
                                left_range == right_range
                            }
                            (left, right) => left == right,
                        }
                }
                (ConstKind::InlineAsm(left), ConstKind::InlineAsm(right)) => self.match_data(left, right, operands),
                (ConstKind::BlockAddress(left), ConstKind::BlockAddress(right)) => {
                    let (left, right) = (self.locate_block(0, left), self.locate_block(1, right));
                    self.is_same_global(left.0, right.0) && left.1 == right.1
                }
                (left_kind, right_kind) if left_module.const_operands(left).is_empty() => left_kind == right_kind,
                (left_kind, right_kind) => std::mem::discriminant(&left_kind) == std::mem::discriminant(&right_kind),
            }
    }

    fn match_metadata(&self, left: Metadata, right: Metadata, operands: &mut Pairs) -> bool {
        let [left_module, right_module] = self.modules;
        let file = |module: &Module, unit| module.node(unit).get(Field::File);
        let is_unit = |module: &Module, node| module.node_kind(node) == NodeKind::CompileUnit;
        match (left, right) {
            // A compile unit references all of its debug info, so a reference to one compares only its file.
            (Metadata::Node(left), Metadata::Node(right))
                if is_unit(left_module, left)
                    && is_unit(right_module, right)
                    && !std::ptr::eq(left_module, right_module) =>
            {
                operands.extend(
                    file(left_module, left)
                        .as_node()
                        .zip(file(right_module, right).as_node())
                        .map(|(left, right)| ItemPair::Nodes(left, right)),
                );
            }
            (Metadata::Node(left), Metadata::Node(right)) => operands.push(ItemPair::Nodes(left, right)),
            (Metadata::Const(left), Metadata::Const(right)) => {
                operands.push(ItemPair::Consts(left, right));
                // Integers are compared here, so that the node itself counts as different.
                return left_module.signed_value(left) == right_module.signed_value(right);
            }
            (Metadata::String(left), Metadata::String(right)) | (Metadata::Word(left), Metadata::Word(right)) => {
                return self.is_equal_string(left, right);
            }
            _ => return left == right,
        }
        true
    }

    fn match_nodes(&self, left: Node, right: Node, operands: &mut Pairs) -> bool {
        let [left_module, right_module] = self.modules;
        let views = [left_module.node(left), right_module.node(right)];
        // LLVM makes a node that is its own operand distinct, whether or not it is written so.
        let is_distinct = [(views[0], left), (views[1], right)]
            .map(|(view, node)| view.is_distinct() || view.element(0) == node.into());
        if views[0].kind() != views[1].kind()
            || is_distinct[0] != is_distinct[1]
            || views[0].is_distinct() && std::ptr::eq(left_module, right_module)
        {
            return false;
        }
        let [left_operands, right_operands] = [0, 1].map(|side| {
            let (view, module) = (views[side], self.modules[side]);
            let elements =
                view.elements().filter(|&element| !(self.ignores_debug_info && is_debug_node(module, element)));
            let extras = view.extras().flat_map(|(name, value)| [name.into(), value]);
            SmallVec::<_, 32>::from_iter(normalize_fields(view).chain(elements).chain(extras))
        });
        if left_operands.len() != right_operands.len() {
            return false;
        }
        let mismatches = left_operands
            .into_iter()
            .zip(right_operands)
            .filter(|&(left, right)| !self.match_metadata(left, right, operands));
        let is_match = mismatches.count() == 0;
        // The operands of two versions of one entity are still compared, but not those of unrelated entities.
        if !is_match && views[0].text(Field::Name) != views[1].text(Field::Name) {
            operands.clear();
        }
        is_match
    }
}
