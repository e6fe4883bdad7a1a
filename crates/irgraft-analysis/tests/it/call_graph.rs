//! The call graph.

use irgraft_analysis::CallGraph;
use irgraft_ir::{Global, Module};

fn names(module: &Module, functions: impl IntoIterator<Item = Global>) -> String {
    let mut names: Vec<_> = functions.into_iter().map(|function| module.global_name(function).to_string()).collect();
    names.sort();
    names.join(" ")
}

#[test]
fn calls_are_counted_and_cycles_found() {
    let module = crate::read(
        r#"@other_name = alias void (), ptr @even
        declare void @leaf()
        define void @main(ptr %p) {
          call void @even()  call void @again()  call void @even()  call void %p()  call void asm "", ""()
          ret void
        }
        define void @even() { call void @odd()  ret void }
        define void @odd() { call void @other_name()  call void @leaf()  ret void }
        define void @again() { call void @again()  call void @leaf()  ret void }"#,
    );
    let (graph, id) = (CallGraph::new(&module), |name| module.find_global(name).unwrap());
    let calls: Vec<_> = graph.callees(id("main")).iter().map(|edge| (edge.function, edge.calls)).collect();
    assert_eq!(calls, [(id("even"), 2), (id("again"), 1)]);
    assert_eq!(graph.indirect_calls(id("main")), 1);
    assert_eq!(names(&module, graph.callers(id("even")).iter().map(|edge| edge.function)), "main odd");
    let format_names = |component: &[Global]| names(&module, component.iter().copied());
    assert_eq!(graph.components().map(format_names).collect::<Vec<_>>(), ["leaf", "even odd", "again", "main"]);
    assert_eq!(graph.cycles().map(format_names).collect::<Vec<_>>(), ["even odd", "again"]);
}

/// Builds a module in which function `i` calls the functions listed in `graph[i]`.
fn build_module(graph: &[Vec<usize>]) -> Module {
    let calls =
        |callees: &[usize]| callees.iter().map(|callee| format!("call void @f{callee}()\n")).collect::<String>();
    let function =
        |(number, callees): (usize, &Vec<_>)| format!("define void @f{number}() {{\n{}ret void\n}}\n", calls(callees));
    crate::read(&graph.iter().enumerate().map(function).collect::<String>())
}

#[test]
fn components_are_the_functions_that_reach_each_other() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..100 {
        let count = random.usize(1..10);
        let edges: Vec<Vec<_>> =
            (0..count).map(|_| (0..random.usize(..3)).map(|_| random.usize(..count)).collect()).collect();
        let mut reached = edges.clone();
        for (via, from) in (0..count).flat_map(|via| (0..count).map(move |from| (via, from))) {
            if reached[from].contains(&via) {
                reached[from] =
                    (0..count).filter(|to| reached[from].contains(to) || reached[via].contains(to)).collect();
            }
        }
        let module = build_module(&edges);
        let (graph, ids) = (CallGraph::new(&module), module.definitions());
        let rank = |number: usize| graph.components().position(|component| component.contains(&ids[number])).unwrap();
        for (from, to) in (0..count).flat_map(|from| (0..count).map(move |to| (from, to))) {
            let (forth, back) = (reached[from].contains(&to), reached[to].contains(&from));
            assert_eq!(rank(from) == rank(to), from == to || forth && back);
            assert!(!forth || rank(to) <= rank(from));
            assert_eq!(graph.is_recursive(ids[from]), reached[from].contains(&from));
        }
    }
}

#[test]
fn long_cycle_does_not_overflow_stack() {
    const LEN: usize = 20_000;
    let graph = CallGraph::new(&build_module(&(0..LEN).map(|number| vec![(number + 1) % LEN]).collect::<Vec<_>>()));
    assert_eq!(graph.cycles().map(<[_]>::len).collect::<Vec<_>>(), [LEN]);
}

/// Appends each path that continues `path` to `target` without repeating a function.
fn enumerate_paths(edges: &[Vec<usize>], path: &mut Vec<usize>, target: usize, paths: &mut Vec<Vec<usize>>) {
    for callee in std::collections::BTreeSet::from_iter(edges[path[path.len() - 1]].iter().copied()) {
        if callee == target {
            paths.push([&path[..], &[callee]].concat());
        } else if !path.contains(&callee) {
            path.push(callee);
            enumerate_paths(edges, path, target, paths);
            path.pop();
        }
    }
}

#[test]
fn paths_match_exhaustive_search_shortest_first() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..100 {
        let count = random.usize(1..7);
        let edges: Vec<Vec<_>> =
            (0..count).map(|_| (0..random.usize(..5)).map(|_| random.usize(..count)).collect()).collect();
        let (module, target, mut expected) = (build_module(&edges), random.usize(..count), Vec::new());
        let (graph, ids, source_count) = (CallGraph::new(&module), module.definitions(), count.min(2));
        (0..source_count).for_each(|source| enumerate_paths(&edges, &mut vec![source], target, &mut expected));
        let number = |function: &Global| ids.iter().position(|id| id == function).unwrap();
        let mut actual = Vec::from_iter(
            graph.find_paths(&ids[..source_count], &[ids[target]]).map(|path| Vec::from_iter(path.iter().map(number))),
        );
        assert!(actual.is_sorted_by_key(Vec::len));
        actual.sort();
        expected.sort();
        assert_eq!(actual, expected, "{edges:?}");
    }
}
