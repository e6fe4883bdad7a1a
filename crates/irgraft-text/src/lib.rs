//! Reads and writes textual LLVM IR in the syntax of LLVM 14 to 23. Programs should use it through the `irgraft` crate.
//!
//! ```
//! let parsed = irgraft_text::read(b"define i32 @one() { ret i32 1 }", None)?;
//! let mut text = Vec::new();
//! irgraft_text::write(&parsed.module, &mut text)?;
//! assert_eq!(text, b"\ndefine i32 @one() {\n  ret i32 1\n}\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod floats;
mod keywords;
mod read;
mod syntax;
mod write;

pub use read::parse_signature;
pub use read::{Diagnostic, Locator, Parse, Parsed, read, read_with_release};
pub use write::{IrText, LocalNames, Printer, Show, WriteError, write};
