//! Running the houses and the filters until none has more to say.

use super::grid::SmallGrid;
use crate::Layout;
use crate::model::Constraint;
use crate::strategies::bits::ones;
use crate::strategies::filters::{Filtered, Grid, Network, Unsatisfiable, is_single};

#[derive(Clone, Debug, Default)]
pub(super) struct Inference {
    pub network: Network,
    digits: u64,
    /// Each cell's rivals.
    rivals: Vec<Vec<u16>>,
    /// The houses, and the other groups that must hold every digit.
    pub houses: Vec<Vec<u16>>,
    /// The tasks are the houses and then the filters. Each cell has as many words of bits here as `pending` has.
    tasks_of: Vec<u64>,
    pending: Vec<u64>,
    pub last: usize,
    pub calls: [u64; 4],
}

impl Inference {
    pub fn new(layout: &Layout) -> Self {
        let network = Network::new(layout, true);
        let full_groups = layout.constraints().iter().filter_map(|constraint| match constraint {
            Constraint::Distinct(cells) if cells.len() == layout.side() => Some(&cells[..]),
            _ => None,
        });
        let houses = layout.houses().map(|house| house.cells()).chain(full_groups);
        let houses: Vec<Vec<u16>> =
            houses.map(|cells| cells.iter().map(|cell| cell.index() as u16).collect()).collect();
        let (cells, words) = (layout.cells().len(), (houses.len() + network.filters.len()).div_ceil(64));
        let mut tasks_of = vec![0; cells * words];
        let tasks = houses.iter().map(Vec::as_slice).chain(network.filters.iter().map(|filter| filter.cells()));
        for (task, cells) in tasks.enumerate() {
            cells.iter().for_each(|&cell| tasks_of[usize::from(cell) * words + task / 64] |= 1 << (task % 64));
        }
        let rivals = (0..cells as u16).map(|cell| network.rivals.of(cell).collect()).collect();
        Self {
            network,
            digits: layout.digits().bits(),
            rivals,
            houses,
            tasks_of,
            pending: vec![0; words],
            last: 0,
            calls: [0; 4],
        }
    }

    pub fn cells_of(&self, task: usize) -> &[u16] {
        match task.checked_sub(self.houses.len()) {
            None => &self.houses[task],
            Some(filter) => self.network.filters[filter].cells(),
        }
    }

    #[inline(always)]
    pub fn run(&mut self, grid: &mut SmallGrid) -> Filtered {
        let outcome = self.drain(grid);
        if outcome.is_err() {
            self.pending.fill(0);
            while grid.take_changed().is_some() {}
        }
        outcome
    }

    #[inline(always)]
    fn drain(&mut self, grid: &mut SmallGrid) -> Filtered {
        self.spread(grid)?;
        while self.pending.iter().any(|&word| word != 0) {
            for word in 0..self.pending.len() {
                let mut ahead = u64::MAX;
                while let Some(bit) = ones(self.pending[word] & ahead).next() {
                    ahead = u64::MAX << bit << 1;
                    let task = 64 * word + bit;
                    self.last = task;
                    match task.checked_sub(self.houses.len()) {
                        None => {
                            self.calls[0] += 1;
                            self.check_house(task, grid)?
                        }
                        Some(filter) => {
                            self.calls[1 + matches!(
                                self.network.filters[filter],
                                crate::strategies::filters::Filter::Sum(_)
                            ) as usize] += 1;
                            self.network.filters[filter].apply(grid, &self.network.rivals)?
                        }
                    }
                    self.pending[word] &= !(1 << bit);
                    self.spread(grid)?;
                }
            }
        }
        Ok(())
    }

    /// Follows each change to the cell's rivals and pairs, which is cheap, and marks its tasks for later.
    #[inline(always)]
    fn spread(&mut self, grid: &mut SmallGrid) -> Filtered {
        while let Some(cell) = grid.take_changed() {
            self.calls[3] += 1;
            let digits = grid.get(cell);
            if digits == 0 {
                return Err(Unsatisfiable);
            }
            if is_single(digits) {
                self.rivals[usize::from(cell)].iter().for_each(|&rival| grid.keep(rival, !digits));
            }
            self.network.links.follow(cell, grid);
            let tasks = &self.tasks_of[usize::from(cell) * self.pending.len()..];
            self.pending.iter_mut().zip(tasks).for_each(|(pending, tasks)| *pending |= tasks);
        }
        Ok(())
    }

    #[inline(always)]
    fn check_house(&self, house: usize, grid: &mut SmallGrid) -> Filtered {
        let cells = &self.houses[house];
        let (mut once, mut twice, mut thrice, mut more, mut fixed) = (0, 0, 0, 0, 0);
        for &cell in cells {
            let digits = grid.get(cell);
            more |= thrice & digits;
            thrice |= twice & digits;
            twice |= once & digits;
            once |= digits;
            fixed |= if is_single(digits) { digits } else { 0 };
        }
        if once != self.digits {
            return Err(Unsatisfiable);
        }
        let hidden = once & !twice & !fixed;
        if hidden != 0 {
            for &cell in cells {
                let own = grid.get(cell) & hidden;
                if own != 0 {
                    grid.keep(cell, if is_single(own) { own } else { 0 });
                }
            }
        } else if 0 > 0 {
            grid.require(cells, twice & !if 0 == 1 { thrice } else { more }, &self.network.rivals);
        }
        Ok(())
    }
}
