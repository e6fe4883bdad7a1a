//! The entities that get module-level ids, in order of first use.

use std::hash::Hash;

use irgraft_ir::{AttrList, StringId, Type};
use rustc_hash::FxHashMap;

/// Assigns consecutive ids to items in insertion order.
pub(super) struct Numbering<T> {
    order: Vec<T>,
    ids: FxHashMap<T, u32>,
}

impl<T> Default for Numbering<T> {
    fn default() -> Self {
        Self { order: Vec::new(), ids: FxHashMap::default() }
    }
}

impl<T: Copy + Eq + Hash> Numbering<T> {
    #[inline]
    pub fn add(&mut self, item: T) -> u64 {
        let number = || {
            self.order.push(item);
            self.order.len() as u32 - 1
        };
        (*self.ids.entry(item).or_insert_with(number)).into()
    }

    fn merge(&mut self, other: &Self) {
        other.order.iter().for_each(|&item| _ = self.add(item));
    }

    /// Returns the id of `item`, which must have been added.
    #[inline]
    pub fn id(&self, item: T) -> u64 {
        self.ids[&item].into()
    }

    #[inline]
    pub fn contains(&self, item: T) -> bool {
        self.ids.contains_key(&item)
    }

    pub fn in_order(&self) -> &[T] {
        &self.order
    }

    /// Clears the numbering, and appends its items to `items` in order.
    pub fn drain_into(&mut self, items: &mut Vec<T>) {
        if !self.order.is_empty() {
            crate::reuse::recycle(&mut self.ids);
            items.append(&mut self.order);
        }
    }
}

/// The entities that part of a module uses. Merging the parts in order gives the same result for any partition.
#[derive(Default)]
pub(super) struct Uses {
    pub types: Vec<Type>,
    has_type: Vec<bool>,
    pub attributes: Vec<AttrList>,
    /// Maps the index of a list to its position in `attributes` plus one, or to 0.
    attribute_ids: Vec<u32>,
    pub metadata_kinds: Numbering<StringId>,
    pub bundle_tags: Numbering<StringId>,
    pub sync_scopes: Numbering<StringId>,
}

impl Uses {
    #[inline(always)]
    pub fn add_type(&mut self, ty: Type) {
        if self.has_type.get(ty.index()) != Some(&true) {
            self.add_new_type(ty);
        }
    }

    #[cold]
    fn add_new_type(&mut self, ty: Type) {
        self.has_type.resize(self.has_type.len().max(ty.index() + 1), false);
        self.has_type[ty.index()] = true;
        self.types.push(ty);
    }

    #[inline]
    pub fn add_attributes(&mut self, list: AttrList) {
        if list != AttrList::EMPTY && self.attribute_id(list) == 0 {
            self.attributes.push(list);
            self.attribute_ids.resize(self.attribute_ids.len().max(list.index() + 1), 0);
            self.attribute_ids[list.index()] = self.attributes.len() as u32;
        }
    }

    /// Returns the id of `list` plus one, or 0 if it is empty or has not been added.
    #[inline]
    pub fn attribute_id(&self, list: AttrList) -> u64 {
        self.attribute_ids.get(list.index()).map_or(0, |&id| id.into())
    }

    pub fn merge(&mut self, other: &Self) {
        other.types.iter().for_each(|&ty| self.add_type(ty));
        other.attributes.iter().for_each(|&list| self.add_attributes(list));
        self.metadata_kinds.merge(&other.metadata_kinds);
        self.bundle_tags.merge(&other.bundle_tags);
        self.sync_scopes.merge(&other.sync_scopes);
    }
}
