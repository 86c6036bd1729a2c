//! Enforcing the time limit and cancellation without reading the clock at every step.

use std::time::Duration;

use super::{Limits, Stats, StopReason, Stopwatch};

/// Checks that come closer together than this are spread out, and others are brought closer.
const CHECK_INTERVAL: Duration = Duration::from_micros(50);
/// Bounds the delay when cheap steps give way to costly ones.
const MAX_STRIDE: u32 = 128;

#[derive(Clone)]
pub(crate) struct Watch<'a> {
    pub(super) limits: &'a Limits,
    /// Started at the first check, with its last reading.
    clock: Option<(Stopwatch, Duration)>,
    /// The guesses and solutions of the searches that this one is a part of.
    carried: (u64, u64),
    stride: u32,
    steps_left: u32,
}

impl<'a> Watch<'a> {
    /// A watch that starts at its first check, at most [`MAX_STRIDE`] steps from now.
    ///
    /// Reading the clock takes a good part of an easy solve, so most solves should never have to.
    #[inline]
    pub fn new(limits: &'a Limits) -> Self {
        Self { limits, clock: None, carried: (0, 0), stride: MAX_STRIDE, steps_left: MAX_STRIDE }
    }

    /// The watch for a search within this one, which has come as far as `stats`.
    pub fn nested(&self, stats: &Stats) -> Self {
        Self { carried: (self.carried.0 + stats.guesses, self.carried.1 + stats.solutions), ..self.clone() }
    }

    /// Whether to check at once, because a late start could be noticed.
    #[inline]
    pub fn must_start(&self, steps_are_cheap: bool) -> bool {
        let Limits { time, cancel, .. } = self.limits;
        time.is_some_and(|time| !steps_are_cheap || time < Duration::from_millis(10))
            || cancel.as_ref().is_some_and(|token| !steps_are_cheap || token.is_cancelled())
    }

    /// Starts with a check at every step, until steps prove to be cheap.
    pub fn start(&mut self) -> Result<(), StopReason> {
        self.stride = 1;
        self.check(&Stats::default())
    }

    /// Counts a step, and says whether a check is due.
    #[inline]
    pub fn step(&mut self) -> bool {
        self.steps_left -= 1;
        self.steps_left == 0
    }

    pub fn check(&mut self, stats: &Stats) -> Result<(), StopReason> {
        let Limits { time, cancel, live, .. } = self.limits;
        if time.is_none() && cancel.is_none() {
            self.steps_left = u32::MAX;
            return Ok(());
        }
        if let Some(live) = live {
            live.post(self.carried.0 + stats.guesses, self.carried.1 + stats.solutions);
        }
        let (now, last) = match &mut self.clock {
            Some((clock, last)) => {
                let now = clock.read(u64::from(self.stride.saturating_sub(self.steps_left).max(1)));
                (now, std::mem::replace(last, now))
            }
            unstarted => (unstarted.insert((Stopwatch::start(), Duration::ZERO)).1, Duration::ZERO),
        };
        self.stride = if now.saturating_sub(last) < CHECK_INTERVAL { self.stride * 2 } else { self.stride / 4 }
            .clamp(1, MAX_STRIDE);
        self.steps_left = self.stride;
        if cancel.as_ref().is_some_and(|token| token.is_cancelled()) {
            Err(StopReason::Cancelled)
        } else if time.is_some_and(|time| now >= time) {
            Err(StopReason::Time)
        } else {
            Ok(())
        }
    }
}
