//! Random edits, after each of which the use lists must agree with a plain recount.

use std::collections::HashMap;

use fastrand::Rng;
use irgraft::prelude::*;

const START: &str = "
@g = global i32 0
define i32 @f(i32 %a, i32 %b) {
entry:
  %twice = add i32 %a, %a
  switch i32 %b, label %loop [ i32 1, label %loop  i32 2, label %exit ]
loop:
  %self = phi i32 [ %twice, %entry ], [ %twice, %entry ], [ %self, %loop ]
  %c = icmp eq i32 %self, ptrtoint (ptr @g to i32)
  store i32 %self, ptr @g
  br i1 %c, label %loop, label %exit
exit:
  ret i32 %twice
}";

fn recount(function: Function<'_>) {
    let mut expected: HashMap<Value, Vec<(usize, usize)>> =
        function.locals().map(|local| (local, Vec::new())).collect();
    expected.insert(function.find_global("g").unwrap().into(), Vec::new());
    for inst in function.all_insts() {
        for (number, operand) in function.operands(inst).enumerate() {
            assert!(function.contains(operand));
            if operand.as_block().is_none() || function.opcode(inst) != Opcode::Phi {
                expected.entry(operand).and_modify(|uses| uses.push((inst.index(), number)));
            }
        }
    }
    for (value, mut expected) in expected {
        let mut listed: Vec<_> = function.uses(value).map(|used| (used.user.index(), used.operand)).collect();
        listed.sort_unstable();
        expected.sort_unstable();
        assert_eq!(listed, expected, "the uses of {}", function.describe(value));
    }
    for block in function.blocks() {
        let edges = function.blocks().flat_map(|from| function.successors(from)).filter(|&to| to == block);
        assert_eq!(function.predecessors(block).count(), edges.count());
    }
}

/// Makes one edit, which may break dominance or be rejected, and returns its number if it was made.
fn random_edit(function: &mut Editor<'_>, random: &mut Rng) -> Option<usize> {
    let insts: Vec<_> = function.all_insts().collect();
    let blocks: Vec<_> = function.blocks().collect();
    let ints: Vec<_> = function.view().locals().filter(|&local| function.type_of(local) == Type::I32).collect();
    let with = |opcode, random: &mut Rng| {
        random.choice(insts.iter().copied().filter(|&inst| function.opcode(inst) == opcode).collect::<Vec<_>>())
    };
    let (phi, switch) = (with(Opcode::Phi, random), with(Opcode::Switch, random));
    let [inst, other] = [(); 2].map(|()| insts[random.usize(..insts.len())]);
    let [block, target] = [(); 2].map(|()| blocks[random.usize(..blocks.len())]);
    let [x, y] = [(); 2].map(|()| ints[random.usize(..ints.len())]);
    let (case, successor) = (function.i32(random.i32(0..6)), random.choice(function.successors(block)));
    let is_plain = !function.opcode(inst).is_terminator();
    let choice = random.usize(..EDITS);
    let done = match choice {
        0 => function.before(inst).and_then(|mut at| at.add(x, x)).is_ok(),
        1 => function.before(inst).and_then(|mut at| at.mul(x, y)).is_ok(),
        2 => function.set_operand(inst, random.usize(..3), x).is_ok(),
        3 => function.replace_all_uses_with(x, y).is_ok(),
        4 => function.replace_uses_if(x, y, |_, _| random.bool()).is_ok(),
        5 => is_plain && function.erase(inst).is_ok(),
        6 => function.replace(inst, x).is_ok(),
        7 => is_plain && function.move_before(inst, other).is_ok(),
        8 => function.add_phi(block, Type::I32).and_then(|phi| function.add_incoming(phi, phi, block)).is_ok(),
        9 => function.add_incoming(phi?, x, block).is_ok(),
        10 => function.remove_incoming(phi?, block).is_ok(),
        11 => function.add_case(switch?, case, target).is_ok(),
        12 => function.remove_case(switch?, case).is_ok(),
        13 => function.split_block(inst).is_ok(),
        14 => function.split_edge(block, successor?).is_ok(),
        15 => function.redirect_edge(block, successor?, target).is_ok(),
        16 => function.clone_block(block, &mut ValueMap::new()).is_ok(),
        17 => function.erase_blocks(&[block]).is_ok(),
        _ => function.before(other).and_then(|mut at| at.copy(inst)).is_ok(),
    };
    done.then_some(choice)
}

const EDITS: usize = 19;

#[test]
fn random_edits_preserve_use_lists() {
    let mut made = [0; EDITS];
    for seed in 0..60 {
        let (mut module, mut random) = (irgraft::parse(START).unwrap(), Rng::with_seed(seed));
        let mut function = crate::support::edit(&mut module, "f");
        // The lists are built on first request, so some runs edit for a while before asking.
        let unasked = random.usize(..3) * 5;
        for step in 0..80 {
            random_edit(&mut function, &mut random).into_iter().for_each(|edit| made[edit] += 1);
            if step >= unasked {
                recount(function.view());
            }
        }
    }
    assert!(made.iter().all(|&count| count >= 10), "some kind of edit was hardly tried: {made:?}");
}

#[test]
fn each_operand_is_a_use_of_its_own() {
    let module = irgraft::parse(START).unwrap();
    let function = module.functions().next().unwrap();
    let operands =
        |name| function.uses(function.find_local(name).unwrap()).map(|used| used.operand).collect::<Vec<_>>();
    assert_eq!(operands("a"), [0, 1]);
    assert_eq!(operands("self"), [4, 0, 0]);
}
