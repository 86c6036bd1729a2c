//! Making a draft's record, unless something that was not read could change its answer.

use std::time::Duration;

use super::draft::{Draft, Place};
use super::grids;
use super::layouts::Layouts;
use crate::format::error::{ReadError, ReadErrorKind, option};
use crate::format::read::cells::{Cells, Content};
use crate::format::read::doubts::{givens, rounded};
use crate::format::read::entry::Form;
use crate::format::read::notation::{Unread, loose_layout};
use crate::format::read::settings::Settings;
use crate::format::read::symbols::{self, Known};
use crate::format::record::{Extras, Notes, Published, Record};
use crate::model::Alphabet;
use crate::text::quoted;
use crate::{Board, BoardError, Layout, Limits, Solver, Uniqueness};

/// What proving a puzzle unique may take, unless the caller sets limits. The time is for boards of the largest sizes.
const PROOF_GUESSES: u64 = 2_000_000;
const PROOF_TIME: Duration = Duration::from_secs(60);

#[derive(Default)]
pub(super) struct Maker {
    layouts: Layouts,
    /// The side and alphabet of the last good board.
    pub previous: Option<(usize, Alphabet)>,
    solver: Option<Solver>,
}

impl Maker {
    pub(super) fn follows_larger(&self, draft: &Draft) -> bool {
        self.previous.as_ref().is_some_and(|(side, _)| draft.puzzle.cells.len() < side * side)
    }

    pub(super) fn make(&mut self, draft: &mut Draft, settings: &Settings) -> Result<Record, ReadError> {
        let mut unread = std::mem::take(&mut draft.puzzle.unread);
        let is_obeyed = |remark: &&String| loose_layout(remark).is_some() && !draft.puzzle.layouts.is_empty();
        let remark = settings.remark.as_ref().filter(|remark| !is_obeyed(remark));
        unread.extend(remark.map(|remark| Unread::hint(format!("the line {}", quoted(remark)))));
        let mut record = match self.record(draft, settings) {
            // Rules that were not read may be fewer, as in a Latin square.
            Err(error) if error.kind() == ReadErrorKind::Invalid && !unread.is_empty() && !settings.ignores_unread => {
                return Err(refusal(&unread, &format!("is invalid ({})", error.marked_message())));
            }
            other => other?,
        };
        let beside = draft.grids.iter().filter_map(|(field, cells)| grids::account_for(field, cells, &mut record));
        // A second puzzle is no doubt once the user has chosen between them.
        unread.extend(beside.filter(|unread| !unread.is_data || settings.puzzle_column.is_none()));
        if settings.ignores_unread || unread.is_empty() {
            return Ok(record);
        }
        let fault = if unread.iter().any(|unread| unread.is_data) { Some("may have another answer") } else { None };
        fault.or_else(|| self.doubt(&record, settings)).map_or(Ok(record), |fault| Err(refusal(&unread, fault)))
    }

    /// Why further rules could matter. If those that were read leave one solution, they can only agree with it.
    fn doubt(&mut self, record: &Record, settings: &Settings) -> Option<&'static str> {
        let solver = self.solver.get_or_insert_default();
        solver.set_limits(settings.limits.clone().unwrap_or(Limits::new().guesses(PROOF_GUESSES).time(PROOF_TIME)));
        Some(match solver.uniqueness(&record.board) {
            Ok(Uniqueness::Unique(solution)) if !record.has_other_solution(Some(&solution)) => return None,
            Ok(Uniqueness::Unique(_)) => "has another solution than the stored one",
            Ok(Uniqueness::None) => "has no solution",
            Ok(Uniqueness::Multiple(..)) => "has several solutions",
            Err(_) => "could not be proved unique within the limits",
        })
    }

    fn record(&mut self, draft: &mut Draft, settings: &Settings) -> Result<Record, ReadError> {
        let follows_larger = self.follows_larger(draft);
        let puzzle = &mut draft.puzzle;
        if let Cells::Symbols { text, column } = &puzzle.cells
            && let Some(reason) = rounded(text, "puzzle")
        {
            return Err(ReadError::malformed(reason).in_column(*column));
        }
        let (layout, is_inferred) = self.layouts.of(puzzle, &settings.layout)?;
        let side = layout.side();
        let previous = self.previous.as_ref().filter(|previous| previous.0 == side).map(|previous| &previous.1);
        let known = Known { stated: settings.alphabet.as_ref(), previous, has_layout: !puzzle.layouts.is_empty() };
        let (content, alphabet) = symbols::decode(&puzzle.cells, side, known, draft.line)?;
        alphabet.check_rules(&layout).map_err(ReadError::ambiguous)?;
        let board = build(&layout, &content).map_err(|error| match is_inferred {
            true if is_samurai(&content, side) => {
                ReadError::malformed("this seems to be a samurai or other overlapping grids, which are not read")
            }
            _ => invalid(error, &alphabet, side, tall_boxes_hint(&layout, &content).filter(|_| is_inferred)),
        });
        let may_be_cut = is_inferred && follows_larger && draft.form == Form::Line && draft.place != Place::Within;
        let cut = || {
            ReadError::ambiguous(format!(
                "this last line seems to be a larger board cut short; if it is a {side}x{side}, end it with @{layout}"
            ))
        };
        let mut record =
            Record::new(board.map_err(|error| if may_be_cut { cut() } else { error })?, draft.line, alphabet);
        if may_be_cut && (draft.place == Place::LastWithoutLineEnd || self.doubt(&record, settings).is_some()) {
            return Err(cut());
        }
        record.published = puzzle.solution.as_ref().map(|cells| match symbols::values(cells, side, &record.alphabet) {
            Ok(values) => Published::Values(values[..].into()),
            Err(reason) => Published::Unreadable(reason),
        });
        if follows_larger || draft.warning.is_some() || puzzle.notes != Notes::default() {
            let (notes, warning) = (std::mem::take(&mut puzzle.notes), draft.warning);
            *record.extras() = Extras { notes, warning, follows_larger, ..Extras::default() };
        }
        self.previous = Some((side, record.alphabet.clone()));
        Ok(record)
    }
}

fn refusal(unread: &[Unread], fault: &str) -> ReadError {
    const MOST_NAMED: usize = 4;
    let what = Vec::from_iter(unread.iter().take(MOST_NAMED).map(|unread| unread.what.as_str())).join(", ");
    let remedy = match what.starts_with(grids::SECOND_PUZZLE) {
        true => format!("Choose one with {}", option("puzzle_column")),
        false => "State its rules in a layout".to_owned(),
    };
    let message = format!(
        "not read: {what}. Without that, the puzzle {fault}. {remedy}, or pass {}",
        option("ignore_unread=true")
    );
    ReadError::new(ReadErrorKind::Unread, message)
}

fn build(layout: &Layout, content: &Content) -> Result<Board, BoardError> {
    match content {
        Content::Values(values) => Board::from_values(layout, values),
        Content::Candidates(candidates) => Board::from_candidates(layout, candidates),
    }
}

/// Whether a large board has the many small digits of several 9x9s.
fn is_samurai(content: &Content, side: usize) -> bool {
    matches!(content, Content::Values(values) if side > 12 && values.iter().all(|&value| value <= 10) && givens(values) > 3 * side)
}

fn tall_boxes_hint(layout: &Layout, content: &Content) -> Option<String> {
    let (height, width) = layout.box_shape().filter(|(height, width)| height != width)?;
    build(&Layout::boxed(width, height).ok()?, content).ok()?;
    Some(format!(
        "the board is valid with tall boxes, for which pass {}",
        option(format_args!("layout={width}x{height}"))
    ))
}

/// Words a fault in the input's own alphabet.
fn invalid(error: BoardError, alphabet: &Alphabet, side: usize, hint: Option<String>) -> ReadError {
    let clash = match error {
        BoardError::Clash(clash) => clash,
        BoardError::Breach(_) => return ReadError::new(ReadErrorKind::Invalid, error.to_string()),
        _ => return ReadError::malformed(error.to_string()),
    };
    let message = clash.describe(alphabet.spell(clash.digit(), side));
    ReadError::invalid(clash, hint.into_iter().fold(message, |message, hint| format!("{message}; {hint}")))
}
