//! One parsed translation unit.

use super::{Cursor, Location, array, into_string, library};
use crate::Error;
use clang_sys::*;
use std::ffi::{CString, c_uint};
use std::ops::Range;
use std::path::Path;
use std::ptr;

pub(crate) struct Unit {
    index: CXIndex,
    pub(super) raw: CXTranslationUnit,
    pub(super) main_file: CXFile,
}

/// An error that clang reports.
pub(crate) struct ClangError<'u> {
    pub location: Location<'u>,
    pub message: String,
}

/// A token as it is written, before preprocessing.
pub(crate) struct RawToken {
    pub range: Range<usize>,
    pub kind: CXTokenKind,
}

impl Unit {
    /// Parses `text` as if it were the file at `path`, which is absolute. Errors in the code are [`Self::errors`].
    pub fn parse(path: &Path, text: &[u8], flags: &[String]) -> Result<Self, Error> {
        library::load()?;
        let failure = |cause| Error::Unparsable { path: path.to_owned(), cause };
        let c_string =
            |bytes: &[u8]| CString::new(bytes).map_err(|_| failure("its path or a flag contains a zero byte"));
        let name = c_string(path.as_os_str().as_encoded_bytes())?;
        let flags = flags.iter().map(|flag| c_string(flag.as_bytes())).collect::<Result<Vec<_>, _>>()?;
        let flags: Vec<_> = flags.iter().map(|flag| flag.as_ptr()).collect();
        let length = i32::try_from(text.len()).map_err(|_| failure("it is larger than 2 GiB"))?;
        let mut file = CXUnsavedFile { Filename: name.as_ptr(), Contents: text.as_ptr().cast(), Length: length as _ };

        let mut unit = Unit { index: call!(clang_createIndex(0, 0)), raw: ptr::null_mut(), main_file: ptr::null_mut() };
        let status = call!(clang_parseTranslationUnit2(
            unit.index,
            name.as_ptr(),
            flags.as_ptr(),
            flags.len() as _,
            &mut file,
            1,
            CXTranslationUnit_DetailedPreprocessingRecord,
            &mut unit.raw,
        ));
        match status {
            CXError_Success => unit.main_file = call!(clang_getFile(unit.raw, name.as_ptr())),
            CXError_Crashed => return Err(failure("clang crashed on it")),
            _ => {}
        }
        if unit.main_file.is_null() {
            return Err(failure(
                "a flag or the target is invalid, or the file extension is unknown (pass `-x c` or `-x c++`)",
            ));
        }
        Ok(unit)
    }

    pub fn root(&self) -> Cursor<'_> {
        Cursor::new(self, call!(clang_getTranslationUnitCursor(self.raw)))
    }

    pub fn errors(&self) -> impl Iterator<Item = ClangError<'_>> {
        (0..call!(clang_getNumDiagnostics(self.raw))).filter_map(|index| {
            let diagnostic = call!(clang_getDiagnostic(self.raw, index));
            let error = (call!(clang_getDiagnosticSeverity(diagnostic)) >= CXDiagnostic_Error).then(|| ClangError {
                location: Location::new(self, call!(clang_getDiagnosticLocation(diagnostic))),
                message: into_string(call!(clang_getDiagnosticSpelling(diagnostic))),
            });
            call!(clang_disposeDiagnostic(diagnostic));
            error
        })
    }

    /// Returns the tokens and comments in `range` of the main file. `range` must not start inside a token.
    pub fn tokens(&self, range: Range<usize>) -> Vec<RawToken> {
        let location = |offset: usize| call!(clang_getLocationForOffset(self.raw, self.main_file, offset as c_uint));
        let (start, end) = (location(range.start), location(range.end));
        self.map_tokens(call!(clang_getRange(start, end)), |token| RawToken {
            range: self.offsets(call!(clang_getTokenExtent(self.raw, token))),
            kind: call!(clang_getTokenKind(token)),
        })
    }

    pub(super) fn map_tokens<T>(&self, range: CXSourceRange, convert: impl Fn(CXToken) -> T) -> Vec<T> {
        let (mut tokens, mut count) = (ptr::null_mut(), 0);
        call!(clang_tokenize(self.raw, range, &mut tokens, &mut count));
        // SAFETY: the tokens live until they are disposed of.
        let converted = unsafe { array(tokens, count as usize) }.iter().copied().map(convert).collect();
        call!(clang_disposeTokens(self.raw, tokens, count));
        converted
    }

    /// Returns the ranges of the main file that the preprocessor skips, in order.
    pub fn skipped_ranges(&self) -> Vec<Range<usize>> {
        let list = call!(clang_getSkippedRanges(self.raw, self.main_file));
        // SAFETY: the list is never null, and lives until it is disposed of.
        let ranges = unsafe { array((*list).ranges, (*list).count as usize) };
        let ranges = ranges.iter().map(|&range| self.offsets(range)).collect();
        call!(clang_disposeSourceRangeList(list));
        ranges
    }

    /// Returns the text of the main file and of every file that it includes.
    pub fn file_texts(&self) -> Vec<&[u8]> {
        extern "C" fn collect(file: CXFile, _: *mut CXSourceLocation, _: c_uint, files: CXClientData) {
            // SAFETY: `files` is the vector below.
            unsafe { &mut *files.cast::<Vec<CXFile>>() }.push(file);
        }
        let mut files: Vec<CXFile> = Vec::new();
        call!(clang_getInclusions(self.raw, collect, (&raw mut files).cast()));
        files.sort_unstable();
        files.dedup();
        let text = |file| {
            let mut length = 0;
            let start = call!(clang_getFileContents(self.raw, file, &mut length));
            // SAFETY: the unit owns the buffer.
            unsafe { array(start.cast::<u8>(), length) }
        };
        files.into_iter().map(text).collect()
    }

    fn offsets(&self, range: CXSourceRange) -> Range<usize> {
        let offset = |location| Location::new(self, location).expansion().1;
        offset(call!(clang_getRangeStart(range)))..offset(call!(clang_getRangeEnd(range)))
    }
}

impl Drop for Unit {
    fn drop(&mut self) {
        call!(clang_disposeTranslationUnit(self.raw));
        call!(clang_disposeIndex(self.index));
    }
}
