//! Peak memory. Each puzzle is run once more for it, untimed, on a new solver or in a new process.

mod heap;
mod resident;

pub use heap::CountingAllocator;
pub(super) use heap::peak_of;
pub(super) use resident::Gauge;

use super::EntrantInfo;
use super::error::{Result, fail};

/// Fails unless the memory of all these can be measured.
pub(super) fn check(entrants: &[EntrantInfo]) -> Result<()> {
    if entrants.iter().any(|entrant| entrant.spec().is_some()) && !heap::is_counted() {
        fail!(
            Settings,
            "to measure memory, the program needs this line: #[global_allocator] \
             static ALLOCATOR: ninefold::study::CountingAllocator = ninefold::study::CountingAllocator;"
        );
    } else if entrants.iter().any(|entrant| entrant.spec().is_none()) && !cfg!(target_os = "linux") {
        fail!(Settings, "the memory of an external solver can be measured only on Linux");
    }
    Ok(())
}
