//! Attributes: respelled, dropped as hints, or rejected.

use bstr::ByteSlice;
use irgraft_ir::{
    AttrKind, AttrList, Attribute, Context, Global, LlvmVersion, MemoryAccess, MemoryEffects, MemoryLocation, Versions,
};
use rustc_hash::FxHashMap;

use super::layout::LayoutChange;
use super::report::Findings;

/// The attributes that change what a program does, and so cannot be dropped.
const SEMANTIC_KINDS: &[AttrKind] = &[
    AttrKind::FnRetThunkExtern,
    AttrKind::HybridPatchable,
    AttrKind::SanitizeAllocToken,
    AttrKind::SanitizeNumericalStability,
    AttrKind::SanitizeRealtime,
    AttrKind::SanitizeRealtimeBlocking,
    AttrKind::SanitizeType,
];

/// The flags that older versions spell as a string attribute with this key and value.
const FORMER_STRINGS: [(AttrKind, &str, &str); 2] =
    [(AttrKind::PresplitCoroutine, "coroutine.presplit", "0"), (AttrKind::NoOutline, "nooutline", "")];

/// The function attributes that `memory(...)` replaced, with the access that each allows.
const ACCESS_KINDS: [(AttrKind, MemoryAccess); 3] = [
    (AttrKind::ReadNone, MemoryAccess::None),
    (AttrKind::ReadOnly, MemoryAccess::Read),
    (AttrKind::WriteOnly, MemoryAccess::Write),
];

/// The function attributes that `memory(...)` replaced, with the locations that each allows, the narrowest first.
const LOCATION_KINDS: [(AttrKind, &[MemoryLocation]); 3] = {
    use MemoryLocation::{Argument, Inaccessible, Target0, Target1};
    [
        (AttrKind::ArgMemOnly, &[Argument]),
        (AttrKind::InaccessibleMemOnly, &[Inaccessible, Target0, Target1]),
        (AttrKind::InaccessibleMemOrArgMemOnly, &[Argument, Inaccessible, Target0, Target1]),
    ]
};

/// The string attributes that `denormal_fpenv` replaced: the default mode, and that of `float`.
const DENORMAL_KEYS: [&str; 2] = ["denormal-fp-math", "denormal-fp-math-f32"];
/// The values of those attributes, indexed by their encoding in `denormal_fpenv`.
const DENORMAL_MODES: [&str; 4] = ["ieee", "preserve-sign", "positive-zero", "dynamic"];

/// The AArch64 attributes that are `"true"` or `"false"` before LLVM 19, and present or absent since.
const BRANCH_PROTECTION_KEYS: [&str; 3] =
    ["branch-target-enforcement", "branch-protection-pauth-lr", "guarded-control-stack"];

/// Returns whether the function attribute `attribute` restricts access to memory.
pub fn restricts_memory(attribute: &Attribute) -> bool {
    let former_kinds = ACCESS_KINDS.iter().map(|row| row.0).chain(LOCATION_KINDS.iter().map(|row| row.0));
    former_kinds.chain([AttrKind::Memory]).any(|kind| attribute.kind() == Some(kind))
}

/// Converts each attribute list once.
pub struct AttributeConverter<'a> {
    source: LlvmVersion,
    target: LlvmVersion,
    layout: &'a LayoutChange,
    converted: FxHashMap<AttrList, (AttrList, Findings)>,
}

impl<'a> AttributeConverter<'a> {
    pub fn new(source: LlvmVersion, target: LlvmVersion, layout: &'a LayoutChange) -> Self {
        Self { source, target, layout, converted: FxHashMap::default() }
    }

    /// Returns the converted `list`, and what one use of it loses.
    pub fn convert(&mut self, context: &Context, list: AttrList) -> &(AttrList, Findings) {
        let Self { source, target, layout, .. } = *self;
        self.converted.entry(list).or_insert_with(|| {
            let mut converter = SetConverter { context, source, target, layout, findings: Findings::default() };
            let sets = context.attr_sets(list).iter().enumerate();
            let sets: Vec<_> = sets
                .map(|(index, &set)| context.attr_set(&converter.convert(context.attributes(set), index)))
                .collect();
            (context.attr_list(&sets), converter.findings)
        })
    }

    /// Adds to `findings` what one use of `list` in `global` loses.
    pub fn record_use(&mut self, context: &Context, list: AttrList, global: Global, findings: &mut Findings) {
        findings.merge(&self.convert(context, list).1, context, global);
    }
}

struct SetConverter<'a> {
    context: &'a Context,
    source: LlvmVersion,
    target: LlvmVersion,
    layout: &'a LayoutChange,
    findings: Findings,
}

impl SetConverter<'_> {
    /// Converts `set`, which is at `position` in its list: 0 for the function, 1 for the result, then the parameters.
    fn convert(&mut self, set: &[Attribute], position: usize) -> Vec<Attribute> {
        let mut remaining = set.to_vec();
        if position == 0 {
            self.upgrade_memory(&mut remaining);
            self.upgrade_denormal_modes(&mut remaining);
        }
        let mut converted = Vec::with_capacity(set.len());
        for attribute in remaining {
            self.convert_attribute(attribute, position, &mut converted);
        }
        converted
    }

    fn string(&self, key: &str, value: &str) -> Attribute {
        Attribute::String(self.context.intern_string(key), self.context.intern_string(value))
    }

    fn convert_attribute(&mut self, attribute: Attribute, position: usize, out: &mut Vec<Attribute>) {
        let (target, is_supported) = (self.target, attribute.versions().contains(self.target));
        match attribute {
            Attribute::String(key, value) => {
                let (key, value) = (self.context.text(key).to_str_lossy(), self.context.text(value).to_str_lossy());
                out.extend(self.convert_string(&key, &value, attribute));
            }
            Attribute::Type(kind, ty) => {
                // An explicit `align` follows in the set, and so replaces this one.
                let align = self.layout.changed_layout(ty).filter(|_| kind == AttrKind::ByVal);
                out.extend(align.map(|old| Attribute::Int(AttrKind::Alignment, old.align.bytes())));
                out.push(Attribute::Type(kind, self.layout.memory_type(ty)));
            }
            Attribute::Int(AttrKind::Memory, bits) => self.convert_memory(MemoryEffects(bits), out),
            // LLVM 20 parses `captures`, but its optimizer reads only `nocapture`.
            Attribute::Flag(AttrKind::NoCapture) if target >= 21 => out.push(Attribute::Int(AttrKind::Captures, 0)),
            Attribute::Int(AttrKind::Captures, 0) if target < 21 && position > 1 => {
                out.push(AttrKind::NoCapture.into())
            }
            _ if is_supported && attribute.kind().is_some() => out.push(attribute),
            Attribute::Int(AttrKind::DenormalFpEnv, modes) => self.downgrade_denormal_modes(modes, out),
            // An asynchronous unwind table is also a synchronous one.
            Attribute::Int(AttrKind::UwTable, _) => out.push(Attribute::Int(AttrKind::UwTable, 2)),
            Attribute::Flag(kind) if let Some(row) = FORMER_STRINGS.iter().find(|row| row.0 == kind) => {
                out.push(self.string(row.1, row.2));
            }
            _ => match attribute.kind() {
                Some(kind) if SEMANTIC_KINDS.contains(&kind) => {
                    self.findings.reject(format!("the attribute `{kind}`"), attribute.versions());
                }
                Some(kind) => self.findings.weaken("attribute", kind.spelling()),
                None => self.reject_unknown(&attribute),
            },
        }
    }

    fn reject_unknown(&mut self, attribute: &Attribute) {
        let name = match *attribute {
            Attribute::UnknownWord(word) => format!("`{}`", self.context.text(word)),
            Attribute::UnknownCode(code, _) => format!("number {code}"),
            _ => format!("{attribute:?}"),
        };
        self.findings.reject(format!("the attribute {name} is unknown"), Versions::NONE);
    }

    fn convert_string(&mut self, key: &str, value: &str, original: Attribute) -> Option<Attribute> {
        let target = self.target;
        Some(match (key, value) {
            _ if let Some(row) =
                FORMER_STRINGS.iter().find(|row| row.1 == key && row.0.versions().contains(target)) =>
            {
                row.0.into()
            }
            // Keeping the frame pointer in more functions still reserves its register.
            ("frame-pointer", "reserved") if target < 19 => self.string(key, "all"),
            ("frame-pointer", "non-leaf-no-reserve") if target < 22 => self.string(key, "non-leaf"),
            (_, "") if target < 19 && BRANCH_PROTECTION_KEYS.contains(&key) => self.string(key, "true"),
            (_, "true") if target >= 19 && BRANCH_PROTECTION_KEYS.contains(&key) => self.string(key, ""),
            (_, "false") if target >= 19 && BRANCH_PROTECTION_KEYS.contains(&key) => return None,
            _ => {
                if DENORMAL_KEYS.contains(&key) && value.contains("dynamic") {
                    self.findings.require(target, 17, "the denormal mode `dynamic`");
                }
                original
            }
        })
    }

    /// Merges the attributes that `memory(...)` replaced into one, if the target has it.
    fn upgrade_memory(&self, set: &mut Vec<Attribute>) {
        if !AttrKind::Memory.versions().contains(self.target) || !set.iter().any(restricts_memory) {
            return;
        }
        let get_allowed_bits = |attribute: Attribute| match attribute {
            Attribute::Flag(kind) if let Some(row) = ACCESS_KINDS.iter().find(|row| row.0 == kind) => {
                MemoryEffects::everywhere(row.1).0
            }
            Attribute::Flag(kind) if let Some(row) = LOCATION_KINDS.iter().find(|row| row.0 == kind) => {
                let locations = row.1.iter().filter(|location| location.versions().contains(self.target));
                locations.fold(MemoryEffects(0), |effects, &location| effects.with(location, MemoryAccess::ReadWrite)).0
            }
            Attribute::Int(_, bits) => bits,
            _ => u64::MAX,
        };
        let restrictions = set.extract_if(.., |attribute| restricts_memory(attribute));
        let bits = restrictions.map(get_allowed_bits).fold(u64::MAX, |left, right| left & right);
        set.push(Attribute::Int(AttrKind::Memory, bits));
    }

    fn convert_memory(&mut self, original: MemoryEffects, out: &mut Vec<Attribute>) {
        use MemoryLocation::{Errno, Inaccessible, Other, Target0, Target1};
        let union = |left: MemoryAccess, right: MemoryAccess| MemoryAccess::ALL[(left.code() | right.code()) as usize];
        // Each location that the target lacks is merged into the one that it was split from.
        let splits = [(Errno, Other), (Target0, Inaccessible), (Target1, Inaccessible)];
        let missing = splits.into_iter().filter(|(location, _)| !location.versions().contains(self.target));
        let mut effects = original;
        for (location, parent) in missing.clone().filter(|(location, _)| location.versions().contains(self.source)) {
            effects = effects.with(parent, union(effects.at(parent), original.at(location)));
        }
        let in_source = || MemoryLocation::ALL.iter().filter(|location| location.versions().contains(self.source));
        let get_parent = |location| missing.clone().find(|split| split.0 == location).map_or(location, |split| split.1);
        let mut is_exact = in_source().all(|&location| effects.at(get_parent(location)) == original.at(location));
        effects = missing.fold(effects, |effects, (location, _)| effects.with(location, effects.at(Other)));

        if AttrKind::Memory.versions().contains(self.target) {
            out.push(Attribute::Int(AttrKind::Memory, effects.0));
        } else {
            let accessed = MemoryLocation::ALL.iter().filter(|&&location| effects.at(location) != MemoryAccess::None);
            let access = accessed.clone().fold(MemoryAccess::None, |all, &location| union(all, effects.at(location)));
            let covers = |locations: &[_]| accessed.clone().all(|location| locations.contains(location));
            let scope = LOCATION_KINDS.iter().find(|row| access != MemoryAccess::None && covers(row.1));
            out.extend(ACCESS_KINDS.iter().find(|row| row.1 == access).map(|row| row.0.into()));
            out.extend(scope.map(|row| row.0.into()));
            let allowed = scope.map_or(MemoryLocation::ALL, |row| row.1);
            let is_distinct = |location: &&MemoryLocation| !matches!(location, Target0 | Target1);
            is_exact &= allowed.iter().filter(is_distinct).all(|&location| effects.at(location) == access);
        }
        if !is_exact {
            self.findings.weaken("attribute", AttrKind::Memory.spelling());
        }
    }

    /// Merges the string attributes that `denormal_fpenv` replaced into one, if the target has it.
    fn upgrade_denormal_modes(&self, set: &mut Vec<Attribute>) {
        if !AttrKind::DenormalFpEnv.versions().contains(self.target) {
            return;
        }
        let [default, float] = DENORMAL_KEYS.map(|key| {
            let has_key =
                |attribute: &_| matches!(attribute, &Attribute::String(own, _) if self.context.text(own) == key);
            let Attribute::String(_, value) = set.remove(set.iter().position(has_key)?) else { return None };
            let encode = |mode: &[u8]| DENORMAL_MODES.iter().position(|known| known.as_bytes() == mode);
            let mut modes = self.context.text(value).split_str(",").map(encode);
            let output = modes.next().flatten().unwrap_or(0);
            Some((output | modes.next().flatten().unwrap_or(output) << 2) as u64)
        });
        let modes = default.unwrap_or(0) | float.or(default).unwrap_or(0) << 4;
        set.extend((modes != 0).then_some(Attribute::Int(AttrKind::DenormalFpEnv, modes)));
    }

    fn downgrade_denormal_modes(&mut self, modes: u64, out: &mut Vec<Attribute>) {
        let (default, float) = (modes as usize & 15, modes as usize >> 4 & 15);
        for (key, (mode, implied)) in DENORMAL_KEYS.into_iter().zip([(default, 0), (float, default)]) {
            if mode != implied {
                let value = format!("{},{}", DENORMAL_MODES[mode & 3], DENORMAL_MODES[mode >> 2]);
                out.extend(self.convert_string(key, &value, self.string(key, &value)));
            }
        }
    }
}
