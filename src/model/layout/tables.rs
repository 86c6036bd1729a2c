//! The look-up tables behind a layout.

use std::borrow::Cow;

use crate::model::house::HouseName;
use crate::model::rule::Rulebook;
use crate::model::{Cell, HouseKind};

/// Borrowed for the classic layout, so that using it never allocates, and owned for any other.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Tables {
    pub side: usize,
    /// Height and width.
    pub box_shape: Option<(usize, usize)>,
    pub names: Cow<'static, [HouseName]>,
    /// `side` cells for each house. The rows come first, so this starts with every cell in row order.
    pub house_cells: Cow<'static, [Cell]>,
    /// Cell `i` lies in the houses `cell_houses[starts[i]..starts[i + 1]]`.
    pub cell_houses: Cow<'static, [u16]>,
    pub starts: Cow<'static, [u32]>,
    pub rulebook: Rulebook,
}

impl Tables {
    pub fn new(side: usize, box_shape: Option<(usize, usize)>, names: Vec<HouseName>, house_cells: Vec<Cell>) -> Self {
        let mut by_cell = vec![Vec::new(); side * side];
        for (slot, cell) in house_cells.iter().enumerate() {
            by_cell[cell.index()].push((slot / side) as u16);
        }
        let mut starts = vec![0];
        let mut cell_houses = Vec::new();
        for houses in by_cell {
            cell_houses.extend(houses);
            starts.push(cell_houses.len() as u32);
        }
        Self {
            side,
            box_shape,
            names: names.into(),
            house_cells: house_cells.into(),
            cell_houses: cell_houses.into(),
            starts: starts.into(),
            rulebook: Rulebook::EMPTY,
        }
    }
}

pub(super) static CLASSIC: Tables = Tables {
    side: 9,
    box_shape: Some((3, 3)),
    names: Cow::Borrowed(&CLASSIC_PARTS.0),
    house_cells: Cow::Borrowed(&CLASSIC_PARTS.1),
    cell_houses: Cow::Borrowed(&CLASSIC_PARTS.2),
    starts: Cow::Borrowed(&CLASSIC_PARTS.3),
    rulebook: Rulebook::EMPTY,
};

const CLASSIC_PARTS: ([HouseName; 27], [Cell; 243], [u16; 243], [u32; 82]) = {
    let mut names = [HouseName { kind: HouseKind::Row, ordinal: 0 }; 27];
    let (mut house_cells, mut cell_houses, mut starts) = ([Cell::at(9, 0, 0); 243], [0; 243], [243; 82]);
    let mut slot = 0;
    while slot < 243 {
        let (house, place) = (slot / 9, slot % 9);
        let ordinal = house % 9;
        let (kind, cell) = match house / 9 {
            0 => (HouseKind::Row, Cell::at(9, ordinal, place)),
            1 => (HouseKind::Column, Cell::at(9, place, ordinal)),
            _ => (HouseKind::Box, Cell::at(9, ordinal / 3 * 3 + place / 3, ordinal % 3 * 3 + place % 3)),
        };
        names[house] = HouseName { kind, ordinal: ordinal as u16 };
        house_cells[slot] = cell;
        cell_houses[cell.index() * 3 + house / 9] = house as u16;
        starts[cell.index()] = cell.index() as u32 * 3;
        slot += 1;
    }
    (names, house_cells, cell_houses, starts)
};
