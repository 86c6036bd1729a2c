//! The strategies that people learn from, compiled in another crate. Here `crate::` reaches the public API alone.

#![allow(dead_code, reason = "not every option is set here")]

use ninefold::*;

#[path = "../src/strategies/anneal.rs"]
mod anneal;
#[path = "../src/strategies/dlx.rs"]
mod dlx;
#[path = "../src/strategies/min_box.rs"]
mod min_box;
#[path = "../src/strategies/naive.rs"]
mod naive;

const PUZZLE: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

fn solver(strategy: impl Strategy + Send + 'static) -> Solver {
    Solver::new(Box::new(strategy))
}

#[test]
fn copies_of_the_teaching_strategies_make_the_same_search() {
    let copies = [
        ("naive", solver(naive::Naive::new())),
        ("min-box", solver(min_box::MinBox::new())),
        ("dlx", solver(dlx::Dlx::new())),
        ("anneal", solver(anneal::Anneal::new())),
    ];
    let board = PUZZLE.parse().unwrap();
    for (spec, mut copy) in copies {
        let mut own = Registry::builtin().build(spec).unwrap();
        assert_eq!(copy.solve(&board).unwrap().unwrap(), own.solve(&board).unwrap().unwrap(), "{spec}");
        assert_eq!(copy.stats().guesses(), own.stats().guesses(), "{spec}");
    }
}
