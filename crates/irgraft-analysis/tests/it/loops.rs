//! Natural loops against their definition, on random graphs.

use std::collections::HashSet;

use irgraft_analysis::Loops;
use irgraft_ir::{Block, Function};

/// A module of functions with random control flow.
pub fn random_functions() -> String {
    let mut random = fastrand::Rng::with_seed(1);
    let mut text = String::new();
    for function in 0..300 {
        let (count, min_successors) = (random.usize(2..14), random.usize(0..2));
        text += &format!("define void @f{function}(ptr %p) {{\n");
        for block in 0..count {
            let targets: Vec<_> =
                (0..random.usize(min_successors..4)).map(|_| format!("label %b{}", random.usize(1..count))).collect();
            text += &format!("b{block}: indirectbr ptr %p, [{}]\n", targets.join(", "));
        }
        text += "}\n";
    }
    text
}

/// Returns `header` and the blocks that reach one of its latches without passing through it, if it has a latch.
fn natural_loop(function: Function<'_>, header: Block) -> Option<HashSet<Block>> {
    let tree = function.dominators();
    let sources = |block| function.predecessors(block).filter(|&source| tree.contains(source));
    let mut worklist: Vec<_> = sources(header).filter(|&source| tree.dominates(header, source)).collect();
    let mut blocks = (!worklist.is_empty()).then(|| HashSet::from([header]))?;
    while let Some(block) = worklist.pop() {
        if blocks.insert(block) {
            worklist.extend(sources(block));
        }
    }
    Some(blocks)
}

#[test]
fn loops_match_reference_implementation() {
    let (module, mut deepest) = (crate::read(&random_functions()), 0);
    for function in module.functions() {
        let loops = Loops::new(function, &function.dominators());
        for block in function.blocks() {
            let found = loops.iter().find(|found| found.header() == block);
            assert_eq!(found.map(|found| found.blocks().iter().copied().collect()), natural_loop(function, block));
            let enclosing: Vec<_> = loops.iter().filter(|found| found.blocks().contains(&block)).collect();
            assert!(
                std::iter::successors(loops.innermost_loop(block), |inner| inner.parent())
                    .eq(enclosing.iter().copied().rev())
            );
            assert!(loops.iter().all(|found| found.contains(block) == enclosing.contains(&found)));
            assert_eq!(loops.depth(block) as usize, enclosing.len());
            deepest = deepest.max(enclosing.len());
        }
        assert_eq!(
            loops.outermost().count() + loops.iter().flat_map(|found| found.children()).count(),
            loops.iter().len()
        );
    }
    assert!(deepest >= 3);
}
