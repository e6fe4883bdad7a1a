//! Checks the syntax of a declaration in isolation, and appends its `;`.

use crate::Error;
use crate::clang::Unit;
use crate::tokens::{TokenRole, Tokens};
use std::path::Path;

/// Returns `declaration` with its terminator for the file at `path`, or the reason why it is not a declaration.
pub(super) fn terminate_declaration(declaration: &str, path: &Path) -> Result<Result<String, &'static str>, Error> {
    let declaration = declaration.trim();
    // Only the lexer is needed, so the text is in a skipped block, and no header is searched for.
    let text = format!("#if 0\n{declaration}\n;");
    let flags = ["-w", "-nostdinc", "-nostdinc++", "-xc++", "-std=c++17"].map(String::from);
    let unit = Unit::parse(&std::env::temp_dir().join(path.file_name().unwrap_or_default()), text.as_bytes(), &flags)?;
    let start = text.len() - declaration.len() - "\n;".len();
    let tokens = Tokens::new(&unit, text.as_bytes(), start..text.len());
    if !tokens.directives(&(start..text.len())).is_empty() {
        return Ok(Err("it contains a preprocessor directive"));
    }
    let mut code: Vec<_> = tokens.after(start).filter(|token| token.role != TokenRole::Comment).collect();
    if declaration.ends_with('\\') || code.pop().is_none_or(|last| last.range.start != text.len() - 1) {
        return Ok(Err("its last comment or line is unterminated"));
    }
    let Some(last) = code.last() else { return Ok(Err("it is empty")) };

    let (mut depth, mut has_parameters, mut is_value_or_type) = (0_usize, false, false);
    let mut previous: &[u8] = b"";
    for token in &code {
        match token.text {
            b"(" | b"[" | b"{" => depth += 1,
            b")" | b"]" | b"}" if depth == 0 => return Ok(Err("it closes a bracket that it does not open")),
            b")" | b"]" | b"}" => depth -= 1,
            b";" if depth == 0 => (has_parameters, is_value_or_type) = (false, false),
            b"=" if depth == 0 => is_value_or_type = true,
            _ => {}
        }
        has_parameters |= depth == 0 && token.text == b")";
        // In `struct alignas(8) a {}`, the parentheses are not a parameter list.
        is_value_or_type |= depth == 1 && token.text == b"{" && !ends_function_head(previous);
        previous = token.text;
    }
    if depth > 0 {
        return Ok(Err("it leaves a bracket open"));
    }
    let mut declaration = declaration.to_owned();
    let defines_function = last.text == b"}" && has_parameters && !is_value_or_type;
    if last.text != b";" && !defines_function {
        declaration.insert(last.range.end - start, ';');
    }
    Ok(Ok(declaration))
}

fn ends_function_head(token: &[u8]) -> bool {
    matches!(token, b")" | b"noexcept")
}
