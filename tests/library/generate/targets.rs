//! Each board is what was asked for, by the word of strategies that had no part in making it.

use std::collections::HashSet;
use std::time::Duration;

use ninefold::generate::{ClueSymmetry, Corpus, Difficulty, GenerateError, Generator, GeneratorBuilder, Kind};
use ninefold::{Board, CancelToken, Digit, Layout, Registry, Symmetry};

const JIGSAW: &str = "jigsaw:AAACCCCCCAAABBBBBCAADBEBBCCDADBEEFFFDDDEEEFFFDDGEHEFIFGDGEHIIIFGGGHHHHIIGGGHHHIII";
const LAYOUTS: [&str; 10] =
    ["3x3", "2x2", "2x3", "4x2", "latin:2", "latin:6", "3x3+x", "3x3+windoku", JIGSAW, "2x2+house:r1c1,r2c3,r3c2,r4c4"];

pub fn on(layout: &str) -> GeneratorBuilder {
    Generator::builder(1).layout(&layout.parse().unwrap()).timeout(Duration::MAX)
}

fn boards(settings: GeneratorBuilder, count: u64) -> Vec<Board> {
    let mut generator = settings.build().unwrap();
    (0..count).map(|index| generator.board(index).unwrap()).collect()
}

/// 0, 1 or 2 for several, by both `dlx` and `sat`.
fn solutions(board: &Board) -> u64 {
    let [dlx, sat] =
        ["dlx", "sat"].map(|spec| Registry::builtin().build(spec).unwrap().count(board, 2).unwrap().found());
    assert_eq!(dlx, sat, "{board:?}");
    dlx
}

fn assert_minimal(board: &Board) {
    assert_eq!(solutions(board), 1, "{board:?}");
    let layout = board.layout();
    for (removed, _) in board.givens() {
        let value = |&cell| board.given(cell).filter(|_| cell != removed).map_or(0, Digit::get);
        let less = Board::from_values(layout, &Vec::from_iter(layout.cells().iter().map(value))).unwrap();
        assert_eq!(solutions(&less), 2, "{board:?} does not need {removed}");
    }
}

fn guesses(spec: &str, boards: &[Board]) -> u64 {
    let mut solver = Registry::builtin().build(spec).unwrap();
    boards.iter().map(|board| solver.count(board, 2).map(|_| solver.stats().guesses()).unwrap()).sum()
}

/// The grade by `propagate`, which shares no code with the generator.
fn grade(board: &Board) -> Difficulty {
    let solves = |level| guesses(&format!("propagate:infer={level}"), std::slice::from_ref(board)) == 0;
    match (solves("singles"), solves("locked")) {
        (true, _) => Difficulty::Singles,
        (_, true) => Difficulty::Locked,
        _ => Difficulty::Search,
    }
}

#[test]
fn full_grids_come_for_every_size() {
    let plain = (1..=64).map(|side| Layout::for_side(side).unwrap().to_string());
    let others = ["latin:64", "32x2", "8x8+x", "7x7+x", "2x5+x", "latin:11+x", "4x4+windoku", "3x3+x+windoku"];
    for layout in plain.chain(LAYOUTS.into_iter().chain(others).map(String::from)) {
        let grids = boards(on(&layout).kind(Kind::Full), 2);
        assert!(grids.iter().all(|grid| grid.givens().count() == grid.layout().cells().len()), "{layout}");
        assert!(grids[0] != grids[1] || grids[0].layout().side() <= 4, "{layout}");
    }
}

#[test]
fn every_grid_can_come() {
    for (layout, grids) in [("2x2", 288), ("latin:4", 576), ("2x2+x", 48)] {
        assert_eq!(HashSet::<Board>::from_iter(boards(on(layout).kind(Kind::Full), 20_000)).len(), grids, "{layout}");
    }
}

#[test]
fn each_kind_has_its_number_of_solutions_on_every_layout() {
    for layout in LAYOUTS {
        boards(on(layout), 2).iter().for_each(assert_minimal);
        assert!(boards(on(layout).kind(Kind::Multiple), 2).iter().all(|board| solutions(board) == 2), "{layout}");
        if layout != "latin:2" {
            assert!(boards(on(layout).kind(Kind::Unsolvable), 2).iter().all(|board| solutions(board) == 0), "{layout}");
        }
    }
}

#[test]
fn a_number_of_clues_is_met_exactly() {
    for (kind, clues, counts) in [
        (Kind::Unique, 20, 1..=1),
        (Kind::Unique, 40, 1..=1),
        (Kind::Unique, 81, 1..=1),
        (Kind::Minimal, 28, 1..=1),
        (Kind::Multiple, 0, 2..=2),
        (Kind::Multiple, 65, 2..=2),
        (Kind::Unsolvable, 40, 0..=0),
        (Kind::Blanked, 35, 1..=2),
    ] {
        for board in boards(on("3x3").kind(kind).clues(clues), 2) {
            assert!(board.givens().count() == clues && counts.contains(&solutions(&board)), "{kind:?} {board:?}");
            if kind == Kind::Minimal {
                assert_minimal(&board);
            }
        }
    }
}

#[test]
fn boards_with_more_than_16_digits_are_unique_too() {
    for (layout, clues) in [("5x5", 330), ("6x6", 800)] {
        assert_eq!(solutions(&boards(on(layout).clues(clues), 1)[0]), 1, "{layout}");
    }
}

#[test]
fn patterns_are_symmetric() {
    type Image = fn(usize, usize) -> (usize, usize);
    let (turn, mirror): (Image, Image) = (|row, column| (column, 8 - row), |row, column| (row, 8 - column));
    let patterns: [(ClueSymmetry, &[Image]); 7] = [
        (ClueSymmetry::Rotate180, &[|row, column| (8 - row, 8 - column)]),
        (ClueSymmetry::Rotate90, &[turn]),
        (ClueSymmetry::Mirror, &[mirror]),
        (ClueSymmetry::Flip, &[|row, column| (8 - row, column)]),
        (ClueSymmetry::Diagonal, &[|row, column| (column, row)]),
        (ClueSymmetry::Antidiagonal, &[|row, column| (8 - column, 8 - row)]),
        (ClueSymmetry::Dihedral, &[turn, mirror]),
    ];
    for (symmetry, images) in patterns {
        for (kind, count) in [(Kind::Unique, 1), (Kind::Multiple, 2), (Kind::Unsolvable, 0)] {
            let settings = on("3x3").symmetry(symmetry).kind(kind);
            let with_clues = boards(settings.clone().clues(33), 2);
            assert!(with_clues.iter().all(|board| board.givens().count() == 33));
            for board in boards(settings, 2).into_iter().chain(with_clues) {
                let given: HashSet<_> = board.givens().map(|(cell, _)| (cell.row(), cell.column())).collect();
                assert!(
                    images.iter().all(|image| given.iter().all(|&(row, column)| given.contains(&image(row, column))))
                );
                assert_eq!(solutions(&board), count, "{symmetry} {board:?}");
            }
        }
    }
}

#[test]
fn minimal_means_minimal_whatever_else_is_asked() {
    let minimal = || on("3x3").kind(Kind::Minimal);
    let graded = [Difficulty::Singles, Difficulty::Locked, Difficulty::Search].map(|level| minimal().difficulty(level));
    for settings in graded.into_iter().chain([minimal().symmetry(ClueSymmetry::Rotate180)]) {
        boards(settings, 2).iter().for_each(assert_minimal);
    }
}

#[test]
fn difficulties_are_met() {
    for difficulty in [Difficulty::Singles, Difficulty::Locked, Difficulty::Search] {
        for settings in [on("3x3"), on("3x3").clues(32), on("2x4"), on("3x3+x"), on(JIGSAW)] {
            for board in boards(settings.difficulty(difficulty), 2) {
                assert_eq!((grade(&board), solutions(&board)), (difficulty, 1), "{board:?}");
            }
        }
    }
}

#[test]
fn grades_agree_with_propagate_and_survive_symmetries() {
    for board in Corpus::named("minimal").unwrap().boards() {
        assert_eq!(Difficulty::of(&board).min(Difficulty::Search), grade(&board), "{board:?}");
    }
    for (index, board) in (0..).zip(Corpus::named("hard").unwrap().boards()) {
        assert_eq!(Difficulty::of(&board), Difficulty::Hard);
        assert_eq!(Difficulty::of(&Symmetry::random(board.layout(), 1, index).apply(&board)), Difficulty::Hard);
    }
}

#[test]
fn the_corpora_are_as_described() {
    for (name, count) in [("easy", 1), ("minimal", 1), ("hard", 1), ("multiple", 2), ("unsolvable", 0), ("16x16", 1)] {
        let boards = Corpus::named(name).unwrap().boards();
        assert_eq!(HashSet::<&Board>::from_iter(&boards).len(), boards.len(), "{name}");
        assert!(boards.iter().all(|board| solutions(board) == count), "{name}");
    }
    assert!(Corpus::named("easy").unwrap().boards().iter().all(|board| grade(board) == Difficulty::Singles));
    Corpus::named("minimal").unwrap().boards()[..10].iter().for_each(assert_minimal);
}

/// The mean of a strategy's guesses over five disguises of each puzzle, so that no order of cells is favoured.
fn shuffled_guesses(spec: &str, boards: &[Board]) -> f64 {
    let disguise = |(index, board): (u64, &Board)| Symmetry::random(board.layout(), 1, index).apply(board);
    let images: Vec<Board> = (0..5 * boards.len() as u64).zip(boards.iter().cycle()).map(disguise).collect();
    guesses(spec, &images) as f64 / images.len() as f64
}

#[test]
fn the_hard_corpus_is_hard_for_every_strategy_in_any_order() {
    let [hard, minimal] = ["hard", "minimal"].map(|name| Corpus::named(name).unwrap().boards());
    for spec in ["min-box", "dlx", "propagate", "propagate:infer=alldiff", "sat", "simd"] {
        let (hard, minimal) = (shuffled_guesses(spec, &hard[..20]), shuffled_guesses(spec, &minimal[..20]));
        assert!(hard > 5.0 * minimal, "{spec}: {hard} guesses against {minimal}");
    }
}

#[test]
#[ignore = "needs NINEFOLD_SHARED"]
fn the_hard_corpus_costs_dlx_more_than_top1465() {
    let path = crate::support::shared("corpora/top1465.txt");
    let top: Vec<Board> = std::fs::read_to_string(path).unwrap().lines().filter_map(|line| line.parse().ok()).collect();
    assert_eq!(top.len(), 1465);
    let hard = Corpus::named("hard").unwrap().boards();
    for spec in ["dlx", "propagate", "propagate:infer=alldiff", "sat", "simd"] {
        let [ours, theirs] = [&hard, &top].map(|boards| guesses(spec, boards) as f64 / boards.len() as f64);
        let [ours_shuffled, theirs_shuffled] = [&hard, &top].map(|boards| shuffled_guesses(spec, boards));
        println!("{spec}: {ours:.1} against {theirs:.1}; shuffled, {ours_shuffled:.1} against {theirs_shuffled:.1}");
        assert!(spec != "dlx" || (ours >= theirs && ours_shuffled >= theirs_shuffled));
    }
}

#[test]
fn impossible_targets_are_refused_at_once() {
    for (settings, words) in [
        (on("3x3").clues(16), "at least 17"),
        (on("2x3").kind(Kind::Minimal).clues(7), "at least 8"),
        (on("3x3+x").clues(7), "at least 8"),
        (on("3x3").clues(82), "do not fit"),
        (on("3x3").clues(30).symmetry(ClueSymmetry::Rotate90), "the nearest have 29 and 32"),
        (on("2x3").clues(15).symmetry(ClueSymmetry::Mirror), "the nearest have 14 and 16"),
        (on("3x3").kind(Kind::Multiple).clues(78), "4 blank cells"),
        (on("3x3").kind(Kind::Unsolvable).clues(81), "one blank cell"),
        (on("3x3").kind(Kind::Blanked), "number of clues"),
        (on("3x3").kind(Kind::Full).clues(30), "no number of clues"),
        (on("3x3").kind(Kind::Multiple).difficulty(Difficulty::Hard), "have a difficulty"),
        (on("2x2").difficulty(Difficulty::Hard), "too few candidates"),
        (on("latin:1").kind(Kind::Multiple), "exactly one solution"),
    ] {
        let error = settings.build().unwrap_err();
        assert!(matches!(&error, GenerateError::Impossible { reason, .. } if reason.contains(words)), "{error}");
    }
}

#[test]
fn a_layout_with_no_solution_is_an_error() {
    for layout in ["jigsaw:AAABBDAAABBDEEEBDDCCEBDFCCEFDFCCEFFF", "latin:3+x", "latin:2+x"] {
        assert_eq!(on(layout).build().unwrap().board(0), Err(GenerateError::UnsolvableLayout));
    }
}

#[test]
fn a_target_out_of_reach_ends_at_the_time_limit() {
    for settings in [
        on("6x6"),
        on("8x8").difficulty(Difficulty::Singles),
        on("6x6+windoku").kind(Kind::Full),
        on("3x3").kind(Kind::Minimal).clues(70),
        on("3x3").clues(81).difficulty(Difficulty::Search),
        on("3x3").kind(Kind::Unsolvable).clues(1),
        on("latin:1").difficulty(Difficulty::Locked),
    ] {
        let outcome = settings.timeout(Duration::from_millis(50)).build().unwrap().board(0);
        assert!(matches!(outcome, Err(GenerateError::TimedOut { .. })), "{outcome:?}");
    }
}

#[test]
fn another_thread_can_cancel() {
    let token = CancelToken::new();
    let mut generator = on("6x6").cancel(token.clone()).build().unwrap();
    let worker = std::thread::spawn(move || generator.board(0));
    token.cancel();
    assert_eq!(worker.join().unwrap(), Err(GenerateError::Cancelled));
}
