//! The few SVG elements that the charts are made of.

use std::fmt::{self, Write};

use quick_xml::escape::escape;

use crate::report::text::visible;

pub(super) const INK: &str = "#1b2330";
pub(super) const MUTED: &str = "#586374";
pub(super) const RULE: &str = "#e1e5eb";
pub(super) const MARGIN: f64 = 16.0;
pub(super) const LINE_HEIGHT: f64 = 18.0;

/// How a piece of text is set. Its position is the middle of its left edge, unless it says otherwise.
#[derive(Clone, Copy)]
pub(super) struct Font {
    size: f64,
    colour: &'static str,
    bold: bool,
    anchor: &'static str,
    upright: bool,
}

impl Font {
    pub const LABEL: Self = Self { size: 13.0, colour: INK, bold: false, anchor: "start", upright: true };
    pub const NOTE: Self = Self { size: 12.0, colour: MUTED, ..Self::LABEL };
    pub const HEADING: Self = Self { bold: true, ..Self::LABEL };
    const TITLE: Self = Self { size: 16.0, ..Self::HEADING };

    pub fn centred(self) -> Self {
        Self { anchor: "middle", ..self }
    }

    pub fn flush_right(self) -> Self {
        Self { anchor: "end", ..self }
    }

    pub fn reading_upwards(self) -> Self {
        Self { upright: false, ..self }
    }

    /// A generous estimate, because the reader's own fonts will set the text.
    pub fn width(self, text: &str) -> f64 {
        let ems = |c: char| match c {
            'i' | 'j' | 'l' | 't' | 'f' | 'r' | ' ' | '.' | ',' | ':' | '-' | '/' | '(' | ')' => 0.37,
            'm' | 'w' | 'M' | 'W' | '%' | '@' => 0.96,
            'a'..='z' | '0'..='9' | 'µ' | '×' | '–' => 0.62,
            ' '..='~' => 0.76,
            _ => 1.0,
        };
        text.chars().map(ems).sum::<f64>() * self.size * if self.bold { 1.12 } else { 1.0 }
    }

    /// `text`, without its middle if it is wider than `room`. Specs that are alike differ at one end or the other.
    pub fn fit(self, text: &str, room: f64) -> String {
        if self.width(text) <= room {
            return text.to_owned();
        }
        let chars: Vec<char> = text.chars().collect();
        let ends = |keep: usize| chars[..keep].iter().chain(&['…']).chain(&chars[chars.len() - keep..]).collect();
        let longer = (0..=chars.len() / 2).map(ends);
        longer.take_while(|text: &String| self.width(text) <= room).last().unwrap_or_default()
    }

    fn wrap(self, text: &str, room: f64) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            match lines.last_mut() {
                Some(line) if self.width(line) + self.width(" ") + self.width(word) <= room => {
                    line.extend([" ", word]);
                }
                _ => lines.push(self.fit(word, room)),
            }
        }
        lines
    }
}

/// A picture of a fixed width that is drawn from the top down.
pub(super) struct Svg {
    pub width: f64,
    /// Where the next part goes.
    pub bottom: f64,
    title: String,
    body: String,
}

impl Svg {
    pub fn new(width: f64, title: &str, subtitle: &str) -> Self {
        let mut svg = Self { width, bottom: MARGIN, title: title.to_owned(), body: String::new() };
        svg.paragraph(Font::TITLE, title);
        svg.paragraph(Font::NOTE, subtitle);
        svg.bottom += 8.0;
        svg
    }

    /// Adds markup. Text from users must go through [`Svg::text`] instead.
    pub fn add(&mut self, markup: fmt::Arguments<'_>) {
        // Writing to a `String` cannot fail.
        let _ = writeln!(self.body, "{markup}");
    }

    pub fn paragraph(&mut self, font: Font, text: &str) {
        for line in font.wrap(text, self.width - 2.0 * MARGIN) {
            self.text(font, (MARGIN, self.bottom + font.size / 2.0), &line);
            self.bottom += font.size * 1.35;
        }
    }

    pub fn text(&mut self, font: Font, (x, y): (f64, f64), text: &str) {
        let Font { size, colour, anchor, .. } = font;
        let weight = if font.bold { r#" font-weight="bold""# } else { "" };
        let turn = if font.upright { String::new() } else { format!(r#" transform="rotate(-90 {x:.1} {y:.1})""#) };
        // Not every program that reads SVG knows `dominant-baseline`.
        let (baseline, text) = (y + 0.35 * size, escape(text));
        self.add(format_args!(
            r#"<text x="{x:.1}" y="{baseline:.1}" font-size="{size}" fill="{colour}" text-anchor="{anchor}"{weight}{turn}>{text}</text>"#
        ));
    }

    pub fn line(&mut self, (x1, y1): (f64, f64), (x2, y2): (f64, f64), colour: &str, width: f64) {
        self.add(format_args!(
            r#"<path d="M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}" stroke="{colour}" stroke-width="{width}"/>"#
        ));
    }

    pub fn finish(self) -> String {
        let (width, height, title, body) = (self.width, (self.bottom + MARGIN).ceil(), escape(&self.title), self.body);
        visible(&format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="Helvetica, Arial, sans-serif">
<title>{title}</title>
<rect width="{width}" height="{height}" fill="#fff"/>
{body}</svg>
"##
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_text_keeps_both_ends() {
        let fitted = Font::LABEL.fit("propagate:infer=locked,branch=wdeg", 120.0);
        assert!(fitted.starts_with("propag") && fitted.contains('…') && fitted.ends_with("=wdeg"), "{fitted}");
        assert!(Font::LABEL.width(&fitted) <= 120.0);
        assert_eq!(Font::LABEL.fit("dlx", 120.0), "dlx");
    }
}
