//! `ninefold convert`.

use std::borrow::Cow;
use std::fs;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::answer::{AnswerFormat, word_for};
use super::columns::{AUTOMORPHISMS, ColumnArgs, Solutions, Table};
use super::pipeline::{Output, PipelineArgs, Puzzle};
use super::{CliError, Status, terminal};
use crate::canonical::{Canonical, CanonicalError};
use crate::format::{Alphabet, Format, Item, Reader, Record, Row, Style};
use crate::strategies::SatEncoding;
use crate::text::terminal_safe;
use crate::{Board, Symmetry, files, trace};

const EXAMPLES: &str = "\
Examples:
  ninefold convert saved.sdk --format line
  ninefold convert euler.txt --format csv > euler.csv                keeps the labels
  ninefold convert --alphabet 0-F --to-alphabet A-P hexadoku.txt
  ninefold convert --shuffle --seed 7 hard.txt                       the same puzzles in disguise
  ninefold convert --canonical hard.txt                              the same line for every disguise
  ninefold convert --format jsonl rated.csv                          with source, rating and the like
  ninefold convert --shuffle --copies 100 --columns question,answer --blank 0 train.csv
  ninefold convert --format fpuzzles killers.txt                     links to play them
  ninefold convert --format svg draft.txt > draft.svg
  ninefold convert --format dimacs one.txt | cadical
  ninefold convert --format dimacs --output-dir formulas many.txt";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// What to write [default: grid on a terminal, otherwise line]
    #[arg(long, value_enum)]
    format: Option<Target>,
    /// The symbols to write, such as 0-F, A-P or numbers [default: 1-9, then A for 10]
    #[arg(long, value_name = "SYMBOLS")]
    to_alphabet: Option<Alphabet>,
    /// Rename the digits and move the cells of each puzzle at random, in ways that keep its number of solutions
    #[arg(long)]
    shuffle: bool,
    /// The seed of --shuffle
    #[arg(long, value_name = "S", default_value_t = 0, requires = "shuffle")]
    seed: u64,
    /// With --shuffle, write this many disguises of each puzzle, one after another
    #[arg(long, value_name = "N", default_value_t = 1, requires = "shuffle", value_parser = clap::value_parser!(u64).range(1..))]
    copies: u64,
    /// Write each puzzle's row-minlex form, and in csv and jsonl its number of automorphisms
    #[arg(long, conflicts_with_all = ["shuffle", "seed"])]
    canonical: bool,
    #[command(flatten)]
    columns: ColumnArgs,
    /// With --format dimacs or svg, write each puzzle to a file here: 000001.svg and so on
    #[arg(long, value_name = "DIR")]
    output_dir: Option<PathBuf>,
    /// With --format dimacs, the clauses, as for the option of sat [default: reduced]
    #[arg(long, value_parser = encodings())]
    encoding: Option<SatEncoding>,
    #[command(flatten)]
    pipeline: PipelineArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Target {
    /// One line for each puzzle, with @ and its layout if the cells alone do not tell it
    Line,
    /// Ruled grids, of candidates for pencilmarks
    Grid,
    /// A JSON object for each puzzle, with its label, layout, solution and other columns
    Jsonl,
    /// A row for each puzzle, with its label, layout, solution and other columns
    Csv,
    /// A link for each puzzle, to play it at f-puzzles.com
    Fpuzzles,
    /// The formula that the sat strategy solves, for other SAT solvers
    Dimacs,
    /// A picture to print, with the rules and their key
    Svg,
}

fn encodings() -> impl TypedValueParser<Value = SatEncoding> {
    let named =
        |word: String| SatEncoding::NAMED.iter().find(|named| named.0 == word).map(|named| named.1).unwrap_or_default();
    PossibleValuesParser::new(SatEncoding::NAMED.map(|named| named.0)).map(named)
}

pub(super) fn run(args: &Args) -> Result<Status, CliError> {
    if args.columns.are_asked_for() && !matches!(args.format, None | Some(Target::Csv | Target::Jsonl)) {
        return Err(args.columns.misplaced());
    } else if args.columns.has_zeros() && args.to_alphabet.as_ref().is_some_and(Alphabet::has_zero) {
        return Err(CliError::new("0 is a digit of --to-alphabet, so it cannot be the blank"));
    }
    let format = match (args.format, &args.output_dir) {
        (format, _) if args.encoding.is_some() && format != Some(Target::Dimacs) => {
            return Err(CliError::new("--encoding is for --format dimacs"));
        }
        (Some(Target::Dimacs | Target::Svg), Some(directory)) => return write_files(args, directory),
        (Some(Target::Dimacs | Target::Svg), None) => return print_file(args),
        (_, Some(_)) => {
            return Err(CliError::new(
                "--output-dir is for --format dimacs or svg; other formats go to standard output",
            ));
        }
        (Some(Target::Jsonl), _) => Format::Jsonl,
        (Some(Target::Csv), _) => Format::Csv,
        (Some(Target::Fpuzzles), _) => Format::Fpuzzles,
        (Some(Target::Grid), _) => Format::Grid,
        (None, _) if args.columns.are_asked_for() => Format::Csv,
        (None, _) if io::stdout().is_terminal() => Format::Grid,
        (Some(Target::Line) | None, _) => Format::Line,
    };
    let alphabet = args.to_alphabet.clone().unwrap_or_default();
    let style = Style { format, alphabet, has_zeros: args.columns.has_zeros() };
    let rows = match format {
        Format::Csv => AnswerFormat::Csv,
        Format::Jsonl => AnswerFormat::Jsonl,
        _ => AnswerFormat::Line,
    };
    let columns = Vec::from_iter(Style::COLUMNS.into_iter().chain(args.canonical.then_some(AUTOMORPHISMS)));
    let table = Table::new(rows, columns, &args.columns, Solutions::Converted);
    let convert = |puzzle: Puzzle<'_>, copy: u64, output: &mut Output| {
        let written =
            puzzle.record.map_err(word_for).and_then(|record| args.write(record, copy, &style, &table, puzzle, output));
        if let (Err(word), Format::Line | Format::Fpuzzles) = (written, format) {
            output.text.extend(word.bytes().chain([b'\n']));
        }
    };
    table.run(&args.pipeline, |pipeline| pipeline.reading(Reader::patient).repeat(args.copies, convert))
}

impl Args {
    /// Writes one copy of a puzzle as it is to come out, or gives the word that stands in its place.
    #[inline]
    fn write(
        &self,
        record: &Record,
        copy: u64,
        style: &Style,
        table: &Table,
        puzzle: Puzzle<'_>,
        output: &mut Output,
    ) -> Result<(), &'static str> {
        let number = self.number(puzzle.position, copy);
        let image = self.image(record.board(), number).map_err(|refusal| refuse(refusal, puzzle, output))?;
        let published = if style.has_solutions() { record.solution() } else { Ok(None) };
        let solution = published.unwrap_or_else(|error| {
            output.fail(puzzle, format_args!("{}; it is left out", error.message()));
            None
        });
        let symmetry = style.has_solutions().then(|| image.symmetry()).flatten();
        let solution = solution.map(|solution| {
            symmetry.as_ref().map(|symmetry| symmetry.apply_to_solution(&solution)).unwrap_or(solution)
        });
        let item = Item::of(record, image.board(), solution.as_ref());
        let written = match style.format {
            Format::Csv | Format::Jsonl => image.row(style, item).map(|row| {
                table.write_image(row, puzzle, symmetry.as_deref().map(|symmetry| (symmetry, &style.alphabet)), output);
            }),
            _ => style.append(&mut output.text, number == 0, item),
        };
        written.map_err(|reason| refuse(reason, puzzle, output))
    }

    /// A copy's place in the output, from zero. It also picks the shuffle.
    fn number(&self, position: u64, copy: u64) -> u64 {
        position.wrapping_mul(self.copies).wrapping_add(copy)
    }

    fn image<'a>(&self, board: &'a Board, number: u64) -> Result<Image<'a>, CanonicalError> {
        if self.shuffle {
            let symmetry = Symmetry::random(board.layout(), self.seed, number);
            return Ok(Image::Shuffled(symmetry.apply(board), symmetry));
        }
        if self.canonical { Canonical::of(board).map(Image::Canonical) } else { Ok(Image::Same(board)) }
    }
}

/// The board that is written for one that was read.
enum Image<'a> {
    Same(&'a Board),
    Shuffled(Board, Symmetry),
    Canonical(Canonical),
}

impl Image<'_> {
    fn board(&self) -> &Board {
        match self {
            Self::Same(board) => board,
            Self::Shuffled(board, _) => board,
            Self::Canonical(canonical) => canonical.board(),
        }
    }

    fn symmetry(&self) -> Option<Cow<'_, Symmetry>> {
        match self {
            Self::Same(_) => None,
            Self::Shuffled(_, symmetry) => Some(Cow::Borrowed(symmetry)),
            Self::Canonical(canonical) => Some(Cow::Owned(canonical.symmetry())),
        }
    }

    fn row(&self, style: &Style, item: Item<'_>) -> Result<Row, String> {
        let row = style.row(item)?;
        Ok(if let Self::Canonical(canonical) = self { row.with(AUTOMORPHISMS, canonical.automorphisms()) } else { row })
    }

    /// In a format that takes a file for each puzzle.
    fn write_file(&self, record: &Record, args: &Args, sink: impl Write) -> io::Result<()> {
        let (mut sink, board) = (BufWriter::new(sink), self.board());
        if args.format == Some(Target::Svg) {
            let (layout, alphabet) = (board.layout(), args.to_alphabet.clone().unwrap_or_default());
            alphabet.check_rules(layout).map_err(io::Error::other)?;
            let symbols = Vec::from_iter(layout.digits().iter().map(|digit| alphabet.spell(digit, layout.side())));
            // Words do not fit an image.
            let [author, rules] = if matches!(self, Self::Same(_)) { record.credits() } else { [None; 2] };
            let author = author.map(|author| format!("By {author}"));
            let words = Vec::from_iter(author.as_deref().into_iter().chain(rules));
            sink.write_all(trace::sheet(board, &symbols, record.label(), &words).as_bytes())?;
        } else {
            args.encoding.unwrap_or_default().write_dimacs(board, &mut sink)?;
        }
        sink.flush()
    }
}

/// Says why a puzzle has no form, and gives the word for that.
fn refuse(refusal: impl std::fmt::Display, puzzle: Puzzle<'_>, output: &mut Output) -> &'static str {
    output.fail(puzzle, refusal);
    "unsupported"
}

/// A SAT solver reads one formula, and some would take a second for more clauses of the first.
fn print_file(args: &Args) -> Result<Status, CliError> {
    let (input, mut only) = (&args.pipeline.input, None);
    for source in input.sources() {
        for record in input.open(&source)? {
            if only.replace((source.clone(), record)).is_some() || args.copies > 1 {
                return Err(CliError::new(
                    "a file of this format holds one puzzle, but there are several: pass --output-dir DIR for a file each",
                ));
            }
        }
    }
    let Some((source, record)) = only else { return Ok(Status::Success) };
    match record {
        Ok(record) => {
            source.warning(&record).into_iter().for_each(terminal::note);
            match args.image(record.board(), 0) {
                Ok(image) => image.write_file(&record, args, io::stdout().lock())?,
                Err(refusal) => {
                    terminal::note(format!("{}:{}: {refusal}", source.name(), record.line()));
                    return Ok(Status::Failure);
                }
            }
            Ok(Status::Success)
        }
        Err(error) => {
            terminal::note(source.describe(&error));
            Ok(Status::from(&error))
        }
    }
}

/// Prints each file's name, or the word for a puzzle that has none.
fn write_files(args: &Args, directory: &Path) -> Result<Status, CliError> {
    let extension = if args.format == Some(Target::Svg) { "svg" } else { "cnf" };
    args.pipeline.begin("")?;
    fs::create_dir_all(directory).map_err(|error| CliError::file(directory, error))?;
    args.pipeline.repeat(args.copies, |puzzle, copy, output| {
        let number = args.number(puzzle.position, copy);
        let path = directory.join(format!("{:06}.{extension}", number + 1));
        let image = puzzle.record.map_err(word_for).and_then(|record| {
            Ok((record, args.image(record.board(), number).map_err(|refusal| refuse(refusal, puzzle, output))?))
        });
        let line = match image.map(|(record, image)| files::create(&path, |file| image.write_file(record, args, file)))
        {
            Ok(Ok(())) => terminal_safe(&path.to_string_lossy()).into_owned(),
            Ok(Err(error)) => {
                output.note(Status::Error, CliError::file(&path, error).to_string());
                "error".into()
            }
            Err(word) => word.into(),
        };
        output.text.extend(line.bytes().chain([b'\n']));
    })
}
