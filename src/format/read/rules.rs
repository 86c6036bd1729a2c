//! Rules that a file states beside a puzzle, in a form that is not read. A puzzle solved without them would get a wrong answer.

use super::fields::is_absent;
use super::names::words;
use super::variant::names_rules;
use crate::format::ReadError;
use crate::format::escape::quoted;

/// How the names of rules start, in one word or as the first of several.
const RULES: &[&str] = &[
    "antiking",
    "antiknight",
    "arrow",
    "betweenline",
    "cage",
    "consecutive",
    "disjoint",
    "doublearrow",
    "entropic",
    "evenodd",
    "futoshiki",
    "greaterthan",
    "inequalit",
    "kenken",
    "killer",
    "knight",
    "kropki",
    "littlekiller",
    "lockout",
    "modularline",
    "nabner",
    "nonconsecutive",
    "oddeven",
    "palindrome",
    "quadruple",
    "regionsum",
    "renban",
    "sandwich",
    "slowthermo",
    "thermo",
    "whisper",
    "xsum",
    "zipper",
];

/// The same for rules that `--layout` can state.
const HOUSES: &[&str] = &["antidiagonal", "diagonal", "extraregion", "hypersudoku", "irregular", "jigsaw", "windoku"];

/// Words that name a rule if they hold a list, but may as well name a count or a technique.
const LISTS: &[&str] = &[
    "boxindexer",
    "clone",
    "columnindexer",
    "comparison",
    "difference",
    "dot",
    "even",
    "maximum",
    "minimum",
    "negative",
    "odd",
    "parity",
    "ratio",
    "rowindexer",
    "skyscraper",
    "sum",
    "xv",
];

/// What a list of rules says of an ordinary Sudoku.
const ORDINARY: &[&str] = &[
    "block", "box", "boxe", "classic", "col", "column", "normal", "row", "standard", "subgrid", "sudoku", "true",
    "unique",
];

/// The value of a column, a member or an attribute.
#[derive(Clone, Copy)]
pub(super) enum Stated<'a> {
    /// Words, a number or a switch.
    Text(&'a str),
    /// The text of an array or an object that holds something.
    List(&'a str),
}

/// How much of what a suspect field may state is said elsewhere.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Covered {
    Nothing,
    /// The user or the file has named a layout.
    Houses,
    /// The layout has rules, or is part of the puzzle. Words about rules then get a warning if they seem to name others.
    Rules,
}

impl Covered {
    pub(super) fn of_layout(name: Option<&str>) -> Self {
        match name {
            Some(name) if names_rules(name) => Self::Rules,
            Some(_) => Self::Houses,
            None => Self::Nothing,
        }
    }
}

/// A name that may state a rule, depending on its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Suspect {
    Rule,
    House,
    List,
    /// Such as `rules` or `variant`, whose value names the rules.
    Description,
}

impl Suspect {
    pub(super) fn of(name: &str) -> Option<Self> {
        let words = words(name);
        match &Vec::from_iter(words.iter().map(String::as_str))[..] {
            // A diagonal symmetry is a matter of looks.
            words if words.iter().any(|word| word.starts_with("symmetr")) => None,
            [.., "rule" | "ruleset" | "constraint" | "variant" | "variation"]
            | ["type" | "kind" | "mode"]
            | ["puzzle" | "sudoku" | "game", "type" | "kind" | "mode"]
                if named_rule(&words).is_none() =>
            {
                Some(Self::Description)
            }
            [word] | [word, "cell"] | [_, word @ "dot"] if LISTS.contains(word) => Some(Self::List),
            _ => named_rule(&words),
        }
    }

    /// What a field says in words, if it only names rules and gives none of their cells.
    pub(super) fn in_words<'a>(self, name: &'a str, value: Stated<'a>) -> Option<&'a str> {
        let is_on = |text: &str| ["1", "true", "yes", "on"].iter().any(|on| text.eq_ignore_ascii_case(on));
        match (self, value) {
            (Self::Description, Stated::Text(text)) => Some(text),
            (Self::Description, Stated::List(text)) => Some(text).filter(|text| !text.contains(char::is_numeric)),
            (Self::Rule | Self::House, Stated::Text(text)) => is_on(text).then_some(name),
            _ => None,
        }
    }

    /// Refuses the puzzle if `value` states a rule.
    pub(super) fn check(self, name: &str, value: Stated<'_>, covered: Covered) -> Result<(), ReadError> {
        let is_off = |text: &str| {
            is_absent(text)
                || ["0", "0.0", "false", "no", "off", "[]", "{}"].iter().any(|off| text.eq_ignore_ascii_case(off))
        };
        if covered == Covered::Rules && self.in_words(name, value).is_some() {
            return Ok(());
        }
        let found = match (self, value) {
            (_, Stated::Text(text)) if is_off(text) => None,
            (Self::Rule | Self::House, _) | (Self::List, Stated::List(_)) => Some(self),
            (Self::List, Stated::Text(_)) => None,
            (Self::Description, Stated::Text(text)) => described_rule(&words(text)),
            (Self::Description, Stated::List(text)) => {
                let words = words(text);
                let is_ordinary = !words.is_empty() && words.iter().all(|word| ORDINARY.contains(&word.as_str()));
                described_rule(&words).or((!is_ordinary).then_some(Self::Rule))
            }
        };
        match found {
            Some(Self::House) if covered == Covered::Nothing => Err(ReadError::malformed(format!(
                "{} seems to add houses, which are not read from there: pass --layout, such as 3x3+x or 3x3+windoku",
                quoted(name)
            ))),
            Some(Self::House) | None => Ok(()),
            Some(_) => Err(unread(name)),
        }
    }
}

pub(super) fn unread(name: &str) -> ReadError {
    ReadError::malformed(format!(
        "{} seems to state a rule that is not read, and without it the answer could be wrong; \
         state it in a layout such as 3x3+cage:r1c1,r1c2=15, or as f-puzzles data, or remove it if it is none",
        quoted(name)
    ))
}

fn named_rule(words: &[String]) -> Option<Suspect> {
    let pairs = words.windows(2).map(|pair| pair.concat());
    let names = Vec::from_iter(words.iter().cloned().chain(pairs));
    let names_any = |rules: &[&str]| names.iter().any(|name| rules.iter().any(|rule| name.starts_with(rule)));
    if names_any(RULES) { Some(Suspect::Rule) } else { names_any(HOUSES).then_some(Suspect::House) }
}

fn described_rule(words: &[String]) -> Option<Suspect> {
    let is_only = |name: &str| words.iter().filter(|word| *word != "sudoku").eq([name]);
    let has_word = |names: [&str; 5]| words.iter().any(|word| names.contains(&word.as_str()));
    (has_word(["sum", "odd", "king", "xv", "skyscraper"]).then_some(Suspect::Rule))
        .or_else(|| named_rule(words))
        .or((is_only("x") || is_only("hyper")).then_some(Suspect::House))
}
