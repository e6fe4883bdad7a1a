//! Memory-mapped input. Mapping avoids a copy of the file, and lets each reading thread fault in its own pages.
//!
//! Reading a mapped page past the end of a file raises `SIGBUS`, which happens if another process truncates the
//! input. A signal handler replaces such a mapping with zeros, and [`Mapping::has_changed`] then reports it.
#![allow(unsafe_code)]

use std::fs::{File, Metadata};
use std::io;

pub(crate) struct Mapping {
    // Declared first, so that the range is unregistered before it is unmapped.
    guard: bus_error::Guard,
    map: memmap2::Mmap,
    file: File,
    metadata: Metadata,
}

impl Mapping {
    /// Maps `file`. Returns `None` if it cannot be mapped safely, in which case the caller reads it instead.
    pub fn new(file: &File) -> io::Result<Option<Self>> {
        let (metadata, file) = (file.metadata()?, file.try_clone()?);
        // SAFETY: another process can change the bytes, a risk that compilers and linkers take too. The readers check
        // every index, and their result is discarded if the file has changed.
        let Ok(map) = (unsafe { memmap2::Mmap::map(&file) }) else { return Ok(None) };
        Ok(bus_error::Guard::new(&map).map(|guard| Self { guard, map, file, metadata }))
    }

    pub fn bytes(&self) -> &[u8] {
        &self.map
    }

    /// Returns whether the file has been modified, or has become unreadable, since it was mapped.
    pub fn has_changed(&self) -> bool {
        let get_state = |metadata: &Metadata| (metadata.len(), metadata.modified().ok());
        self.guard.has_faulted() || self.file.metadata().is_ok_and(|now| get_state(&now) != get_state(&self.metadata))
    }

    /// Releases the resident pages of the first `len` bytes. They are read from the file again if they are needed.
    #[cfg_attr(not(unix), expect(unused_variables))]
    pub fn release(&self, len: usize) {
        // SAFETY: the mapping is never written, so its contents are the same afterwards.
        #[cfg(unix)]
        let _only_advice = unsafe { self.map.unchecked_advise_range(memmap2::UncheckedAdvice::DontNeed, 0, len) };
    }
}

#[cfg(unix)]
mod bus_error {
    use std::ffi::{c_int, c_void};
    use std::sync::OnceLock;
    use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

    /// The address range of one mapping. The handler cannot take a lock, so the fields are atomic.
    struct Slot {
        /// 0 if the slot is free.
        start: AtomicUsize,
        /// 0 until the slot is complete.
        len: AtomicUsize,
        has_faulted: AtomicBool,
    }

    static SLOTS: [Slot; 64] =
        [const { Slot { start: AtomicUsize::new(0), len: AtomicUsize::new(0), has_faulted: AtomicBool::new(false) } };
            _];

    static PREVIOUS_ACTION: OnceLock<Option<libc::sigaction>> = OnceLock::new();

    /// Keeps a mapping registered with the handler.
    pub struct Guard(&'static Slot);

    impl Guard {
        /// Registers `mapping`. Returns `None` if the handler cannot be installed or all slots are in use.
        pub fn new(mapping: &[u8]) -> Option<Self> {
            PREVIOUS_ACTION.get_or_init(install_handler).as_ref()?;
            let start = mapping.as_ptr().expose_provenance();
            let slot = SLOTS.iter().find(|slot| slot.start.compare_exchange(0, start, SeqCst, SeqCst).is_ok())?;
            slot.has_faulted.store(false, SeqCst);
            slot.len.store(mapping.len(), SeqCst);
            Some(Self(slot))
        }

        pub fn has_faulted(&self) -> bool {
            self.0.has_faulted.load(SeqCst)
        }
    }

    impl Drop for Guard {
        fn drop(&mut self) {
            self.0.len.store(0, SeqCst);
            self.0.start.store(0, SeqCst);
        }
    }

    fn install_handler() -> Option<libc::sigaction> {
        // SAFETY: all zeros is a valid `sigaction`, and the handler has the signature that `SA_SIGINFO` requires.
        unsafe {
            let (mut action, mut previous): (libc::sigaction, libc::sigaction) = std::mem::zeroed();
            action.sa_sigaction = handle_bus_error as *const () as usize;
            action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
            (libc::sigaction(libc::SIGBUS, &action, &mut previous) == 0).then_some(previous)
        }
    }

    extern "C" fn handle_bus_error(signal: c_int, info: *mut libc::siginfo_t, _: *mut c_void) {
        // SAFETY: the kernel passes a valid `info`. The calls are plain system calls, and the range that is replaced
        // belongs to a mapping that the faulting thread is borrowing.
        unsafe {
            let address = (*info).si_addr().addr();
            for slot in &SLOTS {
                let (start, len) = (slot.start.load(SeqCst), slot.len.load(SeqCst));
                if address.wrapping_sub(start) < len && slot.start.load(SeqCst) == start {
                    slot.has_faulted.store(true, SeqCst);
                    let flags = libc::MAP_FIXED | libc::MAP_PRIVATE | libc::MAP_ANON;
                    let start = std::ptr::with_exposed_provenance_mut(start);
                    if libc::mmap(start, len, libc::PROT_READ, flags, -1, 0) != libc::MAP_FAILED {
                        return;
                    }
                }
            }
            // The fault is not in an input file. It occurs again on return, and the previous handler gets it.
            let default_action = std::mem::zeroed();
            let previous = PREVIOUS_ACTION.get().and_then(Option::as_ref).unwrap_or(&default_action);
            libc::sigaction(signal, previous, std::ptr::null_mut());
        }
    }
}

/// Windows does not let a mapped file be truncated.
#[cfg(not(unix))]
mod bus_error {
    pub struct Guard;

    impl Guard {
        pub fn new(_: &[u8]) -> Option<Self> {
            Some(Self)
        }

        pub fn has_faulted(&self) -> bool {
            false
        }
    }
}
