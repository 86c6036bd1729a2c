//! The arguments of the run in hand, which need not be those of the process.

use std::cell::RefCell;
use std::ffi::OsString;

thread_local! {
    static ARGUMENTS: RefCell<Vec<OsString>> = RefCell::default();
}

pub(super) fn set(arguments: Vec<OsString>) {
    ARGUMENTS.set(arguments);
}

/// The program's name and then its arguments. Only the thread that started the run has them.
pub(super) fn all() -> impl Iterator<Item = OsString> {
    ARGUMENTS.with_borrow(Vec::clone).into_iter()
}
