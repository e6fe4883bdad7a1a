//! `irgraft rewrite` with two passes beside `opt` with none.

use anyhow::Result;

use super::{Summary, is_large, print_header};
use crate::Config;
use crate::corpus::Sample;
use crate::process::{Cost, command, compare};

/// The file size from which a module counts for the gain from threads.
const MIN_PARALLEL_MEGABYTES: f64 = 2.0;

/// The cost of one module in both programs.
pub struct Comparison {
    pub name: &'static str,
    pub megabytes: f64,
    pub opt: Cost,
    pub irgraft: Cost,
    one_thread: Cost,
}

fn measure(config: &Config, sample: &Sample, extension: &str) -> Result<Comparison> {
    let (input, out) = (sample.file(extension), config.scratch.path().join("out").with_extension(extension));
    let mut opt = command!("opt-22", &input, "-o", &out);
    opt.args((extension == "ll").then_some("-S"));
    let rewrite = |threads| {
        command!(&config.irgraft, "rewrite", "-q", "-j", threads, &input, "-p", "announce,add-param", "-o", &out)
    };
    let megabytes = sample.megabytes(extension)?;
    let runs = config.runs * if is_large(megabytes) { 1 } else { 5 };
    // Neither program should pay for deleting the other's output.
    let [opt, irgraft, one_thread] =
        compare(runs, [opt, rewrite("2"), rewrite("1")], || drop(std::fs::remove_file(&out)))?;
    Ok(Comparison { name: sample.name, megabytes, opt, irgraft, one_thread })
}

pub fn run(config: &Config, samples: &[Sample], extension: &str, summary: &mut Summary) -> Result<Vec<Comparison>> {
    let title = format!(".{extension} to .{extension}");
    print_header(&[
        &title,
        "MB",
        "opt, ms",
        "irgraft, ms",
        "speedup",
        "opt, peak MB",
        "irgraft, peak MB",
        "one thread, ms",
        "two threads over one",
    ]);
    let mut comparisons = Vec::new();
    for sample in samples {
        let comparison @ Comparison { name, megabytes, opt, irgraft, one_thread } = measure(config, sample, extension)?;
        let (speedup, thread_speedup) = (opt.seconds / irgraft.seconds, one_thread.seconds / irgraft.seconds);
        let [opt_ms, irgraft_ms, one_thread_ms] = [opt, irgraft, one_thread].map(|cost| cost.seconds * 1e3);
        println!(
            "| {name} | {megabytes:.1} | {opt_ms:.1} | {irgraft_ms:.1} | {speedup:.1} | {:.0} | {:.0} | {one_thread_ms:.1} | {thread_speedup:.2} |",
            opt.peak_megabytes, irgraft.peak_megabytes,
        );
        if is_large(megabytes) {
            summary.add(&format!("`rewrite`, {title}: speedup over opt"), speedup);
            summary.add(
                &format!("`rewrite`, {title}: peak memory over opt's"),
                irgraft.peak_megabytes / opt.peak_megabytes,
            );
        }
        if megabytes > MIN_PARALLEL_MEGABYTES {
            summary.add(&format!("`rewrite`, {title}: speedup of two threads over one"), thread_speedup);
        }
        comparisons.push(comparison);
    }
    Ok(comparisons)
}
