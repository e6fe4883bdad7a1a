//! The source variables that debug info locates in globals and stack slots.

use std::ops::Range;
use std::sync::OnceLock;

use irgraft_ir::dwarf::op;
use irgraft_ir::{Align, Context, Field, Function, Global, Inst, InstKind, Module, Node, Opcode, StringId, Value};
use rustc_hash::FxHashMap;

use super::debug::find_record_type;

/// A `DIGlobalVariable` or a `DILocalVariable`, and the expression that selects the part of it that an object contains.
pub(crate) type Description = (Node, Node);

/// The part of a variable that an object contains.
pub(crate) enum Fragment {
    Whole,
    Bytes(Range<u64>),
}

impl Fragment {
    /// Returns the part that `expression` selects, or `None` if it does more than select whole bytes.
    pub(crate) fn from_expression(context: &Context, expression: Node) -> Option<Self> {
        let expression = context.node(expression);
        let [opcode, offset, size] = [0, 1, 2].map(|index| expression.element(index).as_int());
        match (expression.elements().len(), opcode, offset, size) {
            (0, ..) => Some(Self::Whole),
            (3, Some(op::LLVM_fragment), Some(offset), Some(size)) if offset % 8 == 0 => {
                Some(Self::Bytes(offset / 8..offset / 8 + size / 8))
            }
            _ => None,
        }
    }
}

/// Returns the variables that are stored in `global`.
pub(crate) fn list_global_descriptions(module: &Module, global: Global) -> impl Iterator<Item = Description> {
    let attachments = module.global(global).attachments.iter().filter(|attachment| attachment.0 == StringId::DBG);
    attachments.filter_map(|&(_, node)| module.node(node).node(Field::Var).zip(module.node(node).node(Field::Expr)))
}

/// Returns the address and the variable of `record`, if it is a debug record that locates a variable in memory.
pub(crate) fn find_description(function: Function<'_>, record: Inst) -> Option<(Value, Description)> {
    let (opcode, operands) = function.as_debug_record(record)?;
    let node = |index| operands.get(index)?.as_node();
    let address = match opcode {
        Opcode::DbgDeclare => operands.get(0)?,
        Opcode::DbgAssign if function.node(node(5)?).elements().len() == 0 => operands.get(4)?,
        _ => return None,
    };
    Some((address.unwrapped(), (node(1)?, node(2)?)))
}

/// For each debug-info record type, the least alignment of its variables. It is computed on first use.
#[derive(Default)]
pub(super) struct VariableAlignments<'m> {
    module: Option<&'m Module>,
    alignments: OnceLock<FxHashMap<Node, u64>>,
}

impl<'m> VariableAlignments<'m> {
    pub(super) fn from_module(module: &'m Module) -> Self {
        Self { module: Some(module), alignments: OnceLock::new() }
    }

    pub(super) fn get(&self, record: Node) -> Option<u64> {
        let module = self.module?;
        self.alignments.get_or_init(|| collect_alignments(module)).get(&record).copied()
    }
}

fn collect_alignments(module: &Module) -> FxHashMap<Node, u64> {
    let globals = module.globals().flat_map(|global| {
        list_global_descriptions(module, global).map(move |description| (description, module.global(global).align))
    });
    let mut alignments = FxHashMap::<Node, u64>::default();
    for ((variable, expression), align) in globals.chain(module.functions().flat_map(list_stack_variables)) {
        if let Some(align) = align.map(Align::bytes)
            && let Some(Fragment::Whole) = Fragment::from_expression(module, expression)
            && let Some(record) = find_record_type(module, variable)
        {
            alignments.entry(record).and_modify(|least| *least = align.min(*least)).or_insert(align);
        }
    }
    alignments
}

/// Returns the variables of `function` that are stored in an `alloca`, each with the alignment of that.
fn list_stack_variables(function: Function<'_>) -> Vec<(Description, Option<Align>)> {
    let records = function.blocks().flat_map(|block| function.insts_and_records(block));
    let variables = records.filter_map(|record| {
        let (address, description) = find_description(function, record)?;
        let InstKind::Alloca { align, .. } = function.kind(address.as_inst()?) else { return None };
        Some((description, align))
    });
    variables.collect()
}
