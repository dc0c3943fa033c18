//! A zlib stream whose pieces are compressed apart, on any core, and then joined.

use crate::base::error::{Error, Result};
use zlib_rs::adler32::{adler32, adler32_combine};
use zlib_rs::{Deflate, DeflateFlush};

/// The largest window, of 32 kB.
const WINDOW_BITS: u8 = 15;
/// The output grows by a quarter of what is left to compress, and this many bytes.
const LEAST_GROWTH: usize = 1 << 14;

/// Compressed data that ends on a byte boundary and refers to nothing before it.
pub struct Piece {
    bytes: Vec<u8>,
    checksum: u32,
    length: u64,
}

impl Piece {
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
        Ok(Self::of(data, bytes))
    }

    /// Quicker than any level, for a crisp picture's rows.
    pub fn of_crisp_rows(data: &[u8], row_length: usize) -> Self {
        Self::of(data, super::fast_deflate::deflate(data, row_length))
    }

    fn of(data: &[u8], bytes: Vec<u8>) -> Self {
        Self { bytes, checksum: adler32(1, data), length: data.len() as u64 }
    }

    /// The piece as a stream of its own.
    pub fn into_stream(self) -> Vec<u8> {
        Stream::default().add(self, true)
    }
}

#[derive(Default)]
pub struct Stream {
    checksum: Option<u32>,
}

impl Stream {
    /// The stream's next bytes.
    pub fn add(&mut self, mut piece: Piece, is_last: bool) -> Vec<u8> {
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
