//! What `auto` does when its fast path stalls.
//!
//! The helpers here never report a solution. They only say whether a subproblem has one: if not, the fast path
//! drops it, and if so, the fast path is steered there. So nothing is reported twice, and a board with millions of
//! solutions is still counted at full speed. When nobody gets anywhere, every budget doubles.

use super::Turns;
use crate::search::Probe;
use crate::strategies::propagate::{Infer, Recipe};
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
    let matching = Propagate::with_recipe(Recipe { infer: Infer::AllDiff, ..Recipe::default() });
    let mut helpers = Helpers { board, turns, matching, oracle: None };
    loop {
        let found = search.stats().solutions();
        tracing::debug!(found, "auto escalates: the fast path made {} guesses in vain", helpers.turns.patience);
        search.add("escalations", 1);
        // Until there is a solution, ask about the whole board. Early wrong guesses can make a part far harder.
        let answer = if found == 0 { helpers.decide(board, search)? } else { helpers.prune(engine, search)? };
        match answer {
            Probe::Refuted => return Ok(()),
            Probe::Undecided => helpers.turns = helpers.turns.doubled(),
            Probe::Found(solution) => {
                if found == 0 {
                    engine.rewind(board);
                }
                engine.steer(board, &solution);
            }
        }
        if engine.resume(board, search, helpers.turns.patience)? == Progress::Exhausted {
            return Ok(());
        }
    }
}

struct Helpers<'a> {
    board: &'a Board,
    turns: Turns,
    matching: Propagate,
    /// Encoded when first needed, and then kept for what it has learnt.
    oracle: Option<Oracle<'a>>,
}

impl Helpers<'_> {
    /// Drops open subproblems until one has a solution or proves too hard. `Refuted` means that none is left.
    fn prune(&mut self, engine: &mut dyn Resumable, search: &mut Search<'_>) -> Result<Probe, Halt> {
        loop {
            let answer = match Board::from_candidates(self.board.layout(), &engine.peek(self.board)) {
                Ok(part) => self.decide(&part, search)?,
                Err(_clash) => Probe::Refuted,
            };
            if !matches!(answer, Probe::Refuted) || !engine.discard() {
                return Ok(answer);
            }
        }
    }

    /// Asks each helper in turn whether `part`, which is the board or a narrowing of it, has a solution.
    fn decide(&mut self, part: &Board, search: &mut Search<'_>) -> Result<Probe, Halt> {
        // Most stalls come from some cells having too few digits between them. Matching sees that at once, and
        // clause learning only in exponential time.
        let mut answer = search.probe(&mut self.matching, part, self.turns.matching)?;
        let budget = self.turns.sat;
        if matches!(answer, Probe::Undecided) {
            tracing::debug!(budget, "auto asks sat: propagate:infer=alldiff could not decide");
            let oracle = match &mut self.oracle {
                Some(oracle) => oracle,
                none => none.insert(Oracle::new(self.board, search)?),
            };
            answer = oracle.ask(part, budget, search)?;
        }
        // Each of these is the best on a few boards. Their shares are in guesses, whose costs differ widely.
        let others: [(&str, &mut dyn Strategy, u64); 4] = [
            ("propagate:infer=alldiff", &mut self.matching, budget / 8),
            ("dlx", &mut Dlx::new(), budget / 2),
            ("min-box", &mut MinBox::new(), budget / 2),
            ("naive", &mut Naive::new(), budget.saturating_mul(32)),
        ];
        for (name, strategy, share) in others {
            if matches!(answer, Probe::Undecided) {
                tracing::debug!(share, "auto asks {name}: nothing before it could decide");
                answer = search.probe(strategy, part, share)?;
            }
        }
        Ok(answer)
    }
}
