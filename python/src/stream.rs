//! A Python iterator over what a thread makes. A search cannot be paused, and a read cannot be interrupted.

use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, mpsc};
use std::{process, thread};

use ninefold::CancelToken;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::interrupt::receive;

/// How many items the thread may make ahead of the loop.
const AHEAD: usize = 256;

pub struct Stream<T> {
    items: Mutex<mpsc::Receiver<thread::Result<T>>>,
    token: CancelToken,
    process: u32,
}

impl<T: Send + 'static> Stream<T> {
    /// Starts `make`. Once the stream is dropped, its token is cancelled and sending breaks.
    pub fn start(make: impl FnOnce(CancelToken, &dyn Fn(T) -> ControlFlow<()>) + Send + 'static) -> PyResult<Self> {
        let (token, (sender, items)) = (CancelToken::new(), mpsc::sync_channel(AHEAD));
        let stream = Self { items: Mutex::new(items), token: token.clone(), process: process::id() };
        thread::Builder::new().spawn(move || {
            let send = |item| sender.send(Ok(item)).map_or(ControlFlow::Break(()), ControlFlow::Continue);
            // A panic must not pass for the end of the items.
            if let Err(cause) = panic::catch_unwind(AssertUnwindSafe(|| make(token, &send))) {
                _ = sender.send(Err(cause));
            }
        })?;
        Ok(stream)
    }

    pub fn next(&self, py: Python<'_>) -> PyResult<Option<T>> {
        if process::id() != self.process {
            return Err(PyRuntimeError::new_err("this iterator was made before a fork: make it in the child process"));
        }
        Ok(receive(py, &self.items)?.map(|item| item.unwrap_or_else(|cause| panic::resume_unwind(cause))))
    }
}

impl<T> Drop for Stream<T> {
    fn drop(&mut self) {
        self.token.cancel();
    }
}
