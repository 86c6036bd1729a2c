//! Checks the statistics with real runs: `cargo bench --bench calibration`, on a quiet machine.
//!
//! It runs many quick studies. One strategy entered twice should read "no detectable difference" about 95 times
//! in 100, and a strategy slowed by 20% should be caught every time.

use std::env;
use std::error::Error;
use std::time::{Duration, Instant};

use ninefold::strategies::Dlx;
use ninefold::study::{Comparison, Puzzles, Ratio, Study};
use ninefold::{Board, Halt, Layout, Registry, Search, Strategy, StrategyEntry, Unsupported};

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

fn main() -> Result<(), Box<dyn Error>> {
    let slowed = StrategyEntry::new("test/slowed", "dlx, slowed by 20%", || Slowed(Dlx::new()));
    let registry = Registry::builtin().with(slowed)?;
    // Under `cargo test`, one run shows that this still works.
    let runs = if env::args().any(|argument| argument == "--bench") { RUNS } else { 1 };
    println!("Runs of {runs} that found no detectable difference, and the median ratio:");
    for (corpus, first, second) in [
        ("easy", "auto", "auto"),
        ("hard", "auto", "auto"),
        ("minimal", "dlx", "dlx"),
        ("minimal", "dlx", "test/slowed"),
    ] {
        let compare = |seed| -> Result<Comparison, Box<dyn Error>> {
            let study = Study::new(&registry).strategies([first, second]).corpus(Puzzles::builtin(corpus));
            let results = study.quick().timeout(Duration::from_secs(1)).seed(seed as u64).run()?;
            Ok(results.rankings()[0].standings()[1].versus_winner().ok_or("the machine is too busy")?)
        };
        let found = (0..runs).map(compare).collect::<Result<Vec<_>, _>>()?;
        let typical = summary(found.iter().map(|comparison| comparison.typical).collect());
        let total = summary(found.iter().map(|comparison| comparison.total).collect());
        println!("{corpus:<8} {first:<5} {second:<12} typical {typical}   total {total}");
    }
    Ok(())
}

fn summary(mut ratios: Vec<Ratio>) -> String {
    let level =
        ratios.iter().filter_map(|ratio| ratio.interval).filter(|&(low, high)| low <= 1.0 && high >= 1.0).count();
    ratios.sort_by(|a, b| a.estimate.total_cmp(&b.estimate));
    format!("{level:>3} ({:.3})", ratios[ratios.len() / 2].estimate)
}
