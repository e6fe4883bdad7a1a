//! Adds a global that counts function entries on all threads, and a function that prints it as the program ends.
//!
//! `cargo run --example count-in-global -- app.ll out.ll`

use irgraft::ir::{Ordering, RmwOp};
use irgraft::prelude::*;

fn main() -> Result<(), PassError> {
    let [_, input, output] = &Vec::from_iter(std::env::args_os())[..] else {
        Err("usage: count-in-global INPUT OUTPUT")?
    };
    let mut module = irgraft::read(input)?;
    let counter = module.add_variable("entries", module.i64(0))?;
    module.global_mut(counter).linkage = Linkage::Internal;
    let one = module.i64(1);
    let functions = module.definitions();
    for &id in &functions {
        let mut function = module.edit(id)?;
        if !function.has_attribute(AttrKind::Naked) {
            function.at_entry().atomic_rmw(RmwOp::Add, counter, one, Ordering::Monotonic)?;
        }
    }
    irgraft::passes::drop_stale_attributes(&mut module, &functions)?;

    let printf = module.declare("printf", "i32 (ptr, ...)")?;
    let mut report = module.add_function("report_entries", module.function_type(Type::VOID, &[]))?;
    let mut build = report.at_entry();
    let args = (build.c_string("%llu entries\n"), build.load(Type::I64, counter)?);
    build.call(printf, args)?;
    build.ret_void()?;
    let report = report.id();
    module.global_mut(report).linkage = Linkage::Internal;
    module.add_destructor(report, 65535)?;
    Ok(irgraft::write(&module, output)?)
}
