//! Full grids for rectangular boxes and Latin squares of any size, without search.
//!
//! First each box's digits are dealt to its rows, so that every row of the band gets each digit once. Then each
//! row's share of a stack is dealt to the stack's columns. Every deal is a perfect matching in a regular bipartite
//! graph, which always has one (Kőnig's theorem), and every grid can come out.
//!
//! Diagonals are filled beforehand and pinned. Only then can a deal fail, and it is tried again.

use smallvec::{SmallVec, smallvec};

use super::GenerateError;
use super::counter::SolutionCounter;
use super::draft::pick;
use crate::Rng;
use crate::{Board, Digit, DigitSet, HouseKind, Layout};

/// Below this side, pinned diagonals fail too often, and may leave no grid at all.
const LEAST_SIDE_WITH_DIAGONALS: usize = 10;
const DEALS_BEFORE_STARTING_OVER: usize = 200;

type Line<T> = SmallVec<[T; 16]>;

/// Whether [`fill`] can take the layout.
pub(super) fn suits(layout: &Layout) -> bool {
    !layout.has_rules()
        && layout.houses().all(|house| match house.kind() {
            HouseKind::Row | HouseKind::Column | HouseKind::Box => true,
            HouseKind::Diagonal => layout.side() >= LEAST_SIDE_WITH_DIAGONALS,
            _ => false,
        })
}

/// Each cell's value in a random full grid.
pub(super) fn fill(layout: &Layout, counter: &SolutionCounter, rng: &mut Rng) -> Result<Vec<u8>, GenerateError> {
    let side = layout.side();
    let (height, width) = layout.box_shape().unwrap_or((1, side));
    let cell = move |row: usize, column: usize| row * side + column;
    'grid: loop {
        let mut dealer = Dealer { pins: pin_diagonals(layout, rng), grid: vec![0; side * side], side };
        for top in (0..side).step_by(height) {
            // The places are the cells of a box. A place gets no digit that its row has had in an earlier box.
            let place = |stack: usize, place: usize| cell(top + place / width, stack * width + place % width);
            if !retry(counter, || dealer.deal(height, width, place, vec![layout.digits(); height], rng))? {
                continue 'grid;
            }
        }
        for left in (0..side).step_by(width) {
            // The places are the cells of a column. A place gets a digit from its row's share of the stack.
            let share = |row| (0..width).filter_map(|n| Digit::new(dealer.grid[cell(row, left + n)])).collect();
            let shares: Vec<DigitSet> = (0..side).map(share).collect();
            if !retry(counter, || dealer.deal(width, 1, |column, row| cell(row, left + column), shares.clone(), rng))? {
                continue 'grid;
            }
        }
        return Ok(dealer.grid);
    }
}

fn retry(counter: &SolutionCounter, mut attempt: impl FnMut() -> bool) -> Result<bool, GenerateError> {
    for _ in 0..DEALS_BEFORE_STARTING_OVER {
        if attempt() {
            return Ok(true);
        }
        counter.poll()?;
    }
    Ok(false)
}

/// Random digits for the diagonals if the layout has them, and 0 elsewhere.
fn pin_diagonals(layout: &Layout, rng: &mut Rng) -> Vec<u8> {
    loop {
        let mut pins = vec![0; layout.cells().len()];
        let mut has_diagonals = false;
        for diagonal in layout.houses_of_kind(HouseKind::Diagonal) {
            has_diagonals = true;
            let mut values: Vec<u8> = layout.digits().iter().map(Digit::get).collect();
            // On an odd side, the first diagonal has filled the centre of the second.
            values.retain(|&value| diagonal.cells().iter().all(|cell| pins[cell.index()] != value));
            rng.shuffle(&mut values);
            for cell in diagonal.cells() {
                if pins[cell.index()] == 0 {
                    pins[cell.index()] = values.pop().unwrap_or_default();
                }
            }
        }
        if !has_diagonals || Board::from_values(layout, &pins).is_ok() {
            return pins;
        }
    }
}

struct Dealer {
    pins: Vec<u8>,
    grid: Vec<u8>,
    side: usize,
}

impl Dealer {
    /// Deals all the digits to `side` places, `rounds` times over, and writes them to `cell(round, place)`.
    ///
    /// Each run of `sharing` places draws on one of the `stocks`. Says whether every round could be dealt.
    fn deal(
        &mut self,
        rounds: usize,
        sharing: usize,
        cell: impl Fn(usize, usize) -> usize,
        mut stocks: Vec<DigitSet>,
        rng: &mut Rng,
    ) -> bool {
        for place in 0..self.side {
            stocks[place / sharing] -=
                (0..rounds).filter_map(|round| Digit::new(self.pins[cell(round, place)])).collect();
        }
        for round in 0..rounds {
            let options =
                |place| Digit::new(self.pins[cell(round, place)]).map_or(stocks[place / sharing], DigitSet::from);
            let Some(owners) = random_matching(&(0..self.side).map(options).collect::<Line<_>>(), rng) else {
                return false;
            };
            for (digit, place) in (0..).map(Digit::from_index).zip(owners) {
                self.grid[cell(round, place)] = digit.get();
                stocks[place / sharing].remove(digit);
            }
        }
        true
    }
}

/// For each digit, a different place that has it among its options.
fn random_matching(options: &[DigitSet], rng: &mut Rng) -> Option<Line<usize>> {
    let mut matching = Matching { options, owners: smallvec![0; options.len()], taken: DigitSet::EMPTY };
    let mut places: Line<usize> = (0..options.len()).collect();
    rng.shuffle(&mut places);
    places.into_iter().all(|place| matching.serve(place, &mut DigitSet::default(), rng)).then_some(matching.owners)
}

struct Matching<'a> {
    options: &'a [DigitSet],
    /// The place that has each of the taken digits.
    owners: Line<usize>,
    taken: DigitSet,
}

impl Matching<'_> {
    /// Gives `place` a free digit, or else one whose owner can be served with another.
    fn serve(&mut self, place: usize, visited: &mut DigitSet, rng: &mut Rng) -> bool {
        if let Some(digit) = pick(self.options[place] - self.taken, rng) {
            self.taken.insert(digit);
            self.owners[digit.index()] = place;
            return true;
        }
        while let Some(digit) = pick(self.options[place] - *visited, rng) {
            visited.insert(digit);
            if self.serve(self.owners[digit.index()], visited, rng) {
                self.owners[digit.index()] = place;
                return true;
            }
        }
        false
    }
}
