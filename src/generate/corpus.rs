//! The built-in corpora.

use std::fmt;

use crate::Board;

/// A small set of puzzles that comes with the crate, and the command that makes it.
///
/// ```
/// use ninefold::{Solver, generate::Corpus};
///
/// let mut solver = Solver::default();
/// for board in Corpus::named("easy").unwrap().boards() {
///     assert!(solver.uniqueness(&board)?.is_unique());
/// }
/// # Ok::<(), ninefold::SolveError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Corpus {
    name: &'static str,
    description: &'static str,
    command: &'static str,
    text: &'static str,
}

macro_rules! corpus {
    ($name:literal, $description:literal, $arguments:literal) => {
        Corpus {
            name: $name,
            description: $description,
            command: concat!("ninefold generate ", $arguments),
            text: include_str!(concat!("corpora/", $name, ".txt")),
        }
    };
}

static CORPORA: [Corpus; 7] = [
    corpus!("easy", "36 clues, solved by singles", "-n 200 --seed 1 --clues 36 --difficulty singles"),
    corpus!("minimal", "unique, with no clue to spare", "-n 200 --seed 2"),
    corpus!("hard", "found by local search for puzzles that resist inference", "-n 60 --seed 3 --difficulty hard"),
    corpus!("multiple", "one clue short of a minimal puzzle", "-n 200 --seed 4 --kind multiple"),
    corpus!("unsolvable", "valid boards with no solution", "-n 200 --seed 5 --kind unsolvable"),
    corpus!("16x16", "unique 16x16 puzzles with 100 clues", "-n 30 --seed 6 --layout 4x4 --clues 100"),
    corpus!("killer", "unique killers with no givens", "-n 30 --seed 7 --kind killer"),
];

impl Corpus {
    /// The built-in corpora: `easy`, `minimal`, `hard`, `multiple`, `unsolvable`, `16x16` and `killer`.
    ///
    /// The last needs a strategy that [takes rules](crate::Strategy::takes_rules).
    pub fn all() -> &'static [Self] {
        &CORPORA
    }

    /// The built-in corpus with this name.
    pub fn named(name: &str) -> Option<Self> {
        CORPORA.iter().copied().find(|corpus| corpus.name == name)
    }

    /// The name that selects the corpus.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What its puzzles are like, in a line.
    pub fn description(&self) -> &'static str {
        self.description
    }

    /// The command line that prints [`Corpus::text`].
    pub fn command(&self) -> &'static str {
        self.command
    }

    /// The puzzles as text, one on each line.
    pub fn text(&self) -> &'static str {
        self.text
    }

    /// The puzzles.
    pub fn boards(&self) -> Vec<Board> {
        self.text.lines().map(|line| line.parse().expect("the tests read every built-in corpus")).collect()
    }
}

impl fmt::Debug for Corpus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Corpus").field("name", &self.name).field("command", &self.command).finish_non_exhaustive()
    }
}
