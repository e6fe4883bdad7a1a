//! Rust symbols, and the paths of the definitions that they name.

use std::io::Write;

use super::max_output_length;

/// Returns the name that `symbol` encodes in either of Rust's schemes, without hashes.
pub(super) fn demangle(symbol: &str) -> Option<String> {
    let parsed = rustc_demangle::try_demangle(symbol).ok()?;
    let mut output = BoundedWriter { bytes: Vec::new(), limit: max_output_length(symbol) };
    write!(output, "{parsed:#}").ok()?;
    String::from_utf8(output.bytes).ok()
}

struct BoundedWriter {
    bytes: Vec<u8>,
    limit: usize,
}

impl Write for BoundedWriter {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.bytes.write(&bytes[..bytes.len().min(self.limit - self.bytes.len())])
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

/// Iterates over the characters of `name`, each with its offset and the number of `<>` pairs that enclose or include it.
fn with_depth(name: &str) -> impl Iterator<Item = (usize, char, usize)> {
    name.char_indices().scan(0_usize, move |depth, (offset, character)| {
        *depth += usize::from(character == '<');
        let item = (offset, character, *depth);
        *depth = depth.saturating_sub(usize::from(character == '>' && !name[..offset].ends_with('-')));
        Some(item)
    })
}

/// Splits `text` around the first `separator` that is outside angle brackets.
fn split_at_top_level<'a>(text: &'a str, separator: &str) -> Option<(&'a str, &'a str)> {
    let (offset, ..) =
        with_depth(text).find(|&(offset, _, depth)| depth == 0 && text[offset..].starts_with(separator))?;
    Some((&text[..offset], &text[offset + separator.len()..]))
}

/// Removes generic arguments from `name`, and replaces a legacy `<impl Trait for Type>` with the name of the type.
fn strip_generics(name: &str) -> String {
    let mut segments = Vec::new();
    let mut rest = Some(name);
    while let Some(text) = rest {
        let (segment, after) =
            split_at_top_level(text, "::").map_or((text, None), |(first, after)| (first, Some(after)));
        rest = after;
        let impl_header = segment.strip_prefix("<impl ").and_then(|header| header.strip_suffix('>'));
        let self_type = impl_header.map(|header| split_at_top_level(header, " for ").map_or(header, |parts| parts.1));
        let plain = String::from_iter(with_depth(self_type.unwrap_or(segment)).filter(|c| c.2 == 0).map(|c| c.1));
        segments.push(if self_type.is_some() { last_segment(&plain).to_owned() } else { plain });
    }
    segments.retain(|segment| !segment.is_empty());
    segments.join("::")
}

fn last_segment(path: &str) -> &str {
    path.rsplit("::").next().unwrap_or(path).trim_matches(|c: char| !c.is_alphanumeric() && c != '_')
}

pub(super) fn crate_name(path: &str) -> &str {
    path.split("::").next().unwrap_or(path)
}

fn skip_disambiguator(text: &str) -> Option<&str> {
    if text.starts_with('s') { Some(text.split_once('_')?.1) } else { Some(text) }
}

/// Returns the module that contains the `impl` that the v0 `symbol` belongs to. The demangled name omits it.
fn find_impl_module(symbol: &str) -> Option<String> {
    let mut rest = symbol.strip_prefix("_R")?;
    let mut module_start = None;
    let mut segment_count = 1;
    while !rest.starts_with('C') {
        rest = match rest.as_bytes().first()? {
            b'I' => &rest[1..],
            b'N' => {
                segment_count += 1;
                rest.get(2..)?
            }
            b'M' | b'X' => {
                segment_count = 1;
                *module_start.insert(skip_disambiguator(&rest[1..])?)
            }
            _ => return None,
        };
    }
    rest = &rest[1..];
    for _ in 0..segment_count {
        rest = skip_disambiguator(rest)?.trim_start_matches('u');
        let digit_count = if rest.starts_with('0') { 1 } else { rest.find(|c: char| !c.is_ascii_digit())? };
        let (digits, identifier) = rest.split_at(digit_count);
        rest = identifier.strip_prefix('_').unwrap_or(identifier).get(digits.parse().ok()?..)?;
    }
    demangle(&format!("_R{}", module_start?.strip_suffix(rest)?))
}

/// Returns the paths under which the function `symbol`, whose demangled form is `name`, is defined.
///
/// A method belongs to its type, if its crate defines that type, and to the module that contains its `impl`. A trait's
/// provided method belongs to the trait.
pub(super) fn find_paths(symbol: &str, name: &str) -> Vec<String> {
    let qualified = split_at_top_level(name, "::")
        .and_then(|(first, item)| Some((first.strip_prefix('<')?.strip_suffix('>')?, strip_generics(item))));
    let Some((header, item)) = qualified else { return vec![strip_generics(name)] };
    let (self_type, trait_path) = split_at_top_level(header, " as ").unwrap_or((header, ""));
    let (self_type, trait_path) = (strip_generics(self_type), strip_generics(trait_path));
    let is_standard = |path| matches!(crate_name(path), "core" | "alloc" | "std");
    let is_nominal =
        self_type.contains("::") && crate_name(&self_type).chars().all(|c| c.is_alphanumeric() || c == '_');

    let module = match find_impl_module(symbol) {
        Some(module) => module,
        None if symbol.starts_with("_R") && !trait_path.is_empty() => return vec![format!("{trait_path}::{item}")],
        // The legacy scheme uses this form when the `impl` is in the module of the type or of the trait.
        None => {
            let is_with_type =
                trait_path.is_empty() || (is_nominal && (is_standard(&trait_path) || !is_standard(&self_type)));
            let path = if is_with_type { &self_type } else { &trait_path };
            path.rsplit_once("::").map_or(path.as_str(), |parts| parts.0).to_owned()
        }
    };
    let mut paths = vec![format!("{module}::{}::{item}", last_segment(&self_type))];
    if is_nominal && crate_name(&self_type) == crate_name(&module) {
        paths.insert(0, format!("{self_type}::{item}"));
        paths.dedup();
    }
    paths
}
