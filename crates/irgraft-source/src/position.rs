//! Lines and columns. Both count from 1, and a column counts bytes, as in clang's messages.

use std::fmt;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::PathBuf;
use std::str::FromStr;

/// A line and a column.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct Position {
    /// The one-based line number. `#line` has no effect on it.
    pub line: usize,
    /// The one-based byte index in the line. A byte-order mark does not count.
    pub column: usize,
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}

/// A position in a file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SourceLocation {
    /// The path of the file.
    pub path: PathBuf,
    /// The position in the file.
    pub position: Position,
}

impl fmt::Display for SourceLocation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.path.display(), self.position)
    }
}

/// A line and an optional column that select a statement. It parses from `LINE[:COLUMN]`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LineColumn {
    /// The one-based line number.
    pub line: usize,
    /// The one-based byte index in the line. `None` selects the first statement that starts on the line.
    pub column: Option<usize>,
}

impl From<Position> for LineColumn {
    fn from(position: Position) -> Self {
        LineColumn { line: position.line, column: Some(position.column) }
    }
}

/// The error for a string that is not `LINE[:COLUMN]`.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("expected LINE or LINE:COLUMN, both counted from 1")]
#[non_exhaustive]
pub struct ParseLineColumnError;

impl FromStr for LineColumn {
    type Err = ParseLineColumnError;

    fn from_str(text: &str) -> Result<Self, ParseLineColumnError> {
        let number = |text: &str| text.trim().parse().map(NonZeroUsize::get).map_err(|_| ParseLineColumnError);
        Ok(match text.split_once(':') {
            Some((line, column)) => LineColumn { line: number(line)?, column: Some(number(column)?) },
            None => LineColumn { line: number(text)?, column: None },
        })
    }
}

/// The start offset of each line of a text. A line ends in LF, CRLF or CR.
pub(crate) struct LineIndex<'t> {
    text: &'t [u8],
    starts: Vec<usize>,
}

impl<'t> LineIndex<'t> {
    pub fn new(text: &'t [u8]) -> Self {
        const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";
        let first = if text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
        let ends = memchr::memchr2_iter(b'\n', b'\r', text).filter(|&end| !text[end..].starts_with(b"\r\n"));
        LineIndex { text, starts: std::iter::once(first).chain(ends.map(|end| end + 1)).collect() }
    }

    fn index(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start <= offset).saturating_sub(1)
    }

    pub fn position(&self, offset: usize) -> Position {
        let index = self.index(offset);
        Position { line: index + 1, column: offset.saturating_sub(self.starts[index]) + 1 }
    }

    /// Returns the byte range that `at` selects: a whole line or one byte. Returns `None` if it is out of range.
    pub fn range(&self, at: LineColumn) -> Option<Range<usize>> {
        let start = *self.starts.get(at.line.checked_sub(1)?)?;
        let end = self.starts.get(at.line).copied().unwrap_or(self.text.len());
        match at.column {
            None => Some(start..end),
            Some(column) => (start..end).nth(column.checked_sub(1)?).map(|offset| offset..offset + 1),
        }
    }

    pub fn start(&self, offset: usize) -> usize {
        self.starts[self.index(offset)]
    }

    /// Returns the indentation of the line that contains `offset`.
    pub fn indent(&self, offset: usize) -> &'t [u8] {
        let line = &self.text[self.start(offset)..];
        &line[..line.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count()]
    }

    /// Returns the terminator of the line that contains `offset`, or of the previous line if it has none.
    pub fn newline(&self, offset: usize) -> &'static [u8] {
        let next = self.starts[(self.index(offset) + 1).min(self.starts.len() - 1)];
        match self.text[..next] {
            [.., b'\r', b'\n'] => b"\r\n",
            [.., b'\r'] => b"\r",
            _ => b"\n",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn line_index_handles_every_terminator_and_a_byte_order_mark() {
        let lines = LineIndex::new(b"\xEF\xBB\xBFa\r\nb\rc\n\td");
        let positions = [3, 6, 8, 11].map(|offset| lines.position(offset).to_string());
        assert_eq!(positions, ["1:1", "2:1", "3:1", "4:2"]);
        assert_eq!([3, 6, 8, 11].map(|offset| lines.newline(offset)), [&b"\r\n"[..], b"\r", b"\n", b"\n"]);
        assert_eq!(lines.range("4:2".parse().unwrap()), Some(11..12));
        assert_eq!(lines.range("4:3".parse().unwrap()), None);
        assert_eq!(lines.range("5".parse().unwrap()), None);
    }

    #[test]
    fn line_column_rejects_zero_and_malformed_text() {
        for text in ["0", "1:0", "", "3:", "a", "1:2:3", "-1"] {
            assert_eq!(text.parse::<LineColumn>(), Err(ParseLineColumnError), "{text}");
        }
    }
}
