//! Signatures that identify a file with no embedded recipe as one that walkplot wrote, so that it may be overwritten.

/// An Exif block whose one field, Software, is "walkplot".
pub const EXIF: &[u8] = b"II*\0\x08\0\0\0\x01\0\x31\x01\x02\0\x09\0\0\0\x1a\0\0\0\0\0\0\0walkplot\0\0";

/// The `free` box that is appended to an MP4 as a signature. Players ignore it, and a video editor that exports a new
/// file drops it.
pub const MP4_BOX: &[u8] = b"\0\0\0\x10freewalkplot";

/// The keyword and the text of the `tEXt` chunk that identifies a PNG as walkplot's.
pub const PNG_TEXT: [&str; 2] = ["Software", "walkplot"];

/// The element that identifies an SVG as walkplot's when it has no embedded recipe, as in a sheet of many walks.
pub const SVG_METADATA: &str = "<metadata id=\"walkplot-sheet\"/>";

/// The key in the information dictionary that identifies a PDF as walkplot's when it has no embedded recipe, as in a
/// sheet of many walks.
pub const PDF_KEY: &str = "walkplot-sheet";

/// Returns whether `bytes` contain any of walkplot's signatures.
pub fn is_in(bytes: &[u8]) -> bool {
    let png_chunk = format!("tEXt{}", PNG_TEXT.join("\0"));
    let pdf_entry = format!("/{PDF_KEY} true");
    let has = |signature: &[u8]| bytes.windows(signature.len()).any(|window| window == signature);
    [EXIF, MP4_BOX, png_chunk.as_bytes(), SVG_METADATA.as_bytes(), pdf_entry.as_bytes()].into_iter().any(has)
}
