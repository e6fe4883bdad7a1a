//! The writer.
//!
//! Bodies are first scanned in parallel for the types, attributes and metadata that they use. Those are numbered in
//! order of first use, which does not depend on scheduling. Then everything is encoded in parallel and concatenated.

mod abbreviations;
mod attributes;
mod constant_ids;
mod constants;
mod function;
mod function_scan;
mod globals;
mod instructions;
mod metadata;
mod metadata_enumerator;
mod nodes;
mod summary;
mod type_ids;
mod type_tests;
mod types;
mod uses;
mod value_enumerator;

use std::io::{self, Write};

use irgraft_ir::{Module, StringId, parallel};
use md5::{Digest, Md5};

use self::abbreviations::{MODULE_WIDTH, STRING_TABLE};
use self::globals::StringTable;
use self::summary::{LtoMode, write_summary};
use self::value_enumerator::ValueEnumerator;
use crate::codes::{self, block, identification};
use crate::container::{MAGIC, wrapper};
use crate::error::WriteError;
use crate::stream::BitWriter;

type Result<T> = std::result::Result<T, WriteError>;

/// Writes `module` to `out` as bitcode for its [LLVM version](irgraft_ir::VersionFeatures), which later ones read too.
///
/// # Errors
/// Fails if `out` does, or if bitcode cannot encode a construct in `module`, in which case nothing is written.
pub fn write(module: &Module, out: &mut (dyn io::Write + Send)) -> std::result::Result<(), WriteError> {
    let (enumerator, batches) = ValueEnumerator::new(module);
    let mut stream = BitWriter::top_level();
    stream.fixed(u32::from_le_bytes(MAGIC).into(), 32);
    write_identification(module, &mut stream);
    let module_block = stream.enter(block::MODULE, MODULE_WIDTH);
    let lto_mode = LtoMode::from_module(module);
    let (tables, bodies) = rayon::join(
        || write_tables(&enumerator, lto_mode, &mut stream),
        || parallel::map_in_order(batches, |batch| function::write_bodies(&enumerator, batch)),
    );
    let ((names, strings_gap), bodies) = (tables?, bodies.into_iter().collect::<Result<Vec<_>>>()?);
    let strings = strings_gap.fill(module, &enumerator.metadata.strings);
    let bodies_offset = stream.leave_gap(bodies.iter().map(Vec::len).sum());
    if lto_mode.is_some_and(|mode| mode.is_thin) {
        let names = names.order.iter().map(|&name| &**module.text(name));
        let hash = compute_module_hash(stream.bytes(), strings.clone().chain(names), &bodies);
        stream.record(codes::module::HASH, &hash);
    }
    stream.exit(module_block);
    let names_gap = write_string_table(&names, &mut stream);

    let (gap_len, rest) = (stream.gap_len(), stream.into_bytes());
    let [header, padding] = wrapper(module.target(), rest.len() + gap_len);
    let mut out = io::BufWriter::with_capacity(1 << 16, out);
    out.write_all(&header)?;
    out.write_all(&rest[..strings_gap.offset])?;
    strings.into_iter().try_for_each(|text| out.write_all(text))?;
    out.write_all(&rest[strings_gap.offset..bodies_offset])?;
    bodies.iter().try_for_each(|batch| out.write_all(batch))?;
    out.write_all(&rest[bodies_offset..names_gap.offset])?;
    names_gap.fill(module, &names.order).try_for_each(|name| out.write_all(name))?;
    out.write_all(&rest[names_gap.offset..])?;
    out.write_all(&padding)?;
    Ok(out.flush()?)
}

/// A gap in the stream for the characters of many strings. In C++ they are half of a file, so they are not copied.
#[derive(Clone, Copy)]
struct StringGap {
    offset: usize,
    padding_len: usize,
}

impl StringGap {
    /// Leaves a gap for `len` characters in `stream`.
    fn new(len: usize, stream: &mut BitWriter) -> Self {
        Self { offset: stream.leave_gap(len.next_multiple_of(4)), padding_len: len.next_multiple_of(4) - len }
    }

    /// Returns the contents of the gap, which is for `strings`.
    fn fill<'a>(self, module: &'a Module, strings: &'a [StringId]) -> impl Iterator<Item = &'a [u8]> + Clone {
        strings.iter().map(|&text| &**module.text(text)).chain([&[0; 3][..self.padding_len]])
    }
}

/// Writes the top-level block for `names`, and returns the gap for their characters.
fn write_string_table(names: &StringTable, stream: &mut BitWriter) -> StringGap {
    let open = stream.enter(block::STRING_TABLE, 3);
    stream.define_with_blob(&STRING_TABLE);
    stream.start_blob(&STRING_TABLE, &[], names.len);
    let gap = StringGap::new(names.len, stream);
    stream.exit(open);
    gap
}

/// Returns the five words of the module hash. ThinLTO keys its cache and the names of promoted locals on them.
fn compute_module_hash<'a>(tables: &[u8], strings: impl Iterator<Item = &'a [u8]>, bodies: &[Vec<u8>]) -> [u64; 5] {
    let (mut hasher, mut len) = (Md5::new(), 0);
    let mut add = |part: &[u8]| {
        hasher.update(part);
        len += part.len();
    };
    add(tables);
    strings.for_each(&mut add);
    bodies.iter().for_each(|batch| add(batch));
    let digest = u128::from_le_bytes(hasher.finalize().into());
    [digest as u32, (digest >> 32) as u32, (digest >> 64) as u32, (digest >> 96) as u32, len as u32].map(u64::from)
}

fn write_identification(module: &Module, out: &mut BitWriter) {
    let major = module.features().version.major();
    let own_name = format!("LLVM{major}.0.0-irgraft");
    let kept_name = module.producer.as_ref().filter(|name| identification::llvm_major(name) == Some(major));
    let open = out.enter(block::IDENTIFICATION, 3);
    out.text_record(identification::PRODUCER, &[], kept_name.map_or(own_name.as_bytes(), |name| name));
    out.record(identification::EPOCH, &[0]);
    out.exit(open);
}

/// Writes everything that precedes the function bodies. The last entry is a block, so the output is aligned.
fn write_tables(
    enumerator: &ValueEnumerator<'_>,
    lto_mode: Option<LtoMode>,
    out: &mut BitWriter,
) -> Result<(StringTable, StringGap)> {
    out.record(codes::module::VERSION, &[codes::module::CURRENT_VERSION]);
    abbreviations::write_block_info(out);
    types::write(enumerator, out)?;
    attributes::write(enumerator, out)?;
    let mut names = globals::write(enumerator, out)?;
    constants::write(enumerator, &enumerator.constants, out)?;

    let mut list = |id: u64, names: &[StringId]| {
        let open = out.enter(id, 2);
        for (index, &name) in names.iter().enumerate() {
            match id {
                block::METADATA_KINDS => out.text_record(codes::metadata::KIND, &[index as u64], enumerator.text(name)),
                _ => out.text_record(block::ONLY_RECORD, &[], enumerator.text(name)),
            }
        }
        out.exit(open);
    };
    list(block::METADATA_KINDS, enumerator.uses.metadata_kinds.in_order());
    list(block::BUNDLE_TAGS, enumerator.uses.bundle_tags.in_order());
    list(block::SYNC_SCOPES, enumerator.uses.sync_scopes.in_order());
    let strings_gap = metadata::write_module_block(enumerator, out)?;
    lto_mode.map_or(Ok(()), |mode| write_summary(enumerator, mode, &mut names, out))?;
    Ok((names, strings_gap))
}
