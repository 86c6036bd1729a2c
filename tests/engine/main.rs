//! The model, the solver and the built-in strategies, through the public API.

mod answers;
mod corpora;
mod houses;
mod layouts;
mod limits;
mod local;
mod registry;
mod rules;
mod stalls;
mod support;
mod transcript;
