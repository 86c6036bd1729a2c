//! A study's report: a page, a summary in Markdown and CSV, and the charts as files of their own.
//!
//! Every figure comes from an [`Analysis`]. This module only words and draws them.

mod chart;
mod csv;
mod document;
mod facts;
mod lead;
mod text;

use std::fs;
use std::path::Path;

use crate::study::{Analysis, StudyError};
pub(crate) use csv::{summary as summary_csv, summary_jsonl};
use document::Document;
use text::MarkdownEscaper;

/// The file of the report to open first.
pub(crate) const PAGE_FILE: &str = "report.html";

/// Writes the report into `dir`. The same analysis always gives the same bytes.
pub(crate) fn write(analysis: &Analysis, dir: &Path) -> Result<(), StudyError> {
    let save = |name: &str, content: &[u8]| {
        let path = dir.join(name);
        fs::write(&path, content).map_err(StudyError::at(&path))
    };
    let document = Document::new(analysis);
    save("ranking.svg", document.wide_ranking.as_bytes())?;
    document.charts().try_for_each(|chart| save(&chart.file, chart.svg.as_bytes()))?;
    save("summary.csv", &csv::summary(analysis))?;
    save("summary.md", document.markdown().map_err(StudyError::new)?.as_bytes())?;
    save(PAGE_FILE, document.html().map_err(StudyError::new)?.as_bytes())
}
