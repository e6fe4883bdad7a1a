//! Counts how often each opcode occurs.
//!
//! `cargo run --example count-opcodes -- app.ll`

use std::collections::BTreeMap;

use irgraft::prelude::*;

fn main() -> Result<(), PassError> {
    let module = irgraft::read(std::env::args_os().nth(1).ok_or("usage: count-opcodes INPUT")?)?;
    let mut counts = BTreeMap::new();
    for function in module.functions() {
        for inst in function.all_insts() {
            *counts.entry(function.opcode(inst).spelling()).or_insert(0) += 1;
        }
    }
    counts.iter().for_each(|(opcode, count)| println!("{opcode} {count}"));
    Ok(())
}
