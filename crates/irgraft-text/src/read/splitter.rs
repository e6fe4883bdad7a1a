//! Splits the source into top-level entities without parsing them.
//!
//! The parser must consume each entity exactly, which validates the split. A fast heuristic based on line layout is
//! therefore safe: if it is wrong the read fails, and is retried with the boundaries found by tokenizing.

use std::ops::Range;

use bstr::ByteSlice;
use memchr::memmem::Finder;

use super::cursor::Cursor;

/// The approximate number of source bytes per job.
pub const JOB_BYTES: usize = 128 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntityKind {
    /// `target`, `source_filename`, `module asm` or `deplibs`.
    Setting,
    Type,
    Comdat,
    AttributeGroup,
    NamedMetadata,
    /// A variable, alias, ifunc or function.
    Global,
    /// A sequence of numbered nodes, summary entries and use-list orders.
    Nodes,
}

pub struct Entity {
    pub kind: EntityKind,
    pub range: Range<usize>,
}

struct Splitter(Vec<Entity>);

impl Splitter {
    fn new(source: &[u8]) -> (Self, usize) {
        let start = if source.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 };
        (Self(vec![Entity { kind: EntityKind::Nodes, range: start..source.len() }]), start)
    }

    fn start_entity(&mut self, kind: EntityKind, start: usize) {
        let last = self.0.last_mut().expect("a splitter starts with one entity");
        if (last.kind, kind) != (EntityKind::Nodes, EntityKind::Nodes) || start - last.range.start >= JOB_BYTES {
            let end = std::mem::replace(&mut last.range.end, start);
            self.0.push(Entity { kind, range: start..end });
        }
    }
}

/// Splits `source` on the assumption that its lines are laid out as LLVM prints them.
pub fn split_by_lines(source: &[u8]) -> Vec<Entity> {
    let (mut splitter, mut at) = Splitter::new(source);
    let (body_end, node_start) = (Finder::new("\n}"), Finder::new("\n!"));
    while let rest @ [first, ..] = &source[at..] {
        let mut skip = 0;
        match first {
            b'd' if rest.starts_with(b"define") => {
                splitter.start_entity(EntityKind::Global, at);
                skip = body_end.find(rest).map_or(rest.len(), |end| end + 1);
            }
            b'd' | b'@' => splitter.start_entity(EntityKind::Global, at),
            b'%' => splitter.start_entity(EntityKind::Type, at),
            b'$' => splitter.start_entity(EntityKind::Comdat, at),
            b'a' => splitter.start_entity(EntityKind::AttributeGroup, at),
            b't' | b's' | b'm' => splitter.start_entity(EntityKind::Setting, at),
            b'!' if !rest.get(1).is_some_and(u8::is_ascii_digit) => {
                splitter.start_entity(EntityKind::NamedMetadata, at)
            }
            b'!' | b'^' | b'u' => {
                splitter.start_entity(EntityKind::Nodes, at);
                // Numbered nodes come last, so there is no need to look at each of their lines.
                if let Some(far) = rest.get(JOB_BYTES..).filter(|_| *first == b'!') {
                    skip = JOB_BYTES + node_start.find(far).unwrap_or(far.len());
                }
            }
            _ => {}
        }
        at += rest[skip..].find_byte(b'\n').map_or(rest.len(), |end| skip + end + 1);
    }
    splitter.0
}

/// Splits `source` by tokenizing it, which works for any layout.
pub fn split_by_tokens(source: &[u8]) -> Vec<Entity> {
    let (mut splitter, start) = Splitter::new(source);
    let mut cursor = Cursor::new(source, start..source.len());
    let mut open_braces = 0usize;
    while !cursor.is_done() {
        let start = cursor.at;
        let token = cursor.next_token();
        let kind = match (token, cursor.peek()) {
            (b"{", _) | (b"}", _) => {
                open_braces = if token == b"{" { open_braces + 1 } else { open_braces.saturating_sub(1) };
                continue;
            }
            (_, b':') => continue,
            (b"define" | b"declare", _) | ([b'@', ..], b'=') => EntityKind::Global,
            (b"attributes", b'#') => EntityKind::AttributeGroup,
            (b"source_filename" | b"module" | b"deplibs", _) => EntityKind::Setting,
            (b"target", next) if next != b'(' => EntityKind::Setting,
            (b"uselistorder" | b"uselistorder_bb", _) if open_braces == 0 => EntityKind::Nodes,
            ([b'%', ..], b'=') if Cursor::new(source, cursor.at + 1..source.len()).at_keyword("type") => {
                EntityKind::Type
            }
            ([b'$', ..], b'=') => EntityKind::Comdat,
            ([b'!', b'0'..=b'9', ..] | [b'^', ..], b'=') => EntityKind::Nodes,
            ([b'!', ..], b'=') => EntityKind::NamedMetadata,
            _ => continue,
        };
        open_braces = 0;
        splitter.start_entity(kind, start);
    }
    splitter.0
}

/// Returns the offset and number of each `!N` in `source`, and whether that occurrence is a definition.
pub fn node_numbers(source: &[u8]) -> impl Iterator<Item = (usize, u32, bool)> {
    let mut cursor = Cursor::new(source, 0..source.len());
    std::iter::from_fn(move || {
        while !cursor.is_done() {
            let start = cursor.at;
            match cursor.eat_number_after(b'!') {
                Some(number) => return Some((start, number, cursor.peek() == b'=')),
                None => cursor.next_token(),
            };
        }
        None
    })
}
