//! The outlines of letters, from a font that is built in so that text is the same on every machine.

use std::sync::LazyLock;
use ttf_parser::{Face, GlyphId, OutlineBuilder};

/// In DejaVu Sans, as shares of the size.
pub const DIGIT_HEIGHT: f64 = 0.73;
pub const DIGIT_WIDTH: f64 = 0.637;

/// Outlines are given in these units of the size, with y up.
pub const UNITS: f64 = 2048.0;

static FONT: LazyLock<Face<'static>> =
    LazyLock::new(|| Face::parse(dejavu::sans::regular(), 0).expect("the font is sound"));

fn glyph(letter: char) -> GlyphId {
    FONT.glyph_index(letter).unwrap_or_default()
}

/// How far a letter moves the pen on, in [`UNITS`].
pub fn advance(letter: char) -> f64 {
    static ASCII: LazyLock<Vec<f64>> = LazyLock::new(|| ('\0'..='\x7f').map(look_up_advance).collect());
    ASCII.get(letter as usize).copied().unwrap_or_else(|| look_up_advance(letter))
}

fn look_up_advance(letter: char) -> f64 {
    FONT.glyph_hor_advance(glyph(letter)).unwrap_or(0).into()
}

/// The width of a text, as a share of its size.
pub fn width(text: &str) -> f64 {
    text.chars().map(advance).sum::<f64>() / UNITS
}

/// `size`, or less if the text would then be wider than `room`.
pub fn size_to_fit(text: &str, size: f64, room: f64) -> f64 {
    size.min(room / width(text))
}

/// Breaks a text between words, into lines that are no wider than `room` times its size unless one word is.
pub fn wrap(text: &str, room: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if width(line) + width(" ") + width(word) <= room => line.extend([" ", word]),
            _ => lines.push(word.into()),
        }
    }
    lines
}

pub fn trace(letter: char, pen: &mut impl OutlineBuilder) {
    FONT.outline_glyph(glyph(letter), pen);
}
