//! The verbs that answer puzzle by puzzle.

use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::support::{Desk, OTHER, PUZZLE, Run, SOLUTION, UNSOLVABLE, run, sixteen};

const EMPTY_4X4: &str = "................";

#[track_caller]
fn check(arguments: &str, input: &str, status: i32, lines: &[&str], reason: &str) {
    run(arguments, input).is(status, &String::from_iter(lines.iter().map(|line| format!("{line}\n"))), reason);
}

#[test]
fn each_puzzle_gets_one_line_and_the_worst_sets_the_status() {
    let clash = PUZZLE.replacen('7', "5", 1);
    let file = format!("{clash}\n{UNSOLVABLE}\n{PUZZLE}\n");
    let reason = "<stdin>:1: two 5s in row 1, at r1c1 and r1c5";
    check("solve", &file, 1, &["invalid", "unsolvable", SOLUTION], reason);
    check("count", &file, 1, &["invalid", "0", "1"], reason);
    check("validate", &file, 1, &["invalid", "valid", "valid"], reason);
    check("convert", &file, 1, &["invalid", UNSOLVABLE, PUZZLE], reason);
    check("solve -", &format!("{}\n{PUZZLE}", &PUZZLE[1..]), 2, &["unreadable", SOLUTION], "<stdin>:1: found 80 cells");
    check(&format!("solve no-such-file.txt {PUZZLE}"), "", 2, &[SOLUTION], "no-such-file.txt: ");
    check("solve", "", 2, &[], "the input is empty");
}

#[test]
fn limits_are_never_taken_for_answers() {
    check("solve --unique", EMPTY_4X4, 1, &["multiple"], "more than one solution");
    check("solve -s naive --max-guesses 3", OTHER, 1, &["stopped"], "guess limit");
    check("count --all", EMPTY_4X4, 0, &["288"], "");
    check("count --limit 5", EMPTY_4X4, 0, &[">=5"], "");
    check("count", UNSOLVABLE, 0, &["0"], "");
    check("count -s naive --max-guesses 3", OTHER, 1, &[">=0"], "guess limit");
    check("count -s simd --layout latin:17", &".".repeat(289), 1, &["unsupported"], "unsupported");
}

#[test]
fn bad_usage_names_its_cause() {
    check("solve -s dxl", PUZZLE, 2, &[], "unknown strategy 'dxl'");
    check("solve -s min-box:orignal=true --format csv", PUZZLE, 2, &[], "did you mean 'original'");
    check("solve --layout 9x9", PUZZLE, 2, &[], "a 9x9 board is 3x3");
    check("solve --timeout 5", PUZZLE, 2, &[], "such as 500ms");
    check("solve --alphabet AA", PUZZLE, 2, &[], "A twice");
    check("validate --layout jigsaw", "................ AAAAABBBCCCCDDDD", 2, &["unreadable"], "region 'A'");
}

#[test]
fn a_typed_puzzle_may_start_with_a_dash() {
    check(&format!("count {} --limit 2", ".4.3.....3..2...".replace('.', "-")), "", 0, &["1"], "");
}

#[test]
fn every_layout_is_obeyed() {
    check("count --layout 2x2+x", EMPTY_4X4, 0, &["48"], "");
    check("count --layout latin:4", EMPTY_4X4, 0, &["576"], "");
    check("count --layout latin:3", ".........", 0, &["12"], "");
    check("count --layout jigsaw", "................ AABBAABBCCDDCCDD", 0, &["288"], "");
    check("count --layout jigsaw+x", "................ AABBAABBCCDDCCDD", 0, &["48"], "");
    check("count --layout 2x2", &format!("12..{}", "1234".repeat(15)), 0, &["144"], "");
}

#[test]
fn solve_answers_in_the_inputs_alphabet_and_convert_in_the_one_asked_for() {
    let hex = sixteen("0123456789abcdef");
    let Run { out: solution, .. } = run("solve", &hex);
    assert!(solution.starts_with("0123456789abcdef4567"), "{solution}");
    check("convert", &hex, 0, &[&sixteen("123456789ABCDEFG")], "");
    check("convert --to-alphabet A-P", &hex, 0, &[&sixteen("ABCDEFGHIJKLMNOP")], "");
}

#[test]
fn solve_reports_a_wrong_published_solution_but_not_another_right_one() {
    let wrong = SOLUTION.replacen("46", "64", 1);
    let table = format!("puzzle,solution\n{PUZZLE},{SOLUTION}\n{PUZZLE},{wrong}\n");
    check("solve", &table, 1, &[SOLUTION, SOLUTION], "<stdin>:3: the file's solution is wrong");
    let Run { status, err: stderr, .. } = run("solve", &format!("puzzle,solution\n{},{SOLUTION}\n", ".".repeat(81)));
    assert_eq!((status, &*stderr), (0, ""));
}

#[test]
fn jsonl_and_csv_carry_the_counters_and_read_back() {
    let Run { out: line, .. } = run("solve -s naive --format jsonl", PUZZLE);
    let answer: Value = serde_json::from_str(&line).unwrap();
    let fields =
        [&answer["status"], &answer["solution"], &answer["count"], &answer["exact"], &answer["stats"]["placements"]];
    assert_eq!(json!(fields), json!(["solved", SOLUTION, 1, false, 4208]));
    check("convert", &line, 0, &[PUZZLE], "");

    let Run { out: table, .. } = run("count -s dlx --format csv", &format!("=cmd|x {PUZZLE}"));
    assert_eq!(table.lines().nth(1).unwrap(), format!("<stdin>,1,'=cmd|x,3x3,{PUZZLE},counted,,1,true,0,0,"));
    check("convert", &table, 0, &[PUZZLE], "");
}

#[test]
fn output_is_the_same_for_any_number_of_threads() {
    let Run { out: shuffled, .. } = run("convert --shuffle --seed 1 --threads 3", &format!("{PUZZLE}\n").repeat(5000));
    let spoil = |(index, line): (usize, &str)| format!("{}\n", &line[usize::from(index % 701 == 700)..]);
    let file: String = shuffled.lines().enumerate().map(spoil).collect();
    let alone = run("solve --unique --threads 1", &file);
    assert_eq!(alone.out.lines().collect::<std::collections::HashSet<_>>().len(), 5000 - 7 + 1);
    assert!(alone.err.starts_with("<stdin>:701: found 80 cells"));
    assert!(run("solve --unique --threads 5", &file) == alone);
    assert!(run("convert --shuffle --seed 1 --threads 1", &format!("{PUZZLE}\n").repeat(5000)).out == shuffled);
}

#[test]
fn an_answer_does_not_wait_for_more_input() {
    let desk = Desk::new();
    let mut child = desk.spawn("solve --threads 2");
    let (mut stdin, mut answers) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for round in 0..400 {
        let line = if round < 300 { format!("{PUZZLE}\n") } else { format!("{{\"puzzle\":\"{PUZZLE}\"}}\n") };
        stdin.write_all(line.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), SOLUTION);
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let desk = Desk::new();
    let mut child = desk.spawn("count --all --threads 2");
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(format!("{PUZZLE}\n{}\n", ".".repeat(81)).as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn dimacs_is_one_formula_for_each_file() {
    let Run { status, out: formula, .. } = run("convert --format dimacs", PUZZLE);
    assert!(status == 0 && formula.matches("p cnf").count() == 1);
    let both = format!("{PUZZLE}\n{OTHER}\n");
    check("convert --format dimacs", &both, 2, &[], "--output-dir");

    let (desk, arguments) = (Desk::new(), "convert --format dimacs --output-dir .");
    assert_eq!(desk.pipe(arguments, &both).out.lines().count(), 2);
    assert_eq!(desk.pipe(arguments, OTHER).status, 2, "an existing file is never overwritten");
    assert_eq!(desk.read("000001.cnf"), formula);
}

#[test]
fn listings_and_help_cover_every_strategy_and_verb() {
    let names = Vec::from_iter(ninefold::Registry::builtin().entries().iter().map(|entry| entry.name().to_owned()));
    assert_eq!(Vec::from_iter(run("strategies --format line", "").out.lines()), names);
    assert!(run("strategies", "").out.contains("min-box:original=false"));
    let script = run("completions bash", "").out;
    for verb in ["solve", "count", "validate", "convert", "strategies", "completions"] {
        assert!(script.contains(verb) && run(&format!("{verb} --help"), "").out.contains("Examples:"), "{verb}");
    }
}

#[test]
fn a_strategy_that_gives_up_is_stopped_and_takes_a_seed() {
    check("count -s walk", EMPTY_4X4, 1, &[">=1"], "stopped: the strategy gave up");
    check("solve --unique -s anneal", EMPTY_4X4, 1, &["stopped"], "stopped: the strategy gave up");
    for verb in ["solve --format jsonl", "count --limit 1 --format jsonl", "trace"] {
        let [first, again, other] = [1, 1, 2].map(|seed| run(&format!("{verb} -s anneal --seed {seed}"), EMPTY_4X4));
        assert!(first.status == 0 && first == again && first != other, "{verb}");
    }
    let rows = run("strategies --format jsonl", "").out;
    let flags = rows.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let flags = Vec::from_iter(flags.map(|row| json!([row["name"], row["incomplete"], row["random"]])));
    assert!([json!(["walk", true, true]), json!(["auto", false, false])].iter().all(|row| flags.contains(row)));
    assert!(run("strategies", "").out.contains("incomplete, random"));
}

#[test]
fn convert_keeps_rules_or_says_that_it_cannot() {
    let line = format!("{PUZZLE}@3x3+cage:r1c1,r1c3=9");
    let Run { status, out: link, .. } = run("convert --format fpuzzles", &line);
    assert!(status == 0 && link.starts_with("https://www.f-puzzles.com/?load=N4Ig"), "{link}");
    check(&format!("convert {}", link.trim()), "", 0, &[&line], "");
    check("solve -s min-box", &link, 0, &[SOLUTION], "");
    check("solve", &format!("{PUZZLE}@3x3+even:r1c1"), 1, &["invalid"], "the rule even:r1c1 is broken by 5 at r1c1");
    check("convert --format fpuzzles --layout 2x2+table:r1c1=1", EMPTY_4X4, 1, &["unsupported"], "no key for the rule");
    let Run { out: diagonal, .. } = run("convert --format fpuzzles --layout 2x2+x", EMPTY_4X4);
    check("convert", &diagonal, 0, &["................@2x2+x"], "");
    check("count", "................@2x2+x", 0, &["48"], "");
}
