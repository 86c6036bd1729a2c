//! Telling of a slow search while no steps appear on the screen.

use std::io::{self, BufWriter, IsTerminal, Write};

use indicatif::ProgressBar;

use crate::Limits;
use crate::cli::input::stdout_is_file;
use crate::cli::progress::{Notice, TIMEOUT_HINT};
use crate::search::LiveCounters;
use crate::text::terminal_safe;

pub(super) struct Progress {
    notice: Notice,
    live: LiveCounters,
}

/// Standard output, where it may be the screen that the notice is on.
struct SharedScreen<'a>(&'a Notice);

impl Progress {
    pub fn new() -> Self {
        Self { notice: Notice::new(&ProgressBar::hidden(), TIMEOUT_HINT), live: LiveCounters::default() }
    }

    pub fn bind(&self, limits: Limits) -> Limits {
        limits.live(self.live.clone())
    }

    /// Runs a search whose limits went through [`Progress::bind`].
    pub fn follow<T>(&self, strategy: &str, search: impl FnOnce() -> T) -> T {
        self.live.set_job(Some(self.live.job().map_or(0, |job| job + 1)));
        self.notice.follow(&self.live, || terminal_safe(strategy).into(), search)
    }

    /// Standard output, which a terminal gets step by step.
    pub fn stdout(&self) -> Box<dyn Write + '_> {
        if io::stdout().is_terminal() {
            Box::new(SharedScreen(&self.notice))
        } else if stdout_is_file() {
            Box::new(BufWriter::new(io::stdout().lock()))
        } else {
            Box::new(BufWriter::new(SharedScreen(&self.notice)))
        }
    }
}

impl Write for SharedScreen<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.aside(|| io::stdout().write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.aside(|| io::stdout().flush())
    }
}
