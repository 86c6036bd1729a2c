//! The local searches: their seeds, and what it means to give up.

use ninefold::generate::{Corpus, Generator, Kind};
use ninefold::{Board, Count, Layout, SolveError, StopReason};

use crate::support::{limited, solver};

const GAVE_UP: SolveError = SolveError::Stopped(StopReason::GaveUp);

pub fn blanked(spec: &str, percent: usize, count: u64) -> Vec<Board> {
    let layout: Layout = spec.parse().unwrap();
    let builder = Generator::builder(1).layout(&layout).kind(Kind::Blanked).clues(layout.cells().len() * percent / 100);
    let mut generator = builder.build().unwrap();
    (0..count).map(|index| generator.board(index).unwrap()).collect()
}

#[test]
fn one_solution_and_a_shrug_proves_nothing() {
    let board: Board = ".4.......3..2...".parse().unwrap();
    for spec in ["walk", "anneal"] {
        let mut solver = solver(spec);
        solver.solve(&board).unwrap().unwrap().check(&board).unwrap();
        assert_eq!(solver.count(&board, 1), Ok(Count::AtLeast(1)));
        assert_eq!((solver.count(&board, 10), solver.stats().solutions()), (Err(GAVE_UP), 1), "{spec}");
        assert_eq!(solver.uniqueness(&board), Err(GAVE_UP), "{spec}");
    }
}

#[test]
fn a_board_with_no_solution_is_given_up_on_with_no_limit_set() {
    let board = Board::empty(&"latin:3+x".parse().unwrap());
    for spec in ["walk", "anneal"] {
        assert_eq!(solver(spec).solve(&board), Err(GAVE_UP), "{spec}");
    }
}

#[test]
fn the_seed_alone_decides_the_work() {
    let board = &blanked("2x3", 20, 1)[0];
    for (spec, is_random) in [("walk", true), ("anneal", true), ("auto", false)] {
        let mut solver = solver(spec);
        let runs = [1, 2, 3, 4, 1].map(|seed| {
            solver.set_seed(seed);
            (solver.solve(board).unwrap(), solver.stats().clone())
        });
        assert_eq!((runs[0] == runs[4], runs.iter().any(|run| *run != runs[0])), (true, is_random), "{spec}");
    }
}

#[test]
fn the_walk_needs_no_setting_for_any_size_or_layout() {
    let sets =
        [("5x5", 45), ("6x6", 40), ("7x7", 20), ("latin:30", 55), ("4x4+x", 35), ("3x3+windoku", 10), ("4x5", 40)];
    let hard = Corpus::named("hard").unwrap().boards().into_iter().take(3);
    let mut walk = limited("walk", 1_000_000);
    for board in sets.into_iter().flat_map(|(spec, percent)| blanked(spec, percent, 2)).chain(hard) {
        walk.solve(&board).unwrap_or_else(|stop| panic!("{}: {stop}", board.layout())).unwrap().check(&board).unwrap();
    }
}

#[test]
fn annealing_solves_an_ordinary_puzzle() {
    let board = &Corpus::named("easy").unwrap().boards()[0];
    assert_eq!(limited("anneal", 5_000_000).solve(board), solver("dlx").solve(board));
}
