//! `musttail`: the callee takes over the caller's frame, so the two must pass things alike.

use irgraft_ir::AttrKind::{self, *};
use irgraft_ir::{
    AttrIndex, AttrList, Call, CallingConvention, ConstKind, Inst, InstKind, Opcode, Signature, Type, Value,
};

use super::BodyChecker;
use crate::verify::violation::CheckResult;

/// The attributes that decide where an argument is put.
const ABI_ATTRS: [AttrKind; 10] =
    [InAlloca, InReg, SwiftError, Preallocated, ByRef, StructRet, ByVal, StackAlignment, SwiftSelf, SwiftAsync];

/// The ABI attributes that conventions made for tail calls cannot handle.
const NOT_IN_TAIL_CONVENTIONS: &[AttrKind] = ABI_ATTRS.split_at(5).0;

impl BodyChecker<'_, '_> {
    #[cold]
    pub(super) fn check_must_tail(&self, inst: Inst, call: &Call<'_>, callee: Signature<'_>) -> CheckResult {
        let (function, caller) = (self.function, self.function.function_signature());
        let is_compatible = |first: Type, second: Type| {
            first == second || self.address_space(first).is_some_and(|space| self.address_space(second) == Some(space))
        };
        ensure!(!self.calls_assembly(call), "a call to inline assembly cannot be `musttail`");
        ensure!(
            call.convention == function.function_data().convention,
            "a `musttail` call must have its caller's calling convention"
        );
        self.check_followed_by_return(inst)?;

        let mut types_fit = caller.variadic == callee.variadic && is_compatible(caller.result, callee.result);
        let is_tail_convention = matches!(call.convention, CallingConvention::TAIL | CallingConvention::SWIFT_TAIL);
        if !is_tail_convention && self.called_intrinsic(call).is_none() {
            types_fit &= caller.params.len() == callee.params.len()
                && caller.params.iter().zip(callee.params).all(|(&own, &other)| is_compatible(own, other));
        }
        ensure!(
            types_fit,
            "a `musttail` call must have its caller's type",
            label(
                "the caller is {}, and the callee {}",
                self.quote_type(function.data().value_type()),
                self.quote_type(call.signature)
            )
        );

        if is_tail_convention {
            let name = call.convention.spelling().unwrap_or_default();
            ensure!(!caller.variadic, "a `musttail` call in `{name}` cannot be variadic");
            for (list, signature) in [(function.attr_list(), caller), (call.attributes, callee)] {
                for &kind in NOT_IN_TAIL_CONVENTIONS {
                    ensure!(
                        (0..signature.params.len()).all(|index| !self.has_attr(list, AttrIndex::Param(index), kind)),
                        "neither side of a `musttail` call in `{name}` can have `{kind}`"
                    );
                }
            }
            return Ok(());
        }
        (0..caller.params.len())
            .try_for_each(|index| self.check_same_abi_attrs(function.attr_list(), call.attributes, index))
    }

    fn check_same_abi_attrs(&self, caller: AttrList, call: AttrList, index: usize) -> CheckResult {
        let attr_index = AttrIndex::Param(index);
        let is_in_memory = self.has_attr(caller, attr_index, ByVal) || self.has_attr(caller, attr_index, ByRef);
        for kind in ABI_ATTRS.into_iter().chain(is_in_memory.then_some(Alignment)) {
            ensure!(
                self.find_attr(caller, attr_index, kind) == self.find_attr(call, attr_index, kind),
                "a `musttail` call must pass argument {index} as its caller takes it",
                label("they differ in `{kind}`")
            );
        }
        Ok(())
    }

    fn check_followed_by_return(&self, call: Inst) -> CheckResult {
        let function = self.function;
        let is_debug_call = |&inst: &Inst| {
            function
                .as_call(inst)
                .and_then(|call| self.called_intrinsic(&call))
                .is_some_and(|called| called.name.starts_with("dbg."))
        };
        let after = |inst| {
            std::iter::successors(function.next_inst(inst), |&inst| function.next_inst(inst))
                .find(|inst| !is_debug_call(inst))
        };
        let cast = after(call)
            .filter(|&next| function.opcode(next) == Opcode::BitCast && function.operands(next).at(0) == call);
        let result = cast.unwrap_or(call);
        let is_undefined = |value: Value| {
            value.as_const().is_some_and(|value| matches!(self.const_kind(value), ConstKind::Undef | ConstKind::Poison))
        };
        let is_result = |value| value == result || is_undefined(value);
        let next = after(result).map(|next| function.kind(next));
        ensure!(
            matches!(next, Some(InstKind::Ret { value }) if value.is_none_or(is_result)),
            "a `musttail` call must be followed by a `ret` of its result",
            label("only a `bitcast` of it may come between")
        );
        Ok(())
    }
}
