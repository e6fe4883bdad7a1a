//! Real programs as LLVM 22 modules, each as text and as bitcode.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use rayon::prelude::*;

use crate::process::{command, output};
use crate::repository;

const GOOGLETEST: &str = "/usr/src/googletest/googletest";

const MODULES: [(&str, &[&str]); 12] = [
    ("hello", &[]),
    ("lua-O2", &["-O2"]),
    ("lua-O0g", &["-O0", "-g"]),
    ("sqlite-O2", &["-O2"]),
    ("sqlite-O0g", &["-O0", "-g"]),
    ("sqlite-O2g", &["-O2", "-g"]),
    ("zstd-O2", &["-O2", "-DZSTD_DISABLE_ASM"]),
    ("templates-O0g", &["-O0", "-g", "-std=c++17"]),
    ("gtest-O0g", &["-O0", "-g"]),
    ("gtest-O2g", &["-O2", "-g"]),
    ("regex-debug", &["-g"]),
    ("regex-release", &["-O"]),
];

/// One module of the corpus.
pub struct Sample {
    pub name: &'static str,
    /// The path without the extension.
    pub stem: PathBuf,
}

impl Sample {
    pub fn file(&self, extension: &str) -> PathBuf {
        self.stem.with_extension(extension)
    }

    pub fn megabytes(&self, extension: &str) -> Result<f64> {
        Ok(self.file(extension).metadata()?.len() as f64 / 1e6)
    }
}

/// Returns the modules whose names `is_selected` accepts. Those that `directory` lacks are built, which takes minutes.
pub fn build(directory: &Path, is_selected: impl Fn(&str) -> bool) -> Result<Vec<Sample>> {
    fs::create_dir_all(directory)?;
    MODULES
        .into_iter()
        .filter(|(name, _)| is_selected(name))
        .map(|(name, flags)| {
            let sample = Sample { name, stem: directory.join(name) };
            if !sample.file("ll").exists() {
                eprintln!("building {name}");
                build_one(&sample, flags).with_context(|| format!("cannot build {name}"))?;
            }
            Ok(sample)
        })
        .collect()
}

/// Links ten renamed copies of `part` into one module beside it.
pub fn link_ten(part: &Sample) -> Result<Sample> {
    let whole = Sample { name: "linked", stem: part.stem.with_file_name("linked") };
    if !whole.file("ll").exists() {
        eprintln!("building {}", whole.name);
        let (scratch, mut module) = (tempfile::tempdir()?, irgraft::read(part.file("bc"))?);
        let defined = module.globals().filter(|&global| !module.is_declaration(global));
        let names: Vec<_> = defined.map(|global| (global, module.global_name(global).to_string())).collect();
        let mut link = command!("llvm-link-22", "-o", whole.file("bc"));
        for copy in 0..10 {
            names.iter().try_for_each(|(global, name)| module.rename_global(*global, format!("copy{copy}.{name}")))?;
            let path = scratch.path().join(format!("{copy}.bc"));
            irgraft::write(&module, &path)?;
            link.arg(path);
        }
        output(&mut link)?;
        output(&mut command!("llvm-dis-22", whole.file("bc")))?;
    }
    Ok(whole)
}

fn build_one(sample: &Sample, flags: &[&str]) -> Result<()> {
    if sample.name.starts_with("regex") {
        return build_crate(sample, flags);
    }
    let scratch = tempfile::tempdir()?;
    output(command!("llvm-link-22", "-o", sample.file("bc")).args(compile_sources(
        sample.name,
        flags,
        scratch.path(),
    )?))?;
    output(&mut command!("llvm-dis-22", sample.file("bc"))).map(drop)
}

/// Compiles each source file of the C or C++ program `name` to bitcode in `directory`, and returns the paths.
pub fn compile_sources(name: &str, flags: &[&str], directory: &Path) -> Result<Vec<PathBuf>> {
    let driver = |name| repository().join("tests/drivers").join(name);
    let (compiler, includes, sources) = match name.split('-').next() {
        Some("sqlite") => {
            let sqlite = fetch_crate_source("libsqlite3-sys", "0.41.0")?.join("sqlite3");
            ("clang-22", vec![sqlite.clone()], vec![sqlite.join("sqlite3.c"), driver("sqlite.c")])
        }
        Some("lua") => {
            let sources = find_lua_sources()?;
            let includes = sources.iter().take(1).filter_map(|source| Some(source.parent()?.to_owned())).collect();
            ("clang-22", includes, [sources, vec![driver("lua.c")]].concat())
        }
        Some("zstd") => {
            let library = fetch_crate_source("zstd-sys", "2.3.0")?.join("zstd/lib");
            let parts = ["common", "compress", "decompress"].iter().map(|part| list_c_sources(&library.join(part)));
            ("clang-22", Vec::new(), parts.collect::<Result<Vec<_>>>()?.concat())
        }
        Some("templates") => ("clang++-22", Vec::new(), vec![driver("templates.cpp")]),
        Some("gtest") => {
            let root = Path::new(GOOGLETEST);
            let mut sources = vec!["src/gtest-all.cc".to_owned(), "src/gtest_main.cc".to_owned()];
            sources.extend([1, 2, 4].map(|number| format!("samples/sample{number}.cc")));
            sources.extend((1..=8).map(|number| format!("samples/sample{number}_unittest.cc")));
            (
                "clang++-22",
                vec![root.to_owned(), root.join("include")],
                sources.iter().map(|name| root.join(name)).collect(),
            )
        }
        _ => ("clang-22", Vec::new(), vec![driver("hello.c")]),
    };
    let compile = |(index, source): (usize, &PathBuf)| {
        let part = directory.join(format!("{index}.bc"));
        let includes = includes.iter().flat_map(|directory| [Path::new("-I"), directory]);
        output(command!(compiler, "-w", "-c", "-emit-llvm", source, "-o", &part).args(flags).args(includes))
            .map(|_| part)
    };
    sources.par_iter().enumerate().map(compile).collect()
}

/// The peers are LLVM 22, which cannot read what a later rustc emits.
pub fn rustc_with_llvm_22() -> Command {
    command!("rustup", "run", "1.95.0", "rustc")
}

fn build_crate(sample: &Sample, flags: &[&str]) -> Result<()> {
    let emit = format!("--emit=llvm-bc={},llvm-ir={}", sample.file("bc").display(), sample.file("ll").display());
    let mut rustc = rustc_with_llvm_22();
    rustc.arg(fetch_crate_source("regex-syntax", "0.8.8")?.join("src/lib.rs")).arg(emit);
    rustc.args(["--edition=2021", "--crate-type=lib", "--crate-name=regex_syntax", "--cap-lints=allow"]);
    output(rustc.args(["--cfg", "feature=\"std\"", "-Ccodegen-units=1"]).args(flags)).map(drop)
}

pub fn find_lua_sources() -> Result<Vec<PathBuf>> {
    list_c_sources(&fetch_crate_source("lua-src", "551.1.1")?.join("lua-5.4.9"))
}

fn list_c_sources(directory: &Path) -> Result<Vec<PathBuf>> {
    Ok(list_directory(directory)?
        .into_iter()
        .filter(|path| path.extension().is_some_and(|extension| extension == "c"))
        .collect())
}

fn list_directory(directory: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = directory.read_dir()?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// Returns the directory where cargo has unpacked a crate, which is downloaded first if necessary.
fn fetch_crate_source(name: &str, version: &str) -> Result<PathBuf> {
    output(command!(env!("CARGO"), "info", "--quiet", format!("{name}@{version}")).current_dir("/"))?;
    let home = std::env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(std::env::home_dir()?.join(".cargo")));
    let registries = list_directory(&home.context("cargo has no home")?.join("registry/src"))?;
    let directory_name = format!("{name}-{version}");
    // A version may have build metadata after a `+`.
    let is_match = |path: &PathBuf| {
        path.file_name().is_some_and(|own| own.to_string_lossy().split('+').next() == Some(&directory_name))
    };
    registries
        .iter()
        .flat_map(|registry| list_directory(registry))
        .flatten()
        .find(is_match)
        .with_context(|| format!("no {directory_name}"))
}
