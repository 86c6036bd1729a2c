//! The law of leftovers. If some rows are nearly covered by as many regions, the cells that stick in hold the same digits
//! as those that stick out.

use std::collections::BTreeSet;

use super::{Cells, Domains, Lanes};
use crate::{House, HouseKind, Layout};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Balance {
    /// One side, and then the other.
    pub cells: Cells,
}

impl Balance {
    /// One for each run of rows or of columns that has leftovers.
    pub fn all(layout: &Layout) -> BTreeSet<Self> {
        let is_line = |house: &House<'_>| matches!(house.kind(), HouseKind::Row | HouseKind::Column);
        let (regions, mut all) = (Vec::from_iter(layout.houses().filter(|house| !is_line(house))), BTreeSet::new());
        if layout.box_shape().is_some() && regions.len() == layout.side() {
            return all;
        }
        for kind in [HouseKind::Row, HouseKind::Column] {
            let lines = Vec::from_iter(layout.houses_of_kind(kind));
            let runs = (1..lines.len()).flat_map(|count| lines.windows(count));
            all.extend(runs.filter_map(|run| Self::of(run, &regions, layout)));
        }
        all
    }

    /// Covers the lines with one region after another, each time the one that covers most.
    fn of(lines: &[House<'_>], regions: &[House<'_>], layout: &Layout) -> Option<Self> {
        let mut excess = vec![0_i32; layout.cells().len()];
        lines.iter().flat_map(|line| line.cells()).for_each(|cell| excess[cell.index()] = 1);
        for _ in lines {
            let covered = |region: &&House<'_>| region.cells().iter().filter(|cell| excess[cell.index()] > 0).count();
            regions.iter().max_by_key(covered)?.cells().iter().for_each(|cell| excess[cell.index()] -= 1);
        }
        let with = |wanted: i32| (0..).zip(&excess).filter(move |cell| *cell.1 == wanted).map(|cell| cell.0);
        let mut sides = [1, -1].map(|wanted| Cells::from_iter(with(wanted)));
        sides.sort();
        // As many cells as there are digits may well hold them all.
        let is_of_use = sides[0].len() == sides[1].len() && (1..layout.side()).contains(&sides[0].len());
        is_of_use.then(|| Self { cells: sides.into_iter().flatten().collect() })
    }

    #[inline(always)]
    pub fn apply<G: Domains>(&self, grid: &mut G) {
        let (none, (inner, outer)) = (grid.splat(0), self.cells.split_at(self.cells.len() / 2));
        for (from, to) in [(inner, outer), (outer, inner)] {
            let [mut available, mut fixed, mut placed, mut shared] = [none; 4];
            for (&from, &to) in from.iter().zip(to) {
                available |= grid.get(from);
                fixed |= grid.get(from).single();
                shared |= placed & grid.get(to);
                placed |= grid.get(to);
            }
            for &cell in to {
                let hidden = grid.get(cell) & fixed & !shared;
                grid.keep(cell, hidden.single() | (available & hidden.if_zero()));
            }
        }
    }
}
