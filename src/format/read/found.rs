//! The contract of a format: it looks at the input, and yields what it finds.

use std::collections::VecDeque;

use super::entry::{Entry, Form, Frame, Written};
use super::input::Input;
use super::notation::Notation;
use super::plain::Places;
use super::settings::Settings;
use super::text;
use crate::format::error::{ReadError, ReadErrorKind};
use crate::text::quoted;

/// Finds the puzzles of one format. A fault in one puzzle goes to [`Found::fail`], and an `Err` ends the input.
pub(super) trait Format: Send {
    /// If what comes next is in this format, its name and why, for the log. This looks ahead but takes nothing,
    /// and may keep what it finds for `read`.
    fn claims(&mut self, input: &mut Input<'_>, found: &Found) -> Result<Option<&'static str>, ReadError>;

    /// Takes one line or record, after `claims` or `continues` has said yes.
    fn read(&mut self, input: &mut Input<'_>, found: &mut Found) -> Result<(), ReadError>;

    /// Whether what comes next belongs to what was just read, so that no other format is to be asked. The input
    /// may have ended.
    fn continues(&mut self, _input: &mut Input<'_>, _found: &Found) -> Result<bool, ReadError> {
        Ok(false)
    }

    /// Yields whatever is in hand, because the input has ended or another format takes over.
    fn pause(&mut self, _found: &mut Found) {}

    /// For the fast path: where the fields are in the line that `bytes` starts with, if `read` would find a plain
    /// 9x9 there and nothing that bears on it.
    fn skim(&self, _bytes: &[u8]) -> Option<Places> {
        None
    }

    /// What the lines that are skimmed are part of.
    fn frame(&self) -> Frame {
        Frame::default()
    }
}

/// The entries that the formats have yielded, and what the text so far says of the text to come.
#[derive(Default)]
pub(super) struct Found {
    pub settings: Settings,
    entries: VecDeque<Result<Entry, ReadError>>,
    /// Whether anything has been found, good or bad.
    pub has_started: bool,
    /// The cells of the last puzzle, if it stood on one line and its list goes on.
    pub last_line: Option<usize>,
    /// The words above the next puzzle.
    pub title: Option<String>,
    /// The first words that were passed over, for the message if there turns out to be nothing else.
    first_words: Option<(u64, String)>,
    /// The faults of any short links before the first puzzle. They may only say where that came from.
    opening_links: Vec<ReadError>,
}

impl Found {
    pub(super) fn push(&mut self, mut entry: Entry) {
        let length = match &entry.puzzle {
            Written::Cells(cells) => cells.len(),
            Written::Text(text, _) => text.chars().count(),
            Written::Nothing(_) => 0,
        };
        let has_notation = || matches!(&entry.puzzle, Written::Text(text, _) if Notation::of(text).is_some());
        if !self.opening_links.is_empty() && has_notation() {
            self.fail_opening_links();
        }
        self.opening_links.clear();
        self.has_started = true;
        self.last_line = (entry.form == Form::Line).then_some(length);
        // A grid is yielded only when its block has ended, which may be at the next one's title.
        if !matches!(entry.form, Form::Grid | Form::SavedGrid) {
            // A title above the first of many lines is the file's, and not that puzzle's.
            let is_own = |title: &String| entry.form == Form::Cages || text::is_numbered(title);
            let above = self.title.take().filter(|title| entry.form != Form::Element && is_own(title));
            entry.title = entry.title.or(above);
        }
        self.entries.push_back(Ok(entry));
    }

    /// Puts an error in the place of a puzzle.
    pub(super) fn fail(&mut self, error: ReadError) {
        self.has_started = true;
        self.entries.push_back(Err(error));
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
        for fault in std::mem::take(&mut self.opening_links) {
            self.fail(fault);
        }
    }

    /// Takes note of words that are no puzzle, but may be the title of the next.
    pub(super) fn pass_over(&mut self, words: &str, line: u64) {
        self.first_words.get_or_insert_with(|| (line, quoted(words)));
        self.title = Some(words.to_owned());
    }

    /// Adds an error if the input, which has ended on `line`, had no puzzle at all.
    pub(super) fn finish(&mut self, line: u64) {
        self.fail_opening_links();
        let reason = match &self.first_words {
            _ if self.has_started => return,
            Some((line, words)) => format!("line {line} has {words}, where a line of 81 cells or a grid was expected"),
            None if line == 1 => "the input is empty".to_owned(),
            None => "the input has only empty lines, comments or markup".to_owned(),
        };
        self.fail(ReadError::new(ReadErrorKind::Empty, format!("no puzzle found: {reason}")));
    }

    pub(super) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub(super) fn last_mut(&mut self) -> Option<&mut Entry> {
        self.entries.back_mut()?.as_mut().ok()
    }

    pub(super) fn take(&mut self) -> Option<Result<Entry, ReadError>> {
        self.entries.pop_front()
    }
}
