//! Puzzles deep in JSON and XML, and in source code.

use ninefold::format::{Reader, Record};

use super::{assert_reads, read, rows};
use crate::support::{OTHER, PUZZLE, SOLUTION};

fn records(text: &str) -> Vec<Record> {
    Reader::new(text.as_bytes()).map(Result::unwrap).collect()
}

/// Enough copies of a board for its list to pass the limit on a record.
const MANY: usize = 13_000;

fn long_list(board: &str) -> String {
    format!("[{}]", vec![format!("\"{board}\""); MANY].join(","))
}

#[test]
fn members_come_in_the_files_order() {
    let found =
        records(&format!("{{\"z\": \"{PUZZLE}\",\n\"10\": \"{OTHER}\",\n\"2\": \"{PUZZLE}\", \"2\": \"{OTHER}\"}}"));
    let found = Vec::from_iter(
        found.iter().map(|record| format!("{} {} {}", record.line(), record.label().unwrap(), record.board())),
    );
    assert_eq!(
        found,
        [format!("1 z {PUZZLE}"), format!("2 10 {OTHER}"), format!("3 2 {PUZZLE}"), format!("3 2 {OTHER}")]
    );
}

#[test]
fn solutions_are_no_puzzles_whatever_they_are_called() {
    for (puzzle, solution) in
        [("input", "output"), ("RawBoards", "SolvedBoards"), ("x", "y"), ("puzzle", "grid"), ("a", "b")]
    {
        for (one, other) in [
            (format!("\"{PUZZLE}\""), format!("\"{SOLUTION}\"")),
            (format!("[\"{PUZZLE}\"]"), format!("[\"{SOLUTION}\"]")),
        ] {
            let (one, other) = (format!("\"{puzzle}\": {one}"), format!("\"{solution}\": {other}"));
            for text in [format!("{{{one}, {other}}}"), format!("{{{other}, {one}}}")] {
                assert_reads(&text, &[PUZZLE]);
                assert_eq!(records(&text)[0].solution().unwrap().unwrap().to_string(), SOLUTION, "{text}");
            }
        }
    }
    assert_reads(format!("{{\"input\": \"oops\", \"output\": \"{SOLUTION}\"}}"), &["found 4 cells"]);
    assert_reads(format!("{{\"hard\": \"{OTHER}\", \"full\": \"{SOLUTION}\"}}"), &[OTHER, SOLUTION]);
}

#[test]
fn a_rule_that_is_not_read_is_refused() {
    let open = format!("{:.<81}", 1);
    for rule in [
        r#""cages": [{"sum": 3, "cells": [0, 1]}]"#,
        r#""thermometers": [[0, 1, 2]]"#,
        r#""antiQueen": true"#,
        r#""odd": [3]"#,
        r#""variant": "killer""#,
        r#""constraints": {"fortress": [1]}"#,
        r#""rules": "Normal rules apply. Digits in a cage add up to its clue.""#,
        r#""meta": {"arrows": [[1, 2]]}"#,
        r#""blobs": [{"cells": [0, 1]}]"#,
    ] {
        assert_reads(format!("{{\"puzzle\": \"{open}\", {rule}}}\n{{\"puzzle\": \"{OTHER}\"}}"), &["not read", OTHER]);
        assert_reads(format!("{{{rule}, \"data\": {{\"puzzles\": [\"{open}\"]}}}}"), &["not read"]);
    }
    for (switch, layout) in [("antiKnight", "@3x3+anti-knight"), ("diagonal", "@3x3+x")] {
        assert_reads(format!("{{\"puzzle\": \"{open}\", \"{switch}\": true}}"), &[layout]);
    }
    for harmless in [
        r#""cages": [], "antiknight": false, "arrows": null"#,
        r#""variant": "classic", "symmetry": "diagonal", "region": "EU""#,
        r#""rules": "Normal sudoku rules apply.", "constraints": ["rows", "columns", "boxes"]"#,
        r#""skyscraper": 2, "steps": [{"cells": [0, 1]}]"#,
        r#""diagonal": false, "layout": "3x3""#,
    ] {
        assert_reads(format!("{{\"puzzle\": \"{PUZZLE}\", {harmless}}}"), &[PUZZLE]);
    }
    assert_reads(
        format!("<opensudoku><game data='{PUZZLE}'><cage sum='3'/></game><game data='{OTHER}'/></opensudoku>"),
        &["'cage'", OTHER],
    );
}

#[test]
fn regions_are_obeyed() {
    let object = |regions: &str| format!("{{\"puzzle\": \"1..............2\", \"regions\": {regions}}}");
    for regions in ["\"AAABCABBCCDBCDDD\"", "[[0,0,0,1],[2,0,1,1],[2,2,3,1],[2,3,3,3]]"] {
        assert_reads(object(regions), &["@jigsaw:AAABCABBCCDBCDDD"]);
        let record = Reader::new(object(regions).as_bytes()).with_region_labels().next().unwrap().unwrap();
        assert_eq!(record.board().layout(), &"jigsaw:AAABCABBCCDBCDDD".parse().unwrap());
    }
    assert_reads(object("\"AABBAABBCCDDCCDD\""), &["1..............2"]);
}

#[test]
fn a_long_list_keeps_what_stands_beside_it() {
    let (puzzles, solutions) = (long_list(PUZZLE), long_list(SOLUTION));
    let found =
        records(&format!("{{\"n\": 1, \"data\": {{\"x\": {puzzles}, \"y\": {solutions}, \"more\": [\"{OTHER}\"]}}}}"));
    assert_eq!((found.len(), found[MANY].board().to_string()), (MANY + 1, OTHER.to_owned()));
    assert!(
        found[..MANY].iter().all(|record| record.board().to_string() == PUZZLE && record.solution().unwrap().is_some())
    );
    let all_say = |text: String, part| read(text).iter().filter(|found| found.contains(part)).count() == MANY;
    assert!(all_say(format!("{{\"cages\": [1], \"puzzles\": {puzzles}}}"), "not read: 'cages'"));
    assert!(all_say(format!("{{\"puzzles\": {puzzles}, \"layout\": \"latin:9\"}}"), "@latin:9"));
}

#[test]
fn an_array_may_be_pasted_from_source_code() {
    // What goes before the rows, round each, and after them, with the blank and the quote of a cell.
    for (before, open, close, after, blank, quote) in [
        ("int grid[9][9] = {", "{", "},", "};", "0", ""),
        ("static const int GRID[N][N] =\n{ /* it's [easy] */", "{ ", " }, // row", "};", "0", ""),
        ("private static final int[][] PUZZLE = new int[][] {", "new int[]{", "},", "};", "0", ""),
        ("char[][] board = {", "{", "},", "};", ".", "'"),
        ("const board = [ // Wikipedia's", "[", "],", "];", "null", ""),
        ("export default [", "[", "],", "];", "", "\""),
        ("board = [  # (easy)", "[", "],  # it's a row", "]", "None", ""),
        ("grid = np.array([", "[", "],", "], dtype=int)", "0", ""),
        ("GRID = (", "(", "),", ")", "0", ""),
        ("problem(1, [", "[", "], % row", "]).", "_", ""),
        ("start = array2d(1..9, 1..9, [", "", ",", "]);", "_", ""),
        ("start = [|", "", " |", "];", "0", ""),
        ("let grid: [[u8; 9]; 9] = [", "vec![", "],", "];", "0", ""),
        ("grid := [9][9]int{", "{", "},", "}", "0", ""),
        ("val grid = arrayOf(", "intArrayOf(", "),", ")", "0", ""),
        ("", "{", "},", "", "0", ""),
    ] {
        let source = |puzzle| {
            let rows = rows(puzzle, blank, &format!("{quote}, {quote}"));
            let rows: String = rows.iter().map(|row| format!("    {open}{quote}{row}{quote}{close}\n")).collect();
            format!("{before}\n{rows}{after}\n")
        };
        assert_reads(format!("{}\n{}", source(PUZZLE), source(OTHER)), &[PUZZLE, OTHER]);
        let short = source(PUZZLE).replacen(&format!("{quote}7{quote}, "), "", 1);
        assert!(Reader::new(short.as_bytes()).all(|record| record.is_err()), "{short}");
    }
    assert_reads(format!("String[] puzzles = {{\"{PUZZLE}\", \"{OTHER}\"}};"), &[PUZZLE, OTHER]);
    assert_reads(format!("const game = {{name: 'a', rows: {:?}}};", rows(PUZZLE, " ", "")), &[PUZZLE]);
}

#[test]
fn a_fault_in_an_array_is_named() {
    let array = format!("[[{}]]", rows(PUZZLE, "0", ",").join("],\n["));
    assert_reads(array.replacen("6,0", "6,,0", 1), &["line 2, column 4: bad JSON"]);
    assert_reads(array.replacen('7', "\"n/a\"", 1), &["'n/a' is not a cell"]);
    assert_reads(
        format!("g = {}", array.replacen("],", "}, # a", 1).replace('0', "_")),
        &["line 1, column 24: bad JSON or source code"],
    );
}

#[test]
fn a_fault_in_xml_is_named() {
    for (note, fault) in
        [("&nbsp;", "'&nbsp;' is no entity"), ("a & b", "write &amp;"), ("&#xZ;", "character reference")]
    {
        assert_reads(format!("<opensudoku>\n<game data='{PUZZLE}' note='{note}'/></opensudoku>"), &[fault]);
    }
    assert_reads("<opensudoku>\n<name>a & b</name></opensudoku>", &["line 2: bad XML: an & has no ;"]);
    assert_reads("<opensudoku><game data='", &["not closed"]);
}

#[test]
fn xml_is_read_as_utf8_and_strictly() {
    let start = format!("<?xml version='1.0' encoding='ISO-8859-1'?>\n<opensudoku><game data='{PUZZLE}' note='caf");
    let xml = [start.as_bytes(), b"\xe9'/></opensudoku>"].concat();
    assert_eq!(Reader::new(&xml[..]).next().unwrap().unwrap().label(), Some("caf\u{fffd}"));
    assert_reads(format!("<opensudoku><a><game data='{PUZZLE}'/></b></opensudoku>"), &[PUZZLE, "'b' is closed here"]);
    assert_reads("<?xml version='1.0'?><Sudoku><Cell/></Sudoku>", &["only OpenSudoku's XML is read"]);
}
