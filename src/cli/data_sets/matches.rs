//! The list of which puzzle matched which, for `dedup --matches`.

use std::io::{self, Write};

use crate::files::Kind;
use crate::format::Row;

const COLUMNS: [&str; 7] = ["file", "line", "number", "label", "first_file", "first_line", "first_number"];

pub(super) const LIST: Kind =
    Kind { name: "a list of matches", begins: |text| text.starts_with(&Row::heading(COLUMNS)) };

/// Where a puzzle stands. Its number, from one in each file, tells apart those that share a line of JSON.
#[derive(Clone, Copy)]
struct Place {
    line: u64,
    number: u64,
}

pub(super) struct Matches<W> {
    sink: W,
    /// Where each class was first seen.
    firsts: Vec<Place>,
    /// Each file's name, after how many classes there were when it began.
    files: Vec<(usize, String)>,
    /// The puzzle in hand.
    place: Place,
}

impl<W: Write> Matches<W> {
    pub(super) fn new(mut sink: W) -> io::Result<Self> {
        sink.write_all(Row::heading(COLUMNS).as_bytes())?;
        Ok(Self { sink, firsts: Vec::new(), files: Vec::new(), place: Place { line: 0, number: 0 } })
    }

    pub(super) fn begin_file(&mut self, name: String) {
        self.files.push((self.firsts.len(), name));
        self.place.number = 0;
    }

    /// Moves on to the file's next puzzle, readable or not.
    pub(super) fn advance(&mut self, line: u64) {
        self.place = Place { line, number: self.place.number + 1 };
    }

    /// The puzzle in hand is the first of the next class.
    pub(super) fn note_first(&mut self) {
        self.firsts.push(self.place);
    }

    /// The puzzle in hand is of an earlier class.
    pub(super) fn write_match(&mut self, class: usize, label: Option<&str>) -> io::Result<()> {
        let file_of = |class| &*self.files[self.files.partition_point(|&(start, _)| start <= class) - 1].1;
        let (here, first, mut row) = (self.place, self.firsts[class], Vec::new());
        let (file, first_file) = (file_of(self.firsts.len()).into(), file_of(class).into());
        let values = [
            file,
            here.line.into(),
            here.number.into(),
            label.into(),
            first_file,
            first.line.into(),
            first.number.into(),
        ];
        Row::default().with_all(COLUMNS.into_iter().zip(values)).write_csv(&mut row);
        self.sink.write_all(&row)
    }

    pub(super) fn finish(mut self) -> io::Result<()> {
        self.sink.flush()
    }
}
