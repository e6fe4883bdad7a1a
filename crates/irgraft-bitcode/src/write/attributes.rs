//! Writes the attribute group block and the attribute list block.

use irgraft_ir::{AttrArgKind, AttrSet, Attribute, LlvmVersion, MemoryEffects, MemoryLocation, StringId};

use super::Result;
use super::constants::push_range;
use super::uses::Numbering;
use super::value_enumerator::ValueEnumerator;
use crate::codes::attribute::*;
use crate::codes::block;
use crate::codes::encoding;
use crate::stream::{BitWriter, rotate_sign};

pub(super) fn write(enumerator: &ValueEnumerator<'_>, out: &mut BitWriter) -> Result<()> {
    let (mut groups, mut lists, mut words) = (Numbering::default(), BitWriter::new(2), Vec::new());
    for &list in &enumerator.uses.attributes {
        let sets = enumerator.attr_sets(list).iter().zip(0u32..).filter(|(set, _)| **set != AttrSet::EMPTY);
        words.clear();
        words.extend(sets.map(|(&set, position)| groups.add((position, set)) + 1));
        lists.record(LIST, &words);
    }

    let open = out.enter(block::ATTRIBUTE_GROUPS, 2);
    for (&(position, set), id) in groups.in_order().iter().zip(1..) {
        words.clear();
        // Index -1 is the function, and index 0 is its return value.
        words.extend([id, position.wrapping_sub(1).into()]);
        enumerator
            .attributes(set)
            .iter()
            .try_for_each(|attribute| push_attribute(enumerator, attribute, &mut words))?;
        out.record(GROUP, &words);
    }
    out.exit(open);

    let open = out.enter(block::ATTRIBUTE_LISTS, 2);
    out.append(&lists);
    out.exit(open);
    Ok(())
}

fn push_attribute(enumerator: &ValueEnumerator<'_>, attribute: &Attribute, words: &mut Vec<u64>) -> Result<()> {
    let takes_argument = |kind| Attribute::Int(kind, 1).versions().contains(enumerator.version);
    match *attribute {
        Attribute::Flag(kind) if kind.arg_kind() == AttrArgKind::OptionalInt && takes_argument(kind) => {
            words.extend([INT, kind.code(), u64::MAX]);
        }
        Attribute::Flag(kind) => words.extend([FLAG, kind.code()]),
        Attribute::Int(kind, number) => match kind.arg_kind() {
            AttrArgKind::UwTable if !takes_argument(kind) => words.extend([FLAG, kind.code()]),
            AttrArgKind::Memory => {
                words.extend([INT, kind.code(), encode_memory_effects(MemoryEffects(number), enumerator.version)])
            }
            _ => words.extend([INT, kind.code(), number]),
        },
        Attribute::Type(kind, ty) => words.extend([TYPE, kind.code(), enumerator.type_id(ty)]),
        Attribute::Range(kind, low, high) => {
            words.extend([RANGE, kind.code()]);
            push_range(enumerator, [low, high], words);
        }
        Attribute::Ranges(kind, ref ranges) => {
            words.extend([RANGES, kind.code(), ranges.len() as u64, 64]);
            words.extend(ranges.iter().flat_map(|&(start, end)| [start, end].map(rotate_sign)));
        }
        Attribute::String(key, value) => {
            let parts: &[StringId] = if value == StringId::EMPTY { &[key] } else { &[key, value] };
            words.push(if parts.len() == 1 { KEY } else { KEY_VALUE });
            for text in parts.iter().map(|&part| enumerator.text(part)) {
                if text.contains(&0) {
                    return Err(unencodable!(
                        "bitcode cannot encode the zero byte in attribute {:?}",
                        enumerator.text(key)
                    ));
                }
                words.extend(text.iter().map(|&byte| u64::from(byte)).chain([0]));
            }
        }
        Attribute::UnknownCode(code, None) => words.extend([FLAG, code]),
        Attribute::UnknownCode(code, Some(number)) => words.extend([INT, code, number]),
        Attribute::UnknownWord(word) => {
            return Err(unencodable!(
                "attribute `{}` has no known bitcode encoding; write text instead",
                enumerator.text(word)
            ));
        }
        _ => return Err(unencodable!("bitcode cannot encode attribute {attribute:?}")),
    }
    Ok(())
}

/// Encodes `effects` as two bits for each location that `version` has, below the encoding version.
fn encode_memory_effects(effects: MemoryEffects, version: LlvmVersion) -> u64 {
    let version = version.max(MemoryLocation::Other.versions().first);
    let known = MemoryLocation::ALL.iter().filter(|location| location.versions().contains(version));
    let layout = encoding::MEMORY_LAYOUTS.iter().rposition(|layout| layout.contains(version)).unwrap_or(0) as u64;
    known.rfold(0, |bits, &location| bits << 2 | effects.at(location).code()) | layout << MEMORY_VERSION_SHIFT
}
