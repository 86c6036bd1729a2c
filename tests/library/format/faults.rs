//! Bad input gets an error that names the cause and the place, and never becomes another board.

use std::io::{self, Read};

use ninefold::Board;
use ninefold::format::{Alphabet, ReadErrorKind, Reader};

use super::{assert_reads, grid, rows};
use crate::support::{OTHER, PUZZLE, SOLUTION, sixteen};

#[test]
fn a_bad_line_takes_its_own_place_and_no_other() {
    for (bad, message) in [
        (PUZZLE[1..].to_owned(), "line 2: found 80 cells, but expected 81"),
        (format!("{PUZZLE}."), "line 2: found 82 cells"),
        (format!("{},{SOLUTION}", &PUZZLE[..40]), "line 2: found 40 cells"),
        (PUZZLE[..64].to_owned(), "line 2, column 14: '9' is not a cell of a 8x8 board"),
        (PUZZLE[..20].to_owned(), "line 2: found 20 cells"),
        ("12345".to_owned(), "line 2: found 5 cells"),
        ("53..7....".to_owned(), "line 2: found 9 cells"),
        (PUZZLE.replacen('7', "?", 1), "line 2, column 5: '?' is not a cell of a 9x9 board"),
        (PUZZLE.replacen('7', "é", 1), "line 2, column 5: 'é'"),
        (PUZZLE.replacen('7', "\x1b", 1), "line 2, column 5: '\\u{1b}'"),
        (PUZZLE.replacen('7', "5", 1), "line 2: two 5s in row 1, at r1c1 and r1c5"),
        ("5.3E+80".to_owned(), "a spreadsheet has destroyed this puzzle"),
        (format!("5,30071E+80;{SOLUTION}"), "a spreadsheet has destroyed this puzzle"),
        ("hello there".to_owned(), "line 2: expected a puzzle, but found 'hello there'"),
        ("123456789".repeat(80) + "213456789", "line 2, column 721: '2' stands in the place"),
    ] {
        assert_reads(format!("{PUZZLE}\n{bad}\n{OTHER}\n"), &[PUZZLE, message, OTHER]);
        assert_reads(format!("{PUZZLE}\n{bad}"), &[PUZZLE, message]);
    }
    assert_reads(
        format!("{PUZZLE}\n{}{OTHER}", "53..7.\n".repeat(5)),
        &[PUZZLE, "line 2", "line 3", "line 4", "line 5", "line 6", OTHER],
    );
}

#[test]
fn a_board_that_may_be_the_remains_of_another_is_refused() {
    for (remains, doubt) in [(format!("530070000600195{}", "0".repeat(66)), "rounding"), (".".repeat(16), "cut short")]
    {
        assert_reads(format!("{PUZZLE}\n{remains}\n"), &[PUZZLE, doubt]);
    }
}

#[test]
fn a_solution_never_stands_in_for_a_missing_puzzle() {
    for bad in ["", "oops", "5.3E+80"] {
        assert_reads(format!("puzzle,solution\n{bad},{SOLUTION}\n{OTHER},\n"), &["line 2", OTHER]);
    }
}

#[test]
fn a_faulty_grid_does_not_shift_the_ones_after_it() {
    let other = grid(OTHER, ".", "");
    let edited = |edit: fn(&mut Vec<String>)| {
        let mut rows = rows(PUZZLE, ".", "");
        edit(&mut rows);
        rows.join("\n") + "\n"
    };
    let short = edited(|rows| drop(rows.remove(4)));
    assert_reads(format!("{short}\n{other}"), &["line 1: found 8 rows of 9 cells", OTHER]);
    assert_reads(format!("Grid 1\n{short}Grid 2\n{other}"), &["line 2: found 8 rows", OTHER]);
    assert_reads(format!("{short}{other}"), &["found 17 rows"]);
    assert_reads(edited(|rows| rows.insert(0, "123456789".into())), &["found 10 rows"]);
    assert_reads(edited(|rows| rows[2].push('.')) + &other, &["line 3: this row has 10 cells", OTHER]);
    assert_reads(edited(|rows| rows[2].replace_range(4..5, "o")), &["line 3, column 5: 'o'"]);
    assert_reads(grid(PUZZLE, ".", " ").replacen("5 3", "5 13", 1), &["line 1, column 3: '13'"]);
}

#[test]
fn a_long_unbroken_run_of_grids_streams() {
    assert_reads(grid(PUZZLE, "0", "").repeat(1000), &[PUZZLE; 1000]);
}

#[test]
fn a_clash_is_worded_in_the_files_own_terms() {
    assert_reads(sixteen("ABCDEFGHIJKLMNOP").replacen('.', "P", 1), &["two Ps in row 1"]);
    let regions = String::from_iter((0..81).map(|cell| char::from(b'1' + cell / 9)));
    assert_reads(format!("1.........1{} {regions}", ".".repeat(70)), &["@jigsaw:AAAAAAAAABBBBBBBBB"]);
    assert_reads(format!("1.......1{}", ".".repeat(27)), &["valid with tall boxes, for which pass --layout 3x2"]);
}

#[test]
fn a_wrong_published_solution_is_found_on_demand() {
    for (solution, fault) in [
        (
            SOLUTION.replace('1', "x").replace('2', "1").replace('x', "2"),
            "r2c4 holds 2, which the puzzle does not allow",
        ),
        (SOLUTION.replacen('4', "6", 1), "two 6s in row 1"),
        (SOLUTION[1..].to_owned(), "80 cells"),
    ] {
        let table = format!("puzzle,solution\n{PUZZLE},{solution}\n");
        let error = Reader::new(table.as_bytes()).next().unwrap().unwrap().solution().unwrap_err();
        assert!(error.to_string().contains(fault), "{error}");
    }
}

#[test]
fn a_string_holds_exactly_one_board() {
    assert_eq!(format!(" {PUZZLE}\n").parse::<Board>().unwrap().to_string(), PUZZLE);
    assert_eq!("".parse::<Board>().unwrap_err().kind(), ReadErrorKind::Empty);
    assert!(format!("{PUZZLE}\n{OTHER}").parse::<Board>().unwrap_err().to_string().contains("a second"));
    assert_eq!(
        Board::parse(PUZZLE, &"2x3".parse().unwrap()).unwrap_err().message(),
        "found 81 cells, but the layout has 36"
    );
}

#[test]
fn endless_and_binary_input_is_refused() {
    let endless = |start: &'static [u8], byte| -> Box<dyn Read + Send> { Box::new(start.chain(io::repeat(byte))) };
    for (source, kind, words) in [
        (endless(b"", b'1'), ReadErrorKind::TooLarge, "limit of 1 MiB"),
        (endless(b"", 0), ReadErrorKind::UnsupportedFormat, "binary"),
        (endless(b"PK\x03\x04", b'1'), ReadErrorKind::UnsupportedFormat, "spreadsheet"),
        (Box::new(io::empty()), ReadErrorKind::Empty, "empty"),
        #[cfg(feature = "formats")]
        (endless(b"", b'['), ReadErrorKind::TooLarge, "limit of 32 levels"),
        #[cfg(feature = "formats")]
        (endless(b"{\"", b'a'), ReadErrorKind::TooLarge, "limit of 1 MiB"),
        #[cfg(feature = "formats")]
        (endless(b"<?xml version='1.0'?><a b='", b'a'), ReadErrorKind::TooLarge, "limit of 1 MiB"),
    ] {
        let errors: Vec<_> = Reader::new(source).map(Result::unwrap_err).collect();
        assert!(
            matches!(&errors[..], [error] if error.kind() == kind && error.message().contains(words)),
            "{errors:?}"
        );
    }
}

#[test]
fn zeros_beside_dots_are_not_taken_for_blanks_unless_the_top_digit_is_there() {
    let standard = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
    let lowered: String = standard.bytes().map(|symbol| char::from(symbol - u8::from(symbol != b'.'))).collect();
    let spaced = lowered.chars().map(String::from).collect::<Vec<_>>().join(" ");
    for text in [format!("{standard}\n{lowered}\n"), spaced, ".3.2.....2..10..".to_owned()] {
        let error = Reader::new(text.as_bytes()).last().unwrap().unwrap_err();
        assert_eq!(error.kind(), ReadErrorKind::Ambiguous, "{text}");
        assert!(error.message().contains("--alphabet 0-"), "{error}");
    }
    assert!(lowered.parse::<Board>().is_err());

    let told = Reader::new(lowered.as_bytes()).with_alphabet(Alphabet::FROM_ZERO).next().unwrap().unwrap();
    assert_eq!(told.board().to_string(), standard);
    assert_eq!(standard.replacen('.', "0", 1).parse::<Board>().unwrap().to_string(), standard);
}
