//! Pair constraints, as what one cell's candidates allow in some others.

use std::sync::Arc;

use super::{Cells, Domains, Lanes};
use crate::model::PairTable;

#[derive(Clone, Debug)]
pub(crate) struct Link {
    pub from: u16,
    pub to: Cells,
    /// For each digit, those that it allows. With no table, the cells need only differ.
    pub partners: Option<Arc<[u64]>>,
}

impl Link {
    pub fn steps(&self) -> usize {
        4 + self.to.len() + self.partners.as_ref().map_or(0, |partners| partners.len())
    }

    #[inline(always)]
    pub fn apply(&self, grid: &mut impl Domains) {
        let digits = grid.get(self.from);
        let mut allowed = !digits.single();
        if let Some(partners) = &self.partners {
            allowed = grid.splat(0);
            let mut digit = grid.splat(1);
            for &partners in partners.iter() {
                allowed |= !(digits & digit).if_zero() & grid.splat(partners);
                digit = digit + digit;
            }
        }
        for &cell in &self.to {
            grid.keep(cell, allowed);
        }
    }
}

/// Gathers pairs into as few links as can be.
pub(super) struct Links {
    by_cell: Vec<Vec<Link>>,
    /// The last table, and what it allows in each direction. A rule's pairs share theirs.
    latest: Option<(PairTable, [Arc<[u64]>; 2])>,
}

impl Links {
    pub fn new(cells: usize) -> Self {
        Self { by_cell: vec![Vec::new(); cells], latest: None }
    }

    pub fn finish(self) -> impl Iterator<Item = Link> {
        self.by_cell.into_iter().flatten()
    }

    pub fn add(&mut self, [a, b]: [u16; 2], table: &PairTable) {
        self.latest.take_if(|(latest, _)| latest != table);
        let (_, [forwards, backwards]) = self.latest.get_or_insert_with(|| {
            let leading_to = |second| (0..table.len()).map(|first| (table[first].bits() >> second & 1) << first).sum();
            let forwards = table.iter().map(|partners| partners.bits()).collect();
            (table.clone(), [forwards, (0..table.len()).map(leading_to).collect()])
        });
        for (from, to, partners) in [(a, b, forwards), (b, a, backwards)] {
            let links = &mut self.by_cell[usize::from(from)];
            match links.last_mut().filter(|link| link.partners.as_ref() == Some(partners)) {
                Some(link) => link.to.push(to),
                None => links.push(Link { from, to: Cells::from_slice(&[to]), partners: Some(partners.clone()) }),
            }
        }
    }
}
