//! Reads the module-level metadata block.
//!
//! A first pass maps each id to its string, constant or node number, which is all that function bodies need.
//! The nodes are then decoded in runs, in parallel with the bodies.

use irgraft_ir::raw::{self, NodeChunk};
use irgraft_ir::{Context, Metadata, Module, NodeBuilder, NodeKind, StringId, limits, parallel};

use super::module_state::{Ids, ModuleState, as_node, entry, unknown};
use super::nodes::decode_node;
use crate::codes::metadata::*;
use crate::error::Result;
use crate::stream::{Bits, Block, Fields, Layout, Record, Span, Stream};

const RUN_LENGTH: u32 = 1024;

/// A sequence of consecutive node records.
struct Run {
    position: usize,
    first_number: u32,
    len: u32,
}

pub(super) struct ModuleMetadata {
    span: Span,
    layouts: Vec<Layout>,
    runs: Vec<Run>,
}

/// The state of the first pass.
#[derive(Default)]
struct BlockScan {
    runs: Vec<Run>,
    /// Whether the previous record was a node.
    is_in_run: bool,
    /// The bit offset of the index, and the bit offset and id that its entries are relative to.
    index: Option<(usize, usize, usize)>,
    /// The name of the next named metadata list.
    name: Option<StringId>,
}

impl ModuleMetadata {
    /// Reads the block at `span`, except for the contents of its nodes.
    pub fn scan<'a>(stream: &Stream<'a>, span: Span, module: &mut Module, ids: &mut Ids) -> Result<Self> {
        let (mut block, mut record, mut scan) = (stream.open(span), Record::default(), BlockScan::default());
        while block.next_record(&mut record)? {
            let is_node = ids.layouts.kind(record.code).is_some();
            if is_node {
                scan.add_node(&mut block, module, ids)
            } else {
                scan.read_other_record(&block, &mut record, module, ids)
            }
            .map_err(|error| block.locate(error))?;
            scan.is_in_run = is_node;
        }
        Ok(Self { span, layouts: block.layouts(), runs: scan.runs })
    }

    pub fn read_nodes(&self, state: ModuleState<'_>) -> Vec<Result<NodeChunk>> {
        parallel::map_batches(
            &self.runs,
            |run| run.len as usize,
            RUN_LENGTH as usize,
            |runs| self.read_runs(state, runs),
        )
    }

    fn read_runs(&self, state: ModuleState<'_>, runs: &[Run]) -> Result<NodeChunk> {
        let (mut chunk, mut record) = (NodeChunk::default(), Record::default());
        let mut builder = NodeBuilder::new(NodeKind::Tuple);
        for run in runs {
            let mut block = state.stream.resume(self.span, run.position, &self.layouts);
            for number in run.first_number..run.first_number + run.len {
                let kind = block.next_record(&mut record)?.then(|| state.ids.layouts.kind(record.code)).flatten();
                let look_up = |id| entry(&state.ids.metadata, id, "metadata");
                kind.ok_or_else(|| {
                    unsupported!("the metadata index references record code {}, expected a node", record.code)
                })
                .and_then(|kind| decode_node(state, kind, record.code, &record.words, &mut builder, look_up))
                .map_err(|error| block.locate(error))?;
                chunk.push(state.context, raw::numbered_node(state.context, number), &builder);
            }
        }
        chunk.shrink_to_fit();
        Ok(chunk)
    }
}

impl BlockScan {
    fn add_node(&mut self, block: &mut Block<'_, '_>, module: &Module, ids: &mut Ids) -> Result<()> {
        if self.follow_index(block, module, ids)? {
            return Ok(());
        }
        let number = ids.claim_node_numbers(1)?;
        ids.metadata.push(raw::numbered_node(module, number).into());
        match self.runs.last_mut() {
            Some(run) if self.is_in_run && run.len < RUN_LENGTH => run.len += 1,
            _ => self.runs.push(Run { position: block.entry, first_number: number, len: 1 }),
        }
        Ok(())
    }

    /// At the first node, skips all node records by using the index, if there is one. LLVM writes them contiguously.
    fn follow_index(&mut self, block: &mut Block<'_, '_>, module: &Module, ids: &mut Ids) -> Result<bool> {
        let Some((index, origin, first_id)) = self.index.take() else { return Ok(false) };
        let (first_node, mut record) = (block.entry, Record::default());
        block.jump(index);
        ensure!(
            block.next_record(&mut record)? && record.code == INDEX,
            "expected a `METADATA_INDEX` record at bit {index}"
        );
        let positions = record.words.iter().scan(origin, |position, &step| {
            *position = position.saturating_add(step as usize);
            Some(*position)
        });
        let positions: Vec<usize> = positions.skip(ids.metadata.len() - first_id).collect();
        let is_valid = positions.first() == Some(&first_node) && positions.last() < Some(&index);
        ensure!(is_valid, "the metadata index does not match the node records from bit {first_node} to bit {index}");
        let first = ids.claim_node_numbers(positions.len())?;
        ids.metadata
            .extend((first..).take(positions.len()).map(|number| Metadata::from(raw::numbered_node(module, number))));
        let runs = positions.chunks(RUN_LENGTH as usize).zip((first..).step_by(RUN_LENGTH as usize));
        for (run, first_number) in runs {
            // Overlapping runs would let a small file take quadratic time.
            ensure!(
                self.runs.last().is_none_or(|last| last.position < run[0]),
                "the metadata index is not ascending at bit {}",
                run[0]
            );
            self.runs.push(Run { position: run[0], first_number, len: run.len() as u32 });
        }
        Ok(true)
    }

    fn read_other_record(
        &mut self,
        block: &Block<'_, '_>,
        record: &mut Record<'_>,
        module: &mut Module,
        ids: &mut Ids,
    ) -> Result<()> {
        let mut fields = record.fields();
        let node = |id| as_node(entry(&ids.metadata, id, "metadata")?);
        match record.code {
            STRINGS => {
                let strings: Vec<&[u8]> = strings(record)?.collect::<Result<_>>()?;
                let context: &Context = module;
                let intern = |text: &&[u8]| Metadata::from(context.intern_string(text));
                let intern_all = |batch: &[&[u8]]| batch.iter().map(intern).collect::<Vec<_>>();
                ids.metadata.extend(parallel::map_batches(&strings, |_| 1, 1024, intern_all).into_iter().flatten());
            }
            VALUE => {
                let constant = ids.constant(fields.take(2)?[1])?;
                ids.metadata.push(constant.into());
            }
            NAME => self.name = Some(module.intern_string(record.text(0))),
            NAMED_LIST => {
                let name =
                    self.name.take().ok_or_else(|| malformed!("a named metadata record is not preceded by a name"))?;
                let nodes = record.words.iter().map(|&id| node(id)).collect::<Result<_>>()?;
                module.named_metadata.push((name, nodes));
            }
            GLOBAL_ATTACHMENT => {
                let global = ids.constant(fields.next()?)?.as_global();
                let global = global.ok_or_else(|| {
                    malformed!("a global metadata attachment references a constant that is not a global")
                })?;
                for &[kind, id] in attachment_pairs(fields)? {
                    module.global_mut(global).attachments.push((ids.metadata_kind(kind)?, node(id)?));
                }
            }
            INDEX_OFFSET => {
                let (origin, offset) = (block.position(), fields.next()? | fields.next()? << 32);
                self.index = Some((origin.saturating_add(offset as usize), origin, ids.metadata.len()));
            }
            INDEX => self.index = None,
            KIND => define_kind(module, ids, record)?,
            code => return Err(unknown("metadata record", code)),
        }
        Ok(())
    }
}

/// Splits `fields` into (kind, node) pairs.
#[inline]
pub(super) fn attachment_pairs<'r>(fields: Fields<'r>) -> Result<&'r [[u64; 2]]> {
    let (pairs, rest) = fields.0.as_chunks();
    ensure!(rest.is_empty(), "a metadata attachment has a kind but no node");
    Ok(pairs)
}

pub(super) fn define_kind(context: &Context, ids: &mut Ids, record: &mut Record<'_>) -> Result<()> {
    if record.code == KIND {
        let (id, name) = (record.fields().next()?, record.text(1));
        ensure!(!name.is_empty(), "metadata kind {id} has an empty name");
        ids.metadata_kinds.insert(id, context.intern_string(name));
    }
    Ok(())
}

/// Iterates over a `METADATA_STRINGS` record, whose blob contains all lengths followed by all characters.
pub(super) fn strings<'a>(record: &Record<'a>) -> Result<impl Iterator<Item = Result<&'a [u8]>> + use<'a>> {
    let mut fields = record.fields();
    let (count, offset) = (fields.next()?, fields.next()?);
    let mismatch = move || malformed!("the blob of {count} metadata strings does not match their lengths");
    let (lengths, mut characters) = record.blob.split_at_checked(offset as usize).ok_or_else(mismatch)?;
    if count > (8 * offset / 6).min(limits::MAX_ITEM_COUNT.into()) {
        return Err(mismatch());
    }
    let mut lengths = Bits::new(lengths, 0);
    Ok((0..count).map(move |_| characters.split_off(..lengths.vbr(6) as usize).ok_or_else(mismatch)))
}
