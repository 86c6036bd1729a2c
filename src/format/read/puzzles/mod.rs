//! From entries to records, the same way for every format.
//!
//! A `draft` is an entry with each of its fields obeyed or noted as unread. Its `neighbours` may add a solution or
//! regions. Then it gets its layout and its `record`, unless something unread could change its answer.

mod draft;
mod grids;
mod layouts;
mod neighbours;
mod record;

use std::collections::VecDeque;

use super::entry::{Entry, Field, Form};
use super::settings::{Keep, Settings};
use crate::Layout;
use crate::format::error::ReadError;
use crate::format::options::LayoutChoice;
use crate::format::record::Record;
use crate::model::Alphabet;
use draft::{Draft, Place};
use neighbours::Neighbours;
use record::Maker;

const NOT_UTF8: &str = "some characters here are not UTF-8, and cannot be kept: save the file as UTF-8";

#[derive(Default)]
pub(super) struct Assembler {
    pub neighbours: Neighbours,
    pub ready: VecDeque<Result<Record, ReadError>>,
    maker: Maker,
}

impl Assembler {
    pub(super) fn push(&mut self, entry: Entry, settings: &Settings) {
        match Draft::of(entry, settings).map(|draft| self.neighbours.add(draft)) {
            Ok(Some(before)) => self.deliver(before, settings),
            Ok(None) => {}
            Err(error) => self.fail(error, settings),
        }
    }

    /// Puts an error in the place of a puzzle.
    pub(super) fn fail(&mut self, error: ReadError, settings: &Settings) {
        self.release(settings);
        self.ready.push_back(Err(error));
    }

    /// Delivers the last puzzle, to which nothing that follows belongs.
    pub(super) fn release(&mut self, settings: &Settings) {
        if let Some(draft) = self.neighbours.held.take() {
            self.deliver(draft, settings);
        }
    }

    /// The same at the end of the input.
    pub(super) fn finish(&mut self, settings: &Settings, has_line_end: bool) {
        if let Some(draft) = &mut self.neighbours.held {
            draft.place = if has_line_end { Place::Last } else { Place::LastWithoutLineEnd };
        }
        self.release(settings);
    }

    /// Delivers the last puzzle now if its sender may be waiting for the answer, and says whether it did.
    pub(super) fn stop_waiting(&mut self, settings: &Settings) -> bool {
        let is_eager = self.neighbours.is_eager;
        let may_be_cut = |draft: &Draft| draft.form == Form::Line && self.maker.follows_larger(draft);
        let is_due = |draft: &&mut Draft| {
            !draft.is_delivered && !draft.is_map() && (settings.interactive || is_eager && !may_be_cut(draft))
        };
        let Some(held) = self.neighbours.held.as_mut().filter(is_due) else { return false };
        let draft = held.clone();
        held.is_delivered = true;
        self.deliver(draft, settings);
        true
    }

    fn deliver(&mut self, mut draft: Draft, settings: &Settings) {
        if draft.is_delivered && !draft.has_late_part {
            return;
        }
        let (line, label, is_late) = (draft.line, draft.label.take(), draft.is_delivered);
        let made = self.neighbours.check(&draft).and_then(|()| {
            let mut record = self.maker.make(&mut draft, settings)?;
            record.label.clone_from(&label);
            let has_lost_text = |text: &str| text.contains(char::REPLACEMENT_CHARACTER);
            let is_lost =
                |field: &Field| !field.is_inner && (has_lost_text(&field.name) || has_lost_text(&field.value));
            let loses_text = match settings.keep {
                Keep::Nothing => false,
                Keep::Columns => draft.original.fields.iter().any(is_lost),
                Keep::Text | Keep::Fields => draft.answer.is_none() && has_lost_text(&draft.original.text),
            };
            if loses_text {
                return Err(ReadError::malformed(NOT_UTF8));
            } else if label.as_deref().is_some_and(has_lost_text) {
                record.extras().warning = Some(NOT_UTF8);
            }
            if is_late { record.solution().map(|_| None) } else { Ok(Some(record)) }
        });
        let mut made = made.map_err(|error| error.on_line(line).labelled(label).beside(&draft.original.fields));
        if let (Ok(Some(record)), true) = (&mut made, settings.keep != Keep::Nothing) {
            (record.extras().original, record.extras().answer) = (Some(draft.original), draft.answer);
        }
        self.ready.extend(made.transpose());
    }

    /// For the fast path: the layout of a 9x9 in the digits 1 to 9, and whether it must have blanks or none, if
    /// reading one now would only extend the run of those before it.
    #[inline]
    pub(super) fn plain_run<'a>(&self, settings: &'a Settings) -> Option<(&'a Layout, bool)> {
        const CLASSIC: &Layout = &Layout::classic();
        let is_plain = matches!(&self.maker.previous, Some((9, alphabet)) if *alphabet == Alphabet::STANDARD);
        let is_simple = settings.keep != Keep::Fields && settings.remark.is_none();
        let has_blanks = self.neighbours.run_has_blanks().filter(|_| is_plain && is_simple)?;
        match &settings.layout {
            LayoutChoice::Inferred => Some((CLASSIC, has_blanks)),
            LayoutChoice::Fixed(layout) => Some((layout, has_blanks)),
            LayoutChoice::Jigsaw { .. } => None,
        }
    }
}
