//! Layouts from debug-info types.

use irgraft_ir::dwarf::{encoding, flag, tag};
use irgraft_ir::{Context, Field, FloatKind, Metadata, Node, NodeKind, NodeView, Type, TypeKind};

use super::alignment::{alignment_at, infer_alignment};
use super::{Layout, LayoutId, LayoutKind, Layouts, Member, MemberKind, Origin};

pub(super) fn has_flag(node: NodeView<'_>, flag: u64) -> bool {
    node.int(Field::Flags) & flag != 0
}

/// Returns the value of `field`, which is 0 if it is absent. Returns `None` if it is negative or not constant.
pub(super) fn read_unsigned(context: &Context, node: NodeView<'_>, field: Field) -> Option<u64> {
    let signed = match node.get(field) {
        Metadata::Null => 0,
        Metadata::Int(number) => number as i64,
        Metadata::Const(constant) => context.signed_value(constant)?,
        _ => return None,
    };
    signed.try_into().ok()
}

pub(super) fn elements<'m>(node: NodeView<'m>) -> impl Iterator<Item = Node> + use<'m> {
    node.follow(Field::Elements).into_iter().flat_map(NodeView::children)
}

/// Whether `node` is an alias of its base type, or adds a qualifier that does not change the layout.
fn is_transparent(node: NodeView<'_>) -> bool {
    matches!(
        node.int(Field::Tag),
        tag::typedef | tag::template_alias | tag::const_type | tag::volatile_type | tag::restrict_type
    )
}

pub(super) fn is_record(node: NodeView<'_>) -> bool {
    node.kind() == NodeKind::CompositeType
        && matches!(node.int(Field::Tag), tag::structure_type | tag::class_type | tag::union_type)
}

/// Whether `element` of a record may occupy storage in each object.
fn occupies_storage(element: NodeView<'_>) -> bool {
    element.kind() != NodeKind::Subprogram
        && !has_flag(element, flag::StaticMember)
        && !matches!(element.int(Field::Tag), tag::friend | tag::variable | tag::typedef)
}

/// Returns the type of `element` of a record. The variant part of a Rust enum is both a member and a type.
fn member_type(context: &Context, element: Node) -> Option<Node> {
    let view = context.node(element);
    match view.int(Field::Tag) {
        tag::member | tag::inheritance => view.node(Field::BaseType),
        tag::variant_part => Some(element),
        _ => None,
    }
}

/// Returns the types that `node` contains by value.
pub(super) fn list_components(context: &Context, node: Node) -> impl Iterator<Item = Node> {
    let view = context.node(node);
    let contains_base = is_transparent(view) || matches!(view.int(Field::Tag), tag::array_type | tag::atomic_type);
    let members = elements(view).filter(|&element| occupies_storage(context.node(element)));
    members
        .filter_map(|element| member_type(context, element))
        .chain(view.node(Field::BaseType).filter(|_| contains_base))
}

/// Returns the alignment in bytes that `node` specifies explicitly.
fn stated_alignment(node: NodeView<'_>) -> Option<u64> {
    Some(node.int(Field::Align) / 8).filter(|align| align.is_power_of_two())
}

/// Returns the record type of `variable`, or of its elements, unless an attribute overrides the record's alignment.
pub(super) fn find_record_type(context: &Context, variable: Node) -> Option<Node> {
    /// Bounds the walk, since invalid debug info may contain a cycle of typedefs.
    const MAX_ALIAS_COUNT: usize = 64;
    let variable = Some(context.node(variable)).filter(|&variable| stated_alignment(variable).is_none())?;
    let find_base = |&ty: &Node| {
        let view = context.node(ty);
        let is_alias = is_transparent(view) || view.int(Field::Tag) == tag::array_type;
        view.node(Field::BaseType).filter(|_| is_alias && stated_alignment(view).is_none())
    };
    let innermost = std::iter::successors(variable.node(Field::Type), find_base).take(MAX_ALIAS_COUNT).last();
    innermost.filter(|&ty| is_record(context.node(ty)))
}

impl<'m> Layouts<'m> {
    pub(super) fn compute_from_debug(&mut self, node: Node) -> LayoutId {
        let (context, origin) = (self.context, Origin::Debug(node));
        let view = context.node(node);
        let base = view.node(Field::BaseType).map(Origin::Debug);
        let size = read_unsigned(context, view, Field::Size).unwrap_or(0).div_ceil(8);
        let stated_align = stated_alignment(view);
        let without_padding =
            |kind, size, align| Layout::without_padding(origin, kind, size, stated_align.unwrap_or(align));
        let layout = match (view.int(Field::Tag), base) {
            (_, Some(base)) if is_transparent(view) => return self.get_component(base),
            _ if has_flag(view, flag::FwdDecl) => {
                Layout { has_hidden_bases: true, ..without_padding(LayoutKind::Opaque, size, alignment_at(size, 8)) }
            }
            (tag::atomic_type, Some(base)) => {
                let base = self.get_component(base);
                let Layout { size, align, .. } = self[base];
                let widened = size.next_power_of_two();
                if size <= 16 {
                    without_padding(LayoutKind::Scalar, widened, widened)
                } else {
                    without_padding(LayoutKind::Scalar, size, align)
                }
            }
            (tag::array_type, Some(base)) => {
                let element = self.get_component(base);
                let counts =
                    elements(view).map(|range| read_unsigned(context, context.node(range), Field::Count).unwrap_or(0));
                let count = counts.fold(1, u64::saturating_mul);
                let is_vector = has_flag(view, flag::Vector);
                let align = if is_vector { self.vector_align(size) } else { self[element].align };
                if self[element].size.checked_mul(count) == Some(size) || (is_vector && self[element].size * count > 0)
                {
                    return self.add_array(origin, element, count, size, stated_align.unwrap_or(align));
                }
                without_padding(LayoutKind::Opaque, size, align)
            }
            (tag::structure_type | tag::class_type | tag::union_type | tag::variant_part, _) => {
                match self.collect_members(view, size) {
                    Some(mut members) => {
                        let align = infer_alignment(&mut members, size, self.variable_alignments.get(node));
                        let overlaid = matches!(view.int(Field::Tag), tag::union_type | tag::variant_part);
                        let kind = if overlaid { LayoutKind::Union(members) } else { LayoutKind::Struct(members) };
                        return self.add_record(without_padding(kind, size, align));
                    }
                    None => Layout { has_hidden_bases: true, ..without_padding(LayoutKind::Opaque, size, 1) },
                }
            }
            (
                tag::pointer_type
                | tag::reference_type
                | tag::rvalue_reference_type
                | tag::ptr_to_member_type
                | tag::unspecified_type,
                _,
            ) => {
                let (usual, align) = context.layout_of(Type::PTR).map_or((8, 8), |own| (own.size, own.align.bytes()));
                without_padding(LayoutKind::Scalar, if size == 0 { usual } else { size }, alignment_at(size, align))
            }
            _ => without_padding(LayoutKind::Scalar, size, self.scalar_align(view.int(Field::Encoding), size)),
        };
        self.add(layout)
    }

    fn align_of(&self, kind: TypeKind<'_>, size: u64) -> u64 {
        let layout = self.context.layout_of(self.context.intern_type(kind));
        alignment_at(size, layout.map_or(1, |layout| layout.align.bytes()))
    }

    fn vector_align(&self, size: u64) -> u64 {
        self.align_of(TypeKind::Vector { element: Type::I8, len: size.clamp(1, 1 << 16) as u32, scalable: false }, size)
    }

    fn scalar_align(&self, encoding: u64, size: u64) -> u64 {
        let size = if encoding == encoding::complex_float { size / 2 } else { size };
        let kind = match (encoding, size) {
            (encoding::float | encoding::complex_float, 8) => TypeKind::Float(FloatKind::Double),
            (encoding::float | encoding::complex_float, 12 | 16) => TypeKind::Float(FloatKind::Fp128),
            _ => TypeKind::Int(size.clamp(1, 64) as u32 * 8),
        };
        self.align_of(kind, size)
    }

    /// Returns the members of `record`, which has `size` bytes. Returns `None` if debug info may omit some.
    fn collect_members(&mut self, record: NodeView<'m>, size: u64) -> Option<Vec<Member<'m>>> {
        let context = self.context;
        let stored = elements(record).filter(|&element| occupies_storage(context.node(element)));
        let mut members: Vec<_> = stored.map(|element| self.build_member(element)).collect::<Option<_>>()?;
        members.sort_by_key(|member| member.bits.as_ref().map_or(member.offset * 8, |bits| bits.start));
        (!members.is_empty() || size <= record.int(Field::Align).div_ceil(8).max(1)).then_some(members)
    }

    fn build_member(&mut self, element: Node) -> Option<Member<'m>> {
        let (context, view) = (self.context, self.context.node(element));
        let declared = Origin::Debug(member_type(context, element)?);
        let layout = self.get_component(declared);
        let (start, width) = (read_unsigned(context, view, Field::Offset)?, read_unsigned(context, view, Field::Size)?);
        let kind = match view.int(Field::Tag) {
            tag::inheritance if has_flag(view, flag::Virtual) => MemberKind::VirtualBase,
            tag::inheritance => MemberKind::Base,
            _ if has_flag(view, flag::Artificial) => MemberKind::Artificial,
            _ => MemberKind::Field,
        };
        let is_bit_field = has_flag(view, flag::BitField) || (start | width) % 8 != 0;
        let (offset, size) = match kind {
            MemberKind::VirtualBase => (0, 0),
            _ if width == 0 && !is_bit_field => (start / 8, self[layout].size),
            _ => (start / 8, (start + width).div_ceil(8) - start / 8),
        };
        Some(Member {
            name: view.text(Field::Name).filter(|name| !name.is_empty()),
            kind,
            offset,
            size,
            align: stated_alignment(view).unwrap_or(self[layout].align),
            bits: (is_bit_field && kind != MemberKind::VirtualBase).then_some(start..start + width),
            layout,
            declared,
        })
    }
}
