//! Guards between a call site and its callee: against reentrancy, and against calls before the loader has finished.

use irgraft_analysis::CallGraph;
use irgraft_ir::{
    Access, Align, Builder, Callee, EditError, Flags, Global, GlobalData, GlobalKind, IntPredicate, IntoCallee,
    Linkage, Module, ThreadLocalMode, Type, Value, Visibility,
};
use rustc_hash::FxHashSet;

use super::helpers::{add_early_constructor, add_helper, add_internal_variable};
use super::runtime::{Library, Runtime, merge_within_image};
use crate::PassError;

/// A per-thread flag that is set while guarded code runs. All modules share it, since that code may call any of them.
#[derive(Clone, Copy)]
pub enum GuardFlag {
    /// One flag serves all hooks, so that an exit hook does not see what an entry hook calls.
    Hook,
    /// The flag of `announce`, so that it reports the functions that hooks call.
    Announce,
}

fn store_flag(code: &mut Builder<'_, '_>, flag: Value, value: i64) -> Result<(), EditError> {
    code.store_with(code.int(Type::I8, value), flag, Access::plain(Some(Align::ONE)), Flags::VOLATILE).map(drop)
}

/// Builds the comparison of the byte at `flag` with zero by `predicate`.
fn test_flag(code: &mut Builder<'_, '_>, flag: Global, predicate: IntPredicate) -> Result<Value, EditError> {
    let state = code.load_with(Type::I8, flag, Access::plain(Some(Align::ONE)), Flags::VOLATILE)?;
    code.compare(predicate, state, 0).map(Value::Inst)
}

/// What decides whether a wrapper calls its callee.
#[derive(Clone, Copy)]
enum Condition {
    /// The run time's `enter` sets the flag at this index and returns it.
    RuntimeFlag(Global, GuardFlag),
    /// The variable is clear, and is set during the call.
    VariableFlag(Global),
    /// The variable is set.
    IsLoaded(Global),
}

/// Adds a function that passes its `params` to `callee` if `condition` holds.
fn add_wrapper(
    module: &mut Module,
    condition: Condition,
    callee: Callee,
    params: &[Type],
) -> Result<Callee, EditError> {
    let name = if matches!(condition, Condition::IsLoaded(_)) { "irgraft.gated" } else { "irgraft.guarded" };
    let mut wrapper = add_helper(module, name, params)?;
    let args: Vec<_> = wrapper.params().collect();
    let [call_block, exit_block] = ["call", "exit"].map(|name| wrapper.add_block(name));

    let mut code = wrapper.at_entry();
    let (may_call, flag) = match condition {
        Condition::RuntimeFlag(enter, flag) => {
            let flag = code.call(enter, [flag as i32])?;
            (code.compare(IntPredicate::Ne, flag, code.zero(code.type_of(flag)))?.into(), Some(flag.into()))
        }
        Condition::VariableFlag(flag) => (test_flag(&mut code, flag, IntPredicate::Eq)?, Some(flag.into())),
        Condition::IsLoaded(flag) => (test_flag(&mut code, flag, IntPredicate::Ne)?, None),
    };
    code.cond_br(may_call, call_block, exit_block)?;

    let mut code = wrapper.at_end(call_block)?;
    if let Condition::VariableFlag(flag) = condition {
        store_flag(&mut code, flag.into(), 1)?;
    }
    code.call(callee, &args[..])?;
    flag.map_or(Ok(()), |flag| store_flag(&mut code, flag, 0))?;
    code.br(exit_block)?;
    wrapper.at_end(exit_block)?.ret_void()?;
    wrapper.id().into_callee(&wrapper)
}

/// Returns the variable for `flag` on a target without ELF notes. The loader merges those of all images.
fn get_flag_variable(module: &mut Module, flag: GuardFlag) -> Result<Global, PassError> {
    let (name, triple) = (["irgraft.in_hook", "irgraft.announcing"][flag as usize], module.target());
    if triple.is_gpu() {
        let problem = format!("`{triple}` has no thread-local storage for the reentrancy guard");
        return Err(format!("{problem}; add the option `unguarded`").into());
    }
    if let Some(variable) = module.find_global(name) {
        return Ok(variable);
    }
    let mut data = GlobalData::variable(module, name, module.int(Type::I8, 0));
    // Without thread-local storage there are only interrupts, which nest like calls.
    data.thread_local = triple.has_thread_local_storage().then_some(ThreadLocalMode::GeneralDynamic);
    data.linkage = Linkage::LinkOnceOdr;
    let variable = module.add_global(data)?;
    merge_within_image(module, variable);
    module.global_mut(variable).visibility = Visibility::Default;
    Ok(variable)
}

/// Returns the module's ifunc resolvers, and all functions that they call.
fn find_resolver_callees(module: &Module) -> FxHashSet<Global> {
    let get_resolver = |global| match module.global(global).kind {
        GlobalKind::IFunc(resolver) => module.strip_const_casts(resolver).as_global(),
        _ => None,
    };
    let mut worklist: Vec<_> = module.globals().filter_map(get_resolver).collect();
    let mut reached = FxHashSet::default();
    if !worklist.is_empty() {
        let graph = CallGraph::new(module);
        while let Some(function) = worklist.pop() {
            if reached.insert(function) {
                worklist.extend(graph.callees(function).iter().map(|edge| edge.function));
            }
        }
    }
    reached
}

/// What call sites call in order to reach a function that needs the C library or thread-local storage. Neither works
/// until the loader has finished.
pub struct LoaderGate {
    callee: Callee,
    /// The functions that may run during loading, and what they call instead.
    early: Option<(FxHashSet<Global>, Callee)>,
}

impl LoaderGate {
    /// Creates no gate, for a `callee` that works at any time.
    pub fn open(callee: Callee) -> Self {
        Self { callee, early: None }
    }

    /// Calls `callee` directly, except that the module's ifunc resolvers and their callees wait for the constructors.
    pub fn for_resolvers(module: &mut Module, callee: Callee, params: &[Type]) -> Result<Self, EditError> {
        let early_functions = find_resolver_callees(module);
        if early_functions.is_empty() {
            return Ok(Self::open(callee));
        }
        let is_loaded = add_internal_variable(module, "irgraft.loaded", module.int(Type::I8, 0));
        let mut constructor = add_helper(module, "irgraft.set_loaded", &[])?;
        let mut code = constructor.at_entry();
        // The store is volatile, or the optimizer would evaluate the constructor and initialize the flag as set.
        store_flag(&mut code, is_loaded.into(), 1)?;
        code.ret_void()?;
        let constructor = constructor.id();
        add_early_constructor(module, constructor)?;
        let gated = add_wrapper(module, Condition::IsLoaded(is_loaded), callee, params)?;
        Ok(Self { callee, early: Some((early_functions, gated)) })
    }

    /// Calls `callee` only after the loader has finished, and only if this thread has not already set `flag`.
    ///
    /// # Errors
    /// If the target has threads but no thread-local storage.
    pub fn guarded(module: &mut Module, flag: GuardFlag, callee: Callee, params: &[Type]) -> Result<Self, PassError> {
        let Some(runtime) = Runtime::load(module, Library::Guard)? else {
            let condition = Condition::VariableFlag(get_flag_variable(module, flag)?);
            let guarded = add_wrapper(module, condition, callee, params)?;
            return Ok(Self::for_resolvers(module, guarded, params)?);
        };
        let [enter, load] = runtime.import(module, ["enter", "load"])?;
        add_early_constructor(module, load)?;
        Ok(Self::open(add_wrapper(module, Condition::RuntimeFlag(enter, flag), callee, params)?))
    }

    /// Returns what the call sites in `function` call.
    pub fn callee_in(&self, function: Global) -> Callee {
        self.early.as_ref().filter(|early| early.0.contains(&function)).map_or(self.callee, |early| early.1)
    }
}
