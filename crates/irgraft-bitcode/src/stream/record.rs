//! A decoded record, and a cursor over its fields.

use super::restore_sign;
use crate::error::Result;

/// A decoded record. One instance is reused for many records, to keep its buffers.
#[derive(Default)]
pub(crate) struct Record<'a> {
    pub code: u64,
    pub words: Vec<u64>,
    /// The trailing array of a record of characters, stored as bytes rather than as words.
    pub(super) text: Vec<u8>,
    pub blob: &'a [u8],
}

impl Record<'_> {
    #[inline]
    pub fn fields(&self) -> Fields<'_> {
        Fields(&self.words)
    }

    /// Returns the fields after the first `skip` as bytes, and removes them from `words`.
    #[inline]
    pub fn text(&mut self, skip: usize) -> &mut Vec<u8> {
        if self.words.len() > skip {
            self.text.splice(..0, self.words.drain(skip..).map(|word| word as u8));
        }
        &mut self.text
    }
}

/// The unread fields of a record.
#[derive(Clone, Copy)]
pub(crate) struct Fields<'r>(pub &'r [u64]);

impl<'r> Fields<'r> {
    #[inline(always)]
    pub fn next(&mut self) -> Result<u64> {
        self.0.split_off_first().copied().ok_or_else(too_short)
    }

    /// Reads the next field, or returns 0 at the end of the record.
    #[inline(always)]
    pub fn optional(&mut self) -> u64 {
        self.0.split_off_first().copied().unwrap_or(0)
    }

    #[inline]
    pub fn signed(&mut self) -> Result<i64> {
        self.next().map(restore_sign)
    }

    #[inline]
    pub fn take(&mut self, count: u64) -> Result<&'r [u64]> {
        self.0.split_off(..count as usize).ok_or_else(too_short)
    }

    #[inline]
    pub fn rest(&mut self) -> &'r [u64] {
        std::mem::take(&mut self.0)
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    /// Rejects any remaining nonzero field, since its meaning is unknown.
    #[inline(always)]
    pub fn finish(self) -> Result<()> {
        if self.0.iter().all(|&word| word == 0) { Ok(()) } else { Err(unsupported!("a record has an unknown field")) }
    }
}

#[cold]
fn too_short() -> crate::ReadError {
    malformed!("a record has too few fields")
}
