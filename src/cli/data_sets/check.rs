//! `ninefold check`.

use std::collections::BTreeSet;
use std::sync::Mutex;

use serde_json::Value;

use crate::cli::answer::{AnswerFormat, Reply, word_for};
use crate::cli::input::Source;
use crate::cli::limits::LimitArgs;
use crate::cli::pipeline::{Output, PipelineArgs, Puzzle, lock};
use crate::cli::{CliError, Status, terminal};
use crate::dataset::{Answer, Grade, Grader, Mark, Tally};
use crate::format::{self, Answers, ReadError, Record};
use crate::text::counted;
use crate::text::terminal_safe;

const EXAMPLES: &str = "\
Each puzzle gets a line that starts with correct, wrong or missing; after a tab come the place and the reason. Any
valid solution is correct. The accuracy goes to standard error, and the status is 1 unless all are correct.
The limits are for finding a solution to count a wrong answer's cells against. No grade depends on them.

Examples:
  ninefold check results.csv                       a column such as prediction or answer
  ninefold check results.jsonl --column model_b
  ninefold check puzzles.txt answers.txt           a second file, in the same order";

const COLUMNS: [&str; 4] = ["cells", "cells_right", "blanks", "blanks_right"];

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, override_usage = "ninefold check [OPTIONS] [FILE] [ANSWERS]")]
#[command(mut_arg("files", |files| files.help("The puzzles, and then their answers if those are in a second file; - is standard input")))]
pub(in crate::cli) struct Args {
    /// The column or JSON member that holds the answers [default: the only one that could]
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    /// How to print the grades; here grid is the same as line
    #[arg(long, value_enum, default_value_t = AnswerFormat::Line)]
    format: AnswerFormat,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    pipeline: PipelineArgs,
}

/// What a run has seen so far.
#[derive(Default)]
struct Marking {
    tally: Tally,
    /// The columns that answers came from.
    columns: BTreeSet<String>,
    has_found_answers: bool,
    has_lacked_answers: bool,
}

pub(super) fn run(args: &Args) -> Result<Status, CliError> {
    let mut marking = Marking::default();
    let status = match &args.pipeline.input.sources()[..] {
        [_] => args.check_column(&mut marking),
        [Source::Stdin, Source::Stdin] => {
            return Err(CliError::new("standard input can be read only once: name a file of puzzles or of answers"));
        }
        [_, answers] => args.check_file(answers, &mut marking),
        _ => return Err(CliError::new("check takes one file of puzzles, and at most one of answers")),
    };
    match status {
        // The rest was never graded, so it cannot be called correct.
        Err(CliError::ClosedPipe) => Ok(Status::Failure),
        status => marking.conclude(args.column.as_deref(), status?),
    }
}

impl Args {
    fn begin(&self) -> Result<(), CliError> {
        self.pipeline.begin(&self.format.heading_with(&COLUMNS))
    }

    fn check_column(&self, marking: &mut Marking) -> Result<Status, CliError> {
        let (column, marking) = (self.column.clone(), Mutex::new(marking));
        self.begin()?;
        self.pipeline.reading(move |reader| reader.with_answers(column.as_deref())).run(
            || Grader::new().with_limits(self.limits.limits()),
            |grader, puzzle, output| {
                let answer = puzzle.record.map(|record| (record, format::Answer::beside(record)));
                let grade = answer
                    .as_ref()
                    .map_or_else(|error| of_faulty_puzzle(error), |(record, answer)| grade(grader, record, &answer.0));
                lock(&marking).add(&grade, answer.as_ref().ok().map(|(_, (answer, column))| (answer, *column)));
                self.write(&grade, puzzle, (puzzle.source, puzzle.line()), output);
            },
        )
    }

    fn check_file(&self, source: &Source, marking: &mut Marking) -> Result<Status, CliError> {
        let mut puzzles = self.pipeline.clone();
        puzzles.input.files.truncate(1);
        let mut answers = self.pipeline.input.open(source)?.into_answers(self.column.as_deref());
        let (mut grader, mut unanswered) = (Grader::new().with_limits(self.limits.limits()), 0);
        self.begin()?;
        let status = puzzles.in_turn(|puzzle, output| {
            let next = if unanswered == 0 { answers.next_for(puzzle.record.ok()) } else { None };
            let next =
                next.and_then(|next| next.map_err(|error| output.note(Status::Error, source.describe(&error))).ok());
            unanswered += u64::from(next.is_none());
            let (grade, place) = match (puzzle.record, &next) {
                (Ok(record), Some((line, answer))) => (grade(&mut grader, record, answer), (source, Some(*line))),
                (Ok(record), None) => {
                    (grade(&mut grader, record, &format::Answer::Missing), (puzzle.source, puzzle.line()))
                }
                (Err(error), _) => (of_faulty_puzzle(error), (puzzle.source, puzzle.line())),
            };
            marking.add(&grade, next.as_ref().map(|(_, answer)| (answer, answers.column())));
            self.write(&grade, puzzle, place, output);
        })?;
        if unanswered > 0 {
            let left = counted(unanswered, "puzzle", "puzzles");
            terminal::note(format!("{}: the answers end with {left} to go", source.name()));
            return Ok(status);
        }
        Ok(if marking.tally.puzzles() == 0 { status } else { status.max(report_surplus(&mut answers, source)) })
    }

    fn write(&self, grade: &Grade, puzzle: Puzzle<'_>, (source, line): (&Source, Option<u64>), output: &mut Output) {
        if self.format.without_grids() == AnswerFormat::Line {
            output.text.extend(grade.mark.word().bytes());
            if let Some(reason) = &grade.reason {
                output
                    .text
                    .extend(format!("\t{}:{}: {}", source.name(), line.unwrap_or(1), terminal_safe(reason)).bytes());
            }
            return output.text.push(b'\n');
        }
        let answer = Reply { reason: grade.reason.as_deref().map(Into::into), ..Reply::new(grade.mark.word()) };
        let counts = grade.cells.map(|cells| [cells.all, cells.right, cells.blanks, cells.blanks_right]);
        let values = (0..COLUMNS.len()).map(|index| Value::from(counts.map(|counts| counts[index])));
        answer.write_with(COLUMNS.into_iter().zip(values), self.format, puzzle, output);
    }
}

fn grade(grader: &mut Grader, record: &Record, answer: &format::Answer) -> Grade {
    let answer = Answer::read(answer).in_alphabet(record.alphabet());
    grader.grade_beside(record.board(), answer, || record.solution().ok().flatten())
}

/// No answer to an invalid puzzle can be right, and nothing can be said of an answer to an unreadable one.
fn of_faulty_puzzle(error: &ReadError) -> Grade {
    let (mark, fault) = (if error.is_invalid() { Mark::Wrong } else { Mark::Missing }, word_for(error));
    Grade { mark, reason: Some(format!("the puzzle is {fault}: {}", error.message())), cells: None }
}

/// More answers than puzzles mean that the two files are not of one set, or are out of step.
fn report_surplus(answers: &mut Answers<'_>, source: &Source) -> Status {
    while let Some(next) = answers.next_for(None) {
        match next {
            Ok((_, format::Answer::Missing)) => {}
            Ok((line, _)) => {
                terminal::note(format!("{}:{line}: there are more answers than puzzles", source.name()));
                return Status::Failure;
            }
            Err(error) => {
                terminal::note(source.describe(&error));
                return Status::Error;
            }
        }
    }
    Status::Success
}

impl Marking {
    /// Counts a grade, with the answer and its column if one was looked for.
    fn add(&mut self, grade: &Grade, answer: Option<(&format::Answer, Option<&str>)>) {
        self.tally.add(grade);
        match answer {
            Some((format::Answer::NoColumn, _)) => self.has_lacked_answers = true,
            Some((_, column)) => {
                self.has_found_answers = true;
                if let Some(column) = column.filter(|&column| !self.columns.contains(column)) {
                    self.columns.insert(column.to_owned());
                }
            }
            None => {}
        }
    }

    /// Prints the summary, unless it would mislead.
    fn conclude(&self, column: Option<&str>, status: Status) -> Result<Status, CliError> {
        let names = Vec::from_iter(self.columns.iter().map(|name| format!("'{name}'"))).join(" and ");
        if self.tally.puzzles() == 0 {
            return if status == Status::Error {
                Ok(status)
            } else {
                Err(CliError::new("there is no puzzle to grade"))
            };
        }
        if self.has_lacked_answers && !self.has_found_answers {
            return Err(CliError::new(match column {
                Some(column) => format!("there is no column '{column}' to take answers from"),
                None => "there are no answers: name their column with --column, or give a second file".to_owned(),
            }));
        }
        // A row without a prediction must not be graded by its reference solution.
        if self.columns.len() > 1 && column.is_none() {
            return Err(CliError::new(format!("the answers came from {names}: name one with --column")));
        }
        if !names.is_empty() {
            terminal::note(format!("answers: the column {names}"));
        }
        terminal::note_lines(&self.tally);
        Ok(status.max(if self.tally.correct == self.tally.puzzles() { Status::Success } else { Status::Failure }))
    }
}
