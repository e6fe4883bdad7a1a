//! Writes a function block and its nested blocks.

use irgraft_ir::{Function, Inst, MetadataValue, Node, Opcode, OperandRef, StringId, Value, parallel};
use rustc_hash::FxHashMap;

use super::Result;
use super::abbreviations::{self as abbrev, MODULE_WIDTH};
use super::constant_ids::ConstantIds;
use super::constants;
use super::function_scan::{FunctionScan, NO_RESULT, ScannedBatch, is_simple};
use super::metadata::write_strings;
use super::metadata_enumerator::Item;
use super::nodes::{NodeEncoder, encode_location};
use super::value_enumerator::ValueEnumerator;
use crate::codes::encoding;
use crate::codes::function::{BLOCK_ADDRESS_USERS, BLOCK_COUNT};
use crate::codes::{block, metadata};
use crate::reuse::recycle;
use crate::stream::BitWriter;

/// Encodes a batch of functions as complete blocks, to be inserted into the module block.
pub(super) fn write_bodies(enumerator: &ValueEnumerator<'_>, batch: ScannedBatch<'_>) -> Result<Vec<u8>> {
    let (mut out, mut buffers) = (BitWriter::new(MODULE_WIDTH), Buffers::default());
    let mut nodes = NodeEncoder::new(enumerator);
    for (function, scan) in parallel::walk_functions(&batch.functions).zip(batch.scans()) {
        let first_param = enumerator.value_count();
        let first_constant = first_param + function.params().len() as u32;
        let first_result = first_constant + scan.constants.len() as u32;
        buffers.constants.assign(enumerator, &enumerator.types, scan.constants, first_constant);
        let mut writer = BodyWriter {
            enumerator,
            function,
            out,
            buffers,
            nodes: &mut nodes,
            results: scan.results,
            first_param,
            first_result,
            next: first_result,
        };
        writer
            .write(&scan)
            .map_err(|error| unencodable!("{error} (in `{}`)", enumerator.describe_global(function.id())))?;
        BodyWriter { out, buffers, .. } = writer;
    }
    Ok(out.into_bytes())
}

/// The buffers that are reused from one function to the next.
#[derive(Default)]
pub(super) struct Buffers {
    /// The fields of the current record.
    pub words: Vec<u64>,
    constants: ConstantIds,
    /// Maps a block index to its position in the layout.
    blocks: Vec<u32>,
    wrapped: FxHashMap<MetadataValue, u64>,
    strings: Vec<StringId>,
    nodes: Vec<Node>,
    /// The debug records that precede the next instruction, and are written after it.
    records: Vec<Inst>,
    /// The instructions with metadata, each with its position.
    attached: Vec<(u64, Inst)>,
    named: Vec<Value>,
}

pub(super) struct BodyWriter<'a, 'w> {
    pub enumerator: &'a ValueEnumerator<'a>,
    pub function: Function<'w>,
    pub out: BitWriter,
    pub buffers: Buffers,
    nodes: &'w mut NodeEncoder<'a>,
    results: &'w [u32],
    first_param: u32,
    first_result: u32,
    /// The id of the next result.
    pub next: u32,
}

#[cold]
fn invalid_operand(function: Function<'_>, value: Value) -> crate::WriteError {
    unencodable!("`{}` is erased, or is not allowed as this operand", function.describe(value))
}

impl BodyWriter<'_, '_> {
    #[inline(always)]
    pub fn operand_id(&self, operand: OperandRef) -> Result<u32> {
        match operand.as_inst().map(|inst| self.results[inst.index()]) {
            Some(position) if position != NO_RESULT => Ok(self.first_result + position),
            _ => self.other_operand_id(operand),
        }
    }

    #[inline(never)]
    fn other_operand_id(&self, operand: OperandRef) -> Result<u32> {
        match operand.as_const() {
            Some(constant) => self.enumerator.constant_id(&self.buffers.constants, constant),
            None => self.value_id(operand.value()),
        }
    }

    pub fn value_id(&self, value: Value) -> Result<u32> {
        match value {
            Value::Inst(inst) if self.results[inst.index()] != NO_RESULT => {
                Ok(self.first_result + self.results[inst.index()])
            }
            Value::Param(param) => Ok(self.first_param + param.index() as u32),
            Value::Const(constant) => self.enumerator.constant_id(&self.buffers.constants, constant),
            _ => Err(invalid_operand(self.function, value)),
        }
    }

    #[inline(always)]
    pub fn block_id(&self, operand: OperandRef) -> Result<u64> {
        match operand.as_block().map(|block| self.buffers.blocks[block.index()]) {
            Some(position) if position != u32::MAX => Ok(position.into()),
            _ => Err(invalid_operand(self.function, operand.value())),
        }
    }

    #[inline]
    pub fn metadata_id(&self, value: Value) -> Result<u64> {
        Ok(match value {
            Value::Metadata(MetadataValue::Node(node)) => self.enumerator.metadata_id(Item::Node(node)),
            Value::Metadata(MetadataValue::String(text)) => self.enumerator.metadata_id(Item::String(text)),
            Value::Metadata(MetadataValue::Const(constant)) => self.enumerator.metadata_id(Item::Const(constant)),
            Value::Metadata(local) => self.buffers.wrapped[&local],
            _ => return Err(invalid_operand(self.function, value)),
        })
    }

    fn write(&mut self, scan: &FunctionScan<'_>) -> Result<()> {
        let (enumerator, function) = (self.enumerator, self.function);
        let open = self.out.enter(block::FUNCTION, abbrev::FUNCTION_WIDTH);
        self.buffers.blocks.clear();
        self.buffers.blocks.resize(function.block_count(), u32::MAX);
        let count =
            function.blocks().zip(0..).map(|(block, position)| self.buffers.blocks[block.index()] = position).count();
        self.out.record(BLOCK_COUNT, &[count as u64]);
        constants::write(enumerator, &self.buffers.constants, &mut self.out)?;
        self.write_metadata_block(scan)?;
        self.write_instructions()?;
        // A linker that materializes functions lazily needs to know which other functions reference this one's blocks.
        if let Some(users) = enumerator
            .block_address_users
            .get(&function.id())
            .filter(|users| !users.is_empty() && encoding::BLOCK_ADDRESS_USERS.contains(enumerator.version))
        {
            let ids =
                users.iter().map(|&user| self.value_id(user.into()).map(u64::from)).collect::<Result<Vec<_>>>()?;
            self.out.record(BLOCK_ADDRESS_USERS, &ids);
        }
        self.write_names()?;
        self.write_attachments();
        self.out.exit(open);
        Ok(())
    }

    fn write_metadata_block(&mut self, scan: &FunctionScan<'_>) -> Result<()> {
        let (enumerator, Buffers { strings, nodes, wrapped, .. }) = (self.enumerator, &mut self.buffers);
        let visited_strings =
            scan.items.iter().filter_map(|&item| if let Item::String(text) = item { Some(text) } else { None });
        let first_string = enumerator.metadata.len() as u64;
        enumerator.owners.number(visited_strings, Item::String, first_string, strings);
        let first_node = first_string + strings.len() as u64;
        enumerator.owners.number(scan.nodes.iter().copied(), Item::Node, first_node, nodes);
        recycle(wrapped);
        wrapped.extend(scan.wrapped.iter().copied().zip(first_node + nodes.len() as u64..));
        if strings.is_empty() && nodes.is_empty() && wrapped.is_empty() {
            return Ok(());
        }

        let open = self.out.enter(block::METADATA, abbrev::METADATA_WIDTH);
        write_strings(enumerator, strings, &mut self.out);
        nodes.iter().try_for_each(|&node| self.nodes.write(node, &mut self.out))?;
        for &wrapped in scan.wrapped {
            if let MetadataValue::ArgList(list) = wrapped {
                let ids =
                    self.function.arg_list(list).map(|member| self.metadata_id(member)).collect::<Result<Vec<_>>>()?;
                self.out.record(metadata::ARG_LIST, &ids);
            } else {
                let value = Value::Metadata(wrapped).unwrapped();
                let id = self.value_id(value)?;
                self.out.abbreviated(&abbrev::VALUE, &[enumerator.type_id(self.function.type_of(value)), id.into()]);
            }
        }
        self.out.exit(open);
        Ok(())
    }

    fn write_instructions(&mut self) -> Result<()> {
        let function = self.function;
        let is_named = |value: &Value| function.name_of(*value).is_some();
        self.buffers
            .named
            .extend(function.params().map(Value::Param).chain(function.blocks().map(Value::Block)).filter(is_named));
        let (mut position, mut latest_location) = (0, None);
        for block in function.blocks() {
            let mut is_terminated = false;
            for (id, inst) in function.inst_refs(block) {
                is_terminated = inst.opcode().is_terminator();
                if inst.opcode().is_debug_record() {
                    self.buffers.records.push(id);
                    continue;
                }
                self.write_instruction(inst)?;
                let results_before = self.next - self.first_result;
                if inst.has_result() {
                    self.next += 1;
                    if inst.has_name() {
                        self.buffers.named.push(id.into());
                    }
                }
                match inst.location() {
                    None => {}
                    location if location == latest_location => self.out.abbreviated(&abbrev::SAME_LOCATION, &[]),
                    Some(location) => {
                        self.write_location(location)?;
                        latest_location = Some(location);
                    }
                }
                for index in 0..self.buffers.records.len() {
                    self.write_debug_record(self.buffers.records[index], results_before)?;
                }
                self.buffers.records.clear();
                if inst.has_attachments() {
                    self.buffers.attached.push((position, id));
                }
                position += 1;
            }
            if !is_terminated {
                return Err(unencodable!("`{}` has no terminator", function.describe(block)));
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn write_location(&mut self, location: Node) -> Result<()> {
        let [_, line, column, scope, inlined_at, implicit, group, rank] = encode_location(self.enumerator, location)?;
        // Here, unlike in a node's record, the scope may be absent.
        let (scope, out) = (scope + 1, &mut self.out);
        match (inlined_at, implicit, group | rank) {
            (0, 0, 0) => out.abbreviated(&abbrev::UNINLINED_LOCATION, &[line, column, scope, 0]),
            (_, 0, 0) => out.abbreviated(&abbrev::LOCATION, &[line, column, scope, inlined_at]),
            (_, _, 0) => out.record(abbrev::LOCATION.code, &[line, column, scope, inlined_at, implicit]),
            _ => out.abbreviated(&abbrev::ATOM_LOCATION, &[line, column, scope, inlined_at, implicit, group, rank]),
        }
        Ok(())
    }

    #[inline(never)]
    fn write_debug_record(&mut self, record: Inst, results_before: u32) -> Result<()> {
        let (opcode, operands) = (self.function.opcode(record), self.function.operands(record));
        let location = self.function.location(record).ok_or_else(|| unencodable!("a `{opcode}` has no location"))?;
        if !opcode.versions().contains(self.enumerator.version) {
            return Err(unencodable!("the bitcode of LLVM {} has no `{opcode}`", self.enumerator.version));
        }
        let (location, id) =
            (self.enumerator.metadata_id(Item::Node(location)), |index| self.metadata_id(operands.at(index)));
        match opcode {
            Opcode::DbgLabel => self.out.record(opcode.code(), &[location, id(0)?]),
            Opcode::DbgAssign => {
                self.out.record(opcode.code(), &[location, id(1)?, id(2)?, id(0)?, id(3)?, id(5)?, id(4)?])
            }
            Opcode::DbgValue if is_simple(operands.at(0), self.results, results_before) => {
                let distance = self.next - self.value_id(operands.at(0).unwrapped())?;
                self.out.abbreviated(&abbrev::SIMPLE_DBG_VALUE, &[location, id(1)?, id(2)?, distance.into()]);
            }
            Opcode::DbgDeclare => self.out.abbreviated(&abbrev::DBG_DECLARE, &[location, id(1)?, id(2)?, id(0)?]),
            _ => self.out.record(opcode.code(), &[location, id(1)?, id(2)?, id(0)?]),
        }
        Ok(())
    }

    fn write_names(&mut self) -> Result<()> {
        if self.buffers.named.is_empty() {
            return Ok(());
        }
        let open = self.out.enter(block::NAMES, abbrev::NAMES_WIDTH);
        for &value in &self.buffers.named {
            let name = self.function.name_of(value).unwrap_or_default();
            if let Value::Block(block) = value {
                let id = self.buffers.blocks[block.index()].into();
                self.out.abbreviated_text(
                    [&abbrev::WORD_BLOCK_NAME, &abbrev::ASCII_BLOCK_NAME, &abbrev::BLOCK_NAME],
                    &[id],
                    name,
                );
            } else {
                let id = self.value_id(value)?;
                self.out.abbreviated_text([&abbrev::WORD_NAME, &abbrev::ASCII_NAME, &abbrev::NAME], &[id.into()], name);
            }
        }
        self.buffers.named.clear();
        self.out.exit(open);
        Ok(())
    }

    fn write_attachments(&mut self) {
        let (own, Buffers { words, attached, .. }) = (&self.function.data().attachments, &mut self.buffers);
        if own.is_empty() && attached.is_empty() {
            return;
        }
        let open = self.out.enter(block::ATTACHMENTS, abbrev::ATTACHMENTS_WIDTH);
        if !own.is_empty() {
            words.clear();
            self.enumerator.push_attachments(words, own.iter().copied());
            self.out.record(metadata::ATTACHMENT, words);
        }
        for (position, inst) in attached.drain(..) {
            words.clear();
            words.push(position);
            self.enumerator.push_attachments(words, self.function.attachments(inst));
            self.out.abbreviated(&abbrev::ATTACHMENT, words);
        }
        self.out.exit(open);
    }
}
