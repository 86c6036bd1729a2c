//! The first stage: from a file's bytes to its text.

use std::io::{self, Cursor, Read};

#[cfg(feature = "formats")]
use super::compression;
use crate::format::error::{ReadError, ReadErrorKind};

pub(super) type Bytes<'a> = Box<dyn Read + Send + 'a>;

const GZIP: &[u8] = b"\x1f\x8b";
const XZ: &[u8] = b"\xfd7zX";

/// Files that people take for text, by their first bytes.
const SIGNATURES: [(&[u8], &str); 10] = [
    (b"PK\x03\x04", "a zip archive or a spreadsheet: unpack it, or save it as CSV"),
    (b"\xd0\xcf\x11\xe0", "an Office document: save it as CSV"),
    (GZIP, "compressed with gzip: pipe it through zcat"),
    (XZ, "compressed with xz: pipe it through xzcat"),
    (b"\x28\xb5\x2f\xfd", "compressed with zstd: pipe it through zstdcat"),
    (b"BZh", "compressed with bzip2: pipe it through bzcat"),
    (b"PAR1", "a Parquet table: export it as CSV"),
    (b"%PDF", "a PDF document"),
    (b"\x89PNG", "a PNG image"),
    (b"\xff\xd8\xff", "a JPEG image"),
];

/// Unpacks the source, and obeys its byte-order mark.
pub(super) fn decoded(source: Bytes<'_>) -> Result<Bytes<'_>, ReadError> {
    let peeked = peek(source)?;
    // Only one layer is unpacked, as a file can be made to unpack to itself.
    #[cfg(feature = "formats")]
    let peeked = match peeked {
        (head, source) if head.starts_with(GZIP) => peek(compression::gzip(source))?,
        (head, source) if head.starts_with(XZ) => peek(compression::xz(source))?,
        other => other,
    };
    let (head, source) = peeked;
    if let Some((_, what)) = SIGNATURES.iter().find(|(signature, _)| head.starts_with(signature)) {
        return Err(ReadError::new(ReadErrorKind::UnsupportedFormat, format!("this binary file is {what}")));
    }
    #[cfg(feature = "formats")]
    let source = encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
    Ok(Box::new(source))
}

/// The first bytes of a source, and all of it.
fn peek(mut source: Bytes<'_>) -> Result<(Vec<u8>, Bytes<'_>), ReadError> {
    const LONGEST_SIGNATURE: usize = 4;
    let mut head = Vec::new();
    // A terminal gives more after its end of input, so a source that has ended is not asked again.
    if (&mut source).take(LONGEST_SIGNATURE as u64).read_to_end(&mut head).map_err(ReadError::io)? < LONGEST_SIGNATURE {
        source = Box::new(io::empty());
    }
    Ok((head.clone(), Box::new(Cursor::new(head).chain(source))))
}
