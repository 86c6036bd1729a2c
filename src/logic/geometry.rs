//! What the techniques need to know of a layout, worked out once.

use std::ops::Range;

use super::bits::several;
use crate::{HouseKind, Layout};

/// A cell's place in one of its houses.
#[derive(Clone, Copy)]
pub(crate) struct Seat {
    pub house: u32,
    /// The house times the side, which is where its row starts in a table of houses by digits.
    pub row: u32,
    /// As a bit.
    pub place: u64,
}

/// Two or more cells that a house shares with `other`, as places `here` in the one and `there` in the other.
#[derive(Clone, Copy)]
pub(crate) struct Crossing {
    pub other: usize,
    pub here: u64,
    pub there: u64,
}

/// Cells are numbered as in the layout, and houses in the order of scanning: regions, columns, rows, and the rest.
pub(crate) struct Geometry {
    pub layout: Layout,
    pub side: usize,
    /// How many of the houses are boxes or jigsaw regions.
    pub regions: usize,
    kinds: Vec<HouseKind>,
    /// The cells of each house in turn.
    members: Vec<u16>,
    seats: Vec<Box<[Seat]>>,
    crossings: Vec<Box<[Crossing]>>,
    /// For each house and place, the places that share a crossing with it.
    crossed: Vec<u64>,
    peers: Vec<Box<[u16]>>,
    /// A bit for each pair of cells, set if they are peers.
    sight: Vec<u64>,
}

impl Geometry {
    pub fn new(layout: &Layout) -> Self {
        let (side, cells) = (layout.side(), layout.cells().len());
        let turn = |kind| match kind {
            HouseKind::Box | HouseKind::Region => 0,
            HouseKind::Column => 1,
            HouseKind::Row => 2,
            _ => 3,
        };
        let mut houses: Vec<_> = layout.houses().collect();
        houses.sort_by_key(|house| turn(house.kind()));

        let mut seats = vec![Vec::new(); cells];
        let mut peers = vec![Vec::new(); cells];
        let mut sight = vec![0; (cells * cells).div_ceil(64)];
        for (house, members) in houses.iter().map(|house| house.cells()).enumerate() {
            for (place, cell) in members.iter().map(|cell| cell.index()).enumerate() {
                seats[cell].push(Seat { house: house as u32, row: (house * side) as u32, place: 1 << place });
                for peer in members.iter().map(|peer| peer.index()).filter(|&peer| peer != cell) {
                    let pair = cell * cells + peer;
                    if sight[pair / 64] >> (pair % 64) & 1 == 0 {
                        sight[pair / 64] |= 1u64 << (pair % 64);
                        peers[cell].push(peer as u16);
                    }
                }
            }
        }
        let members: Vec<u16> = houses.iter().flat_map(|house| house.cells()).map(|cell| cell.index() as u16).collect();
        let crossings: Vec<_> =
            members.chunks(side).enumerate().map(|(at, cells)| crossings(at, cells, &seats)).collect();
        let crossed_with = |crossings: &[Crossing], place: usize| {
            crossings.iter().filter(|crossing| crossing.here >> place & 1 != 0).fold(0, |all, one| all | one.here)
        };
        Self {
            layout: layout.clone(),
            side,
            regions: houses.iter().filter(|house| turn(house.kind()) == 0).count(),
            kinds: houses.iter().map(|house| house.kind()).collect(),
            crossed: crossings.iter().flat_map(|all| (0..side).map(|place| crossed_with(all, place))).collect(),
            crossings,
            members,
            seats: seats.into_iter().map(Vec::into).collect(),
            peers: peers.into_iter().map(Vec::into).collect(),
            sight,
        }
    }

    #[inline]
    pub fn house_count(&self) -> usize {
        self.kinds.len()
    }

    #[inline]
    pub fn kind(&self, house: usize) -> HouseKind {
        self.kinds[house]
    }

    /// The first column and the first row. The others follow each in order.
    #[inline]
    pub fn first_lines(&self) -> (usize, usize) {
        (self.regions, self.regions + self.side)
    }

    /// The columns and rows, or else all other houses.
    #[inline]
    pub fn lines_or_not(&self, lines: bool) -> [Range<usize>; 2] {
        let end = self.regions + 2 * self.side;
        if lines { [self.regions..end, 0..0] } else { [0..self.regions, end..self.house_count()] }
    }

    #[inline]
    pub fn members(&self, house: usize) -> &[u16] {
        &self.members[house * self.side..][..self.side]
    }

    #[inline]
    pub fn cell(&self, house: usize, place: usize) -> usize {
        self.members[house * self.side + place].into()
    }

    #[inline]
    pub fn seats(&self, cell: usize) -> &[Seat] {
        &self.seats[cell]
    }

    /// The place of `cell` in `house` as a bit, or no bit if it lies outside.
    #[inline]
    pub fn place_bit(&self, house: usize, cell: usize) -> u64 {
        self.seats(cell).iter().find(|seat| seat.house as usize == house).map_or(0, |seat| seat.place)
    }

    #[inline]
    pub fn crossings(&self, house: usize) -> &[Crossing] {
        &self.crossings[house]
    }

    /// For each place of a house, the places that share a crossing with it.
    #[inline]
    pub fn crossed(&self, house: usize) -> &[u64] {
        &self.crossed[house * self.side..][..self.side]
    }

    /// The other cells that share a house with `cell`.
    #[inline]
    pub fn peers(&self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        self.peers[cell].iter().map(|&peer| peer.into())
    }

    #[inline]
    pub fn sees(&self, cell: usize, other: usize) -> bool {
        let pair = cell * self.seats.len() + other;
        self.sight[pair / 64] >> (pair % 64) & 1 != 0
    }
}

fn crossings(house: usize, cells: &[u16], seats: &[Vec<Seat>]) -> Box<[Crossing]> {
    let mut found: Vec<Crossing> = Vec::new();
    for (place, &cell) in cells.iter().enumerate() {
        for seat in seats[usize::from(cell)].iter().filter(|seat| seat.house as usize != house) {
            let (other, here, there) = (seat.house as usize, 1 << place, seat.place);
            match found.iter_mut().find(|crossing| crossing.other == other) {
                Some(known) => (known.here, known.there) = (known.here | here, known.there | there),
                None => found.push(Crossing { other, here, there }),
            }
        }
    }
    found.retain(|crossing| several(crossing.here));
    found.sort_by_key(|crossing| crossing.other);
    found.into()
}
