//! Derives the parts of a split compilation from the `-cc1` job that clang planned.

use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};

use anyhow::Result;
use serde_json::json;

use super::job::{Job, matches_any};
use super::plan::COMMAND_LINE_OPTIONS;
use super::scratch::ScratchDirectory;

/// Options that the front end has applied, and that a later part would apply again or overwrite the output of.
const FRONT_END_OPTIONS: &[&str] = &[
    "-H",
    "-add-plugin",
    "-dependency-dot",
    "-dependency-file",
    "-diagnostic-log-file",
    "-fembed-offload-object=*",
    "-fexperimental-modules-reduced-bmi",
    "-fmodule-output=*",
    "-fmodules-reduced-bmi",
    "-header-include-*",
    "-imacros",
    "-include",
    "-include-pch",
    "-mlink-bitcode-file",
    "-mlink-builtin-bitcode",
    "-serialize-diagnostic-file",
    "--show-includes",
    "-v",
    "-verify*",
];

/// Options that write a report on the whole compilation. Only the unsplit job can produce it.
pub const REPORT_OPTIONS: &[&str] = &["-ftime-trace*", "-opt-record-*", "-stats-file=*"];

/// Options that add instrumentation to the optimization pipeline, which must not run twice.
const INSTRUMENTATION_OPTIONS: &[&str] = &[
    "-coverage-*",
    "-fmemory-profile*",
    "-fpass-plugin=*",
    "-fprofile-*",
    "-fpseudo-probe-for-profiling",
    "-fsanitize*",
    "-ftest-coverage",
];

/// Language options that configure the code generator. Clang ignores all language options when the input is IR.
const CODE_GENERATOR_LANGUAGE_OPTIONS: &[&str] =
    &["-exception-model*", "-ffp-contract=fast", "-mabi=vec-extabi", "-mignore-xcoff-visibility", "-mthread-model"];

const DISABLE_OPTIMIZER: &str = "-disable-llvm-passes";

/// Returns whether `job` writes an input for link-time optimization.
pub fn prepares_for_lto(job: &Job) -> bool {
    job.has_option(&["-flto", "-flto=*"])
}

/// Returns whether `job` generates different machine code from IR than from source.
pub fn needs_language_options(job: &Job) -> bool {
    job.has_option(CODE_GENERATOR_LANGUAGE_OPTIONS)
        && job.has_option(&["-emit-obj", "-S"])
        && !prepares_for_lto(job)
        && job.value("-x").is_some_and(|language| language != "ir")
}

/// Returns whether `job` writes the same bytes from the front end's bitcode as from source. Assembly, IR and
/// instrumented code contain generated names, whose suffixes depend on what the front end named before.
pub fn is_exact_from_bitcode(job: &Job) -> bool {
    job.has_option(&["-emit-obj"])
        && !prepares_for_lto(job)
        && !job.has_option(CODE_GENERATOR_LANGUAGE_OPTIONS)
        && !job.has_option(INSTRUMENTATION_OPTIONS)
}

/// Returns whether `job` compiles source to an object with no option that would change or store the run time's IR.
pub fn accepts_precompiled_runtime(job: &Job) -> bool {
    // Clang 15 and 16 pass this to every job.
    let is_neutral = |option: &[OsString]| option[1..] == ["-treat-scalable-fixed-error-as-warning"];
    job.has_option(&["-emit-obj"])
        && job.value("-x").is_some_and(|language| language != "ir")
        && !prepares_for_lto(job)
        && !job.has_option(INSTRUMENTATION_OPTIONS)
        && !job.has_option(&["-fembed-bitcode*", "-inline-asm=intel", "-mcmodel*"])
        && job.options(&["-mllvm"]).all(is_neutral)
}

/// Returns the options that stop a job at bitcode, after the optimizer if `run_optimizer` is set.
///
/// The order of use lists affects the optimizer's choices, so the bitcode preserves it.
pub fn get_bitcode_options(run_optimizer: bool) -> Vec<&'static str> {
    ["-emit-llvm-bc", "-emit-llvm-uselists"].into_iter().chain((!run_optimizer).then_some(DISABLE_OPTIMIZER)).collect()
}

/// Returns `job`, changed to write bitcode to `output`.
pub fn stop_at_bitcode(job: Job, output: &Path, run_optimizer: bool) -> Job {
    let options = get_bitcode_options(run_optimizer);
    job.with_action(options[0]).with_args(&options[1..]).with_output(output)
}

/// Returns `job`, changed to run the pre-link optimizer and write text to `output`. Bitcode for ThinLTO would be
/// split into two modules, with its type identifiers renamed.
pub fn stop_before_lto_writer(job: Job, output: &Path) -> Job {
    job.without_options(&["-ffat-lto-objects", "-fthin-link-bitcode=*"]).with_action("-emit-llvm").with_output(output)
}

/// Returns `job`, changed for input that is optimized already.
pub fn skip_optimizer(job: Job) -> Job {
    if !prepares_for_lto(&job) {
        return job.with_args([DISABLE_OPTIMIZER]);
    }
    // Clang writes the LTO summary and the bitcode of a fat object only as part of an optimization pipeline.
    let job = job.without_options(INSTRUMENTATION_OPTIONS);
    if job.has_option(&["-ffat-lto-objects"]) { job } else { job.with_args(["-O0"]) }
}

/// Returns `job`, changed to read the file `bitcode` and not its source.
pub fn start_from_bitcode(job: &Job, bitcode: &Path, scratch: &ScratchDirectory) -> Result<Job> {
    let mut back_end = remove_front_end_options(job);
    if job.options(&["-fsanitize=*"]).any(|option| option[0].to_string_lossy().contains("dataflow")) {
        // DataFlowSanitizer reads its ABI lists from the language options.
        for option in job.options(&["-fsanitize-ignorelist=*", "-fsanitize-system-ignorelist=*"]) {
            let option = option[0].to_string_lossy();
            let path = option.split_once('=').map_or("", |(_, path)| path);
            back_end = back_end.with_args(["-mllvm", &format!("-dfsan-abilist={path}")]);
        }
    }
    substitute_input(back_end, "ir".as_ref(), bitcode, scratch)
}

/// Returns `job`, changed to compile an empty source file into which the optimized file `bitcode` is linked.
/// Unlike [`start_from_bitcode`] this keeps the language options, but it reorders the functions.
pub fn link_into_empty_source(job: &Job, bitcode: &Path, scratch: &ScratchDirectory) -> Result<Job> {
    let language = job.value("-x").filter(|language| !matches_any(language, &["c++*", "pcm", "ast"]));
    let back_end = remove_front_end_options(job)
        .without_options(INSTRUMENTATION_OPTIONS)
        .without_options(COMMAND_LINE_OPTIONS)
        .without_options(&["-debug-info-macro", "-fcoverage-*", "--dependent-lib=*", "--linker-option=*"])
        .with_args([DISABLE_OPTIMIZER, "-Qn", "-mlink-bitcode-file"])
        .with_args([bitcode]);
    // ISO C requires one declaration.
    let source = scratch.write_file("empty", "typedef int unused;\n")?;
    substitute_input(back_end, language.unwrap_or("c++".as_ref()), &source, scratch)
}

fn remove_front_end_options(job: &Job) -> Job {
    // The front end has reported unknown warning options.
    job.clone()
        .without_options(FRONT_END_OPTIONS)
        .without_options(REPORT_OPTIONS)
        .with_args(["-Wno-unknown-warning-option"])
}

/// Returns the keys under which clang may look up the file `name` in an overlay: its absolute path with `..` removed
/// lexically, for the working directory both as the system and as `$PWD` spell it.
fn list_overlay_keys(name: &Path) -> Option<Vec<String>> {
    let shell_directory = std::env::var_os("PWD").map(PathBuf::from).filter(|path| path.is_absolute());
    let to_key = |directory: PathBuf| {
        let mut key = PathBuf::new();
        for component in directory.join(name).components() {
            match component {
                Component::ParentDir => _ = key.pop(),
                component => key.push(component),
            }
        }
        key.into_os_string().into_string().ok()
    };
    [std::env::current_dir().ok()?].into_iter().chain(shell_directory).map(to_key).collect()
}

/// Returns `job`, changed to read the file `contents`, which is in `language`, under the name of its original input.
/// That name is the module identifier, which reaches sanitizer reports and stack usage files. If an overlay cannot
/// express the name, the job reads standard input.
fn substitute_input(job: Job, language: &OsStr, contents: &Path, scratch: &ScratchDirectory) -> Result<Job> {
    let name = job.input().unwrap_or_default().to_owned();
    let has_foreign_separator = cfg!(unix) && name.as_encoded_bytes().contains(&b'\\');
    let is_mappable = name != "-" && !has_foreign_separator && !job.has_option(&["-working-directory*"]);
    let (true, Some(keys), Some(contents_path)) = (is_mappable, list_overlay_keys(name.as_ref()), contents.to_str())
    else {
        return Ok(Job { stdin: Some(contents.into()), ..job.with_input(language, "-") });
    };
    let roots = Vec::from_iter(
        keys.iter().map(|key| json!({ "type": "file", "name": key, "external-contents": contents_path })),
    );
    let overlay = json!({ "version": 0, "use-external-names": false, "roots": roots });
    let overlay_path = scratch.write_file("overlay.json", overlay.to_string())?;
    Ok(job.with_args(["-ivfsoverlay"]).with_args([overlay_path]).with_input(language, name))
}
