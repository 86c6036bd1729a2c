//! No bytes make the reader panic, no message holds a control code, every board read survives being written, and
//! the fast path gives what the general path does.

#![no_main]

use std::io::{self, Read};

use ninefold::format::{Alphabet, Format, Reader, Writer};

/// A few compressed bytes can hold millions of records, and the later ones would show nothing new.
const MOST_RECORDS: usize = 500;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    // The last byte picks the options, so that any file of puzzles serves as a seed.
    let Some((&options, bytes)) = data.split_last() else { return };
    let reader = Reader::new(bytes);
    let reader = match options % 10 {
        1 => reader.with_region_labels(),
        2 => reader.with_layout(&"2x2".parse().unwrap()),
        3 => reader.with_layout(&"3x3+x".parse().unwrap()),
        4 => reader.with_layout(&"latin:2".parse().unwrap()),
        5 => reader.with_layout(&"latin:1".parse().unwrap()),
        6 => reader.with_alphabet(Alphabet::FROM_ZERO),
        // Damage to compressed bytes shows sooner or later, as they arrive.
        7 if bytes.first().is_some_and(|first| ![0x1f, 0xfd].contains(first)) => {
            return assert_eq!(everything(reader), everything(Reader::new(Trickle(bytes))));
        }
        8 => reader.ignoring_unread(),
        _ => reader,
    };
    for record in reader.take(MOST_RECORDS) {
        let record = match record {
            Ok(record) => record,
            Err(error) => {
                assert!(!error.message().contains(char::is_control), "{error:?}");
                continue;
            }
        };
        let format = [Format::Line, Format::Grid, Format::Jsonl, Format::Csv, Format::Fpuzzles][bytes.len() % 5];
        let mut writer = Writer::new(Vec::new(), format);
        if writer.write_record(&record).is_err() {
            assert_eq!(format, Format::Fpuzzles);
            continue;
        }
        let written = writer.into_inner();
        // f-puzzles spells some layouts another way, so its links need only read back.
        if format == Format::Fpuzzles {
            assert_eq!(Reader::new(&written[..]).ignoring_unread().map(Result::unwrap).count(), 1);
            continue;
        }
        let again = Reader::new(&written[..]);
        assert_eq!(Vec::from_iter(again.map(|record| record.unwrap().into_board())), [record.into_board()]);
    }
});

fn everything(reader: Reader<'_>) -> Vec<String> {
    reader.take(MOST_RECORDS).map(|record| format!("{record:?}")).collect()
}

/// A source that gives one byte at a time. No whole line is then ever in view, which rules out the fast path.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let length = out.len().min(1);
        self.0.read(&mut out[..length])
    }
}
