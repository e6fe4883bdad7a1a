//! Demangling of C++ and Rust symbols.

mod itanium;
mod rust;

use std::borrow::Cow;

/// How much of a function's declaration a demangled name shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Detail {
    /// `ns::Box::get`
    Path,
    /// `ns::Box<int>::get<char>`
    TemplateArguments,
    /// `ns::Box<int>::get<char>(char) const`
    Parameters,
    /// `int ns::Box<int>::get<char>(char) const`
    Full,
}

/// Returns the maximum length of the demangled form of `symbol`. Back references can make it exponential.
fn max_output_length(symbol: &str) -> usize {
    (4096 + 256 * symbol.len()).min(1 << 20)
}

/// Removes the `\01` that tells LLVM not to add the platform's prefix.
fn strip_escape(symbol: &[u8]) -> &[u8] {
    symbol.strip_prefix(b"\x01").unwrap_or(symbol)
}

/// Returns `symbol` without Mach-O's additional underscore, if it is a C++ or Rust symbol.
fn as_mangled(symbol: &[u8]) -> Option<&str> {
    let symbol = strip_escape(symbol);
    let symbol = if symbol.starts_with(b"__") { &symbol[1..] } else { symbol };
    matches!(symbol, [b'_', b'Z' | b'R', ..]).then(|| str::from_utf8(symbol).ok())?
}

/// Returns the C++ or Rust name that `symbol` encodes, without Rust's hash.
///
/// Returns `symbol` itself if it is not a mangled name, or if the result would be over 256 times as long.
pub fn demangle(symbol: &[u8]) -> Cow<'_, [u8]> {
    let name = as_mangled(symbol)
        .and_then(|mangled| rust::demangle(mangled).or_else(|| itanium::Symbol::parse(mangled)?.print(Detail::Full)));
    name.map_or(strip_escape(symbol).into(), |name| name.into_bytes().into())
}

/// Returns the name of the crate that defines the function `symbol`, or `None` if it is not a Rust symbol.
pub(crate) fn find_rust_crate(symbol: &[u8]) -> Option<String> {
    // rustc generates this function for `catch_unwind`, and does not mangle its name.
    if symbol == b"__rust_try" {
        return Some("core".into());
    }
    let mangled = as_mangled(symbol)?;
    let paths = rust::find_paths(mangled, &rust::demangle(mangled)?);
    Some(rust::crate_name(paths.first()?).to_owned())
}

/// The demangled names by which a function can be selected.
#[derive(Default)]
pub(crate) struct SourceNames {
    /// The qualified names of the definition, without return type, generic arguments, ABI tags or parameters.
    pub paths: Vec<String>,
    /// The names with generic arguments: with and without the parameters and the return type.
    pub declarations: Vec<String>,
}

impl SourceNames {
    /// Demangles `symbol`. `declarations` is left empty unless `needs_declarations` is set.
    pub fn from_symbol(symbol: &[u8], needs_declarations: bool) -> Self {
        let Some(mangled) = as_mangled(symbol) else {
            let name = String::from_utf8_lossy(strip_escape(symbol));
            return Self { paths: vec![name.into()], ..Self::default() };
        };
        if let Some(name) = rust::demangle(mangled) {
            let paths = rust::find_paths(mangled, &name);
            return Self { paths, declarations: Vec::from_iter(needs_declarations.then_some(name)) };
        }
        let Some(parsed) = itanium::Symbol::parse(mangled) else { return Self::default() };
        let details = [Detail::TemplateArguments, Detail::Parameters, Detail::Full];
        Self {
            paths: Vec::from_iter(parsed.print(Detail::Path)),
            declarations: details.into_iter().filter(|_| needs_declarations).filter_map(|d| parsed.print(d)).collect(),
        }
    }
}

#[cfg(test)]
mod tests;
