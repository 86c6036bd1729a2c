//! The values that one `[[corpus]]` table expands over.

use serde::Deserialize;

use crate::study::SweepPoint;
use crate::study::error::{Result, fail};

/// What stands for a point's values in the table's texts.
pub(super) const X: &str = "{x}";
pub(super) const SERIES: &str = "{series}";
/// Far more than a chart can show, and few enough that a slip in `step` cannot fill the memory.
const MOST_VALUES: f64 = 10_000.0;
/// A range's values are rounded to this many parts of 1, so that three steps of 0.1 make 0.3.
const PRECISION: f64 = 1e9;

#[derive(Clone, Deserialize)]
#[serde(untagged, expecting = "expected a text in quotes, or a list of them")]
pub(super) enum OneOrMore {
    One(String),
    More(Vec<String>),
}

#[derive(Clone, Deserialize)]
#[serde(untagged, expecting = "expected a number, a list of numbers, or a table of `from`, `to` and `step`")]
pub(super) enum XValues {
    One(f64),
    List(Vec<f64>),
    Range(XRange),
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct XRange {
    from: f64,
    to: f64,
    step: Option<f64>,
}

impl OneOrMore {
    pub(crate) fn texts(&mut self) -> &mut [String] {
        match self {
            Self::One(text) => std::slice::from_mut(text),
            Self::More(texts) => texts,
        }
    }

    pub(crate) fn into_list(mut self) -> Vec<String> {
        self.texts().to_vec()
    }
}

impl XValues {
    pub(crate) fn list(&self) -> Result<Vec<f64>> {
        let values = match *self {
            Self::One(value) => vec![value],
            Self::List(ref values) => values.clone(),
            Self::Range(XRange { from, to, step }) => {
                let step = step.unwrap_or(1.0);
                let steps = ((to - from) / step + 1.0 / PRECISION).floor();
                if !(step > 0.0 && (0.0..MOST_VALUES).contains(&steps)) {
                    fail!(
                        Settings,
                        "a range must rise from `from` to `to` by a `step` above 0, in under {MOST_VALUES} steps"
                    );
                }
                (0..=steps as u32)
                    .map(|index| ((from + f64::from(index) * step) * PRECISION).round() / PRECISION)
                    .collect()
            }
        };
        if values.is_empty() || values.iter().any(|value| !value.is_finite()) {
            fail!(Settings, "`x` needs at least one value, and each must be finite");
        }
        // Adding zero turns -0 into 0.
        Ok(values.into_iter().map(|value| value + 0.0).collect())
    }
}

impl SweepPoint {
    pub(super) fn fill(&self, text: &str) -> String {
        text.replace(X, &self.x.to_string()).replace(SERIES, &self.series)
    }

    /// The name of its corpus, given the table's.
    pub(super) fn name(&self, pattern: Option<&str>) -> String {
        match pattern {
            Some(pattern) => self.fill(pattern),
            None if self.series.is_empty() => format!("x = {}", self.x),
            None => format!("{}, x = {}", self.series, self.x),
        }
    }
}
