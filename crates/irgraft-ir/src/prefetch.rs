//! Hints that load memory into the cache before it is read.
//!
//! A large module does not fit in the cache, so a pass that does little with each instruction mostly waits for memory.
//! The hardware's prefetcher stops at each page, and cannot follow the pointers from a function to its storage.
// Stable Rust has no safe prefetch instruction.
#![allow(unsafe_code)]

use crate::body::Body;
use crate::{Context, Global};

const CACHE_LINE_BYTES: usize = 64;

/// How much of an array [`prefetch_slice`] loads. The hardware's prefetcher continues from there.
const MAX_SLICE_BYTES: usize = 32 * CACHE_LINE_BYTES;

/// Starts loading the cache line at `address`, which need not be valid.
#[inline(always)]
#[cfg_attr(not(any(target_arch = "x86_64", target_arch = "aarch64")), expect(unused_variables))]
pub(crate) fn prefetch<T>(address: *const T) {
    // SAFETY: every x86-64 processor has SSE. A prefetch neither faults nor has any visible effect.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    // SAFETY: a prefetch neither faults nor has any visible effect.
    #[cfg(target_arch = "aarch64")]
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
}

/// Starts loading the first [`MAX_SLICE_BYTES`] of `items`.
#[inline]
pub(crate) fn prefetch_slice<T>(items: &[T]) {
    let start = items.as_ptr().cast::<u8>();
    let (mut line, end) = (start, start.wrapping_add(size_of_val(items).min(MAX_SLICE_BYTES)));
    while line < end {
        prefetch(line);
        line = line.map_addr(|address| (address | (CACHE_LINE_BYTES - 1)) + 1);
    }
}

/// Prefetches for a loop over functions, once in each iteration. `get_upcoming` returns the function that the loop
/// reaches after a number of iterations.
///
/// Each step reads only pointers that an earlier iteration has prefetched.
#[inline]
pub(crate) fn prefetch_functions<'a>(context: &Context, get_upcoming: impl Fn(usize) -> Option<(Global, &'a Body)>) {
    if let Some((id, body)) = get_upcoming(4) {
        prefetch_slice(std::slice::from_ref(body));
        prefetch_slice(std::slice::from_ref(context.global(id)));
    }
    if let Some((id, _)) = get_upcoming(2) {
        let data = context.global(id);
        data.name.inspect(|name| prefetch(context.strings.get(name.index)));
        prefetch_slice(&data.attachments);
    }
    if let Some((id, body)) = get_upcoming(1) {
        prefetch(context.global_name(id).as_ptr());
        body.prefetch_storage();
    }
}
