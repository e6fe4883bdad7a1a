//! Writes the module-level metadata block, and the string record of any metadata block.

use irgraft_ir::{Node, NodeKind, StringId, parallel};

use super::metadata_enumerator::Item;
use super::nodes::NodeEncoder;
use super::value_enumerator::ValueEnumerator;
use super::{Result, StringGap, abbreviations as abbrev};
use crate::codes::block;
use crate::codes::metadata::*;
use crate::stream::BitWriter;

const RUN_LENGTH: usize = 4096;
const DW_OP_CONSTS: u64 = 0x11;

/// Starts the record of `strings` with their lengths. Returns the count of their characters, which must follow.
fn start_strings(enumerator: &ValueEnumerator<'_>, strings: &[StringId], out: &mut BitWriter) -> usize {
    if strings.is_empty() {
        return 0;
    }
    let (mut lengths, mut total) = (BitWriter::top_level(), 0);
    for len in strings.iter().map(|&text| enumerator.text(text).len()) {
        lengths.vbr(len as u64, 6);
        total += len;
    }
    let lengths = lengths.into_bytes();
    out.start_blob(&abbrev::STRINGS, &[strings.len() as u64, lengths.len() as u64], lengths.len() + total);
    out.append_bytes([&lengths[..]]);
    total
}

/// Writes the record of `strings` at the start of a block.
pub(super) fn write_strings(enumerator: &ValueEnumerator<'_>, strings: &[StringId], out: &mut BitWriter) {
    if start_strings(enumerator, strings, out) > 0 {
        out.append_bytes(strings.iter().map(|&text| &**enumerator.text(text)));
    }
}

/// Consecutive encoded records, with the size of each in bits.
struct Run {
    records: BitWriter,
    sizes: Vec<u64>,
}

impl Run {
    fn new<T: Copy>(items: &[T], mut write: impl FnMut(T, &mut BitWriter) -> Result<()>) -> Result<Self> {
        let mut run = Self { records: BitWriter::new(abbrev::METADATA_WIDTH), sizes: Vec::with_capacity(items.len()) };
        for &item in items {
            let start = run.records.position();
            write(item, &mut run.records)?;
            run.sizes.push((run.records.position() - start) as u64);
        }
        Ok(run)
    }
}

/// Writes the block except for the characters of its strings, and returns the gap for those.
pub(super) fn write_module_block(enumerator: &ValueEnumerator<'_>, out: &mut BitWriter) -> Result<StringGap> {
    let open = out.enter(block::METADATA, abbrev::METADATA_WIDTH);
    let (strings, runs) = (&enumerator.metadata.strings, encode_runs(enumerator)?);
    // An estimate that avoids doubling the buffer. A string's length or a record's index entry takes about two bytes.
    let record_bytes = runs.iter().map(|run| run.records.bytes().len() + 2 * run.sizes.len()).sum::<usize>();
    out.reserve(2 * strings.len() + record_bytes + 8 * enumerator.globals.len());
    let gap = StringGap::new(start_strings(enumerator, strings, out), out);
    write_indexed(&runs, out);

    let mut words = Vec::new();
    for (name, nodes) in &enumerator.named_metadata {
        out.text_record(NAME, &[], enumerator.text(*name));
        words.clear();
        words.extend(nodes.iter().map(|&node| enumerator.metadata_id(Item::Node(node))));
        out.record(NAMED_LIST, &words);
    }
    for (&global, id) in enumerator.globals.iter().zip(0..) {
        let attachments = &enumerator.global(global).attachments;
        if !attachments.is_empty() && enumerator.function(global).is_none() {
            words.clear();
            words.push(id);
            enumerator.push_attachments(&mut words, attachments.iter().copied());
            out.record(GLOBAL_ATTACHMENT, &words);
        }
    }
    out.exit(open);
    Ok(gap)
}

fn encode_runs(enumerator: &ValueEnumerator<'_>) -> Result<Vec<Run>> {
    let values = Run::new(enumerator.metadata.constants.in_order(), |constant, out| {
        let id = enumerator.constant_id(&enumerator.constants, constant)?;
        out.abbreviated(&abbrev::VALUE, &[enumerator.type_id(enumerator.const_type(constant)), id.into()]);
        Ok(())
    });
    let bounds = Run::new(enumerator.metadata.bounds.in_order(), |constant, out| {
        let (kind, number) = (NodeKind::Expression, enumerator.unsigned_value(constant).unwrap_or_default());
        out.record(kind.code(), &[enumerator.layouts.get(kind).form, DW_OP_CONSTS, number]);
        Ok(())
    });
    let encode = |nodes: &[Node]| {
        let mut encoder = NodeEncoder::new(enumerator);
        Run::new(nodes, |node, out| encoder.write(node, out))
    };
    let mut runs = vec![values, bounds];
    runs.extend(parallel::map_batches(&enumerator.metadata.nodes, |_| 1, RUN_LENGTH, encode));
    runs.into_iter().collect()
}

/// Writes the records with an index, which lets a reader decode them in parallel or lazily.
fn write_indexed(runs: &[Run], out: &mut BitWriter) {
    // Each entry is the distance in bits from the previous record.
    let mut steps: Vec<u64> = [0].into_iter().chain(runs.iter().flat_map(|run| &run.sizes).copied()).collect();
    let total: u64 = steps.iter().sum();
    steps.pop();
    // LLVM's threshold, below which it writes no index.
    let has_index = steps.len() > 25;
    if has_index {
        out.abbreviated(&abbrev::INDEX_OFFSET, &[total & 0xffff_ffff, total >> 32]);
    }
    runs.iter().for_each(|run| out.append(&run.records));
    if has_index {
        out.record(INDEX, &steps);
    }
}
