//! `study verify`.

use std::fs;

use serde_json::{Value, json};

use crate::support::Desk;

#[test]
fn a_changed_record_fails_with_its_cause() {
    let desk = Desk::with_study();
    desk.run("study run study.toml --out out").succeeds();
    desk.run("study verify out").gives(0, "120 records replayed exactly");
    let records = desk.records("out");
    let store = |records: &[Value]| {
        desk.write("out/records.jsonl", records.iter().map(|record| record.to_string() + "\n").collect::<String>());
    };
    for (repeat, field, value, cause) in [
        (0, "/counters/guesses", json!(99999), "the counter guesses is 99999 in the record"),
        (1, "/counters/dead_ends", json!(99999), "repeat 1: the counter dead_ends is 99999"),
        (1, "/solutions", json!(0), "the answer (number of solutions) is 0"),
        (0, "/solution", json!("1234"), "the answer (solution) is 1234"),
        (0, "/board", json!("...."), "the board is ...."),
        (0, "/status", json!("stopped"), "the status is stopped in the record, and solved now"),
        (1, "/status", json!("skipped"), "the first repeat did not run out of time"),
    ] {
        let mut changed = records.clone();
        let record = changed.iter_mut().find(|record| record["repeat"] == repeat && record["solutions"] == 1);
        *record.unwrap().pointer_mut(field).unwrap() = value;
        store(&changed);
        desk.run("study verify out").gives(1, cause).gives(1, "1 difference");
    }
    store(&records[2..]);
    desk.run("study verify out").gives(1, "records are missing: 2 in all");
    store(&[&records[..], &records[..1]].concat());
    desk.run("study verify out").gives(1, "records.jsonl:121: a second record");
    store(&records);
    desk.edit("out/manifest.json", "\"repeats\": 2", "\"repeats\": 1");
    desk.run("study verify out").gives(1, "manifest.json has been changed");
}

#[test]
fn inputs_are_found_after_a_move_and_pinned_by_their_hash() {
    let desk = Desk::with_study();
    desk.run("study run study.toml --out out").succeeds();
    desk.write("moved/puzzles.txt", super::PUZZLES);
    fs::rename(desk.path("out"), desk.path("moved/out")).unwrap();
    desk.run("study verify moved/out").succeeds();
    desk.edit("moved/puzzles.txt", ".4.3", ".4..");
    desk.run("study verify moved/out").gives(1, "corpus puzzles.txt has been changed");
    desk.run("study verify moved/out --inputs .").succeeds();
}

#[test]
fn trials_that_ran_out_of_time_are_not_repeated_and_are_counted_apart() {
    let desk = Desk::with_study();
    desk.write("empty.txt", ".".repeat(81));
    let endless = "--task count --limit 9000000000000 --timeout 101ms";
    desk.run(&format!("compare -s naive empty.txt {endless} --out out")).succeeds();
    let statuses: Vec<Value> = desk.records("out").iter().map(|record| record["status"].clone()).collect();
    assert_eq!(statuses, ["timeout", "skipped", "skipped"]);
    desk.run("study verify out")
        .gives(1, "no answer or counter to check; 0 records replayed exactly, and 3 ran out of time");
}

#[test]
fn the_auto_of_another_build_is_held_to_its_answers_alone() {
    let desk = Desk::with_study();
    desk.run("compare -s auto puzzles.txt --repeats 1 --timeout 60s --out out").succeeds();
    let records = desk.read("out/records.jsonl");
    let verify_with = |old: &str, new: &str| {
        desk.write("out/records.jsonl", &records);
        desk.edit("out/records.jsonl", old, new);
        desk.run("study verify out")
    };
    verify_with("\"guesses\":", "\"guesses\":7").gives(1, "the counter guesses");

    // As 0.1.0 wrote it, with no word of the code that ran.
    let mut manifest: Value = serde_json::from_str(&desk.read("out/manifest.json")).unwrap();
    manifest.as_object_mut().unwrap().remove("code").unwrap();
    desk.write("out/manifest.json", manifest.to_string());
    verify_with("\"guesses\":", "\"guesses\":7").gives(0, "It searched differently in 1 record,");
    verify_with("\"solutions\":2", "\"solutions\":1").gives(1, "NOT verified");
    verify_with("\"solution\":\"14", "\"solution\":\"41").gives(1, "the answer (solution)");
}
