//! Adds the files of `--hooks` to a link.
//!
//! A process has one active copy of the hooks. An executable exports each hook function under an alias. A shared
//! library contains a copy too, so that it can be loaded by any program, but its calls go through an ifunc that prefers
//! the alias, and its copy's constructors and destructors run only if there is none. The aliases are undefined in the
//! library, so neither a version script nor `-Bsymbolic` binds them locally.

use std::ffi::{OsStr, OsString};
use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use irgraft::ir::{OperatingSystem, Triple};
use object::{Object, ObjectKind, ObjectSymbol, SymbolKind, SymbolScope};

use super::job::{Job, join_option, matches_any};
use super::link_inputs::read_archive_members;
use super::{Driver, Language};

const ALIAS_PREFIX: &str = "__irgraft_hook_";

/// A script for a partial link, which moves constructors and destructors to where the loader does not run them.
const LINKER_SCRIPT: &str = "SECTIONS {
  .data.rel.ro.irgraft_hooks : ALIGN(8) {
    __irgraft_hooks_init = .; KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*))) KEEP(*(.init_array))
    __irgraft_hooks_fini = .; KEEP(*(SORT_BY_INIT_PRIORITY(.fini_array.*))) KEEP(*(.fini_array))
    __irgraft_hooks_end = .;
  }
}
";

/// Returns whether `path` names an object or a library, which is passed to the linker unchanged.
pub fn is_linker_input(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_versioned_library = name
        .rsplit_once(".so.")
        .is_some_and(|(_, version)| version.bytes().all(|byte| byte == b'.' || byte.is_ascii_digit()));
    is_versioned_library
        || path.extension().is_some_and(|end| matches_any(end, &["o", "a", "so", "dylib", "obj", "lib"]))
}

/// Returns the absolute path of the hooks file `path`, which must exist.
pub fn resolve_hooks_path(path: &Path) -> Result<PathBuf> {
    std::fs::metadata(path).and_then(|_| std::path::absolute(path)).with_context(|| {
        format!("cannot read the hooks `{}`; a build that changes directory needs an absolute path", path.display())
    })
}

/// The hooks of one link, compiled.
#[derive(Default)]
pub struct Hooks {
    /// Objects and archives.
    pub static_inputs: Vec<PathBuf>,
    pub shared_libraries: Vec<PathBuf>,
    /// The exported functions of `static_inputs` that the program may call.
    functions: Vec<String>,
    pub needs_cxx_library: bool,
}

impl Hooks {
    /// Adds the linker input `path`. Of an archive's functions, only those that satisfy `is_called` are recorded,
    /// since recording one links its member.
    pub fn add_input(&mut self, path: PathBuf, is_called: impl Fn(&str) -> bool) -> Result<()> {
        let bytes = std::fs::read(&path).with_context(|| format!("cannot read the hooks `{}`", path.display()))?;
        if let Some(members) = read_archive_members(&path, &bytes) {
            for (_, contents) in members? {
                object::File::parse(&*contents).iter().for_each(|member| self.add_symbols(member, &is_called));
            }
        } else if let Ok(object) = object::File::parse(&*bytes) {
            if object.kind() == ObjectKind::Dynamic {
                self.shared_libraries.push(path);
                return Ok(());
            }
            self.add_symbols(&object, |_| true);
        }
        self.static_inputs.push(path);
        Ok(())
    }

    fn add_symbols(&mut self, object: &object::File<'_>, is_called: impl Fn(&str) -> bool) {
        for symbol in object.symbols() {
            let name = symbol.name().unwrap_or_default();
            if symbol.is_undefined() {
                self.needs_cxx_library |= matches_any(name.as_ref(), &["_Z*", "__Z*", "__cxa_guard*", "__gxx_*"]);
            }
            let is_exported = symbol.scope() == SymbolScope::Dynamic && !symbol.is_weak() && symbol.is_definition();
            let is_identifier = name.bytes().all(|byte| byte == b'_' || byte.is_ascii_alphanumeric());
            if is_exported && symbol.kind() == SymbolKind::Text && is_identifier && is_called(name) {
                self.functions.push(name.to_owned());
            }
        }
    }
}

/// Returns the C source that redirects a shared library's calls of `functions` to the executable's copy.
fn generate_forwarders(functions: &[String]) -> String {
    let mut source = String::from("typedef void function();\n#pragma GCC visibility push(default)\n");
    for name in functions {
        let _ = writeln!(
            source,
            "function __real_{name}, {ALIAS_PREFIX}{name} __attribute__((weak));
            static function *resolve_{name}(void) {{ return {ALIAS_PREFIX}{name} ? {ALIAS_PREFIX}{name} : __real_{name}; }}
            void __wrap_{name}(void) __attribute__((ifunc(\"resolve_{name}\"), visibility(\"hidden\")));"
        );
    }
    let first_alias = format!("{ALIAS_PREFIX}{}", functions[0]);
    source
        + &format!(
            "#pragma GCC visibility push(hidden)
            extern function *__irgraft_hooks_init[], *__irgraft_hooks_fini[], *__irgraft_hooks_end[];
            __attribute__((constructor(101))) static void run_constructors(int argc, char **argv, char **envp) {{
              for (function **entry = __irgraft_hooks_init; !{first_alias} && entry < __irgraft_hooks_fini; entry++)
                (*entry)(argc, argv, envp);
            }}
            __attribute__((destructor(101))) static void run_destructors(void) {{
              for (function **entry = __irgraft_hooks_end; !{first_alias} && entry > __irgraft_hooks_fini;) (*--entry)();
            }}\n"
        )
}

impl Driver<'_> {
    /// Returns the arguments for clang that add the hooks to `link`, which is for `triple`. They follow the user's.
    pub(super) fn get_hook_args(&self, triple: &str, link: &Job) -> Result<Vec<OsString>> {
        let is_named_by_pass = |function: &str| {
            let is_separator = |character: char| character != '_' && !character.is_alphanumeric();
            self.pipeline.steps().iter().any(|step| step.text.split(is_separator).any(|word| word == function))
        };
        let mut hooks = Hooks::default();
        for path in &self.args.hooks {
            let path = resolve_hooks_path(path)?;
            let input = if is_linker_input(&path) { path } else { self.compile_hooks(&path, &[], triple, link)? };
            hooks.add_input(input, is_named_by_pass)?;
        }

        let mut linker_args: Vec<OsString> = Vec::new();
        // The loaders of musl and of other object formats have no ifuncs.
        let target = Triple::new(triple);
        let has_ifuncs =
            ["linux", "freebsd"].iter().any(|system| target.has_component(system)) && !target.has_component("musl");
        if has_ifuncs && link.is_shared_link() && !hooks.functions.is_empty() {
            let forwarders = self.scratch.write_file("forwarders.c", generate_forwarders(&hooks.functions))?;
            let forwarders = self.compile_hooks(&forwarders, &["-w", "-g0", "-std=gnu11"], triple, link)?;
            hooks.static_inputs = vec![forwarders, self.detach_constructors(&hooks, link)?];
            linker_args.extend(hooks.functions.iter().map(|name| format!("--wrap={name}").into()));
        } else if has_ifuncs && !link.has_option(&["-static"]) {
            for name in &hooks.functions {
                linker_args.push(format!("--defsym={ALIAS_PREFIX}{name}={name}").into());
                linker_args.push(format!("--export-dynamic-symbol={ALIAS_PREFIX}{name}").into());
            }
        }
        linker_args.extend(hooks.static_inputs.into_iter().map(Into::into));
        for library in &hooks.shared_libraries {
            linker_args.extend([library.into(), "-rpath".into(), library.parent().unwrap_or(library).into()]);
        }
        let mut args: Vec<_> = linker_args.into_iter().flat_map(|arg| ["-Xlinker".into(), arg]).collect();
        if hooks.needs_cxx_library && !link.has_option(&["-lstdc++", "-lc++"]) {
            args.extend(["-lstdc++".into(), "-lm".into()]);
        }
        Ok(args)
    }

    /// Compiles `source` with `extra_args` and no passes for the target of `link`, and returns the object's path.
    fn compile_hooks(&self, source: &Path, extra_args: &[&str], triple: &str, link: &Job) -> Result<PathBuf> {
        let object = self.scratch.reserve_path("hooks.o");
        let job = (self.clang.create_job(Language::C))
            .with_args([&format!("--target={triple}"), "-O2", "-g", "-c", "-Qunused-arguments"])
            .with_args(link.options(&["--sysroot=*"]).map(|option| &option[0]))
            .with_args(link.has_option(&["-lc++"]).then_some("-stdlib=libc++"))
            .with_args((Triple::new(triple).operating_system() != OperatingSystem::Windows).then_some("-fPIC"))
            .with_args([join_option("-idirafter", &self.include_directory)])
            .with_args(extra_args)
            .with_args([source])
            .with_output(&object);
        ensure!(self.run_job(&job)?.is_success(), "the hooks `{}` do not compile", source.display());
        Ok(object)
    }

    /// Combines the static inputs of `hooks` into one object whose constructors and destructors do not run.
    fn detach_constructors(&self, hooks: &Hooks, link: &Job) -> Result<PathBuf> {
        let (script, object) =
            (self.scratch.write_file("hooks.ld", LINKER_SCRIPT)?, self.scratch.reserve_path("hooks.o"));
        let job = Job::new(&link.program)
            .with_args(link.value("-m").into_iter().flat_map(|emulation| ["-m".as_ref(), emulation]))
            .with_args(link.options(&["-EB", "-EL"]).map(|option| &option[0]))
            .with_args([OsStr::new("-r"), "-T".as_ref(), script.as_ref()])
            .with_args(hooks.functions.iter().map(|name| format!("--undefined={name}")))
            .with_args(&hooks.static_inputs)
            .with_output(&object);
        ensure!(self.run_job(&job)?.is_success(), "`{}` cannot link the hooks", link.program.display());
        Ok(object)
    }
}
