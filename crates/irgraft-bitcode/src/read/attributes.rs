//! Reads the attribute group block and the attribute list block.

use irgraft_ir::{
    AttrArgKind, AttrKind, AttrSet, Attribute, Const, Context, LlvmVersion, MemoryEffects, MemoryLocation, StringId,
    Type,
};
use rustc_hash::FxHashMap;

use super::module_state::{Ids, integer_width, missing, unknown};
use crate::codes::attribute::*;
use crate::error::Result;
use crate::stream::{Fields, Record, restore_sign};

pub(super) struct AttributeReader {
    /// The version in the identification block.
    version: Option<LlvmVersion>,
    /// Maps a group id to its index in an attribute list and its attributes.
    groups: FxHashMap<u64, (usize, AttrSet)>,
    /// The remaining total length of lists. A list is as long as its highest parameter index, which one record can set.
    budget: usize,
    attributes: Vec<Attribute>,
    sets: Vec<AttrSet>,
    pub unknown_codes: Vec<u64>,
}

impl AttributeReader {
    pub fn new(version: Option<LlvmVersion>, file_bits: usize) -> Self {
        let (groups, attributes, sets, unknown_codes) = Default::default();
        Self { version, groups, budget: file_bits + (1 << 20), attributes, sets, unknown_codes }
    }

    pub fn read_list(&mut self, context: &Context, ids: &mut Ids, record: &Record<'_>) -> Result<()> {
        if record.code != LIST {
            return Err(unknown("attribute record", record.code));
        }
        self.sets.clear();
        for id in &record.words {
            let &(position, set) = self.groups.get(id).ok_or_else(|| missing("attribute group", *id))?;
            self.consume_budget((position + 1).saturating_sub(self.sets.len()))?;
            self.sets.resize(self.sets.len().max(position + 1), AttrSet::EMPTY);
            self.sets[position] = match self.sets[position] {
                AttrSet::EMPTY => set,
                earlier => {
                    let both = [context.attributes(earlier), context.attributes(set)].concat();
                    self.consume_budget(both.len())?;
                    context.attr_set(&both)
                }
            };
        }
        ids.attributes.push(context.attr_list(&self.sets));
        Ok(())
    }

    fn consume_budget(&mut self, entries: usize) -> Result<()> {
        ensure!(entries <= self.budget, "an attribute list has {entries} entries, too many for the size of the file");
        self.budget -= entries;
        Ok(())
    }

    pub fn read_group(&mut self, context: &Context, ids: &Ids, record: &Record<'_>) -> Result<()> {
        if record.code != GROUP {
            return Err(unknown("attribute record", record.code));
        }
        let mut fields = record.fields();
        // Index -1 is the function, and index 0 is its return value.
        let (id, position) = (fields.next()?, (fields.next()? as u32).wrapping_add(1));
        self.attributes.clear();
        while !fields.is_empty() {
            let attribute = self.read_attribute(context, ids, &mut fields)?;
            ids.require(attribute.versions().first);
            self.attributes.push(attribute);
        }
        self.groups.insert(id, (position as usize, context.attr_set(&self.attributes)));
        Ok(())
    }

    fn read_attribute(&mut self, context: &Context, ids: &Ids, fields: &mut Fields<'_>) -> Result<Attribute> {
        let form = fields.next()?;
        if let KEY | KEY_VALUE = form {
            let key = read_string(context, fields)?;
            return Ok(Attribute::String(
                key,
                if form == KEY { StringId::EMPTY } else { read_string(context, fields)? },
            ));
        }
        let code = fields.next()?;
        let Some(kind) = AttrKind::from_code(code) else {
            self.unknown_codes.push(code);
            return match form {
                FLAG => Ok(Attribute::UnknownCode(code, None)),
                INT => Ok(Attribute::UnknownCode(code, Some(fields.next()?))),
                _ => Err(unknown("attribute", code)),
            };
        };
        Ok(match (form, kind.arg_kind()) {
            (FLAG, AttrArgKind::Flag | AttrArgKind::OptionalInt) => Attribute::Flag(kind),
            (FLAG, AttrArgKind::UwTable) => Attribute::Int(kind, 2),
            (TYPE, AttrArgKind::Type) => Attribute::Type(kind, ids.ty(fields.next()?)?),
            (RANGE, AttrArgKind::Range) => {
                let ty = context.int_type(integer_width(fields.next()?)?);
                let [low, high] = range(context, ty, fields)?;
                Attribute::Range(kind, low, high)
            }
            (RANGES, AttrArgKind::Ranges) => {
                let (count, bits) = (fields.next()?, fields.next()?);
                ensure!(bits == 64, "the offsets of attribute `{kind}` have {bits} bits, expected 64");
                let (pairs, _) = fields.take(count.saturating_mul(2))?.as_chunks();
                Attribute::Ranges(kind, pairs.iter().map(|pair: &[_; 2]| pair.map(restore_sign).into()).collect())
            }
            (INT, descriptor)
                if !matches!(
                    descriptor,
                    AttrArgKind::Flag | AttrArgKind::Type | AttrArgKind::Range | AttrArgKind::Ranges
                ) =>
            {
                match (descriptor, fields.next()?) {
                    (AttrArgKind::OptionalInt, number) => {
                        ids.require(Attribute::Int(kind, number).versions().first);
                        if number == u64::MAX { Attribute::Flag(kind) } else { Attribute::Int(kind, number) }
                    }
                    (AttrArgKind::Memory, bits) => Attribute::Int(kind, self.decode_memory_effects(ids, bits)?.0),
                    (AttrArgKind::Alignment, bytes) if !bytes.is_power_of_two() => {
                        return Err(malformed!("`{kind}` is {bytes}, which is not a power of two"));
                    }
                    (_, number) => Attribute::Int(kind, number),
                }
            }
            _ => return Err(unsupported!("attribute `{kind}` has unknown encoding {form}")),
        })
    }

    fn decode_memory_effects(&self, ids: &Ids, word: u64) -> Result<MemoryEffects> {
        let (layout, bits) = (word >> MEMORY_VERSION_SHIFT, word & ((1 << MEMORY_VERSION_SHIFT) - 1));
        let [first, second, third] = crate::codes::encoding::MEMORY_LAYOUTS.map(|versions| versions.first);
        // The target locations were added without a new layout number.
        let targets = MemoryLocation::Target0.versions();
        let version = match layout {
            0 if bits >> 6 == 0 => first,
            1 if bits >> 8 == 0 && !self.version.is_some_and(|version| targets.contains(version)) => second,
            1 if bits >> 12 == 0 => targets.first,
            2 if bits >> 12 == 0 => third,
            _ => {
                return Err(unsupported!(
                    "attribute `memory` has unknown locations: encoding {layout}, bits {bits:#x}"
                ));
            }
        };
        ids.require(version);
        let (known, lacking): (Vec<MemoryLocation>, Vec<_>) =
            MemoryLocation::ALL.iter().partition(|location| location.versions().contains(version));
        let access = |index: usize| irgraft_ir::MemoryAccess::ALL[(bits >> (2 * index) & 3) as usize];
        let effects = (0..known.len()).fold(MemoryEffects(0), |all, index| all.with(known[index], access(index)));
        Ok(lacking.iter().fold(effects, |all, &location| all.with(location, effects.at(MemoryLocation::Other))))
    }
}

fn read_string(context: &Context, fields: &mut Fields<'_>) -> Result<StringId> {
    let len = fields
        .0
        .iter()
        .position(|&word| word == 0)
        .ok_or_else(|| malformed!("a string attribute has no null terminator"))?;
    let text: Vec<u8> = fields.take(len as u64 + 1)?[..len].iter().map(|&word| word as u8).collect();
    Ok(context.intern_string(text))
}

/// Reads the lower and upper bounds of a range of integers of type `ty`.
pub(super) fn range(context: &Context, ty: Type, fields: &mut Fields<'_>) -> Result<[Const; 2]> {
    if context.int_bits(ty) <= Some(64) {
        return Ok([context.int(ty, fields.signed()?), context.int(ty, fields.signed()?)]);
    }
    let counts = fields.next()?;
    Ok([fields.take(counts & 0xffff_ffff)?, fields.take(counts >> 32)?].map(|words| wide_int(context, ty, words)))
}

/// Decodes an integer from its sign-rotated `words`, least significant first.
pub(super) fn wide_int(context: &Context, ty: Type, words: &[u64]) -> Const {
    match *words {
        [word] => context.int_from_words(ty, &[restore_sign(word) as u64], false),
        _ => {
            context.int_from_words(ty, &words.iter().map(|&word| restore_sign(word) as u64).collect::<Vec<_>>(), false)
        }
    }
}
