//! Propagation of a property from functions to their callers.

use irgraft_analysis::CallGraph;
use irgraft_ir::Global;
use rustc_hash::FxHashSet;

/// Returns `roots` and their transitive callers, following only the edges that `propagates(callee, caller)` accepts.
pub fn close_over_callers(
    graph: &CallGraph,
    roots: impl IntoIterator<Item = Global>,
    propagates: impl Fn(Global, Global) -> bool,
) -> FxHashSet<Global> {
    let mut worklist = Vec::from_iter(roots);
    let mut closure = FxHashSet::from_iter(worklist.iter().copied());
    while let Some(callee) = worklist.pop() {
        let callers = graph.callers(callee).iter().map(|edge| edge.function);
        worklist.extend(callers.filter(|&caller| propagates(callee, caller) && closure.insert(caller)));
    }
    closure
}
