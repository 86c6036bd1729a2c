//! A program that reads a puzzle and prints a solution, started anew and timed as a whole for each puzzle.

use super::program::{Launcher, Silence};
use super::{Entrant, Outcome, Turn};
use crate::dataset::Answer;
use crate::study::error::Result;
use crate::study::{Status, Task};
use crate::{Board, Solution};

/// What it may print for one puzzle.
const MAX_OUTPUT: usize = 256 << 10;
/// How much of an output without a grid is quoted.
const QUOTED_CHARS: usize = 200;

pub(super) struct Process(pub Launcher);

impl Entrant for Process {
    fn run(&mut self, turn: Turn<'_>) -> Result<Vec<Outcome>> {
        if turn.settings.task == Task::Count {
            let refusal = Outcome::failed(Status::Unsupported, "only a program with the line protocol can count");
            return Ok(vec![refusal; turn.boards.len()]);
        }
        let board = &turn.boards[0];
        let mut variables = vec![("NINEFOLD_LAYOUT", board.layout().to_string())];
        variables.extend(turn.seeds.map(|seeds| ("NINEFOLD_SEED", seeds[0].to_string())));
        let mut program = self.0.start(&variables)?;
        program.send(board.to_string_without_layout() + "\n");
        program.close_input();
        let mut output = String::new();
        let silence = loop {
            match program.read_line(turn.timeout.saturating_sub(program.started.elapsed())) {
                Ok(_) if output.len() > MAX_OUTPUT => break Silence::Flooded,
                Ok(line) => output.extend([&line, "\n"]),
                Err(silence) => break silence,
            }
        };
        let (outcome, elapsed) = match silence {
            Silence::Exited(status, at) if status.success() => (read_answer(&output, board), at - program.started),
            Silence::Late => (Outcome::of(Status::Timeout), program.started.elapsed()),
            _ => (Outcome::failed(Status::Crashed, program.explain(&silence)), program.started.elapsed()),
        };
        Ok(vec![Outcome { elapsed, ..outcome }])
    }
}

/// To print no grid is to say that there is no solution. The output is kept, in case that was not what it meant.
fn read_answer(output: &str, board: &Board) -> Outcome {
    // One that fails may print the puzzle, or as far as it got.
    let full = Answer::text(output).cells(board).ok().filter(|values| !values.contains(&0));
    match full.map(|values| Solution::from_values(board.layout(), &values)) {
        None => Outcome { detail: Some(quote(output.trim())), ..Outcome::answered(board, 0, vec![]) },
        Some(Ok(solution)) => Outcome::answered(board, 1, vec![solution]),
        Some(Err(error)) => Outcome::wrong_solution(error),
    }
}

fn quote(output: &str) -> String {
    let start: String = output.chars().take(QUOTED_CHARS).collect();
    match output {
        "" => "no grid was recognised, for it printed nothing".into(),
        _ => format!("no grid was recognised in its output: {start:?}{}", if start == output { "" } else { "…" }),
    }
}
