//! Runs passes on the crates that cargo builds, with the LLVM of the Rust toolchain.
//!
//! ```text
//! cargo --> rustc wrapper ---> rustc --> bitcode in an archive --> passes --> rust-lld -r --> archive
//!       \-> rustdoc wrapper -> rustc --> linker wrapper ---------> passes --> rust-lld -r --> linker
//! ```
//!
//! The wrappers are scripts that start this program again. They make rustc write unoptimized bitcode where it would
//! write machine code, and `rust-lld` then serves as optimizer and code generator. A library is compiled once, so cargo
//! caches machine code. Under LTO it stays bitcode, and `rust-lld` performs the link.
//!
//! Cargo always gets `--target`, so that it compiles build scripts and procedural macros, with their dependencies,
//! separately and without that option.

mod archive;
mod backend;
mod command_line;
mod compiler;
mod hooks;
mod linker;
mod request;
mod rustc_args;

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Metadata, MetadataCommand};
use irgraft::ir::{ObjectFormat, Triple};

use self::command_line::CargoCommand;
pub use self::request::WRAPPER_SUBCOMMAND;
use self::request::{PASSES_VARIABLE, Request, SCOPE_VARIABLE, Settings, Tool, Wrapper};
use crate::driver::ScratchDirectory;
use crate::process::{ProcessRunner, Status};
use crate::report::Usage;
use crate::script::get_fingerprint;
use crate::session::Session;

/// The options of `irgraft cargo`.
#[derive(clap::Args)]
pub struct CargoOptions {
    /// Passes to run, as 'name<key=value;flag>,name'; `irgraft passes` lists them
    #[arg(short, long, value_name = "LIST", required = true)]
    passes: Vec<String>,

    /// Run the passes on the workspace's dependencies too
    #[arg(long)]
    dependencies: bool,

    /// A Rust, C or C++ source, an object or a library that is added to every link, and that no pass changes
    #[arg(long, value_name = "FILE")]
    hooks: Vec<PathBuf>,

    /// Run all passes after the optimizer
    #[arg(long)]
    optimized: bool,

    /// Print what each pass did to each crate, and what it skipped, with the reason
    #[arg(long)]
    explain: bool,
}

/// The Rust toolchain and the target of a build.
struct Toolchain {
    /// The name that follows `+` on cargo's command line.
    name: Option<String>,
    config: cargo_config2::Config,
    target: String,
}

impl Toolchain {
    /// Reads cargo's configuration, and determines the target of `command`.
    fn load(command: &CargoCommand) -> Result<Self> {
        let config = cargo_config2::Config::load().context("cannot read cargo's configuration")?;
        let mut targets = config.build_target_for_cli(&command.targets)?;
        let message = format!("`irgraft cargo` builds for one target at a time, and got {}", targets.join(" and "));
        ensure!(targets.len() <= 1, Usage(message));
        let mut toolchain = Self { name: command.toolchain.clone(), config, target: String::new() };
        toolchain.target = match targets.pop().filter(|target| target != "host-tuple") {
            Some(target) => target,
            None => toolchain.query_rustc("host-tuple")?,
        };
        let target = &toolchain.target;
        let format = Triple::new(target).object_format();
        let is_supported = matches!(format, ObjectFormat::Elf | ObjectFormat::Other) && !target.ends_with(".json");
        ensure!(
            is_supported,
            "`irgraft cargo` needs a built-in ELF target, such as Linux, and the target is `{target}`"
        );
        Ok(toolchain)
    }

    fn create_command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.envs(self.name.iter().map(|name| ("RUSTUP_TOOLCHAIN", name)));
        command
    }

    fn create_rustc_command(&self) -> Command {
        self.create_command(self.config.build.rustc.as_deref().unwrap_or("rustc".as_ref()))
    }

    /// Returns the output of `rustc --print {request}`.
    fn query_rustc(&self, request: &str) -> Result<String> {
        read_output(self.create_rustc_command().args(["--print", request]))
    }

    /// Returns the directory that contains `rust-lld`.
    fn find_tools_directory(&self) -> Result<PathBuf> {
        let directory = Path::new(&self.query_rustc("target-libdir")?).with_file_name("bin");
        ensure!(
            directory.join("rust-lld").is_file(),
            "`{}` contains no `rust-lld`; use a toolchain from rustup, which includes it",
            directory.display()
        );
        Ok(directory)
    }

    /// Returns the description of the workspace that `command` builds, without its dependencies.
    fn read_metadata(&self, command: &CargoCommand) -> Result<Metadata> {
        let mut cargo = self.create_command("cargo");
        cargo.args(["metadata", "--format-version=1", "--no-deps"]).args(&command.workspace_args);
        cargo.envs(command.target_directory.iter().map(|directory| ("CARGO_TARGET_DIR", directory)));
        Ok(MetadataCommand::parse(read_output(&mut cargo)?)?)
    }
}

/// Runs `command`, and returns its standard output without the final newline.
fn read_output(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.stderr(Stdio::inherit()).output().with_context(|| format!("cannot run `{program}`"))?;
    ensure!(output.status.success(), "`{program}` failed with {}", Status::from(output.status));
    Ok(String::from_utf8(output.stdout)?.trim_end().to_owned())
}

fn format_hash(value: impl Hash) -> String {
    format!("{:016x}", BuildHasherDefault::<DefaultHasher>::new().hash_one(value))
}

/// Returns the `--config` option that sets `build.{key}` to `path`.
fn format_config_option(key: &str, path: &Path) -> Result<String> {
    // A JSON string is also a TOML string.
    Ok(format!("--config=build.{key}={}", serde_json::to_string(path)?))
}

/// Returns the crate names of the libraries in the workspace `metadata`.
fn list_library_crates(metadata: &Metadata) -> BTreeSet<String> {
    let targets = metadata.packages.iter().flat_map(|package| &package.targets);
    let libraries = targets.filter(|target| target.is_lib() || target.is_rlib() || target.is_dylib());
    libraries.map(|target| target.name.replace('-', "_")).collect()
}

/// Runs cargo with `cargo_args`, and with wrappers that apply `options`.
pub fn run_cargo(
    options: &CargoOptions,
    cargo_args: &[OsString],
    session: &Session,
    runner: &ProcessRunner,
) -> Result<Status> {
    session.pipeline(&options.passes)?;
    let command = CargoCommand::parse(cargo_args)?;
    let (toolchain, scratch) = (Toolchain::load(&command)?, ScratchDirectory::new()?);
    let metadata = toolchain.read_metadata(&command)?;
    let (hooks, hooks_hash) = hooks::build_hooks(&options.hooks, &toolchain, &scratch, runner)?;
    let settings = Settings {
        passes: options.passes.clone(),
        includes_dependencies: options.dependencies,
        is_optimized: options.optimized,
        explains: options.explain,
        manifest_paths: metadata.packages.iter().map(|package| package.manifest_path.clone().into()).collect(),
        library_crates: list_library_crates(&metadata),
        target: toolchain.target.clone(),
        tools_directory: toolchain.find_tools_directory()?,
        hooks,
    };

    // The words of the self command that are files contain the code of the passes.
    let self_command = session.get_self_command()?;
    let program_versions = Vec::from_iter(self_command.iter().map(|word| get_fingerprint(word.as_ref()).ok()));
    let pass_inputs = (&options.passes, options.optimized, options.explain, &settings.library_crates, hooks_hash);
    let mut cargo = toolchain.create_command("cargo");
    cargo.env(PASSES_VARIABLE, format_hash((pass_inputs, &self_command, program_versions)));
    cargo.env(SCOPE_VARIABLE, format_hash((options.dependencies, &settings.manifest_paths)));

    let build_config = &toolchain.config.build;
    let rustc = Tool::Rustc { user_wrapper: build_config.rustc_wrapper.clone() };
    let rustdoc = Tool::Rustdoc { program: build_config.rustdoc.clone().unwrap_or_else(|| "rustdoc".into()) };
    let mut added_args = Vec::new();
    for (key, variable, tool) in [("rustc-wrapper", "RUSTC_WRAPPER", rustc), ("rustdoc", "RUSTDOC", rustdoc)] {
        let script = scratch.path().join(key);
        Request { settings: settings.clone(), tool }.write_script(&script, session, None)?;
        // Unlike the variable, the option does not affect a cargo that a test or the program starts.
        added_args.push(format_config_option(key, &script)?);
        cargo.env_remove(variable);
    }
    let build_directory = metadata.build_directory.as_ref().unwrap_or(&metadata.target_directory);
    added_args.push(format_config_option("build-dir", build_directory.join("irgraft").as_std_path())?);
    added_args.push(format!("--target-dir={}", metadata.target_directory.join("irgraft")));
    added_args.push(format!("--target={}", toolchain.target));
    runner.run(cargo.arg(&command.subcommand).args(&command.workspace_args).args(added_args).args(&command.other_args))
}

/// Replaces the tool that the file `request_path` describes, which was started with `args`.
pub fn run_wrapper(request_path: &Path, args: &[String], session: &Session, runner: &ProcessRunner) -> Result<Status> {
    let Request { settings, tool } = Request::read(request_path)?;
    let session = Session { quiet: !settings.explains, ..session.clone() };
    let wrapper = Wrapper { settings, session, runner, scratch: ScratchDirectory::new()? };
    match tool {
        Tool::Rustc { user_wrapper } => compiler::run_rustc(&wrapper, user_wrapper.as_deref(), args),
        Tool::Rustdoc { program } => compiler::run_rustdoc(&wrapper, &program, args),
        Tool::Linker { program, unit } => linker::run_linker(&wrapper, &program, &unit, args),
    }
}
