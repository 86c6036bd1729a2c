//! Random layouts and boards, and how they shrink.

use std::fmt;

use ninefold::generate::{Generator, Kind};
use ninefold::{Board, BoardError, Count, Digit, DigitSet, Layout, LayoutBuilder, Limits, Registry, Solver};
use quickcheck::{Arbitrary, Gen};

pub fn below(source: &mut Gen, bound: usize) -> usize {
    // `Arbitrary` favours the extremes of an integer type, and `choose` does not.
    *source.choose(&Vec::from_iter(0..bound)).unwrap()
}

pub fn shuffled(source: &mut Gen, len: usize) -> Vec<usize> {
    let mut items = Vec::from_iter(0..len);
    (1..len).for_each(|last| items.swap(last, below(source, last + 1)));
    items
}

pub fn generate(source: &mut Gen, layout: &Layout, kind: Kind) -> Option<Board> {
    let mut generator = Generator::builder(u64::arbitrary(source)).layout(layout).kind(kind).build().unwrap();
    generator.board(below(source, 1000) as u64).ok()
}

/// A random layout, and one of its grids.
fn layout_and_grid(source: &mut Gen) -> (Layout, Vec<Digit>) {
    const BOXES: [(usize, usize); 16] = [
        (1, 1),
        (1, 2),
        (1, 3),
        (1, 5),
        (7, 1),
        (2, 2),
        (2, 2),
        (2, 3),
        (3, 2),
        (2, 4),
        (3, 3),
        (3, 3),
        (3, 3),
        (5, 2),
        (3, 4),
        (4, 4),
    ];
    let (height, width) = *source.choose(&BOXES).unwrap();
    let side = height * width;
    let mut builder: LayoutBuilder = Layout::builder(side).boxes(height, width);
    let variant = below(source, 10);
    match variant {
        0 => builder = Layout::builder(side),
        1 => builder = builder.diagonals(),
        2 if height == width && side > 1 => builder = builder.windows(),
        _ => {}
    }
    let Some(grid) = generate(source, &builder.clone().build().unwrap(), Kind::Full) else {
        return layout_and_grid(source);
    };
    let grid: Vec<Digit> = grid.givens().map(|(_, digit)| digit).collect();
    // Any cells that hold each digit once make a house that the grid obeys.
    let mut random_houses = || {
        let mut seen = vec![0; side];
        let mut labels = vec![0; grid.len()];
        for cell in shuffled(source, grid.len()) {
            labels[cell] = seen[grid[cell].index()];
            seen[grid[cell].index()] += 1;
        }
        labels
    };
    match variant {
        3 => builder = builder.regions(random_houses()),
        4 => {
            for labels in [random_houses(), random_houses()] {
                builder =
                    builder.house((0..grid.len()).filter(|&cell| labels[cell] == 0).map(|n| (n / side, n % side)));
            }
        }
        _ => {}
    }
    (builder.build().unwrap(), grid)
}

/// Cells that may well clash. They shrink by going back, one at a time, to the grid that they came from.
#[derive(Clone)]
pub struct Cells {
    pub layout: Layout,
    pub candidates: Vec<DigitSet>,
    has_pencilmarks: bool,
    grid: Vec<Digit>,
}

impl Cells {
    pub fn board(&self) -> Result<Board, BoardError> {
        if self.has_pencilmarks {
            return Board::from_candidates(&self.layout, &self.candidates);
        }
        let values: Vec<u8> = self.candidates.iter().map(|set| set.single().map_or(0, Digit::get)).collect();
        Board::from_values(&self.layout, &values)
    }

    fn restore(&mut self, cell: usize) {
        self.candidates[cell] = self.grid[cell].into();
    }

    /// Restores `cell` unless that makes a clash, and then the cell that it would clash with.
    fn restore_validly(&mut self, cell: usize) {
        self.restore(cell);
        while let Err(BoardError::Clash(clash)) = self.board() {
            clash.cells().into_iter().for_each(|cell| self.restore(cell.index()));
        }
    }
}

impl Arbitrary for Cells {
    fn arbitrary(source: &mut Gen) -> Self {
        let (layout, grid) = layout_and_grid(source);
        let (has_pencilmarks, blank_percent) = (below(source, 3) == 0, 30 + below(source, 71));
        let mut candidates: Vec<DigitSet> = grid.iter().map(|&digit| digit.into()).collect();
        for set in &mut candidates {
            if below(source, 100) < blank_percent {
                *set |= layout.digits().iter().filter(|_| !has_pencilmarks || below(source, 5) > 0).collect();
            }
        }
        for _ in 0..below(source, 4) {
            let (cell, digit) = (below(source, grid.len()), *source.choose(&grid).unwrap());
            let is_struck = has_pencilmarks && bool::arbitrary(source);
            candidates[cell] = if is_struck { candidates[cell] - grid[cell].into() } else { digit.into() };
        }
        Self { layout, candidates, has_pencilmarks, grid }
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let this = self.clone();
        Box::new((0..self.grid.len()).filter_map(move |cell| {
            let mut simpler = this.clone();
            simpler.restore(cell);
            (simpler.candidates != this.candidates).then_some(simpler)
        }))
    }
}

impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.board() {
            Ok(board) => board.fmt(f),
            Err(_) => write!(f, "{} {:?}", self.layout, self.candidates),
        }
    }
}

/// A valid board with no solution, one or up to 50, which even the weakest strategies exhaust quickly.
#[derive(Clone, Debug)]
pub struct Easy(Cells);

impl Easy {
    pub fn board(&self) -> Board {
        self.0.board().unwrap()
    }
}

impl Arbitrary for Easy {
    fn arbitrary(source: &mut Gen) -> Self {
        let mut cells = Cells::arbitrary(source);
        let mut weakest =
            ["naive", "min-box", "min-box:original=true", "propagate:infer=none,branch=first,order=random"]
                .map(|spec| Registry::builtin().build(spec).unwrap().with_limits(Limits::new().guesses(1000)));
        let mut is_easy =
            |board: Board| weakest.iter_mut().all(|solver| solver.count(&board, 51).is_ok_and(Count::is_exact));
        for cell in shuffled(source, cells.grid.len()) {
            if cells.board().is_ok_and(&mut is_easy) {
                break;
            }
            cells.restore_validly(cell);
        }
        Self(cells)
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        Box::new(self.0.shrink().filter(|cells| cells.board().is_ok()).map(Self))
    }
}

/// A board with as few clues as a unique one can have, too hard for `naive`: unique, ambiguous or unsolvable.
#[derive(Clone, Debug)]
pub struct Sparse(pub Board);

impl Arbitrary for Sparse {
    fn arbitrary(source: &mut Gen) -> Self {
        let layout = source.choose(&["3x3", "3x3", "3x3", "2x2", "2x3", "3x2", "2x4", "4x2", "2x5"]).unwrap();
        let kind = *source.choose(&[Kind::Minimal, Kind::Multiple, Kind::Unsolvable]).unwrap();
        Self(generate(source, &layout.parse().unwrap(), kind).unwrap())
    }

    /// Adds one more clue.
    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let layout = self.0.layout().clone();
        let values: Vec<u8> = layout.cells().iter().map(|&cell| self.0.given(cell).map_or(0, Digit::get)).collect();
        let side = layout.side();
        Box::new((0..values.len() * side).filter_map(move |n| {
            let mut values = values.clone();
            let was_blank = std::mem::replace(&mut values[n / side], (n % side + 1) as u8) == 0;
            Board::from_values(&layout, &values).ok().filter(|_| was_blank).map(Self)
        }))
    }
}

/// The properties prove little unless the boards are of every sort.
#[test]
fn the_boards_are_varied() {
    let source = &mut Gen::from_size_and_seed(100, 1);
    let boards: Vec<Board> = (0..300).map(|_| Easy::arbitrary(source).board()).collect();
    let mut solver = Solver::default();
    for (has_pencilmarks, count) in [false, true].into_iter().flat_map(|marks| [0, 1, 2].map(|count| (marks, count))) {
        let alike = boards.iter().filter(|board| board.has_pencilmarks() == has_pencilmarks);
        let found = alike.filter(|board| solver.count(board, 2).unwrap().found() == count).count();
        assert!(found >= 10, "{found} boards with {count} solutions, pencilmarks: {has_pencilmarks}");
    }
    for word in ["latin", "+x", "+windoku", "jigsaw", "+house", "4x4"] {
        assert!(boards.iter().any(|board| board.layout().to_string().contains(word)), "no {word}");
    }
    let invalid = (0..100).filter(|_| Cells::arbitrary(source).board().is_err()).count();
    assert!((20..=80).contains(&invalid), "{invalid} of 100 are invalid");
}
