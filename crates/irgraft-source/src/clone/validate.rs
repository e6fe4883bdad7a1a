//! Validates a clone by parsing its result. The edited functions must have their original tree, plus a copy with the
//! tree of the original statement, and every name and jump in both must keep its target.

use super::formatting::FormattedCopy;
use super::rename::Renaming;
use super::statement::{Statement, Statements};
use super::tree::Tree;
use crate::clang::Cursor;
use crate::parsed::ParsedFile;
use crate::{Error, Rejection, SourceLocation};
use clang_sys::*;
use rustc_hash::FxHashMap;
use std::ops::Range;

pub(super) struct CloneValidator<'a> {
    pub before: &'a Statements<'a>,
    pub original: &'a Statement,
    pub renaming: &'a Renaming,
    pub layout: &'a FormattedCopy,
}

/// Identifies a declaration, label, loop or function in the same way before and after the edit.
#[derive(Clone, PartialEq, Eq)]
enum EntityId {
    /// An entity that is identified by name, wherever it is first declared.
    Symbol(String),
    /// At this offset of the unedited file, or at the same point of the copy.
    MainFile {
        offset: usize,
        is_copy: bool,
    },
    Included(Option<SourceLocation>),
}

/// A node index and its depth.
type NodeDepth = (usize, usize);

impl CloneValidator<'_> {
    pub fn validate<'u>(&self, edited: &ParsedFile<'u>, ranges: &[Range<usize>]) -> Result<(), Error> {
        let (offset, reason) = match self.compare(edited, ranges) {
            Err(failure) => failure,
            Ok(functions) => match edited.find_strict_error(self.before.parsed.source, functions)? {
                Some(error) => (
                    error.offset.map(|offset| self.map_to_original(offset)),
                    Rejection::WouldNotCompile { message: error.message },
                ),
                None => return Ok(()),
            },
        };
        let parsed = self.before.parsed;
        Err(match (&self.renaming.first_macro_name, &reason) {
            (
                Some((name, offset)),
                Rejection::WouldNotCompile { message: text } | Rejection::NameChangesTarget { name: text },
            ) if text.contains(name) => {
                parsed.reject(*offset, Rejection::CannotRename { name: name.clone(), cause: "a macro spells it" })
            }
            _ => parsed.reject(offset.unwrap_or(self.original.range.start), reason),
        })
    }

    /// Compares the trees before and after the edit, and returns the edited functions.
    fn compare<'u>(
        &self,
        edited: &ParsedFile<'u>,
        ranges: &[Range<usize>],
    ) -> Result<Vec<Cursor<'u>>, (Option<usize>, Rejection)> {
        if let Some(error) = edited.first_error() {
            let offset = error.location.offset().map(|offset| self.map_to_original(offset));
            return Err((offset, Rejection::WouldNotCompile { message: error.message }));
        }
        let to_result = |offset| self.layout.insertions.to_result(offset);
        let ranges: Vec<_> = ranges.iter().map(|location| to_result(location.start)..to_result(location.end)).collect();
        let (old, new) = (&self.before.tree, &Tree::around(edited, &ranges));

        let mut in_copy = Vec::new();
        for id in new.ids() {
            let starts_in_copy = new[id].start().is_some_and(|start| self.layout.copy.contains(&start));
            in_copy.push(starts_in_copy || new[id].parent.is_some_and(|parent| in_copy[parent]));
        }
        let is_new_block = |id: usize| new[id].start().is_some_and(|start| self.layout.insertions.contains(start));
        let copy = flatten_tree(new, |id| in_copy[id]);
        let rest = flatten_tree(new, |id| !in_copy[id] && !is_new_block(id));
        let original = flatten_tree(old, |id| old.subtree(self.original.node).contains(&id));

        let is_cpp = edited.is_cpp();
        for (expected, found, is_copy) in [(original, copy, true), (flatten_tree(old, |_| true), rest, false)] {
            let was = |offset| EntityId::MainFile { offset, is_copy: is_copy && self.original.range.contains(&offset) };
            let is = |offset| EntityId::MainFile {
                offset: self.map_to_original(offset),
                is_copy: self.layout.copy.contains(&offset),
            };
            let (mut was, mut is) = (Resolver::new(old, is_cpp, was), Resolver::new(new, is_cpp, is));
            let mut is_same_shape = expected.len() == found.len();
            for (&(before, depth_before), &(after, depth_after)) in expected.iter().zip(&found) {
                let cursor = old[before].cursor;
                if was.resolve_targets(before) != is.resolve_targets(after)
                    && let Some(reason) = report_changed_target(cursor)
                {
                    return Err((cursor.location().written_offset(), reason));
                }
                if cursor.kind() != new[after].kind() || depth_before != depth_after {
                    is_same_shape = false;
                    break;
                }
            }
            if !is_same_shape {
                return Err((None, Rejection::ParsesDifferently));
            }
        }
        Ok(new.ids().filter(|&id| new[id].parent.is_none()).map(|id| new[id].cursor).collect())
    }

    /// Maps `offset` in the result to the unedited file. A byte of the copy maps to the original statement.
    fn map_to_original(&self, offset: usize) -> usize {
        if self.layout.copy.contains(&offset) {
            self.original.range.start + self.renaming.suffixes.to_original(offset - self.layout.copy.start)
        } else {
            self.layout.insertions.to_original(offset)
        }
    }
}

/// Returns the nodes that satisfy `is_chosen`, each with its depth among those nodes.
fn flatten_tree(tree: &Tree, is_chosen: impl Fn(usize) -> bool) -> Vec<NodeDepth> {
    let (mut depths, mut steps) = (Vec::new(), Vec::new());
    for id in tree.ids() {
        let cursor = tree[id].cursor;
        // A spare `;` after a macro moves with it, and only the first `struct a *` in a scope declares `a`.
        let is_incidental = cursor.kind() == CXCursor_NullStmt || cursor.is_tag() && !cursor.is_definition();
        let counts = is_chosen(id) && !is_incidental;
        // A label does not count as a level of nesting, since an insertion may change the statement that follows it.
        let nests = !matches!(cursor.kind(), CXCursor_LabelStmt | CXCursor_CaseStmt | CXCursor_DefaultStmt);
        let depth = tree[id].parent.map_or(0, |parent| depths[parent]);
        depths.push(depth + usize::from(counts && nests));
        steps.extend(counts.then_some((id, depth)));
    }
    steps
}

/// Resolves the names and jumps of one tree to their targets.
struct Resolver<'a, IdentifyOffset> {
    tree: &'a Tree<'a>,
    is_cpp: bool,
    /// Describes an offset in the tree's file.
    own: IdentifyOffset,
    known: FxHashMap<Cursor<'a>, EntityId>,
}

impl<'a, IdentifyOffset: Fn(usize) -> EntityId> Resolver<'a, IdentifyOffset> {
    fn new(tree: &'a Tree<'a>, is_cpp: bool, own: IdentifyOffset) -> Self {
        Resolver { tree, is_cpp, own, known: FxHashMap::default() }
    }

    fn resolve_targets(&mut self, id: usize) -> Vec<EntityId> {
        let (tree, cursor) = (self.tree, self.tree[id].cursor);
        if let Some(owner) = tree.owner(id) {
            return tree[owner].start().map(&self.own).into_iter().collect();
        }
        // An implicit conversion only repeats what its operand names.
        let is_conversion = cursor.kind() == CXCursor_UnexposedExpr && tree.subtree(id).len() > 1;
        if is_conversion || cursor.is_declaration() {
            return Vec::new();
        }
        cursor.targets().into_iter().map(|target| self.identify(target)).collect()
    }

    fn identify(&mut self, target: Cursor<'a>) -> EntityId {
        let resolve = || {
            // A built-in function is declared where it is first called.
            if target.has_linkage() && (!self.is_cpp || target.name().starts_with("__")) {
                return EntityId::Symbol(target.name());
            }
            let location = target.first_declaration().location();
            match location.written_offset().map(&self.own) {
                Some(EntityId::MainFile { offset, .. }) if is_repeatable(target) => {
                    EntityId::MainFile { offset, is_copy: false }
                }
                meaning => meaning.unwrap_or_else(|| EntityId::Included(location.to_source_location())),
            }
        };
        self.known.entry(target).or_insert_with(resolve).clone()
    }
}

/// Whether a copy of `declaration` redeclares the same entity, as those of `extern int a` and `struct a *p` do.
fn is_repeatable(declaration: Cursor) -> bool {
    declaration.has_linkage() || declaration.is_tag() && !declaration.is_definition()
}

/// Returns the rejection for a node whose target has changed, or `None` if one of its children reports it.
fn report_changed_target(cursor: Cursor) -> Option<Rejection> {
    Some(match cursor.kind() {
        CXCursor_BreakStmt => Rejection::JumpChangesTarget { jump: "break" },
        CXCursor_ContinueStmt => Rejection::JumpChangesTarget { jump: "continue" },
        CXCursor_ReturnStmt => Rejection::JumpChangesTarget { jump: "return" },
        CXCursor_GotoStmt | CXCursor_AddrLabelExpr => return None,
        _ => match cursor.name() {
            name if name.is_empty() => Rejection::ParsesDifferently,
            name => Rejection::NameChangesTarget { name },
        },
    })
}
