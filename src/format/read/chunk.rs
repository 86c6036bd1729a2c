//! Many records at a time, for handing to another thread.

use std::sync::{Arc, Mutex};

use super::Reader;
use super::plain::Shape;
use crate::Layout;
use crate::format::{ReadError, Record};

/// Consecutive records. Plain lines are still bytes, so that whoever takes the chunk does the work on them.
pub(crate) struct Chunk(Contents);

enum Contents {
    Plain { bytes: Vec<u8>, shape: Shape, first_line: u64, layout: Layout, spare: Spare },
    Records(Vec<Result<Record, ReadError>>),
}

impl Chunk {
    pub(crate) fn len(&self) -> usize {
        match &self.0 {
            Contents::Plain { bytes, shape, .. } => bytes.len() / shape.length(),
            Contents::Records(records) => records.len(),
        }
    }

    /// Lends one record to `visit`.
    #[inline(always)]
    pub(crate) fn with_record(&self, index: usize, visit: impl FnOnce(Result<&Record, &ReadError>)) {
        match &self.0 {
            Contents::Plain { bytes, shape, first_line, layout, .. } => {
                let line = &bytes[index * shape.length()..];
                shape.with_record(line, first_line + index as u64, layout, |record| visit(record.as_ref()));
            }
            Contents::Records(records) => visit(records[index].as_ref()),
        }
    }
}

/// The buffers of finished chunks. Freed, they would go back to the system, and each page would fault anew.
pub(super) type Spare = Arc<Mutex<Vec<Vec<u8>>>>;

impl Drop for Chunk {
    fn drop(&mut self) {
        if let Contents::Plain { bytes, spare, .. } = &mut self.0
            && let Ok(mut spare) = spare.lock()
        {
            bytes.clear();
            spare.push(std::mem::take(bytes));
        }
    }
}

impl Reader<'_> {
    /// Up to `most` records. It waits for the source only as long as it has none.
    pub(crate) fn next_chunk(&mut self, most: usize) -> Option<Chunk> {
        let mut records = Vec::new();
        while records.len() < most {
            if let Some(record) = self.assembler.ready.pop_front() {
                records.push(record);
            } else if let Some((shape, layout)) = self.plain_shape() {
                if !records.is_empty() {
                    break;
                }
                let (layout, first_line, buffered) = (layout.clone(), self.input.line(), self.input.buffered());
                let count =
                    buffered.chunks_exact(shape.length()).take(most).take_while(|line| shape.fits(line)).count();
                let spare = Arc::clone(&self.spare);
                let mut bytes = spare.lock().ok().and_then(|mut spare| spare.pop()).unwrap_or_default();
                bytes.extend_from_slice(&buffered[..count * shape.length()]);
                self.input.consume_lines(bytes.len(), count);
                return Some(Chunk(Contents::Plain { bytes, shape, first_line, layout, spare }));
            } else if self.is_finished() || !records.is_empty() && !self.input.has_line() {
                break;
            } else {
                self.advance();
            }
        }
        (!records.is_empty()).then_some(Chunk(Contents::Records(records)))
    }
}
