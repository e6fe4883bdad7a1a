//! Typed pointer types. They can be built in a module with opaque pointers, to take effect when it is imported.

use irgraft_ir::{AttrIndex, AttrKind, AttrList, Attribute, Context, Signature, Type, TypeKind};
use smallvec::SmallVec;

/// Returns whether `ty` is a pointer or a vector of pointers.
#[inline]
pub fn is_pointer(context: &Context, ty: Type) -> bool {
    context.address_space(context.scalar_type(ty)).is_some()
}

/// Returns the pointer, or vector of pointers, `ty` with the pointee type `pointee`. Any other type is unchanged.
#[inline]
pub fn with_pointee(context: &Context, ty: Type, pointee: Type) -> Type {
    match context.type_kind(context.scalar_type(ty)) {
        TypeKind::Pointer { address_space, pointee: own } if own != Some(pointee) => context
            .with_scalar_type(ty, context.intern_type(TypeKind::Pointer { address_space, pointee: Some(pointee) })),
        _ => ty,
    }
}

/// Returns the pointee type that `attributes` require of the parameter at `index`.
pub fn required_pointee(context: &Context, attributes: AttrList, index: usize) -> Option<Type> {
    context.attributes(context.attrs_at(attributes, AttrIndex::Param(index))).iter().find_map(|attribute| {
        match *attribute {
            Attribute::Type(_, ty) => Some(ty),
            Attribute::Flag(AttrKind::SwiftError) => Some(context.byte_pointer()),
            _ => None,
        }
    })
}

/// Returns the function type `ty` with the pointee types that `attributes` require.
pub fn typed_signature(context: &Context, ty: Type, attributes: AttrList) -> Type {
    let Some(signature) = context.signature(ty).filter(|_| attributes != AttrList::EMPTY) else { return ty };
    let type_param = |(index, &param)| {
        required_pointee(context, attributes, index).map_or(param, |pointee| with_pointee(context, param, pointee))
    };
    let params: SmallVec<_, 8> = signature.params.iter().enumerate().map(type_param).collect();
    if *params == *signature.params {
        ty
    } else {
        context.intern_type(TypeKind::Function(Signature { params: &params, ..signature }))
    }
}
