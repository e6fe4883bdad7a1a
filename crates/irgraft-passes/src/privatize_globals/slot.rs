//! The thread-local variable that contains the current instance.
//!
//! Unlike the slot of `add-param`, it is private to the module, so that each library has its own current instance.

use irgraft_ir::{
    Access, AttrKind, EditError, Editor, Flags, Global, GlobalData, Inst, Linkage, Module, OperatingSystem,
    ThreadLocalMode, Type, Value,
};

use crate::add_param::{ContextType, Slot, get_pure_attributes};
use crate::instrument::add_function;

/// Chooses the cheapest model that lets the library be loaded with `dlopen`.
///
/// `initialexec` needs no call of `__tls_get_addr` in each thunk. It puts all of a library's thread-local variables in
/// a reserve that only glibc has, and that is small.
fn choose_tls_model(module: &Module) -> ThreadLocalMode {
    let is_glibc = module.target().operating_system() == OperatingSystem::Linux && module.target().has_component("gnu");
    let defines_thread_local = |global| module.global(global).thread_local.is_some() && !module.is_declaration(global);
    if is_glibc && !module.globals().any(defines_thread_local) {
        ThreadLocalMode::InitialExec
    } else {
        ThreadLocalMode::GeneralDynamic
    }
}

/// Adds the slot, which initially contains the default instance, and its accessors.
pub(super) fn add(module: &mut Module, prefix: &str, context: &ContextType) -> Result<Slot, EditError> {
    let mut data = GlobalData::variable(module, format!("irgraft.{prefix}.instance"), context.value);
    (data.linkage, data.thread_local) = (Linkage::Internal, Some(choose_tls_model(module)));
    let variable = module.add_global(data)?;

    let mut function = add_function(module, "irgraft.current", context.ty, &[], &get_pure_attributes(module))?;
    let (current, mut code) = (function.id(), function.at_entry());
    let instance = code.load(context.ty, variable)?;
    code.ret(instance)?;

    let mut function = add_function(module, "irgraft.set", Type::VOID, &[context.ty], &[AttrKind::NoUnwind.into()])?;
    let (set, instance) = (function.id(), function.params().as_slice()[0]);
    let access = Access::plain(function.layout_of(context.ty).map(|layout| layout.align));
    let mut code = function.at_entry();
    // A signal handler may read the slot where the optimizer sees no reader.
    code.store_with(instance, variable, access, Flags::VOLATILE)?;
    code.ret_void()?;
    Slot::from_accessors(module, context, current, set)
}

/// A function that makes an instance current for the duration of its body.
pub(super) struct InstanceScope {
    pub function: Global,
    /// The instance that was current on entry.
    previous: Inst,
}

impl InstanceScope {
    /// Makes `instance` current at the end of the entry block of `function`.
    pub fn enter(function: &mut Editor<'_>, slot: &Slot, instance: Value) -> Result<Self, EditError> {
        let id = function.id();
        let mut code = function.at_end(function.entry())?;
        let previous = code.call(slot.current, ())?;
        code.call(slot.set, [instance])?;
        Ok(Self { function: id, previous })
    }

    /// Restores the previous instance before `exit`.
    pub fn leave(&self, function: &mut Editor<'_>, slot: &Slot, exit: Inst) -> Result<(), EditError> {
        function.before(exit)?.call(slot.set, [self.previous]).map(drop)
    }

    /// Restores the previous instance when an exception leaves the function of any of `scopes`.
    pub fn leave_on_unwind(module: &mut Module, slot: &Slot, scopes: &[Self]) -> Result<(), EditError> {
        let functions: Vec<_> = scopes.iter().map(|scope| scope.function).collect();
        for (scope, exit) in scopes.iter().zip(crate::instrument::add_cleanups(module, &functions)?) {
            if let Some(exit) = exit {
                scope.leave(&mut module.edit(scope.function)?, slot, exit)?;
            }
        }
        Ok(())
    }
}
