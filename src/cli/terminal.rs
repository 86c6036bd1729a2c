//! Talking to the person at the terminal.

use std::fmt;
use std::io::{self, IsTerminal, Write};

use crate::format::terminal_safe;

/// Writes a message to standard error. Control codes other than line ends are made visible.
pub(super) fn note(message: impl fmt::Display) {
    let text: String = message.to_string().split('\n').map(|line| terminal_safe(line).into_owned() + "\n").collect();
    // There is nowhere left to report that standard error is closed.
    let _ = io::stderr().write_all(text.as_bytes());
}

/// Whether to colour what goes to `stream`.
pub(super) fn has_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}
