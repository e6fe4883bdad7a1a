//! Types.

use std::fmt;
use std::sync::OnceLock;

use bstr::BStr;

use crate::ids::ModuleId;
use crate::spelling::spell_type;
use crate::{Context, FloatKind, IdMapper, MapIds, StringId, Type};

/// The structure of a [`Type`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TypeKind<'m> {
    /// `void`
    Void,
    /// `label`
    Label,
    /// `metadata`
    Metadata,
    /// `token`
    Token,
    /// `x86_mmx`
    X86Mmx,
    /// `x86_amx`
    X86Amx,
    /// An integer with this bit width.
    Int(u32),
    /// A byte type with this bit width, such as `b8`.
    Byte(u32),
    /// A floating-point number.
    Float(FloatKind),
    /// `ptr`, or `T*` in a module with typed pointers.
    Pointer {
        /// The address space.
        address_space: u32,
        /// The pointee type `T`, or `None` for an opaque pointer.
        pointee: Option<Type>,
    },
    /// A function type.
    Function(Signature<'m>),
    /// A struct with known fields, literal or named.
    Struct {
        /// The fields.
        fields: &'m [Type],
        /// Whether fields are laid out with no padding.
        packed: bool,
    },
    /// A named struct with unknown fields.
    Opaque,
    /// `[len x element]`
    Array {
        /// The type of each element.
        element: Type,
        /// The number of elements.
        len: u64,
    },
    /// `<len x element>` or `<vscale x len x element>`
    Vector {
        /// The type of each element.
        element: Type,
        /// The number of elements, or the minimum number if the vector is scalable.
        len: u32,
        /// Whether the length is a multiple known only at run time.
        scalable: bool,
    },
    /// `target("name", types..., ints...)`
    Target {
        /// The name.
        name: StringId,
        /// The type parameters.
        types: &'m [Type],
        /// The integer parameters.
        ints: &'m [u32],
    },
}

/// The components of a function type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Signature<'m> {
    /// The return type.
    pub result: Type,
    /// The types of the fixed parameters.
    pub params: &'m [Type],
    /// Whether the function takes variable arguments after the fixed parameters.
    pub variadic: bool,
}

/// A [`TypeKind`] that owns its lists.
#[derive(Clone)]
pub(crate) enum TypeData {
    Plain(TypeKind<'static>),
    Function { result: Type, params: Box<[Type]>, variadic: bool },
    Struct { fields: Box<[Type]>, packed: bool },
    Named { name: StructName, body: OnceLock<(Box<[Type]>, bool)> },
    Target { name: StringId, types: Box<[Type]>, ints: Box<[u32]> },
}

/// The identifier of a named struct: the text after `%`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StructName {
    /// A name.
    Named(StringId),
    /// A number, for a struct that is distinct but has no name.
    Numbered(u32),
}

impl<'m> TypeKind<'m> {
    fn subtypes(self) -> impl Iterator<Item = Type> + Clone + 'm {
        let (first, rest): (_, &[Type]) = match self {
            Self::Pointer { pointee, .. } => (pointee, &[]),
            Self::Array { element, .. } | Self::Vector { element, .. } => (Some(element), &[]),
            Self::Function(signature) => (Some(signature.result), signature.params),
            Self::Struct { fields: types, .. } | Self::Target { types, .. } => (None, types),
            _ => (None, &[]),
        };
        first.into_iter().chain(rest.iter().copied())
    }
}

impl MapIds for StructName {
    fn map_ids(&mut self, mapper: &mut impl IdMapper) {
        match self {
            Self::Named(name) => name.map_ids(mapper),
            Self::Numbered(_) => {}
        }
    }
}

impl MapIds for TypeData {
    fn map_ids(&mut self, mapper: &mut impl IdMapper) {
        use TypeKind::*;
        match self {
            Self::Plain(Pointer { address_space: _, pointee }) => pointee.map_ids(mapper),
            Self::Plain(Array { element, len: _ } | Vector { element, len: _, scalable: _ }) => element.map_ids(mapper),
            Self::Plain(Void | Label | Metadata | Token | X86Mmx | X86Amx | Int(_) | Byte(_) | Float(_) | Opaque) => {}
            Self::Plain(Function(_) | Struct { .. } | Target { .. }) => unreachable!("these kinds own their lists"),
            Self::Function { result, params, variadic: _ } => {
                result.map_ids(mapper);
                params.map_ids(mapper);
            }
            Self::Struct { fields, packed: _ } => fields.map_ids(mapper),
            Self::Named { name, body } => {
                name.map_ids(mapper);
                body.get_mut().into_iter().for_each(|(fields, _)| fields.map_ids(mapper));
            }
            Self::Target { name, types, ints: _ } => {
                name.map_ids(mapper);
                types.map_ids(mapper);
            }
        }
    }
}

impl TypeData {
    fn new(kind: TypeKind<'_>) -> Self {
        Self::Plain(match kind {
            TypeKind::Function(Signature { result, params, variadic }) => {
                return Self::Function { result, params: params.into(), variadic };
            }
            TypeKind::Struct { fields, packed } => return Self::Struct { fields: fields.into(), packed },
            TypeKind::Target { name, types, ints } => {
                return Self::Target { name, types: types.into(), ints: ints.into() };
            }
            TypeKind::Void => TypeKind::Void,
            TypeKind::Label => TypeKind::Label,
            TypeKind::Metadata => TypeKind::Metadata,
            TypeKind::Token => TypeKind::Token,
            TypeKind::X86Mmx => TypeKind::X86Mmx,
            TypeKind::X86Amx => TypeKind::X86Amx,
            TypeKind::Opaque => TypeKind::Opaque,
            TypeKind::Int(bits) => TypeKind::Int(bits),
            TypeKind::Byte(bits) => TypeKind::Byte(bits),
            TypeKind::Float(kind) => TypeKind::Float(kind),
            TypeKind::Pointer { address_space, pointee } => TypeKind::Pointer { address_space, pointee },
            TypeKind::Array { element, len } => TypeKind::Array { element, len },
            TypeKind::Vector { element, len, scalable } => TypeKind::Vector { element, len, scalable },
        })
    }

    #[inline]
    pub fn kind(&self) -> TypeKind<'_> {
        match self {
            Self::Plain(kind) => *kind,
            &Self::Function { result, ref params, variadic } => {
                TypeKind::Function(Signature { result, params, variadic })
            }
            &Self::Struct { ref fields, packed } => TypeKind::Struct { fields, packed },
            Self::Named { body, .. } => {
                body.get().map_or(TypeKind::Opaque, |&(ref fields, packed)| TypeKind::Struct { fields, packed })
            }
            Self::Target { name, types, ints } => TypeKind::Target { name: *name, types, ints },
        }
    }
}

macro_rules! common_types {
    ($($name:ident = $spelling:literal, $kind:expr;)*) => {
        #[allow(clippy::upper_case_acronyms)]
        enum Common { $($name),* }

        impl Type {
            $(#[doc = concat!("`", $spelling, "`, in every module.")] pub const $name: Self = Self { index: Common::$name as u32, module: ModuleId::ANY };)*
            pub(crate) const COMMON_COUNT: usize = COMMON_TYPES.len();
        }

        pub(crate) const COMMON_TYPES: &[TypeKind<'static>] = &[$($kind),*];
    };
}

// The first five are the integer types whose small constants are stored in the id.
common_types! {
    I1 = "i1", TypeKind::Int(1);
    I8 = "i8", TypeKind::Int(8);
    I16 = "i16", TypeKind::Int(16);
    I32 = "i32", TypeKind::Int(32);
    I64 = "i64", TypeKind::Int(64);
    I128 = "i128", TypeKind::Int(128);
    PTR = "ptr", TypeKind::Pointer { address_space: 0, pointee: None };
    VOID = "void", TypeKind::Void;
    LABEL = "label", TypeKind::Label;
    METADATA = "metadata", TypeKind::Metadata;
    TOKEN = "token", TypeKind::Token;
    FLOAT = "float", TypeKind::Float(FloatKind::Float);
    DOUBLE = "double", TypeKind::Float(FloatKind::Double);
}

impl Type {
    /// Returns an index below [`Context::type_count`], for side tables. It may differ between runs.
    #[inline]
    #[doc(hidden)]
    pub fn index(self) -> usize {
        self.index as usize
    }
}

impl Context {
    /// Interns the type described by `kind`. A struct created here is a literal struct.
    pub fn intern_type(&self, kind: TypeKind<'_>) -> Type {
        let is_owned = match kind {
            TypeKind::Target { name, .. } => self.owns(name),
            _ => true,
        };
        if !is_owned || !kind.subtypes().all(|ty| self.owns(ty)) {
            return Type::INVALID;
        }
        Type::new(self.types.intern(kind, |known| known.kind() == kind, || TypeData::new(kind)), self.id)
    }

    /// Returns the structure of `ty`.
    #[inline]
    pub fn type_kind(&self, ty: Type) -> TypeKind<'_> {
        COMMON_TYPES.get(ty.index()).copied().unwrap_or_else(|| self.type_data(ty).kind())
    }

    #[inline]
    pub(crate) fn type_data(&self, ty: Type) -> &TypeData {
        self.id.check(ty.module, "type");
        self.types.get(ty.index)
    }

    /// Returns the number of types.
    #[doc(hidden)]
    pub fn type_count(&self) -> usize {
        self.types.len()
    }

    /// Returns the integer type of width `bits`.
    #[inline]
    pub fn int_type(&self, bits: u32) -> Type {
        match bits {
            1 => Type::I1,
            8 => Type::I8,
            16 => Type::I16,
            32 => Type::I32,
            64 => Type::I64,
            _ => self.intern_type(TypeKind::Int(bits)),
        }
    }

    /// Returns the type of a pointer to `pointee`: `ptr`, or `T*` in a module with typed pointers.
    #[inline]
    pub fn pointer_to(&self, pointee: Type, address_space: u32) -> Type {
        match (self.features.typed_pointers.then_some(pointee), address_space) {
            (None, 0) => Type::PTR,
            (pointee, _) => self.intern_type(TypeKind::Pointer { address_space, pointee }),
        }
    }

    /// Returns the type of C's `void *`: `ptr`, or `i8*` in a module with typed pointers.
    pub fn byte_pointer(&self) -> Type {
        self.pointer_to(Type::I8, 0)
    }

    /// Returns the function type `result (params...)`.
    pub fn function_type(&self, result: Type, params: &[Type]) -> Type {
        self.intern_type(TypeKind::Function(Signature { result, params, variadic: false }))
    }

    /// Returns the literal struct type `{ fields... }`.
    pub fn struct_type(&self, fields: &[Type]) -> Type {
        self.intern_type(TypeKind::Struct { fields, packed: false })
    }

    /// Returns the array type `[len x element]`.
    pub fn array_type(&self, element: Type, len: u64) -> Type {
        self.intern_type(TypeKind::Array { element, len })
    }

    /// Returns the name of `ty`, if it is a named struct.
    #[inline]
    pub fn struct_name(&self, ty: Type) -> Option<StructName> {
        match self.type_data(ty) {
            TypeData::Named { name, .. } => Some(*name),
            _ => None,
        }
    }

    /// Returns the components of `ty`, if it is a function type.
    #[inline]
    pub fn signature(&self, ty: Type) -> Option<Signature<'_>> {
        match (ty.index() >= Type::COMMON_COUNT).then(|| self.type_data(ty))? {
            &TypeData::Function { result, ref params, variadic } => Some(Signature { result, params, variadic }),
            _ => None,
        }
    }

    /// Returns the bit width of `ty`, if it is an integer type.
    #[inline]
    pub fn int_bits(&self, ty: Type) -> Option<u32> {
        match self.type_kind(ty) {
            TypeKind::Int(bits) => Some(bits),
            _ => None,
        }
    }

    /// Returns the format of `ty`, if it is a floating-point type.
    #[inline]
    pub fn float_kind(&self, ty: Type) -> Option<FloatKind> {
        match self.type_kind(ty) {
            TypeKind::Float(kind) => Some(kind),
            _ => None,
        }
    }

    /// Returns the address space of `ty`, if it is a pointer type.
    #[inline]
    pub fn address_space(&self, ty: Type) -> Option<u32> {
        match self.type_kind(ty) {
            TypeKind::Pointer { address_space, .. } => Some(address_space),
            _ => None,
        }
    }

    /// Returns the pointee type of `ty`, if it is a typed pointer.
    #[inline]
    pub fn pointee(&self, ty: Type) -> Option<Type> {
        match self.type_kind(ty) {
            TypeKind::Pointer { pointee, .. } => pointee,
            _ => None,
        }
    }

    /// Returns the element type of `ty` if it is a vector, and otherwise `ty`.
    #[inline(always)]
    pub fn scalar_type(&self, ty: Type) -> Type {
        self.vector_parts(ty).map_or(ty, |(element, ..)| element)
    }

    /// Returns the element type and length of `ty` and whether it is scalable, if it is a vector. No common type is one.
    #[inline(always)]
    fn vector_parts(&self, ty: Type) -> Option<(Type, u32, bool)> {
        match (ty.index() >= Type::COMMON_COUNT).then(|| self.type_data(ty))? {
            &TypeData::Plain(TypeKind::Vector { element, len, scalable }) => Some((element, len, scalable)),
            _ => None,
        }
    }

    /// Returns `ty` with its [scalar type](Self::scalar_type) replaced by `scalar`.
    #[inline]
    pub fn with_scalar_type(&self, ty: Type, scalar: Type) -> Type {
        match self.vector_parts(ty) {
            Some((_, len, scalable)) => self.intern_type(TypeKind::Vector { element: scalar, len, scalable }),
            None => scalar,
        }
    }

    /// Returns the number of members of a struct, array or fixed-length vector type.
    pub fn member_count(&self, ty: Type) -> Option<u64> {
        match self.type_kind(ty) {
            TypeKind::Struct { fields, .. } => Some(fields.len() as u64),
            TypeKind::Array { len, .. } => Some(len),
            TypeKind::Vector { len, scalable: false, .. } => Some(len.into()),
            _ => None,
        }
    }

    /// Returns the type of field `index` of a struct, or the element type of an array or vector.
    #[inline]
    pub fn member_type(&self, ty: Type, index: u64) -> Option<Type> {
        match self.type_kind(ty) {
            TypeKind::Struct { fields, .. } => fields.get(usize::try_from(index).ok()?).copied(),
            TypeKind::Array { element, .. } | TypeKind::Vector { element, .. } => Some(element),
            _ => None,
        }
    }

    /// Iterates over the direct component types of `ty`. With typed pointers, named structs can form cycles.
    pub fn subtypes(&self, ty: Type) -> impl Iterator<Item = Type> + Clone {
        self.type_kind(ty).subtypes()
    }

    /// Formats `ty` in IR syntax.
    pub fn display_type(&self, ty: Type) -> impl fmt::Display {
        fmt::from_fn(move |out| {
            let mut spelling = Vec::new();
            spell_type(&mut spelling, self, ty);
            fmt::Display::fmt(BStr::new(&spelling), out)
        })
    }
}
