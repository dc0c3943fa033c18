//! Extracts the recipe that is embedded in a picture file. The encoders write the recipe before the pixels, under the
//! names defined here.

use super::signature;
use crate::base::error::{Error, Result, refuse};
use crate::base::wording::unescape_markup;
use base64::Engine;

/// The name under which a recipe is stored: the keyword of a PNG's `iTXt` chunk, the `id` of an SVG's `metadata`
/// element, and a key in a PDF's information dictionary.
pub const KEYWORD: &str = "walkplot-recipe";

/// The first line of the GIF comment extension that holds a recipe.
pub const GIF_PREFIX: &str = "# walkplot-recipe\n";

/// The greatest length of a recipe file, in bytes. A picture file is searched for its embedded recipe only about this
/// far from its start.
pub const MAX_BYTES: usize = 1 << 20;

/// Returns the text of the recipe embedded in a picture file, or `None` if `bytes` are not a picture.
///
/// # Errors
///
/// Fails if the bytes are a picture that holds no recipe.
pub fn extract(bytes: &[u8]) -> Result<Option<String>> {
    let opening = String::from_utf8_lossy(&bytes[..bytes.len().min(64)]);
    let found = if bytes.starts_with(b"\x89PNG") {
        from_png(bytes)
    } else if bytes.starts_with(b"GIF8") {
        from_gif(bytes)
    } else if bytes.starts_with(b"%PDF") {
        from_pdf(bytes)
    } else if opening.trim_start_matches(['\u{feff}', ' ', '\r', '\n']).starts_with('<') {
        from_svg(bytes)
    } else if bytes.starts_with(b"\xff\xd8") || bytes.starts_with(b"RIFF") || bytes.get(4..8) == Some(b"ftyp") {
        refuse!("only a PNG, APNG, GIF, SVG or PDF made by walkplot carries its recipe");
    } else {
        return Ok(None);
    };
    if found.is_none() && signature::is_in(bytes) {
        refuse!("this is a sheet of many walks, which holds no recipe");
    }
    let missing = "this picture holds no recipe: walkplot did not make it, or it was changed or cut short since";
    found.map(Some).ok_or_else(|| Error::input(missing))
}

fn from_png(bytes: &[u8]) -> Option<String> {
    let limits = png::Limits { bytes: 16 * MAX_BYTES };
    let reader = png::Decoder::new_with_limits(std::io::Cursor::new(bytes), limits).read_info().ok()?;
    let mut chunk = reader.info().utf8_text.iter().find(|chunk| chunk.keyword == KEYWORD)?.clone();
    chunk.decompress_text_with_limit(MAX_BYTES).ok()?;
    chunk.get_text().ok()
}

/// Returns the recipe in a GIF's comment. The gif crate does not expose comments, so this parses the extensions before
/// the first frame.
fn from_gif(bytes: &[u8]) -> Option<String> {
    const EXTENSION: u8 = 0x21;
    const HEADER_BYTES: usize = 13;
    const FLAGS_INDEX: usize = 10;
    const HAS_PALETTE: u8 = 0x80;
    const PALETTE_SIZE_BITS: u8 = 0x07;
    let flags = *bytes.get(FLAGS_INDEX)?;
    let palette_entries = if flags & HAS_PALETTE == 0 { 0 } else { 2 << (flags & PALETTE_SIZE_BITS) };
    let mut rest = bytes.get(HEADER_BYTES + 3 * palette_entries..)?;
    while let [EXTENSION, _, blocks @ ..] = rest {
        let mut content = Vec::new();
        rest = blocks;
        loop {
            let (&length, tail) = rest.split_first()?;
            let (block, tail) = tail.split_at_checked(length.into())?;
            content.extend_from_slice(block);
            rest = tail;
            if length == 0 {
                break;
            }
        }
        if content.starts_with(GIF_PREFIX.as_bytes()) {
            return String::from_utf8(content).ok();
        }
    }
    None
}

fn from_svg(bytes: &[u8]) -> Option<String> {
    let text = String::from_utf8_lossy(bytes);
    let (_, rest) = text.split_once(&format!("<metadata id=\"{KEYWORD}\">"))?;
    Some(unescape_markup(rest.split_once("</metadata>")?.0))
}

fn from_pdf(bytes: &[u8]) -> Option<String> {
    let text = String::from_utf8_lossy(bytes);
    let (_, rest) = text.split_once(&format!("/{KEYWORD} ("))?;
    let recipe = base64::engine::general_purpose::STANDARD.decode(rest.split_once(')')?.0).ok()?;
    String::from_utf8(recipe).ok()
}
