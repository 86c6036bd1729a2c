//! The steps of a search, as an observer sees them.

use crate::{Board, Cell, Digit};

/// One step of a search, as given to the observer of [`Solver::observe`](crate::Solver::observe).
///
/// Start from the board's givens, write the digit of each `Guess` and `Place`, and blank the cell of each
/// `Clear`: at each `Solution` the grid is that solution. The depth is the number of guesses that still stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Event {
    /// A digit was written while an untried alternative remained.
    Guess(Cell, Digit),
    /// A digit was written because nothing else was left.
    Place(Cell, Digit),
    /// A digit was taken back.
    Clear(Cell),
    /// The grid holds a contradiction. [`Search::dead_end`](crate::Search::dead_end) emits this.
    DeadEnd,
    /// The grid is a solution. [`Search::solution`](crate::Search::solution) emits this.
    Solution,
}

/// Someone who listens to events, and the grid that they have been shown so far.
pub(super) struct Observer<'a> {
    listener: &'a mut dyn FnMut(Event),
    shown: Vec<Option<Digit>>,
}

impl<'a> Observer<'a> {
    pub fn new(board: &Board, listener: &'a mut dyn FnMut(Event)) -> Self {
        Self { listener, shown: board.layout().cells().iter().map(|&cell| board.given(cell)).collect() }
    }
}

/// What a search needs of an [`Observer`], without its lifetime.
pub(super) trait EventSink {
    fn tell(&mut self, event: Event);

    /// Tells whatever turns the grid shown so far into the one that `digit_at` describes. Givens always stay.
    fn show(&mut self, board: &Board, digit_at: &dyn Fn(Cell) -> Option<Digit>);
}

impl EventSink for Observer<'_> {
    fn tell(&mut self, event: Event) {
        let change = match event {
            Event::Guess(cell, digit) | Event::Place(cell, digit) => Some((cell, Some(digit))),
            Event::Clear(cell) => Some((cell, None)),
            Event::DeadEnd | Event::Solution => None,
        };
        if let Some((cell, digit)) = change
            && let Some(shown) = self.shown.get_mut(cell.index())
        {
            *shown = digit;
        }
        (self.listener)(event);
    }

    fn show(&mut self, board: &Board, digit_at: &dyn Fn(Cell) -> Option<Digit>) {
        let open = board.layout().cells().iter().copied().filter(|&cell| board.given(cell).is_none());
        for cell in open.clone() {
            if self.shown[cell.index()].is_some_and(|shown| digit_at(cell) != Some(shown)) {
                self.tell(Event::Clear(cell));
            }
        }
        for cell in open {
            if let (None, Some(digit)) = (self.shown[cell.index()], digit_at(cell)) {
                self.tell(Event::Place(cell, digit));
            }
        }
    }
}
