//! The text format, through its public interface.

mod errors;
mod fragments;
mod round_trip;
mod threads;
mod tool_output;
mod version_inference;

use irgraft_ir::Module;

fn parse_module(text: &str) -> Module {
    irgraft_text::read(text.as_bytes(), None).unwrap_or_else(|error| panic!("{error:?} in\n{text}")).module
}

fn print_module(module: &Module) -> String {
    let mut text = Vec::new();
    irgraft_text::write(module, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn round_trip_text(text: &str) -> String {
    print_module(&parse_module(text))
}

/// Texts as the writer prints them, each with its version.
const PRINTED: [(u32, &str); 3] = [
    (14, include_str!("../printed/llvm14.ll")),
    (22, include_str!("../printed/llvm22.ll")),
    (23, include_str!("../printed/llvm23.ll")),
];
