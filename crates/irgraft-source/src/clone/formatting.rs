//! Formats a copy like the surrounding code: on its own line if its neighbour is, or else on the same line.

use super::statement::{Statement, Statements};
use crate::edit::Insertions;
use std::ops::Range;

pub(super) struct FormattedCopy {
    pub insertions: Insertions,
    /// The byte range of the copy in the result.
    pub copy: Range<usize>,
}

/// Inserts `copy` before `destination`, or after `original` if there is no destination.
pub(super) fn insert_copy(
    statements: &Statements,
    original: &Statement,
    destination: Option<&Statement>,
    copy: &[u8],
) -> FormattedCopy {
    let Statements { parsed, tree, tokens, .. } = statements;
    let neighbour = destination.unwrap_or(original);
    let Range { start, end } = neighbour.range;
    let newline = parsed.lines.newline(start);
    let line_at = |offset| [newline, parsed.lines.indent(offset)].concat();
    let code_start =
        |statement: &Statement| tokens.code_after(statement.range.start).map_or(start, |token| token.range.start);
    let line_end = tokens.end_of_line(end).filter(|_| tokens.starts_line(start));
    let has_own_line = if destination.is_some() && neighbour.body_of.is_none() {
        tokens.starts_line(start)
    } else {
        line_end.is_some()
    };
    // A pragma must begin its line.
    let has_pragma = |statement: &Statement| tokens.directive_at(statement.range.start).is_some();
    let separator_before = |statement: &Statement, otherwise: &[u8]| match has_pragma(statement) {
        true => line_at(statement.range.start),
        false => otherwise.to_vec(),
    };
    let separator = if has_own_line { line_at(code_start(neighbour)) } else { b" ".to_vec() };

    let mut insertions = Insertions::default();
    if neighbour.body_of.is_some() {
        let head_end = tokens.code_before(start).map_or(start, |token| token.range.end);
        if has_own_line && tokens.directives(&(head_end..start)).is_empty() {
            insertions.push(head_end, &[b" {"]);
        } else {
            insertions.push(start, &[b"{", &separator_before(neighbour, &separator)]);
        }
    }
    let after = line_end.unwrap_or(end);
    let copy = if destination.is_none() {
        insertions.push(after, &[&separator_before(original, &separator)]);
        insertions.push(after, &[copy])
    } else if start == end && has_own_line {
        // Above a closing brace, in line with the block's last statement.
        let last = tree.children(neighbour.node).last().and_then(|last| tree[last].start());
        let indent = last
            .map_or_else(|| [parsed.lines.indent(start), b"  "].concat(), |last| parsed.lines.indent(last).to_vec());
        let line_start = parsed.lines.start(start);
        insertions.push(line_start, &[&indent]);
        let copy = insertions.push(line_start, &[copy]);
        insertions.push(line_start, &[newline]);
        copy
    } else {
        if has_pragma(original) && !has_own_line {
            insertions.push(start, &[newline]);
        }
        let copy = insertions.push(start, &[copy]);
        insertions.push(start, &[&separator_before(neighbour, &separator)]);
        copy
    };
    if let Some(owner) = neighbour.body_of {
        let outer = line_at(tree[owner].start().unwrap_or(start));
        insertions.push(after, &[if has_own_line { &outer } else { b" " }, b"}"]);
    }
    FormattedCopy { insertions, copy }
}
