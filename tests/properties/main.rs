//! Seeded properties over random layouts and boards. A failure is shrunk before it is shown.
//!
//! `NINEFOLD_SEED` picks other boards, and `NINEFOLD_EFFORT` multiplies their number.

mod boards;
mod model;
mod rules;
mod strategies;

use quickcheck::{Gen, QuickCheck, Testable};

fn check(boards: u64, property: impl Testable) {
    let setting = |name, default| std::env::var(name).map_or(default, |text| text.parse().expect(name));
    let boards = boards * setting("NINEFOLD_EFFORT", 1);
    let source = Gen::from_size_and_seed(100, setting("NINEFOLD_SEED", 9));
    QuickCheck::new().rng(source).tests(boards).max_tests(boards).min_tests_passed(boards).quickcheck(property);
}
