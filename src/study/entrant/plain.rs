//! A program that reads a puzzle and prints a solution, started anew and timed as a whole for each puzzle.

use super::program::{Launcher, Silence};
use super::{Entrant, Outcome, Turn, parse_solution};
use crate::Board;
use crate::study::error::Result;
use crate::study::{Status, Task};

/// What it may print for one puzzle.
const MAX_OUTPUT: usize = 256 << 10;

pub(super) struct Plain(pub Launcher);

impl Entrant for Plain {
    fn run(&mut self, turn: Turn<'_>) -> Result<Vec<Outcome>> {
        if turn.settings.task == Task::Count {
            let refusal = Outcome::failed(Status::Unsupported, "only a program with the line protocol can count");
            return Ok(vec![refusal; turn.boards.len()]);
        }
        let board = &turn.boards[0];
        let mut program = self.0.start()?;
        program.send(format!("{board}\n"));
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

/// The first full grid in the output is the solution. To print none is to say that there is none.
fn read_answer(output: &str, board: &Board) -> Outcome {
    let cells = board.layout().cells().len();
    let is_digit = |symbol: char| symbol.is_ascii_alphanumeric() && symbol != '0';
    let is_number = |word: &&str| word.parse::<u8>().is_ok_and(|number| number > 0);
    let grid_in = |line: &str| {
        let words: Vec<&str> = line.split([' ', '\t', ',', ';', ':']).filter(|word| !word.is_empty()).collect();
        let packed = words.iter().find(|word| word.len() == cells && word.chars().all(is_digit));
        let is_spaced = words.len() == cells && words.iter().all(is_number);
        packed.map(ToString::to_string).or_else(|| is_spaced.then(|| words.join(",")))
    };
    match output.lines().find_map(grid_in).map(|grid| parse_solution(&grid, board)) {
        None => Outcome::answered(board, 0, vec![]),
        Some(Ok(solution)) => Outcome::answered(board, 1, vec![solution]),
        Some(Err(error)) => Outcome::wrong_solution(error),
    }
}
