//! Compressed files and NumPy arrays.

use std::io::Write;

use ninefold::format::{ReadErrorKind, Reader};

use super::{assert_reads, read};
use crate::support::{OTHER, PUZZLE};

/// `PUZZLE` and `OTHER`, a line each, from `xz -9`.
const XZ: &[u8] = include_bytes!("samples/two.txt.xz");

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn npy(descr: &str, is_fortran: bool, shape: &str, data: impl IntoIterator<Item = u8>) -> Vec<u8> {
    let order = if is_fortran { "True" } else { "False" };
    let header = format!("{:117}\n", format!("{{'descr': '{descr}', 'fortran_order': {order}, 'shape': {shape}, }}"));
    b"\x93NUMPY\x01\0\x76\0".iter().copied().chain(header.bytes()).chain(data).collect()
}

fn values() -> Vec<u8> {
    [PUZZLE, OTHER].concat().bytes().map(|cell| cell.saturating_sub(b'0')).collect()
}

#[test]
fn compressed_files_are_unpacked() {
    assert_reads(XZ, &[PUZZLE, OTHER]);
    assert_reads([XZ, XZ].concat(), &[PUZZLE, OTHER, PUZZLE, OTHER]);
    assert_reads([gzip(format!("\u{feff}{PUZZLE}\n").as_bytes()), gzip(OTHER.as_bytes())].concat(), &[PUZZLE, OTHER]);
    assert_reads(gzip(&npy("|u1", false, "(2, 81)", values())), &[PUZZLE, OTHER]);
}

#[test]
fn damage_to_a_compressed_file_is_never_silent() {
    for whole in [gzip(format!("{PUZZLE}\n{OTHER}\n").as_bytes()), XZ.to_vec()] {
        for length in 4..whole.len() {
            let found = read(&whole[..length]);
            let (error, boards) = found.split_last().unwrap();
            assert!(error.contains("cut short") || error.contains("damaged"), "{length}: {found:?}");
            assert!(boards.iter().zip([PUZZLE, OTHER]).all(|(found, board)| found == board), "{found:?}");
        }
        for place in 0..whole.len() {
            let mut flipped = whole.clone();
            flipped[place] ^= 1;
            assert!(
                Reader::new(&flipped[..]).any(|record| record.is_err()) || read(&flipped) == [PUZZLE, OTHER],
                "{place}"
            );
        }
    }
}

#[test]
fn what_expands_without_end_meets_the_limits() {
    for (bytes, kind, words) in [
        (gzip(&vec![b'1'; 4 << 20]), ReadErrorKind::TooLarge, "limit of 1 MiB"),
        (gzip(&gzip(PUZZLE.as_bytes())), ReadErrorKind::UnsupportedFormat, "gzip"),
        // From `xz --lzma2=dict=96MiB`.
        (include_bytes!("samples/large-dictionary.xz").to_vec(), ReadErrorKind::TooLarge, "limit of 64 MiB"),
    ] {
        let errors = Vec::from_iter(Reader::new(&bytes[..]).map(Result::unwrap_err));
        assert!(
            matches!(&errors[..], [error] if error.kind() == kind && error.message().contains(words)),
            "{errors:?}"
        );
    }
}

#[test]
fn an_array_has_a_board_in_each_row_or_plane() {
    let each = |bytes: fn(u8) -> Vec<u8>| Vec::from_iter(values().into_iter().flat_map(bytes));
    for (descr, data) in [
        ("|u1", values()),
        ("<i8", each(|value| i64::from(value).to_le_bytes().into())),
        (">i2", each(|value| if value == 0 { -1 } else { i16::from(value) }.to_be_bytes().into())),
        ("<f4", each(|value| f32::from(value).to_le_bytes().into())),
        ("<f8", each(|value| if value == 0 { f64::NAN } else { value.into() }.to_le_bytes().into())),
    ] {
        for shape in ["(2, 81)", "(2, 9, 9)", "(2, 9, 9, 1)"] {
            assert_reads(npy(descr, false, shape, data.clone()), &[PUZZLE, OTHER]);
        }
    }
    let (values, one) = (values(), |shape, board: &[u8]| npy("|i1", false, shape, board.to_vec()));
    assert_reads([one("(81,)", &values[..81]), one("(9, 9)", &values[81..])].concat(), &[PUZZLE, OTHER]);
    assert_reads(npy("|S81", false, "(2,)", [PUZZLE, OTHER].concat().bytes()), &[PUZZLE, OTHER]);
    let by_column = (0..162).map(|place| values[place % 2 * 81 + place / 2 % 9 * 9 + place / 18]);
    assert_reads(npy("|u1", true, "(2, 9, 9)", by_column), &[PUZZLE, OTHER]);
}

#[test]
fn a_fault_in_an_array_is_named() {
    assert_reads(npy("|u1", false, "(99999999999, 81)", values()), &[PUZZLE, OTHER, "line 3: the array is cut short"]);
    assert_reads(npy("|u1", false, "(1, 2, 80)", values()), &["the shape '(1, 2, 80)'"]);
    assert_reads(npy("|O", false, "(2,)", values()), &["the type '|O'"]);
    assert_reads(npy("|u1", true, "(99999999999, 81)", values()), &["Fortran's order"]);
    assert_reads(npy("<f4", false, "(81,)", (0..81).flat_map(|_| 0.5_f32.to_le_bytes())), &["'0.5' is not a cell"]);
    assert_reads(npy("|u1", false, "(81,)", values()), &[PUZZLE, "other data follows"]);
}
