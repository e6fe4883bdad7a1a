//! What intrinsics demand of their types and constants beyond their signatures.

use irgraft_ir::{AttrIndex, AttrKind, Attribute, Call, FloatPredicate, IntPredicate, MetadataValue, Type, Value};

use super::BodyChecker;
use crate::verify::intrinsics::CONSTRAINED;
use crate::verify::types::TypeProperties;
use crate::verify::versioned_rules::VersionedRule;
use crate::verify::violation::CheckResult;

const ROUNDING_MODES: [&str; 6] =
    ["round.dynamic", "round.tonearest", "round.tonearestaway", "round.downward", "round.upward", "round.towardzero"];
const EXCEPTION_BEHAVIORS: [&str; 3] = ["fpexcept.ignore", "fpexcept.maytrap", "fpexcept.strict"];

impl BodyChecker<'_, '_> {
    fn word(&self, value: Value) -> &[u8] {
        if let Value::Metadata(MetadataValue::String(word)) = value { self.text(word) } else { &[] }
    }

    fn is_one_of(&self, value: Value, words: &[&str]) -> bool {
        words.iter().any(|word| word.as_bytes() == self.word(value))
    }

    fn is_float_test(&self, value: Value) -> bool {
        FloatPredicate::from_spelling(self.word(value))
            .is_some_and(|test| !matches!(test, FloatPredicate::True | FloatPredicate::False))
    }

    /// Checks the types and constant arguments of `call`, which has a valid signature of the intrinsic `name`.
    pub(super) fn check_intrinsic_arguments(&self, call: &Call<'_>, name: &str) -> CheckResult {
        let result = self.signature(call.signature).map_or(Type::VOID, |signature| signature.result);
        let (arg, count) = (|index| call.args.at(index), call.args.len());
        let ty = |index| self.function.type_of(arg(index));
        let number = |index| self.int_value(arg(index)).unwrap_or(u64::MAX);
        let width = |ty| self.bits_of(self.scalar_type(ty)).unwrap_or(0);
        let len = |ty| self.lanes(ty).map_or(0, |lanes| u64::from(lanes.0));
        if name.starts_with("matrix.") {
            let matrix = if result == Type::VOID { ty(0) } else { result };
            let is_compatible = |index| {
                !self.is(ty(index), TypeProperties::VECTOR) || self.scalar_type(ty(index)) == self.scalar_type(matrix)
            };
            ensure!(
                self.is(matrix, TypeProperties::INT | TypeProperties::FLOAT) && (0..count).all(is_compatible),
                "`llvm.{name}` needs matrices of one type of number"
            );
            ensure!(
                !name.contains("column.major") || number(count - 4) >= number(count - 2),
                "`llvm.{name}` needs a stride of at least its rows"
            );
        }
        let (is_valid, expected) = match name {
            "memcpy" | "memmove" | "memset" | "lifetime.start" | "lifetime.end" => return Ok(()),
            "bswap" => (width(result).is_multiple_of(16), "an even number of bytes"),
            "prefetch" => (
                number(1) < 2 && number(2) < 4 && (number(3) < 2 || !self.enforces(VersionedRule::PrefetchCacheType)),
                "0 or 1, then 0 to 3, then 0 or 1",
            ),
            "experimental.memset.pattern" => (!self.is(ty(1), TypeProperties::UNSIZED), "a pattern with a size"),
            "is.fpclass" | "vp.is.fpclass" => (number(1) < 1 << 10, "a mask of 10 bits"),
            "scmp" | "ucmp" => (
                width(result) >= 2 && self.lanes(result) == self.lanes(ty(0)),
                "a result of 2 bits or more for each element",
            ),
            "lround" | "llround" | "lrint" | "llrint" => {
                (self.lanes(result) == self.lanes(ty(0)), "one result for each element")
            }
            "smul.fix" | "smul.fix.sat" | "sdiv.fix" | "sdiv.fix.sat" => {
                (number(2) < width(result), "a scale below the width")
            }
            "umul.fix" | "umul.fix.sat" | "udiv.fix" | "udiv.fix.sat" => {
                (number(2) <= width(result), "a scale up to the width")
            }
            "fptrunc.round" => (self.is_one_of(arg(1), &ROUNDING_MODES[1..]), "a fixed rounding mode"),
            "ptrmask" => {
                let index_bits = self
                    .address_space(self.scalar_type(result))
                    .map(|space| u64::from(self.data_layout().index_bits(space)));
                let is_wide_enough =
                    index_bits.is_some_and(|bits| bits == width(ty(1)) || !self.enforces(VersionedRule::PtrMaskWidth));
                (
                    is_wide_enough && self.lanes(result) == self.lanes(ty(1)),
                    "pointers, and for each a mask as wide as its index",
                )
            }
            "preserve.array.access.index" | "preserve.struct.access.index" => return self.check_element_type(call, 0),
            "get.active.lane.mask" => (self.scalar_type(result) == Type::I1, "to return a vector of `i1`"),
            "stepvector" | "experimental.stepvector" => {
                (self.is(result, TypeProperties::INT) && width(result) >= 8, "to return integers of 8 bits or more")
            }
            "experimental.get.vector.length" => ((1..1 << 31).contains(&number(1)), "a factor above zero"),
            "masked.load" if count == 4 => (number(1).is_power_of_two(), "an alignment that is a power of two"),
            "masked.store" if count == 4 => (number(2).is_power_of_two(), "an alignment that is a power of two"),
            "masked.gather" | "masked.scatter" if count == 4 => (
                number(if name == "masked.gather" { 1 } else { 2 }).count_ones() <= 1,
                "an alignment that is 0 or a power of two",
            ),
            "vector.insert" | "experimental.vector.insert" => (
                self.is_subvector(ty(1), result, number(2)),
                "a part that lies within the whole at a multiple of its length",
            ),
            "vector.extract" | "experimental.vector.extract" => (
                self.is_subvector(result, ty(0), number(1)),
                "a part that lies within the whole at a multiple of its length",
            ),
            "vector.splice" | "experimental.vector.splice" if !self.is(result, TypeProperties::SCALABLE) => (
                (-(len(result) as i64)..len(result) as i64).contains(&i64::from(number(2) as i32)),
                "an index within the vector",
            ),
            "matrix.transpose" | "matrix.column.major.load" => {
                (len(result) == number(count - 2) * number(count - 1), "a result of rows times columns")
            }
            "matrix.column.major.store" => (len(ty(0)) == number(4) * number(5), "a vector of rows times columns"),
            "matrix.multiply" => (len(result) == number(2) * number(4), "a result of rows times columns"),
            "vp.icmp" => (IntPredicate::from_spelling(self.word(arg(2))).is_some(), "a predicate of `icmp`"),
            "vp.fcmp" => (self.is_float_test(arg(2)), "a predicate of `fcmp`"),
            _ if name.starts_with("vp.") && count == 3 && self.is(ty(0), TypeProperties::VECTOR) => {
                (self.lanes(result) == self.lanes(ty(0)), "one result for each element")
            }
            _ if let Some(operation) = name.strip_prefix("vector.reduce.") => {
                if operation.starts_with('f') {
                    (self.is(result, TypeProperties::FLOAT), "floating-point numbers")
                } else {
                    (self.is(result, TypeProperties::INT), "integers")
                }
            }
            _ if name.ends_with(".element.unordered.atomic") => {
                let align = |index| self.find_attr(call.attributes, AttrIndex::Param(index), AttrKind::Alignment);
                let is_aligned = |index| matches!(align(index), Some(&Attribute::Int(_, bytes)) if bytes >= number(3));
                (
                    number(3).is_power_of_two() && is_aligned(0) && (name.starts_with("memset") || is_aligned(1)),
                    "an element size that is a power of two, and pointers with that `align`",
                )
            }
            _ if let Some(operation) = name.strip_prefix(CONSTRAINED) => {
                let mode = count.checked_sub(2).map(arg).filter(|&mode| self.function.type_of(mode) == Type::METADATA);
                let is_mode = |mode| {
                    if operation.starts_with("fcmp") {
                        self.is_float_test(mode)
                    } else {
                        self.is_one_of(mode, &ROUNDING_MODES)
                    }
                };
                ensure!(self.lanes(result) == self.lanes(ty(0)), "`llvm.{name}` needs one result for each element");
                (
                    self.is_one_of(arg(count - 1), &EXCEPTION_BEHAVIORS) && mode.is_none_or(is_mode),
                    "a known rounding mode or predicate, and exception behavior",
                )
            }
            _ => (true, ""),
        };
        ensure!(is_valid, "`llvm.{name}` needs {expected}");
        Ok(())
    }

    fn is_subvector(&self, part: Type, whole: Type, start: u64) -> bool {
        let (Some((len, scalable)), Some((whole_len, whole_scalable))) = (self.lanes(part), self.lanes(whole)) else {
            return false;
        };
        self.scalar_type(part) == self.scalar_type(whole)
            && start.is_multiple_of(len.into())
            && (scalable != whole_scalable || start.saturating_add(len.into()) <= whole_len.into())
    }
}
