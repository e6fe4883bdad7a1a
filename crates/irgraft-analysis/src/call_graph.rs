//! The call graph and its strongly connected components.

use irgraft_ir::{Function, Global, GlobalKind, Module};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

/// The direct calls between a module's functions, declared ones and intrinsics included.
///
/// A call through a constant cast or an alias counts as a call to the underlying function. The graph is a snapshot
/// that does not borrow the module, and its iteration orders do not depend on the thread count.
///
/// ```
/// # use irgraft::prelude::*;
/// let module = irgraft::parse(
///     "define void @ping() { call void @pong()  ret void }
///      define void @pong() { call void @ping()  ret void }",
/// )?;
/// let graph = irgraft::analysis::CallGraph::new(&module);
/// assert_eq!(graph.cycles().map(<[_]>::len).collect::<Vec<_>>(), [2]);
/// # Ok::<(), PassError>(())
/// ```
#[derive(Clone, Debug)]
pub struct CallGraph {
    /// Indexed by global.
    nodes: Vec<Node>,
    /// The functions, with the members of each component contiguous.
    order: Vec<Global>,
    /// The start of each component in `order`, followed by the end of the last.
    starts: Vec<usize>,
}

#[derive(Clone, Debug, Default)]
struct Node {
    callees: Vec<CallEdge>,
    callers: Vec<CallEdge>,
    indirect_calls: usize,
    is_recursive: bool,
}

/// The calls from one function to another, as seen from either end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CallEdge {
    /// The function at the other end.
    pub function: Global,
    /// The number of call sites.
    pub calls: usize,
}

impl CallGraph {
    /// Computes the call graph of `module`.
    pub fn new(module: &Module) -> Self {
        let definitions: Vec<_> = module.functions().collect();
        let targets = call_targets(module);
        let outgoing: Vec<_> = definitions.par_iter().map(|&function| collect_calls(function, &targets)).collect();
        let mut nodes = vec![Node::default(); module.global_count()];
        for (caller, (callees, indirect_calls)) in definitions.iter().map(|function| function.id()).zip(outgoing) {
            for &edge in &callees {
                nodes[edge.function.index()].callers.push(CallEdge { function: caller, ..edge });
            }
            let node = &mut nodes[caller.index()];
            node.is_recursive = callees.iter().any(|edge| edge.function == caller);
            (node.callees, node.indirect_calls) = (callees, indirect_calls);
        }
        let mut graph = Self { nodes, order: Vec::new(), starts: vec![0] };
        graph.find_components(module.globals().filter(|&global| module.global(global).as_function().is_some()));
        graph
    }

    /// Returns the functions that `function` calls directly, ordered by first call site.
    pub fn callees(&self, function: Global) -> &[CallEdge] {
        self.nodes.get(function.index()).map_or(&[], |node| &node.callees)
    }

    /// Returns the functions that call `function` directly, in module order.
    pub fn callers(&self, function: Global) -> &[CallEdge] {
        self.nodes.get(function.index()).map_or(&[], |node| &node.callers)
    }

    /// Returns the number of calls in `function` through a pointer or an ifunc. Inline assembly does not count.
    pub fn indirect_calls(&self, function: Global) -> usize {
        self.nodes.get(function.index()).map_or(0, |node| node.indirect_calls)
    }

    /// Returns whether `function` is reachable from itself through direct calls.
    pub fn is_recursive(&self, function: Global) -> bool {
        self.nodes.get(function.index()).is_some_and(|node| node.is_recursive)
    }

    /// Returns the strongly connected components, callees before callers. Every function is in exactly one.
    pub fn components(&self) -> impl DoubleEndedIterator<Item = &[Global]> + ExactSizeIterator + Clone {
        self.starts.windows(2).map(|run| &self.order[run[0]..run[1]])
    }

    /// Returns the [components](Self::components) that are recursive.
    pub fn cycles(&self) -> impl DoubleEndedIterator<Item = &[Global]> + Clone {
        self.components().filter(|component| self.is_recursive(component[0]))
    }

    /// Runs Tarjan's algorithm. A function's number is its index on the stack of functions with no component yet.
    fn find_components(&mut self, functions: impl Iterator<Item = Global>) {
        const ASSIGNED: usize = usize::MAX;
        struct Visit {
            function: Global,
            number: usize,
            next_callee: usize,
            low_link: usize,
        }
        let mut numbers = vec![None; self.nodes.len()];
        let (mut open, mut path) = (Vec::new(), Vec::<Visit>::new());
        for root in functions {
            let mut next = Some(root);
            loop {
                let reached = match next.map(|function| (function, numbers[function.index()])) {
                    Some((_, Some(number))) => number,
                    Some((function, None)) => {
                        let number = *numbers[function.index()].insert(open.len());
                        open.push(function);
                        path.push(Visit { function, number, next_callee: 0, low_link: number });
                        number
                    }
                    None => {
                        let Some(Visit { number, low_link, .. }) = path.pop() else { break };
                        if low_link == number {
                            for member in &open[number..] {
                                numbers[member.index()] = Some(ASSIGNED);
                                self.nodes[member.index()].is_recursive |= open.len() - number > 1;
                            }
                            self.order.extend(open.drain(number..));
                            self.starts.push(self.order.len());
                        }
                        low_link
                    }
                };
                let Some(visit) = path.last_mut() else { break };
                next = self.callees(visit.function).get(visit.next_callee).map(|edge| edge.function);
                (visit.low_link, visit.next_callee) = (visit.low_link.min(reached), visit.next_callee + 1);
            }
        }
    }
}

/// Returns, indexed by global, the function that a call to that global executes.
fn call_targets(module: &Module) -> Vec<Option<Global>> {
    let (mut targets, mut seen) = (vec![None; module.global_count()], vec![false; module.global_count()]);
    let mut chain = Vec::new();
    for global in module.globals() {
        let mut at = Some(global);
        while let Some(link) = at.filter(|link| !std::mem::replace(&mut seen[link.index()], true)) {
            chain.push(link);
            match module.global(link).kind {
                GlobalKind::Alias(aliasee) => at = module.strip_const_casts(aliasee).as_global(),
                GlobalKind::Function(_) => targets[link.index()] = Some(link),
                GlobalKind::Variable(_) | GlobalKind::IFunc(_) => {}
            }
        }
        let target = at.and_then(|end| targets[end.index()]);
        chain.drain(..).for_each(|link| targets[link.index()] = target);
    }
    targets
}

/// Returns the direct call edges of `function`, and its number of indirect calls.
fn collect_calls(function: Function<'_>, targets: &[Option<Global>]) -> (Vec<CallEdge>, usize) {
    let (mut edges, mut indices, mut indirect) = (Vec::new(), FxHashMap::default(), 0);
    for call in function.all_insts().filter_map(|inst| function.as_call(inst)) {
        if let Some(callee) = call.target.and_then(|target| targets[target.index()]) {
            let index = *indices.entry(callee).or_insert_with(|| {
                edges.push(CallEdge { function: callee, calls: 0 });
                edges.len() - 1
            });
            edges[index].calls += 1;
        } else {
            indirect += usize::from(function.called_assembly(&call).is_none());
        }
    }
    (edges, indirect)
}
