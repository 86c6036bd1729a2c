//! The first page of help, with the verbs in groups. clap can only list them under one heading.

use std::fmt::Write;

use clap::Command;

/// A verb that none of these names goes under the last.
const GROUPS: [(&str, &[&str]); 5] = [
    ("Solve puzzles", &["solve", "count", "validate", "analyse"]),
    ("Solve as a person does", &["explain", "rate"]),
    ("Compare algorithms", &["compare", "study", "trace", "strategies"]),
    ("Make, clean and grade data sets", &["generate", "convert", "dedup", "check"]),
    ("Other", &[]),
];

pub(super) fn with_grouped_verbs(command: Command) -> Command {
    let verbs = command.get_subcommands().filter(|verb| !verb.is_hide_set());
    let mut verbs: Vec<_> =
        verbs.map(|verb| (verb.get_name(), verb.get_about().map(ToString::to_string).unwrap_or_default())).collect();
    verbs.push(("help", "Print this page, or the help of one verb".into()));
    verbs.sort_by_key(|&(name, _)| place_of(name));

    let (heading, literal) = (command.get_styles().get_header(), command.get_styles().get_literal());
    let width = verbs.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    let mut page = String::from("{about-with-newline}\n{usage-heading} {usage}\n");
    for group in verbs.chunk_by(|a, b| place_of(a.0).0 == place_of(b.0).0) {
        _ = writeln!(page, "\n{heading}{}:{heading:#}", GROUPS[place_of(group[0].0).0].0);
        for (name, about) in group {
            _ = writeln!(page, "  {literal}{name:width$}{literal:#}  {about}");
        }
    }
    _ = write!(page, "\n{heading}Options:{heading:#}\n{{options}}{{after-help}}");
    command.help_template(page)
}

/// A verb's group, and its place there.
fn place_of(verb: &str) -> (usize, usize) {
    let within = |(group, (_, verbs)): (usize, &(_, &[&str]))| Some((group, verbs.iter().position(|&v| v == verb)?));
    GROUPS.iter().enumerate().find_map(within).unwrap_or((GROUPS.len() - 1, 0))
}
