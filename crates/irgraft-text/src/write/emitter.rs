//! One thread's output buffer, and the primitives that write to it.

use std::borrow::Cow;

use irgraft_ir::raw::{spell_name, spell_string, spell_type};
use irgraft_ir::{Context, Flags, Function, Global, Opcode, StringId, Type};

use super::numbering::{LocalNumbers, Numbering};

/// A cache of printed text, by the index of the printed item.
#[derive(Default)]
pub struct SpellingCache {
    /// Caching an item costs time proportional to its index, which pays off only for a whole module.
    is_enabled: bool,
    ranges: Vec<(u32, u32)>,
    bytes: Vec<u8>,
}

impl SpellingCache {
    /// A short spelling is copied with this fixed size and then truncated, which avoids a `memcpy` call.
    const SHORT: usize = 16;

    #[inline(always)]
    pub fn append_cached(&self, index: usize, out: &mut Vec<u8>) -> bool {
        let Some(&(start, len @ 1..)) = self.ranges.get(index) else { return false };
        let (bytes, len) = (&self.bytes[start as usize..], len as usize);
        match bytes.first_chunk::<{ Self::SHORT }>() {
            Some(short) if len <= Self::SHORT => append_part(out, short, len),
            _ => out.extend_from_slice(&bytes[..len]),
        }
        true
    }

    pub fn insert(&mut self, index: usize, spelling: &[u8]) {
        if self.is_enabled
            && let (Ok(start), Ok(len)) = (self.bytes.len().try_into(), spelling.len().try_into())
        {
            self.ranges.resize(self.ranges.len().max(index + 1), (0, 0));
            self.ranges[index] = (start, len);
            self.bytes.extend_from_slice(spelling);
            self.bytes.resize(self.bytes.len().max(start as usize + Self::SHORT), 0);
        }
    }
}

/// Appends the first `len` of `bytes`, by a copy of fixed size.
#[inline(always)]
pub fn append_part<const SIZE: usize>(out: &mut Vec<u8>, bytes: &[u8; SIZE], len: usize) {
    let end = out.len() + len;
    out.extend_from_slice(bytes);
    out.truncate(end);
}

pub struct Emitter<'a> {
    pub out: Vec<u8>,
    pub context: &'a Context,
    pub numbering: &'a Numbering,
    pub locals: Cow<'a, LocalNumbers>,
    /// A description of a construct that was found and has no textual form.
    pub unrepresentable: Option<String>,
    types: SpellingCache,
    globals: SpellingCache,
    pub attr_sets: SpellingCache,
    pub expressions: SpellingCache,
    pub attachment_kinds: SpellingCache,
}

impl<'a> Emitter<'a> {
    /// Creates an emitter without caches, for a small part of a module.
    pub fn new(context: &'a Context, numbering: &'a Numbering) -> Self {
        Self::with_caching(context, numbering, false)
    }

    pub fn for_whole_module(context: &'a Context, numbering: &'a Numbering) -> Self {
        Self::with_caching(context, numbering, true)
    }

    #[inline]
    fn with_caching(context: &'a Context, numbering: &'a Numbering, is_enabled: bool) -> Self {
        let [types, globals, attr_sets, expressions, attachment_kinds] =
            std::array::from_fn(|_| SpellingCache { is_enabled, ..SpellingCache::default() });
        let locals = Cow::Owned(LocalNumbers::default());
        Self {
            out: Vec::with_capacity(120),
            context,
            numbering,
            locals,
            unrepresentable: None,
            types,
            globals,
            attr_sets,
            expressions,
            attachment_kinds,
        }
    }

    /// Numbers the locals of `function`.
    pub fn enter_function(&mut self, function: Function<'_>) {
        self.locals.to_mut().assign(function);
    }

    #[inline(always)]
    pub fn write_text(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    #[inline(always)]
    pub fn write_text_if(&mut self, condition: bool, text: &str) {
        if condition {
            self.write_text(text);
        }
    }

    /// Writes `opcode` with a fixed-size copy, which avoids a branch on its length.
    #[inline(always)]
    pub fn write_opcode(&mut self, opcode: Opcode) {
        const PADDED: [[u8; 24]; Opcode::ALL.len()] = {
            let (mut padded, mut index) = ([[0; _]; _], 0);
            while index < padded.len() {
                let spelling = Opcode::ALL[index].spelling().as_bytes();
                padded[index].split_at_mut(spelling.len()).0.copy_from_slice(spelling);
                index += 1;
            }
            padded
        };
        append_part(&mut self.out, &PADDED[opcode as usize], opcode.spelling().len());
    }

    /// Writes a space and `word`.
    #[inline(always)]
    pub fn write_word(&mut self, word: &str) {
        self.write_text(" ");
        self.write_text(word);
    }

    #[inline]
    pub fn write_flags(&mut self, flags: Flags) {
        if !flags.is_empty() {
            let flags = if flags.contains(Flags::INBOUNDS) { flags.without(Flags::NUSW) } else { flags };
            flags.spellings().for_each(|flag| self.write_word(flag));
        }
    }

    #[inline(always)]
    pub fn write_number(&mut self, number: impl Into<u64>) {
        let number = number.into();
        if number >= 100_000_000 {
            return self.write_long_number(number);
        }
        // All eight digits at once, one a byte, with no branch on how many there are.
        let quads = (number / 10_000) | (number % 10_000) << 32;
        let high_pairs = (quads * 10_486) >> 20 & 0x0000_007f_0000_007f;
        let pairs = high_pairs | (quads - high_pairs * 100) << 16;
        let tens = (pairs * 103) >> 10 & 0x000f_000f_000f_000f;
        let digits = tens | (pairs - tens * 10) << 8;
        let zeros = (digits | 1 << 56).trailing_zeros() / 8;
        append_part(&mut self.out, &(digits >> (8 * zeros) | 0x3030_3030_3030_3030).to_le_bytes(), 8 - zeros as usize);
    }

    #[inline(never)]
    fn write_long_number(&mut self, number: u64) {
        self.write_text(itoa::Buffer::new().format(number));
    }

    #[inline]
    pub fn write_signed(&mut self, number: i64) {
        self.write_text_if(number < 0, "-");
        self.write_number(number.unsigned_abs());
    }

    /// Writes `number` between `before` and `after`.
    #[inline(always)]
    pub fn write_number_between(&mut self, before: &str, number: impl Into<u64>, after: &str) {
        self.write_text(before);
        self.write_number(number);
        self.write_text(after);
    }

    #[inline]
    pub fn write_string(&mut self, text: StringId) {
        spell_string(&mut self.out, self.context.text(text));
    }

    #[inline]
    pub fn write_name(&mut self, sigil: &str, name: &[u8]) {
        self.write_text(sigil);
        spell_name(&mut self.out, name);
    }

    /// Writes each of `items`, with `separator` between them.
    #[inline(always)]
    pub fn write_joined<T>(
        &mut self,
        separator: &str,
        items: impl IntoIterator<Item = T>,
        mut item: impl FnMut(&mut Self, T),
    ) {
        for (position, each) in items.into_iter().enumerate() {
            self.write_text_if(position > 0, separator);
            item(self, each);
        }
    }

    #[inline(always)]
    pub fn write_type(&mut self, ty: Type) {
        if !self.types.append_cached(ty.index(), &mut self.out) {
            self.write_uncached_type(ty);
        }
    }

    #[cold]
    fn write_uncached_type(&mut self, ty: Type) {
        let start = self.out.len();
        spell_type(&mut self.out, self.context, ty);
        self.types.insert(ty.index(), &self.out[start..]);
    }

    pub fn write_global_name(&mut self, global: Global) {
        if self.globals.append_cached(global.index(), &mut self.out) {
            return;
        }
        let (start, context) = (self.out.len(), self.context);
        match self.numbering.undeclared.get(&global).copied().or(context.global(global).name()) {
            Some(name) => self.write_name("@", context.text(name)),
            None if let Some(&number) = self.numbering.unnamed_globals.get(&global) => {
                self.write_number_between("@", number, "")
            }
            None => self.write_text(&context.describe_global(global)),
        }
        self.globals.insert(global.index(), &self.out[start..]);
    }

    /// Writes the address space of code, unless it is the default.
    pub fn write_code_address_space(&mut self, space: u32) {
        if space != 0 || self.context.data_layout().program_address_space() != 0 {
            self.write_number_between(" addrspace(", space, ")");
        }
    }
}
