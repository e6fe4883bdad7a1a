//! Strided intervals: the possible values of an index or an offset.

use irgraft_ir::{Context, Flags, Function, InstKind, Opcode, Type, TypeKind, Value};
use smallvec::SmallVec;

use crate::layout::{StridedRange, fixed_layout};

/// The maximum depth of the instructions that are analyzed for one index.
const MAX_INDEX_DEPTH: u32 = 5;
/// Strides stay within 2 to this power, so that the product of one and a 64-bit number fits.
const STRIDE_BITS: u32 = 62;

/// The numbers from `low` to `high` that differ from `anchor` by a multiple of `stride`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct StridedInterval {
    anchor: i128,
    stride: i128,
    low: i128,
    high: i128,
}

pub(super) fn gcd(left: i128, right: i128) -> i128 {
    let (mut left, mut right) = (left.abs(), right.abs());
    while right != 0 {
        (left, right) = (right, left % right);
    }
    left
}

impl StridedInterval {
    pub(super) const ZERO: Self = Self::exactly(0);

    const fn exactly(number: i128) -> Self {
        Self { anchor: number, stride: 0, low: number, high: number }
    }

    /// Every signed number of `bits` bits.
    fn any(bits: u32) -> Self {
        let high = (1 << (bits.clamp(1, 64) - 1)) - 1;
        Self { anchor: 0, stride: 1, low: -high - 1, high }
    }

    fn plus(self, other: Self) -> Self {
        Self {
            anchor: self.anchor + other.anchor,
            stride: gcd(self.stride, other.stride),
            low: self.low + other.low,
            high: self.high + other.high,
        }
    }

    fn times(self, factor: i128) -> Self {
        let (first, second) = (self.low * factor, self.high * factor);
        Self {
            anchor: self.anchor * factor,
            stride: self.stride * factor.abs(),
            low: first.min(second),
            high: first.max(second),
        }
    }

    /// Returns the values that result from adding multiples of 2 to the power `bits` to bring these into `range`.
    fn wrapped(self, bits: u32, range: Self) -> Self {
        let stride = 1 << self.stride.trailing_zeros().min(bits).min(STRIDE_BITS);
        Self { anchor: self.anchor.rem_euclid(stride), stride, ..range }
    }

    /// Returns the result of arithmetic in `bits` bits, where overflow either wraps or gives poison.
    fn fitted(self, bits: u32, may_wrap: bool) -> Self {
        let range = Self::any(bits);
        let (low, high) = (self.low.max(range.low), self.high.min(range.high));
        if (may_wrap && (low, high) != (self.low, self.high)) || low > high || self.stride > 1 << STRIDE_BITS {
            return self.wrapped(bits, range);
        }
        let is_small = (range.low..=range.high).contains(&self.anchor);
        Self { anchor: if is_small { self.anchor } else { self.anchor.rem_euclid(self.stride) }, low, high, ..self }
    }

    fn not_negative(self) -> Self {
        if self.high < 0 { self } else { Self { low: self.low.max(0), ..self } }
    }

    /// Returns the union with `other`. With `widen`, a bound that changes goes to its limit, so that a loop converges.
    pub(super) fn join(self, other: Self, widen: bool) -> Self {
        let limits = if widen { Self::any(64) } else { other };
        let joined = Self {
            anchor: self.anchor,
            stride: gcd(gcd(self.stride, other.stride), self.anchor - other.anchor),
            low: if other.low < self.low { limits.low } else { self.low },
            high: if other.high > self.high { limits.high } else { self.high },
        };
        joined.fitted(64, true)
    }

    /// Returns the offset when every variable index is 0.
    pub(super) fn anchor(self) -> Option<u64> {
        self.anchor.try_into().ok()
    }

    /// Returns the bytes that an access of `size` may touch in an object of `extent` bytes, or `None` if it never fits.
    pub(super) fn range(self, size: u64, extent: u64) -> Option<StridedRange> {
        let (low, high) = (self.low.max(0), self.high.min(extent.checked_sub(size)?.into()));
        let stride = self.stride.max(1);
        let (first, last) =
            (low + (self.anchor - low).rem_euclid(stride), high - (high - self.anchor).rem_euclid(stride));
        let stride = if first == last { 0 } else { stride as u64 };
        (first <= last).then_some(StridedRange { first: first as u64, last: last as u64, stride, size })
    }

    /// Returns the possible values of the integer `value`, interpreted as signed.
    fn from_value(context: &Context, function: Option<Function<'_>>, value: Value, depth: u32) -> Self {
        if let Some(number) = value.as_const().and_then(|constant| context.signed_value(constant)) {
            return Self::exactly(number.into());
        }
        let bits_of = |value| context.int_bits(function?.type_of(value)).filter(|&bits| bits <= 64);
        let (Some(function), Some(bits)) = (function, bits_of(value)) else { return Self::any(64) };
        let Some(inst) = value.as_inst().filter(|_| depth > 0) else { return Self::any(bits) };
        let of = |value| Self::from_value(context, Some(function), value, depth - 1);
        let flags = function.flags(inst);
        let exact = match function.kind(inst) {
            InstKind::Cast { opcode: Opcode::SExt, value, .. } => of(value),
            InstKind::Cast { opcode: Opcode::ZExt, value, .. } => match (of(value), bits_of(value)) {
                (narrow, _) if narrow.low >= 0 || flags.contains(Flags::NNEG) => narrow.not_negative(),
                (narrow, Some(from)) => narrow.wrapped(from, Self::any(from + 1).not_negative()),
                (_, None) => Self::any(bits),
            },
            InstKind::Select { if_true, if_false, .. } => of(if_true).join(of(if_false), false),
            InstKind::Binary { opcode, left, right } => {
                let constant = right.as_const().and_then(|right| context.signed_value(right)).map(i128::from);
                match (opcode, constant) {
                    (Opcode::Add, _) => of(left).plus(of(right)),
                    (Opcode::Or, _) if flags.contains(Flags::DISJOINT) => of(left).plus(of(right)),
                    (Opcode::Sub, _) => of(left).plus(of(right).times(-1)),
                    (Opcode::Mul, Some(factor)) => of(left).times(factor),
                    (Opcode::Shl, Some(shift @ 0..63)) => of(left).times(1 << shift),
                    (Opcode::And, Some(mask @ 1..)) => {
                        Self { anchor: 0, stride: 1 << mask.trailing_zeros(), low: 0, high: mask }
                    }
                    (Opcode::URem, Some(count @ 1..)) => Self { anchor: 0, stride: 1, low: 0, high: count - 1 },
                    _ => Self::any(bits),
                }
            }
            _ => Self::any(bits),
        };
        exact.fitted(bits, !flags.contains(Flags::NSW))
    }
}

/// The offset that a `getelementptr` adds to a pointer.
pub(super) struct GepOffset {
    offsets: StridedInterval,
    bits: u32,
    may_wrap: bool,
    /// The element size at each variable index, if all of those select structs, as `items[i]` does.
    pub subscripts: Option<SmallVec<u64, 2>>,
}

/// The parts of a `getelementptr` instruction or constant expression.
pub(super) struct Gep<I> {
    pub source: Type,
    pub result: Type,
    pub flags: Flags,
    pub indices: I,
}

impl GepOffset {
    /// Returns `None` if the result is a vector of pointers, or a type has no fixed size.
    pub(super) fn from_gep(
        context: &Context,
        function: Option<Function<'_>>,
        gep: Gep<impl Iterator<Item = Value>>,
    ) -> Option<Self> {
        let bits =
            Some(context.data_layout().index_bits(context.address_space(gep.result)?)).filter(|&bits| bits <= 64)?;
        let may_wrap = !gep.flags.intersects(Flags::INBOUNDS | Flags::NUSW);
        let mut step = Self { offsets: StridedInterval::ZERO, bits, may_wrap, subscripts: Some(SmallVec::new()) };
        let mut outer = None;
        for index in gep.indices {
            let inner = outer.map_or(Some(gep.source), |outer| context.gep_step(outer, index.as_const()))?;
            let added = if let Some(TypeKind::Struct { .. }) = outer.map(|outer| context.type_kind(outer)) {
                let field = context.unsigned_value(index.as_const()?)?;
                StridedInterval::exactly(context.struct_layout(outer?)?.offsets[field as usize].into())
            } else {
                let size =
                    fixed_layout(context, inner).map(|layout| layout.size).filter(|&size| size < 1 << STRIDE_BITS)?;
                let mut index =
                    StridedInterval::from_value(context, function, index, MAX_INDEX_DEPTH).fitted(bits, may_wrap);
                if !may_wrap && gep.flags.contains(Flags::NUW) {
                    index = index.not_negative();
                }
                if index.stride != 0 {
                    index.anchor = index.anchor.rem_euclid(index.stride);
                    step.subscripts.take_if(|_| !contains_structs(context, inner));
                    step.subscripts.iter_mut().for_each(|sizes| sizes.push(size));
                }
                index.times(size.into())
            };
            step.offsets = step.offsets.plus(added.fitted(bits, may_wrap)).fitted(bits, may_wrap);
            outer = Some(inner);
        }
        Some(step)
    }

    pub(super) fn after(&self, base: StridedInterval) -> StridedInterval {
        base.plus(self.offsets).fitted(self.bits, self.may_wrap)
    }
}

fn contains_structs(context: &Context, ty: Type) -> bool {
    matches!(context.type_kind(crate::layout::innermost_element(context, ty)), TypeKind::Struct { .. })
}

/// Whether two accesses to one object may have a byte in common.
pub(super) fn may_overlap(left: StridedRange, right: StridedRange) -> bool {
    let period = gcd(left.stride.into(), right.stride.into());
    let meet_in_period = || {
        let distance = (i128::from(right.first) - i128::from(left.first)).rem_euclid(period);
        distance < left.size.into() || period - distance < right.size.into()
    };
    left.first < right.end() && right.first < left.end() && (period == 0 || meet_in_period())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bytes(range: StridedRange) -> u128 {
        let starts = (range.first..=range.last).step_by(range.stride.max(1) as usize);
        starts.fold(0, |bytes, start| bytes | ((1 << range.size) - 1) << start)
    }

    #[test]
    fn footprints_that_share_a_byte_may_overlap() {
        let mut random = fastrand::Rng::with_seed(7);
        let mut apart = 0;
        for _ in 0..20_000 {
            let [left, right] = [(); 2].map(|()| {
                let (first, stride, size) = (random.u64(..30), random.u64(..13), random.u64(1..5));
                StridedRange { first, last: first + stride * random.u64(1..7), stride, size }
            });
            assert!(bytes(left) & bytes(right) == 0 || may_overlap(left, right), "{left:?} {right:?}");
            apart += usize::from(!may_overlap(left, right));
        }
        assert!(apart > 2_000);
    }

    #[test]
    fn wrapping_arithmetic_loses_no_value() {
        let contains = |set: StridedInterval, number: i8| {
            let number = i128::from(number);
            (set.low..=set.high).contains(&number) && (number - set.anchor) % set.stride.max(1) == 0
        };
        let mut random = fastrand::Rng::with_seed(7);
        for _ in 0..20_000 {
            let [first, second, factor, addend] = [(); 4].map(|()| random.i8(..) >> random.u8(..6));
            let set = StridedInterval::exactly(first.into()).join(StridedInterval::exactly(second.into()), false);
            let set =
                set.times(factor.into()).fitted(8, true).plus(StridedInterval::exactly(addend.into())).fitted(8, true);
            for number in [first, second] {
                assert!(contains(set, number.wrapping_mul(factor).wrapping_add(addend)), "{number} in {set:?}");
            }
        }
    }
}
