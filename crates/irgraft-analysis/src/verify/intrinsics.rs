//! Matches the declaration of an intrinsic against the intrinsic table, allowing for the forms that LLVM upgrades.

use bstr::ByteSlice;
use irgraft_ir::{AttrIndex, AttrKind, Context, Global, Intrinsic, LlvmVersion, Signature, Type, TypeKind, Versions};
use smallvec::SmallVec;

/// The name prefix of the constrained floating-point intrinsics.
pub(super) const CONSTRAINED: &str = "experimental.constrained.";

/// The name prefixes of target intrinsics among which LLVM upgrades signatures from before version 14, or removed ones.
const UPGRADED_PREFIXES: [&str; 13] = [
    "aarch64.neon.addp",
    "aarch64.neon.bf",
    "aarch64.sve.",
    "amdgcn.",
    "arm.",
    "nvvm.",
    "ppc.",
    "riscv.aes32",
    "riscv.sha256",
    "riscv.sm3",
    "riscv.sm4",
    "wasm.",
    "x86.",
];

/// How the name and type of a declaration compare with the intrinsic table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Resolution {
    /// The module's version has the intrinsic with this type, or upgrades it.
    Valid,
    /// Only these later versions have the intrinsic with this type.
    TooNew(Versions),
    /// No version has the intrinsic with this type. The value is the expected form.
    WrongType(Intrinsic),
    /// No supported version has an intrinsic with this name.
    Unknown,
}

/// A function whose name starts with `llvm.`.
pub(super) struct IntrinsicDeclaration<'m> {
    /// The name without `llvm.` and, if the intrinsic is known, without its type suffixes.
    pub name: &'m str,
    pub resolution: Resolution,
    /// Whether the intrinsic belongs to one target. LLVM rewrites calls to many of those as it reads them.
    pub is_target_specific: bool,
    /// The indices of the `immarg` parameters.
    pub immediates: SmallVec<usize, 4>,
}

impl<'m> IntrinsicDeclaration<'m> {
    pub fn from_global(context: &'m Context, global: Global) -> Option<Self> {
        let (data, full_name) = (context.global(global), context.global_name(global));
        let attributes = data.as_function()?.attributes;
        let name = full_name.strip_prefix(b"llvm.")?.to_str().unwrap_or_default();
        let (ty, version) = (data.value_type(), context.features().version);
        let signature = context.signature(ty)?;

        // A longer name that no version has may be a later intrinsic, which merely starts like an overloaded one.
        let has_type_suffix = |form: &Intrinsic| name.get(form.name().len() + 1..).is_none_or(is_type_suffix);
        let forms: SmallVec<_, 4> = Intrinsic::candidates(full_name).filter(has_type_suffix).collect();
        let Some(&nearest) = forms.iter().find(|form| form.versions().contains(version)).or(forms.first()) else {
            let is_marked = |&index: &usize| context.has_attr(attributes, AttrIndex::Param(index), AttrKind::ImmArg);
            let is_target_specific = Intrinsic::has_target_prefix(full_name);
            let immediates = (0..signature.params.len()).filter(is_marked).collect();
            return Some(Self { name, resolution: Resolution::Unknown, is_target_specific, immediates });
        };

        let matches: SmallVec<_, 4> = forms.into_iter().filter(|form| form.match_type(context, ty).is_some()).collect();
        let resolution = match matches.iter().map(|form| form.versions()).min_by_key(|versions| versions.first) {
            Some(versions) if versions.first > version => Resolution::TooNew(Versions::since(versions.first.major())),
            Some(_) => Resolution::Valid,
            None if is_upgraded(context, nearest, signature) => Resolution::Valid,
            None => Resolution::WrongType(nearest),
        };
        Some(Self {
            name: matches.first().unwrap_or(&nearest).name(),
            resolution,
            is_target_specific: nearest.is_target_specific(),
            immediates: find_immediates(&matches, version),
        })
    }

    /// Returns whether the intrinsic is in the table and belongs to no target.
    pub fn is_generic(&self) -> bool {
        self.resolution != Resolution::Unknown && !self.is_target_specific
    }

    /// Returns whether LLVM replaces the attributes of the declaration with its own.
    pub fn has_fixed_attributes(&self) -> bool {
        self.resolution != Resolution::Unknown || self.is_target_specific
    }

    pub fn produces_convergence_token(&self) -> bool {
        self.name.starts_with("experimental.convergence.")
    }
}

/// Returns the parameters that are `immarg` in every version from `version` on, given the matching `forms`.
fn find_immediates(forms: &[Intrinsic], version: LlvmVersion) -> SmallVec<usize, 4> {
    let Some(newest) = forms.iter().max_by_key(|form| form.versions().last) else { return SmallVec::new() };
    // LLVM replaces a removed target intrinsic with instructions, whatever its arguments are.
    if newest.is_target_specific() && newest.versions().last < LlvmVersion::NEWEST {
        return SmallVec::new();
    }
    let current_forms = forms.iter().filter(|form| form.versions().last >= version);
    let is_always_immediate =
        |&index: &usize| current_forms.clone().all(|form| form.immediate_params().any(|other| other == index));
    newest.immediate_params().filter(is_always_immediate).collect()
}

/// Returns whether `suffix` starts with a mangled type.
fn is_type_suffix(suffix: &str) -> bool {
    let rest = suffix.trim_start_matches(|c: char| c.is_ascii_lowercase());
    let is_sized =
        ["i", "b", "f", "bf", "ppcf", "p", "v", "nxv", "a", "x"].contains(&&suffix[..suffix.len() - rest.len()]);
    is_sized && rest.starts_with(|c: char| c.is_ascii_digit())
        || ["s_", "sl_", "isVoid", "triscv.", "taarch64."].iter().any(|prefix| suffix.starts_with(prefix))
}

/// Returns whether `signature` is a form of `intrinsic` from before LLVM 14, which the readers of LLVM upgrade.
fn is_upgraded(context: &Context, intrinsic: Intrinsic, signature: Signature<'_>) -> bool {
    let params: SmallVec<Type, 8> = match (intrinsic.name(), signature.params) {
        ("ctlz" | "cttz", &[value]) => [value, Type::I1].into_iter().collect(),
        ("dbg.value", &[value, Type::I64, variable, expression]) => [value, variable, expression].into_iter().collect(),
        ("memcpy" | "memmove" | "memset", &[destination, source, length, Type::I32, is_volatile]) => {
            [destination, source, length, is_volatile].into_iter().collect()
        }
        ("objectsize", &[pointer, Type::I1] | &[pointer, Type::I1, Type::I1]) => {
            [pointer, Type::I1, Type::I1, Type::I1].into_iter().collect()
        }
        ("ptr.annotation" | "var.annotation", &[pointer, text, file, line]) => {
            [pointer, text, file, line, text].into_iter().collect()
        }
        (name, _) => return UPGRADED_PREFIXES.iter().any(|prefix| name.starts_with(prefix)),
    };
    let upgraded = context.intern_type(TypeKind::Function(Signature { params: &params, ..signature }));
    intrinsic.match_type(context, upgraded).is_some()
}
