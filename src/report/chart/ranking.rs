//! Every strategy's time against the best, with intervals, on every corpus.

use super::Pen;
use super::axis::{Axis, Unit};
use super::svg::{Font, INK, MARGIN, MUTED, Svg};
use crate::report::text::{caveats, display_name, solved, time_or_dash};
use crate::study::{Analysis, Bound, CONFIDENCE_PERCENT, CorpusAnalysis, Ratio, Standing};

/// The least height of a row.
const ROW: f64 = 21.0;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::report) enum Shape {
    /// A row is one line, with its figures in columns.
    Wide,
    /// For a phone: a row's name and ratio stand above its bar.
    Narrow,
}

pub(in crate::report) fn ranking(analysis: &Analysis, shape: Shape) -> String {
    let Analysis { manifest, corpora, .. } = analysis;
    let subtitle = format!(
        "Task: {}. Geometric mean over the puzzles, with its {CONFIDENCE_PERCENT}% interval. Shorter is faster.",
        manifest.settings.task.description()
    );
    let width = if shape == Shape::Wide { 900.0 } else { 380.0 };
    let mut svg = Svg::new(width, &format!("Time against the best strategy: {}", manifest.settings.name), &subtitle);

    let standings = || corpora.iter().flat_map(|corpus| &corpus.standings);
    let ratios = standings().filter_map(|standing| standing.versus_best).map(|paired| paired.geometric);
    let reach =
        ratios.flat_map(|Ratio { estimate, interval }| <[f64; 2]>::from(interval.unwrap_or((estimate, estimate))));
    let widest =
        |text: &dyn Fn(&Standing) -> String| standings().map(|s| Font::HEADING.width(&text(s))).fold(48.0, f64::max);
    let name_room = widest(&|standing| display_name(manifest, standing)).min(230.0);
    let solved_edge = width - MARGIN - 8.0;
    let median_edge = solved_edge - widest(&solved) - 14.0;
    let columns = [median_edge - 76.0, median_edge, solved_edge];
    let (left, right) = match shape {
        Shape::Wide => (MARGIN + name_room + 18.0, columns[0] - widest(&ratio_text).clamp(110.0, 260.0)),
        Shape::Narrow => (MARGIN + 8.0, width - MARGIN - 16.0),
    };
    let axis = Axis::log(Unit::Factor, reach.chain([1.0])).over(left, right);
    let chart = Ranking { analysis, shape, name_room, columns, axis };
    corpora.iter().for_each(|corpus| chart.corpus(&mut svg, corpus));
    chart.axis.draw_below(&mut svg, "time ÷ the best strategy's time (log scale)");

    if standings().filter_map(|standing| standing.versus_best).any(|paired| paired.bound != Bound::Exact) {
        let note = "A stopped puzzle counts at the time it had used, which makes a ratio a bound (≥, ≤) or rough (~).";
        svg.paragraph(Font::NOTE, note);
    }
    caveats(manifest).iter().chain(&analysis.warnings).for_each(|note| svg.paragraph(Font::NOTE, note));
    if let Some(machine) = manifest.machines.first() {
        svg.paragraph(Font::NOTE, &format!("ninefold {} on {}", manifest.version, machine.summary()));
    }
    svg.finish()
}

fn ratio_text(standing: &Standing) -> String {
    standing.versus_best.map_or_else(|| standing.verdict(), |paired| paired.figures(|paired| paired.geometric))
}

struct Ranking<'a> {
    analysis: &'a Analysis,
    shape: Shape,
    name_room: f64,
    /// The right edges of the ratio, the median and the number solved.
    columns: [f64; 3],
    axis: Axis,
}

impl Ranking<'_> {
    fn figures(&self, svg: &mut Svg, font: Font, y: f64, texts: [&str; 3]) {
        for (edge, text) in self.columns.into_iter().zip(texts) {
            svg.text(font.flush_right(), (edge, y), text);
        }
    }

    fn corpus(&self, svg: &mut Svg, corpus: &CorpusAnalysis) {
        let (top, width) = (svg.bottom, svg.width - 2.0 * MARGIN);
        svg.add(format_args!(
            r##"<rect x="{MARGIN}" y="{top:.1}" width="{width}" height="23" rx="3" fill="#eef1f5"/>"##
        ));
        let room = if self.shape == Shape::Wide { self.columns[0] - 140.0 } else { width - 16.0 };
        svg.text(Font::HEADING, (MARGIN + 8.0, top + 11.5), &Font::HEADING.fit(&corpus.name, room));
        svg.bottom += 23.0;
        if self.shape == Shape::Wide {
            self.figures(svg, Font::NOTE, top + 11.5, ["ratio (interval)", "median", "solved"]);
            let bottom = svg.bottom + ROW * corpus.standings.len() as f64 + 10.0;
            self.axis.rule(svg, svg.bottom, bottom);
            svg.line((self.axis.at(1.0), svg.bottom), (self.axis.at(1.0), bottom), MUTED, 1.0);
        }
        svg.bottom += 4.0;
        for standing in &corpus.standings {
            self.row(svg, standing, corpus.best().is_some_and(|best| best.entrant == standing.entrant));
        }
        svg.bottom += 6.0;
    }

    fn row(&self, svg: &mut Svg, standing: &Standing, is_best: bool) {
        let font = if is_best { Font::HEADING } else { Font::LABEL };
        let name = display_name(&self.analysis.manifest, standing);
        let ratio = ratio_text(standing);
        let mut y = svg.bottom + ROW / 2.0;
        if self.shape == Shape::Wide {
            svg.text(font, (MARGIN + 8.0, y), &font.fit(&name, self.name_room));
            self.figures(svg, font, y, [&ratio, &time_or_dash(standing.median_ns), &solved(standing)]);
        } else {
            let room = svg.width - 2.0 * MARGIN - 26.0 - font.width(&ratio);
            svg.text(font, (MARGIN + 8.0, y), &font.fit(&name, room));
            svg.text(font.flush_right(), (svg.width - MARGIN - 8.0, y), &ratio);
            (y, svg.bottom) = (y + 15.0, svg.bottom + 13.0);
        }
        svg.bottom += ROW;

        let (pen, origin) = (Pen::of(standing), self.axis.at(1.0));
        if let Some(Ratio { estimate, interval }) = standing.versus_best.map(|paired| paired.geometric) {
            let x = self.axis.at(estimate);
            pen.shade(svg, &[(origin, y - 4.0), (x, y - 4.0), (x, y + 4.0), (origin, y + 4.0)]);
            if let Some((low, high)) = interval.map(|(low, high)| (self.axis.at(low), self.axis.at(high))) {
                svg.line((low, y), (high, y), INK, 1.2);
                [low, high].into_iter().for_each(|end| svg.line((end, y - 7.0), (end, y + 7.0), INK, 1.2));
            }
            pen.mark(svg, &[(x, y)]);
        } else if is_best {
            pen.mark(svg, &[(origin, y)]);
        }
    }
}
