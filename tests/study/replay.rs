//! `study verify`.

use std::fs;

use serde_json::{Value, json};

use crate::Desk;

#[test]
fn a_changed_record_fails_with_its_cause() {
    let desk = Desk::new();
    desk.run("study run study.toml --out out").succeeds();
    desk.run("study verify out").gives(0, "120 records replayed exactly");
    let records = desk.records("out");
    let store = |records: &[Value]| {
        desk.write("out/records.jsonl", &records.iter().map(|record| record.to_string() + "\n").collect::<String>());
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
    let desk = Desk::new();
    desk.run("study run study.toml --out out").succeeds();
    desk.write("moved/puzzles.txt", crate::PUZZLES);
    fs::rename(desk.path("out"), desk.path("moved/out")).unwrap();
    desk.run("study verify moved/out").succeeds();
    desk.edit("moved/puzzles.txt", ".4.3", ".4..");
    desk.run("study verify moved/out").gives(1, "corpus puzzles.txt has been changed");
    desk.run("study verify moved/out --inputs .").succeeds();
}

#[test]
fn trials_that_ran_out_of_time_are_not_repeated_and_are_counted_apart() {
    let desk = Desk::new();
    desk.write("empty.txt", &".".repeat(81));
    let endless = "--task count --limit 9000000000000 --timeout 101ms";
    desk.run(&format!("compare -s naive empty.txt {endless} --out out")).succeeds();
    let statuses: Vec<Value> = desk.records("out").iter().map(|record| record["status"].clone()).collect();
    assert_eq!(statuses, ["timeout", "skipped", "skipped"]);
    desk.run("study verify out").gives(0, "0 records replayed exactly, and 3 that ran out of time");
}
