//! Puzzles that bring their own rules: killers as strings, and a layout after the cells.

use ninefold::format::{Format, ReadErrorKind, Reader, Record, Writer};
use ninefold::{Board, Layout, Rule};

use super::properties::FORMATS;
use super::{assert_reads, grid};
use crate::support::{OTHER, PUZZLE, SOLUTION};

/// A killer whose cages are the thirds of the rows of `SOLUTION`, as sums and arrows, and as `3x3::k:`.
pub fn killer() -> (String, String, Layout) {
    let sums =
        Vec::from_iter(SOLUTION.as_bytes().chunks(3).map(|cage| cage.iter().map(|d| u32::from(d - b'0')).sum::<u32>()));
    let pointed = sums.iter().map(|&sum| format!("{}<<", char::from_digit(sum, 36).unwrap().to_ascii_uppercase()));
    let numbered = sums.iter().zip(0..).map(|(sum, id)| format!("{}:", 256 * sum + id).repeat(3));
    let cages = sums.iter().zip(0..).map(|(&sum, id)| Rule::cage((0..3).map(|at| (id / 3, id % 3 * 3 + at)), sum));
    (pointed.collect(), format!("3x3::k:{}", String::from_iter(numbered)), Layout::classic().with_rules(cages).unwrap())
}

#[track_caller]
pub fn only(text: &str) -> Record {
    let mut records = Vec::from_iter(Reader::new(text.as_bytes()));
    assert_eq!(records.len(), 1, "{text}\n{records:?}");
    records.remove(0).unwrap_or_else(|error| panic!("{text}\n{error}"))
}

/// The one puzzle as far as it is read.
pub fn draft(text: &str) -> Record {
    Reader::new(text.as_bytes()).ignoring_unread().next().unwrap().unwrap()
}

pub fn written(board: &Board, format: Format) -> String {
    let mut writer = Writer::new(Vec::new(), format);
    writer.write(board).unwrap();
    String::from_utf8(writer.into_inner()).unwrap()
}

fn wrapped(text: &str, width: usize, between: &str) -> String {
    Vec::from_iter(text.as_bytes().chunks(width).map(String::from_utf8_lossy)).join(between)
}

#[test]
fn a_killer_is_read_wherever_a_puzzle_may_stand() {
    let (pointed, numbered, layout) = killer();
    for killer in [&*pointed, &numbered, numbered.trim_end_matches(':')] {
        assert_eq!(killer.parse::<Board>().unwrap(), Board::empty(&layout));
        let mut texts = vec![
            format!("one {killer} {SOLUTION}\r\n"),
            format!("one,{killer},{SOLUTION}\n"),
            format!("name\tpuzzle\tsolution\none\t{killer}\t{SOLUTION}\n"),
            format!("name;killer;solution;variant\none;{killer};{SOLUTION};killer\n"),
        ];
        if cfg!(feature = "formats") {
            texts.push(format!(r#"{{"id": "one", "puzzle": "{killer}", "solution": "{SOLUTION}", "type": "killer"}}"#));
            texts.push(format!(r#"[{{"id": "one", "killer": "{killer}", "solution": "{SOLUTION}"}}]"#));
        }
        for text in texts {
            // This killer has several solutions, so the name of a variant would refuse it.
            let record = if text.contains("variant") || text.contains("type") { draft(&text) } else { only(&text) };
            assert_eq!(
                (record.board().layout(), record.label(), record.warning()),
                (&layout, Some("one"), None),
                "{text}"
            );
            assert_eq!(record.solution().unwrap().unwrap().to_string(), SOLUTION, "{text}");
        }
        let blank = ".".repeat(81);
        assert_reads(
            format!("{killer}\n{PUZZLE}\n{killer}\n{OTHER}\n{PUZZLE}\n"),
            &[&blank, PUZZLE, &blank, OTHER, PUZZLE],
        );
    }
    for text in [
        wrapped(&pointed, 9, "\n"),
        wrapped(&pointed, 9, "\r\n"),
        wrapped(&numbered, 70, "\n"),
        wrapped(&numbered, 70, " "),
    ] {
        assert_eq!(only(&text).board().layout(), &layout, "{text}");
    }
}

#[test]
fn each_arrow_and_sum_of_a_killer_is_read() {
    let rows = ["0.v,0000>", "0>a<00000", "0'^`00000"].concat().replacen("0000>", "0<005", 1);
    let text = format!("{rows:0<81}").replacen('a', "i", 1);
    let cage = "cage:r1c2,r1c3,r1c4,r2c2,r2c3,r2c4,r3c2,r3c3,r3c4";
    assert_reads(&text, &["cannot add up to 44: its sum must be from 45 to 45"]);
    assert_eq!(
        only(&text.replace('i', "j")).board().layout().to_string(),
        format!("3x3+{cage}=45+cage:r1c5,r1c6+cage:r1c9=5")
    );

    let numbers = format!("3x3:d:k:769:0:769:7:7:{}", "0:".repeat(76));
    assert_eq!(only(&numbers).board().layout().to_string(), "3x3+x+cage:r1c1,r1c3=3");
}

#[test]
fn a_faulty_killer_is_named_with_its_cell() {
    let (pointed, numbered, _) = killer();
    let with = |at: usize, symbols: &str| format!("{}{symbols}{}", &pointed[..at], &pointed[at + symbols.len()..]);
    for (text, fault) in [
        (with(1, "^"), "r1c2 of this killer points off the board"),
        (with(9, "<"), "r2c1 of this killer points off the board"),
        (with(0, ">"), "leads back to it"),
        (with(4, "?"), "r1c5 of this killer has '?'"),
        (with(0, "2"), "the rule cage:r1c1,r1c2,r1c3=2 cannot add up to 2: its sum must be from 6 to 24"),
        (pointed[..80].to_owned(), "has 80 cells, but needs 81"),
        (format!("{numbered}7:"), "has 82 numbers"),
        (numbered.replacen("3072:", "", 1), "has 80 numbers"),
        (numbered.replacen("3072", "30y2", 1), "r1c1 of this killer has '30y2'"),
        (
            numbered.replacen("3072", "3328", 1),
            "r1c2 of this killer gives cage 0 the sum 12, but an earlier cell gives it 13",
        ),
    ] {
        assert_reads(format!("{text}\n{PUZZLE}\n"), &[fault, PUZZLE]);
    }
}

#[test]
fn a_classic_with_a_slip_is_no_killer() {
    for blank in [".", "0"] {
        assert_reads(PUZZLE.replace('.', blank).replacen('3', "<", 1), &["'<' is not a cell"]);
    }
    assert_reads(format!("{}\n{}", "^".repeat(81).replacen('^', "# ", 1), grid(PUZZLE, ".", "")), &[PUZZLE]);
}

#[test]
fn a_line_carries_a_layout_with_rules() {
    for houses in ["latin:2", "latin:3", "2x2", "2x3", "3x3", "latin:9", "jigsaw:AAABCABBCCDBCDDD", "4x4", "6x6"] {
        let layout: Layout = format!("{houses}+less-than:r1c1,r1c2+arrow:r2c2/r2c1").parse().unwrap();
        let mut candidates = vec![layout.digits(); layout.cells().len()];
        candidates[0] = ninefold::Digit::MIN.into();
        let values = Vec::from_iter(candidates.iter().map(|digits| u8::from(digits.len() == 1)));
        for board in
            [Board::from_values(&layout, &values).unwrap(), Board::from_candidates(&layout, &candidates).unwrap()]
        {
            assert_eq!(board.to_string_with_layout().parse::<Board>().unwrap(), board);
            for &format in FORMATS {
                assert_eq!(only(&written(&board, format)).board(), &board, "{houses} as {format:?}");
            }
        }
    }
    for layout in ["3x3+x", "3x3+odd:r1c1,r1c2", "3x3+quadruple:r1c1,r1c2=3,5"] {
        let line = format!("{PUZZLE}@{layout}");
        for text in
            [format!("one {line} {SOLUTION}"), format!("one,{line},{SOLUTION}"), format!("id\tpuzzle\none\t{line}")]
        {
            let record = only(&text);
            assert_eq!((record.board().to_string_with_layout(), record.label()), (line.clone(), Some("one")));
        }
        let text = format!("{PUZZLE}\n{PUZZLE}\n{line}\n{PUZZLE} {layout}\n{PUZZLE} me@3x3\n");
        let are_classic = Reader::new(text.as_bytes()).map(|record| record.unwrap().board().layout().is_classic());
        assert_eq!(Vec::from_iter(are_classic), [true, true, false, false, true]);
    }
    assert_reads(format!("{PUZZLE}@3x3+cage:r1c1,r1=3"), &["'r1' in the rule"]);
    assert_reads(format!("3x3+odd:r1c1\n{}", grid(PUZZLE, ".", "")), &[&format!("{PUZZLE}@3x3+odd:r1c1")]);
}

#[test]
fn givens_that_break_a_rule_are_invalid() {
    let error = format!("{PUZZLE}@3x3+cage:r1c1,r1c2=9").parse::<Board>().unwrap_err();
    assert_eq!(error.kind(), ReadErrorKind::Invalid);
    assert!(error.message().contains("cage:r1c1,r1c2=9 is broken by 5 at r1c1, 3 at r1c2"), "{error}");

    let unfinished = format!("{PUZZLE}@3x3+cage:r1c1-r1c3=7").parse::<Board>().unwrap_err();
    assert!(unfinished.message().ends_with("is broken by 5 at r1c1, 3 at r1c2"), "{unfinished}");
}

#[test]
fn a_stated_layout_adds_to_a_puzzles_own_and_never_drops_its_rules_silently() {
    let (pointed, _, cages) = killer();
    let with =
        |text: &str, layout: &str| Reader::new(text.as_bytes()).with_layout(&layout.parse().unwrap()).next().unwrap();
    let expected = cages.to_string().replacen("3x3", "3x3+x+anti-king", 1);
    assert_eq!(with(&pointed, "3x3+x+anti-king").unwrap().board().layout().to_string(), expected);
    assert_eq!(with(&pointed, "3x3").unwrap().board().layout(), &cages);
    assert!(with(&pointed, "2x3").unwrap_err().message().contains("its sum must be from 6 to 15"));
    assert!(Board::parse(&pointed, &Layout::classic()).unwrap_err().message().contains("rules of its own"));

    let layout = |text: &str, layout: &str| with(text, layout).unwrap().board().layout().to_string();
    let table = format!("layout\tpuzzle\n3x3+odd:r1c1\t{PUZZLE}\n");
    assert_eq!(layout(&table, "3x3"), "3x3+odd:r1c1");
    assert_eq!(layout(&table, "3x3+odd:r1c1+odd:r1c2"), "3x3+odd:r1c1+odd:r1c2");
    assert!(with(&table, "latin:9").unwrap_err().message().contains("is on 3x3, but the layout given is latin:9"));

    for houses in ["x", "windoku", "house:r1c1,r2c2,r3c3,r4c4,r5c5,r6c6,r7c7,r8c8,r9c9"] {
        let table = format!("layout\tpuzzle\n3x3+{houses}\t{:.<81}\n", 1);
        assert_eq!(layout(&table, "3x3+anti-king"), format!("3x3+{houses}+anti-king"));
    }
}

#[test]
fn a_column_about_rules_adds_to_the_layout_or_refuses_the_puzzle() {
    let row = |layout, column, value| format!("layout\tpuzzle\t{column}\n{layout}\t{:.<81}\t{value}\n", 1);
    let layout = |text: String| only(&text).board().layout().to_string();
    assert_eq!(layout(row("3x3+anti-king", "antiking", "true")), "3x3+anti-king");
    assert_eq!(layout(row("3x3+anti-king", "antiknight", "true")), "3x3+anti-king+anti-knight");
    assert_eq!(layout(row("3x3+x", "antiking", "true")), "3x3+x+anti-king");
    assert_reads(row("3x3+anti-king", "variant", "killer"), &["not read: 'variant' ('killer')"]);
    assert_reads(row("3x3+anti-king", "cages", "3:r1c2+r1c3"), &["not read: 'cages'"]);
}

#[test]
fn a_link_that_holds_no_puzzle_is_refused_unless_it_is_a_title_or_a_note() {
    let (killer, ..) = killer();
    for (link, fault) in [
        ("https://www.f-puzzles.com/?id=yabcdefg", "short link"),
        ("https://sudokupad.app/abcd1234ef", "short link"),
        ("https://app.crackingthecryptic.com/sudoku/AbCd1234Ef", "short link"),
        ("https://sudokupad.app/sclN4IglgJiBcIA4FMDGB3ANgQwE4BcQBoQB7", "describes a picture"),
        ("ctcN4IglgJiBcIA4FMDGB3ANgQwE4BcQBoQB7", "describes a picture"),
    ] {
        assert_reads(link, &[fault]);
        assert_reads(format!("{link}\n{link}\n{killer}\n{link}\n"), &[fault, fault, "....", fault]);
        assert_reads(format!("{PUZZLE}\n{link}\n{OTHER}\n"), &[PUZZLE, fault, OTHER]);
        assert_reads(format!("name,puzzle\none,{link}\ntwo,{PUZZLE}\n"), &[fault, PUZZLE]);
        assert_reads(format!("From {link}\n{}", grid(PUZZLE, ".", "")), &[PUZZLE]);
        // Only an address may be a title.
        let expected = if link.contains('/') { &[PUZZLE][..] } else { &[fault, PUZZLE] };
        assert_reads(format!("{link}\n{PUZZLE} {link}\n"), expected);
        assert_reads(format!("puzzle,link\n{PUZZLE},{link}\n"), &[PUZZLE]);
    }
}

#[test]
fn a_gap_never_cuts_a_layout_short() {
    let layout = "3x3+cage:r1c3,r1c4=10+anti-king";
    let cells = format!("{:.<81}", 1);
    let expected = format!("{cells}@{layout}");
    for spaced in [
        "@3x3 +cage:r1c3,r1c4=10 + anti-king",
        "@3x3+cage: r1c3 , r1c4 = 10+ anti-king",
        "@3x3+cage:r1c3 ,r1c4=10\t+anti-king",
        " @3x3+cage:r1c3, r1c4=10+anti-king",
    ] {
        let text = format!("{PUZZLE}\n{OTHER} one\n{cells}{spaced} two\n");
        let record = Reader::new(text.as_bytes()).nth(2).unwrap().unwrap();
        assert_eq!(
            (record.board().to_string_with_layout(), record.label()),
            (expected.clone(), Some("two")),
            "{spaced}"
        );
    }
    for cut in ["3x3+cage:r1c3;r1c4=10", "3x3+cage:r1c3|r1c4=10", "3x3+x;+anti-king", "3x3 cage:r1c3,r1c4=10"] {
        assert!(format!("{cells}@{cut}").parse::<Board>().is_err(), "{cut}");
    }
    for text in [
        format!("puzzle,layout\n{cells},{layout}\n"),
        format!("puzzle,layout,source\n{cells},3x3+odd:r1c1,r1c2\n"),
        format!("id,puzzle\n1,{expected}\n"),
    ] {
        assert_reads(text, &["layout seems to go on in the next field"]);
    }
    assert_reads(format!("puzzle,layout\n{cells},3x3+x,a note\n"), &[&cells]);
    assert_reads(format!("layout,puzzle\n3x3+odd:r1c1,=\"{cells}\"\n"), &[&cells]);
}

#[test]
fn rules_beside_the_cells_are_obeyed() {
    let (pointed, numbered, cages) = killer();
    let assert_last = |line: String, part: &str| {
        assert_reads(format!("{OTHER}\n{OTHER} one\n{line}\n"), &[OTHER, OTHER, part]);
    };
    for killer in [&pointed, &numbered] {
        assert_last(format!("{PUZZLE} {killer}"), &format!("{PUZZLE}@{cages}"));
        assert_last(format!("{killer}\t{PUZZLE}"), &format!("{PUZZLE}@{cages}"));
        assert_last(format!("{killer}\t{:.<81}@3x3+odd:r1c1", 1), "second puzzle");
    }
    assert_last(format!("7 {PUZZLE} 3x3+odd:r1c1"), "@3x3+odd:r1c1");
    assert_last(format!("{:.<81},3x3+x", 1), "@3x3+x");
    assert_reads(format!("Sunday (3x3+odd:r1c1)\n{}", grid(PUZZLE, ".", "")), &["@3x3+odd:r1c1"]);
    assert!(only(&format!("{PUZZLE} 3x3 rated A+")).board().layout().is_classic());

    let text = format!("{PUZZLE} 3x3+odd:r1c1");
    let stated = Reader::new(text.as_bytes()).with_layout(&"3x3+odd:r1c1".parse().unwrap()).next().unwrap();
    assert_eq!(stated.unwrap().board().layout().to_string(), "3x3+odd:r1c1");
}

#[test]
fn what_is_left_of_a_variant_is_no_title() {
    let (_, numbered, _) = killer();
    for (line, fault) in [
        (numbered[1..].to_owned(), "should start with 3x3::k:"),
        (numbered.to_uppercase(), "should start with 3x3::k:"),
        ("IgzglgXgpiBcBOANCALhNAbO8QCk".repeat(9), "should start with N4Ig"),
        ("@3x3+anti-king".to_owned(), "has no grid below it"),
        ("name\t{\"size\":1,\"grid\":[[{}]]}".to_owned(), "f-puzzles JSON after other text"),
    ] {
        assert_reads(format!("{line}\n{PUZZLE}\n"), &[fault, PUZZLE]);
    }
    assert_reads(format!("{}\n@3x3+anti-king\n", grid(PUZZLE, ".", "")), &[PUZZLE, "has no grid below it"]);
    assert_reads(format!("{}@3x3+odd:r1c1\n", grid(PUZZLE, ".", "")), &["@3x3+odd:r1c1"]);
}
