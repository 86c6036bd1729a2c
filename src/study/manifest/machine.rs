//! Describing the computer, and measuring its clock.

use std::env::consts;
use std::fs;
use std::time::Instant;

use serde::{Deserialize, Serialize};

/// The computer and the build that took the times.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Machine {
    pub cpu: String,
    pub os: String,
    pub instruction_set: String,
    pub compiler: String,
    /// `release` or `debug`.
    pub profile: String,
    /// What a reading of the clock costs. It has been taken off every time.
    pub clock_cost_ns: u64,
    /// The smallest step that the clock was seen to make.
    pub clock_tick_ns: u64,
}

impl Machine {
    pub(crate) fn this() -> Self {
        let (clock_cost_ns, clock_tick_ns) = calibrate_clock();
        Self {
            cpu: cpu_model().unwrap_or_else(|| consts::ARCH.into()),
            os: format!("{} {}", consts::OS, consts::ARCH),
            instruction_set: crate::strategies::instruction_set().into(),
            compiler: env!("NINEFOLD_COMPILER").into(),
            profile: env!("NINEFOLD_PROFILE").into(),
            clock_cost_ns,
            clock_tick_ns,
        }
    }

    /// The hardware and the build in a line. Times from machines with equal ones may be mixed.
    pub(crate) fn summary(&self) -> String {
        let Self { cpu, os, instruction_set, compiler, profile, .. } = self;
        format!("{cpu} ({instruction_set}), {os}, {compiler}, {profile} build")
    }
}

fn cpu_model() -> Option<String> {
    if cfg!(target_os = "macos") {
        let output = std::process::Command::new("sysctl").args(["-n", "machdep.cpu.brand_string"]).output().ok()?;
        return Some(String::from_utf8(output.stdout).ok()?.trim().to_owned());
    }
    let info = fs::read_to_string("/proc/cpuinfo").ok()?;
    let (_, model) = info.lines().find(|line| line.starts_with("model name"))?.split_once(':')?;
    Some(model.trim().to_owned())
}

/// What an empty timed span reads on average, and the smallest step of the clock.
///
/// The cost is that of the best batch, since an interruption can only add to it.
fn calibrate_clock() -> (u64, u64) {
    const BATCHES: usize = 32;
    const BATCH: u64 = 256;
    let empty_span = |_| Instant::now().elapsed().as_nanos() as u64;
    let cost = (0..BATCHES).map(|_| (0..BATCH).map(empty_span).sum::<u64>() / BATCH).min();
    let step = |_| {
        let start = Instant::now();
        std::iter::repeat_with(|| start.elapsed().as_nanos() as u64).find(|&nanos| nanos > 0)
    };
    (cost.unwrap_or(0), (0..BATCHES).filter_map(step).min().unwrap_or(1))
}
