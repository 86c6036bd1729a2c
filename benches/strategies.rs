//! Every strategy on every built-in corpus that it takes, and the cost of validating and parsing.
//!
//! A complete strategy decides whether each puzzle is unique, and an incomplete one looks for a solution.
//! `cargo bench --bench strategies -- hard/dlx` runs one of them.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use ninefold::generate::Corpus;
use ninefold::{Board, Layout, Limits, Registry};

/// Keeps `naive` and the local searches from running for hours.
const MAX_GUESSES: u64 = 100_000;
const MAX_TIME: Duration = Duration::from_millis(20);

fn strategies(criterion: &mut Criterion) {
    let registry = Registry::builtin();
    for corpus in Corpus::all() {
        let boards = corpus.boards();
        let mut group = criterion.benchmark_group(corpus.name());
        group.throughput(Throughput::Elements(boards.len() as u64)).sampling_mode(SamplingMode::Flat).sample_size(10);
        let entries = registry.entries().iter().map(|entry| (entry.name(), entry.is_incomplete()));
        for (spec, is_incomplete) in entries.chain([("min-box:original=true", false)]) {
            let mut solver = registry
                .build(spec)
                .expect("a built-in")
                .with_limits(Limits::new().guesses(MAX_GUESSES).time(MAX_TIME));
            if solver.prepare(boards[0].layout()).is_err() {
                continue;
            }
            let limit = if is_incomplete { 1 } else { 2 };
            let mut pass = || boards.iter().filter(|board| black_box(solver.count(board, limit)).is_err()).count();
            let mut stopped = None;
            group.bench_function(spec, |bencher| bencher.iter(|| stopped = Some(pass())));
            if let Some(stopped @ 1..) = stopped {
                println!("{stopped} of {} searches were stopped, so that time is a lower bound\n", boards.len());
            }
        }
        group.finish();
    }
}

fn model(criterion: &mut Criterion) {
    let corpus = Corpus::named("minimal").expect("a built-in corpus");
    let lines: Vec<String> = corpus.boards().iter().map(Board::to_string).collect();
    let to_values = |line: &String| line.bytes().map(|symbol| symbol.saturating_sub(b'0')).collect();
    let values: Vec<Vec<u8>> = lines.iter().map(to_values).collect();
    let mut group = criterion.benchmark_group("board");
    group.throughput(Throughput::Elements(lines.len() as u64));
    group.bench_function("validate", |bencher| {
        bencher.iter(|| {
            values.iter().filter(|values| black_box(Board::from_values(&Layout::classic(), values)).is_ok()).count()
        });
    });
    group.bench_function("parse", |bencher| {
        bencher.iter(|| lines.iter().filter(|line| black_box(line.parse::<Board>()).is_ok()).count());
    });
    group.finish();
}

criterion_group! {
    name = benches;
    config = Criterion::default().warm_up_time(Duration::from_millis(500)).measurement_time(Duration::from_secs(2));
    targets = strategies, model
}
criterion_main!(benches);
