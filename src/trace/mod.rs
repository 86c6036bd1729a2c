//! Following a search step by step, and the page that replays it.

mod page;
mod run;

pub(crate) use page::{Recording, replay_page};
pub(crate) use run::{Ending, Step, follow, parts};
