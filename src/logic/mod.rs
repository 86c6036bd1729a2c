//! The techniques of human solvers. The strategy `human` solves by them, and the public module of that name rates.
//!
//! Start reading at the table in `techniques`. A technique looks at a `Grid` and hands a `Finding` to a `Collector`. The
//! `Engine` applies the best one, and only a caller who wants to see it pays for turning it into a `Step`.

mod bits;
mod chains;
mod collector;
mod dispatcher;
mod engine;
mod finding;
mod geometry;
mod grid;
mod rating;
mod step;
mod techniques;
mod words;

pub(crate) use collector::Interrupt;
pub(crate) use engine::{Engine, Interrupted};
pub use rating::{ParseRatingError, Rating, Score};
pub(crate) use step::Translator;
pub use step::{Link, Step};
pub use techniques::{ParseTechniqueError, Technique};
