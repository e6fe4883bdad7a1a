//! LLVM's bitcode, read into and written from an [`irgraft_ir::Module`]. Programs should use it through `irgraft`.
//!
//! Function bodies and metadata are decoded and encoded in parallel, and the output does not depend on how many threads
//! there are.

#[macro_use]
mod error;

mod codes;
mod container;
mod flags;
mod node_layout;
mod read;
mod reuse;
mod stream;
mod write;

pub use container::{EMBEDDED_SECTION, embedded, is_bitcode};
pub use error::{ReadError, WriteError};
pub use read::{EncodedModule, LazyModule, Parsed, find_modules, read};
pub use write::write;
