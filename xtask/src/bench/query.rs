//! Queries about one function of a bitcode file beside `llvm-extract`.

use anyhow::Result;

use super::{Summary, print_header};
use crate::Config;
use crate::corpus::Sample;
use crate::process::{command, compare};

/// The function to look up in the modules of each program.
const FUNCTIONS: [(&str, &str); 4] =
    [("lua", "luaV_execute"), ("sqlite", "sqlite3_step"), ("gtest", "main"), ("templates", "main")];

pub fn run(config: &Config, samples: &[Sample], summary: &mut Summary) -> Result<()> {
    print_header(&["one function", "MB", "llvm-extract, ms", "`extract`, ms", "`inspect cfg`, ms"]);
    for sample in samples {
        let Some(&(_, function)) = FUNCTIONS.iter().find(|(program, _)| sample.name.starts_with(program)) else {
            continue;
        };
        let (input, out) = (sample.file("bc"), config.scratch.path().join("out.bc"));
        let commands = [
            command!("llvm-extract-22", "--func", function, &input, "-o", &out),
            command!(&config.irgraft, "extract", "-q", &input, "--function", function, "-o", &out),
            command!(&config.irgraft, "inspect", "cfg", &input, "--function", function),
        ];
        let costs = compare(config.runs, commands, || drop(std::fs::remove_file(&out)))?;
        let [llvm, extract, inspect] = costs.map(|cost| cost.seconds * 1e3);
        println!("| {} | {:.1} | {llvm:.1} | {extract:.1} | {inspect:.1} |", sample.name, sample.megabytes("bc")?);
        summary.add("`extract` of one function: speedup over llvm-extract", llvm / extract);
        summary.add("`inspect cfg` of one function: speedup over llvm-extract", llvm / inspect);
    }
    Ok(())
}
