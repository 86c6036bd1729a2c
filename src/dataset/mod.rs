//! For people who build sets of puzzles, and grade answers to them.
//!
//! ```
//! use ninefold::Board;
//! use ninefold::dataset::{Answer, Classes, Grader, Mark};
//!
//! let puzzle: Board = ".4.3.....3..2...".parse()?;
//! let grade = Grader::new().grade(&puzzle, Answer::text("1423 3241 4312 2143"));
//! assert_eq!(grade.mark, Mark::Wrong);
//! assert_eq!(grade.cells.map(|cells| cells.right), Some(14));
//!
//! // The second is the first with its 3s and 4s swapped.
//! let mut classes = Classes::new();
//! assert!(classes.insert(&puzzle)?);
//! assert!(!classes.insert(&".3.4.....4..2...".parse()?)?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod classes;
mod extract;
mod grade;
mod tally;

pub use answer::{Answer, Mark};
pub use classes::{ClassKey, Classes};
pub use grade::{CellCounts, Grade, Grader};
pub use tally::Tally;
#[cfg(feature = "cli")]
pub(crate) use tally::accuracy;
