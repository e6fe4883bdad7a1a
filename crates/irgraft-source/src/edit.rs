//! Edits, which consist only of insertions.

use crate::Source;
use std::io;
use std::ops::Range;

/// An edit whose result has been parsed and validated.
#[derive(Debug, Clone)]
pub struct Edit<'s> {
    pub(crate) original: &'s Source,
    pub(crate) result: Source,
    pub(crate) renames: Vec<Rename>,
}

/// A label or declaration that has a fresh name in a copy.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rename {
    /// The name in the original.
    pub from: String,
    /// The name in the copy.
    pub to: String,
}

impl Edit<'_> {
    /// Returns the edited file.
    pub fn result(&self) -> &Source {
        &self.result
    }

    /// Returns the edited file, which does not borrow the original.
    pub fn into_result(self) -> Source {
        self.result
    }

    /// Returns the labels and declarations that were renamed in a cloned statement.
    pub fn renames(&self) -> &[Rename] {
        &self.renames
    }

    /// Writes the edit to `out` as a unified diff, which `patch -p0` applies.
    pub fn write_diff(&self, out: impl io::Write) -> io::Result<()> {
        let mut name = self.original.path().display().to_string();
        if name.contains(|c: char| c.is_ascii_whitespace() || matches!(c, '"' | '\\')) {
            // patch reads such a name as a C string, whose escapes for these characters are JSON's.
            name = serde_json::to_string(&name)?;
        }
        let diff = similar::TextDiff::from_lines(self.original.text(), self.result.text());
        diff.unified_diff().header(&name, &name).to_writer(out)
    }
}

/// Sorted insertions into a text, with the mapping between offsets in the original and in the result.
#[derive(Default)]
pub(crate) struct Insertions {
    chunks: Vec<Chunk>,
}

struct Chunk {
    /// The offset in the original.
    at: usize,
    /// The range of `bytes` in the result.
    range: Range<usize>,
    bytes: Vec<u8>,
}

impl Insertions {
    /// Inserts `parts` at the original offset `at`, which must not decrease. Returns their range in the result.
    pub fn push(&mut self, at: usize, parts: &[&[u8]]) -> Range<usize> {
        debug_assert!(self.chunks.last().is_none_or(|last| last.at <= at));
        let (start, bytes) = (self.to_result(at), parts.concat());
        let range = start..start + bytes.len();
        self.chunks.push(Chunk { at, range: range.clone(), bytes });
        range
    }

    pub fn apply(&self, text: &[u8]) -> Vec<u8> {
        let mut result = Vec::with_capacity(self.to_result(text.len()));
        let mut done = 0;
        for chunk in &self.chunks {
            result.extend_from_slice(&text[done..chunk.at]);
            result.extend_from_slice(&chunk.bytes);
            done = chunk.at;
        }
        result.extend_from_slice(&text[done..]);
        result
    }

    /// Returns `source` with the insertions applied.
    pub fn apply_to_source(&self, source: &Source) -> Source {
        Source::new(source.path(), self.apply(source.text()), source.flags().clone())
    }

    /// Maps `offset` in the original to the result.
    pub fn to_result(&self, offset: usize) -> usize {
        let before = &self.chunks[..self.chunks.partition_point(|chunk| chunk.at <= offset)];
        before.last().map_or(offset, |chunk| chunk.range.end + (offset - chunk.at))
    }

    /// Maps `offset` in the result to the original. An inserted byte maps to its insertion point.
    pub fn to_original(&self, offset: usize) -> usize {
        self.last_chunk(offset).map_or(offset, |chunk| chunk.at + offset.saturating_sub(chunk.range.end))
    }

    /// Whether the byte at `offset` in the result was inserted.
    pub fn contains(&self, offset: usize) -> bool {
        self.last_chunk(offset).is_some_and(|chunk| chunk.range.contains(&offset))
    }

    fn last_chunk(&self, offset: usize) -> Option<&Chunk> {
        self.chunks[..self.chunks.partition_point(|chunk| chunk.range.start <= offset)].last()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offset_mapping_round_trips() {
        let mut random = fastrand::Rng::with_seed(1);
        let text: Vec<u8> = (0..20).collect();
        for _ in 0..200 {
            let (mut insertions, mut at) = (Insertions::default(), 0);
            for _ in 0..random.usize(..6) {
                at = random.usize(at..=text.len());
                insertions.push(at, &[&vec![u8::MAX; random.usize(..4)]]);
            }
            for (offset, byte) in insertions.apply(&text).into_iter().enumerate() {
                assert_eq!(insertions.contains(offset), byte == u8::MAX);
                if byte != u8::MAX {
                    assert_eq!(insertions.to_original(offset), usize::from(byte));
                    assert_eq!(insertions.to_result(byte.into()), offset);
                }
            }
        }
    }
}
