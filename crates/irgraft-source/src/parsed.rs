//! A parsed file: its declarations, its macro expansions, and the mapping from clang's locations to byte offsets.

use crate::clang::{ClangError, Cursor, Location, Unit};
use crate::flags::{ParseMode, remove_rejected_options};
use crate::position::LineIndex;
use crate::{Diagnostic, Error, Rejection, Source, SourceLocation};
use clang_sys::*;
use std::ops::Range;

fn is_unknown_argument(error: &ClangError<'_>) -> bool {
    error.message.starts_with("unknown argument")
}

impl Source {
    pub(crate) fn parse(&self) -> Result<Unit, Error> {
        self.parse_in_mode(ParseMode::Fast)
    }

    fn parse_in_mode(&self, mode: ParseMode) -> Result<Unit, Error> {
        let path = std::path::absolute(self.path()).map_err(|cause| Error::Read { path: self.path().into(), cause })?;
        let flags = self.flags().for_libclang(mode);
        let result = Unit::parse(&path, self.text(), &flags);
        let is_clean = |result: &Result<Unit, Error>| {
            result.as_ref().is_ok_and(|unit| unit.errors().all(|error| is_unknown_argument(&error)))
        };
        // An empty file separates errors in the flags from errors in the code.
        let accepts = |flags: &[String]| is_clean(&Unit::parse(&path, b"", flags));
        if !self.flags().are_from_database() || is_clean(&result) || accepts(&flags) {
            return result;
        }
        Unit::parse(&path, self.text(), &remove_rejected_options(&flags, accepts))
    }

    /// Returns the first error of a [strict](ParseMode::Strict) parse.
    fn parse_strictly(&self) -> Result<Option<CompileError>, Error> {
        let unit = self.parse_in_mode(ParseMode::Strict)?;
        let error = ParsedFile::new(self, &unit).first_error();
        Ok(error.map(|error| CompileError { offset: error.location.offset(), message: error.message }))
    }
}
/// An error that outlives its translation unit.
pub(crate) struct CompileError {
    /// The offset in the main file, or `None` if the error is elsewhere.
    pub offset: Option<usize>,
    pub message: String,
}

pub(crate) struct ParsedFile<'u> {
    pub source: &'u Source,
    pub unit: &'u Unit,
    pub lines: LineIndex<'u>,
    /// The top-level declarations of the main file.
    pub declarations: Vec<Cursor<'u>>,
    /// Every macro definition in the translation unit.
    pub macros: Vec<Cursor<'u>>,
    /// The outermost macro expansions in the file, in order.
    expansions: Vec<Range<usize>>,
}

impl<'u> ParsedFile<'u> {
    /// Fails if the file does not compile.
    pub fn new_checked(source: &'u Source, unit: &'u Unit) -> Result<Self, Error> {
        let parsed = ParsedFile::new(source, unit);
        match parsed.first_error() {
            None => Ok(parsed),
            Some(ClangError { location, message }) => {
                Err(Error::DoesNotCompile(Diagnostic { location: parsed.locate(location), message }))
            }
        }
    }

    pub fn new(source: &'u Source, unit: &'u Unit) -> Self {
        let (mut declarations, mut macros, mut expansions) = (Vec::new(), Vec::new(), Vec::new());
        for cursor in unit.root().children() {
            match cursor.kind() {
                CXCursor_MacroDefinition => macros.push(cursor),

                CXCursor_MacroExpansion => {
                    let (start, end) = cursor.extent();
                    expansions.extend(start.offset().and_then(|start| Some(start..end.offset()?)));
                }
                CXCursor_InclusionDirective => {}
                _ if cursor.location().offset().is_none() => {}
                _ => declarations.push(cursor),
            }
        }
        expansions.sort_by_key(|expansion| expansion.start);
        expansions.dedup_by(|inner, outer| inner.start < outer.end);
        ParsedFile { source, unit, lines: LineIndex::new(source.text()), declarations, macros, expansions }
    }

    pub fn text(&self) -> &'u [u8] {
        self.source.text()
    }

    pub fn first_error(&self) -> Option<ClangError<'u>> {
        let foreign_flag = |error: &ClangError| self.source.flags().are_from_database() && is_unknown_argument(error);
        self.unit.errors().find(|error| !foreign_flag(error))
    }

    /// Returns an error that an edit of `original` introduced into this file, and that only a strict parse reports.
    ///
    /// The file is parsed again only if it uses OpenMP, or if `edited_nodes` contain an attribute such as
    /// `[[fallthrough]]`, whose position is checked on the control-flow graph.
    pub fn find_strict_error(
        &self,
        original: &Source,
        edited_nodes: Vec<Cursor<'u>>,
    ) -> Result<Option<CompileError>, Error> {
        let is_attribute_statement = |(cursor, _): (Cursor, usize)| {
            cursor.kind() == CXCursor_UnexposedStmt
                && cursor.children().iter().any(|child| child.kind() == CXCursor_NullStmt)
        };
        if !self.source.flags().enables_openmp() && !Cursor::walk(edited_nodes).any(is_attribute_statement) {
            return Ok(None);
        }
        let Some(error) = self.source.parse_strictly()? else { return Ok(None) };
        // Clang may reject OpenMP that the project's own compiler accepts.
        Ok(original.parse_strictly()?.is_none_or(|existing| existing.message != error.message).then_some(error))
    }

    pub fn is_cpp(&self) -> bool {
        let mut predefined =
            self.macros.iter().take_while(|definition| definition.location().to_source_location().is_none());
        predefined.any(|definition| definition.has_name(|name| name == b"__cplusplus"))
    }

    /// Returns the macro expansion that contains the byte at `offset`.
    pub fn expansion_at(&self, offset: usize) -> Option<Range<usize>> {
        let index = self.expansions.partition_point(|expansion| expansion.end <= offset);
        self.expansions.get(index).filter(|expansion| expansion.start <= offset).cloned()
    }

    /// Returns the byte range of `cursor`, widened to whole macro expansions. That of a statement may lack its `;`.
    pub fn span(&self, cursor: Cursor) -> Option<Range<usize>> {
        let (start, end) = cursor.extent();
        let (first, mut last) = (start.offset()?, end.offset()?);
        // An extent that ends in a macro's argument seems to end where the macro begins.
        if !end.is_plain_text() {
            last = self.expansion_at(last).map_or(last, |expansion| expansion.end);
        }
        Some(first..last.max(first))
    }

    pub fn location_at(&self, offset: usize) -> SourceLocation {
        SourceLocation { path: self.source.path().to_owned(), position: self.lines.position(offset) }
    }

    pub fn locate(&self, location: Location) -> Option<SourceLocation> {
        location.offset().map(|offset| self.location_at(offset)).or_else(|| location.to_source_location())
    }

    pub fn reject(&self, offset: usize, reason: Rejection) -> Error {
        Error::Rejected { location: self.location_at(offset), reason: Box::new(reason) }
    }

    /// Returns the error for an edit inside the macro expansion at `offset`, if there is one.
    pub fn reject_macro(&self, offset: usize) -> Option<Error> {
        let start = self.expansion_at(offset)?.start;
        Some(self.reject(start, Rejection::PartOfMacro { name: self.word_at(start) }))
    }

    /// Returns the identifier that starts at `offset`.
    pub fn word_at(&self, offset: usize) -> String {
        let rest = &self.text()[offset..];
        String::from_utf8_lossy(&rest[..rest.iter().take_while(|&&byte| is_word_byte(byte)).count()]).into_owned()
    }

    /// Returns the declarations of the main file, with each namespace and class replaced by its members.
    pub fn list_members(&self) -> Vec<Cursor<'u>> {
        let mut worklist: Vec<_> = self.declarations.iter().rev().copied().collect();
        let mut members = Vec::new();
        while let Some(cursor) = worklist.pop() {
            if cursor.has_members() {
                worklist.extend(cursor.children().into_iter().rev());
            } else if cursor.is_declaration() && cursor.location().offset().is_some() {
                members.push(cursor);
            }
        }
        members
    }

    /// Returns the main file's functions named `name`: their definitions if any, or else their first declarations.
    pub fn find_functions(&self, name: &str) -> Result<Vec<Cursor<'u>>, Error> {
        let mut functions = self.list_members();
        functions.retain(|cursor| cursor.is_function());
        let mut functions = find_best_matches(functions, name);
        if functions.iter().any(|function| function.is_definition()) {
            functions.retain(|function| function.is_definition());
        }
        functions.dedup_by_key(|function| function.first_declaration());
        if functions.is_empty() { Err(self.not_found("function", name)) } else { Ok(functions) }
    }

    pub fn find_function(&self, name: &str) -> Result<Cursor<'u>, Error> {
        match &self.find_functions(name)?[..] {
            [function] => Ok(*function),
            several => Err(Error::Ambiguous {
                path: self.source.path().to_owned(),
                name: name.to_owned(),
                choices: several.iter().map(|&function| full_signature(function)).collect(),
            }),
        }
    }

    pub fn not_found(&self, kind: &'static str, name: &str) -> Error {
        Error::NotFound { path: self.source.path().to_owned(), kind, name: name.to_owned() }
    }
}

pub(crate) fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..)
}

/// Qualifies `name` with the namespaces, classes and function that enclose `cursor`.
pub(crate) fn qualify_name(cursor: Cursor, name: String) -> String {
    let scopes = cursor.scopes().map(Cursor::name).filter(|scope| !scope.is_empty());
    scopes.fold(name, |name, scope| format!("{scope}::{name}"))
}

/// Returns the signature that distinguishes `function` from its overloads, such as `Shape::area(int) const`.
fn full_signature(function: Cursor) -> String {
    let ty = function.ty().map(|ty| ty.spelling()).unwrap_or_default();
    let after_parameters = ty.rsplit(')').next().filter(|_| function.kind() == CXCursor_CXXMethod);
    qualify_name(function, function.signature()) + after_parameters.unwrap_or_default()
}

/// Returns the declarations whose qualified name or signature equals `expected`, or else ends with it.
pub(crate) fn find_best_matches<'u>(mut declarations: Vec<Cursor<'u>>, expected: &str) -> Vec<Cursor<'u>> {
    let normalize = |text: &str| format!("::{}", text.trim_start_matches("::").replace(' ', ""));
    let pattern = normalize(expected);
    let spelling = |cursor: Cursor| match cursor.is_function() && expected.replace("operator()", "").contains('(') {
        true => normalize(&full_signature(cursor)),
        false => normalize(&qualify_name(cursor, cursor.name())),
    };
    declarations.retain(|&cursor| spelling(cursor).ends_with(&pattern));
    if expected.starts_with("::") || declarations.iter().any(|&cursor| spelling(cursor) == pattern) {
        declarations.retain(|&cursor| spelling(cursor) == pattern);
    }
    declarations
}
