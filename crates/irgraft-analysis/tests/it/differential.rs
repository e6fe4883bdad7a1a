//! Dominators, post-dominators and loops against what `opt-22` prints.
//!
//! `IRGRAFT_MODULES` may list `.ll` files to compare in place of the usual ones, separated as in `PATH`.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::process::Command;

use irgraft_analysis::{Loops, verify};
use irgraft_ir::{Block, DominatorTree, Function};
use irgraft_test_support::{repository_path, run_command};

const PROGRAMS: [&str; 5] =
    ["asm_goto.c", "computed_goto.c", "cxx_coroutines.cpp", "cxx_exceptions.cpp", "cxx_templates_comdat.cpp"];

/// A tree as each block with its parent, or loops as each one's depth and marked blocks.
type Facts = BTreeSet<String>;

fn block_names(function: Function<'_>) -> HashMap<Block, String> {
    function.blocks().map(|block| (block, function.describe(block))).collect()
}

fn our_tree(tree: &DominatorTree, names: &HashMap<Block, String>) -> Facts {
    tree.preorder()
        .map(|block| format!("{} under {}", names[&block], tree.parent(block).map_or("", |up| &names[&up])))
        .collect()
}

fn their_tree(printed: &str) -> Facts {
    let (mut path, mut facts) = (vec![""], Facts::new());
    for (depth, rest) in printed.lines().filter_map(|line| line.trim_start().strip_prefix('[')?.split_once("] ")) {
        let name = Some(rest.rsplit_once(" {").unwrap().0).filter(|name| name.starts_with('%'));
        path.truncate(depth.parse().unwrap());
        facts.extend(name.map(|name| format!("{name} under {}", path.last().unwrap())));
        path.push(name.unwrap_or_default());
    }
    facts
}

fn loop_fact(depth: &str, blocks: impl Iterator<Item = String>) -> String {
    format!("{depth}: {:?}", blocks.collect::<BTreeSet<_>>())
}

fn our_loops(function: Function<'_>, names: &HashMap<Block, String>) -> Facts {
    let loops = Loops::new(function, &function.dominators());
    let facts = loops.iter().map(|found| {
        let mut marked: HashMap<_, _> = found.blocks().iter().map(|block| (*block, names[block].clone())).collect();
        let marks = [(found.header(), "<header>")].into_iter();
        let marks = marks.chain(found.latches(function).map(|block| (block, "<latch>")));
        for (block, mark) in marks.chain(found.exiting_blocks(function).map(|block| (block, "<exiting>"))) {
            marked.get_mut(&block).unwrap().push_str(mark);
        }
        loop_fact(&found.depth().to_string(), marked.into_values())
    });
    facts.collect()
}

fn their_loops(printed: &str) -> Facts {
    let loops = printed.lines().filter_map(|line| line.split_once("Loop at depth ")?.1.split_once(" containing: %"));
    loops.map(|(depth, blocks)| loop_fact(depth, blocks.split(",%").map(|block| format!("%{block}")))).collect()
}

/// Gives the number of functions compared.
fn compare(path: &Path) -> usize {
    // `opt` takes time for the whole module to print each block that has no name, and names none under `optnone`.
    let passes = "-passes=forceattrs,function(instnamer,print<domtree>,print<postdomtree>,print<loops>)";
    let options = ["-S", "-strip-debug", "-force-remove-attribute=optnone", passes];
    let output = run_command(Command::new("opt-22").args(options).arg(path)).success();
    let printed = format!("\n{}", output.stderr);
    let module = crate::read(&output.stdout);
    assert_eq!(verify(&module), []);
    let parts: Vec<_> = printed.split("\nDominatorTree for function").skip(1).collect();
    assert_eq!(parts.len(), module.functions().count());
    for (function, part) in module.functions().zip(&parts) {
        let (dominators, rest) = part.split_once("\nPostDominatorTree for function").unwrap();
        let (post_dominators, loops) = rest.split_once("\nLoop info for function").unwrap();
        let (names, name) = (block_names(function), function.name());
        assert_eq!(our_tree(&function.dominators(), &names), their_tree(dominators), "dominators of {name}");
        assert_eq!(
            our_tree(&function.post_dominators(), &names),
            their_tree(post_dominators),
            "post-dominators of {name}"
        );
        assert_eq!(our_loops(function, &names), their_loops(loops), "loops of {name}");
    }
    parts.len()
}

fn create_default_modules(directory: &Path) -> Vec<PathBuf> {
    let mut modules = vec![directory.join("random.ll")];
    std::fs::write(&modules[0], crate::loops::random_functions()).unwrap();
    for program in PROGRAMS {
        let source = repository_path("tests/programs").join(program);
        let module = directory.join(program).with_extension("ll");
        let mut clang = Command::new("clang-22");
        clang.args(["-O2", "-g", "-S", "-emit-llvm"]).args(program.ends_with(".cpp").then_some("-std=c++20"));
        run_command(clang.arg(source).arg("-o").arg(&module)).success();
        modules.push(module);
    }
    modules
}

#[test]
#[ignore = "needs LLVM"]
fn analyses_agree_with_opt() {
    let directory = tempfile::tempdir().unwrap();
    let given = std::env::var_os("IRGRAFT_MODULES").map(|paths| std::env::split_paths(&paths).collect());
    for path in given.unwrap_or_else(|| create_default_modules(directory.path())) {
        let functions = compare(&path);
        assert!(functions > 0);
        println!("{}: {functions} functions agree", path.display());
    }
}
