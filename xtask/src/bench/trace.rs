//! The pass `trace` and `irgraft report` beside uftrace, on a loop of empty calls with every event kept.

use std::fs;

use anyhow::Result;

use super::{Summary, print_header};
use crate::process::{command, compare, output};
use crate::{Config, repository};

pub fn run(config: &Config, summary: &mut Summary) -> Result<()> {
    let source = repository().join("tests/drivers/empty_calls.c");
    let [peer_program, program, peer_trace, trace] =
        ["profiled", "traced", "uftrace.data", "irgraft.trace"].map(|name| config.scratch.path().join(name));
    output(&mut command!("clang-22", "-O2", "-pg", &source, "-o", &peer_program))?;
    let mut compile = command!(&config.irgraft, "cc", "--clang", "clang-22", "-p", "trace", "--");
    output(compile.arg("-O2").arg(&source).arg("-o").arg(&program))?;

    let create_recorders = || {
        let mut recorders = [command!("uftrace", "record", "-d", &peer_trace, &peer_program), command!(&program)];
        for recorder in &mut recorders {
            recorder.env("IRGRAFT_TRACE", &trace).current_dir(config.scratch.path());
        }
        recorders
    };
    let remove_traces = || _ = (fs::remove_dir_all(&peer_trace), fs::remove_file(&trace));
    let recording = compare(config.runs, create_recorders(), remove_traces)?;
    remove_traces();
    compare(1, create_recorders(), || ())?;
    let reporters = [command!("uftrace", "report", "-d", &peer_trace), command!(&config.irgraft, "report", &trace)];
    let reporting = compare(config.runs, reporters, || ())?;
    let peer_size = peer_trace.read_dir()?.map(|entry| Ok(entry?.metadata()?.len())).sum::<Result<u64>>()?;

    print_header(&["tracing", "uftrace", "irgraft", "ratio"]);
    for (label, [peer, own]) in [
        ("running the program, ms", recording.map(|cost| cost.seconds * 1e3)),
        ("trace, MB", [peer_size, trace.metadata()?.len()].map(|size| size as f64 / 1e6)),
        ("`report`, ms", reporting.map(|cost| cost.seconds * 1e3)),
    ] {
        println!("| {label} | {peer:.0} | {own:.0} | {:.1} |", peer / own);
    }
    summary.add("a program under `trace`: speedup over uftrace", recording[0].seconds / recording[1].seconds);
    Ok(())
}
