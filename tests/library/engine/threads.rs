//! Several threads on one board, which must change nothing but the time.

use std::time::Duration;

use ninefold::{Board, CancelToken, Count, Limits, SolveError, Solver, StopReason};

use crate::support::{PUZZLE, board};

fn on(threads: usize) -> Solver {
    Solver::default().with_limits(Limits::new().threads(threads))
}

fn empty(layout: &str) -> Board {
    Board::empty(&layout.parse().unwrap())
}

#[test]
fn a_long_count_has_the_same_counters_on_any_number_of_threads() {
    for (layout, limit, count) in [
        ("latin:5", u64::MAX, Count::Exact(161_280)),
        ("2x3+x", u64::MAX, Count::Exact(8640)),
        ("2x3", 300_000, Count::AtLeast(300_000)),
        ("2x3+cage:r1c1,r1c2=3", 100_000, Count::AtLeast(100_000)),
    ] {
        let runs = [1, 2, 9].map(|threads| {
            let mut solver = on(threads);
            (solver.count(&empty(layout), limit), solver.stats().clone())
        });
        assert!(runs.iter().all(|run| *run == (Ok(count), runs[0].1.clone())), "{layout}: {runs:?}");
    }
}

#[test]
fn an_analysis_is_the_same_on_any_number_of_threads() {
    let draft = empty("3x3+thermo:r1c1-r1c5+arrow:r5c5/r6c6,r7c7,r8c8+sandwich:r3c1-r3c9=30");
    for board in [draft, board(&format!("{PUZZLE}@3x3+odd:r1c1+even:r1c3+cage:r9c1,r9c2=7"))] {
        let findings = on(1).findings(&board);
        assert!(findings.stopped().is_none() && findings == on(4).findings(&board), "{board}");
    }
}

#[test]
fn every_thread_stops_at_a_limit() {
    let token = CancelToken::new();
    let stop = |limits: Limits| Solver::default().with_limits(limits.threads(4)).count(&empty("3x3"), u64::MAX);
    assert_eq!(stop(Limits::new().time(Duration::from_millis(100))), Err(SolveError::Stopped(StopReason::Time)));
    assert_eq!(stop(Limits::new().guesses(200_000)), Err(SolveError::Stopped(StopReason::Guesses)));
    std::thread::scope(|scope| {
        let search = scope.spawn(|| stop(Limits::new().cancel(token.clone())));
        std::thread::sleep(Duration::from_millis(100));
        token.cancel();
        assert_eq!(search.join().unwrap(), Err(SolveError::Stopped(StopReason::Cancelled)));
    });
}
