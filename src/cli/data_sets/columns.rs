//! Adding columns to a row of CSV or JSON Lines that has just been written.

use serde_json::Value;

use crate::cli::answer::{Answer, AnswerFormat, as_field};
use crate::cli::pipeline::{Output, Puzzle};
use crate::format::{json_safe, print};

/// Adds fields to the last row of `text`.
pub(in crate::cli) fn extend_csv<'a>(text: &mut Vec<u8>, fields: impl IntoIterator<Item = &'a str>) {
    for field in fields {
        text.pop();
        text.push(b',');
        // A rating of -1.5 is no formula, and a guard would make it no number.
        if field.starts_with(['-', '+']) && field.parse::<f64>().is_ok_and(f64::is_finite) {
            text.extend(field.bytes().chain([b'\n']));
        } else {
            print::csv_row(text, [field]);
        }
    }
}

/// Adds a member to the last object of `text`. The value is JSON already.
pub(in crate::cli) fn extend_json(text: &mut Vec<u8>, name: &str, json: &str) {
    text.truncate(text.len() - "}\n".len());
    // Within a JSON string these are escaped, so any that stand bare are only spacing.
    let member = format!(",{}:{}}}", Value::from(name), json.replace(['\n', '\r', '\t'], " "));
    text.extend(json_safe(&member).bytes().chain([b'\n']));
}

/// The heading of `format`, if it has one, with these names at its end.
pub(super) fn heading_with(format: AnswerFormat, names: &[&str]) -> String {
    format.heading().replace('\n', &format!(",{}\n", names.join(",")))
}

/// Writes an answer in CSV or JSON Lines with more columns. In CSV a list has spaces between its items.
pub(super) fn write_with<'a>(
    answer: &Answer<'_>,
    columns: impl IntoIterator<Item = (&'a str, Value)>,
    format: AnswerFormat,
    puzzle: Puzzle<'_>,
    output: &mut Output,
) {
    answer.write(format, puzzle, output);
    for (name, value) in columns {
        match format {
            AnswerFormat::Csv => extend_csv(&mut output.text, [as_field(value).as_str()]),
            _ => extend_json(&mut output.text, name, &value.to_string()),
        }
    }
}
