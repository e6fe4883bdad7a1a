//! The importer's memo table.

use rustc_hash::FxHashMap;

/// A map from indices, which is a vector below a given length and a hash table above it.
///
/// Importing a module visits most indices, whereas cloning one function must not take time in the size of its module.
pub(super) struct IdMap<T> {
    dense: Vec<Option<T>>,
    sparse: FxHashMap<usize, T>,
}

impl<T: Copy> IdMap<T> {
    pub fn new(dense_len: usize) -> Self {
        Self { dense: vec![None; dense_len], sparse: FxHashMap::default() }
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<T> {
        self.dense.get(index).copied().unwrap_or_else(|| self.sparse.get(&index).copied())
    }

    /// Maps `index` to `value`, and returns `value`.
    #[inline]
    pub fn insert(&mut self, index: usize, value: T) -> T {
        match self.dense.get_mut(index) {
            Some(slot) => *slot = Some(value),
            None => _ = self.sparse.insert(index, value),
        }
        value
    }
}
