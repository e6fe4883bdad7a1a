//! The intrinsics of every supported LLVM version, with their signatures.
//!
//! `cargo xtask intrinsics` generates the tables from each version's libLLVM. They are sorted text that is searched in
//! place, so nothing is parsed or allocated at start-up. A row is `name first-last signature`; in `targets.txt` the
//! signature is a key into `target_signatures.txt`.

mod mangling;
mod signature;
mod table;

use crate::{Context, LlvmVersion, Type, Versions};

const PREFIX: &str = "llvm.";
const GENERIC: &str = include_str!("generated/generic.txt");
const TARGETS: &str = include_str!("generated/targets.txt");
const TARGET_SIGNATURES: &str = include_str!("generated/target_signatures.txt");

/// An intrinsic in the range of LLVM versions in which its signature and name mangling do not change.
///
/// An intrinsic whose signature changed has one value for each range: `llvm.lifetime.start` has one for LLVM 14 to 21,
/// and one for 22 on.
///
/// ```
/// use irgraft::ir::{Intrinsic, LlvmVersion};
///
/// let compare = Intrinsic::find("llvm.scmp.i8.i32", LlvmVersion::NEWEST).unwrap();
/// assert_eq!((compare.name(), compare.versions().first.major()), ("scmp", 19));
/// assert_eq!(Intrinsic::find("llvm.scmp.i8.i32", LlvmVersion::OLDEST), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Intrinsic {
    name: &'static str,
    versions: Versions,
    signature: &'static str,
    is_target_specific: bool,
}

impl Intrinsic {
    fn from_row(row: &'static str, is_target_specific: bool) -> Option<Self> {
        let (name, rest) = row.split_once(' ')?;
        let (range, mut signature) = rest.split_once(' ')?;
        let (first, last) = range.split_once('-')?;
        let versions =
            Versions { first: LlvmVersion::new(first.parse().ok()?)?, last: LlvmVersion::new(last.parse().ok()?)? };
        if is_target_specific {
            signature = table::find_rows(TARGET_SIGNATURES, signature.as_bytes()).next()?.split_once(' ')?.1;
        }
        Some(Self { name, versions, signature, is_target_specific })
    }

    /// Returns every intrinsic of every version: the target-independent ones, then the others, each in order of name.
    pub fn all() -> impl Iterator<Item = Self> {
        let generic = GENERIC.lines().filter_map(|row| Self::from_row(row, false));
        generic.chain(TARGETS.lines().filter_map(|row| Self::from_row(row, true)))
    }

    /// Returns the intrinsics whose [`name`](Self::name) is exactly `name`, oldest first.
    pub fn with_name<N: AsRef<[u8]> + ?Sized>(name: &N) -> impl Iterator<Item = Self> + Clone {
        let name = name.as_ref();
        let generic = table::find_rows(GENERIC, name).filter_map(|row| Self::from_row(row, false));
        generic.chain(table::find_rows(TARGETS, name).filter_map(|row| Self::from_row(row, true)))
    }

    /// Returns the intrinsics that a function called `full_name` is in any version, longest name first.
    ///
    /// `full_name` starts with `llvm.`. As in LLVM, the type suffixes of an overloaded intrinsic are not examined.
    pub fn candidates<N: AsRef<[u8]> + ?Sized>(full_name: &N) -> impl Iterator<Item = Self> + Clone {
        let name = full_name.as_ref().strip_prefix(PREFIX.as_bytes()).unwrap_or_default();
        let ends = (1..=name.len()).rev().filter(|&end| name.get(end).is_none_or(|&byte| byte == b'.'));
        ends.flat_map(move |end| {
            Self::with_name(&name[..end]).filter(move |intrinsic| end == name.len() || intrinsic.overload_count() > 0)
        })
    }

    /// Returns the intrinsic that LLVM `version` takes a function called `full_name` for, if any.
    pub fn find(full_name: impl AsRef<[u8]>, version: LlvmVersion) -> Option<Self> {
        Self::candidates(&full_name).find(|intrinsic| intrinsic.versions.contains(version))
    }

    /// Returns the oldest version that has an intrinsic called `full_name` with the type `function_type`.
    pub fn first_version(context: &Context, full_name: impl AsRef<[u8]>, function_type: Type) -> Option<LlvmVersion> {
        let matches = Self::candidates(&full_name).filter(|form| form.match_type(context, function_type).is_some());
        matches.map(|intrinsic| intrinsic.versions.first).min()
    }

    /// Returns whether `full_name` starts with `llvm.` and the name of a target, whether or not it is in the table.
    pub fn has_target_prefix(full_name: impl AsRef<[u8]>) -> bool {
        let name = full_name.as_ref().strip_prefix(PREFIX.as_bytes()).unwrap_or_default();
        let target = name.split_inclusive(|&byte| byte == b'.').next().filter(|target| target.ends_with(b"."));
        target.is_some_and(|target| table::skip_smaller_rows(TARGETS, target).as_bytes().starts_with(target))
    }

    /// Returns the name without `llvm.` and without type suffixes, such as `memcpy`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Returns the versions in which the intrinsic has this signature.
    pub fn versions(self) -> Versions {
        self.versions
    }

    /// Returns whether the intrinsic belongs to one target, as `llvm.x86.rdtsc` does.
    pub fn is_target_specific(self) -> bool {
        self.is_target_specific
    }
}

#[cfg(test)]
mod tests;
