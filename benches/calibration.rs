//! Checks the statistics with real runs: `cargo bench --bench calibration`, on a quiet machine.
//!
//! It runs `compare` many times. One strategy entered twice should read "no detectable difference" about 95 times
//! in 100, and a strategy slowed by 20% should be caught every time.

use std::env;
use std::error::Error;
use std::process::{Command, ExitCode};
use std::time::Instant;

use ninefold::strategies::Dlx;
use ninefold::{Board, Halt, Layout, Registry, Search, Strategy, StrategyEntry, Unsupported};
use serde_json::Value;

const RUNS: usize = 200;

/// `dlx`, followed by a wait of a fifth of the time it took.
struct Slowed(Dlx);

impl Strategy for Slowed {
    fn search(&mut self, board: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
        let start = Instant::now();
        let result = self.0.search(board, search);
        let until = start + start.elapsed().mul_f64(1.2);
        while Instant::now() < until {}
        result
    }

    fn prepare(&mut self, layout: &Layout) -> Result<(), Unsupported> {
        self.0.prepare(layout)
    }
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    if env::args().nth(1).as_deref() == Some("compare") {
        let slowed = StrategyEntry::new("test/slowed", "dlx, slowed by 20%", || Slowed(Dlx::new()));
        return Ok(ninefold::cli::run(&Registry::builtin().with(slowed)?));
    }
    // Under `cargo test`, one run shows that this still works.
    let runs = if env::args().any(|argument| argument == "--bench") { RUNS } else { 1 };
    println!("Runs of {runs} that found no detectable difference, and the median ratio:");
    for (corpus, first, second) in [
        ("easy", "auto", "auto"),
        ("hard", "auto", "auto"),
        ("minimal", "dlx", "dlx"),
        ("minimal", "dlx", "test/slowed"),
    ] {
        let rows = (0..runs).map(|seed| runner_up(corpus, [first, second], seed)).collect::<Result<Vec<_>, _>>()?;
        let [typical, total] = ["ratio", "total_ratio"].map(|name| {
            let figure = |row: &Value, suffix| row[format!("{name}{suffix}")].as_f64().unwrap_or(f64::NAN);
            let level = rows.iter().filter(|row| figure(row, "_low") <= 1.0 && figure(row, "_high") >= 1.0).count();
            let mut ratios: Vec<f64> = rows.iter().map(|row| figure(row, "")).collect();
            ratios.sort_by(f64::total_cmp);
            format!("{level:>3} ({:.3})", ratios[runs / 2])
        });
        println!("{corpus:<8} {first:<5} {second:<12} typical {typical}   total {total}");
    }
    Ok(ExitCode::SUCCESS)
}

/// The second row of one comparison, in a process of its own.
fn runner_up(corpus: &str, [first, second]: [&str; 2], seed: usize) -> Result<Value, Box<dyn Error>> {
    let arguments =
        format!("compare --corpus {corpus} -s {first} -s {second} --seed {seed} --timeout 1s --format jsonl");
    let output = Command::new(env::current_exe()?).args(arguments.split(' ')).output()?;
    let rows = String::from_utf8(output.stdout)?;
    Ok(serde_json::from_str(rows.lines().nth(1).ok_or_else(|| String::from_utf8_lossy(&output.stderr).into_owned())?)?)
}
