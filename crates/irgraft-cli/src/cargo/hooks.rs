//! Compiles the files of `--hooks` for a cargo build, which has no clang.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::request::HookArgs;
use super::{Toolchain, format_hash};
use crate::driver::{Hooks, ScratchDirectory, get_include_directory, is_linker_input, resolve_hooks_path};
use crate::process::ProcessRunner;

/// Compiles `source` with rustc, or else with the C compiler that links for the target. Returns the object's path.
fn compile_source(
    source: &Path,
    toolchain: &Toolchain,
    scratch: &ScratchDirectory,
    runner: &ProcessRunner,
) -> Result<PathBuf> {
    let object = scratch.reserve_path("hooks.o");
    let mut command;
    if source.extension().is_some_and(|extension| extension == "rs") {
        command = toolchain.create_rustc_command();
        command.args(["--edition=2024", "--crate-name=irgraft_hooks", "--crate-type=lib", "--emit=obj", "-O"]);
        command.args(["-Ccodegen-units=1", "--target", &toolchain.target]);
    } else {
        command = toolchain.create_command(toolchain.config.linker(&toolchain.target)?.unwrap_or_else(|| "cc".into()));
        command.args(["-O2", "-g", "-fPIC", "-c", "-idirafter"]).arg(get_include_directory(scratch.path())?);
    }
    let status = runner.run(command.arg(source).arg("-o").arg(&object))?;
    ensure!(status.is_success(), "the hooks `{}` do not compile", source.display());
    Ok(object)
}

/// Compiles the sources among `paths`. Returns the arguments that link all of them, and a hash of what those link.
pub fn build_hooks(
    paths: &[PathBuf],
    toolchain: &Toolchain,
    scratch: &ScratchDirectory,
    runner: &ProcessRunner,
) -> Result<(HookArgs, String)> {
    let (mut hooks, mut hashes) = (Hooks::default(), Vec::new());
    for path in paths {
        let path = resolve_hooks_path(path)?;
        let input =
            if is_linker_input(&path) { path.clone() } else { compile_source(&path, toolchain, scratch, runner)? };
        hooks.add_input(input.clone(), |_| false)?;
        // The object also reflects the headers and modules that its source includes.
        hashes.push(format_hash((path, std::fs::read(input)?)));
    }

    let mut args = HookArgs::default();
    for input in &hooks.static_inputs {
        let is_archive = input.extension().is_some_and(|extension| extension == "a");
        let list = if is_archive { &mut args.libraries } else { &mut args.objects };
        list.push(input.display().to_string());
    }
    for library in &hooks.shared_libraries {
        let run_path = format!("-rpath={}", library.parent().unwrap_or(library).display());
        args.libraries.extend([library.display().to_string(), "-Xlinker".into(), run_path]);
    }
    args.libraries.extend(hooks.needs_cxx_library.then(|| "-lstdc++".into()));
    Ok((args, format_hash(hashes)))
}
