//! The program, run as a user runs it.

mod answers;
mod data_sets;
#[cfg(unix)]
mod files;
mod generate;
mod human;
mod misreads;
mod report;
#[cfg(target_os = "linux")]
mod slow;
mod study;
#[path = "../support/mod.rs"]
mod support;
mod trace;
