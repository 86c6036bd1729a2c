//! A layout's houses as sets of cells.

use super::cells::{BITS, Cells, ONLY, bit_of};
use crate::Layout;

/// No more houses than this are searched for a digit's places. Any others still bind, through `peers`.
const MOST_HOUSES: usize = 64;

#[derive(Clone, Debug)]
pub(in crate::strategies::simd) struct Houses {
    layout: Option<Layout>,
    /// By a cell's bit, the other cells of its houses.
    pub(super) peers: [Cells; BITS],
    /// By a cell's bit, a bit for each of its houses.
    pub(super) houses_of: [u64; BITS],
    /// A bit for each house.
    pub(super) all: u64,
    pub(super) members: [Cells; MOST_HOUSES],
    /// The members again, for eight houses at a time: a vector for each band, with a lane for each house.
    pub(super) by_eights: [[[u32; 8]; 3]; MOST_HOUSES / 8],
}

impl Houses {
    pub fn new() -> Self {
        let (peers, houses_of, members, by_eights) = ([[0; 4]; _], [0; _], [[0; 4]; _], [[[0; 8]; 3]; _]);
        Self { layout: None, peers, houses_of, all: 0, members, by_eights }
    }

    pub fn fit(&mut self, layout: &Layout) {
        if self.layout.as_ref() == Some(layout) {
            return;
        }
        *self = Self { layout: Some(layout.clone()), ..Self::new() };
        for (index, house) in layout.houses().enumerate() {
            let bits = house.cells().iter().map(|cell| bit_of(cell.index()));
            let members = bits.clone().fold([0; 4], |members, bit| union(members, ONLY[bit]));
            let flag = if index < MOST_HOUSES { 1 << index } else { 0 };
            for bit in bits {
                self.peers[bit] = union(self.peers[bit], members);
                self.houses_of[bit] |= flag;
            }
            if index < MOST_HOUSES {
                (self.all, self.members[index]) = (self.all | flag, members);
                (0..3).for_each(|band| self.by_eights[index / 8][band][index % 8] = members[band]);
            }
        }
        for (bit, peers) in self.peers.iter_mut().enumerate() {
            peers[bit / 32] &= !(1 << (bit % 32));
        }
    }
}

fn union(a: Cells, b: Cells) -> Cells {
    std::array::from_fn(|lane| a[lane] | b[lane])
}
