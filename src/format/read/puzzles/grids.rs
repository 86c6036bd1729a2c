//! What another grid beside a puzzle is: its solution, an attempt at it, a second puzzle, or something unread.

use super::draft::describe;
use crate::format::read::cells::Cells;
use crate::format::read::doubts::{are_related, givens};
use crate::format::read::entry::Field;
use crate::format::read::names::{Role, words};
use crate::format::read::notation::Unread;
use crate::format::read::symbols;
use crate::format::record::{Published, Record, solves};
use crate::model::Alphabet;
use crate::{Board, Digit, Layout};

pub(super) const SECOND_PUZZLE: &str = "the second puzzle";

pub(super) fn account_for(field: &Field, cells: &Cells, record: &mut Record) -> Option<Unread> {
    let (board, side) = (&record.board, cells.len().isqrt());
    let is_same_size = side == board.layout().side();
    let alphabet = if is_same_size { record.alphabet.clone() } else { Alphabet::STANDARD };
    let values = symbols::values(cells, side, &alphabet).unwrap_or_default();
    let is_full = is_same_size && !values.is_empty() && !values.contains(&0);
    let is_attempt = field.role == Role::Attempt;
    let is_solution = match &words(&field.name).concat()[..] {
        _ if !is_full => false,
        // A line has no names, and the `output` of a training set is the solution by custom.
        _ if field.name.is_empty() => !is_attempt,
        "output" | "target" if field.is_member => true,
        "output" | "target" => solves(board, &values),
        _ => !is_attempt && solves(board, &values),
    };
    if is_solution {
        record.published.get_or_insert(Published::Values(values[..].into()));
        return None;
    }
    let own = Vec::from_iter(board.layout().cells().iter().map(|&cell| board.given(cell).map_or(0, Digit::get)));
    let is_valid = || {
        let layout = if is_same_size { Ok(board.layout().clone()) } else { Layout::for_side(side) };
        layout.is_ok_and(|layout| Board::from_values(&layout, &values).is_ok())
    };
    if is_attempt || field.role == Role::Fact || are_related(&own, &values) || values.len() > 1 && givens(&values) == 0
    {
        None
    } else if values.contains(&0) && (is_same_size || givens(&values) >= side) && is_valid() {
        Some(Unread::data(format!("{SECOND_PUZZLE} in {}", describe(field))))
    } else {
        is_same_size.then(|| Unread::hint(format!("the grid in {}", describe(field))))
    }
}
