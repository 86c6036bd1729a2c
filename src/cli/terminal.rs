//! Talking to the person at the terminal.

use std::fmt;
use std::io::{self, IsTerminal, Write};
use std::sync::LazyLock;

use same_file::Handle;

use crate::text::terminal_safe;

/// Writes a line to standard error. Control codes are made visible, and so is a line end, which a file's name may hold.
pub(super) fn note(message: impl fmt::Display) {
    let text = terminal_safe(&message.to_string()).into_owned() + "\n";
    // There is nowhere left to report that standard error is closed.
    let _ = io::stderr().write_all(text.as_bytes());
}

/// Writes a message of several lines, in which no line end may be the user's.
pub(super) fn note_lines(message: impl fmt::Display) {
    message.to_string().split('\n').for_each(note);
}

/// Whether standard output and standard error go to the same terminal, file or pipe.
pub(super) fn has_one_output() -> bool {
    static IS_SAME: LazyLock<bool> = LazyLock::new(|| {
        io::stdout().is_terminal() && io::stderr().is_terminal()
            || Handle::stdout().is_ok_and(|out| Handle::stderr().is_ok_and(|error| out == error))
    });
    *IS_SAME
}

/// Whether to colour what goes to `stream`.
pub(super) fn has_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}
