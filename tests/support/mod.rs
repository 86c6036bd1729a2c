//! What the test programs share: puzzles, solvers, seeded properties, and a folder to run the program in.

// Each test program uses only a part of this.
#![allow(dead_code, unused_imports)]

#[cfg(feature = "cli")]
mod desk;

use std::path::{Path, PathBuf};

use ninefold::{Board, Digit, Layout, Limits, Registry, Solver, Symmetry};
use quickcheck::{Gen, QuickCheck, Testable};

#[cfg(feature = "cli")]
pub use desk::{Desk, PROGRAM, Run, run};

/// The example of Wikipedia's Sudoku article, and its solution.
pub const PUZZLE: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
pub const SOLUTION: &str = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
/// Arto Inkala's puzzle of 2012.
pub const OTHER: &str = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
/// Arto Inkala's "AI Escargot".
pub const ESCARGOT: &str = "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";
pub const UNSOLVABLE: &str = "12345678.........9...............................................................";
/// A 4x4 puzzle, and its only solution.
pub const SMALL: &str = ".4.3.....3..2...";
pub const SMALL_SOLUTION: &str = "1423324143122134";

pub fn board(text: &str) -> Board {
    text.parse().unwrap()
}

pub fn disguised(puzzle: &str, seed: u64) -> Board {
    let board = board(puzzle);
    Symmetry::random(board.layout(), seed, 0).apply(&board)
}

/// A 16x16 with one blank in each row, in these symbols.
pub fn sixteen(symbols: &str) -> String {
    let symbol = |row: usize, column: usize| char::from(symbols.as_bytes()[(row * 4 + row / 4 + column) % 16]);
    (0..256).map(|cell| if cell % 17 == 0 { '.' } else { symbol(cell / 16, cell % 16) }).collect()
}

/// A grid of `layout` that keeps about `percent` of its cells.
pub fn thinned_grid(layout: &Layout, seed: u64, percent: u64) -> Board {
    let grid = Solver::default().solve(&Board::empty(layout)).unwrap().unwrap();
    let grid = Symmetry::random(layout, seed, 0).apply_to_solution(&grid);
    let value = |(index, digit): (u64, &Digit)| if mix(seed, index) % 100 < percent { digit.get() } else { 0 };
    Board::from_values(layout, &(0..).zip(grid.digits()).map(value).collect::<Vec<u8>>()).unwrap()
}

/// Grant McLean's puzzles from Sudoku Exchange, which are in the public domain, with Sudoku Explainer's ER, EP and ED.
pub fn rated_puzzles() -> impl Iterator<Item = (Board, [&'static str; 3])> {
    include_str!("../data/public-domain.tsv").lines().skip(1).map(|line| {
        let fields: Vec<&str> = line.split('\t').collect();
        (board(fields[0]), [fields[1], fields[2], fields[3]])
    })
}

/// The first of those with this rating.
pub fn rated(rating: &str) -> Board {
    rated_puzzles().find(|(_, ratings)| ratings[0] == rating).unwrap().0
}

pub fn solver(spec: &str) -> Solver {
    Registry::builtin().build(spec).unwrap()
}

pub fn limited(spec: &str, guesses: u64) -> Solver {
    solver(spec).with_limits(Limits::new().guesses(guesses))
}

/// A file of other people's data, which is not ours to ship.
pub fn shared(name: &str) -> PathBuf {
    Path::new(&std::env::var_os("NINEFOLD_SHARED").expect("NINEFOLD_SHARED names the folder")).join(name)
}

/// Runs a seeded property. `NINEFOLD_SEED` picks other cases, and `NINEFOLD_EFFORT` multiplies their number.
pub fn for_all(cases: u64, property: impl Testable) {
    let setting = |name, default| std::env::var(name).map_or(default, |text| text.parse().expect(name));
    let cases = cases * setting("NINEFOLD_EFFORT", 1);
    let source = Gen::from_size_and_seed(100, setting("NINEFOLD_SEED", 9));
    QuickCheck::new().rng(source).tests(cases).max_tests(cases).min_tests_passed(cases).quickcheck(property);
}

/// A number that looks random, from a seed and an index (SplitMix64).
pub fn mix(seed: u64, index: u64) -> u64 {
    let mixed = seed.wrapping_add(index.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}
