//! Published puzzles are proved unique, with the solutions that their files list.

use std::path::Path;

use ninefold::format::Reader;
use ninefold::{Registry, Uniqueness};

fn assert_proved(spec: &str, path: &Path, count: usize, is_wanted: impl Fn(usize) -> bool) {
    let records = Vec::from_iter(Reader::open(path).unwrap().map(Result::unwrap));
    assert_eq!(records.len(), count);
    let mut solver = Registry::builtin().build(spec).unwrap();
    for (_, record) in records.iter().enumerate().filter(|&(index, _)| is_wanted(index)) {
        let listed = Uniqueness::Unique(record.solution().unwrap().unwrap());
        assert_eq!(solver.uniqueness(record.board()), Ok(listed), "{spec} on line {} of {path:?}", record.line());
    }
}

#[test]
fn auto_proves_the_variant_puzzles() {
    assert_proved("auto", Path::new("tests/data/fpuzzles.tsv"), 103, |_| true);
}

#[test]
#[ignore = "needs NINEFOLD_SHARED"]
fn auto_proves_the_killers_and_sat_agrees() {
    let folder = crate::support::shared("rules");
    assert_proved("auto", &folder.join("killers-published.tsv"), 118, |_| true);
    assert_proved("auto", &folder.join("killers-hard.tsv"), 37, |_| true);
    assert_proved("auto", &folder.join("fpuzzles.tsv"), 103, |_| true);
    assert_proved("sat", &folder.join("killers-published.tsv"), 118, |index| index % 4 == 0);
}
