//! Rejects the statements whose copy would parse, but would behave differently or fail to assemble.

use super::statement::{Statement, Statements};
use crate::clang::Cursor;
use crate::parsed::is_word_byte;
use crate::tokens::{Directive, Token, TokenRole};
use crate::{Error, Rejection};
use bstr::ByteSlice;
use clang_sys::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;

/// Checks that `original` can be copied to the offset `destination_offset`.
pub(super) fn check_preconditions(
    statements: &Statements,
    original: &Statement,
    destination_offset: usize,
) -> Result<(), Error> {
    check_nodes(statements, original)?;
    if destination_offset != original.range.end {
        check_hidden_names(statements, original, destination_offset)?;
    }
    check_macros(statements, original, destination_offset)
}

fn check_nodes(Statements { parsed, tree, .. }: &Statements, original: &Statement) -> Result<(), Error> {
    let inside = tree.subtree(original.node);
    for id in inside.clone() {
        let cursor = tree[id].cursor;
        let is_embedded = || tree.owner(id).is_none_or(|switch| !inside.contains(&switch));
        // A constant table of label addresses has no state, and the copy needs one of its own labels.
        let is_jump_table = || {
            cursor.ty().is_some_and(|ty| ty.canonical().qualifiers().is_const)
                && tree.subtree(id).any(|part| tree[part].kind() == CXCursor_AddrLabelExpr)
        };
        let reason = match cursor.kind() {
            CXCursor_CaseStmt if is_embedded() => Rejection::EmbeddedCase { label: "case" },
            CXCursor_DefaultStmt if is_embedded() => Rejection::EmbeddedCase { label: "default" },
            _ if cursor.has_static_storage() && !cursor.has_linkage() && !is_jump_table() => {
                Rejection::StaticLocal { name: cursor.name() }
            }
            _ => continue,
        };
        return Err(parsed.reject(cursor.location().offset().unwrap_or(original.range.start), reason));
    }
    Ok(())
}

/// Validation compares the names that libclang exposes, which excludes those in attributes, `_Generic` and `asm goto`.
/// Such a name must not be that of a local or label that is in scope at only one of the two offsets.
fn check_hidden_names(statements: &Statements, original: &Statement, destination_offset: usize) -> Result<(), Error> {
    let Statements { parsed, tree, tokens, .. } = statements;
    let inside = tree.subtree(original.node);
    let shown: FxHashSet<_> = inside.clone().filter_map(|id| tree[id].cursor.location().written_offset()).collect();
    let is_hidden =
        |token: &&Token| token.is_identifier && token.role == TokenRole::Code && !shown.contains(&token.range.start);
    let hidden: FxHashMap<_, _> =
        tokens.within(&original.range).iter().filter(is_hidden).map(|token| (token.text, token.range.start)).collect();
    for id in tree.ids().filter(|id| !inside.contains(id)) {
        let Some(scope) = tree.scope(id) else { continue };
        let name = tree[id].cursor.name();
        if scope.contains(&original.range.start) != scope.contains(&destination_offset.saturating_sub(1))
            && let Some(&offset) = hidden.get(name.as_bytes())
        {
            return Err(parsed.reject(offset, Rejection::NameChangesTarget { name }));
        }
    }
    Ok(())
}

/// The effect of a directive on macro definitions.
enum MacroEffect<'d> {
    None,
    Changes(&'d str),
    Unknown,
}

fn classify_directive(directive: &Directive) -> MacroEffect<'_> {
    match &directive.words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        _ if directive.is_skipped => MacroEffect::None,
        ["define" | "undef", name, ..] => MacroEffect::Changes(name),
        ["pragma", "push_macro" | "pop_macro", "(", name, ..] => MacroEffect::Changes(name.trim_matches('"')),
        ["include" | "include_next" | "import", ..] => MacroEffect::Unknown,
        _ => MacroEffect::None,
    }
}

fn check_macros(statements: &Statements, original: &Statement, destination_offset: usize) -> Result<(), Error> {
    let Statements { parsed, tokens, .. } = statements;
    let range = &original.range;
    if let Some(inner) =
        tokens.directives(range).iter().find(|inner| !matches!(classify_directive(inner), MacroEffect::None))
    {
        return Err(parsed.reject(inner.range.start, Rejection::Directive { directive: inner.name().to_owned() }));
    }

    let mut definitions = FxHashMap::<String, Vec<Cursor>>::default();
    for &definition in &parsed.macros {
        definitions.entry(definition.name()).or_default().push(definition);
    }
    // Every token that the preprocessor may encounter in the statement, through any depth of macros.
    let written =
        tokens.within(range).iter().filter(|token| matches!(token.role, TokenRole::Code | TokenRole::Directive));
    let mut worklist: Vec<_> = written.map(|token| token.text.to_str_lossy().into_owned()).collect();
    let mut reachable_tokens = BTreeSet::new();
    while let Some(word) = worklist.pop() {
        if reachable_tokens.insert(word.clone()) {
            worklist.extend(definitions.get(&word).into_iter().flatten().flat_map(|found| found.token_spellings()));
        }
    }
    if reachable_tokens.contains("__COUNTER__") {
        return Err(parsed.reject(range.start, Rejection::Counter));
    }
    let has_assembly = statements.tree.subtree(original.node).any(|id| statements.tree[id].kind() == CXCursor_AsmStmt);
    if has_assembly && let Some(name) = reachable_tokens.iter().find_map(|token| find_assembly_label(token)) {
        return Err(parsed.reject(range.start, Rejection::AssemblyLabel { name: name.to_owned() }));
    }

    let may_paste =
        |name: &str| reachable_tokens.contains("##") && reachable_tokens.iter().any(|word| name.starts_with(word));
    for directive in tokens.directives(&(destination_offset.min(range.start)..destination_offset.max(range.end))) {
        let changed = match classify_directive(directive) {
            MacroEffect::None => None,
            MacroEffect::Changes(name) => (reachable_tokens.contains(name) || may_paste(name)).then_some(name),
            MacroEffect::Unknown => {
                reachable_tokens.iter().find(|&word| definitions.contains_key(word)).map(String::as_str)
            }
        };
        if let Some(name) = changed {
            let reason = Rejection::MacroChanges { directive: directive.name().to_owned(), name: name.to_owned() };
            return Err(parsed.reject(directive.range.start, reason));
        }
    }
    Ok(())
}

/// Returns the first symbol that `token` defines as a label, if it is a string literal of assembly.
///
/// Numeric labels and those with `%=` are unique in each copy.
fn find_assembly_label(token: &str) -> Option<&str> {
    let assembly = token.strip_prefix('"')?;
    assembly.split("\\n").flat_map(|line| line.split(';')).find_map(|statement| {
        let (label, rest) = statement.split_once(':')?;
        let label = label.trim_start().trim_start_matches("\\t").trim_start();
        let is_symbol = label.starts_with(|first: char| !first.is_ascii_digit())
            && label.bytes().all(|byte| is_word_byte(byte) || byte == b'.');
        // `fs:0` is an operand with a segment prefix, continued from the previous literal.
        let is_segment =
            matches!(label, "cs" | "ds" | "es" | "fs" | "gs" | "ss") && !rest.starts_with([' ', '\\', '"']);
        (is_symbol && !is_segment).then_some(label)
    })
}
