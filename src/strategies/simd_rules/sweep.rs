//! The search: sweep, and then see to each lane.

use fearless_simd::{Simd, u16x16};

use super::branch::{Brancher, WeightedDegrees};
use super::grids::{Finding, Grids, LANES};
use super::open::Open;
use super::{Networks, QUICK_SWEEPS};
use crate::infer::propagators::Network;
use crate::search::resumable::{Progress, Work};
use crate::{Digit, DigitSet, Halt, Layout, Search};

/// A lane guesses once a sweep takes no more than this many candidates from it. To wait for none would cost a sweep.
const SETTLED: u16 = 6;
/// Of seeing to the lanes after a sweep.
const WORK_PER_CELL: Work = 25;

/// How many candidates the last sweep left in a lane, or `None` if the lane is idle.
type Task = Option<u16>;
const UNSWEPT: Task = Some(u16::MAX);

pub(super) struct Sweeper<'a, S: Simd> {
    networks: &'a Networks,
    brancher: &'a mut Brancher,
    open: &'a mut Open,
    grids: Grids<S>,
    degrees: WeightedDegrees<S>,
    tasks: [Task; LANES],
    /// As in [`Open::shares`].
    shares: [f64; LANES],
    scratch: Vec<u16x16<S>>,
    /// The candidates of the lane that is being seen to.
    grid: Vec<u16>,
}

impl<'a, S: Simd> Sweeper<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, networks: &'a Networks, brancher: &'a mut Brancher, open: &'a mut Open) -> Self {
        let cells = networks.layout.cells().len();
        let (grids, degrees, grid) = (Grids::new(simd, cells), WeightedDegrees::new(simd), vec![0; cells]);
        Self {
            networks,
            brancher,
            open,
            grids,
            degrees,
            tasks: [None; LANES],
            shares: [0.0; LANES],
            scratch: Vec::new(),
            grid,
        }
    }

    /// As [`Resumable::resume`](crate::search::resumable::Resumable::resume).
    #[inline(always)]
    pub fn run(&mut self, sweeps: &mut u64, search: &mut Search<'_>, work: Work) -> Result<Progress, Halt> {
        // A pause makes each lane start its count again, so it must not come before they can settle.
        let (pause_at, least_sweeps) = (search.work + work, *sweeps + 4);
        while self.fill_lanes() {
            if search.work > pause_at && *sweeps >= least_sweeps {
                self.empty_lanes();
                return Ok(Progress::Paused);
            }
            search.poll()?;
            let network = self.networks.after(*sweeps);
            if *sweeps == QUICK_SWEEPS {
                self.brancher.reset(network);
            }
            let findings = self.grids.sweep(&network.propagators, *sweeps % 2 == 1, &mut self.scratch);
            *sweeps += 1;
            search.work += network.work + WORK_PER_CELL * self.grid.len() as Work;
            if self
                .tasks
                .iter()
                .zip(findings)
                .any(|(&task, finding)| task.is_some_and(|before| self.has_settled(before, finding)))
            {
                self.degrees.measure(&self.grids, network);
            }
            for (lane, finding) in findings.into_iter().enumerate() {
                if let Some(before) = self.tasks[lane] {
                    self.tasks[lane] = self.advance(lane, before, finding, network, search)?;
                }
            }
            if self.open.may_restart && self.networks.restarts_after(*sweeps) {
                self.tasks = [None; LANES];
                self.open.restart();
            }
        }
        Ok(Progress::Exhausted)
    }

    /// Gives each idle lane a subproblem. False if no lane has one.
    #[inline(always)]
    fn fill_lanes(&mut self) -> bool {
        for (lane, task) in self.tasks.iter_mut().enumerate().filter(|(_, task)| task.is_none()) {
            let Some(grid) = self.open.peek() else { break };
            self.grids.write(lane, 0, grid);
            self.shares[lane] = self.open.pop();
            *task = UNSWEPT;
        }
        self.tasks.iter().any(Option::is_some)
    }

    #[inline(always)]
    fn empty_lanes(&mut self) {
        for lane in (0..LANES).filter(|&lane| self.tasks[lane].is_some()) {
            self.grids.read(lane, &mut self.grid);
            self.open.push(&self.grid, self.shares[lane]);
        }
    }

    /// A full grid is a solution only when a whole sweep has passed it as it is.
    fn has_settled(&self, before: u16, finding: Finding) -> bool {
        let Finding::Alive(candidates) = finding else { return false };
        before - candidates <= if usize::from(candidates) == self.grid.len() { 0 } else { SETTLED }
    }

    /// Acts on what a sweep has found in one lane, and gives the lane's next task.
    #[inline(always)]
    fn advance(
        &mut self,
        lane: usize,
        before: u16,
        finding: Finding,
        network: &Network,
        search: &mut Search<'_>,
    ) -> Result<Task, Halt> {
        let candidates = match finding {
            Finding::Alive(candidates) => candidates,
            Finding::Dead(culprit) => {
                self.brancher.bump(culprit.map_or(&[], |propagator| network.propagators[propagator].cells()));
                search.dead_end();
                return Ok(None);
            }
        };
        if !self.has_settled(before, finding) {
            return Ok(Some(candidates));
        }
        self.grids.read(lane, &mut self.grid);
        search.show(|cell| digits(self.grid[cell.index()]).single());
        match self.brancher.choose(&self.grid, &self.degrees, lane) {
            Some(cell) => self.guess(lane, cell, &self.networks.layout, search),
            None => {
                self.open.may_restart = false;
                let found = self.grid.iter().filter_map(|&bits| digits(bits).first());
                search.solution(|cells| cells.iter_mut().zip(found).for_each(|(cell, digit)| *cell = digit))?;
                Ok(None)
            }
        }
    }

    #[inline(always)]
    fn guess(&mut self, lane: usize, cell: usize, layout: &Layout, search: &mut Search<'_>) -> Result<Task, Halt> {
        let lowest = self.grid[cell].trailing_zeros();
        search.choose(true, || (layout.cells()[cell], Digit::from_index(lowest as usize)))?;
        let (whole, share) = (self.shares[lane], self.shares[lane] / f64::from(self.grid[cell].count_ones()));
        self.grid[cell] ^= 1 << lowest;
        self.open.push(&self.grid, whole - share);
        self.shares[lane] = share;
        self.grids.write(lane, cell, &[1 << lowest]);
        Ok(UNSWEPT)
    }
}

fn digits(bits: u16) -> DigitSet {
    DigitSet::from_bits(bits.into())
}
