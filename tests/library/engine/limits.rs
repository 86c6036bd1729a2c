//! A stop is never an answer, whatever the strategy does about it.

use std::ops::ControlFlow;
use std::time::Duration;

use ninefold::{
    Board, CancelToken, Count, Digit, Halt, Layout, Limits, Search, SolveError, Solver, StopReason, Strategy,
};

use super::ALL;
use crate::support::{limited, solver};

fn empty() -> Board {
    Board::empty(&Layout::classic())
}

#[test]
fn a_guess_limit_allows_exactly_so_many() {
    for spec in ALL {
        for guesses in [0, 1, 200] {
            let mut solver = limited(spec, guesses);
            assert_eq!(solver.count(&empty(), u64::MAX), Err(SolveError::Stopped(StopReason::Guesses)), "{spec}");
            assert_eq!(solver.stats().guesses(), guesses, "{spec}");
        }
    }
}

#[test]
fn a_time_limit_ends_an_endless_count() {
    for spec in ALL {
        for time in [Duration::ZERO, Duration::from_millis(15)] {
            let mut solver = solver(spec).with_limits(Limits::new().time(time));
            solver.prepare(&Layout::classic()).unwrap();
            assert_eq!(solver.count(&empty(), u64::MAX), Err(SolveError::Stopped(StopReason::Time)), "{spec}");
        }
    }
    let mut patient = Solver::default().with_limits(Limits::new().time(Duration::MAX));
    assert_eq!(patient.count(&empty(), 1000), Ok(Count::AtLeast(1000)));
}

#[test]
fn a_cancellation_counts_during_a_search_and_before_one() {
    for spec in ALL {
        let token = CancelToken::new();
        let mut solver = solver(spec).with_limits(Limits::new().cancel(token.clone()));
        let outcome = solver.for_each(&Board::empty(&Layout::boxed(2, 2).unwrap()), |_| {
            token.cancel();
            ControlFlow::Continue(())
        });
        assert_eq!((outcome, solver.stats().solutions()), (Err(SolveError::Stopped(StopReason::Cancelled)), 1));
        assert_eq!(solver.solve(&empty()), Err(SolveError::Stopped(StopReason::Cancelled)), "{spec}");
        assert_eq!(solver.stats().guesses(), 0);
    }
}

/// A strategy from a closure, to misbehave with.
struct Scripted<F>(F);

impl<F: FnMut(&mut Search<'_>) -> Result<(), Halt>> Strategy for Scripted<F> {
    fn search(&mut self, _: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
        self.0(search)
    }
}

fn scripted(script: impl FnMut(&mut Search<'_>) -> Result<(), Halt>) -> Solver<impl Strategy> {
    Solver::new(Scripted(script)).with_limits(Limits::new().guesses(0))
}

#[test]
fn a_swallowed_halt_is_still_a_stop() {
    let mut solver = scripted(|search| search.guess().or(Ok(())));
    assert_eq!(solver.solve(&empty()), Err(SolveError::Stopped(StopReason::Guesses)));
}

#[test]
fn a_halt_kept_from_another_search_is_an_error() {
    let mut kept = None;
    let mut solver = scripted(move |search| match kept.take() {
        Some(halt) => Err(halt),
        None => {
            kept = search.guess().err();
            Ok(())
        }
    });
    assert_eq!(solver.solve(&empty()), Err(SolveError::Stopped(StopReason::Guesses)));
    assert_eq!(solver.solve(&empty()), Err(SolveError::ForeignHalt));
}

#[test]
fn a_wrong_or_repeated_solution_from_outside_is_an_error_even_in_a_count() {
    let mut ones = scripted(|search| search.solution(|cells| cells.fill(Digit::MIN)));
    assert!(matches!(ones.count(&empty(), 5), Err(SolveError::WrongSolution(_))));
    ones.set_checked(false);
    assert_eq!(ones.count(&empty(), 5), Ok(Count::Exact(1)));

    let right = Solver::default().solve(&empty()).unwrap().unwrap();
    let mut twice =
        scripted(|search| (0..2).try_for_each(|_| search.solution(|cells| cells.copy_from_slice(right.digits()))));
    assert_eq!(twice.uniqueness(&empty()), Err(SolveError::RepeatedSolution));
}
