//! The error type of edits.

/// The reason that an edit was rejected. The module is unchanged.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each field is the name or type that its variant's message shows")]
pub enum EditError {
    /// A value was used after it had been erased.
    #[error("in `{function}`: `{value}` has been erased")]
    Erased { function: String, value: String },
    /// A value was used outside its function.
    #[error("in `{function}`: the value belongs to another function")]
    Foreign { function: String },
    /// An id was used with another module than its own, or after its item was removed as unreferenced.
    #[error("the {kind} does not belong to this module")]
    ForeignId { kind: &'static str },
    /// A value does not have the type that the operand requires.
    #[error("`{value}` has type `{found}`, but {expected} is needed")]
    WrongType { value: String, found: String, expected: String },
    /// The value to erase still has a use.
    #[error("`{value}` cannot be erased, since `{user}` still uses it")]
    StillUsed { value: String, user: String },
    /// The name belongs to another global or struct.
    #[error("the name `{name}` is already defined")]
    NameTaken { name: String },
    /// The global is not a function definition.
    #[error("`{name}` is not a defined function")]
    NoBody { name: String },
    /// The edit violates another rule of the IR, which the message names.
    #[error("{0}")]
    Invalid(String),
}

/// Formats as `Display` does, because a `main` that returns an error prints it with `Debug`.
impl std::fmt::Debug for EditError {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Display::fmt(self, out)
    }
}

pub(crate) type Result<T> = std::result::Result<T, EditError>;

macro_rules! invalid {
    ($($message:tt)*) => { Err($crate::EditError::Invalid(format!($($message)*))) };
}
pub(crate) use invalid;
