//! The fields of debug-info nodes, parsed according to the field table of each node kind.

use std::sync::LazyLock;

use irgraft_ir::debug_flags::{SUBPROGRAM_DEFINITION, SUBPROGRAM_LOCAL, SUBPROGRAM_OPTIMIZED, SUBPROGRAM_VIRTUALITY};
use irgraft_ir::{
    Field, FieldRow, FieldType, Metadata, NodeBuilder, NodeKind, NumberNames, Presence, StringId, Type, limits,
};

use super::error::Result;
use super::parser::Parser;
use super::types::is_type_word;
use crate::syntax;

/// Precomputed field labels of a node kind.
struct KindLabels {
    /// For each field, the first 16 bytes of `name:`, and a mask that covers them.
    starts: [(u128, u128); 32],
    /// A bit for each required field.
    required: u32,
}

static KINDS: LazyLock<Vec<KindLabels>> = LazyLock::new(|| {
    let labels = |kind: &NodeKind| {
        let mut labels = KindLabels { starts: [(0, 0); 32], required: 0 };
        for (position, row) in kind.fields().iter().enumerate() {
            let label = format!("{}:", row.field.spelling());
            labels.starts[position] = (first_bytes(label.as_bytes()), u128::MAX >> (128 - 8 * label.len().min(16)));
            labels.required |= u32::from(row.presence == Presence::Required) << position;
        }
        labels
    };
    NodeKind::ALL.iter().map(labels).collect()
});

/// Returns the first 16 bytes of `text`, padded with zeros.
#[inline(always)]
fn first_bytes(text: &[u8]) -> u128 {
    match text.first_chunk() {
        Some(&bytes) => u128::from_le_bytes(bytes),
        None => text.iter().rfold(0, |bytes, &byte| bytes << 8 | u128::from(byte)),
    }
}

/// The position of a location's scope. Most nodes are locations, and this is their only rule.
const LOCATION_SCOPE: usize = 2;
const _: () = assert!(matches!(NodeKind::Location.fields()[LOCATION_SCOPE].field, Field::Scope));

const VIRTUALITIES: NumberNames =
    NumberNames { prefix: "DW_VIRTUALITY_", rows: &[(0, "none"), (1, "virtual"), (2, "pure_virtual")] };

impl Parser<'_, '_> {
    /// Parses what follows the `(` of the node at offset `start`.
    ///
    /// Nodes nest through here, and without optimisation inlining would make each level's frame too large.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn parse_fields(
        &mut self,
        kind: NodeKind,
        builder: &mut NodeBuilder,
        distinct: bool,
        start: usize,
    ) -> Result<()> {
        let (rows, labels) = (kind.fields(), &KINDS[kind as usize]);
        let (mut seen, mut next, mut old_flags) = (0u32, 0, SUBPROGRAM_DEFINITION);
        self.parse_list(
            b')',
            #[cfg_attr(not(debug_assertions), inline(always))]
            |parser| {
                let label_start = parser.at;
                let Some(position) = parser.parse_field_label(rows, labels, next) else {
                    return parser.parse_unlisted_field(kind, builder, &mut old_flags);
                };
                let row = &rows[position];
                if seen >> position & 1 != 0 {
                    return Err(parser.fail_at(
                        label_start,
                        format!("duplicate field `{}`", row.field.spelling()),
                        "remove one",
                    ));
                }
                (seen, next) = (seen | 1 << position, position + 1);
                parser.require_versions(row.versions, label_start);
                let value = parser.parse_field_value(row, builder)?;
                if let (FieldType::Tag, Metadata::Int(tag)) = (row.ty, value) {
                    parser.require_versions(kind.tag_versions(tag), label_start);
                }
                builder.set_at(position, value);
                Ok(())
            },
        )?;
        match labels.required & !seen {
            0 if kind == NodeKind::Location && builder.get_at(LOCATION_SCOPE) != Some(Metadata::Null) => Ok(()),
            0 => self
                .finalize_fields(kind, builder, distinct, old_flags)
                .map_err(|problem| self.fail_at(start, format!("this `{kind}` {problem}"), "not a valid node")),
            missing => {
                let field = rows[missing.trailing_zeros() as usize].field.spelling();
                Err(self.fail_at(start, format!("`{kind}` is missing the field `{field}`"), "that field is required"))
            }
        }
    }

    /// Consumes the label of one of `rows` and returns its index. LLVM prints them in order, so the search starts at `next`.
    #[inline(always)]
    fn parse_field_label(&mut self, rows: &[FieldRow], labels: &KindLabels, next: usize) -> Option<usize> {
        let (rest, here) = (self.rest(), first_bytes(self.rest()));
        let mut position = next;
        for _ in rows {
            position = if position < rows.len() { position } else { 0 };
            let (start, mask) = labels.starts[position % 32];
            if here & mask == start {
                let name = rows[position].field.spelling().as_bytes();
                if name.len() < 16 || rest.strip_prefix(name).is_some_and(|rest| rest.starts_with(b":")) {
                    self.advance(name.len() + 1);
                    return Some(position);
                }
            }
            position += 1;
        }
        None
    }

    #[inline(always)]
    fn parse_field_value(&mut self, row: &FieldRow, builder: &mut NodeBuilder) -> Result<Metadata> {
        let max = match row.ty {
            FieldType::Node => return self.parse_metadata_or_null(),
            FieldType::U8 => u8::MAX.into(),
            FieldType::U16 => u16::MAX.into(),
            FieldType::U32 => u32::MAX.into(),
            FieldType::U64 => u64::MAX,
            _ => return self.parse_other_field_value(row, builder),
        };
        self.parse_unsigned(max).map(Metadata::Int)
    }

    fn parse_other_field_value(&mut self, row: &FieldRow, builder: &mut NodeBuilder) -> Result<Metadata> {
        use FieldType::*;
        let (start, at_number) = (self.at, matches!(self.peek(), b'0'..=b'9' | b'-'));
        Ok(match (row.ty, row.ty.names()) {
            (String, _) => self.parse_interned_string()?.into(),
            (Bool, _) => Metadata::Int(self.parse_boolean()?.into()),
            (Size, _) if at_number => self.parse_unsigned(u64::MAX)?.into(),
            (Size | Bound, _) if !at_number => {
                self.require_versions(row.ty.node_versions(), start);
                let value = self.parse_metadata_or_null()?;
                self.context.fold_size_or_bound(row.ty, value)
            }
            (I32 | Bound | ExpressionBound, _) if at_number || row.ty == I32 => match self.parse_i64()? {
                number
                    if row.ty == I32 && i32::try_from(number).is_err()
                        || (row.ty, row.field) == (Bound, Field::Count) && number < -1 =>
                {
                    return Err(self.fail(
                        start,
                        format!("`{}` cannot be {number}", row.field.spelling()),
                        "out of range",
                    ));
                }
                number => Metadata::Int(number as u64),
            },
            (WideInt, _) => {
                let number = self.parse_big_integer()?;
                let wide = || {
                    self.intern_big_integer(
                        self.context.int_type((number.bits() as u32 + 1).next_multiple_of(64)),
                        &number,
                    )
                };
                i64::try_from(&number).map_or_else(|_| wide().into(), |number| Metadata::Int(number as u64))
            }
            (Operands, _) => self.nested(|parser| {
                parser.with_node_builder(|parser, tuple| {
                    parser.parse_tuple_elements(tuple, false).map(|()| parser.context.add_node(tuple).into())
                })
            })?,
            (DiFlags | SubprogramFlags, Some(names)) => self.parse_mask(row.field, names, builder)?,
            (_, Some(names)) => self.parse_enumerator(names, syntax::get_max_enumerator(row.ty, names))?,
            _ => self.parse_metadata_or_null()?,
        })
    }

    fn parse_boolean(&mut self) -> Result<bool> {
        self.expect_word_in("`true` or `false`", |word| matches!(word, b"true" | b"false").then(|| word == b"true"))
    }

    /// Parses one of `names`, an unknown name with the same prefix, or a number up to `max`.
    pub fn parse_enumerator(&mut self, names: &NumberNames, max: u64) -> Result<Metadata> {
        let (start, word) = (self.at, self.peek_word());
        if !self.peek().is_ascii_uppercase() {
            return self.parse_unsigned(max).map(Metadata::Int);
        }
        if !word.starts_with(names.prefix.as_bytes()) {
            return Err(self.expected(&format!("a name that starts with `{}`", names.prefix)));
        }
        self.advance(word.len());
        Ok(match names.number(word) {
            Some(number) => {
                self.require_versions(names.versions(number), start);
                if word == b"DW_CC_LLVM_DeviceKernel" {
                    self.require_versions(syntax::DEVICE_KERNEL, start);
                }
                number.into()
            }
            None => {
                // This is an old name for a number that has a new one, and each version knows only its own.
                if word == b"DW_CC_LLVM_OpenCLKernel" {
                    self.require_versions(syntax::OPENCL_KERNEL, start);
                    return Ok(names.number(b"DW_CC_LLVM_DeviceKernel").into());
                }
                self.warn_unknown("debug-info name", word, start);
                Metadata::Word(self.intern_string(word))
            }
        })
    }

    /// Parses a mask and returns its known bits. Each unknown name is stored as an extra of `field`.
    fn parse_mask(&mut self, field: Field, names: &NumberNames, builder: &mut NodeBuilder) -> Result<Metadata> {
        let mut bits = 0;
        loop {
            match self.parse_enumerator(names, u32::MAX.into())? {
                Metadata::Int(more) => bits |= more,
                unknown => self.add_extra(builder, self.context.intern_string(field.spelling()), unknown)?,
            }
            if !self.eat(b'|') {
                return Ok(bits.into());
            }
        }
    }

    fn add_extra(&self, builder: &mut NodeBuilder, name: StringId, value: Metadata) -> Result<()> {
        if builder.extras().len() == limits::MAX_UNKNOWN_FIELDS {
            let label = format!("the limit is {}", limits::MAX_UNKNOWN_FIELDS);
            return Err(self.fail(self.at, "this node has too many unknown fields", label));
        }
        builder.push_extra(name, value);
        Ok(())
    }

    /// Parses a field that is not in the table: one that `spFlags` has replaced, or one from a later LLVM.
    #[cold]
    fn parse_unlisted_field(&mut self, kind: NodeKind, builder: &mut NodeBuilder, old_flags: &mut u64) -> Result<()> {
        let (start, name) = (self.at, self.peek_word());
        if name.is_empty() || self.byte_at(name.len()) != b':' {
            if kind != NodeKind::Unknown {
                return Err(self.expected("a field such as `name:`"));
            }
            return self.parse_unknown_value().and_then(|value| self.add_extra(builder, StringId::EMPTY, value));
        }
        self.advance(name.len() + 1);
        let (mask, value) = match (kind, name) {
            (NodeKind::Subprogram, b"isLocal") => (SUBPROGRAM_LOCAL, u64::MAX * u64::from(self.parse_boolean()?)),
            (NodeKind::Subprogram, b"isDefinition") => {
                (SUBPROGRAM_DEFINITION, u64::MAX * u64::from(self.parse_boolean()?))
            }
            (NodeKind::Subprogram, b"isOptimized") => {
                (SUBPROGRAM_OPTIMIZED, u64::MAX * u64::from(self.parse_boolean()?))
            }
            (NodeKind::Subprogram, b"virtuality") => {
                (SUBPROGRAM_VIRTUALITY, self.parse_enumerator(&VIRTUALITIES, 2)?.as_int().unwrap_or(0))
            }
            _ => {
                if kind != NodeKind::Unknown {
                    self.warn_unknown(&format!("`{kind}` field"), name, start);
                }
                return self
                    .parse_unknown_value()
                    .and_then(|value| self.add_extra(builder, self.context.intern_string(name), value));
            }
        };
        *old_flags = *old_flags & !mask | value & mask;
        Ok(())
    }

    fn parse_unknown_value(&mut self) -> Result<Metadata> {
        let mut spelling = Vec::new();
        match self.rest() {
            [b'"', ..] => return self.parse_interned_string().map(Into::into),
            [b'!', b'"', ..] => spelling.extend(self.next_token()),
            [b'!', ..] => return self.parse_metadata(),
            _ if self.at_keyword("null") || is_type_word(self.peek_word()) => return self.parse_metadata_or_null(),
            _ => loop {
                if self.peek_name(0).is_empty() {
                    return Err(self.expected("the value of a field"));
                }
                spelling.extend(self.next_token());
                if !self.eat(b'|') {
                    break;
                }
                spelling.extend(b" | ");
            },
        }
        Ok(Metadata::Word(self.intern_string(&spelling)))
    }

    /// Applies the rules that span several fields. The error completes "this node ...".
    fn finalize_fields(
        &self,
        kind: NodeKind,
        builder: &mut NodeBuilder,
        distinct: bool,
        old_flags: u64,
    ) -> Result<(), &'static str> {
        let get = |field| kind.position(field).and_then(|position| builder.get_at(position));
        let is_null = |field| get(field) == Some(Metadata::Null);
        match kind {
            NodeKind::CompileUnit | NodeKind::AssignId if !distinct => return Err("must be `distinct`"),
            NodeKind::CompileUnit if get(Field::Language).is_some() == get(Field::SourceLanguageName).is_some() => {
                return Err("needs either a `language` or a `sourceLanguageName`");
            }
            NodeKind::CompileUnit if is_null(Field::File) => return Err("needs a `file` that is not null"),
            NodeKind::Location
            | NodeKind::LexicalBlock
            | NodeKind::LexicalBlockFile
            | NodeKind::LocalVariable
            | NodeKind::Label
                if is_null(Field::Scope) =>
            {
                return Err("needs a `scope` that is not null");
            }
            NodeKind::Subrange if is_null(Field::Count) => return Err("needs a `count` that is not null"),
            NodeKind::File if get(Field::Checksum).is_some() != get(Field::ChecksumKind).is_some() => {
                return Err("needs both a `checksumkind` and a `checksum`, or neither");
            }
            NodeKind::GlobalVariable if get(Field::Name) == Some(StringId::EMPTY.into()) => {
                return Err("has an empty `name`");
            }
            NodeKind::Subprogram => {
                let flags = get(Field::SpFlags).and_then(Metadata::as_int).unwrap_or(old_flags);
                if flags & SUBPROGRAM_DEFINITION != 0 && !distinct {
                    return Err("is a definition, and so must be `distinct`");
                }
                builder.set(Field::SpFlags, flags);
            }
            NodeKind::Enumerator if get(Field::IsUnsigned) == Some(Metadata::Int(1)) => match get(Field::Value) {
                Some(Metadata::Int(number)) if (number as i64) < 0 => {
                    return Err("is unsigned but has a negative value");
                }
                Some(Metadata::Const(wide)) if self.context.const_type(wide) == Type::I128 => {
                    builder.set(Field::Value, self.context.unsigned_value(wide).map_or(wide.into(), Metadata::Int));
                }
                _ => {}
            },
            _ => {}
        }
        Ok(())
    }
}
