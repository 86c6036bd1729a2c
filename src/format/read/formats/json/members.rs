//! What the members of an object are: puzzles, their solutions, or rules.

use super::board::{first_within, region_labels};
use super::value::{Kind, Member, Value};
use crate::format::ReadError;
use crate::format::read::cells::Cells;
use crate::format::read::doubts::keeps_givens;
use crate::format::read::names::{Role, answer_rank, words};
use crate::format::read::rules::{self, Covered, Stated, Suspect};
use crate::format::read::settings::Settings;

/// Parallel arrays come first in their object. Looking further for a solution's puzzle would take quadratic time.
const MOST_PARALLEL_MEMBERS: usize = 16;

/// The members that hold an object's puzzles, in order.
pub(super) struct Found<'m, 'a> {
    pub puzzles: Vec<&'m Member<'a>>,
    /// A member that no name calls the solution, but that is one.
    pub solution: Option<&'m Member<'a>>,
    /// Whether each of the puzzles starts with one that holds its own rules.
    pub are_variants: bool,
}

pub(super) fn find<'m, 'a>(members: &'m [Member<'a>], settings: &Settings) -> Found<'m, 'a> {
    let with_role = |role| members.iter().filter(move |member| member.role == role);
    let holding = |role| {
        let sketch = |member: &'m Member<'a>| Some((member, first_within(&member.value, settings)?.sketch()));
        Vec::from_iter(with_role(role).filter_map(sketch))
    };
    let mut boards = holding(Role::Puzzle);
    if boards.is_empty() {
        boards = holding(Role::Other);
        if !boards.iter().all(|(_, board)| is_variant(board) || !board.contains(&0)) {
            boards.retain(|(member, board)| !is_variant(board) || !is_source(&member.name));
        }
        // Where the puzzle is spoilt, a full grid beside it must not take its place.
        let is_spoilt = |member: &&Member<'_>| {
            member.value.as_str().is_some_and(|text| text.parse::<u32>().is_err()) || member.value.is_null()
        };
        if boards.iter().all(|(_, board)| !board.contains(&0))
            && (boards.is_empty() || with_role(Role::Puzzle).any(|member| is_spoilt(&member)))
        {
            return Found { puzzles: with_role(Role::Puzzle).take(1).collect(), solution: None, are_variants: false };
        }
    }
    let is_solution = |(member, board): &&(&Member<'_>, Vec<u8>)| {
        let is_wanted =
            settings.answers.as_ref().is_some_and(|wanted| wanted.find([&*member.name].into_iter()).is_some());
        let mut puzzles = boards.iter().take(MOST_PARALLEL_MEMBERS).map(|(_, puzzle)| puzzle);
        is_wanted
            || member.role == Role::Other && answer_rank(&member.name).is_some()
            || puzzles.any(|puzzle| solves(board, puzzle))
    };
    let (solutions, puzzles): (Vec<_>, Vec<_>) = boards.iter().partition(is_solution);
    // An `output` whose `input` is no board is still no puzzle.
    let is_alone = puzzles.is_empty() && !members.iter().any(|member| words(&member.name) == ["input"]);
    let puzzles = Vec::from_iter(if is_alone { &solutions } else { &puzzles }.iter().map(|(member, _)| *member));
    let are_variants = !is_alone && boards.iter().all(|board| is_variant(&board.1) || is_solution(&board));
    let is_true =
        |(member, board): &&&(&Member<'_>, Vec<u8>)| !board.contains(&0) && words(&member.name) != ["prediction"];
    let solution = solutions.iter().find(is_true).filter(|_| !is_alone && puzzles.len() == 1);
    Found { puzzles, solution: solution.map(|(member, _)| *member), are_variants }
}

fn is_variant(sketch: &[u8]) -> bool {
    sketch == Cells::VARIANT_SKETCH
}

/// Whether a link under this name says where the puzzle beside it is from.
fn is_source(name: &str) -> bool {
    let known = ["link", "url", "href", "source", "play", "fpuzzle", "sudokupad", "meta", "metadata"];
    words(name).iter().any(|word| known.contains(&word.as_str())) || words(name) == ["f", "puzzle"]
}

/// Whether one sketch is a full grid that solves the other.
pub(super) fn solves(grid: &[u8], puzzle: &[u8]) -> bool {
    !grid.contains(&0) && puzzle.contains(&0) && keeps_givens(grid, puzzle)
}

pub(super) fn is_regions(member: &Member<'_>) -> bool {
    ["regions", "region"].iter().any(|name| member.name.eq_ignore_ascii_case(name))
        && (member.value.items().is_some() || region_labels(&member.value).is_some())
}

/// Refuses a member that states a rule, or has one anywhere inside it. The insides of puzzles get their own turn.
pub(super) fn check_rules(member: &Member<'_>, holds_puzzles: bool, covered: Covered) -> Result<(), ReadError> {
    let Member { name, value, .. } = member;
    if is_nothing(value) || member.role != Role::Other && !value.is_container() {
        return Ok(());
    }
    let stated = stated(value);
    let lists_cells =
        |item: &Value<'_>| item.members().iter().any(|member| member.name == "cells" && member.value.items().is_some());
    match Suspect::of(name) {
        Some(Suspect::List | Suspect::Description) if holds_puzzles => Ok(()),
        Some(_) if holds_puzzles && covered == Covered::Rules => Ok(()),
        // Its members name the rules, and say which are on.
        Some(Suspect::Description) if !value.members().is_empty() => {
            let covered = covered.min(Covered::Houses);
            (value.members().iter().filter(|rule| !is_nothing(&rule.value)))
                .try_for_each(|rule| Suspect::Description.check(&rule.name, Stated::List(&rule.name), covered))
        }
        Some(Suspect::List) if value.items().is_none() => Ok(()),
        Some(rule) => rule.check(name, stated, covered),
        None if holds_puzzles => Ok(()),
        None if is_regions(member) && region_labels(value).is_none() => Suspect::House.check(name, stated, covered),
        // A record of the steps to a solution lists cells too.
        None if value.items().is_some_and(|items| items.iter().any(lists_cells)) && !is_log(name) => {
            Err(rules::unread(name))
        }
        None if is_log(name) => Ok(()),
        None => value.members().iter().try_for_each(|inner| check_rules(inner, false, covered.min(Covered::Houses))),
    }
}

fn stated<'v>(value: &'v Value<'_>) -> Stated<'v> {
    if value.is_container() { Stated::List(value.text) } else { Stated::Text(value.contents()) }
}

/// What a member says of rules in words.
pub(super) fn rules_text<'m>(member: &'m Member<'_>) -> Option<&'m str> {
    Suspect::of(&member.name).filter(|_| !is_nothing(&member.value))?.in_words(&member.name, stated(&member.value))
}

fn is_log(name: &str) -> bool {
    words(name)
        .iter()
        .any(|word| ["step", "move", "hint", "trace", "technique", "history", "path", "stat"].contains(&word.as_str()))
}

fn is_nothing(value: &Value<'_>) -> bool {
    match &value.kind {
        Kind::Array(items) => items.is_empty(),
        Kind::Object(members) => members.iter().all(|member| is_nothing(&member.value)),
        Kind::Switch => value.text.eq_ignore_ascii_case("false"),
        Kind::Null => true,
        Kind::Bare | Kind::String(_) => false,
    }
}
