//! The intrinsics of garbage collection.

use irgraft_ir::{AttrIndex, AttrKind, Attribute, Call, ConstKind, Opcode, Signature, Type, Value};

use super::BodyChecker;
use crate::verify::types::TypeProperties;
use crate::verify::violation::CheckResult;

/// The arguments of a statepoint before those of the call that it wraps.
const FIXED_ARG_COUNT: usize = 5;

impl<'m> BodyChecker<'_, 'm> {
    #[cold]
    pub(super) fn check_gc_call(&self, call: &Call<'_>, name: &str) -> CheckResult {
        ensure!(
            self.function.function_data().gc.is_some() || name.ends_with("relocate"),
            "`llvm.{name}` needs a function with a `gc`"
        );
        let result = self.signature(call.signature).map_or(Type::VOID, |signature| signature.result);
        match name {
            "gcroot" => {
                ensure!(
                    self.defining_inst(self.strip_casts(call.args.at(0)), Opcode::Alloca).is_some()
                        && call.args.at(1).as_const().is_some(),
                    "`llvm.{name}` takes an `alloca` and a constant"
                );
            }
            "experimental.gc.statepoint" => self.check_statepoint(call)?,
            "experimental.gc.result" => {
                let wrapped =
                    self.statepoint_of(call.args.at(0))?.and_then(|statepoint| self.wrapped_signature(&statepoint));
                ensure!(
                    wrapped.is_none_or(|wrapped| wrapped.result == result),
                    "`llvm.{name}` must return what the wrapped call returns"
                );
            }
            "experimental.gc.relocate" => {
                let space = |ty| {
                    self.address_space(self.scalar_type(ty)).map(|space| (space, self.is(ty, TypeProperties::VECTOR)))
                };
                ensure!(space(result).is_some(), "`llvm.{name}` must return pointers");
                let Some(statepoint) = self.statepoint_of(call.args.at(0))? else { return Ok(()) };
                let live = self.bundle(&statepoint, "gc-live").unwrap_or(statepoint.args);
                let pointers = [1, 2].map(|index| live.get(self.int_value(call.args.at(index))? as usize));
                let [Some(_), Some(derived)] = pointers else {
                    fail!("`llvm.{name}` names a value that its statepoint does not keep live")
                };
                ensure!(
                    space(self.function.type_of(derived)) == space(result),
                    "`llvm.{name}` must return the kind of pointer that it relocates"
                );
            }
            _ => {}
        }
        Ok(())
    }

    fn wrapped_signature(&self, statepoint: &Call<'_>) -> Option<Signature<'m>> {
        let ty = match self.find_attr(statepoint.attributes, AttrIndex::Param(2), AttrKind::ElementType) {
            Some(&Attribute::Type(_, ty)) => ty,
            _ => self.pointee(self.function.type_of(statepoint.args.get(2)?))?,
        };
        self.module.signature(ty)
    }

    fn check_statepoint(&self, call: &Call<'_>) -> CheckResult {
        let Some(wrapped) = self.wrapped_signature(call) else {
            fail!("the target of a statepoint needs a function type as its `elementtype`")
        };
        let number = |index| call.args.get(index).and_then(|arg| self.int_value(arg));
        let count = number(3).unwrap_or(0) as usize;
        let types = call.args.skip(FIXED_ARG_COUNT).map(|arg| self.function.type_of(arg));
        ensure!(
            (count == wrapped.params.len() || wrapped.variadic && count > wrapped.params.len())
                && types.take(wrapped.params.len()).eq(wrapped.params.iter().copied()),
            "the arguments of a statepoint do not match the function that it calls"
        );
        ensure!(number(4) <= Some(3), "a statepoint has an unknown flag");
        ensure!(
            call.args.len() == FIXED_ARG_COUNT + count + 2
                && [number(FIXED_ARG_COUNT + count), number(FIXED_ARG_COUNT + count + 1)] == [Some(0); 2],
            "a statepoint must end with two zeros",
            label("other values go in bundles")
        );
        Ok(())
    }

    /// The statepoint that `token` represents, or `None` in code that a pass has found dead.
    fn statepoint_of(&self, token: Value) -> CheckResult<Option<Call<'m>>> {
        let function = self.function;
        if token.as_const().is_some_and(|token| matches!(self.const_kind(token), ConstKind::Undef | ConstKind::Poison))
        {
            return Ok(None);
        }
        let invoke = self.defining_inst(token, Opcode::LandingPad).and_then(|pad| {
            match *self.predecessors(function.block_of(pad)?) {
                [source] => function.terminator(source),
                _ => None,
            }
        });
        match self.intrinsic_result(invoke.map_or(token, Value::Inst), "experimental.gc.statepoint") {
            Some(statepoint) => Ok(Some(statepoint)),
            None => {
                fail!(
                    "{} is not the token of a statepoint",
                    self.name(token),
                    label("nor a `landingpad` that only one unwinds to")
                )
            }
        }
    }
}
