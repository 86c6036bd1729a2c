//! `ninefold strategies`.

use std::io::{self, Write};

use serde_json::json;

use super::{CliError, Status};
use crate::format::Row;
use crate::text::Table;
use crate::{Registry, StrategyEntry, StrategyOption};

const EXAMPLES: &str = "\
An incomplete strategy may give up, so it cannot be relied on to count or to prove uniqueness. A random one takes
--seed.

Examples:
  ninefold strategies
  ninefold strategies --format line     the names alone, for a shell loop
  ninefold solve -s min-box:original=true puzzles.txt";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// How to print the list
    #[arg(long, value_enum, default_value_t = Listing::Table)]
    format: Listing,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Listing {
    /// A table of strategies, and one of their options
    Table,
    /// A name on each line
    Line,
    /// A JSON object for each strategy
    Jsonl,
}

pub(super) fn run(args: &Args, registry: &Registry) -> Result<Status, CliError> {
    let (entries, mut out) = (registry.entries(), io::stdout().lock());
    match args.format {
        Listing::Table => writeln!(out, "{}\n\n{}", strategy_table(entries), option_table(entries))?,
        Listing::Line => entries.iter().try_for_each(|entry| writeln!(out, "{}", entry.name()))?,
        Listing::Jsonl => {
            let mut text = Vec::new();
            entries.iter().for_each(|entry| row(entry).write_json(&mut text));
            out.write_all(&text)?;
        }
    }
    Ok(Status::Success)
}

fn strategy_table(entries: &[StrategyEntry]) -> Table {
    let mut table = Table::new(["strategy", "search", "layouts", "what it does"]);
    for entry in entries {
        let reach = if entry.is_incomplete() { "incomplete" } else { "complete" };
        let search = format!("{reach}{}", if entry.is_random() { ", random" } else { "" });
        table.row([entry.name(), &search, entry.layouts(), entry.summary()]);
    }
    table
}

fn option_table(entries: &[StrategyEntry]) -> Table {
    let mut table = Table::new(["option and default", "values", "what it does"]);
    for entry in entries {
        for option in entry.options() {
            let spec = format!("{}:{}={}", entry.name(), option.name(), option.default_value());
            table.row([&spec, &Vec::from_iter(option.allowed_values()).join(" "), option.help()]);
        }
    }
    table
}

fn row(entry: &StrategyEntry) -> Row {
    let option = |option: &StrategyOption| {
        let values = Vec::from_iter(option.allowed_values());
        json!({ "name": option.name(), "default": option.default_value(), "values": values, "help": option.help() })
    };
    let options = Vec::from_iter(entry.options().iter().map(option));
    (Row::default()
        .with("incomplete", entry.is_incomplete())
        .with("layouts", entry.layouts())
        .with("name", entry.name()))
    .with("options", options)
    .with("random", entry.is_random())
    .with("summary", entry.summary())
}
