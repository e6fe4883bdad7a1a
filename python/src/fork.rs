//! Keeps the module usable after `fork`, which `multiprocessing` calls.
//!
//! A child process inherits rayon's global pool without its threads, and would wait for them forever. So each thread of
//! a child becomes the only worker of a pool of its own.

use std::sync::atomic::{AtomicBool, Ordering};

use pyo3::prelude::*;
use pyo3::types::IntoPyDict;

static IS_FORKED: AtomicBool = AtomicBool::new(false);

#[pyfunction]
fn record_fork() {
    IS_FORKED.store(true, Ordering::Relaxed);
}

/// Makes Python report each `fork` to the child, on systems that have it.
pub fn register_handler(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let py = module.py();
    if let Ok(register) = py.import("os")?.getattr("register_at_fork") {
        let options = [("after_in_child", wrap_pyfunction!(record_fork, module)?)].into_py_dict(py)?;
        register.call((), Some(&options))?;
    }
    Ok(())
}

/// Ensures that the calling thread's pool has a running worker. This must precede any call that may use rayon.
pub fn ensure_thread_pool() {
    if IS_FORKED.load(Ordering::Relaxed) && rayon::current_thread_index().is_none() {
        // The thread remains a worker until it exits, so the pool must not terminate.
        std::mem::forget(rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build());
    }
}
