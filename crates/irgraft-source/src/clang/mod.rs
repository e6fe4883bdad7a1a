//! A safe view of the part of libclang that this crate uses.
//!
//! This is the crate's only unsafe code, since libclang is a C library. Every handle borrows the [`Unit`] that owns
//! it, and a unit is neither `Send` nor `Sync`, so no call can use a freed tree or run on a second thread.
#![allow(unsafe_code)]

/// Calls a function that [`library`] lists. The library is loaded whenever a handle exists.
macro_rules! call {
    ($function:ident($($argument:expr),* $(,)?)) => {{
        let function = $crate::clang::library::functions().$function.expect("the function is in the loader's list");
        // SAFETY: the arguments are live handles of one unit, or pointers that outlive the call.
        unsafe { function($($argument),*) }
    }};
}

mod cursor;
mod library;
mod types;
mod unit;

pub(crate) use cursor::{Cursor, Location};
pub(crate) use library::c_library_exports;
pub(crate) use types::ClangType;
pub(crate) use unit::{ClangError, RawToken, Unit};

use clang_sys::CXString;
use std::ffi::CStr;

/// Passes the bytes of `string`, which libclang returned, to `read`, and then frees it.
fn with_bytes<T>(string: CXString, read: impl FnOnce(&[u8]) -> T) -> T {
    let start = call!(clang_getCString(string));
    // SAFETY: libclang's strings end in a zero and live until they are disposed of.
    let result = read(if start.is_null() { &[] } else { unsafe { CStr::from_ptr(start) }.to_bytes() });
    call!(clang_disposeString(string));
    result
}

fn into_string(string: CXString) -> String {
    with_bytes(string, |bytes| String::from_utf8_lossy(bytes).into_owned())
}

/// Views an array that libclang returned, which is null when it is empty.
///
/// # Safety
/// Unless it is null, `start` must point to `count` items that stay alive for `'a`.
unsafe fn array<'a, T>(start: *const T, count: usize) -> &'a [T] {
    // SAFETY: the caller guarantees that `start` and `count` are valid.
    if start.is_null() { &[] } else { unsafe { std::slice::from_raw_parts(start, count) } }
}
