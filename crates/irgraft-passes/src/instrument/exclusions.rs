//! The functions that must not be instrumented.

use irgraft_ir::{AttrIndex, AttrKind, Function};
use irgraft_transform::SkipReason;

/// Prefixes of the functions that other instrumentation calls or adds. They run before the C library works, or in the
/// middle of a function, and the tools recognize them by name.
const CALLBACK_PREFIXES: &[&str] = &[
    "__asan_",
    "__cyg_profile_func_",
    "__dfsan_",
    "__fentry__",
    "__hwasan_",
    "__llvm_gcov_",
    "__llvm_profile_",
    "__lsan_",
    "__memprof_",
    "__msan_",
    "__nsan_",
    "__rtsan_",
    "__sanitizer_",
    "__scudo_",
    "__tsan_",
    "__tysan_",
    "__ubsan_",
    "asan.module_",
    "hwasan.module_",
    "msan.module_",
    "sancov.module_",
    "tsan.module_",
];

/// Returns whether `function` belongs to a sanitizer or a profiler.
pub(crate) fn is_instrumentation_callback(function: Function<'_>) -> bool {
    let name = function.name();
    !name.starts_with(b"_Z") && CALLBACK_PREFIXES.iter().any(|prefix| name.starts_with(prefix.as_bytes()))
}

/// Returns why no code may be added to `function`, if there is a reason.
pub(super) fn find_exclusion(function: Function<'_>) -> Option<&'static str> {
    let xray_mode = function.string_attr(function.attr_list(), AttrIndex::Function, "function-instrument");
    let attributes = [
        (AttrKind::Naked, "it is naked"),
        (AttrKind::DisableSanitizerInstrumentation, "it has `disable_sanitizer_instrumentation`"),
        (AttrKind::NoSanitizeCoverage, "it has `nosanitize_coverage`"),
        (AttrKind::NoProfile, "it has `noprofile`"),
    ];
    match attributes.into_iter().find(|row| function.has_attribute(row.0)) {
        Some((_, reason)) => Some(reason),
        None if xray_mode.is_some_and(|mode| mode == "xray-never") => Some("it has `xray_never_instrument`"),
        None if is_instrumentation_callback(function) => Some("a sanitizer or a profiler calls it"),
        None if irgraft_analysis::assembly::reads_arguments(function) => Some(SkipReason::AssemblyArguments.text()),
        None => None,
    }
}
