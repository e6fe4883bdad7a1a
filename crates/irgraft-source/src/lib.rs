//! Edits C and C++ source through clang's syntax tree.
//!
//! libclang cannot create nodes. So an edit finds its insertion point in the tree, inserts bytes there, and parses the
//! result to validate it. No byte of the original changes, and an edit that cannot be validated fails with a
//! [`Rejection`]. libclang 14 or later is loaded on first use; `LIBCLANG_PATH` chooses one.
//!
//! ```no_run
//! use irgraft_source::{Flags, Placement, Source, Type};
//!
//! let source = Source::read("app.c", Flags::new(["-Iinclude"]))?;
//! let declaration = Type::int().pointer().pointer().declare("table");
//! let edit = source.add_global(&declaration, Placement::Before("main"))?;
//! let edit = edit.result().clone_statement("14:3".parse()?, None)?;
//! std::fs::write("app.edited.c", edit.result().text())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![allow(non_upper_case_globals, reason = "libclang's constants are matched under their own names")]

mod ast;
mod clang;
mod clone;
mod compiler_name;
mod declarator;
mod edit;
mod error;
mod flags;
mod global;
mod layers;
mod parsed;
mod position;
mod source;
mod tokens;

pub use ast::{Node, SyntaxTree};
pub use declarator::{Qualifiers, Type};
pub use edit::{Edit, Rename};
pub use error::{Diagnostic, Error, Rejection};
pub use flags::Flags;
pub use global::Placement;
pub use layers::{Declaration, Layer, LayerKind};
pub use position::{LineColumn, ParseLineColumnError, Position, SourceLocation};
pub use source::Source;
