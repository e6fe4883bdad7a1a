//! The raw tokens of a range of a file, including comments, directives and code that the preprocessor skips.

use crate::clang::{RawToken, Unit};
use bstr::ByteSlice;
use clang_sys::*;
use std::ops::Range;

/// The first words of the pragmas that apply to the statement or function after them.
const BINDING_PRAGMAS: &[&str] =
    &["clang loop", "unroll", "nounroll", "unroll_and_jam", "GCC unroll", "GCC nounroll", "GCC ivdep", "omp", "acc"];
/// The exceptions, which are standalone directives.
const STANDALONE_PRAGMAS: &[&str] =
    &["omp barrier", "omp flush", "omp taskwait", "omp taskyield", "omp threadprivate", "omp end", "acc wait"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TokenRole {
    Code,
    /// Code that the preprocessor skips.
    Skipped,
    Directive,
    Comment,
}

pub(crate) struct Token<'t> {
    pub range: Range<usize>,
    /// The spelling, with a digraph replaced by the bracket or `#` that it represents.
    pub text: &'t [u8],
    pub role: TokenRole,
    pub is_identifier: bool,
    /// Whether nothing comes before it on its line, once continued lines are joined.
    pub starts_line: bool,
}

pub(crate) struct Directive {
    pub range: Range<usize>,
    /// The tokens after the `#`.
    pub words: Vec<String>,
    pub is_skipped: bool,
}

impl Directive {
    pub fn name(&self) -> &str {
        self.words.first().map_or("", String::as_str)
    }

    pub fn is_conditional(&self) -> bool {
        self.name().starts_with("if") || self.name().starts_with("el") || self.name() == "endif"
    }

    fn binds_to_next(&self) -> bool {
        let begins = |words: &&str| words.split(' ').eq(self.words[1..].iter().take(words.split(' ').count()));
        self.name() == "pragma" && BINDING_PRAGMAS.iter().any(begins) && !STANDALONE_PRAGMAS.iter().any(begins)
    }
}

pub(crate) struct Tokens<'t> {
    tokens: Vec<Token<'t>>,
    directives: Vec<Directive>,
}

impl<'t> Tokens<'t> {
    /// `window` must start at a token outside any directive, or at the start of the file.
    pub fn new(unit: &Unit, file: &'t [u8], window: Range<usize>) -> Self {
        let skipped = unit.skipped_ranges();
        let is_skipped = |offset| {
            skipped.get(skipped.partition_point(|range| range.end <= offset)).is_some_and(|range| range.start <= offset)
        };
        let (mut tokens, mut directives) = (Vec::<Token>::new(), Vec::<Directive>::new());
        let (mut in_directive, mut line_is_blank) = (false, true);
        for RawToken { mut range, kind } in unit.tokens(window) {
            range.start += leading_continuations(&file[range.clone()]);
            let starts_line = tokens.last().is_none_or(|last| ends_line(&file[last.range.end..range.start]));
            if starts_line {
                (in_directive, line_is_blank) = (false, true);
            }
            let text = replace_digraph(&file[range.clone()]);
            let role = if kind == CXToken_Comment {
                TokenRole::Comment
            } else if std::mem::take(&mut line_is_blank) && text == b"#" {
                in_directive = true;
                directives.push(Directive { range: range.clone(), words: vec![], is_skipped: is_skipped(range.start) });
                TokenRole::Directive
            } else if in_directive && let Some(directive) = directives.last_mut() {
                directive.words.push(text.to_str_lossy().into_owned());
                directive.range.end = range.end;
                TokenRole::Directive
            } else if is_skipped(range.start) {
                TokenRole::Skipped
            } else {
                TokenRole::Code
            };
            tokens.push(Token { range, text, role, is_identifier: kind == CXToken_Identifier, starts_line });
        }
        Tokens { tokens, directives }
    }

    fn index(&self, offset: usize) -> usize {
        self.tokens.partition_point(|token| token.range.start < offset)
    }

    /// Returns the tokens that start in `range`.
    pub fn within(&self, range: &Range<usize>) -> &[Token<'t>] {
        &self.tokens[self.index(range.start)..self.index(range.end.max(range.start))]
    }

    /// Returns the tokens that start at or after `offset`.
    pub fn after(&self, offset: usize) -> impl Iterator<Item = &Token<'t>> {
        self.tokens[self.index(offset)..].iter()
    }

    /// Returns the tokens that start before `offset`, nearest first.
    pub fn before(&self, offset: usize) -> impl Iterator<Item = &Token<'t>> {
        self.tokens[..self.index(offset)].iter().rev()
    }

    pub fn code_after(&self, offset: usize) -> Option<&Token<'t>> {
        self.after(offset).find(|token| token.role == TokenRole::Code)
    }

    pub fn code_before(&self, offset: usize) -> Option<&Token<'t>> {
        self.before(offset).find(|token| token.role == TokenRole::Code)
    }

    pub fn starts_line(&self, offset: usize) -> bool {
        self.after(offset).next().is_some_and(|token| token.starts_line)
    }

    /// Returns the end of the line's last token, if only comments follow `offset` on that line.
    pub fn end_of_line(&self, offset: usize) -> Option<usize> {
        let mut rest = self.after(offset).take_while(|token| !token.starts_line);
        rest.try_fold(offset, |_, token| (token.role == TokenRole::Comment).then_some(token.range.end))
    }

    /// Returns the directives that start in `range`.
    pub fn directives(&self, range: &Range<usize>) -> &[Directive] {
        let index = |offset| self.directives.partition_point(|directive| directive.range.start < offset);
        &self.directives[index(range.start)..index(range.end.max(range.start))]
    }

    pub fn directive_at(&self, offset: usize) -> Option<&Directive> {
        self.directives(&(0..offset + 1)).last().filter(|directive| directive.range.contains(&offset))
    }

    /// Extends `start` backward over the pragmas that apply to the code there.
    pub fn include_pragmas(&self, start: usize) -> usize {
        let mut start = self.directive_at(start).map_or(start, |directive| directive.range.start);
        while let Some(token) = self.before(start).find(|token| token.role != TokenRole::Comment)
            && let Some(pragma) = self.directive_at(token.range.start).filter(|pragma| pragma.binds_to_next())
        {
            start = pragma.range.start;
        }
        start
    }

    /// Returns the unmatched conditional directives in `range`: first each `#else` or `#endif` whose `#if` precedes
    /// `range`, then each `#if` that is not closed in it.
    pub fn unbalanced(&self, range: &Range<usize>) -> Vec<&Directive> {
        let (mut unmatched, mut open) = (Vec::new(), Vec::new());
        for directive in self.directives(range).iter().filter(|directive| directive.is_conditional()) {
            match directive.name() {
                name if name.starts_with("if") => open.push(directive),
                _ if open.is_empty() => unmatched.push(directive),
                "endif" => drop(open.pop()),
                _ => {}
            }
        }
        unmatched.extend(open);
        unmatched
    }
}

/// Whether the space between two tokens has a line end that no backslash continues.
fn ends_line(gap: &[u8]) -> bool {
    let mut continued = false;
    for (index, &byte) in gap.iter().enumerate() {
        match byte {
            b'\\' => continued = true,
            b'\r' if gap.get(index + 1) == Some(&b'\n') => {}
            b'\r' | b'\n' if !std::mem::take(&mut continued) => return true,
            _ => {}
        }
    }
    false
}

/// Returns the length of the line continuations that clang includes at the start of `token`.
fn leading_continuations(token: &[u8]) -> usize {
    let mut rest = token;
    while let [b'\\', next, ..] = rest
        && next.is_ascii_whitespace()
    {
        rest = rest[1..].trim_ascii_start();
    }
    token.len() - rest.len()
}

fn replace_digraph(text: &[u8]) -> &[u8] {
    match text {
        b"<%" => b"{",
        b"%>" => b"}",
        b"<:" => b"[",
        b":>" => b"]",
        b"%:" => b"#",
        _ => text,
    }
}
