//! `call`, `invoke` and `callbr`: the callee, the arguments and their attributes.

use irgraft_ir::{
    AttrIndex, AttrKind, Block, Call, CallingConvention as Convention, ConstKind, Flags, Inst, InstDescriptor,
    InstKind, Opcode, Param, Signature, Type, TypeKind, Value,
};

use super::BodyChecker;
use crate::verify::attributes::AttrKindSet;
use crate::verify::intrinsics::IntrinsicDeclaration;
use crate::verify::operations::Operand;
use crate::verify::types::TypeProperties;
use crate::verify::versioned_rules::VersionedRule;
use crate::verify::violation::CheckResult;

/// The attributes that have rules of their own at a call.
const CALL_SITE_ATTRS: AttrKindSet = AttrKindSet::from_slice(&[
    AttrKind::ElementType,
    AttrKind::ImmArg,
    AttrKind::InAlloca,
    AttrKind::Preallocated,
    AttrKind::Speculatable,
    AttrKind::SwiftError,
]);

/// The calling conventions of GPU entry points.
const UNCALLABLE: [Convention; 11] = [
    Convention::AMDGPU_CS,
    Convention::AMDGPU_CS_CHAIN,
    Convention::AMDGPU_CS_CHAIN_PRESERVE,
    Convention::AMDGPU_ES,
    Convention::AMDGPU_GS,
    Convention::AMDGPU_HS,
    Convention::AMDGPU_KERNEL,
    Convention::AMDGPU_LS,
    Convention::AMDGPU_PS,
    Convention::AMDGPU_VS,
    Convention::SPIR_KERNEL,
];

impl<'m> BodyChecker<'_, 'm> {
    /// The intrinsic that `call` calls, if it calls one.
    #[inline]
    pub(super) fn called_intrinsic(&self, call: &Call<'_>) -> Option<&'m IntrinsicDeclaration<'m>> {
        self.checker.shared.intrinsic(call.callee.as_global()?)
    }

    pub(super) fn calls_assembly(&self, call: &Call<'_>) -> bool {
        call.callee.as_const().is_some_and(|callee| matches!(self.const_kind(callee), ConstKind::InlineAsm(_)))
    }

    /// Returns the call that defines `value`, if it is one to the intrinsic `name`.
    pub(super) fn intrinsic_result(&self, value: Value, name: &str) -> Option<Call<'m>> {
        let call = self.function.as_call(value.as_inst()?)?;
        self.called_intrinsic(&call).is_some_and(|intrinsic| intrinsic.name == name).then_some(call)
    }

    #[inline(never)]
    pub(super) fn check_call(
        &mut self,
        inst: Inst,
        block: Block,
        descriptor: InstDescriptor<'_>,
        operands: &[Operand],
    ) -> CheckResult {
        let function = self.function;
        let Some(call) = function.as_call(inst) else { return Ok(()) };
        let Some(signature) = self.module.signature(call.signature) else {
            fail!("a call needs a function type", label("found {}", self.quote_type(call.signature)))
        };
        let (args, intrinsic) = (&operands[..call.args.len()], self.called_intrinsic(&call));
        self.check_type(call.signature)?;
        self.check_arguments(&call, signature, args)?;
        self.check_result(descriptor, signature.result)?;
        self.check_callee(inst, block, &call)?;

        self.check_attr_count(call.attributes, args.len())?;
        let mut kinds = self.check_attr_list(call.attributes, call.signature)?;
        for (index, arg) in args.iter().enumerate().skip(signature.params.len()) {
            kinds = self.check_param_attrs(call.attributes, index, arg.ty, signature.result, kinds)?;
            let has = |kind| kinds.has(kind) && self.has_attr(call.attributes, AttrIndex::Param(index), kind);
            ensure!(!has(AttrKind::StructRet) || intrinsic.is_some(), "a variadic argument cannot be `sret`");
            ensure!(!has(AttrKind::InAlloca) || index + 1 == args.len(), "`inalloca` must be on the last argument");
        }
        if !kinds.intersection(CALL_SITE_ATTRS).is_empty() {
            self.check_call_site_attrs(&call, descriptor.flags)?;
        }
        if call.bundles().len() > 0 {
            self.check_bundles(&call)?;
        }
        if descriptor.flags.contains(Flags::MUSTTAIL) {
            self.check_must_tail(inst, &call, signature)?;
        }
        if descriptor.opcode == Opcode::Invoke {
            self.check_invoke(&call)?;
        }
        if self.has_convergence_tokens {
            self.check_convergence(&call)?;
        }
        match intrinsic {
            Some(intrinsic) => self.check_intrinsic_call(inst, block, &call, intrinsic),
            None => self.check_ordinary_call(inst, &call, signature),
        }
    }

    #[inline]
    fn check_arguments(&self, call: &Call<'_>, signature: Signature<'_>, args: &[Operand]) -> CheckResult {
        let expected = signature.params.len();
        ensure!(
            args.len() == expected || signature.variadic && args.len() > expected,
            "the call to {} has the wrong number of arguments",
            self.name(call.callee),
            label("{} takes {expected}, not {}", self.quote_type(call.signature), args.len())
        );
        for (index, (arg, &param)) in args.iter().zip(signature.params).enumerate() {
            ensure!(
                arg.ty == param,
                "argument {index} of the call to {} has the wrong type",
                self.name(call.callee),
                label("expected {}, found {}", self.quote_type(param), self.quote_type(arg.ty))
            );
        }
        Ok(())
    }

    #[inline]
    fn check_callee(&mut self, inst: Inst, block: Block, call: &Call<'_>) -> CheckResult {
        let opcode = self.function.opcode(inst);
        let ty = match call.callee.as_const().map(|callee| self.const_kind(callee)) {
            Some(ConstKind::InlineAsm(asm)) => return self.check_inline_asm(asm, opcode, call),
            Some(ConstKind::Global(global)) => self.check_not_erased(global).map(|()| self.global(global).ty())?,
            _ => self.check_use(call.callee, inst, block)?,
        };
        ensure!(
            opcode != Opcode::CallBr || self.called_intrinsic(call).is_some(),
            "`callbr` can only call inline assembly"
        );
        ensure!(
            self.is_scalar(ty, TypeProperties::POINTER),
            "{} cannot be called",
            self.name(call.callee),
            label("it is {}, not a pointer", self.quote_type(ty))
        );
        self.check_pointee(ty, call.signature)
    }

    #[inline]
    fn check_ordinary_call(&self, inst: Inst, call: &Call<'_>, signature: Signature<'_>) -> CheckResult {
        let function = self.function;
        let direct = call.callee.as_global().filter(|&callee| self.global(callee).value_type() == call.signature);
        if direct.is_none() {
            let is_special = |ty| ty == Type::TOKEN || ty == Type::METADATA;
            ensure!(
                !signature.params.iter().copied().any(is_special)
                    && !is_special(signature.result)
                    && self.type_kind(signature.result) != TypeKind::X86Amx,
                "only an intrinsic can have type {}",
                self.quote_type(call.signature)
            );
        }
        if call.convention != Convention::C {
            ensure!(
                !self.enforces(VersionedRule::EntryPointNotCalled) || !UNCALLABLE.contains(&call.convention),
                "a `{}` function cannot be called",
                call.convention.spelling().unwrap_or_default()
            );
        }
        for &ty in signature.params.iter().chain([&signature.result]).filter(|&&ty| self.is(ty, TypeProperties::VECTOR))
        {
            ensure!(
                self.bits_of(ty).is_none_or(|bits| bits <= 8 << 32)
                    || !self.enforces(VersionedRule::ArgumentAlignmentLimit),
                "{} is too large to pass or return",
                self.quote_type(ty)
            );
        }
        if function.location(inst).is_none()
            && self.debug.subprogram.is_some()
            && let Some(callee) = direct
        {
            let is_inlinable = self.module.function(callee).is_some_and(|body| body.subprogram().is_some())
                && !self.is_interposable(callee);
            ensure!(
                !is_inlinable,
                "the call to {} needs a `!dbg` location",
                self.name(callee),
                label("both functions have debug info, and it may be inlined")
            );
        }
        Ok(())
    }

    #[cold]
    fn check_call_site_attrs(&self, call: &Call<'_>, flags: Flags) -> CheckResult {
        let function = self.function;
        let has = |attr_index, kind| self.has_attr(call.attributes, attr_index, kind);
        let callee = call.target.and_then(|target| self.global(target).as_function());
        let callee_has =
            |attr_index, kind| callee.is_some_and(|callee| self.has_attr(callee.attributes, attr_index, kind));
        let intrinsic = self.called_intrinsic(call);
        ensure!(
            !has(AttrIndex::Function, AttrKind::Speculatable)
                || intrinsic.is_some()
                || callee_has(AttrIndex::Function, AttrKind::Speculatable),
            "a call can be `speculatable` only if its callee is"
        );
        ensure!(
            !has(AttrIndex::Function, AttrKind::Preallocated)
                || intrinsic.is_some_and(|called| called.name == "call.preallocated.arg"),
            "only a call to `llvm.call.preallocated.arg` can be `preallocated` as a whole"
        );
        for (index, arg) in call.args.enumerate() {
            let attr_index = AttrIndex::Param(index);
            let alloca_flags =
                || self.defining_inst(self.strip_casts(arg), Opcode::Alloca).map(|alloca| function.flags(alloca));
            ensure!(
                !has(attr_index, AttrKind::ImmArg) || intrinsic.is_some(),
                "`immarg` is allowed only on a call to an intrinsic"
            );
            ensure!(
                !has(attr_index, AttrKind::ElementType) || intrinsic.is_some() || self.calls_assembly(call),
                "`elementtype` is allowed only on a call to an intrinsic or to inline assembly"
            );
            if has(attr_index, AttrKind::InAlloca) {
                ensure!(
                    alloca_flags().is_none_or(|flags| flags.contains(Flags::INALLOCA)),
                    "{} is passed as `inalloca`, but its `alloca` is not `inalloca`",
                    self.name(arg)
                );
            }
            if has(attr_index, AttrKind::SwiftError) {
                let is_marked = |param: Param| {
                    self.has_attr(function.attr_list(), AttrIndex::Param(param.index()), AttrKind::SwiftError)
                };
                ensure!(
                    alloca_flags().is_some_and(|flags| flags.contains(Flags::SWIFTERROR))
                        || arg.as_param().is_some_and(is_marked),
                    "{} is passed as `swifterror`, but is not a `swifterror` `alloca` or parameter",
                    self.name(arg)
                );
            }
            if has(attr_index, AttrKind::Preallocated) {
                ensure!(
                    self.bundle(call, "preallocated").is_some() != flags.contains(Flags::MUSTTAIL),
                    "a call with a `preallocated` argument needs either a `preallocated` bundle or `musttail`"
                );
            }
        }
        Ok(())
    }

    /// Returns `pointer` without the casts and `getelementptr`s that do not change its address.
    pub(super) fn strip_casts(&self, pointer: Value) -> Value {
        let inner = |&pointer: &Value| match self.function.kind(pointer.as_inst()?) {
            InstKind::Cast { opcode: Opcode::BitCast | Opcode::AddrSpaceCast, value, .. } => Some(value),
            InstKind::GetElementPtr { base, mut indices, .. } => {
                indices.all(|index| self.int_value(index) == Some(0)).then_some(base)
            }
            _ => None,
        };
        // Unreachable code may contain cycles.
        let end =
            std::iter::successors(Some(pointer), inner).take(self.function.inst_count() + 1).last().unwrap_or(pointer);
        end.as_const().map_or(end, |constant| self.strip_zero_offsets(constant).into())
    }
}
