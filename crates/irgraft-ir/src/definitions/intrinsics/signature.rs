//! The signatures of intrinsics: matching a function type against one, and building the type for given overloads.
//!
//! A signature is the result type and then the parameter types, separated by spaces. `!` after a parameter marks it
//! `immarg`, and a final `...` makes the function variadic. `N` below is the index of an overloaded type.
//!
//! | notation | type |
//! |---|---|
//! | `i32`, `f64`, `bf16`, `v4f32`, `nxv2i64`, `void`, `token`, `metadata`, `mmx`, `amx`, `target(name)` | that type |
//! | `p1`, `p1:T` | a pointer in address space 1; with typed pointers, to `i8` or to `T` |
//! | `{T,U}` | a struct |
//! | `any(N)`, `int(N)`, `float(N)`, `vector(N)`, `pointer(N)` | overload `N`, which the caller chooses in that class |
//! | `pointers(N,M)` | overload `N`: a vector with one pointer for each element of overload `M` |
//! | `same(N)`, `element(N)` | overload `N`; its element type |
//! | `lanes(N,T)` | `T`, or a vector of `T` with the length of overload `N` |
//! | `extend(N)`, `truncate(N)`, `bitcast(N)` | overload `N` with elements twice or half as wide, or as integers |
//! | `split(N,K)` | overload `N` with its length divided by `K` |
//! | `subdivide2(N)`, `subdivide4(N)` | overload `N` with 2 or 4 times as many elements, in the same total width |

use std::fmt;

use smallvec::SmallVec;

use super::Intrinsic;
use crate::{Context, FloatKind, Signature, Type, TypeKind};

const VARIADIC: &str = "...";

/// The outermost part of one type in a signature.
#[derive(Clone, Copy)]
enum Pattern {
    Overload { class: &'static str, index: usize, argument: &'static str },
    Derived { operator: &'static str, index: usize, argument: &'static str },
    Struct(&'static str),
    Fixed(&'static str),
}

impl Pattern {
    fn parse(text: &'static str) -> Self {
        if let Some(fields) = text.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) {
            return Self::Struct(fields);
        }
        let parse_call = || {
            let (name, arguments) = text.strip_suffix(')')?.split_once('(').filter(|call| !call.0.contains(':'))?;
            let (index, argument) = arguments.split_once(',').unwrap_or((arguments, ""));
            Some((name, index.parse().ok()?, argument))
        };
        match parse_call() {
            Some((class @ ("any" | "int" | "float" | "vector" | "pointer" | "pointers"), index, argument)) => {
                Self::Overload { class, index, argument }
            }
            Some((operator, index, argument)) => Self::Derived { operator, index, argument },
            None => Self::Fixed(text),
        }
    }
}

/// Splits the `fields` of a struct pattern at the commas that are outside brackets.
fn split_fields(fields: &'static str) -> impl Iterator<Item = &'static str> + Clone {
    let mut depth = 0;
    fields.split_terminator(move |character| {
        depth += i32::from(matches!(character, '(' | '{')) - i32::from(matches!(character, ')' | '}'));
        character == ',' && depth == 0
    })
}

fn count_overloads(text: &'static str) -> usize {
    match Pattern::parse(text) {
        Pattern::Overload { .. } => 1,
        Pattern::Struct(fields) => split_fields(fields).map(count_overloads).sum(),
        _ => 0,
    }
}

impl Intrinsic {
    /// Returns the patterns of the result and of each parameter.
    fn patterns(self) -> impl Iterator<Item = &'static str> + Clone {
        self.signature.split(' ').filter(|&text| text != VARIADIC).map(|text| text.trim_end_matches('!'))
    }

    /// Returns the number of overloaded types, each of which adds one suffix to the full name.
    pub fn overload_count(self) -> usize {
        self.patterns().map(count_overloads).sum()
    }

    /// Returns the number of parameters, without variadic arguments.
    pub fn param_count(self) -> usize {
        self.patterns().count() - 1
    }

    /// Returns the indices of the `immarg` parameters, whose arguments must be integer or floating-point constants.
    pub fn immediate_params(self) -> impl Iterator<Item = usize> {
        self.signature.split(' ').skip(1).enumerate().filter(|param| param.1.ends_with('!')).map(|param| param.0)
    }

    /// Returns the overloaded types with which the intrinsic has `function_type`, or `None` if it cannot have that
    /// type. Pointee types are not compared, and `x86_mmx` matches its replacement, `<1 x i64>`.
    pub fn match_type(self, context: &Context, function_type: Type) -> Option<Vec<Type>> {
        let signature = context.signature(function_type)?;
        if signature.params.len() != self.param_count() || signature.variadic != self.signature.ends_with(VARIADIC) {
            return None;
        }
        let mut pairs = self.patterns().zip([&signature.result].into_iter().chain(signature.params).copied());
        let mut overloads = vec![Type::VOID; self.overload_count()];
        pairs.clone().for_each(|(text, ty)| bind_overloads(context, text, ty, &mut overloads));
        let resolver = Resolver { context, overloads: &overloads };
        pairs.all(|(text, ty)| resolver.matches(text, ty)).then_some(overloads)
    }

    /// Returns the type of the intrinsic for the types `overloads`, or `None` if their number or classes are wrong.
    pub fn function_type(self, context: &Context, overloads: &[Type]) -> Option<Type> {
        let resolver = Resolver { context, overloads };
        let types: SmallVec<_, 8> = self.patterns().map(|text| resolver.resolve(text)).collect::<Option<_>>()?;
        let (&result, params) = types.split_first().filter(|_| overloads.len() == self.overload_count())?;
        let variadic = self.signature.ends_with(VARIADIC);
        Some(context.intern_type(TypeKind::Function(Signature { result, params, variadic })))
    }
}

/// Formats the name and signature, as in `int(0) @llvm.abs(same(0), i1 immarg)`.
impl fmt::Display for Intrinsic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (result, params) = self.signature.split_once(' ').unwrap_or((self.signature, ""));
        write!(out, "{result} @llvm.{}({})", self.name, params.replace(' ', ", ").replace('!', " immarg"))
    }
}

/// Stores in `overloads` the parts of `ty` that the pattern `text` lets the caller choose.
fn bind_overloads(context: &Context, text: &'static str, ty: Type, overloads: &mut [Type]) {
    match (Pattern::parse(text), context.type_kind(ty)) {
        (Pattern::Overload { index, .. }, _) => overloads[index] = ty,
        (Pattern::Struct(patterns), TypeKind::Struct { fields, .. }) => {
            split_fields(patterns).zip(fields).for_each(|(text, &ty)| bind_overloads(context, text, ty, overloads));
        }
        _ => {}
    }
}

/// Evaluates patterns for one choice of overloaded types.
struct Resolver<'a> {
    context: &'a Context,
    overloads: &'a [Type],
}

impl Resolver<'_> {
    fn matches(&self, text: &'static str, ty: Type) -> bool {
        let context = self.context;
        match (Pattern::parse(text), context.type_kind(ty)) {
            (Pattern::Struct(patterns), TypeKind::Struct { fields, .. }) => {
                split_fields(patterns).count() == fields.len()
                    && split_fields(patterns).zip(fields).all(|(text, &ty)| self.matches(text, ty))
            }
            (Pattern::Fixed("mmx"), kind) => matches!(kind, TypeKind::X86Mmx) || ty == self.mmx_vector(),
            (Pattern::Fixed(_), TypeKind::Pointer { address_space, .. }) => {
                self.resolve(text).and_then(|expected| context.address_space(expected)) == Some(address_space)
            }
            _ => self.resolve(text) == Some(ty),
        }
    }

    fn resolve(&self, text: &'static str) -> Option<Type> {
        match Pattern::parse(text) {
            Pattern::Overload { class, index, argument } => {
                self.overloads.get(index).copied().filter(|&ty| self.is_in_class(ty, class, argument))
            }
            Pattern::Derived { operator, index, argument } => {
                self.derive_type(operator, *self.overloads.get(index)?, argument)
            }
            Pattern::Struct(fields) => {
                let fields: Option<Vec<_>> = split_fields(fields).map(|text| self.resolve(text)).collect();
                Some(self.context.struct_type(&fields?))
            }
            Pattern::Fixed(text) => self.resolve_fixed(text),
        }
    }

    fn is_in_class(&self, ty: Type, class: &str, argument: &str) -> bool {
        let (context, scalar) = (self.context, self.context.scalar_type(ty));
        match class {
            "int" => matches!(context.type_kind(scalar), TypeKind::Int(_) | TypeKind::Byte(_)),
            "float" => context.float_kind(scalar).is_some(),
            "vector" => scalar != ty,
            "pointer" => context.address_space(ty).is_some(),
            "pointers" => {
                let data = argument.parse().ok().and_then(|index: usize| self.overloads.get(index));
                context.address_space(scalar).is_some()
                    && data.is_some_and(|&data| context.with_scalar_type(data, scalar) == ty)
            }
            _ => true,
        }
    }

    fn derive_type(&self, operator: &str, overload: Type, argument: &'static str) -> Option<Type> {
        let (context, scalar) = (self.context, self.context.scalar_type(overload));
        let bits = || context.int_bits(scalar).or_else(|| Some(context.float_kind(scalar)?.bits()));
        let with_bits = |bits: u32| match context.float_kind(scalar) {
            None => (bits > 0).then(|| context.int_type(bits)),
            Some(_) => [FloatKind::Half, FloatKind::Float, FloatKind::Double]
                .into_iter()
                .find(|kind| kind.bits() == bits)
                .map(|kind| context.intern_type(TypeKind::Float(kind))),
        };
        let with_length = |element, multiplier: u32, divisor: u32| match context.type_kind(overload) {
            TypeKind::Vector { len, scalable, .. } if len.is_multiple_of(divisor) => {
                Some(self.vector_type(element, (len / divisor).checked_mul(multiplier)?, scalable))
            }
            _ => None,
        };
        let element = match operator {
            "same" => return Some(overload),
            "element" => return Some(scalar),
            "split" => return with_length(scalar, 1, argument.parse().ok()?),
            "subdivide2" => return with_length(with_bits(bits()? / 2)?, 2, 1),
            "subdivide4" => return with_length(with_bits(bits()? / 4)?, 4, 1),
            "lanes" => self.resolve(argument)?,
            "extend" => with_bits(bits()?.checked_mul(2)?)?,
            "truncate" => with_bits(bits()? / 2)?,
            "bitcast" => context.int_type(bits()?),
            _ => return None,
        };
        Some(context.with_scalar_type(overload, element))
    }

    fn resolve_fixed(&self, text: &'static str) -> Option<Type> {
        let context = self.context;
        let (prefix, rest) = text.split_at(text.find(|c: char| c.is_ascii_digit() || c == '(').unwrap_or(text.len()));
        let (digits, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
        let kind = match (prefix, digits.parse().unwrap_or(0)) {
            ("void", _) => TypeKind::Void,
            ("token", _) => TypeKind::Token,
            ("metadata", _) => TypeKind::Metadata,
            ("amx", _) => TypeKind::X86Amx,
            ("mmx", _) if TypeKind::X86Mmx.versions().contains(context.features().version) => TypeKind::X86Mmx,
            ("mmx", _) => return Some(self.mmx_vector()),
            ("i", bits) => TypeKind::Int(bits),
            ("bf", _) => TypeKind::Float(FloatKind::BFloat),
            ("ppcf", _) => TypeKind::Float(FloatKind::PpcFp128),
            ("f", bits) => TypeKind::Float(*FloatKind::ALL.iter().find(|kind| kind.bits() == bits)?),
            ("v" | "nxv", len) => return Some(self.vector_type(self.resolve(rest)?, len, prefix == "nxv")),
            ("p", address_space) => {
                let pointee = rest.strip_prefix(':').map_or(Some(Type::I8), |pointee| self.resolve(pointee))?;
                return Some(context.pointer_to(pointee, address_space));
            }
            ("target", _) => {
                let name = context.intern_string(rest.trim_matches(['(', ')']));
                TypeKind::Target { name, types: &[], ints: &[] }
            }
            _ => return None,
        };
        Some(context.intern_type(kind))
    }

    fn vector_type(&self, element: Type, len: u32, scalable: bool) -> Type {
        self.context.intern_type(TypeKind::Vector { element, len, scalable })
    }

    fn mmx_vector(&self) -> Type {
        self.vector_type(Type::I64, 1, false)
    }
}
