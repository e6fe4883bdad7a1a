//! The keywords inside attribute arguments, shared by the reader and the writer.

/// Keywords for bit masks. A mask precedes its subsets, since the writer takes the first that matches.
pub type Masks = [(&'static str, u64)];

pub const ALLOC_KINDS: &Masks =
    &[("alloc", 1), ("realloc", 2), ("free", 4), ("uninitialized", 8), ("zeroed", 16), ("aligned", 32)];

pub const CAPTURES: &Masks = &[("address", 3), ("address_is_null", 1), ("provenance", 12), ("read_provenance", 4)];

pub const FP_CLASSES: &Masks = &[
    ("all", 0x3ff),
    ("nan", 0x3),
    ("snan", 0x1),
    ("qnan", 0x2),
    ("inf", 0x204),
    ("ninf", 0x4),
    ("pinf", 0x200),
    ("zero", 0x60),
    ("nzero", 0x20),
    ("pzero", 0x40),
    ("sub", 0x90),
    ("nsub", 0x10),
    ("psub", 0x80),
    ("norm", 0x108),
    ("nnorm", 0x8),
    ("pnorm", 0x100),
];

/// Indexed by encoding. A mode is the kind for outputs in two bits, followed by the kind for inputs.
pub const DENORMAL_KINDS: [&str; 4] = ["ieee", "preservesign", "positivezero", "dynamic"];

/// Returns the mask of the keyword `word` in `masks`.
pub fn find_mask(masks: &Masks, word: &[u8]) -> Option<u64> {
    masks.iter().find(|mask| mask.0.as_bytes() == word).map(|mask| mask.1)
}

/// Returns the fewest keywords whose masks add up to `bits`.
pub fn keywords_for_mask(masks: &'static Masks, mut bits: u64) -> impl Iterator<Item = &'static str> {
    masks.iter().filter_map(move |&(word, mask)| {
        if bits & mask != mask {
            return None;
        }
        bits &= !mask;
        Some(word)
    })
}
