//! Canonical forms, the analysis of a board, and the verbs for sets of puzzles.

mod analysis;
mod canonical;
#[cfg(feature = "cli")]
mod check;
#[cfg(feature = "cli")]
mod convert;
#[cfg(feature = "cli")]
mod dedup;
#[cfg(all(feature = "cli", unix))]
mod manual;
#[cfg(feature = "cli")]
mod program;
#[cfg(feature = "cli")]
mod rules;
#[cfg(feature = "cli")]
mod solutions;

use std::path::PathBuf;

use ninefold::{Board, Layout, Solver, Symmetry};
use quickcheck::{Gen, QuickCheck, Testable};

/// The example of Wikipedia's Sudoku article, and its solution.
const PUZZLE: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SOLUTION: &str = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

/// A file of other people's data.
fn shared(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("NINEFOLD_SHARED").expect("NINEFOLD_SHARED names the folder")).join(name)
}

/// Runs a seeded property. `NINEFOLD_SEED` picks other cases, and `NINEFOLD_EFFORT` multiplies their number.
fn for_all(cases: u64, property: impl Testable) {
    let setting = |name, default| std::env::var(name).map_or(default, |text| text.parse().expect(name));
    let cases = cases * setting("NINEFOLD_EFFORT", 1);
    let source = Gen::from_size_and_seed(100, setting("NINEFOLD_SEED", 9));
    QuickCheck::new().rng(source).tests(cases).max_tests(cases).min_tests_passed(cases).quickcheck(property);
}

/// A number that looks random, from a seed and an index (SplitMix64).
fn mix(seed: u64, index: u64) -> u64 {
    let mixed = seed.wrapping_add(index.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}

/// A grid of `layout` that keeps about `percent` of its cells.
fn thinned_grid(layout: &Layout, seed: u64, percent: u64) -> Board {
    let grid = Solver::default().solve(&Board::empty(layout)).unwrap().unwrap();
    let grid = Symmetry::random(layout, seed, 0).apply_to_solution(&grid);
    let value =
        |(index, digit): (u64, &ninefold::Digit)| if mix(seed, index) % 100 < percent { digit.get() } else { 0 };
    Board::from_values(layout, &(0..).zip(grid.digits()).map(value).collect::<Vec<u8>>()).unwrap()
}
