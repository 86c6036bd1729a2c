//! What is printed, in order, for the puzzles that one thread has answered.

use std::fmt;
use std::io::{self, Write};

use indicatif::ProgressBar;

use super::Puzzle;
use crate::cli::{CliError, Status, terminal};
use crate::text::terminal_safe;

/// What some consecutive puzzles have to print.
#[derive(Default)]
pub(in crate::cli) struct Output {
    pub text: Vec<u8>,
    /// Each with the length of the text that goes before it.
    asides: Vec<(usize, Aside)>,
    pub(super) status: Status,
    /// Whether the run was stopped here.
    pub(super) is_last: bool,
}

impl Output {
    #[cold]
    pub(in crate::cli) fn note(&mut self, status: Status, message: String) {
        self.asides.push((self.text.len(), Aside::Note(message)));
        self.status = self.status.max(status);
    }

    /// Says why a puzzle did not get the answer asked for.
    #[cold]
    pub(in crate::cli) fn fail(&mut self, puzzle: Puzzle<'_>, reason: impl fmt::Display) {
        self.note(Status::Failure, format!("{}:{}: {reason}", puzzle.source.name(), puzzle.line().unwrap_or(1)));
    }

    /// Has `write` add to the output once all that goes before has been printed.
    pub(in crate::cli) fn in_turn(&mut self, write: impl FnOnce(&mut Self) -> Result<(), CliError> + Send + 'static) {
        self.asides.push((self.text.len(), Aside::Later(Box::new(write))));
    }

    pub(in crate::cli) fn is_empty(&self) -> bool {
        self.text.is_empty() && self.asides.is_empty()
    }

    #[inline]
    pub(super) fn mark(&self) -> (usize, usize, Status) {
        (self.text.len(), self.asides.len(), self.status)
    }

    /// Takes back what was written since [`Output::mark`].
    pub(super) fn rewind(&mut self, (text, asides, status): (usize, usize, Status)) {
        self.text.truncate(text);
        self.asides.truncate(asides);
        self.status = status;
    }

    /// Takes back only the messages.
    #[inline]
    pub(super) fn hush(&mut self, (_, asides, _): (usize, usize, Status)) {
        self.asides.extract_if(asides.., |(_, aside)| matches!(aside, Aside::Note(_))).for_each(drop);
    }

    /// Prints everything and empties itself.
    pub(in crate::cli) fn print(&mut self, bar: &ProgressBar) -> Result<(), CliError> {
        if self.asides.iter().any(|(_, aside)| matches!(aside, Aside::Later(_))) {
            self.settle()?;
        }
        let (mut apart, mut printed) = (Vec::new(), 0);
        // Each write is a call to the system, so answers and messages are kept in step only where both go to one place.
        let is_in_step = !self.asides.is_empty() && terminal::has_one_output();
        for (length, aside) in self.asides.drain(..) {
            if is_in_step {
                apart.extend(&self.text[std::mem::replace(&mut printed, length)..length]);
            }
            if let Aside::Note(note) = aside {
                apart.extend(terminal_safe(&note).as_bytes());
                apart.push(b'\n');
            }
        }
        let mut stdout = io::stdout().lock();
        if is_in_step {
            bar.suspend(|| stdout.write_all(&apart))?;
        }
        stdout.write_all(&self.text[printed..]).and_then(|()| stdout.flush())?;
        if !is_in_step && !apart.is_empty() {
            // There is nowhere left to report that standard error is closed.
            _ = bar.suspend(|| io::stderr().write_all(&apart));
        }
        self.text.clear();
        Ok(())
    }

    /// Writes what was put off, each part in its place.
    fn settle(&mut self) -> Result<(), CliError> {
        let (text, mut taken) = (std::mem::take(&mut self.text), 0);
        for (length, aside) in std::mem::take(&mut self.asides) {
            self.text.extend(&text[std::mem::replace(&mut taken, length)..length]);
            match aside {
                Aside::Note(_) => self.asides.push((self.text.len(), aside)),
                Aside::Later(write) => write(self)?,
            }
        }
        self.text.extend(&text[taken..]);
        Ok(())
    }
}

type Later = dyn FnOnce(&mut Output) -> Result<(), CliError> + Send;

enum Aside {
    /// For standard error.
    Note(String),
    Later(Box<Later>),
}
