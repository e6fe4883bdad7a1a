//! The names of types in source syntax.

use irgraft_ir::dwarf::{flag, tag};
use irgraft_ir::{Context, Field, Node, NodeKind, NodeView};

use super::debug::{elements, has_flag, is_record, read_unsigned};
use super::{LayoutId, Layouts, Member, Origin};

/// The maximum number of pointers, qualifiers or scopes in a name. Invalid debug info may contain a cycle of them.
const MAX_NAME_DEPTH: usize = 32;

/// Returns the name of the type `node`, qualified by the enclosing namespaces and classes.
pub(super) fn qualified_name(node: NodeView<'_>) -> Option<String> {
    let mut name = node.text(Field::Name).filter(|name| !name.is_empty())?.to_string();
    let scopes =
        std::iter::successors(node.follow(Field::Scope), |scope| scope.follow(Field::Scope)).take(MAX_NAME_DEPTH);
    for scope in scopes.take_while(|&scope| scope.kind() == NodeKind::Namespace || is_record(scope)) {
        if let Some(outer) = scope.text(Field::Name) {
            name = format!("{outer}::{name}");
        }
    }
    Some(name)
}

/// Returns `struct`, `class`, `union` or `enum`, if `node` is one.
pub(super) fn keyword(node: NodeView<'_>) -> Option<&'static str> {
    Some(match node.int(Field::Tag) {
        tag::structure_type => "struct",
        tag::class_type => "class",
        tag::union_type => "union",
        tag::enumeration_type | tag::variant_part => "enum",
        _ => return None,
    })
}

fn format_bounds(context: &Context, array: NodeView<'_>) -> String {
    let bound = |range| match read_unsigned(context, context.node(range), Field::Count) {
        Some(count) if has_flag(array, flag::Vector) => format!(" vector({count})"),
        Some(count) => format!("[{count}]"),
        None => "[]".to_owned(),
    };
    elements(array).map(bound).collect()
}

/// Returns the name of `ty` as a C abstract declarator. The parameters of a function type are omitted.
pub(crate) fn debug_type_name(context: &Context, ty: Node) -> String {
    let (mut qualifiers, mut declarator) = (String::new(), String::new());
    let mut next = Some(context.node(ty));
    let mut name = "void".to_owned();
    for _ in 0..MAX_NAME_DEPTH {
        let Some(node) = next else { break };
        next = node.follow(Field::BaseType);
        let mut point = |sign: &str| declarator = format!("{sign}{}{declarator}", std::mem::take(&mut qualifiers));
        match node.int(Field::Tag) {
            _ if node.text(Field::Name).is_some_and(|name| !name.is_empty()) => {
                name = qualified_name(node).unwrap_or_default();
                break;
            }
            tag::const_type => qualifiers += "const ",
            tag::volatile_type => qualifiers += "volatile ",
            tag::restrict_type => qualifiers += "restrict ",
            tag::atomic_type => qualifiers += "_Atomic ",
            tag::pointer_type => point("*"),
            tag::reference_type => point("&"),
            tag::rvalue_reference_type => point("&&"),
            tag::ptr_to_member_type => {
                point(&format!("{}::*", node.follow(Field::ExtraData).and_then(qualified_name).unwrap_or_default()));
            }
            own if own == tag::array_type || node.kind() == NodeKind::SubroutineType => {
                if !declarator.is_empty() && !declarator.starts_with(['[', '(']) {
                    declarator = format!("({})", declarator.trim_end());
                }
                if let Some(types) = node.follow(Field::Types) {
                    declarator += if types.elements().len() > 1 { "(...)" } else { "()" };
                    next = types.element(0).as_node().map(|result| context.node(result));
                } else {
                    declarator += &format_bounds(context, node);
                }
            }
            _ => {
                name = format!("{} {{...}}", keyword(node).unwrap_or("type"));
                break;
            }
        }
    }
    let space = if declarator.starts_with(['[', ' ']) { "" } else { " " };
    format!("{qualifiers}{name}{space}{declarator}").trim_end().to_owned()
}

impl Layouts<'_> {
    fn name_of(&self, origin: Origin) -> String {
        match origin {
            Origin::Ir(ty) => self.context.display_type(ty).to_string(),
            Origin::Debug(ty) => debug_type_name(self.context, ty),
        }
    }

    /// Returns the name of the type that `layout` was computed from.
    pub fn type_name(&self, layout: LayoutId) -> String {
        self.name_of(self[layout].origin)
    }

    /// Returns the declared type of `member`, with typedefs and qualifiers.
    pub fn declared_type(&self, member: &Member<'_>) -> String {
        self.name_of(member.declared)
    }
}
