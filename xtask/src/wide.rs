//! Times every pass and view relative to reading the module's text.

use std::process::Stdio;

use anyhow::{Result, anyhow, ensure};
use irgraft::Input;
use irgraft::passes::Pipeline;

use crate::Config;
use crate::corpus::Sample;
use crate::operations::Times;
use crate::process::command;

pub const PASSES: [&str; 11] = [
    "announce",
    "announce<stream=stdout;format={demangled}>",
    "add-param",
    "add-param<no-globals>",
    "privatize-globals",
    "count-calls",
    "trace",
    "inject<call=hook;at=entry+exit;args=name>",
    "inject<call=hook;at=load+store;args=address+size>",
    "add-global<name=added>",
    "strip-padding",
];

const VIEWS: [&str; 9] = ["tree", "stats", "dominators", "cfg", "calls", "def-use", "layout", "padding", "globals"];

/// Returns the time of `inspect VIEW` after reading, divided by the time of reading, as `--time` reports them.
fn measure_view(config: &Config, sample: &Sample, view: &str) -> Result<f64> {
    let (mut reading, mut rest) = (f64::MAX, f64::MAX);
    for _ in 0..config.runs {
        let output =
            command!(&config.irgraft, "inspect", view, "--time", sample.file("ll")).stdout(Stdio::null()).output()?;
        let printed = String::from_utf8(output.stderr)?;
        ensure!(output.status.success(), "`inspect {view}` failed on {}: {printed}", sample.name);
        let phase = |name: &str| -> Result<f64> {
            let line = printed.lines().find_map(|line| line.strip_suffix(name)?.trim().strip_suffix("ms"));
            Ok(line.ok_or_else(|| anyhow!("`inspect {view} --time` shows no `{name}`"))?.trim().parse()?)
        };
        (reading, rest) = (reading.min(phase("read")?), rest.min(phase("in all")? - phase("read")?));
    }
    Ok(rest / reading)
}

fn measure_pass(config: &Config, sample: &Sample, pass: &str) -> Result<f64> {
    let (input, pipeline) = (Input::from_bytes(sample.name, std::fs::read(sample.file("ll"))?), Pipeline::parse(pass)?);
    let mut times = Times::default();
    for _ in 0..config.runs {
        let mut module = times.time("read", || input.parse())?.module;
        times.time("pass", || pipeline.run(&mut module)).map_err(|error| anyhow!("{}: {error}", sample.name))?;
    }
    Ok(times.0["pass"] / times.0["read"])
}

pub fn run(config: &Config, samples: &[Sample]) -> Result<()> {
    let names: Vec<_> = samples.iter().map(|sample| sample.name).collect();
    println!("| cost over that of reading | {} |\n|---|{}", names.join(" | "), "--:|".repeat(names.len()));
    let row = |label: String, share: &dyn Fn(&Sample) -> Result<f64>| {
        let cells: Vec<_> = samples.iter().map(|sample| Ok(format!("{:.2}", share(sample)?))).collect::<Result<_>>()?;
        println!("| `{label}` | {} |", cells.join(" | "));
        anyhow::Ok(())
    };
    PASSES.iter().try_for_each(|pass| row(pass.to_string(), &|sample| measure_pass(config, sample, pass)))?;
    VIEWS.iter().try_for_each(|view| row(format!("inspect {view}"), &|sample| measure_view(config, sample, view)))
}
