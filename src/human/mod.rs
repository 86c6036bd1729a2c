//! Solving as a person does: ratings on Sudoku Explainer's scale, hints and explanations.
//!
//! ```
//! use ninefold::Board;
//! use ninefold::human::{Rater, Technique};
//!
//! let board: Board = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
//! let mut rater = Rater::new();
//! assert_eq!(rater.rate(&board)?.score().to_string(), "1.2");
//!
//! let hint = rater.hint(&board)?.ok_or("stuck")?;
//! assert_eq!(hint.technique(), Technique::HiddenSingle);
//! println!("{hint}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod mistakes;
mod outcome;
mod rater;

pub use outcome::{Explanation, RateError, Rated};
pub use rater::Rater;

pub use crate::logic::{Link, ParseRatingError, ParseTechniqueError, Rating, Score, Step, Technique};
