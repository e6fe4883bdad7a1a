//! Reads a function block and its nested blocks.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry as TableEntry;
use irgraft_ir::raw::{FinishedBody, NodeChunk};
use irgraft_ir::{Bundle, Global, InstDescriptor, Node, Opcode, StringId, Type, Value, quoted_name};
use rustc_hash::FxBuildHasher;

use super::constants::ConstantReader;
use super::local_metadata::LocalMetadata;
use super::metadata::attachment_pairs;
use super::module_state::{ModuleState, entry};
use super::values::Values;
use crate::codes::function::*;
use crate::codes::{block, metadata, names};
use crate::error::Result;
use crate::reuse::capacity_to_keep;
use crate::stream::{Entry, Fields, Record, Span};

/// The size of the record for a name of about ten characters, which gives an estimate of the count of names.
const TYPICAL_NAME_RECORD_BITS: usize = 96;

/// The result of reading one batch of functions.
pub(super) struct Bodies {
    pub bodies: Vec<(Global, FinishedBody)>,
    /// The metadata attachments of the functions themselves.
    pub attachments: Vec<(Global, StringId, Node)>,
    pub nodes: NodeChunk,
    pub has_debug_records: bool,
    /// Whether another function uses the address of a block in one of the bodies.
    pub has_block_address_users: bool,
}

pub(super) fn read_bodies(state: ModuleState<'_>, functions: &[(Global, Span)]) -> Result<Bodies> {
    let mut reader = BodyReader {
        state,
        values: Values::new(state),
        metadata: LocalMetadata::new(state),
        constants: ConstantReader::default(),
        operands: Vec::new(),
        bundles: Vec::new(),
        bundle_inputs: Vec::new(),
        location: None,
        named: HashTable::new(),
        attachments: Vec::new(),
        has_debug_records: false,
        has_block_address_users: false,
    };
    let (mut record, mut bodies) = (Record::default(), Vec::with_capacity(functions.len()));
    for &(function, span) in functions {
        let add_function_name = |error: crate::ReadError| {
            error.with_suffix(format_args!(" (in `{}`)", state.context.describe_global(function)))
        };
        bodies.push((function, reader.read(function, span, &mut record).map_err(add_function_name)?));
    }
    let BodyReader { attachments, mut metadata, has_debug_records, has_block_address_users, .. } = reader;
    metadata.nodes.shrink_to_fit();
    Ok(Bodies { bodies, attachments, nodes: metadata.nodes, has_debug_records, has_block_address_users })
}

pub(super) struct BodyReader<'a> {
    pub state: ModuleState<'a>,
    pub values: Values<'a>,
    pub metadata: LocalMetadata<'a>,
    constants: ConstantReader,
    /// The operands of the current instruction.
    pub operands: Vec<Value>,
    /// The bundles of the next call.
    pub bundles: Vec<Bundle>,
    pub bundle_inputs: Vec<Value>,
    /// The most recent location, which a `DEBUG_LOC_AGAIN` record repeats.
    location: Option<Node>,
    /// The named values with the hashes of their names, to detect duplicates.
    named: HashTable<(u64, Value)>,
    attachments: Vec<(Global, StringId, Node)>,
    has_debug_records: bool,
    has_block_address_users: bool,
}

impl<'a> BodyReader<'a> {
    fn read(&mut self, function: Global, span: Span, record: &mut Record<'a>) -> Result<FinishedBody> {
        self.values.begin(function, span);
        self.metadata.begin();
        self.location = None;
        let keep = capacity_to_keep(self.named.len());
        self.named.clear();
        self.named.shrink_to(keep, |entry| entry.0);

        let mut block = self.state.stream.open(span);
        while let Some(entry) = block.next(record)? {
            match entry {
                Entry::Record => self.read_record(record),
                Entry::Block(span) => self.read_block(function, span, record),
            }
            .map_err(|error| block.locate(error))?;
        }
        self.check_no_bundles().and_then(|()| self.values.finish()).map_err(|error| block.locate(error))?;
        Ok(self.values.body.finish())
    }

    fn check_no_bundles(&self) -> Result<()> {
        ensure!(self.bundles.is_empty(), "an operand bundle is not followed by a call");
        Ok(())
    }

    #[inline]
    fn read_record(&mut self, record: &mut Record<'a>) -> Result<()> {
        const DBG_VALUE: u64 = Opcode::DbgValue.code();
        const DBG_DECLARE: u64 = Opcode::DbgDeclare.code();
        const DBG_ASSIGN: u64 = Opcode::DbgAssign.code();
        const DBG_LABEL: u64 = Opcode::DbgLabel.code();
        const DBG_DECLARE_VALUE: u64 = Opcode::DbgDeclareValue.code();
        let mut fields = record.fields();
        match record.code {
            LOCATION | SAME_LOCATION => {
                if record.code == LOCATION {
                    self.location = self.metadata.location(&mut record.words)?;
                }
                let inst = self.values.latest()?;
                if let Some(location) = self.location {
                    self.values.body.attach(inst, StringId::DBG, location);
                }
                return Ok(());
            }
            BLOCK_COUNT => self.values.add_blocks(fields.next()?)?,
            BLOCK_ADDRESS_USERS => {
                self.has_block_address_users = true;
                return Ok(());
            }
            BUNDLE => self.read_bundle(&mut fields)?,
            SIMPLE_DBG_VALUE => self.read_debug_record(Opcode::DbgValue, true, &mut fields)?,
            DBG_VALUE => self.read_debug_record(Opcode::DbgValue, false, &mut fields)?,
            DBG_DECLARE => self.read_debug_record(Opcode::DbgDeclare, false, &mut fields)?,
            DBG_ASSIGN => self.read_debug_record(Opcode::DbgAssign, false, &mut fields)?,
            DBG_LABEL => self.read_debug_record(Opcode::DbgLabel, false, &mut fields)?,
            DBG_DECLARE_VALUE => self.read_debug_record(Opcode::DbgDeclareValue, false, &mut fields)?,
            code => {
                self.read_instruction(code, &mut fields)?;
                self.check_no_bundles()?;
            }
        }
        fields.finish()
    }

    /// Reads a debug record. If `is_simple`, its value is encoded as an instruction operand rather than as metadata.
    #[inline]
    fn read_debug_record(&mut self, opcode: Opcode, is_simple: bool, fields: &mut Fields<'_>) -> Result<()> {
        let Self { metadata, values, .. } = self;
        let location = metadata.node(fields.next()?)?;
        let mut operands = [Value::from(metadata.node(fields.next()?)?); 6];
        let len = match opcode {
            Opcode::DbgLabel => 1,
            Opcode::DbgAssign => 6,
            _ => 3,
        };
        if len > 1 {
            operands[2] = metadata.node(fields.next()?)?.into();
            operands[0] =
                if is_simple { values.typed(fields)?.0.wrapped() } else { metadata.operand(fields.next()?, values)? };
        }
        if len > 3 {
            operands[3] = metadata.node(fields.next()?)?.into();
            operands[5] = metadata.node(fields.next()?)?.into();
            operands[4] = metadata.operand(fields.next()?, values)?;
        }
        let record = values.define_record(InstDescriptor::new(opcode, Type::VOID), &operands[..len])?;
        values.body.attach(record, StringId::DBG, location);
        self.has_debug_records = true;
        Ok(())
    }

    #[inline(never)]
    fn read_block(&mut self, function: Global, span: Span, record: &mut Record<'a>) -> Result<()> {
        let stream = self.state.stream;
        match span.id {
            block::CONSTANTS => {
                let constants = self.constants.read(self.state, span, self.values.next_id() as usize, record)?;
                self.values.add_constants(constants)
            }
            block::METADATA => self.metadata.read_block(span, record, &mut self.values),
            block::NAMES => {
                self.named.reserve((span.end - span.start) / TYPICAL_NAME_RECORD_BITS, |entry| entry.0);
                stream.read_records(span, record, |record| self.read_name(function, record))
            }
            block::ATTACHMENTS => stream.read_records(span, record, |record| self.read_attachment(function, record)),
            _ => Ok(()),
        }
    }

    fn read_name(&mut self, function: Global, record: &mut Record<'a>) -> Result<()> {
        let id = record.fields().next()?;
        let value = match record.code {
            names::VALUE => self.values.known(id as u32).ok_or_else(|| super::module_state::missing("value", id))?.0,
            names::BLOCK => self.values.block(id)?,
            _ => return Ok(()),
        };
        let name = &record.text(1)[..];
        if name.is_empty() {
            return Ok(());
        }
        let (hash, body) = (FxBuildHasher.hash_one(name), self.values.function(function));
        let is_taken = |&(other_hash, other): &(u64, Value)| {
            other_hash == hash && body.name_of(other).is_some_and(|own| own == name)
        };
        match self.named.entry(hash, is_taken, |entry| entry.0) {
            TableEntry::Occupied(_) => return Err(malformed!("two values are named `{}`", quoted_name('%', name))),
            TableEntry::Vacant(vacant_entry) => vacant_entry.insert((hash, value)),
        };
        self.values.body.set_name(value, name);
        Ok(())
    }

    fn read_attachment(&mut self, function: Global, record: &Record<'a>) -> Result<()> {
        if record.code != metadata::ATTACHMENT {
            return Ok(());
        }
        let mut fields = record.fields();
        // A record with an even length has no instruction id, and applies to the function.
        let inst = if record.words.len() % 2 == 1 {
            Some(entry(&self.values.insts, fields.next()?, "instruction")?)
        } else {
            None
        };
        for &[kind, id] in attachment_pairs(fields)? {
            let (kind, node) = (self.state.ids.metadata_kind(kind)?, self.metadata.node(id)?);
            match inst {
                Some(inst) => self.values.body.attach(inst, kind, node),
                None => self.attachments.push((function, kind, node)),
            }
        }
        Ok(())
    }
}
