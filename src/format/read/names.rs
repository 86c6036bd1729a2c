//! What people call the columns of a table, and the members of an object.

use super::text::cleaned;

/// What a column or a member holds, by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Puzzle,
    Solution,
    /// What some solver made of the puzzle.
    Attempt,
    Label,
    Layout,
    Regions,
    BoxHeight,
    BoxWidth,
    /// A rule's cells, or its switch.
    Rule,
    /// A rule if it is a list, and otherwise perhaps a count.
    RuleIfList,
    /// The rules in words, or the name of a variant.
    Description,
    /// Something about the puzzle or its solving, which is no rule even if it is a switch or lists cells.
    Fact,
    Other,
}

/// How the names of rules start, in one word or two.
const RULES: &str = "anti argyle arrow asterisk betweenline cage consecutive deleted diagonal disjoint doublearrow \
    eliminat entropic evenodd extraregion futoshiki greaterthan hyper inequalit irregular jigsaw kenken killer knight \
    kropki littlekiller lockout modularline nabner nonconsecutive oddeven palindrome quadruple regionsum renban \
    sandwich slowthermo sudokux thermo toroid whisper windoku xsudoku xsum zipper";

const LISTS: &str = "boxindexer clone columnindexer comparison difference dot even maximum minimum negative odd \
    parity ratio rowindexer skyscraper sum xv";

const FACTS: &str = "complete completed correct exact expected hint history minimal move ok path solvable solved \
    stat step succes symmetric symmetrical symmetry technique trace unique valid";

const ATTEMPTS: &str = "prediction predicted pred output response completion target";

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

impl Role {
    pub(super) fn of(name: &str) -> Self {
        let cleaned = cleaned(name);
        let name = cleaned.trim_matches(|c: char| c.is_whitespace() || matches!(c, '"' | '\'' | '#'));
        let is_one_name = name.bytes().all(|byte| byte.is_ascii_alphabetic() || b" _-".contains(&byte));
        let words = words(name);
        let words = Vec::from_iter(words.iter().map(String::as_str));
        match words[..] {
            _ if !is_one_name => {}
            ["layout"] => return Self::Layout,
            ["region"] => return Self::Regions,
            ["box" | "block", "height" | "row" | "h"] => return Self::BoxHeight,
            ["box" | "block", "width" | "col" | "column" | "w"] => return Self::BoxWidth,
            ["label" | "id" | "name" | "title"] | ["puzzle", "id" | "name"] => return Self::Label,
            ["puzzle" | "quiz" | "quizze" | "question" | "problem" | "board" | "grid" | "sudoku" | "unsolved"] => {
                return Self::Puzzle;
            }
            ["solution" | "answer" | "solved"]
            | ["solution" | "solved", "board" | "grid" | "puzzle" | "string" | "sudoku"]
            | ["puzzle" | "sudoku", "solution"] => return Self::Solution,
            _ => {}
        }
        let starts_rule = |name: &str| RULES.split(' ').any(|rule| name.starts_with(rule));
        match words[..] {
            [word] if is_in(ATTEMPTS, word) => Self::Attempt,
            // A diagonal symmetry is a matter of looks.
            _ if words.iter().any(|word| word.starts_with("symmetr")) => Self::Fact,
            _ if (0..words.len()).any(|at| starts_rule(&words[at..words.len().min(at + 2)].concat())) => Self::Rule,
            [.., "rule" | "ruleset" | "constraint" | "variant" | "variation" | "instruction"]
            | ["rule", "text" | "set"]
            | ["type" | "kind" | "mode" | "candidate" | "pencilmark"]
            | ["puzzle" | "sudoku" | "game", "type" | "kind" | "mode"] => Self::Description,
            [word] | [word, "cell"] | [_, word @ "dot"] if is_in(LISTS, word) => Self::RuleIfList,
            _ if words.iter().any(|word| is_in(FACTS, word)) => Self::Fact,
            _ => Self::Other,
        }
    }

    /// Whether it is about houses or rules.
    pub(super) fn names_rules(self) -> bool {
        !matches!(self, Self::Puzzle | Self::Solution | Self::Attempt | Self::Label | Self::Fact | Self::Other)
    }
}

pub(super) fn is_same(name: &str, other: &str) -> bool {
    cleaned(name).trim().eq_ignore_ascii_case(cleaned(other).trim())
}

/// The words of `snake_case`, `camelCase` or prose, in lower case and in the singular.
pub(super) fn words(name: &str) -> Vec<String> {
    let starts_word = |a: &u8, b: &u8| {
        !a.is_ascii_alphabetic() || !b.is_ascii_alphabetic() || a.is_ascii_lowercase() && b.is_ascii_uppercase()
    };
    let singular = |word: String| word.strip_suffix('s').map(str::to_owned).unwrap_or(word);
    (name.as_bytes().chunk_by(|a, b| !starts_word(a, b)))
        .filter(|word| word[0].is_ascii_alphabetic())
        .map(|word| singular(String::from_utf8_lossy(word).to_ascii_lowercase()))
        .collect()
}
