//! A table's columns go through every verb that writes rows.

use serde_json::json;

use crate::support::{Desk, OTHER, PUZZLE, SOLUTION, run};

fn table() -> String {
    let other = run("solve", OTHER).out;
    format!("source,question,answer,rating\nbook,{PUZZLE},{SOLUTION},1.50\n\"a, b\",{OTHER},{},9\n", other.trim_end())
}

#[test]
fn a_table_comes_out_as_it_went_in() {
    run("convert --columns source,question,answer,rating", &table()).is(0, &table(), "");
    let zeros = table().replace(PUZZLE, &PUZZLE.replace('.', "0")).replace(OTHER, &OTHER.replace('.', "0"));
    run("convert --columns source,question,answer,rating --blank 0", &table()).is(0, &zeros, "");
    run("convert --blank 0", PUZZLE).is(0, &(PUZZLE.replace('.', "0") + "\n"), "");
    run("convert --blank 0 --to-alphabet 0-F", PUZZLE).is(2, "", "0 is a digit");
    let rows = run("convert --columns rating,puzzle,label --format jsonl", &table()).out;
    assert!(rows.starts_with(&format!("{{\"rating\":\"1.50\",\"puzzle\":\"{PUZZLE}\",\"label\":null}}\n")), "{rows}");
}

#[test]
fn every_verb_keeps_and_picks() {
    for (verb, added) in [("solve", "rating"), ("count", "rating"), ("rate", "rating_2"), ("check", "rating")] {
        let kept = run(&format!("{verb} --keep-columns"), &table());
        assert!(kept.out.lines().next().unwrap().ends_with(&format!(",source,answer,{added}")), "{kept:?}");
        assert_eq!(
            (kept.status, &kept.column("answer")[0], &kept.column(added)[0]),
            (0, &SOLUTION.into(), &"1.50".into())
        );
        let picked = run(&format!("{verb} --columns question,source,line"), &table());
        assert_eq!(picked.out, format!("question,source,line\n{PUZZLE},book,2\n{OTHER},\"a, b\",3\n"));
        run(&format!("{verb} --columns sauce"), &table()).is(2, "", "there is no column 'sauce'");
        run(&format!("{verb} --keep-columns --format line"), &table()).is(2, "", "is for --format csv or jsonl");
        let named = run(&format!("{verb} --keep-columns --format jsonl"), &table().replace("answer", "solution"));
        assert_eq!(named.rows()[0]["solution"], SOLUTION);
    }
    let all = run("solve --all --columns source,count", &format!("source,puzzle\nempty,{}\n", ".".repeat(16)));
    assert_eq!(all.out.lines().last(), Some("empty,288"));
}

#[test]
fn a_bad_puzzle_keeps_its_columns_and_its_place_on_any_number_of_threads() {
    let row = |number: usize| {
        format!("{},{number}\n", if number.is_multiple_of(50) { PUZZLE.replacen('7', "5", 1) } else { PUZZLE.into() })
    };
    let file = format!("puzzle,number\n{}", String::from_iter((0..3000).map(row)));
    for threads in [1, 4] {
        let kept = run(&format!("count --keep-columns -j{threads}"), &file);
        assert_eq!(kept.column("number"), Vec::from_iter((0..3000).map(|number| number.to_string())));
    }
}

#[test]
fn a_member_that_comes_late_can_be_picked() {
    let file = format!("{}\n{}\n", json!({"puzzle": PUZZLE}), json!({"puzzle": OTHER, "late": 4}));
    run("convert --columns puzzle,late", &file).is(0, &format!("puzzle,late\n{PUZZLE},\n{OTHER},4\n"), "");
    run("convert --columns puzzle,never", &file).gives(2, "there is no column 'never'");
}

#[test]
fn rules_stay_with_the_cells_when_their_column_goes() {
    let killer = format!("{}@2x2+cage:r1c1,r1c2=3", ".".repeat(16));
    assert_eq!(run("convert --columns puzzle", &killer).column("puzzle"), [killer]);
}

#[test]
fn one_of_several_columns_of_puzzles_can_be_chosen() {
    let object = json!({"puzzle": PUZZLE, "harder": OTHER});
    for file in [format!("puzzle,harder\n{}", format!("{PUZZLE},{OTHER}\n").repeat(5)), format!("{object}\n").repeat(5)]
    {
        run("convert", &file).gives(1, "Choose one with --puzzle-column");
        run("convert --puzzle-column harder", &file).is(0, &format!("{OTHER}\n").repeat(5), "");
        run("convert --puzzle-column puzzle", &file).is(0, &format!("{PUZZLE}\n").repeat(5), "");
        run("convert --puzzle-column easier", &file).gives(2, "there is no column 'easier'");
    }
    run("solve --puzzle-column harder", &format!("{PUZZLE}\n").repeat(5)).gives(2, "there is no column 'harder'");
}

#[test]
fn copies_are_disguises_with_their_solutions_and_columns() {
    for copies in [3, 1500] {
        let made = run(&format!("convert --shuffle --seed 5 --copies {copies} --format csv"), &table());
        assert_eq!(made.column("source"), [vec!["book"; copies], vec!["a, b"; copies]].concat());
        assert_eq!(std::collections::HashSet::<String>::from_iter(made.column("puzzle")).len(), 2 * copies);
        run("check", &made.out).gives(0, "(100.00%)");
        run("dedup", &made.out).gives(0, ": 2 kept");
    }
    let bad = run("convert --shuffle --copies 3", &PUZZLE.replacen('7', "5", 1));
    assert_eq!((bad.status, &*bad.out, bad.err.lines().count()), (1, "invalid\ninvalid\ninvalid\n", 1));
}

#[test]
fn no_column_stands_in_for_another() {
    let labelled = format!("id,puzzle,label\n7,{PUZZLE},hard\n");
    run("convert --columns id,puzzle,label", &labelled).is(0, &labelled, "");
    run("count --columns id,puzzle,label", &labelled).is(0, &labelled, "");
    let file = format!("id,puzzle,prediction\n1,,{SOLUTION}\n2,{PUZZLE},{SOLUTION}\n");
    assert_eq!(run("validate", &file).words(), ["unreadable", "valid"]);
}

#[test]
fn a_row_with_no_board_is_reported_and_the_others_are_graded() {
    for cells in [0, 1, 65 * 65] {
        let file = format!("puzzle,note,response\n{PUZZLE},,{SOLUTION}\n{},{SOLUTION},\n", ".".repeat(cells));
        let graded = run("check --column response", &file);
        assert_eq!(graded.status, 2, "{}", graded.err);
        assert!(graded.out.starts_with("correct\nmissing\t"), "{}", graded.out);
    }
}

#[test]
fn a_comparison_and_its_study_read_the_chosen_column() {
    let desk = Desk::new();
    desk.write("both.csv", format!("puzzle,harder\n{PUZZLE},{OTHER}\n"));
    desk.run("compare both.csv -s dlx --puzzle-column harder --timeout 60s --out first").succeeds();
    desk.run("study run first/study.toml --out again").succeeds();
    desk.run("study verify again").succeeds();
    for folder in ["first", "again"] {
        assert!(desk.read(&format!("{folder}/records.jsonl")).contains(&format!("\"board\":\"{OTHER}\"")));
    }
}
