//! Minimal 9x9 puzzles on one thread: `ninefold generate` against `qqwing --generate`, each as a whole process.
//!
//! Run it with `cargo bench --bench generate`, with `qqwing` on the `PATH`.

use std::error::Error;
use std::process::Command;
use std::time::Instant;

const ROUNDS: usize = 7;
/// Each takes about a second.
const OUR_PUZZLES: usize = 20_000;
const THEIR_PUZZLES: usize = 200;

/// Microseconds for each puzzle.
fn time(program: &str, arguments: &str, puzzles: usize) -> Result<f64, Box<dyn Error>> {
    let start = Instant::now();
    let output = Command::new(program).args(arguments.split(' ')).output();
    let elapsed = start.elapsed();
    let output = output.map_err(|error| format!("cannot run {program}: {error}"))?;
    let printed = String::from_utf8(output.stdout)?.lines().filter(|line| line.len() == 81).count();
    if !output.status.success() || printed != puzzles {
        return Err(
            format!("{program} printed {printed} of {puzzles} puzzles, and ended with {}", output.status).into()
        );
    }
    Ok(elapsed.as_secs_f64() * 1e6 / puzzles as f64)
}

fn main() -> Result<(), Box<dyn Error>> {
    // `cargo test --all-targets` runs this too, without `--bench`, and must not need qqwing.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let mut ratios = Vec::new();
    println!("round  ninefold µs  qqwing µs  ratio");
    for round in 1..=ROUNDS {
        let arguments = format!("generate -n {OUR_PUZZLES} --seed {round} --threads 1");
        let ours = time(env!("CARGO_BIN_EXE_ninefold"), &arguments, OUR_PUZZLES)?;
        let theirs = time("qqwing", &format!("--generate {THEIR_PUZZLES} --one-line"), THEIR_PUZZLES)?;
        println!("{round:5}  {ours:11.1}  {theirs:9.1}  {:5.1}", theirs / ours);
        ratios.push(theirs / ours);
    }
    ratios.sort_by(f64::total_cmp);
    let (least, median, most) = (ratios[0], ratios[ROUNDS / 2], ratios[ROUNDS - 1]);
    println!("ninefold is {median:.1} times as fast as qqwing (the median; rounds gave {least:.1} to {most:.1})");
    Ok(())
}
