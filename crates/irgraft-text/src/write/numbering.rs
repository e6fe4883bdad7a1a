//! Assigns numbers to unnamed globals, attribute groups, metadata nodes and locals.

use irgraft_ir::{
    AttrIndex, AttrSet, BlockAddress, ConstKind, Context, Field, Function, Global, GlobalKind, Module, Node, NodeKind,
    NodeView, StringId, raw,
};
use rustc_hash::FxHashMap;

use irgraft_ir::parallel;

/// The approximate number of lines in one chunk of output: few enough for its text to stay in the CPU cache.
pub const CHUNK_LINES: usize = 4096;
pub const NO_NUMBER: u32 = u32::MAX;

/// The numbers of a whole module. The default has none, and is for printing a part without scanning the module.
#[derive(Default)]
pub struct Numbering {
    /// The globals that are written, in order.
    pub listed: Vec<Global>,
    /// The undeclared intrinsics, which are not written, with the names that calls use.
    pub undeclared: FxHashMap<Global, StringId>,
    pub unnamed_globals: FxHashMap<Global, u32>,
    pub groups: Vec<AttrSet>,
    pub group_numbers: FxHashMap<AttrSet, u32>,
    /// The nodes that were not read with a number, in the order of their assigned numbers.
    pub new_nodes: Vec<Node>,
    /// By index, counted from the first that is not a kept number.
    node_numbers: Vec<u32>,
    /// The label of each block whose address is taken.
    pub labels: FxHashMap<BlockAddress, Vec<u8>>,
}

/// The attribute groups and nodes that a range of functions references, in order.
#[derive(Default)]
struct References {
    groups: Vec<AttrSet>,
    nodes: Vec<Node>,
}

/// Returns the approximate number of lines of `global`.
pub fn estimate_line_count(module: &Module, global: Global) -> usize {
    2 + module.function(global).map_or(0, |function| function.inst_count())
}

/// Returns whether `node` is expanded at each use.
#[inline]
pub fn is_inline(context: &Context, node: Node) -> bool {
    raw::kept_number(context, node).is_none() && context.node_kind(node) == NodeKind::Expression
}

impl Numbering {
    pub fn new(module: &Module) -> Self {
        let kept = raw::kept_numbers(module);
        let undeclared: FxHashMap<_, _> = module.undeclared_intrinsics.iter().copied().collect();
        let listed: Vec<Global> =
            module.globals_in_text_order().filter(|global| !undeclared.contains_key(global)).collect();
        let unnamed = listed.iter().copied().filter(|&global| module.global(global).name().is_none());
        let mut numbering = Self { unnamed_globals: unnamed.zip(0..).collect(), ..Self::default() };
        numbering.node_numbers = vec![NO_NUMBER; module.node_count() - kept];
        // Text that no pass has added metadata to has a number for each node already.
        let has_new_nodes =
            (kept..module.node_count()).filter_map(|index| module.node_at(index)).any(|node| !is_inline(module, node));

        let mut stack = Vec::new();
        for &global in &listed {
            match &module.global(global).kind {
                GlobalKind::Variable(variable) => numbering.add_group(variable.attributes),
                GlobalKind::Function(function) => {
                    numbering.add_group(module.attrs_at(function.attributes, AttrIndex::Function))
                }
                GlobalKind::Alias(_) | GlobalKind::IFunc(_) => {}
            }
        }
        let (data, functions) =
            listed.split_at(listed.partition_point(|&global| module.global(global).as_function().is_none()));
        let attached =
            data.iter().flat_map(|&global| &module.global(global).attachments).map(|attachment| attachment.1);
        for node in attached.chain(module.named_metadata.iter().flat_map(|list| list.1.iter().copied())) {
            numbering.add_nodes(module, node, &mut stack);
        }
        let runs = parallel::split_into_batches(
            functions.iter().map(|&global| estimate_line_count(module, global)),
            4 * CHUNK_LINES,
        );
        for references in parallel::map_in_order(runs, |run| collect_references(module, &functions[run], has_new_nodes))
        {
            references.groups.into_iter().for_each(|set| numbering.add_group(set));
            references.nodes.into_iter().for_each(|node| numbering.add_nodes(module, node, &mut stack));
        }
        if has_new_nodes {
            for node in parallel::map_ranges(kept, 16 * CHUNK_LINES, |numbers| new_children(module, numbers))
                .into_iter()
                .flatten()
            {
                numbering.add_nodes(module, node, &mut stack);
            }
        }
        numbering.labels = collect_block_labels(module);
        Self { listed, undeclared, ..numbering }
    }

    fn add_group(&mut self, set: AttrSet) {
        if set != AttrSet::EMPTY {
            self.group_numbers.entry(set).or_insert_with(|| {
                self.groups.push(set);
                self.groups.len() as u32 - 1
            });
        }
    }

    /// Numbers `root` and the new nodes reachable from it in pre-order, as LLVM does.
    #[inline]
    fn add_nodes(&mut self, context: &Context, root: Node, stack: &mut Vec<Node>) {
        let kept = raw::kept_numbers(context);
        stack.push(root);
        while let Some(node) = stack.pop() {
            let slot = context.node_index(node).checked_sub(kept).map(|index| &mut self.node_numbers[index]);
            let Some(number) = slot.filter(|number| **number == NO_NUMBER) else { continue };
            let view = context.node(node);
            if view.kind() != NodeKind::Expression {
                *number = (kept + self.new_nodes.len()) as u32;
                self.new_nodes.push(node);
                push_children(view, stack);
            }
        }
    }

    #[inline]
    pub fn node_number(&self, context: &Context, node: Node) -> Option<u32> {
        let new = || self.node_numbers.get(context.node_index(node) - raw::kept_numbers(context)).copied();
        raw::kept_number(context, node).or_else(|| new().filter(|&number| number != NO_NUMBER))
    }

    #[inline]
    pub fn node_numbered(&self, context: &Context, number: usize) -> Option<Node> {
        number
            .checked_sub(raw::kept_numbers(context))
            .map_or_else(|| context.node_at(number), |new| Some(self.new_nodes[new]))
    }
}

/// Pushes the children that have numbers of their own, so that they pop in the order that LLVM walks them.
#[inline]
fn push_children(view: NodeView<'_>, stack: &mut Vec<Node>) {
    if view.kind() == NodeKind::Generic {
        stack.extend(view.extras().filter_map(|extra| extra.1.as_node()));
        return stack.extend(view.follow(Field::Operands).into_iter().flat_map(NodeView::children).rev());
    }
    stack.extend(view.children().rev());
    stack.extend(view.kind().visited_first().iter().rev().filter_map(|&field| view.node(field)));
}

/// Returns the children of those nodes in `numbers` that reference a node without a kept number.
fn new_children(context: &Context, numbers: std::ops::Range<usize>) -> Vec<Node> {
    let mut children = Vec::new();
    context.visit_nodes(numbers, |node, _| {
        let view = context.node(node);
        if view.children().any(|child| raw::kept_number(context, child).is_none()) {
            let first = children.len();
            push_children(view, &mut children);
            children[first..].reverse();
        }
    });
    children
}

fn collect_references(module: &Module, functions: &[Global], include_nodes: bool) -> References {
    let mut found = References::default();
    let mut add_reference = |node: Node| {
        if raw::kept_number(module, node).is_none() && found.nodes.last() != Some(&node) {
            found.nodes.push(node);
        }
    };
    for (global, function) in parallel::walk_globals(module, functions) {
        module.global(global).attachments.iter().for_each(|attachment| add_reference(attachment.1));
        let Some(function) = function else { continue };
        for block in function.blocks() {
            for (_, inst) in function.inst_refs(block) {
                if inst.opcode().is_call()
                    && let set = module.attrs_at(inst.call_properties().attributes, AttrIndex::Function)
                    && found.groups.last() != Some(&set)
                {
                    found.groups.push(set);
                }
                if include_nodes {
                    for operand in inst.operands().refs().filter(|operand| operand.is_metadata()) {
                        operand.value().as_node().into_iter().for_each(&mut add_reference);
                    }
                    inst.location().into_iter().for_each(&mut add_reference);
                    inst.attachments().for_each(|attachment| add_reference(attachment.1));
                }
            }
        }
    }
    found
}

fn collect_block_labels(module: &Module) -> FxHashMap<BlockAddress, Vec<u8>> {
    let (mut labels, mut numbers) = (FxHashMap::default(), LocalNumbers::default());
    if module.block_addresses().next().is_none() {
        return labels;
    }
    for function in module.functions().filter(|function| function.addressed_blocks().len() > 0) {
        numbers.assign(function);
        for (block, address) in function.addressed_blocks() {
            if let ConstKind::BlockAddress(address) = module.const_kind(address) {
                let mut label = b"%".to_vec();
                match function.name_of(block) {
                    Some(name) => raw::spell_name(&mut label, name),
                    None => label.extend(numbers.blocks[block.index()].to_string().bytes()),
                }
                labels.insert(address, label);
            }
        }
    }
    labels
}

/// The numbers of one function's parameters, blocks and instructions, by index. Those with names have none.
#[derive(Clone, Default)]
pub struct LocalNumbers {
    pub params: Vec<u32>,
    pub blocks: Vec<u32>,
    pub insts: Vec<u32>,
}

impl LocalNumbers {
    pub fn assign(&mut self, function: Function<'_>) {
        let mut next = 0;
        let mut number = |is_unnamed: bool| {
            next += u32::from(is_unnamed);
            if is_unnamed { next - 1 } else { NO_NUMBER }
        };
        for (numbers, count) in [
            (&mut self.params, 0),
            (&mut self.blocks, function.block_count()),
            (&mut self.insts, function.inst_count()),
        ] {
            numbers.clear();
            numbers.resize(count, NO_NUMBER);
        }
        self.params.extend(function.params().map(|param| number(function.name_of(param).is_none())));
        for block in function.blocks() {
            self.blocks[block.index()] = number(function.name_of(block).is_none());
            for (id, inst) in function.inst_refs(block) {
                self.insts[id.index()] = number(inst.has_result() && !inst.has_name());
            }
        }
    }
}
