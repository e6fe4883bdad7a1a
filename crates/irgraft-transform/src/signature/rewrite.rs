//! The parallel edit: new parameters in changed bodies, new arguments at calls, and the bodies of thunks.

use irgraft_ir::raw::{self, Slot};
use smallvec::SmallVec;

use super::call_sites::{BodyFacts, CallSite, CallSites};
use super::debug::thunk_subprogram;
use super::{ChangeState, ParamSource, attributes};
use crate::error::Result;
use irgraft_ir::{AttrIndex, AttrKind, Callee, Editor, Field, Flags, Global, Inst, Module, Node, StringId, Use, Value};

#[derive(Clone, Copy)]
enum BodyKind<'a> {
    Caller,
    Body(&'a ChangeState<'a>),
    Thunk(&'a ChangeState<'a>, Global),
}

/// Returns the operands that pass new parameters, indexed by the global of the caller.
pub(super) fn rewrite_bodies(
    module: &mut Module,
    all: &[ChangeState<'_>],
    call_sites: &CallSites,
) -> Result<Vec<Vec<Use>>> {
    let mut kinds = vec![BodyKind::Caller; module.global_count()];
    for changed in all {
        let Some(body) = changed.outcome.changed else { continue };
        kinds[body.index()] = BodyKind::Body(changed);
        if changed.outcome.has_thunk() {
            kinds[changed.change.function.index()] = BodyKind::Thunk(changed, body);
        }
    }
    let edited = module.edit_functions(|function| {
        let (id, mut arguments) = (function.id(), Vec::new());
        match kinds[id.index()] {
            BodyKind::Caller => rewrite_calls(function, &call_sites.bodies[id.index()], all, false, &mut arguments),
            BodyKind::Body(changed) => {
                let facts = &call_sites.bodies[changed.change.function.index()];
                rewrite_params(function, changed)?;
                rewrite_calls(function, facts, all, true, &mut arguments);
                rewrite_coroutine_ids(function, facts, changed.change.function)?;
            }
            BodyKind::Thunk(changed, body) => {
                let subprogram = build_thunk(function, changed, body, &call_sites.bodies[id.index()], &mut arguments)?;
                return Ok((id, arguments, subprogram));
            }
        }
        Ok((id, arguments, None))
    })?;
    let mut by_global = vec![Vec::new(); module.global_count()];
    for (id, arguments, subprogram) in edited {
        by_global[id.index()] = arguments;
        if let Some(subprogram) = subprogram {
            module.global_mut(id).attachments.insert(0, (StringId::DBG, subprogram));
        }
    }
    Ok(by_global)
}

fn rewrite_params(
    function: &mut Editor<'_>,
    ChangeState { change, source_params, shared_nodes, .. }: &ChangeState<'_>,
) -> Result<()> {
    let slots = change.params.iter().map(|source| match *source {
        ParamSource::Old(index) => Slot::Old(index),
        ParamSource::New(param) => Slot::New(function.const_type(param.argument)),
    });
    let slots: SmallVec<_, 12> = slots.collect();
    raw::replace_params(function, &slots);
    for (position, new) in change.new_params() {
        let param = function.param(position).expect("the new parameter exists");
        raw::name_param(function, param, new.name);
        source_params.describe(function, shared_nodes, param, new)?;
    }
    Ok(())
}

fn rewrite_calls(
    function: &mut Editor<'_>,
    facts: &BodyFacts,
    all: &[ChangeState<'_>],
    has_changed: bool,
    arguments: &mut Vec<Use>,
) {
    let callee = |site: &CallSite| &all[site.change as usize];
    let sites = facts.sites.iter().filter(|site| has_changed || !site.is_musttail);
    let sites = sites.filter_map(|site| Some((site, callee(site).outcome.changed?)));
    let (mut call_count, mut operand_count) = (0, 0);
    for (site, _) in sites.clone() {
        call_count += 1;
        operand_count +=
            function.operands(raw::inst_at(function.view(), site.inst)).len() + callee(site).change.params.len();
    }
    raw::reserve_operands(function, operand_count);
    arguments.reserve(call_count);
    for (site, body) in sites {
        let user = raw::inst_at(function.view(), site.inst);
        rewrite_call(function, user, callee(site), body);
        arguments.extend(callee(site).change.new_params().map(|(operand, _)| Use { user, operand }));
    }
}

/// Redirects the call `inst` to `body`. A call without a prototype keeps a type that differs from the callee's.
fn rewrite_call(
    function: &mut Editor<'_>,
    inst: Inst,
    &ChangeState { change, old_type, ref call_attributes, .. }: &ChangeState<'_>,
    body: Global,
) {
    let call = function.as_call(inst).expect("a call site is a call");
    let parts = |ty| function.signature(ty).expect("calls and functions have function types");
    let (param_count, target) = (parts(old_type).params.len(), function.global(body));
    let callee = if call.signature == old_type {
        Callee { signature: target.value_type(), address: body.into() }
    } else {
        let signature = change.applied_to(function, parts(call.signature), param_count);
        let pointer_type = function.pointer_to(signature, target.address_space());
        Callee { signature, address: function.const_pointer_cast(body, pointer_type).into() }
    };
    let move_attributes = || change.moved_attributes(function, call.attributes, param_count);
    let attributes = match *call_attributes.get_or_init(|| [call.attributes, move_attributes()]) {
        [old, new] if old == call.attributes => new,
        _ => move_attributes(),
    };
    let args = change.params.iter().map(|source| match *source {
        ParamSource::Old(index) => Slot::Old(index),
        ParamSource::New(param) => Slot::New(param.argument),
    });
    raw::retarget_call(function, inst, callee, attributes, param_count, args);
}

/// Redirects each `llvm.coro.id` that references the function `old` to the function's new global.
fn rewrite_coroutine_ids(function: &mut Editor<'_>, facts: &BodyFacts, old: Global) -> Result<()> {
    const COROUTINE_OPERAND: usize = 2;
    for &index in &facts.coroutine_ids {
        let inst = raw::inst_at(function.view(), index);
        if let Some(Value::Const(coroutine)) = function.operands(inst).get(COROUTINE_OPERAND)
            && function.strip_const_casts(coroutine) == old.into()
        {
            let new = function.const_pointer_cast(function.id(), function.const_type(coroutine));
            function.set_operand(inst, COROUTINE_OPERAND, new)?;
        }
    }
    Ok(())
}

/// Makes the empty function `thunk` call `body`, which has `facts`, and returns the subprogram to attach to it.
fn build_thunk(
    thunk: &mut Editor<'_>,
    changed: &ChangeState<'_>,
    body: Global,
    facts: &BodyFacts,
    arguments: &mut Vec<Use>,
) -> Result<Option<Node>> {
    let is_definition = |&node: &Node| thunk.node(node).node(Field::Unit).is_some();
    let body_subprogram = thunk.global_attachment(body, StringId::DBG).filter(is_definition);
    let (subprogram, location) =
        body_subprogram.map(|node| thunk_subprogram(thunk, node, changed.old_debug_type)).unzip();
    let args: SmallVec<Value, 12> = (changed.change.params.iter())
        .map(|source| match *source {
            ParamSource::Old(index) => thunk.param(index).expect("the thunk has the old parameters").into(),
            ParamSource::New(param) => param.argument.into(),
        })
        .collect();
    let mut builder = thunk.at_entry().located(location);
    let user = builder.call(body, &args[..])?;
    builder.ret(user)?;
    let sets = thunk.as_call(user).map_or(&[][..], |call| thunk.attr_sets(call.attributes));
    if sets.iter().all(|&set| attributes::find(thunk, set, AttrKind::ByVal).is_none()) {
        thunk.set_flags(user, Flags::TAIL)?;
    }
    if facts.defines_label {
        thunk.edit_call(user, |context, call| {
            call.attributes = context.with_attr(call.attributes, AttrIndex::Function, AttrKind::NoInline);
        })?;
    }
    arguments.extend(changed.change.new_params().map(|(operand, _)| Use { user, operand }));
    Ok(subprogram)
}
