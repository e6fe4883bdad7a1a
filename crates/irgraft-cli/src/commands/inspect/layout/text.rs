//! Layouts as text.

use std::io::{self, Write};
use std::ops::Range;

use clap::builder::styling::Style;
use irgraft::analysis::{LayoutId, LayoutKind, Layouts, Member, MemberKind, NamedLayout, Region};
use irgraft::passes::pluralize;

use super::{map, member_name};
use crate::commands::inspect::style;

/// The maximum depth of nested members, and the row count after which no more are shown.
const MAX_DEPTH: usize = 8;
const MAX_ROW_COUNT: usize = 1000;
/// The maximum number of padding regions that are listed.
const MAX_REGION_COUNT: usize = 12;

fn format_bytes(count: u64) -> String {
    format!("{count} byte{}", if count == 1 { "" } else { "s" })
}

pub fn write_summary(out: &mut dyn Write, layouts: &Layouts<'_>, records: &[NamedLayout]) -> io::Result<()> {
    let bold = style(Style::new().bold());
    writeln!(out, "{bold}   padding       size  reordered  type{bold:#}")?;
    for record in records {
        let layout = &layouts[record.layout];
        let smaller = layouts.smaller_order(record.layout).map(|smaller| smaller.size.to_string()).unwrap_or_default();
        writeln!(out, "{:>10} {:>10} {smaller:>10}  {}", layout.padding, layout.size, record.name)?;
    }
    write_totals(out, layouts, records)
}

fn write_totals(out: &mut dyn Write, layouts: &Layouts<'_>, records: &[NamedLayout]) -> io::Result<()> {
    let padded = records.iter().filter(|record| layouts[record.layout].padding > 0).count();
    let source = match records.first() {
        Some(first) if !layouts[first.layout].is_from_debug_info() => {
            ", from IR types (`-g` adds names, bit-fields and unions)"
        }
        _ => "",
    };
    writeln!(out, "{}, {padded} with padding{source}", pluralize(records.len(), "type"))
}

pub fn write_details(
    out: &mut dyn Write,
    layouts: &Layouts<'_>,
    records: &[NamedLayout],
    nested: bool,
) -> io::Result<()> {
    for (index, record) in records.iter().enumerate() {
        if index > 0 {
            writeln!(out)?;
        }
        write_record(out, layouts, record, nested)?;
    }
    if nested { Ok(()) } else { writeln!(out).and_then(|()| write_totals(out, layouts, records)) }
}

fn write_record(out: &mut dyn Write, layouts: &Layouts<'_>, record: &NamedLayout, nested: bool) -> io::Result<()> {
    let (id, layout) = (record.layout, &layouts[record.layout]);
    let (bold, dim) = (style(Style::new().bold()), style(Style::new().dimmed()));
    let padding = match layout.padding {
        0 => "no padding".to_owned(),
        count => format!("{} of padding ({:.0}%)", format_bytes(count), count as f64 * 100.0 / layout.size as f64),
    };
    writeln!(
        out,
        "{bold}{}{bold:#}: {}, aligned to {}, {padding}",
        record.name,
        format_bytes(layout.size),
        layout.align
    )?;
    if layout.members().is_empty() {
        return Ok(());
    }
    let mut table = Table { layouts, whole: id, rows: Vec::new(), nested };
    table.add_members(id, 0, 0);
    let width = table.rows.iter().map(|row| row.name.chars().count()).max().unwrap_or(0).clamp(6, 40);
    writeln!(out, "{dim}    offset     size  align     {:width$}  type{dim:#}", "member")?;
    for Row { offset, size, align, key: (sign, colour), name, ty } in &table.rows {
        let line = format!("{offset:>10} {size:>8} {align:>6}  {colour}{sign}  {name:width$}  {colour:#}{ty}");
        writeln!(out, "{}", line.trim_end())?;
    }
    if matches!(layout.kind, LayoutKind::Struct(_)) {
        writeln!(out)?;
        map::write_byte_map(out, layouts, id)?;
    }
    if layout.padding > 0 {
        let mut regions = layouts.padding(id).map(|region| describe_region(&region));
        let shown: Vec<_> = regions.by_ref().take(MAX_REGION_COUNT).collect();
        writeln!(out, "\n  padding: {}{}", shown.join(", "), if regions.next().is_some() { ", and more" } else { "" })?;
    }
    if let Some(smaller) = layouts.smaller_order(id) {
        let names = smaller.order.iter().map(|&position| member_name(layouts, &layout.members()[position], position));
        let (order, saved) = (names.collect::<Vec<_>>().join(", "), layout.size - smaller.size);
        writeln!(out, "  {bold}{}{bold:#}, {saved} fewer, in the order: {order}", format_bytes(smaller.size))?;
    }
    Ok(())
}

/// Formats `region` as in `1-3 (4 times, every 8)`.
fn describe_region(region: &Region) -> String {
    let (first, last) = (region.bytes.start, region.bytes.end - 1);
    let repeats =
        region.repeats.iter().rev().map(|repeat| format!(" ({} times, every {})", repeat.count, repeat.stride));
    let run = if first == last { first.to_string() } else { format!("{first}-{last}") };
    run + &repeats.collect::<String>()
}

#[derive(Default)]
struct Row {
    offset: String,
    size: String,
    align: String,
    key: (char, Style),
    name: String,
    ty: String,
}

struct Table<'a, 'm> {
    layouts: &'a Layouts<'m>,
    /// The outermost type of the table.
    whole: LayoutId,
    rows: Vec<Row>,
    nested: bool,
}

/// Formats `bits` as `bytes:bits`.
fn format_bits(bits: u64) -> String {
    format!("{}:{}", bits / 8, bits % 8)
}

impl Table<'_, '_> {
    /// Adds the members and the holes of a struct that starts at `base`.
    fn add_members(&mut self, id: LayoutId, base: u64, depth: usize) {
        let (layouts, members) = (self.layouts, self.layouts[id].members());
        let mut holes = layouts.holes(id).into_iter().peekable();
        for (position, member) in members.iter().enumerate() {
            while let Some(hole) = holes.next_if(|hole| hole.start < member.offset) {
                self.add_gap(base, hole, "hole", depth);
            }
            self.add_member(member, position, base, depth);
            if let (Some(bits), LayoutKind::Struct(_)) = (&member.bits, &layouts[id].kind) {
                let next = members.get(position + 1).and_then(|next| next.bits.as_ref()).map(|next| next.start);
                let end = next.filter(|&next| next / 8 <= member.end()).unwrap_or(member.end() * 8);
                if end > bits.end {
                    let (offset, size) =
                        (format_bits(base.saturating_mul(8).saturating_add(bits.end)), format_bits(end - bits.end));
                    self.rows.push(Row {
                        offset,
                        size,
                        key: (' ', map::padding_style()),
                        ..gap_row("unused bits", depth)
                    });
                }
            }
            let inner = layouts.element(member.layout);
            if self.nested
                && depth < MAX_DEPTH
                && self.rows.len() < MAX_ROW_COUNT
                && member.kind != MemberKind::VirtualBase
            {
                self.add_members(inner, base.saturating_add(member.offset), depth + 1);
            }
        }
        // The tail padding of a base, or of a union's member, may contain other members.
        for hole in holes {
            let is_reused =
                !layouts.is_padding(self.whole, base.saturating_add(hole.start)..base.saturating_add(hole.end));
            let label = if is_reused { "tail, shared" } else { "tail padding" };
            self.add_gap(base, hole, label, depth);
        }
    }

    fn add_gap(&mut self, base: u64, hole: Range<u64>, label: &str, depth: usize) {
        let (offset, size) = (base.saturating_add(hole.start).to_string(), (hole.end - hole.start).to_string());
        self.rows.push(Row { offset, size, ..gap_row(label, depth) });
    }

    fn add_member(&mut self, member: &Member<'_>, position: usize, base: u64, depth: usize) {
        let layouts = self.layouts;
        let (offset, size) = match (&member.bits, member.kind) {
            (_, MemberKind::VirtualBase) => ("?".to_owned(), layouts[member.layout].size.to_string()),
            (Some(bits), _) => {
                (format_bits(base.saturating_mul(8).saturating_add(bits.start)), format_bits(bits.end - bits.start))
            }
            (None, _) => (base.saturating_add(member.offset).to_string(), member.size.to_string()),
        };
        let name = match member.kind {
            MemberKind::Base => "(base)".to_owned(),
            MemberKind::VirtualBase => "(virtual base)".to_owned(),
            _ => member_name(layouts, member, position),
        };
        let mut ty = layouts.declared_type(member);
        if let (inside @ 1.., false) = (layouts[member.layout].padding, self.nested) {
            ty += &format!(", with {} of padding", format_bytes(inside));
        }
        let key = if depth == 0 { map::member_key(position) } else { (' ', Style::new()) };
        self.rows.push(Row { offset, size, align: member.align.to_string(), key, name: indented(&name, depth), ty });
    }
}

fn indented(name: &str, depth: usize) -> String {
    "  ".repeat(depth) + name
}

fn gap_row(label: &str, depth: usize) -> Row {
    Row { key: ('.', map::padding_style()), name: indented(&format!("({label})"), depth), ..Row::default() }
}
