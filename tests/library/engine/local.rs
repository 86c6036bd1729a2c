//! The local searches: their seeds, and what it means to give up.

use std::hash::{DefaultHasher, Hash, Hasher};

use ninefold::generate::{Corpus, Generator, Kind};
use ninefold::strategies::{Anneal, Ants, Genetic, MinConflicts};
use ninefold::{Board, Count, Layout, Limits, Registry, SolveError, Solver, StopReason, Strategy};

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
    for spec in ["walk", "anneal", "min-conflicts", "genetic", "ants"] {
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
    for spec in ["walk", "anneal", "min-conflicts:steps=1000", "genetic:starts=2", "ants:iterations=100"] {
        assert_eq!(solver(spec).solve(&board), Err(GAVE_UP), "{spec}");
    }
}

#[test]
fn the_seed_alone_decides_the_work() {
    let board = &blanked("2x3", 20, 1)[0];
    for (spec, is_random) in
        [("walk", true), ("anneal", true), ("min-conflicts", true), ("genetic", true), ("ants", true), ("auto", false)]
    {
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
fn the_baselines_solve_what_they_are_known_to() {
    for (spec, corpus) in [("anneal", "easy"), ("genetic", "easy"), ("min-conflicts", "minimal"), ("ants", "hard")] {
        let board = &Corpus::named(corpus).unwrap().boards()[0];
        assert_eq!(limited(spec, 5_000_000).solve(board), solver("dlx").solve(board), "{spec}");
    }
    assert!(blanked("4x4", 35, 5).iter().all(|board| limited("ants", 500_000).solve(board).is_ok()));
}

#[test]
fn each_option_changes_the_search_and_has_the_default_of_its_type() {
    let board = &Corpus::named("hard").unwrap().boards()[1];
    let work = |mut solver: Solver| {
        let mut hash = DefaultHasher::new();
        solver.set_limits(Limits::new().guesses(60_000));
        _ = solver.observe(board, 1, |event| format!("{event:?}").hash(&mut hash));
        (hash.finish(), solver.stats().clone())
    };
    let by_type: [(&str, Box<dyn Strategy + Send>, &[&str]); 4] = [
        ("anneal", Box::new(Anneal::new()), &["cooling=0.5", "patience=1", "starts=0"]),
        ("min-conflicts", Box::new(MinConflicts::new()), &["noise=1", "steps=10", "starts=0"]),
        ("ants", Box::new(Ants::new()), &["ants=1", "q0=0", "xi=1", "rho=0", "evaporation=1", "iterations=0"]),
        (
            "genetic",
            Box::new(Genetic::new()),
            &["population=1", "tournament=1", "crossover=0", "mutation=1", "elite=9999", "patience=0", "starts=0"],
        ),
    ];
    for (name, strategy, options) in by_type {
        let usual = work(solver(name));
        assert_eq!(work(Solver::new(strategy)), usual, "{name}");
        assert_eq!(Registry::builtin().entry(name).unwrap().options().len(), options.len());
        options
            .iter()
            .for_each(|option| assert_ne!(work(solver(&format!("{name}:{option}"))), usual, "{name}:{option}"));
    }
    for spec in
        ["ants:ants=0", "ants:q0=NaN", "genetic:population=99999999", "anneal:cooling=-1", "min-conflicts:noise=2"]
    {
        assert!(Registry::builtin().build(spec).unwrap_err().to_string().contains("expected a number from"), "{spec}");
    }
}
