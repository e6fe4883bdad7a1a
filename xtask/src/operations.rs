//! The library's operations, timed in this process on one thread. `peer/llvm-ops.cpp` does the same with LLVM's.

use std::collections::HashMap;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};
use irgraft::Input;
use irgraft::prelude::*;

use crate::corpus::{Sample, rustc_with_llvm_22};
use crate::process::{command, output};
use crate::repository;

/// The minimum time of each operation, in seconds.
#[derive(Default)]
pub struct Times(pub HashMap<String, f64>);

impl Times {
    pub fn time<T>(&mut self, operation: &str, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = black_box(work());
        let seconds = start.elapsed().as_secs_f64();
        self.0.entry(operation.to_owned()).and_modify(|best| *best = best.min(seconds)).or_insert(seconds);
        result
    }
}

/// Builds the peer in `directory`, on the profile-optimised libLLVM that comes with rustc, which is faster than Debian's.
pub fn build_peer(directory: &Path) -> Result<PathBuf> {
    let peer = directory.join("llvm-ops-rustc");
    if !peer.exists() {
        let libraries = Path::new(output(rustc_with_llvm_22().args(["--print", "sysroot"]))?.trim()).join("lib");
        let is_llvm =
            |path: &PathBuf| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("libLLVM.so.22"));
        let llvm =
            libraries.read_dir()?.flatten().map(|entry| entry.path()).find(is_llvm).context("rustc has no LLVM 22")?;
        let (source, search_path) =
            (repository().join("xtask/peer/llvm-ops.cpp"), format!("-Wl,-rpath,{}", libraries.display()));
        let flags = output(&mut command!("llvm-config-22", "--cxxflags"))?;
        output(
            command!("clang++-22", "-O2", "-DNDEBUG", source, llvm, search_path, "-o", &peer)
                .args(flags.split_whitespace()),
        )?;
    }
    Ok(peer)
}

pub fn time_peer(peer: &Path, sample: &Sample, runs: usize) -> Result<Times> {
    let printed = output(&mut command!(peer, &sample.stem, runs.to_string()))?;
    let rows = printed.lines().filter_map(|line| line.split_once('\t'));
    Ok(Times(rows.map(|(operation, seconds)| Ok((operation.to_owned(), seconds.parse()?))).collect::<Result<_>>()?))
}

pub fn time_irgraft(sample: &Sample, runs: usize) -> Result<Times> {
    let [text, bitcode] =
        ["ll", "bc"].map(|form| std::fs::read(sample.file(form)).map(|bytes| Input::from_bytes(form, bytes)));
    let (text, bitcode, mut times) = (text?, bitcode?, Times::default());
    rayon::ThreadPoolBuilder::new().num_threads(1).build()?.install(|| {
        for _ in 0..runs {
            let _from_text = times.time("read-ll", || text.parse())?;
            let mut module = times.time("read-bc", || bitcode.parse())?.module;
            time_operations(&mut module, &mut times)?;
        }
        Ok(times)
    })
}

fn sum_over_insts(module: &Module, visit: impl Fn(Function<'_>, Inst) -> usize) -> usize {
    module.functions().map(|function| function.all_insts().map(|inst| visit(function, inst)).sum::<usize>()).sum()
}

fn time_operations(module: &mut Module, times: &mut Times) -> Result<()> {
    times.time("walk", || {
        sum_over_insts(module, |function, inst| function.opcode(inst) as usize + function.operands(inst).len())
    });
    times.time("build-use-lists", || module.functions().filter(|function| function.is_used(function.entry())).count());
    times.time("walk-uses", || {
        sum_over_insts(module, |function, inst| function.uses(inst).map(|used| used.operand).sum())
    });
    let edges = |function: Function<'_>| -> usize {
        function.reverse_post_order().map(|block| function.predecessors(block).count()).sum()
    };
    times.time("rpo", || module.functions().map(edges).sum::<usize>());
    times.time("dominators", || module.functions().for_each(|function| drop(black_box(function.dominators()))));
    times.time("verify", || irgraft::verify(module))?;
    let mut out = Vec::new();
    times.time("write-ll", || Format::Text.write(module, &mut out, "memory"))?;
    out.clear();
    times.time("write-bc", || Format::Bitcode.write(module, &mut out, "memory"))?;
    times.time("replace-loads", || replace_loads(module))
}

/// Replaces every load by a copy of itself: insert, replace all uses, erase.
fn replace_loads(module: &mut Module) -> Result<()> {
    let mut loads = Vec::new();
    for id in module.definitions() {
        let mut function = module.edit(id)?;
        loads.extend(function.view().all_insts().filter(|&inst| function.opcode(inst) == Opcode::Load));
        for load in loads.drain(..) {
            let copy = function.before(load)?.copy(load)?;
            function.replace(load, copy)?;
        }
    }
    Ok(())
}
