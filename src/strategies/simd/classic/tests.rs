//! A CPU runs only some of the forms, so here each is made to run on whatever CPU there is.

use fearless_simd::{Level, dispatch, prelude::*, u16x16, u32x4};

use super::lanes::{Boxes, Stored, nine};
use super::{Classic, Grid, frames, transfer};
use crate::Board;
use crate::generate::Corpus;
use crate::strategies::simd::stack::{Frame, Kernel, Verdict};

/// Each subproblem's verdict in the order of the search, with its cells unless it is dead.
type Tree = Vec<(Verdict, Option<[[u16; 16]; 9]>)>;

fn tree<S: Simd, V: Stored<S>>(simd: S, board: &Board, both_at_once: bool) -> Tree {
    simd.vectorize(
        #[inline(always)]
        || search::<S, V>(simd, board, both_at_once),
    )
}

#[inline(always)]
fn search<S: Simd, V: Stored<S>>(simd: S, board: &Board, both_at_once: bool) -> Tree {
    let mut root = Frame { grid: Classic::EMPTY, verdict: Verdict::UNSETTLED, depth: 0 };
    let cells = transfer::from_values(simd, board.values().unwrap().try_into().unwrap());
    nine!(n => V::from_wide(cells[n]).store(&mut root.grid[n]));
    let (mut stack, mut tree): (Vec<Frame<Grid>>, _) = (vec![root], Tree::new());
    while let Some(mut frame) = stack.pop().filter(|_| tree.len() < 300) {
        if frame.verdict == Verdict::UNSETTLED {
            frame.verdict = frames::propagate(simd, frames::load::<S, V>(simd, &frame.grid), &mut frame.grid);
        }
        let cells = frames::load::<S, V>(simd, &frame.grid).map(|cells| Boxes::widen(cells).to_array());
        tree.push((frame.verdict, (frame.verdict != Verdict::DEAD).then_some(cells)));
        if frame.verdict.0 < Verdict::SOLVED.0 {
            let mut child = frame;
            if both_at_once {
                frames::split_and_settle_both(simd, &mut frame, &mut child);
            } else {
                frames::split_and_settle_child::<S, V>(simd, &mut frame, &mut child);
            }
            stack.extend([frame, child]);
        }
    }
    tree
}

#[test]
fn every_form_searches_the_same_tree() {
    let corpora = ["minimal", "hard", "multiple", "unsolvable"].map(|name| Corpus::named(name).unwrap().boards());
    let (empty, mut nodes) = (Board::empty(&crate::Layout::classic()), 0);
    for board in corpora.iter().flatten().chain([&empty]) {
        dispatch!(Level::new(), simd => {
            let wide = tree::<_, u16x16<_>>(simd, board, false);
            assert!(wide == tree::<_, u32x4<_>>(simd, board, false), "packed: {board}");
            assert!(wide == tree::<_, u16x16<_>>(simd, board, true), "both halves at once: {board}");
            nodes += wide.len();
        });
    }
    assert!(nodes > 3000, "only {nodes} subproblems");
}
