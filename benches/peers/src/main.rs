//! Peer crates behind ninefold's line protocol: `ninefold-peers sudoku|dlx|dlx-rs|exact-covers`.

#![forbid(unsafe_code)]

mod exact_cover;

use std::error::Error;
use std::io::{self, BufWriter, Write};
use std::time::Instant;

use exact_cover::Matrix;
use sudoku::Sudoku;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Takes a puzzle, a limit and room for solutions, which is empty if only the count is wanted.
type Peer = fn(Sudoku, usize, &mut [[u8; 81]]) -> usize;

fn main() -> Result<()> {
    let name = std::env::args().nth(1).unwrap_or_default();
    let peer: Peer = match name.as_str() {
        "sudoku" => |puzzle, limit, room| match room {
            [] => puzzle.solutions_count_up_to(limit),
            _ => puzzle.solutions_up_to_buffer(room, limit),
        },
        "dlx" => |puzzle, limit, _| Matrix::new(puzzle.to_bytes()).count_with_dlx(limit),
        "dlx-rs" => |puzzle, limit, _| Matrix::new(puzzle.to_bytes()).count_with_dlx_rs(limit),
        "exact-covers" => |puzzle, limit, _| Matrix::new(puzzle.to_bytes()).count_with_exact_covers(limit),
        _ => return Err("usage: ninefold-peers sudoku|dlx|dlx-rs|exact-covers".into()),
    };
    let (mut lines, mut out) = (io::stdin().lines(), BufWriter::new(io::stdout()));
    while let Some(line) = lines.next() {
        match line?.split(' ').collect::<Vec<_>>()[..] {
            ["ninefold", "1"] => writeln!(out, "ready")?,
            ["block", size, task, limit, ..] => {
                let block = lines.by_ref().take(size.parse()?).collect::<io::Result<Vec<_>>>()?;
                let only_counts = task == "count";
                let parse = |line: &String| {
                    Sudoku::from_str_line(line.strip_prefix("3x3 ").filter(|text| text.len() == 81)?).ok()
                };
                let puzzles = block.iter().map(|line| parse(line).filter(|_| only_counts || name == "sudoku"));
                answer(peer, puzzles.collect(), limit.parse()?, only_counts, &mut out)?;
            }
            _ => return Err("expected a greeting or a block".into()),
        }
        out.flush()?;
    }
    Ok(())
}

/// Solves the whole block before printing any of it, as the built-in strategies are timed.
fn answer(
    peer: Peer,
    puzzles: Vec<Option<Sudoku>>,
    limit: usize,
    only_counts: bool,
    out: &mut impl Write,
) -> Result<()> {
    let mut room = vec![[0; 81]; if only_counts { 0 } else { limit }];
    let mut timed = |puzzle| {
        let start = Instant::now();
        let count = peer(puzzle, limit, &mut room);
        (start.elapsed(), count, room.clone())
    };
    let results: Vec<_> = puzzles.into_iter().map(|puzzle| puzzle.map(&mut timed)).collect();
    for result in results {
        let Some((time, count, solutions)) = result else {
            writeln!(out, "unsupported only plain 9x9 puzzles, and only counts from the exact-cover crates")?;
            continue;
        };
        write!(out, "solved {} - {count}", time.as_nanos())?;
        for solution in solutions.iter().take(count) {
            write!(out, " {}", String::from_iter(solution.map(|digit| char::from(b'0' + digit))))?;
        }
        writeln!(out)?;
    }
    Ok(())
}
