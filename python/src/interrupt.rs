//! Running a search without the GIL, under the caller's limits, so that Ctrl-C can stop it.
//!
//! Python runs signal handlers only on its main thread, and only when asked. So a long search has to run on another
//! thread while the caller's keeps asking.

use std::panic;
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use ninefold::{CancelToken, Limits, StopReason};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::fault::{Fault, Kind};

/// How long a signal may go unnoticed.
const POLL: Duration = Duration::from_millis(20);
/// How long a call may search on the caller's thread. Under a shorter limit, every solve would read the clock.
const FIRST_TRY: Duration = Duration::from_millis(10);
/// A search that ends within this time anyway need not be interrupted.
const SHORT_TIMEOUT: Duration = Duration::from_millis(100);

/// The caller's `timeout`, `max_guesses` and `threads`.
#[derive(Clone, Copy)]
pub struct Budget {
    time: Option<Duration>,
    guesses: Option<u64>,
    threads: Option<usize>,
}

impl Budget {
    pub fn new(timeout: Option<f64>, max_guesses: Option<i128>) -> PyResult<Self> {
        let guesses = max_guesses.map(|guesses| natural("max_guesses", guesses)).transpose()?;
        Ok(Self { time: timeout.map(seconds).transpose()?, guesses, threads: None })
    }

    /// With the caller's `threads` for one puzzle, of which 0 is one for each processor.
    pub fn on(self, threads: i128) -> PyResult<Self> {
        Ok(Self { threads: Some(natural("threads", threads)?.try_into()?).filter(|&threads| threads != 1), ..self })
    }

    pub fn limits(self) -> Limits {
        let limits = self.time.into_iter().fold(Limits::new(), Limits::time);
        let limits = self.threads.into_iter().fold(limits, Limits::threads);
        self.guesses.into_iter().fold(limits, Limits::guesses)
    }

    /// Runs `work`, which must give the same answer each time that it is called.
    ///
    /// Starting a thread takes far longer than most solves. So the work is tried here first, and is begun again on
    /// another thread, with its whole budget, only if it proves slow.
    pub fn spend<T: Send>(
        self,
        py: Python<'_>,
        mut work: impl FnMut(Limits) -> Result<T, Fault> + Send,
    ) -> PyResult<T> {
        let is_short = self.time.is_some_and(|time| time <= SHORT_TIMEOUT);
        let limits = if is_short { self.limits() } else { self.limits().time(FIRST_TRY) };
        match py.detach(|| work(limits)) {
            Err(fault) if !is_short && fault.kind() == Kind::Stopped(StopReason::Time) => {}
            outcome => return Ok(outcome?),
        }
        let token = CancelToken::new();
        Ok(supervise(py, &token, || work(self.limits().cancel(token.clone())))??)
    }
}

/// Runs `work` on another thread. If a signal's handler raises, this cancels `token`, waits for the work, and raises.
pub fn supervise<T: Send>(py: Python<'_>, token: &CancelToken, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    thread::scope(|scope| {
        let (running, ended) = mpsc::channel::<()>();
        let worker = thread::Builder::new().spawn_scoped(scope, move || {
            let _running = running;
            work()
        })?;
        let interrupted = receive(py, &Mutex::new(ended)).inspect_err(|_| token.cancel());
        let answer = py.detach(|| worker.join()).unwrap_or_else(|cause| panic::resume_unwind(cause));
        interrupted.map(|_| answer)
    })
}

/// The next message, or `None` once the sender is gone. Signals are handled meanwhile.
pub fn receive<T: Send>(py: Python<'_>, messages: &Mutex<mpsc::Receiver<T>>) -> PyResult<Option<T>> {
    loop {
        py.check_signals()?;
        // Giving up the GIL can cost a whole turn of another thread, so it is kept if there is no need to wait.
        if let Some(message) = messages.try_lock().ok().and_then(|messages| messages.try_recv().ok()) {
            return Ok(Some(message));
        }
        match py.detach(|| messages.lock().unwrap_or_else(PoisonError::into_inner).recv_timeout(POLL)) {
            Ok(message) => return Ok(Some(message)),
            Err(mpsc::RecvTimeoutError::Disconnected) => return Ok(None),
            Err(mpsc::RecvTimeoutError::Timeout) => {}
        }
    }
}

pub fn seconds(timeout: f64) -> PyResult<Duration> {
    if timeout.is_nan() || timeout < 0.0 {
        return Err(PyValueError::new_err(format!("timeout must be a number of seconds from 0, not {timeout}")));
    }
    Ok(Duration::try_from_secs_f64(timeout).unwrap_or(Duration::MAX))
}

/// PyO3's own error for a negative number is an `OverflowError`, and does not name the argument.
pub fn natural(name: &str, number: i128) -> PyResult<u64> {
    number.try_into().map_err(|_| PyValueError::new_err(format!("{name} must be from 0 to 2**64 - 1, not {number}")))
}
