//! The bitstream that bitcode is built on: nested blocks of records, each a code and a list of numbers.

mod bits;
mod blocks;
mod record;
mod writer;

pub(crate) use bits::Bits;
pub(crate) use blocks::{Block, Entry, Layout, Span, Stream};
pub(crate) use record::{Fields, Record};
pub(crate) use writer::{Abbreviation, BitWriter};

// The built-in abbreviation ids. Higher ids refer to defined abbreviations.
const END_BLOCK: u64 = 0;
const ENTER_BLOCK: u64 = 1;
const DEFINE_ABBREVIATION: u64 = 2;
const UNABBREVIATED: u64 = 3;
const FIRST_ABBREVIATION: u64 = 4;

// The kinds of operand in the definition of an abbreviation.
const FIXED: u64 = 1;
const VBR: u64 = 2;
const ARRAY: u64 = 3;
const CHAR6: u64 = 4;
const BLOB: u64 = 5;

/// The abbreviation id width outside any block.
const TOP_LEVEL_WIDTH: u32 = 2;

const CHAR6_ALPHABET: &[u8; 64] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

/// The encoding of one field in an abbreviation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operand {
    /// A constant, which takes no bits.
    Literal(u64),
    /// A fixed number of bits.
    Fixed(u32),
    /// Chunks of the given width, in which the highest bit marks a continuation.
    Vbr(u32),
    /// An index into [`CHAR6_ALPHABET`].
    Char6,
}

/// The masks that let a number of up to four chunks of `WIDTH` bits be joined or split with no loop, and so with no
/// branch to mispredict.
struct Chunks<const WIDTH: u32>;

impl<const WIDTH: u32> Chunks<WIDTH> {
    /// The continuation bit of each chunk.
    const MORE: u32 = Self::in_each_pair(1 << (WIDTH - 1) | 1 << (2 * WIDTH - 1));
    /// The data of the first chunk of each pair.
    const FIRST: u32 = Self::in_each_pair((1 << (WIDTH - 1)) - 1);
    /// The data of the second chunk of each pair, once it has been moved next to the first.
    const SECOND: u32 = Self::FIRST << (WIDTH - 1);
    /// The bits of data in a pair.
    const PAIR_BITS: u32 = 2 * (WIDTH - 1);
    const PAIR: u32 = (1 << Self::PAIR_BITS) - 1;

    /// Maps the highest set bit of a value to its continuation bits and the total width of its chunks.
    const SHAPES: [(u32, u32); 32] = {
        let (mut shapes, mut bit) = ([(0, 0); 32], 0);
        while bit < 2 * Self::PAIR_BITS {
            let last_chunk_offset = bit / (WIDTH - 1) * WIDTH;
            shapes[bit as usize] = (Self::MORE & ((1 << last_chunk_offset) - 1), last_chunk_offset + WIDTH);
            bit += 1;
        }
        shapes
    };

    const fn in_each_pair(bits: u32) -> u32 {
        bits | bits << (2 * WIDTH)
    }

    #[inline(always)]
    fn join(chunks: u32) -> u32 {
        let pairs = chunks & Self::FIRST | chunks >> 1 & Self::SECOND;
        pairs & Self::PAIR | pairs >> 2 & Self::PAIR << Self::PAIR_BITS
    }

    /// Returns the chunks of `value` with their continuation bits, and their total width.
    #[inline(always)]
    fn split(value: u32) -> (u32, u32) {
        let pairs = value + 3 * (value & !Self::PAIR);
        let (more, width) = Self::SHAPES[(value | 1).ilog2() as usize];
        ((pairs + (pairs & Self::SECOND)) | more, width)
    }
}

/// Moves the sign of `value` to its lowest bit, so that small negative numbers are short.
#[inline]
pub(crate) fn rotate_sign(value: i64) -> u64 {
    value.unsigned_abs() << 1 | u64::from(value < 0)
}

/// The reverse of [`rotate_sign`].
#[inline]
pub(crate) fn restore_sign(word: u64) -> i64 {
    match (word & 1, (word >> 1) as i64) {
        (0, magnitude) => magnitude,
        (_, 0) => i64::MIN,
        (_, magnitude) => -magnitude,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn vbr_round_trips_at_every_width() {
        let values: Vec<u64> = (0..64).flat_map(|bit| [(1 << bit) - 1, 1 << bit, u64::MAX >> bit]).collect();
        for width in 2..=32 {
            let mut out = BitWriter::new(TOP_LEVEL_WIDTH);
            values.iter().for_each(|&value| out.vbr(value, width));
            let bytes = out.into_bytes();
            let mut bits = Bits::new(&bytes, 0);
            assert_eq!(values.iter().map(|_| bits.vbr(width)).collect::<Vec<_>>(), values, "in chunks of {width}");
        }
    }

    #[test]
    fn sign_rotation_round_trips() {
        for value in [0, 1, -1, i64::MAX, i64::MIN, i64::MIN + 1] {
            assert_eq!(restore_sign(rotate_sign(value)), value);
        }
    }
}
