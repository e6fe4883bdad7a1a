//! The index that keeps the names of a body's values unique.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::Body;
use crate::Value;
use crate::list::{NONE, some};

/// The names in use, each as an offset into the body's name pool. Built when a value is first renamed.
#[derive(Clone)]
pub(crate) struct NameIndex {
    taken: HashTable<u32>,
    last_suffix: u32,
}

fn hash_at(body: &Body, at: u32) -> u64 {
    FxBuildHasher.hash_one(body.name_at(at).unwrap_or_default())
}

impl NameIndex {
    fn from_body(body: &Body) -> Self {
        let insts = body.insts.iter().filter(|inst| inst.block != NONE).map(|inst| inst.name);
        let blocks = body.blocks.iter().filter(|block| block.placed).map(|block| block.name);
        let mut names = Self { taken: HashTable::new(), last_suffix: 0 };
        if !body.names.is_empty() {
            insts
                .chain(blocks)
                .chain(body.params.iter().map(|p| p.name))
                .filter_map(some)
                .for_each(|at| names.add(body, at));
        }
        names
    }

    fn add(&mut self, body: &Body, at: u32) {
        self.taken.insert_unique(hash_at(body, at), at, |&at| hash_at(body, at));
    }

    fn contains(&self, body: &Body, name: &[u8]) -> bool {
        self.taken.find(FxBuildHasher.hash_one(name), |&at| body.name_at(at) == Some(name)).is_some()
    }
}

impl Body {
    pub fn rename(&mut self, value: Value, requested: &[u8]) {
        self.release_name(value);
        if requested.is_empty() {
            return self.store_name(value, requested);
        }
        self.store_name(value, b"");
        let mut names = self.name_index.take().unwrap_or_else(|| Box::new(NameIndex::from_body(self)));
        let mut name = std::borrow::Cow::Borrowed(requested);
        while names.contains(self, &name) {
            names.last_suffix += 1;
            name = [requested, b".", itoa::Buffer::new().format(names.last_suffix).as_bytes()].concat().into();
        }
        let at = self.names.len() as u32;
        self.store_name(value, &name);
        names.add(self, at);
        self.name_index = Some(names);
    }

    /// Makes the name of `value` available for reuse. `value` retains it only for error messages.
    #[inline]
    pub fn release_name(&mut self, value: Value) {
        if self.name_index.is_none() {
            return;
        }
        let at = match value {
            Value::Inst(inst) => self.insts[inst.index()].name,
            Value::Param(param) => self.params[param.index()].name,
            Value::Block(block) => self.blocks[block.index()].name,
            Value::Const(_) | Value::Metadata(_) => return,
        };
        let hash = hash_at(self, at);
        if let Some(names) = &mut self.name_index
            && let Ok(entry) = names.taken.find_entry(hash, |&known| known == at)
        {
            entry.remove();
        }
    }
}
