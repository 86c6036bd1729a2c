//! Full grids for any houses and rules at all, by search.

use super::GenerateError;
use super::counter::SolutionCounter;
use super::draft::{Draft, pick};
use super::logic::{Logic, Marks, is_solved};
use crate::Rng;
use crate::{Board, Digit, Layout};

/// A random search that goes wrong early takes very long to recover, so many short ones do better.
const RESTARTS: usize = 200;
const DEAD_ENDS_PER_RESTART: usize = 200;

/// Each cell's value in a random full grid.
pub(super) fn fill(
    layout: &Layout,
    logic: &mut Logic,
    counter: &mut SolutionCounter,
    rng: &mut Rng,
) -> Result<Vec<u8>, GenerateError> {
    if layout.has_rules() {
        return fill_by_counts(layout, counter, rng);
    }
    let start = logic.start(&Board::empty(layout)).map_err(|_| GenerateError::UnsolvableLayout)?;
    let mut failures = vec![1; start.len()];
    for _ in 0..RESTARTS {
        if let Some(marks) = search(start.clone(), &mut failures, logic, counter, rng)? {
            return Ok(marks.iter().filter_map(|candidates| candidates.first()).map(Digit::get).collect());
        }
    }
    fill_by_counts(layout, counter, rng)
}

/// For a layout with rules, or with very few grids or none. A solver copes better, but may only be asked for counts.
fn fill_by_counts(layout: &Layout, counter: &mut SolutionCounter, rng: &mut Rng) -> Result<Vec<u8>, GenerateError> {
    let cells = layout.cells().len();
    if !counter.is_solvable(&Board::empty(layout))? {
        return Err(GenerateError::UnsolvableLayout);
    }
    let mut draft = Draft::new(layout, vec![0; cells]);
    (0..cells).try_for_each(|cell| draft.give_any(cell, counter, rng))?;
    Ok(draft.into_values())
}

/// Depth-first search with random digits, on the cell with the fewest candidates for each failure that it has seen.
fn search(
    mut marks: Marks,
    failures: &mut [u64],
    logic: &mut Logic,
    counter: &SolutionCounter,
    rng: &mut Rng,
) -> Result<Option<Marks>, GenerateError> {
    let mut guesses: Vec<(Marks, usize, Digit)> = Vec::new();
    let mut dead_ends = 0;
    loop {
        counter.poll()?;
        let open = (0..marks.len()).filter(|&cell| !is_solved(marks[cell]));
        let cost = |cell: usize, other: usize| marks[cell].len() as u64 * failures[other];
        let best = open.min_by(|&a, &b| cost(a, b).cmp(&cost(b, a)));
        let Some((mut cell, digit)) = best.and_then(|cell| Some((cell, pick(marks[cell], rng)?))) else {
            return Ok(Some(marks));
        };
        guesses.push((marks.clone(), cell, digit));
        let mut outcome = logic.assume(&mut marks, cell, digit);
        while outcome.and_then(|()| logic.locked(&mut marks)).is_err() {
            failures[cell] += 1;
            dead_ends += 1;
            if dead_ends > DEAD_ENDS_PER_RESTART {
                return Ok(None);
            }
            let wrong;
            (marks, cell, wrong) = guesses.pop().ok_or(GenerateError::UnsolvableLayout)?;
            outcome = logic.exclude(&mut marks, cell, wrong.into());
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::{Registry, Solution};

    #[test]
    fn counts_alone_fill_a_grid_whatever_the_solver() {
        let fill = |layout: &Layout, spec| {
            let mut counter = SolutionCounter::new(Duration::MAX, None, String::new());
            counter.solver = Registry::builtin().build(spec).unwrap();
            fill_by_counts(layout, &mut counter, &mut Rng::new(1))
        };
        let layout = "2x3+x".parse().unwrap();
        assert!(Solution::from_values(&layout, &fill(&layout, "dlx").unwrap()).is_ok());
        assert_eq!(fill(&layout, "dlx"), fill(&layout, "sat"));
        assert_eq!(fill(&"latin:3+x".parse().unwrap(), "dlx"), Err(GenerateError::UnsolvableLayout));
    }
}
