//! Has each function print its name and how many parameters it has.
//!
//! `cargo run --example inject-call -- app.ll out.ll`

use irgraft::prelude::*;

fn main() -> Result<(), PassError> {
    let [_, input, output] = &Vec::from_iter(std::env::args_os())[..] else { Err("usage: inject-call INPUT OUTPUT")? };
    let mut module = irgraft::read(input)?;
    let printf = module.declare("printf", "i32 (ptr, ...)")?;
    let format = module.c_string("%s takes %d\n");
    let functions = module.definitions();
    for &id in &functions {
        let mut function = module.edit(id)?;
        // A naked function has no frame to make a call from.
        if !function.has_attribute(AttrKind::Naked) {
            let args = (format, function.name_as_c_string(), function.params().len());
            function.at_entry().call(printf, args)?;
        }
    }
    irgraft::passes::drop_stale_attributes(&mut module, &functions)?;
    Ok(irgraft::write(&module, output)?)
}
