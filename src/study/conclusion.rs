//! A study's findings in sentences. They hold the users' names, and need escaping.

use std::collections::HashSet;

use super::wording::{MOST_NAMES, listed, percent};
use super::{Analysis, CorpusAnalysis, Counts, Standing, Sweep, Task, format_time};
use crate::words::counted;

impl CorpusAnalysis {
    /// The finding in a sentence or two.
    pub fn conclusion(&self) -> String {
        let Some(best) = self.best() else {
            return format!("On {}, no entrant solved a puzzle and kept a clean record.", self.name);
        };
        let (solved, total) = (best.counts.solved, best.counts.total());
        let runs = if best.has_many_runs { " runs" } else { "" };
        let mut text = format!("On {}, {} ranks first, with {solved} of {total}{runs} solved", self.name, best.name);
        if let Some(median) = best.median_ns {
            text += &format!(" and a median of {}", format_time(median));
        }
        let is_level = |rival: &&Standing| {
            rival.counts.share_solved() == best.counts.share_solved() && rival.versus_best.is_some_and(|p| p.is_level())
        };
        let (level, behind): (Vec<_>, Vec<_>) =
            self.standings[1..].iter().filter(|rival| !rival.is_disqualified()).partition(is_level);
        if !level.is_empty() {
            let names = listed(&Vec::from_iter(level.iter().map(|rival| rival.name.as_str())));
            let proviso = if solved < total { " on those solved" } else { "" };
            text += &format!("; there is no detectable difference from {names}{proviso}");
        }
        if let Some(next) = behind.first() {
            text += &format!(". Next is {}", next.name);
            let claim =
                next.versus_best.filter(|paired| paired.geometric.interval.is_some() && paired.direction().is_some());
            let speed = claim.map(|paired| paired.in_words());
            text += &match (next.counts.shortfall(), speed) {
                (Some(shortfall), Some(speed)) => {
                    format!(", which {shortfall}: {speed} on a typical puzzle of those timed")
                }
                (Some(shortfall), None) => format!(", which {shortfall}"),
                (None, Some(speed)) => format!(", {speed} on a typical puzzle"),
                (None, None) => String::new(),
            };
        }
        text + "."
    }
}

impl Analysis {
    /// How far the answers were checked.
    pub fn assurance(&self) -> String {
        let Counts { solved, confirmed, unchecked, .. } = self.standings().map(|standing| standing.counts).sum();
        let claims = match self.manifest.settings.task {
            Task::First => "no solution",
            Task::Unique => "no solution or of uniqueness",
            Task::Count => "a count",
        };
        let of = |count: usize| format!("{} of {claims}", counted(count as u64, "claim", "claims"));
        let mut text = match (self.has_wrong_answers(), solved, unchecked) {
            (true, ..) => "Some answers were WRONG or disputed, and disqualify whoever gave them.",
            (_, 0, _) => "There was no answer to check.",
            (_, _, 0) => "Every answer was checked, and there was no disagreement.",
            _ => "There was no disagreement, but not every answer was checked.",
        }
        .to_owned();
        if confirmed > 0 {
            text += &format!(" An untimed reference confirmed {}.", of(confirmed));
        }
        if unchecked > 0 {
            let why = match !self.has_references {
                true => "this study was run without a reference",
                false => "the reference ran out of its budget, which `reference_guesses` sets",
            };
            text += &format!(" {} could not be checked: {why}.", of(unchecked));
        }
        text
    }

    /// What the x values of the sweeps measure.
    pub fn x_label(&self) -> &str {
        self.manifest.x_label.as_deref().unwrap_or("x")
    }
}

impl Sweep<'_> {
    /// Its name, which is never empty.
    pub fn title(&self) -> &str {
        if self.name.is_empty() { "the sweep" } else { self.name }
    }

    /// For each entrant, the first example of each kind of failure.
    pub fn examples(&self) -> Vec<String> {
        let mut seen = HashSet::new();
        let standings = self.points.iter().flat_map(|(_, corpus)| &corpus.standings);
        let all =
            standings.flat_map(|standing| standing.examples().map(|(status, text)| ((standing.entrant, status), text)));
        all.filter(|&(kind, _)| seen.insert(kind)).map(|(_, text)| text).collect()
    }

    /// Who solved everything, and where each of the others did worst.
    pub fn conclusion(&self) -> String {
        let (mut clean, mut clauses) = (Vec::new(), Vec::new());
        for entrant in 0..self.points[0].1.standings.len() {
            let points = self.points.iter().map(|&(x, corpus)| (x, corpus.of(entrant)));
            let rates = points.filter_map(|(x, standing)| Some((x, standing, standing.success?.estimate)));
            let Some((x, standing, lowest)) = rates.min_by(|a, b| a.2.total_cmp(&b.2)) else { continue };
            match lowest {
                _ if standing.is_disqualified() => clauses.push(format!("{} is disqualified", standing.name)),
                1.0 => clean.push(standing.name.as_str()),
                _ => clauses.push(format!("{} falls to {}% at x = {x}", standing.name, percent(lowest))),
            }
        }
        // The chart has them all.
        if clauses.len() > 2 * MOST_NAMES {
            clauses = vec![format!("{} strategies left some unsolved", clauses.len())];
        }
        let lead = match clean[..] {
            [] => "no strategy solved everything".to_owned(),
            _ if clauses.is_empty() => "every strategy solved everything".to_owned(),
            [ref others @ .., last] if (1..2 * MOST_NAMES).contains(&others.len()) => {
                format!("{} and {last} solved everything", others.join(", "))
            }
            _ => format!("{} solved everything", listed(&clean)),
        };
        format!("On {}: {}.", self.title(), Vec::from_iter([lead].into_iter().chain(clauses)).join("; "))
    }
}
