//! The library, through its public API.

mod analysis;
#[cfg(feature = "parallel")]
mod batch;
mod canonical;
mod conformance;
mod engine;
mod format;
mod generate;
mod human;
mod properties;
#[path = "../support/mod.rs"]
mod support;
