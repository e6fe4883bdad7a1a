//! The error types of the reader and the writer.

use std::{fmt, io};

use crate::codes::block;

/// A failure to read bitcode: the cause, with the bit offset and the enclosing block if they are known.
#[derive(Debug, thiserror::Error)]
pub struct ReadError(Box<Details>);

#[derive(Debug)]
struct Details {
    cause: String,
    bit_offset: Option<u64>,
    /// `None` at the top level.
    block: Option<u64>,
    /// The record may be well formed, but from an LLVM version that irgraft does not support.
    unsupported: bool,
}

impl ReadError {
    /// Returns the offset of the error in bits from the start of the input.
    pub fn bit_offset(&self) -> Option<u64> {
        self.0.bit_offset
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn new(cause: fmt::Arguments<'_>, unsupported: bool) -> Self {
        Self(Box::new(Details { cause: cause.to_string(), bit_offset: None, block: None, unsupported }))
    }

    /// Sets the location of the error, unless it already has one.
    #[cold]
    pub(crate) fn at(mut self, bit_offset: usize, block: Option<u64>) -> Self {
        if self.0.bit_offset.is_none() {
            (self.0.bit_offset, self.0.block) = (Some(bit_offset as u64), block);
        }
        self
    }

    /// Adds `bytes` to the offset, for a bitstream that does not start at the beginning of the input.
    pub(crate) fn offset_by(mut self, bytes: usize) -> Self {
        self.0.bit_offset = self.0.bit_offset.map(|offset| offset + 8 * bytes as u64);
        self
    }

    #[cold]
    pub(crate) fn with_suffix(mut self, words: fmt::Arguments<'_>) -> Self {
        self.0.cause += &words.to_string();
        self
    }

    pub(crate) fn is_unsupported(&self) -> bool {
        self.0.unsupported
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(offset) = self.0.bit_offset {
            match self.0.block.map(|id| block::name(id).ok_or(id)) {
                Some(Ok(name)) => write!(out, "at bit {offset}, in the {name} block: ")?,
                Some(Err(id)) => write!(out, "at bit {offset}, in block {id}: ")?,
                None => write!(out, "at bit {offset}, outside any block: ")?,
            }
        }
        out.write_str(&self.0.cause)
    }
}

pub(crate) type Result<T, E = ReadError> = std::result::Result<T, E>;

/// Creates a [`ReadError`] for a malformed file.
macro_rules! malformed {
    ($($cause:tt)*) => { crate::ReadError::new(format_args!($($cause)*), false) };
}

/// Creates a [`ReadError`] for a construct that an unsupported LLVM version may have written.
macro_rules! unsupported {
    ($($cause:tt)*) => { crate::ReadError::new(format_args!($($cause)*), true) };
}

macro_rules! ensure {
    ($condition:expr, $($cause:tt)*) => {
        if !$condition {
            return Err(malformed!($($cause)*));
        }
    };
}

/// A failure to write a module as bitcode.
#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    /// Writing to the output failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The module contains a construct that the bitcode of its LLVM version cannot encode.
    #[error("{0}")]
    Unencodable(String),
}

macro_rules! unencodable {
    ($($cause:tt)*) => { crate::WriteError::Unencodable(format!($($cause)*)) };
}
