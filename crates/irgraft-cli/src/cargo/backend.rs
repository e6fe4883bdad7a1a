//! Runs the passes on rustc's bitcode, and compiles the result with `rust-lld`.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use irgraft::ir::Module;
use irgraft::passes::{CrateFilter, Pipeline, Stage, Step, demangle};
use irgraft::{Format, Input};

use super::archive::{self, Member};
use super::request::{Unit, Wrapper};
use crate::report;
use crate::session::RewriteChecks;

/// The end of the name of each object that rustc generates. The output of a [`Backend`] does not have it, so the passes
/// never run twice on a module.
pub const RUSTC_OBJECT_SUFFIX: &str = ".rcgu.o";

/// The end of the name of each archive member that a [`Backend`] generates.
const PROCESSED_OBJECT_SUFFIX: &str = ".irgraft.o";

/// The crates of the standard library whose generic functions other crates instantiate.
const STANDARD_CRATES: [&str; 7] = ["__rustc", "alloc", "core", "proc_macro", "std", "std_detect", "test"];

/// Returns the names that denote only crates of the standard library in `unit`. An integration test may be called
/// `test`, and `hashbrown` is both the implementation of `HashMap` and a common dependency.
fn list_standard_crates(unit: &Unit) -> Vec<String> {
    let names = STANDARD_CRATES.into_iter().chain((!unit.depends_on_hashbrown).then_some("hashbrown"));
    names.map(String::from).filter(|name| *name != unit.crate_name).collect()
}

/// Returns whether `module` is the one that rustc adds to a binary to select the global allocator.
fn is_allocator_shim(module: &Module) -> bool {
    let mut definitions = module.globals().filter(|&global| !module.is_declaration(global)).peekable();
    definitions.peek().is_some()
        && definitions.all(|global| demangle(module.global_name(global)).starts_with(b"__rustc::"))
}

/// Returns the options of lld that run the LLVM pass `pipeline` on the bitcode of `unit`, and generate code for it.
pub fn format_lto_options(unit: &Unit, pipeline: &str) -> Vec<String> {
    let level = unit.opt_level;
    let options = [format!("--lto-O{level}"), format!("--lto-CGO{level}"), format!("--lto-newpm-passes={pipeline}")];
    options.into_iter().chain(unit.llvm_args.iter().map(|arg| format!("--mllvm={arg}"))).collect()
}

/// Bitcode files on which all passes have run.
struct Rewritten {
    paths: Vec<PathBuf>,
    /// Whether the optimizer has run, which must then not undo the passes that followed it.
    is_optimized: bool,
}

/// Turns the bitcode of one unit into linker inputs.
pub struct Backend<'a> {
    wrapper: &'a Wrapper<'a>,
    unit: &'a Unit,
    pub pipeline: Pipeline,
}

impl<'a> Backend<'a> {
    pub fn new(wrapper: &'a Wrapper<'a>, unit: &'a Unit) -> Result<Self> {
        let settings = &wrapper.settings;
        let crates = match settings.includes_dependencies {
            true => CrateFilter::Except(list_standard_crates(unit)),
            false => CrateFilter::Only(settings.library_crates.iter().chain([&unit.crate_name]).cloned().collect()),
        };
        let pipeline = wrapper.session.passes.clone().with_default_crates(crates).parse(&settings.passes)?;
        Ok(Self { wrapper, unit, pipeline })
    }

    /// Runs the passes on `modules`, and returns the files that replace them: bitcode if `keeps_bitcode` is set, and
    /// otherwise one object.
    pub fn process_modules(&self, modules: Vec<Vec<u8>>, keeps_bitcode: bool) -> Result<Vec<PathBuf>> {
        let rewritten = self.rewrite_modules(modules)?;
        if keeps_bitcode { Ok(rewritten.paths) } else { Ok(vec![self.generate_code(&rewritten)?]) }
    }

    /// Copies the archive `input` to `output`, with rustc's bitcode replaced as in [`Self::process_modules`].
    pub fn process_archive(&self, input: &Path, output: &Path, keeps_bitcode: bool) -> Result<()> {
        let mut members = archive::read_members(input)?;
        let mut extract_bitcode = |suffix: &str| {
            let matches = members.extract_if(.., |member| member.is_bitcode() && member.name.ends_with(suffix));
            Vec::from_iter(matches.map(|member| member.data))
        };
        let modules = extract_bitcode(RUSTC_OBJECT_SUFFIX);
        if modules.is_empty() {
            return Ok(());
        }
        let mut rewritten = self.rewrite_modules(modules)?;
        if !keeps_bitcode {
            // Under LTO, a static library contains the processed bitcode of its dependencies.
            for bitcode in extract_bitcode(PROCESSED_OBJECT_SUFFIX) {
                rewritten.paths.push(self.wrapper.scratch.write_file("dependency.bc", bitcode)?);
            }
            rewritten.paths = vec![self.generate_code(&rewritten)?];
        }
        let stem = input.file_stem().unwrap_or_default().display();
        for (index, path) in rewritten.paths.iter().enumerate() {
            members
                .push(Member { name: format!("{stem}.{index}{PROCESSED_OBJECT_SUFFIX}"), data: std::fs::read(path)? });
        }
        archive::write_members(output, &members)
    }

    fn rewrite_modules(&self, modules: Vec<Vec<u8>>) -> Result<Rewritten> {
        let runs_first =
            |step: &&Step| !self.wrapper.settings.is_optimized && step.info.stage == Stage::BeforeOptimisation;
        let steps = self.pipeline.steps().iter().filter(|_| self.unit.is_selected);
        let (before_optimizer, after_optimizer): (Vec<_>, Vec<_>) = steps.partition(runs_first);

        let paths = modules.into_iter().map(|bitcode| self.rewrite_module(bitcode, &before_optimizer));
        let paths = paths.collect::<Result<Vec<_>>>()?;
        if after_optimizer.is_empty() {
            return Ok(Rewritten { paths, is_optimized: false });
        }
        let optimized = self.run_lld(&paths, &self.format_default_pipeline(), &["--lto-emit-llvm"])?;
        let path = self.rewrite_module(std::fs::read(optimized)?, &after_optimizer)?;
        Ok(Rewritten { paths: vec![path], is_optimized: true })
    }

    /// Runs `steps` on `bitcode`, and returns the path of the result. That has no ThinLTO summary, even if `steps` is
    /// empty, so lld merges it with the other modules.
    fn rewrite_module(&self, bitcode: Vec<u8>, steps: &[&Step]) -> Result<PathBuf> {
        let Wrapper { settings, session, scratch, .. } = self.wrapper;
        let input = Input::from_bytes(&self.unit.crate_name, bitcode);
        let mut module = input.parse()?.module;
        if !steps.is_empty() && !is_allocator_shim(&module) {
            if settings.explains {
                report::line(format_args!("crate `{}`:", self.unit.crate_name));
            }
            // Without debug info, passes report this as the file of each function. rustc sets it to a hash.
            if let Some(path) = &self.unit.source_path {
                module.source_filename = Some(path.as_str().into());
            }
            let checks = RewriteChecks { explain: settings.explains, no_verify: false };
            session.rewrite(&input, &mut module, steps.iter().copied(), checks)?;
        }
        let bitcode = Format::Bitcode.to_bytes(&module);
        let bitcode = bitcode.with_context(|| format!("cannot write the bitcode of `{}`", self.unit.crate_name))?;
        scratch.write_file("rewritten.bc", bitcode)
    }

    /// Returns the pipeline that rustc would run. lld's own expects input that has been simplified already.
    fn format_default_pipeline(&self) -> String {
        format!("default<O{}>", self.unit.opt_level)
    }

    fn generate_code(&self, rewritten: &Rewritten) -> Result<PathBuf> {
        let pipeline = if rewritten.is_optimized { "no-op-module".into() } else { self.format_default_pipeline() };
        self.run_lld(&rewritten.paths, &pipeline, &[])
    }

    /// Merges the bitcode files `inputs`, runs the LLVM pass `pipeline`, and returns the path of the output. It is a
    /// relocatable object unless `extra_args` select another kind.
    fn run_lld(&self, inputs: &[PathBuf], pipeline: &str, extra_args: &[&str]) -> Result<PathBuf> {
        let output = self.wrapper.scratch.reserve_path("generated.o");
        let mut command = Command::new(self.wrapper.settings.tools_directory.join("rust-lld"));
        command.args(["-flavor", "gnu", "--relocatable", "-o"]).arg(&output).args(inputs);
        let status = self.wrapper.runner.run(command.args(format_lto_options(self.unit, pipeline)).args(extra_args))?;
        ensure!(status.is_success(), "`rust-lld` failed with {status} on the bitcode of `{}`", self.unit.crate_name);
        Ok(output)
    }
}
