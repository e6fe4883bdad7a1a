//! Layouts as JSON.

use std::ops::Range;

use irgraft::analysis::{LayoutKind, Layouts, MemberKind, NamedLayout, Region};
use serde::Serialize;

use super::member_name;

/// The maximum number of leaves, and of padding regions, for one type. Nesting can make them exponentially many.
const MAX_LISTED_COUNT: usize = 10_000;

#[derive(Serialize)]
pub struct Types<'a> {
    types: Vec<Record<'a>>,
}

#[derive(Serialize)]
struct Record<'a> {
    name: &'a str,
    kind: &'static str,
    source: &'static str,
    size: u64,
    align: u64,
    padding_bytes: u64,
    fields: Vec<Field>,
    holes: Vec<Bytes>,
    padding: Vec<Bytes>,
    #[serde(skip_serializing_if = "Option::is_none")]
    leaves: Option<Vec<Field>>,
    truncated: bool,
    smaller: Option<Smaller>,
}

#[derive(Serialize)]
struct Field {
    name: String,
    #[serde(rename = "type")]
    ty: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    role: Option<&'static str>,
    #[serde(flatten)]
    bytes: Bytes,
    align: u64,
    #[serde(flatten)]
    bits: Option<Bits>,
}

#[derive(Serialize)]
struct Bytes {
    offset: u64,
    size: u64,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    repeats: Vec<Repeat>,
}

#[derive(Serialize)]
struct Repeat {
    stride: u64,
    count: u64,
}

#[derive(Serialize)]
struct Bits {
    bit_offset: u64,
    bit_size: u64,
}

#[derive(Serialize)]
struct Smaller {
    size: u64,
    order: Vec<String>,
}

impl From<Range<u64>> for Bytes {
    fn from(bytes: Range<u64>) -> Self {
        Self { offset: bytes.start, size: bytes.end - bytes.start, repeats: Vec::new() }
    }
}

impl From<Region> for Bytes {
    fn from(region: Region) -> Self {
        let repeats = region.repeats.iter().map(|repeat| Repeat { stride: repeat.stride, count: repeat.count });
        Self { repeats: repeats.collect(), ..region.bytes.into() }
    }
}

impl From<Range<u64>> for Bits {
    fn from(bits: Range<u64>) -> Self {
        Self { bit_offset: bits.start % 8, bit_size: bits.end - bits.start }
    }
}

pub fn build_listing<'a>(layouts: &Layouts<'_>, records: &'a [NamedLayout], with_leaves: bool) -> Types<'a> {
    Types { types: records.iter().map(|named| build_record(layouts, named, with_leaves)).collect() }
}

fn build_record<'a>(layouts: &Layouts<'_>, named: &'a NamedLayout, with_leaves: bool) -> Record<'a> {
    let (id, layout) = (named.layout, &layouts[named.layout]);
    let name = |position: usize| member_name(layouts, &layout.members()[position], position);
    let fields = layout.members().iter().enumerate().map(|(position, member)| Field {
        name: name(position),
        ty: layouts.declared_type(member),
        role: Some(match member.kind {
            MemberKind::Base => "base",
            MemberKind::VirtualBase => "virtual-base",
            MemberKind::Artificial => "artificial",
            _ => "field",
        }),
        bytes: (member.offset..member.end()).into(),
        align: member.align,
        bits: member.bits.clone().map(Bits::from),
    });
    let mut all_padding = layouts.padding(id).map(Bytes::from);
    let mut all_leaves = layouts.leaves(id).map(|leaf| Field {
        name: leaf.path,
        ty: layouts.type_name(leaf.layout),
        role: None,
        bytes: leaf.region.into(),
        align: leaf.align,
        bits: leaf.bits.map(Bits::from),
    });
    Record {
        name: &named.name,
        kind: if matches!(layout.kind, LayoutKind::Union(_)) { "union" } else { "struct" },
        source: if layout.is_from_debug_info() { "debug-info" } else { "ir" },
        size: layout.size,
        align: layout.align,
        padding_bytes: layout.padding,
        fields: fields.collect(),
        holes: layouts.holes(id).into_iter().map(Bytes::from).collect(),
        padding: all_padding.by_ref().take(MAX_LISTED_COUNT).collect(),
        leaves: with_leaves.then(|| all_leaves.by_ref().take(MAX_LISTED_COUNT).collect()),
        truncated: all_padding.next().is_some() || (with_leaves && all_leaves.next().is_some()),
        smaller: (layouts.smaller_order(id))
            .map(|smaller| Smaller { size: smaller.size, order: smaller.order.into_iter().map(name).collect() }),
    }
}
