//! Promotes local variables from memory to SSA values, as LLVM's `mem2reg` does. Debug info follows them.
//!
//! A variable gets a phi wherever its stores may meet, which is at their iterated dominance frontier. One walk down
//! the dominator tree then gives each load the nearest value that dominates it.
//!
//! `cargo run --example promote-allocas -- app.ll out.ll`

use std::collections::{HashMap, HashSet};

use irgraft::analysis::DominatorTree;
use irgraft::prelude::*;

struct Variable {
    /// The debug records that say that a source variable lives here.
    declares: Vec<Inst>,
    /// Its values so far, each with the block that gave it.
    values: Vec<(Block, Value)>,
    undefined: Value,
}

impl Variable {
    /// Its value at this point of `block`. A value that does not dominate one block in preorder dominates no later one.
    fn value_in(&mut self, block: Block, tree: &DominatorTree) -> Value {
        while self.values.pop_if(|(origin, _)| !tree.contains(block) || !tree.dominates(*origin, block)).is_some() {}
        self.values.last().map_or(self.undefined, |&(_, value)| value)
    }

    /// Gives it `value` from the place of `build` on.
    fn assign(&mut self, build: &mut Builder, value: Value) -> Result<(), EditError> {
        self.values.push((build.block(), value));
        self.declares.iter().try_for_each(|&declare| build.debug_value(declare, value).map(drop))
    }
}

/// The type of `inst`, if it is an `alloca` that is only ever loaded and stored whole.
fn promotable_type(function: &Editor, inst: Inst) -> Option<Type> {
    let InstKind::Alloca { allocated, .. } = function.kind(inst) else { return None };
    let is_plain = |user| match function.kind(user) {
        _ if function.flags(user).contains(Flags::VOLATILE) => false,
        InstKind::Load { .. } => function.type_of(user) == allocated,
        InstKind::Store { value, .. } => value != inst && function.type_of(value) == allocated,
        _ => function.called_intrinsic(user).is_some_and(|name| name.starts_with(b"lifetime.")),
    };
    function.users(inst).all(is_plain).then_some(allocated)
}

fn promote(function: &mut Editor) -> Result<usize, EditError> {
    let tree = function.dominators();
    let frontiers = tree.frontiers(function.view());
    let (mut variables, mut slot_of_phi) = (HashMap::new(), HashMap::new());
    for slot in function.insts(function.entry()) {
        let Some(ty) = promotable_type(function, slot) else { continue };
        let stores = function.users(slot).filter(|&user| function.opcode(user) == Opcode::Store);
        for block in frontiers.iterated(stores.filter_map(|store| function.block_of(store))) {
            slot_of_phi.insert(function.add_phi(block, ty)?, Value::from(slot));
        }
        let (declares, undefined) = (function.debug_users(slot.into()).collect(), function.undef(ty).into());
        variables.insert(Value::from(slot), Variable { declares, values: Vec::new(), undefined });
    }

    for block in tree.preorder().chain(function.blocks().filter(|&block| !tree.contains(block))) {
        for inst in function.insts(block) {
            match function.kind(inst) {
                InstKind::Phi { .. }
                    if let Some(variable) = slot_of_phi.get(&inst).and_then(|s| variables.get_mut(s)) =>
                {
                    match function.at_start(block) {
                        Ok(mut build) => variable.assign(&mut build, inst.into())?,
                        // Nothing may stand beside a `catchswitch`, not even a debug record.
                        Err(_) => variable.values.push((block, inst.into())),
                    }
                }
                InstKind::Store { value, address, .. } if let Some(variable) = variables.get_mut(&address) => {
                    variable.assign(&mut function.before(inst)?, value)?;
                    function.erase(inst)?;
                }
                InstKind::Load { address, .. } if let Some(variable) = variables.get_mut(&address) => {
                    function.replace(inst, variable.value_in(block, &tree))?;
                }
                _ => {}
            }
        }
        for phi in Vec::from_iter(function.successors(block).flat_map(|successor| function.phis(successor))) {
            if let Some(variable) = slot_of_phi.get(&phi).and_then(|slot| variables.get_mut(slot)) {
                function.add_incoming(phi, variable.value_in(block, &tree), block)?;
            }
        }
    }

    for (&slot, variable) in &variables {
        let mut leftovers = function.users(slot).chain(variable.declares.iter().copied()).chain(slot.as_inst());
        leftovers.try_for_each(|inst| function.erase(inst))?;
    }
    erase_unneeded(function, slot_of_phi.into_keys().collect())?;
    Ok(variables.len())
}

/// Erases those of `phis` whose values reach nothing but each other.
fn erase_unneeded(function: &mut Editor, mut phis: HashSet<Inst>) -> Result<(), EditError> {
    let mut needed = Vec::from_iter(function.all_insts().filter(|inst| !phis.contains(inst)));
    while let Some(user) = needed.pop() {
        needed.extend(function.operands(user).filter_map(Value::as_inst).filter(|operand| phis.remove(operand)));
    }
    phis.into_iter().try_for_each(|phi| function.replace(phi, function.poison(function.type_of(phi))))
}

fn main() -> Result<(), PassError> {
    let [_, input, output] = &Vec::from_iter(std::env::args_os())[..] else {
        Err("usage: promote-allocas INPUT OUTPUT")?
    };
    let mut module = irgraft::read(input)?;
    println!("promoted {}", module.edit_functions(promote)?.iter().sum::<usize>());
    Ok(irgraft::write(&module, output)?)
}
