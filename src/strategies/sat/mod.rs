//! Sudoku as satisfiability, solved by clause learning.

mod clauses;
mod constraints;
mod either;
mod encoding;
mod oracle;
mod sums;
mod textbook;

use std::io;

use crate::search::{Private, Probe};
use crate::{Board, Halt, Search, Strategy};
use encoding::{Encoding, TOO_LARGE};
pub(super) use oracle::Oracle;
pub use textbook::SatEncoding;

/// `sat`: encodes the board as a formula, and gives it to a clause-learning SAT solver.
///
/// It learns from each dead end, so the boards that ruin other strategies rarely trouble it. Each further solution
/// costs a clause that blocks the last, so it is the wrong tool for large counts. Its counter `propagations` is the
/// literals that unit propagation works through.
#[derive(Clone, Debug, Default)]
pub struct Sat {
    encoding: SatEncoding,
}

impl Sat {
    /// The strategy. It keeps nothing between boards.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the clauses.
    #[must_use]
    pub fn encoding(self, encoding: SatEncoding) -> Self {
        Self { encoding }
    }

    /// Writes the formula for `board` in DIMACS CNF, for other SAT solvers. It makes many small writes.
    ///
    /// A comment `c var N CELL DIGIT` gives the meaning of each variable that is not auxiliary, and
    /// `c given CELL DIGIT` lists each given. The formula has one model for each solution. Its clauses may change
    /// between versions.
    ///
    /// # Errors
    /// If writing fails, or before anything is written if the formula has more than 40 million literals.
    pub fn write_dimacs(board: &Board, out: impl io::Write) -> io::Result<()> {
        SatEncoding::default().write_dimacs(board, out)
    }
}

impl SatEncoding {
    /// As [`Sat::write_dimacs`], in this encoding.
    ///
    /// # Errors
    /// Likewise.
    pub fn write_dimacs(self, board: &Board, out: impl io::Write) -> io::Result<()> {
        let _graphs: Vec<_> = board.layout().graphs().collect::<Result<_, _>>().map_err(io::Error::other)?;
        Encoding::new(board, self).write_dimacs(out)
    }
}

impl Strategy for Sat {
    fn search(&mut self, board: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
        let Some(mut oracle) = Oracle::new(board, self.encoding, search)? else {
            return Err(search.unsupported(TOO_LARGE));
        };
        let outcome = enumerate(&mut oracle, search);
        search.add("propagations", oracle.propagations());
        outcome
    }

    fn takes_rules(&self) -> bool {
        true
    }

    fn splits_in_two(&self, _: Private) -> bool {
        true
    }
}

fn enumerate(oracle: &mut Oracle, search: &mut Search<'_>) -> Result<(), Halt> {
    while let Probe::Found(solution) = oracle.ask(None, u64::MAX, search, &mut |_| Ok(None))? {
        search.show(|cell| Some(solution[cell.index()]));
        search.solution(|cells| cells.copy_from_slice(&solution))?;
        search.poll()?;
        oracle.block(&solution);
    }
    Ok(())
}
