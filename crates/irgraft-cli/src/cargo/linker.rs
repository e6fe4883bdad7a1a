//! The wrapper of the linker, which runs the passes on the objects of an executable or a shared library.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::archive;
use super::backend::{Backend, RUSTC_OBJECT_SUFFIX, format_lto_options};
use super::request::{Unit, Wrapper};
use super::rustc_args::read_response_file;
use crate::process::Status;

/// Parses a line of a response file that rustc wrote, in which a backslash escapes a space or a backslash.
fn unescape_argument(line: &str) -> String {
    Vec::from_iter(line.split(r"\\").map(|part| part.replace(r"\ ", " "))).join(r"\")
}

fn escape_argument(arg: &str) -> String {
    arg.replace('\\', r"\\").replace(' ', r"\ ").replace('"', "\\\"").replace('\'', r"\'")
}

fn format_path(path: PathBuf) -> String {
    path.to_string_lossy().into_owned()
}

/// Returns `args` with each input that contains rustc's bitcode replaced by the output of `backend`. The inputs
/// themselves are not modified, since they may be hard links into the incremental cache.
fn replace_inputs(wrapper: &Wrapper<'_>, backend: &Backend<'_>, unit: &Unit, args: Vec<String>) -> Result<Vec<String>> {
    let (mut new_args, mut modules, mut object_index) = (Vec::new(), Vec::new(), None);
    for arg in args {
        if arg.ends_with(RUSTC_OBJECT_SUFFIX) {
            let data = std::fs::read(&arg).with_context(|| format!("cannot read the object `{arg}`"))?;
            if archive::is_bitcode(&data) {
                object_index.get_or_insert(new_args.len());
                modules.push(data);
                continue;
            }
        }
        // rustdoc merges doc tests into a library, which it compiles without the rustc wrapper.
        if arg.ends_with(".rlib") && archive::contains_bitcode(arg.as_ref(), RUSTC_OBJECT_SUFFIX)? {
            let copy = wrapper.scratch.reserve_path("library.rlib");
            backend.process_archive(arg.as_ref(), &copy, unit.is_lto)?;
            new_args.push(format_path(copy));
        } else {
            new_args.push(arg);
        }
    }
    let index = object_index.with_context(|| format!("rustc wrote no bitcode for `{}`", unit.crate_name))?;
    let objects = backend.process_modules(modules, unit.is_lto)?.into_iter().map(format_path);
    new_args.splice(index..index, objects.chain(wrapper.settings.hooks.objects.iter().cloned()));
    Ok(new_args)
}

/// Makes the link `args` optimize and compile its bitcode with `rust-lld`, whose LLVM is the one that wrote it.
fn add_lto_options(wrapper: &Wrapper<'_>, unit: &Unit, args: &mut Vec<String>) {
    let pipeline = match unit.opt_level {
        0 => "default<O0>".into(),
        level => format!("lto-pre-link<O{level}>,lto<O{level}>"),
    };
    let options = format_lto_options(unit, &pipeline);
    let uses_compiler_driver = args.iter().any(|arg| arg.starts_with("-Wl,"));
    if uses_compiler_driver {
        args.insert(0, format!("-B{}", wrapper.settings.tools_directory.join("gcc-ld").display()));
        args.push("-fuse-ld=lld".into());
        args.extend(options.into_iter().flat_map(|option| ["-Xlinker".into(), option]));
    } else {
        args.extend(options);
    }
}

/// Runs the passes on the bitcode of `unit` among `raw_args`, and links the result with `program`.
pub fn run_linker(wrapper: &Wrapper<'_>, program: &Path, unit: &Unit, raw_args: &[String]) -> Result<Status> {
    // rustc moves all arguments to a file if they exceed the system's limit.
    let response_file = if let [arg] = raw_args { read_response_file(arg)? } else { None };
    let args =
        response_file.as_ref().map_or_else(|| raw_args.to_vec(), |text| text.lines().map(unescape_argument).collect());
    let backend = Backend::new(wrapper, unit)?;
    let mut args = replace_inputs(wrapper, &backend, unit, args)?;

    let rlibs_end = args.iter().rposition(|arg| arg.ends_with(".rlib")).map_or(0, |index| index + 1);
    let dynamic_start = args[rlibs_end..].iter().position(|arg| arg.ends_with("-Bdynamic"));
    let index = dynamic_start.map_or(rlibs_end, |offset| rlibs_end + offset + 1);
    args.splice(index..index, wrapper.settings.hooks.libraries.iter().cloned());
    args.extend(backend.pipeline.steps().iter().flat_map(|step| step.pass.link_arguments(&wrapper.settings.target)));
    if unit.is_lto {
        add_lto_options(wrapper, unit, &mut args);
    } else {
        args.retain(|arg| !arg.trim_start_matches("-Wl,").starts_with("-plugin-opt="));
    }

    if response_file.is_some() {
        let text = String::from_iter(args.iter().map(|arg| escape_argument(arg) + "\n"));
        args = vec![format!("@{}", wrapper.scratch.write_file("arguments", text)?.display())];
    }
    // Standard error is the log of the passes. rustc reads the linker's messages from either stream.
    wrapper.runner.run(Command::new(program).args(args).stderr(std::io::stdout()))
}

#[cfg(test)]
mod tests {
    use super::{escape_argument, unescape_argument};

    #[test]
    fn response_file_arguments_round_trip() {
        for (line, arg) in [(r"my\ dir/a.o", "my dir/a.o"), (r"a\\\ b\\", r"a\ b\")] {
            assert_eq!((unescape_argument(line), escape_argument(arg)), (arg.into(), line.into()));
        }
    }
}
