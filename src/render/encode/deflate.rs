//! A zlib stream whose pieces are compressed independently, on any core, and then joined.

use crate::base::error::{Error, Result};
use zlib_rs::adler32::{adler32, adler32_combine};
use zlib_rs::{Deflate, DeflateFlush};

/// The base-2 logarithm of the size of deflate's window. This gives the largest window, of 32 kB.
const WINDOW_BITS: u8 = 15;
/// When the output buffer is full, it grows by this many bytes plus a quarter of the input that is left.
const LEAST_GROWTH: usize = 1 << 14;

/// A run of deflate blocks that ends on a byte boundary and refers to no earlier data, so that it can be joined to
/// others.
pub struct DeflatedPiece {
    bytes: Vec<u8>,
    checksum: u32,
    length: u64,
}

impl DeflatedPiece {
    pub fn new(data: &[u8], level: i32) -> Result<Self> {
        let mut deflate = Deflate::new(level, false, WINDOW_BITS);
        let mut bytes = Vec::new();
        while deflate.total_out() as usize == bytes.len() {
            let read = deflate.total_in() as usize;
            let written = bytes.len();
            bytes.resize(written + (data.len() - read) / 4 + LEAST_GROWTH, 0);
            let status = deflate.compress(&data[read..], &mut bytes[written..], DeflateFlush::SyncFlush);
            status.map_err(|error| Error::output(error.as_str()))?;
        }
        bytes.truncate(deflate.total_out() as usize);
        bytes.shrink_to_fit();
        Ok(Self::with_checksum(data, bytes))
    }

    /// Compresses the rows of a hard-edged line drawing, each `row_length` bytes long. For such data this is faster
    /// than any zlib level.
    pub fn from_crisp_rows(data: &[u8], row_length: usize) -> Self {
        Self::with_checksum(data, super::fast_deflate::deflate(data, row_length))
    }

    fn with_checksum(data: &[u8], bytes: Vec<u8>) -> Self {
        Self { bytes, checksum: adler32(1, data), length: data.len() as u64 }
    }

    /// Returns a complete zlib stream that holds only this piece.
    pub fn into_stream(self) -> Vec<u8> {
        Stream::default().add(self, true)
    }
}

/// Joins separately compressed pieces into one zlib stream, and keeps its running checksum.
#[derive(Default)]
pub struct Stream {
    checksum: Option<u32>,
}

impl Stream {
    /// Returns the bytes that append `piece` to the stream. The first piece gets the zlib header, and the last gets the
    /// checksum.
    pub fn add(&mut self, mut piece: DeflatedPiece, is_last: bool) -> Vec<u8> {
        const HEADER: [u8; 2] = [0x78, 0x9c];
        const EMPTY_LAST_BLOCK: [u8; 2] = [0x03, 0x00];
        if self.checksum.is_none() {
            piece.bytes.splice(..0, HEADER);
        }
        let checksum = adler32_combine(self.checksum.unwrap_or(1), piece.checksum, piece.length);
        self.checksum = Some(checksum);
        if is_last {
            piece.bytes.extend(EMPTY_LAST_BLOCK.into_iter().chain(checksum.to_be_bytes()));
        }
        piece.bytes
    }
}
