//! Every verb and question on a puzzle with a rule: each obeys it or refuses, and none ignores it.

use ninefold::canonical::{Canonical, CanonicalError};
use ninefold::generate::Difficulty;
use ninefold::human::{RateError, Rater, Technique};
use ninefold::{Board, DigitSet, Layout, Registry, Solution, SolveError, Solver};

use crate::support::{Desk, run};

const RULE: &str = "2x2+less-than:r2c1,r2c2";
/// Its one solution has 3 and 2 in the rule's cells.
const PROPER: &str = ".4.3.....3..2...";
const BREACH: &str = "1423324143122134";
/// The rule leaves some of its solutions.
const OPEN: &str = ".4.......3......";
/// The rule leaves one of its solutions.
const SETTLED: &str = "..343412..434321";
const ORDER: &str = "2x2+less-than:r1c1,r1c2";
const SETTLEMENT: &str = "1234341221434321";

fn on(layout: &str, cells: &str) -> Board {
    Board::parse(cells, &layout.parse::<Layout>().unwrap()).unwrap()
}

/// The solutions of [`OPEN`] under [`RULE`], by a solver that never sees the rule.
fn expected() -> Vec<String> {
    let all = Vec::from_iter(Solver::default().solutions(&on("2x2", OPEN)).map(|found| found.unwrap().to_string()));
    let mut obedient = Vec::from_iter(all.iter().filter(|grid| grid[4..5] < grid[5..6]).cloned());
    assert!(obedient.len() > 2 && obedient.len() < all.len());
    obedient.sort();
    obedient
}

#[test]
fn every_strategy_obeys_or_is_refused() {
    let registry = Registry::builtin();
    for name in registry.entries().iter().map(|entry| entry.name()) {
        let answer = registry.build(name).unwrap().solve(&on(RULE, PROPER));
        let is_refused = matches!(answer, Err(SolveError::Unsupported(_)));
        assert!(is_refused || answer == Ok(None), "{name}: {answer:?}");
        assert!(is_refused || !["human", "walk", "anneal"].contains(&name));
        let word = if is_refused { "unsupported" } else { "unsolvable" };
        assert_eq!(run(&format!("solve -s {name} --layout {RULE}"), PROPER).words(), [word]);
        let trace = run(&format!("trace -s {name} --format jsonl --layout {RULE}"), PROPER);
        assert_eq!(trace.rows().last().unwrap()["status"], word);
    }
}

#[test]
fn listing_counting_and_analysing_obey() {
    let (board, expected) = (on(RULE, OPEN), expected());
    let mut found = Vec::from_iter(Solver::default().solutions(&board).map(|found| found.unwrap().to_string()));
    found.sort();
    assert_eq!(found, expected);
    let listed = run(&format!("solve --all --layout {RULE}"), OPEN);
    assert_eq!(std::collections::BTreeSet::from_iter(listed.words()), expected.iter().map(String::as_str).collect());
    run(&format!("count --layout {RULE}"), OPEN).is(0, &format!("{}\n", expected.len()), "");

    let analysis = Solver::default().analyse(&board).unwrap();
    for &cell in board.layout().cells() {
        let bits = expected.iter().fold(0, |bits, grid| bits | 1 << (grid.as_bytes()[cell.index()] - b'1'));
        assert_eq!(analysis.digits(cell), DigitSet::from_bits(bits), "{cell}");
    }
    assert_eq!(run("analyse --layout 2x2", SETTLED).words(), ["multiple"]);
    assert_eq!(run(&format!("analyse --layout {ORDER}"), SETTLED).words(), ["unique"]);
    // Without the rule, this given would be needed.
    let spare = run(&format!("analyse --layout {ORDER}"), &SETTLED.replacen('.', "1", 1));
    assert!(spare.out.split('\t').nth(2).unwrap().starts_with("r1c1 "), "{}", spare.out);
}

#[test]
fn grids_that_break_the_rule_are_invalid_and_wrong() {
    run(&format!("validate --layout {RULE}"), BREACH).is(1, "invalid\n", "less-than:r2c1,r2c2");
    let table = format!("puzzle,answer\n{OPEN},{BREACH}\n{OPEN},{}\n{BREACH},{BREACH}\n", expected()[0]);
    let graded = run(&format!("check --layout {RULE}"), &table);
    assert_eq!((graded.status, graded.words()), (1, vec!["wrong", "correct", "wrong"]));
    assert!(graded.out.lines().next().unwrap().contains("less-than:r2c1,r2c2"), "{}", graded.out);
    let published = run(&format!("solve --layout {RULE}"), &format!("puzzle,solution\n{OPEN},{BREACH}\n"));
    assert!(published.status == 1 && published.err.contains("less-than"), "{published:?}");
}

#[test]
fn techniques_and_grades_refuse_but_mistakes_are_found() {
    let (board, mut rater) = (on(ORDER, SETTLED), Rater::new());
    let errors = [
        rater.rate(&board).err(),
        rater.explain(&board).err(),
        rater.hint(&board).err(),
        rater.instances(&board, Technique::UniqueRectangle).err(),
    ];
    assert!(errors.iter().all(|error| matches!(error, Some(RateError::Solve(SolveError::Unsupported(_))))));
    assert_eq!(Difficulty::of(&board), Difficulty::Ungraded);
    run(&format!("rate --layout {ORDER}"), SETTLED).is(1, "unsupported\n", "rules such as +less-than");
    for options in ["", "--next ", "--html steps.html "] {
        let desk = Desk::new();
        let refusal = desk.pipe(&format!("explain {options}--layout {ORDER}"), SETTLED);
        assert!(refusal.status == 1 && refusal.out.starts_with("unsupported: ") && !desk.path("steps.html").exists());
    }

    // Only the rule makes this digit wrong.
    let played = "..3434121.434321";
    let (wrong, cell) = (on(ORDER, played), board.layout().cells()[8]);
    assert_eq!(rater.mistakes(&wrong, &board).unwrap(), [(cell, on(ORDER, SETTLEMENT).given(cell).unwrap())]);
    assert_eq!(rater.suspects(&wrong).unwrap(), [cell]);
    assert!(rater.mistakes(&on("2x2", played), &board).is_err());
    assert!(run(&format!("explain --givens {SETTLED} --layout {ORDER}"), played).out.contains("r3c1 is not 1"));
}

#[test]
fn puzzles_that_differ_only_in_rules_are_never_one() {
    assert_eq!(Canonical::of(&on(RULE, OPEN)).err(), Some(CanonicalError::Rules));
    let rows = ["2x2", RULE, ORDER].map(|layout| format!("{{\"puzzle\":\"{OPEN}\",\"layout\":\"{layout}\"}}\n"));
    let sieved = run("dedup", &rows.concat());
    sieved.is(1, &rows[0], "0 duplicates, 2 that could not be compared");
    sieved.says("rules beyond houses has no canonical form");
    let desk = Desk::with(&[("seen.jsonl", &rows[1])]);
    desk.pipe("dedup --against seen.jsonl", &rows[0]).is(1, &rows[0], "1 puzzle of --against could not be compared");
    let canonical = run("convert --canonical", &rows[1]);
    assert!(canonical.status == 1 && canonical.err.contains("no canonical form"), "{canonical:?}");
}

#[test]
fn a_shuffle_carries_the_rules_and_the_solution() {
    let row = format!("{{\"puzzle\":\"{SETTLED}\",\"layout\":\"{ORDER}\",\"solution\":\"{SETTLEMENT}\"}}\n");
    let images = run("convert --shuffle --seed 1 --format jsonl", &row.repeat(12)).rows();
    assert!(images.len() == 12 && images.iter().any(|image| image["layout"] != ORDER));
    for image in &images {
        let [layout, puzzle, solution] = ["layout", "puzzle", "solution"].map(|key| image[key].as_str().unwrap());
        let found = Vec::from_iter(Solver::default().solutions(&on(layout, puzzle)).map(Result::unwrap));
        assert_eq!(Vec::from_iter(found.iter().map(Solution::to_string)), [solution]);
    }
    for format in ["line", "grid", "csv"] {
        let shuffled = run(&format!("convert --shuffle --seed 1 --format {format}"), &row.repeat(4));
        run("count", &shuffled.out).is(0, &"1\n".repeat(4), "");
    }
}

#[test]
fn analyse_names_rules_as_the_layout_has_them() {
    let spare = ".4.3.....3..2...@2x2+odd:r1c1";
    assert!(run("analyse", spare).succeeds().out.ends_with("\todd:r1c1\n"));
    run("analyse --format grid", spare).gives(0, "1 of 1 rules can go, each by itself:\n  odd:r1c1\n");
    let broken = "..1.........4...@2x2+even:r4c4+cage:r1c1,r1c2=3";
    run("analyse", broken).is(1, "unsolvable\tr1c3=1 cage:r1c1,r1c2=3\n", "no solution");
    run("analyse --format grid", broken).gives(1, "each is needed for that:\n  r1c3=1\n  cage:r1c1,r1c2=3\n");
    assert_eq!(run("analyse --format csv", broken).column("clash"), ["r1c3=1 cage:r1c1,r1c2=3"]);
}

#[test]
fn analyse_marks_what_a_limit_left_partial() {
    let stopped = run("analyse --max-guesses 200", "3x3+x").gives(1, "stopped\tpartial: multiple\t");
    assert!(stopped.out.contains("? "), "{stopped:?}");
    let row = &run("analyse --max-guesses 200 --format jsonl", "3x3+x").rows()[0];
    assert_eq!((&row["status"], &row["partial"]), (&"stopped".into(), &"multiple".into()));
}

#[test]
fn a_picture_has_the_puzzle_its_rules_and_their_key() {
    let puzzle = "label,puzzle\n<b> & co,\"1...............@2x2+cage:r1c1,r1c2=3+regex:r2c1-r2c3=/3.*/\"\n";
    let picture = run("convert --format svg", puzzle).succeeds().out;
    for part in [
        ">&lt;b&gt; &amp; co<",
        r#"data-rule="cage""#,
        r#"class="given" x="20.0" y="20.0">1<"#,
        "cage. No digit repeats",
        "R1. /3.*/",
    ] {
        assert!(picture.contains(part) && !picture.contains("var("), "{part} in {picture}");
    }
    let desk = Desk::with(&[("two", "2x2\nodd:r1c1\n2x3\neven:r1c1\n")]);
    desk.run("convert two --format svg").is(2, "", "pass --output-dir");
    desk.run("convert two --format svg --output-dir out").succeeds();
    assert!(desk.read("out/000002.svg").contains(r#"data-rule="even""#));
}
