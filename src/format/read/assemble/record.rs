//! Making one draft's record: its layout, its board, its solution and any doubts.

use super::Assembler;
use crate::BoardError;
use crate::format::read::answers::{self, Written};
use crate::format::read::cells::Cells;
use crate::format::read::doubts::{destroyed, is_rounded_number, is_zero_padded};
use crate::format::read::draft::Draft;
use crate::format::read::layouts::{build, jigsaw_hint, tall_boxes_hint};
use crate::format::read::mentions;
use crate::format::read::symbols::{self, Known};
use crate::format::record::Published;
use crate::format::{Alphabet, ReadError, ReadErrorKind, Record};

impl Assembler {
    pub(super) fn assemble(&mut self, draft: &mut Draft) -> Result<Record, ReadError> {
        if let Cells::Symbols { text, column } = &draft.cells
            && is_rounded_number(text)
        {
            return Err(destroyed(text).in_column(*column));
        }
        let (layout, inferred) = self.layouts.of(draft, &self.settings.layout)?;
        let side = layout.side();
        let previous = self.previous.as_ref().filter(|previous| previous.0 == side).map(|previous| &previous.1);
        let known = Known { stated: self.settings.alphabet.as_ref(), previous };
        let decoded = symbols::decode(&draft.cells, side, known, draft.line)?;
        let beside_solution = self.neighbours.add(&decoded.content);
        let board = build(&layout, &decoded.content).map_err(|error| {
            let labels = draft.second.as_deref().filter(|_| inferred || layout.is_classic());
            let hint = (labels.and_then(|labels| jigsaw_hint(labels, &decoded.content)))
                .or_else(|| tall_boxes_hint(&layout, &decoded.content).filter(|_| inferred));
            explain(error, &decoded.alphabet, side, hint)
        })?;
        let mut record = Record::new(board, draft.line, decoded.alphabet);
        record.warning = (self.remains_warning(draft, side, inferred).or(decoded.warning).or(draft.warning.take()))
            .or(beside_solution.map(str::to_owned));
        self.add_rule_doubts(&mut record, draft);
        self.add_solution(&mut record, draft);
        draft.original.take().into_iter().for_each(|original| record.set_original(original));
        self.previous = Some((side, record.alphabet.clone()));
        Ok(record)
    }

    fn add_rule_doubts(&mut self, record: &mut Record, draft: &Draft) {
        let layout = record.board.layout();
        let mentioned = draft.rules_texts.iter().find_map(|text| mentions::doubt(text, layout));
        for doubt in mentioned.into_iter().chain(self.layouts.lost_additions(draft, layout)) {
            record.warning = Some(record.warning.iter().fold(doubt, |doubt, first| format!("{first}; {doubt}")));
        }
        if draft.own_layout.is_some() {
            record.mark_own_layout();
        }
    }

    /// A warning if the board may be what is left of another.
    fn remains_warning(&self, draft: &Draft, side: usize, inferred: bool) -> Option<String> {
        let is_one_line = || draft.cells.word(side * side - 1, draft.line).line() == draft.line;
        if inferred && side < 9 && matches!(self.previous, Some((9, _))) && is_one_line() {
            Some(format!("this was read as a {side}x{side} board; if it is a 9x9 cut short, --layout 3x3 refuses it"))
        } else if matches!(&draft.cells, Cells::Symbols { text, .. } if is_zero_padded(text.as_bytes())) {
            Some("only zeros follow the first digits, as when a spreadsheet has rounded a puzzle".to_owned())
        } else {
            None
        }
    }

    fn add_solution(&self, record: &mut Record, draft: &mut Draft) {
        let (side, alphabet) = (record.board.layout().side(), record.alphabet.clone());
        let published = |cells: &Cells| match answers::values(cells, side, &alphabet) {
            Ok(values) => Published::Values(values[..].into()),
            Err(reason) => Published::Unreadable(reason),
        };
        let second = draft.second.take().filter(|_| !self.settings.wants_regions());
        let second = second.map(|text| Cells::Symbols { text, column: None });
        record.published = draft.solution.as_ref().map(published);
        if let Some(wanted) = &self.settings.answers {
            let unnamed = second.filter(|_| wanted.takes_unnamed()).map(Written::Cells);
            let named = draft.answer.take().or(self.answer_column.as_ref().map(|_| Written::Missing));
            if let Some(written) = named.or(unnamed) {
                record.set_answer(written.decode(side, &alphabet), self.answer_column.clone());
            }
        } else if let Some(second) = second.filter(|_| draft.solution.is_none()) {
            record.offer_solution(published(&second));
        }
    }
}

/// Words a fault in the input's own alphabet.
#[cold]
pub(in crate::format::read) fn explain(
    error: BoardError,
    alphabet: &Alphabet,
    side: usize,
    hint: Option<String>,
) -> ReadError {
    let clash = match error {
        BoardError::Clash(clash) => clash,
        BoardError::Breach(_) => return ReadError::new(ReadErrorKind::Invalid, error.to_string()),
        _ => return ReadError::malformed(error.to_string()),
    };
    let message = clash.describe(alphabet.spell(clash.digit(), side));
    ReadError::invalid(clash, hint.into_iter().fold(message, |message, hint| format!("{message}; {hint}")))
}
