//! Decodes the metadata and the function bodies of a module on demand.

use irgraft_ir::{Global, Module, VersionFeatures, parallel, raw};

use super::function::read_bodies;
use super::metadata::ModuleMetadata;
use super::module::ModuleTables;
use super::module_state::ModuleState;
use super::producer::{Producer, min_version_for_contents};
use crate::codes::{block, encoding};
use crate::error::{ReadError, Result};
use crate::stream::Span;

/// The minimum size of a batch of function blocks.
const MIN_BATCH_BITS: usize = 1 << 17;

/// The result of reading a module.
#[non_exhaustive]
pub struct Parsed {
    /// The module, which has not been verified.
    pub module: Module,
    /// One warning for each construct from a later LLVM version that is preserved without being checked.
    pub warnings: Vec<String>,
}

/// A module whose target, types, globals and initializers have been read, but not yet its metadata and bodies.
pub struct LazyModule<'a> {
    tables: ModuleTables<'a>,
    producer: Producer,
    /// The byte offset of the bitstream in the input.
    offset: usize,
    has_debug_records: bool,
    has_block_address_users: bool,
}

impl<'a> LazyModule<'a> {
    pub(super) fn new(tables: ModuleTables<'a>, producer: Producer, offset: usize) -> Self {
        Self { tables, producer, offset, has_debug_records: false, has_block_address_users: false }
    }

    /// Returns the module so far. A function that has not been materialized has no body, but keeps its linkage.
    pub fn module(&self) -> &Module {
        &self.tables.module
    }

    /// Returns whether `function` is a definition whose body has not been decoded.
    pub fn is_materializable(&self, function: Global) -> bool {
        self.tables.bodies.get(function.index()).is_some_and(Option::is_some)
    }

    /// Returns the definitions whose bodies have not been decoded, in order.
    pub fn materializable_functions(&self) -> Vec<Global> {
        self.module().globals().filter(|&global| self.is_materializable(global)).collect()
    }

    /// Decodes the bodies of the materializable `functions` in parallel. The first call decodes the metadata too.
    ///
    /// # Errors
    /// Fails if a body or the metadata is malformed. The module must not be used afterwards.
    pub fn materialize(&mut self, functions: &[Global]) -> Result<(), ReadError> {
        self.read_nodes_and_bodies(functions).map_err(|error| self.explain(error))
    }

    /// Decodes every remaining body, unless it is certain that none uses a block address of a materialized function, and
    /// that no materialized function uses one of another.
    ///
    /// # Errors
    /// Fails as [`materialize`](Self::materialize) does.
    pub fn materialize_block_address_users(&mut self) -> Result<(), ReadError> {
        // Only the body of an addressed function tells whether other functions use its block addresses.
        self.materialize(&self.tables.ids.addressed_functions())?;
        let records_users =
            self.producer.version().is_some_and(|version| encoding::BLOCK_ADDRESS_USERS.contains(version));
        if self.has_block_address_users || !records_users {
            self.materialize(&self.materializable_functions())?;
        }
        Ok(())
    }

    /// Returns the module. It is valid IR only if every function has been materialized.
    ///
    /// This decodes the metadata, and any function whose block addresses are used, if that has not been done.
    ///
    /// # Errors
    /// Fails if one of those is malformed.
    pub fn finish(mut self) -> Result<Parsed, ReadError> {
        while let functions = self.tables.ids.addressed_functions()
            && (!self.tables.metadata.is_empty() || functions.iter().any(|&function| self.is_materializable(function)))
        {
            self.materialize(&functions)?;
        }
        self.resolve_block_addresses().map_err(|error| self.explain(error))?;

        let ModuleTables { mut module, ids, unknown_attribute_codes, .. } = self.tables;
        let version = self.producer.version().unwrap_or_else(|| ids.oldest().max(min_version_for_contents(&module)));
        let is_declared = |name| module.find_global(format!("llvm.dbg.{name}")).is_some();
        let has_debug_intrinsics = ["value", "declare", "label", "assign", "addr"].into_iter().any(is_declared);
        let mut features = VersionFeatures::from_version(version);
        features.typed_pointers = module.features().typed_pointers;
        features.debug_records = self.has_debug_records || (features.debug_records && !has_debug_intrinsics);
        raw::set_features(&mut module, features);
        module.producer = self.producer.name;

        let warn = |code| format!("unknown attribute code {code} is preserved without being checked");
        Ok(Parsed { module, warnings: unknown_attribute_codes.into_iter().map(warn).collect() })
    }

    fn explain(&self, error: ReadError) -> ReadError {
        self.producer.explain(error.at(self.tables.end, Some(block::MODULE)).offset_by(self.offset))
    }

    fn read_nodes_and_bodies(&mut self, functions: &[Global]) -> Result<()> {
        let ModuleTables { stream, module, ids, metadata, bodies, .. } = &mut self.tables;
        let scan = |span| ModuleMetadata::scan(stream, span, module, ids);
        let metadata: Vec<_> = std::mem::take(metadata).into_iter().map(scan).collect::<Result<_>>()?;
        raw::freeze_interners(module);

        let state = ModuleState { stream, context: module, ids };
        let take_body = |&function: &Global| Some((function, bodies.get_mut(function.index())?.take()?));
        let bodies: Vec<(Global, Span)> = functions.iter().filter_map(take_body).collect();
        let weight = |(_, span): &(Global, Span)| span.end - span.start + 1000;
        // Errors are collected in file order, so that the reported one does not depend on thread scheduling.
        let (chunks, batches) = rayon::join(
            || metadata.iter().flat_map(|block| block.read_nodes(state)).collect::<Result<Vec<_>>>(),
            || parallel::map_batches(&bodies, weight, MIN_BATCH_BITS, |batch| read_bodies(state, batch)),
        );

        let mut chunks = chunks?;
        for batch in batches {
            let batch = batch?;
            for (function, body) in batch.bodies {
                raw::set_body(module, function, body);
            }
            for (function, kind, node) in batch.attachments {
                module.global_mut(function).attachments.push((kind, node));
            }
            chunks.push(batch.nodes);
            self.has_debug_records |= batch.has_debug_records;
            self.has_block_address_users |= batch.has_block_address_users;
        }
        raw::set_nodes(module, chunks, false).map_err(|number| malformed!("metadata node {number} is defined twice"))
    }

    fn resolve_block_addresses(&mut self) -> Result<()> {
        let ModuleTables { module, ids, .. } = &mut self.tables;
        let addresses = std::mem::take(&mut ids.block_addresses).into_inner().unwrap_or_default();
        let mut addresses: Vec<_> = addresses.into_iter().collect();
        // Global indices follow file order, since one thread assigned them.
        addresses.sort_unstable_by_key(|&((function, block), _)| (function.index(), block));
        for ((function, number), address) in addresses {
            let Some(block) = module.function(function).and_then(|body| body.block_at(number as usize)) else {
                let function = module.describe_global(function);
                return Err(malformed!(
                    "a `blockaddress` references block {number} of `{function}`, which does not exist"
                ));
            };
            raw::resolve_block_address(module, address, function, block);
        }
        Ok(())
    }
}
