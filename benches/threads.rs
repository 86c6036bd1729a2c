//! What threads gain on one slow board: timed on this machine, and simulated for more cores than it has.
//!
//! `cargo bench --bench threads` counts all 6x6 grids. With `-- FILE…` it also proves each puzzle of those files unique.
//!
//! The simulation replays a run on one thread, with the times that it measured. A slice may run on any core once its piece is
//! queued. All between the slices stays on the first core and in order, which includes the portfolio's turns.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::error::Error;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use ninefold::format::Reader;
use ninefold::{Board, Limits, Solver};
use tracing::{Event, Metadata, span};

const CORES: usize = 64;
const RUNS: usize = 3;

/// What the ring of pieces tells through `tracing`, with the second at which it did.
#[derive(Clone)]
struct Log(Instant, Arc<Mutex<Vec<(&'static str, f64)>>>);

impl tracing::Subscriber for Log {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.target().ends_with("auto::ring")
    }

    fn event(&self, event: &Event<'_>) {
        self.1.lock().unwrap().push((event.metadata().name(), self.0.elapsed().as_secs_f64()));
    }

    fn new_span(&self, _: &span::Attributes<'_>) -> span::Id {
        span::Id::from_u64(1)
    }

    fn record(&self, _: &span::Id, _: &span::Record<'_>) {}
    fn record_follows_from(&self, _: &span::Id, _: &span::Id) {}
    fn enter(&self, _: &span::Id) {}
    fn exit(&self, _: &span::Id) {}
}

/// How many times sooner the run would end with so many cores, of which the first only hands out slices.
fn simulated_gain(log: &[(&str, f64)], end: f64, keeps_serial_work: bool) -> f64 {
    let mut idle_from = BinaryHeap::from(vec![Reverse(0_u64); CORES - 1]);
    let (mut queued, mut now, mut last, mut alone) = (VecDeque::new(), 0, 0.0, 0);
    for &(name, time) in log.iter().chain([&("end", end)]) {
        let took = ((time - std::mem::replace(&mut last, time)) * 1e9) as u64;
        if name == "sliced" {
            let (Reverse(idle), since) = (idle_from.pop().unwrap(), queued.pop_front().unwrap());
            idle_from.push(Reverse(idle.max(since) + took));
            (now, alone) = (now.max(idle.max(since) + took), alone + took);
        } else if keeps_serial_work {
            (now, alone) = (now + took, alone + took);
        }
        match name {
            "queued" => queued.push_back(now),
            "cleared" => queued.clear(),
            _ => {}
        }
    }
    alone as f64 / now as f64
}

fn main() -> Result<(), Box<dyn Error>> {
    // `cargo test --all-targets` runs this too, without `--bench`.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let mut jobs = vec![("counting all 6x6 grids".to_owned(), Board::empty(&"2x3".parse()?), u64::MAX)];
    for path in std::env::args().skip(1).filter(|argument| !argument.starts_with("--")) {
        for record in Reader::open(&path)? {
            let record = record?;
            let name = record.label().map_or_else(|| format!("line {}", record.line()), str::to_owned);
            jobs.push((name, record.board().clone(), 2));
        }
    }
    let threads = std::thread::available_parallelism()?.get();
    println!(
        "| board | one thread | gain on {threads} | simulated on {CORES} | without the portfolio |\n|---|---|---|---|---|"
    );
    for (name, board, limit) in jobs {
        let time = |threads| {
            let (mut solver, start) = (Solver::default().with_limits(Limits::new().threads(threads)), Instant::now());
            solver.count(&board, limit).map(|_| start.elapsed().as_secs_f64())
        };
        let (mut one, mut all) = (f64::MAX, f64::MAX);
        for _ in 0..RUNS {
            (one, all) = (one.min(time(1)?), all.min(time(threads)?));
        }
        let log = Log(Instant::now(), Arc::default());
        let end = tracing::subscriber::with_default(log.clone(), || time(1))?;
        let [whole, slices] = [true, false].map(|serial| simulated_gain(&log.1.lock().unwrap(), end, serial));
        println!("| {name} | {one:.1} s | {:.2} | {whole:.0} | {slices:.0} |", one / all);
    }
    Ok(())
}
