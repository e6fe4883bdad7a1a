//! Bounds the hash tables that are reused from one function to the next.

use rustc_hash::FxHashMap;

/// Clears `map`. Clearing costs its capacity, so one large function must not leave it large for all that follow.
pub(crate) fn recycle<K: Eq + std::hash::Hash, V>(map: &mut FxHashMap<K, V>) {
    let keep = capacity_to_keep(map.len());
    map.clear();
    map.shrink_to(keep);
}

pub(crate) fn capacity_to_keep(len: usize) -> usize {
    (8 * len).max(3000)
}
