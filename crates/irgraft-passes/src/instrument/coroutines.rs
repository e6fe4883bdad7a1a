//! Coroutines that LLVM has not split yet.
//!
//! Such a function becomes a ramp, which the caller calls, and resume parts, which start after a suspension. Values that
//! live across a suspension move to the coroutine frame, so added code is unsafe wherever the frame may be gone.

use irgraft_ir::{Block, EditError, Editor, Function, Inst, InstKind, Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};

fn calls_intrinsic(function: Function<'_>, inst: Inst, name: &str) -> bool {
    function.called_intrinsic(inst).is_some_and(|called| called == name)
}

/// Returns whether `inst` is the `llvm.coro.end` at which resume parts return. Only the ramp continues after it.
fn is_normal_end(function: Function<'_>, inst: Inst) -> bool {
    calls_intrinsic(function, inst, "coro.end")
        && function.operands(inst).at(1).as_const().is_some_and(|is_unwinding| function.is_zero(is_unwinding))
}

/// Returns whether `function` is a coroutine that has not been split.
pub fn is_coroutine(function: Function<'_>) -> bool {
    function.find_global("llvm.coro.suspend").is_some()
        && function.all_insts().any(|inst| calls_intrinsic(function, inst, "coro.suspend"))
}

/// The compiler-generated parts of a coroutine that run after it has given up its frame.
#[derive(Default)]
pub(crate) struct FramelessCode {
    /// The instructions from a suspension, or from the deallocation of the frame, to the end of the function.
    ///
    /// An added call here would also stop a symmetric transfer from being a tail call.
    pub insts: FxHashSet<Inst>,
    /// The blocks that start with such an instruction, or that start after `await_suspend` and lead to the suspension.
    pub blocks: FxHashSet<Block>,
}

impl FramelessCode {
    pub fn find(coroutine: Function<'_>) -> Self {
        let mut code = Self::default();
        let mut worklist = Vec::new();
        for inst in coroutine.all_insts() {
            if calls_intrinsic(coroutine, inst, "coro.suspend") {
                let save_block = coroutine.operands(inst).at(0).as_inst().and_then(|save| coroutine.block_of(save));
                code.blocks
                    .extend(coroutine.block_of(inst).filter(|&block| save_block.is_some_and(|save| save != block)));
                for user in coroutine.users(inst) {
                    if let InstKind::Switch { default, .. } = coroutine.kind(user) {
                        worklist.extend(coroutine.insts(default).next());
                    }
                }
            } else if calls_intrinsic(coroutine, inst, "coro.free") {
                let deallocations = coroutine.users(inst).filter(|&user| coroutine.as_call(user).is_some());
                worklist.extend(deallocations.filter_map(|call| coroutine.next_inst(call)));
            }
        }
        while let Some(inst) = worklist.pop() {
            if !code.insts.insert(inst) {
                continue;
            }
            let successors = coroutine.operands(inst).filter_map(Value::as_block);
            match coroutine.next_inst(inst) {
                Some(next) => worklist.push(next),
                None => worklist.extend(successors.filter_map(|block| coroutine.insts(block).next())),
            }
        }
        let starts_frameless = |&block: &Block| coroutine.insts(block).next().is_some_and(|i| code.insts.contains(&i));
        code.blocks.extend(coroutine.blocks().filter(starts_frameless));
        code
    }
}

/// Builds an `i1` that is true at the end of `block` if the ramp is running, and false in a resume part.
///
/// The value is made of phis that are redefined after each suspension, so it does not depend on the frame.
pub(super) fn build_is_in_ramp(coroutine: &mut Editor<'_>, block: Block) -> Result<Value, EditError> {
    let mut values = FxHashMap::default();
    let mut phis = Vec::new();
    let mut worklist = vec![block];
    while let Some(block) = worklist.pop() {
        if values.contains_key(&block) {
            continue;
        }
        let view = coroutine.view();
        let known = view.insts(block).rev().find_map(|inst| match calls_intrinsic(view, inst, "coro.suspend") {
            true => Some(false),
            false => is_normal_end(view, inst).then_some(true),
        });
        let predecessors = Vec::from_iter(view.predecessors(block));
        let value = match known.or(predecessors.is_empty().then_some(true)) {
            Some(is_in_ramp) => Value::from(coroutine.int(Type::I1, is_in_ramp.into())),
            None => {
                let phi = coroutine.add_phi(block, Type::I1)?;
                worklist.extend(&predecessors);
                phis.push((phi, predecessors));
                phi.into()
            }
        };
        values.insert(block, value);
    }
    for (phi, predecessors) in phis {
        predecessors.into_iter().try_for_each(|from| coroutine.add_incoming(phi, values[&from], from))?;
    }
    Ok(values[&block])
}
