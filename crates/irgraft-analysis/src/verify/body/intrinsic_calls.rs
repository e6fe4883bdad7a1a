//! Calls to intrinsics: their signatures, and where each is allowed.

use irgraft_ir::{
    AttrIndex, AttrKind, Attribute, Block, Call, ConstKind, Inst, InstKind, NodeKind, Opcode, Type, TypeKind, Value,
};

use super::BodyChecker;
use crate::verify::intrinsics::{IntrinsicDeclaration, Resolution};
use crate::verify::versioned_rules::VersionedRule;
use crate::verify::violation::CheckResult;

#[derive(Default)]
pub(super) struct IntrinsicState {
    local_escape: bool,
    /// Whether convergent calls have tokens.
    controlled_convergence: Option<bool>,
}

impl BodyChecker<'_, '_> {
    pub(super) fn check_intrinsic_call(
        &mut self,
        inst: Inst,
        block: Block,
        call: &Call<'_>,
        intrinsic: &IntrinsicDeclaration<'_>,
    ) -> CheckResult {
        let (function, name) = (self.function, intrinsic.name);
        let declared = call.target.map_or(call.signature, |target| self.global(target).value_type());
        ensure!(
            declared == call.signature || intrinsic.is_target_specific,
            "{} is called with a type other than its own",
            self.name(call.callee),
            label("it is {}, not {}", self.quote_type(declared), self.quote_type(call.signature))
        );
        match intrinsic.resolution {
            Resolution::Valid | Resolution::Unknown => {}
            Resolution::TooNew(versions) => self.check_version(
                format_args!("{} with type {}", self.name(call.callee), self.quote_type(declared)),
                versions,
            )?,
            Resolution::WrongType(expected) => fail!(
                "{} cannot have type {}",
                self.name(call.callee),
                self.quote_type(declared),
                label("its signature is `{expected}`")
            ),
        }
        intrinsic.immediates.iter().try_for_each(|&index| self.check_immediate(call, index))?;
        let is_tile =
            |arg: Value| arg.as_const().is_some_and(|tile| self.type_kind(self.const_type(tile)) == TypeKind::X86Amx);
        ensure!(
            intrinsic.is_generic() || !call.args.into_iter().any(is_tile),
            "an `x86_amx` argument cannot be a constant"
        );
        if function.opcode(inst) == Opcode::Invoke {
            let may_throw = [
                "donothing",
                "seh.",
                "coro.await.suspend.",
                "coro.resume",
                "coro.destroy",
                "experimental.patchpoint",
                "experimental.gc.statepoint",
            ];
            ensure!(
                !intrinsic.is_generic() || may_throw.iter().any(|start| name.starts_with(start)),
                "`llvm.{name}` cannot be invoked"
            );
        }
        if !intrinsic.is_generic() {
            return self.check_target_intrinsic(call, name);
        }
        let arg = |index| call.args.at(index);
        match name {
            "dbg.value" | "dbg.declare" | "dbg.assign" | "dbg.label" | "dbg.addr" => {
                return self.check_debug_call(inst, call, name);
            }
            "lifetime.start" | "lifetime.end" if call.args.len() == 1 => {
                let is_poison = arg(0).as_const().is_some_and(|pointer| self.const_kind(pointer) == ConstKind::Poison);
                ensure!(
                    is_poison || self.defining_inst(arg(0), Opcode::Alloca).is_some(),
                    "`llvm.{name}` takes only an `alloca` or `poison`"
                );
            }
            "assume" => self.check_assumptions(call)?,
            "experimental.noalias.scope.decl" => {
                let list = self.node_operand(Some(arg(0)), NodeKind::Tuple).map(|list| list.1);
                ensure!(
                    list.is_some_and(|list| list.elements().len() == 1 && self.is_alias_scope(list.element(0))),
                    "`llvm.{name}` takes a list of one scope"
                );
            }
            "va_start" => {
                ensure!(
                    function.function_signature().variadic || !self.enforces(VersionedRule::VaStartInVariadicFunction),
                    "`llvm.{name}` needs a variadic function"
                )
            }
            "threadlocal.address" if self.enforces(VersionedRule::ThreadLocalAddressOperand) => {
                ensure!(
                    arg(0).as_global().is_some_and(|global| self.global(global).thread_local.is_some()),
                    "`llvm.{name}` takes only a `thread_local` global"
                );
            }
            "stackprotector" => ensure!(
                self.defining_inst(self.strip_casts(arg(1)), Opcode::Alloca).is_some(),
                "the slot of `llvm.{name}` must be an `alloca`"
            ),
            "localescape" => {
                let is_static = |slot| {
                    self.defining_inst(self.strip_casts(slot), Opcode::Alloca).is_some_and(|alloca| {
                        function.block_of(alloca) == Some(function.entry())
                            && function.operands(alloca).at(0).as_const().is_some()
                    })
                };
                ensure!(
                    call.args
                        .into_iter()
                        .all(|slot| is_static(slot) || slot.as_const().is_some_and(|null| self.is_zero(null))),
                    "`llvm.{name}` takes only `alloca`s of the entry block"
                );
                ensure!(
                    block == function.entry() && !std::mem::replace(&mut self.calls.local_escape, true),
                    "`llvm.{name}` can be called only once, in the entry block"
                );
            }
            "callbr.landingpad" => {
                let branch = self.defining_inst(arg(0), Opcode::CallBr);
                let is_target = branch
                    .and_then(|branch| function.as_call(branch))
                    .is_some_and(|branch| branch.successors.skip(1).any(|to| to == block));
                ensure!(
                    is_target && self.predecessors(block).len() == 1 && function.insts(block).next() == Some(inst),
                    "`llvm.{name}` must start a block whose only predecessor is an indirect edge of its `callbr`"
                );
            }
            "localrecover" => self.check_local_recover(call)?,
            "init.trampoline" => {
                ensure!(
                    self.strip_casts(arg(1))
                        .as_global()
                        .is_some_and(|global| self.global(global).as_function().is_some()),
                    "the second argument of `llvm.{name}` must be a function"
                );
            }
            "eh.exceptionpointer" | "eh.exceptioncode" => {
                ensure!(self.defining_inst(arg(0), Opcode::CatchPad).is_some(), "`llvm.{name}` takes a `catchpad`")
            }
            "call.preallocated.arg" | "call.preallocated.teardown" => {
                let Some(setup) = self.intrinsic_result(arg(0), "call.preallocated.setup") else {
                    fail!("`llvm.{name}` takes the token of a `llvm.call.preallocated.setup`")
                };
                if let Some(index) = call.args.get(1) {
                    ensure!(
                        self.int_value(index) < setup.args.get(0).and_then(|count| self.int_value(count)),
                        "`llvm.{name}` names an argument that was not set up"
                    );
                    ensure!(
                        self.has_attr(call.attributes, AttrIndex::Function, AttrKind::Preallocated),
                        "a call to `llvm.{name}` must be `preallocated`"
                    );
                }
            }
            "experimental.guard" | "experimental.deoptimize" => {
                ensure!(self.bundle(call, "deopt").is_some(), "`llvm.{name}` needs a `deopt` bundle");
                let returned = Some(Value::Inst(inst)).filter(|&result| function.type_of(result) != Type::VOID);
                let next = function.next_inst(inst).map(|next| function.kind(next));
                let returns = matches!(next, Some(InstKind::Ret { value }) if value == returned);
                ensure!(
                    returns || name == "experimental.guard",
                    "`llvm.{name}` must be followed by a `ret` of its result"
                );
            }
            "experimental.convergence.entry" => {
                ensure!(
                    block == function.entry() && function.has_attribute(AttrKind::Convergent),
                    "`llvm.{name}` belongs in the entry block of a `convergent` function"
                );
            }
            _ if name.starts_with("gc") || name.starts_with("experimental.gc.") && !name.contains(".get.pointer.") => {
                return self.check_gc_call(call, name);
            }
            _ => return self.check_intrinsic_arguments(call, name),
        }
        Ok(())
    }

    fn check_immediate(&self, call: &Call<'_>, index: usize) -> CheckResult {
        // LLVM folds an expression as it reads it, unless a global is in it.
        let is_plain = |&constant: &_| {
            matches!(
                self.const_kind(constant),
                ConstKind::Int(_) | ConstKind::WideInt(_) | ConstKind::Float(_) | ConstKind::Expr(_)
            )
        };
        let is_foldable = |&constant: &_| self.const_operands(constant).iter().all(|part| part.as_global().is_none());
        let Some(constant) = call.args.get(index).and_then(Value::as_const).filter(is_plain).filter(is_foldable) else {
            fail!("argument {index} of {} must be an immediate constant", self.name(call.callee))
        };
        let declared = call.target.and_then(|target| self.global(target).as_function()).map(|callee| callee.attributes);
        if let Some(&Attribute::Range(_, low, high)) =
            declared.and_then(|list| self.find_attr(list, AttrIndex::Param(index), AttrKind::Range))
            && let [Some(low), Some(high), Some(value)] = [low, high, constant].map(|number| self.signed_value(number))
        {
            ensure!(
                (value.wrapping_sub(low) as u64) < high.wrapping_sub(low) as u64,
                "argument {index} of {} is outside its `range`",
                self.name(call.callee),
                label("{value} is not from {low} up to {high}")
            );
        }
        Ok(())
    }

    fn check_debug_call(&mut self, inst: Inst, call: &Call<'_>, name: &str) -> CheckResult {
        ensure!(
            !self.features().debug_records,
            "`llvm.{name}` is a debug intrinsic",
            label("this module has debug records instead")
        );
        match name {
            // The old form with an offset, which LLVM rewrites or drops.
            "dbg.value" if call.args.len() == 4 => Ok(()),
            "dbg.declare" => self.check_debug_operands(inst, Opcode::DbgDeclare, call.args),
            "dbg.assign" => self.check_debug_operands(inst, Opcode::DbgAssign, call.args),
            "dbg.label" => self.check_debug_operands(inst, Opcode::DbgLabel, call.args),
            _ => self.check_debug_operands(inst, Opcode::DbgValue, call.args),
        }
    }

    fn check_local_recover(&self, call: &Call<'_>) -> CheckResult {
        let Some(parent) =
            self.strip_casts(call.args.at(0)).as_global().and_then(|global| self.module.function(global))
        else {
            fail!("the first argument of `llvm.localrecover` must be a function that this module defines")
        };
        let mut calls = parent.insts(parent.entry()).filter_map(|inst| parent.as_call(inst));
        let escape = calls.find(|call| self.called_intrinsic(call).is_some_and(|called| called.name == "localescape"));
        let count = escape.map_or(0, |escape| escape.args.len());
        ensure!(
            self.int_value(call.args.at(2)) < Some(count as u64),
            "`llvm.localrecover` names a slot that `{}` does not let escape",
            self.describe_global(parent.id()),
            label("it lets {count} escape")
        );
        Ok(())
    }

    pub(super) fn check_convergence(&mut self, call: &Call<'_>) -> CheckResult {
        let has_token = self.bundle(call, "convergencectrl").is_some();
        let token_source = self.called_intrinsic(call).filter(|called| called.produces_convergence_token());
        if let Some(token_source) = token_source {
            ensure!(
                has_token == token_source.name.ends_with("loop"),
                "of the convergence intrinsics, `loop` takes a `convergencectrl` token and no other does"
            );
        }
        let is_convergent = self.function.call_has_attr(call, AttrIndex::Function, AttrKind::Convergent);
        let is_controlled = has_token || token_source.is_some();
        ensure!(
            !is_controlled && !is_convergent
                || *self.calls.controlled_convergence.get_or_insert(is_controlled) == is_controlled,
            "either all the `convergent` calls of a function have `convergencectrl` tokens or none has"
        );
        Ok(())
    }
}
