//! `ninefold rate`.

use std::io::Write;

use serde_json::Value;

use super::techniques::TechniqueArgs;
use crate::cli::answer::AnswerFormat;
use crate::cli::columns::{ColumnArgs, Solutions, Table};
use crate::cli::limits::LimitArgs;
use crate::cli::pipeline::{Output, PipelineArgs, Puzzle};
use crate::cli::{CliError, Status, answer};
use crate::format::Row;
use crate::generate::Difficulty;
use crate::human::{Rated, Rater, Score};

const EXAMPLES: &str = "\
Each puzzle gets its rating and its hardest technique, a bound such as >=9.5 if the techniques run out, or one word:
multiple, unsolvable, stopped, invalid, unreadable, or unsupported if it has rules such as cages.

Examples:
  ninefold rate puzzles.txt
  ninefold rate puzzles.txt --format csv > rated.csv
  ninefold rate hardest.txt --without nested      >=9.5 at once, where a rating would take seconds";

const COLUMNS: [&str; 8] = ["rating", "exact", "technique", "pearl", "diamond", "clues", "grade", "reason"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum RateFormat {
    /// The rating and the hardest technique
    Line,
    /// A JSON object for each puzzle, with the first steps' ratings, the clues and the grade too
    Jsonl,
    /// The same as a row for each puzzle, under a heading
    Csv,
}

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Args {
    /// How to print the ratings [default: line]
    #[arg(long, value_enum)]
    format: Option<RateFormat>,
    #[command(flatten)]
    columns: ColumnArgs,
    #[command(flatten)]
    techniques: TechniqueArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    pipeline: PipelineArgs,
}

/// A rating, or the word and the reason that stand in its place.
type Attempt = Result<Rated, (&'static str, String)>;

pub(super) fn run(args: &Args) -> Result<Status, CliError> {
    let stated = args.format.map(|format| match format {
        RateFormat::Line => AnswerFormat::Line,
        RateFormat::Jsonl => AnswerFormat::Jsonl,
        RateFormat::Csv => AnswerFormat::Csv,
    });
    let format = args.columns.format(stated, AnswerFormat::Line)?;
    let table = Table::new(format, answer::columns(&COLUMNS), &args.columns, Solutions::Kept);
    let start = |limits| args.techniques.rater(limits);
    let rate = |rater: &mut Rater, puzzle: Puzzle<'_>, output: &mut Output| {
        let attempt = match puzzle.record {
            Err(error) => Err((answer::word_for(error), error.message().to_owned())),
            Ok(record) => rater.rate(record.board()).map_err(|error| {
                output.fail(puzzle, &error);
                (super::word_for(&error), error.to_string())
            }),
        };
        match format {
            AnswerFormat::Line => write_line(&attempt, &mut output.text),
            _ => table.write(row(puzzle, &table, &attempt), puzzle, output),
        }
    };
    table.run(&args.pipeline, |pipeline| pipeline.search(&args.limits.limits(), None, start, rate))
}

fn write_line(attempt: &Attempt, text: &mut Vec<u8>) {
    // A write to a vector cannot fail.
    _ = match attempt.as_ref().map(|rated| (rated.score(), rated.hardest())) {
        Ok((score, Some(technique))) => writeln!(text, "{score} {technique}"),
        Ok((score, None)) => writeln!(text, "{score}"),
        Err((word, _)) => writeln!(text, "{word}"),
    };
}

fn row(puzzle: Puzzle<'_>, table: &Table, attempt: &Attempt) -> Row {
    let (record, rated) = (puzzle.record.ok(), attempt.as_ref().ok());
    let if_exact = |score: Score| score.is_exact().then(|| super::report::number(score.rating()));
    let status = match attempt {
        Ok(rated) if rated.score().is_exact() => "rated",
        Ok(_) => "stuck",
        Err((word, _)) => word,
    };
    let values: [Value; COLUMNS.len()] = [
        rated.map(|rated| super::report::number(rated.score().rating())).into(),
        rated.map(|rated| rated.score().is_exact()).into(),
        rated.and_then(|rated| rated.hardest()).map(|technique| technique.name()).into(),
        rated.and_then(|rated| if_exact(rated.pearl())).into(),
        rated.and_then(|rated| if_exact(rated.diamond())).into(),
        record.map(|record| record.board().givens().count()).into(),
        rated.and(record).map(|record| Difficulty::of(record.board()).name()).into(),
        attempt.as_ref().err().map(|(_, reason)| reason.as_str()).into(),
    ];
    answer::leading_row(puzzle, table.cells(puzzle), status).with_all(COLUMNS.into_iter().zip(values))
}
