//! Answers that no solution can prove, and the forms in which a plain program may print one that does.

use super::speaker;
use crate::support::{Desk, SMALL_SOLUTION};

const RUN: &str = "study run study.toml --out out";

#[test]
fn a_program_that_does_nothing_does_not_pass_when_it_runs_alone() {
    let desk = Desk::with_study();
    desk.write(
        "study.toml",
        "repeats = 1\ntimeout = '60s'\n[[corpus]]\nbuiltin = 'easy'\nsample = 20\n[[external]]\ncommand = ['true']",
    );
    for command in [RUN, "study report out"] {
        let run = desk.run(command).gives(1, "0/20").gives(1, "it found 0 solutions, and the reference 1");
        assert!(!run.gives(1, "it printed nothing").out.contains("Every answer was checked"));
    }
}

#[test]
fn a_lone_false_claim_is_caught_and_a_true_one_confirmed() {
    // This board has six solutions.
    for (task, reply, status, verdict) in [
        ("unique", format!("1 {SMALL_SOLUTION}"), 1, "it found 1 solutions, and the reference 2"),
        ("first", "0".into(), 1, "it found 0 solutions, and the reference 1"),
        ("count", "5".into(), 1, "it found 5 solutions, and the reference 6"),
        ("count", "7".into(), 1, "it found 7 solutions, and the reference 6"),
        (
            "count",
            "6".into(),
            0,
            "Every answer was checked, and there was no disagreement. An untimed reference confirmed 1 claim",
        ),
    ] {
        let script = speaker(&format!("echo solved 900 - {reply}"));
        let desk = Desk::with_script(&script, 1, &format!("task = '{task}'"), "protocol = true");
        desk.edit("puzzles.txt", ".4.3", ".4..");
        desk.run(RUN).gives(status, verdict);
    }
}

#[test]
fn the_reference_outweighs_a_majority() {
    let twin = "protocol = true\n[[external]]\ncommand = ['sh', 'solver.sh']\nprotocol = true";
    let desk = Desk::with_script(&speaker("echo solved 900 - 3"), 1, "task = 'count'\nstrategies = ['dlx']", twin);
    let rows = desk.run(&format!("{RUN} --format jsonl")).gives(1, "").rows();
    assert_eq!(Vec::from_iter(rows.iter().map(|row| &row["wrong"])), [0, 1, 1]);
    assert_eq!(rows[0]["entrant"], "dlx");
}

#[test]
fn claims_past_the_budget_are_counted_as_unchecked() {
    let settings = "task = 'count'\nreference_guesses = 200";
    let run = |claim: u32| {
        let desk = Desk::with_script(&speaker(&format!("echo solved 900 - {claim}")), 0, settings, "protocol = true");
        desk.write("puzzles.txt", format!("{}\n", ".".repeat(81)).repeat(3));
        (desk.run(RUN), desk)
    };
    let (printed, desk) = run(900_000);
    let printed = printed.gives(0, "3 claims of a count could not be checked");
    assert!(!printed.out.contains("Every answer was checked"));
    assert!(desk.read("out/report.html").contains("3 claims of a count could not be checked"));
    assert_eq!(desk.run("study report out --format jsonl").rows()[0]["unchecked"], 3);
    // What it found before it stopped still refutes a smaller number.
    run(1).0.gives(1, "it found 1 solutions, and the reference at least");
}

#[test]
fn verify_holds_the_reference_to_its_word() {
    let desk = Desk::with_script("true", 1, "repeats = 1", "");
    desk.run(RUN).gives(1, "WRONG");
    desk.edit("out/records.jsonl", r#""complete":true,"solutions":1"#, r#""complete":true,"solutions":0"#);
    desk.run("study verify out --allow-commands").gives(1, "the reference found 0 solutions in the record, and 1 now");
}

/// The record of a plain program that prints `output` for `board`.
fn record_for(board: &str, output: &str) -> serde_json::Value {
    let desk = Desk::with_script("cat output", 1, "task = 'first'\nrepeats = 1", "");
    desk.write("puzzles.txt", board);
    desk.write("output", output);
    desk.run(RUN);
    desk.records("out").remove(0)
}

#[test]
fn a_grid_is_understood_in_rows_and_in_lists() {
    let desk = Desk::with_study();
    for layout in ["3x3", "4x4"] {
        let generate = format!("generate --seed 1 --layout {layout} --kind blanked --clues 90% --format line");
        desk.write("board.txt", &desk.run(&generate).out);
        let (board, grid) = (desk.read("board.txt"), desk.run("solve board.txt --format grid").out);
        let line = desk.run("solve board.txt --format line").out.trim().to_owned();
        let numbers = Vec::from_iter(line.chars().map(|symbol| symbol.to_digit(36).unwrap()));
        let rows = Vec::from_iter(numbers.chunks(line.len().isqrt()));
        let packed = Vec::from_iter(line.as_bytes().chunks(rows.len()).map(String::from_utf8_lossy));
        let floats = Vec::from_iter(numbers.iter().map(|&number| f64::from(number)));
        for output in [
            packed.join("\n"),
            packed.join("\r\n").to_lowercase(),
            format!("{numbers:?}"),
            format!("{rows:?}"),
            format!("{rows:#?}"),
            format!("{floats:?}"),
            format!("{{\"solution\": {rows:?}, \"ms\": 3}}"),
            format!("Solution 1:\n{grid}\n2 guesses"),
            format!("{}\n{grid}", desk.run("convert board.txt --format grid").out),
            rows.iter().map(|row| format!("{row:?}\n").replace(['[', ']', ','], "")).collect(),
        ] {
            assert_eq!(record_for(&board, &output)["solution"], line, "{output}");
        }
    }
}

#[test]
fn a_wrong_grid_in_rows_is_wrong_and_not_a_claim_of_no_solution() {
    for output in ["1 2 3 4\n1 2 3 4\n1 2 3 4\n1 2 3 4\n", "[[2, 1, 4, 3], [3, 4, 1, 2], [4, 3, 2, 1], [1, 2, 3, 4]]"] {
        assert_eq!(record_for(".4.3.....3..2...", output)["status"], "wrong");
    }
}

#[test]
fn output_without_a_grid_is_quoted() {
    let desk = Desk::with_script("echo 'usage: solver FILE'", 1, "", "");
    let complaint = r#"no grid was recognised in its output: "usage: solver FILE""#;
    desk.run(RUN).gives(1, complaint);
    assert!(desk.read("out/summary.md").contains(complaint));

    let desk = Desk::with_script("echo 'There is no solution.'", 0, "", "");
    desk.write("puzzles.txt", "12....3.....3...\n");
    desk.run(RUN).gives(0, "1/1").gives(0, "Every answer was checked");
}
