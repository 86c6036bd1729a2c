//! The rankings as LaTeX tables, which need no package.

use std::fmt::Write;

use super::text::{caveats, display_name, time_or_dash};
use crate::study::{CONFIDENCE_PERCENT, Ranking, Results, Standing, Sweep, format_time};
use crate::text::terminal_safe;

pub(super) const FIRST_LINE: &str = "% Rankings from a ninefold study. Use \\input; no package is needed.\n";

pub(super) fn latex(results: &Results) -> String {
    let sweeps = results.sweeps();
    let tables = sweeps.iter().map(|sweep| of_series(results, sweep));
    let tables = tables.chain(results.lone_corpora().map(|(_, corpus)| of_corpus(results, corpus)));
    let notes = results.caveats.iter().map(ToString::to_string).chain([results.assurance()]);
    let comments = notes.map(|note| format!("% {}\n", terminal_safe(&note)));
    [FIRST_LINE.to_owned()].into_iter().chain(comments).chain(tables).collect()
}

fn of_corpus(results: &Results, corpus: &Ranking) -> String {
    let row = |standing: &Standing| {
        let ratio = standing.versus_best.and_then(|comparison| comparison.figures(|comparison| comparison.typical));
        let cells = [
            display_name(&results.manifest, standing),
            standing.counts.fraction(),
            standing.success.map_or("–".into(), |rate| rate.figures()),
            time_or_dash(standing.median_ns),
            time_or_dash(standing.par2_ns),
            ratio.unwrap_or_else(|| standing.speed()),
        ];
        cells.iter().map(|cell| escape(cell)).collect()
    };
    let caption = format!(
        "{}: {}, with a timeout of {}. The ratio is the geometric mean of the times over the best strategy's. \
         Intervals are at {CONFIDENCE_PERCENT}%.",
        corpus.name,
        results.manifest.settings.task.description(),
        format_time(corpus.timeout_ns),
    );
    let headings = ["strategy", "solved", "success", "median", "PAR-2", "ratio"];
    table(results, &caption, &headings, corpus.standings.iter().map(row))
}

fn of_series(results: &Results, sweep: &Sweep<'_>) -> String {
    let names = results.manifest.entrants.iter().map(|entrant| entrant.name.as_str());
    let headings = Vec::from_iter([results.x_label()].into_iter().chain(names));
    // Each point takes two lines, which keeps five strategies within the width of a page.
    let rows = sweep.points.iter().flat_map(|&(x, corpus)| {
        let cells: Vec<_> =
            (0..corpus.standings.len()).map(|entrant| corpus.of(entrant).success_and_median()).collect();
        [(0, x.to_string()), (1, String::new())].map(|(line, label)| {
            let cells = cells.iter().map(|cell| escape(cell.get(line).map_or("–", String::as_str)));
            Vec::from_iter([escape(&label)].into_iter().chain(cells))
        })
    });
    let caption = format!(
        "{}: the success rate at {} with its {CONFIDENCE_PERCENT}% interval, and the median time.",
        sweep.title(),
        results.manifest.settings.task.description(),
    );
    table(results, &caption, &headings, rows)
}

/// The cells of `rows` are LaTeX already.
fn table(results: &Results, caption: &str, headings: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let caption = escape(&Vec::from_iter([caption.to_owned()].into_iter().chain(caveats(&results.manifest))).join(" "));
    let (columns, headings) =
        ("r".repeat(headings.len() - 1), Vec::from_iter(headings.iter().map(|text| escape(text))));
    let mut out = format!("\n\\begin{{table}}[htbp]\n\\centering\\footnotesize\n\\caption{{{caption}}}\n");
    _ = writeln!(out, "\\begin{{tabular}}{{l{columns}}}\n\\hline\n{} \\\\\n\\hline", headings.join(" & "));
    rows.for_each(|row| _ = writeln!(out, "{} \\\\", row.join(" & ")));
    out + "\\hline\n\\end{tabular}\n\\end{table}\n"
}

/// Text that means itself, in any font encoding.
fn escape(text: &str) -> String {
    let (text, mut out) = (terminal_safe(text), String::new());
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '&' | '%' | '$' | '#' | '_' | '{' | '}' => out.extend(['\\', c]),
            // At the start of a row, these would be options of the `\\` before it.
            '[' | ']' | '*' => out.extend(['{', c, '}']),
            // Two of these would join into another sign.
            '-' | '\'' | ',' if chars.peek() == Some(&c) => out.extend([c, '{', '}']),
            _ => match c {
                '\\' => out += r"\textbackslash{}",
                '~' => out += r"\textasciitilde{}",
                '^' => out += r"\textasciicircum{}",
                '`' => out += r"\textasciigrave{}",
                '"' => out += r"\texttt{\char34}",
                '<' => out += r"\textless{}",
                '>' => out += r"\textgreater{}",
                '|' => out += r"\textbar{}",
                'µ' => out += r"$\mu$",
                '×' => out += r"$\times$",
                '≥' => out += r"$\geq$",
                '≤' => out += r"$\leq$",
                '†' => out += r"\dag{}",
                '–' => out += "--",
                _ => out.push(c),
            },
        }
    }
    out
}
