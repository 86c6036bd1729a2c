//! The SHA-256 of what is read.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use sha2::{Digest, Sha256};

use crate::study::manifest::hex;

pub(in crate::study) fn sha256_of_file(path: &Path) -> io::Result<String> {
    Hashing::new(File::open(path)?).finish()
}

/// Hashes the very bytes that are parsed, so that the file cannot change in between.
pub(super) struct Hashing<R> {
    bytes: R,
    hash: Sha256,
}

impl<R: Read> Hashing<R> {
    pub(crate) fn new(bytes: R) -> Self {
        Self { bytes, hash: Sha256::new() }
    }

    /// Reads what is left, and gives the hash of it all.
    pub(crate) fn finish(mut self) -> io::Result<String> {
        io::copy(&mut self, &mut io::sink())?;
        Ok(hex(&self.hash.finalize()))
    }
}

impl<R: Read> Read for Hashing<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.bytes.read(buffer)?;
        self.hash.update(&buffer[..length]);
        Ok(length)
    }
}
