//! The layouts and boards that a strategy is tested on.

use super::{Failure, backtracker, ruled};
use crate::Rng;
use crate::generate::{GenerateError, Generator, Kind};
use crate::{Board, Digit, DigitSet, Layout, Solution};

/// Smallest first, so that a fault shows on the smallest board that has it.
const LAYOUTS: [&str; 26] = [
    "2x2",
    "2x2+x",
    "2x2+windoku",
    "jigsaw:AAABCABBCCDBCDDD",
    "2x2+house:r1c1,r2c3,r3c2,r4c4",
    "latin:1",
    "latin:3",
    "latin:3+x",
    "latin:4",
    "latin:5",
    "2x3",
    "3x2",
    "2x3+x",
    "jigsaw:AAAABBEABBBBEADDDDEFFFDDEECFFFECCCCC",
    "2x4",
    "3x3",
    "3x3+x",
    "3x3+windoku",
    "3x3+house:r2c2,r2c5,r2c8,r5c2,r5c5,r5c8,r8c2,r8c5,r8c8",
    "jigsaw:AAACCCCCCAAABBBBBCAADBEBBCCDADBEEFFFDDDEEEFFFDDGEHEFIFGDGEHIIIFGGGHHHHIIGGGHHHIII",
    "latin:9",
    "3x4",
    "4x4",
    "5x5",
    "6x6",
    "8x8",
];

/// Published counts of the grids of a layout. They hold the backtracker to account too.
const KNOWN_COUNTS: [(&str, usize); 6] =
    [("2x2", 288), ("2x2+x", 48), ("latin:1", 1), ("latin:3", 12), ("latin:3+x", 0), ("latin:4", 576)];

/// Past this side, set-up is slow for most strategies, so there are two boards and both are nearly full.
const LARGEST_THOROUGH_SIDE: usize = 16;
/// Boards with more solutions add time and no insight.
const PLENTY_OF_SOLUTIONS: usize = 40;

pub(super) struct Case {
    pub board: Board,
    /// Every solution, or `None` for an empty board that has too many to list.
    pub solutions: Option<Vec<Solution>>,
}

impl Case {
    /// The board with its solutions, if the backtracker can list them.
    pub fn solved(board: Board) -> Option<Self> {
        Some(Self { solutions: Some(backtracker::solutions(&board)?), board })
    }

    fn count(&self) -> usize {
        self.solutions.as_ref().map_or(usize::MAX, Vec::len)
    }
}

pub(super) fn layouts(with_rules: bool) -> Vec<Layout> {
    let texts = LAYOUTS.iter().chain(if with_rules { ruled::LAYOUTS } else { &[] });
    texts.map(|text| text.parse().expect("the kit's layouts are well formed")).collect()
}

pub(super) fn for_layout(layout: &Layout) -> Result<Vec<Case>, Failure> {
    if layout.has_rules() {
        return ruled::cases(layout);
    }
    let no_grid = |error| Failure::without_board("solutions", format_args!("a grid of {layout} to test on"), error);
    let mut generator = Generator::builder(0).layout(layout).kind(Kind::Full).build().map_err(no_grid)?;
    let empty = Board::empty(layout);
    let grids = match layout.side() {
        9 => 3 + 3 * u64::from(layout.is_classic()),
        ..9 => 2,
        _ => 1,
    };
    let mut cases = Vec::new();
    for index in 0..grids {
        match generator.board(index) {
            Ok(grid) => cases.extend(from_grid(&grid, &mut Rng::new(index))),
            Err(GenerateError::UnsolvableLayout) => return Ok(Case::solved(empty).into_iter().collect()),
            Err(error) => return Err(no_grid(error)),
        }
    }
    if layout.side() <= LARGEST_THOROUGH_SIDE {
        let case = Case { solutions: backtracker::solutions(&empty), board: empty };
        if let Some(&(_, count)) = KNOWN_COUNTS.iter().find(|(text, _)| *text == layout.to_string()) {
            assert_eq!(case.count(), count, "the kit's backtracker miscounts the grids of {layout}");
        }
        cases.push(case);
    }
    Ok(cases)
}

/// The grid with more and more blanks, each time also with a wrong clue and with pencilmarks, while it stays easy.
pub(super) fn from_grid(grid: &Board, rng: &mut Rng) -> Vec<Case> {
    let layout = grid.layout();
    let full: Vec<u8> = grid.givens().map(|(_, digit)| digit.get()).collect();
    let mut values = full.clone();
    if layout.side() > LARGEST_THOROUGH_SIDE {
        // The first digit and the last could trade places, so there is something to guess.
        values
            .iter_mut()
            .filter(|value| **value == 1 || usize::from(**value) == layout.side())
            .for_each(|value| *value = 0);
        let boards = [Board::from_values(layout, &values).ok(), pencilled(layout, &values, &full, rng)];
        return boards.into_iter().flatten().filter_map(Case::solved).collect();
    }
    let mut cases: Vec<Case> = Case::solved(grid.clone()).into_iter().collect();
    let mut order = rng.permutation(values.len());
    while !order.is_empty() {
        // Big steps at first, when the boards are all alike.
        let blanks = values.len() - order.len();
        let step = if blanks == 0 { 1 } else { (order.len() / if 2 * blanks < order.len() { 3 } else { 8 }).max(2) };
        order.drain(..step.min(order.len())).for_each(|cell| values[cell] = 0);
        let bare = Board::from_values(layout, &values).ok().and_then(Case::solved);
        let Some(bare) = bare.filter(|case| case.count() <= PLENTY_OF_SOLUTIONS) else { break };
        let variants = [with_extra_clue(layout, &values, &full, rng), pencilled(layout, &values, &full, rng)];
        cases.push(bare);
        cases.extend(variants.into_iter().flatten().filter_map(Case::solved));
    }
    let mut dead_cell = vec![layout.digits(); values.len()];
    full.iter().zip(&mut dead_cell).skip(1).for_each(|(&value, set)| *set = only(value));
    dead_cell[rng.below(values.len())] = DigitSet::EMPTY;
    cases.extend(Board::from_candidates(layout, &dead_cell).ok().and_then(Case::solved));
    cases
}

/// Adds a clue that clashes with none but differs from the grid, which most often leaves no solution.
fn with_extra_clue(layout: &Layout, values: &[u8], full: &[u8], rng: &mut Rng) -> Option<Board> {
    let blanks = rng.permutation(values.len()).into_iter().filter(|&cell| values[cell] == 0);
    let mut clues = blanks.flat_map(|cell| layout.digits().iter().map(move |digit| (cell, digit.get())));
    clues.find_map(|(cell, value)| {
        let mut values = values.to_vec();
        values[cell] = value;
        Board::from_values(layout, &values).ok().filter(|_| value != full[cell])
    })
}

/// Gives each blank random pencilmarks. They keep the grid's digit, except in one cell on every other board.
fn pencilled(layout: &Layout, values: &[u8], full: &[u8], rng: &mut Rng) -> Option<Board> {
    let mut some_digits = || layout.digits() & DigitSet::from_bits(rng.next_u64() | rng.next_u64());
    let marks = |(&value, &right): (&u8, &u8)| if value == 0 { some_digits() | only(right) } else { only(value) };
    let mut candidates: Vec<DigitSet> = values.iter().zip(full).map(marks).collect();
    if let Some(cell) = rng.permutation(values.len()).into_iter().find(|&cell| values[cell] == 0)
        && rng.below(2) == 0
    {
        candidates[cell] = layout.digits() - only(full[cell]);
    }
    Board::from_candidates(layout, &candidates).ok()
}

fn only(value: u8) -> DigitSet {
    Digit::new(value).into_iter().collect()
}
