//! What no user can bring about at will. The rest is in `tests/library/study`.

use std::fs::{self, TryLockError};
use std::io;

use super::{Folder, Prepared, Progress, Puzzles, Study, format_factor, format_time};
use crate::Registry;

#[test]
fn a_file_system_without_locks_takes_a_study_but_not_two_at_once() {
    let dir = tempfile::tempdir().unwrap();
    let folder = Folder::lock_by(dir.path(), |_| Err(TryLockError::Error(io::ErrorKind::Unsupported.into()))).unwrap();
    assert!(folder.lock_failure.is_some());
    let study = Study::new(&Registry::builtin()).strategies(["dlx"]).corpus(Puzzles::builtin("easy").sample(4));
    let study = Prepared::new(study, &mut |_| {}).unwrap();
    let path = dir.path().join("records.jsonl");
    let mut intrude = |progress: Progress<'_>| {
        if let Progress::Trials { done: 2, .. } = progress {
            fs::write(&path, fs::read_to_string(&path).unwrap() + "\n").unwrap();
        }
    };
    let refusal = study.measure(Some(&folder), &mut intrude).err().unwrap();
    assert!(refusal.to_string().contains("another run is writing"), "{refusal}");
    assert_eq!(study.measure(Some(&folder), &mut |_| {}).unwrap().missing(), 0);
}

#[test]
fn figures_keep_three_digits_across_units() {
    assert_eq!([61.0, 999.7, 12_345.0, 2.5e9].map(format_time), ["61.0 ns", "1.00 µs", "12.3 µs", "2.50 s"]);
    assert_eq!(
        [0.0, 1e-7, 0.05, 9.996, 1234.5, 3e15].map(format_factor),
        ["0", "1.0e-7", "0.0500", "10.0", "1234", "3.0e15"]
    );
}
