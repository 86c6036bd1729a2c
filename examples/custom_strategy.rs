//! A strategy from start to finish. Try `cargo run --release --example custom_strategy -- compare`.

use std::process::ExitCode;

use ninefold::{Board, Cell, Digit, DigitSet, Event, Halt, Registry, Search, SpecError, Strategy, StrategyEntry};

/// Always branches on the empty cell with the fewest legal digits.
#[derive(Default)]
struct Fewest;

impl Strategy for Fewest {
    fn search(&mut self, board: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
        let mut grid: Vec<_> = board.layout().cells().iter().map(|&cell| board.given(cell)).collect();
        fill(board, &mut grid, search)
    }

    fn takes_rules(&self) -> bool {
        true
    }
}

fn fill(board: &Board, grid: &mut [Option<Digit>], search: &mut Search<'_>) -> Result<(), Halt> {
    search.step()?;
    let empty = board.layout().cells().iter().filter(|cell| grid[cell.index()].is_none());
    let fewest = empty.map(|&cell| (cell, legal(board, grid, cell))).min_by_key(|(_, digits)| digits.len());
    let Some((cell, mut digits)) = fewest else {
        return search.solution(|cells| cells.iter_mut().zip(grid.iter().flatten()).for_each(|(to, from)| *to = *from));
    };
    if digits.is_empty() {
        search.dead_end();
    }
    while let Some(digit) = digits.pop_first() {
        if digits.is_empty() {
            search.emit(|| Event::Place(cell, digit));
        } else {
            search.guess()?;
            search.emit(|| Event::Guess(cell, digit));
        }
        grid[cell.index()] = Some(digit);
        fill(board, grid, search)?;
        grid[cell.index()] = None;
        search.emit(|| Event::Clear(cell));
    }
    Ok(())
}

fn legal(board: &Board, grid: &[Option<Digit>], cell: Cell) -> DigitSet {
    let peers = board.layout().houses_of(cell).flat_map(|house| house.cells());
    let digits = board.candidates(cell) - peers.filter_map(|peer| grid[peer.index()]).collect();
    board.layout().allowed_by_rules(cell, digits, |other| grid[other.index()])
}

fn main() -> Result<ExitCode, SpecError> {
    let entry = StrategyEntry::new("me/fewest", "branches on the cell with the fewest digits", Fewest::default);
    Ok(ninefold::cli::run(&Registry::builtin().with(entry)?))
}

#[test]
fn conforms() {
    let coverage = ninefold::conformance::check(Fewest::default).unwrap();
    assert!(coverage.refused_layouts().is_empty());
    assert!(coverage.layouts().iter().any(|layout| layout.has_rules()));
}
