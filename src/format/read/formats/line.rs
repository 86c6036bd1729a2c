//! A puzzle on one line, among other fields that no heading names.

use std::ops::Range;

use crate::format::error::ReadError;
use crate::format::read::cells::FEWEST_CELLS;
use crate::format::read::doubts::is_rounded_number;
use crate::format::read::entry::{Entry, Field, Form, Written};
use crate::format::read::fields::{self, has_blanks, is_board, is_separator};
use crate::format::read::found::{Format, Found};
use crate::format::read::input::Input;
use crate::format::read::names::Role;
use crate::format::read::notation;
use crate::format::read::plain::{CELLS, LONGEST_LINE, Places, is_full_at};
use crate::format::read::settings::{Keep, Settings};
use crate::format::read::text::{self, Line, column_in, is_label_padding, offset_in, trim_label};

/// A run of symbols this long cannot be a row of a grid, because no alphabet has so many.
const LONGER_THAN_ANY_ROW: usize = 37;

#[derive(Default)]
pub(super) struct Lines {
    /// The puzzle of the line that was claimed. An empty line has none.
    claimed: Option<Entry>,
}

impl Format for Lines {
    fn claims(&mut self, input: &mut Input<'_>, found: &Found) -> Result<Option<&'static str>, ReadError> {
        self.claimed = find(&input.peek_line()?, &found.settings);
        Ok(self.claimed.as_ref().map(|_| "a puzzle on one line: it has a field as long as a board"))
    }

    fn continues(&mut self, input: &mut Input<'_>, _: &Found) -> Result<bool, ReadError> {
        Ok(matches!(input.head()?, b"\n" | b"\r"))
    }

    fn read(&mut self, input: &mut Input<'_>, found: &mut Found) -> Result<(), ReadError> {
        input.take_line()?;
        if let Some(entry) = self.claimed.take() {
            found.push(entry);
        }
        Ok(())
    }

    fn skim(&self, bytes: &[u8]) -> Option<Places> {
        if matches!(bytes.get(CELLS)?, b'\n' | b'\r') {
            return Places::puzzle_at(bytes, 0)?.ending_at(bytes, CELLS);
        }
        skim_among_fields(&bytes[..bytes.len().min(LONGEST_LINE)])
    }
}

/// Finds the puzzle in a line, unless the line may as well be a row of a grid.
pub(super) fn find(line: &Line<'_>, settings: &Settings) -> Option<Entry> {
    let text = line.cleaned();
    let is_comment = text::comment(text).is_some_and(|rest| !starts_with_id(text, rest, settings));
    if is_comment || text::is_drawing(text) || notation::layout_line(text).is_some() {
        return None;
    }
    let notation = notation::in_line(text);
    let around = |field: &str| [&text[..offset_in(text, field)], &text[offset_in(text, field) + field.len()..]];
    // A link that holds no puzzle may be a title, unless it looks like cells.
    let parts = notation.filter(|found| found.0.is_readable()).map_or([text, ""], |(_, field)| around(field));
    let fields = Vec::from_iter(parts.into_iter().flat_map(fields::split));
    let cells = match fields[..] {
        [field] if notation.is_none() => Some(field).filter(|field| is_whole_line(field, settings)),
        _ => puzzle_among(&fields, settings),
    };
    let is_puzzle =
        |cells: &str| has_blanks(cells) && (cells.len().isqrt().pow(2) == cells.len() || cells.len() > CELLS);
    let puzzle = match (notation, cells) {
        (Some((_, field)), Some(cells))
            if is_puzzle(cells) && !field.as_bytes().as_ptr_range().contains(&cells.as_ptr()) =>
        {
            cells
        }
        (Some((kind, field)), _)
            if kind.is_readable() || cells.is_some() || text.trim() == field && !field.contains('/') =>
        {
            field
        }
        (_, cells) => cells?,
    };

    let is_apart = |field: &&str| !puzzle.as_bytes().as_ptr_range().contains(&field.as_ptr());
    let is_second = |field: &&str| {
        let is_square = field.len().isqrt().pow(2) == field.len();
        is_square && is_board(field, settings) || settings.wants_regions() && field.len() == puzzle.len()
    };
    let seconds = Vec::from_iter(fields.iter().copied().filter(is_apart).filter(is_second));
    let notes = around(puzzle).into_iter().filter_map(|note| Some(notation::in_line(note)?.1));
    let layouts =
        around(puzzle).into_iter().filter(|note| notation::in_line(note).is_none()).filter_map(notation::loose_layout);
    let beside = seconds.iter().copied().chain(notes).chain(layouts).map(|field| Field::nameless(Role::Other, field));

    let mut entry = Entry::new(
        Form::Line,
        Written::Text(puzzle.to_owned(), Some(column_in(text, puzzle))),
        line.number,
        line.whole(),
    );
    entry.original.fields.extend(beside);
    // A short id of digits may be as long as a small board.
    let boards = seconds.iter().copied().filter(|field| field.len() >= CELLS.min(puzzle.len()));
    let mut words = stretches(line, [puzzle].into_iter().chain(boards)).into_iter();
    entry.title = words.next().map(str::to_owned);
    if settings.keep == Keep::Fields && words.len() > 0 {
        entry.original.fields.push(Field::new("note", Role::Fact, &Vec::from_iter(words).join(" ")));
    }
    Some(entry)
}

/// Whether a line that starts like a comment, and goes on with `rest`, starts with an id: `#12 …` or `#easy,…`.
fn starts_with_id(text: &str, rest: &str, settings: &Settings) -> bool {
    let Some((id, after)) = rest.split_once([',', ';', '\t', ' ']) else { return false };
    let is_number = id.trim_end_matches([':', '"']).bytes().all(|byte| byte.is_ascii_digit());
    !id.is_empty()
        && text.trim_start().trim_start_matches('"').starts_with('#')
        && (is_number || !rest[id.len()..].starts_with(' '))
        && !fields::has_board(id, settings)
        && fields::split(after).next().is_some_and(|field| is_board(field, settings))
}

fn is_whole_line(field: &str, settings: &Settings) -> bool {
    let is_no_row = match settings.side() {
        Some(side) => side == 1 || field.len() != side,
        None => field.len() >= LONGER_THAN_ANY_ROW,
    };
    let is_spoilt = || field.chars().count() == CELLS;
    is_no_row && is_board(field, settings) || is_spoilt() || is_rounded_number(field)
}

fn puzzle_among<'a>(fields: &[&'a str], settings: &Settings) -> Option<&'a str> {
    let are_rows = fields.len() >= FEWEST_CELLS && fields.iter().all(|field| field.len() == fields.len());
    let boards: Vec<&str> = fields.iter().copied().filter(|field| is_board(field, settings)).collect();
    // A solution or an id may come first, but the one has no blanks and the other is shorter.
    let with_blanks = boards.iter().rev().filter(|field| has_blanks(field)).max_by_key(|field| field.len());
    let puzzle = *match with_blanks {
        Some(field) if settings.wants_regions() => boards.iter().find(|first| first.len() == field.len()),
        Some(field) => Some(field),
        None => fields.iter().find(|field| is_rounded_number(field)).or(boards.first()),
    }?;
    let is_labels_after_cells =
        settings.wants_regions() && fields.len() > CELLS && boards.len() == 1 && fields.last() == Some(&puzzle);
    (!are_rows && !is_labels_after_cells).then_some(puzzle)
}

/// The stretches of the line that lie outside `boards`, which are slices of its cleaned text.
fn stretches<'a>(line: &'a Line<'_>, boards: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let text = line.cleaned();
    let mut spans = Vec::from_iter(boards.map(|field| (offset_in(text, field), field.len())).chain([(text.len(), 0)]));
    spans.sort_unstable();
    let mut from = 0;
    let stretches = spans.into_iter().map(|(start, length)| &text[std::mem::replace(&mut from, start + length)..start]);
    stretches.map(trim_label).filter(|label| !label.is_empty()).map(|label| line.as_written(label)).collect()
}

/// Skims a puzzle with blanks, perhaps a full grid after it, and any shorter fields, which [`find`] would pass over.
fn skim_among_fields(bytes: &[u8]) -> Option<Places> {
    // Anything else at the start may be a comment, or another format.
    if !matches!(bytes.strip_prefix(b"\"").unwrap_or(bytes).first()?, b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' | b'.') {
        return None;
    }
    let ends_field = |at: usize| bytes.get(at).is_some_and(|&byte| CLASSES[usize::from(byte)] != Class::Symbol);
    let (mut puzzle, mut second, mut at) = (None::<(usize, Places)>, None, 0);
    loop {
        match CLASSES[usize::from(*bytes.get(at)?)] {
            Class::Separator => at += 1,
            Class::Other => break,
            Class::Symbol => {
                let may_be_board = ends_field(at + CELLS);
                if may_be_board
                    && puzzle.is_none()
                    && let Some(places) = Places::puzzle_at(bytes, at)
                {
                    (puzzle, at) = (Some((at, places)), at + CELLS);
                } else if may_be_board && puzzle.is_some() && second.is_none() && is_full_at(bytes, at) {
                    (second, at) = (Some(at), at + CELLS);
                } else {
                    let is_end = |&byte: &u8| CLASSES[usize::from(byte)] != Class::Symbol;
                    let length = bytes[at..].iter().take(CELLS).position(is_end)?;
                    if may_bear_on_puzzle(&bytes[at..at + length], bytes[at + length]) {
                        return None;
                    }
                    at += length;
                }
            }
        }
    }
    let (start, places) = puzzle.filter(|(_, places)| places.has_blanks)?;
    // A bracket before the puzzle may open an array, and dots alone may be part of a drawing.
    if bytes[..start].iter().any(|byte| b"[{(".contains(byte))
        || bytes[start..start + CELLS].iter().all(|&byte| byte == b'.')
    {
        return None;
    }
    // These may be deleted candidates.
    if matches!(bytes[start + CELLS..at], [b':', _, _, _, b' ', ..] | [b':', b' ', ..]) {
        return None;
    }
    let stretches = [0..start, start + CELLS..second.unwrap_or(at), second.map_or(at, |second| second + CELLS)..at];
    let label = stretches.into_iter().map(|stretch| trimmed(bytes, stretch)).find(|label| !label.is_empty());
    places.with_second(second).with_label(label.unwrap_or(0..0)).ending_at(bytes, at)
}

/// Whether a short field, with this byte after it, may be a small board or a part of a link, a killer or a layout.
#[inline]
fn may_bear_on_puzzle(field: &[u8], next: u8) -> bool {
    let ends_in_letter = field.last().is_some_and(u8::is_ascii_alphabetic);
    matches!(field.len(), 16 | 25 | 36 | 49 | 64 | 72..)
        || field.starts_with(b"N4")
        || ends_in_letter && b":/".contains(&next)
}

/// What [`trim_label`] leaves of a stretch.
#[inline]
fn trimmed(bytes: &[u8], Range { mut start, mut end }: Range<usize>) -> Range<usize> {
    while start < end && is_label_padding(bytes[start]) {
        start += 1;
    }
    while start < end && is_label_padding(bytes[end - 1]) {
        end -= 1;
    }
    while start < end && matches!(bytes[end - 1], b'=' | b' ') {
        end -= 1;
    }
    start..end
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Symbol,
    Separator,
    /// A line end, or something for the general path.
    Other,
}

const CLASSES: [Class; 256] = {
    let (mut classes, mut byte) = ([Class::Other; 256], b' ');
    while byte <= b'~' {
        classes[byte as usize] = if is_separator(byte as char) { Class::Separator } else { Class::Symbol };
        byte += 1;
    }
    classes[b'\t' as usize] = Class::Separator;
    // These may be part of a layout.
    (classes[b'@' as usize], classes[b'+' as usize]) = (Class::Other, Class::Other);
    classes
};
