//! Selects functions by the globs of `--function`.

use anyhow::{Result, bail};
use irgraft::passes::{Selection, demangle};
use irgraft_profile::Trace;

use crate::report::Usage;

/// The functions that `--function` selects.
pub struct Filter<'a> {
    pub patterns: &'a [String],
    selection: Selection,
}

/// Returns the length of the bracketed text that starts `text`, including the brackets.
fn measure_brackets(text: &str) -> usize {
    let mut depth = 0_usize;
    for (index, character) in text.char_indices() {
        match character {
            '<' | '(' | '[' => depth += 1,
            '>' if text[..index].ends_with('-') => {}
            '>' | ')' | ']' if depth <= 1 => return index + 1,
            '>' | ')' | ']' => depth -= 1,
            _ => {}
        }
    }
    text.len()
}

/// Returns the `demangled` name without its return type, generic arguments, ABI tags, parameters and trait.
fn derive_qualified_name(demangled: &str) -> String {
    const ANONYMOUS_NAMESPACE: &str = "(anonymous namespace)";
    let (mut name, mut rest, mut has_parameters) = (String::new(), demangled, false);
    // A Rust method starts with `<Type>` or `<Type as Trait>`.
    if let Some(self_type) = demangled.strip_prefix('<') {
        let self_type = self_type.trim_start_matches('&').trim_start_matches("mut ").trim_start_matches("dyn ");
        name.extend(self_type.split(['<', '>', ' ']).next());
        rest = &demangled[measure_brackets(demangled)..];
    }
    while let Some(index) = rest.find(['<', '(', '[', ' ']) {
        name.push_str(&rest[..index]);
        rest = &rest[index..];
        let is_operator = name.rsplit(':').next() == Some("operator");
        let (length, is_kept) = match rest.as_bytes() {
            _ if rest.starts_with(ANONYMOUS_NAMESPACE) => (ANONYMOUS_NAMESPACE.len(), true),
            [b'(', b')', ..] | [b'[', b']', ..] if is_operator => (2, true),
            [b'<' | b' ', ..] if is_operator => (rest.find('(').unwrap_or(rest.len()), true),
            // Qualifiers follow the parameters, and a return type precedes them.
            [b' ', ..] if has_parameters => (rest.find("::").unwrap_or(rest.len()), false),
            [b' ', ..] => {
                name.clear();
                (1, false)
            }
            _ => {
                has_parameters |= rest.starts_with('(');
                // Rust's generic arguments follow a `::`.
                name.truncate(name.trim_end_matches("::").len());
                (measure_brackets(rest), false)
            }
        };
        if is_kept {
            name.push_str(&rest[..length]);
        }
        rest = &rest[length..];
    }
    name + rest
}

impl<'a> Filter<'a> {
    pub fn new(patterns: &'a [String]) -> Result<Self> {
        let selection = Selection::new(patterns.iter().map(String::as_str), []);
        Ok(Self { patterns, selection: selection.map_err(|error| Usage(format!("`--function`: {error}")))? })
    }

    /// Returns whether the function with `symbol` is selected. A table has demangled names in place of symbols.
    pub fn includes(&self, symbol: &[u8]) -> bool {
        let without_parameters = symbol.split(|&byte| byte == b'(').next().unwrap_or_default();
        self.selection.includes(symbol)
            || self.selection.includes(without_parameters)
            || self.selection.includes(derive_qualified_name(&String::from_utf8_lossy(symbol)).as_bytes())
            || self.patterns.iter().any(|pattern| pattern.as_bytes() == &*demangle(symbol))
    }

    /// Fails if there are patterns and `has_match` returns false.
    pub fn require_match(&self, has_match: impl FnOnce() -> bool) -> Result<()> {
        if !self.patterns.is_empty() && !has_match() {
            bail!("`--function {}` matches no function that was called", self.patterns.join("`, `"));
        }
        Ok(())
    }

    /// Returns whether each function of `trace` is selected.
    pub fn find_roots<R>(&self, trace: &Trace<R>) -> Vec<bool> {
        trace.functions().iter().map(|function| self.includes(&function.symbol)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::derive_qualified_name;

    #[test]
    fn qualified_name_is_derived_from_a_demangled_name() {
        for (demangled, expected) in [
            ("main", "main"),
            ("unsigned int geometry::Box<int>::get<char>(char) const &", "geometry::Box::get"),
            ("(anonymous namespace)::label[abi:cxx11]()", "(anonymous namespace)::label"),
            ("Box::area(int) const::{lambda(int)#1}::operator()(int) const", "Box::area::{lambda#1}::operator()"),
            ("Box::operator[](int)", "Box::operator[]"),
            ("operator<<(Stream&, Box<int>)", "operator<<"),
            ("Box::operator bool() const", "Box::operator bool"),
            ("app::apply::<fn(u8) -> [u8; 4]>::{closure#0}", "app::apply::{closure#0}"),
            ("<app::Square>::area", "app::Square::area"),
            ("<&mut app::Square<u8> as core::fmt::Display>::fmt", "app::Square::fmt"),
            ("unclosed<(", "unclosed"),
        ] {
            assert_eq!(derive_qualified_name(demangled), expected);
        }
    }
}
