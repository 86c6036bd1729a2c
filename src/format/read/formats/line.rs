//! A puzzle on one line, among other fields that no heading names.

use std::ops::Range;

use super::FormatReader;
use crate::format::ReadError;
use crate::format::read::assemble::Assembler;
use crate::format::read::cells::Cells;
use crate::format::read::doubts::is_rounded_number;
use crate::format::read::draft::{Draft, Form};
use crate::format::read::fields::{self, FEWEST_CELLS, has_blanks, is_board, is_separator};
use crate::format::read::input::Input;
use crate::format::read::original::{Origin, Original};
use crate::format::read::plain::{CELLS, LONGEST_LINE, Places, is_full_at};
use crate::format::read::settings::Settings;
use crate::format::read::text::{self, Line, column_in, is_label_padding, offset_in, trim_label};
use crate::format::read::variant;

/// A run of symbols this long cannot be a row of a grid, because no alphabet has so many.
const LONGER_THAN_ANY_ROW: usize = 37;

#[derive(Default)]
pub(super) struct Lines {
    /// The puzzle of the line that was claimed. An empty line has none.
    found: Option<Draft>,
}

impl FormatReader for Lines {
    fn claims(&mut self, input: &mut Input<'_>, assembler: &Assembler) -> Result<Option<&'static str>, ReadError> {
        self.found = find(&input.peek_line()?, &assembler.settings);
        Ok(self.found.as_ref().map(|_| "a puzzle on one line: it has a field as long as a board"))
    }

    fn continues(&mut self, input: &mut Input<'_>, _: &Assembler) -> Result<bool, ReadError> {
        Ok(matches!(input.head()?, b"\n" | b"\r"))
    }

    fn read(&mut self, input: &mut Input<'_>, assembler: &mut Assembler) -> Result<(), ReadError> {
        input.take_line()?;
        self.found.take().into_iter().for_each(|draft| push(draft, assembler));
        Ok(())
    }

    fn skim(&self, bytes: &[u8]) -> Option<Places> {
        if matches!(bytes.get(CELLS)?, b'\n' | b'\r') {
            return Places::puzzle_at(bytes, 0)?.ending_at(bytes, CELLS);
        }
        skim_among_fields(&bytes[..bytes.len().min(LONGEST_LINE)])
    }
}

/// Passes on a puzzle that stands on one line.
pub(super) fn push(mut draft: Draft, assembler: &mut Assembler) {
    // A title above the first of many lines is the file's, and not that puzzle's.
    draft.label = draft.label.or(assembler.take_title().filter(|title| text::is_numbered(title)));
    assembler.push(draft);
}

/// A draft for cells that were found in `line`.
pub(super) fn draft(cells: Cells, line: &Line<'_>, settings: &Settings) -> Draft {
    let original = settings.keeps_originals.then(|| Original::new(line.whole(), Origin::Alone));
    Draft { original, ..Draft::new(Form::Line, cells, line.number) }
}

/// Finds the puzzle in a line, unless the line may as well be a row of a grid.
pub(super) fn find(line: &Line<'_>, settings: &Settings) -> Option<Draft> {
    let text = line.cleaned();
    if text::is_drawing(text) || text::comment(text).is_some_and(|rest| !starts_with_id(text, rest, settings)) {
        return None;
    }
    find_variant(line, settings).or_else(|| find_cells(line, settings))
}

fn find_variant(line: &Line<'_>, settings: &Settings) -> Option<Draft> {
    let text = line.cleaned();
    let (notation, field) = variant::in_line(text)?;
    let (before, after) = (&text[..offset_in(text, field)], &text[offset_in(text, field) + field.len()..]);
    let boards = || fields::split(before).chain(fields::split(after)).filter(|field| is_board(field, settings));
    // Beside an ordinary puzzle it is a note. A link that holds no puzzle may be a title, unless it looks like cells.
    let is_puzzle =
        |board: &str| has_blanks(board) && (board.len().isqrt().pow(2) == board.len() || board.len() > CELLS);
    if boards().any(is_puzzle) || !notation.is_readable() && find_cells(line, settings).is_none() {
        return None;
    }
    let second = boards().find(|board| !has_blanks(board));
    let draft = Draft {
        label: label(line, [field].into_iter().chain(second)),
        second: second.map(str::to_owned),
        ..draft(Cells::Variant(notation, field.to_owned()), line, settings)
    };
    Some(with_doubts_of_notes(draft, text, field))
}

/// Takes note of any rules in the rest of `text`, of which `puzzle` is a slice.
fn with_doubts_of_notes(mut draft: Draft, text: &str, puzzle: &str) -> Draft {
    let notes = [&text[..offset_in(text, puzzle)], &text[offset_in(text, puzzle) + puzzle.len()..]];
    let is_variant = matches!(draft.cells, Cells::Variant(..));
    draft.warning = notes.iter().find_map(|note| variant::unread_puzzle(note, is_variant));
    draft.loose_layout = notes.into_iter().find_map(variant::loose_layout).map(str::to_owned);
    draft
}

fn find_cells(line: &Line<'_>, settings: &Settings) -> Option<Draft> {
    let text = line.cleaned();
    let fields: Vec<&str> = fields::split(text).collect();
    let puzzle = match fields[..] {
        [field] => Some(field).filter(|field| is_whole_line(field, settings)),
        _ => puzzle_among(&fields, settings),
    }?;
    let is_second = |field: &&str| {
        let fits = field.len() == puzzle.len() || field.len().isqrt().pow(3) == puzzle.len() && field.len() >= 4;
        !std::ptr::eq(*field, puzzle) && fits && (settings.wants_regions() || is_board(field, settings))
    };
    let second = fields.iter().copied().find(is_second);
    let draft = Draft {
        label: label(line, [puzzle].into_iter().chain(second)).filter(|_| fields.len() > 1),
        second: second.map(str::to_owned),
        ..draft(Cells::of_symbols(puzzle, Some(column_in(text, puzzle))), line, settings)
    };
    Some(with_doubts_of_notes(draft, text, puzzle))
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

/// The first stretch of the line that lies outside `boards`, which are slices of its cleaned text.
pub(super) fn label<'a>(line: &Line<'_>, boards: impl Iterator<Item = &'a str>) -> Option<String> {
    let text = line.cleaned();
    let mut spans = Vec::from_iter(boards.map(|field| (offset_in(text, field), field.len())).chain([(text.len(), 0)]));
    spans.sort_unstable();
    let mut from = 0;
    let stretches = spans.into_iter().map(|(start, length)| &text[std::mem::replace(&mut from, start + length)..start]);
    stretches.map(trim_label).find(|label| !label.is_empty()).map(|label| line.as_written(label).to_owned())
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
                    at +=
                        bytes[at..].iter().take(CELLS).position(|&byte| CLASSES[usize::from(byte)] != Class::Symbol)?;
                }
            }
        }
    }
    let (start, places) = puzzle.filter(|(_, places)| places.has_blanks())?;
    // A bracket before the puzzle may open an array, and dots alone may be part of a drawing.
    if bytes[..start].iter().any(|byte| b"[{(".contains(byte))
        || bytes[start..start + CELLS].iter().all(|&byte| byte == b'.')
    {
        return None;
    }
    // A numbered killer is a run of short fields, and takes two bytes for each cell at least.
    if at > 3 * CELLS && memchr::memmem::find(&bytes[..at], b":k:").is_some() {
        return None;
    }
    let stretches = [0..start, start + CELLS..second.unwrap_or(at), second.map_or(at, |second| second + CELLS)..at];
    let label = stretches.into_iter().map(|stretch| trimmed(bytes, stretch)).find(|label| !label.is_empty());
    places.with_second(second).with_label(label.unwrap_or(0..0)).ending_at(bytes, at)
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
