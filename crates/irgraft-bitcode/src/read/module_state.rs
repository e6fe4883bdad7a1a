//! The tables that map the ids in a module's records to IR entities.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use irgraft_ir::{Align, AttrList, Const, Context, Global, LlvmVersion, Metadata, Node, StringId, Type, limits, raw};
use rustc_hash::FxHashMap;

use crate::error::Result;
use crate::node_layout::Layouts;
use crate::stream::Stream;

/// The depth and size of a type or constant when fully expanded. A few records that share operands can expand
/// exponentially.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    depth: u32,
    parts: u32,
}

impl Extent {
    pub const LEAF: Self = Self { depth: 0, parts: 1 };

    /// Accounts for one more operand, `part`, and checks the limits.
    #[inline]
    pub fn add_operand(&mut self, part: Self) -> Result<()> {
        *self = Self { depth: self.depth.max(part.depth + 1), parts: self.parts + part.parts };
        // Two levels are implicit in text: the type of a function, and the pointer type of a global.
        ensure!(
            self.depth <= limits::MAX_NESTING_DEPTH + 2,
            "types or constants nest deeper than {} levels",
            limits::MAX_NESTING_DEPTH
        );
        ensure!(
            self.parts <= limits::MAX_EXPANDED_SIZE,
            "a type or constant expands to more than {} elements",
            limits::MAX_EXPANDED_SIZE
        );
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub(super) struct Constant {
    pub value: Const,
    pub ty: Type,
    pub extent: Extent,
}

/// The module-level ids. The value and metadata ids of each function continue from these.
pub(super) struct Ids {
    pub types: Vec<Type>,
    pub attributes: Vec<AttrList>,
    /// Globals, then constants.
    pub values: Vec<Constant>,
    pub metadata: Vec<Metadata>,
    pub metadata_kinds: FxHashMap<u64, StringId>,
    pub bundle_tags: Vec<StringId>,
    pub sync_scopes: Vec<StringId>,
    pub layouts: &'static Layouts,
    /// Keyed by function and block index.
    pub block_addresses: Mutex<FxHashMap<(Global, u64), Const>>,
    /// The count of node numbers that have been reserved.
    node_numbers: AtomicU32,
    /// The minimum LLVM version that has every type, attribute and constant read so far.
    oldest: AtomicU32,
}

/// Returns `table[id]`, or an error that calls the entry a `what`.
#[inline(always)]
pub(super) fn entry<T: Copy>(table: &[T], id: u64, what: &str) -> Result<T> {
    table.get(id as usize).copied().ok_or_else(|| missing(what, id))
}

#[cold]
pub(super) fn missing(what: &str, id: u64) -> crate::ReadError {
    malformed!("{what} {id} is not defined")
}

/// Returns `table[id - 1]`, or `None` if `id` is 0.
#[inline]
pub(super) fn get_optional_entry<T: Copy>(table: &[T], id: u64, what: &str) -> Result<Option<T>> {
    id.checked_sub(1).map(|id| entry(table, id, what)).transpose()
}

/// Decodes `code` with `from_code`, or returns an error that calls it a `what`.
#[inline(always)]
pub(super) fn decode_code<T>(code: u64, from_code: impl FnOnce(u64) -> Option<T>, what: &str) -> Result<T> {
    from_code(code).ok_or_else(|| unknown(what, code))
}

#[cold]
pub(super) fn unknown(what: &str, code: u64) -> crate::ReadError {
    unsupported!("unknown {what} code {code}")
}

/// Decodes `code` with `from_code`, or returns `None` if it is 0.
#[inline]
pub(super) fn decode_optional_code<T>(code: u64, from_code: fn(u64) -> Option<T>, what: &str) -> Result<Option<T>> {
    (code != 0).then(|| decode_code(code, from_code, what)).transpose()
}

#[inline]
pub(super) fn alignment(word: u64) -> Result<Option<Align>> {
    let from_log2 = |log2| Align::from_log2(log2).ok_or_else(|| malformed!("alignment 2^{log2} is too large"));
    word.checked_sub(1).map(from_log2).transpose()
}

#[inline]
pub(super) fn as_node(metadata: Metadata) -> Result<Node> {
    metadata.as_node().ok_or_else(|| malformed!("expected a metadata node, found a string or value"))
}

pub(super) fn address_space(word: u64) -> Result<u32> {
    ensure!(
        word <= limits::MAX_ADDRESS_SPACE.into(),
        "address space {word} exceeds the maximum of {}",
        limits::MAX_ADDRESS_SPACE
    );
    Ok(word as u32)
}

pub(super) fn integer_width(word: u64) -> Result<u32> {
    let max_bits = limits::MAX_INTEGER_BITS;
    ensure!((1..=max_bits.into()).contains(&word), "integer width {word} is not in the range 1 to {max_bits}");
    Ok(word as u32)
}

impl Ids {
    pub fn new(version: LlvmVersion) -> Self {
        Self {
            types: Vec::new(),
            attributes: Vec::new(),
            values: Vec::new(),
            metadata: Vec::new(),
            metadata_kinds: FxHashMap::default(),
            bundle_tags: Vec::new(),
            sync_scopes: Vec::new(),
            layouts: Layouts::for_version(version),
            block_addresses: Mutex::default(),
            node_numbers: AtomicU32::new(0),
            oldest: AtomicU32::new(0),
        }
    }

    #[inline(always)]
    pub fn ty(&self, id: u64) -> Result<Type> {
        entry(&self.types, id, "type")
    }

    #[inline]
    pub fn attribute_list(&self, id: u64) -> Result<AttrList> {
        Ok(get_optional_entry(&self.attributes, id, "attribute list")?.unwrap_or_default())
    }

    pub fn constant(&self, id: u64) -> Result<Const> {
        Ok(entry(&self.values, id, "constant")?.value)
    }

    #[inline]
    pub fn metadata_kind(&self, id: u64) -> Result<StringId> {
        self.metadata_kinds.get(&id).copied().ok_or_else(|| missing("metadata kind", id))
    }

    /// Reserves `count` consecutive node numbers for the calling thread, and returns the first.
    pub fn claim_node_numbers(&self, count: usize) -> Result<u32> {
        let advance =
            |first: u32| u32::try_from(first as usize + count).ok().filter(|&end| end <= limits::MAX_ITEM_COUNT);
        let first = self.node_numbers.try_update(Relaxed, Relaxed, advance);
        first.map_err(|_| malformed!("the module has more than {} metadata nodes", limits::MAX_ITEM_COUNT))
    }

    pub fn block_address(&self, context: &Context, function: Global, block: u64, ty: Type) -> Const {
        let mut addresses = self.block_addresses.lock().unwrap_or_else(PoisonError::into_inner);
        *addresses.entry((function, block)).or_insert_with(|| raw::new_block_address(context, function, ty))
    }

    /// Returns the functions whose block addresses have been read so far, in file order.
    pub fn addressed_functions(&self) -> Vec<Global> {
        let addresses = self.block_addresses.lock().unwrap_or_else(PoisonError::into_inner);
        let mut functions: Vec<_> = addresses.keys().map(|&(function, _)| function).collect();
        functions.sort_unstable_by_key(|function| function.index());
        functions
    }

    /// Records that the module contains a construct that was introduced in `version`.
    pub fn require(&self, version: LlvmVersion) {
        if version > self.oldest() {
            self.oldest.fetch_max(version.major(), Relaxed);
        }
    }

    pub fn oldest(&self) -> LlvmVersion {
        LlvmVersion::nearest(self.oldest.load(Relaxed))
    }
}

/// The state that the reader's threads share.
#[derive(Clone, Copy)]
pub(super) struct ModuleState<'a> {
    pub stream: &'a Stream<'a>,
    pub context: &'a Context,
    pub ids: &'a Ids,
}
