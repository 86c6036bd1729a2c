//! Min-conflicts, after Minton, Johnston, Philips and Laird (1992).
//!
//! The grid is always full. A move picks a cell that is in conflict, and gives it the digit with the fewest conflicts.
//! That alone soon sticks at a local minimum, so now and then the digit is drawn at random.

use crate::{Board, Cell, Digit, DigitSet, Event, Halt, Rng, Search, Strategy};

/// `min-conflicts`: repairs a full grid, one cell at a time. It finds one solution at most, and then gives up.
///
/// Each move counts as a guess, and each start that comes to nothing as a dead end.
#[derive(Clone, Debug)]
pub struct MinConflicts {
    noise: f64,
    steps: u64,
    starts: u64,
}

impl Default for MinConflicts {
    fn default() -> Self {
        Self { noise: 0.1, steps: 1_000_000, starts: 10 }
    }
}

impl MinConflicts {
    /// The strategy with `noise=0.1,steps=1000000,starts=10`.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the chance that a move takes a digit at random.
    #[must_use]
    pub fn noise(self, noise: f64) -> Self {
        Self { noise, ..self }
    }

    /// Sets the moves after which it starts again.
    #[must_use]
    pub fn steps(self, steps: u64) -> Self {
        Self { steps, ..self }
    }

    /// Sets the starts after which it gives up.
    #[must_use]
    pub fn starts(self, starts: u64) -> Self {
        Self { starts, ..self }
    }

    fn repair(
        &self,
        grid: &mut Grid<'_>,
        blanks: &[(Cell, DigitSet)],
        rng: &mut Rng,
        search: &mut Search<'_>,
    ) -> Result<(), Halt> {
        let mut steps = 0;
        while grid.conflicts > 0 && steps < self.steps {
            let (cell, domain) = blanks[rng.below(blanks.len())];
            if !grid.is_in_conflict(cell) {
                continue;
            }
            search.guess()?;
            steps += 1;
            grid.erase(cell);
            let choices = if rng.fraction() < self.noise { domain } else { grid.least_conflicted(cell, domain) };
            let digit = any(choices, rng);
            grid.write(cell, digit);
            search.emit(|| Event::Guess(cell, digit));
        }
        Ok(())
    }
}

impl Strategy for MinConflicts {
    fn search(&mut self, board: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
        let (mut rng, mut givens) = (Rng::new(search.seed()), Grid::new(board));
        board.givens().for_each(|(cell, digit)| givens.write(cell, digit));
        // A digit that clashes with a given can never stay, so it is in no domain.
        let domain = |cell| board.candidates(cell).iter().filter(|&digit| givens.rivals(cell, digit) == 0).collect();
        let blanks = board.layout().cells().iter().filter(|&&cell| board.given(cell).is_none());
        let blanks: Vec<(Cell, DigitSet)> = blanks.map(|&cell| (cell, domain(cell))).collect();
        if blanks.iter().any(|(_, domain)| domain.is_empty()) {
            search.dead_end();
            return Ok(());
        }
        for _ in 0..self.starts {
            search.poll()?;
            // The paper starts greedily, which leaves far less to repair than a random grid would.
            let mut grid = givens.clone();
            for &(cell, domain) in &blanks {
                grid.write(cell, any(grid.least_conflicted(cell, domain), &mut rng));
            }
            search.show(|cell| Some(grid.digits[cell.index()]));
            self.repair(&mut grid, &blanks, &mut rng, search)?;
            if grid.conflicts == 0 {
                search.solution(|cells| cells.copy_from_slice(&grid.digits))?;
                break;
            }
            search.dead_end();
        }
        Err(search.give_up())
    }
}

fn any(digits: DigitSet, rng: &mut Rng) -> Digit {
    digits.iter().nth(rng.below(digits.len())).expect("no domain is empty")
}

#[derive(Clone)]
struct Grid<'a> {
    board: &'a Board,
    digits: Vec<Digit>,
    /// How often each house holds each digit.
    counts: Vec<[u8; 64]>,
    /// The pairs of cells in a house that hold the same digit.
    conflicts: usize,
}

impl<'a> Grid<'a> {
    fn new(board: &'a Board) -> Self {
        let (cells, houses) = (board.layout().cells().len(), board.layout().houses().len());
        Self { board, digits: vec![Digit::MIN; cells], counts: vec![[0; 64]; houses], conflicts: 0 }
    }

    fn houses(&self, cell: Cell) -> impl ExactSizeIterator<Item = usize> + use<'a> {
        self.board.layout().house_indices(cell).iter().map(|&house| house.into())
    }

    /// How often the cell's houses hold a digit.
    fn rivals(&self, cell: Cell, digit: Digit) -> usize {
        self.houses(cell).map(|house| usize::from(self.counts[house][digit.index()])).sum()
    }

    fn is_in_conflict(&self, cell: Cell) -> bool {
        self.rivals(cell, self.digits[cell.index()]) > self.houses(cell).len()
    }

    /// The best digits for a cell that is not written.
    fn least_conflicted(&self, cell: Cell, domain: DigitSet) -> DigitSet {
        let least = domain.iter().map(|digit| self.rivals(cell, digit)).min();
        domain.iter().filter(|&digit| Some(self.rivals(cell, digit)) == least).collect()
    }

    fn write(&mut self, cell: Cell, digit: Digit) {
        self.conflicts += self.rivals(cell, digit);
        self.houses(cell).for_each(|house| self.counts[house][digit.index()] += 1);
        self.digits[cell.index()] = digit;
    }

    fn erase(&mut self, cell: Cell) {
        let digit = self.digits[cell.index()];
        self.houses(cell).for_each(|house| self.counts[house][digit.index()] -= 1);
        self.conflicts -= self.rivals(cell, digit);
    }
}
