//! The table of intrinsics that are expanded to other instructions, and the expansions of those on integers.

use irgraft_ir::{
    Access, Align, AttrIndex, AttrKind, Attribute, Builder, Const, ConstKind, Editor, Flags, FloatKind, Inst,
    IntPredicate, Opcode, Type, TypeKind, Value,
};

use super::{coroutines, floats, vectors};
use crate::convert::report::Findings;
use crate::convert::values::{build_vector, insert_loop, reinterpret};
use crate::error::{Result, invalid};

/// Replaces `inst`, a call to the intrinsic `name`. Returns `false` if there is no rule for it.
pub fn expand(editor: &mut Editor<'_>, inst: Inst, name: &'static str, findings: &mut Findings) -> Result<bool> {
    use IntPredicate::{Sgt, Slt, Ugt, Ult};
    if let Some(kind) = name.strip_prefix("coro.await.suspend.") {
        return coroutines::expand_await_suspend(editor, inst, kind == "handle").map(|()| true);
    }
    let Some(call) = editor.as_call(inst).filter(|_| editor.opcode(inst) == Opcode::Call) else { return Ok(false) };
    let (args, ty): (Vec<_>, _) = (call.args.collect(), editor.type_of(inst));
    if let ("experimental.memset.pattern", &[address, pattern, count, is_volatile]) = (name, &args[..]) {
        let align = match editor.find_attr(call.attributes, AttrIndex::Param(0), AttrKind::Alignment) {
            Some(&Attribute::Int(_, bytes)) => bytes,
            _ => 1,
        };
        store_pattern(editor, inst, [address, pattern, count], align, is_volatile == Const::TRUE)?;
        return editor.erase(inst).map(|()| true);
    }
    let exponent_slot = (name == "frexp").then(|| editor.add_alloca(Type::I32)).transpose()?;
    let builder = &mut editor.before(inst)?;
    let value = match (name, &args[..]) {
        ("fake.use" | "coro.dead", _) => {
            findings.weaken("intrinsic", if name == "fake.use" { "llvm.fake.use" } else { "llvm.coro.dead" });
            return editor.erase(inst).map(|()| true);
        }
        ("memset.inline", &[address, byte, size, is_volatile]) => {
            store_bytes(builder, address, byte, size, is_volatile == Const::TRUE)?;
            return editor.erase(inst).map(|()| true);
        }
        ("threadlocal.address", _) if builder.has_attribute(AttrKind::PresplitCoroutine) => {
            return invalid!("the coroutine may resume on another thread");
        }
        ("threadlocal.address" | "preserve.static.offset", &[pointer]) => pointer,
        // LLVM also gives these the value true, unless a pass has decided otherwise.
        ("allow.runtime.check" | "allow.ubsan.check" | "public.type.test", _) => Const::TRUE.into(),
        ("coro.is_in_ramp", _) => coroutines::build_is_in_ramp(builder, inst)?,
        ("scmp", &[left, right]) => build_three_way_compare(builder, [Sgt, Slt], left, right, ty)?,
        ("ucmp", &[left, right]) => build_three_way_compare(builder, [Ugt, Ult], left, right, ty)?,
        ("clmul", &[left, right]) => build_carryless_multiply(builder, left, right)?,
        ("pdep" | "pext", &[value, mask]) => build_bit_permutation(builder, value, mask, name == "pdep")?,
        ("masked.sdiv" | "masked.srem" | "masked.udiv" | "masked.urem", &[left, right, mask])
            if let Some(opcode) = Opcode::from_spelling(&name.as_bytes()["masked.".len()..]) =>
        {
            let divisor = builder.select(mask, right, 1)?;
            builder.binary(opcode, left, divisor)?.into()
        }
        ("convert.to.fp16", &[value]) => {
            let half = builder.cast(Opcode::FpTrunc, value, builder.intern_type(TypeKind::Float(FloatKind::Half)))?;
            reinterpret(builder, half.into(), ty)?
        }
        ("convert.from.fp16", &[bits]) => {
            let half = reinterpret(builder, bits, builder.intern_type(TypeKind::Float(FloatKind::Half)))?;
            builder.cast(Opcode::FpExt, half, ty)?.into()
        }
        ("frexp", &[value]) if let Some(slot) = exponent_slot => floats::build_frexp(builder, value, slot, ty)?,
        _ if let Some(value) = floats::expand(builder, name, &args, ty)? => value,
        _ if let Some(value) = vectors::expand(builder, name.trim_start_matches("experimental."), &args, ty)? => value,
        _ => return Ok(false),
    };
    editor.replace(inst, value).map(|()| true)
}

fn build_three_way_compare(
    builder: &mut Builder<'_, '_>,
    predicates: [IntPredicate; 2],
    left: Value,
    right: Value,
    ty: Type,
) -> Result<Value> {
    let [is_greater, is_less] = predicates.map(|predicate| {
        let holds = builder.compare(predicate, left, right)?;
        builder.cast(Opcode::ZExt, holds, ty)
    });
    builder.sub(is_greater?, is_less?).map(Value::Inst)
}

/// Returns the element width of the integer `value`, if it is narrow enough to handle bit by bit.
fn get_unrolled_width(builder: &Builder<'_, '_>, value: Value) -> Result<u32> {
    const MAX_UNROLLED_BITS: u32 = 256;
    match builder.int_bits(builder.scalar_type(builder.type_of(value))) {
        Some(bits @ ..=MAX_UNROLLED_BITS) => Ok(bits),
        _ => invalid!("it is wider than {MAX_UNROLLED_BITS} bits"),
    }
}

fn build_carryless_multiply(builder: &mut Builder<'_, '_>, left: Value, right: Value) -> Result<Value> {
    (0..get_unrolled_width(builder, left)?).try_fold(
        builder.zero(builder.type_of(left)).into(),
        |product: Value, index| {
            let shifted = builder.lshr(right, index)?;
            let (bit, term) = (builder.and(shifted, 1)?, builder.shl(left, index)?);
            let term = builder.mul(term, bit)?;
            builder.xor(product, term).map(Value::Inst)
        },
    )
}

/// Builds `pdep` if `deposits`, else `pext`.
fn build_bit_permutation(builder: &mut Builder<'_, '_>, value: Value, mask: Value, deposits: bool) -> Result<Value> {
    let ty = builder.type_of(value);
    let zero = Value::Const(builder.zero(ty));
    // `packed_index` is the number of set bits of `mask` below `index`.
    let (mut result, mut packed_index) = (zero, zero);
    for index in 0..get_unrolled_width(builder, value)? {
        let index = Value::Const(builder.int(ty, index.into()));
        let (from, to) = if deposits { (packed_index, index) } else { (index, packed_index) };
        let shifted_mask = builder.lshr(mask, index)?;
        let (mask_bit, shifted) = (builder.and(shifted_mask, 1)?, builder.lshr(value, from)?);
        let bit = builder.and(shifted, mask_bit)?;
        let moved = builder.shl(bit, to)?;
        (result, packed_index) = (builder.or(result, moved)?.into(), builder.add(packed_index, mask_bit)?.into());
    }
    Ok(result)
}

/// Stores `size` copies of `byte` at `address`, without a call to `memset`.
fn store_bytes(
    builder: &mut Builder<'_, '_>,
    address: Value,
    byte: Value,
    size: Value,
    is_volatile: bool,
) -> Result<()> {
    const MAX_STORE_BYTES: u64 = 4096;
    let len = match size.as_const().and_then(|size| builder.unsigned_value(size)) {
        Some(0) => return Ok(()),
        Some(len @ ..=MAX_STORE_BYTES) => len as u32,
        _ => return invalid!("its size is not a constant of at most {MAX_STORE_BYTES} bytes"),
    };
    let ty = builder.intern_type(TypeKind::Vector { element: Type::I8, len, scalable: false });
    let bytes = match byte {
        Value::Const(byte) => builder.constant(ty, ConstKind::Splat(byte)).into(),
        _ => build_vector(builder, ty, |_, _| Ok(byte))?,
    };
    let flags = if is_volatile { Flags::VOLATILE } else { Flags::NONE };
    builder.store_with(bytes, address, Access::plain(Some(Align::ONE)), flags).map(drop)
}

/// Inserts before `inst` a loop that stores `count` copies of `pattern` at `address`, aligned to `align` bytes.
fn store_pattern(
    editor: &mut Editor<'_>,
    inst: Inst,
    [address, pattern, count]: [Value; 3],
    align: u64,
    is_volatile: bool,
) -> Result<()> {
    let ty = editor.type_of(pattern);
    // The stride of any other type may depend on the version's data layout.
    let Some(bits) = editor.bits_of(ty).filter(|&bits| bits >= 8 && bits.is_power_of_two()) else {
        return invalid!("its pattern is an aggregate, or has a size that is not a power of two");
    };
    let access = Access::plain(Align::new(align.min(bits / 8)));
    let flags = if is_volatile { Flags::VOLATILE } else { Flags::NONE };
    insert_loop(editor, inst, count, [address], |builder, _, [element]| {
        builder.store_with(pattern, element, access, flags)?;
        Ok([Value::Inst(builder.gep(ty, element, [1_i64])?)])
    })
    .map(drop)
}
