//! Which layouts a strategy takes, found by asking it, so that no list can say otherwise than the strategy does.

use crate::{Layout, Rule, Solver};

/// The sides that are asked about.
const SIDES: [usize; 7] = [4, 6, 9, 12, 16, 20, 64];

/// Such as `any`, or `boxes up to 16x16; other houses on 9x9; no rules`.
pub(super) fn describe(mut solver: Solver) -> String {
    let mut sides_taken = |layout: fn(usize) -> Option<Layout>| {
        Vec::from_iter(SIDES.into_iter().filter(|&side| layout(side).is_some_and(|it| solver.prepare(&it).is_ok())))
    };
    let boxes = sides_taken(|side| Layout::for_side(side).ok());
    let houses = sides_taken(|side| Layout::builder(side).diagonals().build().ok());
    let rules = sides_taken(|side| Layout::for_side(side).ok()?.with_rules([Rule::cage([(0, 0), (0, 1)], 3)]).ok());
    if boxes == houses && houses == rules {
        return phrase("", &boxes).map_or("none of the usual".into(), |sizes| format!("any{sizes}"));
    }
    let houses = match boxes == houses {
        true => [phrase("any houses", &boxes), None],
        false => [phrase("boxes", &boxes), phrase("other houses", &houses)],
    };
    let rules = phrase("rules", &rules).unwrap_or("no rules".into());
    Vec::from_iter(houses.into_iter().flatten().chain([rules])).join("; ")
}

fn phrase(what: &str, sides: &[usize]) -> Option<String> {
    let size = |side: &usize| format!("{side}x{side}");
    Some(match sides.last()? {
        _ if sides == SIDES => what.to_owned(),
        largest if SIDES.starts_with(sides) => format!("{what} up to {}", size(largest)),
        _ => format!("{what} on {}", Vec::from_iter(sides.iter().map(size)).join(", ")),
    })
}
