//! What is asked of a strategy on each board.

use std::collections::HashSet;
use std::ops::ControlFlow;

use super::Failure;
use super::cases::Case;
use super::subject::{Candidate, Run, Subject};
use crate::{Board, CancelToken, Count, Digit, DigitSet, Event, Limits, SolveError, StopReason, Uniqueness};

/// A right strategy may take very long on a large empty board, so it is only watched for a while.
const GUESSES_ON_EMPTY_BOARDS: u64 = 2000;
const SOLUTIONS_ON_EMPTY_BOARDS: usize = 5;
/// Thousands of times what simple backtracking needs on any of the kit's boards.
const MAX_GUESSES: u64 = 10_000_000;
/// An incomplete strategy may search for ever, so this is what it gets on each board.
const INCOMPLETE_GUESSES: u64 = 200_000;
/// The other checks repeat only the start of a longer incomplete search, which shows as much as the whole.
const GUESSES_TO_REPEAT: u64 = 1000;
/// A longer search is stopped at this many points, evenly spread.
const STOPS: u64 = 8;
/// Each step of shrinking runs every check again, which is too slow on larger boards.
const LARGEST_SHRUNK_SIDE: usize = 9;

pub(super) enum Examined {
    /// What a new strategy does on the board.
    Passed(Box<Reference>),
    Refused,
}

/// The run that all others on a board must match, and the guesses that it was allowed.
pub(super) struct Reference {
    pub run: Run,
    budget: u64,
    /// Whether it finds a solution, given all of its guesses.
    pub has_solved: bool,
}

/// Runs every check that needs only one board.
pub(super) fn examine(candidate: Candidate<'_>, case: &Case) -> Result<Examined, Failure> {
    let subject = &mut Subject::new(candidate);
    let mut budget = match case.solutions {
        None => GUESSES_ON_EMPTY_BOARDS,
        Some(_) if candidate.is_incomplete => INCOMPLETE_GUESSES,
        Some(_) => MAX_GUESSES,
    };
    let mut run = list_all(subject, case, budget)?;
    if matches!(run.outcome, Err(SolveError::Unsupported(_))) {
        return Ok(Examined::Refused);
    }
    solutions(case, &run, candidate.is_incomplete)?;
    let has_solved = !run.solutions.is_empty();
    if candidate.is_incomplete && run.stats.guesses() > GUESSES_TO_REPEAT {
        budget = GUESSES_TO_REPEAT;
        run = list_all(subject, case, budget)?;
    }
    let first = Reference { run, budget, has_solved };
    repeats(&mut Subject::new(candidate), case, &first, "determinism", "a second new strategy")?;
    repeats(subject, case, &first, "reuse", "the same strategy a second time")?;
    if case.solutions.is_some() {
        questions(subject, &case.board, &first)?;
        events(subject, &case.board, &first)?;
        stops(subject, case, &first)?;
    }
    Ok(Examined::Passed(Box::new(first)))
}

/// Fills in cells for as long as the same check still fails.
pub(super) fn shrink(candidate: Candidate<'_>, case: &Case, mut failure: Failure) -> Failure {
    let layout = case.board.layout();
    let mut board = case.board.clone();
    for &cell in layout.cells().iter().filter(|_| layout.side() <= LARGEST_SHRUNK_SIDE) {
        let fuller = board.candidates(cell).iter().filter(|_| board.given(cell).is_none()).find_map(|digit| {
            let case = Case::solved(with_clue(&board, cell.index(), digit)?)?;
            let fault = examine(candidate, &case).err().filter(|fault| fault.check == failure.check)?;
            Some((case.board, fault))
        });
        if let Some(fuller) = fuller {
            (board, failure) = fuller;
        }
    }
    failure
}

fn with_clue(board: &Board, cell: usize, digit: Digit) -> Option<Board> {
    let layout = board.layout();
    if let Some(values) = board.values() {
        let mut values = values.to_vec();
        values[cell] = digit.get();
        return Board::from_values(layout, &values).ok();
    }
    let mut candidates: Vec<DigitSet> = layout.cells().iter().map(|&cell| board.candidates(cell)).collect();
    candidates[cell] = digit.into();
    Board::from_candidates(layout, &candidates).ok()
}

/// A strategy that has seen other boards must act as a new one does. It is left halted, ready for the next board.
pub(super) fn reuse(
    veteran: &mut Subject<'_>,
    case: &Case,
    new: &Examined,
    previous: Option<&Board>,
) -> Result<(), Failure> {
    match new {
        Examined::Passed(first) => {
            let history = previous.map_or(String::new(), |board| format!(" that last saw {board}"));
            repeats(veteran, case, first, "reuse", &format!("a strategy{history}"))?;
            veteran.list(&case.board, usize::MAX, first.run.stats.guesses().min(GUESSES_ON_EMPTY_BOARDS) / 2).map(drop)
        }
        Examined::Refused => list_all(veteran, case, GUESSES_ON_EMPTY_BOARDS).map(drop),
    }
}

fn list_all(subject: &mut Subject<'_>, case: &Case, budget: u64) -> Result<Run, Failure> {
    // One more than there are, so that even a strategy that repeats itself for ever comes to an end.
    let wanted = case.solutions.as_ref().map_or(SOLUTIONS_ON_EMPTY_BOARDS, |expected| expected.len() + 1);
    subject.list(&case.board, wanted, budget)
}

fn solutions(case: &Case, run: &Run, is_incomplete: bool) -> Result<(), Failure> {
    let expected = match case.solutions.as_deref() {
        Some([]) => "no solution".to_owned(),
        Some([only]) => format!("one solution, {only}"),
        Some(all) => format!("{} solutions", all.len()),
        None => "very many solutions".to_owned(),
    };
    let fail = |found: String| Err(Failure::new("solutions", &case.board, &expected, found));
    let mut seen = HashSet::new();
    if let Some(twice) = run.solutions.iter().find(|&solution| !seen.insert(solution)) {
        return fail(format!("the strategy gave the same solution twice: {twice}"));
    }
    let missed = case.solutions.iter().flatten().find(|solution| !seen.contains(solution));
    let counts_no_guesses = match (&run.outcome, &case.solutions, missed) {
        (Ok(_), _, Some(missed)) => return fail(format!("{run}, which misses {missed}")),
        (Err(SolveError::Stopped(StopReason::GaveUp)), ..) if !is_incomplete => {
            return fail(format!("{run}; conformance::Kit::incomplete tests a strategy that may"));
        }
        (Err(SolveError::Stopped(StopReason::Time)), ..) => true,
        (Err(SolveError::Stopped(_)), ..) if is_incomplete => false,
        (Ok(Count::Exact(_)), Some(_), _) | (Ok(Count::AtLeast(_)) | Err(SolveError::Stopped(_)), None, _) => {
            run.solutions.len() > 1 && run.stats.guesses() == 0
        }
        _ => return fail(run.to_string()),
    };
    if counts_no_guesses {
        let expected = "a call of Search::guess before each choice, or no limit can stop the search";
        return Err(Failure::new("limits", &case.board, expected, run));
    }
    Ok(())
}

fn repeats(
    subject: &mut Subject<'_>,
    case: &Case,
    first: &Reference,
    check: &'static str,
    who: &str,
) -> Result<(), Failure> {
    let Reference { run: first, budget, .. } = first;
    // A wrong answer here is the fault of the strategy's history, whichever way it shows.
    let found = match list_all(subject, case, *budget) {
        Ok(again) if again == *first => return Ok(()),
        Ok(again) if again.outcome == first.outcome && again.stats == first.stats => {
            "another order of solutions".into()
        }
        Ok(again) => again.to_string(),
        Err(failure) => failure.found,
    };
    Err(Failure::new(check, &case.board, format_args!("{first}, as at first"), format_args!("from {who}, {found}")))
}

/// Asks for one solution, for two, and for a count in which no solution is written.
fn questions(subject: &mut Subject<'_>, board: &Board, first: &Reference) -> Result<(), Failure> {
    let total = first.run.solutions.len() as u64;
    for (name, wanted) in [("solve", 1), ("uniqueness", 2), ("count", total + 1)] {
        let run = subject.ask(board, Limits::new().guesses(first.budget), |solver, _| {
            let found = match name {
                "solve" => u64::from(solver.solve(board)?.is_some()),
                "uniqueness" => match solver.uniqueness(board)? {
                    Uniqueness::None => 0,
                    Uniqueness::Unique(_) => 1,
                    Uniqueness::Multiple(..) => 2,
                },
                _ => {
                    solver.set_checked(false);
                    solver.count(board, wanted)?.found()
                }
            };
            Ok(count_up_to(wanted, found))
        })?;
        let right = if total < wanted { first.run.outcome.clone() } else { Ok(Count::AtLeast(wanted)) };
        if run.outcome != right {
            let right = right.map_or_else(|stop| stop.to_string(), |count| format!("a count of {count}"));
            return Err(Failure::new("solutions", board, format_args!("{right} from Solver::{name}"), run));
        }
    }
    Ok(())
}

fn count_up_to(wanted: u64, total: u64) -> Count {
    if total < wanted { Count::Exact(total) } else { Count::AtLeast(wanted) }
}

fn events(subject: &mut Subject<'_>, board: &Board, first: &Reference) -> Result<(), Failure> {
    let expected = &first.run.solutions;
    let (limits, wanted) = (Limits::new().guesses(first.budget), expected.len() as u64 + 1);
    let unobserved = subject.ask(board, limits.clone(), |solver, _| solver.count(board, wanted))?;
    let mut grid: Vec<Option<Digit>> = board.layout().cells().iter().map(|&cell| board.given(cell)).collect();
    let (mut has_placements, mut replayed) = (false, Vec::new());
    let replay = |event| match event {
        Event::Guess(cell, digit) | Event::Place(cell, digit) => {
            (grid[cell.index()], has_placements) = (Some(digit), true)
        }
        Event::Clear(cell) => grid[cell.index()] = None,
        Event::Solution => replayed.push(grid.iter().flatten().copied().collect::<Vec<Digit>>()),
        Event::DeadEnd => {}
    };
    let observed = subject.ask(board, limits, |solver, _| solver.observe(board, wanted, replay))?;
    if observed != unobserved {
        return Err(Failure::new("events", board, format_args!("{unobserved}, as with no observer"), observed));
    }
    let shown: HashSet<&[Digit]> = replayed.iter().map(Vec::as_slice).collect();
    match expected.iter().find(|solution| has_placements && !shown.contains(solution.digits())) {
        Some(missed) => {
            let expected = format_args!("that Guess, Place and Clear events replay to {missed}");
            Err(Failure::new("events", board, expected, "another grid at every Solution event"))
        }
        None => Ok(()),
    }
}

/// Stops the search by its guesses, by its caller and by cancellation, and each time runs it again.
fn stops(subject: &mut Subject<'_>, case: &Case, first: &Reference) -> Result<(), Failure> {
    let (board, guesses, total) = (&case.board, first.run.stats.guesses(), first.run.solutions.len());
    let mut stop =
        |how: String, right: Result<Count, SolveError>, run: &dyn Fn(&mut Subject<'_>) -> Result<Run, Failure>| {
            let stopped = run(subject)?;
            if stopped.outcome != right || !first.run.solutions.starts_with(&stopped.solutions) {
                return Err(Failure::new(
                    "limits",
                    board,
                    format_args!("the start of the same search, stopped {how}"),
                    stopped,
                ));
            }
            repeats(subject, case, first, "reuse", &format!("a strategy that was last stopped {how}"))
        };
    let points = guesses.min(STOPS);
    for limit in (0..points).map(|point| point * (guesses - 1) / (points - 1).max(1)) {
        let right = Err(SolveError::Stopped(StopReason::Guesses));
        stop(format!("after {limit} guesses"), right, &|subject| subject.list(board, total + 1, limit))?;
    }
    if total > 0 {
        let wanted = total.div_ceil(2);
        let right = Ok(Count::AtLeast(wanted as u64));
        stop(format!("after {wanted} solutions"), right, &|subject| subject.list(board, wanted, first.budget))?;
        stop("by cancellation".into(), Err(SolveError::Stopped(StopReason::Cancelled)), &|subject| {
            let token = CancelToken::new();
            subject.ask(board, Limits::new().cancel(token.clone()), |solver, _| {
                solver.for_each(board, |_| {
                    token.cancel();
                    ControlFlow::Continue(())
                })
            })
        })?;
    }
    Ok(())
}
