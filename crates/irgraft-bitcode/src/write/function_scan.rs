//! Scans function bodies for the entities that they reference, before ids are assigned.

use irgraft_ir::{Const, Function, Global, InstRef, MetadataValue, Module, Node, Opcode, StringId, Value, parallel};

use super::constant_ids::collect;
use super::metadata_enumerator::{Item, LocalMetadataCollector, MetadataOwners};
use super::uses::{Numbering, Uses};

/// The entry in [`FunctionScan::results`] of an instruction with no result.
pub(super) const NO_RESULT: u32 = u32::MAX;

/// The function-local entities of one body, which must be numbered before it is encoded.
pub(super) struct FunctionScan<'a> {
    pub function: Function<'a>,
    /// In post-order.
    pub constants: &'a [Const],
    /// The metadata that it reaches, as [`LocalMetadataCollector`] lists it.
    pub items: &'a [Item],
    pub nodes: &'a [Node],
    /// The results, parameters and lists that need ids as metadata, each list after its members.
    pub wrapped: &'a [MetadataValue],
    /// Maps an instruction index to the count of results that precede it.
    pub results: &'a [u32],
}

/// The scans of consecutive functions. Each field of [`FunctionScan`] is one list for all, since most are short.
#[derive(Default)]
pub(super) struct ScannedBatch<'m> {
    pub functions: Vec<Function<'m>>,
    /// The lengths of the following lists after each function.
    ends: Vec<[usize; 5]>,
    constants: Vec<Const>,
    pub items: Vec<Item>,
    nodes: Vec<Node>,
    wrapped: Vec<MetadataValue>,
    results: Vec<u32>,
}

impl ScannedBatch<'_> {
    pub fn scans(&self) -> impl Iterator<Item = FunctionScan<'_>> {
        let starts = std::iter::once(&[0; 5]).chain(&self.ends);
        self.functions.iter().zip(starts.zip(&self.ends)).map(|(&function, (start, end))| FunctionScan {
            function,
            constants: &self.constants[start[0]..end[0]],
            items: &self.items[start[1]..end[1]],
            nodes: &self.nodes[start[2]..end[2]],
            wrapped: &self.wrapped[start[3]..end[3]],
            results: &self.results[start[4]..end[4]],
        })
    }
}

/// Returns whether a `#dbg_value` can encode `value` as an instruction operand, after `before` results.
#[inline]
pub(super) fn is_simple(value: Value, results: &[u32], before: u32) -> bool {
    match value.unwrapped() {
        Value::Inst(inst) => results[inst.index()] < before,
        value => !matches!(value, Value::Metadata(_)),
    }
}

struct FunctionScanner<'a> {
    uses: Uses,
    constants: Numbering<Const>,
    collector: LocalMetadataCollector<'a>,
    wrapped: Numbering<MetadataValue>,
}

/// Scans the `functions` that have bodies.
pub(super) fn scan_functions<'m>(
    module: &'m Module,
    owners: &MetadataOwners<'_>,
    functions: &[Global],
) -> (Uses, ScannedBatch<'m>) {
    let (uses, constants, wrapped) = Default::default();
    let mut scanner = FunctionScanner { uses, constants, collector: LocalMetadataCollector::new(owners), wrapped };
    let mut batch = ScannedBatch::default();
    batch.results.reserve_exact(functions.iter().filter_map(|&id| module.function(id)).map(Function::inst_count).sum());
    for (global, function) in parallel::walk_globals(module, functions) {
        // LLVM prints attachments in the order of their kind ids, which its parser assigns in order of appearance.
        module.global(global).attachments.iter().for_each(|&(kind, _)| _ = scanner.uses.metadata_kinds.add(kind));
        function.inspect(|&function| scanner.scan_body(function, &mut batch));
    }
    (batch.items, batch.nodes) = (scanner.collector.items, scanner.collector.nodes);
    (scanner.uses, batch)
}

impl FunctionScanner<'_> {
    fn scan_body<'m>(&mut self, function: Function<'m>, batch: &mut ScannedBatch<'m>) {
        self.collector.begin(function.id());
        function.data().attachments.iter().for_each(|&(_, node)| self.collector.add(Item::Node(node)));
        let first_result = batch.results.len();
        batch.results.resize(first_result + function.inst_count(), NO_RESULT);
        let results = &mut batch.results[first_result..];
        let (mut count, mut latest_location) = (0, None);
        for block in function.blocks() {
            for (id, inst) in function.inst_refs(block) {
                let location = inst.location();
                if inst.opcode().is_debug_record() {
                    self.scan_debug_record(function, inst, results, count);
                    continue;
                }
                for operand in inst.operands().refs() {
                    if let Some(constant) = operand.as_const() {
                        collect(function.context(), constant, &mut self.constants, &mut self.uses);
                    } else if operand.is_metadata() {
                        self.scan_operand(function, operand.value());
                    }
                }
                self.scan_descriptor(inst);
                if inst.has_attachments() {
                    self.scan_attachments(inst);
                }
                results[id.index()] = if inst.has_result() { count } else { NO_RESULT };
                count += u32::from(inst.has_result());
                if let Some(node) = location.filter(|_| location != latest_location) {
                    self.collector.add_operands(node);
                    latest_location = location;
                }
            }
        }
        self.constants.drain_into(&mut batch.constants);
        self.wrapped.drain_into(&mut batch.wrapped);
        self.collector.finish_function();
        let (item_count, node_count) = (self.collector.items.len(), self.collector.nodes.len());
        batch.ends.push([batch.constants.len(), item_count, node_count, batch.wrapped.len(), batch.results.len()]);
        batch.functions.push(function);
    }

    #[inline(never)]
    fn scan_debug_record(&mut self, function: Function<'_>, record: InstRef<'_>, results: &[u32], result_count: u32) {
        let mut operands = record.operands();
        record.location().into_iter().for_each(|location| self.collector.add(Item::Node(location)));
        if record.opcode() == Opcode::DbgValue && is_simple(operands.at(0), results, result_count) {
            operands.next().into_iter().for_each(|value| self.scan_operand(function, value.unwrapped()));
        }
        operands.for_each(|operand| self.scan_operand(function, operand));
    }

    /// Adds everything that the descriptor of `inst` references.
    #[inline(always)]
    fn scan_descriptor(&mut self, inst: InstRef<'_>) {
        use Opcode::*;
        let uses = &mut self.uses;
        uses.add_type(inst.ty());
        match inst.opcode() {
            Alloca | GetElementPtr => uses.add_type(inst.element_type()),
            Load | Store | Fence | CmpXchg | AtomicRmw if inst.access().scope != StringId::EMPTY => {
                uses.sync_scopes.add(inst.access().scope);
            }
            Call | Invoke | CallBr => {
                let call = inst.call_properties();
                uses.add_type(call.signature);
                uses.add_attributes(call.attributes);
                call.bundles.iter().for_each(|bundle| _ = uses.bundle_tags.add(bundle.tag));
            }
            _ => {}
        }
    }

    #[inline(never)]
    fn scan_attachments(&mut self, inst: InstRef<'_>) {
        for (kind, node) in inst.attachments() {
            self.uses.metadata_kinds.add(kind);
            self.collector.add(Item::Node(node));
        }
    }

    #[inline(always)]
    fn scan_operand(&mut self, function: Function<'_>, value: Value) {
        match value {
            Value::Const(constant) => collect(function.context(), constant, &mut self.constants, &mut self.uses),
            Value::Metadata(metadata) => self.scan_metadata(function, metadata),
            _ => {}
        }
    }

    fn scan_metadata(&mut self, function: Function<'_>, metadata: MetadataValue) {
        match metadata {
            MetadataValue::Node(node) => self.collector.add(Item::Node(node)),
            MetadataValue::String(text) => self.collector.add(Item::String(text)),
            MetadataValue::Const(constant) => self.collector.add(Item::Const(constant)),
            MetadataValue::ArgList(list) if !self.wrapped.contains(metadata) => {
                function.arg_list(list).for_each(|member| self.scan_operand(function, member));
                self.wrapped.add(metadata);
            }
            _ => _ = self.wrapped.add(metadata),
        }
    }
}
