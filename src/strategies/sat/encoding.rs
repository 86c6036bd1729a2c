//! A board as a formula: exactly one digit for each cell, exactly one place for each digit in each house, and the
//! constraints of any rules.

use std::io::{self, Write};

use super::SatEncoding;
use super::clauses::{Clauses, Literal, TRUE};
use crate::model::Constraint;
use crate::{Board, Cell, Digit, DigitSet};

/// A solver takes about a gigabyte for so many.
const MOST_LITERALS: usize = 40_000_000;

/// Why not all of the clauses were given.
pub(super) enum Unfinished<E> {
    Sink(E),
    TooLarge,
}

pub(super) const TOO_LARGE: &str = "the formula would have more than 40 million literals";

/// The variables: one for each digit that the givens leave legal in each empty cell, or in a textbook's encoding for all.
pub(super) struct Encoding {
    board: Board,
    pub kind: SatEncoding,
    /// For each cell, its legal digits and the variable of the first. A given has none.
    cells: Vec<(DigitSet, Literal)>,
    /// The digits given in each house.
    given: Vec<DigitSet>,
    /// What each variable stands for. Any variables after these are auxiliary.
    pub meanings: Vec<(Cell, Digit)>,
}

impl Encoding {
    pub fn new(board: &Board, kind: SatEncoding) -> Self {
        let layout = board.layout();
        let given: Vec<DigitSet> =
            layout.houses().map(|house| house.cells().iter().filter_map(|&cell| board.given(cell)).collect()).collect();
        let (mut cells, mut meanings) = (Vec::with_capacity(layout.cells().len()), Vec::new());
        for (&cell, candidates) in layout.cells().iter().zip(candidates_under_rules(board)) {
            let legal = layout.houses_of(cell).fold(candidates, |legal, house| legal - given[house.index()]);
            let legal = if kind == SatEncoding::Reduced { legal } else { layout.digits() };
            cells.push((legal, meanings.len() as Literal + 1));
            meanings.extend(legal.iter().map(|digit| (cell, digit)));
        }
        Self { board: board.clone(), kind, cells, given, meanings }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The variable that says that `cell` holds `digit`, unless the givens settle that.
    pub fn variable(&self, cell: Cell, digit: Digit) -> Option<Literal> {
        let (legal, first) = self.cells[cell.index()];
        legal.contains(digit).then(|| first + (legal.bits() & ((1 << digit.index()) - 1)).count_ones() as Literal)
    }

    /// The digits that `cell` has variables for, or is given.
    pub fn options(&self, cell: Cell) -> DigitSet {
        self.cells[cell.index()].0 | self.board.given(cell).map_or(DigitSet::EMPTY, DigitSet::from)
    }

    /// The same as [`Self::variable`], with a constant for what is settled.
    pub fn holds(&self, cell: Cell, digit: Digit) -> Literal {
        self.variable(cell, digit).unwrap_or(if self.board.given(cell) == Some(digit) { TRUE } else { -TRUE })
    }

    /// Gives each clause to `sink`, and returns how many variables they use.
    pub fn clauses<E>(&self, mut sink: impl FnMut(&[Literal]) -> Result<(), E>) -> Result<Literal, Unfinished<E>> {
        let (layout, mut literals) = (self.board.layout(), 0);
        let is_textbook = self.kind != SatEncoding::Reduced;
        if is_textbook && layout.houses().len() * layout.side().pow(3) > MOST_LITERALS {
            return Err(Unfinished::TooLarge);
        }
        let mut bounded = |clause: &[Literal]| {
            literals += clause.len();
            if literals > MOST_LITERALS { Err(Unfinished::TooLarge) } else { sink(clause).map_err(Unfinished::Sink) }
        };
        let mut clauses = Clauses::new(&mut bounded, self.meanings.len() as Literal);
        match is_textbook {
            true => self.textbook_clauses(&candidates_under_rules(&self.board), &mut clauses)?,
            false => self.reduced_clauses(&mut clauses)?,
        }
        self.constraints(&mut clauses)?;
        Ok(clauses.variables)
    }

    fn reduced_clauses<E>(&self, clauses: &mut Clauses<'_, E>) -> Result<(), E> {
        let layout = self.board.layout();
        let mut group = Vec::with_capacity(layout.side());
        for &cell in layout.cells().iter().filter(|&&cell| self.board.given(cell).is_none()) {
            let (legal, first) = self.cells[cell.index()];
            group.clear();
            group.extend(first..first + legal.len() as Literal);
            clauses.exactly_one(&group)?;
        }
        for house in layout.houses() {
            for digit in layout.digits() - self.given[house.index()] {
                group.clear();
                group.extend(house.cells().iter().filter_map(|&cell| self.variable(cell, digit)));
                clauses.exactly_one(&group)?;
            }
        }
        Ok(())
    }

    pub fn write_dimacs(&self, mut out: impl Write) -> io::Result<()> {
        let mut count = 0;
        let variables = self.clauses(|_| {
            count += 1;
            Ok(())
        })?;
        writeln!(out, "c layout {}", self.board.layout())?;
        for (cell, digit) in self.board.givens() {
            writeln!(out, "c given {cell} {digit}")?;
        }
        for (index, (cell, digit)) in self.meanings.iter().enumerate() {
            writeln!(out, "c var {} {cell} {digit}", index + 1)?;
        }
        writeln!(out, "p cnf {variables} {count}")?;
        self.clauses(|clause| {
            clause.iter().try_for_each(|literal| write!(out, "{literal} "))?;
            writeln!(out, "0")
        })?;
        out.flush()
    }
}

impl From<Unfinished<Self>> for io::Error {
    fn from(reason: Unfinished<Self>) -> Self {
        match reason {
            Unfinished::Sink(error) => error,
            Unfinished::TooLarge => Self::new(io::ErrorKind::InvalidInput, TOO_LARGE),
        }
    }
}

/// Each cell's candidates, less those that a constraint forbids outright or has as a given elsewhere.
fn candidates_under_rules(board: &Board) -> Vec<DigitSet> {
    let mut candidates = Vec::from_iter(board.layout().cells().iter().map(|&cell| board.candidates(cell)));
    for constraint in board.layout().constraints() {
        match constraint {
            Constraint::Allowed(cell, digits) => candidates[cell.index()] &= *digits,
            Constraint::Distinct(cells) => {
                let given: DigitSet = cells.iter().filter_map(|&cell| board.given(cell)).collect();
                cells.iter().for_each(|cell| candidates[cell.index()] -= given);
            }
            _ => {}
        }
    }
    candidates
}
