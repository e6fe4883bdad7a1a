//! Shorthands for returning an [`EditError`].

use irgraft_ir::EditError;

pub(crate) type Result<T> = std::result::Result<T, EditError>;

/// Formats an `Err(EditError::Invalid(..))`.
macro_rules! invalid {
    ($($message:tt)*) => { Err(irgraft_ir::EditError::Invalid(format!($($message)*))) };
}
pub(crate) use invalid;
