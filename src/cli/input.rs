//! Where puzzles come from: files, standard input, or the command line itself.

use std::ffi::OsString;
use std::fmt;
use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use same_file::Handle;

use super::{CliError, terminal};
use crate::format::{Alphabet, LayoutChoice, ReadError, Reader, Record, is_notation};
use crate::text::terminal_safe;

#[derive(Clone, Debug, clap::Args)]
pub(super) struct InputArgs {
    /// Files of puzzles in any usual format, - for standard input, or a puzzle itself
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// RxC (boxes R high and C wide), RxC+x, 3x3+windoku, latin:N, jigsaw:LABELS, or jigsaw (labels follow each
    /// puzzle), then any rules, as in 3x3+anti-knight+cage:r1c1,r1c2=15 [default: inferred, with wide boxes]
    #[arg(long)]
    pub layout: Option<LayoutChoice>,
    /// The symbols of the input in order, such as 1-9A-G, 0-F or A-P [default: inferred]
    #[arg(long, value_name = "SYMBOLS")]
    pub alphabet: Option<Alphabet>,
    /// The column or JSON member to read, where several hold puzzles
    #[arg(long, value_name = "NAME")]
    pub puzzle_column: Option<String>,
    /// Answer a puzzle as far as it was read, though words, drawings or data that came with it were not
    #[arg(long)]
    pub ignore_unread: bool,
    /// What else the verb wants of each reader.
    #[arg(skip)]
    pub extras: Option<Extras>,
}

/// Asks a reader for more than the puzzles, such as a table's other columns.
#[derive(Clone)]
pub(super) struct Extras(pub Arc<dyn Fn(Reader<'static>) -> Reader<'static> + Send + Sync>);

impl fmt::Debug for Extras {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Extras")
    }
}

impl InputArgs {
    /// What the arguments name. With none, that is standard input.
    pub(super) fn sources(&self) -> Vec<Source> {
        if self.files.is_empty() {
            return vec![Source::Stdin];
        }
        self.files.iter().enumerate().map(|(index, argument)| Source::new(argument, index + 1)).collect()
    }

    pub(super) fn open(&self, source: &Source) -> Result<Reader<'static>, CliError> {
        let reader = Reader::new(source.open()?).with_layout_choice(self.layout.clone().unwrap_or_default());
        let reader = match source {
            Source::File(path) => reader.named(path),
            Source::Stdin if io::stdin().is_terminal() => reader.interactive(),
            _ => reader,
        };
        let is_pipe = source.file().is_none() && !matches!(source, Source::Typed { .. });
        let reader = if is_pipe { reader.without_waiting() } else { reader };
        let reader = if self.ignore_unread { reader.ignoring_unread() } else { reader };
        let reader = self.puzzle_column.iter().fold(reader, |reader, name| reader.with_puzzle_column(name));
        let reader = self.extras.iter().fold(reader, |reader, extras| extras.0(reader));
        Ok(self.alphabet.clone().into_iter().fold(reader, Reader::with_alphabet))
    }
}

/// One argument's worth of puzzles.
#[derive(Clone, Debug)]
pub(super) enum Source {
    Stdin,
    File(PathBuf),
    Typed { text: String, position: usize },
}

impl Source {
    fn new(argument: &Path, position: usize) -> Self {
        match argument.to_str() {
            Some("-") => Self::Stdin,
            Some(text) if looks_like_a_puzzle(text) && !argument.exists() => {
                Self::Typed { text: text.strip_prefix(' ').unwrap_or(text).to_owned(), position }
            }
            _ => Self::File(argument.to_owned()),
        }
    }

    /// What messages call it. This is safe to print.
    pub(super) fn name(&self) -> String {
        match self {
            Self::Stdin => "<stdin>".to_owned(),
            Self::File(path) => terminal_safe(&path.to_string_lossy()).into_owned(),
            Self::Typed { position, .. } => format!("<argument {position}>"),
        }
    }

    /// `name:line:column: reason`.
    pub(super) fn describe(&self, error: &ReadError) -> String {
        error.in_file(&self.name())
    }

    /// The reader's doubt about a record, with its place.
    pub(super) fn warning(&self, record: &Record) -> Option<String> {
        record.warning().map(|warning| format!("{}:{}: warning: {warning}", self.name(), record.line()))
    }

    /// Whether this is the file at `path`, under whatever name.
    pub(super) fn is_file(&self, path: &Path) -> bool {
        self.file().is_some_and(|file| Some(file) == Self::File(path.into()).file())
    }

    /// The regular file behind this source. A terminal or a device may be read and written at once.
    fn file(&self) -> Option<Handle> {
        regular(match self {
            Self::Stdin => Handle::stdin(),
            // Opening a named pipe would wait for its writer.
            Self::File(path) if path.is_file() => Handle::from_path(path),
            _ => return None,
        })
    }

    /// Fails if what we print would come back as input, which would never end.
    pub(super) fn check_is_not_output(&self) -> Result<(), CliError> {
        let Some(file) = self.file() else { return Ok(()) };
        match [Handle::stdout(), Handle::stderr()].into_iter().filter_map(regular).any(|output| output == file) {
            true => {
                Err(CliError::new(format!("{}: this input is also the output; write to another file", self.name())))
            }
            false => Ok(()),
        }
    }

    pub(super) fn open(&self) -> Result<Box<dyn Read + Send>, CliError> {
        self.check_is_not_output()?;
        Ok(match self {
            Self::Stdin => {
                if io::stdin().is_terminal() {
                    terminal::note("Type or paste puzzles. Ctrl-D ends the input.");
                }
                Box::new(io::stdin())
            }
            Self::File(path) if path.is_dir() => return Err(CliError::file(path, "this is a directory, not a file")),
            Self::File(path) => Box::new(File::open(path).map_err(|error| CliError::file(path, error))?),
            Self::Typed { text, .. } => Box::new(Cursor::new(text.clone())),
        })
    }
}

fn regular(handle: io::Result<Handle>) -> Option<Handle> {
    handle.ok().filter(|handle| handle.as_file().metadata().is_ok_and(|found| found.is_file()))
}

pub(super) fn stdout_is_file() -> bool {
    regular(Handle::stdout()).is_some()
}

/// Puts a space before a typed puzzle whose first blank is a dash, which would otherwise be taken for an option.
pub(super) fn shield_puzzle(argument: OsString) -> OsString {
    let is_cells = |text: &&str| text.bytes().all(|byte| !byte.is_ascii_lowercase() && byte != b'=');
    match argument.to_str().filter(|text| text.starts_with('-') && text.len() >= 16).filter(is_cells) {
        Some(text) => format!(" {text}").into(),
        None => argument,
    }
}

/// Tells a puzzle, even a mistyped one, from the name of a missing file.
fn looks_like_a_puzzle(text: &str) -> bool {
    let cell_like = text.bytes().filter(|byte| byte.is_ascii_digit() || b"._-*Xx".contains(byte)).count();
    let has_extension = Path::new(text).extension().and_then(|extension| extension.to_str()).is_some_and(|extension| {
        (2..=10).contains(&extension.len()) && extension.bytes().all(|byte| byte.is_ascii_lowercase())
    });
    text.contains(['\n', '['])
        || is_notation(text)
        || text.contains("://")
        || text.parse::<crate::Board>().map_or_else(|error| error.is_invalid(), |_| !text.contains('/'))
        || !has_extension
            && !text.contains('/')
            && (text.len() >= 64 || text.len() >= 9 && cell_like * 4 >= text.len() * 3)
}
