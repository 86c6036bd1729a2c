//! Solving as a person does: each technique, and the ratings.

mod notation;
mod others;
mod properties;
mod ratings;
mod strategy;
mod techniques;

use ninefold::human::{Rater, Step};
use ninefold::{Board, Digit, DigitSet, Solver};

/// Pencilmarks that follow steps, apart from the engine's own.
struct Marks {
    board: Board,
    marks: Vec<DigitSet>,
}

impl Marks {
    fn new(board: &Board) -> Self {
        let marks = board.layout().cells().iter().map(|&cell| board.candidates(cell)).collect();
        let mut marks = Self { board: board.clone(), marks };
        board.givens().for_each(|(cell, digit)| marks.place(cell, digit));
        marks
    }

    fn place(&mut self, cell: ninefold::Cell, digit: Digit) {
        for peer in self.board.layout().houses_of(cell).flat_map(|house| house.cells()) {
            self.marks[peer.index()].remove(digit);
        }
        self.marks[cell.index()] = digit.into();
    }

    /// Applies a step, which may speak only of candidates that are there.
    fn apply(&mut self, step: &Step) {
        let links = step.chains().flatten().map(|link| (link.cell(), link.digit()));
        for (cell, digit) in links.chain(step.placement()).chain(step.removals().iter().copied()) {
            assert!(self.marks[cell.index()].contains(digit), "{}: {cell} has no {digit} in: {step}", self.board);
        }
        step.removals().iter().for_each(|&(cell, digit)| self.marks[cell.index()].remove(digit));
        step.placement().into_iter().for_each(|(cell, digit)| self.place(cell, digit));
    }
}

/// Checks that no step goes against the solution, and that the steps fill the grid if they claim to.
fn explain_soundly(rater: &mut Rater, board: &Board) -> ninefold::human::Explanation {
    let solution = Solver::default().solve(board).unwrap().unwrap();
    let (explanation, mut marks) = (rater.explain(board).unwrap(), Marks::new(board));
    for step in explanation.steps() {
        assert!(step.placement().is_some() || !step.removals().is_empty(), "{board}: {step:?}");
        marks.apply(step);
        let keeps_solution = solution.digits().iter().zip(&marks.marks).all(|(&digit, marks)| marks.contains(digit));
        assert!(keeps_solution, "{board}: {step}");
        assert!(step.to_string().contains(". So r"), "{step}");
    }
    let placements = explanation.steps().iter().filter_map(Step::placement).count();
    assert_eq!(explanation.is_solved(), board.givens().count() + placements == board.layout().cells().len());
    explanation
}
