//! The `ninefold` program.

fn main() -> std::process::ExitCode {
    ninefold::cli::run(&ninefold::Registry::builtin())
}
