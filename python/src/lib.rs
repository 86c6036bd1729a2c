//! The native half of the Python package. The Python half turns every form of puzzle into text or bytes, and back.

#![warn(clippy::undocumented_unsafe_blocks)]

mod array;
mod batch;
mod fault;
mod generate;
mod human;
mod interrupt;
mod many;
mod program;
mod puzzle;
mod read;
mod search;
mod stream;
mod study;

#[global_allocator]
static ALLOCATOR: ninefold::study::CountingAllocator = ninefold::study::CountingAllocator;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        batch::Run,
        generate::generate,
        human::{explain, hint, rate},
        many::{
            canonical_many, check_many, convert_many, count_many, duplicated, rate_many, solve_many, validate_many,
        },
        program::run_program,
        read::Records,
        search::{Solutions, canonical, check, count, describe, solve, strategies, validate},
        study::{Findings, run_study},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    const STATUSES: [&str; 7] = super::fault::STATUSES;
}
