use ninefold::canonical::Canonical;
use serde_json::json;

use crate::support::{OTHER, PUZZLE, SOLUTION, board, disguised, run};

fn form(puzzle: &str) -> String {
    Canonical::of(&board(puzzle)).unwrap().board().to_string()
}

#[test]
fn every_disguise_gets_the_same_line() {
    let file = format!("{PUZZLE}\n{}\n{OTHER}\n", disguised(PUZZLE, 1));
    run("convert --canonical", &file).is(0, &format!("{0}\n{0}\n{1}\n", form(PUZZLE), form(OTHER)), "");
}

#[test]
fn tables_get_the_automorphisms_and_the_solution_of_the_form() {
    let file = format!("puzzle,solution\n{PUZZLE},{SOLUTION}\n{},\n", ".".repeat(81));
    let table = run("convert --canonical --format csv", &file);
    assert_eq!(table.column("automorphisms"), ["1", "3359232"]);
    assert_eq!(table.column("solution")[0], run("solve", &form(PUZZLE)).out.trim_end());
    assert_eq!(run("convert --canonical --format jsonl", &file).rows()[1]["automorphisms"], 3_359_232);
    run("convert --canonical --keep-columns", &table.out).is(0, &table.out, "");
}

#[test]
fn a_layout_with_no_form_is_refused_by_name() {
    let (empty, reason) = (".".repeat(81), "<stdin>:1: the layout 3x3+x has no canonical form");
    run("convert --canonical --layout 3x3+x", &empty).is(1, "unsupported\n", reason);
    run("convert --canonical --layout 3x3+x --format dimacs", &empty).is(1, "", reason);
    run("convert --canonical --layout 3x3+x --format jsonl --keep-columns", &empty).is(1, "", reason);
}

#[test]
fn a_formula_is_that_of_the_form() {
    run("convert --canonical --format dimacs", PUZZLE).is(0, &run("convert --format dimacs", &form(PUZZLE)).out, "");
}

#[test]
fn other_columns_are_kept() {
    let file = format!("source,id,question,rating\n\"a, \"\"b\"\"\",7,{PUZZLE},-1.5\n=1+1,8,{OTHER},\n");
    let plain = format!("label,layout,puzzle,solution\n7,3x3,{PUZZLE},\n8,3x3,{OTHER},\n");
    run("convert --columns label,layout,puzzle,solution", &file).is(0, &plain, "");
    let kept = run("convert --format csv", &file);
    assert_eq!(kept.out.lines().next(), Some("label,layout,puzzle,solution,source,rating"));
    assert_eq!(
        (kept.column("source"), kept.column("rating")),
        (vec!["a, \"b\"".into(), "'=1+1".into()], vec!["-1.5".into(), String::new()])
    );
    run("convert --keep-columns", &kept.out).is(0, &kept.out, "");
    run("convert --keep-columns --format line", &file).is(2, "", "--keep-columns is for --format csv or jsonl");
}

#[test]
fn json_members_keep_their_types_and_none_overwrites_another() {
    let object = json!({"id": "a", "label": "b", "puzzle": PUZZLE, "rating": 7.5, "tags": ["x", null], "q\"": "007"});
    let kept = run("convert --keep-columns --format jsonl", &format!("{object:#}\n"));
    let expected = json!({
        "label": "a", "label_2": "b", "layout": "3x3", "puzzle": PUZZLE, "rating": 7.5, "tags": ["x", null], "q\"": "007"
    });
    assert_eq!(kept.rows(), [expected]);
}

#[test]
fn a_column_with_no_place_in_the_heading_is_reported() {
    let rows = [json!({"puzzle": PUZZLE, "a": 1, "b": 2}), json!({"puzzle": OTHER, "b": 3, "c": 4})];
    let kept = run("convert --keep-columns", &format!("{}\n{}\n", rows[0], rows[1]));
    assert_eq!((kept.status, kept.column("a").join("|"), kept.column("b").join("|")), (1, "1|".into(), "2|3".into()));
    kept.says("<stdin>:2: the column 'c' is left out");
}
