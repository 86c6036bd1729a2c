//! Validates three boards, and solves those that can be solved.

use std::error::Error;

use ninefold::{Board, Solver, Uniqueness};

const BOARDS: [&str; 3] = [
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79",
    // Two 5s in the first row.
    "53..7.5..6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79",
    // No house holds a digit twice, but the 1 at r1c3 leaves no solution.
    "531.7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79",
];

fn main() -> Result<(), Box<dyn Error>> {
    // One solver serves every board: it holds the scratch memory.
    let mut solver = Solver::default();
    for text in BOARDS {
        // Parsing is validating. A `Board` that breaks a rule cannot exist.
        match text.parse::<Board>() {
            Err(error) => println!("invalid: {error}"),
            Ok(board) => match solver.uniqueness(&board)? {
                Uniqueness::Unique(solution) => println!("one solution: {solution}"),
                Uniqueness::Multiple(..) => println!("several solutions"),
                Uniqueness::None => println!("valid, but it has no solution"),
            },
        }
    }
    Ok(())
}
