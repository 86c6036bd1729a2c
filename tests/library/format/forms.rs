//! Lines, tables and grids, as people save them.

use ninefold::format::{Reader, Record};
use ninefold::{Board, Layout};

use super::{assert_reads, grid, outcomes, read, rows};
use crate::support::{OTHER, PUZZLE, SOLUTION, sixteen};

fn first(text: &str) -> Record {
    Reader::new(text.as_bytes()).next().unwrap().unwrap()
}

#[test]
fn a_line_takes_any_blank_and_any_company() {
    for blank in [".", "0", "_", "-", "*", "X", "x"] {
        let (a, b) = (PUZZLE.replace('.', blank), OTHER.replace('.', blank));
        for text in [
            format!("{a}\n{b}"),
            format!("\u{feff}{a}\r\n\r\n{b}\r\n\x1a"),
            format!("{a}\r{b}\r"),
            format!("# two puzzles\n2\n{a}\n// more\n{b}\n"),
            format!("49158\n{a}\n{b}\n"),
            format!("```text\n{a}\n{b}\n```\n"),
            format!("[1] {a}\n[2] {b}\n"),
            format!("2025-06-08\n{a}\n{b}\n"),
            format!("Sudoku, the best\n-----------------\n{a}\n{b}\n"),
            format!("Puzzle 1\n{a}\nPuzzle 2\n{b}\n"),
            format!("00015097c6c3 {a}  7.2\n1700000000000001 {b} ED=1.2/1.2\n"),
            format!("{a}:1:{SOLUTION}\n{b} # hard\n"),
            format!("{SOLUTION},{a}\n\u{a0}{b}\u{a0}\n"),
            format!("\"{a}\";;\n;;\n=\"{b}\";;\n"),
            format!("{}\n{}\n", rows(&a, blank, "").join(" "), rows(&b, blank, "").join("/")),
            format!("{}\n{}\n", rows(&a, blank, ",").join(","), rows(&b, blank, " ").join(" ")),
        ] {
            assert_reads(text, &[PUZZLE, OTHER]);
        }
    }
    assert_reads([b"# caf\xe9\n", PUZZLE.as_bytes()].concat(), &[PUZZLE]);
    assert_reads(PUZZLE.replace("...", "…"), &[PUZZLE]);
}

#[test]
fn a_table_has_its_puzzle_in_any_column() {
    for delimiter in [",", ";", "\t", "|"] {
        for table in [
            format!("quizzes,solutions\n{PUZZLE},{SOLUTION}\n{OTHER},\n"),
            format!("My puzzles,,\n,,\nAnswer,ID,Question\n{SOLUTION},7,{PUZZLE}\n,,\n,8,{OTHER}\n"),
            format!("id,puzzle,solution\n#1,{PUZZLE},{SOLUTION}\nid,puzzle,solution\n#2,{OTHER},-\n"),
            format!("puzzle,start,solution\n1,{PUZZLE},{SOLUTION}\n2,{OTHER},\n"),
        ] {
            let table = table.replace(',', delimiter);
            assert_reads(&table, &[PUZZLE, OTHER]);
            assert_eq!(first(&table).solution().unwrap().unwrap().to_string(), SOLUTION);
        }
    }
}

#[test]
fn a_record_has_its_line_and_label() {
    for (text, line, label) in [
        (format!("# note\r\n\r\nabc123 {PUZZLE} 7.2\r\n"), 3, Some("abc123")),
        (format!("{PUZZLE} ED=1.2\n"), 1, Some("ED=1.2")),
        (format!("A collection\n{PUZZLE}\n"), 2, None),
        (format!("puzzle,name\n{PUZZLE},Monday\n"), 2, Some("Monday")),
        (format!("Grid 01\n{}", grid(PUZZLE, "0", "")), 2, Some("Grid 01")),
    ] {
        let record = first(&text);
        assert_eq!((record.line(), record.label()), (line, label), "{text}");
    }
}

#[test]
fn grids_come_bare_spaced_and_delimited() {
    for (blank, between) in
        [(".", ""), ("0", ""), ("X", ""), ("-", " "), ("0", ", "), ("", ";"), ("", "\t"), ("_", ","), ("-1", "\t")]
    {
        let (a, b) = (grid(PUZZLE, blank, between), grid(OTHER, blank, between));
        for text in [
            format!("{a}{b}"),
            format!("{a}\n{b}"),
            format!("Grid 01\n{a}Grid 02\n{b}"),
            format!("3\n1\n{a}\n\n{b}Difficulty: Expert\n"),
            format!("{a}{b}").replace('\n', "\n\n"),
            format!("#Aauthor\n[Puzzle]\n{a}[State]\n{b}[PencilMarks]\n,29,,,\n[Puzzle]\n{b}"),
        ] {
            assert_reads(text, &[PUZZLE, OTHER]);
        }
    }
}

#[test]
fn grids_come_ruled_and_framed() {
    for (bar, rule) in
        [("|", "-----------"), (" ", ""), ("!", "---!---!---"), (" | ", "----+-----+----"), ("│", "───┼───┼───")]
    {
        let rows: Vec<String> =
            rows(PUZZLE, ".", "").iter().map(|row| [&row[..3], &row[3..6], &row[6..]].join(bar)).collect();
        let bands: Vec<String> = rows.chunks(3).map(|band| band.join("\n")).collect();
        assert_reads(bands.join(&format!("\n{rule}\n")), &[PUZZLE]);
    }
    let boxed: String = rows(PUZZLE, " ", " | ").iter().map(|row| format!("| {row} |\n+---+---+\n")).collect();
    assert_reads(boxed, &[PUZZLE]);
}

#[test]
fn a_row_of_dashes_is_blanks_where_dashes_are_blanks() {
    let puzzle = format!("{}{}{}", &PUZZLE[..36], ".".repeat(9), &PUZZLE[45..]);
    assert_reads(grid(&puzzle, "-", ""), &[&puzzle]);
    let mut ruled = rows(PUZZLE, ".", "");
    ruled.insert(3, "-".repeat(9));
    assert_reads(ruled.join("\n"), &[PUZZLE]);
}

#[test]
fn margins_are_dropped_only_if_one_reading_is_left() {
    let empty = ";;;;;;;;\n";
    assert_reads(format!("Tuesday;;;;;;;;\n{empty}{}{empty}", grid(PUZZLE, "", ";")), &[PUZZLE]);
    assert_reads(grid(PUZZLE, "", ",").replace('\n', ",\n"), &[PUZZLE]);
    let open_top = format!("{}{}", ".".repeat(9), &PUZZLE[9..]);
    assert_reads(format!("{empty}{}", grid(&open_top, "", ";")), &[&open_top]);
    assert_reads(format!("{}{empty}", grid(&open_top, "", ";")), &["could be part of the board or a margin"]);
    let indented: String = rows(PUZZLE, "", ";").iter().map(|row| format!(";{row}\n")).collect();
    assert_reads(format!(";{empty}{indented}"), &[PUZZLE]);
    let sparse = format!("1;;;;;;;;;\n{};;;;;;;;2;\n;{empty}", format!(";{empty}").repeat(7));
    assert_reads(sparse, &["9x9 board with margins or a 10x10 board: pass --layout"]);
    let numbered: String =
        rows(PUZZLE, "0", ",").iter().zip(0..).map(|(row, index)| format!("{index},{row}\n")).collect();
    assert_reads(format!(",0,1,2,3,4,5,6,7,8\n{numbered}"), &[PUZZLE]);
}

#[test]
fn a_players_progress_is_no_puzzle() {
    let framed = |puzzle| format!(" *-----------*\n{} *-----------*\n\n", grid(puzzle, ".", ""));
    assert_reads(format!("{}{}I0304\nE4409\n", framed(PUZZLE), framed(SOLUTION)), &[PUZZLE]);

    let stacked = format!("{}\n{}", grid(PUZZLE, ".", ""), grid(SOLUTION, ".", ""));
    let directory = tempfile::tempdir().unwrap();
    std::fs::write(directory.path().join("game.SS"), &stacked).unwrap();
    assert_eq!(outcomes(Reader::open(directory.path().join("game.SS")).unwrap()), [PUZZLE]);
    assert_reads(&stacked, &[PUZZLE]);
    assert_eq!(first(&stacked).solution().unwrap().unwrap().to_string(), SOLUTION);
    let played = format!("{}\n{}", grid(PUZZLE, ".", ""), grid(&PUZZLE.replacen('.', "4", 1), ".", ""));
    let second = Reader::new(played.as_bytes()).nth(1).unwrap().unwrap();
    assert!(second.warning().unwrap().contains("progress"));
}

#[test]
fn larger_boards_come_in_any_usual_alphabet() {
    let standard = sixteen("123456789ABCDEFG");
    for symbols in ["123456789ABCDEFG", "0123456789abcdef", "ABCDEFGHIJKLMNOP", "abcdefghijklmnop"] {
        let line = sixteen(symbols);
        for text in [grid(&line, ".", ""), grid(&line, ".", " "), line] {
            assert_reads(&text, &[&standard]);
            assert!(first(&text).alphabet().to_string().starts_with(symbols));
        }
    }
    assert_reads(standard.replace('.', "0"), &[&standard]);
    assert_reads(rows(&standard, ".", "").join(" "), &[&standard]);
    let numbers: Vec<String> = standard.chars().map(|cell| cell.to_digit(17).unwrap_or(0).to_string()).collect();
    assert_reads(Vec::from_iter(numbers.chunks(16).map(|row| row.join(" "))).join("\n"), &[&standard]);
}

#[test]
fn zero_in_a_16x16_is_settled_by_evidence_or_by_the_user() {
    let without_g = sixteen("123456789ABCDEF.");
    let zeros = without_g.replace('.', "0");
    assert_reads(&zeros, &["pass --alphabet 1-9A-G if it is a blank, or --alphabet 0-9A-F"]);
    assert_eq!(outcomes(Reader::new(zeros.as_bytes()).with_alphabet("1-9A-G".parse().unwrap())), [without_g]);
    // A puzzle that happens to have no 0 is in the alphabet of the one before it.
    let file = format!("{}\n{}\n", sixteen("0123456789ABCDEF"), sixteen(".123456789ABCDEF"));
    assert_eq!(read(file)[1], sixteen(".23456789ABCDEFG"));
}

#[test]
fn sixteen_lines_of_sixteen_are_small_boards_unless_a_symbol_is_larger() {
    for small in [".4.3.....3..2...", "1......2........"] {
        assert_reads(format!("{small}\n").repeat(16), &[small; 16]);
    }
    let large = format!("1{}G", ".".repeat(254));
    assert_reads(grid(&large, ".", ""), &[&large]);
}

#[test]
fn pencilmarks_come_as_a_line_or_a_grid_of_candidates() {
    let board: Board = "12 1234 3 4\n34 u4 12 12\n1 2 4 3\n34 34 12 12\n".parse().unwrap();
    assert_eq!(board.to_string(), "12..1234..3....4..34...412..12..1....2.....4..3...34..3412..12..@2x2");
    assert_eq!(Board::parse(&board.to_string(), board.layout()).unwrap(), board);

    let open = "123456789".repeat(81);
    assert!(open.parse::<Board>().unwrap().has_pencilmarks());
    let large = Board::parse(&".".repeat(729), &Layout::for_side(27).unwrap()).unwrap();
    assert!(!large.has_pencilmarks());
}

#[test]
fn region_labels_follow_a_jigsaw() {
    let (puzzle, labels) = ("1..............2", "AAABCABBCCDBCDDD");
    let expected = Board::parse(puzzle, &format!("jigsaw:{labels}").parse().unwrap()).unwrap();
    for text in [format!("{puzzle} {labels}"), format!("{}\n{}", grid(puzzle, ".", " "), grid(labels, ".", " "))] {
        assert_eq!(Reader::new(text.as_bytes()).with_region_labels().next().unwrap().unwrap().board(), &expected);
    }
    assert_eq!(first(&format!("{puzzle} {labels}")).board(), &expected);
    assert_eq!(first(&format!("layout\tpuzzle\njigsaw:{labels}\t{puzzle}\n")).board(), &expected);
}

#[test]
#[cfg(feature = "formats")]
#[ignore = "needs NINEFOLD_SHARED"]
fn the_shared_samples_and_corpora_are_read_whole() {
    let files = |name| std::fs::read_dir(crate::support::shared(name)).unwrap().map(|entry| entry.unwrap().path());
    let expectations = Vec::from_iter(
        files("formats").chain(files("faults")).filter(|path| path.extension().is_some_and(|end| end == "expected")),
    );
    assert!(!expectations.is_empty());
    for expected in expectations {
        let found = outcomes(Reader::open(expected.with_extension("")).unwrap());
        assert_eq!(found, Vec::from_iter(std::fs::read_to_string(&expected).unwrap().lines()), "{expected:?}");
    }
    for path in files("corpora") {
        let text = std::fs::read_to_string(&path).unwrap();
        let puzzles = text.lines().filter(|line| line.len() >= 81 && !line.starts_with('#')).count();
        let reader = Reader::open(&path).unwrap();
        let reader = if path.ends_with("jigsaw.txt") { reader.with_region_labels() } else { reader };
        assert_eq!(reader.collect::<Result<Vec<_>, _>>().unwrap().len(), puzzles, "{path:?}");
    }
}

#[test]
fn an_error_names_its_file() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("mine.txt");
    for error in
        [ninefold::format::read_boards(&path).unwrap_err().to_string(), Reader::open(&path).unwrap_err().to_string()]
    {
        assert!(error.contains("mine.txt: cannot read"), "{error}");
    }
    std::fs::write(&path, ".4.3.....3..2...\n44..............\n").unwrap();
    let error = ninefold::format::read_boards(&path).unwrap_err();
    assert_eq!((error.file(), error.line()), (Some(&*path), Some(2)));
    assert!(error.to_string().contains("mine.txt:2"), "{error}");
}
