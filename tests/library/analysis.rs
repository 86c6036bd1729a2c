use std::collections::HashSet;
use std::ops::ControlFlow;
use std::time::Duration;

use ninefold::{
    Board, CancelToken, Cell, Count, Digit, DigitSet, Layout, Limits, Registry, Solution, SolveError, Solver,
    StopReason, Uniqueness,
};

use crate::support::{PUZZLE, SOLUTION, board, for_all, mix, thinned_grid};

const LAYOUTS: [&str; 8] = ["1x1", "2x2", "2x3", "2x3+x", "latin:5", "jigsaw:AAABCABBCCDBCDDD", "3x3", "3x3+windoku"];
const STRATEGIES: [&str; 5] = ["auto", "min-box", "dlx", "propagate", "sat"];

/// A board with few enough solutions to list. One in three has pencilmarks, which may leave it none.
fn any_board(layout: u8, seed: u64) -> Board {
    let layout: Layout = LAYOUTS[usize::from(layout) % LAYOUTS.len()].parse().unwrap();
    let board = thinned_grid(&layout, seed, 4 * layout.side() as u64 + seed % 25);
    let strike = |&cell: &Cell| match mix(!seed, cell.index() as u64) % (4 * layout.side() as u64) {
        bit if board.given(cell).is_none() => board.candidates(cell) - DigitSet::from_bits(1 << bit),
        _ => board.candidates(cell),
    };
    let marks: Vec<DigitSet> = layout.cells().iter().map(strike).collect();
    let board = if seed.is_multiple_of(3) { Board::from_candidates(&layout, &marks).unwrap() } else { board };
    let is_listable = Solver::default().count(&board, 500).unwrap().is_exact();
    if is_listable { board } else { any_board(layout.side() as u8, mix(seed, 0)) }
}

fn solver(index: u8) -> Solver {
    Registry::builtin().build(STRATEGIES[usize::from(index) % STRATEGIES.len()]).unwrap()
}

fn listed(board: &Board) -> HashSet<Solution> {
    let mut all = HashSet::new();
    let visit = |solution: &Solution| {
        all.insert(solution.clone());
        ControlFlow::Continue(())
    };
    assert!(Solver::default().for_each(board, visit).unwrap().is_exact());
    all
}

fn without(board: &Board, clue: Cell) -> Board {
    let layout = board.layout();
    let allowed = |&cell: &Cell| if cell == clue { layout.digits() } else { board.candidates(cell) };
    Board::from_candidates(layout, &layout.cells().iter().map(allowed).collect::<Vec<_>>()).unwrap()
}

#[test]
fn an_analysis_agrees_with_listing_every_solution() {
    fn property(layout: u8, strategy: u8, seed: u64) {
        let board = any_board(layout, seed);
        let (analysis, all) = (solver(strategy).analyse(&board).unwrap(), listed(&board));
        for &cell in board.layout().cells() {
            assert_eq!(analysis.digits(cell), all.iter().map(|solution| solution[cell]).collect(), "{cell} of {board}");
        }
        let stays_unique = |&clue: &Cell| Solver::default().count(&without(&board, clue), 2) == Ok(Count::Exact(1));
        let removable: Vec<Cell> = board.givens().map(|(cell, _)| cell).filter(stays_unique).collect();
        assert_eq!(analysis.removable_givens(), (all.len() == 1).then_some(&removable[..]), "{board}");
        assert_eq!(*analysis.uniqueness() == Uniqueness::None, all.is_empty());
    }
    for_all(200, property as fn(u8, u8, u64));
}

#[test]
fn the_loop_gives_each_solution_once() {
    fn property(layout: u8, strategy: u8, seed: u64) {
        let board = any_board(layout, seed);
        let looped: Vec<Solution> = solver(strategy).solutions(&board).map(Result::unwrap).collect();
        let all = listed(&board);
        assert_eq!(looped.len(), all.len(), "{board}");
        assert_eq!(HashSet::from_iter(looped), all, "{board}");
    }
    for_all(200, property as fn(u8, u8, u64));
}

#[test]
fn the_loop_goes_on_past_its_largest_batch() {
    let first_row = Board::parse(&format!("123456{}", ".".repeat(30)), &Layout::boxed(2, 3).unwrap()).unwrap();
    let all: Vec<Solution> = Solver::default().solutions(&first_row).map(Result::unwrap).collect();
    // There are 28,200,960 grids of 6x6, and 720 first rows.
    assert_eq!((all.len(), HashSet::<&Solution>::from_iter(&all).len()), (39_168, 39_168));
}

#[test]
fn boards_with_countless_solutions_are_no_trouble() {
    let (empty, mut solver) = (Board::empty(&Layout::classic()), Solver::default());
    let some: HashSet<Solution> = solver.solutions(&empty).take(5000).map(Result::unwrap).collect();
    assert_eq!(some.len(), 5000);
    let analysis = solver.analyse(&empty).unwrap();
    assert!(empty.layout().cells().iter().all(|&cell| analysis.digits(cell) == empty.layout().digits()));
}

#[test]
fn every_clue_of_a_full_grid_can_go() {
    let analysis = Solver::default().analyse(&board(SOLUTION)).unwrap();
    assert_eq!(analysis.removable_givens(), Some(Layout::classic().cells()));
    assert_eq!(analysis.digits(Layout::classic().cells()[0]).single(), Digit::new(5));
}

#[test]
fn a_guess_limit_holds_for_a_whole_analysis_and_never_changes_its_verdict() {
    for puzzle in [board(PUZZLE), Board::empty(&Layout::boxed(2, 2).unwrap())] {
        let (mut solver, mut guesses) = (solver(2), 0);
        let unlimited = solver.analyse(&puzzle).unwrap();
        loop {
            solver.set_limits(Limits::new().guesses(guesses));
            match solver.analyse(&puzzle) {
                Ok(analysis) => break assert_eq!(analysis, unlimited),
                Err(error) => assert_eq!(error, SolveError::Stopped(StopReason::Guesses)),
            }
            guesses += 1;
        }
        // The first run spent the whole limit, so a second needs it back.
        assert_eq!(solver.analyse(&puzzle), Ok(unlimited));
        // One search of a 4x4 guesses less than once for each cell.
        assert!(guesses > 16 || puzzle.layout().is_classic() && guesses > 0, "{guesses}");
    }
}

#[test]
fn a_stopped_loop_ends_with_its_error() {
    let (token, empty) = (CancelToken::new(), Board::empty(&Layout::classic()));
    token.cancel();
    for (limits, reason) in [
        (Limits::new().guesses(10), StopReason::Guesses),
        (Limits::new().time(Duration::ZERO), StopReason::Time),
        (Limits::new().cancel(token), StopReason::Cancelled),
    ] {
        let mut solver = Solver::default().with_limits(limits);
        assert_eq!(solver.solutions(&empty).take(2).collect::<Vec<_>>(), [Err(SolveError::Stopped(reason))]);
        assert_eq!(solver.analyse(&empty), Err(SolveError::Stopped(reason)));
    }
}

#[test]
fn a_limit_holds_for_each_step_of_the_loop_and_not_for_its_batches() {
    let mut solver = Solver::default().with_limits(Limits::new().guesses(16));
    let all: Result<HashSet<Solution>, _> = solver.solutions(&Board::empty(&Layout::boxed(2, 2).unwrap())).collect();
    assert_eq!(all.map(|all| all.len()), Ok(288));
}
