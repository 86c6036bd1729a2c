//! The `ninefold` program.

use ninefold::study::CountingAllocator;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

fn main() -> std::process::ExitCode {
    ninefold::cli::run(&ninefold::Registry::builtin())
}
