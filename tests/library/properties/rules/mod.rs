//! Rules beyond houses, against a direct reading of each one's definition.

mod clues;
mod definitions;
mod formulas;
mod manual;
#[cfg(feature = "formats")]
mod published;
mod random;

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use ninefold::{Board, Layout, Registry, RuleKind, Strategy};
use quickcheck::{Gen, TestResult, Testable};

use crate::properties::boards::below;
use crate::properties::strategies::{all_specs, solutions, solver};
use crate::support::for_all;
use random::Case;

fn takes_rules(spec: &str) -> bool {
    Registry::builtin().strategy(spec).unwrap().takes_rules()
}

/// One spec for each strategy that takes rules.
fn names() -> Vec<String> {
    let registry = Registry::builtin();
    let complete = registry.entries().iter().filter(|entry| !entry.is_incomplete());
    complete.map(|entry| entry.name().to_owned()).filter(|name| takes_rules(name)).collect()
}

/// Holds the model and the strategies to the definitions. It gives how many of the board's grids obey them.
fn assert_as_defined(case: &Case, specs: &[String]) -> usize {
    let (text, expected) =
        (case.layout_text(), HashSet::<_>::from_iter(case.grids.iter().filter(|grid| case.obeys(grid)).cloned()));
    let layout = match text.parse::<Layout>() {
        Ok(layout) => layout,
        Err(error) => {
            assert!(error.to_string().contains("cannot be obeyed") && expected.is_empty(), "{text}: {error}");
            return 0;
        }
    };
    assert_eq!(layout.to_string().parse::<Layout>().as_ref(), Ok(&layout), "{text}");
    for grid in &case.grids {
        let board = Board::from_values(&layout, &Vec::from_iter(grid.iter().map(|&value| value as u8)));
        assert_eq!(board.is_ok(), expected.contains(grid), "{text}: {grid:?} gives {board:?}");
    }
    let Ok(board) = Board::from_candidates(&layout, &case.candidates) else {
        assert!(expected.is_empty(), "{text}: the givens are refused");
        return 0;
    };
    let line = board.to_string_with_layout();
    assert_eq!(line.parse::<Board>().unwrap(), board);
    for spec in specs {
        let found = solutions(&mut solver(spec), &board).unwrap_or_else(|| panic!("{spec} refuses {line}"));
        let values = found.iter().map(|solution| solution.digits().iter().map(|digit| digit.get().into()).collect());
        assert!(
            found.len() == expected.len() && HashSet::from_iter(values) == expected,
            "{spec} finds {}, not {}: {line}",
            found.len(),
            expected.len()
        );
    }
    expected.len()
}

/// Boards with so many rules, of which the first is of one kind if that is given.
struct AsDefined {
    first: Option<RuleKind>,
    most_rules: usize,
    specs: Vec<String>,
    /// The boards on which the rules kept some grids and dropped others.
    telling: Arc<AtomicUsize>,
}

impl Testable for AsDefined {
    fn result(&self, source: &mut Gen) -> TestResult {
        let count = 1 + below(source, self.most_rules);
        let any = std::iter::repeat_with(|| *source.choose(RuleKind::ALL).unwrap());
        let kinds = Vec::from_iter(self.first.into_iter().chain(any).take(count));
        let case = Case::new(source, &kinds);
        let kept = assert_as_defined(&case, &self.specs);
        self.telling.fetch_add(usize::from(0 < kept && kept < case.grids.len()), Ordering::Relaxed);
        TestResult::passed()
    }
}

/// Gives how many of the boards were telling.
fn check_boards(boards: u64, first: Option<RuleKind>, most_rules: usize, specs: Vec<String>) -> usize {
    let telling = Arc::default();
    for_all(boards, AsDefined { first, most_rules, specs, telling: Arc::clone(&telling) });
    telling.load(Ordering::Relaxed)
}

#[test]
fn the_strategies_that_must_take_rules_do() {
    assert!(
        ["auto", "naive", "min-box", "propagate", "sat"].iter().all(|name| names().iter().any(|found| found == name))
    );
}

#[test]
fn each_rule_means_what_its_definition_says() {
    for &kind in RuleKind::ALL {
        assert!(check_boards(20, Some(kind), 1, names()) > 0, "no board put {kind} to the test");
    }
}

#[test]
fn mixes_of_rules_mean_what_their_definitions_say() {
    assert!(check_boards(200, None, 6, names()) >= 50);
}

#[test]
fn a_choice_between_any_rules_means_what_their_definitions_say() {
    assert!(check_boards(150, Some(RuleKind::Either), 1, names()) >= 50);
}

#[test]
fn every_option_of_every_strategy_agrees_on_mixes_of_rules() {
    assert!(check_boards(30, None, 4, all_specs(true).into_iter().filter(|spec| takes_rules(spec)).collect()) >= 5);
}

#[test]
fn a_closed_line_has_no_ends() {
    let count =
        |rules: &str| solver("naive").count(&Board::empty(&format!("2x2+{rules}").parse().unwrap()), u64::MAX).unwrap();
    for (closed, open) in [
        ("renban:r1c1,r2c3,r3c2,r1c1", "renban:r1c1,r2c3,r3c2"),
        ("region-sum:r1c2,r1c3,r2c3,r2c2,r1c2", "region-sum:r1c2,r2c2/r1c3,r2c3"),
        ("modular:r1c1,r2c3,r3c2,r1c1", "modular:r1c1,r2c3,r3c2"),
        (
            "entropic:r1c1,r2c3,r3c2,r4c4,r1c3,r2c1,r1c1",
            "entropic:r1c1,r2c3,r3c2,r4c4,r1c3,r2c1+entropic:r1c3,r2c1,r1c1,r2c3",
        ),
    ] {
        assert_eq!(count(closed), count(open), "{closed}");
    }
}
