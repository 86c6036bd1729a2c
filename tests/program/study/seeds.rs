//! Entrants that succeed only some of the time: by their seed, or from one repeat to the next.

use std::collections::BTreeSet;

use super::speaker;
use serde_json::Value;

use crate::support::{Desk, SMALL_SOLUTION};

const RUN: &str = "study run study.toml --out out --format jsonl";

/// Fails each puzzle in every other repeat. Half of the puzzles begin with a failure.
fn alternating(failure: &str) -> Desk {
    let count = "eval \"calls=\\$((\\${calls_$name:-0} + 1)); calls_$name=\\$calls\"";
    let parity = "name=$(echo $board | tr . 0); case $name in 1*) odd=1;; *) odd=0;; esac";
    let answer = format!("[ $(((calls + odd) % 2)) = 0 ] && echo solved 900000 - 1 {SMALL_SOLUTION} || echo {failure}");
    let script = speaker(&format!("{parity}; {count}; {answer}"));
    let desk = Desk::with_script(&script, 0, "task = 'first'\nrepeats = 10", "protocol = true");
    desk.write("puzzles.txt", ".4.3.....3..2...\n14.3.....3..2...\n.423.....3..2...\n1423.....3..2...\n");
    desk
}

#[test]
fn a_solver_that_succeeds_in_half_of_its_trials_reads_as_half() {
    for failure in ["stopped 900000 -", "gave-up 900000 -", "timeout 60000000000 -"] {
        let desk = alternating(failure);
        let row = desk.run(RUN).gives(0, "trials are counted in place of puzzles").rows().remove(0);
        assert_eq!([&row["solved"], &row["stopped"], &row["cases"]], [20, 20, 40], "{failure}");
        assert_eq!(row["success"], 0.5);
        desk.run("study report out").gives(0, "20/40  50% (");
    }
}

#[test]
fn so_does_one_that_crashes_in_half() {
    let script = format!("echo >>calls; [ $(($(wc -l <calls) % 2)) = 0 ] && echo {SMALL_SOLUTION}");
    let row = Desk::with_script(&script, 3, "task = 'first'\nrepeats = 4", "").run(RUN).rows().remove(0);
    assert_eq!([&row["solved"], &row["crashed"]], [6, 6]);
}

/// Succeeds under even seeds. Each puzzle's seeds follow one another, so that is exactly half of them.
fn gambler() -> Desk {
    let script = format!(
        "read -r _; echo ready; while read -r _ _ _ _ _ _ seeds; do for seed in $seeds; do read -r _; \
         [ $((seed % 2)) = 0 ] && echo solved 900 $seed 1 {SMALL_SOLUTION} || echo gave-up 700 $seed; done; done"
    );
    Desk::with_script(
        &script,
        6,
        "task = 'first'\nrepeats = 2\nseeds = 4\nstrategies = ['dlx']",
        "protocol = true\nrandom = true",
    )
}

#[test]
fn a_random_entrant_runs_each_puzzle_under_every_seed_as_one_entrant() {
    let desk = gambler();
    let rows = desk.run(RUN).succeeds().rows();
    let counts = |row: usize| ["cases", "solved", "stopped", "gave_up"].map(|name| rows[row][name].as_u64().unwrap());
    assert_eq!((rows.len(), counts(0), counts(1)), (2, [6, 6, 0, 0], [24, 12, 12, 12]));
    let [low, rate, high] = ["success_low", "success", "success_high"].map(|name| rows[1][name].as_f64().unwrap());
    assert!(0.0 < low && low < rate && rate == 0.5 && rate < high && high < 1.0);
    assert_eq!(rows[1]["par2_ns"].as_f64().map(|nanos| (nanos / 1e9).round()), Some(60.0));
    assert!(desk.read("out/summary.md").contains("Gave up: script on 12 of 24"));
    assert!(desk.read("out/success-1-puzzles-txt.svg").contains("runs solved by then"));

    let mut records = desk.records("out");
    records.retain(|record| record["entrant"] == "script");
    assert_eq!(BTreeSet::from_iter(records.iter().map(|record| record["seed"].as_u64().unwrap())).len(), 24);
    for record in records {
        assert_eq!(record["seed"], record["counters"]["guesses"]);
        assert_eq!(record["status"] == "stopped", record["reason"] == "gave_up");
    }
}

#[test]
fn a_study_with_seeds_verifies_shards_resumes_and_diffs() {
    let desk = gambler();
    desk.run(RUN).succeeds();
    desk.run("study verify out --allow-commands").gives(0, "60 records replayed exactly");
    for shard in 1..=2 {
        desk.run(&format!("study run study.toml --out {shard} --shard {shard}/2")).succeeds();
    }
    let records = desk.read("2/records.jsonl");
    desk.write("2/records.jsonl", &records[..records.len() / 3]);
    desk.run("study run study.toml --out 2 --shard 2/2").gives(0, "Resuming");
    desk.run("study merge 1 2 --out merged").succeeds();
    assert_eq!(desk.untimed("merged"), desk.untimed("out"));
    desk.run("study diff out merged --same-counters").gives(0, "No counter moved");

    desk.edit("merged/records.jsonl", "\"run\":3", "\"run\":4");
    desk.run("study report merged").gives(2, "the study has no run 4 of script");
    desk.edit("out/records.jsonl", "\"reason\":\"gave_up\",", "");
    desk.run("study verify out --allow-commands").gives(1, "the status is stopped in the record, and gave up now");
}

#[test]
fn a_plain_program_finds_its_seed_and_layout_in_the_environment() {
    let script = format!("echo $NINEFOLD_LAYOUT $NINEFOLD_SEED >>seen; echo {SMALL_SOLUTION}");
    let desk = Desk::with_script(&script, 1, "repeats = 1\nseeds = 3", "random = true");
    desk.run(RUN).succeeds();
    let given: String = desk.records("out").iter().map(|record| format!("2x2 {}\n", record["seed"])).collect();
    assert_eq!((desk.read("seen"), given.lines().count()), (given.clone(), 3));
}

#[test]
fn a_solver_that_knows_no_seeds_is_sent_none() {
    let script = format!(
        "read -r greeting; echo ready; while read -r header; do echo \"$greeting: $header\" >>seen; read -r _; \
         echo solved 900000 - 1 {SMALL_SOLUTION}; done"
    );
    let desk = Desk::with_script(&script, 1, "task = 'first'\nrepeats = 1\nseeds = 3", "protocol = true");
    desk.run(RUN).gives(0, "No entrant is random");
    assert_eq!(desk.read("seen"), "ninefold 1: block 1 first 1 60000000000 -\n");
}

#[test]
fn compare_runs_a_random_strategy_under_seeds_that_solve_replays() {
    let desk = Desk::with_study();
    desk.write("board.txt", &desk.run("generate --seed 1 --kind blanked --clues 20").out);
    let compare = "compare -s walk -s dlx board.txt --task first --seeds 3 --repeats 1 --timeout 60s --out out";
    let rows = desk.run(&format!("{compare} --format jsonl")).succeeds().rows();
    let runs = BTreeSet::from_iter(rows.iter().map(|row| (row["entrant"].as_str(), row["solved"].as_u64())));
    assert_eq!(runs, BTreeSet::from([(Some("dlx"), Some(1)), (Some("walk"), Some(3))]));
    let mut solutions = BTreeSet::new();
    for record in desk.records("out").iter().filter(|record| record["entrant"] == "walk") {
        let again = desk.run(&format!("solve -s walk --seed {} board.txt", record["seed"])).out;
        assert_eq!(record["solution"], again.trim());
        solutions.insert(again);
    }
    assert_eq!(solutions.len(), 3);
    desk.run("study verify out --allow-commands").gives(0, "4 records replayed exactly");
    desk.run("study run out/study.toml --out again").succeeds();
    assert_eq!(desk.untimed("again"), desk.untimed("out"));
}

#[test]
fn a_local_search_that_is_asked_for_a_proof_is_pointed_to_the_task_first() {
    let desk = Desk::with_study();
    desk.write("board.txt", &desk.run("generate --seed 1 --kind blanked --clues 20").out);
    let compare = "compare -s walk -s dlx board.txt --repeats 1 --timeout 60s";
    desk.run(compare).gives(0, "walk gave up");
    let first = desk.run(&format!("{compare} --task first")).succeeds();
    assert!(!(first.out + &first.err).contains("needs a proof"));
}

#[test]
fn a_random_order_takes_the_seed_of_the_verb_and_of_the_study() {
    let desk = Desk::with_study();
    desk.write("board.txt", ".".repeat(81));
    let solve = |seed| desk.run(&format!("solve -s propagate:order=random --seed {seed} board.txt")).succeeds().out;
    assert_eq!(BTreeSet::from([1, 1, 2, 3].map(solve)).len(), 3);
    let options = "--task first --seeds 3 --repeats 1 --timeout 60s --out out";
    desk.run(&format!("compare -s propagate:order=random board.txt {options}")).succeeds();
    assert_eq!(BTreeSet::from_iter(desk.records("out").iter().map(|record| record["solution"].to_string())).len(), 3);
}

#[test]
fn the_headline_and_the_text_agree_on_who_leads_under_seeds() {
    let desk = Desk::new();
    let corpus = "[[corpus]]\ngenerate = { count = 3, layout = '2x2', kind = 'blanked', clues = 4 }";
    desk.write(
        "study.toml",
        format!("task = 'first'\nrepeats = 1\nseeds = 10\nstrategies = ['walk', 'anneal']\n{corpus}"),
    );
    desk.run("study run study.toml --out ran").succeeds();
    // So few puzzles that the two intervals of success overlap.
    desk.alter("ran", "out", |record| {
        record["ns"] = 1000.into();
        if record["run"].as_u64() < Some(if record["entrant"] == "walk" { 1 } else { 5 }) {
            (record["status"], record["solutions"], record["solution"]) = ("stopped".into(), Value::Null, Value::Null);
        }
        true
    });
    desk.run("study report out").succeeds();
    let summary = desk.read("out/summary.md");
    assert!(summary.contains("Conclusion: walk ranks first.") && !summary.contains("share the lead"), "{summary}");
    assert!(desk.read("out/report.html").contains("<code>ninefold solve -s anneal --seed "));
}
