//! Tests of the verifier and the analyses, on modules written as text.

mod call_graph;
mod differential;
mod edits;
mod loops;
mod rules;
mod versions;

use irgraft_ir::{Diagnostic, LlvmVersion, Module};

/// Reads `text` as LLVM `major` would.
fn read_as(major: u32, text: &str) -> Module {
    match irgraft_text::read(text.as_bytes(), LlvmVersion::new(major)) {
        Ok(parsed) => parsed.module,
        Err(error) => panic!("{error:?} in\n{text}"),
    }
}

/// Returns the message of `diagnostic` and, after a colon, its label.
fn describe(diagnostic: &Diagnostic) -> String {
    let Diagnostic { message, label, .. } = diagnostic;
    if label.is_empty() { message.clone() } else { format!("{message}: {label}") }
}

fn read(text: &str) -> Module {
    read_as(22, text)
}
