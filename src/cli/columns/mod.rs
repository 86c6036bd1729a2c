//! Which columns a verb's rows have: its own, those of the input, or the user's choice among both.

mod heading;
mod kept;

use std::sync::Arc;

use super::answer::AnswerFormat;
use super::pipeline::{Output, PipelineArgs, Puzzle};
use super::{CliError, Status};
use crate::Symmetry;
use crate::format::{Alphabet, Keep, Row, print};
use heading::Heading;
pub(super) use kept::AUTOMORPHISMS;
use kept::Kept;

#[derive(Clone, Debug, Default, clap::Args)]
pub(super) struct ColumnArgs {
    /// Keep the other columns of a table or members of a JSON object, in csv (then the default) or jsonl
    #[arg(long)]
    pub keep_columns: bool,
    /// Write just these columns, in this order; the input's own names count too
    #[arg(long, value_name = "A,B,C", value_delimiter = ',')]
    pub columns: Vec<String>,
    /// How to write a blank cell [default: .]
    #[arg(long, value_parser = [".", "0"])]
    blank: Option<String>,
}

impl ColumnArgs {
    pub(super) fn are_asked_for(&self) -> bool {
        self.keep_columns || !self.columns.is_empty()
    }

    pub(super) fn has_zeros(&self) -> bool {
        self.blank.as_deref() == Some("0")
    }

    /// The format that the user `stated`, or else the one that suits these options.
    pub(super) fn format(&self, stated: Option<AnswerFormat>, usual: AnswerFormat) -> Result<AnswerFormat, CliError> {
        match stated {
            Some(AnswerFormat::Line | AnswerFormat::Grid) if self.are_asked_for() => Err(self.misplaced()),
            _ => Ok(stated.unwrap_or(if self.are_asked_for() { AnswerFormat::Csv } else { usual })),
        }
    }

    pub(super) fn misplaced(&self) -> CliError {
        let option = if self.keep_columns { "--keep-columns" } else { "--columns" };
        CliError::new(format!("{option} is for --format csv or jsonl; other formats have no columns"))
    }
}

/// What a verb does about a solution that came with a puzzle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Solutions {
    /// It is a column like any other.
    Kept,
    /// The same, but the verb's own takes the place of one that is called `solution`.
    Found,
    /// The verb writes it as `solution`, and keeps a table's other columns unasked.
    Converted,
}

/// The output of a verb that can write rows. Threads share it.
pub(super) struct Table {
    pub format: AnswerFormat,
    own: Vec<&'static str>,
    args: ColumnArgs,
    solutions: Solutions,
    /// It is there if the first puzzle has a say in the heading.
    heading: Option<Arc<Heading>>,
}

impl Table {
    /// `own` are the verb's columns in CSV.
    pub(super) fn new(format: AnswerFormat, own: Vec<&'static str>, args: &ColumnArgs, solutions: Solutions) -> Self {
        let mut table = Self { format, own, args: args.clone(), solutions, heading: None };
        let waits = !args.columns.is_empty() || format == AnswerFormat::Csv && table.keep() != Keep::Nothing;
        table.heading = waits.then(|| Arc::new(Heading::new(format, &args.columns)));
        table
    }

    /// The verb's own columns alone.
    pub(super) fn plain(format: AnswerFormat, own: Vec<&'static str>) -> Self {
        Self::new(format, own, &ColumnArgs::default(), Solutions::Kept)
    }

    fn keep(&self) -> Keep {
        match self.format {
            _ if self.args.are_asked_for() => Keep::Fields,
            AnswerFormat::Csv | AnswerFormat::Jsonl if self.solutions == Solutions::Converted => Keep::Columns,
            _ => Keep::Nothing,
        }
    }

    /// Prints the heading, and has `verb` answer the puzzles through a pipeline that reads what the rows need.
    pub(super) fn run(
        &self,
        pipeline: &PipelineArgs,
        verb: impl FnOnce(&PipelineArgs) -> Result<Status, CliError>,
    ) -> Result<Status, CliError> {
        let is_known = self.format == AnswerFormat::Csv && self.heading.is_none();
        pipeline.begin(&if is_known { Row::heading(self.own.iter().copied()) } else { String::new() })?;
        let keep = self.keep();
        let status =
            verb(&pipeline.reading(move |reader| if keep == Keep::Nothing { reader } else { reader.keeping(keep) }))?;
        self.heading.as_ref().map_or(Ok(()), |heading| heading.finish(&self.own)).map(|()| status)
    }

    /// Whether the user chooses the columns, so that a row may offer more than it usually has.
    pub(super) fn picks(&self) -> bool {
        !self.args.columns.is_empty()
    }

    /// A puzzle's cells for a row.
    pub(super) fn cells(&self, puzzle: Puzzle<'_>) -> Option<String> {
        let record = puzzle.record.ok()?;
        let cells = print::to_line(record.board(), record.alphabet());
        Some(if self.args.has_zeros() && !record.alphabet().has_zero() { cells.replace('.', "0") } else { cells })
    }

    pub(super) fn write(&self, row: Row, puzzle: Puzzle<'_>, output: &mut Output) {
        self.write_image(row, puzzle, None, output);
    }

    /// With a symmetry, the grids in the input's columns move too, and are written in this alphabet.
    pub(super) fn write_image(
        &self,
        mut row: Row,
        puzzle: Puzzle<'_>,
        image: Option<(&Symmetry, &Alphabet)>,
        output: &mut Output,
    ) {
        if self.keep() != Keep::Nothing {
            let kept = Kept { own: &self.own, picked: &self.args.columns, solutions: self.solutions, image };
            row = match kept.add_to(row, puzzle) {
                Ok(row) => row,
                Err(fault) => return output.fail(puzzle, fault),
            };
        }
        match &self.heading {
            Some(heading) => heading.write(row, puzzle, output),
            None => heading::write(self.format, &row, &mut output.text),
        }
    }
}
