//! Finds the reachable metadata, and assigns each item to a block and an id.
//!
//! Metadata that only one function reaches is written in that function's block, and the rest in the module's.
//! Functions are traversed in parallel: the first to reach an item owns it, and a second marks it and its operands as
//! shared. The first owner depends on scheduling, but the set of shared items does not. Nor does their order, since an
//! item that a function visits only under some schedules is reachable from one that it visited earlier.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use irgraft_ir::{Const, Context, FieldType, Metadata, Node, NodeKind, NodeView, StringId};

use super::uses::Numbering;
use crate::node_layout::Layouts;

/// An entity that has a metadata id.
#[derive(Clone, Copy)]
pub(super) enum Item {
    Node(Node),
    String(StringId),
    /// A constant, which is always in the module-level block, as is a bound.
    Const(Const),
    /// The expression that represents this `i64` as a bound.
    Bound(Const),
}

impl Item {
    #[inline]
    pub fn from_metadata(metadata: Metadata) -> Option<Self> {
        match metadata {
            Metadata::Node(node) => Some(Self::Node(node)),
            Metadata::String(text) => Some(Self::String(text)),
            Metadata::Const(constant) => Some(Self::Const(constant)),
            _ => None,
        }
    }

    /// Returns the item that represents `number` in a field of type `ty` that must contain a reference.
    pub fn for_number(context: &Context, ty: FieldType, number: u64) -> Self {
        let constant = context.i64(number as i64);
        if ty == FieldType::ExpressionBound { Self::Bound(constant) } else { Self::Const(constant) }
    }
}

/// Calls `each` on every item that the record of `node` references.
#[inline(always)]
fn for_each_operand(layouts: &Layouts, node: NodeView<'_>, mut each: impl FnMut(Item)) {
    let layout = layouts.get(node.kind());
    let mut has_size_reference = false;
    if node.present() & layout.size_fields != 0 {
        node.visit_field_references(|position, _| has_size_reference |= layout.size_fields >> position & 1 != 0);
    }
    match node.kind() {
        NodeKind::Expression => {}
        _ if node.present() & layout.irregular_fields != 0 || has_size_reference => {
            for_each_irregular_operand(node, &mut each)
        }
        _ => node.visit_field_references(|_, value| Item::from_metadata(value).into_iter().for_each(&mut each)),
    }
}

#[inline(never)]
fn for_each_irregular_operand(node: NodeView<'_>, mut each: &mut dyn FnMut(Item)) {
    let context = node.context();
    for (row, value) in node.fields() {
        match (row.ty, value) {
            (FieldType::Bound | FieldType::ExpressionBound, Metadata::Int(number)) => {
                each(Item::for_number(context, row.ty, number));
            }
            (_, Metadata::Int(_)) | (FieldType::WideInt, _) => {}
            (FieldType::Operands, Metadata::Node(tuple)) => {
                context.node(tuple).elements().filter_map(Item::from_metadata).for_each(&mut each);
            }
            // One size that is a reference makes all the node's sizes references.
            (FieldType::Size, _) => {
                for (_, size) in node.fields().filter(|(row, _)| row.ty == FieldType::Size) {
                    let number = size.as_int().map(|number| Item::for_number(context, row.ty, number));
                    number.or(Item::from_metadata(size)).into_iter().for_each(&mut each);
                }
            }
            _ => Item::from_metadata(value).into_iter().for_each(&mut each),
        }
    }
}

enum Step {
    Enter(Node),
    Leave(Node),
}

/// Traverses metadata with a worklist, and lists nodes in the order that LLVM reads fastest: distinct nodes first,
/// then uniqued nodes in post-order.
#[derive(Default)]
pub(super) struct Traversal {
    steps: Vec<Step>,
    pub distinct: Vec<Node>,
    /// The count of `distinct` nodes whose operands have been visited.
    expanded: usize,
    pub uniqued: Vec<Node>,
}

impl Traversal {
    /// Traverses from `item`, descending into each node for which `visit` returns `true`.
    #[inline]
    fn visit_from(&mut self, owners: &MetadataOwners<'_>, item: Item, visit: &mut impl FnMut(Item) -> bool) {
        if let (true, Item::Node(node)) = (visit(item), item) {
            self.traverse(owners, node, visit);
        }
    }

    fn traverse(&mut self, owners: &MetadataOwners<'_>, root: Node, visit: &mut impl FnMut(Item) -> bool) {
        self.enter(owners, root, visit);
        loop {
            match self.steps.pop() {
                Some(Step::Enter(node)) if visit(Item::Node(node)) => self.enter(owners, node, visit),
                Some(Step::Enter(_)) => {}
                Some(Step::Leave(node)) => self.uniqued.push(node),
                None => {
                    let Some(&node) = self.distinct.get(self.expanded) else { return };
                    self.expanded += 1;
                    self.expand(owners, owners.context.node(node), visit);
                }
            }
        }
    }

    #[inline]
    fn enter(&mut self, owners: &MetadataOwners<'_>, node: Node, visit: &mut impl FnMut(Item) -> bool) {
        let view = owners.context.node(node);
        if view.is_distinct() {
            self.distinct.push(node);
        } else {
            self.steps.push(Step::Leave(node));
            self.expand(owners, view, visit);
        }
    }

    fn expand(&mut self, owners: &MetadataOwners<'_>, node: NodeView<'_>, visit: &mut impl FnMut(Item) -> bool) {
        for_each_operand(owners.layouts, node, |item| match item {
            Item::Node(node) => self.steps.push(Step::Enter(node)),
            _ => _ = visit(item),
        });
    }

    /// Resets the traversal, and appends the nodes to `nodes` in the order in which they are written.
    fn drain_into(&mut self, nodes: &mut Vec<Node>) {
        self.expanded = 0;
        nodes.append(&mut self.distinct);
        nodes.append(&mut self.uniqued);
    }
}

const UNOWNED: u32 = 0;
/// The values between `UNOWNED` and `SHARED` identify the owning function.
const SHARED: u32 = NUMBERED - 1;
/// Marks the low bits as an id. Before ids are assigned, it marks an item of the module-level block.
const NUMBERED: u32 = 1 << 31;

/// The owner or the id of each node and string.
pub(super) struct MetadataOwners<'m> {
    context: &'m Context,
    layouts: &'static Layouts,
    nodes: Vec<AtomicU32>,
    strings: Vec<AtomicU32>,
}

impl<'m> MetadataOwners<'m> {
    pub fn new(context: &'m Context) -> Self {
        let unclaimed = |count| (0..count).map(|_| AtomicU32::new(UNOWNED)).collect();
        Self {
            context,
            layouts: Layouts::for_version(context.features().version),
            nodes: unclaimed(context.node_count()),
            strings: unclaimed(context.string_count()),
        }
    }

    #[inline(always)]
    fn state(&self, item: Item) -> Option<&AtomicU32> {
        match item {
            Item::Node(node) => Some(&self.nodes[self.context.node_index(node)]),
            Item::String(text) => Some(&self.strings[text.index()]),
            Item::Const(_) | Item::Bound(_) => None,
        }
    }

    /// Returns the id of a numbered node or string.
    #[inline(always)]
    pub fn id(&self, item: Item) -> Option<u64> {
        self.state(item).map(|state| (state.load(Relaxed) & !NUMBERED).into())
    }

    /// Assigns ids from `first` to the `items` that have none, and stores those items in `list`.
    pub fn number<T: Copy>(&self, items: impl Iterator<Item = T>, wrap: fn(T) -> Item, first: u64, list: &mut Vec<T>) {
        list.clear();
        for item in items {
            if let Some(state) = self.state(wrap(item)).filter(|state| state.load(Relaxed) & NUMBERED == 0) {
                state.store(NUMBERED | (first as u32 + list.len() as u32), Relaxed);
                list.push(item);
            }
        }
    }
}

/// Finds the metadata that a function reaches. One instance is reused for a batch of functions.
pub(super) struct LocalMetadataCollector<'a> {
    owners: &'a MetadataOwners<'a>,
    /// The owner value of the current function.
    owner: u32,
    traversal: Traversal,
    /// The parts of the most recent location, which neighbors often share.
    latest_scopes: Option<(Node, Option<Node>)>,
    /// The visited items that were not yet in the module-level block, in visiting order. Some may turn out to be shared.
    pub items: Vec<Item>,
    /// The visited nodes of each finished function, in the order in which they are written.
    pub nodes: Vec<Node>,
}

impl<'a> LocalMetadataCollector<'a> {
    pub fn new(owners: &'a MetadataOwners<'a>) -> Self {
        Self {
            owners,
            owner: UNOWNED,
            traversal: Traversal::default(),
            latest_scopes: None,
            items: Vec::new(),
            nodes: Vec::new(),
        }
    }

    pub fn begin(&mut self, function: irgraft_ir::Global) {
        self.owner = function.index() as u32 + 1;
        self.latest_scopes = None;
    }

    #[inline]
    pub fn add(&mut self, item: Item) {
        let Self { owners, owner, traversal, items, .. } = self;
        traversal.visit_from(owners, item, &mut |item| {
            let Some(state) = owners.state(item) else {
                items.push(item);
                return false;
            };
            let seen = state.load(Relaxed);
            if seen == *owner || seen & NUMBERED != 0 {
                return false;
            }
            items.push(item);
            if seen != SHARED && state.compare_exchange(UNOWNED, *owner, Relaxed, Relaxed).is_err() {
                state.store(SHARED, Relaxed);
            }
            seen != SHARED
        });
    }

    /// Adds the operands of an instruction's `location`. The location itself is written inline at each use.
    #[inline(always)]
    pub fn add_operands(&mut self, location: Node) {
        let scopes = self.owners.context.plain_location(location).map(|plain| (plain.scope, plain.inlined_at));
        if scopes.is_none() || scopes != self.latest_scopes {
            self.latest_scopes = scopes;
            self.add_children(location);
        }
    }

    #[inline(never)]
    fn add_children(&mut self, location: Node) {
        self.owners.context.node(location).children().for_each(|node| self.add(Item::Node(node)));
    }

    pub fn finish_function(&mut self) {
        self.traversal.drain_into(&mut self.nodes);
    }
}

/// The contents of the module's block, in the order of their ids.
#[derive(Default)]
pub(super) struct SharedMetadata {
    pub strings: Vec<StringId>,
    pub constants: Numbering<Const>,
    pub bounds: Numbering<Const>,
    pub nodes: Vec<Node>,
    traversal: Traversal,
}

impl SharedMetadata {
    /// Adds `item` and everything that it reaches, regardless of owner.
    pub fn add(&mut self, owners: &MetadataOwners<'_>, item: Item) {
        self.traversal.visit_from(owners, item, &mut |item| {
            let is_new = owners.state(item).is_some_and(|state| {
                let is_new = state.load(Relaxed) != NUMBERED;
                state.store(NUMBERED, Relaxed);
                is_new
            });
            match item {
                Item::String(text) if is_new => self.strings.push(text),
                Item::Const(constant) => _ = self.constants.add(constant),
                Item::Bound(constant) => _ = self.bounds.add(constant),
                _ => {}
            }
            is_new
        });
    }

    /// Adds the items in `visited` that are shared between functions.
    pub fn add_shared(&mut self, owners: &MetadataOwners<'_>, visited: &[Item]) {
        for &item in visited {
            if owners.state(item).is_none_or(|state| state.load(Relaxed) == SHARED) {
                self.add(owners, item);
            }
        }
    }

    /// Assigns the ids.
    pub fn finish(&mut self, owners: &MetadataOwners<'_>) {
        self.traversal.drain_into(&mut self.nodes);
        self.traversal = Traversal::default();
        let strings = self.strings.iter().map(|&text| Item::String(text)).zip(0..);
        let nodes = self.nodes.iter().map(|&node| Item::Node(node)).zip(self.first_node() as u32..);
        for (item, id) in strings.chain(nodes) {
            owners.state(item).inspect(|state| state.store(NUMBERED | id, Relaxed));
        }
    }

    fn first_node(&self) -> usize {
        self.strings.len() + self.constants.in_order().len() + self.bounds.in_order().len()
    }

    pub fn len(&self) -> usize {
        self.first_node() + self.nodes.len()
    }

    #[inline(always)]
    pub fn id(&self, owners: &MetadataOwners<'_>, item: Item) -> u64 {
        match item {
            Item::Const(constant) => self.strings.len() as u64 + self.constants.id(constant),
            Item::Bound(constant) => {
                (self.strings.len() + self.constants.in_order().len()) as u64 + self.bounds.id(constant)
            }
            _ => owners.id(item).unwrap_or_default(),
        }
    }
}
