//! The strategies that people learn from, compiled in another crate. Here `crate::` reaches the public API alone.

#![allow(dead_code, reason = "not every option is set here")]

use ninefold::*;

#[path = "../src/strategies/anneal.rs"]
mod anneal;
#[path = "../src/strategies/ants.rs"]
mod ants;
#[path = "../src/strategies/csp.rs"]
mod csp;
#[path = "../src/strategies/dlx.rs"]
mod dlx;
#[path = "../src/strategies/genetic.rs"]
mod genetic;
#[path = "../src/strategies/min_box.rs"]
mod min_box;
#[path = "../src/strategies/min_conflicts.rs"]
mod min_conflicts;
#[path = "../src/strategies/naive.rs"]
mod naive;

#[cfg(feature = "study")]
#[global_allocator]
static ALLOCATOR: study::CountingAllocator = study::CountingAllocator;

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
        ("csp", solver(csp::Csp::new())),
        ("ants", solver(ants::Ants::new())),
        ("genetic", solver(genetic::Genetic::new())),
        ("min-conflicts", solver(min_conflicts::MinConflicts::new())),
        ("anneal", solver(anneal::Anneal::new())),
    ];
    let board = PUZZLE.parse().unwrap();
    for (spec, mut copy) in copies {
        let mut own = Registry::builtin().build(spec).unwrap();
        assert_eq!(copy.solve(&board).unwrap().unwrap(), own.solve(&board).unwrap().unwrap(), "{spec}");
        assert_eq!(copy.stats().guesses(), own.stats().guesses(), "{spec}");
    }
}

#[cfg(feature = "study")]
#[test]
fn an_outsiders_memory_and_counters_reach_the_results() {
    struct Hoarder(dlx::Dlx);

    impl Strategy for Hoarder {
        fn search(&mut self, board: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
            (0..3).for_each(|_| drop(std::hint::black_box(vec![1_u8; 5_000_000])));
            search.add("hoards", 3);
            self.0.search(board, search)
        }
    }

    let registry = Registry::builtin().with(StrategyEntry::new("me/hoarder", "", || Hoarder(dlx::Dlx::new()))).unwrap();
    let study = study::Study::new(&registry).strategies(["me/hoarder", "dlx"]).measures(["memory", "hoards"]);
    let results = study.corpus(study::Puzzles::builtin("easy").sample(3)).repeats(1).run().unwrap();
    let [hoarder, dlx] = ["me/hoarder", "dlx"].map(|name| results.rankings()[0].standing(name).unwrap());
    assert!((5_000_000..5_200_000).contains(&hoarder.peak_memory().unwrap()), "{:?}", hoarder.peak_memory());
    assert!((50_000..500_000).contains(&dlx.peak_memory().unwrap()));
    assert_eq!((hoarder.counter("hoards"), dlx.share_without_guess()), (Some(3.0), Some(1.0)));
    assert!(results.to_csv().contains(",mean_hoards,") && results.to_string().contains("  hoards  "));
}
