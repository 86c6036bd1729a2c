//! The engine for layouts with rules, up to 16x16: sixteen subproblems at a time.
//!
//! One grid's propagators would be all short loops and unpredictable branches. So each lane of a vector holds a grid of its
//! own, and a **sweep** runs every propagator once on them all. A lane that has settled then guesses, and leaves the other
//! side of its guess on a shared stack. A lane that has failed takes the next subproblem from there.

mod branch;
mod grids;
mod open;
mod sweep;

use std::sync::{Arc, OnceLock};

use fearless_simd::{Level, dispatch};

use crate::infer::propagators::{Derived, Network, is_small};
use crate::model::Constraint;
use crate::search::Private;
use crate::search::resumable::{Progress, Resumable, Work};
use crate::{Board, Digit, DigitSet, Halt, Layout, Search, Strategy, Unsupported};
use branch::Brancher;
use grids::{LANES, MOST_CELLS};
use open::Open;
use sweep::Sweeper;

/// Most published puzzles are over within this many sweeps, and deriving everything would take longer than they do.
const QUICK_SWEEPS: u64 = 32;
/// The first guesses matter most and are made blind. So after this many sweeps a search that has no solution yet starts
/// again, with what it has learnt of the cells.
const SCOUTING_SWEEPS: u64 = 100;
/// By now the costliest derivations are worth their time. If they find anything, it starts again once more.
const THOROUGH_SWEEPS: u64 = 600;

/// `simd-rules`: runs every propagator on sixteen subproblems at once, one in each lane of a vector.
///
/// It takes any houses and rules up to 16x16, except a sum with weights past 900 or so, such as an arrow whose circle has four cells. Its counter
/// `propagations` is the sweeps.
#[derive(Clone, Debug, Default)]
pub struct SimdRules {
    networks: Option<Arc<Networks>>,
    brancher: Brancher,
    open: Open,
    sweeps: u64,
}

#[derive(Clone, Debug)]
struct Networks {
    layout: Layout,
    quick: Network,
    later: [OnceLock<Network>; 2],
}

impl Networks {
    /// The choice goes by the search alone, so that it is the same whether or not a network is built already.
    fn after(&self, sweeps: u64) -> &Network {
        let (stage, derived) = match sweeps {
            ..QUICK_SWEEPS => return &self.quick,
            _ if sweeps < THOROUGH_SWEEPS => (0, Derived::Thorough),
            _ => (1, Derived::Everything),
        };
        self.later[stage].get_or_init(|| Network::of_houses_and_rules(&self.layout, derived))
    }

    fn restarts_after(&self, sweeps: u64) -> bool {
        let count = |sweeps| self.after(sweeps).propagators.len();
        sweeps == SCOUTING_SWEEPS || sweeps == THOROUGH_SWEEPS && count(sweeps) > count(sweeps - 1)
    }
}

impl SimdRules {
    /// The strategy, on the best instruction set that the CPU has.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether the cells fit in its grids, and each sum in a lane.
    pub(super) fn takes(layout: &Layout) -> bool {
        let fits_a_lane = |constraint: &Constraint| match constraint {
            Constraint::Sum { terms, total } => is_small(terms.iter().map(|&(_, weight)| weight), *total),
            _ => true,
        };
        layout.cells().len() <= MOST_CELLS && layout.constraints().iter().flat_map(Constraint::leaves).all(fits_a_lane)
    }
}

impl Strategy for SimdRules {
    fn search(&mut self, board: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
        self.prepare(board.layout()).map_err(|reason| search.unsupported(reason.to_string()))?;
        let outcome = self.begin(board, search, Work::MAX / 2).map(drop);
        search.add("propagations", self.sweeps);
        outcome
    }

    fn prepare(&mut self, layout: &Layout) -> Result<(), Unsupported> {
        if self.networks.as_ref().is_none_or(|networks| networks.layout != *layout) && !Self::takes(layout) {
            return Err(Unsupported::new("simd-rules takes boards up to 16x16, and only sums that fit in 16 bits"));
        }
        fit(&mut self.networks, layout);
        Ok(())
    }

    fn takes_rules(&self) -> bool {
        true
    }

    fn splits_in_two(&self, _: Private) -> bool {
        true
    }
}

fn fit<'a>(networks: &'a mut Option<Arc<Networks>>, layout: &Layout) -> &'a Networks {
    networks.take_if(|networks| networks.layout != *layout);
    networks.get_or_insert_with(|| {
        Arc::new(Networks {
            layout: layout.clone(),
            quick: Network::of_houses_and_rules(layout, Derived::Local),
            later: Default::default(),
        })
    })
}

impl Resumable for SimdRules {
    fn begin(&mut self, board: &Board, search: &mut Search<'_>, work: Work) -> Result<Progress, Halt> {
        self.rewind(board);
        self.resume(board, search, work)
    }

    /// Its vectors take much stack, which a caller that inlined it would set up for every board.
    #[inline(never)]
    fn resume(&mut self, board: &Board, search: &mut Search<'_>, work: Work) -> Result<Progress, Halt> {
        let Self { networks, brancher, open, sweeps } = self;
        let networks = fit(networks, board.layout());
        dispatch!(Level::new(), simd => Sweeper::new(simd, networks, brancher, open).run(sweeps, search, work))
    }

    fn peek(&mut self, _: &Board) -> Vec<DigitSet> {
        self.open.peek().unwrap_or_default().iter().map(|&digits| DigitSet::from_bits(digits.into())).collect()
    }

    fn discard(&mut self) -> bool {
        self.open.pop();
        self.open.peek().is_some()
    }

    fn rewind(&mut self, board: &Board) {
        let network = &fit(&mut self.networks, board.layout()).quick;
        let cells = board.layout().cells().iter().zip(&network.allowed);
        self.open.load(cells.map(|(&cell, allowed)| (board.candidates(cell).bits() & allowed) as u16));
        self.brancher.reset(network);
        self.sweeps = 0;
    }

    fn block(&mut self, _: &Board, solution: &[Digit], _: &mut Search<'_>) -> Result<bool, Halt> {
        let mut grid = self.open.peek().unwrap_or_default().to_vec();
        let mut share = self.open.pop();
        self.open.may_restart = false;
        for (cell, &digit) in solution.iter().enumerate() {
            let bit = DigitSet::from(digit).bits() as u16;
            let kept = share / f64::from(grid[cell].count_ones());
            grid[cell] &= !bit;
            if grid[cell] != 0 {
                self.open.push(&grid, share - kept);
            }
            share = kept;
            grid[cell] = bit;
        }
        Ok(self.open.peek().is_some())
    }

    fn share(&self) -> f64 {
        let mut in_lanes = Vec::from_iter(self.open.shares.iter().rev().take(LANES).copied());
        in_lanes.sort_by(f64::total_cmp);
        in_lanes[in_lanes.len() / 2]
    }

    fn copy(&self) -> Box<dyn Resumable> {
        Box::new(self.clone())
    }

    fn split_off(&mut self) -> Option<Box<dyn Resumable>> {
        let will_restart = self.open.may_restart && self.sweeps <= THOROUGH_SWEEPS;
        let mut other = (self.open.shares.len() > 1 && !will_restart).then(|| self.clone())?;
        self.open.keep_half(0);
        other.open.keep_half(1);
        Some(Box::new(other))
    }
}
