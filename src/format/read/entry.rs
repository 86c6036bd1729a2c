//! What a format finds: one puzzle's cells and all that stands beside them, still as text.

use std::sync::Arc;

use super::cells::Cells;
use super::names::Role;

/// How a puzzle was set out, which bears on what its neighbours may be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// One of a list of lines or rows, where a line without a puzzle is a fault.
    Line,
    Grid,
    /// A grid of a saved game, which is a player's progress if it keeps the givens of the one before.
    SavedGrid,
    /// Lines of cages, whose givens may be a grid next to them.
    Cages,
    /// Inside brackets or tags.
    Element,
}

pub(super) enum Written {
    Cells(Cells),
    /// A field that is to hold a puzzle, in whatever notation, and the column at which it starts.
    Text(String, Option<usize>),
    /// Why there is no puzzle where one should be.
    Nothing(&'static str),
}

pub(super) struct Entry {
    pub form: Form,
    pub line: u64,
    pub puzzle: Written,
    /// The words above or beside it.
    pub title: Option<String>,
    pub original: Original,
    /// The field that is to be graded, once that job has chosen one.
    pub answer: Option<Field>,
}

impl Entry {
    pub(super) fn new(form: Form, puzzle: Written, line: u64, text: String) -> Self {
        let original = Original { text, frame: Frame::default(), name: None, fields: Vec::new() };
        Self { form, line, puzzle, title: None, original, answer: None }
    }
}

/// A record as its file had it. Such texts read back when they are written one after another, each in its frame.
#[derive(Clone, Debug)]
pub(crate) struct Original {
    /// The line, row, grid or element, with its line end. A grid also ends in an empty line.
    pub text: String,
    pub frame: Frame,
    /// The name of the puzzle's own column or member.
    pub name: Option<Arc<str>>,
    /// Everything beside the puzzle, in the file's order.
    pub fields: Vec<Field>,
}

/// What has to stand before the first record and after the last, with its line end.
#[derive(Clone, Debug, Default)]
pub(crate) struct Frame {
    pub heading: Option<Arc<str>>,
    pub closing: &'static str,
}

impl Frame {
    pub(crate) fn is_table(&self) -> bool {
        self.heading.is_some() && self.closing.is_empty()
    }
}

/// A column of a row, a member of an object, an attribute, or a nameless part of a line.
///
/// It is cheap to clone, as one may stand for every puzzle of a list.
#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub name: Arc<str>,
    pub role: Role,
    pub value: Arc<str>,
    /// Whether `value` is the JSON for something other than a string.
    pub is_json: bool,
    /// Whether it is from an object, and not from a table or a line.
    pub is_member: bool,
    /// Whether it is a part of another field or of the record, and no column of its own.
    pub is_inner: bool,
}

impl Field {
    pub(super) fn new(name: impl Into<Arc<str>>, role: Role, value: &str) -> Self {
        Self { name: name.into(), role, value: value.into(), is_json: false, is_member: false, is_inner: false }
    }

    /// Whether it is too long to be about one puzzle, and so to be looked at for each.
    pub(super) fn is_bulk(&self) -> bool {
        self.value.len() > 1 << 16 && matches!(self.role, Role::Other | Role::Fact | Role::Attempt)
    }

    pub(super) fn nameless(role: Role, value: &str) -> Self {
        Self { is_inner: true, ..Self::new("", role, value) }
    }
}
