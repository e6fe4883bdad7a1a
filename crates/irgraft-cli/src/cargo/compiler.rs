//! The wrappers of rustc and rustdoc.
//!
//! They only append options. The last one takes effect, so the user's flags need not be edited or even known.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::backend::Backend;
use super::request::{PASSES_VARIABLE, Request, SCOPE_VARIABLE, Tool, Unit, Wrapper};
use super::rustc_args::RustcArgs;
use crate::process::Status;

/// The options that make rustc write a crate as one module of unoptimized bitcode.
const BITCODE_OPTIONS: [&str; 5] = [
    "-Clinker-plugin-lto=yes",
    "-Cno-prepopulate-passes",
    "-Ccodegen-units=1",
    // rustc's own LTO would merge in crates that the passes have already run on.
    "-Clto=off",
    // rustc would look for the `.dwo` files of a code generator that it has not run.
    "-Csplit-debuginfo=off",
];

/// Codegen options that only take effect in rustc's own optimization pipeline.
const UNSUPPORTED_OPTIONS: [&str; 3] = ["profile-generate", "profile-use", "profile-sample-use"];

/// Returns the settings for the crate that `args` compile. Returns `None` for a crate that runs on the host, and for a
/// query or a probe by cargo or a build script.
fn identify_unit(wrapper: &Wrapper<'_>, args: &RustcArgs) -> Option<Unit> {
    let settings = &wrapper.settings;
    let crate_name = args.values("--crate-name").next()?;
    // Cargo sets this variable for the compiler, and not for a running build script.
    if std::env::var("CARGO_CRATE_NAME").ok()? != crate_name || args.values("--target").next()? != settings.target {
        return None;
    }
    let manifest_path = PathBuf::from(std::env::var_os("CARGO_MANIFEST_PATH")?);
    Some(Unit {
        crate_name: crate_name.into(),
        source_path: args.find_source_path().map(Into::into),
        is_selected: settings.includes_dependencies || settings.manifest_paths.contains(&manifest_path),
        depends_on_hashbrown: settings.includes_dependencies && args.has_dependency("hashbrown"),
        is_lto: args.is_enabled("lto") || args.is_enabled("linker-plugin-lto"),
        opt_level: args.get_codegen_value("opt-level").map_or(0, |level| level.parse().unwrap_or(2)),
        llvm_args: args.codegen_values("llvm-args").flat_map(str::split_whitespace).map(Into::into).collect(),
    })
}

/// Runs `command`, which compiles `unit` with `args`, so that it writes bitcode and links through the linker wrapper.
fn compile_to_bitcode(
    wrapper: &Wrapper<'_>,
    command: &mut Command,
    args: &RustcArgs,
    unit: &Unit,
    is_linked: bool,
) -> Result<Status> {
    for key in UNSUPPORTED_OPTIONS {
        ensure!(!args.is_enabled(key), "`irgraft cargo` does not support `-C {key}`, which `{}` has", unit.crate_name);
    }
    command.args(BITCODE_OPTIONS);
    let log_path = wrapper.scratch.reserve_path("linker.log");
    if is_linked {
        let program = PathBuf::from(args.get_codegen_value("linker").unwrap_or("cc"));
        // rustc infers the linker's option syntax from its file name.
        let script = wrapper.scratch.path().join(program.file_name().context("`-C linker` names no file")?);
        let request =
            Request { settings: wrapper.settings.clone(), tool: Tool::Linker { program, unit: unit.clone() } };
        // rustc would present the output of the passes as a warning of the linker.
        request.write_script(&script, &wrapper.session, Some(&log_path))?;
        command.arg(format!("-Clinker={}", script.display()));
    }
    let status = wrapper.runner.run(command)?;
    let _ = std::io::stderr().write_all(&std::fs::read(&log_path).unwrap_or_default());
    Ok(status)
}

/// Appends `variables` to the dependency file `path`, so that cargo rebuilds the crate when a value changes.
fn add_environment_dependencies(path: &Path, variables: &[&str]) -> Result<()> {
    let mut file = std::fs::File::options().append(true).open(path)?;
    for name in variables {
        writeln!(file, "\n# env-dep:{name}={}", std::env::var(name)?)?;
    }
    Ok(())
}

/// Runs `command_line`, which is rustc and its arguments, through `user_wrapper`, and runs the passes on its output.
pub fn run_rustc(wrapper: &Wrapper<'_>, user_wrapper: Option<&Path>, command_line: &[String]) -> Result<Status> {
    let mut words = user_wrapper.into_iter().chain(command_line.iter().map(Path::new));
    let mut command = Command::new(words.next().context("expected the path of rustc")?);
    command.args(words);
    let args = RustcArgs::parse(command_line)?;
    let (Some(unit), Some(output_directory)) = (identify_unit(wrapper, &args), args.values("--out-dir").next()) else {
        return wrapper.runner.run(&mut command);
    };

    let crate_types = Vec::from_iter(args.values("--crate-type").flat_map(|list| list.split(',')));
    let is_rlib = crate_types.iter().any(|&name| matches!(name, "lib" | "rlib"));
    let is_linked =
        crate_types.is_empty() || crate_types.iter().any(|&name| matches!(name, "bin" | "dylib" | "cdylib"));
    // The MIR inliner removes calls before there is any IR. The only stable way to disable it at these levels is to
    // compile incrementally.
    if unit.is_selected && !wrapper.settings.is_optimized && unit.opt_level >= 2 && !args.is_enabled("incremental") {
        command.arg(format!("-Cincremental={}", wrapper.scratch.reserve_path("incremental").display()));
    }
    // Under LTO, a dependency must also be bitcode that the linker merges with that of the workspace.
    let writes_bitcode = unit.is_selected || unit.is_lto;
    let status = match writes_bitcode {
        true => compile_to_bitcode(wrapper, &mut command, &args, &unit, is_linked)?,
        false => wrapper.runner.run(&mut command)?,
    };
    if !status.is_success() {
        return Ok(status);
    }

    let stem = format!("{}{}", unit.crate_name, args.get_codegen_value("extra-filename").unwrap_or_default());
    let output_directory = Path::new(output_directory);
    if writes_bitcode && is_rlib {
        let path = output_directory.join(format!("lib{stem}.rlib"));
        Backend::new(wrapper, &unit)?.process_archive(&path, &path, unit.is_lto)?;
    }
    if writes_bitcode && crate_types.contains(&"staticlib") {
        let path = output_directory.join(format!("lib{stem}.a"));
        Backend::new(wrapper, &unit)?.process_archive(&path, &path, false)?;
    }
    let path = output_directory.join(format!("{stem}.d"));
    let variables: &[&str] = if unit.is_selected { &[SCOPE_VARIABLE, PASSES_VARIABLE] } else { &[SCOPE_VARIABLE] };
    add_environment_dependencies(&path, variables).with_context(|| format!("cannot update `{}`", path.display()))?;
    Ok(status)
}

/// Runs the rustdoc `program` with `raw_args`. The passes run on doc tests, which instantiate generic functions.
pub fn run_rustdoc(wrapper: &Wrapper<'_>, program: &Path, raw_args: &[String]) -> Result<Status> {
    let (mut command, args) = (Command::new(program), RustcArgs::parse(raw_args)?);
    command.args(raw_args);
    match identify_unit(wrapper, &args).filter(|_| args.has_flag("--test")) {
        Some(unit) => compile_to_bitcode(wrapper, &mut command, &args, &unit, true),
        None => wrapper.runner.run(&mut command),
    }
}
