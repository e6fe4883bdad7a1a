//! Finds the input files that a linker script names.

use std::ops::Range;

use bstr::ByteSlice;

/// Iterates over the ranges of the words, quoted strings and punctuation of `script`.
fn tokenize(script: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        loop {
            let start = end + script[end..].find_not_byteset(b" \t\r\n,")?;
            let rest = &script[start..];
            let length = match rest {
                [b'/', b'*', comment @ ..] => {
                    end = start + comment.find("*/")? + "/**/".len();
                    continue;
                }
                [b'"', string @ ..] => string.find_byte(b'"')? + 2,
                _ => rest.find_byteset(b" \t\r\n,(){};").unwrap_or(rest.len()).max(1),
            };
            end = start + length;
            return Some(start..end);
        }
    })
}

/// Returns the range of each file name or `-l` option in the `INPUT` and `GROUP` commands of `script`, with any quotes.
pub fn list_input_ranges(script: &[u8]) -> Vec<Range<usize>> {
    let (mut ranges, mut depth, mut follows_command) = (Vec::new(), 0_usize, false);
    for range in tokenize(script) {
        let token = &script[range.clone()];
        match token {
            b"(" if depth > 0 || follows_command => depth += 1,
            b")" => depth = depth.saturating_sub(1),
            b"AS_NEEDED" => {}
            _ if depth > 0 => ranges.push(range),
            _ => {}
        }
        follows_command = matches!(token, b"INPUT" | b"GROUP");
    }
    ranges
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn list_input_ranges_skips_comments_and_other_commands() {
        let script = "/* INPUT(no.o) */ ENTRY(main) INPUT(a.o, \"b c.o\");GROUP ( -lx AS_NEEDED(/y.so) z.a ) EXTERN(f)";
        let actual = Vec::from_iter(list_input_ranges(script.as_bytes()).into_iter().map(|range| &script[range]));
        assert_eq!(actual, ["a.o", "\"b c.o\"", "-lx", "/y.so", "z.a"]);
    }
}
