//! Attributes and calling conventions.

use irgraft_ir::{
    AttrArgKind, AttrKind, AttrSet, Attribute, CallingConvention, MemoryAccess, MemoryEffects, MemoryLocation, StringId,
};
use smallvec::SmallVec;

use super::emitter::Emitter;
use crate::keywords::{ALLOC_KINDS, CAPTURES, DENORMAL_KINDS, FP_CLASSES, keywords_for_mask};
use crate::syntax;

impl<'a> Emitter<'a> {
    /// Returns `set` in LLVM's print order: flags precede attributes with arguments, and two of those were once flags.
    pub fn in_print_order(&self, set: AttrSet) -> impl Iterator<Item = &'a Attribute> + use<'a> {
        let version = self.context.features().version;
        let takes_argument = |kind| Attribute::Int(kind, 1).versions().contains(version);
        let mut attributes: SmallVec<_, 16> = self.context.attributes(set).iter().collect();
        attributes.sort_by_key(|attribute| match attribute.kind() {
            Some(AttrKind::DeadOnReturn) if !takes_argument(AttrKind::DeadOnReturn) => {
                (AttrKind::DeadOnUnwind as u32, 0)
            }
            Some(AttrKind::UwTable) if !takes_argument(AttrKind::UwTable) => (AttrKind::WillReturn as u32, 0),
            kind => (kind.map_or(u32::MAX, |kind| kind as u32), 1),
        });
        attributes.into_iter()
    }

    /// Writes each attribute of `set`, preceded by a space.
    #[inline]
    pub fn write_attr_set(&mut self, set: AttrSet) {
        if set != AttrSet::EMPTY && !self.attr_sets.append_cached(set.index(), &mut self.out) {
            let start = self.out.len();
            self.in_print_order(set).for_each(|attribute| self.write_attribute(attribute, false));
            self.attr_sets.insert(set.index(), &self.out[start..]);
        }
    }

    /// Writes ` #N`, or the attributes themselves if `set` has no group number.
    #[inline]
    pub fn write_group_reference(&mut self, set: AttrSet) {
        if set != AttrSet::EMPTY {
            match self.numbering.group_numbers.get(&set) {
                Some(&number) => self.write_number_between(" #", number, ""),
                None => self.write_attr_set(set),
            }
        }
    }

    pub fn write_attribute_groups(&mut self) {
        self.write_text_if(!self.numbering.groups.is_empty(), "\n");
        for (number, &set) in (0u32..).zip(&self.numbering.groups) {
            self.write_number_between("attributes #", number, " = {");
            self.in_print_order(set).for_each(|attribute| self.write_attribute(attribute, true));
            self.write_text(" }\n");
        }
    }

    /// Writes a space and `attribute`.
    pub fn write_attribute(&mut self, attribute: &Attribute, in_group: bool) {
        self.write_word(attribute.kind().map_or("", AttrKind::spelling));
        match *attribute {
            Attribute::Flag(_) => {}
            Attribute::Int(kind, 2) if kind.arg_kind() == AttrArgKind::UwTable => {}
            Attribute::Int(kind, bytes) if kind.arg_kind() == AttrArgKind::Alignment && in_group => {
                self.write_number_between("=", bytes, "")
            }
            Attribute::Int(AttrKind::Alignment, bytes) => self.write_number_between(" ", bytes, ""),
            Attribute::Int(kind, packed) => {
                self.in_parentheses(|emitter| emitter.write_packed_arguments(kind.arg_kind(), packed))
            }
            Attribute::Type(_, ty) => self.in_parentheses(|emitter| emitter.write_type(ty)),
            Attribute::Range(_, first, end) => self.in_parentheses(|emitter| {
                emitter.write_type(emitter.context.const_type(first));
                emitter.write_text(" ");
                emitter.write_joined(", ", [first, end], |emitter, bound| emitter.write_integer(bound, true));
            }),
            Attribute::Ranges(_, ref ranges) => {
                self.in_parentheses(|emitter| {
                    emitter.write_joined(", ", ranges.iter().copied(), Self::write_offset_range)
                });
            }
            Attribute::String(key, StringId::EMPTY) => self.write_string(key),
            Attribute::String(key, value) => self.write_joined("=", [key, value], Self::write_string),
            Attribute::UnknownWord(word) => self.out.extend_from_slice(self.context.text(word)),
            Attribute::UnknownCode(code, _) => {
                self.unrepresentable =
                    Some(format!("attribute number {code} is from a later LLVM, and can only be written as bitcode"));
                self.write_number_between("<attribute ", code, ">");
            }
            _ => self.unrepresentable = Some(format!("{attribute:?} has no spelling")),
        }
    }

    fn in_parentheses(&mut self, inner: impl FnOnce(&mut Self)) {
        self.write_text("(");
        inner(self);
        self.write_text(")");
    }

    fn write_packed_arguments(&mut self, arg_kind: AttrArgKind, packed: u64) {
        let (high, low) = ((packed >> 32) as u32, packed as u32);
        match arg_kind {
            AttrArgKind::AllocSize if low == u32::MAX => self.write_number(high),
            AttrArgKind::AllocSize | AttrArgKind::VScaleRange => {
                self.write_joined(",", [high, low], Self::write_number)
            }
            AttrArgKind::UwTable => self.write_text("sync"),
            AttrArgKind::AllocKind => {
                self.write_text("\"");
                self.write_joined(",", keywords_for_mask(ALLOC_KINDS, packed), Self::write_text);
                self.write_text("\"");
            }
            AttrArgKind::FpClass => self.write_joined(" ", keywords_for_mask(FP_CLASSES, packed), Self::write_text),
            AttrArgKind::Captures => self.write_with_exception(packed & 15, packed >> 4, "ret: ", |emitter, bits| {
                emitter.write_text_if(bits == 0, "none");
                emitter.write_joined(", ", keywords_for_mask(CAPTURES, bits), Self::write_text);
            }),
            AttrArgKind::DenormalFpEnv => {
                self.write_with_exception(packed >> 4, packed & 15, "float: ", |emitter, mode| {
                    let kinds = [mode & 3, mode >> 2 & 3].map(|kind| DENORMAL_KINDS[kind as usize]);
                    emitter.write_joined(
                        "|",
                        kinds.into_iter().take(1 + usize::from(kinds[0] != kinds[1])),
                        Self::write_text,
                    );
                })
            }
            AttrArgKind::Memory => self.write_memory_effects(MemoryEffects(packed)),
            _ => self.write_number(packed),
        }
    }

    /// Writes `usual, label special`, omitting whichever is implied.
    fn write_with_exception(&mut self, special: u64, usual: u64, label: &str, spell: impl Fn(&mut Self, u64)) {
        if usual != 0 || usual == special {
            spell(self, usual);
        }
        if usual != special {
            self.write_text_if(usual != 0, ", ");
            self.write_text(label);
            spell(self, special);
        }
    }

    fn write_memory_effects(&mut self, effects: MemoryEffects) {
        use MemoryLocation::{Other, Target0, Target1};
        let (default, version) = (effects.at(Other), self.context.features().version);
        let one_target =
            syntax::TARGET_MEMORY_SHORTHAND.contains(version) && effects.at(Target0) == effects.at(Target1);
        let exception = |&location: &MemoryLocation| match (location, effects.at(location)) {
            (_, access) if access == default || !location.versions().contains(version) => None,
            (Target0, access) if one_target => Some(format!("target_mem: {access}")),
            (Target1, _) if one_target => None,
            (_, access) => Some(format!("{location}: {access}")),
        };
        let mut parts: Vec<String> = MemoryLocation::ALL.iter().filter_map(exception).collect();
        if default != MemoryAccess::None || parts.is_empty() {
            parts.insert(0, default.to_string());
        }
        self.write_text(&parts.join(", "));
    }

    /// Writes a space and `convention`, unless it is the default.
    #[inline]
    pub fn write_calling_convention(&mut self, convention: CallingConvention) {
        if convention != CallingConvention::C {
            match convention.spelling().filter(|_| convention.versions().contains(self.context.features().version)) {
                Some(word) => self.write_word(word),
                None => self.write_number_between(" cc", convention.code(), ""),
            }
        }
    }
}
