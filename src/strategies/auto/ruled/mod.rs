//! `auto`'s engine for layouts with rules, up to 16x16.

mod branch;
mod grid;
mod infer;

use crate::strategies::filters::Grid;
use crate::strategies::resumable::{Progress, Resumable};
use crate::{Board, Digit, DigitSet, Halt, Layout, Search};
use branch::Brancher;
use grid::{MOST_CELLS, SmallGrid};
use infer::Inference;

#[derive(Clone, Debug, Default)]
pub(crate) struct Ruled {
    layout: Option<Layout>,
    inference: Inference,
    brancher: Brancher,
    grid: SmallGrid,
    /// The cell that the last choice narrowed.
    decided: u16,
    /// The guesses that stand, each with the grid before it. The other side of each is still open.
    guesses: Vec<Guess>,
}

#[derive(Clone, Debug)]
struct Guess {
    before: [u16; MOST_CELLS],
    cell: u16,
    tried: u64,
}

impl Ruled {
    pub fn takes(layout: &Layout) -> bool {
        layout.has_rules() && layout.cells().len() <= MOST_CELLS
    }

    pub fn fit(&mut self, layout: &Layout) {
        if self.layout.as_ref() != Some(layout) {
            self.inference = Inference::new(layout);
            self.layout = Some(layout.clone());
        }
    }

    fn digit_at(&self, cell: usize) -> Option<Digit> {
        DigitSet::from_bits(self.grid.get(cell as u16)).single()
    }

    /// Infers and chooses until the grid is solved, which is true, or has no solution.
    ///
    /// With a `target`, every choice heads for that solution.
    #[inline(always)]
    fn descend(&mut self, board: &Board, target: Option<&[Digit]>, search: &mut Search<'_>) -> Result<bool, Halt> {
        loop {
            let is_open = self.inference.run(&mut self.grid).is_ok();
            search.show(|cell| self.digit_at(cell.index()));
            if !is_open {
                return Ok(false);
            }
            let Some((cell, mut tried)) = self.brancher.choose(&self.grid) else { return Ok(true) };
            if let Some(target) = target {
                tried = DigitSet::from(target[usize::from(cell)]).bits();
            }
            let digit = Digit::from_index(tried.trailing_zeros() as usize);
            search.choose(true, || (board.layout().cells()[usize::from(cell)], digit))?;
            self.guesses.push(Guess { before: self.grid.cells, cell, tried });
            self.grid.keep(cell, tried);
            self.decided = cell;
        }
    }
}

impl Resumable for Ruled {
    fn begin(&mut self, board: &Board, search: &mut Search<'_>, patience: u64) -> Result<Progress, Halt> {
        self.rewind(board);
        self.resume(board, search, patience)
    }

    fn resume(&mut self, board: &Board, search: &mut Search<'_>, patience: u64) -> Result<Progress, Halt> {
        let mut give_up_at = search.stats().guesses().saturating_add(patience);
        loop {
            if self.descend(board, None, search)? {
                let digits = (0..).map_while(|cell| self.digit_at(cell));
                search.solution(|cells| cells.iter_mut().zip(digits).for_each(|(cell, digit)| *cell = digit))?;
                give_up_at = search.stats().guesses().saturating_add(patience);
            } else {
                self.brancher.blame(self.decided, self.inference.cells_of(self.inference.last), &self.grid.cells);
                search.dead_end();
            }
            if !self.discard() {
                return Ok(Progress::Exhausted);
            }
            if search.stats().guesses() > give_up_at {
                return Ok(Progress::Stalled);
            }
        }
    }

    fn peek(&mut self, board: &Board) -> Vec<DigitSet> {
        board.layout().cells().iter().map(|cell| DigitSet::from_bits(self.grid.get(cell.index() as u16))).collect()
    }

    fn discard(&mut self) -> bool {
        let Some(Guess { before, cell, tried }) = self.guesses.pop() else { return false };
        self.grid.cells = before;
        self.grid.keep(cell, !tried);
        self.decided = cell;
        true
    }

    fn rewind(&mut self, board: &Board) {
        self.fit(board.layout());
        self.grid = SmallGrid::default();
        for (&cell, allowed) in board.layout().cells().iter().zip(&self.inference.network.allowed) {
            self.grid.cells[cell.index()] = (board.candidates(cell).bits() & allowed) as u16;
            self.grid.note(cell.index() as u16, true);
        }
        self.brancher.reset(&self.inference);
        self.guesses.clear();
        (self.decided, self.inference.last) = (0, 0);
    }

    fn set_aside(&mut self, board: &Board, solution: &[Digit], search: &mut Search<'_>) -> Result<bool, Halt> {
        self.descend(board, Some(solution), search)?;
        Ok(self.discard())
    }

    fn depth(&mut self) -> usize {
        self.guesses.len()
    }
}
