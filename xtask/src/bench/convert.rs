//! `irgraft convert --to` beside `opt` copying the same bitcode.

use anyhow::Result;

use super::{Summary, is_large, print_header};
use crate::Config;
use crate::corpus::Sample;
use crate::process::{command, compare};

pub fn run(config: &Config, samples: &[Sample], summary: &mut Summary) -> Result<()> {
    print_header(&["converting", "opt, ms", "to 18, ms", "speedup", "to 14, ms", "speedup"]);
    for sample in samples {
        if !is_large(sample.megabytes("ll")?) {
            continue;
        }
        let (input, out) = (sample.file("bc"), config.scratch.path().join("out.bc"));
        let convert = |version| command!(&config.irgraft, "convert", "-q", &input, "--to", version, "-o", &out);
        let commands = [command!("opt-22", &input, "-o", &out), convert("18"), convert("14")];
        let costs = compare(config.runs, commands, || drop(std::fs::remove_file(&out)))?;
        let [opt, to_18, to_14] = costs.map(|cost| cost.seconds * 1e3);
        println!("| {} | {opt:.0} | {to_18:.0} | {:.1} | {to_14:.0} | {:.1} |", sample.name, opt / to_18, opt / to_14);
        summary.add("`convert --to 18`: speedup over opt", opt / to_18);
        summary.add("`convert --to 14`: speedup over opt", opt / to_14);
    }
    Ok(())
}
