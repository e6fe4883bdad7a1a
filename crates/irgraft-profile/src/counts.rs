//! Reads the tables that `count-calls` writes.

use std::io::BufRead;

use bstr::ByteSlice;

use crate::Error;

const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

/// One row of a table.
pub(crate) struct Row<'a> {
    pub calls: u64,
    pub name: &'a [u8],
    /// The file of a local function whose name is ambiguous, and otherwise empty.
    pub file: &'a [u8],
}

fn is_heading(line: &[u8]) -> bool {
    let line = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line);
    line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).eq([&b"calls"[..], b"function"])
}

/// Returns whether `prefix`, the first bytes of a file, starts a table of `count-calls`.
pub fn is_count_table(prefix: &[u8]) -> bool {
    ByteSlice::lines(prefix).next().is_some_and(is_heading)
}

fn parse_row(line: &[u8]) -> Option<Row<'_>> {
    let (calls, text) = line.split_at(line.iter().position(u8::is_ascii_whitespace)?);
    let text = text.trim_ascii_start();
    let (name, file) = text.strip_suffix(b")").and_then(|text| text.split_once_str("  (")).unwrap_or((text, b""));
    Some(Row { calls: calls.to_str().ok()?.parse().ok()?, name, file })
}

/// Passes each row of the tables in `reader` to `on_row`. Returns whether the last line is complete.
pub(crate) fn read_rows(mut reader: impl BufRead, mut on_row: impl FnMut(Row<'_>)) -> Result<bool, Error> {
    let (mut buffer, mut offset) = (Vec::new(), 0);
    for line_number in 1_u64.. {
        buffer.clear();
        if reader.read_until(b'\n', &mut buffer)? == 0 {
            break;
        }
        let (line, is_complete) = (buffer.trim_ascii(), buffer.ends_with(b"\n"));
        match parse_row(line) {
            Some(row) => on_row(row),
            None if line.is_empty() || is_heading(line) || !is_complete => {}
            None => return Err(Error::malformed(offset, format!("expected a count and a name on line {line_number}"))),
        }
        if !is_complete {
            return Ok(false);
        }
        offset += buffer.len() as u64;
    }
    Ok(true)
}
