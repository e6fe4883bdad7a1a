//! Tests of the reader and the writer. Modules are made from text, and compared as text.

mod bad_input;
mod llvm;
mod round_trip;

use irgraft_ir::{LlvmVersion, Module};

/// A module for LLVM 22 that uses most record codes.
const MANY_RECORDS: &str = include_str!("many_records.ll");

fn parse(text: &str, major: u32) -> Module {
    let parsed = irgraft_text::read(text.as_bytes(), LlvmVersion::new(major));
    parsed.unwrap_or_else(|error| panic!("{error:?}")).module
}

fn encode(module: &Module) -> Vec<u8> {
    let mut bytes = Vec::new();
    irgraft_bitcode::write(module, &mut bytes).unwrap();
    bytes
}

fn decode(bytes: &[u8]) -> Module {
    irgraft_bitcode::read(bytes).unwrap_or_else(|error| panic!("{error}")).module
}

fn print(module: &Module) -> String {
    let mut text = Vec::new();
    irgraft_text::write(module, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}
