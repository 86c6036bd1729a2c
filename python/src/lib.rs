//! The native half of the Python package. The Python half turns every form of puzzle into text or bytes, and back.

#![warn(clippy::undocumented_unsafe_blocks)]

mod analysis;
mod array;
mod batch;
mod dataset;
mod fault;
mod generate;
mod human;
mod interrupt;
mod many;
mod program;
mod puzzle;
mod read;
mod search;
mod shuffle;
mod stream;
mod study;

#[global_allocator]
static ALLOCATOR: ninefold::study::CountingAllocator = ninefold::study::CountingAllocator;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        analysis::analyse,
        batch::Run,
        dataset::{check, check_many, duplicated, grade, grade_many},
        generate::generate,
        human::{explain, hint, rate},
        many::{canonical_many, convert_many, count_many, counters_many, rate_many, solve_many, validate_many},
        program::run_program,
        read::Records,
        search::{Solutions, canonical, count, describe, solve, strategies, validate},
        shuffle::{shuffle_arrays, shuffle_items},
        study::{Findings, run_study},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    const STATUSES: [&str; 7] = super::fault::STATUSES;
}
