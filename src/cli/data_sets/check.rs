//! `ninefold check`.

use std::collections::BTreeSet;
use std::sync::Mutex;

use serde_json::Value;

use super::groups::{GroupArgs, Groups};
use crate::cli::answer::{AnswerFormat, Reply, word_for};
use crate::cli::columns::{ColumnArgs, Solutions, Table};
use crate::cli::input::Source;
use crate::cli::limits::LimitArgs;
use crate::cli::pipeline::{Output, PipelineArgs, Puzzle};
use crate::cli::{CliError, Status, terminal};
use crate::dataset::{Answer, Grade, Grader, Mark, Tally};
use crate::format::{self, Answers, Keep, ReadError, Record};
use crate::search::threads::lock;
use crate::text::{counted, terminal_safe};

const EXAMPLES: &str = "\
Each puzzle gets a line that starts with correct, wrong, missing or unreadable; after a tab come the place and the reason.
The answer in a text is what its last answer tag or \\boxed{} holds, or else its last grid. Any valid solution is
correct. The accuracy goes to standard error, and the status is 1 unless all are correct.
The limits are for finding a solution to count a wrong answer's cells against. No grade depends on them.

Examples:
  ninefold check results.csv                       a column such as prediction or answer
  ninefold check results.jsonl --column model_b
  ninefold check results.csv --by rating --bands 2,5,8
  ninefold check puzzles.txt answers.txt           a second file, in the same order";

const COLUMNS: [&str; 4] = ["cells", "cells_right", "blanks", "blanks_right"];

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, override_usage = "ninefold check [OPTIONS] [FILE] [ANSWERS]")]
#[command(mut_arg("files", |files| files.help("The puzzles, and then their answers if those are in a second file; - is standard input")))]
pub(in crate::cli) struct Args {
    /// The column or JSON member that holds the answers [default: the only one that could]
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    /// How to print the grades; here grid is the same as line [default: line]
    #[arg(long, value_enum)]
    format: Option<AnswerFormat>,
    #[command(flatten)]
    groups: GroupArgs,
    #[command(flatten)]
    columns: ColumnArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    pipeline: PipelineArgs,
}

/// What a run has seen so far.
#[derive(Default)]
struct Marking {
    tally: Tally,
    groups: Option<Groups>,
    /// The columns that answers came from.
    columns: BTreeSet<String>,
    has_found_answers: bool,
    has_lacked_answers: bool,
}

pub(super) fn run(args: &Args) -> Result<Status, CliError> {
    let mut marking = Marking { groups: args.groups.groups()?, ..Marking::default() };
    let format = args.columns.format(args.format, AnswerFormat::Line)?.without_grids();
    let table = &Table::new(format, Reply::columns(&COLUMNS), &args.columns, Solutions::Kept);
    let status = match &args.pipeline.input.sources()[..] {
        [_] => table.run(&args.pipeline, |pipeline| args.check_column(pipeline, table, &mut marking)),
        [Source::Stdin, Source::Stdin] => {
            return Err(CliError::new("standard input can be read only once: name a file of puzzles or of answers"));
        }
        [_, answers] => {
            let read = args.pipeline.input.open(answers)?.into_answers(args.column.as_deref());
            table.run(&args.pipeline, |pipeline| args.check_file(pipeline, table, (read, answers), &mut marking))
        }
        _ => return Err(CliError::new("check takes one file of puzzles, and at most one of answers")),
    };
    match status {
        // The rest was never graded, so it cannot be called correct.
        Err(CliError::ClosedPipe) => Ok(Status::Failure),
        status => marking.conclude(args.column.as_deref(), status?),
    }
}

impl Args {
    fn check_column(&self, pipeline: &PipelineArgs, table: &Table, marking: &mut Marking) -> Result<Status, CliError> {
        let (column, marking) = (self.column.clone(), Mutex::new(marking));
        pipeline.reading(move |reader| reader.with_answers(column.as_deref())).run(
            || Grader::new().with_limits(self.limits.limits()),
            |grader, puzzle, output| {
                let answer = puzzle.record.map(|record| (record, format::Answer::beside(record)));
                let grade = answer
                    .as_ref()
                    .map_or_else(|error| of_faulty_puzzle(error), |(record, answer)| grade(grader, record, &answer.0));
                lock(&marking).add(&grade, puzzle, answer.as_ref().ok().map(|(_, (answer, column))| (answer, *column)));
                write(table, &grade, puzzle, (puzzle.source, puzzle.line()), output);
            },
        )
    }

    fn check_file(
        &self,
        pipeline: &PipelineArgs,
        table: &Table,
        (mut answers, source): (Answers<'_>, &Source),
        marking: &mut Marking,
    ) -> Result<Status, CliError> {
        let has_groups = marking.groups.is_some();
        let mut puzzles =
            pipeline.reading(move |reader| if has_groups { reader.keeping(Keep::Fields) } else { reader });
        puzzles.input.files.truncate(1);
        let (mut grader, mut unanswered) = (Grader::new().with_limits(self.limits.limits()), 0);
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
            marking.add(&grade, puzzle, next.as_ref().map(|(_, answer)| (answer, answers.column())));
            write(table, &grade, puzzle, place, output);
        })?;
        if unanswered > 0 {
            let left = counted(unanswered, "puzzle", "puzzles");
            terminal::note(format!("{}: the answers end with {left} to go", source.name()));
            return Ok(status);
        }
        Ok(if marking.is_empty() { status } else { status.max(report_surplus(&mut answers, source)) })
    }
}

fn write(
    table: &Table,
    grade: &Grade,
    puzzle: Puzzle<'_>,
    (source, line): (&Source, Option<u64>),
    output: &mut Output,
) {
    if table.format == AnswerFormat::Line {
        output.text.extend(grade.mark.word().bytes());
        if let Some(reason) = &grade.reason {
            output.text.extend(format!("\t{}:{}: {}", source.name(), line.unwrap_or(1), terminal_safe(reason)).bytes());
        }
        return output.text.push(b'\n');
    }
    let answer = Reply { reason: grade.reason.as_deref().map(Into::into), ..Reply::new(grade.mark.word()) };
    let counts = grade.cells.map(|cells| [cells.all, cells.right, cells.blanks, cells.blanks_right]);
    let values = (0..COLUMNS.len()).map(|index| Value::from(counts.map(|counts| counts[index])));
    answer.write_with(COLUMNS.into_iter().zip(values), table, puzzle, output);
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
    fn is_empty(&self) -> bool {
        self.tally.puzzles() + self.tally.unreadable == 0
    }

    /// Counts a grade, with the answer and its column if one was looked for.
    fn add(&mut self, grade: &Grade, puzzle: Puzzle<'_>, answer: Option<(&format::Answer, Option<&str>)>) {
        self.tally.add(grade);
        self.groups.iter_mut().for_each(|groups| groups.add(puzzle, grade));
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
        if self.is_empty() {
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
        self.groups.as_ref().map(Groups::table).transpose()?.into_iter().for_each(terminal::note_lines);
        let status = if self.tally.unreadable > 0 { Status::Error } else { status };
        Ok(status.max(if self.tally.correct == self.tally.puzzles() { Status::Success } else { Status::Failure }))
    }
}
