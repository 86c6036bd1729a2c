//! Killers, and boards on layouts that have rules.

use std::time::Duration;

use ninefold::generate::{ClueSymmetry, Corpus, Difficulty, GenerateError, GeneratorBuilder, Kind};
use ninefold::human::Rating;
use ninefold::{Board, Registry, Rule, RuleKind, Solver};

use super::targets::on;

const RULES: &str = "2x3+thermo:r1c1,r2c2,r3c3+anti-king+cage:r5c5,r5c6,r6c6=9";
/// Its rules leave one solution.
const SETTLED: &str = "2x2+thermo:r1c1-r1c4+thermo:r2c3,r2c4,r2c1,r2c2+thermo:r3c2,r3c1,r3c4,r3c3";

fn board(settings: GeneratorBuilder, index: u64) -> Board {
    settings.build().unwrap().board(index).unwrap()
}

fn solutions(board: &Board) -> u64 {
    Solver::default().count(board, 2).unwrap().found()
}

fn is_connected(cage: &Rule) -> bool {
    let mut reached = Vec::from_iter(cage.cells().take(1));
    let touches = |a: (usize, usize), b: (usize, usize)| a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1;
    while let Some(next) =
        cage.cells().find(|&cell| !reached.contains(&cell) && reached.iter().any(|&old| touches(old, cell)))
    {
        reached.push(next);
    }
    reached.len() == cage.cells().count()
}

#[test]
fn a_killer_is_unique_and_its_connected_cages_cover_the_grid() {
    let layouts = ["3x3", "2x3", "2x2", "latin:1", "latin:2", "latin:5", "2x4+x", "2x3+anti-king", "2x5"];
    for (layout, index) in layouts.into_iter().flat_map(|layout| [(layout, 0), (layout, 1)]) {
        let killer = board(on(layout).kind(Kind::Killer), index);
        let cages = Vec::from_iter(killer.layout().rules().iter().filter(|rule| rule.kind() == RuleKind::Cage));
        let mut covered = Vec::from_iter(cages.iter().flat_map(|cage| cage.cells()));
        covered.sort_unstable();
        assert_eq!(covered, Vec::from_iter(killer.layout().cells().iter().map(|cell| (cell.row(), cell.column()))));
        assert!(cages.iter().all(|cage| is_connected(cage)) && killer.layout().to_string().starts_with(layout));
        assert_eq!((killer.givens().count(), solutions(&killer)), (0, 1), "{:?}", killer.layout());
        assert!(!(4..=9).contains(&killer.layout().side()) || cages.iter().all(|cage| cage.cells().count() > 1));
    }
    let killer = board(on("3x3").kind(Kind::Killer).clues(6).symmetry(ClueSymmetry::Rotate180), 0);
    let givens = Vec::from_iter(killer.givens().map(|(cell, _)| cell.index()));
    assert!(givens.len() == 6 && givens.iter().all(|cell| givens.contains(&(80 - cell))) && solutions(&killer) == 1);
}

#[test]
fn the_built_in_killers_are_unique() {
    let killers = Corpus::named("killer").unwrap().boards();
    assert!(killers.len() == 30 && killers.iter().all(|killer| killer.givens().count() == 0 && solutions(killer) == 1));
}

#[test]
fn each_kind_is_what_it_says_under_the_rules() {
    for index in 0..3 {
        let count = |kind| solutions(&board(on(RULES).kind(kind), index));
        assert_eq!([Kind::Unique, Kind::Full, Kind::Multiple, Kind::Unsolvable].map(count), [1, 1, 2, 0]);
        assert!(solutions(&board(on(RULES).kind(Kind::Blanked).clues(9), index)) > 0);

        let puzzle = board(on(RULES), index);
        assert_eq!(puzzle.layout().to_string(), RULES);
        assert_eq!(Solver::default().analyse(&puzzle).unwrap().removable_givens(), Some(&[][..]));
    }
    // A 6x6 without rules needs eight.
    let sparse = board(on(RULES).clues(3), 0);
    assert_eq!((sparse.givens().count(), solutions(&sparse)), (3, 1));
    assert_eq!(board(on(SETTLED), 0).givens().count(), 0);
    assert_eq!(solutions(&board(on(SETTLED).kind(Kind::Unsolvable), 0)), 0);
}

#[test]
fn what_cannot_be_made_is_refused() {
    let rating = Rating::from_tenths(12);
    for settings in [
        on(RULES).difficulty(Difficulty::Singles),
        on(RULES).rating(rating..=rating),
        on(RULES).kind(Kind::Killer),
        on("3x3").kind(Kind::Killer).difficulty(Difficulty::Hard),
        on("3x3").kind(Kind::Killer).symmetry(ClueSymmetry::Mirror),
        on("3x3").difficulty(Difficulty::Ungraded),
    ] {
        assert!(matches!(settings.clone().build(), Err(GenerateError::Impossible { .. })), "{settings:?}");
    }
    let outcome = |settings: GeneratorBuilder| settings.build().unwrap().board(0);
    assert!(matches!(outcome(on(SETTLED).kind(Kind::Multiple)), Err(GenerateError::Impossible { .. })));
    for kind in [Kind::Unique, Kind::Full, Kind::Multiple, Kind::Killer] {
        for layout in ["2x2+anti-king", "3x3+thermo:r1c1-r1c9+thermo:r2c1-r2c9"] {
            assert_eq!(outcome(on(layout).kind(kind)), Err(GenerateError::UnsolvableLayout), "{layout}");
        }
    }
    let hurried = on("8x8").kind(Kind::Killer).timeout(Duration::from_millis(20));
    assert!(matches!(outcome(hurried), Err(GenerateError::TimedOut { .. })));
}

/// Version 1, pinned as in `frozen.rs`.
#[test]
fn a_seed_gives_the_same_whatever_the_solver() {
    let all = [
        on("3x3").kind(Kind::Killer),
        on("2x2").kind(Kind::Killer),
        on("2x3+anti-king").kind(Kind::Killer).clues(2),
        on("2x5").kind(Kind::Killer),
        on(RULES),
        on(RULES).clues(3),
        on(RULES).kind(Kind::Multiple),
        on(RULES).kind(Kind::Unsolvable),
    ];
    for spec in ["auto", "propagate:order=random,seed=5", "sat"] {
        let line = |settings: &GeneratorBuilder| {
            let solver = Registry::builtin().build(spec).unwrap();
            let board = settings.clone().build().unwrap().with_solver(solver).board(3).unwrap();
            format!("{} {}\n", board.to_string_without_layout(), board.layout())
        };
        assert_eq!(String::from_iter(all.iter().map(line)), include_str!("version-1-rules.txt"), "{spec}");
    }
}
