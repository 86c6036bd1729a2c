//! Grids with labels, notes and other blanks, as forums and spreadsheets have them.

use ninefold::Board;

use super::{assert_reads, grid, rows};
use crate::support::{OTHER, PUZZLE, SOLUTION};

/// Each row of a 9x9 as three boxes, with `within` between their cells and `between` between them.
fn boxed(puzzle: &str, blank: &str, within: &str, between: &str) -> Vec<String> {
    let cells = Vec::from_iter(puzzle.chars().map(|cell| cell.to_string().replace('.', blank)));
    cells.chunks(9).map(|row| Vec::from_iter(row.chunks(3).map(|cells| cells.join(within))).join(between)).collect()
}

fn framed(rows: &[String], rule: &str) -> String {
    rows.chunks(3).map(|band| format!("{rule}\n{}\n", band.join("\n"))).collect::<String>() + rule + "\n"
}

#[test]
fn rows_and_columns_may_have_labels() {
    let series = |text: &str| Vec::from_iter(text.split(' ').map(str::to_owned));
    let (numbers, letters) = (series("1 2 3 4 5 6 7 8 9"), series("A B C D E F G H J"));
    let named = |name: &str| Vec::from_iter(numbers.iter().map(|number| format!("{name}{number}")));
    let styles = [
        (".", " ", " | ", " | "),
        (".", " ", " ", "  "),
        (".", "", "|", " |"),
        ("0", "", "", ": "),
        (".", "", " ", " "),
        ("", ",", ",", ","),
        ("0", "\t", "\t", "\t"),
    ];
    for (blank, within, between, after_label) in styles {
        for down in [&numbers, &letters, &named("r"), &series("0 1 2 3 4 5 6 7 8"), &series("a b c d e f g h i")] {
            let labelled = |puzzle| {
                let rows = boxed(puzzle, blank, within, between).into_iter().zip(down);
                rows.map(|(row, label)| format!("{label}{after_label}{row}\n")).collect::<String>()
            };
            assert_reads(labelled(PUZZLE) + "\n" + &labelled(OTHER), &[PUZZLE, OTHER]);
            for across in [&numbers, &letters, &named("C")]
                .into_iter()
                .filter(|across| across[0].len() == 1 || !within.is_empty())
            {
                let across = Vec::from_iter(across.chunks(3).map(|names| names.join(within))).join(between);
                let heading = format!(" {}{across}\n", after_label.replace(':', " "));
                assert_reads(format!("{heading}{}{heading}{}", labelled(PUZZLE), labelled(OTHER)), &[PUZZLE, OTHER]);
            }
        }
    }
    let both_sides = boxed(PUZZLE, ".", " ", " | ")
        .into_iter()
        .zip(&letters)
        .map(|(row, label)| format!("{label} | {row} | {label}"));
    let from_below = rows(PUZZLE, ".", " ").into_iter().zip(numbers.iter().rev());
    assert_reads(
        from_below.map(|(row, label)| format!("{row}  {label}\n")).collect::<String>() + "a b c d e f g h i",
        &[PUZZLE],
    );
    let heading = "    1 2 3   4 5 6   7 8 9\n";
    assert_reads(
        format!("{heading}{}{heading}", framed(&Vec::from_iter(both_sides), "  +-------+-------+-------+")),
        &[PUZZLE],
    );
    assert_reads(
        rows(PUZZLE, "0", " ").iter().zip(1..).map(|(row, n)| format!("Row {n}: {row}\n")).collect::<String>(),
        &[PUZZLE],
    );
}

#[test]
fn a_grid_may_stand_under_a_heading() {
    for heading in ["1,2,3,4,5,6,7,8,9", "0,1,2,3,4,5,6,7,8", "a,b,c,d,e,f,g,h,i", "c1,c2,c3,c4,c5,c6,c7,c8,c9"] {
        for blank in ["0", ""] {
            let (a, b) = (grid(PUZZLE, blank, ","), grid(OTHER, blank, ","));
            for text in [
                format!("{heading}\n{a}{b}"),
                format!("{heading}\n{a}{heading}\n{b}"),
                format!("{heading}\n\n{a}\n{b}"),
            ] {
                assert_reads(text, &[PUZZLE, OTHER]);
            }
        }
        for (pad, rule) in [(" ", "|---"), (" ", "|:-:"), ("", "|---"), (" ", "| --- ")] {
            let row = |row: &str| format!("|{pad}{}{pad}|\n", row.replace(',', &format!("{pad}|{pad}")));
            let body: String = rows(PUZZLE, pad, ",").iter().map(|cells| row(cells)).collect();
            assert_reads(format!("{}{}|\n{body}", row(heading), rule.repeat(9)), &[PUZZLE]);
        }
    }
}

#[test]
fn cells_that_count_up_are_no_labels() {
    let cell = |row: usize, column: usize| char::from(b'1' + ((row * 3 + row / 3 + column) % 9) as u8);
    let across = String::from_iter((0..81).map(|index| cell(index / 9, index % 9)));
    let down = String::from_iter((0..81).map(|index| cell(index % 9, index / 9)));
    for board in [&across, &down, "1234523451345124512351234"] {
        let text = grid(board, "", ",");
        for text in [text.replace('\n', ",\n"), format!("{text}{}\n", ",".repeat(board.len().isqrt() - 1)), text] {
            assert_reads(text, &[board]);
        }
    }
}

#[test]
fn a_note_may_follow_a_row_or_a_rule() {
    for note in ["# my note", "SE 7.2", "ED=7.2/1.2/1.2", "7.2", "<- look here", "(28 clues)", "// top", "- tough"] {
        for (within, between, frame) in [(" ", " | ", "|"), ("", "|", "|"), ("", "|", ""), (" ", " ", ""), ("", "", "")]
        {
            let rows =
                Vec::from_iter(boxed(PUZZLE, ".", within, between).iter().map(|row| format!("{frame}{row}{frame}")));
            let text = framed(&rows, "+-------+-------+-------+");
            for noted in [0, 4, 5, 11, 12] {
                let line =
                    |(index, line)| if index == noted { format!("{line}  {note}\n") } else { format!("{line}\n") };
                assert_reads(text.lines().enumerate().map(line).collect::<String>(), &[PUZZLE]);
            }
        }
    }
}

#[test]
fn rules_may_be_of_any_dash() {
    for rule in ["+–––––––+–––––––+–––––––+", "——————+———————+——————", "–––––––––––––––––––––", "– – – – – – – – – – –"]
    {
        assert_reads(framed(&boxed(PUZZLE, ".", " ", " | "), rule), &[PUZZLE]);
    }
    assert_reads(grid(PUZZLE, "–", " "), &[PUZZLE]);
}

#[test]
fn marks_on_candidates_are_passed_over() {
    let plain = "12 1234 3 4\n34 4 12 12\n1 2 4 3\n34 34 12 12\n";
    let board = plain.parse::<Board>().unwrap().to_string();
    for marked in ["1234*", "*1234", "1234#", "#1234", "a1234", "[1234]", "12+34", "134-2", "1234^"] {
        assert_reads(plain.replace("1234", marked), &[&board]);
    }
    assert_reads(plain.replace("1234", "1224"), &["'1224' is not a list of candidates"]);
}

#[test]
fn hodoku_marks_the_digits_that_were_placed() {
    let marked = PUZZLE.replace('6', "+6").replace('3', "+3");
    assert_reads(format!("{marked}\n:0000:x:{marked}:::\n"), &[PUZZLE, PUZZLE]);
    for (within, between) in [(" ", " | "), ("", "|"), ("", " "), ("", "")] {
        assert_reads(boxed(PUZZLE, ".", within, between).join("\n").replace('6', "+6").replace('3', "+3"), &[PUZZLE]);
    }
}

#[test]
fn spaces_are_blanks_between_bars() {
    let sparse = format!("{}{}{}", &PUZZLE[..36], ".".repeat(9), &PUZZLE[45..]);
    for puzzle in [PUZZLE, &sparse] {
        for (within, bar) in [("", "|"), (" ", "|"), (" ", " | "), ("  ", " | "), (" ", "| ")] {
            let rows = boxed(puzzle, " ", within, bar);
            let closed = Vec::from_iter(rows.iter().map(|row| format!("{bar}{row}{bar}").trim().to_owned()));
            let open = Vec::from_iter(rows.iter().map(|row| row.trim_end().to_owned()));
            assert_reads(framed(&closed, "+-----+-----+-----+"), &[puzzle]);
            assert_reads(framed(&open, "------+-----+------"), &[puzzle]);
        }
    }
    let collapsed = boxed(PUZZLE, " ", " ", " | ").join("\n").replace("   ", " ").replace("  ", " ");
    assert!(ninefold::format::Reader::new(collapsed.as_bytes()).all(|record| record.is_err()));
}

#[test]
fn a_question_mark_or_a_plus_is_a_blank_if_it_is_the_only_one() {
    let sparse = format!("{}{}", ".".repeat(9), &PUZZLE[9..]);
    for blank in ["?", "+"] {
        for text in
            [grid(&sparse, blank, ""), grid(&sparse, blank, " "), grid(&sparse, blank, ","), sparse.replace('.', blank)]
        {
            assert_reads(text, &[&sparse]);
        }
        assert_reads(grid(PUZZLE, "0", ",").replacen('7', blank, 1), &[&format!("line 1, column 9: '{blank}'")]);
    }
}

#[test]
fn numpy_saves_text_as_floats() {
    let float = |cell: char| format!("{}.000000000000000000e+00", cell.to_digit(10).unwrap_or(0));
    for delimiter in [" ", ","] {
        let cells = Vec::from_iter(PUZZLE.chars().map(float));
        let text = Vec::from_iter(cells.chunks(9).map(|row| row.join(delimiter))).join("\n");
        assert_reads(format!("{0}\n{0}\n", cells.join(delimiter)), &[PUZZLE, PUZZLE]);
        assert_reads(cells.join("\n"), &[PUZZLE]);
        assert_reads(text.replace(".000000000000000000e", "E"), &[PUZZLE]);
        assert_reads(text.replace("000000000000e+00", ""), &[PUZZLE]);
        assert_reads(text.replacen("5.0", "5.5", 1), &["line 1, column 1: '5.5"]);
        assert_reads(text, &[PUZZLE]);
    }
}

#[test]
fn statistics_may_stand_between_lines() {
    let statistics = "The solution to the puzzle is unique.\nTime: 0.4 milliseconds\nNumber of Box/Line Intersections: 0\nDifficulty: Easy\n";
    assert_reads(
        format!("{PUZZLE}\n{statistics}{OTHER}\n{statistics}2 puzzles generated in 0.1 seconds.\n"),
        &[PUZZLE, OTHER],
    );
    assert_reads(format!("{PUZZLE}\nError: timeout\n{OTHER}\n"), &[PUZZLE, "line 2: expected a puzzle", OTHER]);
}

#[test]
fn a_bad_cell_is_named_wherever_it_is() {
    for bad in ["n/a", "#N/A", "not known", "#VALUE!"] {
        for cell in [0, 4, 27, 40, 63, 72, 80] {
            let text = |(index, symbol): (usize, char)| {
                if index == cell { bad.to_owned() } else { symbol.to_string().replace('.', "") }
            };
            let cells = Vec::from_iter(OTHER.chars().enumerate().map(text));
            let text = Vec::from_iter(cells.chunks(9).map(|row| row.join(","))).join("\n");
            assert_reads(&text, &[&format!("'{bad}' is not a cell")]);
            assert_reads(&text, &[&format!("line {},", cell / 9 + 1)]);
        }
    }
}

#[test]
fn a_spreadsheets_error_in_the_first_cell_is_no_comment() {
    assert_reads(rows(PUZZLE, "0", ",").join(",").replacen('5', "#N/A", 1), &["'#N/A' is not a cell"]);
    assert_reads(grid(&".".repeat(625), "0", ",").replacen('0', "#DIV/0!", 1), &["'#DIV/0!' is not a cell"]);
}

#[test]
fn a_trailing_delimiter_is_dropped_or_named() {
    assert_reads(rows(PUZZLE, "0", ",").join(",\n"), &[PUZZLE]);
    assert_reads(grid(PUZZLE, "0", ",").replacen('\n', ",\n", 1), &[PUZZLE]);
    assert_reads(rows(PUZZLE, "", ",").join(",\n"), &["line 9: the other rows end with a delimiter"]);
    assert_reads(
        grid(SOLUTION, "", ",").replacen('\n', ",\n", 1).replacen('3', "", 1),
        &["line 1: this row ends with a delimiter"],
    );
}

#[test]
fn a_long_run_of_grids_is_read_whole_and_a_lost_row_is_noticed() {
    let (pair, expected) =
        (grid(PUZZLE, ".", "") + &grid(crate::support::OTHER, ".", ""), [PUZZLE, crate::support::OTHER].repeat(500));
    assert_eq!(super::read(pair.repeat(500)), expected);
    let found = super::read(pair.repeat(500) + "53..7....\n");
    assert_eq!(found[..900], expected[..900]);
    assert!(found.last().unwrap().contains("rows"), "{:?}", found.last());
}
