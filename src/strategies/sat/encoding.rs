//! A board as a formula: exactly one digit for each cell, and exactly one place for each digit in each house.

use std::convert::Infallible;
use std::io::{self, Write};

use crate::{Board, Cell, Digit, DigitSet};

/// Up to this many literals, "at most one" is a clause for each pair. Past it, those would swamp a large board.
const PAIRWISE_LIMIT: usize = 10;

/// A variable counted from one, negative if negated, as in DIMACS.
pub(super) type Literal = i32;

/// The variables: one for each digit that the givens leave legal in each empty cell.
pub(super) struct Encoding<'a> {
    board: &'a Board,
    /// For each cell, its legal digits and the variable of the first. A given has none.
    cells: Vec<(DigitSet, Literal)>,
    /// The digits given in each house.
    given: Vec<DigitSet>,
    /// What each variable stands for. Any variables after these are auxiliary.
    pub meanings: Vec<(Cell, Digit)>,
}

impl<'a> Encoding<'a> {
    pub fn new(board: &'a Board) -> Self {
        let layout = board.layout();
        let given: Vec<DigitSet> =
            layout.houses().map(|house| house.cells().iter().filter_map(|&cell| board.given(cell)).collect()).collect();
        let (mut cells, mut meanings) = (Vec::with_capacity(layout.cells().len()), Vec::new());
        for &cell in layout.cells() {
            let legal =
                layout.houses_of(cell).fold(board.candidates(cell), |legal, house| legal - given[house.index()]);
            cells.push((legal, meanings.len() as Literal + 1));
            meanings.extend(legal.iter().map(|digit| (cell, digit)));
        }
        Self { board, cells, given, meanings }
    }

    pub fn board(&self) -> &'a Board {
        self.board
    }

    /// The variable that says that `cell` holds `digit`, unless the givens settle that.
    pub fn variable(&self, cell: Cell, digit: Digit) -> Option<Literal> {
        let (legal, first) = self.cells[cell.index()];
        legal.contains(digit).then(|| first + (legal.bits() & ((1 << digit.index()) - 1)).count_ones() as Literal)
    }

    /// Gives each clause to `sink`, and returns how many variables they use.
    pub fn clauses<E>(&self, sink: impl FnMut(&[Literal]) -> Result<(), E>) -> Result<Literal, E> {
        let layout = self.board.layout();
        let mut clauses = Clauses { sink, variables: self.meanings.len() as Literal };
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
        Ok(clauses.variables)
    }

    pub fn write_dimacs(&self, mut out: impl Write) -> io::Result<()> {
        let mut count = 0;
        let Ok(variables) = self.clauses::<Infallible>(|_| {
            count += 1;
            Ok(())
        });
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

struct Clauses<F> {
    sink: F,
    variables: Literal,
}

impl<E, F: FnMut(&[Literal]) -> Result<(), E>> Clauses<F> {
    fn exactly_one(&mut self, group: &[Literal]) -> Result<(), E> {
        (self.sink)(group)?;
        self.at_most_one(group)
    }

    fn at_most_one(&mut self, group: &[Literal]) -> Result<(), E> {
        if group.len() <= PAIRWISE_LIMIT {
            for (index, &a) in group.iter().enumerate() {
                group[..index].iter().try_for_each(|&b| (self.sink)(&[-b, -a]))?;
            }
            return Ok(());
        }
        // Chen's product encoding: lay the literals out in a grid, and allow one row and one column.
        let width = group.len().isqrt();
        let (columns, rows) = (self.fresh_variables(width), self.fresh_variables(group.len().div_ceil(width)));
        for (index, &literal) in group.iter().enumerate() {
            (self.sink)(&[-literal, rows[index / width]])?;
            (self.sink)(&[-literal, columns[index % width]])?;
        }
        self.at_most_one(&rows)?;
        self.at_most_one(&columns)
    }

    fn fresh_variables(&mut self, count: usize) -> Vec<Literal> {
        let first = self.variables + 1;
        self.variables += count as Literal;
        (first..=self.variables).collect()
    }
}
