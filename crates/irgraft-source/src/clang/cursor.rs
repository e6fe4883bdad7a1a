//! Cursors, which are the nodes of clang's syntax tree, and source locations.

use super::{ClangType, Unit, into_string, with_bytes};
use crate::{Position, SourceLocation};
use clang_sys::*;
use rustc_hash::FxHashSet;
use std::hash::{Hash, Hasher};
use std::ptr::null_mut;

#[derive(Clone, Copy)]
pub(crate) struct Cursor<'u> {
    unit: &'u Unit,
    raw: CXCursor,
}

impl<'u> Cursor<'u> {
    pub(super) fn new(unit: &'u Unit, raw: CXCursor) -> Self {
        Cursor { unit, raw }
    }

    fn related(self, raw: CXCursor) -> Option<Self> {
        (!(CXCursor_InvalidFile..=CXCursor_InvalidCode).contains(&raw.kind)).then_some(Cursor::new(self.unit, raw))
    }

    pub fn kind(self) -> CXCursorKind {
        self.raw.kind
    }

    pub fn kind_name(self) -> String {
        into_string(call!(clang_getCursorKindSpelling(self.kind())))
    }

    /// Returns the name, which is empty if there is none.
    pub fn name(self) -> String {
        let name = into_string(call!(clang_getCursorSpelling(self.raw)));
        // Newer releases give an unnamed tag a synthetic name, or its typedef's. Such a tag is located at its keyword.
        let unnamed =
            self.is_tag() && (name.contains('(') || self.is_definition() && self.location().is_same(self.extent().0));
        if unnamed { String::new() } else { name }
    }

    /// Tests [`Self::name`] with `predicate`, without allocating a string for the cursors that fail.
    pub fn has_name(self, predicate: impl Fn(&[u8]) -> bool) -> bool {
        with_bytes(call!(clang_getCursorSpelling(self.raw)), predicate) && !self.name().is_empty()
    }

    /// Returns the name, with the parameter types of a function.
    pub fn signature(self) -> String {
        into_string(call!(clang_getCursorDisplayName(self.raw)))
    }

    /// Returns the mangled name.
    pub fn symbol(self) -> String {
        into_string(call!(clang_Cursor_getMangling(self.raw)))
    }

    pub fn ty(self) -> Option<ClangType<'u>> {
        ClangType::new(self.unit, call!(clang_getCursorType(self.raw)))
    }

    /// Returns the underlying type of a typedef or alias.
    pub fn aliased_type(self) -> Option<ClangType<'u>> {
        ClangType::new(self.unit, call!(clang_getTypedefDeclUnderlyingType(self.raw)))
    }

    /// Returns the location of the name, for a cursor that has one.
    pub fn location(self) -> Location<'u> {
        Location::new(self.unit, call!(clang_getCursorLocation(self.raw)))
    }

    pub fn extent(self) -> (Location<'u>, Location<'u>) {
        let range = call!(clang_getCursorExtent(self.raw));
        let (start, end) = (call!(clang_getRangeStart(range)), call!(clang_getRangeEnd(range)));
        (Location::new(self.unit, start), Location::new(self.unit, end))
    }

    /// Returns the spelling of each token, such as those of a macro definition.
    pub fn token_spellings(self) -> Vec<String> {
        let spelling = |token| into_string(call!(clang_getTokenSpelling(self.unit.raw, token)));
        self.unit.map_tokens(call!(clang_getCursorExtent(self.raw)), spelling)
    }

    /// Returns the referenced declarations or label: several for an unresolved call, and itself for a declaration.
    pub fn targets(self) -> Vec<Self> {
        let target = match self.kind() {
            CXCursor_LabelStmt | CXCursor_OverloadedDeclRef => Some(self),
            _ => self.related(call!(clang_getCursorReferenced(self.raw))),
        };
        match target {
            Some(set) if set.kind() == CXCursor_OverloadedDeclRef => (0..call!(clang_getNumOverloadedDecls(set.raw)))
                .filter_map(|index| self.related(call!(clang_getOverloadedDecl(set.raw, index))))
                .collect(),
            target => target.into_iter().collect(),
        }
    }

    /// Returns the first declaration of the same entity.
    pub fn first_declaration(self) -> Self {
        Cursor::new(self.unit, call!(clang_getCanonicalCursor(self.raw)))
    }

    /// Returns the semantic parents, innermost first, without the translation unit.
    pub fn scopes(self) -> impl Iterator<Item = Self> {
        let parent = |cursor: &Self| cursor.related(call!(clang_getCursorSemanticParent(cursor.raw)));
        std::iter::successors(parent(&self), parent).take_while(|scope| scope.is_declaration())
    }

    pub fn is_declaration(self) -> bool {
        call!(clang_isDeclaration(self.kind())) != 0
    }

    pub fn is_attribute(self) -> bool {
        call!(clang_isAttribute(self.kind())) != 0
    }

    pub fn is_definition(self) -> bool {
        call!(clang_isCursorDefinition(self.raw)) != 0
    }

    pub fn is_tag(self) -> bool {
        matches!(self.kind(), CXCursor_StructDecl | CXCursor_UnionDecl | CXCursor_ClassDecl | CXCursor_EnumDecl)
    }

    pub fn is_function(self) -> bool {
        matches!(
            self.kind(),
            CXCursor_FunctionDecl
                | CXCursor_CXXMethod
                | CXCursor_Constructor
                | CXCursor_Destructor
                | CXCursor_ConversionFunction
                | CXCursor_FunctionTemplate
        )
    }

    /// Whether this is `extern "C"`, which libclang 14 does not expose as such.
    pub fn is_linkage_block(self) -> bool {
        self.kind() == CXCursor_LinkageSpec || self.kind() == CXCursor_UnexposedDecl && self.ty().is_none()
    }

    /// Whether this declaration's children are its members.
    pub fn has_members(self) -> bool {
        self.is_tag()
            || self.is_linkage_block()
            || matches!(
                self.kind(),
                CXCursor_Namespace
                    | CXCursor_ClassTemplate
                    | CXCursor_ClassTemplatePartialSpecialization
                    | CXCursor_FriendDecl
            )
    }

    pub fn is_scoped_enum(self) -> bool {
        call!(clang_EnumDecl_isScoped(self.raw)) != 0
    }

    /// Whether this is a function or variable that a declaration in another scope can name too.
    pub fn has_linkage(self) -> bool {
        matches!(self.kind(), CXCursor_FunctionDecl | CXCursor_VarDecl)
            && call!(clang_getCursorLinkage(self.raw)) > CXLinkage_NoLinkage
    }

    pub fn is_exported(self) -> bool {
        self.has_linkage() && call!(clang_getCursorLinkage(self.raw)) == CXLinkage_External
    }

    pub fn is_extern(self) -> bool {
        call!(clang_Cursor_getStorageClass(self.raw)) == CX_SC_Extern
    }

    /// Whether this is a variable that outlives its block: `static`, `thread_local` or `extern`.
    pub fn has_static_storage(self) -> bool {
        self.kind() == CXCursor_VarDecl && call!(clang_Cursor_hasVarDeclGlobalStorage(self.raw)) == 1
    }

    pub fn children(self) -> Vec<Self> {
        let mut children = Vec::new();
        self.visit(|child| {
            children.push(child);
            CXChildVisit_Continue
        });
        children
    }

    /// Returns the first descendant, in preorder, that satisfies `test`.
    pub fn find(self, mut test: impl FnMut(Self) -> bool) -> Option<Self> {
        let (mut found, mut seen) = (None, SeenTags::default());
        self.visit(|cursor| {
            if seen.repeats(cursor) {
                CXChildVisit_Continue
            } else if test(cursor) {
                found = Some(cursor);
                CXChildVisit_Break
            } else {
                CXChildVisit_Recurse
            }
        });
        found
    }

    /// Returns `roots` and their descendants in preorder, each with its depth below its root.
    pub fn walk(roots: Vec<Self>) -> impl Iterator<Item = (Self, usize)> {
        let mut pending: Vec<_> = roots.into_iter().rev().map(|root| (root, 0)).collect();
        let mut seen = SeenTags::default();
        std::iter::from_fn(move || {
            let (cursor, depth) = std::iter::from_fn(|| pending.pop()).find(|&(cursor, _)| !seen.repeats(cursor))?;
            pending.extend(cursor.children().into_iter().rev().map(|child| (child, depth + 1)));
            Some((cursor, depth))
        })
    }

    fn visit(self, mut visitor: impl FnMut(Self) -> CXChildVisitResult) {
        type Visitor<'a> = &'a mut dyn FnMut(CXCursor) -> CXChildVisitResult;
        extern "C" fn forward(cursor: CXCursor, _: CXCursor, visitor: CXClientData) -> CXChildVisitResult {
            // SAFETY: `visitor` is the closure below.
            (unsafe { &mut *visitor.cast::<Visitor>() })(cursor)
        }
        let mut visitor: Visitor = &mut |raw| visitor(Cursor::new(self.unit, raw));
        call!(clang_visitChildren(self.raw, forward, (&raw mut visitor).cast()));
    }
}

/// libclang shows the struct of `struct {...} a;` both beside `a` and below it, which doubles with each nesting.
#[derive(Default)]
struct SeenTags<'u>(FxHashSet<Cursor<'u>>);

impl<'u> SeenTags<'u> {
    fn repeats(&mut self, cursor: Cursor<'u>) -> bool {
        cursor.is_tag() && !self.0.insert(cursor)
    }
}

impl PartialEq for Cursor<'_> {
    fn eq(&self, other: &Self) -> bool {
        call!(clang_equalCursors(self.raw, other.raw)) != 0
    }
}

impl Eq for Cursor<'_> {}

impl Hash for Cursor<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        call!(clang_hashCursor(self.raw)).hash(state);
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Location<'u> {
    unit: &'u Unit,
    raw: CXSourceLocation,
}

impl<'u> Location<'u> {
    pub(super) fn new(unit: &'u Unit, raw: CXSourceLocation) -> Self {
        Location { unit, raw }
    }

    pub(super) fn expansion(self) -> (CXFile, usize) {
        let (mut file, mut offset) = (null_mut(), 0);
        call!(clang_getExpansionLocation(self.raw, &mut file, null_mut(), null_mut(), &mut offset));
        (file, offset as usize)
    }

    fn in_main_file(self, file: CXFile, offset: usize) -> Option<usize> {
        (file == self.unit.main_file || call!(clang_File_isEqual(file, self.unit.main_file)) != 0).then_some(offset)
    }

    fn is_same(self, other: Self) -> bool {
        call!(clang_equalLocations(self.raw, other.raw)) != 0
    }

    /// Returns the offset in the main file. Code that a macro produces is at the name of the outermost macro.
    pub fn offset(self) -> Option<usize> {
        let (file, offset) = self.expansion();
        self.in_main_file(file, offset)
    }

    /// Like [`Self::offset`], but returns the spelling location of a macro argument.
    pub fn written_offset(self) -> Option<usize> {
        let (mut file, mut offset) = (null_mut(), 0);
        call!(clang_getFileLocation(self.raw, &mut file, null_mut(), null_mut(), &mut offset));
        self.in_main_file(file, offset as usize)
    }

    /// Whether this is in the main file, and not in a macro expansion.
    pub fn is_plain_text(self) -> bool {
        call!(clang_Location_isFromMainFile(self.raw)) != 0
    }

    /// Returns the file and position, or `None` for the command line and built-in definitions.
    pub fn to_source_location(self) -> Option<SourceLocation> {
        let (mut file, mut line, mut column) = (null_mut(), 0, 0);
        call!(clang_getExpansionLocation(self.raw, &mut file, &mut line, &mut column, null_mut()));
        (!file.is_null()).then(|| SourceLocation {
            path: into_string(call!(clang_getFileName(file))).into(),
            position: Position { line: line as usize, column: column as usize },
        })
    }
}
