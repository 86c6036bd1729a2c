//! The Rust side of `run.py`. It takes a file with 81 bytes for each board, and times what each line of input asks for.

use std::error::Error;
use std::hint::black_box;
use std::ops::ControlFlow;
use std::time::Instant;
use std::{env, fs, io};

use ninefold::{Batch, Board, Layout, Solver};

fn main() -> Result<(), Box<dyn Error>> {
    let values = fs::read(env::args_os().nth(1).ok_or("expected a file")?)?;
    let (boards, _) = values.as_chunks::<81>();
    let board = |values: &[u8; 81]| Board::from_values(&Layout::classic(), values).expect("a valid board");
    for line in io::stdin().lines() {
        let elapsed = match line?.split_once(' ') {
            Some(("threads", threads)) => {
                let (batch, started) = (Batch::new().threads(threads.parse()?), Instant::now());
                let mut solutions = Vec::with_capacity(boards.len());
                let solve = |solver: &mut Solver, values: &&[u8; 81]| {
                    let solution = solver.solve(&board(values)).expect("no limit").expect("a solution");
                    <[_; 81]>::try_from(solution.digits()).expect("a 9x9")
                };
                let _: ControlFlow<()> = batch.run(boards, Solver::default, solve, |_, solution| {
                    solutions.push(solution);
                    ControlFlow::Continue(())
                });
                let elapsed = started.elapsed();
                assert_eq!(black_box(solutions).len(), boards.len());
                elapsed
            }
            // The boards are ready made, so that parsing and printing count as the package's overhead.
            Some(("singly", count)) => {
                let (boards, mut solver) =
                    (Vec::from_iter(boards[..count.parse()?].iter().map(board)), Solver::default());
                let started = Instant::now();
                boards.iter().for_each(|board| _ = black_box(solver.solve(board)));
                started.elapsed()
            }
            _ => return Err("expected `threads N` or `singly N`".into()),
        };
        println!("{}", elapsed.as_secs_f64());
    }
    Ok(())
}
