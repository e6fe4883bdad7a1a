//! Keeps `memory(...)` and its older spellings valid for functions that now read or write the slot.

use irgraft_ir::AttrKind::{self, *};
use irgraft_ir::{
    AttrIndex, AttrList, Attribute, Call, Context, EditError, Function, FunctionData, Global, MemoryAccess,
    MemoryEffects, MemoryLocation, Module, parallel,
};
use rustc_hash::FxHashMap;

use super::rewrite::RewrittenBody;

/// The access that code performs, or that attributes allow, to the memory that contains the context.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Access {
    #[default]
    None,
    Read,
    /// Includes any effect of the `init` function.
    Write,
}

const FORBID_READ: &[AttrKind] =
    &[ReadNone, WriteOnly, ArgMemOnly, InaccessibleMemOnly, InaccessibleMemOrArgMemOnly, Speculatable];
const FORBID_WRITE: &[AttrKind] = &[Memory, ReadOnly, NoSync, NoFree, NoRecurse, NoCallback, WillReturn];

/// Returns the attribute that limits a function to `access` on all memory: `memory(...)`, or `older` before LLVM 16.
fn memory_attribute(ir_context: &Context, access: MemoryAccess, older: AttrKind) -> Attribute {
    match Memory.versions().contains(ir_context.features().version) {
        true => Attribute::Int(Memory, MemoryEffects::everywhere(access).0),
        false => older.into(),
    }
}

pub(super) fn read_only_attribute(ir_context: &Context) -> Attribute {
    memory_attribute(ir_context, MemoryAccess::Read, ReadOnly)
}

pub(super) fn no_memory_attribute(ir_context: &Context) -> Attribute {
    memory_attribute(ir_context, MemoryAccess::None, ReadNone)
}

/// Returns the strongest access that `list` allows.
pub(super) fn allowed_access(ir_context: &Context, list: AttrList) -> Access {
    let limit = |attribute: &Attribute| match *attribute {
        Attribute::Int(Memory, bits) => {
            let [argument, other] =
                [MemoryLocation::Argument, MemoryLocation::Other].map(|at| MemoryEffects(bits).at(at));
            let reads = |access| matches!(access, MemoryAccess::Read | MemoryAccess::ReadWrite);
            if reads(argument) && reads(other) { Access::Read } else { Access::None }
        }
        Attribute::Flag(ReadOnly) => Access::Read,
        Attribute::Flag(kind) if FORBID_READ.contains(&kind) => Access::None,
        _ => Access::Write,
    };
    ir_context
        .attributes(ir_context.attrs_at(list, AttrIndex::Function))
        .iter()
        .map(limit)
        .min()
        .unwrap_or(Access::Write)
}

/// Returns `list` without the restrictions that forbid `access`.
pub(super) fn allow_access(ir_context: &Context, list: AttrList, access: Access) -> AttrList {
    if access != Access::Write && access <= allowed_access(ir_context, list) {
        return list;
    }
    ir_context.edit_attrs(list, AttrIndex::Function, |attributes| {
        for attribute in attributes.iter_mut() {
            match attribute {
                Attribute::Int(Memory, bits) => *bits |= MemoryEffects::everywhere(MemoryAccess::Read).0,
                Attribute::Flag(kind @ ReadNone) => *kind = ReadOnly,
                _ => {}
            }
        }
        let is_stale = |kind| FORBID_READ.contains(&kind) || (access == Access::Write && FORBID_WRITE.contains(&kind));
        attributes.retain(|attribute| !attribute.kind().is_some_and(is_stale));
    })
}

/// Returns the access of `call` that the table of its callee's accesses omits: `thunk_access`, if it may reach a thunk.
fn implicit_access(ir_context: &Context, call: &Call<'_>, thunk_access: Access) -> Access {
    let is_closed = match call.target {
        Some(target) => {
            let is_memory_free = |callee: &FunctionData| allowed_access(ir_context, callee.attributes) == Access::None;
            ir_context.intrinsic_name(target).is_some()
                || ir_context.global(target).as_function().is_some_and(is_memory_free)
        }
        None => ir_context.called_assembly(call).is_some(),
    };
    if is_closed { Access::None } else { thunk_access }
}

/// Returns the implicit access and the callees of the calls in `function`.
fn scan_calls(function: Function<'_>, thunk_access: Access) -> (Access, Vec<Global>) {
    let (mut access, mut callees) = (Access::None, Vec::new());
    for (_, call) in function.calls() {
        access = access.max(implicit_access(&function, &call, thunk_access));
        callees.extend(call.target);
    }
    (access, callees)
}

/// Widens the attributes of the functions that now access the context's memory, of their callers, and of their calls.
pub(super) fn widen_attributes(
    module: &mut Module,
    rewritten: &[RewrittenBody],
    thunk_access: Access,
) -> Result<(), EditError> {
    let mut accesses = vec![Access::None; module.global_count()];
    rewritten.iter().for_each(|rewritten| accesses[rewritten.function.index()] = rewritten.access);
    let restricted = rewritten.iter().filter(|rewritten| rewritten.is_restricted);
    let restricted = Vec::from_iter(restricted.filter_map(|rewritten| module.function(rewritten.function)));
    let scans = parallel::map_items(&restricted, |&function| scan_calls(function, thunk_access));
    let mut callers = FxHashMap::<Global, Vec<Global>>::default();
    for (caller, (access, callees)) in restricted.iter().map(|function| function.id()).zip(scans) {
        accesses[caller.index()] = accesses[caller.index()].max(access);
        callees.into_iter().for_each(|callee| callers.entry(callee).or_default().push(caller));
    }
    let mut worklist = Vec::from_iter(callers.keys().copied());
    while let Some(callee) = worklist.pop() {
        for &caller in callers.get(&callee).into_iter().flatten() {
            if accesses[caller.index()] < accesses[callee.index()] {
                accesses[caller.index()] = accesses[callee.index()];
                worklist.push(caller);
            }
        }
    }

    for rewritten in rewritten {
        for &inst in &rewritten.restricted_calls {
            let mut function = module.edit(rewritten.function)?;
            let Some(call) = function.contains(inst).then(|| function.as_call(inst)).flatten() else { continue };
            let callee_access = call.target.map_or(Access::None, |callee| accesses[callee.index()]);
            let list = allow_access(
                &function,
                call.attributes,
                callee_access.max(implicit_access(&function, &call, thunk_access)),
            );
            if list != call.attributes {
                function.edit_call(inst, |_, call| call.attributes = list)?;
            }
        }
    }
    for rewritten in rewritten.iter().filter(|it| it.is_restricted || accesses[it.function.index()] == Access::Write) {
        let Some(old) = module.global(rewritten.function).as_function().map(|data| data.attributes) else { continue };
        let new = allow_access(module, old, accesses[rewritten.function.index()]);
        if new != old
            && let Some(data) = module.global_mut(rewritten.function).as_function_mut()
        {
            data.attributes = new;
        }
    }
    Ok(())
}
