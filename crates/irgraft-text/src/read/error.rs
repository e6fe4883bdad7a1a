//! The reader's errors and warnings.

use std::ops::Range;

/// An error or a warning about a span of a text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Diagnostic {
    /// The byte range in the text.
    pub span: Range<usize>,
    /// The description of the problem.
    pub message: String,
    /// A short annotation to show under the span.
    pub label: String,
}

pub struct Failure {
    pub diagnostic: Diagnostic,
    /// The text may be valid, but uses the kind of pointer type that this attempt did not expect.
    pub is_pointer_kind_mismatch: bool,
}

impl From<Diagnostic> for Box<Failure> {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::new(Failure { diagnostic, is_pointer_kind_mismatch: false })
    }
}

pub type Result<T, E = Box<Failure>> = std::result::Result<T, E>;
