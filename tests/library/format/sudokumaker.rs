//! SudokuMaker's links and JSON.

use ninefold::format::{ReadErrorKind, Reader};
use ninefold::{Board, Solver, Uniqueness};
use serde_json::{Value, json};

#[test]
fn every_published_link_is_unique_with_its_setters_solution() {
    let rows = Vec::from_iter(include_str!("../../data/sudokumaker.tsv").lines().skip(1));
    assert_eq!(rows.len(), 39);
    for row in rows {
        let [name, _, solution, _, link] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let record = Reader::new(link.as_bytes()).next().unwrap().expect(name);
        let Uniqueness::Unique(only) = Solver::default().uniqueness(record.board()).unwrap() else { panic!("{name}") };
        assert_eq!(only.to_string(), solution, "{name}");
        assert_eq!(record.label().unwrap_or_default(), name);
        assert_eq!(&record.board().to_string().parse::<Board>().unwrap(), record.board());
    }
}

/// A 4x4 with boxes, and this one constraint more.
fn puzzle(constraint: Value) -> Value {
    let boxes = json!({"type": 1, "regions": [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3]});
    json!({"formatVersion": "1.5.0", "puzzle": {"size": 4, "cells": [{"value": 1, "given": true}, {"value": 2}], "constraints": [{"type": 0}, boxes, constraint]}})
}

fn fault(json: &Value) -> String {
    Reader::new(json.to_string().as_bytes()).next().unwrap().unwrap_err().message().to_owned()
}

#[test]
fn each_type_comes_to_its_rule() {
    let line = [[0, 5, 10]];
    for (constraint, rules) in [
        (json!({"type": 15}), "+non-consecutive"),
        (json!({"type": 16, "groups": [6, 24]}), "+global-groups=1,2/3,4"),
        (
            json!({"type": 200, "clues": [{"edge": 1, "value": 2}], "negative": [3]}),
            "+difference:r1c1,r1c2=2+non-consecutive=3",
        ),
        (json!({"type": 201, "clues": [{"edge": 4, "value": 2}], "negative": [2]}), "+ratio:r1c1,r2c1+no-other-ratios"),
        (json!({"type": 202, "clues": [], "negative": [7]}), "+no-other-xv=7"),
        (json!({"type": 302, "groups": [[0, 6]]}), "+clone:r1c1/r2c3"),
        (json!({"type": 303, "clues": [{"corner": 6, "digits": [1, 2]}]}), "+quadruple:r1c1,r1c2,r2c1,r2c2=1,2"),
        (json!({"type": 304, "cages": [{"cells": [0, 6], "value": "21"}]}), "+look-and-say:r1c1,r2c3=2,1"),
        (json!({"type": 400, "lines": line}), "+renban:r1c1,r2c2,r3c3"),
        (json!({"type": 404, "lines": [[1, 2, 5]], "singleRegionTotals": true}), "+region-sum:r1c2,r2c2/r1c3"),
        (json!({"type": 405, "lines": line}), "+sequence:r1c1,r2c2,r3c3"),
        (json!({"type": 406, "lines": line, "groups": [10, 20]}), "+group-line:r1c1,r2c2,r3c3=1,3/2,4"),
        (json!({"type": 407, "lines": line}), "+lockout:r1c1,r2c2,r3c3"),
        (
            json!({"type": 408, "bulbsWithArrows": [{"bulbCells": [10], "arrows": [[10, 5, 0]]}]}),
            "+arrow:r3c3/r2c2,r1c1",
        ),
        (json!({"type": 409, "lines": line}), "+double-arrow:r1c1,r2c2,r3c3"),
        (json!({"type": 500, "clues": [{"outerCell": 18, "diagonal": 1, "value": 6}]}), "+little-killer:r2c1-r1c2=6"),
        (json!({"type": 502, "clues": [{"outerCell": 17, "value": 10}, {"outerCell": 1}]}), "+x-sum:r2c4-r2c1=10"),
        (json!({"type": 503, "clues": [{"outerCell": 32, "value": 2}]}), "+skyscraper:r4c2-r1c2=2"),
        (json!({"type": 504, "clues": [{"outerCell": 2, "value": 3}]}), "+numbered-room:r1c2-r4c2=3"),
        (json!({"type": 1000, "disabled": true}), ""),
        (json!({"type": 4000, "cells": [0]}), ""),
    ] {
        for text in [puzzle(constraint.clone()).to_string(), format!("[{:#}]", puzzle(constraint))] {
            let board: Board = text.parse().expect(rules);
            assert_eq!(board.to_string_with_layout(), format!("1...............@2x2{rules}"));
        }
    }
}

#[test]
fn what_cannot_be_stated_is_refused_by_name() {
    assert!(
        fault(&puzzle(json!({"type": 1000, "definition": {"name": "Knapp daneben"}})))
            .contains("'Knapp daneben' is custom code")
    );
    assert!(fault(&puzzle(json!({"type": 777}))).contains("in constraint 3, the type 777 is not known"));
    assert!(fault(&puzzle(json!({"type": 400, "lines": [], "loose": true}))).contains("'loose' is not known"));
    assert!(fault(&puzzle(json!({"type": 2003, "areas": [{}]}))).contains("overlapping grids"));
    for (key, value, reason) in [
        ("minDigit", json!(0), "range of digits is 0 to 3"),
        ("width", json!(5), "5 wide and 4 high"),
        ("type", json!("custom"), "may repeat digits"),
    ] {
        let mut json = puzzle(json!({"type": 12}));
        json["puzzle"][key] = value;
        assert!(fault(&json).contains(reason), "{}", fault(&json));
    }
}

#[test]
fn drawings_and_comments_count_as_unread() {
    let mut commented = puzzle(json!({"type": 12, "disabled": true}));
    commented["puzzle"]["comment"] = "Knights never meet.".into();
    for json in [puzzle(json!({"type": 2000, "lines": []})), commented] {
        assert_eq!(json.to_string().parse::<Board>().unwrap_err().kind(), ReadErrorKind::Unread);
    }
}
