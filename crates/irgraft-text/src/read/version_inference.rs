//! Infers the LLVM version of a text from the constructs that it uses.

use bstr::ByteSlice;
use irgraft_ir::{Intrinsic, LlvmVersion, Module, ModuleFlagBehavior, VersionFeatures, Versions};

use super::cursor::Cursor;
use super::error::Result;

/// How one read attempt interprets pointer types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pointers {
    /// `ptr`; a `T*` ends the attempt.
    Opaque,
    /// `T*`; a `ptr` ends the attempt.
    Typed,
    /// Both spellings are accepted, and denote the module's kind of pointer.
    Either,
}

/// The versions with typed pointers.
pub const TYPED_POINTERS: Versions =
    irgraft_ir::TypeKind::Pointer { address_space: 0, pointee: Some(irgraft_ir::Type::I8) }.versions();

/// The constraints on the version from the constructs seen so far.
#[derive(Clone, Copy)]
pub struct VersionConstraints {
    pub versions: Versions,
    /// The offsets of the constructs that determine the first and the last version.
    first_at: usize,
    last_at: usize,
    /// Earlier versions may accept the text, but later ones would read their bitcode differently.
    same_meaning_since: LlvmVersion,
    pub debug_records: bool,
    pub splats: bool,
}

impl Default for VersionConstraints {
    fn default() -> Self {
        Self {
            versions: Versions::ALL,
            first_at: 0,
            last_at: 0,
            same_meaning_since: LlvmVersion::OLDEST,
            debug_records: false,
            splats: false,
        }
    }
}

impl VersionConstraints {
    /// Records that the construct at offset `at` exists only in `versions`.
    #[inline(always)]
    pub fn require(&mut self, versions: Versions, at: usize) {
        if versions.first > self.versions.first || (versions.first == self.versions.first && at < self.first_at) {
            (self.versions.first, self.first_at) = (versions.first, at);
        }
        if versions.last < self.versions.last || (versions.last == self.versions.last && at < self.last_at) {
            (self.versions.last, self.last_at) = (versions.last, at);
        }
    }

    #[inline(always)]
    pub fn require_same_meaning_since(&mut self, version: LlvmVersion) {
        self.same_meaning_since = self.same_meaning_since.max(version);
    }

    #[must_use]
    pub fn merged(mut self, other: Self) -> Self {
        self.require(Versions::since(other.versions.first.major()), other.first_at);
        self.require(Versions::until(other.versions.last.major()), other.last_at);
        self.require_same_meaning_since(other.same_meaning_since);
        self.debug_records |= other.debug_records;
        self.splats |= other.splats;
        self
    }

    /// Returns the version features of `module`, which was read from `source` under these constraints.
    pub fn features(&self, module: &Module, source: &[u8], specified: Option<LlvmVersion>) -> Result<VersionFeatures> {
        let Versions { first, last } = self.versions;
        let cursor = Cursor::new(source, 0..source.len());
        let construct = |at| source[Cursor::new(source, at..source.len()).span_from(at)].as_bstr();
        let (newer, older) = (construct(self.first_at), construct(self.last_at));
        if first > last {
            let message = format!("no LLVM version has both `{newer}`, added in {first}, and `{older}`");
            return Err(cursor.fail_at(self.last_at, message, format!("only up to LLVM {last}")));
        }
        if let Some(specified) = specified.filter(|&specified| !self.versions.contains(specified)) {
            let (at, label) = match specified < first {
                true => (self.first_at, format!("needs LLVM {first} or later")),
                false => (self.last_at, format!("only up to LLVM {last}")),
            };
            let message = format!(
                "the specified version, LLVM {specified}, does not have `{}`; use `--to` to convert between versions",
                construct(at)
            );
            return Err(cursor.fail_at(at, message, label));
        }
        let typed_pointers = module.features().typed_pointers;
        // An older LLVM parses a call to a newer intrinsic, but takes it for a call to an undefined function.
        let first =
            first_version_with_intrinsics(module).max(first_version_with_module_flags(module)).clamp(first, last);
        let known = specified.or_else(|| clang_version(module).filter(|version| (first..=last).contains(version)));
        let mut features = VersionFeatures::from_version(known.unwrap_or(self.same_meaning_since.clamp(first, last)));
        // If the producer is unknown, whatever a pass adds must be valid in every version that accepts the text.
        let conservative = VersionFeatures::from_version(known.unwrap_or(first));
        let declares = |kind| module.find_global(format!("llvm.dbg.{kind}")).is_some();
        features.typed_pointers = typed_pointers;
        features.splats = self.splats || conservative.splats;
        features.debug_records = self.debug_records
            || (conservative.debug_records
                && !["declare", "value", "assign", "label", "addr"].into_iter().any(declares));
        Ok(features)
    }
}

/// Returns the newest clang version that `text` mentions, ignoring Apple's, which are numbered differently.
pub fn find_clang_version(text: &[u8]) -> Option<LlvmVersion> {
    const PREFIX: &str = "clang version ";
    let starts = text.find_iter(PREFIX).filter(|&start| !text[..start].ends_with(b"Apple "));
    let majors = starts.filter_map(|start| Cursor::new(text, start + PREFIX.len()..text.len()).parse_u32().ok());
    majors.max().filter(|&major| LlvmVersion::OLDEST <= major).map(LlvmVersion::nearest)
}

/// Returns the oldest version that has every intrinsic that `module` declares, with the declared type.
fn first_version_with_intrinsics(module: &Module) -> LlvmVersion {
    let first_version =
        |global| Intrinsic::first_version(module, module.global_name(global), module.global(global).value_type());
    module.globals().filter_map(first_version).max().unwrap_or(LlvmVersion::OLDEST)
}

/// Returns the oldest version that has the behavior of every module flag.
fn first_version_with_module_flags(module: &Module) -> LlvmVersion {
    let behaviors =
        module.named_nodes("llvm.module.flags").iter().filter_map(|&flag| module.node(flag).element(0).as_const());
    let first_version =
        |behavior| Some(ModuleFlagBehavior::from_code(module.unsigned_value(behavior)?)?.versions().first);
    behaviors.filter_map(first_version).max().unwrap_or(LlvmVersion::OLDEST)
}

/// Returns the version that `!llvm.ident` names: the one that the module was converted to, or else that of its clang.
fn clang_version(module: &Module) -> Option<LlvmVersion> {
    let idents = module.named_nodes("llvm.ident").iter().filter_map(|&ident| module.node(ident).element(0).as_string());
    let parse_conversion =
        |ident| module.text(ident).to_str().ok()?.strip_prefix(LlvmVersion::CONVERSION_IDENT)?.parse().ok();
    let converted = idents.clone().filter_map(parse_conversion).max();
    converted.or_else(|| idents.filter_map(|ident| find_clang_version(module.text(ident))).max())
}
