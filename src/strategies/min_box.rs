//! Branching on where a digit goes in a box.

use crate::{Board, Cell, Digit, DigitSet, Event, Halt, Layout, Search, Strategy, Unsupported};

/// `min-box`: finds the digit with the fewest legal places in some box, and tries each place in turn.
///
/// Jigsaw regions serve as boxes, and so do the rows of a Latin square. Its counters `nodes` and `placements` are both every digit
/// that the search writes, forced or not.
#[derive(Clone, Debug, Default)]
pub struct MinBox {
    original: bool,
    geometry: Geometry,
    /// For each digit and box, the places that no copy of the digit sees. A place is a bit, in row order.
    unseen: Vec<u64>,
    /// For each box, its empty places.
    empty: Vec<u64>,
    /// For each digit, the boxes that lack it.
    lacking: Vec<u64>,
    stack: Vec<Branch>,
    /// For each choice on the stack, its digit's row of `unseen` from before it was placed.
    saved: Vec<u64>,
    placements: u64,
}

/// A digit, a box that lacks it, and where in the box it may go.
#[derive(Clone, Copy, Debug)]
struct Branch {
    digit: Digit,
    region: usize,
    place: usize,
    untried: u64,
}

/// What depends on the layout alone.
#[derive(Clone, Debug, Default)]
struct Geometry {
    layout: Option<Layout>,
    side: usize,
    /// The cell at each box and place.
    cells: Vec<Cell>,
    /// For each box and place, the places in every box that share a house with it.
    sees: Vec<u64>,
}

impl Geometry {
    fn new(layout: &Layout) -> Self {
        let side = layout.side();
        let cells: Vec<Cell> = layout.regions().flat_map(|region| region.cells()).copied().collect();
        let mut in_house = vec![0; layout.houses().len() * side];
        for (slot, &cell) in cells.iter().enumerate() {
            layout.houses_of(cell).for_each(|house| in_house[house.index() * side + slot / side] |= 1 << (slot % side));
        }
        let mut sees = vec![0; cells.len() * side];
        for (&cell, sees) in cells.iter().zip(sees.chunks_mut(side)) {
            for house in layout.houses_of(cell) {
                sees.iter_mut().zip(&in_house[house.index() * side..]).for_each(|(sees, places)| *sees |= places);
            }
        }
        Self { layout: Some(layout.clone()), side, cells, sees }
    }

    fn cell(&self, choice: Branch) -> Cell {
        self.cells[choice.region * self.side + choice.place]
    }
}

impl MinBox {
    /// The heuristic as it was described.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the heuristic as it was first coded, which takes an empty list of places for "no list yet".
    ///
    /// It then misses a dead end unless the very last list is empty. The answers stay right.
    #[must_use]
    pub fn original(mut self, original: bool) -> Self {
        self.original = original;
        self
    }

    fn fit(&mut self, layout: &Layout) {
        if self.geometry.layout.as_ref() != Some(layout) {
            self.geometry = Geometry::new(layout);
            let side = layout.side();
            self.unseen = vec![0; side * side];
            (self.empty, self.lacking) = (vec![0; side], vec![0; side]);
            (self.stack, self.saved) = (Vec::with_capacity(side * side), vec![0; side * side * side]);
        }
    }

    fn load(&mut self, board: &Board) {
        let (side, all) = (self.geometry.side, board.layout().digits());
        self.unseen.fill(all.bits());
        self.empty.fill(all.bits());
        self.lacking.fill(all.bits());
        self.stack.clear();
        self.placements = 0;
        for region in 0..side {
            for place in 0..side {
                let cell = self.geometry.cells[region * side + place];
                match board.given(cell) {
                    Some(digit) => self.write(Branch { digit, region, place, untried: 0 }),
                    None => (all - board.candidates(cell)).iter().for_each(|ruled_out| {
                        self.unseen[ruled_out.index() * side + region] &= !(1 << place);
                    }),
                }
            }
        }
    }

    #[inline]
    fn write(&mut self, Branch { digit, region, place, .. }: Branch) {
        let side = self.geometry.side;
        let sees = &self.geometry.sees[(region * side + place) * side..][..side];
        for (region, unseen) in self.unseen[digit.index() * side..][..side].iter_mut().enumerate() {
            *unseen &= !sees[region];
        }
        self.empty[region] &= !(1 << place);
        self.lacking[digit.index()] &= !(1 << region);
    }

    fn push(&mut self, choice: Branch) {
        let side = self.geometry.side;
        let row = &self.unseen[choice.digit.index() * side..][..side];
        self.saved[self.stack.len() * side..][..side].copy_from_slice(row);
        self.stack.push(choice);
        self.write(choice);
        self.placements += 1;
    }

    fn pop(&mut self) -> Option<Branch> {
        let (side, choice) = (self.geometry.side, self.stack.pop()?);
        let row = &self.saved[self.stack.len() * side..][..side];
        self.unseen[choice.digit.index() * side..][..side].copy_from_slice(row);
        self.empty[choice.region] |= 1 << choice.place;
        self.lacking[choice.digit.index()] |= 1 << choice.region;
        Some(choice)
    }

    /// `unseen`, less the places where the layout's rules no longer allow each digit.
    fn unseen_and_allowed(&self, board: &Board) -> Vec<u64> {
        let (layout, side) = (board.layout(), self.geometry.side);
        let mut grid: Vec<Option<Digit>> = layout.cells().iter().map(|&cell| board.given(cell)).collect();
        self.stack.iter().for_each(|&choice| grid[self.geometry.cell(choice).index()] = Some(choice.digit));
        let mut allowed = vec![0; side * side];
        for (region, place) in (0..side).flat_map(|region| ones(self.empty[region]).map(move |place| (region, place))) {
            let is_unseen = |digit: &Digit| self.unseen[digit.index() * side + region] >> place & 1 == 1;
            let (cell, options) =
                (self.geometry.cells[region * side + place], layout.digits().iter().filter(is_unseen));
            for digit in layout.allowed_by_rules(cell, options.collect(), |other| grid[other.index()]) {
                allowed[digit.index() * side + region] |= 1 << place;
            }
        }
        allowed
    }

    /// The first of the shortest lists of places, or `None` when every box has every digit.
    fn shortest_list(&self, unseen: &[u64]) -> Option<Branch> {
        let side = self.geometry.side;
        let (mut kept, mut kept_length) = (None, u32::MAX);
        let empty = &self.empty[..side];
        for (index, &lacking) in self.lacking.iter().enumerate() {
            let unseen = &unseen[index * side..][..side];
            for region in ones(lacking) {
                let places = unseen[region] & empty[region];
                if has_fewer(places, kept_length) {
                    kept = Digit::new(index as u8 + 1).map(|digit| Branch { digit, region, place: 0, untried: places });
                    kept_length = match places.count_ones() {
                        // The flaw: the next list replaces an empty one, however long it is.
                        0 if self.original => u32::MAX,
                        0 => return kept,
                        length => length,
                    };
                }
            }
        }
        kept
    }

    fn explore(&mut self, board: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
        loop {
            let allowed = board.layout().has_rules().then(|| self.unseen_and_allowed(board));
            let mut next = self.shortest_list(allowed.as_ref().unwrap_or(&self.unseen));
            match next {
                Some(Branch { untried: 0, .. }) => search.dead_end(),
                Some(_) => {}
                None => search.solution(|cells| {
                    board.givens().for_each(|(cell, digit)| cells[cell.index()] = digit);
                    self.stack.iter().for_each(|&choice| cells[self.geometry.cell(choice).index()] = choice.digit);
                })?,
            }
            // With nothing to try here, go back to the last list that has an untried place.
            let mut choice = loop {
                if let Some(choice) = next.filter(|choice| choice.untried != 0) {
                    break choice;
                }
                let Some(undone) = self.pop() else { return Ok(()) };
                search.emit(|| Event::Clear(self.geometry.cell(undone)));
                next = Some(undone);
            };
            choice.place = choice.untried.trailing_zeros() as usize;
            choice.untried &= choice.untried - 1;
            search.choose(choice.untried != 0, || (self.geometry.cell(choice), choice.digit))?;
            self.push(choice);
        }
    }
}

/// The places of the set bits, lowest first.
#[inline]
fn ones(bits: u64) -> impl Iterator<Item = usize> {
    DigitSet::from_bits(bits).iter().map(Digit::index)
}

/// Whether fewer than `count` bits are set. Counting them is slow on a baseline CPU, and the bound is mostly 1 or 2.
#[inline]
fn has_fewer(places: u64, count: u32) -> bool {
    match count {
        1 => places == 0,
        2 => places & places.wrapping_sub(1) == 0,
        _ => places.count_ones() < count,
    }
}

impl Strategy for MinBox {
    fn search(&mut self, board: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
        self.fit(board.layout());
        self.load(board);
        let outcome = self.explore(board, search);
        ["placements", "nodes"].into_iter().for_each(|counter| search.add(counter, self.placements));
        outcome
    }

    fn prepare(&mut self, layout: &Layout) -> Result<(), Unsupported> {
        self.fit(layout);
        Ok(())
    }

    fn takes_rules(&self) -> bool {
        true
    }
}
