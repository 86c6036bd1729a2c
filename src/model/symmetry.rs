//! Rearrangements of cells and digits that keep a layout's rules.

use super::{Board, Cell, Digit, DigitSet, HouseKind, Layout, Rule, RuleKind, Solution};
use crate::Rng;

/// A rearrangement of cells and a renaming of digits that turn every house of one layout into a house.
///
/// It changes how a puzzle looks, and so the path that a strategy takes, but not its logic: the solutions of the
/// image are the images of the solutions. A layout's [`Rule`]s move with their cells, so the image of a puzzle that
/// has some is on a layout of its own.
///
/// ```
/// use ninefold::{Board, Solver, Symmetry};
///
/// let board: Board = ".4.3.....3..2...".parse()?;
/// let symmetry = Symmetry::random(board.layout(), 7, 0);
/// let mut solver = Solver::default();
/// let solution = solver.solve(&board)?.unwrap();
/// assert_eq!(solver.solve(&symmetry.apply(&board))?, Some(symmetry.apply_to_solution(&solution)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    layout: Layout,
    image_layout: Layout,
    /// For each cell of the image, the cell that it comes from.
    sources: Vec<Cell>,
    /// The new name of each digit.
    digits: Vec<Digit>,
}

impl Symmetry {
    /// Symmetry number `index` of those that `seed` draws for `layout`. It is the same in every release.
    ///
    /// Digits are renamed. Bands, stacks, rows and columns are shuffled, and the board is turned or mirrored,
    /// as far as the layout allows: 2x3 boxes are never transposed, and most jigsaws keep every cell in its place.
    /// A layout with rules is only turned or mirrored, and its digits are renamed only if no rule reads their values.
    pub fn random(layout: &Layout, seed: u64, index: u64) -> Self {
        Self::draw(layout, &mut Rng::derived(seed, index))
    }

    pub(crate) fn draw(layout: &Layout, rng: &mut Rng) -> Self {
        let side = layout.side();
        let digits = rng.permutation(side).into_iter().map(Digit::from_index).collect();
        let mut symmetry = Self::from_parts(layout, layout.cells().to_vec(), digits);
        if !layout.rules().iter().all(Rule::ignores_values) {
            symmetry.digits = layout.digits().iter().collect();
        }
        if !layout.has_rules() {
            symmetry.shuffle_lines(rng);
        }
        // The eight motions of a square, of which the first that fits is taken. Standing still always fits.
        for motion in rng.permutation(8) {
            let flip = |line: usize, bit: usize| if motion & bit == 0 { line } else { side - 1 - line };
            let turn = |row, column| if motion & 4 == 0 { (row, column) } else { (column, row) };
            let keeps_rules = motion == 0 || layout.rules().iter().all(|rule| can_move(rule, layout, motion & 4 != 0));
            if keeps_rules && symmetry.try_move(|row, column| turn(flip(row, 1), flip(column, 2))) {
                break;
            }
        }
        if layout.has_rules() {
            symmetry.move_rules();
        }
        symmetry
    }

    fn move_rules(&mut self) {
        let images = self.inverse().sources;
        let image_of = |(row, column)| images[row * self.layout.side() + column];
        let moved = self.layout.rules().iter().map(|rule| rule.moved(|at| (image_of(at).row(), image_of(at).column())));
        self.image_layout = self.layout.without_rules().with_rules(moved).expect("a motion keeps rules well formed");
    }

    fn shuffle_lines(&mut self, rng: &mut Rng) {
        let layout = &self.layout.clone();
        let (side, (height, width)) = (layout.side(), layout.box_shape().unwrap_or((1, 1)));
        let rows = shuffle_in_groups(side, height, rng);
        if !self.try_move(|row, column| (rows[row], column)) {
            let rows = shuffle_twins(layout, HouseKind::Row, rng);
            self.try_move(|row, column| (rows[row], column));
        }
        let columns = shuffle_in_groups(side, width, rng);
        if !self.try_move(|row, column| (row, columns[column])) {
            let columns = shuffle_twins(layout, HouseKind::Column, rng);
            self.try_move(|row, column| (row, columns[column]));
        }
        if layout.houses_of_kind(HouseKind::Diagonal).next().is_some() {
            let lines = shuffle_mirrored(side, height, rng);
            self.try_move(|row, column| (lines[row], lines[column]));
        }
    }

    /// A symmetry from each image cell's source and each digit's new name, which the caller knows to keep the rules.
    pub(crate) fn from_parts(layout: &Layout, sources: Vec<Cell>, digits: Vec<Digit>) -> Self {
        Self { layout: layout.clone(), image_layout: layout.clone(), sources, digits }
    }

    /// The symmetry that undoes this one.
    #[must_use]
    pub fn inverse(&self) -> Self {
        let mut inverse = self.clone();
        std::mem::swap(&mut inverse.layout, &mut inverse.image_layout);
        for (&image, source) in self.layout.cells().iter().zip(&self.sources) {
            inverse.sources[source.index()] = image;
        }
        for (digit, name) in self.layout.digits().iter().zip(&self.digits) {
            inverse.digits[name.index()] = digit;
        }
        inverse
    }

    /// Where a cell goes.
    ///
    /// # Panics
    /// If `cell` comes from a layout of another side.
    #[must_use]
    pub fn apply_to_cell(&self, cell: Cell) -> Cell {
        let image = self.sources.iter().position(|&source| source == cell);
        self.layout.cells()[image.unwrap_or_else(|| panic!("{cell} is not a cell of {}", self.layout))]
    }

    /// A digit's new name.
    ///
    /// # Panics
    /// If `digit` is larger than the side.
    #[must_use]
    pub fn apply_to_digit(&self, digit: Digit) -> Digit {
        self.digits[digit.index()]
    }

    /// Adds a movement of the cells if it turns every house into a house, and says whether it did.
    fn try_move(&mut self, movement: impl Fn(usize, usize) -> (usize, usize)) -> bool {
        let layout = &self.layout;
        let moved = |cell: &Cell| {
            let (row, column) = movement(cell.row(), cell.column());
            row * layout.side() + column
        };
        let fits = layout.houses().all(|house| {
            let holds_all = |target| {
                house.cells().iter().all(|cell| layout.house_indices(layout.cells()[moved(cell)]).contains(target))
            };
            layout.house_indices(layout.cells()[moved(&house.cells()[0])]).iter().any(holds_all)
        });
        if fits {
            self.sources = layout.cells().iter().map(|cell| self.sources[moved(cell)]).collect();
        }
        fits
    }

    /// The image of a board, with its pencilmarks if it has them.
    ///
    /// # Panics
    /// If the board has another layout than the one this was drawn for.
    #[must_use]
    pub fn apply(&self, board: &Board) -> Board {
        assert!(*board.layout() == self.layout, "a symmetry of {} cannot apply to {}", self.layout, board.layout());
        let image = if board.has_pencilmarks() {
            let rename = |&cell| board.candidates(cell).iter().map(|digit| self.digits[digit.index()]).collect();
            Board::from_candidates(&self.image_layout, &self.sources.iter().map(rename).collect::<Vec<DigitSet>>())
        } else {
            let rename = |&cell| board.given(cell).map_or(0, |digit| self.digits[digit.index()].get());
            Board::from_values(&self.image_layout, &self.sources.iter().map(rename).collect::<Vec<u8>>())
        };
        image.expect("a symmetry keeps a board valid")
    }

    /// The image of a solution.
    ///
    /// # Panics
    /// If the solution has another layout than the one this was drawn for.
    #[must_use]
    pub fn apply_to_solution(&self, solution: &Solution) -> Solution {
        let layout = solution.layout();
        assert!(*layout == self.layout, "a symmetry of {} cannot apply to {layout}", self.layout);
        let mut image = Solution::unwritten(&self.image_layout);
        for (digit, &source) in image.digits_mut().iter_mut().zip(&self.sources) {
            *digit = self.digits[solution[source].index()];
        }
        image
    }
}

/// Whether a rule means the same when the board is mirrored, and perhaps transposed.
fn can_move(rule: &Rule, layout: &Layout, transposed: bool) -> bool {
    match rule.kind() {
        RuleKind::RowIndexer | RuleKind::ColumnIndexer | RuleKind::BoxIndexer => false,
        RuleKind::RegionSum | RuleKind::DisjointGroups => {
            layout.box_shape().is_some_and(|(height, width)| height == width || !transposed)
        }
        _ => true,
    }
}

/// Shuffles the bands (or stacks) of `size` lines, and the lines within each.
fn shuffle_in_groups(side: usize, size: usize, rng: &mut Rng) -> Vec<usize> {
    let groups = rng.permutation(side / size);
    groups
        .into_iter()
        .flat_map(|group| rng.permutation(size).into_iter().map(move |line| group * size + line))
        .collect()
}

/// Like [`shuffle_in_groups`], but opposite lines stay opposite, which is what keeps the diagonals.
fn shuffle_mirrored(side: usize, size: usize, rng: &mut Rng) -> Vec<usize> {
    let mut lines = Vec::new();
    for group in shuffle_opposites(side / size, rng) {
        let is_middle = 2 * group + 1 == side / size;
        let within = if is_middle { shuffle_opposites(size, rng) } else { rng.permutation(size) };
        lines.extend(within.into_iter().map(|line| group * size + line));
    }
    for line in 0..side / 2 {
        lines[side - 1 - line] = side - 1 - lines[line];
    }
    lines
}

/// A permutation of `len` places that commutes with reversing them.
fn shuffle_opposites(len: usize, rng: &mut Rng) -> Vec<usize> {
    let mut places: Vec<usize> = (0..len).collect();
    for (place, pair) in rng.permutation(len / 2).into_iter().enumerate() {
        places[place] = if rng.below(2) == 0 { pair } else { len - 1 - pair };
        places[len - 1 - place] = len - 1 - places[place];
    }
    places
}

/// Shuffles those rows (or columns) among themselves that pass through the same other houses at every step.
fn shuffle_twins(layout: &Layout, kind: HouseKind, rng: &mut Rng) -> Vec<usize> {
    let others = |&cell: &Cell| layout.houses_of(cell).filter(|house| house.kind() != kind).map(|house| house.index());
    let paths: Vec<Vec<usize>> =
        layout.houses_of_kind(kind).map(|line| line.cells().iter().flat_map(others).collect()).collect();
    let mut unused = rng.permutation(layout.side());
    let take_twin = |path: &Vec<usize>| {
        let twin = unused.iter().position(|&line| paths[line] == *path).expect("a line is its own twin");
        unused.remove(twin)
    };
    paths.iter().map(take_twin).collect()
}
