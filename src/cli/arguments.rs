//! How the run in hand was started, which need not be how the process was.

use std::cell::RefCell;
use std::ffi::OsString;
use std::path::PathBuf;
use std::{env, io};

#[derive(Default)]
pub(super) struct Invocation {
    /// The program's name and then its arguments.
    pub arguments: Vec<OsString>,
    /// If an interpreter has loaded ninefold: the executable that starts this command line, and the shared library.
    pub host: Option<(PathBuf, PathBuf)>,
}

thread_local! {
    /// Only the thread that started the run has it.
    static INVOCATION: RefCell<Invocation> = RefCell::default();
}

pub(super) fn set(invocation: Invocation) {
    INVOCATION.set(invocation);
}

pub(super) fn all() -> impl Iterator<Item = OsString> {
    INVOCATION.with_borrow(|invocation| invocation.arguments.clone()).into_iter()
}

/// The executable that starts this command line again.
pub(super) fn launcher() -> io::Result<PathBuf> {
    let hosted = INVOCATION.with_borrow(|invocation| invocation.host.clone());
    hosted.map_or_else(env::current_exe, |(launcher, _)| launcher.metadata().map(|_| launcher))
}

/// The file that holds the strategies, unless that is this process's executable.
pub(super) fn library() -> Option<PathBuf> {
    INVOCATION.with_borrow(|invocation| invocation.host.clone()).map(|(_, library)| library)
}
