//! Boards that belong to the one next to them: as its solution, its regions, its cages or a player's progress.
//!
//! Each is held until the next has come, or until its sender may be waiting for the answer.

use super::draft::Draft;
use crate::format::error::ReadError;
use crate::format::read::doubts::{has_givens, keeps_givens, solves};
use crate::format::read::entry::Form;
use crate::format::read::names::{Role, words};
use crate::format::read::notation::Stated;

#[derive(Default)]
pub(in crate::format::read) struct Neighbours {
    /// Whether the source may be waiting for an answer whenever it has nothing at hand.
    pub is_eager: bool,
    pub(super) held: Option<Draft>,
    /// The sketches of the first board, and of the last.
    first: Vec<u8>,
    last: Vec<u8>,
    last_is_map: bool,
    /// Whether the puzzles so far came with maps of their regions.
    have_maps: Option<bool>,
}

impl Neighbours {
    /// Takes the next board, and gives the one before if the two are apart.
    pub(super) fn add(&mut self, mut next: Draft) -> Option<Draft> {
        let (sketch, is_map) = (next.puzzle.cells.sketch(), next.is_map());
        let is_pair = self.held.as_ref().is_some_and(|held| are_one_entry(held, &next));
        if let Some(mut held) = self.held.take_if(|_| is_pair) {
            let is_solution = |grid: (&Draft, &[u8]), puzzle: (&Draft, &[u8])| {
                let has_rules = puzzle.0.puzzle.has_own_rules && !grid.1.contains(&0) && has_givens(grid.1, puzzle.1);
                puzzle.0.puzzle.solution.is_none()
                    && !grid.0.puzzle.has_own_rules
                    && (solves(grid.1, puzzle.1) || has_rules)
            };
            let is_progress = keeps_givens(&sketch, &self.last);
            let is_free = |draft: &Draft| !draft.has_map && sketch.len() == self.last.len();
            let is_next_a_part = if next.form == Form::SavedGrid && is_progress {
                return self.held.replace(held);
            } else if is_map != self.last_is_map && is_free(&held) {
                let (puzzle, map) = if is_map { (&mut held, &next) } else { (&mut next, &held) };
                puzzle.puzzle.layouts.extend(Stated::regions(&map.puzzle.cells));
                puzzle.has_map = true;
                Some(is_map)
            } else if is_solution((&next, &sketch), (&held, &self.last)) {
                held.puzzle.solution = Some(next.puzzle.cells.clone());
                Some(true)
            } else if is_solution((&held, &self.last), (&next, &sketch)) {
                next.puzzle.solution = Some(held.puzzle.cells.clone());
                Some(false).filter(|_| !held.is_delivered)
            } else if next.form == Form::Cages && held.form == Form::Grid && held.merge(next.puzzle.clone(), true) {
                Some(true)
            } else if held.form == Form::Cages && next.form == Form::Grid && next.merge(held.puzzle.clone(), true) {
                Some(false)
            } else {
                if next.form == Form::Grid && is_progress && sketch != self.last && next.label.is_none() {
                    next.warning = Some(PROGRESS);
                }
                None
            };
            self.is_eager &= is_next_a_part.is_none();
            self.held = match is_next_a_part {
                Some(true) => {
                    held.original.text += &next.original.text;
                    held.has_late_part = true;
                    return self.held.replace(held);
                }
                Some(false) => {
                    next.original.text.insert_str(0, &held.original.text);
                    (next.is_delivered, next.has_late_part) = (held.is_delivered, true);
                    next.label = next.label.or(held.label);
                    None
                }
                None => Some(held),
            };
        }
        if self.first.is_empty() {
            self.first.clone_from(&sketch);
        } else if solves(&sketch, &self.first) && self.last.contains(&0) && next.original.fields.is_empty() {
            next.warning = Some("this is the solution of the first puzzle, and was read as a puzzle of its own");
        }
        (self.last, self.last_is_map) = (sketch, is_map);
        self.held.replace(next)
    }

    /// Refuses a puzzle whose regions or cages may be some other's, or came too late.
    pub(super) fn check(&mut self, draft: &Draft) -> Result<(), ReadError> {
        let is_bare = draft.puzzle.layouts.is_empty();
        let message = if draft.is_map() {
            "this is a map of regions, with no puzzle next to it"
        } else if draft.is_delivered && draft.puzzle.solution.is_none() {
            "this puzzle was answered before its regions or cages came, and without them: read it from a file"
        } else if (is_bare || draft.has_map) && *self.have_maps.get_or_insert(draft.has_map) != draft.has_map {
            "some puzzles here have a map of regions next to them and some have none: write each as CELLS@LAYOUT"
        } else {
            return Ok(());
        };
        Err(ReadError::ambiguous(message))
    }

    /// Whether the last board has blanks, if it is a 9x9 that the next lines may be like.
    #[inline]
    pub(super) fn run_has_blanks(&self) -> Option<bool> {
        (self.last.len() == 81 && !self.last_is_map && self.have_maps != Some(true)).then(|| self.last.contains(&0))
    }
}

const PROGRESS: &str = "this grid keeps every given of the one before, and was read as a puzzle of its own; \
                        in a .ss or .sdk file it would be passed over as a player's progress";

/// Whether nothing marks two boards as records of their own, as columns or different titles do.
fn are_one_entry(first: &Draft, second: &Draft) -> bool {
    let names_part = |label: &str| {
        let is_part = |word: &String| matches!(Role::of(word), Role::Solution | Role::Regions | Role::Rule);
        words(label).iter().any(is_part)
    };
    let is_part = |draft: &Draft| draft.label.as_deref().is_some_and(names_part);
    let is_record = |draft: &Draft| draft.original.fields.iter().any(|field| !field.name.is_empty());
    !is_record(first)
        && !is_record(second)
        && (second.label.is_none() || second.label == first.label || is_part(first) || is_part(second))
}
