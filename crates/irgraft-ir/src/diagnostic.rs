//! Errors and warnings about a module, with their locations.

use std::error::Error;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use bstr::ByteSlice;

use crate::{Global, Inst, Node};

/// An error or a warning from reading, verifying or writing a module.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether this is an error or a warning.
    pub severity: Severity,
    /// What is wrong, such as "`%sum` is used before it is defined".
    pub message: String,
    /// Details to show under the offending line. It may be empty.
    pub label: String,
    /// The part of the module that the diagnostic is about.
    pub site: Site,
    /// The name of the file, if there is one.
    pub file: Option<String>,
    /// The printed name of [`global`](Self::global), such as `@main`.
    pub global_name: Option<String>,
    /// The offending IR.
    pub snippet: Option<SourceSnippet>,
    cause: Option<Cause>,
}

/// The severity of a [`Diagnostic`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Severity {
    /// LLVM would reject the module or drop its debug info, or the operation failed.
    #[default]
    Error,
    /// irgraft preserves an attribute, field, node kind or keyword that it does not know. A later LLVM may accept it.
    Warning,
}

/// The part of a module that a [`Diagnostic`] is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Site {
    /// The module as a whole, or input that did not parse.
    #[default]
    Module,
    /// A variable, alias or ifunc, or a function as a whole.
    Global(Global),
    /// An instruction or debug record, with its function.
    Inst(Global, Inst),
    /// A metadata node.
    Node(Node),
}

/// One line of IR, or a part of a long line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SourceSnippet {
    /// The line and column in the file, each counted from 1. `None` if the text was printed from the module.
    pub position: Option<(usize, usize)>,
    /// The text of the line.
    pub text: String,
    /// The offending bytes of `text`.
    pub span: Range<usize>,
}

/// The error that a diagnostic was made from. Two are equal if they print the same.
#[derive(Clone, Debug)]
struct Cause(Arc<dyn Error + Send + Sync>);

impl PartialEq for Cause {
    fn eq(&self, other: &Self) -> bool {
        self.0.to_string() == other.0.to_string()
    }
}

impl Eq for Cause {}

impl SourceSnippet {
    /// Returns the line of `source` on which `span` starts.
    pub fn from_source(source: &[u8], span: Range<usize>) -> Self {
        const MAX_CONTEXT_BYTES: usize = 160;
        let (before, after) = source.split_at(span.start.min(source.len()));
        let line = 1 + before.find_iter("\n").count();
        let before = before
            .rsplit_once_str("\n")
            .map_or(before.strip_prefix(b"\xef\xbb\xbf").unwrap_or(before), |parts| parts.1);
        let after = after[..after.len().min(MAX_CONTEXT_BYTES)].lines().next().unwrap_or_default();
        let (marked, rest) = after.split_at(span.len().min(after.len()));
        let [prefix, marked, rest] =
            [&before[before.len().saturating_sub(MAX_CONTEXT_BYTES)..], marked, rest].map(ByteSlice::to_str_lossy);
        Self {
            position: Some((line, 1 + before.chars().count())),
            span: prefix.len()..prefix.len() + marked.len(),
            text: [prefix, marked, rest].concat(),
        }
    }

    /// Returns a snippet that marks all of `text`, which was printed from a module and so has no position.
    pub fn from_printed(text: &[u8]) -> Self {
        Self { position: None, ..Self::from_source(text.trim_ascii_start(), 0..text.len()) }
    }
}

impl Diagnostic {
    /// Creates an error with `message` about the module in `file`.
    pub fn new(file: Option<&str>, message: impl fmt::Display) -> Self {
        Self { message: message.to_string(), file: file.map(str::to_owned), ..Self::default() }
    }

    /// Creates an error about the module in `file` that has the message of `cause`, and `cause` as its source.
    pub fn from_error(file: Option<&str>, cause: impl Error + Send + Sync + 'static) -> Self {
        let diagnostic = Self::new(file, &cause);
        Self { cause: Some(Cause(Arc::new(cause))), ..diagnostic }
    }

    /// Returns the global that the diagnostic is about, or the function that contains its instruction.
    pub fn global(&self) -> Option<Global> {
        match self.site {
            Site::Global(global) | Site::Inst(global, _) => Some(global),
            _ => None,
        }
    }

    /// Returns the instruction or debug record that the diagnostic is about.
    pub fn inst(&self) -> Option<Inst> {
        if let Site::Inst(_, inst) = self.site { Some(inst) } else { None }
    }

    /// Returns the metadata node that the diagnostic is about.
    pub fn node(&self) -> Option<Node> {
        if let Site::Node(node) = self.site { Some(node) } else { None }
    }

    /// Returns the line and column in [`file`](Self::file), each counted from 1.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.snippet.as_ref()?.position
    }

    /// Returns `file:line:column`, or only the file if the position is unknown.
    pub fn location(&self) -> Option<String> {
        let file = self.file.as_ref()?;
        Some(self.position().map_or_else(|| file.clone(), |(line, column)| format!("{file}:{line}:{column}")))
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.location().iter().try_for_each(|location| write!(out, "{location}: "))?;
        self.global_name.iter().try_for_each(|name| write!(out, "in `{name}`: "))?;
        out.write_str(&self.message)?;
        if !self.label.is_empty() {
            write!(out, " ({})", self.label)?;
        }
        self.snippet.iter().try_for_each(|snippet| write!(out, "\n    {}", snippet.text.trim()))
    }
}

impl Error for Diagnostic {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        Some(&*self.cause.as_ref()?.0)
    }
}
