//! The CPU time to compile Lua, one file at a time, through `irgraft cc` beside plain clang.

use anyhow::Result;

use super::{Summary, print_header};
use crate::process::{command, compare};
use crate::{Config, corpus};

pub fn run(config: &Config, summary: &mut Summary) -> Result<()> {
    let (sources, out) = (corpus::find_lua_sources()?, config.scratch.path().join("out.o"));
    print_header(&["compiling Lua", "clang, CPU s", "`cc -p count-calls`, CPU s", "overhead"]);
    for level in ["-O0", "-O2"] {
        let (mut clang, mut irgraft) = (0.0, 0.0);
        for source in &sources {
            let mut commands = [
                command!("clang-22"),
                command!(&config.irgraft, "cc", "-q", "--clang", "clang-22", "-p", "count-calls", "--"),
            ];
            commands
                .iter_mut()
                .for_each(|command| _ = command.args(["-w", "-c", level]).arg(source).arg("-o").arg(&out));
            // The sum over the files averages out the noise, so each is compiled once.
            let [plain, instrumented] = compare(1, commands, || ())?;
            (clang, irgraft) = (clang + plain.cpu_seconds, irgraft + instrumented.cpu_seconds);
        }
        println!("| {level} | {clang:.2} | {irgraft:.2} | {:+.0}% |", (irgraft / clang - 1.0) * 100.0);
        summary.add("`cc -p count-calls`: CPU time over clang's", irgraft / clang);
    }
    Ok(())
}
