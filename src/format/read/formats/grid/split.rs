//! Where the cells of a line are.

use super::row::{Row, SMALLEST_SIDE, USUAL_SIDE};
use super::{decoration, labels, spaced};
use crate::format::read::cells::{FEWEST_CELLS, MAX_WORDS, has_placed_marks};
use crate::format::read::settings::Settings;
use crate::format::read::word::{Word, is_float};

/// What it takes to mark off the cells of the smallest board.
pub(super) const FEWEST_DELIMITERS: usize = SMALLEST_SIDE - 1;

/// A spreadsheet's row may have this many cells with remarks such as `not known`. With more, it is prose.
const MOST_REMARKS: usize = 2;

/// Some text, and its column from one.
type Part<'a> = (usize, &'a str);

impl Row {
    /// Splits a line into cells, whether or not they look like any. `above` is the width of the rows just above it,
    /// if their grid is unfinished.
    pub(super) fn split(text: &str, line: u64, above: Option<usize>, settings: &Settings) -> Self {
        let is_plain = text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.'));
        if is_plain && (SMALLEST_SIDE..=MAX_WORDS).contains(&text.len()) {
            let words = text.bytes().enumerate().map(|(index, symbol)| Word::symbol(symbol, line, Some(index + 1)));
            return Self { separated: false, ..Self::new(words.collect(), line) };
        }
        let text = decoration::without_comment(text);
        let split = |text| Self::split_undecorated(text, line, settings);
        let row = split(text);
        let is_too_wide = above.is_some_and(|width| row.width() > width);
        if !is_too_wide && row.words.iter().all(|word| word.is_numeric() || word.is_empty()) {
            return row;
        }
        let widths = [above, Some(settings.side().unwrap_or(USUAL_SIDE)), above.map(|width| width + 1)];
        let mut rows = decoration::before_each_note(text).map(split);
        rows.find(|row| {
            widths.contains(&Some(row.width())) && row.first_oddity().is_none() && row.is_cells(above, settings)
        })
        .unwrap_or(row)
    }

    fn split_undecorated(text: &str, line: u64, settings: &Settings) -> Self {
        let barred = text.bytes().any(|byte| matches!(byte, b'|' | b'!'));
        let row = (decoration::bracketed(text).map(|parts| Self::of_parts(&parts, line, barred)))
            .or_else(|| Self::delimited(text, line))
            .or_else(|| spaced::row(text, line, settings))
            .unwrap_or_else(|| {
                let parts = split_with_columns(text, |c| {
                    c.is_whitespace() || matches!(c, '|' | '!' | ',' | ';' | ':' | '/' | '"' | '\'')
                });
                let mut parts = Vec::from_iter(parts.filter(|part| !part.1.is_empty()).take(MAX_WORDS + 2));
                if parts.len() > 2 && parts[0].1.eq_ignore_ascii_case("row") {
                    parts.remove(0);
                }
                Self::of_parts(&parts, line, barred)
            });
        Self { barred, ..row }
    }

    /// A row whose parts are each a cell, or each a run of cells such as a box's share of the row.
    fn of_parts(parts: &[Part<'_>], line: u64, barred: bool) -> Self {
        let word = |&(column, text): &Part<'_>| Word::new(text, line, Some(column));
        let Some(runs) = runs_among(parts, barred) else {
            let tail = parts.last().filter(|last| last.1.len() >= FEWEST_CELLS).map(|last| last.1.to_owned());
            return Self { tail, ..Self::new(parts.iter().map(word).collect(), line) };
        };
        let skips_marks =
            has_placed_marks(&String::from_iter(parts[runs.clone()].iter().map(|part| part.1)), USUAL_SIDE);
        let symbols = parts[runs.clone()].iter().flat_map(|&(column, text)| {
            let symbols = text.chars().enumerate().filter(move |&(_, symbol)| !(skips_marks && symbol == '+'));
            symbols.map(move |(offset, symbol)| Word::new(symbol.encode_utf8(&mut [0; 4]), line, Some(column + offset)))
        });
        let words = parts[..runs.start]
            .iter()
            .map(word)
            .chain(symbols.take(MAX_WORDS + 2))
            .chain(parts[runs.end..].iter().map(word));
        Self { separated: false, ..Self::new(words.collect(), line) }
    }

    /// A row in which a delimiter, and not space, marks off each cell, so that a cell may be empty.
    pub(super) fn delimited(text: &str, line: u64) -> Option<Self> {
        let count = |delimiter: u8| text.bytes().filter(|&byte| byte == delimiter).count();
        let (count, _, delimiter) =
            (b":|\t;,".iter().zip(0..).map(|(&delimiter, rank)| (count(delimiter), rank, delimiter))).max()?;
        if count < FEWEST_DELIMITERS {
            return None;
        }
        let mut fields = Vec::with_capacity(count.min(MAX_WORDS) + 1);
        fields.extend(split_with_columns(text, |c| c == char::from(delimiter)).take(MAX_WORDS + 2));
        if delimiter == b'|' && text.contains(' ') && text.trim().starts_with('|') && text.trim().ends_with('|') {
            // A frame is no cell, nor is the gap in a double bar.
            fields.pop();
            fields.remove(0);
            fields.retain(|field| !field.1.is_empty());
        }
        for (column, field) in &mut fields {
            let is_padding = |c: char| c.is_whitespace() || matches!(c, '"' | '\'' | '=');
            *column += field.chars().take_while(|&c| is_padding(c)).count();
            *field = field.trim_matches(is_padding);
        }
        let words = fields.iter().map(|&(column, text)| Word::new(text, line, Some(column)));
        are_cells(&fields, delimiter).then(|| Self { delimited: true, ..Self::new(words.collect(), line) })
    }
}

/// Whether each field is one cell. Among few fields, several symbols together are a box's share of a row, or a whole
/// row beside empty columns.
fn are_cells(fields: &[Part<'_>], delimiter: u8) -> bool {
    /// A 64x64 has eight boxes across, so that many fields between bars may be boxes.
    const MOST_BOXES: usize = 8;
    /// A 9x9 in three runs has five fields with a delimiter at each end.
    const MOST_RUNS: usize = 5;
    /// Such as `nan` or `5.0`.
    const LONGEST_NUMBER: usize = 3;
    const LONGEST_LIST: usize = 9;
    let filled = || fields.iter().map(|field| field.1).filter(|text| !text.is_empty());
    let longest = match fields.len() {
        ..=MOST_BOXES if delimiter == b'|' => 1,
        ..=MOST_RUNS => LONGEST_NUMBER,
        _ if filled().nth(1).is_none() => LONGEST_NUMBER,
        _ => LONGEST_LIST,
    };
    let is_cell = |text: &str| {
        text.len() == 1 || text.len() <= longest && !text.contains([' ', '\t', '|']) || is_long_float(text)
    };
    let is_remark = |text: &str| {
        fields.len() >= USUAL_SIDE
            && text.len() < FEWEST_CELLS
            && text.starts_with(|c: char| c.is_alphabetic() || c == '#')
    };
    let mut others = filled().filter(|text| !is_cell(text));
    fields.len() >= SMALLEST_SIDE && others.clone().nth(MOST_REMARKS).is_none() && others.all(is_remark)
}

/// Whether the text is a number such as `5.000000`, and too long to be a box's share of a row.
fn is_long_float(text: &str) -> bool {
    text.len() > SMALLEST_SIDE && is_float(text)
}

/// Which of the parts are runs of cells, if any are. A label may stand on either side of them.
fn runs_among(parts: &[Part<'_>], barred: bool) -> Option<std::ops::Range<usize>> {
    /// A 9x9 has three boxes across, and no row has so few cells.
    const FEW: usize = SMALLEST_SIDE - 1;
    /// A number and a year, or a size and a count, are shorter than this.
    const SHORTEST_LABELLED_ROW: usize = 6;
    if parts.len() > FEW && parts.iter().all(|part| part.1.len() == 1) {
        return None;
    }
    let is_even = |parts: &[Part<'_>]| parts.iter().all(|part| part.1.len() == parts[0].1.len());
    let is_cell = |part: &Part<'_>| part.1.len() == 1 || Word::new(part.1, 0, None).is_numeric();
    let length = |parts: &[Part<'_>]| parts.iter().map(|part| part.1.len()).sum::<usize>();
    if let [first, rest @ ..] = parts
        && labels::is_label(first.1)
    {
        let runs = &rest[..rest.len() - usize::from(rest.last().is_some_and(|last| last.1 == first.1))];
        let is_longer = runs.first().is_some_and(|run| run.1.len() > first.1.len());
        let is_row = length(runs) >= SHORTEST_LABELLED_ROW || barred;
        if is_longer && is_even(runs) && is_row && (runs.len() < FEW || !runs.iter().all(is_cell)) {
            return Some(1..1 + runs.len());
        }
    }
    let are_runs = match parts.len() {
        _ if parts.iter().all(|part| part.1.contains(['e', 'E']) && is_long_float(part.1)) => false,
        ..=FEW => {
            let is_marked = || has_placed_marks(&String::from_iter(parts.iter().map(|part| part.1)), USUAL_SIDE);
            parts.iter().any(|part| part.1.len() > 1) && (is_even(parts) || barred || is_marked())
        }
        // Nine runs make a board only if each is a row.
        USUAL_SIDE if parts[0].1.len() < USUAL_SIDE => false,
        _ => is_even(parts) && !parts.iter().all(is_cell) && !labels::name_columns(parts.iter().map(|part| part.1)),
    };
    are_runs.then_some(0..parts.len())
}

/// Splits `text`, and gives each part with its column, from one.
pub(super) fn split_with_columns(text: &str, is_separator: impl Fn(char) -> bool) -> impl Iterator<Item = Part<'_>> {
    let is_ascii = text.is_ascii();
    text.split(is_separator).scan(1, move |next, part| {
        let column = *next;
        *next += if is_ascii { part.len() } else { part.chars().count() } + 1;
        Some((column, part))
    })
}
