//! Adds a rule of one's own: the four corners of a 4x4 must also hold every digit.

use std::error::Error;

use ninefold::{Board, Layout, Solver};

fn main() -> Result<(), Box<dyn Error>> {
    // A house is a list of (row, column), from zero. To a strategy it is like any row or box.
    let corners = Layout::builder(4).boxes(2, 2).house([(0, 0), (0, 3), (3, 0), (3, 3)]).build()?;

    let mut solver = Solver::default();
    for (name, layout) in [("plain", &Layout::boxed(2, 2)?), ("with corners", &corners)] {
        println!("{name}: {} grids", solver.count(&Board::empty(layout), u64::MAX)?);
    }

    // Validation knows the new house too.
    if let Err(error) = Board::parse("1..............1", &corners) {
        println!("invalid: {error}");
    }
    Ok(())
}
