//! The charts. Each is a whole SVG file, with its title, its key and a white background.

mod axis;
mod boxes;
mod curves;
mod distribution;
mod frame;
mod pen;
mod ranking;
mod scatter;
mod svg;
mod sweep;

pub(super) use pen::Pen;
pub(super) use ranking::{Width, ranking};
pub(super) use sweep::sweep;

use super::text::{caveats, display_name};
use crate::study::{Manifest, Point, Ranking, Results, Standing, Status, Sweep};
use crate::text::grouped;
use axis::Axis;
use svg::{Font, Svg};

/// Fits one column of a paper, and is still legible on a phone.
const PLOT_WIDTH: f64 = 500.0;

const BOX_CAPTION: &str = "The quartiles of each strategy's solved puzzles. Further left is less.";

/// The style that redraws the charts of a page on a dark ground. As files of their own they stay white, for print.
pub(super) fn dark_style() -> String {
    const PENS: [&str; Pen::DISTINCT] =
        ["#4da6e0", "#f58a3c", "#2cc79c", "#e39ac4", "#f2c14e", "#a5dcf7", "#e8e8e8", "#e0608f"];
    let plain = [
        ("#fff", "#14181f"),
        (svg::INK, "#e6eaf0"),
        (svg::MUTED, "#a3adbd"),
        (svg::RULE, "#2e3642"),
        (svg::BAND, "#232a35"),
        (pen::GHOST, "#4a5464"),
    ];
    let rule =
        |(light, dark)| format!(r#"[fill="{light}"] {{ fill: {dark}; }} [stroke="{light}"] {{ stroke: {dark}; }} "#);
    let rules: String = plain.into_iter().chain(pen::COLOURS.into_iter().zip(PENS)).map(rule).collect();
    format!("@media screen and (prefers-color-scheme: dark) {{ {rules}}}")
}

/// A chart of one corpus, or of one series of a sweep.
pub(super) struct Chart {
    pub file: String,
    pub title: String,
    /// How to read it.
    pub caption: &'static str,
    pub svg: String,
}

/// The charts of the corpus at `index`. A chart with nothing to show is left out.
pub(super) fn of_corpus(results: &Results, index: usize) -> Vec<Chart> {
    type Draw = fn(&Plot<'_>, &mut Svg) -> Option<()>;
    const KINDS: [(&str, &str, Draw, &str); 6] = [
        (
            "success",
            "Success against time",
            curves::success,
            "The distribution of run times: the share of each strategy's runs that were solved within some time. \
             Higher is better, and a line ends at the success rate.",
        ),
        (
            "cactus",
            "Cactus plot",
            curves::cactus,
            "Each strategy's puzzles, sorted from its quickest to its slowest. Lower is faster, and a line that \
             ends early left puzzles unsolved.",
        ),
        (
            "profile",
            "Performance profile",
            curves::profile,
            "After Dolan and Moré: the share of puzzles solved within some factor of the fastest time on that \
             puzzle. Higher is better, and the height at 1× is how often a strategy was the fastest.",
        ),
        (
            "times",
            "Distribution of times",
            distribution::draw,
            "A histogram of each strategy's solved puzzles. A long tail to the right is a risk that a median hides.",
        ),
        ("box", "Box plot of times", boxes::of_times, BOX_CAPTION),
        (
            "guesses",
            "Guesses against time",
            scatter::draw,
            "Further left is a smaller search. At the same number of guesses, lower is a cheaper one.",
        ),
    ];
    let plot = Plot::new(&results.manifest, &results.rankings[index]);
    let chart = |file: String, title: String, caption, draw: &dyn Fn(&mut Svg) -> Option<()>| {
        let mut svg = Svg::new(PLOT_WIDTH, &format!("{title}: {}", plot.corpus.name), &plot.subtitle());
        draw(&mut svg)?;
        plot.notes().iter().for_each(|note| svg.paragraph(Font::NOTE, note));
        Some(Chart { file, title, caption, svg: svg.finish() })
    };
    let stem = format!("{}-{}", index + 1, slug(&plot.corpus.name));
    // Curves of times that are not to be trusted would make a claim of their own.
    let of_times = KINDS.into_iter().filter(|_| !plot.series.is_empty() && plot.corpus.is_ranked());
    let mut charts = Vec::from_iter(of_times.filter_map(|(kind, title, draw, caption)| {
        chart(format!("{kind}-{stem}.svg"), title.into(), caption, &|svg| draw(&plot, svg))
    }));
    for measure in results.manifest.chosen_measures() {
        let (file, title) =
            (format!("box-{stem}-{}.svg", slug(measure.name())), format!("Box plot of {}", measure.name()));
        if charts.iter().all(|known| known.file != file) {
            charts.extend(chart(file, title, BOX_CAPTION, &|svg| boxes::of_measure(&plot, svg, measure)));
        }
    }
    charts
}

/// Starts a row of some height on an axis, under a strategy's name. Gives its top, which a long name lowers.
fn name_row(svg: &mut Svg, axis: &Axis, height: f64, series: &Series<'_>) -> f64 {
    let (left, right) = (axis.at(axis.ends.0), axis.at(axis.ends.1));
    let unsolved = (series.runs() - series.standing.counts.solved) as u64;
    let note = if unsolved > 0 { format!("{} unsolved, not drawn", grouped(unsolved)) } else { String::new() };
    let room = right - left - Font::NOTE.width(&note) - 12.0;
    let top = svg.bottom + (Font::LABEL.wrap(&series.name, room).len() - 1) as f64 * Font::LABEL.line_height();
    axis.rule(svg, svg.bottom, top + height);
    svg.lines(Font::LABEL, (left + 3.0, svg.bottom + 13.0), room, &series.name);
    svg.text(Font::NOTE.flush_right(), (right, svg.bottom + 13.0), &note);
    top
}

/// The chart of the series at `index` alone.
pub(super) fn of_series(results: &Results, index: usize, series: &Sweep<'_>) -> Chart {
    let file = format!("sweep-{}-{}.svg", index + 1, slug(series.title()));
    Chart {
        file,
        title: "Success rate and time".into(),
        caption: "",
        svg: sweep(results, std::slice::from_ref(series), Width::Narrow),
    }
}

/// A name as part of a file's name, on any system.
fn slug(name: &str) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let slug: String = Vec::from_iter(words).join("-").chars().take(40).collect();
    if slug.is_empty() { "corpus".to_owned() } else { slug.to_ascii_lowercase() }
}

/// What the charts of one corpus draw.
struct Plot<'a> {
    manifest: &'a Manifest,
    corpus: &'a Ranking,
    /// Best first, without those that were disqualified or solved nothing.
    series: Vec<Series<'a>>,
    /// How many cases were run.
    cases: usize,
}

struct Series<'a> {
    standing: &'a Standing,
    name: String,
    pen: Pen,
}

impl<'a> Plot<'a> {
    fn new(manifest: &'a Manifest, corpus: &'a Ranking) -> Self {
        let series = |standing| Series { standing, name: display_name(manifest, standing), pen: Pen::of(standing) };
        let series = corpus.standings.iter().filter(|standing| is_drawn(standing)).map(series).collect();
        let cases = |standing: &Standing| standing.points.chunk_by(|a, b| a.id.case == b.id.case).count();
        let cases = corpus.standings.iter().map(cases).max().unwrap_or(0);
        Self { manifest, corpus, series, cases }
    }

    fn has_many_runs(&self) -> bool {
        self.series.iter().any(|series| series.standing.has_many_runs)
    }

    fn subtitle(&self) -> String {
        let settings = &self.manifest.settings;
        let shuffles = if settings.shuffles > 0 { " and shuffles" } else { "" };
        format!("Puzzles{shuffles}: {}. Task: {}.", grouped(self.cases as u64), settings.task.description())
    }

    fn notes(&self) -> Vec<String> {
        let left_out = self.corpus.standings.iter().filter(|standing| !is_drawn(standing)).map(|standing| {
            let why = if standing.is_disqualified() { "was disqualified" } else { "solved none" };
            format!("{} {why}", standing.name)
        });
        let left_out = Vec::from_iter(left_out).join("; ");
        caveats(self.manifest)
            .into_iter()
            .chain((!left_out.is_empty()).then(|| format!("Not drawn: {left_out}.")))
            .collect()
    }
}

fn is_drawn(standing: &Standing) -> bool {
    standing.counts.solved > 0 && !standing.is_disqualified()
}

impl Series<'_> {
    fn runs(&self) -> usize {
        self.standing.points.len()
    }

    fn solved(&self) -> impl Iterator<Item = &Point> {
        self.standing.points.iter().filter(|point| point.status == Status::Solved)
    }

    fn times(&self) -> impl Iterator<Item = f64> {
        self.solved().map(|point| point.ns)
    }
}
