//! The safety net, made to catch at every dead end. Real boards reach it too seldom to test it well.

use std::collections::HashSet;
use std::ops::ControlFlow;

use super::budgets::{Member, Turn, When};
use super::*;
use crate::search::Probe;
use crate::strategies::Dlx;
use crate::strategies::sat::Oracle;
use crate::strategies::simd::LEVEL_NAMES;
use crate::{Count, Solution, SolveError, Solver, Stats, StopReason};

/// Each member alone, and all of them with so little that the doubling has its turn.
const TURNS: [&[Turn]; 7] = [
    &[always(Member::Restart, 1000)],
    &[always(Member::Matching, 1000)],
    &[always(Member::Farkas, 32), always(Member::Matching, 1)],
    &[always(Member::Walk, 8), always(Member::Matching, 1)],
    &[always(Member::MinBox, 2), always(Member::Dlx, 1000)],
    &[always(Member::Sat, 1000)],
    &[always(Member::Walk, 1), always(Member::Narrowing, 0), always(Member::Sat, 1), always(Member::Restart, 1)],
];

const fn always(member: Member, budget: u64) -> Turn {
    Turn { member, budget, rounds: 0..u32::MAX, when: When::Always }
}

struct Impatient<E>(E, &'static [Turn]);

impl<E: Resumable> Strategy for Impatient<E> {
    fn search(&mut self, board: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
        run(&mut self.0, &mut Walk::new(), board, search, &Budgets { cutoff: 0, turns: self.1 })
    }

    fn takes_rules(&self) -> bool {
        true
    }
}

fn solutions(strategy: impl Strategy, board: &Board) -> (HashSet<Solution>, Stats) {
    let (mut solver, mut found) = (Solver::new(strategy), HashSet::new());
    let count = solver.for_each(board, |solution| {
        assert!(found.insert(solution.clone()), "{solution} came twice");
        ControlFlow::Continue(())
    });
    assert_eq!(count, Ok(Count::Exact(found.len() as u64)));
    (found, solver.stats().clone())
}

#[test]
fn escalating_at_every_chance_loses_and_repeats_nothing() {
    let rows =
        include_str!("../../../tests/data/counts.tsv").lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>());
    let (mut on_simd, mut on_propagate) = (0, 0);
    for row in rows.filter(|row| row[3].len() <= 3 && row[2].len() <= 144 && !row[0].contains("killer")) {
        let board = Board::parse(row[2], &row[1].parse().unwrap()).unwrap();
        let expected = if row[3] == "0" { HashSet::new() } else { solutions(Dlx::new(), &board).0 };
        for turns in TURNS {
            let (found, stats) = solutions(Impatient(Propagate::new(), turns), &board);
            assert_eq!(found, expected, "{}", row[0]);
            on_propagate += stats.counter("escalations").unwrap_or(0);

            let levels =
                LEVEL_NAMES.into_iter().filter(|_| Simd::supports(board.layout())).filter_map(Simd::on_named_level);
            let runs: Vec<_> = levels.map(|simd| solutions(Impatient(simd, turns), &board)).collect();
            for (found, stats) in &runs {
                assert_eq!((found, stats), (&expected, &runs[0].1), "{}", row[0]);
                on_simd += stats.counter("escalations").unwrap_or(0);
            }
        }
    }
    assert!(on_simd > 100 && on_propagate > 100, "only {on_simd} and {on_propagate} escalations");
}

#[test]
fn escalating_with_rules_loses_and_repeats_nothing() {
    for text in [
        "2x2+cage:r1c1,r2c3=5+thermo:r3c1,r4c2",
        "2x3+anti-knight+non-consecutive",
        "latin:5+x+sandwich:r1c1-r1c5=5+arrow:r3c1/r4c2,r5c2",
    ] {
        let board = Board::empty(&text.parse().unwrap());
        let expected = solutions(Propagate::new(), &board).0;
        // The walk is no member here, and those that refuse rules must be passed over.
        for turns in TURNS.into_iter().filter(|turns| turns[0].member != Member::Walk) {
            let (found, stats) = solutions(Impatient(SimdRules::default(), turns), &board);
            assert_eq!(found, expected, "{text}");
            assert!(stats.counter("escalations") > Some(0), "{text}");
            assert_eq!(solutions(Impatient(Propagate::new(), turns), &board).0, expected, "{text}");
        }
    }
}

#[test]
fn clause_learning_stops_when_its_memory_is_full() {
    struct Asking(usize);

    impl Strategy for Asking {
        fn search(&mut self, board: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
            let mut oracle = Oracle::new(board, Default::default(), search)?.unwrap().holding_at_most(self.0);
            let answer = oracle.ask(board, u64::MAX, search)?;
            assert_eq!(oracle.is_full(), matches!(answer, Probe::Undecided));
            if oracle.is_full() { Err(search.give_up()) } else { Ok(()) }
        }
    }

    let jigsaw = include_str!("../../../tests/data/tails.tsv").lines().nth(1).unwrap().split('\t').next().unwrap();
    let board = Board::empty(&jigsaw.parse().unwrap());
    assert_eq!(Solver::new(Asking(usize::MAX)).solve(&board), Ok(None));
    assert_eq!(Solver::new(Asking(1000)).solve(&board), Err(SolveError::Stopped(StopReason::GaveUp)));
}
