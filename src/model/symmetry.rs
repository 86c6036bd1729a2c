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
    /// For each cell of the image, the index of the cell that it comes from.
    sources: Vec<u16>,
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

    /// Becomes [`Symmetry::random`] of the same layout. For plain square boxes that takes no new memory.
    pub fn redraw(&mut self, seed: u64, index: u64) {
        let rng = &mut Rng::derived(seed, index);
        match square_boxes(&self.layout) {
            // With a constant size, the loops unroll.
            Some(3) => self.draw_freely(3, rng),
            Some(size) => self.draw_freely(size, rng),
            None => *self = Self::draw_with_care(&self.layout, rng),
        }
    }

    pub(crate) fn draw(layout: &Layout, rng: &mut Rng) -> Self {
        let Some(size) = square_boxes(layout) else { return Self::draw_with_care(layout, rng) };
        let mut symmetry = Self::from_parts(layout, layout.cells(), layout.digits().iter().collect());
        symmetry.draw_freely(size, rng);
        symmetry
    }

    /// The same draws as [`Self::draw_with_care`] makes, where every move is known to fit.
    #[inline(always)]
    fn draw_freely(&mut self, size: usize, rng: &mut Rng) {
        let side = size * size;
        let digits = &mut self.digits[..side];
        digits.iter_mut().enumerate().for_each(|(index, digit)| *digit = Digit::from_index(index));
        rng.shuffle(digits);
        let (mut rows, mut columns) = (shuffle_in_groups(side, size, rng), shuffle_in_groups(side, size, rng));
        let mut motions = [0, 1, 2, 3, 4, 5, 6, 7];
        rng.shuffle(&mut motions);
        // The index of a source is the sum of one term for its row and one for its column.
        rows[..side].iter_mut().for_each(|row| *row *= side as u16);
        if motions[0] & 4 != 0 {
            rows[..side].swap_with_slice(&mut columns[..side]);
        }
        for (lines, bit) in [(&mut rows, 1), (&mut columns, 2)] {
            if motions[0] & bit != 0 {
                lines[..side].reverse();
            }
        }
        for (sources, row) in self.sources[..side * side].chunks_exact_mut(side).zip(&rows) {
            sources.iter_mut().zip(&columns).for_each(|(source, column)| *source = row + column);
        }
    }

    fn draw_with_care(layout: &Layout, rng: &mut Rng) -> Self {
        let side = layout.side();
        let digits = rng.permutation(side).into_iter().map(Digit::from_index).collect();
        let mut symmetry = Self::from_parts(layout, layout.cells(), digits);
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
        let image_of = |(row, column)| self.layout.cells()[usize::from(images[row * self.layout.side() + column])];
        let moved =
            self.layout.rules().iter().map(|rule| rule.moved(&|at| (image_of(at).row(), image_of(at).column())));
        self.image_layout = self.layout.without_rules().with_rules(moved).expect("a motion keeps rules well formed");
    }

    fn shuffle_lines(&mut self, rng: &mut Rng) {
        let layout = &self.layout.clone();
        let (side, (height, width)) = (layout.side(), layout.box_shape().unwrap_or((1, 1)));
        let rows = shuffle_in_groups(side, height, rng);
        if !self.try_move(|row, column| (rows[row].into(), column)) {
            let rows = shuffle_twins(layout, HouseKind::Row, rng);
            self.try_move(|row, column| (rows[row], column));
        }
        let columns = shuffle_in_groups(side, width, rng);
        if !self.try_move(|row, column| (row, columns[column].into())) {
            let columns = shuffle_twins(layout, HouseKind::Column, rng);
            self.try_move(|row, column| (row, columns[column]));
        }
        if layout.houses_of_kind(HouseKind::Diagonal).next().is_some() {
            let lines = shuffle_mirrored(side, height, rng);
            self.try_move(|row, column| (lines[row], lines[column]));
        }
    }

    /// A symmetry from each image cell's source and each digit's new name, which the caller knows to keep the rules.
    pub(crate) fn from_parts(layout: &Layout, sources: &[Cell], digits: Vec<Digit>) -> Self {
        let sources = sources.iter().map(|cell| cell.index() as u16).collect();
        Self { layout: layout.clone(), image_layout: layout.clone(), sources, digits }
    }

    fn source_cells(&self) -> impl Iterator<Item = Cell> {
        self.sources.iter().map(|&source| self.layout.cells()[usize::from(source)])
    }

    /// The symmetry that undoes this one.
    #[must_use]
    pub fn inverse(&self) -> Self {
        let mut inverse = self.clone();
        std::mem::swap(&mut inverse.layout, &mut inverse.image_layout);
        for (image, &source) in (0..).zip(&self.sources) {
            inverse.sources[usize::from(source)] = image;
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
        let image = self.source_cells().position(|source| source == cell);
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
            let rename = |cell| board.candidates(cell).iter().map(|digit| self.digits[digit.index()]).collect();
            Board::from_candidates(&self.image_layout, &self.source_cells().map(rename).collect::<Vec<DigitSet>>())
        } else {
            let rename = |cell| board.given(cell).map_or(0, |digit| self.digits[digit.index()].get());
            Board::from_values(&self.image_layout, &self.source_cells().map(rename).collect::<Vec<u8>>())
        };
        image.expect("a symmetry keeps a board valid")
    }

    /// The image of a value for each cell, with 0 for a blank. They need not keep the rules.
    ///
    /// # Panics
    /// If there are too few values, or one is larger than the side.
    #[inline]
    pub fn apply_to_values(&self, values: &[u8]) -> impl ExactSizeIterator<Item = u8> {
        let largest = values.iter().fold(0, |largest, &value| largest.max(value));
        assert!(usize::from(largest) <= self.digits.len(), "{largest} is not a digit of {}", self.layout);
        // A table for every byte needs no check in the loop.
        let mut names = [0; 256];
        names[1..].iter_mut().zip(&self.digits).for_each(|(name, digit)| *name = digit.get());
        self.sources.iter().map(move |&source| names[usize::from(values[usize::from(source)])])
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
        for (digit, source) in image.digits_mut().iter_mut().zip(self.source_cells()) {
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
        _ => rule.alternatives().iter().flatten().all(|rule| can_move(rule, layout, transposed)),
    }
}

/// Shuffles the bands (or stacks) of `size` lines, and the lines within each.
#[inline(always)]
fn shuffle_in_groups(side: usize, size: usize, rng: &mut Rng) -> [u16; Layout::MAX_SIDE] {
    let in_order = || std::array::from_fn(|line| line as u16);
    let (mut groups, mut lines): ([u16; Layout::MAX_SIDE], _) = (in_order(), in_order());
    rng.shuffle(&mut groups[..side / size]);
    for (lines, group) in lines[..side].chunks_mut(size).zip(groups) {
        lines.iter_mut().zip(group * size as u16..).for_each(|(line, number)| *line = number);
        rng.shuffle(lines);
    }
    lines
}

/// The side of the boxes, if they are square and the layout has nothing else.
fn square_boxes(layout: &Layout) -> Option<usize> {
    layout.box_shape().filter(|(height, width)| height == width && layout.is_usual()).map(|shape| shape.0)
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

#[cfg(test)]
mod tests {
    use super::{Layout, Rng, Symmetry};

    #[test]
    fn the_free_draw_is_the_careful_one() {
        for layout in (1..=5).map(|size| Layout::boxed(size, size).unwrap()) {
            let mut redrawn = Symmetry::random(&layout, 0, 0);
            for index in 0..50 {
                redrawn.redraw(7, index);
                assert_eq!(redrawn, Symmetry::draw_with_care(&layout, &mut Rng::derived(7, index)));
            }
        }
    }
}
