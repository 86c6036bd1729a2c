//! One row of output. All CSV and JSON Lines are written through it, so every field is escaped alike.

use std::borrow::Cow;
use std::io::Write;

use serde_json::Value;

use crate::text::{csv_safe, json_safe};

/// Named fields, in order.
#[derive(Default)]
pub(crate) struct Row(Vec<(Cow<'static, str>, Datum)>);

#[derive(Clone)]
enum Datum {
    Value(Value),
    /// JSON as the input had it, so that `1.50` stays so.
    Verbatim(String),
    /// A number whose places matter in CSV.
    Decimal(String),
}

impl Row {
    pub fn with(mut self, name: impl Into<Cow<'static, str>>, value: impl Into<Value>) -> Self {
        self.0.push((name.into(), Datum::Value(value.into())));
        self
    }

    pub fn with_all(mut self, fields: impl IntoIterator<Item = (&'static str, Value)>) -> Self {
        self.0.extend(fields.into_iter().map(|(name, value)| (name.into(), Datum::Value(value))));
        self
    }

    pub fn with_json(mut self, name: String, json: &str) -> Self {
        self.0
            .push((name.into(), if json == "null" { Datum::Value(Value::Null) } else { Datum::Verbatim(json.into()) }));
        self
    }

    pub fn with_decimal(mut self, name: impl Into<Cow<'static, str>>, number: Option<String>) -> Self {
        self.0.push((name.into(), number.map_or(Datum::Value(Value::Null), Datum::Decimal)));
        self
    }

    pub fn without_nulls(mut self) -> Self {
        self.0.retain(|(_, datum)| !matches!(datum, Datum::Value(Value::Null)));
        self
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| &**name)
    }

    fn find(&self, name: &str) -> Option<&Datum> {
        self.0.iter().find(|(own, _)| own == name).map(|(_, datum)| datum)
    }

    pub fn has(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    /// A field as CSV has it.
    pub fn text(&self, name: &str) -> Cow<'_, str> {
        self.find(name).map(Datum::text).unwrap_or_default()
    }

    /// Replaces a field, or adds it.
    pub fn set(&mut self, name: &'static str, value: impl Into<Value>) {
        match self.0.iter_mut().find(|(own, _)| own == name) {
            Some((_, datum)) => *datum = Datum::Value(value.into()),
            None => self.0.push((name.into(), Datum::Value(value.into()))),
        }
    }

    /// Those of some fields that it has, each given as its new name and its old one.
    pub fn picking<'a>(&self, names: impl Iterator<Item = (&'a str, &'a str)>) -> Self {
        Self(names.filter_map(|(new, old)| Some((new.to_owned().into(), self.find(old)?.clone()))).collect())
    }

    /// Makes its fields those of `heading`, and gives the names of the others that were not empty.
    pub fn fit_to(&mut self, heading: &[String]) -> Vec<String> {
        if self.names().eq(heading) {
            return Vec::new();
        }
        let mut rest = std::mem::take(&mut self.0);
        for name in heading {
            let found = rest.iter().position(|(own, _)| own == name).map(|index| rest.remove(index));
            self.0.push(found.unwrap_or_else(|| (name.clone().into(), Datum::Value(Value::Null))));
        }
        rest.into_iter().filter(|(_, datum)| !datum.text().is_empty()).map(|(name, _)| name.into_owned()).collect()
    }

    /// The first line of a CSV file with these columns.
    pub fn heading<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
        let mut line = Vec::new();
        csv_line(&mut line, names.into_iter().map(Cow::from));
        String::from_utf8_lossy(&line).into_owned()
    }

    pub fn write_csv(&self, out: &mut Vec<u8>) {
        csv_line(out, self.0.iter().map(|(_, datum)| datum.text()));
    }

    pub fn write_json(&self, out: &mut Vec<u8>) {
        let mut line = vec![b'{'];
        // A write to a vector cannot fail.
        for (index, (name, datum)) in self.0.iter().enumerate() {
            line.extend((index > 0).then_some(b','));
            _ = serde_json::to_writer(&mut line, name);
            line.push(b':');
            match datum {
                Datum::Value(value) => _ = serde_json::to_writer(&mut line, value),
                // Within a JSON string these are escaped, so any that stand bare are only spacing.
                Datum::Verbatim(json) => line.extend(json.replace(['\n', '\r', '\t'], " ").bytes()),
                Datum::Decimal(number) => _ = write!(line, "{}", number.parse().unwrap_or(Value::Null)),
            }
        }
        out.extend(json_safe(&String::from_utf8_lossy(&line)).bytes().chain(*b"}\n"));
    }
}

impl Datum {
    fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Value(value) => as_text(value),
            Self::Verbatim(text) | Self::Decimal(text) => text.into(),
        }
    }
}

/// A value as CSV has it: nothing for null, and spaces between the items of a list.
fn as_text(value: &Value) -> Cow<'_, str> {
    match value {
        Value::Null => "".into(),
        Value::String(text) => text.into(),
        Value::Array(items) => Vec::from_iter(items.iter().map(as_text)).join(" ").into(),
        other => other.to_string().into(),
    }
}

/// Appends a line in which no field is a formula.
fn csv_line<'a>(out: &mut Vec<u8>, fields: impl Iterator<Item = Cow<'a, str>>) {
    for field in fields {
        let field = csv_safe(&field);
        // Semicolons split the fields in many countries' spreadsheets, and #, // or ``` would start a comment.
        // So would their typographic forms.
        if !field.is_ascii() || field.contains([',', ';', '"']) || field.trim_start().starts_with(['#', '/', '`']) {
            append_quoted(out, &field);
        } else {
            out.extend(field.bytes());
        }
        out.push(b',');
    }
    out.pop();
    out.push(b'\n');
}

fn append_quoted(out: &mut Vec<u8>, field: &str) {
    let mut writer = csv_core::WriterBuilder::new().quote_style(csv_core::QuoteStyle::Always).build();
    // At worst each byte is a quote, which is doubled.
    let start = out.len();
    out.resize(start + 2 * field.len() + "\"\"".len(), 0);
    let (_, _, body) = writer.field(field.as_bytes(), &mut out[start..]);
    let (_, closing) = writer.finish(&mut out[start + body..]);
    out.truncate(start + body + closing);
}
