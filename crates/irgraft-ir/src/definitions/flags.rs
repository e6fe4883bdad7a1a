//! The one-word modifiers of instructions.

use std::fmt;

macro_rules! flags {
    ($($name:ident = $spelling:literal;)*) => {
        #[allow(clippy::upper_case_acronyms)]
        enum Bit { $($name),* }

        bitflags::bitflags! {
            /// A set of an instruction's modifiers, such as `nsw`, `volatile` or `musttail`.
            #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
            pub struct Flags: u32 {
                $(#[doc = concat!("`", $spelling, "`")] const $name = 1 << Bit::$name as u32;)*
            }
        }

        impl Flags {
            const SPELLINGS: &'static [&'static str] = &[$($spelling),*];

            /// Returns the flag whose keyword is `word`, or all seven fast-math flags for `fast`.
            #[inline]
            pub fn from_spelling(word: &[u8]) -> Option<Self> {
                mod words { $(pub const $name: &[u8] = $spelling.as_bytes();)* }
                match word {
                    $(words::$name => Some(Self::$name),)*
                    b"fast" => Some(Self::FAST),
                    _ => None,
                }
            }
        }
    };
}

// In the order that text gives them.
flags! {
    TAIL = "tail";
    MUSTTAIL = "musttail";
    NOTAIL = "notail";
    WEAK = "weak";
    VOLATILE = "volatile";
    ELEMENTWISE = "elementwise";
    INALLOCA = "inalloca";
    SWIFTERROR = "swifterror";
    CLEANUP = "cleanup";
    REASSOC = "reassoc";
    NNAN = "nnan";
    NINF = "ninf";
    NSZ = "nsz";
    ARCP = "arcp";
    CONTRACT = "contract";
    AFN = "afn";
    INBOUNDS = "inbounds";
    NUSW = "nusw";
    NUW = "nuw";
    NSW = "nsw";
    EXACT = "exact";
    DISJOINT = "disjoint";
    NNEG = "nneg";
    SAMESIGN = "samesign";
}

impl Flags {
    /// No flag.
    pub const NONE: Self = Self::empty();
    /// `fast`: the seven flags from `reassoc` to `afn`.
    pub const FAST: Self = Self::from_bits_retain(0x7f << Bit::REASSOC as u32);

    /// Returns the flags in `self` or `other`.
    pub const fn with(self, other: Self) -> Self {
        self.union(other)
    }

    /// Returns the flags in `self` that are not in `other`.
    pub const fn without(self, other: Self) -> Self {
        self.difference(other)
    }

    /// Returns the keywords of these flags, in text order.
    pub fn spellings(self) -> impl Iterator<Item = &'static str> {
        let mut rest = self;
        std::iter::from_fn(move || {
            let bit = rest.bits().trailing_zeros();
            if bit == Bit::REASSOC as u32 && rest.contains(Self::FAST) {
                rest = rest.without(Self::FAST);
                return Some("fast");
            }
            rest &= Self::from_bits_retain(rest.bits().wrapping_sub(1));
            Self::SPELLINGS.get(bit as usize).copied()
        })
    }
}

impl fmt::Display for Flags {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.spellings().collect::<Vec<_>>().join(" "))
    }
}

impl fmt::Debug for Flags {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Flags({self})")
    }
}
