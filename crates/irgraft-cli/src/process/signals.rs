//! Defers termination signals and forwards them to child processes.
//!
//! A handler cannot be removed once it is installed, so outside a [`Deferral`] it emulates the default action.

#![allow(unsafe_code, reason = "no library reads a signal's disposition or its sender without C code")]

use std::ffi::c_int;
use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::SignalsInfo;
use signal_hook::iterator::exfiltrator::WithRawSiginfo;
use signal_hook::{flag, low_level};

/// The last signal received during a deferral, or 0.
static PENDING_SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
/// Whether no deferral is active.
static IS_IDLE: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static STATE: Mutex<State> = Mutex::new(State { fatal_signals: None, deferral_count: 0, child_ids: Vec::new() });

struct State {
    /// The signals that had the default disposition. It is `None` until the handlers are installed.
    fatal_signals: Option<Vec<c_int>>,
    deferral_count: usize,
    child_ids: Vec<u32>,
}

fn lock_state() -> MutexGuard<'static, State> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

fn get_disposition(signal: c_int) -> libc::sighandler_t {
    // SAFETY: all zeros is a valid `sigaction`, and with a null new action the call only writes to it.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut action);
        action.sa_sigaction
    }
}

fn send_signal(signal: c_int, process_id: u32) {
    // SAFETY: `kill` accepts any arguments.
    unsafe { libc::kill(process_id.cast_signed(), signal) };
}

/// Installs the handlers, and returns the signals that had the default disposition.
fn install_handlers() -> io::Result<Vec<c_int>> {
    let mut signals = vec![SIGINT, SIGTERM, SIGHUP, SIGQUIT];
    // Under `nohup`, an ignored signal stays ignored, here and in children.
    signals.retain(|&signal| get_disposition(signal) != libc::SIG_IGN);
    let fatal_signals: Vec<_> =
        signals.iter().copied().filter(|&signal| get_disposition(signal) == libc::SIG_DFL).collect();
    for &signal in &signals {
        flag::register_usize(signal, PENDING_SIGNAL.clone(), signal as usize)?;
    }
    for &signal in &fatal_signals {
        flag::register_conditional_default(signal, IS_IDLE.clone())?;
    }
    let mut received = SignalsInfo::<WithRawSiginfo>::new(signals)?;
    std::thread::Builder::new().spawn(move || {
        // A signal from the terminal has no sender, and has reached the children already.
        // SAFETY: the kernel initializes the sender's process id for each of these signals.
        for info in received.forever().filter(|info| unsafe { info.si_pid() } != 0) {
            lock_state().child_ids.iter().for_each(|&child_id| send_signal(info.si_signo, child_id));
        }
    })?;
    Ok(fatal_signals)
}

fn get_pending_signal() -> Option<c_int> {
    Some(PENDING_SIGNAL.load(SeqCst) as c_int).filter(|&signal| signal != 0)
}

/// Returns whether a termination signal has arrived during the current deferral.
pub fn is_pending() -> bool {
    get_pending_signal().is_some()
}

/// Calls `wait`, and meanwhile forwards termination signals to the process `child_id`.
pub fn forward_while<T>(child_id: u32, wait: impl FnOnce() -> T) -> T {
    lock_state().child_ids.push(child_id);
    // A signal may have arrived while the child was starting.
    if let Some(signal) = get_pending_signal() {
        send_signal(signal, child_id);
    }
    let result = wait();
    lock_state().child_ids.retain(|&id| id != child_id);
    result
}

/// A guard during whose lifetime termination signals are recorded and do not end the process.
pub struct Deferral(());

impl Deferral {
    pub fn start() -> io::Result<Self> {
        let mut state = lock_state();
        if state.deferral_count == 0 {
            PENDING_SIGNAL.store(0, SeqCst);
        }
        if state.fatal_signals.is_none() {
            state.fatal_signals = Some(install_handlers()?);
        }
        state.deferral_count += 1;
        IS_IDLE.store(false, SeqCst);
        Ok(Self(()))
    }

    /// Ends the process by the pending signal, if there is one and the host program has no handler for it.
    pub fn reraise(&self) {
        let is_fatal = |signal: &c_int| lock_state().fatal_signals.iter().flatten().any(|fatal| fatal == signal);
        if let Some(signal) = get_pending_signal().filter(is_fatal) {
            let _ = low_level::emulate_default_handler(signal);
        }
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        let mut state = lock_state();
        state.deferral_count -= 1;
        IS_IDLE.store(state.deferral_count == 0, SeqCst);
    }
}
