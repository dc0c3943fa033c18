//! A user's file as a stream of UTF-8 with `\n` line ends. Recipes, walks and labels all come through here.

use crate::base::error::{Error, Result, refuse};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::{self, Cursor, Read};

/// The first bytes of the unsupported kinds of file that people supply by mistake, each with a description and advice.
const SIGNATURES: [(&[u8], &str); 10] = [
    (b"\x1f\x8b", "a gzip file; unpack it, or pipe it through `gunzip` into `⟨from -⟩`"),
    (b"PK\x03\x04", "a zip archive or a workbook; save the sheet as CSV"),
    (b"\xd0\xcf\x11\xe0", "an office document; save it as CSV or plain text"),
    (b"%PDF", "a PDF document; save the numbers as plain text"),
    (b"{\\rtf", "rich text; save it as plain text"),
    (b"\x93NUMPY", "a NumPy file; write it with `numpy.savetxt`"),
    (b"\x89PNG", "a picture; give a picture made by walkplot to ⟨walk⟩"),
    (b"GIF8", "a picture; give a picture made by walkplot to ⟨walk⟩"),
    (b"\xff\xfe\0\0", "UTF-32 text; save it as UTF-8"),
    (b"\0\0\xfe\xff", "UTF-32 text; save it as UTF-8"),
];

/// The number of bytes from which the encoding is detected. It covers any recipe's credits, or a title or a header.
const SAMPLE_BYTES: u64 = 1 << 16;

/// The top-level domain that is given to the encoding detector as a hint. It favours Windows-1252, which the detector
/// would not choose from a few accented letters alone.
const WESTERN_DOMAIN: &[u8] = b"fr";

/// Returns a reader that decodes `source` from its detected encoding to UTF-8 with LF line ends. Fails if `source`
/// starts like a known unsupported format, such as gzip or PDF.
pub fn stream(mut source: impl Read) -> Result<impl Read> {
    let mut sample = Vec::new();
    source.by_ref().take(SAMPLE_BYTES).read_to_end(&mut sample).map_err(Error::unreadable)?;
    if let Some((_, what)) = SIGNATURES.iter().find(|(signature, _)| sample.starts_with(signature)) {
        refuse!("this is {what}");
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, false);
    let text = DecodeReaderBytesBuilder::new()
        .encoding(Some(detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Allow)))
        .bom_override(true)
        .build(Cursor::new(sample).chain(source));
    Ok(PlainLines { text, after_return: false })
}

/// Reads the rest of a [`stream`] into a string.
pub fn read_all(text: impl Read) -> Result<String> {
    io::read_to_string(text).map_err(Error::unreadable)
}

/// A reader that converts `\r` and CRLF line ends to LF, and drops DOS's end-of-file mark.
struct PlainLines<R> {
    text: R,
    after_return: bool,
}

/// DOS's mark for the end of a file.
const END_MARK: u8 = 0x1a;

impl<R: Read> Read for PlainLines<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let read = self.text.read(buffer)?;
            let mut kept = 0;
            for index in 0..read {
                let byte = buffer[index];
                if byte == END_MARK {
                    continue;
                }
                let ends_crlf = self.after_return && byte == b'\n';
                self.after_return = byte == b'\r';
                buffer[kept] = if self.after_return { b'\n' } else { byte };
                kept += usize::from(!ends_crlf);
            }
            if kept > 0 || read == 0 {
                return Ok(kept);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decoded(bytes: &[u8]) -> String {
        read_all(stream(bytes).unwrap()).unwrap()
    }

    #[test]
    fn western_names_read_in_every_usual_encoding() {
        let names = "Zoë Daniël Muñoz Søren Åsa João François Müller Straße Niccolò Þórður Èric Ægir Sébastien Benoît";
        for name in names.split(' ') {
            let text = format!("author = \"{name}\"\n");
            let latin1: Vec<u8> = text.chars().map(|letter| letter as u8).collect();
            let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let marked_utf16 = [b"\xff\xfe", &utf16[..]].concat();
            let marked_utf8 = [b"\xef\xbb\xbf", text.as_bytes()].concat();
            for bytes in [text.as_bytes(), &latin1, &marked_utf16, &marked_utf8] {
                assert_eq!(decoded(bytes), text, "{bytes:x?}");
            }
        }
        assert_eq!(decoded(b"author = \"O\x92Neil\"\n"), "author = \"O’Neil\"\n");
    }

    #[test]
    fn every_line_end_becomes_one_newline() {
        assert_eq!(decoded(b"1\r\n2\r3\n\r\n\x1a"), "1\n2\n3\n\n");
    }
}
