//! Reads fixed-width and variable-width integers from a bitstream.

use super::{CHAR6_ALPHABET, Chunks, Operand};

/// A cursor over bytes. It reads zeros past their end, so that a whole record needs only one bounds check.
#[derive(Clone, Copy)]
pub(crate) struct Bits<'a> {
    pub(super) bytes: &'a [u8],
    pub position: usize,
}

/// The position after a variable-width integer that overflows 64 bits: past the end of any block.
const INVALID_POSITION: usize = usize::MAX / 2;

#[cold]
fn last_word(bytes: &[u8], at: usize) -> u64 {
    bytes.get(at..).unwrap_or_default().iter().rfold(0, |word, &byte| word << 8 | u64::from(byte))
}

impl<'a> Bits<'a> {
    pub fn new(bytes: &'a [u8], position: usize) -> Self {
        Self { bytes, position }
    }

    /// Returns at least the next 57 bits without consuming them.
    #[inline(always)]
    fn peek(self) -> u64 {
        let at = self.position / 8;
        let word = match self.bytes.get(at..at + 8).and_then(<[u8]>::first_chunk) {
            Some(&word) => u64::from_le_bytes(word),
            None => last_word(self.bytes, at),
        };
        word >> (self.position % 8)
    }

    #[inline(always)]
    pub fn fixed(&mut self, width: u32) -> u64 {
        let value = self.peek() & ((1 << width) - 1);
        self.position += width as usize;
        value
    }

    #[inline(always)]
    pub fn vbr(&mut self, width: u32) -> u64 {
        match width {
            6 => self.short_vbr::<6>(),
            7 => self.short_vbr::<7>(),
            8 => self.short_vbr::<8>(),
            _ => match self.peek() {
                word if word >> (width - 1) & 1 == 0 => self.fixed(width),
                _ => self.long_vbr(width),
            },
        }
    }

    #[inline(always)]
    fn short_vbr<const WIDTH: u32>(&mut self) -> u64 {
        let word = self.peek() as u32;
        let ends = !word & Chunks::<WIDTH>::MORE;
        if ends == 0 {
            return self.long_vbr(WIDTH);
        }
        self.position += ends.trailing_zeros() as usize + 1;
        Chunks::<WIDTH>::join(word & (ends ^ (ends - 1))).into()
    }

    #[inline(always)]
    fn long_vbr(&mut self, width: u32) -> u64 {
        // By value, so that the caller's position can stay in a register.
        #[inline(never)]
        fn by_chunks(mut bits: Bits<'_>, width: u32) -> (u64, usize) {
            let (mut value, more) = (0, 1 << (width - 1));
            for shift in (0..64).step_by(width as usize - 1) {
                let chunk = bits.fixed(width);
                value |= (chunk & !more) << shift;
                if chunk & more == 0 {
                    return (value, bits.position);
                }
            }
            (0, INVALID_POSITION)
        }
        let value;
        (value, self.position) = by_chunks(*self, width);
        value
    }

    #[inline(always)]
    pub(super) fn operand(&mut self, operand: Operand) -> u64 {
        match operand {
            Operand::Literal(value) => value,
            Operand::Fixed(width) => self.fixed(width),
            Operand::Vbr(width) => self.vbr(width),
            Operand::Char6 => CHAR6_ALPHABET[self.fixed(6) as usize].into(),
        }
    }

    pub(super) fn align(&mut self) {
        self.position = self.position.next_multiple_of(32);
    }
}
