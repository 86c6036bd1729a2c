//! Input that could pass for other puzzles than it holds.

use ninefold::format::{Reader, Record};

use super::{assert_reads, grid};
use crate::support::{OTHER, PUZZLE, SOLUTION};

fn records(text: &str) -> Vec<Record> {
    Reader::new(text.as_bytes()).map(Result::unwrap).collect()
}

#[test]
fn a_label_keeps_its_typography() {
    for text in [
        format!("“Big” – one {PUZZLE}"),
        format!("name,puzzle\n“Big” – one,{}", PUZZLE.replace("...", "…")),
        format!("“Big” – one\n{}", grid(PUZZLE, "·", " ")),
    ] {
        assert_reads(&text, &[PUZZLE]);
        assert!(records(&text)[0].label().unwrap().ends_with("Big” – one"), "{text}");
    }
}

#[test]
#[cfg(feature = "formats")]
fn typographic_marks_do_not_shift_columns() {
    for label in ["the “big”, hard one", "5″, by 3″", "„a“, b", "a，b"] {
        let found = &records(&format!("name,puzzle,solution\n\"{label}\",{PUZZLE},{SOLUTION}\n"))[0];
        assert_eq!((&*found.board().to_string(), found.label()), (PUZZLE, Some(label)));
    }
}

#[test]
fn a_shifted_row_does_not_give_its_solution_for_its_puzzle() {
    for table in [
        format!("name,puzzle,solution\n“a, b”,{PUZZLE},{SOLUTION}\n"),
        format!("name,solution,puzzle\na, b,{SOLUTION},{PUZZLE}\n"),
        format!("name,puzzle,solution\n{PUZZLE},{SOLUTION}\n"),
    ] {
        assert_reads(table, &["fields, but the heading has 3"]);
    }
    assert_reads(format!("name,puzzle\na, b,{PUZZLE}\n"), &[PUZZLE]);
    assert_reads(format!("grid,puzzle\n{SOLUTION},{PUZZLE}\n"), &[PUZZLE]);
    assert_reads(format!("puzzle,full\n{PUZZLE},{SOLUTION}\noops,{SOLUTION}\n"), &[PUZZLE, "line 3"]);
}

#[test]
fn a_table_leaves_the_gaps_of_a_grid_below_it_alone() {
    let spaced = grid(OTHER, ".", "").replace('\n', "\n\n");
    assert_reads(format!("id,puzzle\n1,{PUZZLE}\n\n2,{PUZZLE}\nTitle\n\n{spaced}"), &[PUZZLE, PUZZLE, OTHER]);
}

#[test]
fn a_row_may_start_like_a_comment() {
    for label in ["#one", "# one", "#", "//x"] {
        let table = format!("name,puzzle\n{label},{PUZZLE}\n# a note, and no row\n{label},{OTHER}\n");
        assert_reads(table, &[PUZZLE, OTHER]);
    }
    assert_reads(format!("#one,{PUZZLE}\n#2 {OTHER}\n#{PUZZLE}\n# from {PUZZLE}\n"), &[PUZZLE, OTHER]);
}

#[test]
fn a_solution_next_to_its_puzzle_belongs_to_it() {
    let read = |boards: &[&str]| records(&(boards.join("\n") + "\n"));
    let solved = |boards: &[&str]| Vec::from_iter(read(boards).iter().map(|read| read.solution().unwrap().is_some()));
    assert_eq!(solved(&[OTHER, OTHER, PUZZLE, SOLUTION, PUZZLE, SOLUTION]), [false, false, true, true]);
    assert_eq!(solved(&[SOLUTION, PUZZLE]), [true]);
    assert_eq!(solved(&[OTHER, SOLUTION, SOLUTION]), [false; 3]);
    assert_eq!(solved(&[&grid(PUZZLE, ".", ""), "Solution", &grid(SOLUTION, ".", "")]), [true]);
    let apart = read(&[PUZZLE, OTHER, OTHER, SOLUTION]);
    assert_eq!(Vec::from_iter(apart.iter().map(|record| record.warning().is_some())), [false, false, false, true]);
}

#[test]
fn a_nearly_empty_large_grid_is_one_board() {
    for side in [16, 25, 36] {
        for start in ["", "1", "12"] {
            let board = format!("{start:.<0$}", side * side);
            let expected = ninefold::Board::from_values(
                &ninefold::Layout::for_side(side).unwrap(),
                &Vec::from_iter(board.bytes().map(|cell| cell.saturating_sub(b'0'))),
            )
            .unwrap();
            assert_reads(grid(&board, ".", " "), &[&expected.to_string()]);
        }
    }
    for between in [",", ""] {
        assert_reads(grid(&".".repeat(625), "0", between).repeat(2), &[&*".".repeat(625); 2]);
    }
}

#[test]
fn a_column_of_rules_is_refused() {
    assert_reads(
        format!("puzzle,cages\n{PUZZLE},\n{PUZZLE},\n{OTHER},3:r1c1+r1c2\n"),
        &[PUZZLE, PUZZLE, "line 4: not read: 'cages'"],
    );
    let table = format!("variant,puzzle\nclassic,{PUZZLE}\nkiller,{:.<81}\n", 1);
    assert_reads(table, &[PUZZLE, "line 3: not read: 'variant'"]);
}

#[test]
fn hodokus_deleted_candidates_make_pencilmarks() {
    let board = records(&format!(":0100:2:{PUZZLE}:113 213 914:::")).remove(0).into_board();
    let candidates = |index: usize| {
        String::from_iter(board.candidates(board.layout().cells()[index]).iter().map(|digit| digit.to_string()))
    };
    assert_eq!([0, 2, 3, 5].map(candidates), ["5", "3456789", "12345678", "123456789"]);
    assert_reads(format!(":0100:2:{PUZZLE}:113 21:::"), &["line 1, column 95: '21' is not a deleted candidate"]);
}

#[test]
fn sudokuwiki_packs_a_cell_in_two_symbols() {
    let pack = |base: u32, number: &dyn Fn(u32) -> u32| -> String {
        let numbers = PUZZLE.chars().map(|cell| cell.to_digit(10).map_or(0, number));
        numbers
            .flat_map(|number| [number / base, number % base])
            .map(|figure| char::from_digit(figure, base).unwrap())
            .collect()
    };
    let (first, clues, placed) =
        (pack(32, &|digit| 1 << digit | 1), pack(36, &|digit| digit), pack(36, &|digit| digit + 9));
    assert_reads(format!("{first}\nS9B{clues}\nhttps://example.org/sudoku.htm?bd=S9B{placed}\n"), &[PUZZLE; 3]);
    // The third cell has the candidates 1, 2 and 4.
    for text in [first.replacen("00", "0m", 1), format!("S9B{}", clues.replacen("00", "0t", 1))] {
        assert_reads(text, &["....5......3......12.4.....123456789"]);
    }
    assert_reads(
        format!("X9B{clues}\nS9B{}\n{PUZZLE}{SOLUTION}", &clues[1..]),
        &["@3x3+x", "damaged", "found 162 cells"],
    );
}

const OPEN: &str = "................";
/// It has one solution with tall boxes, and others with wide ones.
const TALL: &str = ".5...3........36.4..51.2..2....3....";

#[test]
fn a_setting_among_the_puzzles_refuses_those_that_it_could_change() {
    for line in ["layout: 2x2+x", "antiknight = true", "Rules: no repeats on the diagonals"] {
        assert_reads(format!("{line}\n{OPEN}\n"), &["not read: the line"]);
        assert_reads(format!("{}{line}\n", grid(OPEN, ".", " ")), &["not read: the line"]);
        assert_reads(format!("{line}\n{PUZZLE}\n{OTHER}\n"), &[PUZZLE, OTHER]);
    }
    let cage = "+cage:r1c1,r1c2=3";
    assert_reads(format!("{cage}\n{OPEN}\n"), &[&format!("@2x2{cage}")]);
    assert_reads(format!("{cage}\n{OPEN}\n{OPEN}\n"), &["found 32 cells"]);
    assert_reads(format!("{cage}\n{PUZZLE}\n{OTHER}\n"), &[PUZZLE, OTHER]);
    for line in ["antiknight = false", "=== Killer puzzles ===", "Author: K. King"] {
        assert_reads(format!("{line}\n{OPEN}\n"), &[OPEN]);
    }
    assert_reads(format!("{:.<81} cage:r1c2,r1c3=5\n", 1), &["not read: 'cage:"]);
}

#[test]
fn any_heading_brings_its_switches() {
    let open = format!("{:.<81}", 1);
    for heading in ["#id,puzzle,antiknight\n1,P,true", "# puzzle,antiknight\nP,1", "id puzzle antiknight\n1 P true"] {
        assert_reads(heading.replace('P', &open), &["@3x3+anti-knight"]);
    }
    assert_reads(format!("# Sudoku, killer style\n{open},3.2\n"), &[&open]);
    for (name, value) in [("diagonal+", "true"), ("sudoku_x", "1"), ("meta", "['antiking']"), ("deleted", "413 213")] {
        assert_reads(format!("puzzle,{name}\n{open},{value}\n"), &["not read"]);
    }
}

#[test]
fn tall_boxes_are_known_by_their_bars_or_their_size() {
    let board: ninefold::Board = format!("{TALL}@3x2").parse().unwrap();
    let drawn = format!("{board:#}");
    for text in [drawn.trim_start_matches("@3x2\n").to_owned(), format!("puzzle,box_height\n{TALL},3\n")] {
        assert_eq!(text.parse::<ninefold::Board>().unwrap(), board);
    }
    assert_reads(format!("puzzle,box_rows,box_cols\n{TALL},3,3\n"), &["is said to be on 3x2, and also on 2x3"]);
}

#[test]
fn a_label_that_is_a_full_grid_is_the_solution() {
    let record = records(&format!("puzzle,label\n{PUZZLE},{SOLUTION}\n")).remove(0);
    assert_eq!((record.label(), record.solution().unwrap().unwrap().to_string()), (None, SOLUTION.to_owned()));
}

#[test]
#[cfg(feature = "formats")]
fn a_puzzles_own_switch_comes_before_the_files() {
    let text = format!(r#"{{"diagonal": true, "puzzles": [{{"puzzle": "{OPEN}", "diagonal": false}}, "{OPEN}"]}}"#);
    let layouts = Vec::from_iter(records(&text).iter().map(|record| record.board().layout().to_string()));
    assert_eq!(layouts, ["2x2", "2x2+x"]);
}

#[test]
fn a_tiny_board_with_the_name_of_a_column_is_no_heading() {
    assert_reads("label,layout,puzzle\npuzzle,latin:2,1...\nanswer,latin:1,.\n", &["1...@latin:2", ".@latin:1"]);
}
