//! Spells debug-info types as C declarations that compile without the library's own headers where possible.
//!
//! Typedefs are expanded and structs are declared by their tags. Only a type without a tag needs its typedef.

use std::collections::BTreeSet;

use bstr::ByteSlice;
use irgraft_ir::debug_flags::FLAG_VECTOR;
use irgraft_ir::dwarf::{encoding, tag};
use irgraft_ir::{Context, Field, Metadata, Node, NodeKind, NodeView};

use super::is_c_identifier;

/// `DIFlagPrototyped`
const FLAG_PROTOTYPED: u64 = 0x100;

/// The maximum number of nodes that are visited for one declaration. Invalid debug info may have cycles.
const MAX_NODE_COUNT: usize = 1024;

/// The typedefs of the standard headers that the generated header includes.
const STANDARD_TYPEDEFS: &str = "size_t ptrdiff_t wchar_t intptr_t uintptr_t intmax_t uintmax_t int8_t int16_t int32_t \
    int64_t uint8_t uint16_t uint32_t uint64_t";

const SOURCE_EXTENSIONS: [&str; 7] = [".c", ".cc", ".cpp", ".cxx", ".C", ".y", ".l"];

/// Returns the types of the fixed parameters of the `DISubroutineType` `ty`.
pub(super) fn get_param_types<'m>(ty: NodeView<'m>) -> Option<impl Iterator<Item = Node> + use<'m>> {
    let types = ty.follow(Field::Types).filter(|types| types.elements().len() > 0)?;
    Some(types.elements().skip(1).map_while(Metadata::as_node))
}

/// Returns `ty` without its outer typedefs and qualifiers, or `None` for `void`.
pub(super) fn strip_qualifiers(ty: NodeView<'_>) -> Option<NodeView<'_>> {
    let is_wrapper = |ty: &NodeView<'_>| {
        matches!(
            ty.int(Field::Tag),
            tag::typedef | tag::const_type | tag::volatile_type | tag::restrict_type | tag::atomic_type
        )
    };
    std::iter::successors(Some(ty), |ty| ty.follow(Field::BaseType)).take(MAX_NODE_COUNT).find(|ty| !is_wrapper(ty))
}

fn get_identifier(ty: NodeView<'_>) -> Option<&str> {
    // A type in a C++ namespace or class, or in a function, has no name at file scope.
    let is_global =
        ty.follow(Field::Scope).is_none_or(|scope| matches!(scope.kind(), NodeKind::File | NodeKind::CompileUnit));
    ty.text(Field::Name).filter(|name| is_global && is_c_identifier(name))?.to_str().ok()
}

/// Returns whether `ty` is declared in a header, which users of the library can include too.
fn is_in_header(ty: NodeView<'_>) -> bool {
    let file = ty.follow(Field::File).and_then(|file| file.text(Field::Filename));
    file.is_some_and(|file| !SOURCE_EXTENSIONS.iter().any(|extension| file.ends_with_str(extension)))
}

fn is_va_list(ty: NodeView<'_>) -> bool {
    let name = ty.text(Field::Name).unwrap_or_default();
    match ty.int(Field::Tag) {
        tag::typedef => name == "va_list" || name == "__gnuc_va_list" || name == "__builtin_va_list",
        // Where `va_list` is an array, a parameter has decayed to a pointer.
        tag::pointer_type => ty
            .follow(Field::BaseType)
            .and_then(|base| base.text(Field::Name))
            .is_some_and(|name| name == "__va_list_tag"),
        _ => false,
    }
}

fn spell_basic_type(ty: NodeView<'_>) -> Option<&str> {
    let name = ty.text(Field::Name)?.to_str().ok()?;
    match (name, ty.int(Field::Encoding), ty.int(Field::Size)) {
        (_, encoding::boolean, 8) => Some("bool"),
        (_, encoding::complex_float, 64) => Some("float _Complex"),
        (_, encoding::complex_float, 128) => Some("double _Complex"),
        (_, encoding::complex_float, _) => Some("long double _Complex"),
        (_, encoding::UTF, 16) => Some("uint16_t"),
        (_, encoding::UTF, 32) => Some("uint32_t"),
        ("complex" | "_BitInt" | "unsigned _BitInt", ..) => None,
        _ => name.split(' ').all(|word| is_c_identifier(word.as_bytes())).then_some(name),
    }
}

/// Spells one declaration, and collects what it depends on.
pub(super) struct TypeSpeller<'m> {
    context: &'m Context,
    /// The structs and unions to declare first, as `struct name`.
    pub tags: BTreeSet<String>,
    /// The typedefs and enums that only the library's own headers define.
    pub required_types: BTreeSet<String>,
    visited_count: usize,
}

impl<'m> TypeSpeller<'m> {
    pub fn new(context: &'m Context) -> Self {
        Self { context, tags: BTreeSet::new(), required_types: BTreeSet::new(), visited_count: 0 }
    }

    /// Returns the declaration of the function `name` that has `first_param` before the parameters of `subprogram`.
    /// Returns `None` if a type cannot be spelled in C.
    pub fn spell_function(&mut self, subprogram: NodeView<'m>, name: &str, first_param: &str) -> Option<String> {
        let ty = subprogram.follow(Field::Type)?;
        let is_prototyped = subprogram.int(Field::Flags) & FLAG_PROTOTYPED != 0;
        let mut params = vec![first_param.to_owned()];
        for param in get_param_types(ty)? {
            let spelling = self.spell_value(Some(self.context.node(param)), "")?;
            // A definition without a prototype receives promoted arguments.
            params.push(if !is_prototyped && spelling == "float" { "double".into() } else { spelling });
        }
        let types = ty.follow(Field::Types)?;
        params.extend((types.elements().len() > params.len()).then(|| "...".into()));
        let result = types.element(0).as_node().map(|result| self.context.node(result));
        self.spell_value(result, &format!("{name}({})", params.join(", ")))
    }

    /// Spells a parameter or the result of the function itself, where a type that is passed alike may stand in.
    fn spell_value(&mut self, ty: Option<NodeView<'m>>, declarator: &str) -> Option<String> {
        let stripped = ty.and_then(strip_qualifiers);
        match stripped.map(|stripped| (stripped.int(Field::Tag), stripped.follow(Field::BaseType))) {
            Some((tag::enumeration_type, Some(integer))) => self.spell(Some(integer), "", declarator),
            Some((tag::pointer_type | tag::reference_type | tag::rvalue_reference_type, _)) => {
                let old_state = (self.tags.clone(), self.required_types.clone());
                self.spell(ty, "", declarator).or_else(|| {
                    (self.tags, self.required_types) = old_state;
                    let is_result = !declarator.is_empty();
                    Some(if is_result { format!("void *{declarator}") } else { "const void *".into() })
                })
            }
            _ => self.spell(ty, "", declarator),
        }
    }

    /// Returns the declaration of `declarator` with type `ty`, which is `void` if `None`, and `qualifiers`.
    fn spell(&mut self, ty: Option<NodeView<'m>>, qualifiers: &str, declarator: &str) -> Option<String> {
        let declare = |name: &str| Some(format!("{qualifiers}{name} {declarator}").trim_end().to_owned());
        let Some(ty) = ty else { return declare("void") };
        self.visited_count += 1;
        let base = ty.follow(Field::BaseType);
        let parenthesize =
            || if declarator.starts_with('*') { format!("({})", declarator.trim_end()) } else { declarator.into() };
        match ty.int(Field::Tag) {
            _ if self.visited_count > MAX_NODE_COUNT => None,
            _ if is_va_list(ty) => declare("va_list"),
            _ if ty.kind() == NodeKind::BasicType => declare(spell_basic_type(ty)?),
            _ if ty.kind() == NodeKind::SubroutineType => {
                let params = self.spell_params(ty)?;
                let result = ty.follow(Field::Types)?.element(0).as_node().map(|result| self.context.node(result));
                self.spell(result, "", &format!("{}({params})", parenthesize()))
            }
            tag::const_type => self.spell(base, &format!("{}const ", qualifiers.replace("const ", "")), declarator),
            tag::volatile_type => self.spell(base, &format!("{qualifiers}volatile "), declarator),
            tag::restrict_type => self.spell(base, qualifiers, declarator),
            tag::pointer_type | tag::reference_type | tag::rvalue_reference_type => {
                self.spell(base, "", &format!("*{qualifiers}{declarator}"))
            }
            tag::typedef => match get_identifier(ty) {
                Some(name) if STANDARD_TYPEDEFS.split(' ').any(|standard| standard == name) => declare(name),
                name => self
                    .spell(base, qualifiers, declarator)
                    .or_else(|| declare(self.require(ty, name?.into())?.as_str())),
            },
            tag::array_type if ty.int(Field::Flags) & FLAG_VECTOR == 0 => {
                let bounds = ty.follow(Field::Elements)?.children().map(|range| {
                    let count = self.context.node(range).get(Field::Count);
                    let count = count.as_int().or_else(|| self.context.unsigned_value(count.as_const()?));
                    count.filter(|&count| count as i64 >= 0).map_or("[]".into(), |count| format!("[{count}]"))
                });
                let bounds: String = bounds.collect();
                // Only the first bound may be missing.
                (!bounds.contains("][]")).then(|| self.spell(base, qualifiers, &(parenthesize() + &bounds)))?
            }
            tag::enumeration_type => declare(&self.require(ty, format!("enum {}", get_identifier(ty)?))?),
            own @ (tag::structure_type | tag::class_type | tag::union_type) => {
                let name =
                    format!("{} {}", if own == tag::union_type { "union" } else { "struct" }, get_identifier(ty)?);
                self.tags.insert(name.clone());
                declare(&name)
            }
            _ => None,
        }
    }

    /// Records that the declaration needs `name`, the type `ty`, and returns `name`. Fails if no header defines it.
    fn require(&mut self, ty: NodeView<'m>, name: String) -> Option<String> {
        is_in_header(ty).then(|| self.required_types.insert(name.clone())).map(|_| name)
    }

    /// Returns the parameter list of the function type `ty`, without parentheses.
    fn spell_params(&mut self, ty: NodeView<'m>) -> Option<String> {
        let context = self.context;
        let params = get_param_types(ty)?.map(|param| self.spell(Some(context.node(param)), "", ""));
        let params = params.collect::<Option<Vec<_>>>()?;
        let has_ellipsis = ty.follow(Field::Types)?.elements().len() > params.len() + 1;
        Some(match (params.is_empty(), has_ellipsis) {
            (true, true) => String::new(),
            (true, false) => "void".into(),
            (false, true) => params.join(", ") + ", ...",
            (false, false) => params.join(", "),
        })
    }
}
