//! Accepts the chunks of the output from many threads in any order, and writes them in index order.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// How many chunks threads may run ahead of the first chunk that is not yet written.
const MAX_CHUNKS_AHEAD: usize = 16;

pub struct OrderedSink<'o> {
    state: Mutex<State<'o>>,
    progress: Condvar,
}

struct State<'o> {
    /// `None` while a thread writes, which it does without the lock so that the others can go on printing.
    out: Option<&'o mut (dyn Write + Send)>,
    next_index: usize,
    pending: BTreeMap<usize, Vec<u8>>,
    spare_buffers: Vec<Vec<u8>>,
    is_aborted: bool,
}

/// Aborts the sink unless it is forgotten, so that no thread waits for a chunk whose producer failed or panicked.
struct AbortGuard<'a, 'o>(&'a OrderedSink<'o>);

impl Drop for AbortGuard<'_, '_> {
    fn drop(&mut self) {
        self.0.lock().is_aborted = true;
        self.0.progress.notify_all();
    }
}

impl<'o> OrderedSink<'o> {
    pub fn new(out: &'o mut (dyn Write + Send)) -> Self {
        let (pending, spare_buffers) = Default::default();
        let state = State { out: Some(out), next_index: 0, pending, spare_buffers, is_aborted: false };
        Self { state: Mutex::new(state), progress: Condvar::new() }
    }

    fn lock(&self) -> MutexGuard<'_, State<'o>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Has `print` append chunk `index` to an empty buffer, and writes it once all earlier chunks have been written.
    ///
    /// After a chunk has failed, later chunks are discarded.
    pub fn write_chunk<E: From<io::Error>>(
        &self,
        index: usize,
        print: impl FnOnce(Vec<u8>) -> Result<Vec<u8>, E>,
    ) -> Result<(), E> {
        let guard = AbortGuard(self);
        let is_too_early = |state: &mut State<'_>| !state.is_aborted && index > state.next_index + MAX_CHUNKS_AHEAD;
        let buffer = self
            .progress
            .wait_while(self.lock(), is_too_early)
            .unwrap_or_else(PoisonError::into_inner)
            .spare_buffers
            .pop();
        self.submit(index, print(buffer.unwrap_or_default())?)?;
        std::mem::forget(guard);
        Ok(())
    }

    /// Queues `text`. Unless another thread is writing, this one writes all the chunks that are ready.
    fn submit(&self, index: usize, text: Vec<u8>) -> io::Result<()> {
        let mut state = self.lock();
        if state.is_aborted {
            return Ok(());
        }
        state.pending.insert(index, text);
        let Some(out) = state.out.take() else { return Ok(()) };
        while let next_index = state.next_index
            && let Some(mut text) = state.pending.remove(&next_index)
        {
            drop(state);
            out.write_all(&text)?;
            text.clear();
            state = self.lock();
            state.spare_buffers.push(text);
            state.next_index += 1;
            self.progress.notify_all();
        }
        state.out = Some(out);
        Ok(())
    }
}
