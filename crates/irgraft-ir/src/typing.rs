//! The result types that follow from operands. Readers, the builder and the verifier must agree on them.

use crate::{Const, ConstKind, Context, Opcode, Type, TypeKind};

impl Context {
    /// Returns the result type of comparing two values of type `operand`.
    #[inline]
    pub fn compare_type(&self, operand: Type) -> Type {
        self.with_scalar_type(operand, Type::I1)
    }

    /// Returns whether the cast `opcode` can convert type `from` to type `to`.
    pub fn is_valid_cast(&self, opcode: Opcode, from: Type, to: Type) -> bool {
        use TypeKind::{Byte, Float, Int, Pointer};
        let lanes = |ty| match self.type_kind(ty) {
            TypeKind::Vector { len, scalable, .. } => Some((len, scalable)),
            _ => None,
        };
        let (source, target) = (self.type_kind(self.scalar_type(from)), self.type_kind(self.scalar_type(to)));
        if opcode == Opcode::BitCast {
            let (from_lanes, to_lanes) = (lanes(from).unwrap_or((1, false)), lanes(to).unwrap_or((1, false)));
            return match (source, target) {
                (Pointer { address_space: a, .. }, Pointer { address_space: b, .. }) => {
                    a == b && from_lanes == to_lanes
                }
                (Pointer { .. }, other) | (other, Pointer { .. }) => matches!(other, Byte(_)),
                (TypeKind::Struct { .. } | TypeKind::Array { .. } | TypeKind::Opaque, _) => false,
                _ if from == to => true,
                _ => {
                    self.bits_of(from).is_some() && self.bits_of(from) == self.bits_of(to) && from_lanes.1 == to_lanes.1
                }
            };
        }
        lanes(from) == lanes(to)
            && match (opcode, source, target) {
                (Opcode::Trunc, Int(a), Int(b)) | (Opcode::ZExt | Opcode::SExt, Int(b), Int(a)) => a > b,
                (Opcode::FpTrunc, Float(a), Float(b)) | (Opcode::FpExt, Float(b), Float(a)) => a.bits() > b.bits(),
                (Opcode::FpToUi | Opcode::FpToSi, Float(_), Int(_))
                | (Opcode::UiToFp | Opcode::SiToFp, Int(_), Float(_)) => true,
                (Opcode::PtrToInt, Pointer { .. }, Int(_)) | (Opcode::IntToPtr, Int(_), Pointer { .. }) => true,
                (Opcode::PtrToAddr, Pointer { address_space, .. }, Int(bits)) => {
                    bits == self.data_layout().index_bits(address_space)
                }
                (Opcode::AddrSpaceCast, Pointer { address_space: a, .. }, Pointer { address_space: b, .. }) => a != b,
                _ => false,
            }
    }

    /// Returns the result type of a `cmpxchg` on a value of type `value`.
    #[doc(hidden)]
    pub fn cmpxchg_type(&self, value: Type) -> Type {
        self.struct_type(&[value, Type::I1])
    }

    /// Returns the result type of a `shufflevector` with operand type `vector` and mask type `mask`, both vectors.
    #[doc(hidden)]
    pub fn shuffle_type(&self, vector: Type, mask: Type) -> Option<Type> {
        match (self.type_kind(vector), self.type_kind(mask)) {
            (TypeKind::Vector { element, .. }, TypeKind::Vector { .. }) => Some(self.with_scalar_type(mask, element)),
            _ => None,
        }
    }

    /// Returns the type that `extractvalue` yields for `indices` in `aggregate`, or `None` if an index is invalid.
    pub fn indexed_type(&self, aggregate: Type, indices: &[u32]) -> Option<Type> {
        indices.iter().try_fold(aggregate, |ty, &index| match self.type_kind(ty) {
            TypeKind::Struct { fields, .. } => fields.get(index as usize).copied(),
            TypeKind::Array { element, len } => (u64::from(index) < len).then_some(element),
            _ => None,
        })
    }

    /// Returns the type that one `getelementptr` index after the first selects in `ty`. A struct index must be an `i32`
    /// constant or a splat of one.
    #[inline]
    #[doc(hidden)]
    pub fn gep_step(&self, ty: Type, index: Option<Const>) -> Option<Type> {
        match self.type_kind(ty) {
            TypeKind::Struct { fields, .. } if let Some((Type::I32, field)) = index?.small_int() => {
                fields.get(field as usize).copied()
            }
            TypeKind::Struct { fields, .. } => {
                let index = index.filter(|&index| self.scalar_type(self.const_type(index)) == Type::I32)?;
                let field = match self.const_kind(index) {
                    ConstKind::Splat(element) => self.unsigned_value(element)?,
                    ConstKind::Zero => 0,
                    _ => self.unsigned_value(index)?,
                };
                fields.get(field as usize).copied()
            }
            TypeKind::Array { element, .. } | TypeKind::Vector { element, .. } => Some(element),
            _ => None,
        }
    }

    /// Returns the result type of a `getelementptr`, or `None` if `base` is not a pointer type or an index is invalid.
    /// Each item of `indices` is the type of an index, and its value if it is constant.
    #[inline]
    pub fn gep_type(
        &self,
        source: Type,
        base: Type,
        indices: impl Iterator<Item = (Type, Option<Const>)>,
    ) -> Option<Type> {
        let pointer = self.scalar_type(base);
        let address_space = self.address_space(pointer)?;
        let (mut reached, mut shape) = (source, base);
        for (position, (ty, constant)) in indices.enumerate() {
            if position > 0 {
                reached = self.gep_step(reached, constant)?;
            }
            if shape == pointer && self.scalar_type(ty) != ty {
                shape = ty;
            }
        }
        let result = if self.features.typed_pointers { self.pointer_to(reached, address_space) } else { pointer };
        Some(self.with_scalar_type(shape, result))
    }
}
