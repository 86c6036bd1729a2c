//! The options that say when to give up on a puzzle.

use std::time::Duration;

use crate::Limits;

#[derive(Clone, Debug, clap::Args)]
pub(super) struct LimitArgs {
    /// Give up on a puzzle after this long, such as 500ms or 2s
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    pub timeout: Option<Duration>,
    /// Give up on a puzzle after this many guesses; unlike a timeout, this is repeatable
    #[arg(long, value_name = "N")]
    pub max_guesses: Option<u64>,
}

impl LimitArgs {
    pub(super) fn limits(&self) -> Limits {
        let limits = self.timeout.into_iter().fold(Limits::new(), Limits::time);
        self.max_guesses.into_iter().fold(limits, Limits::guesses)
    }
}

/// Reads a time such as `500ms`, `1.5s` or `2min`.
pub(super) fn parse_duration(text: &str) -> Result<Duration, String> {
    humantime::parse_duration(text).map_err(|error| format!("{error}; write a time such as 500ms or 2s"))
}
