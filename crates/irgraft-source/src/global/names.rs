//! Decides whether a new name is free. A clean parse does not show that: a declaration can merge with another, hide
//! one, turn off argument-dependent lookup, or replace a symbol at link time.

use super::Addition;
use crate::clang::{Cursor, c_library_exports};
use crate::{Rejection, SourceLocation};
use clang_sys::*;

/// Names that every hosted C program relies on, though a C library may export them under others.
const RESERVED_SYMBOLS: &[&str] = &["stdin", "stdout", "stderr", "errno", "environ"];

/// Returns the declarations in `added` that introduce a name into the enclosing scope, or define a symbol.
pub(super) fn list_declared<'u>(added: &[Cursor<'u>]) -> Vec<Cursor<'u>> {
    let mut worklist: Vec<_> = added.iter().rev().copied().collect();
    let mut declared = Vec::new();
    while let Some(cursor) = worklist.pop() {
        // A structured binding is a nameless declaration, spelled `[a, b]`, around those of its names.
        let name = Some(cursor.name()).filter(|name| !name.is_empty() && !name.starts_with('['));
        let is_open = match cursor.kind() {
            CXCursor_EnumDecl => !cursor.is_scoped_enum(),
            CXCursor_DeclStmt | CXCursor_UnexposedDecl | CXCursor_Namespace | CXCursor_LinkageSpec => name.is_none(),
            _ => false,
        };
        if is_open {
            worklist.extend(cursor.children().into_iter().rev().filter(|child| child.is_declaration()));
        }
        if cursor.is_declaration() && name.is_some() {
            declared.push(cursor);
        }
    }
    declared
}

struct NewName {
    name: String,
    is_tag: bool,
}

impl<'u> Addition<'u> {
    /// Rejects the names in `declared` that are in use. `function` contains the declaration, if it is a local.
    pub(super) fn check_names(&self, declared: &[Cursor<'u>], function: Option<Cursor<'u>>) -> Result<(), Rejection> {
        let is_cpp = self.parsed.is_cpp();
        let mut declared = declared.to_vec();
        // In C, the tags and enumerators inside a struct belong to the scope around it.
        let tags = declared.iter().copied().filter(|cursor| !is_cpp && cursor.is_tag()).collect();
        let nested = Cursor::walk(tags).map(|(cursor, _)| cursor);
        declared.extend(nested.filter(|cursor| cursor.is_tag() || cursor.kind() == CXCursor_EnumConstantDecl));

        self.check_macros(&declared)?;
        let names: Vec<_> = declared.iter().map(|new| NewName { name: new.name(), is_tag: new.is_tag() }).collect();
        let conflicts = |cursor: Cursor| {
            let is_tag = cursor.is_tag();
            let is_other_namespace =
                |new: &NewName| !is_cpp && new.is_tag != is_tag && cursor.kind() != CXCursor_MacroDefinition;
            cursor.has_name(|name| names.iter().any(|new| new.name.as_bytes() == name && !is_other_namespace(new)))
                && !self.is_inserted(cursor)
        };
        let in_unit = |cursor: Cursor| {
            let can_clash = cursor.is_declaration()
                || matches!(
                    cursor.kind(),
                    CXCursor_MacroDefinition
                        | CXCursor_AsmLabelAttr
                        | CXCursor_DeclRefExpr
                        | CXCursor_OverloadedDeclRef
                );
            can_clash && conflicts(cursor) && self.is_global_use(cursor, is_cpp)
        };
        let in_function = |cursor: Cursor| match cursor.kind() {
            // Its own spelling has the type's keyword and scopes.
            CXCursor_TypeRef => cursor.targets().into_iter().any(conflicts),
            _ => is_local_use(cursor, is_cpp) && conflicts(cursor),
        };
        if let Some(user) = self.parsed.unit.root().find(in_unit).or_else(|| function?.find(in_function)) {
            return Err(self.report_conflict(user));
        }
        match declared.iter().find(|&&new| replaces_library_symbol(new)) {
            Some(new) => Err(Rejection::LibraryName { name: new.name() }),
            None => Ok(()),
        }
    }

    /// Rejects a declared name that is a macro. It has expanded to another name, to nothing, or to a syntax error.
    fn check_macros(&self, declared: &[Cursor]) -> Result<(), Rejection> {
        let text = &self.parsed.text()[self.range.clone()];
        let head_end = self.range.start + text.iter().take_while(|byte| !b"={".contains(byte)).count();
        let error = self.parsed.first_error().and_then(|error| error.location.offset());
        let mut candidate_offsets: Vec<_> = declared.iter().filter_map(|new| new.location().written_offset()).collect();
        candidate_offsets.extend(error.filter(|&offset| offset < head_end));
        if declared.is_empty() {
            candidate_offsets.extend((self.range.start..head_end).rev());
        }
        // A macro that comes first is meant to write the declaration.
        let is_macro = |offset| self.parsed.expansion_at(offset).is_some_and(|expansion| expansion.start == offset);
        let expansions = candidate_offsets.into_iter().filter(|&offset| offset > self.range.start && is_macro(offset));
        for name in expansions.map(|offset| self.parsed.word_at(offset)) {
            if let Some(&definition) = self.parsed.macros.iter().find(|m| m.has_name(|own| own == name.as_bytes())) {
                return Err(self.report_conflict(definition));
            }
        }
        Ok(())
    }

    /// Whether `cursor`, which has the new name, declares or uses it beyond one function or class.
    fn is_global_use(&self, cursor: Cursor, is_cpp: bool) -> bool {
        match cursor.kind() {
            CXCursor_MacroDefinition | CXCursor_AsmLabelAttr => true,
            // A function may be declared only by its call, or found only once a template is instantiated.
            CXCursor_OverloadedDeclRef => cursor.targets().is_empty(),
            CXCursor_DeclRefExpr => cursor
                .targets()
                .iter()
                .any(|&target| target.kind() == CXCursor_FunctionDecl || self.is_inserted(target)),
            CXCursor_ParmDecl
            | CXCursor_FieldDecl
            | CXCursor_TemplateTypeParameter
            | CXCursor_NonTypeTemplateParameter
            | CXCursor_TemplateTemplateParameter => false,
            _ => cursor.scopes().all(|scope| match scope.kind() {
                CXCursor_Namespace => true,
                CXCursor_EnumDecl => !scope.is_scoped_enum(),
                _ if scope.is_function() => cursor.has_linkage(),
                _ => scope.is_linkage_block() || !is_cpp,
            }),
        }
    }

    fn report_conflict(&self, user: Cursor) -> Rejection {
        let location = match user.location().offset() {
            Some(offset) => Some(SourceLocation {
                path: self.parsed.source.path().to_owned(),
                position: self.lines.position(self.insertions.to_original(offset)),
            }),
            None => user.location().to_source_location(),
        };
        let kind = match user.kind() {
            CXCursor_MacroDefinition => "a macro",
            CXCursor_VarDecl => "a variable",
            CXCursor_ParmDecl => "a parameter",
            CXCursor_EnumConstantDecl => "an enumerator",
            CXCursor_TypedefDecl | CXCursor_TypeAliasDecl => "a typedef",
            CXCursor_Namespace | CXCursor_NamespaceAlias => "a namespace",
            CXCursor_AsmLabelAttr => "an `asm` label",
            _ if user.is_tag() => "a type",
            _ if user.is_function() => "a function",
            _ if user.is_declaration() => "a declaration",
            _ => "the code",
        };
        Rejection::NameTaken { name: user.name(), user: kind, location }
    }
}

/// Whether a new local of the same name would conflict with `cursor`, shadow its target, or be shadowed by it.
fn is_local_use(cursor: Cursor, is_cpp: bool) -> bool {
    match cursor.kind() {
        CXCursor_FieldDecl => false,
        // Only a member that is named without its object can be hidden.
        CXCursor_MemberRefExpr => is_cpp && cursor.extent().0.written_offset() == cursor.location().written_offset(),
        CXCursor_DeclRefExpr | CXCursor_OverloadedDeclRef | CXCursor_TemplateRef => true,
        _ => cursor.is_declaration(),
    }
}

fn replaces_library_symbol(new: Cursor) -> bool {
    // libclang does not count C's tentative `int x;` as a definition.
    let defines = new.is_definition() || new.kind() == CXCursor_VarDecl && !new.is_extern();
    let name = new.name();
    new.is_exported()
        && defines
        && !new.symbol().trim_start_matches('_').starts_with('Z')
        && (RESERVED_SYMBOLS.contains(&name.as_str()) || c_library_exports(&name))
}
