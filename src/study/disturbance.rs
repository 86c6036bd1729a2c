//! Telling whether the machine gave a turn a whole processor.
//!
//! A strategy runs on this thread, so its processor time says. An external program may be idle for reasons of its own,
//! so for it this thread spins for a moment, and sees what it gets.

use std::time::{Duration, Instant};

/// A turn that got a smaller share of a processor was disturbed.
const LEAST_SHARE: f64 = 0.9;
/// Long enough for a scheduler to give other work its turn.
const PROBE: Duration = Duration::from_millis(20);
/// How long a probe's finding stands, if the machine was quiet and if it was not.
const QUIET_FOR: Duration = Duration::from_secs(1);
const BUSY_FOR: Duration = Duration::from_millis(200);
/// The time that may go on disturbed turns and on waiting, beyond that of the turns that are kept.
const GRACE: Duration = Duration::from_secs(2);

/// The percentage of a processor that something got, if that was too little.
pub(super) type Disturbance = Option<u8>;

pub(super) struct Monitor {
    /// The step of the processor's clock, or `None` if the system has no such clock.
    tick: Option<Duration>,
    probed: Option<(Instant, Disturbance)>,
    /// What is left to spend on doing better. On a machine that stays busy, a study takes about twice as long.
    credit: Duration,
}

impl Monitor {
    pub fn new() -> Self {
        let next = |last| std::iter::repeat_with(thread_time).flatten().find(|&now| now > last);
        let tick = thread_time().and_then(next).and_then(|start| Some(next(start)? - start));
        Self { tick, probed: None, credit: GRACE }
    }

    /// Runs `work` on this thread. To lose as much as `slack` at all is a disturbance, however long it ran.
    pub fn watch<T>(&self, slack: Duration, work: impl FnOnce() -> T) -> (T, Duration, Disturbance) {
        let (before, start) = (thread_time(), Instant::now());
        let result = work();
        let wall = start.elapsed();
        let got =
            thread_time().zip(before).zip(self.tick).map_or(wall, |((after, before), tick)| after - before + tick);
        let share = got.div_duration_f64(wall);
        (result, wall, (share < LEAST_SHARE || wall.saturating_sub(got) >= slack).then_some((100.0 * share) as u8))
    }

    /// What a busy thread gets about now.
    pub fn probe(&mut self) -> Disturbance {
        let stands = |(at, found): &(Instant, Disturbance)| at.elapsed() < found.map_or(QUIET_FOR, |_| BUSY_FOR);
        self.probed.filter(stands).map_or_else(|| self.probe_afresh(), |(_, found)| found)
    }

    /// Waits for a quiet machine, for as long as there is credit.
    pub fn await_quiet(&mut self) -> Disturbance {
        let mut found = self.probe();
        while found.is_some() && self.spend(PROBE) {
            found = self.probe_afresh();
        }
        found
    }

    /// Whether there is credit left to throw away some time.
    pub fn spend(&mut self, time: Duration) -> bool {
        let has_credit = !self.credit.is_zero();
        self.credit = self.credit.saturating_sub(time);
        has_credit
    }

    /// Counts a turn that is kept.
    pub fn earn(&mut self, time: Duration) {
        self.credit += time;
    }

    fn probe_afresh(&mut self) -> Disturbance {
        let spin = || {
            let start = Instant::now();
            while start.elapsed() < PROBE {}
        };
        // A machine that is really busy is so twice running.
        let found = self.tick.and_then(|_| self.watch(PROBE, spin).2.and_then(|_| self.watch(PROBE, spin).2));
        self.probed = Some((Instant::now(), found));
        found
    }
}

#[cfg(unix)]
fn thread_time() -> Option<Duration> {
    rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime).try_into().ok()
}

#[cfg(not(unix))]
fn thread_time() -> Option<Duration> {
    None
}
