//! Running one entrant on some boards, and checking what it says.

mod group;
mod houses_only;
mod process;
mod program;
mod protocol;
mod strategy;
mod surroundings;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::time::Duration;

use super::error::Result;
use super::memory::Gauge;
use super::{EntrantInfo, EntrantKind, Manifest, Settings, Status};
use crate::{Board, Registry, Solution};
pub use group::adopt_orphans;
use program::Launcher;
pub use strategy::silence_panics;
pub(crate) use surroundings::Surroundings;

/// A turn ends after about this long, so that a killed run loses little and the progress bar moves.
const TURN: Duration = Duration::from_millis(100);
/// Warming up ends after about this long.
const WARM_UP: Duration = Duration::from_micros(200);
/// Keeps a warm-up puzzle short, however hard it is.
const WARM_UP_GUESSES: u64 = 100;

/// What an entrant is given to do at one go.
#[derive(Clone, Copy)]
pub(super) struct Turn<'a> {
    pub settings: &'a Settings,
    pub timeout: Duration,
    /// Boards to solve first, untimed, to bring the entrant's code and memory into the caches.
    pub warm_up: &'a [Board],
    /// At least one.
    pub boards: &'a [Board],
    /// For each board, whether its layout is its own. No such layout comes twice, or in the warm-up.
    pub own_layouts: &'a [bool],
    /// For a random entrant, at least one for each board.
    pub seeds: Option<&'a [u64]>,
    pub around: &'a Surroundings,
}

pub(super) trait Entrant {
    /// The outcomes for the first boards of the turn: at least one, and all of them unless that takes long.
    fn run(&mut self, turn: Turn<'_>) -> Result<Vec<Outcome>>;
}

/// Makes each entrant of a study ready.
pub(super) fn assemble<'a>(
    manifest: &Manifest,
    around: &Surroundings,
    registry: &'a Registry,
) -> Result<Vec<Box<dyn Entrant + 'a>>> {
    let make = |info: &EntrantInfo| make(info, around, registry).map_err(|error| error.within(&info.name));
    manifest.entrants.iter().map(make).collect()
}

fn make<'a>(info: &EntrantInfo, around: &Surroundings, registry: &'a Registry) -> Result<Box<dyn Entrant + 'a>> {
    let program: Box<dyn Entrant> = match &info.kind {
        EntrantKind::Strategy { spec } => return Ok(Box::new(strategy::InProcess::new(registry, spec)?)),
        EntrantKind::Protocol { command } => Box::new(protocol::ProtocolClient::new(Launcher::new(command, around)?)),
        EntrantKind::Process { command } => Box::new(process::Process(Launcher::new(command, around)?)),
    };
    Ok(if info.rules { program } else { Box::new(houses_only::HousesOnly(program)) })
}

/// The most memory that a new solver or a new process holds for the one board of a turn.
pub(super) fn peak_memory(info: &EntrantInfo, registry: &Registry, turn: Turn<'_>) -> Result<Option<u64>> {
    if let Some(spec) = info.spec() {
        return Ok(Some(strategy::peak_memory(registry, spec, turn)));
    }
    let gauge = Gauge::default();
    let mut entrant = make(info, &Surroundings { gauge: Some(gauge.clone()), ..turn.around.clone() }, registry)?;
    entrant.run(turn).map(|_| gauge.peak())
}

/// How one trial ended.
#[derive(Clone, Default)]
pub(super) struct Outcome {
    pub status: Status,
    /// As the clock read it, with the clock's own cost.
    pub elapsed: Duration,
    pub solutions: Option<u64>,
    pub solution: Option<Solution>,
    pub counters: BTreeMap<Cow<'static, str>, u64>,
    pub detail: Option<String>,
    pub peak_bytes: Option<u64>,
}

impl Outcome {
    pub(crate) fn of(status: Status) -> Self {
        Self { status, ..Self::default() }
    }

    fn failed(status: Status, detail: impl ToString) -> Self {
        const MAX_DETAIL: usize = 300;
        Self { detail: Some(detail.to_string().chars().take(MAX_DETAIL).collect()), ..Self::of(status) }
    }

    /// The claim that `board` has `found` solutions, checked as far as the ones shown allow.
    fn answered(board: &Board, found: u64, shown: Vec<Solution>) -> Self {
        if let Err(error) = shown.iter().try_for_each(|solution| solution.check(board)) {
            return Self::wrong_solution(error);
        }
        if matches!(&shown[..], [first, second] if first == second) {
            return Self::failed(Status::Wrong, "it gave the same solution twice");
        }
        Self { solutions: Some(found), solution: shown.into_iter().next(), ..Self::of(Status::Solved) }
    }

    fn wrong_solution<E: std::fmt::Display>(error: E) -> Self {
        Self::failed(Status::Wrong, format!("it gave a wrong solution: {error}"))
    }
}
