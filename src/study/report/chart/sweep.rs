//! Success rate and time against x: a column for each series, with a line for each strategy.

use super::axis::{Axis, Unit};
use super::frame::{self, Frame, Ink};
use super::pen::legend;
use super::svg::{BAND, Font, MARGIN, Svg};
use super::{Pen, Width};
use crate::study::report::text::{caveats, display_name};
use crate::study::{CONFIDENCE_PERCENT, Results, Standing, Sweep, format_time};
use crate::text::grouped;

/// Three fill a page, and one fits a phone.
const COLUMN_WIDTH: f64 = 372.0;
const LONE_COLUMN_WIDTH: f64 = 640.0;
const MOST_COLUMNS: usize = 3;
const RATE_HEIGHT: f64 = 140.0;
const TIME_HEIGHT: f64 = 200.0;
/// Above the times, each strategy has a lane for the points that have no median.
const LANE: f64 = 7.0;
/// How far apart the strategies' marks are set at one x, so that equal values do not hide each other.
const DODGE: f64 = 2.0;

/// One strategy along one series.
struct Line<'a> {
    pen: Pen,
    name: String,
    /// Without the points that it did not run, or wholly refused.
    points: Vec<(f64, &'a Standing)>,
}

struct Drawing<'a> {
    x_label: &'a str,
    /// The same for every series, so that they compare.
    times: Axis,
}

pub(in crate::study::report) fn sweep(results: &Results, sweeps: &[Sweep<'_>], shape: Width) -> String {
    let (manifest, x_label) = (&results.manifest, results.x_label());
    let all: Vec<Vec<Line<'_>>> = sweeps.iter().map(|sweep| lines(results, sweep)).collect();
    let medians = all.iter().flatten().flat_map(|line| &line.points).filter_map(|(_, at)| at.overall_median_ns());
    let drawing = Drawing { x_label, times: Axis::log(Unit::Nanoseconds, medians) };
    let is_crowded = all[0].len() > Pen::DISTINCT;
    let columns = if shape == Width::Wide && is_crowded { MOST_COLUMNS } else { sweeps.len().min(MOST_COLUMNS) };
    let width = if shape == Width::Wide && columns == 1 { LONE_COLUMN_WIDTH } else { COLUMN_WIDTH };
    let guesses = manifest.settings.max_guesses.map(|most| format!(" Guess limit: {}.", grouped(most)));
    let subtitle =
        format!("Task: {}. {}", manifest.settings.task.description(), timeouts(sweeps)) + &guesses.unwrap_or_default();
    let title = format!("Success rate and time against {x_label}");
    let mut svg = Svg::new(columns as f64 * width + 2.0 * MARGIN, &title, &subtitle);

    if is_crowded {
        sweeps.iter().zip(&all).for_each(|(sweep, lines)| drawing.apart(&mut svg, columns, sweep, lines));
    } else {
        legend(&mut svg, all[0].iter().map(|line| (line.pen, line.name.as_str())), true);
        for (sweeps, all) in sweeps.chunks(columns).zip(all.chunks(columns)) {
            let left = |column: usize| MARGIN + column as f64 * width;
            let names = sweeps.iter().enumerate().map(|(column, sweep)| (left(column), sweep.name));
            let y = svg.bottom + 10.0;
            let heights = names.map(|(x, name)| svg.lines(Font::HEADING, (x + 68.0, y), width - 82.0, name));
            let top = y + 8.0 + heights.fold(0.0, f64::max);
            for (column, (sweep, lines)) in sweeps.iter().zip(all).enumerate() {
                svg.bottom = top;
                let inked: Vec<_> = lines.iter().map(|line| (line, Ink::Own)).collect();
                drawing.panel(&mut svg, (left(column), left(column + 1)), 1.0, sweep, &inked);
            }
        }
    }
    let key = format!(
        "Bars are {CONFIDENCE_PERCENT}% intervals, drawn where a rate is neither 0 nor 100%. The median counts unsolved \
         runs as the slowest, and is marked as unsolved where they are more than half."
    );
    let corpus = sweeps[0].points[0].1;
    let disqualified = corpus.standings.iter().filter(|standing| standing.is_disqualified());
    let left_out = disqualified.map(|standing| format!("Not drawn: {} was disqualified.", standing.name));
    let machine =
        manifest.machines.first().map(|machine| format!("ninefold {} on {}", manifest.version, machine.summary()));
    let notes = [key]
        .into_iter()
        .chain(left_out)
        .chain(caveats(manifest))
        .chain(results.caveats.iter().map(ToString::to_string));
    notes.chain(machine).for_each(|note| svg.paragraph(Font::NOTE, &note));
    svg.finish()
}

fn lines<'a>(results: &Results, sweep: &Sweep<'a>) -> Vec<Line<'a>> {
    let first = sweep.points[0].1;
    let entrants = (0..first.standings.len()).map(|entrant| first.of(entrant));
    let line = |standing: &Standing| {
        let points = sweep.points.iter().map(|&(x, corpus)| (x, corpus.of(standing.entrant)));
        let points = points.filter(|(_, at)| at.counts.unsupported < at.counts.total()).collect();
        Line { pen: Pen::of(standing), name: display_name(&results.manifest, standing), points }
    };
    entrants.filter(|standing| !standing.is_disqualified()).map(line).collect()
}

/// A success rate means nothing without its limit.
fn timeouts(sweeps: &[Sweep<'_>]) -> String {
    let all = || sweeps.iter().flat_map(|sweep| &sweep.points).map(|(_, corpus)| corpus.timeout_ns);
    match (all().fold(f64::MAX, f64::min), all().fold(0.0, f64::max)) {
        (least, most) if least == most => format!("Timeout: {}.", format_time(most)),
        (least, most) => format!("Timeouts: from {} to {}.", format_time(least), format_time(most)),
    }
}

impl Drawing<'_> {
    /// A panel for each strategy, with the one that solved most in grey behind it.
    fn apart(&self, svg: &mut Svg, columns: usize, sweep: &Sweep<'_>, lines: &[Line<'_>]) {
        let solved = |line: &&Line<'_>| line.points.iter().map(|(_, at)| at.counts.share_solved()).sum::<f64>();
        let par2 = |line: &&Line<'_>| line.points.iter().filter_map(|(_, at)| at.par2_ns).sum::<f64>();
        let order = |a: &&Line<'_>, b: &&Line<'_>| solved(b).total_cmp(&solved(a)).then(par2(a).total_cmp(&par2(b)));
        let Some(best) = lines.iter().min_by(order) else { return };
        svg.paragraph(Font::HEADING, &format!("On {}, with {} in grey", sweep.title(), best.name));
        let names: Vec<_> = lines.iter().map(|line| (line.pen, line.name.as_str())).collect();
        frame::panels(svg, columns, &names, |svg, edges, index| {
            self.panel(svg, edges, 0.65, sweep, &[(best, Ink::Ghost), (&lines[index], Ink::Own)]);
        });
    }

    /// The success rates above the times, at some `scale` of their usual height.
    fn panel(&self, svg: &mut Svg, edges: (f64, f64), scale: f64, sweep: &Sweep<'_>, lines: &[(&Line<'_>, Ink)]) {
        let x = Axis::spanning(sweep.points.iter().map(|&(x, _)| x));
        let success = (Axis::linear(Unit::Percent, 100.0), "success rate");
        let rates = Frame::draw(svg, edges, scale * RATE_HEIGHT, (x.clone(), ""), success);
        let lanes = LANE * lines.len() as f64;
        let strip = svg.bottom + 8.0 + lanes / 2.0;
        svg.bottom += 12.0 + lanes;
        let time = (self.times.clone(), if scale < 1.0 { "median time" } else { "median time (log scale)" });
        let times = Frame::draw(svg, edges, scale * TIME_HEIGHT, (x, self.x_label), time);
        let left = times.x.at(times.x.ends.0);
        svg.text(Font::NOTE.flush_right(), (left - 7.0, strip), "unsolved");
        svg.line((left, strip), (times.x.at(times.x.ends.1), strip), BAND, lanes + 6.0);

        for (index, &(line, ink)) in lines.iter().enumerate() {
            let place = index as f64 - (lines.len() - 1) as f64 / 2.0;
            let (dodge, lane) = (DODGE * place, strip + LANE * place);
            let rate_at = |x, share: f64| (rates.x.at(x) + dodge, rates.y.at(100.0 * share));
            let known = || line.points.iter().filter_map(|&(x, at)| Some((x, at.success?)));
            let successes: Vec<_> = known().map(|(x, rate)| rate_at(x, rate.estimate)).collect();
            let medians: Vec<_> = line.points.iter().map(|&(x, at)| (x, at.overall_median_ns())).collect();
            let stretches = medians.split(|(_, median)| median.is_none());
            let stretches =
                stretches.map(|points| points.iter().filter_map(|&(x, ns)| Some(times.at((x, ns?)))).collect());
            if ink == Ink::Own {
                for (x, rate) in known().filter(|(_, rate)| rate.estimate > 0.0 && rate.estimate < 1.0) {
                    svg.line(rate_at(x, rate.low), rate_at(x, rate.high), line.pen.colour(), 0.7);
                }
                let unsolved = medians.iter().filter(|(_, median)| median.is_none());
                line.pen.mark(svg, &Vec::from_iter(unsolved.map(|&(x, _)| (times.x.at(x), lane))));
            }
            for points in stretches.chain([successes]).filter(|points: &Vec<_>| !points.is_empty()) {
                match ink {
                    Ink::Ghost => Pen::ghost(svg, &points),
                    Ink::Own => {
                        line.pen.stroke(svg, &points);
                        line.pen.mark(svg, &points);
                    }
                }
            }
        }
    }
}
