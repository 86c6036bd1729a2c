//! The most memory that a program and its children hold, as Linux shows it.
//!
//! What the system tells a parent of a dead child is never less than the parent's own size. So this looks while it lives.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};
use std::time::Duration;
use std::{fs, thread};

const PAUSE: Duration = Duration::from_micros(50);

#[derive(Clone, Default)]
pub(crate) struct Gauge(Arc<(AtomicU32, AtomicU64)>);

impl Gauge {
    /// Looks at a process until it ends.
    pub(in crate::study) fn follow(&self, pid: u32) {
        self.0.0.store(pid, Ordering::Relaxed);
        let gauge = self.clone();
        if gauge.look() {
            thread::spawn(move || {
                while gauge.look() {
                    thread::sleep(PAUSE);
                }
            });
        }
    }

    pub(in crate::study) fn peak(&self) -> Option<u64> {
        self.look();
        Some(self.0.1.load(Ordering::Relaxed)).filter(|&bytes| bytes > 0)
    }

    fn look(&self) -> bool {
        let (pid, peak) = &*self.0;
        held_by(pid.load(Ordering::Relaxed)).map(|bytes| peak.fetch_max(bytes, Ordering::Relaxed)).is_some()
    }
}

/// The sum of the high-water marks of a living process and of those below it.
fn held_by(pid: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    let kilobytes: u64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    let threads = fs::read_dir(format!("/proc/{pid}/task")).ok()?.flatten();
    let children: String = threads.flat_map(|thread| fs::read_to_string(thread.path().join("children"))).collect();
    Some(1024 * kilobytes + children.split_whitespace().filter_map(|child| held_by(child.parse().ok()?)).sum::<u64>())
}
