//! f-puzzles' JSON and links, read and written.

use ninefold::format::{Format, Reader, Record, Writer};
use ninefold::{Board, Digit, DigitSet, Layout};
use serde_json::{Value, json};

use super::assert_reads;
use super::variants::{draft, only, written};
use crate::support::PUZZLE;

const PUBLISHED: &str = include_str!("../../data/fpuzzles.tsv");

fn published() -> Vec<Record> {
    Reader::new(PUBLISHED.as_bytes()).map(Result::unwrap).collect()
}

fn payloads() -> impl Iterator<Item = &'static str> {
    PUBLISHED.lines().skip(1).map(|row| row.split('\t').nth(2).unwrap())
}

/// An empty grid with these keys too.
fn puzzle(side: usize, keys: Value) -> Value {
    let mut puzzle = json!({"size": side, "grid": vec![vec![json!({}); side]; side]});
    puzzle.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    puzzle
}

#[test]
fn published_puzzles_are_read_with_solutions_that_obey_them() {
    let records = published();
    assert_eq!(records.len(), 103);
    assert!(records.iter().all(|record| record.solution().unwrap().is_some()));
    assert!(records.iter().all(|record| record.warning().is_none()));
}

#[test]
fn published_puzzles_survive_each_format() {
    for format in [Format::Fpuzzles, Format::Jsonl, Format::Csv] {
        let mut records = published();
        // What would mean something else there is refused, as another test shows.
        records.retain(|record| Writer::new(Vec::new(), format).write_record(record).is_ok());
        assert_eq!(records.len(), if format == Format::Fpuzzles { 102 } else { 103 });
        let mut writer = Writer::new(Vec::new(), format);
        records.iter().for_each(|record| writer.write_record(record).unwrap());
        let text = writer.into_inner();
        let all =
            |record: &Record| (record.board().clone(), record.label().map(str::to_owned), record.solution().unwrap());
        let again = Vec::from_iter(Reader::new(&text[..]).map(Result::unwrap));
        assert_eq!(again.len(), records.len());
        for (again, record) in again.iter().zip(&records) {
            assert_eq!((all(again), again.warning()), (all(record), None), "{format:?}");
        }
    }
}

#[test]
fn a_link_is_read_however_it_has_travelled() {
    let payload = payloads().find(|payload| payload.contains('+') && payload.matches("//").count() == 1).unwrap();
    let expected = only(payload).into_board();
    let escaped = payload.replace('+', "%2B").replace('/', "%2f").replace('=', "%3D");
    for link in [
        format!("https://www.f-puzzles.com/?load={payload}"),
        format!("f-puzzles.com/?load={escaped}"),
        format!("https://f-puzzles.com/?load={}", payload.replace('+', " ")),
        format!("https://sudokupad.app/fpuzzles{payload}?setting-nogrid=1"),
        format!("https://sudokupad.app/fpuz{}", payload.replace("//", "/")),
        format!("https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{payload}"),
        format!("fpuzzles{}", payload.trim_end_matches('=')),
        payload.replace('/', "-"),
    ] {
        for text in [
            link.clone(),
            format!("id,puzzle\n1,{link}\n"),
            json!([{"puzzle": link}]).to_string(),
            json!([link]).to_string(),
        ] {
            assert_eq!(only(&text).board(), &expected, "{text}");
        }
    }
    assert_eq!(only(&format!("{payload} a note")).label(), Some("a note"));
    assert_eq!(only(&format!("[play](https://f-puzzles.com/?load={payload})")).board(), &expected);
    for text in [
        format!("{PUZZLE} {payload}"),
        format!("puzzle,link\n{PUZZLE},{payload}\n"),
        json!({"givens": PUZZLE, "url": payload}).to_string(),
    ] {
        assert_reads(text, &["not read: whether the rules beside these cells are theirs"]);
    }
}

#[test]
fn a_faulty_link_spoils_only_itself() {
    let payload = payloads().next().unwrap();
    for (link, fault) in [
        (payload[..200].to_owned(), "cut short"),
        (format!("{}!{}", &payload[..200], &payload[200..]), "it holds '!'"),
        (format!("{}{}", &payload[..200], &payload[203..]), "damaged"),
        (payload.repeat(2), "run together"),
        (bomb(), "more than the limit of 1 MiB"),
    ] {
        assert_reads(format!("https://f-puzzles.com/?load={link}\n{PUZZLE}\n"), &[fault, PUZZLE]);
    }
}

/// A payload in which each code is one letter longer than the last: 200 million letters in 45 kB.
fn bomb() -> String {
    let codes = [(0, 2), (97, 8)].into_iter().chain((4..20_000_u32).map(|code| (code, code.ilog2() + 1)));
    let bits = Vec::from_iter(codes.flat_map(|(code, width)| (0..width).map(move |place| code >> place & 1)));
    let symbols = Vec::from_iter(('A'..='Z').chain('a'..='z').chain('0'..='9').chain(['+', '/']));
    bits.chunks_exact(6).map(|bits| symbols[bits.iter().fold(0, |value, bit| 2 * value + bit) as usize]).collect()
}

#[test]
fn each_key_gives_its_rule_and_is_written_back() {
    let (pair, line) = (["R1C1", "R1C2"], [["R1C1", "R2C2", "R2C3"]]);
    let mut cases = vec![
        (json!({"diagonal+": true, "diagonal-": true, "antiking": false}), "+x".to_owned()),
        (json!({"diagonal+": true}), "+house:r1c6,r2c5,r3c4,r4c3,r5c2,r6c1".into()),
        (
            json!({"antiknight": true, "antiking": true, "disjointgroups": true}),
            "+anti-knight+anti-king+disjoint-groups".into(),
        ),
        (
            json!({"nonconsecutive": true, "negative": ["xv", "ratio", "foglight"]}),
            "+non-consecutive+no-other-ratios+no-other-xv".into(),
        ),
        (
            json!({"killercage": [{"cells": pair, "value": "7"}, {"cells": pair, "value": "0"}]}),
            "+cage:r1c1,r1c2=7+cage:r1c1,r1c2".into(),
        ),
        (json!({"extraregion": [{"cells": pair}]}), "+region:r1c1,r1c2".into()),
        (
            json!({"arrow": [{"cells": pair, "lines": [["R1C2", "R2C2", "R3C2", "R3C3"]]}, {"cells": pair}]}),
            "+arrow:r1c1,r1c2/r2c2,r3c2,r3c3".into(),
        ),
        (
            json!({"difference": [{"cells": pair}], "ratio": [{"cells": pair, "value": 3}]}),
            "+difference:r1c1,r1c2+ratio:r1c1,r1c2=3".into(),
        ),
        (
            json!({"xv": [{"cells": pair, "value": "v"}, {"cells": pair, "value": ""}, {"cells": pair, "value": "X"}]}),
            "+xv-x:r1c1,r1c2+xv-v:r1c1,r1c2".into(),
        ),
        (
            json!({"littlekillersum": [{"cell": "R3C7", "direction": "UL", "value": "5"}, {"cell": "R2C0", "direction": "UR", "value": "2"}]}),
            "+little-killer:r2c6-r1c5=5+little-killer:r1c1=2".into(),
        ),
        (
            json!({"sandwichsum": [{"cell": "R0C2", "value": "0"}, {"cell": "R0C3", "value": ""}]}),
            "+sandwich:r1c2-r6c2=0".into(),
        ),
        (
            json!({"xsum": [{"cell": "R7C1", "value": "9"}], "skyscraper": [{"cell": "R2C7", "value": "3"}]}),
            "+x-sum:r6c1-r1c1=9+skyscraper:r2c6-r2c1=3".into(),
        ),
        (
            json!({"quadruple": [{"cells": ["R1C1", "R1C2", "R2C1", "R2C2"], "values": [1, 2]}]}),
            "+quadruple:r1c1,r1c2,r2c1,r2c2=1,2".into(),
        ),
        (json!({"clone": [{"cells": pair, "cloneCells": ["R3C3", "R3C4"]}]}), "+clone:r1c1,r1c2/r3c3,r3c4".into()),
        (json!({"whispers": [{"lines": [pair, ["R4C4"]], "value": "3"}]}), "+whisper:r1c1,r1c2=3".into()),
    ];
    for key in ["odd", "even", "minimum", "maximum"] {
        cases.push((json!({key: [{"cell": "R2C1"}, {"cell": "R1C1"}]}), format!("+{key}:r1c1,r2c1")));
    }
    for house in ["row", "column", "box"] {
        cases.push((json!({format!("{house}indexer"): [{"cells": pair}]}), format!("+{house}-indexer:r1c1,r1c2")));
    }
    let lines = "thermometer thermo,palindrome palindrome,betweenline between,renban renban,whispers whisper,nabner nabner,\
        regionsumline region-sum,entropicline entropic,modularline modular,doublearrow double-arrow,zipperline zipper,\
        slowthermometer slow-thermo,lockout lockout";
    for (key, name) in lines.split(',').map(|pair| pair.split_once(' ').unwrap()) {
        cases.push((json!({key: [{"lines": line}]}), format!("+{name}:r1c1,r2c2,r2c3")));
    }
    for (keys, rules) in cases {
        let record = only(&serde_json::to_string_pretty(&puzzle(6, keys)).unwrap());
        assert_eq!((record.board().layout().to_string(), record.warning()), (format!("2x3{rules}"), None));
        let again = only(&written(record.board(), Format::Fpuzzles));
        assert_eq!((again.board(), again.warning()), (record.board(), None));
    }
}

#[test]
fn the_grid_gives_the_givens_the_pencilmarks_and_the_regions() {
    let mut data = puzzle(4, json!({"title": "Small", "solution": "0".repeat(16)}));
    data["grid"][0] = json!([{"value": 1, "given": true}, {"value": 2}, {"centerPencilMarks": [3], "c": "#fff"}, {"givenPencilMarks": null}]);
    let record = only(&data.to_string());
    assert_eq!(
        (&*record.board().to_string(), record.label(), record.solution().unwrap()),
        ("1...............", Some("Small"), None)
    );
    assert_reads(json!({"puzzles": [data, {"id": 2, "puzzle": data}]}).to_string(), &["1..............."; 2]);
    assert_reads("puzzle = {size: 2, grid: [[{}, {value: 1, given: true}], [{}, {}],],}", &[".1.."]);
    data["grid"][0][3]["givenPencilMarks"] = json!([2, 4]);
    let board = only(&data.to_string()).into_board();
    assert_eq!(
        board.candidates(board.layout().cells()[3]),
        DigitSet::from_iter([2, 4].map(|n| Digit::new(n).unwrap()))
    );
    assert_eq!(only(&written(&board, Format::Fpuzzles)).board(), &board);

    for text in
        ["latin:4", "latin:5", "3x2", "2x4", "4x4+x", "jigsaw:AAABCABBCCDBCDDD", "latin:4+disjoint-groups", "latin:2"]
    {
        let grid = ninefold::Solver::default().solve(&Board::empty(&text.parse::<Layout>().unwrap().without_rules()));
        let (board, mut writer) = (Board::empty(&text.parse().unwrap()), Writer::new(Vec::new(), Format::Fpuzzles));
        let grid = grid.unwrap().filter(|_| !board.layout().has_rules());
        writer.write_with(&board, None, grid.as_ref()).unwrap();
        let again = only(&String::from_utf8(writer.into_inner()).unwrap());
        assert_eq!((again.board(), again.solution().unwrap()), (&board, grid), "{text}");
    }
    let mut data = puzzle(4, json!({}));
    (0..16)
        .filter(|cell| ![0, 1, 4, 5].contains(cell))
        .for_each(|cell| data["grid"][cell / 4][cell % 4]["region"] = Value::Null);
    assert_eq!(only(&data.to_string()).board().layout().to_string(), "latin:4+house:r1c1,r1c2,r2c1,r2c2");
}

#[test]
fn what_is_not_understood_is_refused_with_its_place() {
    let with_cell = |cell: Value| {
        let mut data = puzzle(4, json!({}));
        data["grid"][1][2] = cell;
        json!({"grid": data["grid"]})
    };
    for (keys, fault) in [
        (json!({"taxicab": true}), "the key 'taxicab' is not known"),
        (
            json!({"killercage": [{"cells": ["R1C1"], "unique": false}]}),
            "under 'killercage', in item 1, the key 'unique'",
        ),
        (json!({"killercage": [{"cells": ["R1C1"], "value": "<5"}]}), "expected a whole number, but found '<5'"),
        (
            json!({"killercage": [{"cells": ["R1C1", "R1C2"], "value": "9"}]}),
            "the rule cage:r1c1,r1c2=9 cannot add up to 9",
        ),
        (json!({"odd": [{"cell": "R5C1"}]}), "R5C1 is off a 4x4 board"),
        (json!({"odd": [{}]}), "expected a cell such as R1C1, but found nothing"),
        (json!({"odd": true}), "under 'odd', expected a list"),
        (json!({"antiknight": "no"}), "expected true or false"),
        (json!({"negative": ["renban"]}), "expected ratio or xv, but found 'renban'"),
        (json!({"xv": [{"cells": ["R1C1", "R1C2"], "value": "XV"}]}), "expected X or V"),
        (json!({"sandwichsum": [{"cell": "R0C0", "value": "2"}]}), "a clue at R0C0"),
        (json!({"sandwichsum": [{"cell": "R1C1", "value": "2"}]}), "a clue at R1C1"),
        (json!({"arrow": [{"cells": ["R1C1"], "lines": [["R1C2", "R1C3"]]}]}), "starts at R1C2, and not in the circle"),
        (
            json!({"littlekillersum": [{"cell": "R0C1", "direction": "DR", "cells": ["R1C2"], "value": "6"}]}),
            "not the diagonal",
        ),
        (json!({"size": 5}), "it has 4 rows, but the size is 5"),
        (json!({"size": 1e9}), "under 'size'"),
        (with_cell(json!({"value": 5, "given": true})), "at R2C3, expected a digit from 1 to 4"),
        (with_cell(json!({"doubler": true})), "at R2C3, the key 'doubler'"),
        (with_cell(json!({"region": 0})), "region 0 has 5 cells, but needs 4"),
    ] {
        assert_reads(format!("{}\n{PUZZLE}\n", puzzle(4, keys)), &[fault, PUZZLE]);
    }
    let twice = puzzle(4, json!({"odd": []})).to_string().replacen('{', r#"{"odd": [{"cell": "R1C1"}], "#, 1);
    assert_reads(twice, &["the key 'odd' stands twice"]);
}

#[test]
fn a_drawing_or_a_text_refuses_a_puzzle_that_is_not_unique_without_it() {
    let line = [["R1C1", "R1C2"]];
    for (keys, unread) in [
        (json!({"line": [{"lines": line}]}), Some("drawings under 'line'")),
        (json!({"line": [{"lines": line, "fromConstraint": "Renban"}]}), Some("drawings under 'line'")),
        (json!({"line": [{"lines": line, "fromConstraint": "Renban"}], "renban": [{"lines": line}]}), None),
        (
            json!({"line": [{"lines": line, "fromConstraint": "Parity Line"}], "renban": [{"lines": line}]}),
            Some("drawings under 'line'"),
        ),
        (json!({"cage": [{"cells": line[0], "value": "3"}]}), Some("drawings under 'cage'")),
        (json!({"cage": [{"cells": line[0], "value": "Sum: 3"}]}), Some("drawings under 'cage'")),
        (
            json!({"cage": [{"cells": line[0], "value": "msgcorrect: Yes"}, {"value": "FOGLIGHT"}], "fogofwar": []}),
            None,
        ),
        (json!({"ruleset": "Cells a knight's move apart differ.", "antiknight": true}), Some("rules text")),
        (json!({"ruleset": "Schattierte Felder sind gerade."}), Some("rules text")),
        (json!({"ruleset": " ", "title": "Knights and kings"}), None),
    ] {
        let mut data = puzzle(4, keys);
        assert_reads(data.to_string(), &[unread.unwrap_or("................")]);
        assert_eq!(draft(&data.to_string()).board().givens().count(), 0);
        if data.get("antiknight").is_none() {
            for (cell, digit) in "1234341221434321".chars().enumerate().skip(1) {
                data["grid"][cell / 4][cell % 4] = json!({"value": digit.to_digit(10), "given": true});
            }
            assert_reads(data.to_string(), &[".234341221434321"]);
        }
    }
}

#[test]
fn what_fpuzzles_cannot_say_is_refused() {
    let layout = |text: &str| text.parse::<Layout>().unwrap();
    let refusal = |board: Board| Writer::new(Vec::new(), Format::Fpuzzles).write(&board).unwrap_err().to_string();
    assert!(refusal(Board::empty(&layout("2x2+table:r1c1=1/2"))).contains("no key for the rule table"));
    assert!(refusal(Board::empty(&layout("2x2+region-sum:r1c1/r2c2,r2c3"))).contains("pieces"));
    assert!(
        refusal(Board::from_candidates(&layout("2x2"), &[DigitSet::EMPTY; 16]).unwrap())
            .contains("r1c1 has no candidate")
    );
    let dutch = only(&puzzle(6, json!({"whispers": [{"lines": [["R1C1", "R1C2"]], "value": "2"}]})).to_string());
    assert_eq!(dutch.board().layout(), &layout("2x3+whisper:r1c1,r1c2=2"));
    assert!(refusal(dutch.into_board()).contains("no gap but 3"));
    let sign = written(&Board::empty(&layout("2x2+less-than:r1c2,r1c1")), Format::Fpuzzles);
    assert_eq!(only(&sign).board().layout(), &layout("2x2+thermo:r1c2,r1c1"));
}
