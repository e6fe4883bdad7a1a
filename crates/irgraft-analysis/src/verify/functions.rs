//! The head of a function, declared or defined: its type, convention, attributes and metadata.

use irgraft_ir::{
    AttrIndex, AttrKind, CallingConvention as Convention, FunctionData, Global, Signature, StringId, Type, TypeKind,
    UnnamedAddr,
};

use super::attributes::AttrKindSet;
use super::checker::{Checker, SharedState};
use super::intrinsics::IntrinsicDeclaration;
use super::versioned_rules::VersionedRule;
use super::violation::CheckResult;

impl Checker<'_> {
    pub fn check_function_header(&mut self, global: Global, function: &FunctionData) -> CheckResult {
        let (module, list) = (self.module, function.attributes);
        let ty = module.global(global).value_type();
        let Some(signature) = module.signature(ty) else {
            fail!("a function cannot have type {}", self.quote_type(ty))
        };
        let (intrinsic, is_defined) = (self.shared.intrinsic(global), !module.is_declaration(global));
        ensure!(
            intrinsic.is_none() || !is_defined,
            "an intrinsic cannot be defined",
            label("names that start with `llvm.` are reserved")
        );
        ensure!(is_defined || function.personality.is_none(), "a declaration cannot have a personality");
        self.check_function_attachments(global, is_defined)?;
        if intrinsic.is_some_and(IntrinsicDeclaration::has_fixed_attributes) {
            return module.attr_sets(list).iter().try_for_each(|&set| self.check_attrs_are_readable(set));
        }

        self.check_attr_count(list, signature.params.len())?;
        let kinds = self.check_attr_list(list, ty)?;
        ensure!(
            !kinds.has(AttrKind::StructRet) || signature.result == Type::VOID,
            "a function with `sret` must return `void`",
            label("it returns {}", self.quote_type(signature.result))
        );
        for kind in [AttrKind::Builtin, AttrKind::ElementType] {
            ensure!(!kinds.has(kind), "`{kind}` is allowed only on a call");
        }
        ensure!(
            !kinds.has(AttrKind::JumpTable) || module.global(global).unnamed_addr == Some(UnnamedAddr::Global),
            "`jumptable` needs `unnamed_addr`"
        );
        if intrinsic.is_none() {
            ensure!(!kinds.has(AttrKind::ImmArg), "`immarg` is allowed only on an intrinsic");
            self.check_ordinary_signature(signature)?;
        }
        if let Some(body) = module.function(global) {
            ensure!(
                body.params().map(|param| body.type_of(param)).eq(signature.params.iter().copied()),
                "the parameters of the body are not those of the function's type"
            );
            ensure!(
                !kinds.has(AttrKind::Naked)
                    || !self.enforces(VersionedRule::NakedParamsUnused)
                    || !body.params().any(|param| body.is_used(param)),
                "a `naked` function cannot use its parameters"
            );
        }
        self.check_convention(function, signature, kinds)
    }
}

impl SharedState<'_> {
    /// Rejects the types that only an intrinsic may take or give.
    pub fn check_ordinary_signature(&self, signature: Signature<'_>) -> CheckResult {
        for &ty in signature.params.iter().chain([&signature.result]) {
            ensure!(
                !matches!(self.type_kind(ty), TypeKind::Metadata | TypeKind::Token | TypeKind::X86Amx),
                "only an intrinsic can take or return {}",
                self.quote_type(ty)
            );
        }
        Ok(())
    }

    fn check_convention(&self, function: &FunctionData, signature: Signature<'_>, kinds: AttrKindSet) -> CheckResult {
        let convention = function.convention;
        let name = convention.spelling().unwrap_or_default();
        let is_chain = matches!(convention, Convention::AMDGPU_CS_CHAIN | Convention::AMDGPU_CS_CHAIN_PRESERVE);
        let is_kernel = is_chain || matches!(convention, Convention::AMDGPU_KERNEL | Convention::SPIR_KERNEL);
        let is_shader = matches!(
            convention,
            Convention::AMDGPU_VS
                | Convention::AMDGPU_HS
                | Convention::AMDGPU_GS
                | Convention::AMDGPU_PS
                | Convention::AMDGPU_CS
        );
        let is_fixed = matches!(
            convention,
            Convention::FAST
                | Convention::COLD
                | Convention::INTEL_OCL_BI
                | Convention::PTX_KERNEL
                | Convention::PTX_DEVICE
        );
        ensure!(!is_kernel || signature.result == Type::VOID, "a `{name}` function must return `void`");
        ensure!(!(is_kernel || is_shader || is_fixed) || !signature.variadic, "a `{name}` function cannot be variadic");
        if is_kernel || is_shader {
            ensure!(!kinds.has(AttrKind::StructRet), "a `{name}` function cannot have `sret`");
            ensure!(
                !kinds.has(AttrKind::ByVal) || convention == Convention::SPIR_KERNEL,
                "a `{name}` function cannot have `byval`"
            );
        }
        if convention == Convention::X86_INTERRUPT && !signature.params.is_empty() {
            ensure!(
                self.has_attr(function.attributes, AttrIndex::Param(0), AttrKind::ByVal),
                "the first parameter of a `{name}` function must be `byval`"
            );
        }
        Ok(())
    }

    fn check_function_attachments(&self, global: Global, is_defined: bool) -> CheckResult {
        let attachments = &self.global(global).attachments;
        for &(kind, node) in attachments {
            let (view, name) = (self.node(node), self.text(kind));
            match &**name {
                _ if kind == StringId::DBG => {
                    ensure!(view.is_distinct() || !is_defined, "the `!dbg` of a definition must be `distinct`");
                    ensure!(!view.is_distinct() || is_defined, "the `!dbg` of a declaration cannot be `distinct`");
                }
                b"prof" => {
                    ensure!(is_defined, "a declaration cannot have `!prof`");
                    let is_count = match view.element(0).as_string().map(|name| &**self.text(name)) {
                        Some(b"function_entry_count" | b"synthetic_function_entry_count") => {
                            view.element(1).as_const().is_some()
                        }
                        Some(b"unknown") => view.element(1).as_string().is_some(),
                        _ => false,
                    };
                    ensure!(is_count, "the `!prof` of a function must be `function_entry_count` and a number");
                }
                b"kcfi_type" if self.enforces(VersionedRule::KcfiTypeOperand) => {
                    ensure!(
                        view.elements().len() == 1 && self.int_element(view, 0).is_some_and(|hash| hash.0 == Type::I32),
                        "`!kcfi_type` must contain one `i32`"
                    );
                }
                _ => continue,
            }
            ensure!(
                !is_defined || attachments.iter().filter(|other| other.0 == kind).count() == 1,
                "a function can have only one `!{name}`"
            );
        }
        Ok(())
    }
}
