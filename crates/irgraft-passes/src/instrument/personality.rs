//! The choice of a personality function for added cleanups.

use bstr::ByteSlice;
use irgraft_ir::{
    Const, Context, EditError, Flags, Function, Global, Linkage, Module, Opcode, Signature, Type, TypeKind,
};
use rustc_hash::FxHashSet;

use super::Platform;

/// The personality of C code on systems with the Itanium unwinder.
const C_PERSONALITY: &str = "__gcc_personality_v0";

const FUNCLET_PERSONALITIES: &[&str] = &[
    "__CxxFrameHandler3",
    "__C_specific_handler",
    "_except_handler3",
    "_except_handler4",
    "ProcessCLRException",
    "__gxx_wasm_personality_v0",
];

/// The name prefixes of the personalities that are known to run the `cleanup` clause of a `landingpad`.
const CLEANUP_PERSONALITIES: &[&str] = &[
    "__gcc_personality_",
    "__gxx_personality_",
    "rust_eh_personality",
    "__objc_personality_",
    "__gnu_objc_personality_",
    "__gnustep_objc",
    "__gnat_eh_personality",
    "__gnat_personality_",
    "__xlcxx_personality_",
    "__zos_cxx_personality_",
];

/// How a cleanup is written under a personality.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CleanupKind {
    LandingPad,
    Funclet,
}

fn find_cleanup_kind(name: &[u8]) -> Option<CleanupKind> {
    if FUNCLET_PERSONALITIES.iter().any(|known| known.as_bytes() == name) {
        return Some(CleanupKind::Funclet);
    }
    CLEANUP_PERSONALITIES.iter().any(|prefix| name.starts_with(prefix.as_bytes())).then_some(CleanupKind::LandingPad)
}

fn personality_name(context: &Context, personality: Const) -> &[u8] {
    context.strip_const_casts(personality).as_global().map_or(b"", |global| context.global_name(global))
}

/// Returns the kind of the first cleanup in `function`.
fn find_existing_cleanup(function: Function<'_>) -> Option<CleanupKind> {
    let mut pads = function.blocks().filter_map(|block| function.first_non_phi(block));
    pads.find_map(|inst| match function.opcode(inst) {
        Opcode::LandingPad if function.flags(inst).contains(Flags::CLEANUP) => Some(CleanupKind::LandingPad),
        Opcode::CleanupPad => Some(CleanupKind::Funclet),
        _ => None,
    })
}

/// The personalities of a module that run cleanups. Others, such as Crystal's, treat every landing pad as a handler.
pub(super) struct Personalities {
    /// The known personalities, and those under which the module has a cleanup of its own, in module order.
    supported: Vec<(Const, CleanupKind)>,
    platform_default: Option<&'static str>,
}

impl Personalities {
    pub fn from_module(module: &Module) -> Self {
        let (mut supported, mut seen) = (Vec::new(), FxHashSet::default());
        for function in module.functions() {
            if let Some(personality) = function.function_data().personality
                && !seen.contains(&personality)
                && let Some(kind) =
                    find_cleanup_kind(personality_name(module, personality)).or_else(|| find_existing_cleanup(function))
            {
                seen.insert(personality);
                supported.push((personality, kind));
            }
        }
        Self { supported, platform_default: Platform::from_module(module).default_personality() }
    }

    /// Returns whether the target unwinds through any frame that has an unwind table, whatever its language.
    pub fn unwinds_through_c(&self) -> bool {
        self.platform_default == Some(C_PERSONALITY)
    }

    /// Returns whether the target or the module has exceptions at all.
    pub fn has_exceptions(&self) -> bool {
        self.platform_default.is_some() || !self.supported.is_empty()
    }

    fn find_supported(&self, personality: Const) -> Option<CleanupKind> {
        self.supported.iter().find(|entry| entry.0 == personality).map(|entry| entry.1)
    }

    /// Returns how to write a cleanup in `function`, or `None` if it cannot have one.
    pub fn cleanup_kind(&self, function: Function<'_>) -> Option<CleanupKind> {
        if let Some(personality) = function.function_data().personality {
            let is_pad = |block| function.first_non_phi(block).is_some_and(|i| function.opcode(i).is_exception_pad());
            let kind = self.find_supported(personality);
            // A personality that no pad depends on can be replaced.
            if kind.is_some() || function.blocks().any(is_pad) {
                return kind;
            }
        }
        self.supported.first().map(|entry| entry.1).or_else(|| find_cleanup_kind(self.platform_default?.as_bytes()))
    }

    /// Gives each of `functions` a personality that runs cleanups, unless it has one.
    ///
    /// One that the module already uses is preferred, since LLVM does not inline across personalities. If
    /// `is_unwinder_optional`, the references to the unwinder are weak, so that the program still links without one.
    pub fn assign(
        &self,
        module: &mut Module,
        functions: &[Global],
        is_unwinder_optional: bool,
    ) -> Result<(), EditError> {
        let personality = match (self.supported.first(), self.platform_default) {
            _ if functions.is_empty() => return Ok(()),
            (Some(&(personality, _)), _) => Some(personality),
            (None, Some(name)) => declare_personality(module, name, is_unwinder_optional)?,
            (None, None) => None,
        };
        for &function in functions {
            if let Some(data) = module.global_mut(function).as_function_mut()
                && data.personality.and_then(|own| self.find_supported(own)).is_none()
            {
                data.personality = personality;
            }
        }
        Ok(())
    }
}

fn declare_personality(module: &mut Module, name: &str, is_optional: bool) -> Result<Option<Const>, EditError> {
    let signature =
        module.intern_type(TypeKind::Function(Signature { result: Type::I32, params: &[], variadic: true }));
    // ARM's unwinder calls the personality without checking for null.
    if is_optional && !module.triple().contains_str("eabi") {
        declare_weak(module, name, signature)?;
        // The code generator lowers `resume` to a call of this function, and uses the module's declaration.
        let resume_signature = module.function_type(Type::VOID, &[module.byte_pointer()]);
        if let Some(resume) = declare_weak(module, "_Unwind_Resume", resume_signature)? {
            module.keep_globals(&[resume], false)?;
        }
    }
    Ok(module.declare_function(name, signature)?.address.as_const())
}

/// Declares the function `name` as `extern_weak` and returns it, unless the module already has that symbol.
fn declare_weak(module: &mut Module, name: &str, signature: Type) -> Result<Option<Global>, EditError> {
    if module.find_global(name).is_some() {
        return Ok(None);
    }
    let declaration = module.declare_function(name, signature)?.address.as_global();
    Ok(declaration.inspect(|&global| module.global_mut(global).linkage = Linkage::ExternWeak))
}
