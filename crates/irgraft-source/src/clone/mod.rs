//! Clones a statement: finds it, checks preconditions, renames, formats the copy, and validates the result.

mod formatting;
mod preconditions;
mod rename;
mod statement;
mod tree;
mod validate;

use crate::parsed::ParsedFile;
use crate::{Edit, Error, LineColumn, Position, Rejection, Source, SourceLocation};
use statement::Statements;
use std::ops::Range;

impl Source {
    /// Inserts a copy of the outermost statement that starts at `at`, directly after that statement.
    ///
    /// With `to`, the copy goes before the statement or closing brace there instead, and each name and jump in it must
    /// keep its target. Labels and declarations in the copy get fresh names, an unbraced body gets braces, and a
    /// leading `case` is not copied.
    ///
    /// # Errors
    /// Fails if the file does not compile, or for one of the reasons in [`Rejection`].
    pub fn clone_statement(&self, at: LineColumn, to: Option<LineColumn>) -> Result<Edit<'_>, Error> {
        let unit = self.parse()?;
        let parsed = ParsedFile::new_checked(self, &unit)?;
        let at = resolve_position(&parsed, at)?;
        let to = to.map(|to| resolve_position(&parsed, to)).transpose()?;
        let ranges: Vec<_> = std::iter::once(at.clone()).chain(to.clone()).collect();
        let statements = Statements::new(&parsed, &ranges);

        let original = statements.find_original(&at)?;
        let destination = to.map(|to| statements.find_destination(&to)).transpose()?;
        let destination_offset = destination.as_ref().map_or(original.range.end, |destination| destination.range.start);
        preconditions::check_preconditions(&statements, &original, destination_offset)?;
        let renaming = rename::plan_renaming(&statements, &original)?;
        let copy = renaming.suffixes.apply(&self.text()[original.range.clone()]);
        let layout = formatting::insert_copy(&statements, &original, destination.as_ref(), &copy);

        let result = layout.insertions.apply_to_source(self);
        validate::CloneValidator { before: &statements, original: &original, renaming: &renaming, layout: &layout }
            .validate(&ParsedFile::new(&result, &result.parse()?), &ranges)?;
        Ok(Edit { original: self, result, renames: renaming.renames })
    }
}

fn resolve_position(parsed: &ParsedFile, at: LineColumn) -> Result<Range<usize>, Error> {
    parsed.lines.range(at).ok_or_else(|| Error::Rejected {
        location: SourceLocation {
            path: parsed.source.path().to_owned(),
            position: Position { line: at.line, column: at.column.unwrap_or(1) },
        },
        reason: Box::new(Rejection::NoStatement { nearest: Vec::new() }),
    })
}
