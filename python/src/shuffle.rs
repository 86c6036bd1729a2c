//! Copies of puzzles in disguise, the same as `ninefold convert --shuffle --copies` writes.

use ninefold::format::LayoutChoice;
use ninefold::{Layout, Symmetry};
use pyo3::prelude::*;

use crate::array::Output;
use crate::batch::{Row, Run, Source};
use crate::fault::{Fault, Status};
use crate::interrupt::natural;
use crate::puzzle::{Form, Written};

/// The copies of a puzzle are made in parts of this many, so that even one puzzle keeps every core busy.
const PART: usize = 256;

/// What is asked for.
struct Copies {
    solutions: Option<Source>,
    each: usize,
    seed: u64,
}

/// What a thread keeps from one puzzle to the next.
#[derive(Default)]
struct Scratch {
    symmetry: Option<(Layout, Symmetry)>,
    values: Vec<u8>,
}

impl Copies {
    fn new(run: &Run, solutions: Option<Bound<'_, PyAny>>, each: usize, seed: i128) -> PyResult<Self> {
        let solutions = solutions.map(|solutions| Source::beside(&run.puzzles, &solutions, "solutions")).transpose()?;
        Ok(Self { solutions, each, seed: natural("seed", seed)? })
    }

    /// Gives `write` each copy's number and symmetry, with its puzzle and solution.
    fn make<T: Send + Sync>(
        &self,
        py: Python<'_>,
        run: &Run,
        write: impl Fn(usize, &Symmetry, &Row, Option<&Row>) -> Result<T, Fault> + Sync,
    ) -> PyResult<Vec<Vec<T>>> {
        let work = |scratch: &mut Scratch, row: &Row, part: usize| {
            let layout = row.board.layout();
            scratch.symmetry.take_if(|last| last.0 != *layout);
            let (_, symmetry) =
                scratch.symmetry.get_or_insert_with(|| (layout.clone(), Symmetry::random(layout, 0, 0)));
            let numbers = (part * PART..self.each.min((part + 1) * PART)).map(|copy| row.index * self.each + copy);
            let copies = |solution: Option<&Row>| {
                let copy = |number: usize| {
                    symmetry.redraw(self.seed, number as u64);
                    write(number, symmetry, row, solution)
                };
                Ok((numbers.map(copy).collect::<Result<_, _>>()?, Status::Ok))
            };
            match self.solutions.as_ref().filter(|all| !matches!(all, Source::List(list) if list[row.index].is_none()))
            {
                Some(all) => {
                    all.with_row(row.index, &LayoutChoice::Fixed(layout.clone()), &mut scratch.values, |row| {
                        copies(Some(row))
                    })
                }
                None => copies(None),
            }
        };
        Ok(run.in_parts(py, self.each.div_ceil(PART), Vec::new, |_| Scratch::default(), work)?.0)
    }
}

/// `out` has an array for the puzzles, and one for any solutions.
#[pyfunction]
pub fn shuffle_arrays(
    py: Python<'_>,
    run: &Run,
    solutions: Option<Bound<'_, PyAny>>,
    copies: usize,
    seed: i128,
    out: Vec<Bound<'_, PyAny>>,
) -> PyResult<()> {
    let out: Vec<Output> = out.iter().map(Output::new).collect::<PyResult<_>>()?;
    let write = |number: usize, symmetry: &Symmetry, puzzle: &Row, solution: Option<&Row>| {
        let layout = puzzle.board.layout();
        if layout.has_rules() && symmetry.apply(puzzle.board).layout() != layout {
            return Err(Fault::unsupported(
                "its rules move with it, and an array holds none: pass text, as from to_text",
            ));
        }
        for (out, values) in
            out.iter().zip([Some(puzzle), solution].into_iter().flatten().filter_map(|row| row.board.values()))
        {
            out.write(number, symmetry.apply_to_values(values));
        }
        Ok(())
    };
    Copies::new(run, solutions, copies, seed)?.make(py, run, write).map(drop)
}

#[pyfunction]
pub fn shuffle_items(
    py: Python<'_>,
    run: &Run,
    solutions: Option<Bound<'_, PyAny>>,
    copies: usize,
    seed: i128,
) -> PyResult<Vec<(Written, Option<Written>)>> {
    let write = |_, symmetry: &Symmetry, puzzle: &Row, solution: Option<&Row>| {
        let image = symmetry.apply(puzzle.board);
        if matches!(puzzle.form, Form::Values) && image.layout() != puzzle.board.layout() {
            return Err(Fault::unsupported(
                "its rules move with it, and a list holds none: pass text, as from to_text",
            ));
        }
        let moved = |row: &Row| match row.form {
            Form::Text(_) => Ok(Written::Text(symmetry.apply(row.board).to_string_without_layout())),
            Form::Values => row.form.board(&symmetry.apply(row.board)),
        };
        Ok((puzzle.form.board(&image)?, solution.map(moved).transpose()?))
    };
    Ok(Copies::new(run, solutions, copies, seed)?.make(py, run, write)?.into_iter().flatten().collect())
}
