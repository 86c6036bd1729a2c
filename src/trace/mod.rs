//! Following a search step by step, and the page that replays it.

mod page;
mod print;
mod run;

pub(crate) use page::{Recording, replay_page};
pub(crate) use print::{StepFormat, StepWriter};
pub(crate) use run::{Ending, Step, follow};
