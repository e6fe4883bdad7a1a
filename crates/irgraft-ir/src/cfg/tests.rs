//! The fast algorithms against their definitions, on random graphs.

use crate::raw::{self, BodyWriter};
use crate::{
    Block, DominatorTree, Function, FunctionData, GlobalData, GlobalKind, InstDescriptor, Module, Opcode, Type, Value,
};

/// Builds a module with one function whose blocks have the successors in `graph`.
fn build_module(graph: &[Vec<usize>]) -> Module {
    let mut module = Module::default();
    let signature = module.function_type(Type::VOID, &[Type::PTR]);
    let data = GlobalData::new(module.intern_string("f"), signature, GlobalKind::Function(FunctionData::default()));
    let id = raw::add_global(&mut module, data);

    let mut body = BodyWriter::default();
    body.begin(&module, &[Type::PTR]);
    let blocks: Vec<_> = graph.iter().map(|_| body.new_block()).collect();
    let address = Value::Param(body.function(&module, id).param(0).unwrap());
    for (&block, targets) in blocks.iter().zip(graph) {
        let operands: Vec<_> = [address].into_iter().chain(targets.iter().map(|&to| blocks[to].into())).collect();
        body.append_block(block);
        let branch = body.pack(InstDescriptor::new(Opcode::IndirectBr, Type::VOID));
        body.append(block, branch, &operands, None);
    }
    raw::set_body(&mut module, id, body.finish());
    module
}

fn for_random_functions(check: impl Fn(Function<'_>)) {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..1500 {
        let (count, fewest) = (random.usize(1..14), random.usize(0..2));
        let targets = |_| (0..random.usize(fewest..4)).map(|_| random.usize(..count)).collect();
        let graph: Vec<_> = (0..count).map(targets).collect();
        check(build_module(&graph).functions().next().unwrap());
    }
}

/// Returns the blocks reachable from `start` without passing through `avoided`.
fn reached(function: Function<'_>, start: Block, avoided: Option<Block>) -> Vec<Block> {
    let (mut found, mut worklist) = (Vec::new(), vec![start]);
    while let Some(block) = worklist.pop() {
        if Some(block) != avoided && !found.contains(&block) {
            found.push(block);
            worklist.extend(function.successors(block));
        }
    }
    found
}

fn check_tree(function: Function<'_>, tree: &DominatorTree, dominates: impl Fn(Block, Block) -> bool) {
    let frontiers = tree.frontiers(function);
    let members = || function.blocks().filter(|&block| tree.contains(block));
    assert_eq!(tree.preorder().len(), members().count());
    assert_eq!(tree.roots().count(), members().filter(|&block| tree.parent(block).is_none()).count());
    for above in members() {
        for below in members() {
            assert_eq!(tree.dominates(above, below), dominates(above, below));
            assert_eq!(tree.ancestors(below).any(|block| block == above), dominates(above, below));
            assert_eq!(tree.descendants(above).any(|block| block == below), dominates(above, below));
            assert_eq!(tree.children(above).any(|block| block == below), tree.parent(below) == Some(above));
            let common = tree.ancestors(below).find(|&block| dominates(block, above));
            assert_eq!(tree.common_dominator(above, below), common);

            let edge = |from, to| function.successors(from).any(|block| block == to);
            let comes_from = |from| if tree.is_post { edge(below, from) } else { edge(from, below) };
            let on_frontier = members().any(|from| comes_from(from) && dominates(above, from))
                && (above == below || !dominates(above, below));
            assert_eq!(frontiers.of(above).iter().filter(|&&block| block == below).count(), usize::from(on_frontier));
        }
    }
}

#[test]
fn dominators_meet_their_definition() {
    for_random_functions(|function| {
        let (tree, entry) = (function.dominators(), function.entry());
        assert!(function.blocks().all(|block| tree.contains(block) == reached(function, entry, None).contains(&block)));
        check_tree(function, &tree, |above, below| !reached(function, entry, Some(above)).contains(&below));
    });
}

#[test]
fn post_dominators_meet_their_definition() {
    for_random_functions(|function| {
        let tree = function.post_dominators();
        assert!(function.blocks().all(|block| tree.contains(block)));
        let has_no_way_out =
            |&root: &Block| reached(function, root, None).iter().all(|&to| reached(function, to, None).contains(&root));
        let exits: Vec<_> = tree.roots().filter(has_no_way_out).collect();
        check_tree(function, &tree, |above, below| {
            !reached(function, below, Some(above)).iter().any(|block| exits.contains(block))
        });
    });
}

#[test]
fn orders_are_those_of_a_recursive_search() {
    fn visit(function: Function<'_>, block: Block, before: &mut Vec<Block>, after: &mut Vec<Block>) {
        if !before.contains(&block) {
            before.push(block);
            function.successors(block).for_each(|next| visit(function, next, before, after));
            after.push(block);
        }
    }
    for_random_functions(|function| {
        let (mut before, mut after) = (Vec::new(), Vec::new());
        visit(function, function.entry(), &mut before, &mut after);
        assert!(function.depth_first().eq(before));
        assert!(function.post_order().eq(after.clone()));
        assert!(function.reverse_post_order().eq(after.into_iter().rev()));
    });
}

#[test]
fn deep_graph_does_not_overflow_the_stack() {
    const RUNGS: usize = 50_000;
    let mut graph: Vec<_> = (0..RUNGS).map(|rung| vec![rung + 1, rung.max(2) - 1]).collect();
    graph.push(Vec::new());
    let module = build_module(&graph);
    let function = module.functions().next().unwrap();
    let last = function.blocks().next_back().unwrap();
    assert_eq!(function.dominators().ancestors(last).count(), RUNGS + 1);
    assert_eq!(function.post_dominators().ancestors(function.entry()).count(), RUNGS + 1);
}
