//! The boards with rules, for a strategy that takes them.

use super::Failure;
use super::cases::{Case, from_grid};
use crate::Rng;
use crate::strategies::Sat;
use crate::{Board, Layout, Limits, Solver};

/// Each kind of rule stands alone on a board small enough to list its grids, so that ignoring it shows. Mixes
/// on larger boards follow.
pub(super) const LAYOUTS: &[&str] = &[
    "2x2+cage:r2c2,r2c3,r3c3=7",
    "2x2+region:r1c1,r2c3,r3c2",
    "2x2+thermo:r1c1,r2c2,r3c3",
    "2x2+slow-thermo:r1c1,r2c2,r3c3,r4c4",
    "2x2+arrow:r1c1/r2c2,r3c3",
    "2x2+arrow:r1c1,r1c2/r2c2,r3c3,r4c4,r4c3",
    "2x2+double-arrow:r1c1,r2c2,r3c3,r4c3",
    "2x2+difference:r2c2,r2c3=2",
    "2x2+ratio:r2c2,r2c3",
    "2x2+xv-v:r2c2,r2c3",
    "2x2+less-than:r4c4,r1c1",
    "2x2+odd:r1c1,r3c3",
    "2x2+even:r1c1,r3c3",
    "2x2+minimum:r2c2,r2c3",
    "2x2+maximum:r2c2,r2c3",
    "2x2+little-killer:r1c2-r3c4=7",
    "2x2+sandwich:r2c1-r2c4=3",
    "2x2+x-sum:r4c2-r1c2=5",
    "2x2+skyscraper:r1c4-r1c1=3",
    "2x2+palindrome:r1c2,r2c3,r3c3,r3c2,r4c1",
    "2x2+between:r1c1,r2c2,r3c3,r4c4",
    "2x2+lockout:r1c1,r2c2,r3c3",
    "2x2+quadruple:r2c2,r2c3,r3c2,r3c3=1,1,2",
    "2x2+clone:r1c1,r1c2/r3c3,r3c4",
    "2x2+renban:r1c1,r2c2,r3c3",
    "2x2+whisper:r1c1,r2c2,r3c3",
    "2x2+region-sum:r2c1,r2c2,r2c3",
    "2x2+entropic:r1c1,r2c2,r3c3",
    "2x2+modular:r1c1,r2c2,r3c3",
    "2x2+nabner:r2c2,r3c3",
    "2x2+zipper:r1c1,r2c2,r3c3",
    "2x2+row-indexer:r2c2",
    "2x2+column-indexer:r2c2",
    "2x2+box-indexer:r2c2",
    "2x2+table:r1c1,r2c3,r4c4=1,1,2/2,3,4/4,4,1",
    "2x2+numbered-room:r2c4-r2c1=3",
    "2x2+sum-line:r1c1,r2c2,r3c3,r4c4=5",
    "2x2+sum-line:r1c1,r2c2,r2c3,r3c3,r1c1=5",
    "2x2+lunchbox:r1c1,r2c3,r3c2=2",
    "2x2+counting-circles:r1c1,r2c3,r3c2",
    "2x2+look-and-say:r1c1,r2c3,r3c2=2,1/0,4",
    "2x2+sequence:r1c1,r2c3,r3c2",
    "2x2+parity:r1c1,r2c2,r3c3",
    "2x2+group-line:r1c1,r2c2,r3c3=1,4/2,3",
    "2x2+digit:r1c1,r3c3=1,4",
    "2x2+sum:2*r1c1,-1*r2c2,1*r3c3=4",
    "2x2+neighbours:r1c1,r2c2,r3c3=1,2,4/2,3/3,1/4,1",
    "2x2+all-pairs:r1c1,r2c3,r3c2=1,1,2,4/2,2,4/3,3",
    "2x2+regex:r1c1,r2c2,r3c3=/1+.*|.[34]{2}/",
    "2x2+machine:r1c1,r2c2,r3c3=0,0,2,4/0,1,1,3/1,1,2,4/1",
    "2x2+either:(cage:r1c1,r2c3=3)/(thermo:r3c3,r4c4+digit:r1c1=4)/(x-sum:r2c1-r2c4=6)",
    "2x2+global-entropy",
    "2x2+global-mod",
    "2x2+global-groups=1/2,3",
    "2x2+anti-knight",
    "2x2+anti-king",
    "2x2+disjoint-groups",
    "2x2+no-other-ratios+ratio:r1c1,r1c2=4",
    "latin:4+no-other-xv+xv-v:r1c1,r1c2",
    "latin:5+non-consecutive",
    "2x3+xv-x:r1c1,r1c2+cage:r3c3,r3c4,r4c4=9+thermo:r6c1,r5c2,r4c3",
    "jigsaw:AAAABBEABBBBEADDDDEFFFDDEECFFFECCCCC+region-sum:r1c3,r1c4,r1c5+whisper:r6c1,r5c2,r5c3",
    "3x3+anti-knight+cage:r1c1,r1c2,r2c1=15+arrow:r5c5/r6c6,r7c7+sandwich:r9c1-r9c9=12",
    "4x4+cage:r1c1,r1c2,r2c1=40+renban:r8c8,r8c9,r9c9+between:r16c1,r15c2,r14c3",
];

/// Far more than a layout takes whose grids are not themselves a hard puzzle.
const GUESSES_FOR_A_GRID: u64 = 1_000_000;

/// There are many of the smallest layouts, so each gets only one in so many of the boards that come from its grid.
const THINNING: usize = 4;

/// Boards that come from one grid, down to one with a single given if its solutions can be listed.
pub(super) fn cases(layout: &Layout) -> Result<Vec<Case>, Failure> {
    let empty = Board::empty(layout);
    let grid = Solver::new(Sat::new()).with_limits(Limits::new().guesses(GUESSES_FOR_A_GRID)).solve(&empty);
    let grid = grid
        .map_err(|error| Failure::without_board("solutions", format_args!("a grid of {layout} to test on"), error))?;
    let Some(grid) = grid else { return Ok(Case::solved(empty).into_iter().collect()) };
    let step = if layout.side() <= 4 { THINNING } else { 1 };
    let mut cases = Vec::from_iter(from_grid(&Board::from(&grid), &mut Rng::new(0)).into_iter().step_by(step));
    let mut values = vec![0; layout.cells().len()];
    let corner = layout.side() - 1;
    values[corner] = grid.digits()[corner].get();
    cases.extend(Board::from_values(layout, &values).ok().and_then(Case::solved));
    Ok(cases)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::RuleKind;

    #[test]
    fn each_kind_of_rule_rules_out_a_solution_of_some_board() {
        let mut telling = Vec::new();
        for layout in LAYOUTS.iter().map(|text| text.parse::<Layout>().unwrap()) {
            let cases = cases(&layout).unwrap();
            for rule in layout.rules() {
                let others = layout.rules().iter().filter(|&other| other != rule).cloned();
                let looser = layout.without_rules().with_rules(others).unwrap();
                let has_more = |case: &Case| {
                    let candidates = Vec::from_iter(layout.cells().iter().map(|&cell| case.board.candidates(cell)));
                    let (board, count) = (
                        Board::from_candidates(&looser, &candidates).unwrap(),
                        case.solutions.iter().flatten().count(),
                    );
                    Solver::new(Sat::new()).count(&board, count as u64 + 1).unwrap().found() > count as u64
                };
                telling.extend(cases.iter().any(has_more).then_some(rule.kind()));
            }
        }
        assert_eq!(Vec::from_iter(RuleKind::ALL.iter().filter(|kind| !telling.contains(kind))), [] as [&RuleKind; 0]);
    }
}
