//! Demangled names of globals, and the colours of the views.

use std::fmt::{self, Display, Write};
use std::sync::OnceLock;

use clap::builder::styling::{AnsiColor, Style};
use irgraft::ir::{Global, Module};
use irgraft::passes::demangle;
use serde::Serialize;

pub const HEADING: Style = Style::new().bold();
pub const LOCAL: Style = AnsiColor::Cyan.on_default();
pub const NOTE: Style = AnsiColor::Yellow.on_default();
pub const FAINT: Style = Style::new().dimmed();

/// Formats `text` in `style`, if standard output supports colour.
pub fn paint(style: Style, text: impl Display) -> impl Display {
    fmt::from_fn(move |out| match super::style(style) {
        style if style.is_plain() => text.fmt(out),
        style => write!(out, "{style}").and_then(|()| text.fmt(out)).and_then(|()| write!(out, "{style:#}")),
    })
}

/// Decodes `bytes` as UTF-8, writing each invalid byte as `\xFF` so that distinct names stay distinct.
pub fn text_of(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02X}")));
    }
    text
}

/// Escapes the control characters in `text`, and the characters that XML rejects.
pub fn printable(text: &str) -> impl Display {
    let needs_escape = |character: char| character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}');
    fmt::from_fn(move |out| {
        if !text.contains(needs_escape) {
            return out.write_str(text);
        }
        text.chars().try_for_each(|c| if needs_escape(c) { c.escape_default().fmt(out) } else { out.write_char(c) })
    })
}

/// The name of a global. It displays as demangled.
#[derive(Clone, Serialize)]
pub struct Name {
    /// The symbol, or the number of a global that has none.
    pub name: String,
    pub demangled: String,
}

impl Name {
    pub fn from_symbol(symbol: &[u8]) -> Self {
        Self { name: text_of(symbol), demangled: text_of(&demangle(symbol)) }
    }

    /// Formats the demangled name, followed by the symbol if it differs: several symbols may demangle alike.
    pub fn heading(&self) -> impl Display {
        fmt::from_fn(move |out| {
            paint(HEADING, self).fmt(out)?;
            if self.name == self.demangled { Ok(()) } else { write!(out, "  {}", paint(FAINT, printable(&self.name))) }
        })
    }
}

impl Display for Name {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        printable(&self.demangled).fmt(out)
    }
}

/// The names of a module's globals, demangled lazily.
pub struct Names<'m> {
    module: &'m Module,
    cache: Vec<OnceLock<Name>>,
}

impl<'m> Names<'m> {
    pub fn new(module: &'m Module) -> Self {
        let mut cache = vec![OnceLock::new(); module.global_count()];
        for (number, global) in unnamed_globals(module).enumerate() {
            cache[global.index()] = Name::from_symbol(number.to_string().as_bytes()).into();
        }
        Self { module, cache }
    }

    pub fn get(&self, global: Global) -> &Name {
        self.cache[global.index()].get_or_init(|| Name::from_symbol(self.module.global_name(global)))
    }

    /// Returns the symbol of `global`, as in [`Name::name`], without demangling it.
    pub fn symbol(&self, global: Global) -> &[u8] {
        match self.module.global(global).name() {
            Some(name) => self.module.text(name),
            None => self.get(global).name.as_bytes(),
        }
    }
}

/// Returns the unnamed globals, in the order in which text numbers them (`@0`, `@1` and so on).
pub fn unnamed_globals(module: &Module) -> impl Iterator<Item = Global> {
    module.globals_in_text_order().filter(|&global| module.global(global).name().is_none())
}
