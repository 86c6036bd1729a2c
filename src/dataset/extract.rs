//! Finding the answer in a text. `check`, Python and a study's plain programs all come here.

use std::ops::Range;

use crate::format::{self, Alphabet, Grid};
use crate::{Board, Cell, Digit, House, HouseKind};

/// A longer tag is no answer tag, which keeps the work linear.
const LONGEST_TAG: usize = 60;
const BOX: &str = "\\boxed{";

/// What a text offers.
pub(super) enum Offer {
    /// With 0 for a blank.
    Values(Vec<u8>),
    /// Nothing but cells, which make no grid.
    Malformed(String),
    /// What a spreadsheet left of a grid.
    Destroyed(String),
    Nothing(String),
}

/// What stands in the last answer tag or `\boxed{}`, or else the last grid. A reply comes before the thinking that led to it.
pub(super) fn extract(text: &str, puzzle: &Board, alphabet: &Alphabet) -> Offer {
    let reply = text.rsplit_once("</think>").map(|(_, reply)| marked_or_last(reply, puzzle, alphabet));
    let is_answer = |offer: &Offer| match offer {
        Offer::Values(values) => !is_echo(values, puzzle),
        other => !matches!(other, Offer::Nothing(_)),
    };
    reply.filter(is_answer).unwrap_or_else(|| marked_or_last(text, puzzle, alphabet))
}

fn marked_or_last(text: &str, puzzle: &Board, alphabet: &Alphabet) -> Offer {
    let within = |part: &str, name: &str| last_grid(part, puzzle, alphabet, name);
    let marks = Marks::of(text);
    let Some((inside, name)) = marks.last_closed else { return within(text, "the text") };
    let grid_from = |start: usize| Some(within(&text[start..], "")).filter(|offer| matches!(offer, Offer::Values(_)));
    // A model is often stopped at its closing tag, and may speak of the tags before it answers.
    let unclosed = marks.last_opened.filter(|&start| start > inside.end).and_then(grid_from);
    unclosed.unwrap_or_else(|| match within(&text[inside.clone()], name) {
        nothing @ Offer::Nothing(_) => grid_from(inside.end).unwrap_or(nothing),
        offer => offer,
    })
}

#[derive(Default)]
struct Marks {
    /// What it holds, and what to call it.
    last_closed: Option<(Range<usize>, &'static str)>,
    last_opened: Option<usize>,
}

impl Marks {
    fn of(text: &str) -> Self {
        let (mut marks, mut tag, mut braces) = (Self::default(), None, Vec::new());
        for (at, mark) in text.match_indices(['<', '[', '{', '}']) {
            match mark {
                "{" => {
                    let start = text[..=at].ends_with(BOX).then_some(at + 1);
                    marks.last_opened = start.or(marks.last_opened);
                    braces.push(start);
                }
                // A box round one cell is emphasis.
                "}" => {
                    let start = braces.pop().flatten().filter(|start| at - start > 2);
                    marks.last_closed = start.map(|start| (start..at, "the last \\boxed{}")).or(marks.last_closed);
                }
                _ => match answer_tag(&text.as_bytes()[at..]) {
                    Some((length, true)) => (tag, marks.last_opened) = (Some(at + length), Some(at + length)),
                    Some((_, false)) if tag.is_some_and(|start| start <= at) => {
                        marks.last_closed = tag.take().map(|start| (start..at, "the last answer tag"));
                    }
                    _ => {}
                },
            }
        }
        marks
    }
}

/// The length of such a tag as `<answer>`, `</FINAL_ANSWER>` or `[solution]`, and whether it opens.
fn answer_tag(text: &[u8]) -> Option<(usize, bool)> {
    let end = text.iter().take(LONGEST_TAG).skip(1).position(|byte| b"<>[]".contains(byte))? + 1;
    let name = String::from_utf8_lossy(&text[1..end]).to_ascii_lowercase();
    let is_tag = matches!((text[0], text[end]), (b'<', b'>') | (b'[', b']'));
    (is_tag && (name.contains("answer") || name.contains("solution")))
        .then(|| (end + 1, !name.starts_with('/') && !name.contains("end_")))
}

fn last_grid(text: &str, puzzle: &Board, alphabet: &Alphabet, name: &str) -> Offer {
    let side = puzzle.layout().side();
    if let Some(reason) = format::rounded(text, "answer") {
        return Offer::Destroyed(reason);
    }
    let fault = match format::bare_grid(text, side, alphabet) {
        Ok(values) => return Offer::Values(values),
        Err(fault) => fault,
    };
    let is_new = |last: &Grid, next: &Grid| !is_echo(&next.values, puzzle) && !is_check_of(last, next, puzzle);
    let last = format::grids(text, side, alphabet)
        .into_iter()
        .reduce(|last, next| if is_new(&last, &next) { next } else { last });
    match (last, fault) {
        (Some(grid), _) => Offer::Values(grid.values),
        (None, Some(fault)) => Offer::Malformed(fault),
        (None, None) => Offer::Nothing(format!("{name} has no {side}x{side} grid")),
    }
}

fn is_echo(values: &[u8], puzzle: &Board) -> bool {
    let given = |&cell: &Cell| puzzle.given(cell).map_or(0, Digit::get);
    puzzle.layout().cells().iter().map(given).eq(values.iter().copied())
}

/// Whether `list` only goes through `grid` again, by its columns or its boxes, or lists the digits that each must hold.
fn is_check_of(grid: &Grid, list: &Grid, puzzle: &Board) -> bool {
    let layout = puzzle.layout();
    let repeats = |houses: &mut dyn Iterator<Item = House<'_>>| {
        let cells = houses.flat_map(|house| house.cells()).zip(&list.values);
        2 * cells.filter(|(cell, value)| grid.values[cell.index()] == **value).count() > list.values.len()
    };
    let is_in_order = || list.values.chunks(layout.side()).all(<[u8]>::is_sorted);
    list.is_list
        && !repeats(&mut layout.houses_of_kind(HouseKind::Row))
        && (repeats(&mut layout.houses_of_kind(HouseKind::Column)) || repeats(&mut layout.regions()) || is_in_order())
}
