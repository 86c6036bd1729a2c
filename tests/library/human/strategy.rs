//! The strategy `human`.

use ninefold::human::{Rater, Technique};
use ninefold::strategies::Human;
use ninefold::{Count, SolveError, Solver, StopReason};

use crate::support::{ESCARGOT, PUZZLE, board, rated};

#[test]
fn it_solves_without_a_guess_and_proves_uniqueness() {
    let mut solver = Solver::new(Human::new());
    for puzzle in [board(PUZZLE), rated("4.5"), rated("5.6"), rated("8.3")] {
        assert_eq!(solver.uniqueness(&puzzle), Solver::default().uniqueness(&puzzle));
        assert_eq!(solver.stats().guesses(), 0);
    }
    assert_eq!(solver.count(&board(&PUZZLE.replacen("53.", "531", 1)), 2), Ok(Count::Exact(0)));
}

#[test]
fn it_gives_up_when_stuck() {
    assert_eq!(Solver::new(Human::new()).solve(&board(ESCARGOT)), Err(SolveError::Stopped(StopReason::GaveUp)));
}

#[test]
fn it_does_not_assume_uniqueness() {
    // Less one clue, this puzzle has several solutions, which a unique rectangle would cut down.
    let puzzle = rated("4.5").to_string();
    let loosened = (0..81).map(|at| board(&format!("{}.{}", &puzzle[..at], &puzzle[at + 1..])));
    let ambiguous: Vec<_> = loosened.filter(|board| Solver::default().count(board, 2).unwrap().found() == 2).collect();
    assert!(Rater::new().rate(&board(&puzzle)).unwrap().hardest().is_some_and(Technique::assumes_uniqueness));
    assert!(ambiguous.len() > 5);
    for board in ambiguous {
        assert_eq!(Solver::new(Human::new()).count(&board, 2), Err(SolveError::Stopped(StopReason::GaveUp)), "{board}");
    }
}
