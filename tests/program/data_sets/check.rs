use serde_json::json;

use crate::support::{Desk, PUZZLE, SOLUTION, UNSOLVABLE, run};

/// The solution with two of the puzzle's 51 blanks wrong.
fn slip() -> String {
    SOLUTION.replacen("46", "64", 1)
}

#[test]
fn each_answer_is_graded_and_summed_up() {
    let rows = [SOLUTION, &slip(), "", "nan"].map(|answer| format!("{PUZZLE},{SOLUTION},{answer}\n")).concat();
    let run = run("check", &format!("question,answer,prediction\n{rows}"));
    assert_eq!((run.status, run.words()), (1, vec!["correct", "wrong", "missing", "missing"]));
    assert!(run.out.contains("wrong\t<stdin>:3: two "), "{}", run.out);
    let summary = "answers: the column 'prediction'\npuzzles: 1 of 4 correct (25.00%), 1 wrong, 2 missing\n\
                   cells: 160 of 324 correct (49.38%)\nblank cells: 100 of 204 correct (49.02%)\n";
    assert_eq!(run.err, summary);
}

#[test]
fn the_column_can_be_named() {
    let file = format!("puzzle,answer,mine\n{PUZZLE},{SOLUTION},{}\n", slip());
    run("check --column answer", &file).is(0, "correct\n", "answers: the column 'answer'");
    assert_eq!(run("check --column mine", &file).words(), ["wrong"]);
    for (arguments, file, reason) in [
        ("check", &*file, "the answers could be 'mine' or 'answer'"),
        ("check --column yours", &*file, "there is no column 'yours'"),
        ("check", PUZZLE, "there are no answers"),
        ("check", "", "no puzzle found"),
    ] {
        let run = run(arguments, file);
        assert_eq!(run.status, 2);
        run.says(reason);
    }
}

#[test]
fn any_valid_solution_is_correct_and_nothing_else_is() {
    let puzzle = "1...............";
    let answers =
        ["1234341221434321", "1243342121344312", "2134341212434321", "123434122143432.", "12343412", "I give up"];
    let rows = answers.map(|answer| format!("{puzzle},{},{answer}\n", answers[0])).concat();
    let run = run("check", &format!("puzzle,solution,prediction\n{rows}"));
    assert_eq!(run.words(), ["correct", "correct", "wrong", "wrong", "wrong", "wrong"]);
}

#[test]
fn cells_are_counted_against_the_nearest_solution() {
    let empty = ".".repeat(81);
    let rows = [
        (PUZZLE, slip()),
        (PUZZLE, PUZZLE.into()),
        (&empty, SOLUTION.replacen('5', "3", 1)),
        (UNSOLVABLE, SOLUTION.into()),
    ];
    let file = rows.map(|(puzzle, answer)| json!({"puzzle": puzzle, "prediction": answer}).to_string() + "\n").concat();
    let table = run("check --format csv", &file);
    assert_eq!(table.column("status"), ["wrong"; 4]);
    assert_eq!(table.column("cells_right"), ["79", "30", "80", ""]);
    assert_eq!(table.column("blanks_right"), ["49", "0", "80", ""]);
    table.says("the cells of 1 puzzle are not counted");
    assert_eq!(run("check --format jsonl", &file).rows()[0]["blanks"], 51);
}

#[test]
fn a_limit_changes_no_grade() {
    let file = format!("puzzle,answer\n{0},{SOLUTION}\n{0},{1}\n", ".".repeat(81), "1".repeat(81));
    let run = run("check --max-guesses 0", &file);
    assert_eq!(run.words(), ["correct", "wrong"]);
    assert!(run.out.contains("its cells are not counted (stopped"), "{}", run.out);
}

#[test]
fn a_row_without_a_prediction_is_never_graded_by_its_reference() {
    let (with, without) = (
        json!({"puzzle": PUZZLE, "solution": SOLUTION, "prediction": SOLUTION}),
        json!({"puzzle": PUZZLE, "solution": SOLUTION}),
    );
    for file in [format!("{with}\n{without}\n"), format!("{without}\n{with}\n")] {
        assert_ne!(run("check", &file).status, 0);
        let named = run("check --column prediction", &file);
        assert_eq!(named.status, 1);
        named.says("1 of 2 correct (50.00%), 0 wrong, 1 missing");
    }
}

#[test]
fn a_second_file_stays_in_step() {
    let puzzles = format!("{0}\n{0}\n{1}\n{0}\n{0}\n{0}\n", PUZZLE, PUZZLE.replacen('7', "5", 1));
    let answers = format!("nan\n\n{SOLUTION}\n{}\nno idea\n{SOLUTION}\n\n", slip());
    let run = Desk::with(&[("puzzles", &puzzles), ("answers", &answers)]).run("check puzzles answers");
    assert_eq!((run.status, run.words()), (1, vec!["missing", "missing", "wrong", "wrong", "wrong", "correct"]));
    assert!(run.out.contains("puzzles:3: the puzzle is invalid") && run.out.contains("answers:4: two "), "{}", run.out);
}

#[test]
fn too_few_or_too_many_answers_fail() {
    let desk = Desk::with(&[("puzzles", &format!("{PUZZLE}\n").repeat(2))]);
    let answers = |count| desk.pipe("check puzzles -", &format!("{SOLUTION}\n").repeat(count));
    answers(1).is(1, "correct\nmissing\tpuzzles:2: no answer\n", "the answers end with 1 puzzle to go");
    answers(2).is(0, "correct\ncorrect\n", "2 of 2 correct (100.00%)");
    answers(3).is(1, "correct\ncorrect\n", "<stdin>:3: there are more answers than puzzles");
    desk.run("check puzzles absent.txt").is(2, "", "absent.txt");
}

#[test]
fn whatever_solve_prints_can_be_graded() {
    let desk = Desk::with(&[("puzzles", &format!("{PUZZLE}\n{UNSOLVABLE}\n{PUZZLE}\n"))]);
    for format in ["line", "grid", "csv", "jsonl"] {
        let run = desk.pipe("check puzzles -", &desk.run(&format!("solve puzzles --format {format}")).out);
        let is_correct = Vec::from_iter(run.words().into_iter().map(|word| word == "correct"));
        assert_eq!(is_correct, [true, false, true], "{format}: {run:?}");
    }
}

#[test]
fn a_run_that_is_cut_short_does_not_pass() {
    // More grades than any pipe holds, so that a write must fail.
    let desk = Desk::with(&[("answers", &format!("puzzle,answer\n{}", format!("{PUZZLE},\n").repeat(20_000)))]);
    let mut child = desk.spawn("check answers --format jsonl");
    drop(child.stdout.take());
    assert_eq!(child.wait().unwrap().code(), Some(1));
}
