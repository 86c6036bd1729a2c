//! `ninefold dedup`.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use super::matches::{LIST, Matches};
use crate::cli::input::Source;
use crate::cli::pipeline::{Gathered, Output, PipelineArgs, Puzzle};
use crate::cli::{CliError, Status, terminal};
use crate::dataset::{ClassKey, Classes};
use crate::format::{Keep, Original, Record};
use crate::text::{counted, grouped, terminal_safe};
use crate::{Board, Solver, Uniqueness};

const EXAMPLES: &str = "\
Two puzzles are of one class if renaming digits, reordering bands, stacks, rows and columns, or transposing turns one
into the other. The first of each class is printed as it was, so a table keeps its heading and all its columns.
With --by solution, it is the classes of their solutions that count.
A puzzle that is unreadable, is invalid or has no canonical form, as with cages, is reported and left out.

Examples:
  ninefold dedup train.csv > clean.csv
  ninefold dedup test.csv --against train.csv --matches leaks.csv > unseen.csv
  ninefold dedup test.csv --against train.csv --by solution > unseen.csv";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Args {
    /// Also leave out every class that this file has; may be repeated
    #[arg(long, value_name = "FILE")]
    against: Vec<PathBuf>,
    /// What two puzzles must share, in any disguise
    #[arg(long, value_enum, default_value_t = By::Puzzle)]
    by: By,
    /// Write a CSV file that says, for each puzzle left out, which one it matched
    #[arg(long, value_name = "FILE")]
    matches: Option<PathBuf>,
    #[command(flatten)]
    pipeline: PipelineArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum By {
    /// Their givens
    Puzzle,
    /// Their solution grid: the file's own, or else the only one
    Solution,
}

impl By {
    fn key(self, record: &Record, solver: &mut Solver) -> Result<ClassKey, String> {
        // This also refuses a board on which the search could be long.
        let key = ClassKey::of(record.board()).map_err(|refusal| refusal.to_string())?;
        if self == Self::Puzzle {
            return Ok(key);
        }
        let solution = match record.solution().map_err(|error| error.message().to_owned())? {
            Some(published) => published,
            None => match solver.uniqueness(record.board()).map_err(|error| error.to_string())? {
                Uniqueness::Unique(solution) => solution,
                Uniqueness::None => return Err("no solution".into()),
                Uniqueness::Multiple(..) => return Err("more than one solution".into()),
            },
        };
        ClassKey::of(&Board::from(&solution)).map_err(|refusal| refusal.to_string())
    }
}

pub(super) fn run(args: &Args) -> Result<Status, CliError> {
    let mut against = args.pipeline.clone();
    against.input.files.clone_from(&args.against);
    let against = (!args.against.is_empty()).then_some(&against);
    let sources = Vec::from_iter(against.into_iter().chain([&args.pipeline]).flat_map(|set| set.input.sources()));
    if sources.iter().filter(|source| matches!(source, Source::Stdin)).count() > 1 {
        return Err(CliError::new(
            "standard input can be read only once: name a file for the puzzles or for --against",
        ));
    }
    sources.iter().try_for_each(Source::check_is_not_output)?;
    let Some(path) = &args.matches else { return Sieve::new(args.by, None).run(against, &args.pipeline) };

    let is_output = Source::File(path.clone()).check_is_not_output().is_err();
    if is_output || sources.iter().any(|source| source.is_file(path)) {
        return Err(CliError::file(path, "--matches needs a file that is neither an input nor the output"));
    }
    let mut outcome = None;
    let written = LIST.write(path, |file| {
        let list = (Matches::new(BufWriter::new(file))?, path.as_path());
        let outcome = outcome.insert(Sieve::new(args.by, Some(list)).run(against, &args.pipeline));
        // Half a list must not pass for a whole one.
        if outcome.is_ok() { Ok(()) } else { Err(io::ErrorKind::Interrupted.into()) }
    });
    let status = outcome.transpose().map_err(|error| match error {
        CliError::ClosedPipe => CliError::file(path, "the list is not written, as the output was closed early"),
        other => other,
    })?;
    written.map_err(|error| CliError::file(path, error))?;
    Ok(status.unwrap_or_default())
}

/// What is kept of a puzzle until its turn comes.
struct Candidate {
    key: Option<ClassKey>,
    line: u64,
    label: Option<String>,
    original: Option<Original>,
}

impl Candidate {
    fn of(by: By, solver: &mut Solver, puzzle: Puzzle<'_>, output: &mut Output) -> Self {
        let record = puzzle.record.ok();
        let key = record.map(|record| by.key(record, solver));
        Self {
            key: key.and_then(|key| key.map_err(|refusal| output.fail(puzzle, refusal)).ok()),
            line: puzzle.line().unwrap_or(1),
            label: puzzle.label().map(str::to_owned),
            original: record.and_then(|record| record.original()).cloned(),
        }
    }
}

struct Sieve<'a> {
    by: By,
    classes: Classes,
    list: Option<(Matches<BufWriter<&'a mut File>>, &'a Path)>,
    /// How many of the classes come from `--against`, once that has been read.
    banned: Option<usize>,
    counts: Counts,
    printer: Printer,
}

#[derive(Default)]
struct Counts {
    kept: u64,
    repeated: u64,
    banned: u64,
    faulty: u64,
    faulty_against: u64,
}

impl<'a> Sieve<'a> {
    fn new(by: By, list: Option<(Matches<BufWriter<&'a mut File>>, &'a Path)>) -> Self {
        let printer = Printer { heading: String::new(), closing: String::new(), escapes: io::stdout().is_terminal() };
        Self { by, classes: Classes::default(), list, banned: None, counts: Counts::default(), printer }
    }

    fn run(mut self, against: Option<&PipelineArgs>, puzzles: &PipelineArgs) -> Result<Status, CliError> {
        let before = against.map(|against| self.read(against)).transpose()?;
        if before.as_ref().is_some_and(|before| !before.is_whole) {
            return Err(CliError::new("--against could not be read to its end, so no puzzle can be called new"));
        }
        self.banned = Some(self.classes.len());
        let status = self.read(&puzzles.reading(|reader| reader.keeping(Keep::Text)))?.status;
        io::stdout().write_all(self.printer.closing.as_bytes())?;
        if let Some((list, path)) = self.list {
            list.finish().map_err(|error| CliError::file(path, error))?;
        }
        terminal::note_lines(self.counts.summary(against.is_some()));
        Ok(before.map_or(status, |before| status.max(before.status)))
    }

    fn read(&mut self, pipeline: &PipelineArgs) -> Result<Gathered, CliError> {
        // A file may be named twice, so it is the argument that counts, and its address stands for it.
        let mut current = 0;
        let by = self.by;
        let candidate =
            |solver: &mut Solver, puzzle: Puzzle<'_>, output: &mut Output| Candidate::of(by, solver, puzzle, output);
        pipeline.gather(Solver::default, candidate, |source, candidate, output| {
            if let Some((list, _)) = &mut self.list {
                let address = std::ptr::from_ref(source).addr();
                if std::mem::replace(&mut current, address) != address {
                    list.begin_file(source.name());
                }
                list.advance(candidate.line);
            }
            self.take(&candidate, &mut output.text)
        })
    }

    fn take(&mut self, candidate: &Candidate, text: &mut Vec<u8>) -> Result<(), CliError> {
        // A table whose every row goes is still a table.
        candidate.original.iter().for_each(|original| self.printer.open(original, text));
        let Some(key) = candidate.key else {
            *if self.banned.is_some() { &mut self.counts.faulty } else { &mut self.counts.faulty_against } += 1;
            return Ok(());
        };
        match (self.classes.number_or_insert(key), self.banned) {
            (None, _) => {
                self.list.iter_mut().for_each(|(list, _)| list.note_first());
                if let Some(original) = &candidate.original {
                    self.counts.kept += 1;
                    self.printer.print(&original.text, text);
                }
            }
            (Some(_), None) => {}
            (Some(class), Some(banned)) => {
                *if class < banned { &mut self.counts.banned } else { &mut self.counts.repeated } += 1;
                if let Some((list, path)) = &mut self.list {
                    list.write_match(class, candidate.label.as_deref()).map_err(|error| CliError::file(path, error))?;
                }
            }
        }
        Ok(())
    }
}

impl Counts {
    fn summary(&self, has_against: bool) -> String {
        let Self { kept, repeated, banned, faulty, faulty_against } = *self;
        let gone = repeated + banned + faulty;
        let mut reasons = vec![counted(repeated, "duplicate", "duplicates")];
        reasons.extend(has_against.then(|| format!("{} found in --against", grouped(banned))));
        reasons.extend((faulty > 0).then(|| format!("{} that could not be compared", grouped(faulty))));
        let all = counted(kept + gone, "puzzle", "puzzles");
        let mut summary = format!("{all}: {} kept, {} removed ({})", grouped(kept), grouped(gone), reasons.join(", "));
        if faulty_against > 0 {
            summary +=
                &format!("\n{} of --against could not be compared", counted(faulty_against, "puzzle", "puzzles"));
        }
        summary
    }
}

/// Prints puzzles as they were, within the heading and closing that their file has.
struct Printer {
    heading: String,
    closing: String,
    /// Whether to make control codes visible, which only a terminal needs.
    escapes: bool,
}

impl Printer {
    fn open(&mut self, original: &Original, text: &mut Vec<u8>) {
        let heading = original.frame.heading.as_deref().unwrap_or_default();
        if heading.trim_end() != self.heading.trim_end() {
            self.print(&self.closing, text);
            self.print(heading, text);
            (self.heading, self.closing) = (heading.to_owned(), original.frame.closing.to_owned());
        }
    }

    fn print(&self, piece: &str, text: &mut Vec<u8>) {
        if !self.escapes {
            return text.extend(piece.as_bytes());
        }
        for line in piece.lines() {
            text.extend(Vec::from_iter(line.split('\t').map(terminal_safe)).join("\t").bytes().chain([b'\n']));
        }
    }
}
