//! The attributes of a function or call as a whole.

use bstr::{BStr, ByteSlice};
use irgraft_ir::AttrKind::{self, *};
use irgraft_ir::{
    AttrIndex, AttrList, AttrSet, AttrTargets, Attribute, MemoryAccess, MemoryEffects, MemoryLocation, Signature,
};

use super::AttrKindSet;
use crate::verify::checker::Checker;
use crate::verify::types::TypeProperties;
use crate::verify::versioned_rules::VersionedRule;
use crate::verify::violation::CheckResult;

/// Each row lists mutually exclusive attributes.
const EXCLUSIVE: &[&[AttrKind]] = &[
    &[NoInline, AlwaysInline],
    &[OptimizeNone, OptimizeForDebugging, OptimizeForSize],
    &[OptimizeNone, OptimizeForDebugging, MinSize],
    &[SanitizeRealtime, SanitizeRealtimeBlocking],
];

/// Mutually exclusive string attributes, each row with the first version that checks it.
const EXCLUSIVE_KEYS: &[(u32, &[&str])] = &[
    (16, &["aarch64_pstate_sm_enabled", "aarch64_pstate_sm_compatible"]),
    (19, &["aarch64_new_za", "aarch64_in_za", "aarch64_out_za", "aarch64_inout_za", "aarch64_preserves_za"]),
    (19, &["aarch64_new_zt0", "aarch64_in_zt0", "aarch64_out_zt0", "aarch64_inout_zt0", "aarch64_preserves_zt0"]),
];

/// The allowed values of a string attribute.
enum AllowedValues {
    Any,
    Switch,
    Number,
    NotEmpty,
    Features,
    /// A later LLVM may have more.
    Words(&'static [&'static str]),
    /// One word, or two with a comma between.
    Pair(&'static [&'static str]),
}

/// The values of the string attribute `key`, and the first version that checks it.
fn allowed_values(key: &[u8]) -> (u32, AllowedValues) {
    match key {
        b"less-precise-fpmad" | b"no-inline-line-tables" | b"no-jump-tables" => (14, AllowedValues::Switch),
        b"profile-sample-accurate" | b"use-sample-profile" => (14, AllowedValues::Switch),
        b"patchable-function-entry" | b"patchable-function-prefix" | b"warn-stack-size" => (14, AllowedValues::Number),
        b"frame-pointer" => (14, AllowedValues::Words(&["all", "non-leaf", "non-leaf-no-reserve", "none", "reserved"])),
        b"sign-return-address" => (18, AllowedValues::Words(&["none", "all", "non-leaf"])),
        b"sign-return-address-key" => (18, AllowedValues::Words(&["a_key", "b_key"])),
        b"branch-target-enforcement" => (18, AllowedValues::Switch),
        b"denormal-fp-math" | b"denormal-fp-math-f32" => {
            (20, AllowedValues::Pair(&["", "ieee", "preserve-sign", "positive-zero", "dynamic"]))
        }
        b"target-features" => (22, AllowedValues::Features),
        b"alloc-variant-zeroed" | b"patchable-function-entry-section" => (21, AllowedValues::NotEmpty),
        _ => (14, AllowedValues::Any),
    }
}

impl Checker<'_> {
    /// Checks the attributes of the whole against its type and the names on its parameters, and returns their names.
    pub(super) fn check_function_attrs(
        &mut self,
        list: AttrList,
        signature: Signature<'_>,
        on_params: AttrKindSet,
    ) -> CheckResult<AttrKindSet> {
        let set = self.attrs_at(list, AttrIndex::Function);
        let kinds = match self.verified_attributes.functions.get(&set) {
            Some(&kinds) => kinds,
            None => self.check_new_function_attrs(set)?,
        };
        let number = |kind| match self.find_attr(list, AttrIndex::Function, kind) {
            Some(&Attribute::Int(_, number)) => Some(number),
            _ => None,
        };
        if kinds.has(AllocSize)
            && let Some(packed) = number(AllocSize)
        {
            let (size, count) = ((packed >> 32) as u32, packed as u32);
            for index in [size, count].into_iter().filter(|&index| index != u32::MAX) {
                ensure!(
                    signature.params.get(index as usize).is_some_and(|&ty| self.is_scalar(ty, TypeProperties::INT)),
                    "`allocsize` names parameter {index}",
                    label("it must name an integer, counting from 0")
                );
            }
        }
        if on_params.has(Writable) {
            let access = number(Memory).map(|bits| MemoryEffects(bits).at(MemoryLocation::Argument));
            ensure!(
                !matches!(access, Some(MemoryAccess::None | MemoryAccess::Read)),
                "a parameter is `writable`, but `memory` says that arguments are not written"
            );
        }
        Ok(kinds)
    }

    fn check_new_function_attrs(&mut self, set: AttrSet) -> CheckResult<AttrKindSet> {
        let (module, kinds) = (self.module, self.check_attr_set(set, AttrTargets::FUNCTION)?);
        EXCLUSIVE.iter().try_for_each(|group| kinds.check_exclusive(group))?;
        ensure!(!kinds.has(OptimizeNone) || kinds.has(NoInline), "`optnone` needs `noinline`");
        let mut keys = Vec::new();
        for attribute in module.attributes(set) {
            match *attribute {
                Attribute::String(key, value) => {
                    keys.push(module.text(key));
                    self.check_string_attr(module.text(key), module.text(value))?;
                }
                Attribute::Int(AllocKind, bits) => {
                    let (action, contents) = (bits & 0b111, bits >> 3 & 0b11);
                    ensure!(action.is_power_of_two(), "`allockind` needs just one of `alloc`, `realloc` and `free`");
                    ensure!(action != 0b100 || bits == action, "`allockind(\"free\")` takes no other kinds");
                    ensure!(contents != 0b11, "`allockind` cannot be both `zeroed` and `uninitialized`");
                }
                Attribute::Int(VScaleRange, packed) => {
                    let (min, max) = ((packed >> 32) as u32, packed as u32);
                    ensure!(
                        min > 0 && (max == 0 || min <= max),
                        "`vscale_range({min},{max})` is not a range from 1 up"
                    );
                    ensure!(
                        !self.enforces(VersionedRule::VScaleRangePowersOfTwo)
                            || min.is_power_of_two() && (max == 0 || max.is_power_of_two()),
                        "`vscale_range({min},{max})` needs powers of two"
                    );
                }
                _ => {}
            }
        }
        for (_, group) in EXCLUSIVE_KEYS.iter().filter(|row| self.is_at_least(row.0)) {
            let mut present = group.iter().filter(|&expected| keys.iter().any(|key| key == expected));
            if let (Some(first), Some(second)) = (present.next(), present.next()) {
                fail!("`\"{first}\"` and `\"{second}\"` are mutually exclusive")
            }
        }
        self.verified_attributes.functions.insert(set, kinds);
        Ok(kinds)
    }

    fn check_string_attr(&mut self, key: &BStr, value: &BStr) -> CheckResult {
        let (since, values) = allowed_values(key);
        let (is_valid, expected) = match values {
            _ if !self.is_at_least(since) => return Ok(()),
            AllowedValues::Any => return Ok(()),
            AllowedValues::Switch => (matches!(&**value, b"" | b"true" | b"false"), "`true` or `false`"),
            AllowedValues::Number => (
                value.iter().all(u8::is_ascii_digit) && value.to_str().is_ok_and(|text| text.parse::<u32>().is_ok()),
                "a number below 2^32",
            ),
            AllowedValues::Words(words) if !value.is_empty() && !words.iter().any(|word| value == word) => {
                self.report_unknown(format_args!("value {value:?} of `{key:?}`"));
                return Ok(());
            }
            AllowedValues::Pair(words) => (
                value.splitn_str(2, ",").all(|part| words.iter().any(|word| part == word.as_bytes())),
                "one or two known modes",
            ),
            AllowedValues::Features => (
                value.split_str(",").all(|feature| matches!(feature, [] | [b'+' | b'-', ..])),
                "a `+` or `-` before each feature",
            ),
            AllowedValues::NotEmpty | AllowedValues::Words(_) => (!value.is_empty(), "a value"),
        };
        ensure!(is_valid, "`{key:?}` needs {expected}", label("found {value:?}"));
        Ok(())
    }
}
