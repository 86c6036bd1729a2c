//! Backtracking with no inference and no look-ahead.

use crate::{Board, Cell, Digit, DigitSet, Event, Halt, Search, Strategy};

/// `naive`: takes the first empty cell in row order, and tries its legal digits in rising order.
///
/// Its counters `nodes` and `placements` are both every digit that the search writes.
#[derive(Clone, Debug, Default)]
pub struct Naive {
    /// The digits that stand in each house.
    used: Vec<DigitSet>,
    /// The empty cells in row order. It is also the stack: the search is at one of them, and has filled those before.
    blanks: Vec<Blank>,
    placements: u64,
}

#[derive(Clone, Debug)]
struct Blank {
    cell: Cell,
    /// What the cell's pencilmarks allow.
    allowed: DigitSet,
    digit: Digit,
    untried: DigitSet,
    /// Three of the cell's houses, with repeats if it has fewer.
    houses: [u16; 3],
    /// Whether it has more, as on a diagonal.
    more_houses: bool,
}

impl Blank {
    /// Calls `visit` with the index of each of the cell's houses. A loop of fixed length is the faster by far.
    #[inline(always)]
    fn for_each_house(&self, board: &Board, mut visit: impl FnMut(usize)) {
        self.houses.iter().for_each(|&house| visit(house.into()));
        if self.more_houses {
            board.layout().house_indices(self.cell)[3..].iter().for_each(|&house| visit(house.into()));
        }
    }
}

impl Naive {
    /// The strategy, with no memory set aside yet.
    pub fn new() -> Self {
        Self::default()
    }

    fn load(&mut self, board: &Board) {
        let layout = board.layout();
        self.used.clear();
        self.used.resize(layout.houses().len(), DigitSet::EMPTY);
        self.blanks.clear();
        self.blanks.reserve(layout.cells().len());
        self.placements = 0;
        for &cell in layout.cells() {
            let houses = layout.house_indices(cell);
            match board.given(cell) {
                Some(digit) => houses.iter().for_each(|&house| self.used[usize::from(house)].insert(digit)),
                None => self.blanks.push(Blank {
                    cell,
                    allowed: board.candidates(cell),
                    digit: Digit::MIN,
                    untried: DigitSet::EMPTY,
                    houses: [houses[0], houses[1], houses[houses.len().min(3) - 1]],
                    more_houses: houses.len() > 3,
                }),
            }
        }
    }

    /// A board without rules gets its own copy of the loop, as a mere test for them adds 7% to its instructions.
    fn explore<const HAS_RULES: bool>(&mut self, board: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
        let (used, blanks) = (&mut self.used[..], &mut self.blanks[..]);
        let mut depth = 0;
        loop {
            let mut options = DigitSet::EMPTY;
            if let Some(blank) = blanks.get(depth) {
                options = blank.allowed;
                blank.for_each_house(board, |house| options -= used[house]);
                if HAS_RULES {
                    options = allowed_by_rules(board, &blanks[..depth], blank.cell, options);
                }
                if options.is_empty() {
                    search.dead_end();
                }
            } else {
                search.solution(|cells| {
                    board.givens().for_each(|(cell, digit)| cells[cell.index()] = digit);
                    blanks.iter().for_each(|blank| cells[blank.cell.index()] = blank.digit);
                })?;
            }
            // With nothing to try here, go back to the last cell that has an untried digit.
            let digit = loop {
                if let Some(digit) = options.pop_first() {
                    break digit;
                }
                if depth == 0 {
                    return Ok(());
                }
                depth -= 1;
                let blank = &blanks[depth];
                blank.for_each_house(board, |house| used[house].remove(blank.digit));
                search.emit(|| Event::Clear(blank.cell));
                options = blank.untried;
            };
            let blank = &mut blanks[depth];
            search.choose(!options.is_empty(), || (blank.cell, digit))?;
            (blank.digit, blank.untried) = (digit, options);
            blank.for_each_house(board, |house| used[house].insert(digit));
            self.placements += 1;
            depth += 1;
        }
    }
}

#[inline(never)]
fn allowed_by_rules(board: &Board, filled: &[Blank], cell: Cell, options: DigitSet) -> DigitSet {
    let written = |cell| filled.binary_search_by_key(&cell, |blank| blank.cell).ok().map(|place| filled[place].digit);
    board.layout().allowed_by_rules(cell, options, |other| board.given(other).or_else(|| written(other)))
}

impl Strategy for Naive {
    fn search(&mut self, board: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
        self.load(board);
        let explore = if board.layout().has_rules() { Self::explore::<true> } else { Self::explore::<false> };
        let outcome = explore(self, board, search);
        ["placements", "nodes"].into_iter().for_each(|counter| search.add(counter, self.placements));
        outcome
    }

    fn takes_rules(&self) -> bool {
        true
    }
}
