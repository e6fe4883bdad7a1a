//! Masked, gathering and scattering vector accesses, which call the hook once for each active lane.

use irgraft_ir::InstDescriptor;
use irgraft_ir::{Builder, Call, EditError, Editor, Function, Inst, IntPredicate, Opcode, Type, TypeKind, Value};

/// How the address of a lane is computed from the address operand.
#[derive(Clone, Copy)]
enum Addressing {
    /// Lane `i` is element `i`.
    Contiguous,
    /// The active lanes are consecutive elements.
    Compressed,
    /// The operand is a vector of pointers.
    Pointers,
    /// Lane `i` is `i * stride` bytes from the operand.
    Strided { stride: Value },
    /// Lane `i` is `indices[i] * scale` bytes from the operand.
    Indexed { indices: Value, scale: Value },
}

#[derive(Clone, Copy)]
pub(super) struct Lanes {
    /// The vector that is stored, or the result of the load.
    vector: Value,
    /// A vector of `i1`, or of wider elements whose sign bit is tested.
    mask: Value,
    /// The explicit vector length of an `llvm.vp` intrinsic.
    length: Option<Value>,
    addressing: Addressing,
}

/// One active lane, within the loop that [`Lanes::build_loop`] builds.
pub(super) struct Lane {
    pub insertion_point: Inst,
    pub address: Value,
    pub element_type: Type,
    /// The element that is loaded or stored, if it was requested.
    pub value: Option<Value>,
}

/// Decodes `call` of the intrinsic `name`. Returns whether it stores, its address operand, and its lanes.
pub(super) fn decode(function: Function<'_>, inst: Inst, call: &Call<'_>, name: &[u8]) -> Option<(bool, Value, Lanes)> {
    use Addressing::*;
    let is_any = |prefixes: &[&str]| prefixes.iter().any(|prefix| name.starts_with(prefix.as_bytes()));
    let argument = |index| call.args.get(index);
    let indexed = || Some(Indexed { indices: argument(2)?, scale: argument(4)? });
    // Before LLVM 22, an alignment precedes the mask.
    let mask_after = |index: usize| {
        let is_alignment = argument(index + 1).is_some_and(|next| function.int_bits(function.type_of(next)).is_some());
        index + 1 + usize::from(is_alignment)
    };
    let (stored_index, address_index, mask_index, addressing) = match () {
        () if is_any(&["masked.load.", "vp.load."]) => (None, 0, mask_after(0), Contiguous),
        () if is_any(&["masked.store.", "vp.store."]) => (Some(0), 1, mask_after(1), Contiguous),
        () if is_any(&["masked.gather.", "vp.gather."]) => (None, 0, mask_after(0), Pointers),
        () if is_any(&["masked.scatter.", "vp.scatter."]) => (Some(0), 1, mask_after(1), Pointers),
        () if is_any(&["masked.expandload."]) => (None, 0, 1, Compressed),
        () if is_any(&["masked.compressstore."]) => (Some(0), 1, 2, Compressed),
        () if is_any(&["experimental.vp.strided.load."]) => (None, 0, 2, Strided { stride: argument(1)? }),
        () if is_any(&["experimental.vp.strided.store."]) => (Some(0), 1, 3, Strided { stride: argument(2)? }),
        () if is_any(&["x86.avx.maskload.", "x86.avx2.maskload."]) => (None, 0, 1, Contiguous),
        () if is_any(&["x86.avx.maskstore.", "x86.avx2.maskstore."]) => (Some(2), 0, 1, Contiguous),
        () if is_any(&["x86.sse2.maskmov.dqu"]) => (Some(0), 2, 1, Contiguous),
        () if is_any(&["x86.avx2.gather.", "x86.avx512.mask.gather"]) => (None, 1, 3, indexed()?),
        () if is_any(&["x86.avx512.mask.scatter"]) => (Some(3), 0, 1, indexed()?),
        () => return None,
    };
    let lanes = Lanes {
        vector: stored_index.map_or(Some(inst.into()), argument)?,
        mask: argument(mask_index)?,
        length: argument(mask_index + 1).filter(|_| is_any(&["vp.", "experimental.vp."])),
        addressing,
    };
    let is_vector = |value: Value| matches!(function.type_kind(function.type_of(value)), TypeKind::Vector { .. });
    (is_vector(lanes.vector) && is_vector(lanes.mask)).then_some((
        stored_index.is_some(),
        argument(address_index)?,
        lanes,
    ))
}

fn extract_element(builder: &mut Builder<'_, '_>, vector: Value, index: Inst) -> Result<Value, EditError> {
    let descriptor = InstDescriptor::new(Opcode::ExtractElement, builder.scalar_type(builder.type_of(vector)));
    builder.insert(descriptor, &[vector, index.into()]).map(Value::Inst)
}

fn sign_extend(builder: &mut Builder<'_, '_>, value: Value) -> Result<Value, EditError> {
    match builder.int_bits(builder.type_of(value)) {
        Some(..64) => builder.cast(Opcode::SExt, value, Type::I64).map(Value::Inst),
        _ => builder.convert(value, Type::I64),
    }
}

/// Builds the store size of `ty` as an `i64`.
pub(super) fn build_size_of(builder: &mut Builder<'_, '_>, ty: Type) -> Result<Value, EditError> {
    if matches!(builder.type_kind(ty), TypeKind::Vector { scalable: true, .. }) {
        let second_element = builder.gep(ty, builder.zero(builder.pointer_to(ty, 0)), [1])?;
        return builder.convert(second_element, Type::I64);
    }
    Ok(builder.i64(builder.layout_of(ty).map_or(0, |layout| layout.store_size.cast_signed())).into())
}

impl Lanes {
    /// Builds the number of lanes as an `i64`.
    fn build_count(&self, builder: &mut Builder<'_, '_>) -> Result<Value, EditError> {
        let shape_of = |value: Value| match builder.type_kind(builder.type_of(value)) {
            TypeKind::Vector { len, scalable, .. } => (len, scalable),
            _ => (0, false),
        };
        let (mut count, is_scalable) = shape_of(self.vector);
        if let Addressing::Indexed { indices, .. } = self.addressing {
            count = count.min(shape_of(indices).0);
        }
        let count = builder.i64(count.into());
        if !is_scalable {
            return Ok(count.into());
        }
        let scale = builder.intrinsic("vscale", &[Type::I64], Type::I64, ())?;
        builder.binary(Opcode::Mul, scale, count).map(Value::Inst)
    }

    fn build_is_active(&self, builder: &mut Builder<'_, '_>, index: Inst) -> Result<Value, EditError> {
        let mut is_active = extract_element(builder, self.mask, index)?;
        let mask_type = builder.type_of(is_active);
        if let Some(kind) = builder.float_kind(mask_type) {
            is_active = builder.cast(Opcode::BitCast, is_active, builder.int_type(kind.bits()))?.into();
        }
        if mask_type != Type::I1 {
            is_active = builder.compare(IntPredicate::Slt, is_active, 0)?.into();
        }
        let Some(length) = self.length else { return Ok(is_active) };
        let length = builder.convert(length, Type::I64)?;
        let is_in_range = builder.compare(IntPredicate::Ult, index, length)?;
        builder.select(is_in_range, is_active, builder.zero(Type::I1)).map(Value::Inst)
    }

    /// Builds the address of the lane at `index`, which `active_count` active lanes precede.
    fn build_address(
        &self,
        builder: &mut Builder<'_, '_>,
        base: Value,
        index: Inst,
        active_count: Inst,
    ) -> Result<Value, EditError> {
        let element_size = build_size_of(builder, builder.scalar_type(builder.type_of(self.vector)))?;
        let (step_count, step_size) = match self.addressing {
            Addressing::Pointers => return extract_element(builder, base, index),
            Addressing::Contiguous => (index.into(), element_size),
            Addressing::Compressed => (active_count.into(), element_size),
            Addressing::Strided { stride } => (index.into(), stride),
            Addressing::Indexed { indices, scale } => (extract_element(builder, indices, index)?, scale),
        };
        let (step_count, step_size) = (sign_extend(builder, step_count)?, sign_extend(builder, step_size)?);
        let offset = builder.binary(Opcode::Mul, step_count, step_size)?;
        builder.gep(Type::I8, base, [offset]).map(Value::Inst)
    }

    /// Builds a loop over the active lanes before `next`. `base` is the address operand.
    pub fn build_loop(
        &self,
        function: &mut Editor<'_>,
        next: Inst,
        base: Value,
        needs_value: bool,
    ) -> Result<Lane, EditError> {
        let terminator_of =
            |function: &Editor<'_>, block| function.terminator(block).expect("a split block has a branch");
        let mut builder = function.before(next)?;
        let (preheader, lane_count) = (builder.block(), self.build_count(&mut builder)?);
        let exit = function.split_block(next)?;
        let branch = terminator_of(function, preheader);
        let header = function.split_block(branch)?;
        let (index, active_count) = (function.add_phi(header, Type::I64)?, function.add_phi(header, Type::I64)?);

        let mut builder = function.before(branch)?;
        let is_active = self.build_is_active(&mut builder, index)?;
        let increment = builder.convert(is_active, Type::I64)?;
        let next_active_count = builder.binary(Opcode::Add, active_count, increment)?;
        let next_index = builder.binary(Opcode::Add, index, 1)?;
        let has_next = builder.compare(IntPredicate::Ult, next_index, lane_count)?;
        let body = function.if_then(branch, is_active)?;
        let latch = function.before(branch)?.block();
        function.replace_terminator(latch)?.cond_br(has_next, header, exit)?;
        for (phi, next_value) in [(index, next_index), (active_count, next_active_count)] {
            function.add_incoming(phi, 0, preheader)?;
            function.add_incoming(phi, next_value, latch)?;
        }

        let insertion_point = terminator_of(function, body);
        let mut builder = function.before(insertion_point)?;
        Ok(Lane {
            insertion_point,
            address: self.build_address(&mut builder, base, index, active_count)?,
            element_type: builder.scalar_type(builder.type_of(self.vector)),
            value: needs_value.then(|| extract_element(&mut builder, self.vector, index)).transpose()?,
        })
    }
}
