//! Reads the files that the passes `trace` and `count-calls` record, and aggregates them.
//!
//! A [`Trace`] replays its events to a [`Visitor`], one thread at a time, so memory does not grow with their number. A
//! [`Profile`] merges any number of traces and tables. docs/profiling.md describes the file format.

mod call_tree;
mod counts;
mod events;
mod profile;
mod trace;

pub use call_tree::{CallTree, TreeNode};
pub use counts::is_count_table;
pub use events::{Subtrees, Visitor};
pub use profile::{FunctionProfile, Profile, Times};
pub use trace::{Completeness, Function, Process, Trace, is_trace};

/// The reason that a file cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Reading failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The contents are invalid.
    #[error("malformed at byte offset {offset}: {reason}")]
    Malformed {
        /// The offset of the invalid item from the start of the file.
        offset: u64,
        /// What is wrong with the item.
        reason: String,
    },
}

impl Error {
    #[cold]
    fn malformed(offset: u64, reason: impl Into<String>) -> Self {
        Self::Malformed { offset, reason: reason.into() }
    }
}
