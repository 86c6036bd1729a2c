//! Boards as they come out of blocks, each of which may belong to the one before: as its progress, or its regions.

use super::framing::Framed;
use super::row::Row;
use crate::format::read::assemble::Assembler;
use crate::format::read::cells::Cells;
use crate::format::read::doubts::keeps_givens;
use crate::format::read::draft::{Draft, Form};
use crate::format::read::formats::line;
use crate::format::read::original::{Origin, Original};
use crate::format::read::text::Line;
use crate::format::read::word::Word;

#[derive(Default)]
pub(super) struct Series {
    /// Whether the text itself shows that a player's progress follows each puzzle.
    has_progress: bool,
    last_givens: Vec<u8>,
    /// A board whose region labels are still to come, and its text.
    jigsaw: Option<(Draft, String)>,
}

impl Series {
    pub(super) fn expect_progress(&mut self) {
        self.has_progress = true;
    }

    /// Passes on the boards that were found in `rows`.
    pub(super) fn add_grids(&mut self, boards: Vec<Framed>, rows: &[Row], assembler: &mut Assembler) {
        assembler.end_list();
        let (count, mut rows) = (boards.len(), rows.iter().peekable());
        for (index, board) in boards.into_iter().enumerate() {
            let own_rows =
                std::iter::from_fn(|| rows.next_if(|row| row.line <= *board.lines.end() || index + 1 == count));
            let text = own_rows.map(|row| row.text.as_str()).collect();
            let label = assembler.take_title();
            match board.cells {
                Ok(cells) => self.add_grid(
                    Draft { label, ..Draft::new(Form::Grid, cells, *board.lines.start()) },
                    text,
                    assembler,
                ),
                Err(error) => assembler.fail(error.labelled(label)),
            }
        }
    }

    fn add_grid(&mut self, mut draft: Draft, text: String, assembler: &mut Assembler) {
        let givens = draft.cells.sketch();
        let is_progress = keeps_givens(&givens, &self.last_givens) && !assembler.settings.wants_only_answers();
        if is_progress && (self.has_progress || assembler.settings.saved_game) {
            return;
        }
        if is_progress && givens != self.last_givens && draft.label.is_none() {
            let doubt = "this grid keeps every given of the one before, and was read as a puzzle of its own; \
                         in a .ss or .sdk file it would be passed over as a player's progress";
            draft.warning = Some(doubt.to_owned());
        }
        self.last_givens = givens;
        self.finish_jigsaw(assembler);
        self.jigsaw = Some((draft, text));
        if !assembler.settings.wants_regions() {
            self.finish_jigsaw(assembler);
        }
    }

    /// Passes on a row that is a whole board.
    pub(super) fn add_line(&mut self, mut row: Row, assembler: &mut Assembler) {
        let second = row.tail.take().filter(|_| assembler.settings.wants_regions());
        row.words.truncate(row.width() - usize::from(second.is_some()));
        // A delimiter may end the line as well as part its cells.
        if row.words.last().is_some_and(Word::is_empty)
            && row.filled().count() + 1 == row.width()
            && !row.has_board_length()
        {
            row.words.pop();
        }
        let own_line = row.text.split_inclusive('\n').next_back().map(str::to_owned);
        let original = own_line.map(|text| Original::new(text, Origin::Alone));
        let cells = Cells::Words { words: row.words, separated: row.separated };
        self.last_givens.clear();
        line::push(Draft { second, original, ..Draft::new(Form::Line, cells, row.line) }, assembler);
    }

    pub(super) fn awaits_regions(&self) -> bool {
        self.jigsaw.is_some()
    }

    /// Takes a line as region labels for the board that is waiting for them.
    pub(super) fn add_regions(&mut self, line: &Line<'_>, assembler: &mut Assembler) {
        let Some((draft, text)) = &mut self.jigsaw else { return };
        let labels = draft.second.get_or_insert_default();
        let before = labels.len();
        labels.extend(line.cleaned().chars().filter(|&c| !c.is_whitespace() && !",;|\"-".contains(c)));
        if assembler.settings.keeps_originals && labels.len() > before {
            *text += &line.whole();
        }
        if labels.chars().count() >= draft.cells.len() {
            self.finish_jigsaw(assembler);
        }
    }

    /// Ends the series, because something other than a grid has come.
    pub(super) fn end(&mut self, assembler: &mut Assembler) {
        self.finish_jigsaw(assembler);
        self.last_givens.clear();
    }

    fn finish_jigsaw(&mut self, assembler: &mut Assembler) {
        let Some((mut draft, text)) = self.jigsaw.take() else { return };
        let ending = if text.ends_with("\r\n") { "\r\n" } else { "\n" };
        draft.original = assembler.settings.keeps_originals.then(|| Original::new(text + ending, Origin::Alone));
        assembler.push(draft);
    }
}
