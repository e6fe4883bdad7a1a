//! The type suffixes in the names of overloaded intrinsics.

use bstr::{BString, ByteVec};

use super::{Intrinsic, PREFIX};
use crate::{Context, FloatKind, StructName, Type, TypeKind};

impl Intrinsic {
    /// Returns the full name of the intrinsic for the types `overloads`, such as `llvm.memcpy.p0.p0.i64`.
    ///
    /// A struct type that has a number instead of a name is mangled as `s_s`, so two such types give the same name.
    pub fn mangled_name(self, context: &Context, overloads: &[Type]) -> BString {
        let mut name = BString::from([PREFIX, self.name].concat());
        for &ty in overloads {
            name.push(b'.');
            append_mangled_type(context, ty, &mut name);
        }
        name
    }
}

fn append_mangled_type(context: &Context, ty: Type, out: &mut Vec<u8>) {
    if let Some(name) = context.struct_name(ty) {
        out.push_str("s_");
        if let StructName::Named(name) = name {
            out.push_str(context.text(name));
        }
        return out.push(b's');
    }
    let (prefix, suffix): (String, &str) = match context.type_kind(ty) {
        TypeKind::Void => ("isVoid".into(), ""),
        TypeKind::Metadata => ("Metadata".into(), ""),
        TypeKind::Label => ("label".into(), ""),
        TypeKind::Token => ("token".into(), ""),
        TypeKind::X86Mmx => ("x86mmx".into(), ""),
        TypeKind::X86Amx => ("x86amx".into(), ""),
        TypeKind::Int(bits) => (format!("i{bits}"), ""),
        TypeKind::Byte(bits) => (format!("b{bits}"), ""),
        TypeKind::Float(FloatKind::BFloat) => ("bf16".into(), ""),
        TypeKind::Float(FloatKind::PpcFp128) => ("ppcf128".into(), ""),
        TypeKind::Float(kind) => (format!("f{}", kind.bits()), ""),
        TypeKind::Pointer { address_space, .. } => (format!("p{address_space}"), ""),
        TypeKind::Array { len, .. } => (format!("a{len}"), ""),
        TypeKind::Vector { len, scalable, .. } => (format!("{}v{len}", if scalable { "nx" } else { "" }), ""),
        TypeKind::Struct { .. } | TypeKind::Opaque => ("sl_".into(), "s"),
        TypeKind::Function(signature) => ("f_".into(), if signature.variadic { "varargf" } else { "f" }),
        TypeKind::Target { name, types, ints } => {
            out.push(b't');
            out.push_str(context.text(name));
            for &parameter in types {
                out.push(b'_');
                append_mangled_type(context, parameter, out);
            }
            ints.iter().for_each(|parameter| out.push_str(format!("_{parameter}")));
            return out.push(b't');
        }
    };
    out.push_str(prefix);
    context.subtypes(ty).for_each(|subtype| append_mangled_type(context, subtype, out));
    out.push_str(suffix);
}
