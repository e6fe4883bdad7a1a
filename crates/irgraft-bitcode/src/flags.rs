//! The encoding of instruction flags in the optional last field of a record.

use irgraft_ir::{Flags, Opcode};

/// Bit 0 is the legacy `unsafe-algebra` bit, which implies all the others.
const FAST_MATH: [Flags; 8] =
    [Flags::FAST, Flags::NNAN, Flags::NINF, Flags::NSZ, Flags::ARCP, Flags::CONTRACT, Flags::AFN, Flags::REASSOC];

/// Returns the flags of `opcode` from bit 0 up. The fast-math flags follow them, if it has those.
#[inline(always)]
fn get_own_flags(opcode: Opcode) -> &'static [Flags] {
    use Opcode::*;
    match opcode {
        Add | Sub | Mul | Shl | Trunc => &[Flags::NUW, Flags::NSW],
        UDiv | SDiv | LShr | AShr => &[Flags::EXACT],
        Or => &[Flags::DISJOINT],
        ZExt | UiToFp => &[Flags::NNEG],
        ICmp => &[Flags::SAMESIGN],
        GetElementPtr => &[Flags::INBOUNDS, Flags::NUSW, Flags::NUW],
        _ => &[],
    }
}

#[inline(always)]
pub(crate) fn decode(opcode: Opcode, bits: u64) -> crate::error::Result<Flags> {
    if bits == 0 {
        return Ok(Flags::NONE);
    }
    let (own, mut flags) = (get_own_flags(opcode), Flags::NONE);
    for (bit, &flag) in own.iter().enumerate() {
        flags |= if bits >> bit & 1 == 0 { Flags::NONE } else { flag };
    }
    if bits >> own.len() != 0 {
        flags |= decode_fast_math(opcode, bits, own.len())?;
    }
    // `inbounds` implies `nusw`, which text omits.
    Ok(if flags.contains(Flags::INBOUNDS) { flags.without(Flags::NUSW) } else { flags })
}

/// Decodes `bits` from `first_bit` up.
fn decode_fast_math(opcode: Opcode, bits: u64, first_bit: usize) -> crate::error::Result<Flags> {
    let mut set_bits = (first_bit..=bits.ilog2() as usize).filter(|bit| bits >> bit & 1 != 0);
    set_bits.try_fold(Flags::NONE, |flags, bit| {
        let flag = FAST_MATH.get(bit - first_bit).filter(|_| opcode.allowed_flags().contains(Flags::FAST));
        Ok(flags | *flag.ok_or_else(|| unsupported!("`{opcode}` has unknown flag bit {bit}"))?)
    })
}

#[inline(always)]
pub(crate) fn encode(opcode: Opcode, flags: Flags) -> u64 {
    if flags.is_empty() {
        return 0;
    }
    let pack = |layout: &[Flags]| layout.iter().rfold(0, |bits, &flag| bits << 1 | u64::from(flags.contains(flag)));
    let own = get_own_flags(opcode);
    match flags.intersects(Flags::FAST) && opcode.allowed_flags().contains(Flags::FAST) {
        true => pack(own) | pack(&FAST_MATH[1..]) << (own.len() + 1),
        false => pack(own),
    }
}
