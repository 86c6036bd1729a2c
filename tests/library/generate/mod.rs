//! The generator: its boards are what was asked for, and never change.

mod frozen;
mod rules;
mod targets;
