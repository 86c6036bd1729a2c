//! Chains that strike candidates out as they go, so that several earlier consequences together can give the next.
//!
//! An assumption is false if it ends in a contradiction, and a fact is true if it follows from every case.

use super::Technique::{self, *};
use crate::human::chains::{Fact, Links, Workshop};
use crate::human::grid::Grid;
use crate::human::hunt::{Flow, Hunt};

/// What a chain turns to when it has run dry, in this order.
pub(super) const PATTERNS: [Technique; 5] = [Pointing, Claiming, HiddenPair, NakedPair, XWing];

pub(super) fn unaided(grid: &Grid, workshop: &mut Workshop, hunt: &mut Hunt<'_>) -> Flow {
    find(grid, workshop, &[], hunt)
}

pub(super) fn with_patterns(grid: &Grid, workshop: &mut Workshop, hunt: &mut Hunt<'_>) -> Flow {
    find(grid, workshop, &PATTERNS, hunt)
}

pub(super) fn find(grid: &Grid, workshop: &mut Workshop, aids: &[Technique], hunt: &mut Hunt<'_>) -> Flow {
    for candidate in 0..workshop.web.len() {
        for source in [Fact::on(candidate), Fact::off(candidate)] {
            workshop.follow(grid, source, Links::ALL.dynamic(), aids, hunt)?;
            workshop.refute(source, hunt);
        }
        workshop.compare_both_ways(candidate, hunt);
        workshop.compare_groups_ending_at(candidate, |_, _| true, hunt);
    }
    Ok(())
}
