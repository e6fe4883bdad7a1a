//! Attributes.

use irgraft_ir::{
    Align, AttrArgKind, AttrKind, AttrSet, Attribute, CallingConvention, MemoryAccess, MemoryEffects, MemoryLocation,
};

use bstr::ByteSlice;

use super::constants::is_constant_word;
use super::error::Result;
use super::parser::Parser;
use super::types::is_type_word;
use crate::keywords::{ALLOC_KINDS, CAPTURES, DENORMAL_KINDS, FP_CLASSES, find_mask};
use crate::syntax;

/// The syntactic position of an attribute list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AttrPosition {
    /// On a parameter, an argument or a result.
    Value,
    /// After the parameters of a function.
    Function,
    Call,
    Variable,
    Group,
}

/// Returns whether `word` can follow an attribute list, and so is not an unknown attribute.
fn ends_attributes(word: &[u8]) -> bool {
    matches!(word, b"section" | b"partition" | b"comdat" | b"gc" | b"prefix" | b"prologue" | b"personality")
        || matches!(word, b"prefalign" | b"addrspace" | b"to" | b"tail" | b"musttail" | b"notail")
        || is_type_word(word)
        || is_constant_word(word)
}

impl Parser<'_, '_> {
    /// Parses the attributes of a parameter, an argument or a return value.
    #[inline]
    pub fn parse_value_attributes(&mut self) -> Result<AttrSet> {
        if matches!(self.peek(), b'a'..=b'z' | b'"') {
            self.parse_attributes(AttrPosition::Value)
        } else {
            Ok(AttrSet::EMPTY)
        }
    }

    pub fn parse_attributes(&mut self, position: AttrPosition) -> Result<AttrSet> {
        let mut groups = smallvec::SmallVec::<AttrSet, 2>::new();
        loop {
            let (start, word) = (self.at, self.peek_word());
            let attribute = match self.peek() {
                b'#' if !matches!(position, AttrPosition::Value | AttrPosition::Group)
                    && let Some(number) = self.eat_number_after(b'#') =>
                {
                    // As in LLVM, a group that is not defined is empty.
                    groups.extend(self.scope.groups.get(&number).copied());
                    continue;
                }
                b'"' => self.parse_string_attribute()?,
                b'a'..=b'z' if let Some(kind) = AttrKind::from_spelling(word) => {
                    self.require_versions(kind.versions(), start);
                    self.advance(word.len());
                    self.parse_known_attribute(kind, position)?
                }
                b'a'..=b'z'
                    if !ends_attributes(word)
                        && let Some(unknown) = self.parse_unknown_attribute(position)? =>
                {
                    unknown
                }
                _ => break,
            };
            self.state.attributes.push(attribute);
        }
        if let ([group], []) = (&*groups, &*self.state.attributes) {
            return Ok(*group);
        }
        self.state.attributes.extend(groups.iter().flat_map(|&group| self.context.attributes(group)).cloned());
        Ok(self.take_attr_set())
    }

    fn parse_string_attribute(&mut self) -> Result<Attribute> {
        let key = self.parse_interned_string()?;
        Ok(Attribute::String(
            key,
            if self.eat(b'=') { self.parse_interned_string()? } else { irgraft_ir::StringId::EMPTY },
        ))
    }

    #[cold]
    fn parse_unknown_attribute(&mut self, position: AttrPosition) -> Result<Option<Attribute>> {
        let mut ahead = self.cursor;
        let word = ahead.next_token();
        let mut spelling = word.to_vec();
        if ahead.peek() == b'(' {
            // Copy token by token, so that comments and line breaks of the input do not reach the output.
            let arguments = ahead.skip_parenthesized()?;
            let mut tokens = super::cursor::Cursor::new(arguments, 0..arguments.len());
            while !tokens.is_done() {
                let (start, token) = (tokens.at, tokens.next_token());
                spelling.extend(token.iter().chain((tokens.at > start + token.len()).then_some(&b' ')));
            }
        } else if position == AttrPosition::Group && ahead.eat(b'=') {
            spelling.extend(b"=".iter().chain(ahead.next_token()));
        }
        // A label, a misspelt definition, or a misspelt instruction.
        if ahead.peek() == b':'
            || position == AttrPosition::Variable
            || (position == AttrPosition::Call && is_type_word(ahead.peek_word()))
            || word.starts_with(b"uselistorder")
        {
            return Ok(None);
        }
        self.warn_unknown("attribute", word, self.at);
        self.cursor = ahead;
        Ok(Some(Attribute::UnknownWord(self.intern_string(&spelling))))
    }

    #[inline]
    fn parse_known_attribute(&mut self, kind: AttrKind, position: AttrPosition) -> Result<Attribute> {
        let start = self.at;
        Ok(match kind.arg_kind() {
            AttrArgKind::Flag => Attribute::Flag(kind),
            AttrArgKind::OptionalInt if self.peek() != b'(' => Attribute::Flag(kind),
            AttrArgKind::UwTable if self.peek() != b'(' => Attribute::Int(kind, 2),
            AttrArgKind::Alignment if self.peek() != b'(' => {
                if position == AttrPosition::Group {
                    self.expect(b'=')?;
                }
                Attribute::Int(kind, self.parse_alignment()?.bytes())
            }
            AttrArgKind::Type => Attribute::Type(kind, self.in_parentheses(Self::parse_value_type)?),
            AttrArgKind::Range => self.in_parentheses(|parser| parser.parse_range_attribute(kind))?,
            AttrArgKind::Ranges => {
                let mut ranges = Vec::new();
                self.expect(b'(')?;
                self.parse_list(b')', |parser| parser.parse_offset_range().map(|range| ranges.push(range)))?;
                if ranges.is_empty() || !ranges.is_sorted_by(|left, right| left.1 < right.0) {
                    return Err(self.fail(
                        start,
                        format!("the ranges of `{kind}` are empty, overlapping or unsorted"),
                        "expected disjoint ranges in ascending order",
                    ));
                }
                Attribute::Ranges(kind, ranges.into())
            }
            arg_kind => Attribute::Int(kind, self.in_parentheses(|parser| parser.parse_packed_arguments(arg_kind))?),
        })
    }

    #[inline]
    pub fn parse_alignment(&mut self) -> Result<Align> {
        let start = self.at;
        let bytes = self.parse_unsigned(u64::MAX)?;
        Align::new(bytes)
            .ok_or_else(|| self.fail(start, format!("invalid alignment {bytes}"), "expected a power of two up to 2^32"))
    }

    fn parse_range_attribute(&mut self, kind: AttrKind) -> Result<Attribute> {
        let (start, ty) = (self.at, self.parse_value_type()?);
        let bits =
            self.context.int_bits(ty).ok_or_else(|| self.invalid_type_error(ty, "the type of a range", start))?;
        let (first, (), end) = (self.parse_big_integer()?, self.expect(b',')?, self.parse_big_integer()?);
        if first.bits().max(end.bits()) > bits.into() {
            return Err(self.fail(
                start,
                format!("the range {first}, {end} does not fit in `i{bits}`"),
                "a bound is too large",
            ));
        }
        let (first, end) = (self.intern_big_integer(ty, &first), self.intern_big_integer(ty, &end));
        if first == end && !self.context.is_zero(first) {
            return Err(self.fail(start, "the bounds of this range are equal", "only `0, 0` may be"));
        }
        Ok(Attribute::Range(kind, first, end))
    }

    /// Parses the arguments of an attribute that is stored as one integer.
    fn parse_packed_arguments(&mut self, arg_kind: AttrArgKind) -> Result<u64> {
        let start = self.at;
        let packed = match arg_kind {
            AttrArgKind::Alignment => Some(self.parse_alignment()?.bytes()),
            AttrArgKind::AllocSize | AttrArgKind::VScaleRange => {
                let (first, is_size) = (self.parse_u32()?, arg_kind == AttrArgKind::AllocSize);
                let second = if self.eat(b',') {
                    self.parse_u32()?
                } else if is_size {
                    u32::MAX
                } else {
                    first
                };
                (!is_size || first != second).then_some(u64::from(first) << 32 | u64::from(second))
            }
            AttrArgKind::UwTable => {
                self.require_versions(Attribute::Int(AttrKind::UwTable, 1).versions(), start);
                Some(self.expect_word_in("`sync` or `async`", |word| find_mask(&[("sync", 1), ("async", 2)], word))?)
            }
            AttrArgKind::AllocKind => {
                self.parse_string()?.split_str(",").try_fold(0, |all, word| Some(all | find_mask(ALLOC_KINDS, word)?))
            }
            AttrArgKind::FpClass if self.peek().is_ascii_digit() => {
                Some(self.parse_unsigned(0x3ff)?).filter(|&mask| mask != 0)
            }
            AttrArgKind::FpClass => {
                std::iter::from_fn(|| self.eat_word_in(|word| find_mask(FP_CLASSES, word))).reduce(|a, b| a | b)
            }
            AttrArgKind::Captures => Some(self.parse_captures()?),
            AttrArgKind::Memory => Some(self.parse_memory_effects()?.0),
            AttrArgKind::DenormalFpEnv => Some(self.parse_denormal_modes()?),
            _ => {
                if arg_kind == AttrArgKind::OptionalInt {
                    self.require_versions(Attribute::Int(AttrKind::DeadOnReturn, 1).versions(), start);
                }
                Some(self.parse_unsigned(u64::MAX)?).filter(|&bytes| bytes != 0)
            }
        };
        packed.ok_or_else(|| self.fail(start, "invalid attribute argument", "not valid for this attribute"))
    }

    fn parse_captures(&mut self) -> Result<u64> {
        let (mut other, mut result, mut first) = (0, None, true);
        loop {
            if result.is_none() && self.eat_keyword("ret") {
                self.expect(b':')?;
                (result, first) = (Some(0), true);
            }
            let bits = result.as_mut().unwrap_or(&mut other);
            if !(std::mem::take(&mut first) && self.eat_keyword("none")) {
                *bits |=
                    self.expect_word_in("what is captured, such as `address`", |word| find_mask(CAPTURES, word))?;
            }
            if !self.eat(b',') {
                return Ok(other << 4 | result.unwrap_or(other));
            }
            if result.unwrap_or(other) == 0 && !self.at_keyword("ret") {
                return Err(self.expected("`ret:` after `none`"));
            }
        }
    }

    fn parse_memory_effects(&mut self) -> Result<MemoryEffects> {
        let (mut effects, mut has_location) = (MemoryEffects(0), false);
        loop {
            let start = self.at;
            let location =
                self.eat_word_in(|word| MemoryLocation::from_spelling(word).filter(|&at| at != MemoryLocation::Other));
            let locations = match &location {
                Some(location) => std::slice::from_ref(location),
                None if self.eat_versioned_keyword("target_mem", syntax::TARGET_MEMORY_SHORTHAND) => {
                    &[MemoryLocation::Target0, MemoryLocation::Target1]
                }
                None if has_location => return Err(self.expected("a kind of memory, since the default comes first")),
                None => MemoryLocation::ALL,
            };
            if locations != MemoryLocation::ALL {
                self.expect(b':')?;
                self.require_versions(locations[0].versions(), start);
                has_location = true;
            }
            let access = self.expect_word_in("`none`, `read`, `write` or `readwrite`", MemoryAccess::from_spelling)?;
            effects = locations.iter().fold(effects, |effects, &location| effects.with(location, access));
            if !self.eat(b',') {
                break;
            }
        }
        if effects.at(MemoryLocation::Other) != MemoryAccess::None {
            // The default covers kinds of memory that the bitcode of earlier versions has no bits for.
            self.state.constraints.require_same_meaning_since(MemoryLocation::Target1.versions().first);
        }
        Ok(effects)
    }

    fn parse_denormal_modes(&mut self) -> Result<u64> {
        let kind = |parser: &mut Self| {
            let number = |word: &[u8]| DENORMAL_KINDS.iter().position(|kind| kind.as_bytes() == word);
            parser.expect_word_in("a denormal mode such as `ieee`", number).map(|number| number as u64)
        };
        let mode = |parser: &mut Self| -> Result<u64> {
            let output = kind(parser)?;
            let input = if parser.eat(b'|') { kind(parser)? } else { output };
            Ok(output | input << 2)
        };
        let has_default = !self.at_keyword("float");
        let default = if has_default { mode(self)? } else { 0 };
        if has_default && !self.eat(b',') {
            return Ok(default | default << 4);
        }
        self.expect_keyword("float")?;
        self.expect(b':')?;
        Ok(default | mode(self)? << 4)
    }

    #[inline]
    pub fn parse_calling_convention(&mut self) -> Result<CallingConvention> {
        let start = self.at;
        let convention = match self.peek_word() {
            [b'c', b'c'] | [b'c', b'c', b'0'..=b'9', ..] => {
                self.advance(2);
                return Ok(CallingConvention::from_code(self.parse_unsigned(1023)?).unwrap_or_default());
            }
            word @ b"riscv_vls_cc" => {
                self.advance(word.len());
                let bits = if self.peek() == b'(' { self.in_parentheses(|parser| parser.parse_u32())? } else { 128 };
                CallingConvention::from_spelling(format!("riscv_vls_cc({bits})").as_bytes()).ok_or_else(|| {
                    self.fail(
                        start,
                        format!("invalid vector length {bits} for `riscv_vls_cc`"),
                        "expected a power of two",
                    )
                })?
            }
            _ => self.eat_word_in(CallingConvention::from_spelling).unwrap_or_default(),
        };
        self.require_versions(convention.versions(), start);
        Ok(convention)
    }
}
