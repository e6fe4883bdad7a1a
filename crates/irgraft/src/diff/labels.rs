//! Rewriting the names and numbers in a line of the new module to those of the old module.
//!
//! Text numbers values, nodes and attribute groups consecutively, so one insertion would change most later lines.
//! Whatever has a counterpart gets its label, and any other numbered item becomes `%new.1`, `!new.1` or `#new.1`.

use std::collections::{HashMap, HashSet};

/// The attachments that are omitted from lines when debug info does not count.
const DEBUG_ATTACHMENTS: [&str; 3] = ["!dbg", "!DIAssignID", "!heapallocsite"];

/// Maps references of the new module, each with its sigil, to their labels.
#[derive(Default)]
pub(super) struct Labels {
    labels: HashMap<String, String>,
    /// The references of the old module that are in use as labels.
    taken: HashSet<String>,
    fresh_count: usize,
    /// Whether every reference is its own label.
    is_identity: bool,
}

impl FromIterator<(String, String)> for Labels {
    /// Collects pairs of an old and a new reference. The first pair for a new reference applies.
    fn from_iter<I: IntoIterator<Item = (String, String)>>(pairs: I) -> Self {
        let mut labels = Self::default();
        for (old, new) in pairs {
            labels.taken.insert(labels.labels.entry(new).or_insert(old).clone());
        }
        labels
    }
}

impl Labels {
    /// Returns the labels that change nothing, for a function that has no counterpart.
    pub fn identity() -> Self {
        Self { is_identity: true, ..Self::default() }
    }

    /// Returns the label of `reference`.
    pub fn get_label(&mut self, reference: &str) -> String {
        if let Some(label) = self.labels.get(reference) {
            return label.clone();
        }
        if self.is_identity || !is_numbered(reference) && !self.taken.contains(reference) {
            return reference.to_owned();
        }
        self.fresh_count += 1;
        let label = format!("{}new.{}", &reference[..1], self.fresh_count);
        self.labels.insert(reference.to_owned(), label.clone());
        label
    }
}

/// Returns whether `reference` is a sigil followed by a number.
fn is_numbered(reference: &str) -> bool {
    reference.len() > 1 && reference.bytes().skip(1).all(|byte| byte.is_ascii_digit())
}

/// Returns the length of the string literal, the reference or the run of other text at the start of `text`.
fn token_len(text: &str) -> usize {
    let string_len = |text: &str| text[1..].find('"').map_or(text.len(), |len| len + 2);
    match text.as_bytes() {
        [b'"', ..] => string_len(text),
        [b'%' | b'@' | b'!', b'"', ..] => 1 + string_len(&text[1..]),
        [b'%' | b'@' | b'!' | b'#', name @ ..] => {
            1 + name.iter().take_while(|&byte| byte.is_ascii_alphanumeric() || b"-$._\\".contains(byte)).count()
        }
        _ => text.find(['"', '%', '@', '!', '#']).unwrap_or(text.len()),
    }
}

/// Returns `line` with each reference replaced by `relabel(reference)`, and without debug attachments unless
/// `debug_info` is set.
pub(super) fn rewrite_line(mut line: &str, debug_info: bool, mut relabel: impl FnMut(&str) -> String) -> String {
    let mut rewritten = String::with_capacity(line.len());
    while !line.is_empty() {
        let token;
        (token, line) = line.split_at(token_len(line));
        if !debug_info && DEBUG_ATTACHMENTS.contains(&token) && line.starts_with(" !") {
            rewritten.truncate(rewritten.trim_end_matches([',', ' ']).len());
            line = &line[1 + token_len(&line[1..])..];
        } else if token.starts_with(['%', '@']) || token.starts_with(['!', '#']) && is_numbered(token) {
            rewritten += &relabel(token);
        } else {
            rewritten += token;
        }
    }
    rewritten
}
