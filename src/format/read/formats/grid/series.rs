//! Boards as they come out of blocks, with the lines that belong to them: a layout, or the labels of regions.

use super::framing::Framed;
use super::row::Row;
use crate::format::error::{ReadError, option};
use crate::format::options::LayoutChoice;
use crate::format::read::cells::Cells;
use crate::format::read::entry::{Entry, Field, Form, Written};
use crate::format::read::found::Found;
use crate::format::read::names::Role;
use crate::format::read::notation::loose_layout;
use crate::format::read::text::{Line, is_drawing};
use crate::format::read::word::Word;

#[derive(Default)]
pub(super) struct Series {
    /// Whether the text itself shows that a player's progress follows each puzzle.
    pub has_progress: bool,
    /// An `@LAYOUT` that waits for its grid, and its line.
    pub layout: Option<(String, u64)>,
    /// A board whose region labels are still to come, and those so far.
    jigsaw: Option<(Entry, String)>,
}

impl Series {
    /// Yields the boards that were found in `rows`.
    pub(super) fn add_grids(&mut self, boards: Vec<Framed>, rows: &[Row], found: &mut Found) {
        found.last_line = None;
        let form = if self.has_progress || found.settings.saved_game { Form::SavedGrid } else { Form::Grid };
        let (count, mut rows) = (boards.len(), rows.iter().peekable());
        for (index, Framed { lines, cells }) in boards.into_iter().enumerate() {
            let own_rows = std::iter::from_fn(|| rows.next_if(|row| row.line <= *lines.end() || index + 1 == count));
            let text = own_rows.map(|row| row.text.as_str()).collect();
            let (title, layout) = (found.title.take(), self.layout.take());
            self.finish_jigsaw(found);
            let mut entry = match cells {
                Ok(cells) => Entry::new(form, Written::Cells(cells), *lines.start(), text),
                Err(error) => {
                    found.fail(error.labelled(title));
                    continue;
                }
            };
            let layouts = layout.iter().map(|layout| &*layout.0).chain(title.as_deref().and_then(loose_layout));
            entry.original.fields.extend(layouts.map(|layout| Field::nameless(Role::Layout, layout)));
            if entry.original.fields.is_empty() && found.settings.layout == LayoutChoice::Inferred {
                entry.original.fields.extend(tall_boxes(&entry).map(|boxes| Field::nameless(Role::Layout, &boxes)));
            }
            let has_regions = !found.settings.wants_regions() || layout.is_some();
            self.jigsaw = Some((Entry { title, ..entry }, String::new()));
            if has_regions {
                self.finish_jigsaw(found);
            }
        }
    }

    /// Yields a row that is a whole board.
    pub(super) fn add_line(&mut self, mut row: Row, found: &mut Found) {
        let labels = row.tail.take().filter(|_| found.settings.wants_regions());
        row.words.truncate(row.width() - usize::from(labels.is_some()));
        // A delimiter may end the line as well as part its cells.
        let ends_open = row.words.last().is_some_and(Word::is_empty) && row.filled().count() + 1 == row.width();
        if ends_open && !row.has_board_length() {
            row.words.pop();
        }
        let own_line = row.text.split_inclusive('\n').next_back().unwrap_or_default().to_owned();
        let cells = Cells::Words { words: row.words, separated: row.separated };
        let mut entry = Entry::new(Form::Line, Written::Cells(cells), row.line, own_line);
        entry.original.fields.extend(labels.map(|labels| Field::nameless(Role::Regions, &labels)));
        if let Some((layout, _)) = self.layout.take() {
            entry.original.text.insert_str(0, &format!("@{layout}\n"));
            entry.original.fields.push(Field::nameless(Role::Layout, &layout));
        }
        found.push(entry);
    }

    pub(super) fn awaits_regions(&self) -> bool {
        self.jigsaw.is_some()
    }

    /// Takes a line as region labels for the board that is waiting for them.
    pub(super) fn add_regions(&mut self, line: &Line<'_>, found: &mut Found) {
        let Some((entry, labels)) = &mut self.jigsaw else { return };
        let before = labels.len();
        labels.extend(line.cleaned().chars().filter(|&c| !c.is_whitespace() && !",;|\"-".contains(c)));
        if labels.len() > before {
            entry.original.text += &line.whole();
        }
        if matches!(&entry.puzzle, Written::Cells(cells) if labels.chars().count() >= cells.len()) {
            self.finish_jigsaw(found);
        }
    }

    /// Ends the series, because something other than a grid has come.
    pub(super) fn end(&mut self, found: &mut Found) {
        self.finish_jigsaw(found);
        if let Some((_, line)) = self.layout.take() {
            let message = format!(
                "this layout has no grid below it: write CELLS@LAYOUT on one line, or pass {}",
                option("layout")
            );
            found.fail(ReadError::malformed(message).on_line(line));
        }
    }

    fn finish_jigsaw(&mut self, found: &mut Found) {
        let Some((mut entry, labels)) = self.jigsaw.take() else { return };
        entry.original.text += if entry.original.text.ends_with("\r\n") { "\r\n" } else { "\n" };
        entry.original.fields.extend((!labels.is_empty()).then(|| Field::nameless(Role::Regions, &labels)));
        found.push(entry);
    }
}

/// The shape of a grid's boxes, if its bars show them to be tall.
fn tall_boxes(grid: &Entry) -> Option<String> {
    let Written::Cells(cells @ Cells::Words { separated, .. }) = &grid.puzzle else { return None };
    let row = grid.original.text.lines().rfind(|row| row.contains('|') && !is_drawing(row))?;
    let width = |part: &str| if *separated { part.split_whitespace().count() } else { part.trim().len() };
    let widths = Vec::from_iter(row.split('|').map(width).filter(|&width| width > 0));
    let (height, width) = (widths.len(), *widths.first()?);
    let is_even = widths.iter().all(|&other| other == width) && (height * width).pow(2) == cells.len();
    (is_even && height > width && width > 1).then(|| format!("{height}x{width}"))
}
