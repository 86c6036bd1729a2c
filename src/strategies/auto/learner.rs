//! `sat` within `auto`. It cannot pause without losing its way, so it runs the rest of the schedule between its own turns.
//!
//! It then makes the very guesses that it would make alone, and `auto` takes at most a fixed multiple of its time.

use super::members::Member;
use super::portfolio::Question;
use super::schedule::Schedule;
use crate::search::Probe;
use crate::strategies::sat::Oracle;
use crate::{Halt, Search};

/// `sat` starts afresh when its learnt clauses take this many words, which keeps a run of any length under 1 GB.
const MOST_LEARNT: usize = 24 << 20;

/// Runs a schedule to its end.
pub(super) fn finish(schedule: &mut Schedule<'_>, search: &mut Search<'_>) -> Result<(), Halt> {
    // It is encoded when first needed, and then kept for what it has learnt.
    let mut oracle: Option<Oracle> = None;
    let mut asked = schedule.run(search)?;
    while let Some(question) = asked.take() {
        let (mut since, is_part) = (search.work, question != Question::Whole);
        // A part may hold a solution that it has blocked, or one that the sample lacks.
        let is_stale =
            schedule.portfolio.drop_sample(search) || is_part && oracle.as_ref().is_some_and(Oracle::has_blocked);
        oracle.take_if(|oracle| is_stale || oracle.is_full());
        if oracle.is_none() {
            let Some(board) = schedule.portfolio.for_sat(search)? else { return Ok(()) };
            oracle = Oracle::new(&board, Default::default(), search)?.map(|oracle| oracle.holding_at_most(MOST_LEARNT));
        }
        let Some(oracle) = &mut oracle else {
            schedule.portfolio.dismiss(Member::Sat);
            asked = schedule.run(search)?;
            continue;
        };
        let mut is_dropped = false;
        let answer = oracle.ask(question.part(), schedule.portfolio.next_turn(Member::Sat), search, &mut |search| {
            schedule.portfolio.charge(Member::Sat, search.work - since);
            asked = schedule.run(search)?;
            (since, is_dropped) = (search.work, asked.as_ref() != Some(&question));
            Ok((!is_dropped).then(|| schedule.portfolio.next_turn(Member::Sat)))
        })?;
        if is_dropped {
            continue;
        }
        schedule.portfolio.charge(Member::Sat, search.work - since);
        match answer {
            Probe::Found(solution) if !is_part => {
                // If it has blocked one before, or another member has found one, this may have been reported.
                schedule.portfolio.has_several |= oracle.has_blocked();
                oracle.block(&solution);
                if search.stats().solutions() == 0 {
                    schedule.take_answer(&question, Probe::Found(solution), search)?;
                }
            }
            answer => schedule.take_answer(&question, answer, search)?,
        }
        asked = schedule.run(search)?;
    }
    Ok(())
}
