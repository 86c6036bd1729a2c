//! Catching Ctrl-C for long enough to print what a search has found.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

/// A handler cannot be taken off again, so the process has one, which acts as if it were not there unless trapped.
static HANDLER: LazyLock<Handler> = LazyLock::new(|| {
    let handler = Handler { is_fatal: Arc::new(true.into()), caught: Arc::default() };
    for signal in [SIGINT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal)) {
        // Where this fails, the signal ends the process as usual.
        _ = flag::register_conditional_default(signal, Arc::clone(&handler.is_fatal))
            .and_then(|_| flag::register_usize(signal, Arc::clone(&handler.caught), signal as usize));
    }
    handler
});

/// Whether the process was started with this signal ignored, as a shell starts a job in the background.
///
/// Asking the system takes unsafe code, so this reads what Linux shows.
fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}

struct Handler {
    is_fatal: Arc<AtomicBool>,
    /// The signal's number, or 0.
    caught: Arc<AtomicUsize>,
}

/// While it lives, an interrupt is only noted. Dropping it lets a noted one take effect.
pub(super) struct Trap(());

impl Trap {
    pub(super) fn set() -> Self {
        HANDLER.is_fatal.store(false, Ordering::SeqCst);
        Self(())
    }

    pub(super) fn has_caught(&self) -> bool {
        HANDLER.caught.load(Ordering::SeqCst) != 0
    }

    /// Ends the process by the signal that was caught, if any, so that a shell's loop ends too.
    pub(super) fn release(&self) {
        HANDLER.is_fatal.store(true, Ordering::SeqCst);
        if let signal @ 1.. = HANDLER.caught.load(Ordering::SeqCst) {
            _ = low_level::emulate_default_handler(signal as i32);
        }
    }
}

impl Drop for Trap {
    fn drop(&mut self) {
        self.release();
    }
}
