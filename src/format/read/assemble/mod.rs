//! The last stage: from the draft of one puzzle, whatever format it came in, to a record.

mod record;

use std::collections::VecDeque;
use std::sync::Arc;

use super::answers::Written;
use super::cells::Cells;
use super::doubts::Neighbours;
use super::draft::{Draft, Form};
use super::layouts::Layouts;
use super::names::answer_rank;
use super::settings::Settings;
use super::variant;
use crate::Layout;
use crate::format::escape::quoted;
use crate::format::{Alphabet, LayoutChoice, ReadError, ReadErrorKind, Record};
pub(super) use record::explain;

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
    /// The faults of any short links before the first puzzle. They may only say where that came from.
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
        if draft.form == Form::Grid {
            draft.loose_layout = label.as_deref().and_then(variant::loose_layout).map(str::to_owned);
        }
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
}
