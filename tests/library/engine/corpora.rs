//! Public corpora, which are not ours to ship. `NINEFOLD_SHARED` names a folder that has them in `corpora/`.

use ninefold::{Board, Count, Layout, Uniqueness};

use crate::support::{board, limited, shared, solver};

/// Each line's fields. This splits them itself, so that it does not depend on the reader being right.
fn lines(name: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(shared("corpora").join(name)).unwrap();
    let records = text.lines().filter(|line| !line.starts_with('#') && !line.is_empty());
    records.map(|line| line.split([' ', ':']).map(str::to_owned).collect()).collect()
}

#[test]
#[ignore = "needs NINEFOLD_SHARED"]
fn counts_match_those_of_tdoku() {
    let lines = lines("tdoku-counts.txt");
    assert_eq!(lines.len(), 43);
    for spec in ["dlx", "simd"] {
        for fields in &lines {
            let count = match fields[0].parse::<Board>() {
                Ok(board) => solver(spec).count(&board, u64::MAX).unwrap(),
                Err(error) if error.clash().is_some() => Count::Exact(0),
                Err(error) => panic!("{}: {error}", fields[0]),
            };
            assert_eq!(count, Count::Exact(fields[1].parse().unwrap()), "{spec} on {}", fields[0]);
        }
    }
}

#[test]
#[ignore = "needs NINEFOLD_SHARED"]
fn published_puzzles_are_unique() {
    for (spec, name, layout, puzzles) in [
        ("simd", "17-clue.txt", "3x3", 49_158),
        ("auto", "diagonal.txt", "3x3+x", 100),
        ("auto", "windoku.txt", "3x3+windoku", 100),
        ("auto", "jigsaw.txt", "jigsaw", 100),
        ("auto", "16x16-top44.txt", "4x4", 44),
        ("auto", "sukaku-86-clue.txt", "3x3", 200),
    ] {
        let (lines, mut solver) = (lines(name), solver(spec));
        assert_eq!(lines.len(), puzzles);
        for fields in lines {
            let layout = if layout == "jigsaw" { Layout::jigsaw(fields[1].chars()) } else { layout.parse() };
            let board = Board::parse(&fields[0], &layout.unwrap()).unwrap();
            let Ok(Uniqueness::Unique(solution)) = solver.uniqueness(&board) else { panic!("{name}: {board}") };
            solution.check(&board).unwrap();
        }
    }
}

#[test]
#[ignore = "needs NINEFOLD_SHARED"]
fn auto_solves_the_large_boards() {
    let lines = lines("25x25-lloyd-amos-45.txt");
    assert_eq!(lines.len(), 30);
    for fields in lines {
        let board: Board = fields[0].parse().unwrap();
        solver("auto").solve(&board).unwrap().unwrap().check(&board).unwrap();
    }
}

#[test]
#[ignore = "needs NINEFOLD_SHARED"]
fn auto_makes_short_work_of_what_sat_or_inference_can_decide() {
    let text = std::fs::read_to_string(shared("rules").join("iss-hard.tsv")).unwrap().leak();
    let names =
        ["I want to break", "A kind of magic", "Bicycle race", "Long sums", "Little Killer", "JIGSAW", "Hazy Rellik"];
    let rows = Vec::from_iter(
        super::tables::table(text).into_iter().filter(|row| names.iter().any(|name| row["name"].contains(name))),
    );
    assert_eq!(rows.len(), 17);
    for row in rows {
        let found = limited("auto", 50_000).count(&board(row["puzzle"]), 2).map(Count::found);
        let expected = match row["solution"] {
            "unsolvable" => 0,
            "solvable" => 2,
            _ => 1,
        };
        assert_eq!(found, Ok(expected), "{}", row["name"]);
    }
}
