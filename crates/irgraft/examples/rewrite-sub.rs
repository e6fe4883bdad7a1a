//! Rewrites each `a - b` as `a + ~b + 1`, in all functions at once.
//!
//! `cargo run --example rewrite-sub -- app.ll out.ll`

use irgraft::prelude::*;

fn rewrite(function: &mut Editor) -> Result<(), EditError> {
    for inst in function.all_insts() {
        if let InstKind::Binary { opcode: Opcode::Sub, left, right } = function.kind(inst) {
            let mut build = function.before(inst)?;
            let flipped = build.not(right)?;
            let sum = build.add(left, flipped)?;
            let difference = build.add(sum, 1)?;
            function.replace(inst, difference)?;
        }
    }
    Ok(())
}

fn main() -> Result<(), PassError> {
    let [_, input, output] = &Vec::from_iter(std::env::args_os())[..] else { Err("usage: rewrite-sub INPUT OUTPUT")? };
    let mut module = irgraft::read(input)?;
    module.edit_functions(rewrite)?;
    Ok(irgraft::write(&module, output)?)
}
