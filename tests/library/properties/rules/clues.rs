//! The clues that can go and those that clash, against counting the solutions of each smaller puzzle.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use ninefold::analysis::{Clues, Findings};
use ninefold::{Board, Layout, Limits, RuleKind, Solver};
use quickcheck::{Gen, TestResult, Testable};

use super::random::Case;
use crate::properties::boards::below;
use crate::properties::strategies::solver;
use crate::support::{board, for_all};

fn all_clues(board: &Board) -> Clues {
    let mut clues = Clues::default();
    (clues.givens, clues.rules) =
        (board.givens().map(|given| given.0).collect(), (0..board.layout().rules().len()).collect());
    clues
}

/// Up to 2, of the board with only these clues.
fn count(board: &Board, clues: &Clues) -> u64 {
    let layout = board
        .layout()
        .without_rules()
        .with_rules(clues.rules.iter().map(|&place| board.layout().rules()[place].clone()))
        .unwrap();
    let open = |&cell| {
        if board.given(cell).is_some() && !clues.givens.contains(&cell) {
            layout.digits()
        } else {
            board.candidates(cell)
        }
    };
    let smaller = Board::from_candidates(&layout, &Vec::from_iter(layout.cells().iter().map(open)));
    smaller.map_or(0, |smaller| solver("propagate").count(&smaller, 2).unwrap().found())
}

/// The clues less each one of them in turn.
fn less_one(clues: &Clues) -> impl Iterator<Item = Clues> {
    (0..clues.givens.len() + clues.rules.len()).map(|place| {
        let mut fewer = clues.clone();
        match place.checked_sub(clues.givens.len()) {
            None => _ = fewer.givens.remove(place),
            Some(place) => _ = fewer.rules.remove(place),
        }
        fewer
    })
}

fn is_part_of(part: &Clues, whole: &Clues) -> bool {
    part.givens.iter().all(|given| whole.givens.contains(given))
        && part.rules.iter().all(|rule| whole.rules.contains(rule))
}

fn assert_certain(board: &Board, partial: &Findings, whole: &Findings) {
    assert!(partial.stopped().is_some() || partial == whole, "{board}");
    for &cell in board.layout().cells() {
        let (least, most) = (partial.digits(cell), partial.digits(cell) | partial.undecided_digits(cell));
        assert!((least - whole.digits(cell)).is_empty() && (whole.digits(cell) - most).is_empty(), "{cell} of {board}");
    }
    assert!(partial.removable().is_none_or(|some| is_part_of(some, whole.removable().unwrap())), "{board}");
    assert!(partial.clash().is_none_or(|clash| count(board, clash) == 0), "{board}");
}

/// It counts the clashes, and the puzzles with a rule that can go.
struct Checked(Arc<[AtomicUsize; 2]>);

impl Testable for Checked {
    fn result(&self, source: &mut Gen) -> TestResult {
        // What these mean depends on the other rules.
        let stands_alone = |kind: &RuleKind| !kind.name().starts_with("no") && !kind.name().ends_with("imum");
        let kinds = Vec::from_iter((0..6).map(|_| *source.choose(RuleKind::ALL).unwrap()).filter(stands_alone));
        let case = Case::new(source, &kinds);
        let board = case
            .layout_text()
            .parse()
            .ok()
            .and_then(|layout: Layout| Board::from_candidates(&layout, &case.candidates).ok());
        let Some(board) = board else { return self.result(source) };
        let (findings, all) = (Solver::default().findings(&board), all_clues(&board));
        assert_eq!(
            (findings.clash().is_some(), findings.removable().is_some()),
            (count(&board, &all) == 0, count(&board, &all) == 1)
        );
        if let Some(clash) = findings.clash() {
            assert!(
                count(&board, clash) == 0 && less_one(clash).all(|fewer| count(&board, &fewer) > 0),
                "{clash:?} of {board}"
            );
            self.0[0].fetch_add(1, Ordering::Relaxed);
        } else if let Some(removable) = findings.removable() {
            assert!(
                less_one(&all).all(|fewer| (count(&board, &fewer) == 1) != is_part_of(removable, &fewer)),
                "{board}"
            );
            self.0[1].fetch_add(usize::from(!removable.rules.is_empty()), Ordering::Relaxed);
        }
        let limits = Limits::new().guesses(below(source, 60) as u64);
        assert_certain(&board, &Solver::default().with_limits(limits).findings(&board), &findings);
        TestResult::passed()
    }
}

#[test]
fn a_clash_is_minimal_and_a_removable_clue_can_go() {
    let seen = Arc::default();
    for_all(200, Checked(Arc::clone(&seen)));
    assert!(seen.iter().all(|count| count.load(Ordering::Relaxed) >= 10), "{seen:?}");
}

#[test]
fn a_dot_that_exempts_its_edge_is_neither_spare_nor_forgotten() {
    // Without the dot, the two givens alone would break the negative rule.
    let rules = "non-consecutive+difference:r1c1,r1c2+digit:r3c3=1+digit:r3c5=1";
    let findings = Solver::default().findings(&board(&format!("{:.<81}@3x3+{rules}", 12)));
    assert_eq!(findings.clash().map(|clash| (clash.givens.len(), &clash.rules[..])), Some((0, &[2, 3][..])));
    let dots = "ratio:r1c1,r1c2=4+ratio:r2c3,r2c4=4+ratio:r2c3,r3c3=4+odd:r1c1";
    let findings = Solver::default().findings(&board(&format!("1423324143122134@2x2+no-other-ratios+{dots}")));
    assert_eq!(findings.removable().unwrap().rules, [0, 4]);
}
