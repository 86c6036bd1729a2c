//! Finding a layout's text among other words, and where it ends.

use crate::RuleKind;
use crate::format::read::fields::{FEWEST_CELLS, is_separator};
use crate::format::read::plain::CELLS;
use crate::format::read::text::offset_in;

/// Whether a layout's text has rules, well formed or not.
pub(in crate::format::read) fn names_rules(layout: &str) -> bool {
    layout.split('+').skip(1).filter_map(|addition| addition.split([':', '=']).next()).any(is_rule_name)
}

fn is_rule_name(name: &str) -> bool {
    RuleKind::ALL.iter().any(|kind| name.trim().eq_ignore_ascii_case(kind.name()))
}

pub(super) fn starts_with_layout(text: &str) -> bool {
    let base = text.split(['+', ' ', '\t', ',', ';', '|', '"']).next().unwrap_or_default();
    let is_number = |text: &str| text.parse::<u8>().is_ok();
    base.split_once('x').is_some_and(|(height, width)| is_number(height) && is_number(width))
        || base.starts_with("latin:")
        || base.starts_with("jigsaw:")
}

/// The cells and the layout of `CELLS@LAYOUT`.
pub(super) fn cells_and_layout(text: &str) -> Option<(&str, &str)> {
    let (before, layout) = text.split_once('@')?;
    let cells = before.trim_end();
    // After a space, an at sign may be part of a title.
    let is_attached = cells.len() == before.len() || last_word(cells).len() >= FEWEST_CELLS || is_numbers(cells);
    (starts_with_layout(layout) && is_attached && cells.ends_with(|c: char| c.is_ascii_graphic()))
        .then_some((cells, layout))
}

fn last_word(text: &str) -> &str {
    text.rsplit(is_separator).next().unwrap_or(text)
}

fn is_numbers(cells: &str) -> bool {
    cells.len() > CELLS && cells.split(' ').all(|word| word.len() <= 2)
}

/// `CELLS@LAYOUT` in a line. Cells that are numbers have spaces between them, and then take all of its start.
pub(super) fn with_layout(text: &str) -> Option<&str> {
    let (before, rest) = cells_and_layout(text)?;
    let start = if is_numbers(before) { 0 } else { offset_in(text, last_word(before)) };
    Some(&text[start..offset_in(text, rest) + layout_at(rest).len()])
}

/// A layout with additions that stands among the words of `text`, and so belongs to no cells.
pub(in crate::format::read) fn loose_layout(text: &str) -> Option<&str> {
    let before = &text[..text.find('+')?];
    let is_start = |&at: &usize| starts_with_layout(&text[at..]);
    let after_breaks = before.match_indices(|c| is_gap(c) || ",@([".contains(c)).map(|(at, found)| at + found.len());
    let start = [0].into_iter().chain(after_breaks).rfind(is_start)?;
    Some(layout_at(&text[start..]).trim_end_matches([')', ']'])).filter(|layout| layout.contains('+'))
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || matches!(c, ';' | '|' | '"')
}

/// The layout that `text` starts with. A gap ends it, unless more of it follows, which would be lost as a note.
fn layout_at(text: &str) -> &str {
    let text = text.split('"').next().unwrap_or(text);
    let ends_at = |&at: &usize| {
        let (before, after) = text.split_at(at);
        !before.ends_with(is_gap) && !before.ends_with(['+', ':', '=', '/']) && !continues_layout(after)
    };
    let layout = text[..text.match_indices(is_gap).map(|(at, _)| at).find(ends_at).unwrap_or(text.len())].trim_end();
    // A comma may be the layout's own, or part it from the next field.
    match layout.rsplit_once(',') {
        Some((rest, next)) if next.len() >= FEWEST_CELLS && !next.contains(['+', '-', '=', '/']) => rest,
        Some((rest, _)) if !rest.contains([':', '=']) => rest,
        _ => layout,
    }
}

/// Whether `text` reads as the rest of a layout that was cut.
pub(in crate::format::read) fn continues_layout(text: &str) -> bool {
    let text = text.trim_start_matches(|c| is_gap(c) || c == ',');
    let is_cell = |text: &str| {
        let after_row = text.strip_prefix(['r', 'R']).map(|rest| rest.trim_start_matches(|c: char| c.is_ascii_digit()));
        let column =
            after_row.filter(|rest| rest.len() + 1 < text.len()).and_then(|rest| rest.strip_prefix(['c', 'C']));
        column.is_some_and(|column| column.starts_with(|c: char| c.is_ascii_digit()))
    };
    let name_length = text.find(|c: char| !c.is_ascii_alphabetic() && c != '-').unwrap_or(text.len());
    let (name, rest) = text.split_at(name_length);
    text.starts_with('+')
        || text.strip_prefix('=').is_some_and(|number| !number.starts_with('"'))
        || is_cell(text.trim_start_matches(['-', '/', ':', ' ']))
        || is_rule_name(name) && rest.strip_prefix(':').is_some_and(|cells| is_cell(cells.trim_start()))
}
