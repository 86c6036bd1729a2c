//! Times, ratios and verdicts in words, so that the terminal and the report say the same.

use super::{Bound, Comparison, Counts, Direction, Rate, Ratio, Standing, Status};
use crate::text::grouped;

/// A sentence names this many, and counts the rest.
pub(super) const MOST_NAMES: usize = 3;

/// Nanoseconds to three figures in a fitting unit, such as `1.25 µs`.
pub(crate) fn format_time(nanos: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    let (size, unit) = units.into_iter().find(|&(size, _)| nanos >= size * 0.9995).unwrap_or((1.0, "ns"));
    format!("{} {unit}", format_factor(nanos / size))
}

/// Such as `1.25 kB`.
pub(super) fn format_bytes(bytes: f64) -> String {
    let units = [(1e9, "GB"), (1e6, "MB"), (1e3, "kB")];
    let unit = units.into_iter().find(|&(size, _)| bytes >= size * 0.9995);
    unit.map_or_else(|| format!("{bytes:.0} B"), |(size, unit)| format!("{} {unit}", format_factor(bytes / size)))
}

/// A number to about three figures, such as `1.25`, `12.5` or `1250`.
pub(crate) fn format_factor(value: f64) -> String {
    match value {
        0.0 => "0".into(),
        ..0.001 | 1e10.. => format!("{value:.1e}"),
        ..0.09995 => format!("{value:.4}"),
        ..9.995 => format!("{value:.2}"),
        ..99.95 => format!("{value:.1}"),
        _ => format!("{value:.0}"),
    }
}

/// A share in whole percent, without the sign. Only all is `100`, and only none is `0`.
pub(super) fn percent(share: f64) -> String {
    match 100.0 * share {
        percent if percent > 0.0 && percent < 1.0 => "<1".into(),
        percent if percent > 99.0 && percent < 100.0 => ">99".into(),
        percent => format!("{percent:.0}"),
    }
}

/// Such as `a, b and c`, or `a, b and 14 others`.
pub(crate) fn listed(names: &[&str]) -> String {
    match names {
        [] => String::new(),
        [only] => (*only).to_owned(),
        [others @ .., last] if names.len() <= MOST_NAMES => format!("{} and {last}", others.join(", ")),
        _ => format!("{} and {} others", names[..MOST_NAMES - 1].join(", "), names.len() + 1 - MOST_NAMES),
    }
}

impl Rate {
    /// The estimate and its interval, such as `50% (41–59)`.
    pub(crate) fn figures(&self) -> String {
        format!("{}% ({:.0}–{:.0})", percent(self.estimate), (100.0 * self.low).floor(), (100.0 * self.high).ceil())
    }
}

impl Counts {
    /// Such as `998/1,000`.
    pub(crate) fn fraction(&self) -> String {
        format!("{}/{}", grouped(self.solved as u64), grouped(self.total() as u64))
    }

    /// What it left unsolved, as the rest of a sentence: `did not finish 3 of 60 and could not take 1`.
    pub(crate) fn shortfall(&self) -> Option<String> {
        let kinds = [
            (self.wrong, "gave a wrong answer to"),
            (self.stopped + self.crashed, "did not finish"),
            (self.unsupported, "could not take"),
        ];
        let phrase = |(count, verb): (usize, &str)| format!("{verb} {}", grouped(count as u64));
        let mut phrases: Vec<String> = kinds.into_iter().filter(|&(count, _)| count > 0).map(phrase).collect();
        *phrases.first_mut()? += &format!(" of {}", grouped(self.total() as u64));
        Some(phrases.join(" and "))
    }
}

impl Ratio {
    /// The estimate and its interval, such as `1.25 (1.20–1.31)`.
    pub(crate) fn figures(&self) -> String {
        let estimate = format_factor(self.estimate);
        match self.interval {
            Some((low, f64::INFINITY)) => format!("{estimate} ({}–∞)", format_factor(low)),
            Some((low, high)) => format!("{estimate} ({}–{})", format_factor(low), format_factor(high)),
            None => estimate,
        }
    }
}

impl Bound {
    /// What to put before a ratio's figures.
    pub(crate) fn symbol(self) -> &'static str {
        match self {
            Self::Exact => "",
            Self::AtLeast => "≥",
            Self::AtMost => "≤",
            Self::Rough => "~",
        }
    }
}

impl Comparison {
    /// The figures of one of the two ratios after the mark of its bound, unless it supports no claim.
    pub(crate) fn figures(&self, pick: fn(&Self) -> Ratio) -> Option<String> {
        self.claim(pick(self)).map(|_| format!("{}{}", self.bound.symbol(), pick(self).figures()))
    }

    /// The direction and size of the geometric mean: `no detectable difference`, `1.25× slower`, `at least 40.0× slower`.
    pub(crate) fn in_words(&self) -> String {
        let (factor, direction) = match self.direction() {
            _ if self.typical.interval.is_none() => return "too few readings to tell".into(),
            None => return "undecided within the limit".into(),
            Some(Direction::NoDetectableDifference) => return "no detectable difference".into(),
            Some(Direction::Slower) => (self.typical.estimate, "slower"),
            Some(Direction::Faster) => (self.typical.estimate.recip(), "faster"),
        };
        let hedge = if self.bound == Bound::Exact { "" } else { "at least " };
        match factor {
            ..1.1 => format!("{hedge}{:.1}% {direction}", 100.0 * (factor - 1.0)),
            _ => format!("{hedge}{}× {direction}", format_factor(factor)),
        }
    }
}

impl Standing {
    /// The entrant's speed against the corpus's best, or why it has none, in a few words.
    pub(crate) fn speed(&self) -> String {
        let counts = self.counts;
        match &self.versus_best {
            _ if self.is_disqualified() => "disqualified".into(),
            _ if counts.unsupported > 0 && counts.unsupported == counts.total() => "unsupported".into(),
            _ if counts.solved == 0 && counts.stopped == 0 && counts.crashed > 0 => "crashed".into(),
            _ if counts.solved == 0 && counts.stopped > 0 => "solved none".into(),
            Some(comparison) => comparison.in_words(),
            None if self.rank.is_none() => "not ranked".into(),
            None if self.rank == Some(1) && counts.solved > 0 => "best".into(),
            None => "nothing to compare".into(),
        }
    }

    /// How it did, in a few words for people, such as `2.50× slower; did not finish 3 of 60`.
    pub fn verdict(&self) -> String {
        let counts = self.counts;
        let is_at_least = self.versus_best.is_some_and(|p| p.bound == Bound::AtLeast && p.direction().is_some());
        let is_told =
            self.is_disqualified() || counts.solved == 0 || is_at_least && counts.crashed + counts.unsupported == 0;
        match counts.shortfall() {
            Some(shortfall) if !is_told => format!("{}; {shortfall}", self.speed()),
            _ => self.speed(),
        }
    }

    /// A point of a sweep: its success rate, and its median time if most runs were solved.
    pub(crate) fn success_and_median(&self) -> Vec<String> {
        match self.success {
            _ if self.is_disqualified() => vec!["disqualified".into()],
            None => vec!["not run".into()],
            _ if self.counts.unsupported == self.counts.total() => vec!["unsupported".into()],
            Some(rate) => {
                [rate.figures()].into_iter().chain(self.rank.and(self.overall_median_ns()).map(format_time)).collect()
            }
        }
    }

    /// Each example of a failure, as a phrase.
    pub(crate) fn examples(&self) -> impl Iterator<Item = (Status, String)> {
        self.failures
            .iter()
            .map(|(status, failure)| (*status, format!("{}, {} on {failure}", self.name, status.word())))
    }
}
