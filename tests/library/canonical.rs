use std::collections::HashSet;
use std::fs;

use ninefold::canonical::{Canonical, CanonicalError};
use ninefold::{Board, Digit, DigitSet, Layout, Symmetry};

use crate::support::{PUZZLE, SOLUTION, board, for_all, mix, shared, thinned_grid};

const SHAPES: [(usize, usize); 6] = [(2, 2), (2, 3), (3, 2), (2, 4), (4, 2), (3, 3)];

fn values(board: &Board) -> Vec<u8> {
    board.layout().cells().iter().map(|&cell| board.given(cell).map_or(0, Digit::get)).collect()
}

fn permutations(len: usize) -> Vec<Vec<usize>> {
    let Some(last) = len.checked_sub(1) else { return vec![Vec::new()] };
    let insertions = |shorter: Vec<usize>| (0..len).map(move |at| [&shorter[..at], &[last], &shorter[at..]].concat());
    permutations(last).into_iter().flat_map(insertions).collect()
}

/// Every order of lines that keeps groups of `size` together.
fn line_orders(groups: usize, size: usize) -> Vec<Vec<usize>> {
    let within = permutations(size);
    let append = |orders: Vec<Vec<usize>>, group: usize| {
        let lines = |inner: &Vec<usize>| inner.iter().map(|line| group * size + line).collect::<Vec<_>>();
        orders.iter().flat_map(|order| within.iter().map(|inner| [order.clone(), lines(inner)].concat())).collect()
    };
    permutations(groups).into_iter().flat_map(|order| order.into_iter().fold(vec![Vec::new()], append)).collect()
}

/// The definition, read directly: the smallest string and how many symmetries give it.
fn by_trying_everything(board: &Board) -> (Vec<u8>, u64) {
    let (height, width) = board.layout().box_shape().unwrap();
    let (side, values, column_orders) = (height * width, values(board), line_orders(height, width));
    let (mut smallest, mut ways, mut image) = (vec![u8::MAX; side * side], 0, vec![0; side * side]);
    for &(down, across) in &[(side, 1), (1, side)][..if height == width { 2 } else { 1 }] {
        for rows in line_orders(width, height) {
            'image: for columns in &column_orders {
                let (mut names, mut named, mut is_smaller) = ([0; 10], 0, false);
                for cell in 0..side * side {
                    let value = usize::from(values[rows[cell / side] * down + columns[cell % side] * across]);
                    if value != 0 && names[value] == 0 {
                        named += 1;
                        names[value] = named;
                    }
                    image[cell] = names[value];
                    if !is_smaller && image[cell] > smallest[cell] {
                        continue 'image;
                    }
                    is_smaller |= image[cell] < smallest[cell];
                }
                ways = if is_smaller { 1 } else { ways + 1 };
                smallest.copy_from_slice(&image);
            }
        }
    }
    (smallest, ways)
}

/// Part of a grid, or else a few digits strewn anywhere, which need have no solution. Sparse boards are favoured.
fn any_board((height, width): (usize, usize), seed: u64) -> Board {
    let layout = Layout::boxed(height, width).unwrap();
    let draw = |index: u64, bound: usize| mix(!seed, index) as usize % bound;
    if draw(0, 2) == 0 {
        return thinned_grid(&layout, seed, [3, 6, 12, 20, 30, 45, 70, 100][draw(1, 8)]);
    }
    let (mut values, digits) = (vec![0; layout.cells().len()], 1 + draw(1, layout.side()));
    for attempt in 0..draw(2, 3 * layout.side()) as u64 {
        let cell = draw(3 + 2 * attempt, values.len());
        values[cell] = 1 + draw(4 + 2 * attempt, digits) as u8;
        if Board::from_values(&layout, &values).is_err() {
            values[cell] = 0;
        }
    }
    Board::from_values(&layout, &values).unwrap()
}

#[track_caller]
fn assert_form(board: &Board, form: &[u8], automorphisms: u64) {
    let canonical = Canonical::of(board).unwrap();
    assert_eq!((&values(canonical.board())[..], canonical.automorphisms()), (form, automorphisms), "{board}");
    assert_eq!(canonical.symmetry().apply(board), *canonical.board(), "{board}");
}

#[test]
fn the_form_is_the_smallest_of_all_images() {
    for (shape, boards) in SHAPES.into_iter().zip([300, 100, 100, 8, 8, 4]) {
        for board in (0..boards).map(|seed| any_board(shape, seed)) {
            let (form, automorphisms) = by_trying_everything(&board);
            assert_form(&board, &form, automorphisms);
        }
    }
}

#[test]
fn no_symmetry_changes_the_form() {
    fn property(shape: u8, seed: u64, disguise: u64) {
        let board = any_board(SHAPES[usize::from(shape % 10).min(5)], seed);
        let canonical = Canonical::of(&board).unwrap();
        let disguised = Symmetry::random(board.layout(), disguise, 1).apply(&board);
        for image in [&disguised, canonical.board()] {
            assert_form(image, &values(canonical.board()), canonical.automorphisms());
        }
    }
    for_all(600, property as fn(u8, u64, u64));
}

#[test]
fn every_symmetry_keeps_the_empty_board() {
    for ((height, width), symmetries) in SHAPES.into_iter().zip([128, 3456, 3456, 442_368, 442_368, 3_359_232]) {
        let empty = Board::empty(&Layout::boxed(height, width).unwrap());
        assert_form(&empty, &values(&empty), symmetries);
    }
}

#[test]
fn the_most_symmetric_grid_has_648_automorphisms() {
    let grid = board("123456789456789123789123456231564897564897231897231564312645978645978312978312645");
    assert_form(&Symmetry::random(grid.layout(), 1, 0).apply(&grid), &values(&grid), 648);
}

#[test]
fn the_symmetry_carries_cells_digits_and_solutions_there_and_back() {
    let canonical = Canonical::of(&board(PUZZLE)).unwrap();
    let (there, back) = (canonical.symmetry(), canonical.symmetry().inverse());
    assert_eq!(back.apply(canonical.board()), board(PUZZLE));
    for (cell, digit) in board(PUZZLE).givens() {
        assert_eq!(canonical.board().given(there.apply_to_cell(cell)), Some(there.apply_to_digit(digit)));
    }
    let solution = ninefold::Solver::default().solve(canonical.board()).unwrap().unwrap();
    assert_eq!(back.apply_to_solution(&solution).to_string(), SOLUTION);
}

#[test]
fn other_layouts_are_refused_by_name() {
    for name in ["3x3+x", "3x3+windoku", "2x2+x", "latin:4", "1x5", "2x5", "4x4", "jigsaw:AAABABBBCCCDCDDD"] {
        let error = Canonical::of(&Board::empty(&name.parse().unwrap())).unwrap_err();
        assert!(error.to_string().starts_with(&format!("the layout {name} has no")), "{error}");
    }
}

#[test]
fn pencilmarks_are_refused_unless_they_are_only_givens() {
    let puzzle = board(PUZZLE);
    let mut marks: Vec<DigitSet> = puzzle.layout().cells().iter().map(|&cell| puzzle.candidates(cell)).collect();
    let same = Board::from_candidates(puzzle.layout(), &marks).unwrap();
    assert_form(&same, &values(Canonical::of(&puzzle).unwrap().board()), 1);
    marks[2].remove(Digit::MIN);
    let marked = Board::from_candidates(puzzle.layout(), &marks).unwrap();
    assert_eq!(Canonical::of(&marked).unwrap_err(), CanonicalError::Pencilmarks);
}

fn shared_rows(name: &str) -> Vec<Vec<String>> {
    let text = fs::read_to_string(shared(name)).unwrap();
    text.lines().skip(1).map(|line| line.split('\t').map(str::to_owned).collect()).collect()
}

fn with_shuffled_copies(board: Board) -> Vec<Board> {
    let copies = (0..10).map(|index| Symmetry::random(board.layout(), 18, index).apply(&board));
    copies.chain([board.clone()]).collect()
}

#[test]
#[ignore = "needs NINEFOLD_SHARED"]
fn known_forms_and_counts() {
    let (forms, grids) = (shared_rows("canonical/minlex.tsv"), shared_rows("canonical/automorphic-grids.tsv"));
    assert_eq!((forms.len(), grids.len()), (200, 14));
    for row in forms {
        for copy in with_shuffled_copies(board(&row[0])) {
            assert_form(&copy, &values(&board(&row[1])), row[2].parse().unwrap());
        }
    }
    for row in grids {
        for copy in with_shuffled_copies(board(&row[0])) {
            assert_eq!(Canonical::of(&copy).unwrap().automorphisms().to_string(), row[1], "{copy}");
        }
    }
}

#[test]
#[ignore = "needs NINEFOLD_SHARED"]
fn the_17_clue_puzzles_are_49158_classes() {
    let (text, mut forms) = (fs::read(shared("corpora/17-clue.txt")).unwrap(), HashSet::new());
    for (index, record) in (0..).zip(ninefold::format::Reader::new(&text[..])) {
        let puzzle = record.unwrap().into_board();
        let copy = Symmetry::random(puzzle.layout(), 18, index).apply(&puzzle);
        forms.extend([puzzle, copy].map(|board| Canonical::of(&board).unwrap().into_board()));
    }
    assert_eq!(forms.len(), 49_158);
}
