//! The command line.

use std::ffi::OsString;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::process::ExitCode;

use pyo3::prelude::*;

use crate::search::REGISTRY;

/// What a Rust program ends with after a panic. Python's 1 would say that some puzzle had no solution.
const PANICKED: u8 = 101;

/// Runs the command line, and gives its exit status.
#[pyfunction]
pub fn run_program(py: Python<'_>, arguments: Vec<OsString>, launcher: PathBuf, library: PathBuf) -> u8 {
    let run = AssertUnwindSafe(|| ninefold::cli::run_hosted(&REGISTRY, arguments, &launcher, &library));
    let code = py.detach(|| panic::catch_unwind(run).ok());
    // An `ExitCode` can only be compared.
    (0..=u8::MAX).find(|&status| Some(ExitCode::from(status)) == code).unwrap_or(PANICKED)
}
