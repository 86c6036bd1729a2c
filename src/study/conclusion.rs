//! A study's findings in sentences. They hold the users' names, and need escaping.

use std::collections::{BTreeSet, HashSet};

use super::wording::{MOST_NAMES, listed, percent};
use super::{CaveatKind, Counts, Ranking, Results, Standing, Sweep, Task, format_time};
use crate::text::counted;

impl Ranking {
    /// The finding in a sentence or two.
    pub(crate) fn conclusion(&self) -> String {
        if let Some(cause) = self.why_withheld() {
            return format!("On {}, there is no ranking, as {cause}.", self.name);
        }
        let leaders = self.leaders();
        let Some(best) = leaders.first() else {
            return format!("On {}, no entrant solved a puzzle and kept a clean record.", self.name);
        };
        let (solved, total) = (best.counts.solved, best.counts.total());
        let runs = if best.has_many_runs { " runs" } else { "" };
        let median =
            best.median_ns.map(|median| format!(" and a median of {}", format_time(median))).unwrap_or_default();
        let figures = format!("{solved} of {total}{runs} solved{median}");
        let names = Vec::from_iter(leaders.iter().map(|leader| leader.name()));
        let mut text = match &names[..] {
            [only] => format!("On {}, {only} ranks first, with {figures}", self.name),
            _ => format!(
                "On {}, {} share the lead, {}. {} has {figures}",
                self.name,
                listed(&names),
                match leaders.iter().filter_map(|leader| leader.versus_best).all(|it| it.direction().is_some()) {
                    true if solved < total => "with no detectable difference on those solved",
                    true => "with no detectable difference",
                    false => "as the limit leaves it undecided",
                },
                best.name
            ),
        };
        let mut behind =
            self.standings.iter().filter(|rival| !rival.is_disqualified() && !names.contains(&rival.name()));
        if let Some(next) = behind.next() {
            text += &format!(". Next is {}", next.name);
            let claim = next
                .versus_best
                .filter(|comparison| comparison.typical.interval.is_some() && comparison.direction().is_some());
            let speed = claim.map(|comparison| comparison.in_words());
            text += &match (self.shortfall(next.counts), speed) {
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

    pub(crate) fn why_withheld(&self) -> Option<&'static str> {
        self.withheld
            .map(|kind| if kind == CaveatKind::Disturbed { "the machine was busy" } else { "the study is unfinished" })
    }

    /// What some runs left unsolved, with the limit if that stopped any.
    pub(crate) fn shortfall(&self, counts: Counts) -> Option<String> {
        let limit = if counts.limited() > 0 { format!(" (limit {})", self.limits) } else { String::new() };
        Some(counts.shortfall()? + &limit)
    }
}

impl Results {
    /// How far the answers were checked.
    pub(crate) fn assurance(&self) -> String {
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
    pub(crate) fn x_label(&self) -> &str {
        self.manifest.x_label.as_deref().unwrap_or("x")
    }
}

impl Sweep<'_> {
    /// Its name, which is never empty.
    pub(crate) fn title(&self) -> &str {
        if self.name.is_empty() { "the sweep" } else { self.name }
    }

    /// For each entrant, the first example of each kind of failure.
    pub(crate) fn examples(&self) -> Vec<String> {
        let mut seen = HashSet::new();
        let standings = self.points.iter().flat_map(|(_, corpus)| &corpus.standings);
        let all =
            standings.flat_map(|standing| standing.examples().map(|(status, text)| ((standing.entrant, status), text)));
        all.filter(|&(kind, _)| seen.insert(kind)).map(|(_, text)| text).collect()
    }

    /// Who solved everything, and where each of the others did not. `x_label` says what x measures.
    pub(crate) fn conclusion(&self, x_label: &str) -> String {
        let (mut clean, mut clauses) = (Vec::new(), Vec::new());
        for entrant in 0..self.points[0].1.standings.len() {
            let points = Vec::from_iter(self.points.iter().map(|&(x, corpus)| (x, corpus.of(entrant))));
            let name = points[0].1.name();
            match failures(&points, x_label) {
                _ if points[0].1.is_disqualified() => clauses.push(format!("{name} is disqualified")),
                Some(failures) => clauses.push(format!("{name} {failures}")),
                None if points.iter().all(|(_, at)| at.success.is_some()) => clean.push(name),
                None => {}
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
        let has_stopped = |corpus: &&Ranking| corpus.standings.iter().any(|standing| standing.counts.limited() > 0);
        let stopping = self.points.iter().map(|&(_, corpus)| corpus).filter(has_stopped);
        let limits = Vec::from_iter(BTreeSet::from_iter(stopping.map(|corpus| corpus.limits.as_str())));
        let limit = if limits.is_empty() { String::new() } else { format!(" The limit was {}.", listed(&limits)) };
        format!("On {}: {}.{limit}", self.title(), Vec::from_iter([lead].into_iter().chain(clauses)).join("; "))
    }
}

/// Where along a series an entrant refused or failed, as the rest of a sentence.
fn failures(points: &[(f64, &Standing)], x_label: &str) -> Option<String> {
    let was_run = |at: &Standing| at.counts.total() > 0;
    let refuses = |at: &Standing| was_run(at) && at.counts.unsupported == at.counts.total();
    let fails = |at: &Standing| !refuses(at) && at.counts.solved < at.counts.total();
    let refusal = stretch(points, refuses, x_label).map(|place| format!("cannot take the puzzles {place}"));
    let failure = stretch(points, fails, x_label).map(|place| {
        let shares = || points.iter().filter(|(_, at)| fails(at)).map(|(_, at)| at.counts.share_solved());
        match (shares().fold(1.0, f64::min), shares().fold(0.0, f64::max)) {
            (_, 0.0) => format!("solves none {place}"),
            (least, most) if least == most => format!("solves only {}% {place}", percent(least)),
            (0.0, _) => format!("leaves some unsolved {place}, and solves none at worst"),
            (least, _) => format!("leaves some unsolved {place}, and solves {}% at worst", percent(least)),
        }
    });
    refusal.into_iter().chain(failure).reduce(|refusal, failure| format!("{refusal}, and {failure}"))
}

/// The points at which something `holds`, such as `where givens (%) is 80 or less`.
fn stretch(points: &[(f64, &Standing)], holds: impl Fn(&Standing) -> bool, x_label: &str) -> Option<String> {
    let places = Vec::from_iter((0..points.len()).filter(|&place| holds(points[place].1)));
    let (&first, &last) = (places.first()?, places.last()?);
    let (from, to) = (points[first].0, points[last].0);
    Some(match (first == 0, last + 1 == points.len()) {
        _ if places.len() <= last - first => {
            format!("at {} of the points where {x_label} is from {from} to {to}", places.len())
        }
        (true, true) => "throughout".into(),
        _ if first == last => format!("where {x_label} is {from}"),
        (true, _) => format!("where {x_label} is {to} or less"),
        (_, true) => format!("where {x_label} is {from} or more"),
        _ => format!("where {x_label} is from {from} to {to}"),
    })
}
