//! Studies from Rust. Other tests keep the machine busy, so only stored records are sure to give a ranking.

mod misbehaving;

use std::error::Error;
use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use ninefold::study::{Bound, CaveatKind, Direction, Progress, Puzzles, Results, Study, StudyErrorKind, Task};
use ninefold::{CancelToken, Registry};
use serde_json::Value;

use crate::support::{ESCARGOT, OTHER, PUZZLE, SMALL, SOLUTION, board, disguised};

fn study_of(registry: &Registry, specs: &[&str], corpus: &str) -> Study {
    let study = Study::new(registry).strategies(specs).corpus(Puzzles::builtin(corpus).sample(10));
    study.repeats(2).timeout(Duration::from_secs(60))
}

fn kinds(results: &Results) -> Vec<CaveatKind> {
    let kinds = results.caveats().iter().map(|caveat| caveat.kind());
    kinds.filter(|kind| ![CaveatKind::DebugBuild, CaveatKind::Disturbed].contains(kind)).collect()
}

/// A folder's results, had the machine been quiet and each trial taken this many microseconds.
fn retimed(folder: &Path, micros: impl Fn(&str, &str) -> u64) -> Results {
    let path = folder.join("records.jsonl");
    let retime = |line| {
        let mut record: Value = serde_json::from_str(line).unwrap();
        record["ns"] = (1000 * micros(record["entrant"].as_str().unwrap(), record["corpus"].as_str().unwrap())).into();
        record.as_object_mut().unwrap().remove("cpu_percent");
        format!("{record}\n")
    };
    fs::write(&path, String::from_iter(fs::read_to_string(&path).unwrap().lines().map(retime))).unwrap();
    Results::load(folder).unwrap()
}

#[test]
fn boards_of_any_layout_give_typed_results() {
    let boards = [PUZZLE, OTHER, SMALL, "................@2x2+cage:r1c1,r1c2=3"].map(board);
    let study = Study::new(&Registry::builtin()).strategies(["dlx", "propagate"]).task(Task::First);
    let results = study.corpus(Puzzles::boards("mine", boards)).timeout(Duration::from_secs(60)).run().unwrap();
    let [ranking] = results.rankings() else { panic!("{results:?}") };
    let [dlx, propagate] = ["dlx", "propagate"].map(|name| ranking.standing(name).unwrap());
    assert_eq!((ranking.name(), dlx.counts().solved, dlx.counts().unsupported), ("mine", 3, 1));
    assert_eq!([dlx, propagate].map(|standing| standing.success().unwrap().estimate), [0.75, 1.0]);
    assert!(propagate.counter("guesses").unwrap() > 1.0 && propagate.median() <= propagate.p99());
    assert_eq!(results.winner().map(|winner| winner.name()), ranking.is_ranked().then_some("propagate"));
}

#[test]
fn the_winner_is_over_all_corpora_and_can_be_built() {
    let (dir, registry) = (tempfile::tempdir().unwrap(), Registry::builtin());
    let study = study_of(&registry, &["dlx", "min-box:original=true"], "easy").folder(dir.path());
    study.corpus(Puzzles::boards("own", (0..6).map(|seed| disguised(PUZZLE, seed)))).run().unwrap();
    let results = retimed(dir.path(), |entrant, corpus| match (entrant, corpus) {
        ("dlx", "easy") => 10,
        ("dlx", _) => 80,
        _ => 20,
    });
    let winners = Vec::from_iter(results.rankings().iter().map(|ranking| ranking.winner().unwrap().name()));
    assert_eq!(winners, ["dlx", "min-box:original=true"]);
    let dlx = results.rankings()[1].standing("dlx").unwrap();
    let comparison = dlx.versus_winner().unwrap();
    assert_eq!((dlx.rank(), dlx.median()), (Some(2), Some(Duration::from_micros(80))));
    assert_eq!(
        (comparison.pairs, comparison.bound, comparison.direction()),
        (6, Bound::Exact, Some(Direction::Slower))
    );
    assert!((comparison.typical.estimate - 4.0).abs() < 1e-9);

    let winner = results.winner().unwrap();
    let mut solver = winner.solver(&registry).unwrap();
    assert_eq!(solver.solve(&board(PUZZLE)).unwrap().unwrap().to_string(), SOLUTION);
    let mut same = registry.build("min-box:original=true").unwrap();
    same.solve(&board(PUZZLE)).unwrap();
    assert_eq!((winner.name(), solver.stats().guesses()), ("min-box:original=true", same.stats().guesses()));

    let elsewhere = tempfile::tempdir().unwrap();
    results.write_report(elsewhere.path()).unwrap();
    assert!(fs::read_to_string(elsewhere.path().join("report.html")).unwrap().contains("min-box:original=true"));
    assert_eq!(fs::read_to_string(elsewhere.path().join("summary.csv")).unwrap(), results.to_csv());
}

#[test]
fn a_study_file_tells_its_progress_and_resumes_after_it_is_cancelled() {
    let (dir, registry, token) = (tempfile::tempdir().unwrap(), Registry::builtin(), CancelToken::new());
    let (file, folder) = (dir.path().join("study.toml"), dir.path().join("results"));
    fs::write(&file, "strategies = ['dlx', 'auto']\nrepeats = 1\n[[corpus]]\nbuiltin = 'easy'\nsample = 10").unwrap();
    let study = || Study::from_file(&file, &registry).unwrap().folder(&folder);
    let stop_early = |progress: Progress<'_>| {
        if let Progress::Trials { done: 6.., total: 20, .. } = progress {
            token.cancel();
        }
    };
    let error = study().cancel(token.clone()).run_with_progress(stop_early).unwrap_err();
    assert_eq!(error.kind(), StudyErrorKind::Cancelled);
    let partial = Results::load(&folder).unwrap();
    assert!(kinds(&partial) == [CaveatKind::Unfinished] && partial.winner().is_none(), "{partial}");

    let mut counts = Vec::new();
    let listen = |progress: Progress<'_>| {
        if let Progress::Trials { done, .. } = progress {
            counts.push(done);
        }
    };
    assert_eq!(kinds(&study().run_with_progress(listen).unwrap()), []);
    assert_eq!(counts, Vec::from_iter(6..=20));
}

#[test]
fn a_token_ends_a_trial_that_would_take_for_ever() {
    let token = CancelToken::new();
    let empty = Puzzles::boards("empty", [board(&".".repeat(81))]);
    let study = Study::new(&Registry::builtin()).strategies(["naive"]).corpus(empty).task(Task::Count).limit(u64::MAX);
    let study = study.timeout(Duration::from_secs(86_400)).cancel(token.clone());
    let cancel_soon = |_: Progress<'_>| {
        let token = token.clone();
        std::thread::spawn(move || {
            std::thread::sleep(Duration::from_millis(50));
            token.cancel();
        });
    };
    assert_eq!(study.run_with_progress(cancel_soon).unwrap_err().kind(), StudyErrorKind::Cancelled);
}

#[test]
fn a_puzzle_that_is_left_out_is_a_caveat() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("mixed.txt");
    fs::write(&path, format!("{PUZZLE}\n55{}\n{ESCARGOT}\n", &PUZZLE[2..])).unwrap();
    let results = Study::new(&Registry::builtin()).strategies(["auto"]).corpus(Puzzles::path(&path)).run().unwrap();
    let caveat = &results.caveats()[0];
    assert!(caveat.kind() == CaveatKind::InvalidPuzzles && caveat.is_fault());
    assert!(caveat.to_string().contains("mixed.txt:2"), "{caveat}");
    assert_eq!(results.rankings()[0].standings()[0].counts().total(), 2);
}

#[test]
fn errors_have_kinds_and_name_their_files() {
    let registry = Registry::builtin();
    let kind = |study: Study| study.run().unwrap_err().kind();
    let plain = || study_of(&registry, &["dlx"], "easy");
    assert_eq!(kind(Study::new(&registry)), StudyErrorKind::Settings);
    for study in [plain().repeats(0), plain().seeds(0), plain().limit(5), plain().timeout(Duration::ZERO)] {
        assert_eq!(kind(study), StudyErrorKind::Settings);
    }
    for study in
        [plain().repeats(usize::MAX), plain().shuffles(usize::MAX), plain().strategies(["walk"]).seeds(usize::MAX)]
    {
        assert_eq!(kind(study), StudyErrorKind::Settings);
    }
    assert!(plain().measures(["memory"]).run().unwrap_err().to_string().contains("#[global_allocator]"));
    assert_eq!(kind(plain().strategies(["dxl"])), StudyErrorKind::Strategy);
    assert_eq!(kind(plain().corpus(Puzzles::boards("none", []))), StudyErrorKind::Puzzles);

    let error = Study::from_file("no/such.toml", &registry).unwrap_err();
    let cause = error.source().and_then(|cause| cause.downcast_ref::<io::Error>()).map(io::Error::kind);
    assert_eq!((error.path(), cause), (Some(Path::new("no/such.toml")), Some(io::ErrorKind::NotFound)));
}
