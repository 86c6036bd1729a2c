//! Hunts on variants, pencilmarks and 16x16 boards for those that cost `auto` far more than another strategy.

use std::time::{Duration, Instant};

use ninefold::{Board, DigitSet, Layout, Limits, Registry, Solver};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// Each layout, and whether to change pencilmarks and not givens.
const GROUNDS: [(&str, bool); 8] = [
    ("3x3", true),
    ("3x3+x", false),
    ("3x3+windoku", false),
    ("jigsaw:AAACCCCCCAAABBBBBCAADBEBBCCDADBEEFFFDDDEEEFFFDDGEHEFIFGDGEHIIIFGGGHHHHIIGGGHHHIII", false),
    ("latin:12", false),
    ("3x4", false),
    ("4x4", false),
    ("4x4+x", false),
];
const RIVALS: [&str; 7] = ["naive", "min-box", "dlx", "propagate", "propagate:infer=alldiff", "sat", "simd"];
/// A climb starts again after this many changes in a row that add no guess.
const PLATEAU: u32 = 600;
const TIMEOUT: Duration = Duration::from_secs(1);

/// Gives the longest time of `auto`.
pub fn hunt(seed: u64, length: Duration) -> Duration {
    let mut worst = Duration::ZERO;
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let solver = |spec| Registry::builtin().build(spec).expect("a built-in").with_limits(Limits::new().time(TIMEOUT));
    for (spec, has_pencilmarks) in GROUNDS {
        let (layout, begun) = (spec.parse().expect("a valid layout"), Instant::now());
        let has_time = || begun.elapsed() < length / GROUNDS.len() as u32;
        let mut summits = Vec::new();
        while has_time() {
            summits.push(climb(&mut solver("auto"), &layout, has_pencilmarks, &mut rng, has_time));
        }
        let Some((guesses, board)) = summits.into_iter().max_by_key(|&(guesses, _)| guesses) else { continue };
        let time = |spec| {
            let (mut solver, start) = (solver(spec), Instant::now());
            solver.count(&board, 2).ok().map(|_| (start.elapsed(), spec))
        };
        let (own, best) = (time("auto").map(|(time, _)| time), RIVALS.into_iter().filter_map(time).min());
        eprintln!("{guesses} guesses in {own:.2?}, where the best other is {best:.2?}\n  {board}");
        worst = worst.max(own.unwrap_or(TIMEOUT));
    }
    worst
}

/// Changes a few cells at a time from the empty board, and keeps what takes no fewer guesses.
fn climb(
    auto: &mut Solver,
    layout: &Layout,
    has_pencilmarks: bool,
    rng: &mut impl Rng,
    has_time: impl Fn() -> bool,
) -> (u64, Board) {
    let (all, side) = (layout.digits(), layout.side() as u64);
    let (mut cells, mut summit, mut failures) = (vec![all; layout.cells().len()], (0, Board::empty(layout)), 0);
    while failures < PLATEAU && has_time() {
        let mut changed = cells.clone();
        for _ in 0..=rng.next_u64() % side {
            let cell = &mut changed[(rng.next_u64() % (side * side)) as usize];
            *cell = match rng.next_u64() % 3 {
                _ if has_pencilmarks => all & DigitSet::from_bits(rng.next_u64() | rng.next_u64()),
                0 => DigitSet::from_bits(1 << (rng.next_u64() % side)),
                _ => all,
            };
        }
        let values: Vec<u8> = changed.iter().map(|digits| digits.single().map_or(0, |digit| digit.get())).collect();
        let board = if has_pencilmarks {
            Board::from_candidates(layout, &changed)
        } else {
            Board::from_values(layout, &values)
        };
        let Ok(board) = board else { continue };
        _ = auto.count(&board, 2);
        let guesses = auto.stats().guesses();
        failures = if guesses > summit.0 { 0 } else { failures + 1 };
        // While it is easy, any change is as good as another, which lets the board fill up.
        if guesses >= summit.0 || summit.0 < 2 * side * side {
            (cells, summit) = (changed, (guesses, board));
        }
    }
    summit
}
