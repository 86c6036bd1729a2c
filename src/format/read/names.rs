//! What people call the columns of a table, and the members of an object.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Puzzle,
    Solution,
    Label,
    Layout,
    Other,
}

impl Role {
    pub(super) fn of(name: &str) -> Self {
        let name = name.trim().to_ascii_lowercase();
        let words: Vec<&str> = name.split([' ', '_', '-']).map(|word| word.strip_suffix('s').unwrap_or(word)).collect();
        match words[..] {
            ["layout"] => Self::Layout,
            ["label" | "id" | "name" | "title"] | ["puzzle", "id" | "name"] => Self::Label,
            ["solution" | "answer" | "solved"]
            | ["solution" | "solved", "board" | "grid" | "puzzle" | "string" | "sudoku"]
            | ["puzzle" | "sudoku", "solution"] => Self::Solution,
            ["puzzle" | "quiz" | "quizze" | "question" | "problem" | "board" | "grid" | "sudoku" | "unsolved"] => {
                Self::Puzzle
            }
            _ => Self::Other,
        }
    }
}
