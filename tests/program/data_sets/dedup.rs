use std::fmt::Write;

use ninefold::Layout;

use crate::support::{Desk, OTHER, PUZZLE, SOLUTION, UNSOLVABLE, disguised, run, shared, thinned_grid};

#[test]
fn the_first_of_each_class_is_printed_as_it_was() {
    let first = format!("{} # Monday\n", PUZZLE.replace('.', "0"));
    let file = format!("{first}{}\n{OTHER}\n{PUZZLE}\n", disguised(PUZZLE, 1));
    run("dedup", &file).is(0, &format!("{first}{OTHER}\n"), "4 puzzles: 2 kept, 2 removed (2 duplicates)");
}

#[test]
fn a_table_keeps_its_heading_and_columns() {
    let (heading, row) = ("source;question;answer;rating\n", format!("\"a;\nb\";{PUZZLE};{SOLUTION};-1\n"));
    let desk = Desk::with(&[("a.csv", &format!("{heading}{row}c;{};;2\n", disguised(PUZZLE, 1)))]);
    desk.run("dedup a.csv a.csv").is(0, &format!("{heading}{row}"), "1 kept, 3 removed");
    desk.pipe("dedup a.csv --against -", PUZZLE).is(0, heading, "0 kept, 2 removed (0 duplicates, 2 found in");
}

#[test]
fn grids_and_json_read_back() {
    let lines = format!("{PUZZLE}\n{}\n{OTHER}\n", disguised(PUZZLE, 1));
    let array = serde_json::json!(Vec::from_iter(lines.lines().map(|puzzle| serde_json::json!({ "puzzle": puzzle }))));
    for file in [run("convert --format grid", &lines).out, run("convert --format jsonl", &lines).out, array.to_string()]
    {
        run("convert", &run("dedup", &file).out).is(0, &format!("{PUZZLE}\n{OTHER}\n"), "");
    }
}

#[test]
fn the_list_says_which_matched_which() {
    let test = format!("id,puzzle\na,{UNSOLVABLE}\nb,{}\nc,{}\n", disguised(OTHER, 1), disguised(UNSOLVABLE, 2));
    let desk =
        Desk::with(&[("one", &format!("{PUZZLE}\n")), ("two", &format!("# a\n{PUZZLE}\n{OTHER}\n")), ("test", &test)]);
    for _ in ["makes the list", "replaces it"] {
        let run = desk.run("dedup test --against one --against two --matches list");
        run.is(0, &format!("id,puzzle\na,{UNSOLVABLE}\n"), "1 kept, 2 removed (1 duplicate, 1 found in --against)");
        let list =
            "file,line,number,label,first_file,first_line,first_number\ntest,3,2,b,two,3,2\ntest,4,3,c,test,2,1\n";
        assert_eq!(desk.read("list"), list);
    }
}

#[test]
fn the_list_replaces_no_other_file() {
    let desk = Desk::with(&[("puzzles", PUZZLE), ("notes", "mine")]);
    desk.run("dedup puzzles --matches puzzles").is(2, "", "neither an input nor the output");
    desk.run("dedup puzzles --matches notes").is(2, "", "is not a list of matches");
    assert_eq!((desk.read("puzzles"), desk.read("notes")), (PUZZLE.into(), "mine".into()));
}

#[test]
fn nothing_passes_as_new_without_the_other_set() {
    let desk = Desk::new();
    desk.pipe("dedup --against absent.txt --matches list", PUZZLE).is(2, "", "no puzzle can be called new");
    assert!(!desk.path("list").exists());
    desk.pipe("dedup --against -", PUZZLE).is(2, "", "standard input can be read only once");
}

#[test]
fn what_cannot_be_compared_is_reported_and_counted() {
    let faulty = format!("{}\n{PUZZLE}\n{}\n", PUZZLE.replacen('7', "5", 1), ".".repeat(256));
    let desk = Desk::with(&[("faulty", &faulty)]);
    let run = desk.run("dedup faulty");
    run.is(1, &format!("{PUZZLE}\n"), "1 kept, 2 removed (0 duplicates, 2 that could not be compared)");
    run.says("faulty:1: two 5s");
    run.says("faulty:3: the layout 4x4 has no canonical form");
    desk.pipe("dedup --against faulty", OTHER).is(1, &format!("{OTHER}\n"), "2 puzzles of --against could not be");
}

#[test]
fn equal_cells_of_other_layouts_are_other_classes() {
    let row = |(layout, cells)| format!("{layout},{}\n", ".".repeat(cells));
    let rows = [("2x2", 16), ("2x3", 36), ("3x2", 36), ("2x4", 64), ("4x2", 64), ("3x3", 81)].map(row).concat();
    run("dedup", &format!("layout,puzzle\n{rows}{rows}")).is(0, &format!("layout,puzzle\n{rows}"), "6 kept, 6 removed");
}

#[test]
fn the_output_is_the_same_on_any_number_of_threads() {
    let puzzles = Vec::from_iter((0..400).map(|seed| thinned_grid(&Layout::classic(), seed, 30).to_string()));
    let mut file = String::new();
    for (index, puzzle) in puzzles.iter().enumerate() {
        writeln!(file, "{puzzle}\n{}", disguised(&puzzles[index / 2], index as u64)).unwrap();
    }
    for threads in [1, 4] {
        run(&format!("dedup -j {threads}"), &file).is(0, &(puzzles.join("\n") + "\n"), "400 kept, 400 removed");
    }
}

#[test]
#[ignore = "needs NINEFOLD_SHARED"]
fn the_17_clue_puzzles_and_their_disguises_are_49158_classes() {
    let puzzles = run("convert", &std::fs::read_to_string(shared("corpora/17-clue.txt")).unwrap()).out;
    let doubled = puzzles.clone() + &run("convert --shuffle", &puzzles).out;
    run("dedup", &doubled).is(0, &puzzles, "49,158 kept, 49,158 removed");
}

#[test]
fn puzzles_can_be_told_apart_by_their_solutions() {
    let easier = disguised(&format!("{}{}", &crate::support::SOLUTION[..9], &PUZZLE[9..]), 3);
    let desk = Desk::with(&[("train", PUZZLE), ("test", &format!("{easier}\n{OTHER}\n"))]);
    desk.run("dedup test --against train").gives(0, "2 kept");
    desk.run("dedup test --against train --by solution").is(0, &format!("{OTHER}\n"), "1 found in --against");
    desk.pipe("dedup --by solution", &".".repeat(81)).is(1, "", "<stdin>:1: more than one solution");
}
