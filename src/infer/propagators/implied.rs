//! What pair constraints imply between them.

use super::peers::Peers;
use super::{Group, indices, sets};
use crate::model::{Constraint, PairTable};
use crate::{Cell, Digit, DigitSet, Layout};

/// Adds the cells that no pair lets be equal, and gives equal cells each other's peers. False on a contradiction.
pub(super) fn add_peers(layout: &Layout, peers: &mut Peers) -> bool {
    let mut equal = Vec::new();
    for constraint in layout.constraints() {
        let Constraint::Pair(cells, table) = constraint else { continue };
        let (cells, mut rows) = (cells.map(|cell| cell.index() as u16), layout.digits().iter().zip(table.iter()));
        if rows.clone().all(|(digit, partners)| !partners.contains(digit)) {
            peers.add(&cells);
        } else if rows.all(|(digit, &partners)| partners == DigitSet::from(digit)) {
            equal.push(cells);
        }
    }
    peers.share(&equal)
}

/// Distinct cells of which every two are a pair can hold only a few sets of digits.
pub(super) fn groups(constraints: &[Constraint]) -> impl Iterator<Item = Group> {
    constraints.iter().enumerate().filter_map(|(place, constraint)| match constraint {
        Constraint::Distinct(cells) if cells.len() > 2 => {
            let table = table_of_every_pair(cells, &constraints[place + 1..])?;
            let partners: Vec<u64> = table.iter().map(|partners| partners.bits()).collect();
            Some(Group::new(indices(cells), sets::of_partners(&partners, cells.len())?))
        }
        _ => None,
    })
}

/// The one symmetric table by which the `following` constraints tie every two of `cells`, as on a renban line.
fn table_of_every_pair<'a>(cells: &[Cell], following: &'a [Constraint]) -> Option<&'a PairTable> {
    let Some(Constraint::Pair(_, table)) = following.first() else { return None };
    let mut following = following.iter();
    let mut is_next = |pair: [Cell; 2]| matches!(following.next(), Some(Constraint::Pair(cells, same)) if *cells == pair && same == table);
    let has_all = (0..cells.len()).all(|later| (0..later).all(|earlier| is_next([cells[earlier], cells[later]])));
    let allows = |a: usize, b: usize| table[a].contains(Digit::from_index(b));
    let is_symmetric = || (0..table.len()).all(|a| (0..a).all(|b| allows(a, b) == allows(b, a)));
    (has_all && is_symmetric()).then_some(table)
}
