//! Builder methods for instructions other than calls. Each checks its operand types before it inserts anything.

#![allow(clippy::missing_errors_doc)]

use super::error::{Result, invalid};
use super::{Args, Builder, ExpectedType, Operand};
use crate::{
    Access, Align, Block, Const, Flags, Inst, InstDescriptor, InstProperties, IntPredicate, Opcode, Ordering,
    Predicate, RmwOp, Type, TypeKind, Value,
};

macro_rules! binary_operators {
    ($($method:ident $opcode:ident),*) => {$(
        #[doc = concat!("Inserts `", stringify!($method), " left, right`.")]
        pub fn $method(&mut self, left: impl Into<Value>, right: impl Operand) -> Result<Inst> {
            self.binary(Opcode::$opcode, left, right)
        }
    )*};
}

/// Arithmetic and conversions.
impl Builder<'_, '_> {
    /// Returns `operand` as a value of type `expected`, or as a pointer that can be cast to that type.
    pub(super) fn check_coercible(&self, operand: impl Operand, expected: Type) -> Result<Value> {
        let value = self.check(operand.into_value(self, ExpectedType::Exact(expected))?)?;
        let are_pointers = self.address_space(self.type_of(value)).is_some() && self.address_space(expected).is_some();
        if are_pointers { Ok(value) } else { self.check_type(value, expected) }
    }

    pub(super) fn check_pointer(&self, pointer: Value) -> Result<u32> {
        self.address_space(self.type_of(self.check(pointer)?)).ok_or_else(|| self.wrong_type(pointer, "a pointer"))
    }

    /// Casts `value`, which has passed [`check_coercible`](Self::check_coercible), to `ty`.
    pub(super) fn coerce(&mut self, value: Value, ty: Type) -> Result<Value> {
        match value {
            _ if self.type_of(value) == ty => Ok(value),
            Value::Const(constant) => Ok(self.const_pointer_cast(constant, ty).into()),
            _ => {
                let same_space = self.address_space(self.type_of(value)) == self.address_space(ty);
                self.cast(if same_space { Opcode::BitCast } else { Opcode::AddrSpaceCast }, value, ty).map(Value::Inst)
            }
        }
    }

    /// Casts `pointer` to a pointer to `pointee` in the same address space.
    pub(super) fn cast_to_pointer_to(&mut self, pointer: Value, pointee: Type) -> Result<Value> {
        self.check_id(pointee, "type")?;
        self.coerce(pointer, self.pointer_to(pointee, self.check_pointer(pointer)?))
    }

    /// Inserts the binary operator `opcode`.
    pub fn binary(&mut self, opcode: Opcode, left: impl Into<Value>, right: impl Operand) -> Result<Inst> {
        let left = self.check(left)?;
        let ty = self.type_of(left);
        let is_signed = matches!(opcode, Opcode::SDiv | Opcode::SRem);
        let expected = if is_signed { ExpectedType::Signed(ty) } else { ExpectedType::Exact(ty) };
        let right = self.check_type(right.into_value(self, expected)?, ty)?;
        match (opcode.is_float_binary(), self.type_kind(self.scalar_type(ty))) {
            (true, TypeKind::Float(_)) | (false, TypeKind::Int(_)) => {
                self.insert(InstDescriptor::new(opcode, ty), &[left, right])
            }
            (on_floats, _) => Err(self.wrong_type(left, if on_floats { "a float" } else { "an integer" })),
        }
    }

    binary_operators! {
        add Add, sub Sub, mul Mul, udiv UDiv, sdiv SDiv, urem URem, srem SRem, shl Shl, lshr LShr, ashr AShr,
        and And, or Or, xor Xor, fadd FAdd, fsub FSub, fmul FMul, fdiv FDiv, frem FRem
    }

    /// Inserts the bitwise complement of `value`, as `xor value, -1`.
    pub fn not(&mut self, value: impl Into<Value>) -> Result<Inst> {
        self.xor(value, -1)
    }

    /// Inserts `fneg value`.
    pub fn fneg(&mut self, value: impl Into<Value>) -> Result<Inst> {
        let value = self.check(value)?;
        let ty = self.type_of(value);
        self.float_kind(self.scalar_type(ty)).ok_or_else(|| self.wrong_type(value, "a float"))?;
        self.insert(InstDescriptor::new(Opcode::FNeg, ty), &[value])
    }

    /// Inserts `freeze value`.
    pub fn freeze(&mut self, value: impl Into<Value>) -> Result<Inst> {
        let value = self.check(value)?;
        self.insert(InstDescriptor::new(Opcode::Freeze, self.type_of(value)), &[value])
    }

    /// Inserts an `icmp` or an `fcmp`, depending on `predicate`.
    pub fn compare(
        &mut self,
        predicate: impl Into<Predicate>,
        left: impl Into<Value>,
        right: impl Operand,
    ) -> Result<Inst> {
        let (predicate, left) = (predicate.into(), self.check(left)?);
        let ty = self.type_of(left);
        let is_signed = matches!(
            predicate,
            Predicate::Int(IntPredicate::Slt | IntPredicate::Sle | IntPredicate::Sgt | IntPredicate::Sge)
        );
        let expected = if is_signed { ExpectedType::Signed(ty) } else { ExpectedType::Exact(ty) };
        let right = self.check_coercible(right.into_value(self, expected)?, ty)?;
        match (predicate, self.type_kind(self.scalar_type(ty))) {
            (Predicate::Int(_), TypeKind::Int(_) | TypeKind::Pointer { .. })
            | (Predicate::Float(_), TypeKind::Float(_)) => {}
            (Predicate::Int(_), _) => return Err(self.wrong_type(left, "an integer or a pointer")),
            (Predicate::Float(_), _) => return Err(self.wrong_type(left, "a float")),
        }
        let right = self.coerce(right, ty)?;
        let descriptor = InstDescriptor::new(predicate.opcode(), self.compare_type(ty))
            .with_properties(InstProperties::Compare(predicate));
        self.insert(descriptor, &[left, right])
    }

    /// Inserts `select condition, if_true, if_false`.
    pub fn select(
        &mut self,
        condition: impl Into<Value>,
        if_true: impl Into<Value>,
        if_false: impl Operand,
    ) -> Result<Inst> {
        let (condition, if_true) = (self.check(condition)?, self.check(if_true)?);
        let ty = self.type_of(if_true);
        if self.type_of(condition) != Type::I1 {
            self.check_type(condition, self.compare_type(ty))?;
        }
        let if_false = self.coerce(self.check_coercible(if_false, ty)?, ty)?;
        self.insert(InstDescriptor::new(Opcode::Select, ty), &[condition, if_true, if_false])
    }

    /// Inserts the cast `opcode` from the type of `value` to `to`.
    pub fn cast(&mut self, opcode: Opcode, value: impl Into<Value>, to: Type) -> Result<Inst> {
        let value = self.check(value)?;
        self.check_id(to, "type")?;
        if !self.is_valid_cast(opcode, self.type_of(value), to) {
            return Err(self.wrong_type(value, format!("a valid source of `{opcode}` to `{}`", self.display_type(to))));
        }
        self.insert(InstDescriptor::new(opcode, to), &[value])
    }

    /// Converts the integer or pointer `value` to the integer or pointer type `to`, truncating or zero-extending it.
    pub fn convert(&mut self, value: impl Into<Value>, to: Type) -> Result<Value> {
        let value = self.check(value)?;
        self.check_id(to, "type")?;
        let opcode = match (self.type_kind(self.type_of(value)), self.type_kind(to)) {
            _ if self.type_of(value) == to => return Ok(value),
            (TypeKind::Pointer { .. }, TypeKind::Pointer { .. }) => return self.coerce(value, to),
            (TypeKind::Pointer { .. }, _) => Opcode::PtrToInt,
            (_, TypeKind::Pointer { .. }) => Opcode::IntToPtr,
            (TypeKind::Int(from), TypeKind::Int(to)) if from > to => Opcode::Trunc,
            _ => Opcode::ZExt,
        };
        self.cast(opcode, value, to).map(Value::Inst)
    }

    /// Inserts an `extractvalue` of the member of `aggregate` at `indices`.
    pub fn extract_value(&mut self, aggregate: impl Into<Value>, indices: &[u32]) -> Result<Inst> {
        let aggregate = self.check(aggregate)?;
        let descriptor = InstDescriptor::new(Opcode::ExtractValue, self.check_member_type(aggregate, indices)?);
        self.insert(descriptor.with_properties(InstProperties::Indices(indices)), &[aggregate])
    }

    /// Inserts an `insertvalue` that replaces the member of `aggregate` at `indices`.
    pub fn insert_value(&mut self, aggregate: impl Into<Value>, member: impl Operand, indices: &[u32]) -> Result<Inst> {
        let aggregate = self.check(aggregate)?;
        let ty = self.check_member_type(aggregate, indices)?;
        let member = self.coerce(self.check_coercible(member, ty)?, ty)?;
        let descriptor = InstDescriptor::new(Opcode::InsertValue, self.type_of(aggregate));
        self.insert(descriptor.with_properties(InstProperties::Indices(indices)), &[aggregate, member])
    }

    fn check_member_type(&self, aggregate: Value, indices: &[u32]) -> Result<Type> {
        let member = self.indexed_type(self.type_of(aggregate), indices);
        member.ok_or_else(|| self.wrong_type(aggregate, format!("an aggregate with a member at {indices:?}")))
    }
}

/// Memory instructions. An access gets the ABI alignment of its type.
impl Builder<'_, '_> {
    fn check_sized(&self, ty: Type) -> Result<crate::TypeLayout> {
        self.check_id(ty, "type")?;
        self.layout_of(ty).map_or_else(|| invalid!("`{}` has no size", self.display_type(ty)), Ok)
    }

    /// Inserts an `alloca` of `count` elements of `ty`. For a static one use [`Editor::add_alloca`](super::Editor).
    pub fn alloca(&mut self, ty: Type, count: impl Operand) -> Result<Inst> {
        let count = self.check(count.into_value(self, ExpectedType::Any)?)?;
        self.int_bits(self.type_of(count)).ok_or_else(|| self.wrong_type(count, "an integer"))?;
        let properties = InstProperties::Alloca { allocated: ty, align: Some(self.check_sized(ty)?.preferred_align) };
        let pointer = self.pointer_to(ty, self.data_layout().alloca_address_space());
        self.insert(InstDescriptor::new(Opcode::Alloca, pointer).with_properties(properties), &[count])
    }

    /// Inserts a `load` of `ty` from `address`.
    pub fn load(&mut self, ty: Type, address: impl Into<Value>) -> Result<Inst> {
        let access = Access::plain(Some(self.check_sized(ty)?.align));
        self.load_with(ty, address, access, Flags::NONE)
    }

    /// Inserts a `load` with the alignment and ordering of `access`, and `flags` such as `volatile`.
    pub fn load_with(&mut self, ty: Type, address: impl Into<Value>, access: Access, flags: Flags) -> Result<Inst> {
        let descriptor = InstDescriptor { opcode: Opcode::Load, ty, flags, properties: InstProperties::Access(access) };
        self.with_rollback(|builder| {
            let address = builder.cast_to_pointer_to(address.into(), ty)?;
            builder.insert(descriptor, &[address])
        })
    }

    /// Inserts a `store` of `value` to `address`.
    pub fn store(&mut self, value: impl Into<Value>, address: impl Into<Value>) -> Result<Inst> {
        let value = self.check(value)?;
        let access = Access::plain(Some(self.check_sized(self.type_of(value))?.align));
        self.store_with(value, address, access, Flags::NONE)
    }

    /// Inserts a `store` with the alignment and ordering of `access`, and `flags` such as `volatile`.
    pub fn store_with(
        &mut self,
        value: impl Into<Value>,
        address: impl Into<Value>,
        access: Access,
        flags: Flags,
    ) -> Result<Inst> {
        let value = self.check(value)?;
        let descriptor =
            InstDescriptor { opcode: Opcode::Store, ty: Type::VOID, flags, properties: InstProperties::Access(access) };
        self.with_rollback(|builder| {
            let address = builder.cast_to_pointer_to(address.into(), builder.type_of(value))?;
            builder.insert(descriptor, &[value, address])
        })
    }

    /// Inserts an `atomicrmw` that is aligned to the size of `value`.
    pub fn atomic_rmw(
        &mut self,
        operation: RmwOp,
        address: impl Into<Value>,
        value: impl Into<Value>,
        ordering: Ordering,
    ) -> Result<Inst> {
        let value = self.check(value)?;
        let ty = self.type_of(value);
        let access = Access { ordering: Some(ordering), ..Access::plain(Align::new(self.check_sized(ty)?.store_size)) };
        let address = self.cast_to_pointer_to(address.into(), ty)?;
        self.insert(
            InstDescriptor::new(Opcode::AtomicRmw, ty).with_properties(InstProperties::AtomicRmw(access, operation)),
            &[address, value],
        )
    }

    /// Inserts a `getelementptr` of `base` with the source element type `source`, without `inbounds`.
    ///
    /// A Rust integer keeps its width, except that a struct index becomes an `i32`.
    pub fn gep(&mut self, source: Type, base: impl Into<Value>, indices: impl Args) -> Result<Inst> {
        let (base, mut operands) = (base.into(), indices.into_values(self, |_| ExpectedType::AnySigned)?);
        for &index in &operands {
            self.int_bits(self.scalar_type(self.type_of(self.check(index)?)))
                .ok_or_else(|| self.wrong_type(index, "an integer"))?;
        }
        let pointer = self.pointer_to(self.resolve_gep_indices(source, &mut operands)?, self.check_pointer(base)?);
        // A vector index makes the result a vector of pointers.
        let vector_index = operands.iter().map(|&index| self.type_of(index)).find(|&ty| self.scalar_type(ty) != ty);
        let ty = vector_index.map_or(pointer, |vector| self.with_scalar_type(vector, pointer));
        operands.insert(0, self.cast_to_pointer_to(base, source)?);
        self.insert(
            InstDescriptor::new(Opcode::GetElementPtr, ty).with_properties(InstProperties::Gep(source)),
            &operands,
        )
    }
}

/// Terminators.
impl Builder<'_, '_> {
    fn terminate(&mut self, opcode: Opcode, operands: &[Value]) -> Result<Inst> {
        self.insert(InstDescriptor::new(opcode, Type::VOID), operands)
    }

    /// Inserts `ret value`.
    pub fn ret(&mut self, value: impl Operand) -> Result<Inst> {
        let ty = self.function_signature().result;
        self.check_insertion_point(Opcode::Ret)?;
        let value = self.coerce(self.check_coercible(value, ty)?, ty)?;
        // Returning the result of a `void` call is `ret void`.
        self.terminate(Opcode::Ret, if ty == Type::VOID { &[] } else { std::slice::from_ref(&value) })
    }

    /// Inserts `ret void`.
    pub fn ret_void(&mut self) -> Result<Inst> {
        match self.function_signature().result {
            Type::VOID => self.terminate(Opcode::Ret, &[]),
            ty => invalid!("`{}` must return `{}`", self.describe_global(self.id()), self.display_type(ty)),
        }
    }

    /// Inserts an unconditional branch to `target`.
    pub fn br(&mut self, target: Block) -> Result<Inst> {
        self.terminate(Opcode::Br, &[target.into()])
    }

    /// Inserts a conditional branch on the `i1` value `condition`.
    pub fn cond_br(&mut self, condition: impl Into<Value>, if_true: Block, if_false: Block) -> Result<Inst> {
        let condition = self.check_type(condition, Type::I1)?;
        self.terminate(Opcode::Br, &[condition, if_true.into(), if_false.into()])
    }

    /// Inserts a `switch` on `condition`. Each of `cases` is a value and its target.
    pub fn switch(&mut self, condition: impl Into<Value>, default: Block, cases: &[(Const, Block)]) -> Result<Inst> {
        let condition = self.check(condition)?;
        self.int_bits(self.type_of(condition)).ok_or_else(|| self.wrong_type(condition, "an integer"))?;
        let mut operands = vec![condition, default.into()];
        for &(case, target) in cases {
            operands.extend([self.check_type(case, self.type_of(condition))?, target.into()]);
        }
        self.terminate(Opcode::Switch, &operands)
    }

    /// Inserts `unreachable`.
    pub fn unreachable(&mut self) -> Result<Inst> {
        self.terminate(Opcode::Unreachable, &[])
    }
}
