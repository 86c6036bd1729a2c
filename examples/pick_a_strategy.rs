//! Picks strategies by name, at run time, and one by type, at compile time.

use std::error::Error;

use ninefold::strategies::MinBox;
use ninefold::{Board, Registry, SolveError, Solver, Strategy};

fn main() -> Result<(), Box<dyn Error>> {
    let board: Board = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..".parse()?;

    let registry = Registry::builtin();
    for spec in ["naive", "min-box:original=true", "min-box"] {
        println!("{spec}: {} guesses", guesses(registry.build(spec)?, &board)?);
    }

    println!("MinBox: {} guesses", guesses(Solver::new(MinBox::new()), &board)?);
    Ok(())
}

/// Both kinds of solver have the same methods.
fn guesses(mut solver: Solver<impl Strategy>, board: &Board) -> Result<u64, SolveError> {
    solver.solve(board)?;
    Ok(solver.stats().guesses())
}
