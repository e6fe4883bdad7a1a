//! Chooses the offset at which a declaration is inserted.

use crate::Error;
use crate::clang::Cursor;
use crate::parsed::ParsedFile;
use crate::position::LineIndex;
use crate::tokens::{Token, TokenRole, Tokens};
use clang_sys::*;
use std::ops::Range;

/// An offset, and the whitespace to insert before and after the declaration.
pub(super) struct InsertionPoint {
    pub offset: usize,
    pub before: Vec<u8>,
    pub after: Vec<u8>,
}

impl InsertionPoint {
    pub fn at_end(text: &[u8]) -> InsertionPoint {
        let (lines, offset) = (LineIndex::new(text), text.len());
        let is_open = lines.start(offset) < offset;
        // A backslash joins the next line to a comment or macro, so it is given an empty one.
        let is_continued = matches!(text.trim_ascii_end(), [.., b'\\'] | [.., b'?', b'?', b'/']);
        let newline = lines.newline(offset);
        InsertionPoint {
            offset,
            before: newline.repeat(usize::from(is_open) + usize::from(is_continued)),
            after: newline.into(),
        }
    }

    pub fn before_function(parsed: &ParsedFile, name: &str) -> Result<InsertionPoint, Error> {
        let missing = || parsed.not_found("function", name);
        let function = parsed.find_function(name)?;
        let name_offset = function.location().offset().ok_or_else(missing)?;
        let head_end = find_body(function).and_then(|body| parsed.span(body)).map_or(name_offset, |body| body.start);
        let spans: Vec<_> = list_file_scope(parsed).into_iter().filter_map(|cursor| parsed.span(cursor)).collect();
        let own = spans.iter().filter(|span| span.contains(&name_offset)).map(|span| span.start).min();
        let own = own.ok_or_else(missing)?;
        // Back over declarations that share text with it, as in `struct a {...} x, f(void);`.
        let start = spans.iter().rev().fold(own, |start, span| if span.contains(&start) { span.start } else { start });
        let previous = spans.iter().rfind(|span| span.end <= start).cloned().unwrap_or(0..0);
        let tokens = Tokens::new(parsed.unit, parsed.text(), previous.start..head_end + 1);

        let head = include_specifiers(parsed, &tokens, start, previous.end)..head_end;
        let start = hoist_above_conditionals(&tokens, head, previous.end).unwrap_or(start);
        let start = include_comment(parsed, &tokens, tokens.include_pragmas(start));
        let newline = parsed.lines.newline(start);
        let (indent, line_start) = (parsed.lines.indent(start), parsed.lines.start(start));
        Ok(if tokens.starts_line(start) && line_start + indent.len() == start {
            InsertionPoint { offset: line_start, before: indent.into(), after: newline.into() }
        } else {
            InsertionPoint { offset: start, before: Vec::new(), after: newline.into() }
        })
    }

    pub fn in_function(parsed: &ParsedFile, name: &str) -> Result<InsertionPoint, Error> {
        let body = find_body(parsed.find_function(name)?).and_then(|body| parsed.span(body));
        let body = body.ok_or_else(|| parsed.not_found("function definition", name))?;
        if let Some(rejection) = parsed.reject_macro(body.start) {
            return Err(rejection);
        }
        let tokens = Tokens::new(parsed.unit, parsed.text(), body.clone());
        let mut opening = tokens.code_after(body.start).map_or(body.start, |brace| brace.range.end);
        // Local labels must come first in their block.
        while tokens.code_after(opening).is_some_and(|token| token.text == b"__label__")
            && let Some(semicolon) = tokens.after(opening).find(|token| token.text == b";")
        {
            opening = semicolon.range.end;
        }
        let first = tokens.code_after(opening).map_or(opening, |token| token.range.start);
        let (newline, indent) = (parsed.lines.newline(opening), parsed.lines.indent(first));
        Ok(match tokens.end_of_line(opening) {
            Some(offset) => {
                let deeper: &[u8] = if first + 1 == body.end { b"  " } else { b"" };
                InsertionPoint { offset, before: [newline, indent, deeper].concat(), after: Vec::new() }
            }
            None => InsertionPoint { offset: opening, before: b" ".into(), after: Vec::new() },
        })
    }
}

/// Returns the outermost block of `function`.
pub(super) fn find_body(function: Cursor<'_>) -> Option<Cursor<'_>> {
    let is_block = |cursor: &Cursor| cursor.kind() == CXCursor_CompoundStmt;
    function.children().into_iter().rev().find_map(|child| match child.kind() {
        CXCursor_CompoundStmt => Some(child),
        // A function try block, or a coroutine.
        CXCursor_CXXTryStmt | CXCursor_UnexposedStmt => child.children().into_iter().find(is_block),
        _ => None,
    })
}

/// Returns the main file's declarations at file scope, including those inside `extern "C"`.
pub(super) fn list_file_scope<'u>(parsed: &ParsedFile<'u>) -> Vec<Cursor<'u>> {
    let mut worklist: Vec<_> = parsed.declarations.iter().rev().copied().collect();
    let mut declarations = Vec::new();
    while let Some(cursor) = worklist.pop() {
        if cursor.is_linkage_block() {
            worklist.extend(cursor.children().into_iter().rev());
        } else {
            declarations.push(cursor);
        }
    }
    declarations
}

/// Extends `start` backward over the parts of a declaration that its extent omits: attributes, `extern "C"`, macros
/// that expand to nothing, and specifiers that the preprocessor skips.
fn include_specifiers(parsed: &ParsedFile, tokens: &Tokens, mut start: usize, limit: usize) -> usize {
    for token in tokens.before(start).take_while(|token| token.range.start >= limit) {
        let expansion = parsed.expansion_at(token.range.start);
        match token.role {
            TokenRole::Comment => {}
            TokenRole::Directive if tokens.directive_at(token.range.start).is_some_and(|d| d.is_conditional()) => {}
            TokenRole::Directive => break,
            _ if expansion.is_none() && matches!(token.text, b";" | b"{" | b"}") => break,
            _ => start = token.range.start,
        }
    }
    start
}

/// Moves the start of the function header `head` above each `#if` that contains only a part of it.
fn hoist_above_conditionals(tokens: &Tokens, head: Range<usize>, limit: usize) -> Option<usize> {
    let is_enclosed =
        |start| tokens.unbalanced(&(start..head.end)).iter().all(|unmatched| unmatched.name().starts_with("if"));
    let above = tokens.directives(&(limit..head.start)).iter().rev().map(|directive| directive.range.start);
    std::iter::once(head.start).chain(above).find(|&start| is_enclosed(start))
}

/// Extends `start` backward over the adjacent comment.
fn include_comment(parsed: &ParsedFile, tokens: &Tokens, mut start: usize) -> usize {
    let line = |offset| parsed.lines.position(offset).line;
    let is_whole_line = |token: &&Token| token.role == TokenRole::Comment && token.starts_line;
    while let Some(comment) = tokens.before(start).next().filter(is_whole_line)
        && line(comment.range.end) + 1 >= line(start)
    {
        start = comment.range.start;
    }
    start
}
