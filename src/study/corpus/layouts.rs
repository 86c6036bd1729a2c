//! Telling the layouts that belong to one puzzle from those that many share.

use std::collections::HashMap;

use crate::{Board, HouseKind, Layout};

/// For each puzzle, whether its layout is its own: it has rules, regions or extra houses, and no other puzzle has it.
///
/// Setting such a layout up is part of solving the puzzle. A second copy of a puzzle is no other puzzle.
pub(super) fn own_layouts<'a>(boards: impl Iterator<Item = &'a Board> + Clone) -> Vec<bool> {
    let mut owners: HashMap<&Layout, Option<&Board>> = HashMap::new();
    for board in boards.clone().filter(|board| is_bespoke(board.layout())) {
        owners.entry(board.layout()).or_insert(Some(board)).take_if(|owner| *owner != board);
    }
    boards.map(|board| is_bespoke(board.layout()) && owners[board.layout()].is_some()).collect()
}

fn is_bespoke(layout: &Layout) -> bool {
    let has_drawn_houses =
        || layout.houses().any(|house| matches!(house.kind(), HouseKind::Region | HouseKind::Custom));
    !layout.is_classic() && (layout.has_rules() || has_drawn_houses())
}
