//! Prints a tree as text, with box-drawing guides.

use std::fmt::{self, Display, Formatter};

use super::names::{FAINT, paint};

/// Indentation starts again after this many levels, so that the size of a deep tree stays linear.
const MAX_INDENT_LEVELS: usize = 32;

#[derive(Default)]
pub struct TreeWriter {
    /// For each level down to the last line, whether more siblings follow.
    open: Vec<bool>,
}

impl TreeWriter {
    /// Writes the next line in preorder. The children of the root are at `depth` 0.
    pub fn write_line(
        &mut self,
        out: &mut Formatter<'_>,
        depth: usize,
        is_last: bool,
        text: impl Display,
    ) -> fmt::Result {
        self.open.resize(depth, false);
        let hidden = depth - depth % MAX_INDENT_LEVELS;
        let guides = fmt::from_fn(|out| {
            if hidden > 0 {
                write!(out, "+{hidden} ")?;
            }
            self.open[hidden..].iter().try_for_each(|&open| out.write_str(if open { "│  " } else { "   " }))?;
            out.write_str(if is_last { "└─ " } else { "├─ " })
        });
        paint(FAINT, guides).fmt(out)?;
        text.fmt(out)?;
        self.open.push(!is_last);
        out.write_str("\n")
    }
}

/// Pairs each of `items` with whether it is the last.
pub fn with_is_last<T>(items: &[T]) -> impl Iterator<Item = (&T, bool)> {
    items.iter().zip((0..items.len()).rev().map(|following| following == 0))
}
