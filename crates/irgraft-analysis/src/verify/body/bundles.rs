//! Operand bundles.

use irgraft_ir::{AttrIndex, AttrKind, Call, Inst, Opcode, Operands, Type, Value};
use smallvec::SmallVec;

use super::BodyChecker;
use crate::verify::types::TypeProperties;
use crate::verify::versioned_rules::VersionedRule;
use crate::verify::violation::CheckResult;

impl BodyChecker<'_, '_> {
    /// The inputs of the bundle of `call` that is called `name`.
    pub(super) fn bundle<'c>(&self, call: &Call<'c>, name: &str) -> Option<Operands<'c>> {
        call.bundles().find(|bundle| self.text(bundle.0) == name).map(|bundle| bundle.1)
    }

    /// Returns whether `user` has `value` as the function that Objective-C runs on its result, which may be an intrinsic.
    #[cold]
    pub(super) fn is_attached_call(&self, user: Inst, value: Value) -> bool {
        let inputs = self.function.as_call(user).and_then(|call| self.bundle(&call, "clang.arc.attachedcall"));
        inputs.is_some_and(|mut inputs| inputs.any(|input| input == value))
    }

    pub(super) fn check_bundles(&self, call: &Call<'_>) -> CheckResult {
        let (function, mut seen) = (self.function, SmallVec::<_, 4>::new());
        for (tag, inputs) in call.bundles() {
            let (name, sole) = (self.text(tag), inputs.get(0).filter(|_| inputs.len() == 1));
            let is_i32 = |value: Value| function.type_of(value) == Type::I32 && self.int_value(value).is_some();
            let is_pad = |pad| {
                self.defining_inst(pad, Opcode::CatchPad).or(self.defining_inst(pad, Opcode::CleanupPad)).is_some()
            };
            let (is_valid, expected) = match &**name {
                b"deopt" | b"gc-transition" | b"gc-live" => (true, ""),
                b"funclet" => (sole.is_some_and(is_pad), "one `catchpad` or `cleanuppad`"),
                b"cfguardtarget" => (sole.is_some(), "one value"),
                b"kcfi" => (sole.is_some_and(is_i32), "one `i32` constant"),
                b"ptrauth" => {
                    let is_direct =
                        call.callee.as_global().is_some_and(|callee| self.global(callee).as_function().is_some());
                    ensure!(
                        !is_direct || !self.enforces(VersionedRule::PtrAuthCallIsIndirect),
                        "a direct call cannot have a `ptrauth` bundle"
                    );
                    (
                        inputs.len() == 2 && is_i32(inputs.at(0)) && function.type_of(inputs.at(1)) == Type::I64,
                        "an `i32` constant and an `i64`",
                    )
                }
                b"preallocated" => {
                    let setup = sole.and_then(|token| self.intrinsic_result(token, "call.preallocated.setup"));
                    let count = (0..call.args.len())
                        .filter(|&index| function.call_has_attr(call, AttrIndex::Param(index), AttrKind::Preallocated))
                        .count();
                    (
                        setup.and_then(|setup| self.int_value(setup.args.get(0)?)) == Some(count as u64) && count > 0,
                        "the token of a `llvm.call.preallocated.setup` for as many arguments as are `preallocated`",
                    )
                }
                b"convergencectrl" => {
                    let token_source =
                        sole.and_then(|token| self.called_intrinsic(&function.as_call(token.as_inst()?)?));
                    (
                        token_source.is_some_and(|token_source| token_source.produces_convergence_token()),
                        "one token from a convergence intrinsic",
                    )
                }
                b"clang.arc.attachedcall" => {
                    let result = self.signature(call.signature).map_or(Type::VOID, |signature| signature.result);
                    ensure!(
                        self.is_scalar(result, TypeProperties::POINTER)
                            || function.call_has_attr(call, AttrIndex::Function, AttrKind::NoReturn),
                        "a call with a `{name}` bundle must return a pointer, or not return"
                    );
                    let is_claim = |global| self.global_name(global).ends_with(b"AutoreleasedReturnValue");
                    (
                        sole.and_then(Value::as_global).is_some_and(is_claim),
                        "one function that claims an autoreleased result",
                    )
                }
                _ => continue,
            };
            ensure!(is_valid, "a `{name}` bundle must contain {expected}");
            ensure!(!seen.contains(&tag), "a call can have only one `{name}` bundle");
            seen.push(tag);
        }
        Ok(())
    }

    /// The bundles of `llvm.assume` each state an attribute of their first input.
    pub(super) fn check_assumptions(&mut self, call: &Call<'_>) -> CheckResult {
        let (module, function) = (self.module, self.function);
        for (tag, inputs) in call.bundles() {
            let name = module.text(tag);
            let is =
                |index, class| inputs.get(index).is_some_and(|input| self.is_scalar(function.type_of(input), class));
            let is_valid = match AttrKind::from_spelling(name) {
                Some(AttrKind::Alignment) => {
                    is(0, TypeProperties::POINTER)
                        && is(1, TypeProperties::INT)
                        && (inputs.len() == 2 || inputs.len() == 3 && is(2, TypeProperties::INT))
                }
                Some(AttrKind::Dereferenceable | AttrKind::DereferenceableOrNull) => {
                    inputs.len() == 2 && is(1, TypeProperties::INT)
                }
                Some(_) => inputs.len() <= 2,
                None if name == "separate_storage" => {
                    inputs.len() == 2 && is(0, TypeProperties::POINTER) && is(1, TypeProperties::POINTER)
                }
                None if name == "ignore" => true,
                None => {
                    self.report_unknown(format_args!("attribute `{name}`"));
                    true
                }
            };
            ensure!(is_valid, "the `{name}` bundle of `llvm.assume` has the wrong inputs");
        }
        Ok(())
    }
}
