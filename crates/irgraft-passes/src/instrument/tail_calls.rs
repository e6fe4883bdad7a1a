//! Tail calls that the program relies on, after which no code may be inserted.

use irgraft_ir::{
    CallingConvention, EditError, Flags, Function, Global, Inst, InstDescriptor, InstKind, Module, Opcode, Type, Value,
};

/// The conventions under which `tail` is a guarantee. Haskell code has no loops other than tail calls.
const GUARANTEED_CONVENTIONS: [CallingConvention; 3] =
    [CallingConvention::TAIL, CallingConvention::SWIFT_TAIL, CallingConvention::GHC];

/// The number of HiPE's convention, which has no keyword. Erlang, like Haskell, loops by tail calls.
const HIPE_CONVENTION: u64 = 11;

fn guarantees_tail_calls(function: Function<'_>) -> bool {
    let convention = function.function_data().convention;
    GUARANTEED_CONVENTIONS.contains(&convention) || convention.code() == HIPE_CONVENTION
}

/// Returns the last instruction before `terminator` that generates code.
fn find_last_effect(function: Function<'_>, terminator: Inst) -> Option<Inst> {
    let is_free = |&inst: &Inst| {
        matches!(function.opcode(inst), Opcode::BitCast)
            || function.as_debug_record(inst).is_some()
            || function.called_intrinsic(inst).is_some_and(|name| name.starts_with(b"lifetime.end"))
    };
    std::iter::successors(function.previous_inst(terminator), |&inst| function.previous_inst(inst))
        .find(|i| !is_free(i))
}

/// Returns whether `inst` is a `tail` call whose convention makes it a jump when `result` is returned right after it.
fn is_guaranteed_by_convention(function: Function<'_>, inst: Inst, result: Option<Value>) -> bool {
    let returns_call = result.is_none_or(|value| match value {
        Value::Inst(cast) if function.opcode(cast) == Opcode::BitCast => function.operands(cast).at(0) == inst,
        _ => value == inst,
    });
    returns_call
        && guarantees_tail_calls(function)
        && function.flags(inst).contains(Flags::TAIL)
        && function.as_call(inst).is_some_and(|call| call.convention == function.function_data().convention)
}

/// Returns the call that must stay immediately before `ret`, if there is one.
pub(super) fn find_guaranteed_tail_call(function: Function<'_>, ret: Inst) -> Option<Inst> {
    find_last_effect(function, ret).filter(|&call| {
        function.flags(call).contains(Flags::MUSTTAIL)
            || function.called_intrinsic(call).is_some_and(|name| name.starts_with(b"experimental.deoptimize"))
            || is_guaranteed_by_convention(function, call, function.operands(ret).get(0))
    })
}

/// Gives each guaranteed tail call in `functions` its own `ret`, where the optimizer has merged the returns.
///
/// The code generator would duplicate the shared return itself, but not once that block contains a hook.
pub(crate) fn duplicate_returns(module: &mut Module, functions: &[Global]) -> Result<(), EditError> {
    for &id in functions {
        let Some(function) = module.function(id).filter(|&function| guarantees_tail_calls(function)) else { continue };
        let edges = function.blocks().filter_map(|block| {
            let branch = function.terminator(block)?;
            let InstKind::Br { target } = function.kind(branch) else { return None };
            let InstKind::Ret { value } = function.kind(function.first_non_phi(target)?) else { return None };
            let incoming =
                |phi: Inst| function.incoming_value(phi, block).filter(|_| function.block_of(phi) == Some(target));
            let result = value.map(|value| value.as_inst().and_then(incoming).unwrap_or(value));
            is_guaranteed_by_convention(function, find_last_effect(function, branch)?, result)
                .then_some((block, target, result))
        });
        let edges = Vec::from_iter(edges);
        let mut editor = module.edit(id)?;
        for (block, target, result) in edges {
            let mut builder = editor.replace_terminator(block)?;
            builder.insert(InstDescriptor::new(Opcode::Ret, Type::VOID), result.as_slice())?;
            for phi in Vec::from_iter(editor.view().phis(target)) {
                editor.remove_incoming(phi, block)?;
            }
            if editor.view().predecessors(target).next().is_none() {
                editor.erase_blocks(&[target])?;
            }
        }
    }
    Ok(())
}
