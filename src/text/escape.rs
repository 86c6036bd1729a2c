//! Keeping a user's text as text, wherever it is shown.

use std::borrow::Cow;

/// Makes control codes visible, and the marks that reverse the direction of what follows.
pub(crate) fn terminal_safe(text: &str) -> Cow<'_, str> {
    replace_active(text, |c| c.escape_default().to_string())
}

/// Escapes the control codes that JSON allows in its strings, but a terminal would obey.
pub(crate) fn json_safe(json: &str) -> Cow<'_, str> {
    replace_active(json, |c| format!("\\u{:04x}", u32::from(c)))
}

fn replace_active(text: &str, escape: impl Fn(char) -> String) -> Cow<'_, str> {
    let is_active = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(is_active) {
        return text.into();
    }
    text.chars().map(|c| if is_active(c) { escape(c) } else { c.to_string() }).collect()
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula, and makes control codes visible.
/// It adds no quotes.
pub(crate) fn csv_safe(text: &str) -> Cow<'_, str> {
    let visible = terminal_safe(text);
    // A rating of -1.5 is no formula, and a guard would make it no number.
    let is_number = || text.parse::<f64>().is_ok_and(f64::is_finite);
    if is_formula(text) && !is_number() { format!("'{visible}").into() } else { visible }
}

/// Takes off the apostrophe that keeps a formula as text.
pub(crate) fn without_formula_guard(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(text)
}

fn is_formula(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// A short piece of the input, in quotes, for a message.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(24) {
        Some((end, _)) => format!("'{}…'", terminal_safe(&text[..end])),
        None => format!("'{}'", terminal_safe(text)),
    }
}

/// `text` as one word of a POSIX shell.
pub(crate) fn shell_word(text: &str) -> Cow<'_, str> {
    let is_safe = |symbol: char| symbol.is_ascii_alphanumeric() || "-_./:,=+@%".contains(symbol);
    if !text.is_empty() && text.chars().all(is_safe) {
        return text.into();
    }
    format!("'{}'", text.replace('\'', r"'\''")).into()
}
