//! End-to-end tests of the command line.

mod add_param;
mod add_param_programs;
mod builds;
mod cargo;
mod clang_equivalence;
mod command_line;
mod conversion;
mod diff;
mod differential;
mod doc_examples;
mod embedding;
mod environment;
mod hooks;
mod inject;
mod inspect;
mod instrumentation;
mod limits;
mod link;
mod llvm_versions;
mod padding;
#[cfg(target_os = "linux")]
mod precompiled_runtime;
#[cfg(target_os = "linux")]
mod privatize_globals;
mod profiling;
mod runtime;
#[cfg(target_os = "linux")]
mod runtime_programs;
#[cfg(feature = "source")]
mod source;
mod support;
mod traces;
mod whole_program;
