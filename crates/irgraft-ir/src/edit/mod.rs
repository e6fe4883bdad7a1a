//! Module edits. Every edit is validated before it starts, so a rejected edit leaves the module unchanged.

mod blocks;
mod branches;
mod builder;
mod calls;
mod checks;
mod clone;
mod constants;
mod declarations;
mod descriptors;
mod editor;
mod error;
mod funclets;
mod global_data;
mod global_uses;
mod globals;
mod instructions;
mod intrinsics;
mod names;
mod operand;
mod pending_globals;
mod removal;
pub(crate) mod retype;
mod structs;
pub(crate) mod unchecked;
mod values;

pub use builder::Builder;
pub use clone::ValueMap;
pub use editor::Editor;
pub use error::EditError;
pub use global_uses::GlobalUse;
pub(crate) use global_uses::GlobalUses;
pub use operand::{Args, Callee, ExpectedType, IntoCallee, Operand};
pub use values::CallBuilder;
