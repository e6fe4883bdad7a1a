//! Enumerating the paths of a call graph, shortest first, by Yen's algorithm.

use std::collections::{BTreeMap, VecDeque};

use irgraft_ir::Global;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::CallGraph;

/// The shortest of the paths that start with `path[..prefix_len]` and do not continue with an `excluded` function.
struct Candidate {
    path: Vec<Global>,
    prefix_len: usize,
    excluded: Vec<Global>,
}

struct PathSearch<'a> {
    graph: &'a CallGraph,
    sources: &'a [Global],
    targets: FxHashSet<Global>,
    /// Keyed by length, then by order of discovery. Together they cover every path that has not been returned.
    candidates: BTreeMap<(usize, usize), Candidate>,
    discovered_count: usize,
}

impl PathSearch<'_> {
    /// Searches breadth-first for a candidate with the given `prefix` and `excluded` functions, and adds it.
    fn add_candidate(&mut self, prefix: &[Global], excluded: Vec<Global>) {
        let mut worklist: VecDeque<_> = match prefix.last() {
            Some(&last) => [last].into(),
            None => self.sources.iter().copied().filter(|source| !excluded.contains(source)).collect(),
        };
        let mut callers: FxHashMap<_, Option<Global>> =
            prefix.iter().chain(&worklist).map(|&function| (function, None)).collect();
        while let Some(caller) = worklist.pop_front() {
            let callees = self.graph.callees(caller).iter().map(|edge| edge.function);
            for callee in callees.filter(|callee| prefix.last() != Some(&caller) || !excluded.contains(callee)) {
                if self.targets.contains(&callee) {
                    let mut path = Vec::from_iter(
                        [callee].into_iter().chain(std::iter::successors(Some(caller), |function| callers[function])),
                    );
                    path.extend(prefix.iter().rev().skip(1));
                    path.reverse();
                    self.discovered_count += 1;
                    let key = (path.len(), self.discovered_count);
                    self.candidates.insert(key, Candidate { path, prefix_len: prefix.len(), excluded });
                    return;
                }
                callers.entry(callee).or_insert_with(|| {
                    worklist.push_back(callee);
                    Some(caller)
                });
            }
        }
    }
}

impl Iterator for PathSearch<'_> {
    type Item = Vec<Global>;

    fn next(&mut self) -> Option<Vec<Global>> {
        let Candidate { path, prefix_len, mut excluded } = self.candidates.pop_first()?.1;
        for len in prefix_len..path.len() {
            excluded.push(path[len]);
            self.add_candidate(&path[..len], std::mem::take(&mut excluded));
        }
        Some(path)
    }
}

impl CallGraph {
    /// Iterates over the chains of direct calls from one of `sources` to one of `targets`, shortest first.
    ///
    /// A path has at least one call, ends at the first target that it calls, and repeats no function, except that it
    /// may end where it starts. There may be exponentially many; each costs a search of the graph for each of its calls.
    ///
    /// ```
    /// let module = irgraft::parse(
    ///     "declare void @c()
    ///      define void @b() { call void @c()  ret void }
    ///      define void @a() { call void @b()  call void @c()  ret void }",
    /// )?;
    /// let [a, b, c] = ["a", "b", "c"].map(|name| module.find_global(name).unwrap());
    /// let graph = irgraft::analysis::CallGraph::new(&module);
    /// assert_eq!(graph.find_paths(&[a], &[c]).collect::<Vec<_>>(), [vec![a, c], vec![a, b, c]]);
    /// # Ok::<(), irgraft::Error>(())
    /// ```
    pub fn find_paths<'a>(
        &'a self,
        sources: &'a [Global],
        targets: &[Global],
    ) -> impl Iterator<Item = Vec<Global>> + use<'a> {
        let targets = targets.iter().copied().collect();
        let mut search = PathSearch { graph: self, sources, targets, candidates: BTreeMap::new(), discovered_count: 0 };
        search.add_candidate(&[], Vec::new());
        search
    }
}
