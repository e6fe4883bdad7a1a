//! `irgraft link` beside `llvm-link`, on the separate files of real programs.
//!
//! A larger program is several copies of a real one. Each copy has its own strong symbols, and all share their inline
//! functions, templates and types, as the files of one program do.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use irgraft::ir::{Linkage, Module};

use super::{Summary, print_header};
use crate::process::{command, compare, output};
use crate::{Config, corpus};

/// The name, the compiler flags and the copy counts of each program. The counts are a factor of ten apart.
const PROGRAMS: [(&str, &[&str], [usize; 2]); 4] = [
    ("lua-O2", &["-O2"], [3, 30]),
    ("lua-O0g", &["-O0", "-g"], [3, 30]),
    ("gtest-O2", &["-O2"], [4, 40]),
    ("gtest-O0g", &["-O0", "-g"], [4, 40]),
];

fn copy_directory(corpus: &Path, name: &str, copy: usize) -> PathBuf {
    corpus.join("link").join(name).join(copy.to_string())
}

fn list_strong_symbols(module: &Module) -> impl Iterator<Item = String> {
    let strong = module
        .globals()
        .filter(|&global| module.global(global).linkage == Linkage::External && !module.is_declaration(global));
    strong.map(|global| module.global_name(global).to_string())
}

/// Builds the copies of the selected programs, unless they exist.
pub fn prepare(config: &Config, corpus: &Path) -> Result<()> {
    for (name, flags, [_, copy_count]) in PROGRAMS.into_iter().filter(|program| config.selects(program.0)) {
        let completion_marker = copy_directory(corpus, name, 0).with_file_name("complete");
        if completion_marker.exists() {
            continue;
        }
        eprintln!("building {copy_count} copies of {name}");
        let scratch = tempfile::tempdir()?;
        let modules = corpus::compile_sources(name, flags, scratch.path())?
            .iter()
            .map(irgraft::read)
            .collect::<Result<Vec<_>, _>>()?;
        let symbols = HashSet::<_>::from_iter(modules.iter().flat_map(list_strong_symbols));
        for copy in 0..copy_count {
            let directory = copy_directory(corpus, name, copy);
            fs::create_dir_all(&directory)?;
            for (index, mut module) in modules.iter().cloned().enumerate() {
                for symbol in &symbols {
                    if let Some(global) = module.find_global(symbol) {
                        module.rename_global(global, format!("copy{copy}.{symbol}"))?;
                    }
                }
                irgraft::write(&module, directory.join(format!("{index:02}.bc")))?;
            }
        }
        fs::write(completion_marker, "")?;
    }
    Ok(())
}

pub(super) fn run(config: &Config, corpus: &Path, summary: &mut Summary) -> Result<()> {
    // A child inherits the peak memory of this process, so another one builds the inputs.
    let mut prepare =
        command!(std::env::current_exe()?, "prepare-link", "--corpus", corpus, "--binary", &config.irgraft);
    output(prepare.args(config.only.iter().flat_map(|part| ["--only", part])))?;
    print_header(&[
        "linking",
        "files",
        "irgraft, s",
        "llvm-link, s",
        "speedup",
        "irgraft, MB",
        "llvm-link, MB",
        "output size ratio",
    ]);
    let outputs = ["actual.bc", "expected.bc"].map(|name| config.scratch.path().join(name));
    for (name, _, copy_counts) in PROGRAMS.into_iter().filter(|program| config.selects(program.0)) {
        for copy_count in copy_counts {
            let copies = (0..copy_count).map(|copy| irgraft::find_module_files(copy_directory(corpus, name, copy)));
            let files = copies.collect::<Result<Vec<_>, _>>()?.concat();
            let mut commands = [
                command!(&config.irgraft, "link", "--quiet", "-o", &outputs[0]),
                command!("llvm-link-22", "-o", &outputs[1]),
            ];
            commands.iter_mut().for_each(|command| _ = command.args(&files));
            let [actual, expected] = compare(config.runs, commands, || ())?;
            println!(
                "| {name} | {} | {:.3} | {:.3} | {:.1} | {:.0} | {:.0} | {:.2} |",
                files.len(),
                actual.seconds,
                expected.seconds,
                expected.seconds / actual.seconds,
                actual.peak_megabytes,
                expected.peak_megabytes,
                fs::metadata(&outputs[0])?.len() as f64 / fs::metadata(&outputs[1])?.len() as f64,
            );
            summary.add("`link`: speedup over llvm-link", expected.seconds / actual.seconds);
            summary.add("`link`: peak memory over llvm-link's", actual.peak_megabytes / expected.peak_megabytes);
        }
    }
    Ok(())
}
