//! Hunts for the slowest cases: boards on which `auto` has a long tail, and late stops for every strategy.
//!
//! `cargo bench --bench worst_case -- [SECONDS] [SEED]`, where SECONDS (default 60) is the length of each of two hunts.
//! It prints a table, and the boards on standard error.

mod tails;

use std::time::{Duration, Instant};

use ninefold::{Board, CancelToken, Layout, Limits, Registry, SolveError, Solver, Symmetry};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// A board is given up on after this many changes in a row that make it no slower.
const PLATEAU: u32 = 3000;

fn main() {
    // `cargo test --all-targets` runs this too, without `--bench`.
    if !std::env::args().any(|argument| argument == "--bench") {
        return;
    }
    let mut numbers = std::env::args().filter_map(|argument| argument.parse::<u64>().ok());
    let (seconds, seed) = (numbers.next().unwrap_or(60), numbers.next().unwrap_or(1));
    let lines = include_str!("../../tests/data/slow-boards.tsv").lines().skip(1);
    let known: Vec<Board> = lines.map(|line| line[..81].parse().expect("a valid board")).collect();

    let mut solver = Solver::default();
    let shuffles = (0..200).map(|index| Symmetry::random(&Layout::classic(), seed, index));
    let shuffled: Vec<Board> =
        shuffles.flat_map(|symmetry| known.iter().map(move |board| symmetry.apply(board))).collect();
    let timed = known.iter().chain(&shuffled).map(|board| (time(&mut solver, board, 3), board));
    let (worst, board) = timed.max_by_key(|&(time, _)| time).expect("some boards");
    println!("| | worst seen |\n|---|---|");
    println!(
        "| `auto` on {} sparse boards that stall well-known solvers, with 200 shuffles of each | {worst:.1?} |",
        known.len()
    );
    eprintln!("{board}");

    let (worst, board) = hunt(&mut solver, &shuffled, seed, Duration::from_secs(seconds));
    println!("| `auto` on boards found by {seconds} s of hill-climbing against it | {worst:.1?} |");
    eprintln!("{board}");

    let worst = tails::hunt(seed, Duration::from_secs(seconds));
    println!("| the same on variants, pencilmarks and boards up to 16x16 | {worst:.1?} |");

    for size in [3, 5, 8] {
        let mut late = lateness(&Board::empty(&Layout::boxed(size, size).expect("a valid layout")));
        late.sort();
        let latest = Vec::from_iter(late.iter().rev().take(3).map(|(time, spec)| format!("`{spec}` {time:.1?}")));
        println!(
            "| stopping after a deadline or a cancellation, on an empty {0}x{0} | {1} |",
            size * size,
            latest.join(", ")
        );
    }
}

/// The best of some runs, since the machine's noise only ever adds.
fn time(solver: &mut Solver, board: &Board, runs: u32) -> Duration {
    let mut once = || {
        let start = Instant::now();
        solver.uniqueness(board).expect("no limits");
        start.elapsed()
    };
    (0..runs).map(|_| once()).min().unwrap_or_default()
}

/// Changes a cell or two at a time and keeps what is slower, starting anew from each plateau.
fn hunt(solver: &mut Solver, starts: &[Board], seed: u64, length: Duration) -> (Duration, Board) {
    let (mut rng, layout, begun) = (Xoshiro256PlusPlus::seed_from_u64(seed), Layout::classic(), Instant::now());
    let mut below = |bound: usize| (rng.next_u64() % bound as u64) as usize;
    let mut worst = (Duration::ZERO, Board::empty(&layout));
    while begun.elapsed() < length {
        let (mut values, mut slowest, mut failures) = ([0; 81], Duration::ZERO, 0);
        if below(2) == 0 {
            starts[below(starts.len())].givens().for_each(|(cell, digit)| values[cell.index()] = digit.get());
        }
        while failures < PLATEAU && begun.elapsed() < length {
            let mut changed = values;
            for _ in 0..=below(3) {
                changed[below(81)] = if below(2) == 0 { 0 } else { 1 + below(9) as u8 };
            }
            let Some(board) = Board::from_values(&layout, &changed).ok().filter(|_| changed != values) else {
                continue;
            };
            failures += 1;
            if time(solver, &board, 1) > slowest
                && let confirmed = time(solver, &board, 3)
                && confirmed > slowest
            {
                (values, slowest, failures) = (changed, confirmed, 0);
                if slowest > worst.0 {
                    worst = (time(solver, &board, 9), board);
                }
            }
        }
    }
    worst
}

/// How long after its deadline or a cancellation each strategy returns, from cold, at worst over several delays.
fn lateness(board: &Board) -> Vec<(Duration, String)> {
    let (registry, mut all) = (Registry::builtin(), Vec::new());
    let specs = registry.entries().iter().map(|entry| entry.name()).chain(["propagate:infer=alldiff,branch=min-any"]);
    for spec in specs {
        let mut latest = None;
        for delay in [0, 1, 3, 12, 30, 70, 150, 400, 900].map(Duration::from_millis) {
            let token = CancelToken::new();
            for (limits, cancel) in [(Limits::new().time(delay), false), (Limits::new().cancel(token.clone()), true)] {
                let mut solver = registry.build(spec).expect("a built-in strategy").with_limits(limits);
                let start = Instant::now();
                let (outcome, elapsed) = std::thread::scope(|scope| {
                    if cancel {
                        scope.spawn(|| (std::thread::sleep(delay), token.cancel()));
                    }
                    (solver.count(board, u64::MAX), start.elapsed())
                });
                if let Err(SolveError::Stopped(_)) = outcome {
                    latest = latest.max(Some(elapsed.saturating_sub(delay)));
                }
            }
        }
        all.extend(latest.map(|latest| (latest, spec.to_owned())));
    }
    all
}
