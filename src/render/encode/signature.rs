//! Shows that walkplot wrote a file which holds no recipe, so that it may be replaced.

/// An Exif block whose one field, Software, is "walkplot".
pub const EXIF: &[u8] = b"II*\0\x08\0\0\0\x01\0\x31\x01\x02\0\x09\0\0\0\x1a\0\0\0\0\0\0\0walkplot\0\0";

/// A box that ends an MP4. Players pass over it, and an editor that makes a new film from ours drops it.
pub const MP4_BOX: &[u8] = b"\0\0\0\x10freewalkplot";

/// The keyword and the text of a PNG's `tEXt` chunk.
pub const PNG_TEXT: [&str; 2] = ["Software", "walkplot"];

/// An element of an SVG.
pub const SVG_METADATA: &str = "<metadata id=\"walkplot-sheet\"/>";

/// A key of a PDF's information.
pub const PDF_KEY: &str = "walkplot-sheet";

pub fn is_in(bytes: &[u8]) -> bool {
    let png_chunk = format!("tEXt{}", PNG_TEXT.join("\0"));
    let pdf_entry = format!("/{PDF_KEY} true");
    let has = |signature: &[u8]| bytes.windows(signature.len()).any(|window| window == signature);
    [EXIF, MP4_BOX, png_chunk.as_bytes(), SVG_METADATA.as_bytes(), pdf_entry.as_bytes()].into_iter().any(has)
}
