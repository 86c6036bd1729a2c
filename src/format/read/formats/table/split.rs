//! The fields of a row, as RFC 4180 has them.

use crate::format::read::text::bare;

/// Splits rows at one delimiter.
#[derive(Debug)]
pub(super) struct Splitter {
    delimiter: u8,
    /// A parser is slow to build.
    #[cfg(feature = "formats")]
    csv: std::sync::Mutex<csv_core::Reader>,
}

impl Splitter {
    pub(super) fn new(delimiter: u8) -> Self {
        Self {
            delimiter,
            #[cfg(feature = "formats")]
            csv: csv_core::ReaderBuilder::new().delimiter(delimiter).build().into(),
        }
    }

    #[inline]
    pub(super) fn delimiter(&self) -> u8 {
        self.delimiter
    }

    /// The fields of a row, or `None` if it ends inside quotes.
    pub(super) fn split(&self, text: &str) -> Option<Vec<String>> {
        let delimiter = char::from(self.delimiter);
        if delimiter == ' ' {
            return Some(text.split_whitespace().map(bare).collect());
        }
        #[cfg(feature = "formats")]
        if text.contains('"') {
            let (mut bytes, mut ends) = (vec![0; text.len() + 1], vec![0; text.matches(delimiter).count() + 2]);
            let mut csv = self.csv.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
            csv.reset();
            let (result, _, _, count) = csv.read_record(format!("{text}\n").as_bytes(), &mut bytes, &mut ends);
            let mut start = 0;
            let field = |&end: &usize| bare(&String::from_utf8_lossy(&bytes[std::mem::replace(&mut start, end)..end]));
            return (result == csv_core::ReadRecordResult::Record).then(|| ends[..count].iter().map(field).collect());
        }
        Some(text.split(delimiter).map(bare).collect())
    }
}
