//! The library, through its public API.

mod analysis;
#[cfg(feature = "parallel")]
mod batch;
mod canonical;
mod conformance;
mod dataset;
mod engine;
mod format;
mod generate;
mod human;
mod layers;
mod model_text;
mod properties;
#[cfg(feature = "study")]
mod study;
#[path = "../support/mod.rs"]
mod support;
