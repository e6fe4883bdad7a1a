//! The reader: recursive descent directly over bytes, in parallel over globals and ranges of metadata nodes.

mod attributes;
mod body;
mod calls;
mod constants;
mod cursor;
mod debug_info;
mod error;
mod expressions;
mod globals;
mod instructions;
mod locals;
mod locator;
mod metadata;
mod module_header;
mod module_reader;
mod operands;
mod parser;
mod signature;
mod splitter;
mod types;
mod use_list_order;
mod version_inference;

pub use self::signature::parse_signature;
pub use error::Diagnostic;
use irgraft_ir::{Const, Context, LlvmVersion, Module, Type, limits, raw};
pub use locator::Locator;

use self::cursor::Cursor;
use self::error::Result;
use self::module_reader::{ReadOptions, ReadResult};
use self::parser::{Parser, Scope, Stage, State};
use self::version_inference::{Pointers, TYPED_POINTERS};

/// The result of [`read`].
pub struct Parsed {
    /// The module, which has not been verified.
    pub module: Module,
    /// One warning for each unknown name that is preserved: an attribute, or a debug-info field, node kind or enumerator.
    pub warnings: Vec<Diagnostic>,
}

/// Reads a module from `source`. `version` specifies its LLVM version, which is otherwise inferred from the text.
///
/// # Errors
/// Returns the first syntax, name or operand-type error, or construct that `version` lacks. Use the verifier for the rest.
pub fn read(source: &[u8], version: Option<LlvmVersion>) -> Result<Parsed, Diagnostic> {
    read_with_release(source, version, &|_| ())
}

/// Reads a module as [`read`] does, and periodically calls `release` with an offset before which `source` will rarely
/// be read again. For a memory-mapped file, evicting those pages keeps the text and the module from both being resident.
///
/// # Errors
/// The same as [`read`].
pub fn read_with_release(
    source: &[u8],
    version: Option<LlvmVersion>,
    release: &(dyn Fn(usize) + Sync),
) -> Result<Parsed, Diagnostic> {
    let ReadResult { module, warnings, .. } =
        read_module(source, version, ReadOptions { record_spans: false, release })
            .map_err(|failure| diagnose_concatenation(source).unwrap_or(failure.diagnostic))?;
    Ok(Parsed { module, warnings })
}

/// Returns the error for a `source` that failed to parse because it is several modules or pass dumps in a row.
fn diagnose_concatenation(source: &[u8]) -> Option<Diagnostic> {
    let find_second = |marker: &'static str| {
        let is_comment_start = |&start: &usize| {
            let before = source[..start].strip_suffix(b"; ").unwrap_or(&source[..start]);
            before.is_empty() || before.ends_with(b"\n")
        };
        let mut starts = memchr::memmem::find_iter(source, marker).filter(is_comment_start);
        let second = starts.nth(1)?;
        Some((second..second + marker.len(), 2 + starts.count()))
    };
    if let Some((span, count)) = find_second("*** IR Dump ") {
        let message = format!(
            "the input is {count} IR dumps, as from `-print-after-all`, not one module; extract one dump, and print it \
             with `-print-module-scope` so that it is complete"
        );
        return Some(Diagnostic { span, message, label: "the second dump starts here".into() });
    }
    let (span, count) = find_second("ModuleID = ")?;
    let message = format!(
        "the input is {count} concatenated modules; give each its own file, and merge them with `irgraft link`"
    );
    Some(Diagnostic { span, message, label: "the second module starts here".into() })
}

fn read_module(source: &[u8], specified: Option<LlvmVersion>, options: ReadOptions<'_>) -> Result<ReadResult> {
    if source.len() as u64 > limits::MAX_FILE_BYTES {
        let label = format!("the limit is {} bytes", limits::MAX_FILE_BYTES);
        return Err(
            Diagnostic { span: 0..0, message: format!("input of {} bytes is too large", source.len()), label }.into()
        );
    }
    let guessed = splitter::split_by_lines(source);
    let certain = std::cell::LazyCell::new(|| splitter::split_by_tokens(source));
    let read_with = |pointers| -> Result<ReadResult> {
        let mut outcome = match module_reader::try_read(source, &guessed, pointers, options) {
            Err(failure) if !failure.is_pointer_kind_mismatch => {
                module_reader::try_read(source, &certain, pointers, options)
            }
            result => result,
        }?;
        let features = outcome.constraints.features(&outcome.module, source, specified)?;
        raw::set_features(&mut outcome.module, features);
        Ok(outcome)
    };
    let may_be_typed = specified.is_none_or(|specified| TYPED_POINTERS.contains(specified));
    let pointerless = match read_with(Pointers::Opaque) {
        Err(failure) if failure.is_pointer_kind_mismatch => None,
        // An LLVM 14 module that contains no `ptr` uses typed pointers.
        Ok(outcome) if outcome.module.features().version == LlvmVersion::OLDEST => Some(outcome),
        result => return result,
    };
    let is_old = || {
        specified
            .or_else(|| version_inference::find_clang_version(source))
            .is_some_and(|version| TYPED_POINTERS.contains(version))
    };
    match may_be_typed.then(|| read_with(Pointers::Typed)) {
        Some(Ok(outcome)) => Ok(outcome),
        Some(Err(failure)) if !failure.is_pointer_kind_mismatch && is_old() => Err(failure),
        // Later versions read `T*` as `ptr`, and so accept more.
        _ => pointerless.map_or_else(|| read_with(Pointers::Either), Ok),
    }
}

/// Parses a type or a constant in the context of a module. The text may reference the module's structs and globals.
///
/// Pointer types follow the module: `ptr` means `i8*` with typed pointers, and `T*` means `ptr` with opaque pointers.
pub trait Parse {
    /// Parses `text` as a type, such as `void (ptr, i32)`.
    ///
    /// # Errors
    /// Returns an error if `text` is not exactly one type.
    fn parse_type(&self, text: &str) -> Result<Type, Diagnostic>;

    /// Parses `text` as a constant of type `ty`, such as `{ i32 1, ptr @main }`.
    ///
    /// # Errors
    /// Returns an error if `text` is not exactly one constant of type `ty`.
    fn parse_const(&self, ty: Type, text: &str) -> Result<Const, Diagnostic>;
}

impl Parse for Context {
    fn parse_type(&self, text: &str) -> Result<Type, Diagnostic> {
        read_fragment(self, text, |parser| parser.parse_type_or_void())
    }

    fn parse_const(&self, ty: Type, text: &str) -> Result<Const, Diagnostic> {
        read_fragment(self, text, |parser| parser.parse_constant(ty))
    }
}

fn read_fragment<T>(
    context: &Context,
    text: &str,
    read: impl FnOnce(&mut Parser<'_, '_>) -> Result<T>,
) -> Result<T, Diagnostic> {
    let source = text.as_bytes();
    let (scope, mut state) = (Scope::new(source, Pointers::Either, Stage::Fragment), State::default());
    let mut parser = Parser::new(Cursor::new(source, 0..source.len()), context, &scope, &mut state);
    let whole = read(&mut parser)
        .and_then(|item| if parser.is_done() { Ok(item) } else { Err(parser.expected("the end of the text")) });
    whole.map_err(|failure| failure.diagnostic)
}
