//! A picture of a struct's bytes: a letter for each member, and a dot for padding.

use std::io::{self, Write};

use clap::builder::styling::{AnsiColor, Style};
use irgraft::analysis::{LayoutId, Layouts};

use crate::commands::inspect::style;

const ROW_BYTES: u64 = 32;
const GROUP_BYTES: u64 = 8;
const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const COLOURS: [AnsiColor; 5] =
    [AnsiColor::Cyan, AnsiColor::Green, AnsiColor::Yellow, AnsiColor::Blue, AnsiColor::Magenta];

/// Returns the letter and the colour of the member at `position`.
pub fn member_key(position: usize) -> (char, Style) {
    (LETTERS[position % LETTERS.len()].into(), style(COLOURS[position % COLOURS.len()].on_default()))
}

pub fn padding_style() -> Style {
    style(AnsiColor::Red.on_default().bold())
}

/// Writes the byte map of the struct `id`. Rows inside a long member or hole are omitted after the first.
pub fn write_byte_map(out: &mut dyn Write, layouts: &Layouts<'_>, id: LayoutId) -> io::Result<()> {
    let size = layouts[id].size;
    let members = layouts[id].members().iter().enumerate();
    let data_members: Vec<_> =
        members.filter(|(_, own)| own.size > 0 && !layouts.is_padding(own.layout, 0..own.size)).collect();
    let following = |byte| data_members.partition_point(|(_, member)| member.offset <= byte);
    let mut row = 0;
    while row < size {
        let (end, mut current) = (size.min(row.saturating_add(ROW_BYTES)), Style::new());
        let mut line = String::new();
        for byte in row..end {
            let owner = data_members[..following(byte)].last().filter(|(_, member)| byte < member.end());
            let (sign, colour) = match owner {
                _ if layouts.is_padding(id, byte..byte + 1) => ('.', padding_style()),
                Some(&(position, _)) => member_key(position),
                None => ('#', Style::new()),
            };
            line.extend(byte.is_multiple_of(GROUP_BYTES).then_some(' '));
            if colour != current {
                line += &format!("{current:#}{colour}");
                current = colour;
            }
            line.push(sign);
        }
        writeln!(out, "{row:>10} {line}{current:#}")?;
        let next = following(row);
        let own_end = data_members[..next].last().map(|(_, member)| member.end()).filter(|&own_end| own_end > row);
        let boundary = own_end.unwrap_or(size).min(data_members.get(next).map_or(size, |(_, member)| member.offset));
        let resume = (boundary - 1) / ROW_BYTES * ROW_BYTES;
        row = if resume > end.saturating_add(ROW_BYTES) {
            writeln!(out, "{:>10}", "...")?;
            resume
        } else {
            end
        };
    }
    Ok(())
}
