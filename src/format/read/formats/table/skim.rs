//! The fast path through a table's rows.

use std::ops::Range;

use super::heading::Heading;
use super::row::Row;
use crate::format::options::LayoutChoice;
use crate::format::read::cells::FEWEST_CELLS;
use crate::format::read::fields::switch;
use crate::format::read::names::Role;
use crate::format::read::notation::{Notation, is_addition, is_layout};
use crate::format::read::plain::{CELLS, LONGEST_LINE, Places, is_full_at};
use crate::format::read::settings::{Keep, Settings};

/// What each field of a row has to be, for the row to be plain.
pub(super) struct Pattern {
    delimiter: u8,
    fields: Vec<Field>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Field {
    Puzzle,
    Solution,
    Label,
    Layout,
    /// A full grid under another name.
    Grid,
    Note,
}

impl Pattern {
    /// The pattern of rows with their puzzle in `puzzle_column`, unless each row needs a closer look.
    pub(super) fn of(heading: &Heading, row: &Row, puzzle_column: usize, settings: &Settings) -> Option<Self> {
        let has_boxes = !matches!(&settings.layout, LayoutChoice::Fixed(layout) if layout.box_shape() != Some((3, 3)));
        let field = |index: usize| match heading.role(index) {
            role if index == puzzle_column => (role != Role::Attempt).then_some(Field::Puzzle),
            _ if row.label_column(heading, puzzle_column) == Some(index) => Some(Field::Label),
            Role::Solution if heading.find(Role::Solution) == Some(index) => Some(Field::Solution),
            Role::Layout => has_boxes.then_some(Field::Layout),
            Role::Other if row.has_board_in(index) && heading.find(Role::Solution).is_none() => Some(Field::Grid),
            Role::Label | Role::Fact | Role::Attempt | Role::Other => Some(Field::Note),
            _ => None,
        };
        let fields: Vec<Field> = (0..heading.columns.len()).map(field).collect::<Option<_>>()?;
        let is_simple =
            fields.contains(&Field::Puzzle) && fields.iter().filter(|&&field| field == Field::Grid).count() < 2;
        let has_columns = fields.contains(&Field::Note) || fields.contains(&Field::Grid);
        (is_simple && !(has_columns && settings.keep == Keep::Columns))
            .then_some(Self { delimiter: heading.splitter.delimiter(), fields })
    }

    #[inline]
    pub(super) fn skim(&self, bytes: &[u8]) -> Option<Places> {
        let bytes = &bytes[..bytes.len().min(LONGEST_LINE)];
        if matches!(bytes.first()?, b'#' | b'/' | b'`') {
            return None;
        }
        let (mut places, mut solution, mut grid, mut label, mut at) = (None, None, None, 0..0, 0);
        for (index, &field) in self.fields.iter().enumerate() {
            if index > 0 {
                at = after(bytes, at, self.delimiter)?;
            }
            let is_quoted = cfg!(feature = "formats") && *bytes.get(at)? == b'"';
            at += usize::from(is_quoted);
            if field == Field::Puzzle {
                (places, at) = (Some(Places::puzzle_at(bytes, at)?), at + CELLS);
            } else if field == Field::Solution && is_full_at(bytes, at) {
                (solution, at) = (Some(at), at + CELLS);
            } else if field == Field::Grid && is_full_at(bytes, at) {
                (grid, at) = (Some(at), at + CELLS);
            } else {
                let text = self.text_at(bytes, at, is_quoted).filter(|text| field.allows(&bytes[text.clone()]))?;
                at = text.end;
                if field == Field::Label {
                    label = text;
                }
            }
            if is_quoted {
                at = after(bytes, at, b'"')?;
            }
        }
        // qqwing ends each row with a delimiter.
        at += usize::from(*bytes.get(at)? == self.delimiter);
        places?.with_second(grid).with_solution(solution).with_label(label).ending_at(bytes, at)
    }

    /// The field that starts here, if it is printable ASCII with nothing to trim.
    fn text_at(&self, bytes: &[u8], start: usize, is_quoted: bool) -> Option<Range<usize>> {
        let stop = if is_quoted { b'"' } else { self.delimiter };
        let length =
            bytes[start..].iter().position(|&byte| byte == stop || byte == b'"' || !matches!(byte, b' '..=b'~'))?;
        let is_bare = !matches!(bytes[start..start + length], [b' ' | b'\'', ..] | [.., b' ']);
        is_bare.then_some(start..start + length)
    }
}

impl Field {
    fn allows(self, text: &[u8]) -> bool {
        match self {
            Self::Puzzle | Self::Grid => false,
            Self::Solution => text.is_empty(),
            Self::Layout => text == b"3x3",
            Self::Label | Self::Note => is_inert(text),
        }
    }
}

/// Whether a field surely has no bearing on the puzzle beside it.
#[inline]
fn is_inert(bytes: &[u8]) -> bool {
    /// The shortest board that a slip could have made of a 9x9.
    const LONGEST: usize = 72;
    let is_short_number = bytes.len() < FEWEST_CELLS && bytes.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'.'));
    let may_be_cells = || {
        bytes.len() >= FEWEST_CELLS && bytes.iter().filter(|byte| byte.is_ascii_alphabetic()).count() * 5 <= bytes.len()
    };
    is_short_number
        || std::str::from_utf8(bytes).is_ok_and(|text| {
            text.len() < LONGEST
                && !text.starts_with(['[', '{'])
                && switch(text) != Some(true)
                && !may_be_cells()
                && !(is_layout(text) || is_addition(text))
                && Notation::of(text).is_none()
        })
}

/// The place after `at`, if `expected` is there.
#[inline]
fn after(bytes: &[u8], at: usize, expected: u8) -> Option<usize> {
    (*bytes.get(at)? == expected).then_some(at + 1)
}
