//! Sudoku as satisfiability, solved by clause learning.

mod clauses;
mod constraints;
mod encoding;
mod oracle;
mod sums;

use std::io;

use crate::search::Probe;
use crate::{Board, Halt, Search, Strategy};
use encoding::{Encoding, TOO_LARGE};
pub(super) use oracle::Oracle;

/// `sat`: encodes the board as a formula, and gives it to a clause-learning SAT solver.
///
/// It learns from each dead end, so the boards that ruin other strategies rarely trouble it. Each further solution
/// costs a clause that blocks the last, so it is the wrong tool for large counts.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Sat {}

impl Sat {
    /// The strategy. It keeps nothing between boards.
    pub fn new() -> Self {
        Self::default()
    }

    /// Writes the formula for `board` in DIMACS CNF, for other SAT solvers. It makes many small writes.
    ///
    /// A comment `c var N CELL DIGIT` gives the meaning of each variable that is not auxiliary, and
    /// `c given CELL DIGIT` lists each given. The formula has one model for each solution. Its clauses may change
    /// between versions.
    ///
    /// # Errors
    /// If writing fails, or before anything is written if the layout's rules take more than 40 million literals.
    pub fn write_dimacs(board: &Board, out: impl io::Write) -> io::Result<()> {
        let _graphs: Vec<_> = board.layout().graphs().collect::<Result<_, _>>().map_err(io::Error::other)?;
        Encoding::new(board).write_dimacs(out)
    }
}

impl Strategy for Sat {
    fn search(&mut self, board: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
        let Some(mut oracle) = Oracle::new(board, search)? else { return Err(search.unsupported(TOO_LARGE)) };
        while let Probe::Found(solution) = oracle.ask(board, u64::MAX, search)? {
            search.show(|cell| Some(solution[cell.index()]));
            search.solution(|cells| cells.copy_from_slice(&solution))?;
            search.poll()?;
            oracle.block(&solution);
        }
        Ok(())
    }

    fn takes_rules(&self) -> bool {
        true
    }
}
