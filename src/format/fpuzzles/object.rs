//! Taking values out of JSON, with a message for each that is not what it should be.

use serde_json::Value;

use crate::text::quoted;

/// How a rule is coloured or drawn, which some programs note beside its cells.
const LOOKS: [&str; 6] = ["outlineC", "fontC", "baseC", "width", "height", "angle"];

pub(in crate::format) fn expected(what: &str, found: &Value) -> String {
    match found {
        Value::Null => format!("expected {what}, but found nothing"),
        Value::String(text) => format!("expected {what}, but found {}", quoted(text)),
        other => format!("expected {what}, but found {}", quoted(&other.to_string())),
    }
}

/// Refuses anything but an object whose keys are all known.
pub(in crate::format) fn check_keys(object: &Value, is_known: impl Fn(&str) -> bool) -> Result<(), String> {
    let members = object.as_object().ok_or_else(|| expected("an object", object))?;
    match members.keys().find(|key| !is_known(key) && !LOOKS.contains(&key.as_str())) {
        Some(key) => Err(format!(
            "the key {} is not known, and may state a rule without which the answer is wrong; remove it if it is none",
            quoted(key)
        )),
        None => Ok(()),
    }
}

/// The items of a list, which may be missing.
pub(in crate::format) fn list(value: &Value) -> Result<&[Value], String> {
    match value {
        Value::Null => Ok(&[]),
        Value::Array(items) => Ok(items),
        other => Err(expected("a list", other)),
    }
}

pub(in crate::format) fn switch(value: &Value) -> Result<bool, String> {
    if value.is_null() { Ok(false) } else { value.as_bool().ok_or_else(|| expected("true or false", value)) }
}

/// A number, with or without quotes. It may be missing or blank.
pub(in crate::format) fn number(value: &Value) -> Result<Option<u32>, String> {
    let number = match value {
        Value::Null => return Ok(None),
        Value::String(text) if text.trim().is_empty() => return Ok(None),
        Value::String(text) => text.trim().parse().ok(),
        other => other.as_f64().filter(|&number| f64::from(number as u32) == number).map(|number| number as u32),
    };
    number.map(Some).ok_or_else(|| expected("a whole number", value))
}

pub(in crate::format) fn text(value: &Value) -> Option<&str> {
    value.as_str().map(str::trim).filter(|text| !text.is_empty())
}
