//! The forms that need the `formats` feature.

use ninefold::format::{Format, Reader, Writer};

use super::{assert_reads, grid, rows};
use crate::support::{OTHER, PUZZLE, SOLUTION};

fn array(puzzle: &str, blank: &str, quote: &str) -> String {
    let row = |row: &String| format!("[{quote}{row}{quote}]");
    format!("[{}]", Vec::from_iter(rows(puzzle, blank, &format!("{quote},{quote}")).iter().map(row)).join(","))
}

#[test]
fn json_holds_boards_in_many_ways() {
    for (blank, quote) in [(".", "\""), ("", "\""), ("0", ""), ("null", ""), ("None", ""), (".", "'"), (".", "”")] {
        let (a, b) = (array(PUZZLE, blank, quote), array(OTHER, blank, quote));
        for text in [
            format!("{a}\n{b}\n"),
            format!("[{a},\n{b}]"),
            format!("{a}{b}").replace("],", "],\r\n  "),
            format!("Example 1:\nInput: board = {a}\nOutput: true\n\nInput: board =\n{b}\nOutput: true\n"),
            format!("{{\"table\": {a}}}\n{{\"level\": [1, 2], \"board\": {b}}}"),
            format!("{{\"data\": {{\"grids\": [{{\"value\": {a}}}, {{\"value\": {b}}}]}}}}"),
        ] {
            assert_reads(text, &[PUZZLE, OTHER]);
        }
    }
    assert_reads(format!("[\"{PUZZLE}\", \"{OTHER}\"]"), &[PUZZLE, OTHER]);
    assert_reads(format!("{:?}", rows(PUZZLE, ".", "")), &[PUZZLE]);
    assert_reads(format!("[{}]", rows(PUZZLE, "0", ",").join(",")), &[PUZZLE]);
    assert_reads(array(PUZZLE, "0", "").replace(',', " "), &[PUZZLE]);
    assert_reads(rows(PUZZLE, "0", ", ").iter().map(|row| format!("[{row}]\n")).collect::<String>(), &[PUZZLE]);
}

#[test]
fn a_json_list_may_be_longer_than_the_limit_on_a_record() {
    let list = format!("[{}]", vec![format!("{{\"puzzle\":\"{PUZZLE}\"}}"); 12_000].join(","));
    assert_eq!(Reader::new(list.as_bytes()).map(Result::unwrap).count(), 12_000);
}

#[test]
fn a_bad_json_record_does_not_take_the_next_with_it() {
    let good = format!("{{\"solution\":\"{SOLUTION}\",\"puzzle\":\"{PUZZLE}\"}}");
    for (bad, message) in [
        (&good[..40], "bad JSON"),
        ("{\"puzzle\": 5}", "line 1: expected a puzzle"),
        (&format!("{{\"solution\":\"{SOLUTION}\"}}"), "line 1: this object has no puzzle"),
        (&array(PUZZLE, "0", "").replacen("5,3,", "5,", 1), "row 1 has 8 cells"),
    ] {
        assert_reads(format!("{bad}\n{good}\n"), &[message, PUZZLE]);
    }
}

#[test]
fn opensudoku_games_are_read_with_their_lines() {
    let games = format!(
        "<!-- <game data='1'/> -->\n<game data=\"{PUZZLE}\"/>\n<game data='12'/>\n<game data='{OTHER}'></game>\n"
    );
    let xml = [b"<?xml version=\"1.0\"?>\n<opensudoku><name>caf\xe9</name>\n", games.as_bytes()].concat();
    assert_reads([&xml, &b"</opensudoku>"[..]].concat(), &[PUZZLE, "line 5: found 2 cells", OTHER]);
    assert_reads(xml, &[PUZZLE, "line 5", OTHER, "cut short"]);
}

#[test]
fn utf16_is_known_by_its_byte_order_mark() {
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes = |text: String| Vec::from_iter(text.encode_utf16().flat_map(to_bytes));
        assert_reads(bytes(format!("\u{feff}{PUZZLE}\r\n")), &[PUZZLE]);
        assert_reads(bytes(grid(PUZZLE, ".", " ")), &["not text in UTF-8"]);
    }
}

#[test]
fn quoted_fields_hold_delimiters_and_line_ends() {
    let table = format!("\"name\",\"puzzle\"\n\"a, \"\"b\"\"\nc\",{PUZZLE}\nd,\"{}\"\n", grid(OTHER, "0", " "));
    assert_reads(&table, &[PUZZLE, OTHER]);
    assert_eq!(Reader::new(table.as_bytes()).next().unwrap().unwrap().label(), Some("a, \"b\"\nc"));
}

#[test]
fn an_unclosed_quote_spoils_only_its_own_row() {
    assert_reads(
        format!("name,puzzle\n\"a,{PUZZLE}\nb,{OTHER}\n\"c\",{PUZZLE}\n"),
        &["line 2: a quote opens", OTHER, PUZZLE],
    );
}

#[test]
fn typographic_marks_in_a_label_do_not_break_its_row() {
    for label in ["＃1", "a，b", "“a”, b", "\u{200b}// a"] {
        let mut writer = Writer::new(Vec::new(), Format::Csv);
        writer.write_with(&PUZZLE.parse().unwrap(), Some(label), None).unwrap();
        assert_reads(writer.into_inner(), &[PUZZLE]);
    }
}

#[test]
fn labels_stay_text() {
    for label in ["=1+1", "@x", "# hash", "[1]", "<!--", "```", "a,\"b\";c", "puzzle", "\x1b[2J\u{9b}\u{202e}", OTHER] {
        for format in [Format::Csv, Format::Jsonl, Format::Grid] {
            let mut writer = Writer::new(Vec::new(), format);
            writer.write_with(&PUZZLE.parse().unwrap(), Some(label), None).unwrap();
            let text = String::from_utf8(writer.into_inner()).unwrap();
            assert!(
                !text.contains(['\x1b', '\u{9b}', '\u{202e}']) && !text.contains("\n=") && !text.contains("\n@"),
                "{text}"
            );
            assert_reads(&text, &[PUZZLE]);
            if !label.contains('\x1b') {
                assert_eq!(Reader::new(text.as_bytes()).next().unwrap().unwrap().label(), Some(label), "{text}");
            }
        }
    }
}

#[test]
fn a_bad_attribute_is_placed_by_its_line_alone() {
    let file = |game: &str| format!("<opensudoku>\r\n<game\r\n {game}/></opensudoku>");
    let wanted = "line 2: bad XML: attribute key must be directly followed by `=` or space";
    assert_eq!(super::read(file("data")), [wanted]);
}

#[test]
fn xml_reads_the_same_wherever_its_pieces_end() {
    let file = b"<opensudoku><a></b\r\nc></opensudoku>";
    let whole = super::read(file);
    assert!(whole[0].contains("'b\\r\\nc'"), "{whole:?}");
    // The first pieces are gathered while the encoding is looked for.
    for end in 5..file.len() {
        assert_eq!(super::outcomes(Reader::new(std::io::Read::chain(&file[..end], &file[end..]))), whole, "{end}");
    }
}
