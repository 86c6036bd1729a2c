//! Which members of an object hold its puzzles. All the others are fields beside them.

use super::board::{first_within, is_collection};
use super::value::{Member, Value};
use crate::format::read::doubts::{are_related, solves};
use crate::format::read::names::{Role, words};
use crate::format::read::settings::Settings;

/// Parallel arrays come first in their object. Looking further for a solution's puzzle would take quadratic time.
const MOST_PARALLEL_MEMBERS: usize = 16;

/// For each member, whether it holds puzzles.
pub(super) fn holders(members: &[Member<'_>], roles: &[Role], settings: &Settings) -> Vec<bool> {
    if members.iter().any(|member| settings.is_puzzle_column(&member.name)) {
        return members.iter().map(|member| settings.is_puzzle_column(&member.name)).collect();
    }
    let sketch = |(member, role): (&Member<'_>, &Role)| match role {
        Role::Solution | Role::Label | Role::Layout | Role::Regions => None,
        // Under a name for a puzzle, even a spoilt one must be reported.
        _ => {
            first_within(&member.value, settings).or_else(|| names_puzzle(&member.value, settings).then(|| vec![0; 2]))
        }
    };
    let boards = Vec::from_iter(members.iter().zip(roles).map(sketch));
    let all = || (0..members.len()).filter_map(|index| Some((index, &boards[index].as_ref()?[..])));
    let named = all().find(|&(index, _)| roles[index] == Role::Puzzle);
    let is_list = |index: usize| is_collection(&members[index].value);
    let has_cells = all().any(|(index, board)| roles[index] == Role::Other && board.len() > 1 && board.contains(&0));
    let may_hold = |&(index, board): &(usize, &[u8])| match (roles[index], named) {
        (Role::Puzzle, _) => true,
        (Role::Attempt | Role::Fact, _) => false,
        (_, Some((_, first))) => is_list(index) && board.contains(&0) && board.len() > 1 && !are_related(board, first),
        (Role::Other, None) => !has_cells || board.len() > 1 || !is_source(&members[index].name),
        (_, None) => !has_cells || is_list(index),
    };
    let mut chosen = Vec::from_iter(all().filter(may_hold));
    let puzzles = Vec::from_iter(chosen.iter().take(MOST_PARALLEL_MEMBERS).map(|&(_, board)| board));
    chosen.retain(|(_, board)| !puzzles.iter().any(|puzzle| solves(board, puzzle)));

    // Where the puzzle is spoilt, a full grid beside it must not take its place.
    let is_input = |&index: &usize| roles[index] == Role::Puzzle || words(&members[index].name) == ["input"];
    let is_spoilt = |&index: &usize| {
        let value = &members[index].value;
        chosen.is_empty() || value.is_null() || value.as_str().is_some_and(|text| text.parse::<u32>().is_err())
    };
    let has_puzzle = named.is_some() || chosen.iter().any(|(_, board)| board.contains(&0));
    let spoilt = (0..members.len()).filter(|_| !has_puzzle).filter(is_input).find(is_spoilt);
    let only = spoilt.or_else(|| all().next().filter(|_| chosen.is_empty()).map(|(index, _)| index));
    let mut holds = vec![false; members.len()];
    match only {
        Some(index) => holds[index] = true,
        None => chosen.iter().for_each(|&(index, _)| holds[index] = true),
    }
    holds
}

/// Whether a value is or starts with an object that has text or an array under a name for a puzzle.
fn names_puzzle(value: &Value<'_>, settings: &Settings) -> bool {
    let is_puzzle = |Member { name, value }: &Member<'_>| {
        let is_cells = value.items().is_some() || value.contents().bytes().filter(u8::is_ascii_digit).count() > 3;
        is_cells && settings.role(name) == Role::Puzzle || names_puzzle(value, settings)
    };
    value.members().iter().any(is_puzzle)
        || value.items().into_iter().flatten().any(|item| names_puzzle(item, settings))
}

/// Whether a link under this name says where the puzzle beside it is from.
fn is_source(name: &str) -> bool {
    let known = ["link", "url", "href", "source", "play", "fpuzzle", "sudokupad", "meta", "metadata"];
    words(name).iter().any(|word| known.contains(&word.as_str())) || words(name) == ["f", "puzzle"]
}
