//! The parts of types, names and nodes that mean the same in every module.

use irgraft_ir::{
    Context, Field, FieldRow, FieldType, Metadata, NodeView, Presence, Signature, StringId, Type, TypeKind,
};

/// A type without its [subtypes](Context::subtypes) and without its struct name. It can be compared across modules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TypeShape<'m> {
    kind: TypeKind<'m>,
    subtype_count: usize,
    target_name: &'m [u8],
}

impl<'m> TypeShape<'m> {
    /// Returns the shape of `ty`, a type of `context`.
    pub fn new(context: &'m Context, ty: Type) -> Self {
        const ERASED: Type = Type::VOID;
        let mut target_name: &[u8] = b"";
        let kind = match context.type_kind(ty) {
            TypeKind::Pointer { address_space, .. } => TypeKind::Pointer { address_space, pointee: None },
            TypeKind::Function(signature) => TypeKind::Function(Signature { result: ERASED, params: &[], ..signature }),
            TypeKind::Struct { packed, .. } => TypeKind::Struct { fields: &[], packed },
            TypeKind::Array { len, .. } => TypeKind::Array { element: ERASED, len },
            TypeKind::Vector { len, scalable, .. } => TypeKind::Vector { element: ERASED, len, scalable },
            TypeKind::Target { name, ints, .. } => {
                target_name = context.text(name);
                TypeKind::Target { name: StringId::EMPTY, types: &[], ints }
            }
            kind => kind,
        };
        Self { kind, subtype_count: context.subtypes(ty).count(), target_name }
    }
}

/// Returns `name` without the `.N` suffixes that make it unique in its module.
pub fn strip_numeric_suffixes(mut name: &[u8]) -> &[u8] {
    while let digit_count @ 1.. = name.iter().rev().take_while(|byte| byte.is_ascii_digit()).count()
        && let Some(base) = name[..name.len() - digit_count].strip_suffix(b".")
    {
        name = base;
    }
    name
}

/// Iterates over every field of the kind of `view`, as `Null` if it is absent or explicitly has its default value.
pub(super) fn normalize_fields(view: NodeView<'_>) -> impl Iterator<Item = Metadata> {
    let normalize = move |(position, row): (usize, &FieldRow)| match normalize_integer(
        view,
        row,
        view.get_at(position).unwrap_or_default(),
    ) {
        value if row.presence == Presence::Nullable => value,
        Metadata::Int(number) if number == u64::from(row.default) => Metadata::Null,
        Metadata::String(StringId::EMPTY) => Metadata::Null,
        value => value,
    };
    view.kind().fields().iter().enumerate().map(normalize)
}

/// Drops the bit width of `value` if `row` is an integer such as an enumerator's value. Only bitcode records that width.
fn normalize_integer(view: NodeView<'_>, row: &FieldRow, value: Metadata) -> Metadata {
    let (FieldType::WideInt, Metadata::Const(constant)) = (row.ty, value) else { return value };
    let number = match view.int(Field::IsUnsigned) {
        0 => view.context().signed_value(constant).map(i64::cast_unsigned),
        _ => view.context().unsigned_value(constant),
    };
    number.map_or(value, Metadata::Int)
}
