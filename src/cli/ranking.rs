//! Printing a study's results.

use std::io::{self, Write};
use std::path::Path;

use super::error::despite_closed_pipe;
use super::{CliError, Status, terminal};
use crate::study::report::PAGE_FILE;
use crate::study::{Caveat, Results};

#[derive(Debug, clap::Args)]
pub(super) struct RankingArgs {
    /// Tables for people, or a row for each corpus and strategy
    #[arg(long, value_enum, default_value_t = Style::Table)]
    format: Style,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Style {
    Table,
    Jsonl,
    Csv,
    /// Tables for a paper
    Latex,
}

impl RankingArgs {
    /// Prints the rankings, their caveats, and the `folder` of the report if there is one.
    pub(super) fn print(&self, results: &Results, folder: Option<&Path>) -> Result<Status, CliError> {
        let text = match self.format {
            Style::Table => results.tables(),
            Style::Jsonl => results.to_jsonl(),
            Style::Csv => results.to_csv(),
            Style::Latex => results.to_latex(),
        };
        despite_closed_pipe(io::stdout().write_all(text.as_bytes()))?;
        results.caveats().iter().for_each(|caveat| terminal::note(format_args!("warning: {caveat}")));
        if let Some(folder) = folder {
            terminal::note(format_args!("Report: {}", folder.join(PAGE_FILE).display()));
        }
        let has_failed = results.has_wrong_answers() || results.caveats().iter().any(Caveat::is_fault);
        Ok(if has_failed { Status::Failure } else { Status::Success })
    }
}
