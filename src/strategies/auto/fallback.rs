//! What `auto` does when its fast path stalls.
//!
//! The portfolio only says whether a subproblem has a solution. If it has none, the fast path drops it. If it has one, that
//! is reported and the fast path goes on round it. So nothing is reported twice, and a board with millions of
//! solutions is still counted at full speed. When nobody gets anywhere, the next round has twice the budgets.

use std::cell::OnceCell;

use super::budgets::Budgets;
use super::portfolio::{Portfolio, Situation};
use crate::search::Probe;
use crate::search::resumable::{Progress, Resumable};
use crate::strategies::Walk;
use crate::{Board, Halt, Search};

#[cold]
pub(super) fn finish(
    engine: &mut dyn Resumable,
    walk: &mut Walk,
    board: &Board,
    search: &mut Search<'_>,
    budgets: &Budgets,
) -> Result<(), Halt> {
    let (narrowed, mut round) = (OnceCell::new(), 0);
    let mut portfolio = Portfolio::new(board, budgets, walk, &narrowed);
    loop {
        let found = search.stats().solutions();
        tracing::debug!(found, round, "auto escalates: the fast path is getting nowhere");
        search.add("escalations", 1);
        let situation = Situation { round, depth: engine.depth() };
        // Until there is a solution, ask about the whole board. Early wrong guesses can make a part far harder.
        let answer = match found {
            0 => portfolio.decide(None, situation, search)?,
            _ => prune(engine, &mut portfolio, board, situation, search)?,
        };
        match answer {
            Probe::Refuted => return Ok(()),
            Probe::Undecided => round += 1,
            Probe::Found(solution) => {
                search.show(|cell| Some(solution[cell.index()]));
                search.solution(|cells| cells.copy_from_slice(&solution))?;
                if found == 0 {
                    engine.rewind(board);
                }
                if !engine.block(board, &solution, search)? {
                    return Ok(());
                }
            }
        }
        let cutoff = budgets.cutoff.saturating_mul(2_u64.saturating_pow(round));
        if engine.resume(board, search, cutoff)? == Progress::Exhausted {
            return Ok(());
        }
    }
}

/// Drops open subproblems until one has a solution or proves too hard. `Refuted` means that none is left.
fn prune(
    engine: &mut dyn Resumable,
    portfolio: &mut Portfolio<'_>,
    board: &Board,
    situation: Situation,
    search: &mut Search<'_>,
) -> Result<Probe, Halt> {
    loop {
        let answer = match Board::from_candidates(board.layout(), &engine.peek(board)) {
            Ok(part) => portfolio.decide(Some(&part), situation, search)?,
            Err(_clash) => Probe::Refuted,
        };
        if !matches!(answer, Probe::Refuted) || !engine.discard() {
            return Ok(answer);
        }
    }
}
