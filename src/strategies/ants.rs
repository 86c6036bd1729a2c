//! An ant colony system, after Huw Lloyd and Martyn Amos, "Solving Sudoku with Ant Colony Optimisation".
//!
//! Each ant walks once over the board, picks a digit for each open cell by its pheromone, and propagates singles. It never
//! goes back: a cell that is left with no candidate is a failure, and the ant walks on. The grid with the fewest failures
//! then lays pheromone on its digits.

use crate::{Board, Cell, Digit, DigitSet, Halt, Layout, Rng, Search, Strategy};

/// `ants`: ant colony optimisation with propagation. It finds one solution at most, and then gives up.
///
/// Each digit that an ant picks counts as a guess, and each walk with a failure as a dead end. Its counter `iterations` is
/// how often the colony set out.
#[derive(Clone, Debug)]
pub struct Ants {
    ants: usize,
    q0: f64,
    xi: f64,
    rho: f64,
    evaporation: f64,
    iterations: u64,
}

impl Default for Ants {
    fn default() -> Self {
        Self { ants: 10, q0: 0.9, xi: 0.1, rho: 0.9, evaporation: 0.005, iterations: 20_000 }
    }
}

impl Ants {
    /// The strategy with its authors' parameters: `ants=10,q0=0.9,xi=0.1,rho=0.9,evaporation=0.005`.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the number of ants, which is at least 1.
    #[must_use]
    pub fn ants(self, ants: usize) -> Self {
        Self { ants: ants.max(1), ..self }
    }

    /// Sets the chance that an ant draws a digit in proportion to pheromone. Otherwise it takes the one with the most.
    #[must_use]
    pub fn q0(self, q0: f64) -> Self {
        Self { q0, ..self }
    }

    /// Sets how far a choice's pheromone moves back to its first value, which keeps the ants apart.
    #[must_use]
    pub fn xi(self, xi: f64) -> Self {
        Self { xi, ..self }
    }

    /// Sets how far the best grid's pheromone moves towards that grid's value.
    #[must_use]
    pub fn rho(self, rho: f64) -> Self {
        Self { rho, ..self }
    }

    /// Sets the share of the best value that evaporates in each iteration, so that no grid stays the best for ever.
    #[must_use]
    pub fn evaporation(self, evaporation: f64) -> Self {
        Self { evaporation, ..self }
    }

    /// Sets the iterations after which it gives up.
    #[must_use]
    pub fn iterations(self, iterations: u64) -> Self {
        Self { iterations, ..self }
    }

    /// Sends the colony out until an ant comes back with a solution.
    fn forage<'a>(&self, start: &Grid<'a>, search: &mut Search<'_>) -> Result<Option<Grid<'a>>, Halt> {
        let (cells, side, mut rng) = (start.layout.cells(), start.layout.side(), Rng::new(search.seed()));
        let initial = 1.0 / cells.len() as f64;
        let mut pheromone = vec![vec![initial; side]; cells.len()];
        let (mut best, mut best_value) = (start.clone(), 0.0);
        for _ in 0..self.iterations {
            search.poll()?;
            search.add("iterations", 1);
            let mut colony = Vec::from_iter((0..self.ants).map(|_| (rng.below(cells.len()), start.clone())));
            for step in 0..cells.len() {
                for (first, grid) in &mut colony {
                    let cell = cells[(*first + step) % cells.len()];
                    if grid.is_open(cell) {
                        search.guess()?;
                        let trail = &mut pheromone[cell.index()];
                        let digit = self.pick(grid.candidates[cell.index()], trail, &mut rng);
                        grid.place(cell, digit);
                        trail[digit.index()] += self.xi * (initial - trail[digit.index()]);
                    }
                }
            }
            let failures = Vec::from_iter(colony.iter().map(|(_, grid)| grid.failures()));
            let leader = (0..self.ants).min_by_key(|&ant| failures[ant]).unwrap_or(0);
            let (grid, value) = (colony.swap_remove(leader).1, cells.len() as f64 / failures[leader] as f64);
            search.show(|cell| grid.digit(cell));
            failures.iter().filter(|&&failures| failures > 0).for_each(|_| search.dead_end());
            if failures[leader] == 0 {
                return Ok(Some(grid));
            } else if value > best_value {
                (best, best_value) = (grid, value);
            }
            for (cell, digit) in cells.iter().filter_map(|&cell| Some((cell, best.digit(cell)?))) {
                let laid = &mut pheromone[cell.index()][digit.index()];
                *laid += self.rho * (best_value - *laid);
            }
            best_value *= 1.0 - self.evaporation;
        }
        Ok(None)
    }

    fn pick(&self, digits: DigitSet, trail: &[f64], rng: &mut Rng) -> Digit {
        let weight = |digit: Digit| trail[digit.index()];
        let choice = if rng.fraction() < self.q0 {
            let mut left = rng.fraction() * digits.iter().map(weight).sum::<f64>();
            digits.iter().find(|&digit| {
                left -= weight(digit);
                left < 0.0
            })
        } else {
            digits.iter().reduce(|most, digit| if weight(digit) > weight(most) { digit } else { most })
        };
        // Rounding may take the draw past the last.
        choice.or_else(|| digits.iter().last()).expect("the cell is open")
    }
}

impl Strategy for Ants {
    fn search(&mut self, board: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
        let start = Grid::of(board);
        search.add("iterations", 0);
        search.show(|cell| start.digit(cell));
        if start.failures() > 0 {
            search.dead_end();
            return Ok(());
        }
        if let Some(solved) = self.forage(&start, search)? {
            let digits = solved.candidates.iter().filter_map(|digits| digits.first());
            search.solution(|cells| cells.iter_mut().zip(digits).for_each(|(cell, digit)| *cell = digit))?;
        }
        Err(search.give_up())
    }
}

/// Candidates under naked and hidden singles, which go on past a cell that has none left.
#[derive(Clone)]
struct Grid<'a> {
    layout: &'a Layout,
    candidates: Vec<DigitSet>,
    /// For each digit of each house, how many places it has, and the XOR of their indices: the last, once there is one.
    places: Vec<(u8, u16)>,
    /// The digits that a single calls for.
    pending: Vec<(Cell, Digit)>,
    is_placed: Vec<bool>,
}

impl<'a> Grid<'a> {
    fn of(board: &'a Board) -> Self {
        let (layout, cells) = (board.layout(), board.layout().cells());
        let whole = |cells: &[Cell]| (cells.len() as u8, cells.iter().fold(0, |all, cell| all ^ cell.index() as u16));
        let places = layout.houses().flat_map(|house| vec![whole(house.cells()); layout.side()]).collect();
        let (candidates, is_placed) = (vec![layout.digits(); cells.len()], vec![false; cells.len()]);
        let mut grid = Self { layout, candidates, places, pending: Vec::new(), is_placed };
        for &cell in cells {
            (layout.digits() - board.candidates(cell)).iter().for_each(|digit| grid.remove(cell, digit));
        }
        grid.propagate();
        grid
    }

    fn digit(&self, cell: Cell) -> Option<Digit> {
        self.candidates[cell.index()].single()
    }

    fn is_open(&self, cell: Cell) -> bool {
        !self.is_placed[cell.index()] && !self.candidates[cell.index()].is_empty()
    }

    fn failures(&self) -> usize {
        self.candidates.iter().filter(|digits| digits.is_empty()).count()
    }

    fn place(&mut self, cell: Cell, digit: Digit) {
        self.pending.push((cell, digit));
        self.propagate();
    }

    fn propagate(&mut self) {
        while let Some((cell, digit)) = self.pending.pop() {
            if !self.candidates[cell.index()].contains(digit)
                || std::mem::replace(&mut self.is_placed[cell.index()], true)
            {
                continue;
            }
            (self.candidates[cell.index()] - digit.into()).iter().for_each(|other| self.remove(cell, other));
            for house in self.layout.houses_of(cell) {
                for &peer in house.cells() {
                    if self.candidates[peer.index()].contains(digit) && peer != cell {
                        self.remove(peer, digit);
                    }
                }
            }
        }
    }

    fn remove(&mut self, cell: Cell, digit: Digit) {
        self.candidates[cell.index()].remove(digit);
        self.pending.extend(self.digit(cell).map(|last| (cell, last)));
        for &house in self.layout.house_indices(cell) {
            let (count, last) = &mut self.places[usize::from(house) * self.layout.side() + digit.index()];
            (*count, *last) = (*count - 1, *last ^ cell.index() as u16);
            if *count == 1 {
                self.pending.push((self.layout.cells()[usize::from(*last)], digit));
            }
        }
    }
}
