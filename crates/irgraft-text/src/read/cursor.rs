//! The lexer, which works directly on bytes. Between calls a cursor points to the first byte of a token.

use std::borrow::Cow;
use std::ops::Range;

use bstr::ByteSlice;
use irgraft_ir::quoted_name;

use super::error::{Diagnostic, Failure, Result};

const TRIVIA: u8 = 1;
/// Part of a keyword.
const WORD: u8 = 2;
/// Part of a name or a label.
const NAME: u8 = 4;

static CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut byte = 0;
    while byte < 128 {
        classes[byte as usize] = match byte {
            b' ' | b'\t' | b'\n' | b'\r' | b';' | b'/' => TRIVIA,
            b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' => WORD | NAME,
            b'-' | b'$' | b'.' => NAME,
            _ => 0,
        };
        byte += 1u8;
    }
    classes
};

#[inline(always)]
fn is(class: u8, byte: u8) -> bool {
    CLASSES[usize::from(byte)] & class != 0
}

/// The identifier after `%`, `@` or `$`, or a label. `%0` and `%"0"` are different names.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Name<'s> {
    Number(u32),
    Text(Cow<'s, [u8]>),
}

impl Name<'_> {
    /// Returns the text of the name, which is empty for a number.
    pub fn text(&self) -> &[u8] {
        match self {
            Self::Number(_) => b"",
            Self::Text(text) => text,
        }
    }

    pub fn to_string_with_sigil(&self, sigil: char) -> String {
        match self {
            Self::Number(number) => format!("{sigil}{number}"),
            Self::Text(text) => quoted_name(sigil, text),
        }
    }
}

/// Decodes the escapes `\\` and `\XX`. Any other backslash is literal.
fn unescape(mut raw: &[u8]) -> Vec<u8> {
    let digit = |byte: &u8| char::from(*byte).to_digit(16);
    let mut text = Vec::with_capacity(raw.len());
    while let Some((&first, rest)) = raw.split_first() {
        let (byte, rest) = match (first, rest) {
            (b'\\', [b'\\', rest @ ..]) => (b'\\', rest),
            (b'\\', [high, low, rest @ ..]) if let (Some(high), Some(low)) = (digit(high), digit(low)) => {
                ((high << 4 | low) as u8, rest)
            }
            _ => (first, rest),
        };
        text.push(byte);
        raw = rest;
    }
    text
}

#[derive(Clone, Copy)]
pub struct Cursor<'s> {
    /// The source, truncated at the end of the cursor's range.
    text: &'s [u8],
    pub at: usize,
    /// The whole source, for diagnostics.
    pub source: &'s [u8],
}

impl<'s> Cursor<'s> {
    pub fn new(source: &'s [u8], range: Range<usize>) -> Self {
        let mut cursor = Self { text: &source[..range.end], at: range.start, source };
        cursor.advance(0);
        cursor
    }

    #[inline(always)]
    pub fn byte_at(&self, offset: usize) -> u8 {
        self.text.get(self.at + offset).copied().unwrap_or(0)
    }

    #[inline(always)]
    pub fn peek(&self) -> u8 {
        self.byte_at(0)
    }

    #[inline(always)]
    pub fn rest(&self) -> &'s [u8] {
        &self.text[self.at..]
    }

    pub fn is_done(&self) -> bool {
        self.at >= self.text.len()
    }

    /// Skips `len` bytes, and then whitespace and comments.
    #[inline(always)]
    pub fn advance(&mut self, len: usize) {
        self.at += len;
        self.at += usize::from(self.peek() == b' ');
        if is(TRIVIA, self.peek()) {
            self.skip_trivia();
        }
    }

    #[inline(never)]
    fn skip_trivia(&mut self) {
        let mut rest = self.rest();
        // The end of a line as LLVM prints it.
        if let [b'\n', b' ', b' ', next @ ..] | [b'\n', b'\n', next @ ..] | [b'\n', next @ ..] = rest {
            rest = next;
            if !next.first().is_some_and(|&byte| is(TRIVIA, byte)) {
                self.at = self.text.len() - rest.len();
                return;
            }
        }
        loop {
            rest = match rest {
                // The padding before the comment on a block, eight bytes at once.
                [b' ', ..] if let Some(&word) = rest.first_chunk() => {
                    &rest[(u64::from_le_bytes(word) ^ 0x2020_2020_2020_2020).trailing_zeros() as usize / 8..]
                }
                [b' ' | b'\t' | b'\n' | b'\r', rest @ ..] => rest,
                [b';', ..] => &rest[memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())..],
                [b'/', b'*', rest @ ..] if let Some(end) = rest.find("*/") => &rest[end + 2..],
                _ => break,
            };
        }
        self.at = self.text.len() - rest.len();
    }

    #[inline(always)]
    pub fn eat(&mut self, punctuation: u8) -> bool {
        let found = self.peek() == punctuation;
        if found {
            self.advance(1);
        }
        found
    }

    #[inline(always)]
    pub fn expect(&mut self, punctuation: u8) -> Result<()> {
        if self.eat(punctuation) { Ok(()) } else { Err(self.expected_punctuation(punctuation)) }
    }

    /// Consumes `text` if it is next. `text` must not end in a letter or digit.
    #[inline(always)]
    pub fn eat_text(&mut self, text: &str) -> bool {
        let found = self.rest().starts_with(text.as_bytes());
        if found {
            self.advance(text.len());
        }
        found
    }

    #[inline(always)]
    pub fn at_keyword(&self, keyword: &str) -> bool {
        self.rest().starts_with(keyword.as_bytes()) && !is(WORD, self.byte_at(keyword.len()))
    }

    #[inline(always)]
    pub fn eat_keyword(&mut self, keyword: &str) -> bool {
        let found = self.at_keyword(keyword);
        if found {
            self.advance(keyword.len());
        }
        found
    }

    #[inline(always)]
    pub fn expect_keyword(&mut self, keyword: &str) -> Result<()> {
        if self.eat_keyword(keyword) { Ok(()) } else { Err(self.expected(&format!("`{keyword}`"))) }
    }

    #[inline(always)]
    fn peek_class_run(&self, offset: usize, class: u8) -> &'s [u8] {
        let rest = self.text.get(self.at + offset..).unwrap_or_default();
        &rest[..rest.iter().position(|&byte| !is(class, byte)).unwrap_or(rest.len())]
    }

    /// Returns the letters, digits and underscores at the cursor, possibly none.
    #[inline(always)]
    pub fn peek_word(&self) -> &'s [u8] {
        self.peek_class_run(0, WORD)
    }

    /// Returns the unquoted name that starts `offset` bytes after the cursor.
    #[inline(always)]
    pub fn peek_name(&self, offset: usize) -> &'s [u8] {
        self.peek_class_run(offset, NAME)
    }

    /// Consumes the next word if `lookup` returns `Some` for it.
    #[inline(always)]
    pub fn eat_word_in<T>(&mut self, lookup: impl FnOnce(&'s [u8]) -> Option<T>) -> Option<T> {
        let word = self.peek_word();
        lookup(word).inspect(|_| self.advance(word.len()))
    }

    #[inline(always)]
    pub fn expect_word_in<T>(&mut self, what: &str, lookup: impl FnOnce(&'s [u8]) -> Option<T>) -> Result<T> {
        self.eat_word_in(lookup).ok_or_else(|| self.expected(what))
    }

    /// Returns the decimal number that starts `offset` bytes after the cursor and its end offset, if it fits in a `u64`.
    #[inline(always)]
    pub fn peek_digits(&self, offset: usize) -> Option<(u64, usize)> {
        let Some(&bytes) = self.text.get(self.at + offset..).and_then(<[u8]>::first_chunk) else {
            return self.peek_digits_bytewise(offset);
        };
        // Eight bytes at once, with no branch on the number's length.
        let digits = u64::from_le_bytes(bytes) ^ 0x3030_3030_3030_3030;
        let others = (digits.wrapping_add(0x7676_7676_7676_7676) | digits) & 0x8080_8080_8080_8080;
        let len = others.trailing_zeros() as usize / 8;
        if !(1..8).contains(&len) {
            return self.peek_digits_bytewise(offset);
        }
        let pairs = (digits << (64 - 8 * len)).wrapping_mul(10 << 8 | 1) >> 8 & 0x00ff_00ff_00ff_00ff;
        let quads = pairs.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_ffff_0000_ffff;
        Some((quads.wrapping_mul(10_000 << 32 | 1) >> 32, offset + len))
    }

    #[inline(never)]
    fn peek_digits_bytewise(&self, offset: usize) -> Option<(u64, usize)> {
        let (mut number, mut end) = (0u64, offset);
        while self.byte_at(end).is_ascii_digit() {
            number = number.checked_mul(10)?.checked_add(u64::from(self.byte_at(end) - b'0'))?;
            end += 1;
        }
        (end > offset).then_some((number, end))
    }

    /// Consumes `sigil` and the number directly after it, such as `%7` or `!7`, if they are next.
    #[inline(always)]
    pub fn eat_number_after(&mut self, sigil: u8) -> Option<u32> {
        if self.peek() != sigil {
            return None;
        }
        let (number, end) = self.peek_digits(1)?;
        let number = u32::try_from(number).ok()?;
        self.advance(end);
        Some(number)
    }

    /// Parses a number from 0 to `max`.
    #[inline(always)]
    pub fn parse_unsigned(&mut self, max: u64) -> Result<u64> {
        match self.peek_digits(0) {
            Some((number, end)) if number <= max => {
                self.advance(end);
                Ok(number)
            }
            _ => self.parse_hex_unsigned(max),
        }
    }

    #[cold]
    fn parse_hex_unsigned(&mut self, max: u64) -> Result<u64> {
        let hex = |word: &[u8]| u64::from_str_radix(word.strip_prefix(b"u0x")?.to_str().ok()?, 16).ok();
        let number = self.eat_word_in(|word| hex(word).filter(|&number| number <= max));
        number.ok_or_else(|| self.expected(&format!("a number from 0 to {max}")))
    }

    #[inline]
    pub fn parse_u32(&mut self) -> Result<u32> {
        self.parse_unsigned(u32::MAX.into()).map(|number| number as u32)
    }

    #[inline]
    pub fn parse_i64(&mut self) -> Result<i64> {
        let negative = self.peek() == b'-';
        let signed = |(magnitude, end)| {
            Some((if negative { 0i64.checked_sub_unsigned(magnitude)? } else { i64::try_from(magnitude).ok()? }, end))
        };
        let Some((number, end)) = self.peek_digits(negative.into()).and_then(signed) else {
            return Err(self.expected("a signed 64-bit number"));
        };
        self.advance(end);
        Ok(number)
    }

    #[inline]
    pub fn parse_string(&mut self) -> Result<Cow<'s, [u8]>> {
        let [b'"', rest @ ..] = self.rest() else { return Err(self.expected("a string")) };
        if let Some(len) = memchr::memchr2(b'"', b'\\', rest).filter(|&len| rest[len] == b'"') {
            self.advance(len + 2);
            return Ok(Cow::Borrowed(&rest[..len]));
        }
        let len = rest.find_byte(b'"');
        let len = len.ok_or_else(|| self.fail(self.at, "unterminated string", "missing closing `\"`"))?;
        self.advance(len + 2);
        Ok(Cow::Owned(unescape(&rest[..len])))
    }

    /// Parses `sigil` and the name after it.
    #[inline]
    pub fn parse_name(&mut self, sigil: u8) -> Result<Name<'s>> {
        let start = self.at;
        match (self.peek() == sigil).then(|| self.byte_at(1)) {
            Some(b'0'..=b'9') if let Some(number) = self.eat_number_after(sigil) => Ok(Name::Number(number)),
            Some(b'"') => {
                self.at += 1;
                self.parse_quoted_name(start)
            }
            Some(first) if is(NAME, first) && !first.is_ascii_digit() => {
                let name = self.peek_name(1);
                self.advance(1 + name.len());
                Ok(Name::Text(name.into()))
            }
            _ => Err(self.expected(&format!("a name that starts with `{}`", char::from(sigil)))),
        }
    }

    pub fn parse_quoted_name(&mut self, start: usize) -> Result<Name<'s>> {
        match self.parse_string()? {
            name if name.contains(&0) => {
                Err(self.fail(start, "a name cannot contain a zero byte", "remove the `\\00`"))
            }
            name => Ok(Name::Text(name)),
        }
    }

    /// Returns whether a name such as `!dbg` is next.
    #[inline(always)]
    pub fn at_metadata_name(&self) -> bool {
        let first = self.byte_at(1);
        self.peek() == b'!' && ((is(NAME, first) && !first.is_ascii_digit()) || first == b'\\')
    }

    /// Parses `!` and the name after it.
    pub fn parse_metadata_name(&mut self) -> Cow<'s, [u8]> {
        let rest = &self.rest()[1..];
        let raw = &rest[..rest.iter().take_while(|&&byte| is(NAME, byte) || byte == b'\\').count()];
        self.advance(1 + raw.len());
        if raw.contains(&b'\\') { unescape(raw).into() } else { raw.into() }
    }

    /// Returns the length of the next token, of any kind.
    pub fn token_len(&self) -> usize {
        let sigil = usize::from(matches!(self.peek(), b'%' | b'@' | b'$' | b'!' | b'#' | b'^'));
        let rest = self.rest();
        match rest.get(sigil..) {
            Some([b'"', string @ ..]) => string.find_byte(b'"').map_or(rest.len(), |len| sigil + len + 2),
            _ if self.at_metadata_name() => {
                1 + rest[1..].iter().take_while(|&&byte| is(NAME, byte) || byte == b'\\').count()
            }
            // An unterminated comment.
            Some([b'/', b'*', ..]) => rest.len(),
            _ => (sigil + self.peek_name(sigil).len()).max(rest.len().min(1)),
        }
    }

    /// Consumes the next token, of any kind.
    pub fn next_token(&mut self) -> &'s [u8] {
        let token = &self.rest()[..self.token_len()];
        self.advance(token.len());
        token
    }

    /// Consumes the text from the `(` at the cursor to the matching `)`, and returns it.
    pub fn skip_parenthesized(&mut self) -> Result<&'s [u8]> {
        let (start, mut depth) = (self.at, 0usize);
        loop {
            let end = self.at + 1;
            match self.next_token() {
                b"" => return Err(self.fail(start, "unclosed `(`", "add a `)`")),
                b"(" => depth += 1,
                b")" if depth <= 1 => return Ok(&self.text[start..end]),
                b")" => depth -= 1,
                _ => {}
            }
        }
    }

    /// Returns the span from `start` to the last consumed token, or of the token at `start`, limited to one line.
    pub fn span_from(&self, start: usize) -> Range<usize> {
        let token_end = || start + Self { text: self.source, at: start, source: self.source }.token_len();
        let text = &self.source[start..if self.at > start { self.at } else { token_end() }];
        start..start + text[..text.find_byteset("\r\n").unwrap_or(text.len())].trim_ascii_end().len()
    }

    /// Creates an error that spans the tokens consumed since `start`.
    #[cold]
    pub fn fail(&self, start: usize, message: impl Into<String>, label: impl Into<String>) -> Box<Failure> {
        Diagnostic { span: self.span_from(start), message: message.into(), label: label.into() }.into()
    }

    /// Creates an error that spans the token at `start`.
    #[cold]
    pub fn fail_at(&self, start: usize, message: impl Into<String>, label: impl Into<String>) -> Box<Failure> {
        Self { at: start, ..*self }.fail(start, message, label)
    }

    /// Creates the error that the next token is not `what`.
    #[cold]
    pub fn expected(&self, what: &str) -> Box<Failure> {
        const MAX_QUOTED_BYTES: usize = 40;
        let found = match &self.source[self.span_from(self.at)] {
            [] => "the end of the text".into(),
            [byte] if !byte.is_ascii_graphic() => format!("the byte 0x{byte:02X}"),
            token if token.len() > MAX_QUOTED_BYTES => format!("`{}...`", token[..MAX_QUOTED_BYTES].as_bstr()),
            token => format!("`{}`", token.as_bstr()),
        };
        self.fail(self.at, format!("expected {what}, found {found}"), format!("expected {what}"))
    }
    /// Creates the error that the name at `start` is already defined.
    #[cold]
    pub fn redefinition_error(&self, start: usize) -> Box<Failure> {
        let mut failure = self.fail_at(start, "", "this is the second definition");
        let name = self.source[failure.diagnostic.span.clone()].as_bstr();
        failure.diagnostic.message = format!("`{name}` is defined twice");
        failure
    }

    #[cold]
    fn expected_punctuation(&self, punctuation: u8) -> Box<Failure> {
        self.expected(&format!("`{}`", char::from(punctuation)))
    }
}
