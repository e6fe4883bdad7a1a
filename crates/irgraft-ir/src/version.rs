//! LLVM versions, version ranges, and the version-dependent features of a module.

use std::fmt;

/// A major version of LLVM.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LlvmVersion(u8);

impl LlvmVersion {
    /// The oldest version that irgraft knows.
    pub const OLDEST: Self = Self(14);
    /// The newest version that irgraft knows.
    pub const NEWEST: Self = Self(23);
    /// The start of the `!llvm.ident` entry that a converted module gets. The version follows.
    #[doc(hidden)]
    pub const CONVERSION_IDENT: &str = "converted by irgraft to LLVM ";

    /// Returns the version `major`, or `None` if irgraft does not support it.
    pub fn new(major: u32) -> Option<Self> {
        Some(Self::nearest(major)).filter(|version| version.major() == major)
    }

    /// Returns the supported version that is closest to `major`.
    #[doc(hidden)]
    pub const fn nearest(major: u32) -> Self {
        match major {
            _ if major < Self::OLDEST.major() => Self::OLDEST,
            _ if major > Self::NEWEST.major() => Self::NEWEST,
            _ => Self(major as u8),
        }
    }

    /// Returns the major version number, such as 22.
    #[inline]
    pub const fn major(self) -> u32 {
        self.0 as u32
    }

    /// Returns the index of this version among the supported ones, for tables with one entry for each.
    #[inline]
    pub(crate) const fn index(self) -> usize {
        (self.0 - Self::OLDEST.0) as usize
    }
}

/// Parses a major version number, such as `18`.
impl std::str::FromStr for LlvmVersion {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let known = text.parse().ok().and_then(Self::new);
        known.ok_or_else(|| format!("irgraft knows LLVM {} to {}", Self::OLDEST, Self::NEWEST))
    }
}

impl PartialEq<u32> for LlvmVersion {
    fn eq(&self, major: &u32) -> bool {
        self.major() == *major
    }
}

impl PartialOrd<u32> for LlvmVersion {
    fn partial_cmp(&self, major: &u32) -> Option<std::cmp::Ordering> {
        self.major().partial_cmp(major)
    }
}

impl fmt::Display for LlvmVersion {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// An inclusive range of LLVM versions: those that have some construct.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Versions {
    /// The first version in the range.
    pub first: LlvmVersion,
    /// The last version in the range.
    pub last: LlvmVersion,
}

impl Versions {
    /// Every known version.
    pub const ALL: Self = Self { first: LlvmVersion::OLDEST, last: LlvmVersion::NEWEST };
    /// The empty range.
    pub const NONE: Self = Self { first: LlvmVersion::NEWEST, last: LlvmVersion::OLDEST };

    /// Returns the range of `major` and all later versions.
    pub const fn since(major: u32) -> Self {
        Self { first: LlvmVersion::nearest(major), ..Self::ALL }
    }

    /// Returns the range of `major` and all earlier versions.
    pub const fn until(major: u32) -> Self {
        Self { last: LlvmVersion::nearest(major), ..Self::ALL }
    }

    /// Returns whether `version` is in the range.
    #[inline]
    pub fn contains(self, version: LlvmVersion) -> bool {
        self.first <= version && version <= self.last
    }

    /// Returns the versions in both `self` and `other`. The range may be empty.
    pub fn intersection(self, other: Self) -> Self {
        Self { first: self.first.max(other.first), last: self.last.min(other.last) }
    }
}

/// Formats the range as `LLVM 19 or later`, `LLVM 17 or earlier` or `LLVM 15 to 16`.
impl fmt::Display for Versions {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { first, last } if first > last => out.write_str("no supported LLVM version"),
            Self { first, last: LlvmVersion::NEWEST } => write!(out, "LLVM {first} or later"),
            Self { first, last } if first == last => write!(out, "LLVM {first}"),
            Self { first: LlvmVersion::OLDEST, last } => write!(out, "LLVM {last} or earlier"),
            Self { first, last } => write!(out, "LLVM {first} to {last}"),
        }
    }
}

/// How a module represents the constructs that changed between versions. Additions to the module use the same forms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct VersionFeatures {
    /// The LLVM that the module is for.
    pub version: LlvmVersion,
    /// Pointers name their pointee (`i8*`), where later versions have only `ptr`.
    pub typed_pointers: bool,
    /// Variables are located by `#dbg_value` records, where earlier versions call `llvm.dbg.value`.
    pub debug_records: bool,
    /// Text spells a vector of one number as `splat (...)`, where earlier versions list each element.
    pub splats: bool,
}

impl VersionFeatures {
    /// Returns the features that the clang of `version` uses by default.
    pub fn from_version(version: LlvmVersion) -> Self {
        Self { version, typed_pointers: version < 15, debug_records: version >= 19, splats: version >= 20 }
    }
}

impl Default for VersionFeatures {
    /// Returns the features of LLVM 22.
    fn default() -> Self {
        Self::from_version(LlvmVersion(22))
    }
}
