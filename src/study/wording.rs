//! Times, ratios and conclusions in words, so that the terminal and the report say the same.

use super::{Bound, CorpusAnalysis, Paired, Ratio, Standing, Verdict};

/// Nanoseconds to three figures in a fitting unit, such as `1.25 µs`.
pub(crate) fn format_time(nanos: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    let (size, unit) = units.into_iter().find(|&(size, _)| nanos >= size * 0.9995).unwrap_or((1.0, "ns"));
    format!("{} {unit}", format_factor(nanos / size))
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

impl Ratio {
    /// The estimate and its interval, such as `1.25 (1.20–1.31)`.
    pub fn figures(&self) -> String {
        let estimate = format_factor(self.estimate);
        match self.interval {
            Some((low, high)) => format!("{estimate} ({}–{})", format_factor(low), format_factor(high)),
            None => estimate,
        }
    }
}

impl Bound {
    /// What to put before a ratio's figures.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Exact => "",
            Self::AtLeast => "≥",
            Self::AtMost => "≤",
            Self::Rough => "~",
        }
    }
}

impl Paired {
    /// The figures of one of the two ratios, after the mark of its bound.
    pub fn figures(&self, pick: fn(&Self) -> Ratio) -> String {
        format!("{}{}", self.bound.symbol(), pick(self).figures())
    }

    /// Stopped cases may hide a difference.
    fn proviso(&self) -> &'static str {
        if self.bound == Bound::Exact { "" } else { " within the limit" }
    }

    /// The verdict on the geometric mean: `no detectable difference`, `1.25× slower`, `at least 40.0× slower`.
    pub fn in_words(&self) -> String {
        let (factor, direction, understated) = match self.geometric.verdict() {
            _ if self.geometric.interval.is_none() => return "too few readings to tell".into(),
            Verdict::NoDetectableDifference => return format!("no detectable difference{}", self.proviso()),
            Verdict::Slower => (self.geometric.estimate, "slower", Bound::AtLeast),
            Verdict::Faster => (self.geometric.estimate.recip(), "faster", Bound::AtMost),
        };
        let hedge = match self.bound {
            Bound::Exact => "",
            bound if bound == understated => "at least ",
            _ => "roughly ",
        };
        match factor {
            ..1.1 => format!("{hedge}{:.1}% {direction}", 100.0 * (factor - 1.0)),
            _ => format!("{hedge}{}× {direction}", format_factor(factor)),
        }
    }
}

impl Standing {
    /// The entrant against the corpus's best, in a few words.
    pub fn verdict(&self) -> String {
        match &self.versus_best {
            _ if self.is_disqualified() => "disqualified".into(),
            _ if self.counts.unsupported > 0 && self.counts.unsupported == self.counts.total() => "unsupported".into(),
            _ if self.counts.solved == 0 && self.counts.stopped == 0 && self.counts.crashed > 0 => "crashed".into(),
            Some(paired) => paired.in_words(),
            None if self.rank == 1 && self.counts.solved > 0 => "best".into(),
            None => "nothing to compare".into(),
        }
    }
}

impl CorpusAnalysis {
    /// The finding in a sentence or two. It holds the users' names, and needs escaping.
    pub fn conclusion(&self) -> String {
        let Some(best) = self.best() else {
            return format!("On {}, no entrant solved a puzzle and kept a clean record.", self.name);
        };
        let (solved, total) = (best.counts.solved, best.counts.total());
        let mut text = format!("On {}, {} ranks first, with {solved} of {total} solved", self.name, best.name);
        if let Some(median) = best.median_ns {
            text += &format!(" and a median of {}", format_time(median));
        }
        let rivals = || self.standings.iter().filter_map(|rival| Some((rival, rival.versus_best.as_ref()?)));
        let is_level = |paired: &Paired| paired.geometric.verdict() == Verdict::NoDetectableDifference;
        let level: Vec<&str> = rivals().filter(|(_, paired)| is_level(paired)).map(|(r, _)| r.name.as_str()).collect();
        if !level.is_empty() {
            text += &format!("; there is no detectable difference from {}", level.join(", "));
            text += rivals().filter(|(_, p)| is_level(p)).map(|(_, paired)| paired.proviso()).max().unwrap_or_default();
        }
        if let Some((next, paired)) = rivals().find(|(_, paired)| !is_level(paired)) {
            text += &format!(". Next is {}, {} on a typical puzzle", next.name, paired.in_words());
        }
        text + "."
    }
}
