//! A program that speaks the line protocol of `docs/external-solvers.md`, and reports its own times.

use std::borrow::Cow;
use std::fmt::Write;
use std::time::Duration;

use super::program::{Launcher, Program, Silence};
use super::{Entrant, Outcome, TURN, Turn, WARM_UP, WARM_UP_GUESSES};
use crate::dataset::Answer;
use crate::study::error::Result;
use crate::study::{Settings, Status, Task};
use crate::{Board, Solution};

const GREETING: &str = "ninefold 1\n";
/// How long a program may take to say that it is ready.
const START_UP: Duration = Duration::from_secs(10);
/// How long past the timeout a reply may come.
const GRACE: Duration = Duration::from_millis(500);

pub(super) struct ProtocolClient {
    launcher: Launcher,
    /// It lives from turn to turn, so that an interpreter or a JIT starts only once, and is paused in between.
    program: Option<Program>,
    /// Why it never got ready. There is no use in waiting for that again with every puzzle.
    unfit: Option<String>,
    /// Its mean time in the last block. Without one, it is given a single puzzle.
    pace: Option<Duration>,
}

/// The replies to a block, and the failure that cut them short, if one did.
type Replies = (Vec<Outcome>, Option<Outcome>);

impl ProtocolClient {
    pub(crate) fn new(launcher: Launcher) -> Self {
        Self { launcher, program: None, unfit: None, pace: None }
    }

    /// The running program, or a new one, or `None` if it is unfit.
    fn wake(&mut self) -> Result<Option<Program>> {
        if let Some(mut program) = self.program.take() {
            program.group.resume();
            // A line that nobody asked for would be taken for the next puzzle's answer.
            if matches!(program.read_line(Duration::ZERO), Err(Silence::Late)) {
                return Ok(Some(program));
            }
        }
        if self.unfit.is_some() {
            return Ok(None);
        }
        let mut program = self.launcher.start(&[])?;
        program.send(GREETING.into());
        self.unfit = match program.read_line(START_UP) {
            Ok(line) if line == "ready" => return Ok(Some(program)),
            Ok(line) => Some(format!("it said '{line}' in place of 'ready'")),
            Err(silence) => Some(format!("it never said 'ready': {}", program.explain(&silence))),
        };
        Ok(None)
    }

    /// The first of `boards` that it should get through in `span`.
    fn within<'a>(&self, span: Duration, boards: &'a [Board]) -> &'a [Board] {
        let count = self.pace.map_or(0, |pace| span.as_nanos() / pace.as_nanos().max(1));
        &boards[..boards.len().min(count as usize + 1)]
    }
}

impl Entrant for ProtocolClient {
    fn run(&mut self, turn: Turn<'_>) -> Result<Vec<Outcome>> {
        let Some(mut program) = self.wake()? else {
            let failure = Outcome::failed(Status::Crashed, self.unfit.as_deref().unwrap_or_default());
            return Ok(vec![failure; turn.boards.len()]);
        };
        if !turn.warm_up.is_empty() && self.pace.is_some_and(|pace| pace < WARM_UP) {
            let settings = &Settings { max_guesses: Some(WARM_UP_GUESSES), ..turn.settings.clone() };
            let boards = self.within(WARM_UP, turn.warm_up);
            let seeds = turn.seeds.map(|_| vec![0; boards.len()]);
            if let (_, Some(_)) = exchange(&mut program, Turn { settings, boards, seeds: seeds.as_deref(), ..turn }) {
                drop(program);
                return self.run(Turn { warm_up: &[], ..turn });
            }
        }
        let boards = self.within(TURN, turn.boards);
        let (outcomes, failure) = exchange(&mut program, Turn { boards, ..turn });
        let Some(failure) = failure else {
            program.group.pause();
            self.program = Some(program);
            self.pace = Some(outcomes.iter().map(|outcome| outcome.elapsed).sum::<Duration>() / boards.len() as u32);
            return Ok(outcomes);
        };
        drop(program);
        self.pace = None;
        // It may have been holding back replies, so only a puzzle that fails on its own gets the blame.
        match (boards.len(), outcomes.is_empty()) {
            (1, _) => Ok(vec![failure]),
            (_, true) => self.run(turn),
            (_, false) => Ok(outcomes),
        }
    }
}

/// Sends one block, and reads the replies. They are checked after the last, so as not to compete with the program.
fn exchange(program: &mut Program, turn: Turn<'_>) -> Replies {
    program.send(request(turn));
    let (mut lines, mut failure) = (Vec::new(), None);
    while lines.len() < turn.boards.len() && failure.is_none() {
        match program.read_line(turn.timeout.saturating_add(GRACE)) {
            Ok(line) => lines.push(line),
            Err(silence @ Silence::Late) => {
                let outcome = Outcome::failed(Status::Timeout, program.explain(&silence));
                failure = Some(Outcome { elapsed: turn.timeout, ..outcome });
            }
            Err(silence) => failure = Some(Outcome::failed(Status::Crashed, program.explain(&silence))),
        }
    }
    let mut outcomes = Vec::new();
    for (line, board) in lines.iter().zip(turn.boards) {
        match parse_reply(line, board, turn.settings) {
            Some(outcome) => outcomes.push(outcome),
            None => {
                return (outcomes, Some(Outcome::failed(Status::Crashed, format!("it broke the protocol: {line}"))));
            }
        }
    }
    (outcomes, failure)
}

fn request(turn: Turn<'_>) -> String {
    let Settings { task, limit, max_guesses, .. } = turn.settings;
    let guesses = max_guesses.map_or("-".into(), |guesses| guesses.to_string());
    let (size, timeout) = (turn.boards.len(), turn.timeout.as_nanos());
    let seeds: String = turn.seeds.into_iter().flatten().take(size).map(|seed| format!(" {seed}")).collect();
    let mut text = format!("block {size} {} {limit} {timeout} {guesses}{seeds}\n", task.word());
    for board in turn.boards {
        _ = writeln!(text, "{} {}", board.layout(), board.to_string_without_layout().replace(' ', ","));
    }
    text
}

fn parse_reply(line: &str, board: &Board, settings: &Settings) -> Option<Outcome> {
    let (word, rest) = line.split_once(' ').unwrap_or((line, "no reason given"));
    if word == "unsupported" {
        return Some(Outcome::failed(Status::Unsupported, rest));
    }
    let (named, fields): (Vec<&str>, Vec<&str>) = rest.split_whitespace().partition(|field| field.contains('='));
    let (named, mut fields) = (named.into_iter().map(parse_counter).collect::<Option<Vec<_>>>()?, fields.into_iter());
    let elapsed = Duration::from_nanos(fields.next()?.parse().ok()?);
    let guesses = match fields.next()? {
        "-" => None,
        number => Some(("guesses".into(), number.parse().ok()?)),
    };
    let outcome = match word {
        "stopped" => Outcome::of(Status::Stopped),
        "gave-up" => Outcome::of(Status::GaveUp),
        "timeout" => Outcome::of(Status::Timeout),
        "solved" => {
            let found = fields.next()?.parse().ok().filter(|&found| found <= settings.limit)?;
            let shown: Vec<&str> = fields.collect();
            if shown.len() as u64 != if settings.task == Task::Count { 0 } else { found } {
                return None;
            }
            match shown.into_iter().map(|text| read_solution(text, board)).collect() {
                Ok(shown) => Outcome::answered(board, found, shown),
                Err(error) => Outcome::wrong_solution::<String>(error),
            }
        }
        _ => return None,
    };
    Some(Outcome { elapsed, counters: named.into_iter().chain(guesses).collect(), ..outcome })
}

fn parse_counter(field: &str) -> Option<(Cow<'static, str>, u64)> {
    let is_name =
        |name: &str| (1..=40).contains(&name.len()) && name.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c));
    let (name, value) = field.split_once('=').filter(|(name, _)| is_name(name))?;
    Some((name.to_owned().into(), value.parse().ok()?))
}

fn read_solution(word: &str, board: &Board) -> std::result::Result<Solution, String> {
    let values = Answer::text(word).cells(board).map_err(|(_, reason)| reason)?;
    Solution::from_values(board.layout(), &values).map_err(|error| error.to_string())
}
