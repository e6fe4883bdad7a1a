//! Functions that exceptions pass through although they are marked `nounwind`.
//!
//! Clang marks every function `nounwind` when exceptions are disabled, as they are in C. The function still has an unwind
//! table, so an exception from a callback, or a thread cancellation, unwinds through it.

use irgraft_analysis::CallGraph;
use irgraft_ir::{AttrIndex, AttrKind, Call, EditError, Function, Global, Module};
use rustc_hash::FxHashSet;

use super::{close_over_callers, is_runtime_symbol};

/// Returns whether the `nounwind` of `function` may only mean that it was compiled without exceptions.
fn is_candidate(function: Function<'_>) -> bool {
    function.has_attribute(AttrKind::NoUnwind)
        && function.has_attribute(AttrKind::UwTable)
        && function.function_data().personality.is_none()
        && !is_runtime_symbol(&function, function.id())
}

/// Returns whether the callee of `call` may unwind. The call's own `nounwind` is ignored: it is inferred from the caller.
fn callee_may_unwind(function: Function<'_>, call: &Call<'_>) -> bool {
    let Some(target) = call.target else { return function.called_assembly(call).is_none() };
    let data = function.global(target);
    let is_nounwind = data
        .as_function()
        .is_some_and(|callee| function.has_attr(callee.attributes, AttrIndex::Function, AttrKind::NoUnwind));
    function.intrinsic_name(target).is_none() && !is_runtime_symbol(&function, target) && !is_nounwind
}

/// Removes `nounwind` from the functions that an exception can pass through, and from their calls that may unwind.
///
/// Returns those functions. Unselected ones are included, since LLVM would infer `nounwind` for their callers.
///
/// # Errors
/// If an edit fails, which valid IR does not cause.
pub fn allow_unwinding(module: &mut Module) -> Result<FxHashSet<Global>, EditError> {
    let roots = module.map_functions(|function| {
        (is_candidate(function) && function.calls().any(|(_, call)| callee_may_unwind(function, &call)))
            .then_some(function.id())
    });
    let roots = Vec::from_iter(roots.into_iter().flatten());
    if roots.is_empty() {
        return Ok(FxHashSet::default());
    }
    let frames = close_over_callers(&CallGraph::new(module), roots, |_, caller| {
        module.function(caller).is_some_and(is_candidate)
    });
    for id in module.definitions().into_iter().filter(|id| frames.contains(id)) {
        let Some(old) = module.function(id).map(Function::attr_list) else { continue };
        let new = module.without_attrs(old, AttrIndex::Function, &[AttrKind::NoUnwind]);
        if let Some(data) = module.global_mut(id).as_function_mut() {
            data.attributes = new;
        }
    }
    module.edit_functions(|editor| {
        if !frames.contains(&editor.id()) {
            return Ok(());
        }
        let view = editor.view();
        let is_stale = |call: Call<'_>| {
            view.has_attr(call.attributes, AttrIndex::Function, AttrKind::NoUnwind) && callee_may_unwind(view, &call)
        };
        let calls = Vec::from_iter(view.calls().filter_map(|(inst, call)| is_stale(call).then_some(inst)));
        calls.into_iter().try_for_each(|inst| {
            editor.edit_call(inst, |context, call| {
                call.attributes = context.without_attrs(call.attributes, AttrIndex::Function, &[AttrKind::NoUnwind]);
            })
        })
    })?;
    Ok(frames)
}

/// Returns whether `module` calls a function of the C library that can start unwinding in a program with no C++ in it.
///
/// The unwinder is then loaded too late to resolve a weak reference to it.
pub(super) fn loads_unwinder_at_run_time(module: &Module) -> bool {
    let names = ["pthread_exit", "pthread_cancel", "thrd_exit", "dlopen"];
    names.iter().filter_map(|name| module.find_global(name)).any(|function| module.is_declaration(function))
}
