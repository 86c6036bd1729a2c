//! The algorithms of the textbooks, against their published or defined counts.

use ninefold::generate::Corpus;
use ninefold::strategies::SatEncoding;
use ninefold::{Board, Layout, Registry, SolveError};

use super::tables::{board_of, table};
use crate::support::{ESCARGOT, PUZZLE, board, solver};

fn counter(spec: &str, board: &Board, name: &str) -> Option<u64> {
    let mut solver = solver(spec);
    solver.solve(board).unwrap();
    solver.stats().counter(name)
}

#[test]
fn csp_has_the_nodes_that_its_definition_gives() {
    let rows = table(include_str!("../../data/textbook.tsv"));
    assert_eq!(rows.len(), 18 * 8);
    for row in rows {
        assert_eq!(counter(row["spec"], &board_of(&row), "nodes"), row["nodes"].parse().ok(), "{row:?}");
    }
}

#[test]
fn the_plainest_csp_is_naive_on_any_layout() {
    let empty = ["2x3+x", "2x3+anti-knight", "2x3+cage:r1c1,r2c2,r6c6=15+thermo:r3c6-r3c3+sandwich:r2c1-r2c6=9"];
    for board in empty.map(|layout| Board::empty(&layout.parse().unwrap())).into_iter().chain([board(PUZZLE)]) {
        assert_eq!(counter("csp:infer=none,select=first", &board, "nodes"), counter("naive", &board, "placements"));
    }
}

#[test]
fn the_encodings_have_the_published_numbers_of_clauses() {
    for (encoding, clauses) in
        [(SatEncoding::Minimal, 8829), (SatEncoding::Efficient, 11_745), (SatEncoding::Extended, 11_988)]
    {
        for (board, givens) in [(Board::empty(&Layout::classic()), 0), (board(PUZZLE), 30)] {
            let mut formula = Vec::new();
            encoding.write_dimacs(&board, &mut formula).unwrap();
            assert!(String::from_utf8(formula).unwrap().contains(&format!("\np cnf 729 {}\n", clauses + givens)));
        }
    }
    let huge = Board::empty(&Layout::boxed(8, 8).unwrap());
    assert!(matches!(solver("sat:encoding=minimal").solve(&huge), Err(SolveError::Unsupported(_))));
}

#[test]
fn every_complete_strategy_counts_its_nodes() {
    let easy = &Corpus::named("easy").unwrap().boards()[0];
    for entry in Registry::builtin().entries().iter().filter(|entry| !entry.is_incomplete()) {
        let (name, infers) = (entry.name(), !["naive", "min-box", "dlx"].contains(&entry.name()));
        for (counted, has) in [("nodes", true), ("propagations", infers)] {
            let [little, much] = [easy, &board(ESCARGOT)].map(|board| counter(name, board, counted));
            assert!(if has { Some(0) < little && little < much } else { much.is_none() }, "{name} {counted}");
        }
    }
    assert_eq!(counter("simd", easy, "nodes"), Some(1));
}

#[test]
fn a_name_from_the_literature_is_answered_with_its_spec() {
    for (name, spec) in [
        ("mrv", "csp:infer=fc,select=mrv"),
        ("AC-3", "csp:infer=mac,select=first"),
        ("forward-checking", "csp:infer=fc,select=first"),
        ("backtracking", "naive"),
        ("norvig", "propagate:infer=singles,branch=min-cell"),
    ] {
        assert!(Registry::builtin().build(name).unwrap_err().to_string().ends_with(&format!("here that is {spec}")));
    }
}
