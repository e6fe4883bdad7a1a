//! Duplicates the body of each block, and lets an integer parameter pick which copy runs.
//!
//! ```text
//! block: phis, body, branch   =>   block: phis, test  ->  body or copy  ->  tail: new phis, branch
//! ```
//!
//! `cargo run --example duplicate-block -- app.ll out.ll`

use irgraft::prelude::*;

/// Whether `inst` means the same in one of two copies of its block.
fn may_be_copied(function: &Editor, inst: Inst) -> bool {
    !(function.opcode(inst).is_exception_pad()
        || function.opcode(inst) == Opcode::Alloca
        || function.type_of(inst) == Type::TOKEN
        || function.flags(inst).contains(Flags::MUSTTAIL)
        || function.is_call_with(inst, AttrKind::NoDuplicate)
        || function.is_call_with(inst, AttrKind::Convergent))
}

fn duplicate(function: &mut Editor) -> Result<(), EditError> {
    let selector = function.params().find(|&param| function.int_bits(function.type_of(param)).is_some());
    let is_special = function.has_attribute(AttrKind::Naked) || function.has_attribute(AttrKind::PresplitCoroutine);
    let (Some(selector), false) = (selector, is_special) else { return Ok(()) };
    for block in function.blocks() {
        let (Some(first), Some(last)) = (function.first_non_phi(block), function.terminator(block)) else { continue };
        if first == last || !function.insts(block).all(|inst| may_be_copied(function, inst)) {
            continue;
        }
        let (body, tail) = (function.split_block(first)?, function.split_block(last)?);
        let mut copies = ValueMap::new();
        let copy = function.clone_block(body, &mut copies)?;
        let mut build = function.replace_terminator(block)?;
        // The caller may have passed `undef`, on which nothing may branch.
        let frozen = build.freeze(selector)?;
        let is_zero = build.compare(IntPredicate::Eq, frozen, 0)?;
        build.cond_br(is_zero, body, copy)?;

        for inst in function.insts(body) {
            if function.users(inst).any(|user| function.block_of(user) != Some(body)) {
                let phi = function.add_phi(tail, function.type_of(inst))?;
                function.replace_uses_if(inst, phi, |function, used| function.block_of(used.user) != Some(body))?;
                function.add_incoming(phi, inst, body)?;
                function.add_incoming(phi, copies.get(inst), copy)?;
            }
        }
    }
    Ok(())
}

fn main() -> Result<(), PassError> {
    let [_, input, output] = &Vec::from_iter(std::env::args_os())[..] else {
        Err("usage: duplicate-block INPUT OUTPUT")?
    };
    let mut module = irgraft::read(input)?;
    module.edit_functions(duplicate)?;
    Ok(irgraft::write(&module, output)?)
}
