//! `ninefold rate`, `ninefold explain` and `ninefold generate --rating`.

use ninefold::human::Rater;
use serde_json::{Value, json};

use crate::support::{Desk, ESCARGOT, PUZZLE, Run, board, rated, run};

fn played_wrong() -> String {
    PUZZLE.replacen("53.", "531", 1)
}

#[test]
fn rate_gives_each_puzzle_a_line_on_any_number_of_threads() {
    let (empty, clash) = (".".repeat(81), PUZZLE.replacen("53.", "535", 1));
    let input = [PUZZLE, &rated("4.2").to_string(), ESCARGOT, &empty, &played_wrong(), &clash].join("\n");
    for threads in ["1", "3"] {
        let Run { status, out: output, err: errors } = run(&format!("rate --without nested -j {threads}"), &input);
        assert_eq!(output, "1.2 hidden-single\n4.2 xy-wing\n>=10.0\nmultiple\nunsolvable\ninvalid\n");
        assert_eq!((status, errors.lines().count()), (1, 3), "{errors}");
        assert!(errors.contains("<stdin>:4: the puzzle has several solutions"), "{errors}");
    }
    assert_eq!(run(&format!("rate --max-guesses 0 {ESCARGOT}"), "").out, "stopped\n");
    assert_eq!(run(&format!("rate --timeout 0s {ESCARGOT}"), "").out, "stopped\n");
}

#[test]
fn rate_has_the_details_in_csv_and_jsonl() {
    let puzzle = rated("3.0");
    let clues = puzzle.givens().count();
    let heading = "file,line,label,layout,puzzle,status,rating,exact,technique,pearl,diamond,clues,grade,reason";
    let row = format!("<stdin>,1,,3x3,{puzzle},rated,3.0,true,naked-pair,1.2,1.2,{clues},search,");
    run("rate --format csv", &puzzle.to_string()).is(0, &format!("{heading}\n{row}\n"), "");

    let stuck: Value = serde_json::from_str(&run("rate --format=jsonl --without=nested", ESCARGOT).out).unwrap();
    let fields = ["status", "rating", "exact", "technique", "diamond"].map(|name| &stuck[name]);
    assert_eq!(json!(fields), json!(["stuck", 10.0, false, null, 1.2]));
}

#[test]
fn explain_prints_the_steps_of_the_library() {
    let puzzle = rated("4.2");
    let explanation = Rater::new().explain(&puzzle).unwrap();
    let Run { status, out: output, .. } = run("explain", &puzzle.to_string());
    let lines: Vec<&str> = output.lines().collect();
    assert_eq!((status, lines.len()), (0, explanation.steps().len() + 1));
    assert!(lines.iter().zip(explanation.steps()).all(|(line, step)| line.ends_with(&step.to_string())));
    assert!(output.ends_with("steps, rated 4.2 for xy-wing\n"), "{output}");

    let first = &explanation.steps()[0];
    assert_eq!(run("explain --next", &puzzle.to_string()).out, format!("hidden-single (1.2): {first}\n"));
    let hint: Value = serde_json::from_str(&run("explain --next --format=jsonl", &puzzle.to_string()).out).unwrap();
    let (cell, digit) = first.placement().unwrap();
    assert_eq!(hint["steps"][0]["placement"], json!({ "cell": cell.to_string(), "digit": digit.get() }));
}

#[test]
fn explain_speaks_in_the_symbols_of_the_puzzle() {
    let hint = run("explain --next --alphabet A-D", ".D.C.....C..B...").out;
    assert!(["A.\n", "B.\n", "C.\n", "D.\n"].iter().any(|end| hint.ends_with(&format!(" is {end}"))), "{hint}");
}

#[test]
fn techniques_can_be_chosen_or_left_out() {
    let puzzle = rated("4.5").to_string();
    let Run { status, out: output, .. } = run("explain --without uniqueness", &puzzle);
    assert!(status == 0 && !output.contains("unique-"), "{output}");
    let Run { status, out: output, .. } = run("explain --techniques singles,Pointing", &puzzle);
    assert!(status == 1 && output.lines().last().unwrap().starts_with("stuck: after"), "{output}");
    let Run { status, err: error, .. } = run("explain --techniques x-wng", &puzzle);
    assert!(status == 2 && error.contains("the nearest is 'x-wing'"), "{error}");
}

#[test]
fn a_mistake_is_pointed_out() {
    let Run { status, out: output, .. } = run("explain --next", &played_wrong());
    assert!(
        status == 1 && output.starts_with("mistake: the grid has no solution") && output.contains("r1c3"),
        "{output}"
    );
    assert_eq!(run(&format!("explain --givens {PUZZLE}"), &played_wrong()).out, "mistake: r1c3 is not 1\n");
    assert!(run("explain", &PUZZLE.replacen("53.", "535", 1)).out.starts_with("mistake: two 5s in row 1"));

    let marks = |(at, cell): (usize, char)| match cell {
        '.' => if at == 2 { "12......." } else { "123456789" }.to_owned(),
        _ => ('1'..='9').map(|digit| if digit == cell { digit } else { '.' }).collect(),
    };
    let pencilmarks: String = PUZZLE.chars().enumerate().map(marks).collect();
    assert_eq!(
        run(&format!("explain --givens {PUZZLE}"), &pencilmarks).out,
        "mistake: r1c3 should still have the pencilmark 4\n"
    );
    assert_eq!(run("explain --next", &pencilmarks.replacen("12.......", "12.4.....", 1)).status, 0);
}

#[test]
fn the_page_replaces_only_its_own_kind() {
    let desk = Desk::with(&[("notes.txt", "mine")]);
    let write = |options| desk.pipe(&format!("explain --html {options}"), &format!("{PUZZLE}\n{}", rated("4.2")));
    write("steps.html").says("the first of several");
    write("steps.html --puzzle 2").succeeds();
    assert!(desk.read("steps.html").contains("rated 4.2 for xy-wing</h1>"));
    write("steps.html --puzzle 3").says("there is no puzzle 3");

    assert_eq!(write("notes.txt").status, 2);
    assert_eq!(desk.read("notes.txt"), "mine");
}

#[test]
fn generated_puzzles_have_the_rating_asked_for() {
    for (range, least, most, layout) in
        [("3.0..4.5", 30, 45, "3x3"), ("..1.2", 10, 12, "3x3"), ("7.0..", 70, 255, "3x3"), ("2.6", 26, 26, "2x3+x")]
    {
        let options = format!("-n3 --seed=1 --timeout=1h --format=jsonl --layout {layout} --rating {range}");
        let Run { status, out: puzzles, .. } = run(&format!("generate {options}"), "");
        let ratings = run("rate", &puzzles).out;
        let tenths = ratings.lines().map(|line| line.split(' ').next().unwrap().replace('.', "").parse().unwrap());
        assert_eq!((status, tenths.filter(|tenths: &u8| (least..=most).contains(tenths)).count()), (0, 3), "{ratings}");
    }
    assert_eq!(Rater::new().rate(&board(PINNED)).unwrap().score().to_string(), "3.4");
    assert_eq!(run("generate --seed=1 --rating=3.0..4.5", "").out.trim(), PINNED);
}

/// A seed's output may never change, so neither may a rating that it depends on.
const PINNED: &str = "8.14.7....7..5....35..8......3.....9.2..36.....45..6.3........6.....14.....92.17.";

#[test]
fn a_range_that_no_puzzle_is_in_is_refused() {
    for (options, reason) in [
        ("--rating=4.5..3.0", "backwards"),
        ("--rating=2.1..2.2", "no technique"),
        ("--rating=hard", "not a rating"),
        ("--rating=3.0 --kind=multiple", "only unique"),
        ("--rating=3.0 --difficulty=singles", "no puzzle of difficulty"),
    ] {
        let Run { status, err: error, .. } = run(&format!("generate {options}"), "");
        assert!(status == 2 && error.contains(reason), "{options}: {error}");
    }
}
