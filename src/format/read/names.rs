//! What people call the columns of a table, and the members of an object.

use super::text::cleaned;

/// What a column or a member is used as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Puzzle,
    Solution,
    Label,
    Layout,
    Other,
}

impl Role {
    pub(super) fn of(name: &str) -> Self {
        let cleaned = cleaned(name);
        let name = cleaned.trim_matches(|c: char| c.is_whitespace() || matches!(c, '"' | '\''));
        let is_one_name = || name.bytes().all(|byte| byte.is_ascii_alphabetic() || b" _-".contains(&byte));
        let lowered = name.to_ascii_lowercase();
        match Vec::from_iter(lowered.split([' ', '_', '-']).map(singular))[..] {
            ["layout"] => Self::Layout,
            ["label" | "id" | "name" | "title"] | ["puzzle", "id" | "name"] => Self::Label,
            ["puzzle" | "quiz" | "quizze" | "question" | "problem" | "board" | "grid" | "sudoku" | "unsolved"] => {
                Self::Puzzle
            }
            ["solution" | "answer" | "solved"] => Self::Solution,
            _ if lowered.contains("sol") && is_one_name() && is_solution(name) => Self::Solution,
            _ => Self::Other,
        }
    }
}

fn is_solution(name: &str) -> bool {
    matches!(
        Vec::from_iter(words(name).iter().map(String::as_str))[..],
        ["solution" | "answer" | "solved"]
            | ["solution" | "solved", "board" | "grid" | "puzzle" | "string" | "sudoku"]
            | ["puzzle" | "sudoku", "solution"]
    )
}

/// The names of the columns that hold a solver's answers, from the likeliest to have been meant.
pub(super) const ANSWERS: [&str; 10] =
    ["prediction", "predicted", "pred", "output", "response", "completion", "answer", "solution", "solved", "target"];

/// The place of a name among [`ANSWERS`].
pub(super) fn answer_rank(name: &str) -> Option<usize> {
    match &words(name)[..] {
        [word] => ANSWERS.iter().position(|known| known == word),
        _ => is_solution(name).then_some(ANSWERS.len()),
    }
}

/// The words of `snake_case`, `camelCase` or prose, in lower case and in the singular.
pub(super) fn words(name: &str) -> Vec<String> {
    let starts_word = |a: &u8, b: &u8| {
        !a.is_ascii_alphabetic() || !b.is_ascii_alphabetic() || a.is_ascii_lowercase() && b.is_ascii_uppercase()
    };
    (name.as_bytes().chunk_by(|a, b| !starts_word(a, b)))
        .filter(|word| word[0].is_ascii_alphabetic())
        .map(|word| singular(&String::from_utf8_lossy(word).to_ascii_lowercase()).to_owned())
        .collect()
}

fn singular(word: &str) -> &str {
    word.strip_suffix('s').unwrap_or(word)
}
