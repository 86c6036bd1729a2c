//! Progress on standard error, drawn on a terminal only.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar of `total` steps, or a running count if that is unknown. It clears itself when dropped.
///
/// Print inside [`ProgressBar::suspend`] while it lives.
pub(super) fn bar(total: Option<u64>) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (ProgressBar::new(total), "{bar:30} {percent:>3}% {elapsed} {wide_msg}"),
        None => (ProgressBar::no_length(), "{spinner} {human_pos} {wide_msg}"),
    };
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}
