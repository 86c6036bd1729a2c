//! The schedule, made to pause, divide and ask at every chance. Real boards reach it too seldom to test it well.

use std::collections::HashSet;
use std::ops::ControlFlow;

use super::members::{Account, Member, Share};
use super::*;
use crate::search::Probe;
use crate::strategies::Dlx;
use crate::strategies::sat::Oracle;
use crate::strategies::simd::LEVEL_NAMES;
use crate::{Count, Limits, Solution, SolveError, Solver, Stats, StopReason};

/// Each alone, with turns that answer at once and with turns that have to grow, and then several together.
const PORTFOLIOS: [(&[Member], Work); 10] = [
    (&[Member::Restart], 100_000),
    (&[Member::Matching], 100_000),
    (&[Member::Lanes], 1),
    (&[Member::Farkas, Member::Propagate], 1),
    (&[Member::Walk, Member::Matching], 1000),
    (&[Member::MinBox, Member::Dlx], 1000),
    (&[Member::Sat], 1_000_000),
    (&[Member::Sat], 1),
    (&[Member::Walk, Member::Sat, Member::Restart], 1),
    (&[], 0),
];

struct Impatient<E>(E, (&'static [Member], Work));

impl<E: Resumable> Strategy for Impatient<E> {
    fn search(&mut self, board: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
        let (members, first_turn) = self.1;
        let account = |&member| Account { member, share: Share::Steady(1e7), first_turn, spent: 0 };
        match self.0.begin(board, search, 0)? {
            Progress::Exhausted => Ok(()),
            Progress::Paused => {
                go_on(self.0.copy(), 1, members.iter().map(account).collect(), &mut Walk::new(), board, search)
            }
        }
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

fn counted_boards() -> impl Iterator<Item = (Board, u64)> {
    let rows =
        include_str!("../../../tests/data/counts.tsv").lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>());
    rows.filter(|row| row[3].len() <= 3 && row[2].len() <= 144 && !row[0].contains("killer"))
        .map(|row| (Board::parse(row[2], &row[1].parse().unwrap()).unwrap(), row[3].parse().unwrap()))
}

#[test]
fn escalating_at_every_chance_loses_and_repeats_nothing() {
    let (mut on_simd, mut on_propagate) = (0, 0);
    for (board, count) in counted_boards() {
        let expected = if count == 0 { HashSet::new() } else { solutions(Dlx::new(), &board).0 };
        // With no help, some boards without a solution take far too long.
        for portfolio in PORTFOLIOS.into_iter().filter(|(members, _)| count > 0 || !members.is_empty()) {
            let (found, stats) = solutions(Impatient(Propagate::new(), portfolio), &board);
            assert_eq!(found, expected, "{board}");
            on_propagate += stats.counter("escalations").unwrap_or(0);

            let levels =
                LEVEL_NAMES.into_iter().filter(|_| Simd::supports(board.layout())).filter_map(Simd::on_named_level);
            let runs: Vec<_> = levels.map(|simd| solutions(Impatient(simd, portfolio), &board)).collect();
            for (found, stats) in &runs {
                assert_eq!((found, stats), (&expected, &runs[0].1), "{board}");
                on_simd += stats.counter("escalations").unwrap_or(0);
            }
        }
    }
    assert!(on_simd > 100 && on_propagate > 100, "only {on_simd} and {on_propagate} escalations");
}

#[test]
fn escalating_with_rules_loses_and_repeats_nothing() {
    let mut turns = 0;
    let loose = [
        "2x2+cage:r1c1,r2c3=5+thermo:r3c1,r4c2",
        "2x2+anti-knight",
        "2x3+anti-knight+non-consecutive",
        "latin:5+x+sandwich:r1c1-r1c5=5+arrow:r3c1/r4c2,r5c2",
    ];
    // Only a slice that finds no solution earns a turn, so there are tight boards too.
    let killers = crate::generate::Corpus::named("killer").unwrap().boards();
    for board in loose.map(|text| Board::empty(&text.parse().unwrap())).into_iter().chain(killers) {
        let expected = solutions(Propagate::new(), &board).0;
        let takes_rules = |member: &Member| !matches!(member, Member::Walk | Member::Dlx);
        for portfolio in PORTFOLIOS.into_iter().filter(|(members, _)| members.iter().all(takes_rules)) {
            let (found, stats) = solutions(Impatient(SimdRules::default(), portfolio), &board);
            assert_eq!(found, expected, "{board}");
            let (found, more) = solutions(Impatient(Propagate::new(), portfolio), &board);
            assert_eq!(found, expected, "{board}");
            turns += stats.counter("escalations").unwrap_or(0).min(more.counter("escalations").unwrap_or(0));
        }
    }
    assert!(turns > 100, "only {turns} escalations");
}

#[test]
fn threads_change_no_answer_and_no_counter() {
    fn check<E: Resumable + Default>(board: &Board, portfolio: (&'static [Member], Work)) {
        let run = |threads| {
            let mut solver =
                Solver::new(Impatient(E::default(), portfolio)).with_limits(Limits::new().threads(threads));
            solver.set_checked(false);
            let counts = [u64::MAX, 7].map(|limit| (solver.count(board, limit), solver.stats().clone()));
            let two = (solver.uniqueness(board), solver.stats().clone());
            solver.set_limits(Limits::new().threads(threads).guesses(counts[0].1.guesses() / 2));
            (counts, two, solver.count(board, u64::MAX), solver.stats().clone())
        };
        assert_eq!(run(1), run(4), "{board}");
    }
    for (board, _) in counted_boards().filter(|(board, count)| *count > 0 && Simd::supports(board.layout())) {
        for portfolio in [PORTFOLIOS[8], PORTFOLIOS[9]] {
            check::<Simd>(&board, portfolio);
            check::<SimdRules>(&board, portfolio);
            check::<Propagate>(&board, portfolio);
        }
    }
}

#[test]
fn looking_ahead_changes_no_answer_and_no_counter() {
    let corpora = ["easy", "minimal", "multiple", "unsolvable"]
        .map(|name| crate::generate::Corpus::named(name).unwrap().boards());
    let boards = [corpora.concat(), vec![Board::empty(&Layout::classic())]].concat();
    for level in ["avx512", "avx2"].into_iter().filter_map(Simd::on_named_level) {
        let (mut plain, mut told, mut hints) = (Solver::new(level.clone()), Solver::new(level), 0);
        for (index, board) in boards.iter().enumerate() {
            told.look_ahead(|| {
                hints += 1;
                match index % 7 {
                    0 => Some([index as u8; 81]),
                    1 => boards[0].values()?.try_into().ok(),
                    _ => boards.get(index + 1)?.values()?.try_into().ok(),
                }
            });
            assert_eq!((told.uniqueness(board), told.stats()), (plain.uniqueness(board), plain.stats()), "{board}");
        }
        assert!(hints > 0);
    }
}

#[test]
fn clause_learning_stops_when_its_memory_is_full() {
    struct Asking(usize);

    impl Strategy for Asking {
        fn search(&mut self, board: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
            let mut oracle = Oracle::new(board, Default::default(), search)?.unwrap().holding_at_most(self.0);
            let answer = oracle.ask(None, u64::MAX, search, &mut |_| Ok(None))?;
            assert_eq!(oracle.is_full(), matches!(answer, Probe::Undecided));
            if oracle.is_full() { Err(search.give_up()) } else { Ok(()) }
        }
    }

    let jigsaw = include_str!("../../../tests/data/tails.tsv").lines().nth(1).unwrap().split('\t').next().unwrap();
    let board = Board::empty(&jigsaw.parse().unwrap());
    assert_eq!(Solver::new(Asking(usize::MAX)).solve(&board), Ok(None));
    assert_eq!(Solver::new(Asking(1000)).solve(&board), Err(SolveError::Stopped(StopReason::GaveUp)));
}
