//! The symbol table of the function being parsed.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use irgraft_ir::{Block, Type, Value};
use rustc_hash::FxBuildHasher;

use super::cursor::Name;

#[derive(Clone, Copy)]
pub struct Local {
    pub value: Value,
    pub ty: Type,
    /// The offset of its first use, while it is a forward reference.
    pub forward_use_offset: Option<std::num::NonZeroU32>,
}

#[derive(Default)]
pub struct Locals<'s> {
    numbered: Vec<Option<Local>>,
    /// Named locals, and numbered locals from `table_limit` up, in order of first use.
    others: Vec<(Name<'s>, Option<Local>)>,
    /// The hash and the index of each of `others`. The entries are small so that the table of a large function stays
    /// in cache, and hold the hash so that it grows without reading the names again.
    other_indices: HashTable<(u32, u32)>,
    table_limit: usize,
    pub next_number: u32,
    pub forward_reference_count: usize,
    /// Whether a number has been skipped.
    pub has_gaps: bool,
}

/// Spreads the hash of an entry of `other_indices` over 64 bits, since the table uses both the high and the low ones.
fn widen_hash(&(hash, _): &(u32, u32)) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl<'s> Locals<'s> {
    /// Resets the table for a body of `len` bytes.
    pub fn restart(&mut self, len: usize) {
        self.numbered.clear();
        self.others.clear();
        self.other_indices.clear();
        // Else each small function would pay for clearing the table of the largest.
        self.other_indices.shrink_to(len, widen_hash);
        (self.table_limit, self.next_number, self.forward_reference_count, self.has_gaps) = (len / 4, 0, 0, false);
    }

    #[inline(always)]
    pub fn slot(&mut self, name: Name<'s>) -> &mut Option<Local> {
        match name {
            Name::Number(number) if (number as usize) < self.table_limit => {
                let index = number as usize;
                if self.numbered.len() <= index {
                    self.numbered.resize((index + 1).next_multiple_of(16), None);
                }
                &mut self.numbered[index]
            }
            name => self.find_other_slot(name),
        }
    }

    fn find_other_slot(&mut self, name: Name<'s>) -> &mut Option<Local> {
        let new_entry = (FxBuildHasher.hash_one(&name) as u32, self.others.len() as u32);
        let is_match = |&(hash, index): &(u32, u32)| hash == new_entry.0 && self.others[index as usize].0 == name;
        let entry = self.other_indices.entry(widen_hash(&new_entry), is_match, widen_hash);
        let index = entry.or_insert(new_entry).get().1 as usize;
        if index == self.others.len() {
            self.others.push((name, None));
        }
        &mut self.others[index].1
    }

    pub fn all(&self) -> impl Iterator<Item = (Name<'s>, Local)> {
        let numbered = (0..).map(Name::Number).zip(&self.numbered);
        let others = self.others.iter().map(|(name, local)| (name.clone(), local));
        numbered.chain(others).filter_map(|(name, local)| Some((name, (*local)?)))
    }

    pub fn blocks(&self) -> impl Iterator<Item = (Name<'s>, Block)> {
        self.all().filter_map(|(name, local)| Some((name, local.value.as_block()?)))
    }
}
