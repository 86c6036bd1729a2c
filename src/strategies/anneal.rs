//! Simulated annealing, after Rhyd Lewis, "Metaheuristics can solve sudoku puzzles", Journal of Heuristics 13 (2007).
//!
//! Every box always holds each digit once. The cost of a grid is how many digits its other houses lack, and a move
//! swaps two cells of a box. A move that raises the cost is made with a chance that falls as the search cools.

use crate::{Board, Cell, Digit, DigitSet, Event, Halt, Rng, Search, Strategy};

/// The first temperature is the standard deviation of the cost over this many moves.
const SAMPLE: usize = 200;

/// `anneal`: simulated annealing on full grids. It finds one solution at most, and then gives up.
///
/// Each move that it tries counts as a guess, and each start that comes to nothing as a dead end.
#[derive(Clone, Debug)]
pub struct Anneal {
    cooling: f64,
    patience: u64,
    starts: u64,
}

impl Default for Anneal {
    fn default() -> Self {
        Self { cooling: 0.99, patience: 20, starts: 100 }
    }
}

impl Anneal {
    /// The strategy with `cooling=0.99,patience=20,starts=100`.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets what the temperature is multiplied by after each chain of moves.
    #[must_use]
    pub fn cooling(self, cooling: f64) -> Self {
        Self { cooling, ..self }
    }

    /// Sets after how many chains in a row that end no lower than they began it starts again from the heat.
    #[must_use]
    pub fn patience(self, patience: u64) -> Self {
        Self { patience, ..self }
    }

    /// Sets the starts after which it gives up, as it can never tell that a board has no solution.
    #[must_use]
    pub fn starts(self, starts: u64) -> Self {
        Self { starts, ..self }
    }
}

impl Strategy for Anneal {
    fn search(&mut self, board: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
        let mut rng = Rng::new(search.seed());
        for _ in 0..self.starts {
            search.poll()?;
            let mut grid = State::random(board, &mut rng);
            search.show(|cell| Some(grid.digits[cell.index()]));
            cool(self, &mut grid, &mut rng, search)?;
            if grid.cost == 0 {
                search.solution(|cells| cells.copy_from_slice(&grid.digits))?;
                break;
            }
            search.dead_end();
        }
        Err(search.give_up())
    }
}

/// Anneals until the cost is zero, or has stopped falling.
fn cool(options: &Anneal, grid: &mut State<'_>, rng: &mut Rng, search: &mut Search<'_>) -> Result<(), Halt> {
    if grid.movable.is_empty() {
        return Ok(());
    }
    let (mut temperature, mut stale) = (first_temperature(grid.clone(), rng), 0);
    while stale < options.patience {
        let cost_at_start = grid.cost;
        for _ in 0..grid.movable.len().pow(2) {
            if grid.cost == 0 {
                return Ok(());
            }
            search.guess()?;
            let (before, pair) = (grid.cost, grid.random_pair(rng));
            grid.swap(pair);
            if grid.cost <= before || rng.fraction() < exp(f64::from(before - grid.cost) / temperature) {
                pair.into_iter().for_each(|cell| search.emit(|| Event::Guess(cell, grid.digits[cell.index()])));
            } else {
                grid.swap(pair);
            }
        }
        stale = if grid.cost < cost_at_start { 0 } else { stale + 1 };
        temperature *= options.cooling;
    }
    Ok(())
}

fn first_temperature(mut grid: State<'_>, rng: &mut Rng) -> f64 {
    let costs = [(); SAMPLE].map(|()| {
        grid.swap(grid.random_pair(rng));
        f64::from(grid.cost)
    });
    let mean = costs.iter().sum::<f64>() / SAMPLE as f64;
    (costs.iter().map(|cost| (cost - mean) * (cost - mean)).sum::<f64>() / SAMPLE as f64).sqrt()
}

/// e to a negative power, as (1 + x/1024)^1024. `f64::exp` rounds differently on different platforms.
fn exp(power: f64) -> f64 {
    (0..10).fold((1.0 + power / 1024.0).max(0.0), |base, _| base * base)
}

#[derive(Clone)]
struct State<'a> {
    board: &'a Board,
    digits: Vec<Digit>,
    /// How often each house holds each digit.
    counts: Vec<[u8; 64]>,
    /// The digits that houses lack, and the cells that go against their pencilmarks.
    cost: i32,
    /// The blanks of every box that has two or more, each with where its box's blanks start and end in this list.
    movable: Vec<(Cell, usize, usize)>,
}

impl<'a> State<'a> {
    /// Deals out the digits that each box lacks. A jigsaw's regions serve as boxes, and so do a Latin square's rows.
    fn random(board: &'a Board, rng: &mut Rng) -> Self {
        let layout = board.layout();
        let (digits, counts) = (vec![Digit::MIN; layout.cells().len()], vec![[0; 64]; layout.houses().len()]);
        let cost = (layout.houses().len() * layout.side()) as i32;
        let mut grid = Self { board, digits, counts, cost, movable: Vec::new() };
        board.givens().for_each(|(cell, digit)| grid.write(cell, digit));
        for cells in layout.regions().map(|region| region.cells()) {
            let given: DigitSet = cells.iter().filter_map(|&cell| board.given(cell)).collect();
            let mut blanks: Vec<Cell> = cells.iter().copied().filter(|&cell| board.given(cell).is_none()).collect();
            rng.shuffle(&mut blanks);
            blanks.iter().zip(layout.digits() - given).for_each(|(&cell, digit)| grid.write(cell, digit));
            let (start, end) = (grid.movable.len(), grid.movable.len() + blanks.len());
            grid.movable.extend(blanks.iter().filter(|_| blanks.len() > 1).map(|&cell| (cell, start, end)));
        }
        grid
    }

    /// Any blank, and another of the same box.
    fn random_pair(&self, rng: &mut Rng) -> [Cell; 2] {
        let first = rng.below(self.movable.len());
        let (cell, start, end) = self.movable[first];
        let other = start + rng.below(end - start - 1);
        [cell, self.movable[other + usize::from(other >= first)].0]
    }

    fn swap(&mut self, [first, second]: [Cell; 2]) {
        let digits = (self.erase(first), self.erase(second));
        self.write(first, digits.1);
        self.write(second, digits.0);
    }

    fn write(&mut self, cell: Cell, digit: Digit) {
        self.digits[cell.index()] = digit;
        self.cost += i32::from(!self.board.candidates(cell).contains(digit));
        for &house in self.board.layout().house_indices(cell) {
            let count = &mut self.counts[usize::from(house)][digit.index()];
            self.cost -= i32::from(*count == 0);
            *count += 1;
        }
    }

    fn erase(&mut self, cell: Cell) -> Digit {
        let digit = self.digits[cell.index()];
        self.cost -= i32::from(!self.board.candidates(cell).contains(digit));
        for &house in self.board.layout().house_indices(cell) {
            let count = &mut self.counts[usize::from(house)][digit.index()];
            *count -= 1;
            self.cost += i32::from(*count == 0);
        }
        digit
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn exp_is_close_to_the_real_one() {
        for power in [0.0, -0.1, -1.0, -5.0, -50.0, -5000.0, f64::NEG_INFINITY] {
            assert!((super::exp(power) - power.exp()).abs() < 3e-4, "{power}");
        }
    }
}
