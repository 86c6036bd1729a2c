//! Every strategy, under every combination of its options.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};

use ninefold::{Board, Digit, Limits, Registry, Solution, SolveError, Solver, StopReason};

use super::boards::{Easy, Sparse};
use crate::support::for_all;

/// Every combination of the listed values of a strategy's options, less those that this CPU cannot run.
fn specs(name: &str, has_rules: bool) -> Vec<String> {
    let registry = Registry::builtin();
    let entry = registry.entries().iter().find(|entry| entry.name() == name).unwrap();
    let mut specs = vec![name.to_owned()];
    // Without rules there is nothing to derive.
    let options = entry.options().iter().filter(|option| has_rules || option.name() != "derive");
    for option in options.filter(|option| option.allowed_values().len() > 0) {
        let add =
            |spec: &String, value| format!("{spec}{}{}={value}", if spec == name { ':' } else { ',' }, option.name());
        specs = specs.iter().flat_map(|spec| option.allowed_values().map(|value| add(spec, value))).collect();
    }
    specs.retain(|spec| name != "simd" || registry.build(spec).is_ok());
    specs
}

/// Those of the complete strategies.
pub fn all_specs(has_rules: bool) -> Vec<String> {
    let registry = Registry::builtin();
    registry
        .entries()
        .iter()
        .filter(|entry| !entry.is_incomplete())
        .flat_map(|entry| specs(entry.name(), has_rules))
        .collect()
}

pub fn solver(spec: &str) -> Solver {
    Registry::builtin().build(spec).unwrap().with_limits(limits())
}

/// Far more than any of these boards needs, so that a runaway search fails the test and does not hang it.
fn limits() -> Limits {
    Limits::new().guesses(5_000_000)
}

/// Up to 300 solutions in the order found, or `None` if the strategy refuses the board.
pub fn solutions(solver: &mut Solver, board: &Board) -> Option<Vec<Solution>> {
    let mut found = Vec::new();
    let outcome = solver.for_each(board, |solution| {
        found.push(solution.clone());
        if found.len() < 300 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    match outcome {
        Err(SolveError::Unsupported(_)) => None,
        outcome => Some(found).inspect(|found| assert_eq!(outcome.unwrap().found(), found.len() as u64)),
    }
}

fn assert_solves(solution: &Solution, board: &Board, spec: &str) {
    let layout = board.layout();
    let every_digit: HashSet<Digit> = layout.digits().iter().collect();
    for house in layout.houses() {
        assert_eq!(
            HashSet::from_iter(house.cells().iter().map(|&cell| solution[cell])),
            every_digit,
            "{spec}: {house}"
        );
    }
    assert!(layout.cells().iter().all(|&cell| board.candidates(cell).contains(solution[cell])), "{spec}: {solution}");
}

fn may_refuse(spec: &str, board: &Board) -> bool {
    spec.starts_with("simd") && !board.layout().is_classic()
}

fn assert_agree(board: &Board, specs: impl IntoIterator<Item = impl AsRef<str>>) {
    let expected: HashSet<Solution> = solutions(&mut solver("dlx"), board).unwrap().into_iter().collect();
    expected.iter().for_each(|solution| assert_solves(solution, board, "dlx"));
    for spec in specs {
        let spec = spec.as_ref();
        let Some(found) = solutions(&mut solver(spec), board) else {
            assert!(may_refuse(spec, board), "{spec} refuses the board");
            continue;
        };
        let distinct: HashSet<Solution> = found.iter().cloned().collect();
        assert_eq!((found.len(), distinct.len()), (expected.len(), expected.len()), "{spec}");
        // Only where the list is cut short may they be different ones.
        assert!(found.len() == 300 || distinct == expected, "{spec}");
        distinct.difference(&expected).for_each(|solution| assert_solves(solution, board, spec));
    }
}

#[test]
fn the_options_come_from_the_registry() {
    assert!(specs("propagate", false).len() >= 5 * 4 * 2);
    assert_eq!(specs("propagate", true).len(), 2 * specs("propagate", false).len());
    assert_eq!((specs("csp", false).len(), specs("sat", false).len()), (18, 4));
    assert!(specs("simd", false).len() >= 2, "the best level and the portable one run everywhere");
}

#[test]
fn all_strategies_find_the_same_right_solutions() {
    fn property(easy: Easy) {
        assert_agree(&easy.board(), all_specs(false));
    }
    for_all(200, property as fn(_));
}

#[test]
fn deriving_changes_nothing_without_rules() {
    fn property(easy: Easy) {
        let run = |spec| {
            let solver = &mut solver(spec);
            (solutions(solver, &easy.board()).unwrap(), solver.stats().clone())
        };
        assert_eq!(run("propagate:derive=false"), run("propagate:derive=true"));
    }
    for_all(200, property as fn(_));
}

#[test]
fn an_incomplete_strategy_claims_only_what_is_so() {
    fn property(easy: Easy, seed: u64) {
        let board = easy.board();
        let truth = solver("dlx").count(&board, 2).unwrap();
        for entry in Registry::builtin().entries().iter().filter(|entry| entry.is_incomplete()) {
            let mut solver = solver(entry.name()).with_limits(Limits::new().guesses(20_000)).with_seed(seed);
            let outcome = solver.for_each(&board, |solution| {
                assert_solves(solution, &board, entry.name());
                ControlFlow::Continue(())
            });
            match outcome {
                Err(SolveError::Stopped(StopReason::GaveUp | StopReason::Guesses)) => {}
                outcome => assert_eq!(outcome, Ok(truth), "{}", entry.name()),
            }
        }
    }
    for_all(200, property as fn(_, _));
}

#[test]
fn the_strong_strategies_agree_on_sparse_boards() {
    fn property(Sparse(board): Sparse, seed: u64) {
        let random = format!("propagate:infer=alldiff,branch=min-any,order=random,seed={seed}");
        assert_agree(&board, ["propagate", &random, "sat", "simd", "auto"]);
    }
    for_all(60, property as fn(_, _));
}

#[test]
fn stronger_inference_removes_guesses_and_never_a_solution() {
    fn property(easy: Easy) {
        // With a fixed order of cells and digits, the solutions must even come in the same order.
        let levels = specs("propagate", false).into_iter().filter(|spec| spec.contains("branch=first,order=rising"));
        let runs: Vec<_> = levels
            .map(|spec| {
                let solver = &mut solver(&spec);
                (solutions(solver, &easy.board()).unwrap(), solver.stats().guesses(), spec)
            })
            .collect();
        assert!(runs.len() >= 5);
        for pair in runs.windows(2) {
            let [(weak, weak_guesses, _), (strong, strong_guesses, spec)] = pair else { unreachable!() };
            assert_eq!(strong, weak, "{spec}");
            assert!(strong_guesses <= weak_guesses, "{spec}: {strong_guesses} guesses against {weak_guesses}");
        }
    }
    for_all(300, property as fn(_));
}

#[test]
fn a_solver_stopped_at_any_point_works_afterwards() {
    static STOPS: AtomicUsize = AtomicUsize::new(0);
    fn property(first: Easy, second: Easy, point: u64) {
        let (first, second) = (first.board(), second.board());
        for spec in all_specs(false) {
            let (new, used) = (&mut solver(&spec), &mut solver(&spec));
            let count = match used.count(&first, u64::MAX) {
                Err(SolveError::Unsupported(_)) if may_refuse(&spec, &first) => continue,
                outcome => outcome.expect(&spec),
            };
            let guesses = used.stats().guesses();
            for board in [&first, &second] {
                if guesses > 0 {
                    STOPS.fetch_add(1, Ordering::Relaxed);
                    used.set_limits(Limits::new().guesses(point % guesses));
                    assert_eq!(used.count(&first, u64::MAX), Err(SolveError::Stopped(StopReason::Guesses)), "{spec}");
                    used.set_limits(limits());
                }
                if point.is_multiple_of(2) {
                    used.count(&first, 1 + point / 2 % count.found().max(1)).unwrap();
                }
                assert_eq!(solutions(used, board), solutions(new, board), "{spec}");
                assert_eq!(used.stats(), new.stats(), "{spec}");
            }
        }
    }
    for_all(50, property as fn(_, _, _));
    assert!(STOPS.load(Ordering::Relaxed) >= 500, "few searches were stopped: {STOPS:?}");
}

#[test]
fn every_simd_level_gives_the_same_answers_and_counters() {
    fn property(easy: Easy, Sparse(sparse): Sparse) {
        for board in [easy.board(), sparse] {
            let run = |spec: &str| {
                let solver = &mut solver(spec);
                let listed = (solutions(solver, &board), solver.stats().clone());
                (
                    listed,
                    solver.uniqueness(&board),
                    solver.stats().clone(),
                    solver.solve(&board),
                    solver.stats().clone(),
                )
            };
            let best = run("simd");
            specs("simd", false).iter().for_each(|spec| assert_eq!(run(spec), best, "{spec}"));
        }
    }
    for_all(150, property as fn(_, _));
}
