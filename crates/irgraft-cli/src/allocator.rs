//! The binary's allocator: glibc's, with its heaps on transparent huge pages.
//!
//! A run allocates tens of megabytes once and exits, so page faults are a large part of its time, and threads contend
//! for the address space lock on each one. Allocators that use huge pages by themselves take twice the memory.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

const HUGE_PAGE_BYTES: usize = 2 << 20;
/// The size and the alignment of the heaps that glibc maps for threads other than the main one.
const HEAP_BYTES: usize = 64 << 20;
/// The size from which glibc may give an allocation its own mapping.
const MMAP_THRESHOLD_BYTES: usize = 4 << 20;
/// The size from which an allocation checks its heap. Smaller ones are too frequent.
const MIN_CHECKED_BYTES: usize = 2048;

static IS_ENABLED: AtomicBool = AtomicBool::new(false);
/// The end addresses of the heaps that have been advised, as a direct-mapped cache.
static ADVISED_HEAPS: [AtomicUsize; 64] = [const { AtomicUsize::new(0) }; _];

struct HugePageAllocator;

#[global_allocator]
static ALLOCATOR: HugePageAllocator = HugePageAllocator;

/// Makes glibc map each heap whole, which a huge page requires. Under a limit on address space, it does nothing.
pub fn enable_huge_pages() {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: `limit` is valid for writes, and `mallopt` only sets parameters.
    unsafe {
        let mut is_unlimited =
            |resource| libc::getrlimit(resource, &mut limit) == 0 && limit.rlim_cur == libc::RLIM_INFINITY;
        if is_unlimited(libc::RLIMIT_AS) && is_unlimited(libc::RLIMIT_DATA) {
            libc::mallopt(libc::M_TOP_PAD, HEAP_BYTES as i32);
            libc::mallopt(libc::M_MMAP_THRESHOLD, MMAP_THRESHOLD_BYTES as i32);
            IS_ENABLED.store(true, Relaxed);
        }
    }
}

/// Requests huge pages for the `size` bytes at `block` if they are many, and otherwise for the rest of their heap.
///
/// The start of a heap keeps small pages, so a small input or an idle thread costs no more memory than before.
#[inline(never)]
fn request_huge_pages(block: *mut u8, size: usize) {
    if block.is_null() || !IS_ENABLED.load(Relaxed) {
        return;
    }
    // SAFETY: an increment of 0 only reads the end of the main heap.
    let main_heap_end = unsafe { libc::sbrk(0) }.addr();
    let (start, end) = if block.addr() >= main_heap_end && size >= MMAP_THRESHOLD_BYTES {
        // The whole mapping, since `realloc` cannot move one that advice has split.
        (block.addr() & !0xfff, block.addr() + size)
    } else {
        let end = if block.addr() < main_heap_end { main_heap_end } else { block.addr().next_multiple_of(HEAP_BYTES) };
        let slot = &ADVISED_HEAPS[end / HEAP_BYTES % ADVISED_HEAPS.len()];
        if slot.load(Relaxed) == end {
            return;
        }
        slot.store(end, Relaxed);
        (block.addr().next_multiple_of(HUGE_PAGE_BYTES).min(end), end)
    };
    // SAFETY: this advice changes neither the contents nor the protection of any page, and may fail harmlessly.
    unsafe { libc::madvise(block.with_addr(start).cast(), end - start, libc::MADV_HUGEPAGE) };
}

#[inline]
fn check_block(block: *mut u8, size: usize) -> *mut u8 {
    if size >= MIN_CHECKED_BYTES {
        request_huge_pages(block, size);
    }
    block
}

// SAFETY: every method forwards to the system allocator, and returns its result.
unsafe impl GlobalAlloc for HugePageAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        check_block(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        check_block(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        check_block(unsafe { System.realloc(block, layout, new_size) }, new_size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}
