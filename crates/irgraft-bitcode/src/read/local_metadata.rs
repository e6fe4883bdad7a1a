//! Reads function-local metadata: the function's metadata block and the locations of its instructions.

use std::ops::Range;

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;
use irgraft_ir::raw::{self, NodeChunk};
use irgraft_ir::{Metadata, MetadataValue, Node, NodeBuilder, NodeKind, PlainLocation, Type, Value};
use rustc_hash::FxBuildHasher;

use super::metadata::strings;
use super::module_state::{ModuleState, as_node, missing, unknown};
use super::nodes::decode_node;
use super::values::Values;
use crate::codes::metadata::*;
use crate::error::Result;
use crate::reuse::capacity_to_keep;
use crate::stream::{Record, Span};

/// The count of node numbers that a thread reserves at a time.
const NODE_NUMBER_BATCH_SIZE: u32 = 256;

#[derive(Clone, Copy)]
enum Slot {
    /// Not yet defined or referenced.
    Unseen,
    /// Not yet defined, but referenced as a node.
    ForwardReference(Node),
    Known(MetadataValue),
    /// A local value id with its type. It is resolved on use, since LLVM writes many that are unused.
    Local(u32, Type),
}

/// Maps metadata ids to metadata.
struct Table<'a> {
    state: ModuleState<'a>,
    /// The ids that follow the module's.
    slots: Vec<Slot>,
    /// The maximum slot count that the size of the current block allows.
    max_slot_count: usize,
    spare_numbers: Range<u32>,
}

pub(super) struct LocalMetadata<'a> {
    table: Table<'a>,
    /// The count of slots whose records have been read.
    defined: usize,
    /// The locations of the current function, keyed by the words of their records.
    locations: HashMap<(u64, u64, u64), Node, FxBuildHasher>,
    builder: NodeBuilder,
    pub nodes: NodeChunk,
}

impl Table<'_> {
    #[inline]
    fn new_node(&mut self) -> Result<Node> {
        if self.spare_numbers.is_empty() {
            let first = self.state.ids.claim_node_numbers(NODE_NUMBER_BATCH_SIZE as usize)?;
            self.spare_numbers = first..first + NODE_NUMBER_BATCH_SIZE;
        }
        self.spare_numbers.start += 1;
        Ok(raw::numbered_node(self.state.context, self.spare_numbers.start - 1))
    }

    /// Resolves `id` as the operand of a node.
    #[inline(always)]
    fn look_up(&mut self, id: u64) -> Result<Metadata> {
        let shared = &self.state.ids.metadata;
        let Some(index) = (id as usize).checked_sub(shared.len()) else { return Ok(shared[id as usize]) };
        match self.slots.get(index) {
            Some(&(Slot::Known(MetadataValue::Node(node)) | Slot::ForwardReference(node))) => Ok(node.into()),
            Some(&Slot::Known(MetadataValue::String(text))) => Ok(text.into()),
            Some(&Slot::Known(MetadataValue::Const(constant))) => Ok(constant.into()),
            Some(Slot::Known(_) | Slot::Local(..)) => {
                Err(malformed!("metadata {id} is a function-local value, which is not allowed in a node"))
            }
            Some(Slot::Unseen) | None if index < self.max_slot_count => self.add_forward_reference(index),
            _ => Err(missing("metadata", id)),
        }
    }

    /// Decodes the `words` of a location record from the line on, unless they are unusual or invalid.
    #[inline(always)]
    fn decode_plain_location(&mut self, words: &[u64]) -> Option<PlainLocation> {
        let (&[line, column, scope, inlined_at], rest) = words.split_first_chunk()?;
        let (group, rank) = match *rest {
            [] | [0] => (0, 0),
            [0, group, rank] => (group, rank),
            _ => return None,
        };
        let max = u64::from(PlainLocation::MAX_NUMBER);
        let mut find_node = |id| self.look_up(id).ok()?.as_node();
        Some(PlainLocation {
            is_distinct: false,
            line: (line <= max).then_some(line as u32)?,
            column: column.try_into().ok()?,
            scope: find_node(scope)?,
            inlined_at: if inlined_at == 0 { None } else { Some(find_node(inlined_at - 1)?) },
            atom_group: (group <= max).then_some(group as u32)?,
            atom_rank: rank.try_into().ok()?,
        })
    }

    fn add_forward_reference(&mut self, index: usize) -> Result<Metadata> {
        let node = self.new_node()?;
        self.slots.resize(self.slots.len().max(index + 1), Slot::Unseen);
        self.slots[index] = Slot::ForwardReference(node);
        Ok(node.into())
    }
}

/// Packs the words of a location record, from the line on, into a key. Returns `None` if a word is out of range.
#[inline]
fn location_key(words: &[u64]) -> Option<(u64, u64, u64)> {
    let (&[line, column, scope, inlined_at], rest) = words.split_first_chunk()?;
    let (small, group) = match *rest {
        [] => (0, 0),
        [implicit @ 0..2] => (implicit, 0),
        [implicit @ 0..2, group, rank @ 0..256] => (rank << 1 | implicit, group),
        _ => return None,
    };
    ((line | column << 16 | scope | inlined_at) >> 32 == 0 && column >> 16 == 0).then_some((
        line << 32 | column << 16 | small,
        scope << 32 | inlined_at,
        group,
    ))
}

impl<'a> LocalMetadata<'a> {
    pub fn new(state: ModuleState<'a>) -> Self {
        Self {
            table: Table { state, slots: Vec::new(), max_slot_count: 0, spare_numbers: 0..0 },
            defined: 0,
            locations: HashMap::default(),
            builder: NodeBuilder::new(NodeKind::Tuple),
            nodes: NodeChunk::default(),
        }
    }

    /// Resets the ids for the next function.
    pub fn begin(&mut self) {
        self.table.slots.clear();
        self.defined = 0;
        let keep = capacity_to_keep(self.locations.len());
        self.locations.clear();
        self.locations.shrink_to(keep);
    }

    pub fn read_block(&mut self, span: Span, record: &mut Record<'a>, values: &mut Values<'a>) -> Result<()> {
        // A string takes at least six bits.
        self.table.max_slot_count = self.defined + span.max_record_count().max((span.end - span.start) / 6);
        self.table.state.stream.read_records(span, record, |record| self.read_record(record, values))?;
        self.table.max_slot_count = 0;
        if self.table.slots.len() > self.defined {
            return Err(span.locate(missing(
                "metadata",
                (self.table.state.ids.metadata.len() + self.table.slots.len() - 1) as u64,
            )));
        }
        Ok(())
    }

    #[inline]
    fn read_record(&mut self, record: &Record<'a>, values: &mut Values<'a>) -> Result<()> {
        let ModuleState { context, ids, .. } = self.table.state;
        if let Some(kind) = ids.layouts.kind(record.code) {
            return self.define_node(kind, record);
        }
        match record.code {
            STRINGS => strings(record)?
                .try_for_each(|text| self.define(Slot::Known(MetadataValue::String(context.intern_string(text?))))),
            VALUE => {
                let mut fields = record.fields();
                let (ty, id) = (ids.ty(fields.next()?)?, fields.next()? as u32);
                let constant = values.constant(id).map(MetadataValue::Const);
                self.define(constant.map_or(Slot::Local(id, ty), Slot::Known))
            }
            ARG_LIST => {
                let member = |&id| match self.operand(id, values)?.unwrapped() {
                    Value::Metadata(_) => Err(malformed!("`DIArgList` operand {id} is not a value")),
                    value => Ok(value),
                };
                let members: Vec<Value> = record.words.iter().map(member).collect::<Result<_>>()?;
                self.define(Slot::Known(MetadataValue::ArgList(values.body.arg_list(&members))))
            }
            code => Err(unknown("metadata record", code)),
        }
    }

    #[inline]
    fn define(&mut self, slot: Slot) -> Result<()> {
        match (self.table.slots.get_mut(self.defined), slot) {
            (None, _) => self.table.slots.push(slot),
            (Some(target @ Slot::Unseen), _) | (Some(target), Slot::Known(MetadataValue::Node(_))) => *target = slot,
            _ => return Err(malformed!("a metadata string or value is used before it is defined")),
        }
        self.defined += 1;
        Ok(())
    }

    fn define_node(&mut self, kind: NodeKind, record: &Record<'_>) -> Result<()> {
        let state = self.table.state;
        decode_node(state, kind, record.code, &record.words, &mut self.builder, |id| self.table.look_up(id))?;
        let node = match self.table.slots.get(self.defined) {
            Some(&Slot::ForwardReference(node)) => node,
            _ => self.table.new_node()?,
        };
        self.nodes.push(state.context, node, &self.builder);
        if let (NodeKind::Location, [0, words @ ..]) = (kind, &record.words[..]) {
            self.locations.extend(location_key(words).map(|key| (key, node)));
        }
        self.define(Slot::Known(MetadataValue::Node(node)))
    }

    /// Returns the node for the `words` of a location record. Equal records in one function share a node.
    #[inline]
    pub fn location(&mut self, words: &mut Vec<u64>) -> Result<Option<Node>> {
        ensure!(words.len() >= 4, "a location record has {} fields, expected at least 4", words.len());
        // Here, unlike in a node's record, the scope may be absent.
        let Some(scope) = words[2].checked_sub(1) else { return Ok(None) };
        words[2] = scope;
        let vacant_entry = match location_key(words).map(|key| self.locations.entry(key)) {
            Some(Entry::Occupied(known)) => return Ok(Some(*known.get())),
            Some(Entry::Vacant(vacant_entry)) => Some(vacant_entry),
            None => None,
        };
        let node = self.table.new_node()?;
        if let Some(location) = self.table.decode_plain_location(words) {
            self.nodes.push_location(node, location);
        } else {
            words.insert(0, 0);
            let (state, kind) = (self.table.state, NodeKind::Location);
            decode_node(state, kind, kind.code(), words, &mut self.builder, |id| self.table.look_up(id))?;
            self.nodes.push(state.context, node, &self.builder);
        }
        vacant_entry.map(|vacant_entry| vacant_entry.insert(node));
        Ok(Some(node))
    }

    #[inline]
    pub fn node(&mut self, id: u64) -> Result<Node> {
        as_node(self.table.look_up(id)?)
    }

    /// Resolves `id` as the operand of an instruction or debug record.
    #[inline]
    pub fn operand(&self, id: u64, values: &mut Values<'_>) -> Result<Value> {
        let shared = &self.table.state.ids.metadata;
        let wrapped = match shared.get(id as usize) {
            Some(&Metadata::Node(node)) => MetadataValue::Node(node),
            Some(&Metadata::String(text)) => MetadataValue::String(text),
            Some(&Metadata::Const(constant)) => MetadataValue::Const(constant),
            _ => match self.table.slots.get((id as usize).wrapping_sub(shared.len())) {
                Some(&Slot::Known(wrapped)) => wrapped,
                Some(&Slot::Local(id, ty)) => return Ok(values.absolute(id, ty)?.wrapped()),
                _ => return Err(missing("metadata", id)),
            },
        };
        Ok(Value::Metadata(wrapped))
    }
}
