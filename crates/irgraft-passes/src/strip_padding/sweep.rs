//! Erases accesses, and then the instructions that only they used.

use irgraft_analysis::is_lifetime_marker;
use irgraft_ir::{EditError, Editor, Flags, Function, Inst, InstKind, Opcode, Type, Value};
use rustc_hash::FxHashSet;

/// Erases `accesses`, replacing loaded values with zero. Returns the number of stack slots that became dead.
pub(super) fn erase_accesses(
    function: &mut Editor<'_>,
    accesses: impl Iterator<Item = Inst> + Clone,
) -> Result<usize, EditError> {
    let candidates = list_dependencies(function.view(), accesses.clone());
    for access in accesses {
        match function.type_of(access) {
            Type::VOID => function.erase(access)?,
            ty => function.replace(access, function.zero(ty))?,
        }
    }
    let (slots, others): (Vec<_>, Vec<_>) = candidates
        .into_iter()
        .filter(|&inst| function.contains(inst))
        .partition(|&inst| function.opcode(inst) == Opcode::Alloca);
    erase_together(function, &retain_unused(function.view(), others))?;
    let mut erased = 0;
    for slot in slots {
        if let Some(dead_insts) = list_dead_slot_insts(function.view(), slot) {
            erase_together(function, &dead_insts)?;
            erased += 1;
        }
    }
    Ok(erased)
}

/// Whether `inst` has no effect but its result.
fn is_pure(function: Function<'_>, inst: Inst) -> bool {
    match function.kind(inst) {
        InstKind::Load { access, .. } => access.ordering.is_none() && !function.flags(inst).contains(Flags::VOLATILE),
        InstKind::Call(_) => {
            let name = function.called_intrinsic(inst);
            function.opcode(inst) == Opcode::Call && name.is_some_and(|name| name.starts_with(b"threadlocal.address"))
        }
        InstKind::Store { .. }
        | InstKind::Fence { .. }
        | InstKind::CmpXchg { .. }
        | InstKind::AtomicRmw { .. }
        | InstKind::VaArg { .. } => false,
        _ => !function.opcode(inst).is_terminator() && !function.opcode(inst).is_exception_pad(),
    }
}

/// Returns the pure instructions that `accesses` depend on, transitively.
fn list_dependencies(function: Function<'_>, accesses: impl Iterator<Item = Inst>) -> Vec<Inst> {
    let mut found: Vec<_> = accesses.collect();
    let (first, mut seen): (_, FxHashSet<_>) = (found.len(), found.iter().copied().collect());
    let mut next = 0;
    while let Some(&inst) = found.get(next) {
        let operands = function.operands(inst).filter_map(Value::as_inst);
        found.extend(operands.filter(|&operand| is_pure(function, operand) && seen.insert(operand)));
        next += 1;
    }
    found.split_off(first)
}

/// Returns those of `candidates` that no other instruction uses, even transitively. They may form cycles.
fn retain_unused(function: Function<'_>, mut candidates: Vec<Inst>) -> Vec<Inst> {
    let mut dead: FxHashSet<_> = candidates.iter().copied().collect();
    let is_needed = |&inst: &Inst| function.users(inst).any(|user| !dead.contains(&user));
    let mut needed: Vec<_> = candidates.iter().copied().filter(is_needed).collect();
    while let Some(inst) = needed.pop() {
        if dead.remove(&inst) {
            needed.extend(function.operands(inst).filter_map(Value::as_inst));
        }
    }
    candidates.retain(|inst| dead.contains(inst));
    candidates
}

/// Returns `slot` with its lifetime markers, casts and debug records, or `None` if it has any other use.
fn list_dead_slot_insts(function: Function<'_>, slot: Inst) -> Option<Vec<Inst>> {
    let (mut dead_insts, mut next) = (vec![slot], 0);
    while let Some(&inst) = dead_insts.get(next) {
        for used in function.uses(inst) {
            let derives =
                matches!(function.opcode(used.user), Opcode::BitCast | Opcode::AddrSpaceCast | Opcode::GetElementPtr);
            dead_insts.push(Some(used.user).filter(|&user| derives || is_lifetime_marker(function, user))?);
        }
        next += 1;
    }
    // Without its `dbg_value`, a pointer to the slot would seem to keep its earlier value.
    let is_about_slot = |&record: &Inst| match function.as_debug_record(record) {
        Some((Opcode::DbgDeclare, _)) => true,
        Some((Opcode::DbgAssign, operands)) => operands.get(4).map(Value::unwrapped) == Some(slot.into()),
        _ => false,
    };
    dead_insts.extend(function.debug_users(slot.into()).filter(is_about_slot));
    Some(dead_insts)
}

/// Erases instructions that only each other use.
fn erase_together(function: &mut Editor<'_>, insts: &[Inst]) -> Result<(), EditError> {
    for &inst in insts {
        match function.type_of(inst) {
            _ if !function.contains(inst) => {}
            Type::VOID => function.erase(inst)?,
            ty => function.replace(inst, function.poison(ty))?,
        }
    }
    Ok(())
}
