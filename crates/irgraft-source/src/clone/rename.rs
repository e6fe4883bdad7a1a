//! Gives fresh names to the labels of a copy, and to its declarations in the enclosing block.

use super::statement::{Statement, Statements};
use crate::clang::Cursor;
use crate::edit::Insertions;
use crate::parsed::is_word_byte;
use crate::tokens::{Token, TokenRole};
use crate::{Error, Rejection, Rename};
use clang_sys::*;
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Default)]
pub(super) struct Renaming {
    /// The insertions that turn the text of the statement into the copy.
    pub suffixes: Insertions,
    pub renames: Vec<Rename>,
    /// The first name that a macro spells, and its offset. This is no error if the macro makes a new name each time.
    pub first_macro_name: Option<(String, usize)>,
}

pub(super) fn plan_renaming(statements: &Statements, original: &Statement) -> Result<Renaming, Error> {
    let Statements { parsed, tree, tokens, .. } = statements;
    let is_cpp = parsed.is_cpp();
    let renamed_entities = tree.subtree(original.node).filter(|&id| needs_fresh_name(statements, original, id, is_cpp));
    let renamed_entities: Vec<_> = renamed_entities.map(|id| tree[id].cursor).collect();
    let mut renaming = Renaming::default();
    if renamed_entities.is_empty() {
        return Ok(renaming);
    }

    // For each name that the tree resolves, whether it refers to a renamed entity.
    let keys: FxHashSet<_> = renamed_entities.iter().map(|&entity| entity_key(entity)).collect();
    let mut resolved_names = FxHashMap::<usize, bool>::default();
    for cursor in tree.subtree(original.node).map(|id| tree[id].cursor).filter(|&cursor| is_name(cursor)) {
        let (Some(offset), Some(&target)) = (cursor.location().written_offset(), cursor.targets().first()) else {
            continue;
        };
        let is_renamed = keys.contains(&entity_key(target));
        if parsed.word_at(offset) == target.name() {
            *resolved_names.entry(offset).or_default() |= is_renamed;
        } else if is_renamed && parsed.expansion_at(offset).is_some() {
            renaming.first_macro_name.get_or_insert((target.name(), offset));
        }
    }

    let files = parsed.unit.file_texts();
    let mut suffixes = FxHashMap::default();
    let is_written =
        |entity: &&Cursor| entity.location().written_offset().is_some_and(|at| resolved_names.contains_key(&at));
    for name in renamed_entities.iter().filter(is_written).map(|entity| entity.name()) {
        suffixes.entry(name.clone().into_bytes()).or_insert_with(|| {
            let is_free = |fresh: &String| {
                let flags = parsed.source.flags().arguments();
                !files.iter().any(|text| contains_word(text, fresh))
                    && !flags.iter().any(|flag| flag.contains(fresh))
                    && !renaming.renames.iter().any(|rename| rename.to == *fresh)
            };
            let fresh = (1..).map(|number| format!("{name}_{number}")).find(is_free).expect("the numbers do not end");
            let suffix = fresh[name.len()..].to_owned();
            renaming.renames.push(Rename { from: name, to: fresh });
            suffix
        });
    }

    let declared = renamed_entities.iter().filter(|entity| entity.is_declaration());
    let declared: FxHashSet<_> = declared.map(|entity| entity.name().into_bytes()).collect();
    for token in tokens.within(&original.range).iter().filter(|token| token.is_identifier) {
        let Some(suffix) = suffixes.get(token.text) else { continue };
        if token.role == TokenRole::Skipped {
            let name = parsed.word_at(token.range.start);
            let cause = "an inactive `#if` block uses that name too";
            return Err(parsed.reject(token.range.start, Rejection::CannotRename { name, cause }));
        }
        // libclang does not show every name: not those in attributes, destructors or `asm goto`.
        let is_renamed = resolved_names.get(&token.range.start).copied().unwrap_or_else(|| {
            if declared.contains(token.text) {
                !is_member(statements, token)
            } else {
                is_listed_label(statements, token)
            }
        });
        if is_renamed {
            renaming.suffixes.push(token.range.end - original.range.start, &[suffix.as_bytes()]);
        }
    }
    Ok(renaming)
}

fn needs_fresh_name(Statements { tree, .. }: &Statements, original: &Statement, id: usize, is_cpp: bool) -> bool {
    let cursor = tree[id].cursor;
    let mut around = tree.ancestors(id).take_while(|&ancestor| ancestor >= original.node).map(|id| tree[id].cursor);
    let is_declared = match cursor.kind() {
        CXCursor_LabelStmt => return !around.any(|scope| scope.kind() == CXCursor_LambdaExpr || scope.is_function()),
        // Another name for an `extern` would be another variable. It may be declared twice.
        CXCursor_VarDecl => !cursor.has_linkage(),
        CXCursor_TypedefDecl | CXCursor_TypeAliasDecl | CXCursor_EnumConstantDecl | CXCursor_NamespaceAlias => true,
        // One name of a structured binding.
        CXCursor_UnexposedDecl => !cursor.name().starts_with('['),
        _ => cursor.is_tag() && cursor.is_definition(),
    };
    let is_scope = |scope: Cursor| match scope.kind() {
        CXCursor_CompoundStmt | CXCursor_IfStmt | CXCursor_SwitchStmt | CXCursor_ForStmt | CXCursor_CXXForRangeStmt => {
            true
        }
        CXCursor_WhileStmt | CXCursor_DoStmt | CXCursor_CXXCatchStmt | CXCursor_LambdaExpr | CXCursor_ParmDecl => true,
        CXCursor_EnumDecl => scope.is_scoped_enum(),
        _ => is_cpp && scope.is_tag(),
    };
    is_declared && !around.any(is_scope) && !cursor.name().is_empty()
}

/// Whether a cursor is located at a name that it declares or uses.
fn is_name(cursor: Cursor) -> bool {
    match cursor.kind() {
        // These are spelled like their class, and renamed with it.
        CXCursor_Constructor | CXCursor_Destructor => false,
        // Without a type it is a `__label__`, which is renamed with its label.
        CXCursor_UnexposedDecl => cursor.ty().is_some(),
        CXCursor_DeclRefExpr
        | CXCursor_MemberRefExpr
        | CXCursor_LabelStmt
        | CXCursor_TypeRef..=CXCursor_VariableRef => true,
        _ => cursor.is_declaration(),
    }
}

/// Returns a key that identifies a declaration or label. Two cursors for one label need not be equal.
fn entity_key(cursor: Cursor) -> (CXCursorKind, Option<usize>, String) {
    (cursor.kind(), cursor.location().written_offset(), cursor.name())
}

fn is_member(statements: &Statements, token: &Token) -> bool {
    statements.tokens.code_before(token.range.start).is_some_and(|sign| matches!(sign.text, b"." | b"->" | b"::"))
}

/// Whether a name is in the list of a `__label__`, or in the last list of an `asm goto`.
fn is_listed_label(Statements { tokens, .. }: &Statements, token: &Token) -> bool {
    let before =
        || tokens.before(token.range.start).filter(|token| token.role == TokenRole::Code).map(|token| token.text);
    let mut list = tokens.before(token.range.start).filter(|token| token.role == TokenRole::Code);
    match list.find(|token| !token.is_identifier && token.text != b",").map(|token| token.text) {
        Some(b"__label__") => true,
        Some(b":" | b"::") => before().take_while(|&text| text != b";").any(|text| text == b"goto"),
        _ => false,
    }
}

fn contains_word(text: &[u8], word: &str) -> bool {
    let is_word =
        |index: Option<usize>| index.and_then(|index| text.get(index)).is_some_and(|&byte| is_word_byte(byte));
    memchr::memmem::find_iter(text, word).any(|at| !is_word(at.checked_sub(1)) && !is_word(Some(at + word.len())))
}
