//! gzip and xz, unpacked as they are read. What comes out is under the same limits as any other input.

use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::GzDecoder;

use super::bytes::Bytes;

/// The most memory that an xz file may ask for: the 64 MiB dictionary of `xz -9`, and the decoder's own.
const MAX_XZ_KIB: u32 = 65 << 10;

pub(super) fn gzip(source: Bytes<'_>) -> Bytes<'_> {
    Box::new(Unpacking { name: "gzip", decoder: Members(Some(GzDecoder::new(BufReader::new(source)))) })
}

/// The members of a gzip file. Tapes and `dd` pad them with zeros, which `MultiGzDecoder` takes for damage.
struct Members<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Read for Members<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            if let count @ 1.. = member.read(out)? {
                return Ok(count);
            }
            let rest = member.get_mut();
            match rest.fill_buf()? {
                [] => self.0 = None,
                ahead @ [0, ..] => {
                    let zeros = ahead.iter().take_while(|&&byte| byte == 0).count();
                    rest.consume(zeros);
                }
                _ => self.0 = self.0.take().map(|member| GzDecoder::new(member.into_inner())),
            }
        }
        Ok(0)
    }
}

pub(super) fn xz(source: Bytes<'_>) -> Bytes<'_> {
    let decoder = lzma_rust2::XzReader::new_mem_limit(BufReader::new(source), true, MAX_XZ_KIB);
    Box::new(Unpacking { name: "xz", decoder })
}

/// A decoder whose errors say what is wrong with the file.
struct Unpacking<D> {
    name: &'static str,
    decoder: D,
}

impl<D: Read> Read for Unpacking<D> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        use io::ErrorKind::{InvalidData, InvalidInput, OutOfMemory, UnexpectedEof, Unsupported};
        self.decoder.read(out).map_err(|error| {
            let fault = match error.kind() {
                UnexpectedEof => "is cut short".to_owned(),
                OutOfMemory => "needs a dictionary past the limit of 64 MiB: pipe it through xzcat".to_owned(),
                InvalidData | InvalidInput | Unsupported => format!("is damaged ({error})"),
                _ => return error,
            };
            io::Error::new(error.kind(), format!("the {} data {fault}", self.name))
        })
    }
}
