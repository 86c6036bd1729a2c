//! The generator: its boards are what was asked for, and never change.

#[cfg(feature = "cli")]
mod command;
mod frozen;
mod rules;
mod targets;
