//! A reader for each format, with its own state.
//!
//! To add a format, write a [`Format`] in a file of its own and give it a line in [`all`]. One that fits in a field
//! goes in `notation` instead, and is then read on a line, in a table and in JSON alike.

mod answer_lines;
#[cfg(feature = "formats")]
mod cage_lines;
mod column;
mod drafts;
mod grid;
#[cfg(feature = "formats")]
pub(super) mod json;
mod line;
#[cfg(feature = "formats")]
mod npy;
mod refused;
mod table;
mod wrapped_killer;
#[cfg(feature = "formats")]
mod xml;

use super::found::Format;

/// The formats, in the order in which they are asked. The more a format has to guess, the later it comes.
pub(super) fn all() -> Vec<Box<dyn Format>> {
    let others: [Box<dyn Format>; _] = [
        Box::<drafts::Drafts>::default(),
        Box::<table::Table>::default(),
        Box::<wrapped_killer::WrappedKiller>::default(),
        #[cfg(feature = "formats")]
        Box::<cage_lines::CageLines>::default(),
    ];
    with(others)
}

/// Those of a file of answers.
pub(super) fn of_answers() -> Vec<Box<dyn Format>> {
    with([Box::<answer_lines::AnswerLines>::default() as _])
}

fn with(others: impl IntoIterator<Item = Box<dyn Format>>) -> Vec<Box<dyn Format>> {
    let marked: [Box<dyn Format>; _] = [
        #[cfg(feature = "formats")]
        Box::<npy::Npy>::default(),
        Box::new(refused::Refused),
        #[cfg(feature = "formats")]
        Box::<xml::Xml>::default(),
        #[cfg(feature = "formats")]
        Box::<json::Json>::default(),
        Box::new(column::Column),
    ];
    let plain: [Box<dyn Format>; _] = [Box::<line::Lines>::default(), Box::<grid::Grids>::default()];
    marked.into_iter().chain(others).chain(plain).collect()
}
