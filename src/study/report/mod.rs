//! A study's report: a page, a summary in Markdown, CSV and LaTeX, and the charts as files of their own.
//!
//! Every figure comes from the [`Results`]. This module only words and draws them.

mod chart;
mod csv;
mod document;
mod facts;
mod latex;
mod lead;
mod section;
mod series;
mod terminal;
mod text;

use std::fs;
use std::io::Write;
use std::path::Path;

use crate::files::Kind;
use crate::study::StudyErrorKind;
use crate::study::{Folder, Results, StudyError};
use document::Document;
use latex::latex;
pub(crate) use text::MarkdownEscaper;

/// The file of the report to open first.
pub(crate) const PAGE_FILE: &str = "report.html";

/// How the name of a chart's file starts, before its corpus's number and name.
const CHART_KINDS: [&str; 7] = ["box", "cactus", "guesses", "profile", "success", "sweep", "times"];

const PAGE: Kind = Kind { name: "a report", begins: |head| head.contains(" · ninefold study</title>") };
const MARKDOWN: Kind = Kind { name: "a summary", begins: |head| head.starts_with("# Study: ") };
const TABLE: Kind = Kind { name: "a summary", begins: |head| head.starts_with("corpus,entrant,rank,verdict,") };
const LATEX: Kind = Kind { name: "a ranking", begins: |head| head.starts_with(latex::FIRST_LINE.trim_end()) };
const CHART: Kind = Kind {
    name: "a chart",
    begins: |head| {
        head.lines()
            .next()
            .is_some_and(|tag| tag.ends_with(r#"role="img" font-family="Helvetica, Arial, sans-serif">"#))
    },
};

/// What a file of this name would be in a report, if anything.
fn kind_of(name: &str) -> Option<Kind> {
    let is_numbered = |kind| name.strip_prefix(kind).and_then(|rest| rest.strip_prefix('-')?.chars().next());
    match name {
        PAGE_FILE => Some(PAGE),
        "summary.md" => Some(MARKDOWN),
        "summary.csv" => Some(TABLE),
        "ranking.tex" => Some(LATEX),
        "ranking.svg" | "sweep.svg" => Some(CHART),
        _ => (name.ends_with(".svg") && CHART_KINDS.into_iter().filter_map(is_numbered).any(char::is_numeric))
            .then_some(CHART),
    }
}

/// Fails if a report in `dir` would have to replace a file that is not part of one. Ask before measuring.
pub(super) fn check(dir: &Path) -> Result<(), StudyError> {
    for entry in fs::read_dir(dir).into_iter().flatten().flatten() {
        let path = entry.path();
        if let Some(kind) = entry.file_name().to_str().and_then(kind_of) {
            kind.check(&path)
                .map_err(|error| StudyErrorKind::Folder.at(&path)(format!("{error}; choose another folder")))?;
        }
    }
    Ok(())
}

impl Results {
    /// Writes `report.html`, `summary.md`, `summary.csv`, `ranking.tex` and the charts into a folder, which is made if
    /// need be.
    ///
    /// # Errors
    /// If the folder holds another study, or a file of such a name that is no report's.
    pub fn write_report(&self, folder: impl AsRef<Path>) -> Result<(), StudyError> {
        let folder = folder.as_ref();
        Folder::check_holds_no_other(folder, self.folder.as_deref())?;
        check(folder)?;
        let _lock = Folder::lock(folder)?;
        write(self, folder)
    }

    pub(crate) fn to_latex(&self) -> String {
        latex(self)
    }
}

/// Writes the report into `dir`. The same results always give the same bytes.
pub(super) fn write(results: &Results, dir: &Path) -> Result<(), StudyError> {
    let save = |name: &str, kind: Kind, content: &[u8]| {
        let path = dir.join(name);
        kind.write(&path, |file| file.write_all(content)).map_err(StudyError::io(&path))
    };
    let document = Document::new(results);
    document.wide_ranking.iter().try_for_each(|svg| save("ranking.svg", CHART, svg.as_bytes()))?;
    document.sweep_chart.iter().try_for_each(|svg| save("sweep.svg", CHART, svg.as_bytes()))?;
    save("ranking.tex", LATEX, latex(results).as_bytes())?;
    document.charts().try_for_each(|chart| save(&chart.file, CHART, chart.svg.as_bytes()))?;
    save("summary.csv", TABLE, results.to_csv().as_bytes())?;
    save("summary.md", MARKDOWN, document.markdown().map_err(StudyErrorKind::Io.wrap())?.as_bytes())?;
    save(PAGE_FILE, PAGE, document.html().map_err(StudyErrorKind::Io.wrap())?.as_bytes())
}
