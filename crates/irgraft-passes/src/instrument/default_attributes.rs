//! The attributes of every function that a pass adds.
//!
//! Clang records much of its command line in function attributes. A function without them has no BTI landing pad, uses
//! the red zone in a kernel, or has the wrong floating-point ABI under LTO.

use bstr::ByteSlice;
use irgraft_ir::AttrKind::{self, *};
use irgraft_ir::{Architecture, AttrIndex, Attribute, Module};

use super::{is_runtime_symbol, set_attributes};

/// The number of definitions that are examined. The defaults are on all but those with attributes of their own.
const SAMPLE_SIZE: usize = 32;

const INHERITED_FLAGS: &[AttrKind] = &[NoRedZone, NoImplicitFloat, FnRetThunkExtern, NullPointerIsValid];

const INHERITED_STRINGS: &[&str] = &[
    "branch-protection-pauth-lr",
    "branch-target-enforcement",
    "frame-pointer",
    "guarded-control-stack",
    "indirect-tls-seg-refs",
    "no-jump-tables",
    "ptrauth-auth-traps",
    "ptrauth-returns",
    "sign-return-address",
    "sign-return-address-key",
    "stackrealign",
    "target-abi",
    "target-cpu",
    "target-features",
    "use-soft-float",
];

/// Prefixes of the enabled target features that select an ABI or a mitigation, rather than optional instructions.
const MANDATORY_FEATURES: &[&str] =
    &["+call-saved", "+fix-", "+harden", "+lvi", "+reserve", "+retpoline", "+seses", "+soft-float", "+strict-align"];

/// Returns the most frequent of `values`, and the first of those in a tie.
fn find_most_frequent<T: PartialEq + Copy>(values: &[T]) -> Option<T> {
    values.iter().rev().copied().max_by_key(|value| values.iter().filter(|&other| other == value).count())
}

/// Returns the value of `key` for added code, given the module's `value`.
///
/// A program may compile one file for a newer processor, and call it only after a check. The constructors of the run
/// time are unconditional and its functions are shared between files, so they keep to the baseline instruction set.
fn restrict_to_baseline(architecture: Architecture, key: &str, value: &[u8]) -> Vec<u8> {
    match (architecture, key) {
        (Architecture::X86_64, "target-cpu") => b"x86-64".into(),
        (Architecture::AArch64, "target-cpu") => b"generic".into(),
        (Architecture::X86_64 | Architecture::AArch64, "target-features") => {
            let is_mandatory = |feature: &&[u8]| {
                feature.starts_with(b"-") || MANDATORY_FEATURES.iter().any(|prefix| feature.starts_with_str(prefix))
            };
            bstr::join(",", value.split_str(",").filter(is_mandatory))
        }
        _ => value.into(),
    }
}

/// Returns the code generation defaults of `module`, and the attributes that exclude a function from sanitizers,
/// coverage and profiling.
pub fn default_attributes(module: &Module) -> Vec<Attribute> {
    let functions = module.functions().filter(|function| !is_runtime_symbol(module, function.id()));
    let lists: Vec<_> = functions.take(SAMPLE_SIZE).map(|function| function.attr_list()).collect();

    let is_used = |&kind: &AttrKind| lists.iter().any(|&list| module.has_attr(list, AttrIndex::Function, kind));
    let flags = INHERITED_FLAGS.iter().copied().filter(is_used);
    // `noprofile`, which older versions have instead, would prevent inlining. gcov skips code without debug info anyway.
    let skip_profile = SkipProfile.versions().contains(module.features().version).then_some(SkipProfile);
    let exclusions = [DisableSanitizerInstrumentation, NoSanitizeCoverage].into_iter().chain(skip_profile);

    let strings = INHERITED_STRINGS.iter().filter_map(|key| {
        let values =
            Vec::from_iter(lists.iter().filter_map(|&list| module.string_attr(list, AttrIndex::Function, key)));
        let value = restrict_to_baseline(module.target().architecture(), key, find_most_frequent(&values)?);
        Some(Attribute::String(module.intern_string(key), module.intern_string(value)))
    });
    flags.chain(exclusions).map(Attribute::from).chain(strings).collect()
}

/// Gives the default target features to each function declaration that has none, on targets that need them.
///
/// Under LTO, the RISC-V and LoongArch back ends check the module's ABI against the features of declarations too.
pub(crate) fn set_target_of_declarations(module: &mut Module) {
    use Architecture::*;
    if !matches!(module.target().architecture(), Riscv32 | Riscv64 | LoongArch64) {
        return;
    }
    let key = module.intern_string("target-features");
    let is_features = |attribute: &Attribute| matches!(*attribute, Attribute::String(name, _) if name == key);
    let Some(features) = default_attributes(module).into_iter().find(is_features) else { return };
    for global in module.globals().collect::<Vec<_>>() {
        let Some(list) = module.global(global).as_function().map(|function| function.attributes) else { continue };
        let has_features = module.string_attr(list, AttrIndex::Function, "target-features").is_some();
        if !has_features && module.is_declaration(global) && module.intrinsic_name(global).is_none() {
            set_attributes(module, global, module.with_attr(list, AttrIndex::Function, features.clone()));
        }
    }
}
