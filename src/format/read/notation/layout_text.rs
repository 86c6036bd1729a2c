//! Finding a layout's text among other words, and where it ends.

use crate::RuleKind;
use crate::format::read::cells::FEWEST_CELLS;
use crate::format::read::fields::is_separator;
use crate::format::read::plain::CELLS;
use crate::format::read::text::offset_in;
use crate::model::Nesting;

/// Whether a layout's text has rules, well formed or not.
pub(in crate::format::read) fn names_rules(layout: &str) -> bool {
    layout.split('+').skip(1).filter_map(|addition| addition.split([':', '=']).next()).any(is_rule_name)
}

fn is_rule_name(name: &str) -> bool {
    RuleKind::ALL.iter().any(|kind| name.trim().eq_ignore_ascii_case(kind.name()))
}

/// The layout of a line that has nothing but `@LAYOUT`.
pub(in crate::format::read) fn layout_line(text: &str) -> Option<&str> {
    text.trim().strip_prefix('@').filter(|layout| starts_with_layout(layout))
}

pub(in crate::format::read) fn starts_with_layout(text: &str) -> bool {
    let base = text.split(['+', ' ', '\t', ',', ';', '|', '"']).next().unwrap_or_default();
    let is_number = |text: &str| text.parse::<u8>().is_ok();
    base.split_once('x').is_some_and(|(height, width)| is_number(height) && is_number(width))
        || base.starts_with("latin:")
        || base.starts_with("jigsaw:")
}

/// Whether some words that nothing calls a layout are one. A size such as `9x9` is not, nor is `4x4+ puzzles`.
#[inline]
pub(in crate::format::read) fn is_layout(text: &str) -> bool {
    let is_known = |addition: &str| {
        let name = addition.split([':', '=']).next().unwrap_or_default().trim();
        is_rule_name(name) || ["x", "windoku", "house"].iter().any(|known| name.eq_ignore_ascii_case(known))
    };
    let has_side = |side: &str| side.starts_with(|c: char| c.is_ascii_digit());
    memchr::memchr2(b'+', b':', text.as_bytes()).is_some()
        && starts_with_layout(text)
        && (text.split('+').skip(1).any(is_known)
            || text.strip_prefix("latin:").is_some_and(has_side)
            || text.strip_prefix("jigsaw:").is_some_and(|labels| labels.len() >= FEWEST_CELLS && !labels.contains(' ')))
}

/// Whether some words are what a layout has after its boxes, such as `+x` or `cage:r1c1=3`.
pub(in crate::format::read) fn is_addition(text: &str) -> bool {
    text.contains(['+', ':'])
        && !starts_with_layout(text)
        && is_layout(&format!("3x3+{}", text.trim_start_matches('+')))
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

/// A layout that stands among the words of `text`.
pub(in crate::format::read) fn loose_layout(text: &str) -> Option<&str> {
    /// A title has few words, and each start costs a pass over the rest.
    const MOST_STARTS: usize = 64;
    memchr::memchr2(b'+', b':', text.as_bytes())?;
    let after_breaks = text.match_indices(|c| is_gap(c) || ",@([=:".contains(c)).map(|(at, found)| at + found.len());
    let starts = [0].into_iter().chain(after_breaks).filter(|&at| starts_with_layout(&text[at..])).take(MOST_STARTS);
    starts
        .map(|start| layout_at(&text[start..]).trim_end_matches(']'))
        .map(without_spare_bracket)
        .find(|layout| is_layout(layout))
}

fn without_spare_bracket(layout: &str) -> &str {
    layout.strip_suffix(')').filter(|_| layout.matches(')').count() > layout.matches('(').count()).unwrap_or(layout)
}

/// Whether more of a layout must follow. A pattern has its closing slash.
fn is_open(text: &str) -> bool {
    let last = || text.rsplit_once('=').map_or("", |(_, last)| last.trim_start());
    text.ends_with(['+', ':', '=', '*']) || text.ends_with('/') && !last().starts_with('/')
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || matches!(c, ';' | '|' | '"')
}

/// The layout that `text` starts with. A gap ends it, unless more of it follows, which would be lost as a note.
fn layout_at(text: &str) -> &str {
    let text = text.split('"').next().unwrap_or(text);
    let ends_at = |&at: &usize| {
        let (before, after) = text.split_at(at);
        !before.ends_with(is_gap) && !is_open(before) && !continues_layout(after)
    };
    let mut nesting = Nesting::default();
    let mut gaps = text.char_indices().filter(|&(_, symbol)| nesting.is_outside(symbol) && is_gap(symbol));
    let layout = text[..gaps.find(|(at, _)| ends_at(at)).map_or(text.len(), |(at, _)| at)].trim_end();
    // A comma may be the layout's own, or part it from the next field.
    match layout.rsplit_once(',') {
        Some((rest, next)) if next.len() >= FEWEST_CELLS && !next.contains(['+', '-', '=', '/', ')']) => rest,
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
        || text
            .split_once('*')
            .is_some_and(|(weight, cell)| weight.trim().parse::<i32>().is_ok() && is_cell(cell.trim_start()))
        || text.strip_prefix('/').is_some_and(|rest| rest.trim_start().starts_with('('))
        || is_rule_name(name) && rest.strip_prefix(':').is_some_and(|cells| is_cell(cells.trim_start()))
}
