//! The wording that tables and charts share, and keeping users' text as text.

use quick_xml::escape::escape;

use crate::study::{Manifest, Standing, format_time};
use crate::text::terminal_safe;

/// An entrant's name, with a dagger if [`caveats`] has something to say of it.
pub(super) fn display_name(manifest: &Manifest, standing: &Standing) -> String {
    let dagger = if manifest.entrants[standing.entrant].caveat().is_some() { " †" } else { "" };
    format!("{}{dagger}", standing.name)
}

/// The footnotes for entrants that are not on equal terms with the rest.
pub(super) fn caveats(manifest: &Manifest) -> Vec<String> {
    manifest
        .entrants
        .iter()
        .filter_map(|entrant| Some(format!("† {} is {}.", entrant.name, entrant.caveat()?)))
        .collect()
}

pub(super) fn time_or_dash(nanos: Option<f64>) -> String {
    nanos.map_or_else(|| "–".to_owned(), format_time)
}

/// The parts of a text between which a line may break: `propagate:`, `infer=locked,` and `branch=wdeg`.
pub(super) fn parts(word: &str) -> impl Iterator<Item = &str> {
    word.split_inclusive([':', ','])
}

/// Text as HTML in which a name breaks only between its [`parts`]. A browser would break `min-cell`, and nowhere else.
pub(super) fn breakable(text: &str) -> String {
    let word = |word: &str| match word.trim_end_matches([':', ',']).contains([':', '=', '-']) {
        true => parts(word).map(|part| format!(r#"<span class="part">{}</span>"#, escape(part))).collect(),
        false => escape(word).into_owned(),
    };
    Vec::from_iter(text.split(' ').map(word)).join(" ")
}

/// A figure as HTML, which may break only before its interval.
pub(super) fn figure(text: &str) -> String {
    escape(text).replace(' ', "&nbsp;").replace("&nbsp;(", " <span class=\"interval\">(").replace(')', ")</span>")
}

/// Spells out what XML cannot hold even when escaped, and what would turn the text around it backwards.
pub(super) fn visible(markup: &str) -> String {
    let lines: Vec<_> = markup.split('\n').map(terminal_safe).collect();
    lines.join("\n").replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

/// Makes text mean itself in Markdown, within a line or a table's cell.
#[derive(Clone, Copy)]
pub(crate) struct MarkdownEscaper;

impl askama::filters::Escaper for MarkdownEscaper {
    fn write_escaped_str<W: std::fmt::Write>(&self, mut out: W, text: &str) -> std::fmt::Result {
        let text = terminal_safe(text);
        for (at, c) in text.char_indices() {
            // A bare address would become a link.
            let links = text[at..].starts_with("://") || c == '.' && text[..at].ends_with("www");
            if links || "\\`*_[]<>|&~#$@".contains(c) {
                out.write_char('\\')?;
            }
            out.write_char(c)?;
        }
        Ok(())
    }
}
