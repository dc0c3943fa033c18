//! Turns a text file into UTF-8 with `\n` line ends, as it streams by.

use super::unreadable;
use crate::base::error::{Result, refuse};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::{self, Cursor, Read};

const SIGNATURES: [(&[u8], &str); 10] = [
    (b"\x1f\x8b", "a gzip file; unpack it, or pipe it through `gunzip` into `--from -`"),
    (b"PK\x03\x04", "a zip archive or a workbook; save the sheet as CSV"),
    (b"\xd0\xcf\x11\xe0", "an office document; save it as CSV or plain text"),
    (b"%PDF", "a PDF document; save the numbers as plain text"),
    (b"{\\rtf", "rich text; save it as plain text"),
    (b"\x93NUMPY", "a NumPy file; write it with `numpy.savetxt`"),
    (b"\x89PNG", "a picture; give a picture made by walkplot to --walk"),
    (b"GIF8", "a picture; give a picture made by walkplot to --walk"),
    (b"\xff\xfe\0\0", "UTF-32 text; save it as UTF-8"),
    (b"\0\0\xfe\xff", "UTF-32 text; save it as UTF-8"),
];

pub fn stream(mut source: impl Read) -> Result<impl Read> {
    let mut start = Vec::new();
    source.by_ref().take(256).read_to_end(&mut start).map_err(unreadable)?;
    if let Some((_, what)) = SIGNATURES.iter().find(|(signature, _)| start.starts_with(signature)) {
        refuse!("this is {what}");
    }
    // UTF-16 without a byte order mark shows by the zero half of each digit.
    let zeros = |parity| start.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
    let mark: &[u8] = match (zeros(0), zeros(1)) {
        _ if start.starts_with(b"\xff\xfe") || start.starts_with(b"\xfe\xff") => b"",
        (0, 0) => b"",
        (0, odd) if odd >= start.len() / 4 => b"\xff\xfe",
        (even, 0) if even >= start.len() / 4 => b"\xfe\xff",
        _ => refuse!("this is binary data, not text"),
    };
    let bytes = mark.chain(Cursor::new(start)).chain(source);
    let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
    Ok(LineEnds { text, after_return: false })
}

/// A small file's whole text.
pub fn whole(bytes: &[u8]) -> Result<String> {
    let mut text = Vec::new();
    stream(bytes)?.read_to_end(&mut text).map_err(unreadable)?;
    // What is not UTF-8 is most likely from a Western Windows, whose letters are those of Latin-1.
    Ok(String::from_utf8(text).unwrap_or_else(|error| error.as_bytes().iter().map(|&byte| char::from(byte)).collect()))
}

struct LineEnds<R> {
    text: R,
    after_return: bool,
}

impl<R: Read> Read for LineEnds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        /// What DOS leaves at the end of a file.
        const END_OF_FILE: u8 = 0x1a;
        loop {
            let read = self.text.read(buffer)?;
            let mut kept = 0;
            for index in 0..read {
                let byte = buffer[index];
                buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                kept += usize::from(!(self.after_return && byte == b'\n' || byte == END_OF_FILE));
                self.after_return = byte == b'\r';
            }
            if kept > 0 || read == 0 {
                return Ok(kept);
            }
        }
    }
}
