//! No bytes make the reader panic, no message holds a control code, and every board read survives being written.

#![no_main]

use ninefold::format::{Alphabet, Format, Reader, Writer};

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
        _ => reader,
    };
    for record in reader {
        let record = match record {
            Ok(record) => record,
            Err(error) => {
                assert!(!error.message().contains(char::is_control), "{error:?}");
                continue;
            }
        };
        let format = [Format::Line, Format::Grid, Format::Jsonl, Format::Csv][bytes.len() % 4];
        let mut writer = Writer::new(Vec::new(), format);
        writer.write_record(&record).unwrap();
        let written = writer.into_inner();
        let again = Reader::new(&written[..]).with_layout(record.board().layout());
        assert_eq!(Vec::from_iter(again.map(|record| record.unwrap().into_board())), [record.into_board()]);
    }
});
