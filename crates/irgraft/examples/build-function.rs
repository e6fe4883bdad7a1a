//! Builds Euclid's algorithm from nothing, prints it, and runs `gcd(1071, 462)` with LLVM's interpreter.
//!
//! `cargo run --example build-function -- lli`

use std::process::{Command, Stdio};

use irgraft::prelude::*;

fn add_gcd(module: &mut Module) -> Result<Global, EditError> {
    let mut gcd = module.add_function("gcd", module.function_type(Type::I32, &[Type::I32; 2]))?;
    let (entry, [test, step, done]) = (gcd.entry(), ["test", "step", "done"].map(|name| gcd.add_block(name)));
    let (a, b) = (gcd.add_phi(test, Type::I32)?, gcd.add_phi(test, Type::I32)?);
    gcd.at_entry().br(test)?;

    let mut build = gcd.at_end(test)?;
    let is_done = build.compare(IntPredicate::Eq, b, 0)?;
    build.cond_br(is_done, done, step)?;

    let mut build = gcd.at_end(step)?;
    let rest = build.urem(a, b)?;
    build.br(test)?;

    gcd.at_end(done)?.ret(a)?;
    for (param, (phi, next)) in gcd.params().zip([(a, b), (b, rest)]) {
        gcd.add_incoming(phi, param, entry)?;
        gcd.add_incoming(phi, next, step)?;
    }
    Ok(gcd.id())
}

fn main() -> Result<(), PassError> {
    let mut module = Module::default();
    let gcd = add_gcd(&mut module)?;
    let mut main = module.add_function("main", module.function_type(Type::I32, &[]))?;
    let result = main.at_entry().call(gcd, (1071, 462))?;
    main.at_end(main.entry())?.ret(result)?;
    irgraft::verify(&module)?;
    println!("{}", module.display(..));

    let lli = std::env::args_os().nth(1).ok_or("usage: build-function LLI")?;
    let mut lli = Command::new(lli).stdin(Stdio::piped()).spawn()?;
    Format::Text.write(&module, &mut lli.stdin.take().ok_or("no pipe")?, "<lli>")?;
    println!("gcd(1071, 462) = {}", lli.wait()?.code().ok_or("the program was killed")?);
    Ok(())
}
