//! LLVM's keywords and intrinsics. Each has one row with its spelling, its bitcode number and its version range.
//!
//! Both readers, both writers and the verifier work from these rows.

/// Declares an enum from rows of `Variant = "spelling", bitcode number [, since version];`.
macro_rules! keywords {
    ($(#[$attribute:meta])* $name:ident { $($variant:ident = $spelling:literal, $code:expr $(, since $since:literal)?;)* }) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $(#[doc = concat!("`", $spelling, "`")] $variant,)*
        }

        impl $name {
            /// Every variant, in declaration order.
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            /// Returns the keyword in textual IR.
            #[inline]
            pub const fn spelling(self) -> &'static str {
                match self { $(Self::$variant => $spelling,)* }
            }

            /// Returns the variant whose keyword is `spelling`.
            #[inline]
            pub fn from_spelling(spelling: &[u8]) -> Option<Self> {
                // Byte-string patterns compile to a decision tree.
                #[allow(non_upper_case_globals)]
                mod spellings { $(pub const $variant: &[u8] = $spelling.as_bytes();)* }
                match spelling {
                    $(spellings::$variant => Some(Self::$variant),)*
                    _ => None,
                }
            }

            /// Returns the number in bitcode.
            #[inline]
            #[doc(hidden)]
            pub const fn code(self) -> u64 {
                match self { $(Self::$variant => $code,)* }
            }

            /// Returns the first variant whose bitcode number is `code`.
            #[inline]
            #[doc(hidden)]
            pub fn from_code(code: u64) -> Option<Self> {
                $(if code == $code { return Some(Self::$variant); })*
                None
            }

            /// Returns the LLVM versions that have this variant.
            #[inline]
            pub const fn versions(self) -> crate::Versions {
                match self { $(Self::$variant => crate::Versions::since(0 $(+ $since)?),)* }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                out.pad(self.spelling())
            }
        }
    };
}

mod attributes;
mod calling_conventions;
mod constructs;
#[doc(hidden)]
pub mod debug_flags;
mod debug_info;
mod dwarf_names;
mod dwarf_versions;
mod flags;
mod global_properties;
mod intrinsics;
mod keywords;
mod opcodes;

pub use self::dwarf_names::{NumberNames, constants as dwarf};
pub use attributes::{AttrArgKind, AttrKind, AttrTargets};
pub use calling_conventions::CallingConvention;
pub use debug_info::{Field, FieldRow, FieldType, NodeKind, Presence};
pub use flags::Flags;
pub use intrinsics::Intrinsic;
pub use keywords::{
    CodeModel, ComdatKind, DllStorage, FloatKind, FloatPredicate, IntPredicate, Linkage, ModuleFlagBehavior, Ordering,
    Predicate, RmwOp, ThreadLocalMode, UnnamedAddr, Visibility,
};
pub use opcodes::Opcode;
