//! Studies of strategies that misbehave, which the stock program has none of.

use std::fs::{self, TryLockError};
use std::io;
use std::path::Path;
use std::time::Duration;

use super::{
    Analysis, EntrantInfo, Folder, Puzzles, Settings, Source, Standing, Status, Study, Task, format_factor, format_time,
};
use crate::strategies::{Dlx, MinBox};
use crate::{Board, Digit, Halt, Layout, Registry, Search, Strategy, StrategyEntry, Unsupported};

pub(super) fn study_of(registry: &Registry, specs: &[&str], task: Task, corpus: &str, sample: usize) -> Study {
    let limit = task.limit(Some(50));
    let settings = Settings {
        name: "test".into(),
        seed: 1,
        task,
        limit,
        repeats: 2,
        shuffles: 0,
        max_guesses: None,
        seeds: 1,
        reference_guesses: None,
    };
    let entrants = specs.iter().map(|spec| EntrantInfo::strategy(spec, registry).unwrap()).collect();
    let here = Path::new(".");
    let puzzles = Puzzles::read(corpus.into(), Source::builtin(corpus).unwrap(), here, Some(sample), 1).unwrap();
    Study::new(settings, entrants, vec![(puzzles, Duration::from_secs(60))], here, String::new()).unwrap()
}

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
    let study = study_of(&registry, &["test/odd", "dlx", "min-box"], task, corpus, 10);
    let mut standings = Analysis::of(&study.run(&registry, None, |_| {}).unwrap()).corpora.remove(0).standings;
    let odd = standings.pop().unwrap();
    assert_eq!(odd.name, "test/odd");
    assert!(standings.iter().all(|honest| honest.counts.solved == 10 && !honest.is_disqualified()));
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
    assert!(odd.counts.crashed > 0 && odd.counts.solved > 0 && odd.counts.crashed + odd.counts.solved == 10);
    assert!(matches!(&odd.failures[..], [(Status::Crashed, why)] if why.ends_with("it panicked: a corner clue")));
    assert!(!odd.is_disqualified());
}

#[test]
fn a_wrong_grid_disqualifies() {
    let odd = standing_of(|_, search| search.solution(|cells| cells.fill(Digit::MIN)), Task::First, "easy");
    assert_eq!((odd.counts.wrong, odd.verdict().as_str()), (10, "disqualified"));
}

#[test]
fn missing_solutions_disqualifies() {
    for task in [Task::First, Task::Unique, Task::Count] {
        let odd = standing_of(|_, _| Ok(()), task, "multiple");
        assert_eq!(odd.counts.wrong, 10);
        assert!(odd.failures[0].1.contains("it found 0 solutions, and dlx"), "{:?}", odd.failures);
    }
}

#[test]
fn one_solution_given_twice_disqualifies() {
    let odd = standing_of(
        |board, search| {
            let solution = crate::Solver::default().solve(board).unwrap().unwrap();
            (0..2).try_for_each(|_| search.solution(|cells| cells.copy_from_slice(solution.digits())))
        },
        Task::Unique,
        "easy",
    );
    assert_eq!(odd.counts.wrong, 10);
}

#[test]
fn a_refusal_is_listed_apart() {
    let odd = standing_of(|_, search| Err(search.unsupported("not today")), Task::Unique, "easy");
    assert_eq!((odd.counts.unsupported, odd.par2_ns, odd.verdict().as_str()), (10, None, "unsupported"));
}

/// Solves a board under an even seed, and gives up under an odd one.
fn gamble(board: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
    if search.seed() % 2 == 1 {
        return Err(search.give_up());
    }
    let solution = crate::Solver::default().solve(board).unwrap().unwrap();
    search.solution(|cells| cells.copy_from_slice(solution.digits()))?;
    Err(search.give_up())
}

#[test]
fn a_random_strategy_gets_each_seed_and_giving_up_is_no_answer() {
    let entry = StrategyEntry::new("test/gambler", "", || Scripted(gamble)).random().incomplete();
    let registry = Registry::builtin().with(entry).unwrap();
    // Having found one solution and given up, it has not shown that it is the only one.
    for (task, solved) in [(Task::First, 20), (Task::Unique, 0)] {
        let mut study = study_of(&registry, &["test/gambler", "dlx"], task, "multiple", 10);
        study.manifest.settings.seeds = 4;
        let analysis = Analysis::of(&study.run(&registry, None, |_| {}).unwrap());
        let (gambler, dlx) = (analysis.corpora[0].of(0), analysis.corpora[0].of(1));
        assert_eq!((gambler.counts.solved, gambler.counts.gave_up, gambler.counts.total()), (solved, 40 - solved, 40));
        assert_eq!((dlx.rank, dlx.counts.total(), analysis.has_wrong_answers()), (1, 10, false));
        assert_eq!((gambler.par2_ns.unwrap() / 1e9).round(), 120.0 * (40 - solved) as f64 / 40.0);
    }
}

#[test]
fn a_file_system_without_locks_takes_a_study_but_not_two_at_once() {
    let (dir, registry) = (tempfile::tempdir().unwrap(), Registry::builtin());
    let folder = Folder::lock_by(dir.path(), |_| Err(TryLockError::Error(io::ErrorKind::Unsupported.into()))).unwrap();
    assert!(folder.lock_failure.is_some());
    let study = study_of(&registry, &["dlx"], Task::First, "easy", 4);
    let path = dir.path().join("records.jsonl");
    let intrude = |step: super::Step<'_>| {
        if step.done == 2 {
            fs::write(&path, fs::read_to_string(&path).unwrap() + "\n").unwrap();
        }
    };
    let refusal = study.run(&registry, Some(&folder), intrude).err().unwrap();
    assert!(refusal.to_string().contains("another run is writing"), "{refusal}");
    assert_eq!(study.run(&registry, Some(&folder), |_| {}).unwrap().missing(), 0);
}

#[test]
fn figures_keep_three_digits_across_units() {
    assert_eq!([61.0, 999.7, 12_345.0, 2.5e9].map(format_time), ["61.0 ns", "1.00 µs", "12.3 µs", "2.50 s"]);
    assert_eq!(
        [0.0, 1e-7, 0.05, 9.996, 1234.5, 3e15].map(format_factor),
        ["0", "1.0e-7", "0.0500", "10.0", "1234", "3.0e15"]
    );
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
    let dir = tempfile::tempdir().unwrap();
    // The shuffles of the last two have the layout of the original.
    let layouts = ["2x2+cage:r1c1,r1c2=5", "2x2+anti-knight", "jigsaw:AAABCABBCCDBCDDD"];
    let rows = layouts.map(|layout| format!("{{\"puzzle\": \"................\", \"layout\": \"{layout}\"}}\n"));
    fs::write(dir.path().join("own.jsonl"), rows.concat()).unwrap();
    let file = dir.path().join("study.toml");
    fs::write(
        &file,
        "strategies = ['test/slow']\nrepeats = 2\nshuffles = 2\ntimeout = '60s'\n[[corpus]]\npath = 'own.jsonl'",
    )
    .unwrap();
    let study = Study::load(&file, &registry, String::new()).unwrap();
    let out = dir.path().join("out");
    study.run(&registry, Some(&Folder::lock(&out).unwrap()), |_| {}).unwrap();
    let mut times = Vec::new();
    let keep = |record: super::Record<'_>| {
        times.push(record.ns);
        Ok(())
    };
    super::record::read(&out, keep).unwrap();
    assert!(times.len() == 3 * 3 * 2 && times.iter().all(|&ns| u128::from(ns) > LESSON.as_nanos() / 2), "{times:?}");
}
