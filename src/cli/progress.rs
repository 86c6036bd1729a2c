//! Progress on standard error, drawn on a terminal only.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::search::LiveCounters;
use crate::text::counted;

/// A person begins to wonder after this long.
const SLOW: Duration = Duration::from_secs(1);
pub(super) const TIMEOUT_HINT: &str = "see --timeout";

/// A bar of `total` steps, or a running count if that is unknown. It clears itself when dropped.
///
/// Print inside [`ProgressBar::suspend`] while it lives.
pub(super) fn bar(total: Option<u64>) -> ProgressBar {
    match total {
        Some(total) => styled(ProgressBar::new(total), "{bar:30} {percent:>3}% {elapsed} {msg:38!}{prefix}"),
        None => styled(ProgressBar::no_length(), "{spinner} {human_pos} {msg}{prefix}"),
    }
}

fn styled(bar: ProgressBar, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}

/// A line that tells of one slow puzzle, under a bar if there is one.
pub(super) struct Notice {
    bar: ProgressBar,
    hint: &'static str,
    /// What draws the line where there is no bar. It exists only while the line shows.
    alone: Mutex<Option<ProgressBar>>,
}

impl Notice {
    /// `hint` says how to set a time limit.
    pub(super) fn new(bar: &ProgressBar, hint: &'static str) -> Self {
        Self { bar: bar.clone(), hint, alone: Mutex::new(None) }
    }

    /// Shows how far the search for `subject` has come, if it has run for long enough to be wondered about.
    pub(super) fn show(&self, subject: &str, age: Duration, live: &LiveCounters) {
        if age < SLOW {
            return self.clear();
        }
        let counters = live.counters().map_or_else(String::new, |(guesses, solutions)| {
            format!(", {}, {}", counted(guesses, "guess", "guesses"), counted(solutions, "solution", "solutions"))
        });
        let text = format!("{subject}: {}s{counters} so far; {}", age.as_secs(), self.hint);
        if self.bar.is_hidden() {
            self.alone().get_or_insert_with(|| styled(ProgressBar::no_length(), "{msg}")).set_message(text);
        } else {
            self.bar.set_prefix(format!("\n{text}"));
        }
    }

    pub(super) fn clear(&self) {
        *self.alone() = None;
        if !self.bar.prefix().is_empty() {
            self.bar.set_prefix("");
        }
    }

    /// Takes the line off the screen while `print` runs.
    pub(super) fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        let mut alone = self.alone();
        *alone = None;
        print()
    }

    /// Runs `work`, and on a terminal keeps the line up to date with the job that `live` is on.
    pub(super) fn follow<T>(
        &self,
        live: &LiveCounters,
        subject: impl Fn() -> String + Sync,
        work: impl FnOnce() -> T,
    ) -> T {
        /// Seldom enough not to disturb a study's timings.
        const PERIOD: Duration = Duration::from_millis(500);
        if !io::stderr().is_terminal() {
            return work();
        }
        let mut timer = JobTimer::default();
        let tick = || self.show(&subject(), timer.read(live).map_or(Duration::ZERO, |(_, age)| age), live);
        let result = with_ticks(PERIOD, tick, work);
        self.clear();
        result
    }

    fn alone(&self) -> MutexGuard<'_, Option<ProgressBar>> {
        self.alone.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Times a search's jobs from another thread, so that the searching thread need not read a clock.
#[derive(Default)]
pub(super) struct JobTimer(Option<(u64, Instant)>);

impl JobTimer {
    /// The job in hand, and how long ago it was first seen here.
    pub(super) fn read(&mut self, live: &LiveCounters) -> Option<(u64, Duration)> {
        self.0 = live.job().map(|job| self.0.filter(|&(known, _)| known == job).unwrap_or((job, Instant::now())));
        self.0.map(|(job, since)| (job, since.elapsed()))
    }
}

/// Runs `work`, and meanwhile calls `tick` on another thread: at the start, and then once in each `period`.
pub(super) fn with_ticks<T>(period: Duration, mut tick: impl FnMut() + Send, work: impl FnOnce() -> T) -> T {
    thread::scope(|scope| {
        let (_working, ended) = mpsc::channel::<()>();
        // The work is the same without its ticks, if the system will not give a thread.
        _ = thread::Builder::new().spawn_scoped(scope, move || {
            tick();
            while ended.recv_timeout(period) == Err(RecvTimeoutError::Timeout) {
                tick();
            }
        });
        work()
    })
}
