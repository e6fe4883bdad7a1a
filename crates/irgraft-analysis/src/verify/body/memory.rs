//! Instructions that allocate or access memory.

use irgraft_ir::Ordering::{Acquire, AcquireRelease, Monotonic, Release, Unordered};
use irgraft_ir::{
    Access, AttrIndex, AttrKind, Flags, Inst, InstDescriptor, InstProperties, InstRef, Opcode, Ordering, RmwOp,
    StringId, Type, Value,
};

use super::BodyChecker;
use crate::verify::operations::Operand;
use crate::verify::types::TypeProperties;
use crate::verify::violation::CheckResult;

/// The types other than floating-point ones that an atomic access may have.
const NUMBERS: TypeProperties = TypeProperties::INT.union(TypeProperties::BYTE).union(TypeProperties::POINTER);

impl BodyChecker<'_, '_> {
    #[inline(never)]
    pub(super) fn check_load_or_store(&self, inst: InstRef<'_>, operands: &[Operand]) -> CheckResult {
        let (address, ty, disallowed) = match operands {
            [address] => (address.ty, inst.ty(), Release),
            [value, address] => (address.ty, value.ty, Acquire),
            _ => fail!("`{}` is not valid with {} operands", inst.opcode(), operands.len()),
        };
        self.check_access(inst.opcode(), address, ty)?;
        if inst.access().ordering.is_some() {
            self.check_atomic(
                inst.opcode(),
                inst.access(),
                ty,
                NUMBERS | TypeProperties::FLOAT,
                &[disallowed, AcquireRelease],
            )?;
        }
        if operands.len() == 2 { self.check_void(inst.header()) } else { Ok(()) }
    }

    /// Checks an `alloca`, `fence`, `cmpxchg`, `atomicrmw` or `va_arg`.
    pub(super) fn check_memory(&self, inst: Inst, descriptor: InstDescriptor<'_>, operands: &[Operand]) -> CheckResult {
        let opcode = descriptor.opcode;
        match (descriptor.properties, operands) {
            (InstProperties::Access(access), _) => {
                check_ordering(opcode, access.ordering, &[Unordered, Monotonic])?;
                self.check_void(descriptor)
            }
            (InstProperties::Alloca { allocated, .. }, [count]) => {
                self.check_alloca(inst, descriptor, allocated, *count)
            }
            (InstProperties::CmpXchg(access, failure), [address, expected, new]) => {
                self.check_same_type(opcode, expected.ty, new.ty)?;
                self.check_access(opcode, address.ty, new.ty)?;
                check_ordering(opcode, access.ordering, &[Unordered])?;
                check_ordering(opcode, Some(failure), &[Unordered, Release, AcquireRelease])
                    .map_err(|violation| violation.within("on failure"))?;
                self.check_atomic(opcode, access, new.ty, NUMBERS, &[])?;
                self.check_result(descriptor, self.cmpxchg_type(new.ty))
            }
            (InstProperties::AtomicRmw(access, operation), [address, value]) => {
                self.check_access(opcode, address.ty, value.ty)?;
                self.check_version(format_args!("`atomicrmw {operation}`"), operation.versions())?;
                check_ordering(opcode, access.ordering, &[Unordered])?;
                let class = match operation {
                    RmwOp::Xchg => NUMBERS | TypeProperties::FLOAT,
                    _ if operation.is_float() => TypeProperties::FLOAT,
                    _ => TypeProperties::INT,
                };
                let may_be_vector = operation.is_float() || descriptor.flags.contains(Flags::ELEMENTWISE);
                ensure!(
                    self.is(value.ty, class) && (may_be_vector || !self.is(value.ty, TypeProperties::VECTOR)),
                    "`atomicrmw {operation}` does not support {}",
                    self.quote_type(value.ty)
                );
                self.check_atomic(opcode, access, value.ty, class, &[])?;
                self.check_result(descriptor, value.ty)
            }
            _ => {
                ensure!(
                    self.is_first_class(descriptor.ty),
                    "`{opcode}` cannot produce {}",
                    self.quote_type(descriptor.ty)
                );
                Ok(())
            }
        }
    }

    #[inline(always)]
    fn check_access(&self, opcode: Opcode, address: Type, value: Type) -> CheckResult {
        ensure!(
            self.is_scalar(address, TypeProperties::POINTER),
            "`{opcode}` needs a pointer as its address",
            label("found {}", self.quote_type(address))
        );
        ensure!(
            !self.is(value, TypeProperties::UNSIZED),
            "`{opcode}` needs a sized type",
            label("found {}", self.quote_type(value))
        );
        self.check_pointee(address, value)
    }

    #[inline]
    fn check_atomic(
        &self,
        opcode: Opcode,
        access: Access,
        ty: Type,
        class: TypeProperties,
        disallowed: &[Ordering],
    ) -> CheckResult {
        if access.ordering.is_none() {
            ensure!(access.scope == StringId::EMPTY, "only an atomic `{opcode}` can have a `syncscope`");
            return Ok(());
        }
        check_ordering(opcode, access.ordering, disallowed)?;
        ensure!(
            access.align.is_some() || !matches!(opcode, Opcode::Load | Opcode::Store),
            "an atomic `{opcode}` needs an alignment"
        );
        let is_whole = self.bits_of(ty).is_some_and(|bits| bits >= 8 && bits.is_power_of_two());
        ensure!(
            self.is(ty, class) && is_whole && !self.is(ty, TypeProperties::SCALABLE),
            "an atomic `{opcode}` does not support {}",
            self.quote_type(ty),
            label("it needs a number or pointer of 1, 2, 4, 8 or more bytes")
        );
        Ok(())
    }

    fn check_alloca(&self, inst: Inst, descriptor: InstDescriptor<'_>, allocated: Type, count: Operand) -> CheckResult {
        self.check_type(allocated)?;
        ensure!(
            !self.is(allocated, TypeProperties::UNSIZED | TypeProperties::NOT_LOCAL),
            "{} cannot be allocated on the stack",
            self.quote_type(allocated)
        );
        ensure!(
            self.is_scalar(count.ty, TypeProperties::INT),
            "the count of an `alloca` must be an integer",
            label("found {}", self.quote_type(count.ty))
        );
        ensure!(
            self.is_scalar(descriptor.ty, TypeProperties::POINTER),
            "`alloca` must produce a pointer, not {}",
            self.quote_type(descriptor.ty)
        );
        self.check_pointee(descriptor.ty, allocated)?;
        if descriptor.flags.contains(Flags::SWIFTERROR) {
            let is_one = count.constant.and_then(|count| self.unsigned_value(count)) == Some(1);
            ensure!(
                is_one && self.is_scalar(allocated, TypeProperties::POINTER),
                "a `swifterror` `alloca` must contain one pointer"
            );
            self.check_swift_error_uses(inst.into())?;
        }
        Ok(())
    }

    pub(super) fn check_swift_error_uses(&self, slot: Value) -> CheckResult {
        let function = self.function;
        for used in function.uses(slot) {
            let is_allowed = match (function.opcode(used.user), function.as_call(used.user)) {
                (_, Some(call)) => {
                    used.operand >= call.args.len()
                        || function.call_has_attr(&call, AttrIndex::Param(used.operand), AttrKind::SwiftError)
                }
                (opcode, None) => opcode == Opcode::Load || opcode == Opcode::Store && used.operand == 1,
            };
            ensure!(
                is_allowed,
                "{} is `swifterror`, but `{}` uses it",
                self.name(slot),
                function.opcode(used.user),
                label("it can only be loaded from, stored to, or passed as `swifterror`")
            );
        }
        Ok(())
    }
}

fn check_ordering(opcode: Opcode, ordering: Option<Ordering>, disallowed: &[Ordering]) -> CheckResult {
    let Some(ordering) = ordering else { fail!("`{opcode}` needs an ordering") };
    ensure!(!disallowed.contains(&ordering), "`{opcode}` cannot be `{ordering}`");
    Ok(())
}
