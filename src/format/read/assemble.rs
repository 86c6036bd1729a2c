//! The last stage: from the draft of one puzzle, whatever format it came in, to a record.

use std::collections::VecDeque;
use std::sync::Arc;

use super::answers::{self, Written};
use super::cells::Cells;
use super::doubts::{Neighbours, destroyed, is_rounded_number, is_zero_padded};
use super::draft::{Draft, Form};
use super::layouts::{Layouts, build, jigsaw_hint, tall_boxes_hint};
use super::mentions;
use super::names::answer_rank;
use super::settings::Settings;
use super::symbols::{self, Known};
use super::variant;
use crate::format::escape::quoted;
use crate::format::record::Published;
use crate::format::{Alphabet, LayoutChoice, ReadError, ReadErrorKind, Record};
use crate::{BoardError, Layout};

/// Turns drafts into records, and holds them until they are taken. It is also all that one format can learn of
/// what another has read.
#[derive(Default)]
pub(super) struct Assembler {
    pub settings: Settings,
    ready: VecDeque<Result<Record, ReadError>>,
    /// What takes the place of `ready` in a file of answers.
    answers: VecDeque<(u64, Written)>,
    /// The name under which the answers were last found.
    answer_column: Option<Arc<str>>,
    layouts: Layouts,
    neighbours: Neighbours,
    /// Whether anything has been made, good or bad.
    started: bool,
    /// The side and alphabet of the last good board.
    previous: Option<(usize, Alphabet)>,
    last_line: Option<usize>,
    /// The words above the next puzzle.
    title: Option<String>,
    /// The first words that were passed over, for the message if there turns out to be nothing else.
    first_words: Option<(u64, String)>,
    /// The faults of the links before the first puzzle that hold none. They may only say where that came from.
    opening_links: Vec<ReadError>,
}

impl Assembler {
    pub(super) fn push(&mut self, mut draft: Draft) {
        if matches!(draft.cells, Cells::Variant(..)) {
            self.fail_opening_links();
        }
        self.opening_links.clear();
        self.started = true;
        self.last_line = (draft.form == Form::Line).then(|| draft.cells.len());
        // A grid is handed on only when its block has ended, which may be at the next one's title.
        if draft.form != Form::Grid {
            self.title = None;
        }
        if self.settings.wants_only_answers() {
            return self.push_answer(draft.line, Written::Cells(draft.cells));
        }
        let decoded = variant::decode(&mut draft);
        let label = draft.label.take().filter(|label| !label.is_empty());
        let result = match decoded.and_then(|()| self.assemble(&mut draft)) {
            Ok(record) => Ok(Record { label, ..record }),
            Err(error) => Err(error.on_line(draft.line).labelled(label)),
        };
        self.ready.push_back(result);
    }

    /// Puts an error in the place of a puzzle.
    pub(super) fn fail(&mut self, error: ReadError) {
        self.started = true;
        if self.settings.wants_only_answers() {
            return self.push_answer(error.line().unwrap_or(1), Written::Faulty(error.message().to_owned()));
        }
        self.ready.push_back(Err(error));
    }

    /// Takes note of a link that holds no puzzle, before any puzzle. It is a fault unless an ordinary one follows.
    pub(super) fn hold_link(&mut self, fault: ReadError) {
        /// So many are a list of puzzles, and no heading.
        const MOST_HELD: usize = 100;
        self.opening_links.push(fault);
        if self.opening_links.len() > MOST_HELD || self.settings.interactive {
            self.fail_opening_links();
            self.last_line = Some(0);
        }
    }

    fn fail_opening_links(&mut self) {
        std::mem::take(&mut self.opening_links).into_iter().for_each(|fault| self.fail(fault));
    }

    pub(super) fn push_answer(&mut self, line: u64, answer: Written) {
        self.started = true;
        self.answers.push_back((line, answer));
    }

    /// Adds an error if the input, which has ended on `line`, had no puzzle at all.
    pub(super) fn finish(&mut self, line: u64) {
        self.fail_opening_links();
        let reason = match &self.first_words {
            _ if self.started => return,
            Some((line, words)) => format!("line {line} has {words}, where a line of 81 cells or a grid was expected"),
            None if line == 1 => "the input is empty".to_owned(),
            None => "the input has only empty lines, comments or markup".to_owned(),
        };
        self.fail(ReadError::new(ReadErrorKind::Empty, format!("no puzzle found: {reason}")));
    }

    #[inline]
    pub(super) fn has_ready(&self) -> bool {
        !self.ready.is_empty()
    }

    #[inline]
    pub(super) fn take(&mut self) -> Option<Result<Record, ReadError>> {
        self.ready.pop_front()
    }

    #[cfg(feature = "cli")]
    pub(super) fn take_answer(&mut self) -> Option<(u64, Written)> {
        self.answers.pop_front()
    }

    /// The place among `names` of the answers, if they are wanted. Once a name has been seen, no less likely one
    /// will do, so that a record without its `prediction` is not graded by its `solution`.
    pub(super) fn choose_answers<'a>(&mut self, names: impl Iterator<Item = &'a str> + Clone) -> Option<usize> {
        let index = self.settings.answers.as_ref()?.find(names.clone())?;
        let name = names.into_iter().nth(index)?;
        if self.answer_column.as_ref().is_some_and(|known| answer_rank(known) < answer_rank(name)) {
            return None;
        }
        if self.answer_column.as_deref() != Some(name) {
            self.answer_column = Some(name.into());
        }
        Some(index)
    }

    pub(super) fn answer_column(&self) -> Option<&str> {
        self.answer_column.as_deref()
    }

    pub(super) fn has_started(&self) -> bool {
        self.started
    }

    /// The cells of the last puzzle, if it stood on one line and its list goes on.
    pub(super) fn last_line(&self) -> Option<usize> {
        self.last_line
    }

    /// Ends a list of one-line puzzles, after which words are no fault.
    pub(super) fn end_list(&mut self) {
        self.last_line = None;
    }

    /// Takes note of words that are no puzzle, but may be the title of the next.
    pub(super) fn pass_over(&mut self, words: &str, line: u64) {
        self.first_words.get_or_insert_with(|| (line, quoted(words)));
        self.set_title(words);
    }

    pub(super) fn set_title(&mut self, title: &str) {
        self.title = Some(title.to_owned());
    }

    pub(super) fn take_title(&mut self) -> Option<String> {
        self.title.take()
    }

    /// For the fast path: the layout of a 9x9 in the digits 1 to 9, and whether it must have blanks or none, if
    /// reading one now would only extend the run of those before it.
    #[inline]
    pub(super) fn plain_run(&self) -> Option<(&Layout, bool)> {
        const CLASSIC: &Layout = &Layout::classic();
        let is_plain = matches!(&self.previous, Some((9, alphabet)) if *alphabet == Alphabet::STANDARD);
        if !is_plain || self.last_line != Some(81) || self.title.is_some() || self.settings.answers.is_some() {
            return None;
        }
        match &self.settings.layout {
            LayoutChoice::Inferred => Some((CLASSIC, self.neighbours.have_blanks()?)),
            LayoutChoice::Fixed(layout) => Some((layout, self.neighbours.have_blanks()?)),
            LayoutChoice::Jigsaw { .. } => None,
        }
    }

    /// Takes note of the last board of such a run.
    #[inline]
    pub(super) fn extend_plain_run(&mut self, values: &[u8; 81]) {
        self.neighbours.extend_run(values);
    }

    fn assemble(&mut self, draft: &mut Draft) -> Result<Record, ReadError> {
        if let Cells::Symbols { text, column } = &draft.cells
            && is_rounded_number(text)
        {
            return Err(destroyed(text).in_column(*column));
        }
        let (layout, inferred) = self.layouts.of(draft, &self.settings.layout)?;
        let side = layout.side();
        let previous = self.previous.as_ref().filter(|previous| previous.0 == side).map(|previous| &previous.1);
        let known = Known { stated: self.settings.alphabet.as_ref(), previous };
        let decoded = symbols::decode(&draft.cells, side, known, draft.line)?;
        let beside_solution = self.neighbours.add(&decoded.content);
        let board = build(&layout, &decoded.content).map_err(|error| {
            let labels = draft.second.as_deref().filter(|_| inferred || layout.is_classic());
            let hint = (labels.and_then(|labels| jigsaw_hint(labels, &decoded.content)))
                .or_else(|| tall_boxes_hint(&layout, &decoded.content).filter(|_| inferred));
            explain(error, &decoded.alphabet, side, hint)
        })?;
        let mut record = Record::new(board, draft.line, decoded.alphabet);
        record.warning = (self.remains_warning(draft, side, inferred).or(decoded.warning).or(draft.warning.take()))
            .or(beside_solution.map(str::to_owned));
        self.add_rule_doubts(&mut record, draft);
        self.add_solution(&mut record, draft);
        draft.original.take().into_iter().for_each(|original| record.set_original(original));
        self.previous = Some((side, record.alphabet.clone()));
        Ok(record)
    }

    fn add_rule_doubts(&mut self, record: &mut Record, draft: &Draft) {
        let layout = record.board.layout();
        let mentioned = draft.rules_texts.iter().find_map(|text| mentions::doubt(text, layout));
        for doubt in mentioned.into_iter().chain(self.layouts.lost_rules(draft, layout)) {
            record.warning = Some(record.warning.iter().fold(doubt, |doubt, first| format!("{first}; {doubt}")));
        }
        if draft.own_layout.is_some() {
            record.mark_own_layout();
        }
    }

    /// A warning if the board may be what is left of another.
    fn remains_warning(&self, draft: &Draft, side: usize, inferred: bool) -> Option<String> {
        let is_one_line = || draft.cells.word(side * side - 1, draft.line).line() == draft.line;
        if inferred && side < 9 && matches!(self.previous, Some((9, _))) && is_one_line() {
            Some(format!("this was read as a {side}x{side} board; if it is a 9x9 cut short, --layout 3x3 refuses it"))
        } else if matches!(&draft.cells, Cells::Symbols { text, .. } if is_zero_padded(text.as_bytes())) {
            Some("only zeros follow the first digits, as when a spreadsheet has rounded a puzzle".to_owned())
        } else {
            None
        }
    }

    fn add_solution(&self, record: &mut Record, draft: &mut Draft) {
        let (side, alphabet) = (record.board.layout().side(), record.alphabet.clone());
        let published = |cells: &Cells| match answers::values(cells, side, &alphabet) {
            Ok(values) => Published::Values(values[..].into()),
            Err(reason) => Published::Unreadable(reason),
        };
        let second = draft.second.take().filter(|_| !self.settings.wants_regions());
        let second = second.map(|text| Cells::Symbols { text, column: None });
        record.published = draft.solution.as_ref().map(published);
        if let Some(wanted) = &self.settings.answers {
            let unnamed = second.filter(|_| wanted.takes_unnamed()).map(Written::Cells);
            let named = draft.answer.take().or(self.answer_column.as_ref().map(|_| Written::Missing));
            if let Some(written) = named.or(unnamed) {
                record.set_answer(written.decode(side, &alphabet), self.answer_column.clone());
            }
        } else if let Some(second) = second.filter(|_| draft.solution.is_none()) {
            record.offer_solution(published(&second));
        }
    }
}

/// Words a fault in the input's own alphabet.
#[cold]
pub(super) fn explain(error: BoardError, alphabet: &Alphabet, side: usize, hint: Option<String>) -> ReadError {
    let clash = match error {
        BoardError::Clash(clash) => clash,
        BoardError::Breach(_) => return ReadError::new(ReadErrorKind::Invalid, error.to_string()),
        _ => return ReadError::malformed(error.to_string()),
    };
    let message = clash.describe(alphabet.spell(clash.digit(), side));
    ReadError::invalid(clash, hint.into_iter().fold(message, |message, hint| format!("{message}; {hint}")))
}
