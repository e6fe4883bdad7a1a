//! Inlines every call to a small internal function, and erases the functions that are then unused.
//!
//! `cargo run --example inline-small -- app.ll out.ll`

use irgraft::ir::GlobalUse;
use irgraft::prelude::*;

const MAX_INST_COUNT: usize = 50;

fn is_small_and_internal(function: Function<'_>) -> bool {
    function.data().linkage.is_local() && function.all_insts().nth(MAX_INST_COUNT).is_none()
}

fn main() -> Result<(), PassError> {
    let [_, input, output] = &Vec::from_iter(std::env::args_os())[..] else { Err("usage: inline-small INPUT OUTPUT")? };
    let (mut module, mut inlined_count) = (irgraft::read(input)?, 0);
    let callees: Vec<_> =
        module.functions().filter(|&function| is_small_and_internal(function)).map(Function::id).collect();
    for callee in callees {
        for used in module.uses_of_global(callee) {
            let GlobalUse::Operand(caller, used) = used else { continue };
            // This fails for a use that is not a call, and for a call that cannot be inlined safely.
            if caller != callee && module.check_inlinable(caller, used.user) == Ok(callee) {
                module.inline_call(caller, used.user)?;
                inlined_count += 1;
            }
        }
        if module.global(callee).comdat.is_none() && module.uses_of_global(callee).is_empty() {
            module.erase_global(callee)?;
        }
    }
    println!("inlined {inlined_count} calls");
    Ok(irgraft::write(&module, output)?)
}
