//! The transformations that passes are built from. Programs should use them through the `irgraft` crate.

pub mod convert;
pub mod link;

mod clone;
mod demote;
mod error;
mod expand;
mod inline;
mod signature;
mod va_list;

pub use clone::CloneFunction;
pub use demote::DemoteToStack;
pub use expand::{ExpandConstants, requires_constant};
pub use inline::InlineCalls;
pub use signature::{
    ChangeSignatures, ChangedSignatures, NewParam, ParamSource, SignatureChange, SignatureOptions, SignatureOutcome,
    SkipReason, ThunkReason,
};
pub use va_list::clone_with_va_list;
