//! What `auto` does when its fast path stalls.
//!
//! The helpers here never report a solution. They only say whether a subproblem has one: if not, the fast path
//! drops it, and if so, the fast path is steered there. So nothing is reported twice, and a board with millions of
//! solutions is still counted at full speed. When nobody gets anywhere, every budget doubles.

use super::Turns;
use crate::search::Probe;
use crate::strategies::propagate::{Branch, Infer, Order, Recipe};
use crate::strategies::resumable::{Progress, Resumable};
use crate::strategies::sat::Oracle;
use crate::strategies::{Dlx, MinBox, Naive, Propagate};
use crate::{Board, Halt, Search, Strategy};

#[cold]
pub(super) fn finish(
    engine: &mut dyn Resumable,
    board: &Board,
    search: &mut Search<'_>,
    turns: Turns,
) -> Result<(), Halt> {
    let mut oracle = Oracle::new(board, search)?;
    let mut effort: u64 = 1;
    loop {
        let found = search.stats().solutions();
        tracing::debug!(found, effort, "auto escalates to sat: the fast path has gone too long without a solution");
        search.add("escalations", 1);
        let budget = turns.sat.saturating_mul(effort);
        // Until there is a solution, ask about the whole board. Early wrong guesses can make a part far harder.
        let answer = if found == 0 {
            ask_everyone(&mut oracle, search, budget)?
        } else {
            prune(engine, &mut oracle, board, search, budget)?
        };
        match answer {
            Probe::Refuted => return Ok(()),
            Probe::Undecided => effort = effort.saturating_mul(2),
            Probe::Found(solution) => {
                if found == 0 {
                    engine.rewind(board);
                }
                engine.steer(board, &solution);
            }
        }
        if engine.resume(board, search, turns.patience.saturating_mul(effort))? == Progress::Exhausted {
            return Ok(());
        }
    }
}

/// Drops open subproblems until one has a solution or proves too hard. `Refuted` means that none is left.
fn prune(
    engine: &mut dyn Resumable,
    oracle: &mut Oracle<'_>,
    board: &Board,
    search: &mut Search<'_>,
    budget: u64,
) -> Result<Probe, Halt> {
    loop {
        search.poll()?;
        let answer = oracle.ask(Some(&engine.peek(board)), budget, search)?;
        if !matches!(answer, Probe::Refuted) || !engine.discard() {
            return Ok(answer);
        }
    }
}

/// Asks `sat` for any solution, and then the strategies that are strong where it is weak.
fn ask_everyone(oracle: &mut Oracle<'_>, search: &mut Search<'_>, budget: u64) -> Result<Probe, Halt> {
    let mut answer = oracle.ask(None, budget, search)?;
    // Matching sees at once that some cells have too few digits between them, which clause learning cannot.
    let matching = Recipe { infer: Infer::AllDiff, branch: Branch::MinCell, order: Order::Random, seed: budget };
    // Their shares are in guesses, which cost each of them a very different time.
    let others: [(&str, &mut dyn Strategy, u64); 4] = [
        ("propagate:infer=alldiff", &mut Propagate::with_recipe(matching), budget / 8),
        ("dlx", &mut Dlx::new(), budget / 2),
        ("min-box", &mut MinBox::new(), budget / 2),
        ("naive", &mut Naive::new(), budget.saturating_mul(64)),
    ];
    for (name, strategy, share) in others {
        if !matches!(answer, Probe::Undecided) {
            break;
        }
        tracing::debug!(share, "auto escalates to {name}: nothing before it has decided the board");
        answer = search.probe(strategy, share)?;
    }
    Ok(answer)
}
