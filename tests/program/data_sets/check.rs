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
    assert_eq!(run.words(), ["correct", "correct", "wrong", "wrong", "wrong", "missing"]);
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
    assert_eq!((run.status, run.words()), (1, vec!["missing", "missing", "wrong", "wrong", "missing", "correct"]));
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

#[test]
fn a_models_text_gets_the_same_grade_from_any_file() {
    let file = include_str!("../../data/model-text.jsonl");
    let samples = Vec::from_iter(file.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()));
    let each = |line: &dyn Fn(&str, &str) -> String| {
        let text = |sample: &serde_json::Value, name: &str| sample[name].as_str().unwrap().to_owned();
        String::from_iter(samples.iter().map(|sample| line(&text(sample, "puzzle"), &text(sample, "response")) + "\n"))
    };
    let field = |text: &str| {
        format!("\"Well, here is the puzzle, {PUZZLE},\nso, {PUZZLE}\nand then\n{}\"", text.replace('"', "\"\""))
            .replace(PUZZLE, samples[0]["puzzle"].as_str().unwrap())
    };
    let field = |text: &str| if text.contains("not solve") { text.to_owned() } else { field(text) };
    let desk = Desk::with(&[
        ("samples", file),
        ("puzzles", &each(&|puzzle, _| puzzle.to_owned())),
        ("table", &format!("puzzle,response\n{}", each(&|puzzle, text| format!("{puzzle},{}", field(text))))),
        (
            "prompts",
            &each(&|puzzle, text| {
                json!({"prompt": format!("Solve {puzzle}"), "puzzle": puzzle, "generation": text}).to_string()
            }),
        ),
        ("objects", &each(&|_, text| json!({"model": "m", "response": text}).to_string())),
        ("column", &format!("number,response\n{}", each(&|_, text| format!("1,\"{}\"", text.replace('"', "\"\""))))),
        ("strings", &each(&|_, text| json!(text).to_string())),
    ]);
    desk.write("converted", desk.run("convert samples --format csv").out);
    let grades = Vec::from_iter(samples.iter().map(|sample| sample["grade"].as_str().unwrap()));
    for files in [
        "samples",
        "table",
        "converted",
        "prompts --column generation",
        "puzzles objects",
        "puzzles column",
        "puzzles strings",
    ] {
        let run = desk.run(&format!("check {files}"));
        assert_eq!(run.words(), grades, "{files}: {run:?}");
    }
}

#[test]
fn a_text_under_any_name_is_never_passed_over_for_the_reference() {
    let text = format!("{} So: {}", "Step 10 of 200. ".repeat(40), slip());
    let file = json!({"puzzle": PUZZLE, "solution": SOLUTION, "generation": text}).to_string();
    run("check", &file).gives(2, "the answers could be 'generation' or 'solution'");
}

#[test]
fn a_destroyed_answer_is_no_part_of_the_accuracy() {
    let run = run("check", &format!("puzzle;prediction\n{PUZZLE};5,34679E+80\n{PUZZLE};{SOLUTION}\n"));
    assert_eq!((run.status, run.words()), (2, vec!["unreadable", "correct"]));
    run.says("puzzles: 1 of 1 correct");
    run.says("not graded: 1 answer that a spreadsheet destroyed");
}

#[test]
fn each_group_gets_its_accuracy() {
    let rows = [("10", SOLUTION), ("2.5", &slip()), ("2.5", SOLUTION), ("", ""), ("easy", SOLUTION), ("1", "")];
    let file = format!(
        "puzzle,rating,pred\n{}",
        rows.map(|(rating, answer)| format!("{PUZZLE},{rating},{answer}\n")).concat()
    );
    let groups = |run: crate::support::Run| {
        let lines = run.err.lines().skip_while(|line| !line.starts_with("rating")).skip(1);
        Vec::from_iter(lines.map(|line| Vec::from_iter(line.split_whitespace()).join(" ")))
    };
    let (none, all) = ("1 0 0 1 0.00% 0.00% 0.00%", "1 1 0 0 100.00% 100.00% 100.00%");
    let expected = |[low, middle, high]: [&str; 3]| {
        let middle = format!("{middle} 2 1 1 0 50.00% 98.77% 98.04%");
        [format!("{low} {none}"), middle, format!("{high} {all}"), format!("easy {all}"), format!("(none) {none}")]
    };
    assert_eq!(groups(run("check --by rating", &file)), expected(["1", "2.5", "10"]));
    let desk = Desk::with(&[("puzzles", &file), ("answers", &rows.map(|row| format!("{}\n", row.1)).concat())]);
    let banded = desk.run("check puzzles answers --by rating --bands 2.5,10");
    assert_eq!(groups(banded), expected(["under 2.5", "2.5 to under 10", "10 and over"]));
    run("check --by source", &file).gives(2, "the puzzles have no column 'source'");
    run("check --by rating --bands 5,2", &file).is(2, "", "rising numbers");
}

#[test]
fn neither_a_heading_nor_reasoning_hides_the_answer() {
    let desk = Desk::with(&[("puzzles", &format!("{PUZZLE}\n").repeat(2))]);
    for mark in ["### Answer:", "####"] {
        assert_eq!(
            desk.pipe("check puzzles -", &format!("{mark} {}\n{mark} {SOLUTION}\n", slip())).words(),
            ["wrong", "correct"]
        );
    }
    let message = json!({"puzzle": PUZZLE, "response": {"content": slip(), "reasoning_content": SOLUTION}});
    assert_eq!(run("check", &message.to_string()).words(), ["wrong"]);
}
