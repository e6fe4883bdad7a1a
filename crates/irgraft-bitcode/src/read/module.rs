//! Reads the module block.

use bstr::{BString, ByteSlice};
use irgraft_ir::{DataLayout, LlvmVersion, Module, StringId, VersionFeatures, raw};

use super::attributes::AttributeReader;
use super::constants::ConstantReader;
use super::globals::GlobalReader;
use super::metadata::define_kind;
use super::module_state::{Ids, ModuleState, unknown};
use super::producer::Producer;
use super::types;
use crate::codes::encoding;
use crate::codes::{block, function, module::*};
use crate::error::Result;
use crate::stream::{Entry, Record, Span, Stream};

/// A module block that has been read except for its metadata and function blocks.
pub(super) struct ModuleTables<'a> {
    pub stream: Stream<'a>,
    pub module: Module,
    pub ids: Ids,
    /// The metadata blocks that have not been decoded.
    pub metadata: Vec<Span>,
    /// Maps a global's index to its function block, if that has not been decoded.
    pub bodies: Vec<Option<Span>>,
    pub unknown_attribute_codes: Vec<u64>,
    /// The bit offset of the end of the block.
    pub end: usize,
}

pub(super) fn read<'a>(
    stream: Stream<'a>,
    span: Span,
    names: Option<&'a [u8]>,
    producer: &Producer,
) -> Result<ModuleTables<'a>> {
    let version = producer.version().unwrap_or(LlvmVersion::OLDEST);
    let mut block = stream.resume(span, span.start, &[]);
    let mut reader = ModuleReader {
        stream,
        module: Module::new(VersionFeatures::from_version(version)),
        ids: Ids::new(version),
        attributes: AttributeReader::new(producer.version(), span.end),
        globals: GlobalReader::new(names, span.end / 8),
        has_version: false,
        assembly_properties: Vec::new(),
        typed_pointers: None,
        metadata: Vec::new(),
        bodies: Vec::new(),
    };
    let mut record = Record::default();
    while let Some(entry) = block.next(&mut record)? {
        match entry {
            Entry::Record => reader.read_record(&mut record, block.entry),
            Entry::Block(span) => reader.read_block(span, &mut record),
        }
        .map_err(|error| block.locate(error))?;
    }
    reader.finish(block.entry).map_err(|error| block.locate(error))
}

struct ModuleReader<'a> {
    stream: Stream<'a>,
    module: Module,
    ids: Ids,
    attributes: AttributeReader,
    globals: GlobalReader<'a>,
    has_version: bool,
    /// The properties of the next module-level assembly record.
    assembly_properties: Vec<(BString, BString)>,
    /// Unknown until there is a pointer type.
    typed_pointers: Option<bool>,
    /// The blocks that are deferred until the module's tables are complete.
    metadata: Vec<Span>,
    bodies: Vec<Span>,
}

impl<'a> ModuleReader<'a> {
    fn read_record(&mut self, record: &mut Record<'a>, bit: usize) -> Result<()> {
        let module = &mut self.module;
        match record.code {
            VERSION => match record.fields().next()? {
                CURRENT_VERSION => self.has_version = true,
                version => return Err(unknown("module format", version)),
            },
            _ if !self.has_version => return Err(unknown("module format", 0)),
            TRIPLE => module.set_triple(&record.text(0)[..]),
            DATA_LAYOUT => {
                module.set_data_layout(DataLayout::parse(record.text(0)).map_err(|error| unsupported!("{error}"))?)
            }
            SOURCE_FILENAME => module.source_filename = Some(record.text(0)[..].into()),
            ASSEMBLY => module.append_assembly(record.text(0), &std::mem::take(&mut self.assembly_properties)),
            ASSEMBLY_PROPERTY => {
                let property = record.text(0).split_once_str(b"\0");
                let (name, value) = property.ok_or_else(|| malformed!("a module assembly property has no value"))?;
                self.assembly_properties.push((name.into(), value.into()));
                self.ids.require(encoding::ASSEMBLY_PROPERTIES.first);
            }
            // These are derived from the rest of the module.
            NAMES_OFFSET | HASH | GUIDS => {}
            code => {
                if !self.globals.read_record(module, &mut self.ids, record, bit)? {
                    return Err(unknown("module record", code));
                }
            }
        }
        Ok(())
    }

    fn read_block(&mut self, span: Span, record: &mut Record<'a>) -> Result<()> {
        let Self { stream, module, ids, attributes, .. } = self;
        let list_names = |names: &mut Vec<StringId>, record: &mut Record<'a>| {
            stream.read_records(span, record, |record| {
                names.push(module.intern_string(record.text(0)));
                Ok(())
            })
        };
        match span.id {
            block::INFO => stream.read_block_info(span)?,
            _ if !self.has_version => return Err(unknown("module format", 0)),
            block::TYPES => {
                ensure!(ids.types.is_empty(), "there are two type blocks");
                self.typed_pointers = types::read(stream, span, module, ids)?;
                let mut features = module.features();
                // Without a pointer type, use the representation that the most LLVM versions accept.
                features.typed_pointers = self
                    .typed_pointers
                    .unwrap_or(features.typed_pointers && VersionFeatures::from_version(ids.oldest()).typed_pointers);
                raw::set_features(module, features);
            }
            block::ATTRIBUTE_GROUPS => {
                stream.read_records(span, record, |record| attributes.read_group(module, ids, record))?
            }
            block::ATTRIBUTE_LISTS => {
                stream.read_records(span, record, |record| attributes.read_list(module, ids, record))?
            }
            block::CONSTANTS => {
                let state = ModuleState { stream, context: module, ids };
                let constants: Vec<_> =
                    ConstantReader::default().read(state, span, ids.values.len(), &mut Record::default())?.collect();
                ids.values.extend(constants);
            }
            block::METADATA_KINDS => stream.read_records(span, record, |record| define_kind(module, ids, record))?,
            block::BUNDLE_TAGS => list_names(&mut ids.bundle_tags, record)?,
            block::SYNC_SCOPES => list_names(&mut ids.sync_scopes, record)?,
            block::METADATA => self.metadata.push(stream.defer(span)),
            block::FUNCTION => self.bodies.push(stream.defer(span)),
            // Summaries, use-list orders and function offsets are derived from the rest of the module.
            _ => {}
        }
        Ok(())
    }

    fn finish(mut self, end: usize) -> Result<ModuleTables<'a>> {
        self.globals.finish(&mut self.module, &self.ids)?;
        if self.ids.sync_scopes.is_empty() {
            self.ids.sync_scopes.extend(function::FIXED_SCOPES.map(|name| self.module.intern_string(name)));
        }
        let (defined, found) = (self.globals.definitions.len(), self.bodies.len());
        ensure!(defined == found, "the module defines {defined} functions and has {found} bodies");
        let mut bodies = vec![None; self.module.global_count()];
        self.globals
            .definitions
            .iter()
            .zip(self.bodies)
            .for_each(|(function, span)| bodies[function.index()] = Some(span));
        let mut unknown_attribute_codes = self.attributes.unknown_codes;
        unknown_attribute_codes.sort_unstable();
        unknown_attribute_codes.dedup();
        let Self { stream, module, ids, metadata, .. } = self;
        Ok(ModuleTables { stream, module, ids, metadata, bodies, unknown_attribute_codes, end })
    }
}
