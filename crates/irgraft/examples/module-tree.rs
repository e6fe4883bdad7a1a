//! Prints a module as a tree of functions, blocks and opcodes.
//!
//! `cargo run --example module-tree -- app.ll`

use irgraft::prelude::*;

fn main() -> Result<(), PassError> {
    let module = irgraft::read(std::env::args_os().nth(1).ok_or("usage: module-tree INPUT")?)?;
    for function in module.functions() {
        println!("function {}", function.name());
        for (position, block) in function.blocks().enumerate() {
            println!("  block {position}");
            for inst in function.insts(block) {
                println!("    {}", function.opcode(inst));
            }
        }
    }
    Ok(())
}
