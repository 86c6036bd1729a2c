//! Answers, counters and generated puzzles as one text, which `.ci/platforms` compares between platforms.

use std::time::Duration;

use ninefold::generate::{Corpus, Generator, Kind};
use ninefold::{Board, CancelToken, Layout, Limits, Registry, SolveError, Solver, StopReason};

const GUESSES: u64 = 20_000;
/// Large boards reach the local searches, whose floating point must round alike everywhere.
const BLANKED: [(&str, usize); 5] = [("2x3+x", 10), ("3x3+windoku", 16), ("latin:12", 65), ("4x4", 90), ("5x5", 281)];
/// It has each kind of filter, and takes enough guesses for the floating point that picks them to matter.
const WITH_RULES: &str =
    "2x3+anti-king+cage:r1c1,r1c2,r2c3=9+arrow:r3c1/r4c2,r5c3+whisper:r6c1-r6c3+x-sum:r1c6-r6c6=10";

pub fn transcript() -> String {
    let mut boards: Vec<Board> = Corpus::all().iter().flat_map(|corpus| corpus.boards().into_iter().take(2)).collect();
    // The killers are slow for some strategies, and a small board below has their rule.
    boards.retain(|board| !board.layout().has_rules());
    boards.push(Generator::builder(7).build().unwrap().board(0).unwrap());
    for (layout, clues) in BLANKED {
        let builder = Generator::builder(1).layout(&layout.parse().unwrap()).kind(Kind::Blanked).clues(clues);
        boards.push(builder.build().unwrap().board(0).unwrap());
    }
    boards.push(Board::empty(&WITH_RULES.parse().unwrap()));
    let (registry, mut text) = (Registry::builtin(), String::new());
    for board in &boards {
        text += &format!("{} {board}\n", board.layout());
        for entry in registry.entries() {
            let limits = Limits::new().guesses(GUESSES).cancel(CancelToken::new());
            let mut solver = registry.build(entry.name()).unwrap().with_limits(limits).with_seed(5);
            let found = solver.solve(board).map(|solution| solution.map(|solution| solution.to_string()));
            text += &format!("  {}: {found:?} {:?}\n", entry.name(), solver.stats());
        }
    }
    let mut solver = Solver::default().with_limits(Limits::new().time(Duration::from_millis(20)));
    let endless = solver.count(&Board::empty(&Layout::classic()), u64::MAX);
    assert_eq!(endless, Err(SolveError::Stopped(StopReason::Time)));
    text
}

/// With `NINEFOLD_TRANSCRIPT` set, it is also written to that file.
#[test]
fn a_second_run_gives_the_same_transcript() {
    let text = transcript();
    assert_eq!(text, transcript());
    if let Some(path) = std::env::var_os("NINEFOLD_TRANSCRIPT") {
        std::fs::write(path, text).unwrap();
    }
}
