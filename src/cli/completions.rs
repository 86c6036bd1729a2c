//! `ninefold completions`.

use std::io::{self, Write};

use clap::CommandFactory;

use super::{Cli, CliError, Status};

const EXAMPLES: &str = "\
Examples:
  ninefold completions bash > ~/.local/share/bash-completion/completions/ninefold
  ninefold completions fish > ~/.config/fish/completions/ninefold.fish
  source <(ninefold completions zsh)";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The shell to complete in
    shell: clap_complete::Shell,
}

pub(super) fn run(args: &Args) -> Result<Status, CliError> {
    // A program built on `cli::run` completes under its own name.
    let program = super::arguments::all().next().map(std::path::PathBuf::from);
    let name = program.as_deref().and_then(|path| path.file_stem()?.to_str()).unwrap_or("ninefold");
    // The generator panics on a failed write, so it gets a buffer.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), name, &mut script);
    io::stdout().write_all(&script)?;
    Ok(Status::Success)
}
