//! What `explain` has to say of one puzzle, as text and as JSON Lines.

use std::io::Write;

use serde_json::{Value, json};

use crate::cli::answer::leading_row;
use crate::cli::pipeline::Puzzle;
use crate::format::Alphabet;
use crate::format::print;
use crate::human::{Explanation, Link, Rated, Rating, Step};
use crate::text::counted;
use crate::{Cell, Digit};

pub(super) struct Report {
    pub steps: Vec<Step>,
    /// One word for how it ended.
    pub status: &'static str,
    /// The same in full.
    pub summary: String,
    pub rated: Option<Rated>,
    /// The cells that are wrong, or that may be.
    pub mistakes: Vec<Cell>,
}

/// A rating as a JSON number with one decimal.
pub(super) fn number(rating: Rating) -> Value {
    (f64::from(rating.tenths()) / 10.0).into()
}

impl Report {
    pub fn new(status: &'static str, summary: impl ToString) -> Self {
        Self { steps: Vec::new(), status, summary: summary.to_string(), rated: None, mistakes: Vec::new() }
    }

    pub fn of_solve(explanation: &Explanation) -> Self {
        let (rated, steps) = (explanation.rated(), counted(explanation.steps().len() as u64, "step", "steps"));
        let report = match (explanation.is_solved(), rated.hardest()) {
            (true, Some(hardest)) => Self::new("solved", format!("{steps}, rated {} for {hardest}", rated.score())),
            (true, None) => Self::new("solved", "the grid is full"),
            (false, _) => Self::new("stuck", format!("after {steps}, none of the techniques in use applies")),
        };
        Self { steps: explanation.steps().to_vec(), rated: Some(rated), ..report }
    }

    pub fn of_hint(hint: Option<Step>, is_full: bool) -> Self {
        match hint {
            Some(step) => Self { steps: vec![step], ..Self::new("hint", "the next step") },
            None if is_full => Self::new("solved", "the grid is full"),
            None => Self::new("stuck", "none of the techniques in use applies"),
        }
    }

    pub fn is_success(&self) -> bool {
        matches!(self.status, "solved" | "hint")
    }

    pub fn is_worth_a_page(&self) -> bool {
        self.is_success() || matches!(self.status, "stuck" | "mistake")
    }

    pub fn write_text(&self, alphabet: &Alphabet, text: &mut Vec<u8>) {
        let width = self.steps.len().to_string().len();
        // A write to a vector cannot fail.
        for (step, number) in self.steps.iter().zip(1..) {
            if self.status != "hint" {
                _ = write!(text, "{number:width$}. ");
            }
            _ = writeln!(text, "{} ({}): {}", step.technique(), step.rating(), step.sentence(alphabet));
        }
        if self.status != "hint" {
            _ = writeln!(text, "{}: {}", self.status, self.summary);
        }
    }

    pub fn write_json(&self, puzzle: Puzzle<'_>, alphabet: &Alphabet, text: &mut Vec<u8>) {
        let score = self.rated.map(|rated| rated.score());
        let members = [
            ("summary", self.summary.as_str().into()),
            ("rating", score.map(|score| number(score.rating())).into()),
            ("exact", score.map(|score| score.is_exact()).into()),
            ("mistakes", self.mistakes.iter().map(Cell::to_string).collect()),
            ("steps", self.steps.iter().map(|step| step_as_json(step, alphabet)).collect()),
        ];
        leading_row(
            puzzle,
            puzzle.record.ok().map(|record| print::to_line(record.board(), record.alphabet())),
            self.status,
        )
        .with_all(members)
        .write_json(text);
    }
}

fn step_as_json(step: &Step, alphabet: &Alphabet) -> Value {
    let candidate = |(cell, digit): (Cell, Digit)| json!({ "cell": cell.to_string(), "digit": digit.get() });
    let link = |link: &Link| {
        let (cell, digit) = (link.cell().to_string(), link.digit().get());
        json!({ "cell": cell, "digit": digit, "holds": link.holds(), "causes": link.causes() })
    };
    json!({
        "technique": step.technique().name(),
        "rating": number(step.rating()),
        "cells": step.cells().iter().map(Cell::to_string).collect::<Value>(),
        "digits": step.digits().iter().map(Digit::get).collect::<Value>(),
        "houses": step.houses().map(|house| house.to_string()).collect::<Value>(),
        "placement": step.placement().map(candidate),
        "removals": step.removals().iter().copied().map(candidate).collect::<Value>(),
        "chains": step.chains().map(|chain| chain.iter().map(link).collect::<Value>()).collect::<Value>(),
        "sentence": step.sentence(alphabet),
    })
}
