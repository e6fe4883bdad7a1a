//! Writes blocks and records.

use super::*;

/// An abbreviation for one record code.
pub(crate) struct Abbreviation {
    /// The index among the abbreviations of its block.
    pub index: u64,
    pub code: u64,
    pub operands: &'static [Operand],
    /// The element encoding of the trailing array, if there is one.
    pub array: Option<Operand>,
}

const CHAR6_INDICES: [u8; 256] = {
    let (mut indices, mut index) = ([u8::MAX; 256], 0);
    while index < CHAR6_ALPHABET.len() {
        indices[CHAR6_ALPHABET[index] as usize] = index as u8;
        index += 1;
    }
    indices
};

impl Operand {
    #[inline(always)]
    fn can_encode(self, value: u64) -> bool {
        match self {
            Self::Literal(literal) => value == literal,
            Self::Fixed(width) => value >> width == 0,
            Self::Vbr(_) => true,
            Self::Char6 => CHAR6_INDICES.get(value as usize).is_some_and(|&index| index != u8::MAX),
        }
    }

    /// Returns the most bits that [`encode_short`](Self::encode_short) returns.
    #[inline(always)]
    fn max_short_width(self) -> u32 {
        match self {
            Self::Literal(_) => 0,
            Self::Fixed(width) => width,
            Self::Vbr(width @ (4 | 6)) => 4 * width,
            Self::Vbr(8) => 3 * 8,
            Self::Vbr(width) => width,
            Self::Char6 => 6,
        }
    }

    /// Returns whether `value`, which this operand can encode, takes at most [`max_short_width`](Self::max_short_width).
    #[inline(always)]
    fn is_short(self, value: u64) -> bool {
        match self {
            Self::Vbr(width) => value >> (self.max_short_width() / width * (width - 1)) == 0,
            _ => true,
        }
    }

    /// Encodes a `value` that [is short](Self::is_short).
    #[inline(always)]
    fn encode_short(self, value: u64) -> Code {
        let from_chunks = |(bits, width): (u32, u32)| Code { bits: bits.into(), width };
        match self {
            Self::Literal(_) => Code::EMPTY,
            Self::Vbr(4) => from_chunks(Chunks::<4>::split(value as u32)),
            Self::Vbr(6) => from_chunks(Chunks::<6>::split(value as u32)),
            Self::Vbr(8) => from_chunks(Chunks::<8>::split(value as u32)),
            Self::Fixed(width) | Self::Vbr(width) => Code { bits: value, width },
            Self::Char6 => Code { bits: CHAR6_INDICES[usize::from(value as u8)].into(), width: 6 },
        }
    }
}

/// The most bits that [`BitWriter::fixed`] appends at once.
const MAX_CODE_WIDTH: u32 = 56;
/// The most bits of an abbreviation id in the blocks that are written.
const MAX_ID_WIDTH: u32 = 5;

/// Encoded fields that are collected in a register, to be appended at once.
#[derive(Clone, Copy)]
struct Code {
    bits: u64,
    width: u32,
}

impl Code {
    const EMPTY: Self = Self { bits: 0, width: 0 };

    #[inline(always)]
    fn then(self, next: Self) -> Self {
        Self { bits: self.bits | next.bits << self.width, width: self.width + next.width }
    }
}

/// A block whose length is still to be filled in.
#[must_use]
pub(crate) struct OpenBlock {
    /// The byte offset of its contents, and the length of the gaps before them.
    start: usize,
    outer_gap_len: usize,
    outer_width: u32,
}

pub(crate) struct BitWriter {
    /// The `len` bytes of output, then scratch space, so that a whole word can be stored without a branch.
    bytes: Vec<u8>,
    len: usize,
    /// The total length of the gaps.
    gap_len: usize,
    /// The `used` bits that follow, which are fewer than 8.
    pending: u64,
    used: u32,
    /// The abbreviation id width of the current block.
    width: u32,
}

impl BitWriter {
    /// Creates a writer for part of a block whose abbreviation ids have `width` bits.
    pub fn new(width: u32) -> Self {
        Self { bytes: Vec::new(), len: 0, gap_len: 0, pending: 0, used: 0, width }
    }

    pub fn top_level() -> Self {
        Self::new(TOP_LEVEL_WIDTH)
    }

    /// Reserves exact capacity for `len` more bytes.
    pub fn reserve(&mut self, len: usize) {
        self.bytes.reserve_exact(len + 16);
    }

    pub fn position(&self) -> usize {
        8 * self.len + self.used as usize
    }

    /// Returns the output so far, which is complete only directly after a block.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.len]
    }

    /// Returns the output, padded to a multiple of 32 bits.
    pub fn into_bytes(mut self) -> Vec<u8> {
        self.align();
        self.bytes.truncate(self.len);
        self.bytes.shrink_to_fit();
        self.bytes
    }

    /// Appends `value`, which must fit in `width` bits. `width` must be at most [`MAX_CODE_WIDTH`].
    #[inline(always)]
    pub fn fixed(&mut self, value: u64, width: u32) {
        let (pending, used) = (self.pending | value << self.used, self.used + width);
        match self.bytes.get_mut(self.len..).and_then(<[u8]>::first_chunk_mut) {
            Some(target) => *target = pending.to_le_bytes(),
            None => self.grow_and_store(pending),
        }
        self.len += used as usize / 8;
        (self.pending, self.used) = (pending >> (used & !7), used % 8);
    }

    /// Stores `word` after the output, and adds scratch space. That is little, so that unused capacity is not touched.
    #[cold]
    fn grow_and_store(&mut self, word: u64) {
        self.bytes.truncate(self.len);
        self.bytes.extend_from_slice(&word.to_le_bytes());
        self.bytes.resize(self.bytes.capacity().min(self.len + 1024), 0);
    }

    #[inline(always)]
    fn append_code(&mut self, code: Code) {
        self.fixed(code.bits, code.width);
    }

    #[inline(always)]
    pub fn vbr(&mut self, value: u64, width: u32) {
        match Operand::Vbr(width) {
            operand if operand.is_short(value) => self.append_code(operand.encode_short(value)),
            _ => self.long_vbr(value, width),
        }
    }

    #[inline(never)]
    fn long_vbr(&mut self, mut value: u64, width: u32) {
        let more = 1 << (width - 1);
        while value >= more {
            self.fixed(value & (more - 1) | more, width);
            value >>= width - 1;
        }
        self.fixed(value, width);
    }

    #[inline(always)]
    fn operand(&mut self, operand: Operand, value: u64) {
        match operand {
            Operand::Vbr(width) => self.vbr(value, width),
            _ => self.append_code(operand.encode_short(value)),
        }
    }

    fn align(&mut self) {
        self.fixed(0, self.position().wrapping_neg() as u32 % 32);
    }

    /// Appends the bits of `other`, which must not depend on alignment.
    pub fn append(&mut self, other: &Self) {
        let (words, rest) = other.bytes().as_chunks::<7>();
        for &[b0, b1, b2, b3, b4, b5, b6] in words {
            self.fixed(u64::from_le_bytes([b0, b1, b2, b3, b4, b5, b6, 0]), 56);
        }
        rest.iter().for_each(|&byte| self.fixed(byte.into(), 8));
        self.fixed(other.pending, other.used);
    }

    pub fn enter(&mut self, id: u64, width: u32) -> OpenBlock {
        debug_assert!(width <= MAX_ID_WIDTH);
        self.fixed(ENTER_BLOCK, self.width);
        self.vbr(id, 8);
        self.vbr(width.into(), 4);
        self.align();
        self.fixed(0, 32);
        OpenBlock {
            start: self.len,
            outer_gap_len: self.gap_len,
            outer_width: std::mem::replace(&mut self.width, width),
        }
    }

    /// Leaves a gap for `len` bytes that the caller inserts into the output, and returns its byte offset there. Both the
    /// offset and `len` must be multiples of 4.
    pub fn leave_gap(&mut self, len: usize) -> usize {
        debug_assert!(self.position().is_multiple_of(32) && len.is_multiple_of(4));
        self.gap_len += len;
        self.len
    }

    /// Returns the total length of the gaps.
    pub fn gap_len(&self) -> usize {
        self.gap_len
    }

    pub fn exit(&mut self, block: OpenBlock) {
        self.fixed(END_BLOCK, self.width);
        self.align();
        let words = (self.len - block.start + self.gap_len - block.outer_gap_len) / 4;
        self.bytes[block.start - 4..block.start].copy_from_slice(&(words as u32).to_le_bytes());
        self.width = block.outer_width;
    }

    /// Writes a record with no abbreviation.
    pub fn record(&mut self, code: u64, words: &[u64]) {
        const FIELD: Operand = Operand::Vbr(6);
        self.append_code(Code { bits: UNABBREVIATED, width: self.width }.then(FIELD.encode_short(code)));
        self.vbr(words.len() as u64, 6);
        // Most fields of a debug-info record fit in one chunk, so write two at a time.
        let (pairs, rest) = words.as_chunks();
        for &[first, second] in pairs {
            if (first | second) < 32 {
                self.fixed(first | second << 6, 12);
            } else if FIELD.is_short(first | second) {
                self.append_code(FIELD.encode_short(first).then(FIELD.encode_short(second)));
            } else {
                self.vbr(first, 6);
                self.vbr(second, 6);
            }
        }
        rest.iter().for_each(|&word| self.vbr(word, 6));
    }

    /// Writes a record of `head` and then the bytes of `text`, with no abbreviation.
    pub fn text_record(&mut self, code: u64, head: &[u64], text: &[u8]) {
        self.record(code, &head.iter().copied().chain(text.iter().map(|&byte| byte.into())).collect::<Vec<_>>());
    }

    /// Writes `words` and then `array` with `abbreviation`. Returns `false` and writes nothing if they do not fit it.
    ///
    /// Once inlined, this unrolls into the code for one abbreviation. A closure in it could prevent that.
    #[inline(always)]
    pub fn try_abbreviated_with_array<T: Copy + Into<u64>>(
        &mut self,
        abbreviation: &Abbreviation,
        words: &[u64],
        array: &[T],
    ) -> bool {
        let operands = abbreviation.operands;
        if words.len() != operands.len() || (abbreviation.array.is_none() && !array.is_empty()) {
            return false;
        }
        let (mut fits, mut is_short) = (true, true);
        for index in 0..operands.len() {
            fits &= operands[index].can_encode(words[index]);
            is_short &= operands[index].is_short(words[index]);
        }
        if let Some(element) = abbreviation.array {
            for &value in array {
                fits &= element.can_encode(value.into());
            }
        }
        if !fits {
            return false;
        }
        let mut code = Code { bits: FIRST_ABBREVIATION + abbreviation.index, width: self.width };
        if is_short {
            // This bound is a constant at each step, so the fields are grouped at compile time.
            let mut max_width = MAX_ID_WIDTH;
            macro_rules! unrolled {
                ($($index:literal)*) => {$(
                    if $index < operands.len() {
                        let operand = operands[$index];
                        if max_width + operand.max_short_width() > MAX_CODE_WIDTH {
                            self.append_code(std::mem::replace(&mut code, Code::EMPTY));
                            max_width = 0;
                        }
                        code = code.then(operand.encode_short(words[$index]));
                        max_width += operand.max_short_width();
                    }
                )*};
            }
            unrolled!(0 1 2 3 4 5 6);
            debug_assert!(operands.len() <= 7 && max_width <= MAX_CODE_WIDTH);
            self.append_code(code);
        } else {
            self.append_long_operands(code, operands, words);
        }
        if let Some(element) = abbreviation.array {
            self.append_array(element, array);
        }
        true
    }

    #[cold]
    fn append_long_operands(&mut self, id: Code, operands: &[Operand], words: &[u64]) {
        self.append_code(id);
        operands.iter().zip(words).for_each(|(&operand, &word)| self.operand(operand, word));
    }

    #[inline(always)]
    fn append_array<T: Copy + Into<u64>>(&mut self, element: Operand, mut array: &[T]) {
        self.vbr(array.len() as u64, 6);
        if let Operand::Fixed(..=8) | Operand::Char6 = element {
            let groups;
            (groups, array) = array.as_chunks::<7>();
            for group in groups {
                let mut code = Code::EMPTY;
                for &value in group {
                    code = code.then(element.encode_short(value.into()));
                }
                self.append_code(code);
            }
        }
        for &value in array {
            self.operand(element, value.into());
        }
    }

    /// Writes a record with `abbreviation`. Returns `false` and writes nothing if `words` do not fit it.
    #[inline(always)]
    pub fn try_abbreviated(&mut self, abbreviation: &Abbreviation, words: &[u64]) -> bool {
        let Some((words, array)) = words.split_at_checked(abbreviation.operands.len()) else { return false };
        self.try_abbreviated_with_array(abbreviation, words, array)
    }

    /// Writes a record with `abbreviation` if `words` fit it, and unabbreviated otherwise.
    #[inline(always)]
    pub fn abbreviated(&mut self, abbreviation: &Abbreviation, words: &[u64]) {
        if !self.try_abbreviated(abbreviation, words) {
            self.record(abbreviation.code, words);
        }
    }

    /// Writes `head` and `text` with the first of `abbreviations` that they fit. The last must accept any bytes.
    #[inline(always)]
    pub fn abbreviated_text(&mut self, abbreviations: [&Abbreviation; 3], head: &[u64], text: &[u8]) {
        let [narrow, ascii, any] = abbreviations;
        let _ = self.try_abbreviated_with_array(narrow, head, text)
            || self.try_abbreviated_with_array(ascii, head, text)
            || self.try_abbreviated_with_array(any, head, text);
    }

    pub fn define(&mut self, abbreviation: &Abbreviation) {
        self.start_definition(abbreviation, 2 * usize::from(abbreviation.array.is_some()));
        if let Some(element) = abbreviation.array {
            self.fixed(ARRAY << 1, 4);
            self.define_operand(element);
        }
    }

    /// Defines `abbreviation` with a blob after its operands.
    pub fn define_with_blob(&mut self, abbreviation: &Abbreviation) {
        self.start_definition(abbreviation, 1);
        self.fixed(BLOB << 1, 4);
    }

    fn start_definition(&mut self, abbreviation: &Abbreviation, more_operands: usize) {
        self.fixed(DEFINE_ABBREVIATION, self.width);
        self.vbr((1 + abbreviation.operands.len() + more_operands) as u64, 5);
        self.define_operand(Operand::Literal(abbreviation.code));
        abbreviation.operands.iter().for_each(|&operand| self.define_operand(operand));
    }

    fn define_operand(&mut self, operand: Operand) {
        let (kind, width) = match operand {
            Operand::Literal(value) => {
                self.fixed(1, 1);
                return self.vbr(value, 8);
            }
            Operand::Fixed(width) => (FIXED, Some(width)),
            Operand::Vbr(width) => (VBR, Some(width)),
            Operand::Char6 => (CHAR6, None),
        };
        self.fixed(kind << 1, 4);
        if let Some(width) = width {
            self.vbr(width.into(), 5);
        }
    }

    /// Writes `words` and the length of a blob of `len` bytes, by an abbreviation that was defined with a blob. The
    /// bytes must follow, padded to a multiple of 4.
    pub fn start_blob(&mut self, abbreviation: &Abbreviation, words: &[u64], len: usize) {
        self.try_abbreviated(abbreviation, words);
        self.vbr(len as u64, 6);
        self.align();
    }

    /// Appends the `parts` of a blob, and their padding.
    pub fn append_bytes<'p>(&mut self, parts: impl IntoIterator<Item = &'p [u8]>) {
        self.bytes.truncate(self.len);
        parts.into_iter().for_each(|part| self.bytes.extend_from_slice(part));
        self.len = self.bytes.len();
        self.align();
    }
}
