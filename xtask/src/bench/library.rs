//! The library's operations beside those of LLVM's library.

use std::path::Path;

use anyhow::Result;

use super::{Summary, is_large, print_header};
use crate::corpus::Sample;
use crate::{Config, operations};

const OPERATIONS: [&str; 10] =
    ["read-ll", "write-ll", "read-bc", "write-bc", "verify", "walk", "walk-uses", "rpo", "dominators", "replace-loads"];

pub fn run(config: &Config, samples: &[Sample], directory: &Path, summary: &mut Summary) -> Result<()> {
    let peer = operations::build_peer(directory)?;
    print_header(&[&["LLVM / irgraft, ms"], &OPERATIONS[..], &["building use lists"]].concat());
    for sample in samples {
        if !is_large(sample.megabytes("ll")?) {
            continue;
        }
        let llvm = operations::time_peer(&peer, sample, config.runs)?.0;
        let irgraft = operations::time_irgraft(sample, config.runs)?.0;
        print!("| {} |", sample.name);
        for name in OPERATIONS {
            summary.add(&format!("`{name}`: speedup over libLLVM"), llvm[name] / irgraft[name]);
            print!(" {:.1} / {:.1} |", llvm[name] * 1e3, irgraft[name] * 1e3);
        }
        println!(" {:.1} |", irgraft["build-use-lists"] * 1e3);
    }
    Ok(())
}
