//! Layouts from IR types.

use irgraft_ir::{Context, StructName, Type, TypeKind, TypeLayout};

use super::{Layout, LayoutId, LayoutKind, Layouts, Member, MemberKind, Origin};

/// Returns the types that `ty` contains by value.
pub(super) fn list_components(context: &Context, ty: Type) -> impl Iterator<Item = Type> {
    let is_aggregate =
        matches!(context.type_kind(ty), TypeKind::Struct { .. } | TypeKind::Array { .. } | TypeKind::Vector { .. });
    context.subtypes(ty).filter(move |_| is_aggregate)
}

pub(crate) fn innermost_element(context: &Context, mut ty: Type) -> Type {
    while let TypeKind::Array { element, .. } = context.type_kind(ty) {
        ty = element;
    }
    ty
}

/// Returns the size and alignment of `ty`, unless they are known only at run time.
pub(crate) fn fixed_layout(context: &Context, ty: Type) -> Option<TypeLayout> {
    let is_scalable =
        |ty| matches!(context.type_kind(innermost_element(context, ty)), TypeKind::Vector { scalable: true, .. });
    // A struct that can be in memory is scalable in all its fields or in none.
    let first = list_components(context, innermost_element(context, ty)).next();
    context.layout_of(ty).filter(|_| !is_scalable(ty) && !first.is_some_and(is_scalable))
}

/// Whether the struct `ty` may represent a union, of which IR shows one member only.
///
/// Clang names a union's type, except in an initializer, which has one member followed by filler bytes.
fn may_be_union(context: &Context, ty: Type, fields: &[Type]) -> bool {
    let is_struct = |&ty: &Type| matches!(context.type_kind(innermost_element(context, ty)), TypeKind::Struct { .. });
    match (context.struct_name(ty), fields) {
        (Some(StructName::Named(name)), _) => context.text(name).starts_with(b"union."),
        (None, [member]) => is_struct(member),
        (None, [member, fill]) => is_struct(member) && innermost_element(context, *fill) == Type::I8,
        _ => false,
    }
}

impl Layouts<'_> {
    pub(super) fn compute_from_ir(&mut self, ty: Type) -> LayoutId {
        let (context, origin) = (self.context, Origin::Ir(ty));
        let Some(whole) = fixed_layout(context, ty) else {
            return self.add(Layout::without_padding(origin, LayoutKind::Opaque, 0, 1));
        };
        let (size, align) = (whole.size, whole.align.bytes());
        let has_no_padding_bits = |ty| context.bits_of(ty) == context.layout_of(ty).map(|layout| layout.size * 8);
        let (element, count) = match (context.type_kind(ty), context.struct_layout(ty)) {
            (TypeKind::Array { element, len }, _) => (element, len),
            (TypeKind::Vector { element, len, .. }, _) if has_no_padding_bits(element) => (element, len.into()),
            (TypeKind::Struct { fields, packed }, Some(struct_layout)) => {
                let members = fields
                    .iter()
                    .zip(&struct_layout.offsets)
                    .map(|(&field, &offset)| self.build_field(field, offset, packed));
                let members = members.collect();
                let kind = if may_be_union(context, ty, fields) {
                    LayoutKind::Union(members)
                } else {
                    LayoutKind::Struct(members)
                };
                return self.add_record(Layout::without_padding(origin, kind, size, align));
            }
            _ => return self.add(Layout::without_padding(origin, LayoutKind::Scalar, size, align)),
        };
        let element = self.get_component(Origin::Ir(element));
        self.add_array(origin, element, count, size, align)
    }

    fn build_field(&mut self, ty: Type, offset: u64, packed: bool) -> Member<'static> {
        let declared = Origin::Ir(ty);
        let layout = self.get_component(declared);
        let align = if packed { 1 } else { self[layout].align };
        Member {
            name: None,
            kind: MemberKind::Field,
            offset,
            size: self[layout].size,
            align,
            bits: None,
            layout,
            declared,
        }
    }
}
