//! Append-only, thread-safe tables that give equal items the same index.

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::sync::{Mutex, MutexGuard, PoisonError};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

const SHARDS: usize = 16;
const LOOKUP_CACHE_SIZE: usize = 512;

/// Aligned to a cache line, to avoid false sharing between shards.
#[derive(Default)]
#[repr(align(64))]
struct Shard(Mutex<HashTable<Entry>>);

impl Shard {
    #[inline]
    fn lock(&self) -> MutexGuard<'_, HashTable<Entry>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Caches the hash, so that rehashing and probing do not load the items.
#[derive(Clone, Copy)]
struct Entry {
    hash: u32,
    index: u32,
}

/// Repeats a 32-bit hash in both halves, because `HashTable` uses the high and the low bits.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

/// The fields that are rarely written, aligned to a cache line to avoid false sharing with the others.
#[repr(align(64))]
struct ReadMostly<T> {
    /// The items that were added before the last `freeze`.
    frozen: Vec<T>,
    /// A lock-free cache of the hash and index of items that were looked up twice. It avoids contention on shards.
    lookup_cache: Box<[AtomicU64; LOOKUP_CACHE_SIZE]>,
}

pub(crate) struct Interner<T> {
    read_mostly: ReadMostly<T>,
    /// The items that were added after the last `freeze`.
    items: boxcar::Vec<T>,
    shards: [Shard; SHARDS],
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        let lookup_cache = Box::new([const { AtomicU64::new(u64::MAX) }; LOOKUP_CACHE_SIZE]);
        Self {
            read_mostly: ReadMostly { frozen: Vec::new(), lookup_cache },
            items: boxcar::Vec::new(),
            shards: Default::default(),
        }
    }
}

impl<T> Interner<T> {
    /// Returns a copy whose items are the results of `copy`, which must preserve their hashes.
    pub fn clone_with(&self, mut copy: impl FnMut(&T) -> T) -> Self {
        let shards = self.shards.each_ref().map(|shard| Shard(Mutex::new(shard.lock().clone())));
        let mut interner = Self { shards, ..Self::default() };
        interner.read_mostly.frozen = (0..self.len() as u32).map(|index| copy(self.get(index))).collect();
        interner
    }

    #[inline(always)]
    pub fn get(&self, index: u32) -> &T {
        self.read_mostly.frozen.get(index as usize).unwrap_or_else(|| self.get_unfrozen(index))
    }

    #[inline(never)]
    fn get_unfrozen(&self, index: u32) -> &T {
        let item = self.items.get(index as usize - self.read_mostly.frozen.len());
        item.expect("ids are checked against their module")
    }

    /// Moves all items to a plain vector, where lookups are faster.
    pub fn freeze(&mut self) {
        if !self.items.is_empty() {
            self.read_mostly.frozen.reserve(self.items.count());
            self.read_mostly.frozen.extend(std::mem::take(&mut self.items));
        }
    }

    /// Returns the item at `index` for modification. A modified item is no longer found by its contents.
    pub fn get_mut(&mut self, index: u32) -> &mut T {
        self.freeze();
        &mut self.read_mostly.frozen[index as usize]
    }

    pub fn len(&self) -> usize {
        self.read_mostly.frozen.len() + self.items.count()
    }

    /// Adds an item that lookups by contents never return.
    pub fn push_distinct(&self, item: T) -> u32 {
        (self.read_mostly.frozen.len() + self.items.push(item)) as u32
    }

    fn shard(&self, hash: u64) -> (MutexGuard<'_, HashTable<Entry>>, u32) {
        let shard = &self.shards[(hash >> 40) as usize % SHARDS];
        (shard.lock(), hash as u32)
    }

    pub fn find(&self, key: impl Hash, matches: impl Fn(&T) -> bool) -> Option<u32> {
        let (table, hash) = self.shard(FxBuildHasher.hash_one(key));
        table.find(widen(hash), |entry| entry.hash == hash && matches(self.get(entry.index))).map(|entry| entry.index)
    }

    /// Returns the index of the item that `matches`, calling `make` if there is none. Equal items need equal keys.
    pub fn intern(&self, key: impl Hash, matches: impl Fn(&T) -> bool, make: impl FnOnce() -> T) -> u32 {
        let hash = FxBuildHasher.hash_one(key);
        let cache_slot = &self.read_mostly.lookup_cache[(hash >> 44) as usize % LOOKUP_CACHE_SIZE];
        let known = cache_slot.load(Acquire);
        if known != u64::MAX && (known >> 32) as u32 == hash as u32 && matches(self.get(known as u32)) {
            return known as u32;
        }
        let (mut table, hash) = self.shard(hash);
        let is_match = |entry: &Entry| entry.hash == hash && matches(self.get(entry.index));
        let entry = table.entry(widen(hash), is_match, |entry| widen(entry.hash));
        let entry = entry.and_modify(|entry| cache_slot.store(u64::from(hash) << 32 | u64::from(entry.index), Release));
        entry.or_insert_with(|| Entry { hash, index: self.push_distinct(make()) }).get().index
    }
}

impl<T: Hash + Eq + Clone> Interner<Box<[T]>> {
    pub fn intern_slice(&self, items: &[T]) -> u32 {
        self.intern(items, |known| **known == *items, || items.into())
    }
}
