//! How each strategy is drawn: a colour, and for those who cannot tell colours apart, a marker and a dash.

use std::fmt::Write;

use super::svg::{Font, LINE_HEIGHT, MARGIN, Svg};
use crate::study::Standing;

/// Okabe and Ito's colours, which differ under the common kinds of colour blindness. Their yellow is too pale on
/// white, so a wine red takes its place.
pub(super) const COLOURS: [&str; 8] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#222222", "#882255"];
pub(super) const GHOST: &str = "#c3cad4";
const DASHES: [&str; 5] = ["none", "7 3", "2 2.5", "9 3 2 3", "4 4"];
/// Paths that start at the marker's centre: circle, square, triangle, diamond, triangle down, plus, cross.
const MARKERS: [&str; 7] = [
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "m-3.5-3.5h7v7h-7z",
    "m0-5l5 8.5h-10z",
    "m0-5l5 5-5 5-5-5z",
    "m0 5l5-8.5h-10z",
    "m-1.5-5h3v3.5h3.5v3h-3.5v3.5h-3v-3.5h-3.5v-3h3.5z",
    "m0-2l3-3 2 2-3 3 3 3-2 2-3-3-3 3-2-2 3-3-3-3 2-2z",
];

/// The look of a strategy. It follows from its place in the study's list, so it is the same in every chart and table.
///
/// The three lists' lengths share no factor, so even without colour the first 35 pens all differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::study::report) struct Pen(usize);

impl Pen {
    pub(crate) fn of(standing: &Standing) -> Self {
        Self(standing.entrant)
    }

    /// The most pens that all differ in colour. More lines than this in one plot cannot be followed.
    pub(super) const DISTINCT: usize = COLOURS.len();

    /// Draws a line that is there only to compare with.
    pub(super) fn ghost(svg: &mut Svg, points: &[(f64, f64)]) {
        let points = point_list(points);
        svg.add(format_args!(r#"<polyline points="{points}" fill="none" stroke="{GHOST}" stroke-width="3"/>"#));
    }

    pub(super) fn ghost_dots(svg: &mut Svg, points: &[(f64, f64)]) {
        let path: String = points.iter().map(|(x, y)| format!("M{x:.0} {y:.0}h.1")).collect();
        svg.add(format_args!(r#"<path d="{path}" stroke="{GHOST}" stroke-width="5" stroke-linecap="round"/>"#));
    }

    pub(super) fn colour(self) -> &'static str {
        COLOURS[self.0 % COLOURS.len()]
    }

    fn marker(self) -> &'static str {
        MARKERS[self.0 % MARKERS.len()]
    }

    /// The marker as a small picture, to stand before a name in HTML.
    pub(crate) fn swatch(self) -> String {
        let (marker, colour) = (self.marker(), self.colour());
        format!(
            r#"<svg class="swatch" viewBox="-6 -6 12 12" aria-hidden="true"><path d="M0 0{marker}" fill="{colour}"/></svg>"#
        )
    }

    /// Draws a marker at each point. `paint` is more attributes for them all.
    fn markers(self, svg: &mut Svg, points: &[(f64, f64)], paint: &str) {
        let mut path = String::new();
        for (x, y) in points {
            let _ = write!(path, "M{x:.1} {y:.1}{}", self.marker());
        }
        svg.add(format_args!(r#"<path d="{path}" fill="{}" {paint}/>"#, self.colour()));
    }

    pub(super) fn mark(self, svg: &mut Svg, points: &[(f64, f64)]) {
        self.markers(svg, points, r##"stroke="#fff" stroke-width="0.6""##);
    }

    /// Draws markers that let each other show through.
    pub(super) fn scatter(self, svg: &mut Svg, points: &[(f64, f64)]) {
        self.markers(svg, points, &format!(r#"fill-opacity="0.25" stroke="{}" stroke-width="0.9""#, self.colour()));
    }

    pub(super) fn stroke(self, svg: &mut Svg, points: &[(f64, f64)]) {
        let (colour, dash, points) = (self.colour(), DASHES[self.0 % DASHES.len()], point_list(points));
        svg.add(format_args!(
            r#"<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dash}" stroke-linejoin="round"/>"#
        ));
    }

    pub(super) fn shade(self, svg: &mut Svg, outline: &[(f64, f64)]) {
        let (colour, points) = (self.colour(), point_list(outline));
        svg.add(format_args!(r#"<polygon points="{points}" fill="{colour}" fill-opacity="0.45"/>"#));
    }
}

fn point_list(points: &[(f64, f64)]) -> String {
    points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
}

/// Adds a key that flows over as many lines as it needs.
pub(super) fn legend<'a>(svg: &mut Svg, entries: impl Iterator<Item = (Pen, &'a str)>, with_lines: bool) {
    let sample = if with_lines { 34.0 } else { 12.0 };
    let mut x = MARGIN;
    for (pen, name) in entries {
        let width = sample + 5.0 + Font::LABEL.width(name);
        if x > MARGIN && x + width > svg.width - MARGIN {
            (x, svg.bottom) = (MARGIN, svg.bottom + LINE_HEIGHT);
        }
        let y = svg.bottom + LINE_HEIGHT / 2.0;
        if with_lines {
            pen.stroke(svg, &[(x, y), (x + sample, y)]);
        }
        pen.mark(svg, &[(x + sample / 2.0, y)]);
        svg.bottom += svg.lines(Font::LABEL, (x + sample + 5.0, y), svg.width - 2.0 * MARGIN - sample - 5.0, name);
        x += width + 14.0;
    }
    svg.bottom += LINE_HEIGHT + 5.0;
}
