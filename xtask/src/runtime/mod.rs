//! Compiles the C run time of the passes to the IR and the assembly that are checked in.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use crate::{process, repository};

mod assembly;

/// The oldest supported version, whose IR is valid in every later one once pointee types are dropped.
const COMPILER: &str = "clang-14";

const FLAGS: &str = "-std=c17 -Oz -S -emit-llvm -o - -fPIC -ffreestanding -funsigned-char -fno-strict-aliasing \
    -fno-ident -fno-jump-tables -fno-finite-loops -fno-unroll-loops -fno-vectorize -fno-slp-vectorize \
    -Xclang -disable-noundef-analysis -Wall -Wextra -Werror -Wno-unused-function";

/// A set of targets that can share one compilation of the run time.
struct Family {
    name: &'static str,
    /// A representative target. RISC-V marks each `int` argument as `signext`, which some 64-bit targets need and the
    /// others ignore. ARM aligns 64-bit integers most strictly.
    triple: &'static str,
    /// How many of [`CAPABILITIES`] the family has.
    capability_count: usize,
    libraries: &'static [&'static str],
}

/// The families that have assembly, each with the target features that keep it to registers that are always available.
const PRECOMPILED_FAMILIES: [(&str, &str); 2] =
    [("linux-x86_64", "-mmx,-sse,-x87"), ("linux-aarch64", "-fp-armv8,-neon,+reserve-x18")];

/// The macros that `base.h` describes. Each implies those before it.
const CAPABILITIES: [&str; 3] = ["HAS_POSIX", "HAS_NOTES", "HAS_SYSTEM_CALLS"];

const PORTABLE_LIBRARIES: &[&str] = &["announce", "count"];
const ELF_LIBRARIES: &[&str] = &["announce", "count", "guard", "slot"];
const LINUX_LIBRARIES: &[&str] = &["announce", "count", "guard", "slot", "trace"];

const FAMILIES: [Family; 7] = [
    Family { name: "linux-x86_64", triple: "x86_64-linux-gnu", capability_count: 3, libraries: LINUX_LIBRARIES },
    Family { name: "linux-aarch64", triple: "aarch64-linux-gnu", capability_count: 3, libraries: LINUX_LIBRARIES },
    Family { name: "elf64", triple: "riscv64-linux-gnu", capability_count: 2, libraries: ELF_LIBRARIES },
    Family { name: "elf32", triple: "armv7-linux-gnueabihf", capability_count: 2, libraries: ELF_LIBRARIES },
    Family { name: "posix64", triple: "riscv64-linux-gnu", capability_count: 1, libraries: PORTABLE_LIBRARIES },
    Family { name: "basic64", triple: "riscv64-linux-gnu", capability_count: 0, libraries: PORTABLE_LIBRARIES },
    Family { name: "basic32", triple: "armv7-linux-gnueabihf", capability_count: 0, libraries: PORTABLE_LIBRARIES },
];

fn runtime_directory() -> PathBuf {
    repository().join("crates/irgraft-passes/runtime")
}

/// Returns `line` without what the importer does not use: comments, lifetime markers, hints and most attributes.
fn strip_line(line: &str) -> Option<String> {
    if line.is_empty() || line.starts_with(';') || line.starts_with("!llvm.") || line.contains("@llvm.lifetime.") {
        return None;
    }
    if line.starts_with('!') {
        return line.contains("branch_weights").then(|| line.to_owned());
    }
    if let Some((header, attributes)) = line.strip_prefix("attributes ").and_then(|group| group.split_once('{')) {
        let kept = attributes.split(' ').filter(|&name| matches!(name, "hot" | "\"stackrealign\""));
        return Some(format!("attributes {header}{{ {} }}", kept.chain(["nounwind"]).collect::<Vec<_>>().join(" ")));
    }
    let suffixes = [", !srcloc", ", !range", ", !llvm.loop", "  ; preds"];
    let end = suffixes.iter().filter_map(|suffix| line.find(suffix)).min().unwrap_or(line.len());
    Some(line[..end].trim_end().to_owned())
}

/// Returns the IR of `library` for `family`.
fn compile_library(family: &Family, library: &str) -> Result<String> {
    let macros = CAPABILITIES.iter().enumerate();
    let macros = macros.map(|(index, name)| format!("-D{name}={}", u8::from(index < family.capability_count)));
    let mut command = Command::new(COMPILER);
    command.args(FLAGS.split_whitespace()).args(macros).args(["-target", family.triple]).arg(format!("{library}.c"));
    let text = process::output(command.current_dir(runtime_directory().join("src")))?;
    let text: String = text.lines().filter_map(strip_line).map(|line| line + "\n").collect();
    ensure!(!text.contains("@llvm."), "{library}.c needs an intrinsic for {}, which varies by version", family.name);
    Ok(format!("; Generated from {library}.c by `cargo xtask runtime`.\n{text}"))
}

/// Compiles every library for every family, and passes the path and the contents of each generated file to `consume`.
fn compile_all(consume: impl Fn(&Path, String) -> Result<()> + Sync) -> Result<()> {
    let emit = |name: String, contents| {
        let path = runtime_directory().join(name);
        consume(&path, contents).with_context(|| path.display().to_string())
    };
    FAMILIES.par_iter().try_for_each(|family| {
        let features = PRECOMPILED_FAMILIES.iter().find(|(name, _)| *name == family.name).map(|(_, features)| features);
        let mut code = String::from(
            "Generated from the C source by `cargo xtask runtime`.
",
        );
        for library in family.libraries {
            let text = compile_library(family, library)?;
            if let Some(features) = features {
                code += &assembly::compile_cold_functions(library, &text, features)?;
            }
            emit(format!("ir/{}/{library}.ll", family.name), text)?;
        }
        features.map_or(Ok(()), |_| emit(format!("assembly/{}.txt", family.name), code))
    })
}

/// Rewrites the checked-in files.
pub fn regenerate() -> Result<()> {
    compile_all(|path, text| {
        std::fs::create_dir_all(path.parent().expect("the path has a family directory"))?;
        Ok(std::fs::write(path, text)?)
    })
}

#[cfg(test)]
mod tests {
    #[test]
    #[ignore = "needs LLVM"]
    fn checked_in_runtime_matches_its_source() {
        let result = super::compile_all(|path, text| {
            anyhow::ensure!(std::fs::read_to_string(path)? == text, "the file is stale: run `cargo xtask runtime`");
            Ok(())
        });
        result.unwrap();
    }
}
