//! Fields that hold a whole variant puzzle: its rules as well as its cells.
//!
//! A format only has to `find` such a field, and hand it on as its cells. The assembler has it decoded here.

mod find;
#[cfg(feature = "formats")]
mod json;
mod killer;
mod layout_text;
mod leftovers;
#[cfg(feature = "formats")]
mod link;

use super::cells::Cells;
use super::draft::{Draft, OwnLayout};
use super::symbols::Content;
use crate::Layout;
use crate::format::ReadError;
pub(super) use find::{in_line, is_killer_symbol, numbers_of_killer};
pub(super) use layout_text::{continues_layout, loose_layout, names_rules};
pub(super) use leftovers::{damage, unread_puzzle};

/// How a variant puzzle is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Notation {
    /// `CELLS@LAYOUT`.
    WithLayout,
    /// `3x3::k:` and 81 numbers.
    NumberedKiller,
    /// 81 sums and arrows.
    PointerKiller,
    /// An object of f-puzzles.
    Json,
    /// Such an object compressed, with or without an address before it.
    Link,
    /// SudokuPad's `scl` or `ctc`.
    Picture,
    ShortLink,
}

impl Notation {
    /// Whether it holds the puzzle. Any other link may as well say where the puzzle beside it came from.
    pub(super) fn is_readable(self) -> bool {
        self.refusal().is_none()
    }

    pub(super) fn refusal(self) -> Option<ReadError> {
        let what = match self {
            Self::Picture => "this SudokuPad link (scl or ctc) describes a picture, and not the puzzle's rules",
            Self::ShortLink => "this is a short link, which only its server can turn into a puzzle",
            _ => return None,
        };
        Some(ReadError::malformed(format!(
            "{what}: export the puzzle as a full f-puzzles link, which has ?load= in it"
        )))
    }
}

/// What a field turns out to hold.
struct Variant {
    layout: Layout,
    content: Content,
    title: Option<String>,
    rules_text: Option<String>,
    solution: Option<Cells>,
    warning: Option<String>,
}

/// Whether a word on the command line is such a puzzle, and so no file's name.
#[cfg(feature = "cli")]
pub(crate) fn is_variant(text: &str) -> bool {
    Notation::of(text).is_some()
        || in_line(text).is_some()
        || text.strip_prefix('@').is_some_and(layout_text::starts_with_layout)
}

/// Puts what a draft's field holds in its place. What the file says beside the field counts for more.
pub(super) fn decode(draft: &mut Draft) -> Result<(), ReadError> {
    let Cells::Variant(notation, text) = &draft.cells else { return Ok(()) };
    if let Some(error) = notation.refusal() {
        return Err(error);
    }
    let variant = match notation {
        Notation::WithLayout => {
            let (cells, layout) = text.split_once('@').unwrap_or_default();
            draft.own_layout = Some(OwnLayout::Text(layout.to_owned()));
            draft.cells = Cells::of_field(cells.trim_end(), draft.line, None);
            return Ok(());
        }
        Notation::NumberedKiller => killer::numbered(text)?,
        Notation::PointerKiller => killer::pointed(text)?,
        #[cfg(feature = "formats")]
        Notation::Link => json::read(&link::json(text).map_err(ReadError::malformed)?, draft.line)?,
        #[cfg(feature = "formats")]
        _ => json::read(text, draft.line)?,
        #[cfg(not(feature = "formats"))]
        _ => return Err(ReadError::malformed(super::bytes::needs_feature("f-puzzles data").message())),
    };
    draft.cells = Cells::Decoded(variant.content);
    draft.own_layout = Some(OwnLayout::Built(variant.layout));
    draft.label = draft.label.take().filter(|label| !label.is_empty()).or(variant.title);
    draft.solution = draft.solution.take().or(variant.solution.filter(|_| draft.second.is_none()));
    draft.rules_texts.extend(variant.rules_text);
    draft.warning = draft.warning.take().into_iter().chain(variant.warning).reduce(|first, next| first + "; " + &next);
    Ok(())
}
