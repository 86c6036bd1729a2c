//! Stops a count that would never end: by guesses, by time, and from another thread.

use std::thread;
use std::time::Duration;

use ninefold::{Board, CancelToken, Layout, Limits, SolveError, Solver};

fn main() {
    count_every_grid(Limits::new().guesses(1_000));
    count_every_grid(Limits::new().time(Duration::from_millis(20)));

    let token = CancelToken::new();
    let limits = Limits::new().cancel(token.clone());
    thread::scope(|scope| {
        scope.spawn(|| count_every_grid(limits));
        thread::sleep(Duration::from_millis(20));
        token.cancel();
    });
}

fn count_every_grid(limits: Limits) {
    let mut solver = Solver::default().with_limits(limits);
    match solver.count(&Board::empty(&Layout::classic()), u64::MAX) {
        Ok(count) => println!("{count} grids"),
        // A stop is an error, so it cannot be mistaken for a count. The counters still tell how far it got.
        Err(SolveError::Stopped(reason)) => println!("{reason}, after {} grids", solver.stats().solutions()),
        Err(error) => println!("{error}"),
    }
}
