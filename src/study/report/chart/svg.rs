//! The few SVG elements that the charts are made of.

use std::fmt::{self, Write};

use quick_xml::escape::escape;

use crate::study::report::text::{parts, visible};

pub(super) const INK: &str = "#1b2330";
pub(super) const MUTED: &str = "#586374";
pub(super) const RULE: &str = "#e1e5eb";
pub(super) const BAND: &str = "#eef1f5";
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

    pub(crate) fn centred(self) -> Self {
        Self { anchor: "middle", ..self }
    }

    pub(crate) fn flush_right(self) -> Self {
        Self { anchor: "end", ..self }
    }

    pub(crate) fn reading_upwards(self) -> Self {
        Self { upright: false, ..self }
    }

    /// A generous estimate, because the reader's own fonts will set the text.
    pub(crate) fn width(self, text: &str) -> f64 {
        let ems = |c: char| match c {
            'i' | 'j' | 'l' | 't' | 'f' | 'r' | ' ' | '.' | ',' | ':' | '-' | '/' | '(' | ')' => 0.37,
            'm' | 'w' | 'M' | 'W' | '%' | '@' => 0.96,
            'a'..='z' | '0'..='9' | 'µ' | '×' | '–' => 0.62,
            ' '..='~' => 0.76,
            _ => 1.0,
        };
        text.chars().map(ems).sum::<f64>() * self.size * if self.bold { 1.12 } else { 1.0 }
    }

    /// `text` in lines that fit in `room`. Nothing is left out, since two names may differ anywhere.
    ///
    /// It breaks at spaces and between the parts of a spec, and within a part only if that alone is too long.
    pub(crate) fn wrap(self, text: &str, room: f64) -> Vec<String> {
        let mut lines = vec![String::new()];
        let mut add = |gap: &str, piece: &str| match lines.last_mut() {
            Some(line) if line.is_empty() => line.push_str(piece),
            Some(line) if self.width(line) + self.width(gap) + self.width(piece) <= room => line.extend([gap, piece]),
            _ => lines.push(piece.to_owned()),
        };
        for word in text.split_whitespace() {
            // A number such as 1,000 has parts too.
            let is_whole = self.width(word) <= room && !word.contains('=');
            let mut gap = " ";
            for part in if is_whole { vec![word] } else { parts(word).collect() } {
                match self.width(part) <= room {
                    true => add(std::mem::take(&mut gap), part),
                    false => part.split_inclusive(|_| true).for_each(|c| add(std::mem::take(&mut gap), c)),
                }
            }
        }
        lines
    }

    pub(crate) fn line_height(self) -> f64 {
        (self.size * 1.2).round()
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
    pub(crate) fn new(width: f64, title: &str, subtitle: &str) -> Self {
        let mut svg = Self { width, bottom: MARGIN, title: title.to_owned(), body: String::new() };
        svg.paragraph(Font::TITLE, title);
        svg.paragraph(Font::NOTE, subtitle);
        svg.bottom += 8.0;
        svg
    }

    /// Adds markup. Text from users must go through [`Svg::text`] instead.
    pub(crate) fn add(&mut self, markup: fmt::Arguments<'_>) {
        // Writing to a `String` cannot fail.
        let _ = writeln!(self.body, "{markup}");
    }

    pub(crate) fn paragraph(&mut self, font: Font, text: &str) {
        for line in font.wrap(text, self.width - 2.0 * MARGIN) {
            self.text(font, (MARGIN, self.bottom + font.size / 2.0), &line);
            self.bottom += font.size * 1.35;
        }
    }

    /// Sets `text` in as many lines as `room` calls for, the first at `(x, y)`. Gives the height of the further ones.
    pub(crate) fn lines(&mut self, font: Font, (x, y): (f64, f64), room: f64, text: &str) -> f64 {
        let lines = font.wrap(text, room);
        for (index, line) in lines.iter().enumerate() {
            self.text(font, (x, y + index as f64 * font.line_height()), line);
        }
        (lines.len() - 1) as f64 * font.line_height()
    }

    pub(crate) fn text(&mut self, font: Font, (x, y): (f64, f64), text: &str) {
        let Font { size, colour, anchor, .. } = font;
        let weight = if font.bold { r#" font-weight="bold""# } else { "" };
        let turn = if font.upright { String::new() } else { format!(r#" transform="rotate(-90 {x:.1} {y:.1})""#) };
        // Not every program that reads SVG knows `dominant-baseline`.
        let (baseline, text) = (y + 0.35 * size, escape(text));
        self.add(format_args!(
            r#"<text x="{x:.1}" y="{baseline:.1}" font-size="{size}" fill="{colour}" text-anchor="{anchor}"{weight}{turn}>{text}</text>"#
        ));
    }

    pub(crate) fn line(&mut self, (x1, y1): (f64, f64), (x2, y2): (f64, f64), colour: &str, width: f64) {
        self.add(format_args!(
            r#"<path d="M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}" stroke="{colour}" stroke-width="{width}"/>"#
        ));
    }

    pub(crate) fn finish(self) -> String {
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
    fn a_long_name_breaks_between_its_parts_and_loses_nothing() {
        let name = "propagate:infer=locked,branch=min-cell";
        assert_eq!(Font::LABEL.wrap(name, 120.0), ["propagate:", "infer=locked,", "branch=min-cell"]);
        assert_eq!(Font::LABEL.wrap(name, 400.0), [name]);
        let lines = Font::LABEL.wrap(name, 50.0);
        assert!(lines.concat() == name && lines.iter().all(|line| Font::LABEL.width(line) <= 50.0));
    }
}
