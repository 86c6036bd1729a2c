//! Every strategy's time against the best, with intervals, on every corpus.

use super::Pen;
use super::axis::{Axis, Unit};
use super::svg::{BAND, Font, INK, MARGIN, MUTED, Svg};
use crate::study::report::text::{caveats, display_name, time_or_dash};
use crate::study::{Bound, CONFIDENCE_PERCENT, Ranking, Ratio, Results, Standing};

/// The least height of a row.
const ROW: f64 = 21.0;
/// A longer name takes a second line. This holds a strategy with two options.
const WIDEST_NAME: f64 = 340.0;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::study::report) enum Width {
    /// A row is one line, with its figures in columns.
    Wide,
    /// For a phone: a row's name, then its figures, stand above its bar.
    Narrow,
}

/// `None` if every corpus is in a sweep.
pub(in crate::study::report) fn ranking(results: &Results, shape: Width) -> Option<String> {
    let (manifest, corpora) = (&results.manifest, Vec::from_iter(results.lone_corpora().map(|(_, corpus)| corpus)));
    corpora.first()?;
    let subtitle = format!(
        "Task: {}. Geometric mean over the puzzles, with its {CONFIDENCE_PERCENT}% interval. Shorter is faster.",
        manifest.settings.task.description()
    );
    let standings = || corpora.iter().flat_map(|corpus| &corpus.standings);
    let ratios = standings().filter_map(drawn_ratio);
    let reach =
        ratios.flat_map(|Ratio { estimate, interval }| <[f64; 2]>::from(interval.unwrap_or((estimate, estimate))));
    let widest =
        |text: &dyn Fn(&Standing) -> String| standings().map(|s| Font::HEADING.width(&text(s))).fold(48.0, f64::max);
    let name_room = widest(&|standing| display_name(manifest, standing)).min(WIDEST_NAME);
    // Long names widen the picture, so that the bars keep their room.
    let width = if shape == Width::Wide { (name_room + 700.0).max(900.0).ceil() } else { 380.0 };
    let mut svg = Svg::new(width, &format!("Time against the best strategy: {}", manifest.settings.name), &subtitle);
    let solved_edge = width - MARGIN - 8.0;
    let median_edge = solved_edge - widest(&|standing| standing.counts.fraction()) - 14.0;
    let columns = [median_edge - 76.0, median_edge, solved_edge];
    let (left, right) = match shape {
        Width::Wide => (MARGIN + name_room + 18.0, columns[0] - widest(&ratio_text).clamp(110.0, 260.0)),
        Width::Narrow => (MARGIN + 8.0, width - MARGIN - 16.0),
    };
    let axis = Axis::log(Unit::Factor, reach.chain([1.0])).over(left, right);
    let chart = RankingChart { results, shape, name_room, columns, axis };
    corpora.iter().for_each(|corpus| chart.corpus(&mut svg, corpus));
    chart.axis.draw_below(&mut svg, "time ÷ the best strategy's time (log scale)");

    if standings().filter_map(|standing| standing.versus_best).any(|comparison| comparison.bound != Bound::Exact) {
        let note = "A stopped puzzle counts at the time it had used, which makes a ratio a bound (≥, ≤, arrow). \
                    One that points the wrong way supports no claim, and is not drawn.";
        svg.paragraph(Font::NOTE, note);
    }
    let notes = caveats(manifest).into_iter().chain(results.caveats.iter().map(ToString::to_string));
    notes.for_each(|note| svg.paragraph(Font::NOTE, &note));
    if let Some(machine) = manifest.machines.first() {
        svg.paragraph(Font::NOTE, &format!("ninefold {} on {}", manifest.version, machine.summary()));
    }
    Some(svg.finish())
}

fn drawn_ratio(standing: &Standing) -> Option<Ratio> {
    standing.versus_best.filter(|comparison| comparison.direction().is_some()).map(|comparison| comparison.typical)
}

fn ratio_text(standing: &Standing) -> String {
    standing
        .versus_best
        .and_then(|comparison| comparison.figures(|comparison| comparison.typical))
        .unwrap_or_else(|| standing.speed())
}

struct RankingChart<'a> {
    results: &'a Results,
    shape: Width,
    name_room: f64,
    /// The right edges of the ratio, the median and the number solved.
    columns: [f64; 3],
    axis: Axis,
}

impl RankingChart<'_> {
    fn figures(&self, svg: &mut Svg, font: Font, y: f64, texts: [&str; 3]) {
        for (edge, text) in self.columns.into_iter().zip(texts) {
            svg.text(font.flush_right(), (edge, y), text);
        }
    }

    fn corpus(&self, svg: &mut Svg, corpus: &Ranking) {
        let (top, width) = (svg.bottom, svg.width - 2.0 * MARGIN);
        let room = if self.shape == Width::Wide { self.columns[0] - 140.0 } else { width - 76.0 };
        let height = 23.0 + (Font::HEADING.wrap(&corpus.name, room).len() - 1) as f64 * Font::HEADING.line_height();
        svg.add(format_args!(
            r##"<rect x="{MARGIN}" y="{top:.1}" width="{width}" height="{height}" rx="3" fill="{BAND}"/>"##
        ));
        svg.lines(Font::HEADING, (MARGIN + 8.0, top + 11.5), room, &corpus.name);
        match self.shape {
            Width::Wide => self.figures(svg, Font::NOTE, top + 11.5, ["ratio (interval)", "median", "solved"]),
            Width::Narrow => svg.text(Font::NOTE.flush_right(), (self.columns[2], top + 11.5), "solved"),
        }
        svg.bottom += height;
        self.extend(svg, 4.0);
        for standing in &corpus.standings {
            self.row(svg, standing, corpus.winner().is_some_and(|best| best.entrant == standing.entrant));
        }
        self.extend(svg, 6.0);
    }

    /// Makes the picture longer, with the grid if it has one.
    fn extend(&self, svg: &mut Svg, height: f64) {
        let (top, bottom) = (svg.bottom, svg.bottom + height);
        if self.shape == Width::Wide {
            self.axis.rule(svg, top, bottom);
            svg.line((self.axis.at(1.0), top), (self.axis.at(1.0), bottom), MUTED, 1.0);
        }
        svg.bottom = bottom;
    }

    fn row(&self, svg: &mut Svg, standing: &Standing, is_best: bool) {
        let font = if is_best { Font::HEADING } else { Font::LABEL };
        let name = display_name(&self.results.manifest, standing);
        let (ratio, solved) = (ratio_text(standing), standing.counts.fraction());
        let (left, mut y) = (MARGIN + 8.0, svg.bottom + ROW / 2.0);
        if self.shape == Width::Wide {
            let more = svg.lines(font, (left, y), self.name_room, &name);
            self.figures(svg, font, y, [&ratio, &time_or_dash(standing.median_ns), &solved]);
            self.extend(svg, ROW + more);
        } else {
            // The ratio stands beside a short name, and under a long one.
            let ratio_edge = self.columns[1];
            let is_beside = font.width(&name) + font.width(&ratio) + 10.0 <= ratio_edge - left;
            y += svg.lines(font, (left, y), self.columns[2] - left, &name) + if is_beside { 0.0 } else { 16.0 };
            svg.text(font.flush_right(), (ratio_edge, y), &ratio);
            svg.text(font.flush_right(), (self.columns[2], y), &solved);
            y += 15.0;
            svg.bottom = y + 14.0;
        }

        let (pen, origin) = (Pen::of(standing), self.axis.at(1.0));
        if let Some(Ratio { estimate, interval }) = drawn_ratio(standing) {
            let x = self.axis.at(estimate);
            pen.shade(svg, &[(origin, y - 4.0), (x, y - 4.0), (x, y + 4.0), (origin, y + 4.0)]);
            if let Some((low, high)) = interval.map(|(low, high)| (self.axis.at(low), self.axis.at(high))) {
                svg.line((low, y), (high, y), INK, 1.2);
                [low, high].into_iter().for_each(|end| svg.line((end, y - 7.0), (end, y + 7.0), INK, 1.2));
            }
            if let Some((comparison, (low, high))) = standing.versus_best.zip(interval) {
                match comparison.bound {
                    Bound::AtLeast => arrow(svg, (self.axis.at(high), y), 1.0),
                    Bound::AtMost => arrow(svg, (self.axis.at(low), y), -1.0),
                    Bound::Exact | Bound::Rough => {}
                }
            }
            pen.mark(svg, &[(x, y)]);
        } else if is_best {
            pen.mark(svg, &[(origin, y)]);
        }
    }
}

/// Shows that the truth may lie any distance further, to the right if `direction` is 1.
fn arrow(svg: &mut Svg, (x, y): (f64, f64), direction: f64) {
    let (tip, back) = ((x + 11.0 * direction, y), x + 6.0 * direction);
    [(x, y), (back, y - 3.5), (back, y + 3.5)].into_iter().for_each(|from| svg.line(from, tip, INK, 1.2));
}
