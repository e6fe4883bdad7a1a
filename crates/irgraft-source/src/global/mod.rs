//! Adds a declaration to a file or a function.

mod declaration_syntax;
mod insertion_point;
mod names;

use crate::clang::Cursor;
use crate::edit::Insertions;
use crate::parsed::ParsedFile;
use crate::position::LineIndex;
use crate::{Edit, Error, Rejection, Source};
use bstr::ByteSlice;
use clang_sys::*;
use insertion_point::InsertionPoint;
use std::ops::Range;

/// The insertion point of a new declaration. A function name may be qualified, and may include parameter types to
/// select an overload, as in `Shape::area(int) const`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Placement<'a> {
    /// At the end of the file.
    #[default]
    End,
    /// At file scope, above the named function and its comment, or above the enclosing namespace or class.
    Before(&'a str),
    /// At the start of the named function's body, as a local.
    In(&'a str),
}

impl Source {
    /// Inserts `declaration`, such as `int (*handlers[4])(void)` or `int a = 0`, at `placement`. Its `;` is optional.
    ///
    /// # Errors
    /// Fails if the result does not compile, or if a declared name is already a macro, is declared at file or namespace
    /// scope, or would replace a symbol of the C library. The name of a local must also be unused in its function.
    pub fn add_global(&self, declaration: &str, placement: Placement) -> Result<Edit<'_>, Error> {
        let point = match placement {
            Placement::End => InsertionPoint::at_end(self.text()),
            Placement::Before(function) => {
                InsertionPoint::before_function(&ParsedFile::new_checked(self, &self.parse()?)?, function)?
            }
            Placement::In(function) => {
                InsertionPoint::in_function(&ParsedFile::new_checked(self, &self.parse()?)?, function)?
            }
        };
        let lines = LineIndex::new(self.text());
        let reject = |reason| Error::Rejected {
            location: crate::SourceLocation { path: self.path().to_owned(), position: lines.position(point.offset) },
            reason: Box::new(reason),
        };
        let text = declaration_syntax::terminate_declaration(declaration, self.path())?
            .map_err(|cause| reject(reject_declaration(declaration, cause)))?;
        let text = bstr::join(lines.newline(point.offset), text.as_bytes().lines());

        let mut insertions = Insertions::default();
        insertions.push(point.offset, &[&point.before]);
        let range = insertions.push(point.offset, &[&text]);
        insertions.push(point.offset, &[&point.after]);
        let result = insertions.apply_to_source(self);

        let unit = result.parse()?;
        let addition =
            Addition { parsed: ParsedFile::new(&result, &unit), range, insertions: &insertions, lines: &lines };
        if let Err(reason) = addition.validate(declaration, placement) {
            // An insertion at the end has not parsed the original, whose own errors take precedence.
            if placement == Placement::End {
                ParsedFile::new_checked(self, &self.parse()?)?;
            }
            return Err(reject(reason));
        }
        if let Some(error) = addition.parsed.find_strict_error(self, addition.list_inserted(placement))? {
            return Err(reject(Rejection::WouldNotCompile { message: error.message }));
        }
        Ok(Edit { original: self, result, renames: Vec::new() })
    }
}

fn reject_declaration(declaration: &str, cause: &'static str) -> Rejection {
    Rejection::NotADeclaration { text: declaration.to_owned(), cause }
}

/// A file with a declaration added.
struct Addition<'u> {
    parsed: ParsedFile<'u>,
    /// The byte range of the declaration.
    range: Range<usize>,
    insertions: &'u Insertions,
    /// The lines of the original, to which messages refer.
    lines: &'u LineIndex<'u>,
}

impl<'u> Addition<'u> {
    fn find_function(&self, placement: Placement) -> Option<Cursor<'u>> {
        let Placement::In(name) = placement else { return None };
        self.parsed.find_function(name).ok()
    }

    /// Returns the outermost declarations and statements that the inserted text produces.
    fn list_inserted(&self, placement: Placement) -> Vec<Cursor<'u>> {
        let mut siblings = match self.find_function(placement).and_then(insertion_point::find_body) {
            Some(body) => body.children(),
            None => insertion_point::list_file_scope(&self.parsed),
        };
        siblings.retain(|&cursor| self.is_inserted(cursor));
        siblings
    }

    fn validate(&self, declaration: &str, placement: Placement) -> Result<(), Rejection> {
        let (function, added) = (self.find_function(placement), self.list_inserted(placement));
        let declared = names::list_declared(&added);

        // A name conflict explains most compile errors better than clang's message does.
        self.check_names(&declared, function)?;
        if let Some(error) = self.parsed.first_error() {
            return Err(Rejection::WouldNotCompile { message: error.message });
        }
        let is_inside = |span: Range<usize>| self.range.start <= span.start && span.end <= self.range.end;
        if added.iter().any(|cursor| !cursor.is_declaration() && cursor.kind() != CXCursor_DeclStmt) {
            Err(reject_declaration(declaration, "it contains a statement"))
        } else if declared.is_empty() {
            Err(reject_declaration(declaration, "it declares no name in that scope"))
        } else if !added.iter().all(|&cursor| self.parsed.span(cursor).is_some_and(is_inside)) {
            Err(reject_declaration(declaration, "it would merge with the surrounding code"))
        } else {
            Ok(())
        }
    }

    fn is_inserted(&self, cursor: Cursor) -> bool {
        cursor.location().offset().is_some_and(|offset| self.range.contains(&offset))
    }
}
