//! Following a search step by step, and the page that replays it.

mod drawing;
mod page;
mod run;

pub(crate) use drawing::{Drawing, sheet};
pub(crate) use page::{Recording, describe, replay_page};
pub(crate) use run::{Ending, Step, follow, parts};

/// The replay page, as a file.
pub(crate) const PAGE: crate::files::Kind = crate::files::Kind {
    name: "a replay page",
    begins: |head| head.starts_with("<!doctype html>") && head.contains("<title>Replay of "),
};
