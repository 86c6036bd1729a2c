//! Studies of strategies that misbehave, which the stock program has none of.

use std::fs;
use std::time::Duration;

use ninefold::strategies::{Dlx, MinBox};
use ninefold::study::{Puzzles, Standing, Study, Task};
use ninefold::{Board, Digit, Halt, Layout, Registry, Search, Solver, Strategy, StrategyEntry, Unsupported};
use serde_json::Value;

use super::study_of;

type Behaviour = fn(&Board, &mut Search<'_>) -> Result<(), Halt>;

struct Scripted(Behaviour);

impl Strategy for Scripted {
    fn search(&mut self, board: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
        self.0(board, search)
    }
}

/// Runs a strategy on 10 puzzles beside two honest ones, which must come out unharmed.
fn standing_of(behaviour: Behaviour, task: Task, corpus: &str) -> Standing {
    let registry = Registry::builtin().with(StrategyEntry::new("test/odd", "", move || Scripted(behaviour))).unwrap();
    let study = study_of(&registry, &["test/odd", "dlx", "min-box"], corpus).task(task);
    let results = if task == Task::Count { study.limit(50) } else { study }.run().unwrap();
    let [odd, honest @ ..] =
        ["test/odd", "dlx", "min-box"].map(|name| results.rankings()[0].standing(name).unwrap().clone());
    assert!(honest.iter().all(|honest| honest.counts().solved == 10 && !honest.is_disqualified()));
    odd
}

#[test]
fn a_panic_is_a_crash_of_that_trial_alone() {
    let odd = standing_of(
        |board, search| {
            assert!(board.given(board.layout().cells()[0]).is_none(), "a corner clue");
            let mut dlx = Dlx::new();
            dlx.prepare(board.layout()).unwrap();
            dlx.search(board, search)
        },
        Task::Unique,
        "easy",
    );
    assert!(odd.counts().crashed > 0 && odd.counts().solved > 0 && odd.counts().crashed + odd.counts().solved == 10);
    assert!(matches!(&Vec::from_iter(odd.failures())[..], [why] if why.ends_with("it panicked: a corner clue")));
    assert!(!odd.is_disqualified());
}

#[test]
fn a_wrong_grid_disqualifies() {
    let odd = standing_of(|_, search| search.solution(|cells| cells.fill(Digit::MIN)), Task::First, "easy");
    assert_eq!((odd.counts().wrong, odd.verdict().as_str()), (10, "disqualified"));
}

#[test]
fn missing_solutions_disqualifies() {
    for task in [Task::First, Task::Unique, Task::Count] {
        let odd = standing_of(|_, _| Ok(()), task, "multiple");
        assert_eq!(odd.counts().wrong, 10);
        let why = odd.failures().next().unwrap();
        assert!(why.contains("it found 0 solutions, and dlx"), "{why}");
    }
}

#[test]
fn one_solution_given_twice_disqualifies() {
    let odd = standing_of(
        |board, search| {
            let solution = Solver::default().solve(board).unwrap().unwrap();
            (0..2).try_for_each(|_| search.solution(|cells| cells.copy_from_slice(solution.digits())))
        },
        Task::Unique,
        "easy",
    );
    assert_eq!(odd.counts().wrong, 10);
}

#[test]
fn a_refusal_is_listed_apart() {
    let odd = standing_of(|_, search| Err(search.unsupported("not today")), Task::Unique, "easy");
    assert_eq!((odd.counts().unsupported, odd.par2(), odd.verdict().as_str()), (10, None, "unsupported"));
}

/// Solves a board under an even seed, and gives up under an odd one.
fn gamble(board: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
    if search.seed() % 2 == 1 {
        return Err(search.give_up());
    }
    let solution = Solver::default().solve(board).unwrap().unwrap();
    search.solution(|cells| cells.copy_from_slice(solution.digits()))?;
    Err(search.give_up())
}

#[test]
fn a_random_strategy_gets_each_seed_and_giving_up_is_no_answer() {
    let entry = StrategyEntry::new("test/gambler", "", || Scripted(gamble)).random().incomplete();
    let registry = Registry::builtin().with(entry).unwrap();
    // Having found one solution and given up, it has not shown that it is the only one.
    for (task, solved) in [(Task::First, 20), (Task::Unique, 0)] {
        let results = study_of(&registry, &["test/gambler", "dlx"], "multiple").task(task).seeds(4).run().unwrap();
        let [gambler, dlx] = ["test/gambler", "dlx"].map(|name| results.rankings()[0].standing(name).unwrap());
        assert_eq!(
            (gambler.counts().solved, gambler.counts().gave_up, gambler.counts().total()),
            (solved, 40 - solved, 40)
        );
        assert_eq!((dlx.counts().total(), results.has_wrong_answers()), (10, false));
        assert_ne!(gambler.rank(), Some(1));
        assert_eq!(gambler.par2().unwrap().as_secs_f64().round(), 120.0 * (40 - solved) as f64 / 40.0);
    }
}

/// Takes long over each layout, but only the first time that it meets it.
#[derive(Default)]
struct SlowToLearn(Vec<Layout>, MinBox);

const LESSON: Duration = Duration::from_millis(25);

impl Strategy for SlowToLearn {
    fn prepare(&mut self, layout: &Layout) -> Result<(), Unsupported> {
        if !self.0.contains(layout) {
            self.0.push(layout.clone());
            std::thread::sleep(LESSON);
        }
        self.1.prepare(layout)
    }

    fn takes_rules(&self) -> bool {
        true
    }

    fn search(&mut self, board: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
        self.1.search(board, search)
    }
}

#[test]
fn every_trial_pays_for_a_layout_of_its_own() {
    let registry = Registry::builtin().with(StrategyEntry::new("test/slow", "", SlowToLearn::default)).unwrap();
    // The shuffles of the last two have the layout of the original.
    let layouts = ["2x2+cage:r1c1,r1c2=5", "2x2+anti-knight", "jigsaw:AAABCABBCCDBCDDD"];
    let boards = Puzzles::boards("own", layouts.map(|layout| Board::empty(&layout.parse().unwrap())));
    let dir = tempfile::tempdir().unwrap();
    let study = Study::new(&registry).strategies(["test/slow"]).corpus(boards).repeats(2).shuffles(2);
    study.timeout(Duration::from_secs(60)).folder(dir.path()).run().unwrap();
    let time = |line| serde_json::from_str::<Value>(line).unwrap()["ns"].as_u64().unwrap();
    let records = fs::read_to_string(dir.path().join("records.jsonl")).unwrap();
    let times = Vec::from_iter(records.lines().map(time));
    assert!(times.len() == 3 * 3 * 2 && times.iter().all(|&ns| u128::from(ns) > LESSON.as_nanos() / 2), "{times:?}");
}
